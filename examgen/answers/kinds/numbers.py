"""Answers that are one number."""

import re
from random import Random
from typing import Any

from examgen.answers.band import RELATIVE, Band
from examgen.answers.kinds.base import RIGHT, ROUGH, WRONG, Kind, Match, Typed
from examgen.answers.kinds.forms import Acceptance, Between
from examgen.answers.numerals import with_ordinals_in_digits
from examgen.answers.printed import UNPRINTED, Printed, gist
from examgen.answers.remarks import changes_meaning
from examgen.answers.scalars import read_number, read_simple
from examgen.answers.unreadable import Unreadable
from examgen.language import Text
from examgen.patterns import lazy_pattern
from solvers.numbers import Num, exact, magnitude

_CLASS = r"\omega"
_BOUND = lazy_pattern(
    r"^[^\W\d][\w*]{0,9} *[<>≤≥]=?(?! *0$)(?=[^<>≤≥]+$)"
)  # a threshold, as in λ < 3
_ASKS_FOR_BOUND = lazy_pattern(
    r"\b(?:largest|smallest|below|above|threshold|bound|limit|for which|up to)", re.I
)
_NAMED = lazy_pattern(r"((?:[^\W\d]|[ #])+?) *(\d{1,9}) *([^\W\d]*)")


class Number(Kind):
    name = "number"
    example = "3/5"

    def __init__(self, *, band: float = RELATIVE, probability: bool = False) -> None:
        self._set_options(band, probability)

    def read(self, typed: Typed, printed: Printed = UNPRINTED) -> Any:
        simple = read_simple(typed) if type(typed) is str and len(typed) < 40 else None
        return super().read(typed, printed) if simple is None else simple

    def read_text(self, text: str, printed: Printed) -> Num:
        bound = _BOUND.match(text)
        is_asked = bound and any(map(_ASKS_FOR_BOUND.search, printed.texts()[:1]))
        return read_number(text[bound.end() :].strip() if bound and is_asked else text)

    def tidy(self, value: Num) -> Num:
        return exact(value)

    def compare(self, answer: Num, key: Num, band: Band) -> Match:
        if band.holds(answer, key):
            return RIGHT
        return ROUGH if band.holds_roughly(answer, key) else WRONG

    def is_guessable(self, value: Num) -> bool:
        """Many a wrong working ends at a probability of 0 or 1."""
        return value in (0, 1)

    def is_near(self, answer: Num, key: Num) -> bool:
        return magnitude(answer - key) <= magnitude(key) / 4

    def acceptance(self, key: Num) -> Acceptance:
        return Between()

    def expected_format(self, key: Num) -> Text:
        return Text("a number: exact or decimal", "一个数（精确值或小数）")


class Integer(Kind):
    """A count or an index, which must be exactly right."""

    name = "integer"
    example = "3"
    discrete = True

    def read_text(self, text: str, printed: Printed) -> Num:
        return self.tidy(read_number(text))

    def tidy(self, value: Num) -> Num:
        whole = round(value)
        return whole if magnitude(value - whole) < 1e-12 else value

    def compare(self, answer: Num, key: Num, band: Band) -> Match:
        return RIGHT if answer == key else WRONG

    def is_near(self, answer: Num, key: Num) -> bool:
        return magnitude(answer - key) <= magnitude(key) / 4

    def fits(self, answer: Num, key: Num) -> bool:
        return isinstance(answer, int) and magnitude(answer) <= 100 + 10 * magnitude(key)

    def is_possible(self, answer: Num, key: Num) -> bool:
        return answer > 0 or key <= 0 or answer == -1 == -key  # -1 is the other class

    def slipped(self, key: int, rng: Random) -> int:
        return key + (rng.choice([1, -1]) if key > 1 else 1)

    def garbled(self, key: int, rng: Random) -> int:
        return rng.choice([key // 2 or 3, 2 * key + 1])

    def expected_format(self, key: Num) -> Text:
        return Text("an integer", "一个整数")


class Label(Integer):
    """The number of a class, or of whatever `symbol` (LaTeX) and `noun` name instead."""

    example = "1"

    def __init__(self, symbol: str = _CLASS, noun: Text | None = None) -> None:
        self.symbol, self.noun = symbol, noun or Text("class", "类别")
        self.numbers = "classes" if symbol == _CLASS else ""

    @property
    def names(self) -> tuple[str, ...]:
        """What may stand before the number in a list, as normalised text."""
        usual = ("w", "类") if self.symbol == _CLASS else ()
        return (gist(self.symbol), self.noun.en, self.noun.zh, *usual)

    def read_text(self, text: str, printed: Printed) -> Num:
        """Any noun may stand with the number: "M4", "line 1", "2 号机床"."""
        text = with_ordinals_in_digits(text)
        named = _NAMED.fullmatch(text)
        other = r"(?:\bx|sample|样本) *\d" if self.symbol == _CLASS else "omega|class|类"
        if named and re.search(other, named[0], re.IGNORECASE):
            raise self._not_numbered()
        is_noun = named and not changes_meaning(
            f"{named[1]} {named[3]}".replace("omega", "").replace("alpha", "")
        )
        number = super().read_text(named[2] if named and is_noun else text, printed)
        if not isinstance(number, int):
            raise self._not_numbered()
        return number

    def _not_numbered(self) -> Unreadable:
        return Unreadable("Give the number of the {noun}.", "请写出{noun}的编号。", noun=self.noun)

    def is_near(self, answer: Num, key: Num) -> bool:
        return False

    def is_possible(self, answer: Num, key: Num) -> bool:
        return answer > 0 or key <= 0

    def slipped(self, key: int, rng: Random) -> int:
        return rng.randint(1, max(2, key))

    def garbled(self, key: int, rng: Random) -> int:
        return self.slipped(key, rng)

    def latex(self, value: Num) -> str:
        return f"{self.symbol}_{{{self.text(value)}}}"

    def expected_format(self, key: Num) -> Text:
        return Text("the number of the {noun}", "{noun}的编号").format(noun=self.noun)
