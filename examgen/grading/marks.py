"""The marks themselves."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from examgen.answers.kinds import Typed
from examgen.answers.verdict import COMMON_SLIPS, Status
from examgen.language import Lang, Text
from examgen.questions.problem import Part, Problem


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
