"""One problem being worked. Only an attempt, or its end, changes what counts as known."""

import json
from collections.abc import Mapping
from copy import copy
from typing import Any

from examgen.answers.kinds import Typed, flattened, is_blank
from examgen.grading.marker import mark_problem
from examgen.grading.marks import Mark, as_given
from examgen.grading.notes import FOLLOWED_EARLIER
from examgen.language import Text
from examgen.ledger.practice import Attempt
from examgen.practice.history import History, NotFound
from examgen.practice.part_states import FREE_UNLISTED, RIGHT, PartState, is_free, shares
from examgen.questions.final_results import final_parts
from examgen.questions.problem import Part

_AFTER_A_MISS = 0.5  # the share of a later attempt that counts as known
_SEEN = Text(
    " You had been shown this answer, so it does not count.", "作答前已经看过答案，不计分。"
)
_LATER = Text(
    " A later attempt counts half; nothing for a choice, a term, a class or a count, "
    "or where its answer was printed.",
    "不是第一次作答，按一半计分；选择、填空、判类、计数的小题和已印出答案的小题不计分。",
)
_FREE = Text(
    " This try costs nothing: a blank allows {n} names that are not listed.",
    "本次作答不影响得分：每空可以试写 {n} 个参考答案以外的说法。",
).format(n=FREE_UNLISTED)


