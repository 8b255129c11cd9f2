"""Answers that are vectors or matrices."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Any

from examgen.answers.arrays import as_vector, read_rows, rectangular
from examgen.answers.band import EXACT, RELATIVE, Band, is_two_digits_of
from examgen.answers.entries import changed, entries
from examgen.answers.kinds.base import RIGHT, ROUGH, WRONG, Kind, Match, Typed, flattened, is_blank
from examgen.answers.kinds.forms import (
    Acceptance,
    Between,
    Cells,
    Exactly,
    Gaps,
    Grid,
    Shortfall,
    Widget,
    Within,
)
from examgen.answers.kinds.numbers import Label, Number
from examgen.answers.labels import Rows
from examgen.answers.numbered import as_plain_list, refuse_run_together, without_arrows
from examgen.answers.printed import UNPRINTED, Printed
from examgen.answers.spelling import MOST_CHARACTERS, normalise
from examgen.language import Text, listed
from solvers.matrices import Mat, Vec
from solvers.numbers import NOISE, Num

_MOST_NAMED = 6  # entries, in a sentence
_CELL = Number()
_BY_ENTRY = Text(
    " If half or more of the entries are right, give marks in proportion.",
    "正确的元素不少于一半时，按比例给分。",
)


def without_noise(answer: Vec, key: Vec) -> Vec:
    """A computer's 2e-16, beside entries of size 1, is the 0 that it stands for."""
    if all(key.floats()):
        return answer
    floor = NOISE * max(map(abs, answer.floats()))
    is_noise = [
        not k and 0 < abs(a) < floor for a, k in zip(answer.floats(), key.floats(), strict=True)
    ]
    if not any(is_noise):
        return answer
    return Vec(0 if noise else entry for entry, noise in zip(answer, is_noise, strict=True))


class _Grid(Kind):
    least_share = 0.5  # of its entries, that must be right to earn any marks
    numbered_example: str

    def __init__(
        self,
        *,
        integer: bool = False,
        of: Label | None = None,
        band: float = RELATIVE,
        probability: bool = False,
    ) -> None:
        """With `of`, each entry is the number of a state, a class or the like."""
        self._set_options(band, probability)
        self.discrete, self.of = integer or of is not None, of
        if of:
            self.example = self.numbered_example

    def read(self, typed: Typed, printed: Printed = UNPRINTED) -> Any:
        if isinstance(typed, str) or not isinstance(typed, Sequence):
            return super().read(typed, printed)
        nested = [row for row in typed if isinstance(row, list | tuple)]
        cells = nested if len(nested) == len(typed) else [typed]
        filled = [flattened(cell) for row in cells for cell in row if not is_blank(cell)]
        if sum(map(len, filled)) > MOST_CHARACTERS:
            normalise("".join(filled))
        if len(filled) == 1 and len(entries(whole := super().read(filled[0], printed))) > 1:
            return whole  # the whole answer, pasted into one cell
        rows = [[self._cell(cell) for cell in row] for row in self._kept(cells)]
        return self._shaped(rectangular(rows), printed)

    def read_text(self, text: str, printed: Printed) -> Any:
        if self.of:
            text = as_plain_list(text, self.of.names, printed.size)
        elif self.discrete and len(printed.size) == 1:
            refuse_run_together(text, printed.size[0])
        return self._shaped(read_rows(text, printed), printed)

    def _shaped(self, rows: Rows, printed: Printed) -> Any:
        raise NotImplementedError

    def _kept(self, rows: Sequence[Sequence[Typed]]) -> Sequence[Sequence[Typed]]:
        return rows

    def _cell(self, cell: Typed) -> Num:
        """An empty cell is neither 0 nor right, and costs only itself."""
        number: Num = math.nan if is_blank(cell) else (self.of or _CELL).read(cell)
        return number

    def _matches(self, answer: Vec, key: Vec, band: Band) -> dict[int, Match]:
        """By place. An entry that is 0 on both sides is left out, or all zeros would earn marks."""
        band, matches = EXACT if self.discrete else band, {}
        answer = without_noise(answer, key)
        for place, (typed, true) in enumerate(zip(answer.floats(), key.floats(), strict=True)):
            if typed != true and not band.holds_floats(typed, true, place):
                rough = not self.discrete and is_two_digits_of(answer.entries[place], true)
                matches[place] = ROUGH if rough else WRONG
            elif true:
                matches[place] = RIGHT
        return matches

    def _compare_whole(self, answer: Vec, key: Vec, band: Band) -> Match:
        return min(self._matches(answer, key, band).values(), default=RIGHT)

    def _compare_entries(self, answer: Vec, key: Vec, band: Band) -> Match:
        if answer.floats() == key.floats():
            return RIGHT
        matches = list(self._matches(answer, key, band).values())
        if matches.count(RIGHT) == len(matches):
            return RIGHT
        wrong = matches.count(WRONG)
        if len(matches) - wrong < self.least_share * len(matches):
            return WRONG
        return Match(sum([match.credit for match in matches]) / len(matches), rough=not wrong)

    def _off(self, answer: Vec, key: Vec, band: Band) -> list[int]:
        return [at for at, match in self._matches(answer, key, band).items() if match != RIGHT]

    def filled_with(self, constant: str, key: Any) -> str:
        return self.text(changed(key, lambda _, __: Fraction(constant)))


