"""Reads tables from HTML, OpenDocument and Excel 2003 XML."""

import re
from html.parser import HTMLParser

from examgen.files.cells import shown
from examgen.files.grids import (
    MOST_COLUMNS,
    MOST_IN_ONE,
    Grid,
    GridMaker,
    checked_width,
    over_limit,
)
from examgen.language import ExamgenError

_GAP = re.compile(r"""[\s"'/]""")
_MARKUP = re.compile(r"\s*<(?:\?xml|!doctype|html|table|meta|style|div|head)", re.IGNORECASE)


def web_tables(text: str) -> list[Grid] | None:
    """Registrars export HTML tables, and Excel 2003's XML, under the name .xls."""
    if not _MARKUP.match(text):
        return None
    # HTMLParser takes hundreds of bytes for each attribute of a tag.
    if any(
        len(_GAP.findall(tag)) > MOST_IN_ONE for tag in text.split(">") if len(tag) > MOST_IN_ONE
    ):
        raise over_limit()
    try:
        return tables_in_markup(text)
    except (AssertionError, ValueError) as error:  # HTMLParser's ways of refusing
        raise ExamgenError(
            "the table is damaged ({why}). Save it again as .xlsx.",
            "表格已损坏（{why}），请重新另存为 .xlsx。",
            why=error,
        ) from None


def tables_in_markup(text: str) -> list[Grid]:
    markup = _Markup()
    markup.feed(text)
    markup.close_row()
    return markup.maker.grids(squared=True)


class _Markup(HTMLParser):
    """The three differ only in what they call a row and a cell."""

    _ROWS = frozenset({"tr", "row", "table:table-row"})
    _CELLS = frozenset({"td", "th", "cell", "table:table-cell", "table:covered-table-cell"})

    def __init__(self) -> None:
        super().__init__()
        self.maker = GridMaker()
        self.row = 0  # the number of the open one
        self.new_tables = 0  # since it opened: a table may begin inside one of its cells
        self.cells: list[str] = []
        self.cell: dict[str, str | None] | None = None  # the attributes of the open one
        self.text, self.next_row, self.in_note = "", 1, False
        self.column = 0  # where the next cell goes
        self.merged: dict[int, tuple[int, int]] = {}  # by column: the row and column past its end

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        named = dict(attrs)
        self.in_note |= tag in ("office:annotation", "comment")
        if tag in self._CELLS | self._ROWS:
            self._close_cell()
        if tag in ("table", "table:table"):
            self.new_tables += 1
            self.next_row, self.merged = 1, {}
        elif tag in self._ROWS and (self.row or self.new_tables):
            self.close_row()
            self.row, self.cells, self.column = self.next_row, [], 0
            self.next_row += _count(named.get("table:number-rows-repeated"))
        elif tag in self._CELLS:
            self.column = max(self.column, _count(named.get("ss:index")) - 1)
            # HTML leaves out the cells that one in an earlier row reaches down over.
            while (end := self.merged.get(self.column)) and self.next_row < end[0]:
                self.column = end[1]
            self.cell, self.text = named, ""
        elif tag in ("br", "text:p", "text:s"):
            self.text += " "

    def handle_endtag(self, tag: str) -> None:
        self.in_note &= tag not in ("office:annotation", "comment")
        if tag in self._CELLS | self._ROWS:
            self._close_cell()

    def handle_data(self, data: str) -> None:
        self.text += "" if self.in_note or self.cell is None else data

    def close_row(self) -> None:
        self._close_cell()
        if self.row:
            self.maker.add_row(self.row, self.cells)
        for _ in range(self.new_tables):
            self.maker.begin_sheet()
        self.new_tables = 0

    def _close_cell(self) -> None:
        if self.cell is None:
            return
        text = shown(" ".join(self.text.split()))
        # What is shown may be rounded, or a date in any style; only an id's zeros are wanted of it.
        value = self.cell.get("office:date-value") or self.cell.get("office:value")
        if value and not text.endswith("%") and text.lstrip("0") != value:
            text = value
        repeats, start = _count(self.cell.get("table:number-columns-repeated")), self.column
        if text:
            checked_width(start + repeats)  # before the row is made
            self.cells += [""] * (start - len(self.cells)) + [text] * repeats
        self.column += repeats - 1 + _count(self.cell.get("colspan"))
        self.column += _count(self.cell.get("ss:mergeacross"), 0)
        if (down := _count(self.cell.get("rowspan"))) > 1 and self.column > start:
            self.merged[start] = self.next_row + down, self.column
        self.cell = None


def _count(attribute: str | None, usual: int = 1) -> int:
    return (
        min(int(attribute[:20]), MOST_COLUMNS)
        if attribute and re.fullmatch("0*[1-9][0-9]{0,8}", attribute[:20])
        else usual
    )
