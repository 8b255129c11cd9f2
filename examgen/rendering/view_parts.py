"""The pieces that a view of a problem is made of, and the words for its numbers."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from examgen.answers.digits import fits_in
from examgen.answers.entries import entries
from examgen.answers.kinds import Kind
from examgen.answers.printing import SHOWN_DIGITS
from examgen.language import Lang, Text
from examgen.questions import notation
from examgen.questions.problem import Problem
from examgen.rendering.document import Document, Inlines
from examgen.sheets.outline import numeral
from examgen.sheets.sheet import rounded_points
from solvers.formulas import Formula
from solvers.matrices import Vec

Form = Literal["line", "grid", "options", "truth", "term", "prose", "sketch", "ordering"]


@dataclass
class Blank:
    """Where an answer goes. Options, and the lines to be ordered, are in `options`."""

    expected: str
    form: Form = "line"
    shape: tuple[int, int] | None = None
    column_heads: list[Inlines] = field(default_factory=list)
    row_heads: list[Inlines] = field(default_factory=list)
    growing: bool = False  # a student may need more rows than it has
    options: list[tuple[str, Inlines]] = field(default_factory=list)
    several: bool = False
    is_long: bool = False

    @property
    def printed_options(self) -> list[tuple[str, Inlines]]:
        """On paper, true and false need no listing, and a derivation's lines would give it away."""
        return self.options if self.form == "options" else []


@dataclass
class Ask:
    """One part as the student meets it."""

    label: str
    points: str
    ask: Document
    blank: Blank


class RubricLine(NamedTuple):
    points: float
    text: Document


@dataclass
class WorkedStep:
    name: str
    asked: Ask | None
    work: Document
    answer: str = ""  # LaTeX
    figures: Document = field(default_factory=list)
    undefined: str = ""
    notes: Document = field(default_factory=list)
    answer_words: str = ""  # for an answer that is no mathematics
    rubric: list[RubricLine] = field(default_factory=list)


@lru_cache(maxsize=256)
def points_text(points: float, lang: Lang) -> str:
    text = Text("{n} point" if points == 1 else "{n} points", "{n} 分")
    return text[lang].format(n=rounded_points(points))


def problem_heading(number: int, lang: Lang, in_section: bool = False) -> str:
    return (
        f"{number}." if lang == "en" or number > 99 or in_section else f"{numeral(number, lang)}、"
    )


def as_shown(value: Any) -> Any:
    """A vector of one entry is asked for as a number, and so is shown as one."""
    return value[0] if isinstance(value, Vec) and len(value) == 1 else value


def answer_latex(kind: Kind, value: Any) -> str:
    """An answer in its exact form and, where that is no decimal, in decimals too."""
    value = as_shown(value)
    exact = kind.latex(value)
    if isinstance(value, Formula):
        inexact = not all(fits_in(number, SHOWN_DIGITS) for number in entries(value).values())
        decimals = notation.in_decimals(kind, value) if inexact else exact
        return (
            rf"{exact} \quad ({decimals})"
            if re.search(r"\\(frac|ln|sqrt)", exact) and inexact
            else exact
        )
    ending = "" if kind.discrete else notation.equals(value)
    return ending[2:] if ending.startswith("= ") and r"\approx" in ending else exact


def grouped_by_part(problem: Problem, steps: Iterable[WorkedStep]) -> Iterator[list[WorkedStep]]:
    """Each part's step, after the unasked ones that it is the first to use."""
    asked, waiting = {part.step for part in problem.parts}, list[WorkedStep]()
    for step in steps:
        if step.name in asked:
            used = [other for other in waiting if other.name in problem.steps[step.name].ancestors]
            waiting = [other for other in waiting if other not in used]
            yield [*used, step]
        else:
            waiting.append(step)
