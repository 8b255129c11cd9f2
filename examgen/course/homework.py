"""Homework's checks: how many a part allows, what each shows, and which answers then count."""

from collections.abc import Iterator, Mapping
from copy import copy
from typing import NamedTuple

from examgen.answers.kinds import Typed, is_blank
from examgen.answers.kinds.forms import Options, Truth
from examgen.course.sitting import Sitting
from examgen.grading.marker import mark_problem
from examgen.grading.marks import Mark
from examgen.language import Text
from examgen.ledger.sittings import Check
from examgen.practice.part_states import RIGHT, is_half_filled
from examgen.questions.problem import Part, Problem

_MOST_UPDATES = 20  # checks that miss nothing, as when an earlier answer has been mended


class PartStanding(NamedTuple):
    mark: Mark | None  # of the answer in the box, if that is the one last checked
    left: int
    allowed: int
    is_locked: bool
    is_outdated: bool  # it followed from an answer that has since been changed


class Attempts:
    """At one problem. Only a miss uses one up."""

    def __init__(self, sitting: Sitting, problem: Problem) -> None:
        self.sitting, self.problem = sitting, problem
        self.parts = {part.label: part for part in problem.parts if not part.kind.by_hand}
        self.checks = [check for check in sitting.checks if check.label in self.parts]

    @property
    def checked(self) -> dict[str, Typed]:
        return {check.label: check.typed for check in self.checks}

    def _marks(self, answers: Mapping[str, Typed], counts: bool = True) -> dict[str, Mark]:
        marks = mark_problem(self.problem, answers, self.sitting.sheet.carry, counts)
        return {mark.part.label: mark for mark in marks if mark.part.label in self.parts}

    def allowed(self, part: Part) -> int:
        """A choice, class or count could be found by trying each in turn."""
        key = self.problem.key[part.step]
        is_choice = isinstance(part.kind.widget(key), Options | Truth)
        is_few = is_choice or (part.kind.discrete and isinstance(key, int))
        return 1 if is_few else self.sitting.terms.attempts

    def left(self, label: str) -> int:
        own = [check for check in self.checks if check.label == label]
        missed = {repr(check.typed) for check in own if check.is_miss}
        allowed = self.allowed(self.parts[label])
        return max(0, allowed - len(missed)) if len(own) < allowed + _MOST_UPDATES else 0

    def standings(self) -> dict[str, PartStanding]:
        marks, typed = self._marks(self.checked) if self.checks else {}, self.sitting.typed
        latest, standings = {check.label: check for check in self.checks}, {}
        for label, part in self.parts.items():
            last, left = latest.get(label), self.left(label)
            mark = marks[label] if last and (last.typed == typed.get(label) or not left) else None
            is_outdated = bool(mark and last and not last.is_miss and mark.score < last.score)
            standings[label] = PartStanding(
                self._without_its_key(mark) if mark and not is_outdated else None,
                left,
                self.allowed(part),
                not left or bool(mark and mark.status == "correct"),
                is_outdated,
            )
        return standings

    def _without_its_key(self, mark: Mark) -> Mark:
        """Why an item's option or line is wrong often says what is right, and the class shares it."""
        if self.problem.question.has_numbers or mark.needs_review:
            return mark
        bare = copy(mark)
        bare.finding, bare.hinted, bare.note = None, False, Text()
        return bare

    def _unchecked(self) -> dict[str, Typed]:
        checked, typed = self.checked, self.sitting.typed
        return {
            label: typed[label]
            for label in self.parts
            if not is_blank(typed.get(label))
            and typed[label] != checked.get(label)
            and self.left(label)
        }

    def check(self, label: str) -> tuple[list[Check], Mark | None]:
        """The checks to store, and the mark if it cost nothing: blank, unfinished or unreadable.

        What is typed in the parts that this one builds on is checked with it, since its verdict
        tells of theirs.
        """
        steps = {self.parts[label].step, *self.problem.steps[self.parts[label].step].ancestors}
        new = {
            own: typed for own, typed in self._unchecked().items() if self.parts[own].step in steps
        }
        unready = {own: self._unready(own, typed) for own, typed in new.items()}
        if is_blank(typed := self.sitting.typed.get(label, "")) or unready.get(label):
            return [], unready.get(label) or Mark(self.problem, self.parts[label], typed, "blank")
        answers = self.checked | {own: new[own] for own in new if not unready[own]}
        # Follow-through that waits for a person is no miss.
        marks, lenient = self._marks(answers), self._marks(answers, counts=False)
        checks = [
            Check(
                own,
                new[own],
                marks[own].score,
                lenient[own].status not in RIGHT,
                self.sitting.drafts[own].saved_at,
            )
            for own in new
            if not unready[own]
        ]
        return checks, None

    def _unready(self, label: str, typed: Typed) -> Mark | None:
        """Whatever this says must not depend on the key, since asking is free."""
        if is_half_filled(typed):
            return Mark(self.problem, self.parts[label], typed, "blank")
        mark = self._marks({label: typed})[label]
        return mark if mark.status == "unreadable" else None

    def best(self) -> dict[str, Typed]:
        """No attempt lowers a mark. What was never checked is a last attempt, if one is left."""
        *earlier, best = self._moments()
        if not earlier:
            return best
        worth = self._worth(best)
        for answers in reversed(earlier):
            if (own := self._worth(answers)) > worth:
                best, worth = answers, own
        for label, typed in [
            *((c.label, c.typed) for c in self.checks),
            *self._unchecked().items(),
        ]:
            if typed != best.get(label) and (own := self._worth(best | {label: typed})) > worth:
                best, worth = best | {label: typed}, own
        return best

    def _moments(self) -> Iterator[dict[str, Typed]]:
        """The answers as they stood before each was replaced, and at the end."""
        answers: dict[str, Typed] = {}
        for label, typed in [
            *((c.label, c.typed) for c in self.checks),
            *self._unchecked().items(),
        ]:
            if label in answers:
                yield answers
            answers = answers | {label: typed}
        yield answers

    def _worth(self, answers: Mapping[str, Typed]) -> tuple[float, int, int]:
        marks = self._marks(answers).values()
        score = round(sum(mark.score for mark in marks), 4)
        return score, sum(mark.status == "pending" for mark in marks), len(answers)


def counted_answers(sitting: Sitting) -> dict[str, Typed]:
    answers = {part.label: sitting.typed.get(part.label, "") for part in sitting.sheet.parts}
    for problem in sitting.sheet.problems if sitting.checks else ():
        attempts = Attempts(sitting, problem)
        answers |= dict.fromkeys(attempts.parts, "") | attempts.best()
    return answers
