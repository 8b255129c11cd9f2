"""The marks themselves."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, cast

from examgen.answers.band import Band
from examgen.answers.kinds import RIGHT, Typed, flattened, is_blank
from examgen.answers.verdict import Status
from examgen.grading.diagnosis import Finding
from examgen.language import ExamgenError, Lang, Text
from examgen.ledger.facts import Decision
from examgen.questions.evaluation import UNWORKABLE
from examgen.questions.problem import Part, Problem

_SAME_SCALE = Band(0.02)  # wide enough for a unit vector typed to 3 digits
_READ_AS = Text("Read as “{reading}”. ", "按“{reading}”评分。")
_NO_NOTE = Text()
_HINT = Text("Hint: ", "提示：")


@dataclass(slots=True)
class Mark:
    problem: Problem
    part: Part
    typed: Typed
    status: Status
    credit: float = 0.0
    answer: Any = None
    finding: Finding | None = None
    note: Text = _NO_NOTE  # plain text, which may quote the student
    off: frozenset[int] = frozenset()  # the wrong cells of a grid, counted along its rows
    # For a part that lost marks after a slip: what the student's own values lead to.
    own_key: Any = None
    rough: bool = False  # right but for too few digits
    hinted: bool = False  # nothing more particular than the part's hint can be said
    fault: ExamgenError | None = None  # the question's own code failed on this answer

    @property
    def score(self) -> float:
        return round(self.credit * self.part.points, 4)

    @property
    def read_as(self) -> str | None:
        return None if self.answer is None else self.part.kind.text(self.answer)

    @property
    def mistake(self) -> str | None:
        return self.finding.name if self.finding else None

    @property
    def is_begun(self) -> bool:
        return not is_blank(self.typed)

    @property
    def needs_review(self) -> bool:
        return self.status in ("pending", "unreadable")

    def apply(self, decision: Decision) -> None:
        if decision.action == "score":
            self.credit = float(decision.value) / (self.part.points or 1)
            self.status = "correct" if self.credit == 1 else "partial" if self.credit else "wrong"
            self.note, self.hinted = Text(), False
            if self.credit == 1:
                self.finding, self.off = None, frozenset()
        self.note += Text(" Reviewed by the instructor. ", "已由教师复核。") + Text(decision.reason)

    def restore(self, typed: Typed) -> None:
        """Shows the student's own answer again, once a reading has been marked in its place."""
        said = None if self.answer is None else self.part.kind.in_words(self.answer)
        if said or is_blank(typed):
            self.note = _READ_AS.format(reading=said or flattened(self.typed)) + self.note
        # Words are shown as they were read, so they would pass for the student's.
        self.typed, self.answer = typed, None if said else self.answer

    def void(self) -> None:
        self.part, self.status = self.part._replace(points=0), "void"
        self.note, self.finding, self.hinted, self.own_key = Text(), None, False, None
        self.off = frozenset()

    def advice(self, lang: Lang) -> str:
        """What the mistake is and how to mend it, or else the part's hint, as Markdown."""
        if self.finding:
            return self.finding.advice(self.problem, lang)
        if self.hinted:
            return _HINT[lang] + self.problem.wording(lang).text(f"hint_{self.part.step}")
        return ""


def as_given(mark: Mark, status: str, score: float) -> Mark:
    """The mark that was once given, should a later release judge the answer otherwise."""
    if mark.status == status and abs(mark.score - score) < 1e-3:
        return mark
    credit = score / (mark.part.points or 1)
    return Mark(mark.problem, mark.part, mark.typed, cast(Status, status), credit, mark.answer)


def total_score(marks: list[Mark]) -> float:
    return round(sum(mark.credit * mark.part.points for mark in marks), 4)


def free_choices(marks: Iterable[Mark], problem: Problem) -> dict[str, Any]:
    """The student's own scale, sign or order for each step where it changes a later answer."""
    chosen: dict[str, Any] = {}
    for mark in marks:
        if mark.problem is not problem or mark.status != "correct":
            continue
        _, step, kind, _ = mark.part
        if kind.is_free(problem.key[step]) and mark.answer != problem.key[step]:
            own = problem.key.with_values({step: mark.answer})
            later = [part for part in problem.parts if step in problem.steps[part.step].ancestors]
            with suppress(*UNWORKABLE):
                matches = [
                    p.kind.compare(own[p.step], problem.key[p.step], _SAME_SCALE) for p in later
                ]
                chosen |= {step: mark.answer} if min(matches, default=RIGHT) != RIGHT else {}
    return chosen


Answers = Mapping[str, Typed]
