"""A table's rows as text, and the limits on its size, which hold for every reader."""

from collections.abc import Iterable
from typing import NamedTuple

from examgen.language import ExamgenError

MOST_ROWS, MOST_COLUMNS = 50_000, 5000
MOST_CELLS = 2_500_000  # in the filled rows of all worksheets, each as wide as its widest
MOST_UNPACKED_BYTES = 200_000_000
MOST_IN_ONE = 100_000  # cells in a row of XML, or attributes in a tag
# Spreadsheets store empty cells that have a format, as far as their last row and column.
_LAST_ROW, _MOST_PASSED = 1_048_576, 10 * MOST_CELLS


class Grid(NamedTuple):
    name: str
    rows: list[tuple[int, list[str]]]  # those that hold anything, with their numbers
    is_text: bool = False  # so a stray separator can shift its cells


class _Sheet:
    def __init__(self, name: str) -> None:
        self.name, self.width = name, 0
        self.rows: list[tuple[int, list[str], int]] = []  # with how many cells each came with


class GridMaker:
    """Counts one file's rows as they are read, since a small file can stand for a huge table."""

    def __init__(self) -> None:
        self._sheets: list[_Sheet] = []
        self._earlier = self._passed = 0  # cells kept in earlier sheets, and all that were read

    def begin_sheet(self, name: str = "", rows: Iterable[tuple[int, list[str]]] = ()) -> None:
        self._earlier += sum(len(last.rows) * last.width for last in self._sheets[-1:])
        self._sheets.append(_Sheet(name))
        for number, cells in rows:
            self.add_row(number, cells)

    def add_row(self, number: int, cells: list[str]) -> None:
        sheet = self._sheets[-1]
        self._passed += len(cells) + 1
        if self._passed > _MOST_PASSED or number > _LAST_ROW:
            raise over_limit()
        if any(cells):
            if any(cells[sheet.width :]):
                sheet.width = checked_width(1 + max(at for at, cell in enumerate(cells) if cell))
            sheet.rows.append((number, cells[: sheet.width], len(cells)))
            if number > MOST_ROWS or self._earlier + len(sheet.rows) * sheet.width > MOST_CELLS:
                raise over_limit()

    def grids(self, squared: bool = False) -> list[Grid]:
        """Without the columns on the right that hold nothing. Short rows stay so unless `squared`."""

        def padded(cells: list[str], own: int, width: int) -> list[str]:
            return cells + [""] * ((width if squared else min(own, width)) - len(cells))

        return [
            Grid(sheet.name, [(n, padded(cells, own, sheet.width)) for n, cells, own in sheet.rows])
            for sheet in self._sheets
        ]


def checked_width(columns: int) -> int:
    if columns > MOST_COLUMNS:
        raise over_limit()
    return columns


def over_limit() -> ExamgenError:
    return ExamgenError(
        "the table is over the limit of {rows} rows, {columns} columns, {cells} cells or {mb} MB unpacked.",
        "表格超过了上限：{rows} 行、{columns} 列、{cells} 个单元格，解压后 {mb} MB。",
        rows=MOST_ROWS,
        columns=MOST_COLUMNS,
        cells=MOST_CELLS,
        mb=MOST_UNPACKED_BYTES // 1_000_000,
    )
