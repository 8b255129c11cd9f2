"""Finds the tables in a spreadsheet, under whatever titles and with whatever separator."""

import re
import unicodedata
from collections.abc import Callable, Collection
from typing import NamedTuple

from examgen.files.grids import Grid
from examgen.files.markup_tables import web_tables
from examgen.files.reading import decode
from examgen.files.separated_text import separated
from examgen.files.workbooks import is_workbook, worksheets
from examgen.language import ExamgenError, Lang, Text

_TITLE_ROWS = 30
_LONGEST_HEADING = 1000  # that is looked at; the search for remarks is quadratic
_SEPARATORS = ",;\t|，；"

# Says how many of a row's cells are wanted headings, or 0 if the row is not a header.
HeaderTest = Callable[[list[str]], int]


class Row(NamedTuple):
    place: Text
    cells: list[str]

    @property
    def number(self) -> int:
        return int(self.place.en.rpartition(" ")[2])


class Table(NamedTuple):
    header: Row
    rows: list[Row]  # each as wide as the header

    def column_among(self, headings: Collection[str]) -> int | None:
        """The one column that has any of these headings, once squeezed."""
        found = [at for at, own in enumerate(self.header.cells) if squeezed(own) in headings]
        if len(found) > 1:
            raise ExamgenError(
                "two columns stand for “{name}”. Keep one table, with each column once.",
                "有两列都表示“{name}”。请整理成一张表，每列只出现一次。",
                name=self.header.cells[found[0]],
            ).within(self.header.place)
        return found[0] if found else None


def squeezed(heading: str) -> str:
    """A heading without its case, spacing, punctuation or any remark in brackets."""
    text = re.sub(
        r"(?<=[^\W\d])\s*\([^)]*\)",
        "",
        unicodedata.normalize("NFKC", heading[:_LONGEST_HEADING]).lower(),
    )
    return re.sub(r"[\W_]", "", text)


def read_tables(data: bytes, headings: HeaderTest, lang: Lang) -> list[Table]:
    """A table for each worksheet that has a header."""
    if is_workbook(data):
        grids = worksheets(data)
    else:
        text = decode(data, western=lang == "en")
        grids = web_tables(text) or [separated(text, _separator(text, headings))]
    named = len(grids) > 1
    tables = (_table(grid._replace(name=grid.name * named), headings) for grid in grids)
    return [table for table in tables if table]


def _separator(text: str, headings: HeaderTest) -> str:
    """The one that makes most of the header appear."""
    lines = [line for line in text[:200_000].splitlines() if line.strip()][:_TITLE_ROWS]

    def found(separator: str) -> tuple[int, int]:
        rows = ([cell.strip('" ') for cell in line.split(separator)] for line in lines)
        return max(((n, len(row)) for row in rows if (n := headings(row))), default=(0, 0))

    return max(_SEPARATORS, key=found)


def _table(grid: Grid, headings: HeaderTest) -> Table | None:
    prefix = Text("sheet “{s}”, ", "工作表“{s}”").format(s=grid.name) if grid.name else Text()

    def placed(number: int, cells: list[str]) -> Row:
        return Row(prefix + Text(f"row {number}", f"第 {number} 行"), cells)

    counts = [headings(cells) for _, cells in grid.rows[:_TITLE_ROWS]]
    if not any(counts):
        return None
    start = counts.index(max(counts))  # a title may hold one such word by chance
    header, rows = placed(*grid.rows[start]), []
    width, order = len(header.cells), list[int]()  # the header may come again in another order
    for number, cells in grid.rows[start + 1 :]:
        if grid.is_text and any(cells[width:]):
            raise ExamgenError(
                "there are more cells than headings. Put quotes around a cell that holds the separator.",
                "单元格比表头多。若某个单元格中含有分隔符，请给它加上引号。",
            ).within(placed(number, cells).place)
        cells = cells[:width] + [""] * (width - len(cells))
        if cells != header.cells and sorted(cells) == sorted(header.cells):
            order = [cells.index(heading) for heading in header.cells]
        elif cells == header.cells:  # a long list repeats its header
            order = []
        elif any(cells):
            rows.append(placed(number, [cells[at] for at in order] or cells))
    return Table(header, rows)
