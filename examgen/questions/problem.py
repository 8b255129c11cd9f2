"""A problem: a question with its givens, and the parts that are asked."""

from collections.abc import Sequence
from functools import cached_property
from string import ascii_lowercase
from typing import TYPE_CHECKING, Any, NamedTuple

from examgen.answers.kinds import Kind
from examgen.language import Lang
from examgen.questions.cancellation import Cancellation
from examgen.questions.givens import Given
from examgen.questions.question import Question
from examgen.questions.working import Working, given_values

if TYPE_CHECKING:
    from examgen.questions.templates import Wording


class Part(NamedTuple):
    label: str
    step: str
    kind: Kind
    points: float


class Problem:
    # For one that was stored: whether its question has changed since, and its key with it.
    edited = rekeyed = False

    def __init__(
        self, question: Question, given: Given, level: int = 0, parts: Sequence[Part] = ()
    ) -> None:
        self.question, self.given, self.level, self.parts = question, given, level, parts
        self.steps = question.steps_for(given)
        self.key = Working(self.steps, given_values(given))
        self._wordings: dict[Lang, Wording] = {}

    @classmethod
    def asked(cls, question: Question, given: Given, level: int, number: int = 1) -> "Problem":
        """The problem with the parts of its level, labelled as problem `number` of a sheet."""
        problem = cls(question, given, level)
        steps = [step for step in problem.steps.values() if level in step.levels]
        problem.parts = [
            Part(f"{number}{letter}", step.name, step.kind, step.points)
            for letter, step in zip(ascii_lowercase, steps, strict=False)
            if step.kind
        ]
        return problem

    @property
    def points(self) -> float:
        return round(sum(part.points for part in self.parts), 6)

    @property
    def minutes(self) -> int:
        return self.question.minutes[self.question.nearest_level(self.level)]

    @cached_property
    def cancellation(self) -> Cancellation:
        return Cancellation(self.key)

    def wording(self, lang: Lang) -> "Wording":
        if lang not in self._wordings:
            self._wordings[lang] = self.question.wording(self.given, lang)
        return self._wordings[lang]

    def key_texts(self) -> dict[str, str]:
        return {part.label: part.kind.text(self.key[part.step]) for part in self.parts}

    def mistaken_values(self, part: Part) -> dict[str, Any]:
        """The mistakes that show on this variant: those that differ from the key and each other."""
        step, shown = self.steps[part.step], dict[str, Any]()
        for mistake in step.mistakes:
            value = self.key.mistaken(step, mistake)
            taken = [*self.key.results(part.step), *shown.values()]
            if value is not None and not any(part.kind.same(value, other) for other in taken):
                shown[mistake.name] = value
        return shown
