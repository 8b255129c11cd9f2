"""Answers that are a direction: a vector whose length or sign is the student's to choose."""

import math
from collections.abc import Iterator
from typing import Any

from examgen.answers.band import RELATIVE, Band, rounding_doubt
from examgen.answers.chains import split
from examgen.answers.entries import entries
from examgen.answers.kinds.base import RIGHT, ROUGH, WRONG, Kind, Match, Typed
from examgen.answers.kinds.forms import Acceptance, Cells, Gaps, Shortfall, Within
from examgen.answers.kinds.grids import Vector, without_noise
from examgen.answers.printed import UNPRINTED, Printed
from examgen.answers.unreadable import disagreeing
from examgen.language import Text
from examgen.patterns import lazy_pattern
from solvers.matrices import Vec
from solvers.numbers import Num, magnitude, ratio
from solvers.samples import norm

# In ±(1, 2), k(1, 2) and w ∝ (1, 2) the student says what the part already allows.
_ANY_MULTIPLE = lazy_pattern(
    r"^\s*(?:[\w*]{0,3}\s*(?:∝|=?\s*±)|(?:[\w*]{1,3}\s*=\s*)?k\s*\*?(?=[(\[（]))"
)
_ENTRY_IS_ONE = Text("Scale it so that entry {n} is {value}.", "请把第 {n} 个分量化为 {value}。")
_ENTRY_IS_POSITIVE = Text(
    "Choose the sign so that entry {n} is positive.", "符号按第 {n} 个分量为正选取。"
)


class Direction(Vector):
    """A vector whose length is free, unless `unit`, and whose sign is free, unless `signed`."""

    name = "direction"

    def __init__(self, *, signed: bool = False, unit: bool = False, band: float = RELATIVE) -> None:
        super().__init__(band=band)
        self.unit = unit
        self.signs = (1,) if signed else (1, -1)
        self.scale_signs = () if unit else self.signs

    def read(self, typed: Typed, printed: Printed = UNPRINTED) -> Any:
        if isinstance(typed, str) and len(self.signs) == 2:
            typed = _ANY_MULTIPLE.sub("", typed, count=1)
        return super().read(typed, printed)

    def read_text(self, text: str, printed: Printed) -> Any:
        """Of `(-14, 12) ∝ (-7, 6)`, the last is what a student goes on with."""
        if "∝" not in text:
            return super().read_text(text, printed)
        *earlier, last = (Vector.read_text(self, side, printed) for side in split(text, "∝"))
        free = Direction(signed=len(self.signs) == 1)
        if any(free.compare(last, side, self.band) == WRONG for side in earlier):
            raise disagreeing()
        return last

    def compare(self, answer: Vec, key: Vec, band: Band) -> Match:
        if len(answer) != len(key):
            return WRONG
        if self.unit or not any(key):
            return max(self._compare_whole(answer, key * sign, band) for sign in self.signs)
        answer = without_noise(answer, key)
        for match, digits in ((RIGHT, 99), (ROUGH, 2)):
            pairs = [(i, a, key[i], rounding_doubt(a, digits)) for i, a in enumerate(answer)]
            if any(band.holds_scaled(pairs, sign) for sign in self.signs):
                return match
        return WRONG

    def shortfall(self, answer: Vec, key: Vec, band: Band) -> Shortfall:
        if len(answer) != len(key):
            return super().shortfall(answer, key, band)
        if Direction().compare(answer, key, band) != RIGHT:
            note = Text("Its entries are not in the right ratio.", "各分量的比例不对。")
        elif answer @ key < 0 and len(self.signs) == 1:
            note = Text("It lies along the right line, but points the other way.", "方向恰好相反。")
        else:
            note = Text(
                "It points the right way, but its length is not 1.", "方向正确，但没有单位化。"
            )
        return Shortfall(note)

    def common_slips(self, key: Vec) -> Iterator[tuple[str, Any]]:
        yield "sign", -key
        yield "reversed", key[::-1]

    def is_near(self, answer: Vec, key: Vec) -> bool:
        # Some scale always makes one entry right, so only the key's own scale counts.
        return any(Kind.is_near(self, answer, key * sign) for sign in self.signs)

    def fits(self, answer: Vec, key: Vec) -> bool:
        return len(answer) == len(key) and any(answer)

    def choices(self, value: Vec) -> list[Vec]:
        """The scales people pick: unit length, an entry of 1, smallest whole numbers."""
        scales: list[Num] = [1]
        if not self.unit and any(value):
            scales += [1 / norm(value), *(1 / magnitude(entry) for entry in value if entry)]
            exact = [entry for entry in value if not isinstance(entry, float)]
            if len(exact) == len(value):
                whole = value * math.lcm(*(entry.denominator for entry in exact))
                lead = next(i for i, entry in enumerate(value) if entry)
                scales.append(whole[lead] / value[lead] / math.gcd(*map(int, whole)))
        return [value * (scale * sign) for scale in scales for sign in self.signs][1:]

    def is_free(self, value: Vec) -> bool:
        return len(self.signs) > 1 or (not self.unit and any(value))

    def unrounded(self, answer: Vec, key: Vec) -> Vec:
        return key * ratio(answer @ key, key @ key) if any(key) else answer

    def gaps(self, key: Vec) -> Gaps:
        lead = next((i for i, entry in enumerate(key) if entry), None)
        if lead is None or (self.unit and len(self.signs) == 1):
            return super().gaps(key)
        if self.unit:
            key = -key if key[lead] < 0 else key
            return Cells(key, entries(key), "row", _ENTRY_IS_POSITIVE.format(n=lead + 1))
        key = key / (key[lead] if len(self.signs) > 1 else magnitude(key[lead]))
        asked = _ENTRY_IS_ONE.format(n=lead + 1, value=round(key[lead]))
        return Cells(key, entries(key), "row", asked, fixed=lead)

    def acceptance(self, key: Vec) -> Acceptance:
        return Within(
            Text(
                " Its scale and sign are as free as the blank says.",
                "长度和符号按题目要求可以不同。",
            )
        )

    def expected_format(self, key: Vec) -> Text:
        if self.unit:
            return super().expected_format(key) + Text(", of unit length", "，单位向量")
        if len(self.signs) == 1:
            return super().expected_format(key) + Text(", any positive multiple", "，可乘任意正数")
        return super().expected_format(key) + Text(", any non-zero multiple", "，可乘任意非零常数")
