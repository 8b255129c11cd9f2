"""The answer of an iteration."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any, Self

from examgen.answers.arrays import read_rounds
from examgen.answers.band import Band
from examgen.answers.entries import entries
from examgen.answers.kinds.base import Kind, Match, Typed, is_blank
from examgen.answers.kinds.forms import (
    Cells,
    Gaps,
    Grid,
    Shortfall,
    Widget,
)
from examgen.answers.kinds.grids import Matrix
from examgen.answers.labels import Rows
from examgen.answers.printed import Printed
from examgen.language import Text
from solvers.matrices import Mat, Vec
from solvers.numbers import Num


def _by_lowest_members(merges: Rows) -> Rows:
    joined_to: dict[Num, Num] = {}

    def lowest(member: Num) -> Num:
        while member in joined_to:
            member = joined_to[member]
        return member

    named = []
    for first, second, *rest in merges:
        low, high = sorted([lowest(first), lowest(second)])
        if low < high:
            joined_to[high] = low
        named.append([low, high, *rest] if low < high else [first, second, *rest])
    return named


class Rounds(Matrix):
    """The answer of a sequence step: a row a round, as many as it takes.

    `lines` is how many rows the blank offers. It is fixed, so as not to give away the count.
    With `pair`, a row's first two numbers may be typed in either order. With `merging` too,
    they name two clusters that the row joins, each by any of its members.
    """

    name = "sequence"
    share_rule = Text(
        " Mark each row from the student's previous row.", "每一行按学生的上一行判分。"
    )

    def __init__(
        self,
        columns: int,
        *,
        lines: int = 6,
        integer: bool = False,
        pair: bool = False,
        merging: bool = False,
    ) -> None:
        super().__init__(integer=integer)
        self.columns, self.lines, self.pair, self.merging = columns, lines, pair, merging
        rows = [list(range(first, first + columns)) for first in (1, 2)]
        self.example = str(rows)

    @classmethod
    def standalone(cls) -> Self:
        return cls(2)

    def read_text(self, text: str, printed: Printed) -> Mat:
        return self._shaped(read_rounds(text, self.columns, printed.unsized()), printed)

    def _shaped(self, rows: Rows, printed: Printed) -> Mat:
        rows = _by_lowest_members(rows) if self.merging and rows and len(rows[0]) > 1 else rows
        return Mat([*sorted(row[:2]), *row[2:]] if self.pair else row for row in rows)

    def _kept(self, rows: Sequence[Sequence[Typed]]) -> Sequence[Sequence[Typed]]:
        """A last row that time ran out on must not cost the rows before it."""
        kept = [row for row in rows if not is_blank(row)]
        return kept[:-1] if len(kept) > 1 and any(map(is_blank, kept[-1])) else kept

    def _compare_entries(self, answer: Vec, key: Vec, band: Band) -> Match:
        return self._compare_whole(answer, key, band)

    def shortfall(self, answer: Mat, key: Mat, band: Band) -> Shortfall:
        if answer.width == self.columns:
            return super().shortfall(answer, key, band) if len(answer) == len(key) else Shortfall()
        note = Text("Each row should have {c} numbers.", "每行应有 {c} 个数。")
        return Shortfall(note.format(c=self.columns))

    def fits(self, answer: Mat, key: Mat) -> bool:
        return answer.width == self.columns and Kind.fits(self, answer, key)

    def common_slips(self, key: Mat) -> Iterator[tuple[str, Any]]:
        return iter(())

    def garbled(self, key: Mat, rng: Random) -> Mat:
        """A row often opens with the numbers of samples, which even a lost student gets in range."""
        kept, wrong = rng.randrange(self.columns), super().garbled(key, rng)
        return Mat([*row[:kept], *other[kept:]] for row, other in zip(key, wrong, strict=True))

    def widget(self, key: Mat) -> Widget:
        return Grid(self.lines, self.columns, growing=True)

    def gaps(self, key: Mat) -> Gaps:
        return Cells(key, entries(key), "grid", Text("Fill in every row.", "各行都要填写。"))

    def expected_format(self, key: Mat) -> Text:
        return Text(
            "{c} numbers a row; use only the rows you need", "每行 {c} 个数，多余的行留空"
        ).format(c=self.columns)
