"""Answers that are one number."""

import re
from typing import Any

from examgen.answers.band import RELATIVE, Band
from examgen.answers.kinds.base import RIGHT, ROUGH, WRONG, Kind, Match, Typed
from examgen.answers.scalars import read_number, read_simple
from examgen.language import Text
from solvers.numbers import Num, exact, magnitude


class Number(Kind):
    name = "number"

    def __init__(self, *, band: float = RELATIVE, probability: bool = False) -> None:
        self._set_options(band, probability)

    def read(self, typed: Typed) -> Any:
        simple = read_simple(typed) if type(typed) is str and len(typed) < 40 else None
        return super().read(typed) if simple is None else simple

    def read_text(self, text: str) -> Num:
        return read_number(text)

    def tidy(self, value: Num) -> Num:
        return exact(value)

    def compare(self, answer: Num, key: Num, band: Band) -> Match:
        if band.holds(answer, key):
            return RIGHT
        return ROUGH if band.holds_roughly(answer, key) else WRONG

    def is_near(self, answer: Num, key: Num) -> bool:
        return magnitude(answer - key) <= magnitude(key) / 4

    def is_plausible(self, answer: Num, key: Num) -> bool:
        # A 0 usually makes the later parts trivial, but it is an ordinary slip from ±1.
        return super().is_plausible(answer, key) or (answer == 0 and magnitude(key) == 1)

    def expected_format(self, key: Num) -> Text:
        return Text("a number: exact or decimal", "一个数（精确值或小数）")


class Integer(Kind):
    """A count or an index, which must be exactly right."""

    name = "integer"
    discrete = True

    def read_text(self, text: str) -> Num:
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

    def is_plausible(self, answer: Num, key: Num) -> bool:
        return answer > 0 or key <= 0

    def expected_format(self, key: Num) -> Text:
        return Text("a whole number", "一个整数")


class Label(Integer):
    """The number of a class, or of whatever `symbol` (LaTeX) and `noun` name instead."""

    def __init__(self, symbol: str = r"\omega", noun: Text | None = None) -> None:
        self.symbol, self.noun = symbol, noun or Text("class", "类别")
        # "M4" for a model M, and "模型 4", are read like "ω4" for a class.
        names = (re.findall("[A-Za-z]+", symbol) or [symbol])[-1], self.noun.en, self.noun.zh
        self._own_name = re.compile(f"^(?:(?:{'|'.join(map(re.escape, names))}) *)+(?=\\d+$)", re.I)

    def read_text(self, text: str) -> Num:
        return super().read_text(self._own_name.sub("", text))

    def is_near(self, answer: Num, key: Num) -> bool:
        return False

    def latex(self, value: Num) -> str:
        return f"{self.symbol}_{{{self.text(value)}}}"

    def expected_format(self, key: Num) -> Text:
        return Text("the number of the {noun}", "{noun}的编号").format(noun=self.noun)