class Round:
    def __init__(self, history: History, id: int) -> None:
        if (fact := history.log.round(id)) is None:
            raise NotFound
        self.history, self.log, self.id, self.fact = history, history.log, id, fact
        self.problem = history.problem(id)
        self.parts, self.attempts = self.log.parts(id), self.log.attempts(id)
        self.committed = self.log.self_marks(id)
        # Without the parts that the student marks, which the marker never sees.
        self.marked = copy(self.problem)
        self.marked.parts = [part for part in self.problem.parts if not part.kind.by_hand]

    def part(self, label: str) -> Part:
        for part in self.asked:
            if part.label == label:
                return part
        raise NotFound

    @property
    def asked(self) -> list[Part]:
        """Begun as in the exam, the steps open at the first miss."""
        has_missed = any(attempt.status not in RIGHT for attempt in self.attempts)
        has_missed = has_missed or any(part.steps_shown for part in self.parts.values())
        is_brief = self.fact.finals_only and not has_missed
        shown = final_parts(self.marked) if is_brief else self.marked.parts
        return [part for part in self.problem.parts if part in shown or part.kind.by_hand]

    @property
    def has_opened_steps(self) -> bool:
        marked = [part for part in self.asked if not part.kind.by_hand]
        return self.fact.finals_only and len(marked) > len(final_parts(self.marked))

    @property
    def drafts(self) -> dict[str, Typed]:
        return {label: part.draft for label, part in self.parts.items()}

    def change(self, label: str, **fields: Any) -> None:
        self.parts[label] = self.parts[label]._replace(**fields)
        self.log.set_part(self.id, label, self.parts[label])

    def keep(self, answers: Mapping[str, Typed]) -> None:
        """Part by part, so that two tabs do not wipe each other's work."""
        for label in answers.keys() & self.parts.keys() - self.committed.keys():
            self.change(label, draft=answers[label], typed_at=self.history.now)

    def keep_late(self, answers: Mapping[str, Typed]) -> None:
        """What a tab writes after another has committed changes no mark, but is not thrown away."""
        for label in answers.keys() & self.committed.keys():
            if not is_blank(answers[label]):
                self.change(label, draft=answers[label])

    def late_text(self, label: str) -> str:
        draft = self.parts[label].draft
        text = "" if is_blank(draft) else flattened(draft).strip()
        return "" if text == self.committed[label].answer else text

    def expose(self) -> None:
        for label in () if self.fact.ended else self.parts:
            self.change(label, exposed=True)

    def open_answer(self, label: str, showing: list[str]) -> None:
        """That puts the problem in the notebook, but is no result until the student goes on."""
        for shown in showing:
            self.change(shown, exposed=True)
        self.change(label, steps_shown=1)
        if not self.known(label) and not self.fact.known < self.fact.tried:
            misses = json.loads(self.fact.misses) | {self.part(label).step: "seen"}
            self.fact = self.fact._replace(misses=json.dumps(misses))
            self.log.sum_up(self.fact)

    # Marks

    @property
    def _latest(self) -> dict[str, Attempt]:
        return {attempt.label: attempt for attempt in self.attempts}

    @property
    def checked(self) -> dict[str, Typed]:
        """Each part's last checked answer, and any rounded one that a later part was marked with."""
        context = {label: typed for a in self.attempts for label, typed in a.answers.items()}
        return context | {label: attempt.typed for label, attempt in self._latest.items()}

    def marks(self, answers: Mapping[str, Typed]) -> dict[str, Mark]:
        marks = mark_problem(self.marked, answers)
        for mark in marks:
            mark.problem = self.problem
        return {mark.part.label: mark for mark in marks}

    def states(self) -> dict[str, PartState]:
        marks, latest, states = self.marks(self.checked), self._latest, {}
        for label in (part.label for part in self.asked):
            last, part = latest.get(label), self.parts[label]
            is_checked = last is not None and last.typed == part.draft
            was_right = last is not None and last.status in RIGHT
            is_outdated = is_checked and was_right and marks[label].status not in RIGHT
            states[label] = PartState(
                self._as_it_stands(marks[label]) if is_checked and not is_outdated else None,
                len({flattened(a.typed) for a in self.attempts if a.label == label}),
                is_outdated,
                bool(part.steps_shown),
                bool(part.exposed),
                committed := self.committed.get(label),
                committed is not None and not committed.is_marked and self.shows_model(label),
            )
        return states

    def recorded_marks(self) -> list[Mark]:
        """The attempts that counted, as they were marked, whatever a later release would give."""
        marks, now = [], self.marks(self.checked)
        for part in [part for part in self.asked if not part.kind.by_hand]:
            counted, mark = self._counted(part.label), now[part.label]
            if counted and (mark.status, mark.typed) != (counted.status, counted.typed):
                mark = self.marks(counted.answers)[part.label]
                if mark.status == "carried":
                    mark.note = FOLLOWED_EARLIER
            if counted:
                mark = as_given(mark, counted.status, counted.score)
            marks.append(self._as_counted(mark))
        return marks

    def _as_it_stands(self, mark: Mark) -> Mark:
        label = mark.part.label
        if mark.status == "wrong" and not (self.parts[label].exposed or self._has_missed(label)):
            mark.note += _FREE
        return self._as_counted(mark)

    def _as_counted(self, mark: Mark) -> Mark:
        """With no more credit than the ending gives it, and the reason."""
        label = mark.part.label
        if (counted := self._counted(label)) and counted.known < mark.credit - 1e-3:
            was_seen = self.parts[label].exposed and not self._latest[label].known
            mark = copy(mark)
            mark.credit = counted.known
            mark.note += _SEEN if was_seen else _LATER
        return mark

    def _counted(self, label: str) -> Attempt | None:
        """The best attempt; but for an exam or a paper sheet, the last."""
        own = [attempt for attempt in reversed(self.attempts) if attempt.label == label]
        if self.fact.exam or self.fact.paper:
            return next(iter(own), None)
        return max(own, key=lambda attempt: (attempt.known, attempt.score), default=None)

    def known(self, label: str) -> float:
        counted = self.committed.get(label) or self._counted(label)
        return counted.known if counted else 0

    # Self-marks

    def shows_model(self, label: str) -> bool:
        """A calculation's figure shows its other answers too, so it waits for the end."""
        is_safe = bool(self.fact.ended) or not self.problem.question.has_numbers
        return label in self.committed and is_safe

    def commit(self, label: str) -> bool:
        """Fixes what is written, unless that is nothing."""
        if self._commit(label, self.parts[label].draft, self.parts[label].exposed):
            self._sum_up(ended=self._is_done)
        return label in self.committed

    def _commit(self, label: str, typed: Typed, seen: bool) -> bool:
        if is_new := label not in self.committed and not is_blank(typed):
            self.log.commit_answer(self.id, label, flattened(typed).strip(), self.history.now, seen)
            self.committed = self.log.self_marks(self.id)
        return is_new

    def mark_own(self, label: str, ticks: list[int], share: float) -> None:
        self.log.self_mark(self.id, label, ticks, share, self.history.now)
        self.committed = self.log.self_marks(self.id)
        # Ticking later must not make the marked parts' result seem any newer.
        at = self.fact.worked_at if self.fact.ended else None
        self._sum_up(bool(self.fact.ended) or self._is_done, at)

    # Attempts

    def check(self, label: str, is_last_chance: bool = False) -> Mark | None:
        """Returns the mark if it cost no attempt: unreadable, unfinished, or with too few digits.

        What is typed in the parts that this one builds on is checked with it.
        """
        ancestors = self.problem.steps[self.part(label).step].ancestors
        leading = [p.label for p in self.asked if p.step in ancestors and not p.kind.by_hand]
        answers = self.checked | {own: self.parts[own].draft for own in [*leading, label]}
        marks = self.marks(answers)
        if is_free(marks[label]) and not is_last_chance:
            return marks[label]
        before, latest = len(self.attempts), self._latest
        for own, mark in marks.items():
            last = latest.get(own)
            is_new = own in (*leading, label) and (last is None or last.typed != mark.typed)
            # An answer that was wrong alone may turn out to follow from the one now checked.
            has_gained = last is not None and mark.score > last.score + 0.001
            if (is_new or has_gained) and (not is_free(mark) or (is_last_chance and own == label)):
                self._record(mark, answers, self._weight(mark))
        if len(self.attempts) > before:
            self._sum_up(ended=self._is_done)
        return None

    @property
    def _is_done(self) -> bool:
        return all(state.is_done for state in self.states().values())

    def _misses(self, label: str) -> list[Attempt]:
        no_miss = (*RIGHT, "blank", "pending")
        return [a for a in self.attempts if a.label == label and a.status not in no_miss]

    def _has_missed(self, label: str, apart_from: Typed = None) -> bool:
        misses = {flattened(a.typed): a.typed for a in self._misses(label) if a.typed != apart_from}
        return len(misses) > FREE_UNLISTED or not all(
            self._may_be_right(label, typed) for typed in misses.values()
        )

    def _weight(self, mark: Mark) -> float:
        label = mark.part.label
        has_missed = self._has_missed(label, mark.typed)
        # A discrete answer can be found by trying each in turn.
        if self.parts[label].exposed or (has_missed and mark.part.kind.discrete):
            return 0
        return _AFTER_A_MISS if has_missed else 1

    def _may_be_right(self, label: str, typed: Typed) -> bool:
        """Such as a term that is not listed, which an instructor would be asked about."""
        marks = mark_problem(self.marked, {label: typed}, counts=True)
        return any(mark.part.label == label and mark.status == "pending" for mark in marks)

    def _record(self, mark: Mark, answers: Mapping[str, Typed], weight: float) -> None:
        marked = mark.status, mark.score, mark.mistake, weight * mark.credit
        self.attempts.append(Attempt(mark.part.label, dict(answers), *marked, self.history.now))
        self.log.add_attempt(self.id, self.attempts[-1])

    def finish(self) -> None:
        """What is typed is marked as it stands, and what is left counts as not known."""
        for part in self.asked:
            own = self.parts[part.label]
            if part.kind.by_hand:
                self._commit(part.label, own.draft, own.exposed)
            elif not self.fact.ended and not is_blank(own.draft):
                self.check(part.label, is_last_chance=True)
        if not self.fact.ended:
            self._sum_up(ended=True)

    def holds(self, answers: Mapping[str, Typed]) -> bool:
        """Whether these would add nothing. A committed answer is never replaced."""
        waiting = {p.label for p in self.problem.parts if p.kind.by_hand} - self.committed.keys()
        is_same = self._to_mark(answers) == self.checked and bool(self.attempts or self.committed)
        return is_same and all(is_blank(answers.get(label)) for label in waiting)

    def _to_mark(self, answers: Mapping[str, Typed]) -> dict[str, Typed]:
        return {part.label: answers.get(part.label) or "" for part in self.marked.parts}

    def record_whole(self, answers: Mapping[str, Typed], is_correction: bool = False) -> bool:
        """A problem from an exam or from paper. Returns whether anything was new.

        A correction is made after the marks were seen, so what it changes is a second attempt.
        """
        if self.holds(answers):
            return False
        for part in self.problem.parts:
            if part.kind.by_hand:
                self._commit(part.label, answers.get(part.label), seen=is_correction)
        own, earlier = self._to_mark(answers), self._latest
        for label, mark in self.marks(own).items() if own != self.checked else ():
            last, weight = earlier.get(label), 1.0
            if is_correction and last and last.status != "unreadable":
                # No typing slip explains a blank, and its answer has been printed since.
                weight = 0 if mark.part.kind.discrete or last.status == "blank" else _AFTER_A_MISS
                weight = max(weight, last.known)
            self._record(mark, own, weight)
        self._sum_up(ended=True)
        return True

    def _sum_up(self, ended: bool, at: float | None = None) -> None:
        asked = self.asked
        known = {part: self.known(part.label) for part in asked if self._is_tried(part, ended)}
        tried, marked = shares([part for part in asked if not part.kind.by_hand], known)
        self_tried, self_known = shares([part for part in asked if part.kind.by_hand], known)
        misses = {part.step: self._why_missed(part.label) for part in known if known[part] < 1}
        self.fact = self.fact._replace(
            worked_at=at or self.history.now,
            tried=tried,
            known=marked,
            self_tried=self_tried,
            self_known=self_known,
            misses=json.dumps(misses),
            ended=ended,
        )
        self.log.sum_up(self.fact)

    def _is_tried(self, part: Part, ended: bool) -> bool:
        """What waits for a person's mark is neither known nor missed."""
        last, is_opened = self._latest.get(part.label), bool(self.parts[part.label].steps_shown)
        if own := self.committed.get(part.label):
            return own.is_marked or bool(own.seen)
        if part.kind.by_hand:
            # A drawing is optional, and a printed sheet's essay may have stayed on the paper.
            is_owed = not self.fact.paper and not self.problem.question.has_numbers
            return is_opened or (ended and is_owed)
        return last.status != "pending" if last else ended or is_opened

    def _why_missed(self, label: str) -> str:
        if own := self.committed.get(label):
            return "seen" if own.seen else "self"
        if self._misses(label):
            return "wrong"
        return "seen" if self.parts[label].exposed else "blank"
