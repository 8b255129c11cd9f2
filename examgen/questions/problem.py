"""A problem: a question with its givens, and the parts that are asked."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from string import ascii_lowercase, digits
from typing import Any, NamedTuple

from examgen.answers.kinds import Kind
from examgen.language import Lang, Text
from examgen.questions.cancellation import Cancellation
from examgen.questions.evaluation import Evaluation, given_values
from examgen.questions.givens import Given
from examgen.questions.question import Question
from examgen.questions.steps import Step
from examgen.questions.wording import InGaps, Wording
from solvers.numbers import Undefined


class Part(NamedTuple):
    label: str
    step: str
    kind: Kind
    points: float

    @property
    def number(self) -> int:
        """That of its problem."""
        return int(self.label.rstrip(ascii_lowercase))

    @property
    def letters(self) -> str:
        return self.label.lstrip(digits)


def letters_of(place: int) -> str:
    """a to z for the places from 0, and then aa, ab and so on."""
    before, last = divmod(place, len(ascii_lowercase))
    return (letters_of(before - 1) if before else "") + ascii_lowercase[last]


def label_order(label: str) -> tuple[int, str]:
    """Among the parts of one problem."""
    return len(label), label


def labelled(parts: Sequence[Part], number: int) -> list[Part]:
    return [part._replace(label=f"{number}{letters_of(at)}") for at, part in enumerate(parts)]


class PartChoice(NamedTuple):
    """Which steps are asked. Whatever it leaves open goes by the level."""

    steps: tuple[str, ...] = ()
    drawings: bool | None = None

    def has(self, step: Step, level: int) -> bool:
        if step.is_drawing and self.drawings is not None:
            return step.name in self.steps
        return step.name in self.steps if self.steps else level in step.levels


USUAL_PARTS, NO_DRAWINGS = PartChoice(), PartChoice(drawings=False)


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
        self.key = Evaluation(self.steps, given_values(given))
        self._wordings: dict[Lang, Wording] = {}

    @classmethod
    def asked(
        cls,
        question: Question,
        given: Given,
        level: int,
        number: int = 1,
        choice: PartChoice = USUAL_PARTS,
    ) -> "Problem":
        """The problem with its parts, labelled as problem `number` of a sheet."""
        problem = cls(question, given, level)
        drawing = problem.fitting_drawing() if choice.drawings else None
        parts = [
            Part("", step.name, step.kind, step.points)
            for step in problem.steps.values()
            if step.kind and (choice.has(step, level) or step is drawing)
        ]
        problem.parts = labelled(parts, number)
        return problem

    def fitting_drawing(self) -> Step | None:
        """The first that these givens allow; failing that the first, which then has no value."""
        drawings = [step for step in self.steps.values() if step.is_drawing]
        for step in drawings:
            with self.question.blaming_author(), suppress(Undefined):
                if self.key[step.name] is not None:
                    return step
        return next(iter(drawings), None)

    @property
    def points(self) -> float:
        return round(sum(part.points for part in self.parts), 6)

    @property
    def minutes(self) -> int:
        return self.question.minutes_for(self.given, self.level)

    @property
    def title(self) -> Text:
        return self.question.title_for(self.given)

    @property
    def topic(self) -> str:
        return self.question.topic_of(self.given)

    @property
    def type(self) -> str:
        return self.question.type_of(self.given)

    @cached_property
    def cancellation(self) -> Cancellation:
        return Cancellation(self.key)

    @cached_property
    def values(self) -> dict[str, Any]:
        """Every step that is not undefined, but no drawing that is not asked."""
        values, asked = {}, {part.step for part in self.parts}
        for name in [n for n, step in self.steps.items() if n in asked or not step.by_hand]:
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

    def wording(self, lang: Lang) -> Wording:
        if lang not in self._wordings:
            self._wordings[lang] = self.question.wording(self.given, lang)
        return self._wordings[lang]

    def wording_in_gaps(self, lang: Lang) -> Wording:
        """Made afresh, since `wording` remembers its texts as a sheet has them."""
        return InGaps(self.question.wording(self.given, lang))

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
