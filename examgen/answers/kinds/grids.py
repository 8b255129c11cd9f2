"""Answers that are vectors or matrices."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, permutations
from typing import Any

from examgen.answers.arrays import Rows, as_vector, read_rows, rectangular
from examgen.answers.band import EXACT, RELATIVE, Band, rounding_doubt
from examgen.answers.kinds.base import RIGHT, ROUGH, WRONG, Kind, Match, Typed, flattened, is_blank
from examgen.answers.scalars import read_number
from examgen.answers.spelling import MOST_CHARACTERS, normalise
from examgen.answers.unreadable import Unreadable
from examgen.language import Text
from solvers.matrices import Mat, Vec
from solvers.numbers import Num, magnitude
from solvers.samples import norm

_MOST_ORDERS = 120
# In ±(1, 2), k(1, 2) and w ∝ (1, 2) the student says what the part already allows.
_ANY_MULTIPLE = re.compile(r"^\s*(?:\w{0,3}\s*(?:∝|=?\s*±)|(?:\w{1,3}\s*=\s*)?k\s*\*?(?=[(\[（]))")


class _Grid(Kind):
    empty_cells_allowed = False

    def __init__(
        self, *, integer: bool = False, band: float = RELATIVE, probability: bool = False
    ) -> None:
        self._set_options(band, probability)
        self.discrete = integer

    def rows_of(self, typed: Typed) -> Rows:
        if isinstance(typed, str) or not isinstance(typed, Sequence):
            return read_rows(normalise(flattened(typed)))
        nested = [row for row in typed if isinstance(row, list | tuple)]
        cells = nested if len(nested) == len(typed) else [typed]
        filled = [flattened(cell) for row in cells for cell in row if not is_blank(cell)]
        if sum(map(len, filled)) > MOST_CHARACTERS:
            normalise("".join(filled))
        if len(filled) == 1 and Mat(whole := read_rows(normalise(filled[0]))).shape != (1, 1):
            return whole  # the whole answer, pasted into one cell
        return rectangular([[self._cell(cell) for cell in row] for row in self._kept(cells)])

    def _kept(self, rows: Sequence[Sequence[Typed]]) -> Sequence[Sequence[Typed]]:
        return rows

    def _cell(self, cell: Typed) -> Num:
        if not is_blank(cell):
            return read_number(normalise(flattened(cell)))
        if self.empty_cells_allowed:
            return math.nan
        raise Unreadable("A cell is empty. Write 0 for zero.", "有空格未填；若为零，请填 0。")

    def _compare_entries(self, answer: Vec, key: Vec, band: Band) -> Match:
        band = EXACT if self.discrete else band
        match = RIGHT
        for place, (typed, true) in enumerate(zip(answer.entries, key.entries, strict=True)):
            if not band.holds(typed, true, place):
                if self.discrete or not band.holds_roughly(typed, true, place):
                    return WRONG
                match = ROUGH
        return match


class Vector(_Grid):
    """Entries in order, typed as a row or a column."""

    name = "vector"

    def read(self, typed: Typed) -> Vec:
        return Vec(as_vector(self.rows_of(typed)))

    def tidy(self, value: Iterable[Num]) -> Vec:
        return value if isinstance(value, Vec) else Vec(value)

    def compare(self, answer: Vec, key: Vec, band: Band) -> Match:
        return self._compare_entries(answer, key, band) if len(answer) == len(key) else WRONG

    def fits(self, answer: Vec, key: Vec) -> bool:
        return len(answer) == len(key) and super().fits(answer, key)

    def expected_format(self, key: Vec) -> Text:
        if len(key) == 1:
            return Text("a number", "一个数")
        form = ", ".join("abcdefghijklmnopqrstuvwxyz"[: len(key)]) if len(key) < 5 else "a, b, …"
        return Text("{n} numbers: ({form})", "{n} 个数：({form})").format(n=len(key), form=form)


class Direction(Vector):
    """A vector whose length is free, unless `unit`, and whose sign is free, unless `signed`."""

    name = "direction"

    def __init__(self, *, signed: bool = False, unit: bool = False, band: float = RELATIVE) -> None:
        super().__init__(band=band)
        self.unit = unit
        self.signs = (1,) if signed else (1, -1)

    def read(self, typed: Typed) -> Vec:
        if isinstance(typed, str) and len(self.signs) == 2:
            typed = _ANY_MULTIPLE.sub("", typed, count=1)
        return super().read(typed)

    def compare(self, answer: Vec, key: Vec, band: Band) -> Match:
        if len(answer) != len(key):
            return WRONG
        if self.unit or not any(key):
            return max(self._compare_entries(answer, key * sign, band) for sign in self.signs)
        for match, digits in ((RIGHT, 99), (ROUGH, 2)):
            pairs = [(i, a, key[i], rounding_doubt(a, digits)) for i, a in enumerate(answer)]
            if any(band.holds_scaled(pairs, sign) for sign in self.signs):
                return match
        return WRONG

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

    def expected_format(self, key: Vec) -> Text:
        if self.unit:
            return super().expected_format(key) + Text(", of unit length", "，单位向量")
        if len(self.signs) == 1:
            return super().expected_format(key) + Text(", any positive multiple", "，可乘任意正数")
        return super().expected_format(key) + Text(", any non-zero multiple", "，可乘任意非零常数")


class Matrix(_Grid):
    """Right only as a whole. With `unordered`, its rows may come in any order."""

    name = "matrix"

    def __init__(
        self,
        *,
        unordered: bool = False,
        integer: bool = False,
        band: float = RELATIVE,
        probability: bool = False,
    ) -> None:
        super().__init__(integer=integer, band=band, probability=probability)
        self.unordered = unordered

    def read(self, typed: Typed) -> Mat:
        return Mat(self.rows_of(typed))

    def tidy(self, value: Iterable[Iterable[Num]]) -> Mat:
        return value if isinstance(value, Mat) else Mat(value)

    def compare(self, answer: Mat, key: Mat, band: Band) -> Match:
        if answer.shape != key.shape:
            return WRONG
        orders = [answer, *self.choices(answer)]
        return max(self._compare_entries(order.flat(), key.flat(), band) for order in orders)

    def is_near(self, answer: Mat, key: Mat) -> bool:
        return any(Kind.is_near(self, order, key) for order in [answer, *self.choices(answer)])

    def fits(self, answer: Mat, key: Mat) -> bool:
        return answer.shape == key.shape and super().fits(answer, key)

    def choices(self, value: Mat) -> list[Mat]:
        if not self.unordered:
            return []
        return [Mat(order) for order in islice(permutations(value), 1, _MOST_ORDERS)]

    def common_slips(self, key: Mat) -> Iterator[tuple[str, Any]]:
        yield "transposed", key.T
        yield from super().common_slips(key)

    def expected_format(self, key: Mat) -> Text:
        text = Text("a {r} × {c} table", "{r} 行 {c} 列").format(r=len(key), c=key.width)
        return text + Text(", rows in any order", "，各行顺序不限") if self.unordered else text


class Table(Matrix):
    """A matrix that earns marks by cell. Cells that are 0 in both key and answer do not count."""

    name = "table"
    empty_cells_allowed = True

    def is_near(self, answer: Mat, key: Mat) -> bool:
        return self.compare(answer, key, self.band).credit >= 0.5

    def _compare_entries(self, answer: Vec, key: Vec, band: Band) -> Match:
        whole = super()._compare_entries(answer, key, band)
        if whole == RIGHT:
            return whole
        band = EXACT if self.discrete else band
        credits = [
            1.0
            if band.holds(typed, true, place)
            else 0.5 * (not self.discrete and band.holds_roughly(typed, true, place))
            for place, (typed, true) in enumerate(zip(answer, key, strict=True))
            if typed or true
        ]
        return Match(sum(credits) / len(credits), whole.rough)


class Rounds(Matrix):
    """The answer of a sequence step: a row a round, as many as it takes.

    `lines` is how many rows the blank offers. It is fixed, so as not to give away the count.
    """

    name = "sequence"

    def __init__(self, columns: int, *, lines: int = 6, integer: bool = False) -> None:
        super().__init__(integer=integer)
        self.columns, self.lines = columns, lines

    def _kept(self, rows: Sequence[Sequence[Typed]]) -> Sequence[Sequence[Typed]]:
        return [row for row in rows if not is_blank(row)]

    def compare_row(self, answer: Vec, key: Vec) -> Match:
        return self._compare_entries(answer, key, self.band) if len(answer) == len(key) else WRONG

    def fits(self, answer: Mat, key: Mat) -> bool:
        return answer.width == self.columns and Kind.fits(self, answer, key)

    def common_slips(self, key: Mat) -> Iterator[tuple[str, Any]]:
        return iter(())

    def expected_format(self, key: Mat) -> Text:
        return Text(
            "{c} numbers a row; use only the rows you need", "每行 {c} 个数，多余的行留空"
        ).format(c=self.columns)
