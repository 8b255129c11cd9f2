"""The marks themselves."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from examgen.answers.kinds import Typed
from examgen.answers.verdict import COMMON_SLIPS, Status
from examgen.language import ExamgenError, Lang, Text
from examgen.questions.problem import Part, Problem


class Override(NamedTuple):
    """An instructor's decision on one part: its score, or how its answer is to be read."""

    score: float | None
    reading: str
    reason: str
    place: Text  # where it is written


@dataclass(slots=True)
class Mark:
    problem: Problem
    part: Part
    typed: Typed
    status: Status
    credit: float = 0.0
    answer: Any = None
    mistake: str | None = None
    note: Text = field(default_factory=Text)  # plain text, which may quote the student
    rough: bool = False  # right but for too few digits
    gated: bool = False  # follows from an earlier answer that could not be carried

    @property
    def score(self) -> float:
        return round(self.credit * self.part.points, 4)

    @property
    def read_as(self) -> str | None:
        return None if self.answer is None else self.part.kind.text(self.answer)

    def apply(self, override: Override) -> None:
        points = self.part.points
        if override.score is None and self.status == "unreadable":
            raise ExamgenError(self.note.en, self.note.zh).within(override.place)
        if override.score is not None:
            if not 0 <= override.score <= points:
                raise ExamgenError(
                    "the score must be from 0 to {points}.",
                    "得分应在 0 至 {points} 之间。",
                    points=points,
                ).within(override.place)
            self.credit, self.gated = override.score / (points or 1), False
            self.status = "correct" if self.credit == 1 else "partial" if self.credit else "wrong"
            self.note, self.mistake = Text(), None if self.credit == 1 else self.mistake
        self.note += Text(" Reviewed by the instructor. ", "已由教师复核。") + Text(override.reason)

    def advice(self, lang: Lang) -> str:
        """What the named mistake is and how to mend it, as Markdown."""
        if self.mistake is None:
            return ""
        if any(rule.name == self.mistake for rule in self.problem.steps[self.part.step].mistakes):
            return self.problem.wording(lang).text(f"mistake_{self.mistake}")
        return COMMON_SLIPS[self.mistake][lang]


def total_score(marks: list[Mark]) -> float:
    return round(sum(mark.credit * mark.part.points for mark in marks), 4)


Answers = Mapping[str, Typed]
