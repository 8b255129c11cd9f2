"""A problem: a question with its givens, and the parts that are asked."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from string import ascii_lowercase
from typing import TYPE_CHECKING, Any, NamedTuple

from examgen.answers.kinds import Kind
from examgen.language import Lang
from examgen.questions.cancellation import Cancellation
from examgen.questions.givens import Given
from examgen.questions.question import Question
from examgen.questions.working import Working, given_values
from solvers.numbers import Undefined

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
    # For a user's own numbers: the steps at which a tie was broken.
    ties: frozenset[str] = frozenset()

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

    @cached_property
    def values(self) -> dict[str, Any]:
        """Every step that is not undefined."""
        values = {}
        for name in self.steps:
            with self.question.blaming_author(), suppress(Undefined):
                values[name] = self.key[name]
        return values

    def choosing(self, chosen: Mapping[str, Any]) -> "Problem":
        """The problem as it stands once these free scales, signs or orders are fixed."""
        fixed = Problem(self.question, self.given, self.level, self.parts)
        fixed.key = self.key.with_values(chosen)
        return fixed

    def lines(self, block: str, lang: Lang) -> list[str]:
        """An optional block that holds one heading or option a line."""
        wording = self.wording(lang)
        lines = wording.text(block).splitlines() if wording.has(block) else []
        return [line.strip() for line in lines if line.strip()]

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