class Vector(_Grid):
    """Entries in order, typed as a row or a column."""

    name = "vector"
    example = "(1, -2)"
    numbered_example = "(1, 2, 2)"

    def read(self, typed: Typed, printed: Printed = UNPRINTED) -> Any:
        if self.of and isinstance(typed, str):
            typed = without_arrows(normalise(typed))
        return super().read(typed, printed)

    def _shaped(self, rows: Rows, printed: Printed) -> Vec:
        return Vec(as_vector(rows))

    def tidy(self, value: Iterable[Num]) -> Vec:
        return value if isinstance(value, Vec) else Vec(value)

    def compare(self, answer: Vec, key: Vec, band: Band) -> Match:
        return self._compare_entries(answer, key, band) if len(answer) == len(key) else WRONG

    def shortfall(self, answer: Vec, key: Vec, band: Band) -> Shortfall:
        if len(answer) != len(key):
            note = Text("There should be {n} entries.", "应有 {n} 个分量。")
            return Shortfall(
                Text("It should be one number.", "应为一个数。")
                if len(key) == 1
                else note.format(n=len(key))
            )
        off = self._off(answer, key, band)
        if len(off) == len(key):
            note = Text("Every entry is off.", "各分量都不对。") if len(key) > 1 else Text()
        else:
            note = Text(
                "Entry {n} is off." if len(off) == 1 else "Entries {n} are off.",
                "第 {n} 个分量不对。",
            )
        return Shortfall(note.format(n=listed(place + 1 for place in off)), frozenset(off))

    def common_slips(self, key: Vec) -> Iterator[tuple[str, Any]]:
        yield "reversed", key[::-1]
        yield from super().common_slips(key)

    def fits(self, answer: Vec, key: Vec) -> bool:
        return len(answer) == len(key) and super().fits(answer, key)

    def size(self, key: Vec) -> tuple[int, ...]:
        return (len(key),)

    def gaps(self, key: Vec) -> Gaps:
        return Cells(key, entries(key), "row")

    def acceptance(self, key: Vec) -> Acceptance:
        form = Exactly if self.discrete else Between if len(key) < 5 else Within
        return form(_BY_ENTRY if len(key) > 1 else Text())

    def expected_format(self, key: Vec) -> Text:
        if len(key) == 1:
            return Text("a number", "一个数")
        form = ", ".join("abcdefghijklmnopqrstuvwxyz"[: len(key)]) if len(key) < 5 else "a, b, …"
        return Text("{n} numbers: ({form})", "{n} 个数：({form})").format(n=len(key), form=form)


