"""Homework's checks: how many a part allows, what each shows, and which answers then count."""

from collections.abc import Mapping, Sequence
from copy import copy
from typing import NamedTuple

from examgen.answers.kinds import Typed, is_blank
from examgen.answers.kinds.forms import Options, Truth
from examgen.course.sitting import Sitting
from examgen.grading.marker import mark_problem
from examgen.grading.marks import Mark
from examgen.language import Text
from examgen.ledger.sittings import Check
from examgen.practice.part_states import FREE_UNLISTED, RIGHT, is_half_filled
from examgen.questions.problem import Part, Problem

_MOST_UPDATES = 20  # checks that miss nothing, as when an earlier answer has been mended


class PartStanding(NamedTuple):
    mark: Mark | None  # of the answer in the box, if that is the one last checked
    left: int
    allowed: int
    is_locked: bool
    is_outdated: bool  # it followed from an answer that has since been changed


class Free(NamedTuple):
    """A check that cost nothing, since the answer is blank, unfinished, unreadable or not new."""

    mark: Mark
    first: Sequence[str] = ()  # or since these parts, which it builds on, are to be checked first
    is_repeat: bool = False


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

    def check(self, label: str) -> Check | Free:
        part, unchecked = self.parts[label], self._unchecked()
        typed = self.sitting.typed.get(label, "")
        blank = Mark(self.problem, part, typed, "blank")
        if unready := blank if is_blank(typed) else self._unready(label, typed):
            return Free(unready)
        ancestors = self.problem.steps[part.step].ancestors
        earlier = [own for own in unchecked if self.parts[own].step in ancestors]
        # To follow through from an unchecked answer would tell, for nothing, whether it is right.
        first = [own for own in earlier if not self._unready(own, unchecked[own])]
        if first or label not in unchecked:
            return Free(blank, first * (label in unchecked), is_repeat=label not in unchecked)
        answers = self.checked | {label: typed}
        # Follow-through that waits for a person is no miss.
        is_miss = self._marks(answers, counts=False)[label].status not in RIGHT
        mark = self._marks(answers)[label]
        if is_miss and mark.status == "pending":
            is_miss = len(self._awaiting(label) - {repr(typed)}) >= FREE_UNLISTED
        return Check(label, typed, mark.score, is_miss, self.sitting.drafts[label].saved_at)

    def _awaiting(self, label: str) -> set[str]:
        """The answers that earned nothing and cost nothing, such as terms that are not listed."""
        own = (check for check in self.checks if check.label == label)
        return {repr(check.typed) for check in own if not (check.is_miss or check.score)}

    def _unready(self, label: str, typed: Typed) -> Mark | None:
        """Whatever this says must not depend on the key, since asking is free."""
        if is_half_filled(typed):
            return Mark(self.problem, self.parts[label], typed, "blank")
        mark = self._marks({label: typed})[label]
        return mark if mark.status == "unreadable" else None

    def moments(self) -> list[dict[str, Typed]]:
        """The answers as they stood before each was replaced, and at the end.

        What was never checked is a last attempt, if one is left.
        """
        moments: list[dict[str, Typed]] = [{}]
        for label, typed in [*(check[:2] for check in self.checks), *self._unchecked().items()]:
            if label in moments[-1]:
                moments.append(dict(moments[-1]))
            moments[-1][label] = typed
        return moments

    def best(self) -> dict[str, Typed]:
        """Each part's. Of equal ones, one that a person may yet accept, and then the latest."""
        moments = self.moments()
        marked = [self._marks(answers) for answers in reversed(moments)] if moments[1:] else []
        best: dict[str, Typed] = dict.fromkeys(self.parts, "") | moments[-1]
        for label in moments[-1] if marked else ():
            tried = (marks[label] for marks in marked if marks[label].is_begun)
            best[label] = max(tried, key=lambda mark: (mark.score, mark.status == "pending")).typed
        return best


def _attempts_in(sitting: Sitting) -> list[Attempts]:
    return [Attempts(sitting, problem) for problem in sitting.sheet.problems if sitting.checks]


def counted_answers(sitting: Sitting) -> dict[str, Typed]:
    answers = {part.label: sitting.typed.get(part.label, "") for part in sitting.sheet.parts}
    for attempts in _attempts_in(sitting):
        answers |= attempts.best()
    return answers


def earlier_answers(sitting: Sitting) -> list[dict[str, Typed]]:
    return [answers for attempts in _attempts_in(sitting) for answers in attempts.moments()]
