"""The declaration of a question, from which everything else is derived."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Collection, Mapping
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import cached_property
from numbers import Real
from pathlib import Path
from random import Random
from typing import Any, TypeAlias

from examgen.answers.kinds import Drawing, Kind, Rounds
from examgen.language import Lang, Text
from examgen.questions.blame import BlamingAuthor
from examgen.questions.givens import Given
from examgen.questions.steps import AuthorError, F, Rule, Step, When, place_of
from examgen.questions.wording import Wording

CALCULATION = "calculation"

Declare: TypeAlias = Callable[[Callable[..., Any]], Step]


def _expect(condition: object, name: str, example: str) -> None:
    """Refuses an argument at the line that passed it, since it would fail far from there."""
    if not condition:
        frame = sys._getframe()
        while frame.f_back and frame.f_globals is globals():
            frame = frame.f_back
        raise AuthorError(
            "{place}: `{name}` has the wrong form. Write it as in {example}.",
            "{place}：`{name}` 的写法不对，应形如 {example}。",
            place=f"{frame.f_code.co_filename}:{frame.f_lineno}",
            name=name,
            example=example,
        )


def _expect_part(points: object, levels: object) -> None:
    _expect(isinstance(points, Real), "points", "points=2")
    _expect(levels is None or isinstance(levels, Collection), "levels", "levels=[1, 2]")


class Question:
    """A graph of steps, with a way to draw its givens."""

    # Set by the bank, from where the question was found.
    id: str
    topic: str
    folders: list[Path]  # searched in order for templates
    collection = ""  # the name of the instructor's folder that it is in, if any
    edition = ""  # for such a question, a digest of its files
    has_numbers = True  # false of a question that is made of items
    by_hand = False  # true of a pool with items that a person marks

    def __init__(
        self,
        title: Text | str,
        given: type[Given],
        minutes: Mapping[int, int],
        *,
        revision: int = 1,
        variants: int | None = None,
        distinct_mistakes: bool = False,
    ) -> None:
        """
        Args:
            title: In one language or both.
            given: The class that holds one variant's numbers.
            minutes: For each level that it has, the time that it takes by hand.
            revision: Raise it whenever the same givens would get another key.
            variants: Declares that a level has only about so many distinct variants.
            distinct_mistakes: Refuses a variant on which two mistakes give one wrong answer.
        """
        is_timed = isinstance(minutes, Mapping) and minutes
        _expect(
            is_timed and all(isinstance(n, Real) for pair in minutes.items() for n in pair),
            "minutes",
            "minutes={1: 4}",
        )
        _expect(hasattr(given, "__struct_fields__"), "given", "`class Data(eg.Given):`")
        _expect(variants is None or isinstance(variants, Real), "variants", "variants=200")
        self.title = title if isinstance(title, Text) else Text(title)
        self.given, self.minutes = given, dict(minutes)
        self.revision, self.variants = revision, variants
        self.distinct_mistakes = distinct_mistakes
        self.steps: dict[str, Step] = {}
        self.screens: list[Rule] = []
        self.figures: list[Rule] = []  # those of the statement
        self.drawer: Callable[[Random, int], Given | None] | None = None
        self._givens = (*given.__struct_fields__, "given")

    @property
    def levels(self) -> list[int]:
        return sorted(self.minutes)

    @property
    def is_own(self) -> bool:
        """Written or reworded by an instructor."""
        return bool(self.collection) or len(self.folders) > 1

    def blaming_author(self) -> AbstractContextManager[None]:
        return BlamingAuthor(self.folders[-1]) if self.folders else nullcontext()

    def nearest_level(self, level: int) -> int:
        return min(self.levels, key=lambda own: abs(own - level))

    def draw(self, function: F) -> F:
        """Declare `(rng, level) -> givens`. It may return None to be called again."""
        self.drawer = function
        return function

    def step(
        self, kind: Kind, points: float = 1, levels: Collection[int] | None = None, when: When = ()
    ) -> Declare:
        """Declare a step.

        Args:
            kind: How its answer is read and compared.
            points: What the part is worth.
            levels: Those that ask it: by default all, and `()` for none.
            when: Givens or steps that must each have a value, other than False, for it to apply.
        """
        _expect(isinstance(kind, Kind), "kind", "@question.step(eg.Number())")
        _expect_part(points, levels)
        return lambda function: self._add(function, kind, points, levels, when=when)

    def sequence(
        self,
        kind: Rounds,
        points: float = 1,
        levels: Collection[int] | None = None,
        cap: int = 200,
        when: When = (),
    ) -> Declare:
        """Declare an iteration: from the `rows` so far it returns the next row, or None to stop.

        Args:
            kind: The table that its rows are written in.
            points: What the part is worth.
            levels: Those that ask it: by default all, and `()` for none.
            cap: After so many rows it is undefined.
            when: Givens or steps that must each have a value, other than False, for it to apply.
        """
        _expect(isinstance(kind, Kind), "kind", "@question.sequence(eg.Rounds(columns=2))")
        _expect_part(points, levels)
        return lambda function: self._add(function, kind, points, levels, cap, when)

    def drawing(self, points: float = 2, levels: Collection[int] = ()) -> Declare:
        """Declare a Plot for the student to draw, which a person marks against it.

        Args:
            points: What the part is worth.
            levels: Those that ask it. With none, it is asked only where exam.toml says so.
        """
        _expect(not callable(points), "drawing", "@question.drawing()")
        _expect_part(points, levels)

        def declare(function: Callable[..., Any]) -> Step:
            step = self._add(function, Drawing(), points, levels)
            step.figures.append(step.rule)
            return step

        return declare

    def helper(self, function: Callable[..., Any]) -> Step:
        """Declare a value of any type that later steps and the working use, but nobody is asked."""
        return self._add(function, None, 0, ())

    def screen(self, function: F) -> F:
        """Declare a test, on givens, steps and `level`, that a variant must pass to be set."""
        self.screens.append(Rule(function, [*self._givens, *self.steps, "level"]))
        return function

    def figure(self, after: Step | None = None) -> Callable[[F], F]:
        """Declare a Plot (or None) for a step's working; with no step, for the statement."""
        _expect(after is None or isinstance(after, Step), "figure", "@question.figure()")

        def declare(function: F) -> F:
            if after is None:
                self.figures.append(Rule(function, self._givens))
            else:
                after.figures.append(Rule(function, [*self._givens, *self.steps]))
            return function

        return declare

    def _add(
        self,
        function: Callable[..., Any],
        kind: Kind | None,
        points: float,
        levels: Collection[int] | None,
        cap: int = 0,
        when: When = (),
    ) -> Step:
        levels = self.levels if levels is None else levels
        step = Step(function, self.steps, self._givens, kind, points, levels, cap, when)
        if step.name in step.known:
            raise AuthorError(
                "{place}: the name `{name}` is taken by a given or an earlier step. Rename one.",
                "{place}：名称 `{name}` 与已知量或前面的步骤重复，请改名。",
                place=step.rule.place,
                name=step.name,
            )
        if not set(levels) <= set(self.minutes):
            raise AuthorError(
                "{place}: `{name}` is asked at a level that `minutes` does not list. Add it there.",
                "{place}：`{name}` 的难度不在 `minutes` 之中，请补上。",
                place=step.rule.place,
                name=step.name,
            )
        self.steps[step.name] = step
        return step

    def require_returns(self) -> None:
        """Names a function with no `return`, whose None would pass for "does not apply"."""
        import inspect

        owned = (r for s in self.steps.values() for r in (s.rule, *s.mistakes, *s.guards))
        for function in filter(None, [self.drawer, *(r.function for r in (*owned, *self.screens))]):
            with suppress(OSError, TypeError):  # it has no source
                if not re.search(
                    r"(?m)^[^#\n]*\b(return|yield|lambda)\b", inspect.getsource(function)
                ):
                    raise AuthorError(
                        "{place}: `{name}` has no `return`. End it by returning its result.",
                        "{place}：`{name}` 缺少 `return`，请在函数末尾返回结果。",
                        place=place_of(function),
                        name=function.__name__,
                    )

    def draw_like(self, rng: Random, level: int, model: Given) -> Given | None:
        """Givens for a classmate of whoever has `model`."""
        assert self.drawer is not None
        return self.drawer(rng, level)

    def type_of(self, given: Given) -> str:
        """Its item type; or nothing, for items of several types."""
        return CALCULATION

    def title_for(self, given: Given) -> Text:
        return self.title

    def topic_of(self, given: Given) -> str:
        return self.topic

    def minutes_for(self, given: Given, level: int) -> int:
        return self.minutes[self.nearest_level(level)]

    def steps_for(self, given: Given) -> Mapping[str, Step]:
        return self.steps

    @cached_property
    def _shared_modules(self) -> list[Path]:
        """Where its steps are written, if not in its own folder. Their text is beside them."""
        rules = [rule for step in self.steps.values() for rule in (step.rule, *step.mistakes)]
        modules = dict.fromkeys(Path(rule.function.__code__.co_filename) for rule in rules)
        return [module for module in modules if module.parent != self.folders[-1]]

    def wording(self, given: Given, lang: Lang) -> Wording:
        from examgen.questions.templates import TemplateWording

        return TemplateWording(self.folders, self._shared_modules, given, lang)
