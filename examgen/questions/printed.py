"""What a problem's own text names: a part's entries and options, and the working's quantities."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple, NoReturn

from examgen.answers.kinds import Number, Typed
from examgen.answers.printed import Printed
from examgen.answers.unreadable import Unreadable
from examgen.language import LANGUAGES
from examgen.patterns import lazy_pattern
from examgen.questions.problem import Part, Problem
from examgen.questions.steps import Step

# The two signs of "$5 and $10" enclose no formula.
MATH = lazy_pattern(
    r"\$(?<!\\\$)\$(.+?)\$\$|\$(?<!\\\$)((?:[^$\\]++|\\.)++)\$(?!(?<=\s\$)\d)", re.DOTALL
)
_BRACKETED_LIST = lazy_pattern(
    r"[(（]((?:[^()（）]|\([^()]*\))+[,，、](?:[^()（）]|\([^()]*\))+)[)）]"
)
_NEXT_EQUATION = lazy_pattern(
    r",?\s*\\q?quad|,\\[ ;]|\\\\(?=[^=]*&\s*=)|\\(?:begin|end)\{aligned\}"
)
_SYMBOL = lazy_pattern(r"(?=.*[A-Za-z])[^=&]{1,24}")
_LONGEST_KEPT = 100  # characters


class PrintedPart(Printed):
    """Text is rendered only for an answer that needs it, in both languages since either may be typed."""

    def __init__(self, problem: Problem, part: Part) -> None:
        super().__init__(part.kind.size(problem.key[part.step]))
        self.problem, self.step = problem, part.step

    def _lines(self, block: str) -> list[list[str]]:
        return [self.problem.lines(f"{block}_{self.step}", lang) for lang in LANGUAGES]

    def texts(self) -> Sequence[str]:
        blocks = (f"ask_{self.step}", "statement")
        return [self.problem.wording(lang).text(block) for block in blocks for lang in LANGUAGES]

    def columns(self) -> Sequence[Sequence[str]]:
        return self._lines("columns")

    def name_lists(self) -> Sequence[Sequence[str]]:
        texts = self.texts()
        bracketed = [
            re.split("[,，、]", found) for t in texts for found in _BRACKETED_LIST.findall(t)
        ]
        return [*self.columns(), *self._lines("rows"), *bracketed]

    def options(self) -> Sequence[Sequence[str]]:
        return self._lines("options")


def read_part(problem: Problem, part: Part, typed: Typed) -> Any:
    """Raises Unreadable."""
    if problem.question.has_numbers and isinstance(typed, str) and len(typed) <= _LONGEST_KEPT:
        size = part.kind.size(problem.key[part.step])
        if (answer := _read_unaided(problem.steps[part.step], size, typed)) is not None:
            return answer
    return part.kind.read(typed, PrintedPart(problem, part))


class _NeedsTheText(Exception):
    pass


class _SizeAlone(Printed):
    def _unknown(self) -> NoReturn:
        raise _NeedsTheText

    name_lists = columns = texts = options = _unknown


@lru_cache(maxsize=16384)
def _read_unaided(step: Step, size: tuple[int, ...], typed: str) -> Any:
    """Remembered, since over half of a class's answers have been typed by someone else."""
    with suppress(_NeedsTheText, Unreadable):
        return step.kind and step.kind.read(typed, _SizeAlone(size))
    return None


class Quantity(NamedTuple):
    latex: str  # such as "|\Sigma| = 4"; or just the number, for one that the working divides by
    value: float
    named: bool


def quantities(problem: Problem, step: str) -> Iterator[Quantity]:
    """The numbers that a step's working or the statement gives a name to, then its divisors."""
    wording = problem.wording("en")
    work = wording.text(f"work_{step}", problem.values)
    for found in MATH.finditer(f"{work}\n{wording.text('statement')}"):
        yield from _named_in(found[1] or found[2])
    for divisor in re.findall(r"(?:\}\{|\\div |/ ?)([\d.]*\d)(?![\d.^])", work):
        yield Quantity(divisor, float(divisor), False)


@lru_cache(maxsize=4096)
def _named_in(formula: str) -> list[Quantity]:
    found = []
    for equation in _NEXT_EQUATION.split(formula):
        name, *sides = (side.strip(" &\n") for side in re.split(r"=|\\approx", equation))
        if sides and _SYMBOL.fullmatch(name) and _is_whole(name) and _is_whole(sides[-1]):
            with suppress(Unreadable):
                sign = r"\approx" if r"\approx" in equation else "="
                value = float(Number().read(sides[-1]))
                found.append(Quantity(f"{name} {sign} {sides[-1].rstrip('.,;')}", value, True))
    return found


def _is_whole(latex: str) -> bool:
    return latex.count("{") == latex.count("}") and not re.search(
        r"\\(left|right|begin|end)", latex
    )