class Matrix(_Grid):
    """Rows of entries."""

    name = "matrix"
    example = "[[1, 2], [3, 4]]"
    numbered_example = "[[1, 2], [2, 2]]"
    share_rule = _BY_ENTRY

    def __init__(
        self,
        *,
        integer: bool = False,
        of: Label | None = None,
        band: float = RELATIVE,
        probability: bool = False,
        symmetric: bool = False,
    ) -> None:
        """If `symmetric`, a student may fill in one triangle of the grid alone."""
        super().__init__(integer=integer, of=of, band=band, probability=probability)
        self.symmetric = symmetric

    def read(self, typed: Typed, printed: Printed = UNPRINTED) -> Any:
        if isinstance(typed, str) and "、" in typed and not re.search(r"[;；\n(（\[【]", typed):
            typed = re.sub("[，,]", ";", typed)  # in Chinese, 、 binds more tightly than a comma
        return super().read(typed, printed)

    def _kept(self, rows: Sequence[Sequence[Typed]]) -> Sequence[Sequence[Typed]]:
        if not self.symmetric or any(len(row) != len(rows) for row in rows):
            return rows
        places = range(len(rows))
        whole = [
            [rows[c][r] if is_blank(rows[r][c]) else rows[r][c] for c in places] for r in places
        ]
        if all(is_blank(rows[i][i]) for i in places):  # as in a table of distances
            for i in places:
                whole[i][i] = 0
        return whole

    def _shaped(self, rows: Rows, printed: Printed) -> Mat:
        """A table of one row or one column is a list, whichever way it is typed."""
        matrix = Mat(rows)
        return matrix.T if 1 in printed.size and matrix.shape[::-1] == printed.size else matrix

    def tidy(self, value: Iterable[Iterable[Num]]) -> Mat:
        return value if isinstance(value, Mat) else Mat(value)

    def compare(self, answer: Mat, key: Mat, band: Band) -> Match:
        if answer.shape != key.shape:
            return WRONG
        return self._compare_entries(answer.flat(), key.flat(), band)

    def shortfall(self, answer: Mat, key: Mat, band: Band) -> Shortfall:
        if answer.shape != key.shape:
            note = Text("There should be {r} rows of {c}.", "应为 {r} 行 {c} 列。")
            return Shortfall(note.format(r=len(key), c=key.width))
        off = self._off(answer.flat(), key.flat(), band)
        cell = Text("row {r}, column {c}", "第 {r} 行第 {c} 列")
        cells = [cell.format(r=place // key.width + 1, c=place % key.width + 1) for place in off]
        if len(off) == len(key) * key.width:
            note = Text("Every entry is off.", "各元素都不对。")
        elif len(off) > _MOST_NAMED:
            rows = listed(sorted({place // key.width + 1 for place in off}))
            note = Text(
                "{n} entries are off, in rows {rows}.", "有 {n} 个元素不对，在第 {rows} 行。"
            )
            note = note.format(n=len(off), rows=rows)
        else:
            named = Text("; ".join(c.en for c in cells), "、".join(c.zh for c in cells))
            note = Text("Off: {cells}.", "{cells}不对。").format(cells=named)
        return Shortfall(note, frozenset(off))

    def fits(self, answer: Mat, key: Mat) -> bool:
        filled = not any(map(math.isnan, answer.flat().floats()))
        return answer.shape == key.shape and filled and super().fits(answer, key)

    def is_trivial(self, answer: Mat, key: Mat) -> bool:
        def is_scalar(matrix: Mat) -> bool:
            return len(matrix) > 1 and matrix == Mat.identity(len(matrix)) * matrix[0][0]

        spared_work = is_scalar(answer) and (answer[0][0] == 1 or not is_scalar(key))
        return spared_work or super().is_trivial(answer, key)

    def common_slips(self, key: Mat) -> Iterator[tuple[str, Any]]:
        yield "transposed", key.T
        yield "reversed", key[::-1]
        yield "reversed", Mat(row[::-1] for row in key)
        yield from super().common_slips(key)

    def size(self, key: Mat) -> tuple[int, ...]:
        return key.shape

    def widget(self, key: Mat) -> Widget:
        return Grid(*key.shape)

    def gaps(self, key: Mat) -> Gaps:
        return Cells(key, entries(key), "grid", Text())

    def acceptance(self, key: Mat) -> Acceptance:
        return Exactly(self.share_rule) if self.discrete else Within(self.share_rule)

    def expected_format(self, key: Mat) -> Text:
        return Text("a {r} × {c} table", "{r} 行 {c} 列").format(r=len(key), c=key.width)


class Table(Matrix):
    """A matrix that earns marks for any right cell."""

    name = "table"
    least_share = 0
    share_rule = Text(" Mark by cell.", "按元素给分。")

    def is_near(self, answer: Mat, key: Mat) -> bool:
        return self.compare(answer, key, self.band).credit >= 0.5
