"""Turns a spreadsheet, in any form that people save one, into rows of text as its cells show them."""

import csv
import io
import re
import warnings
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from html.parser import HTMLParser
from typing import NamedTuple

from examgen.language import ExamgenError

MOST_ROWS, MOST_COLUMNS = 50_000, 5000
MOST_CELLS = 2_500_000  # in the filled rows of all worksheets, each as wide as its widest
MOST_UNPACKED_BYTES = 200_000_000
_MOST_TAGS = 2 * MOST_CELLS + 10 * MOST_ROWS
_MOST_IN_ONE = 100_000  # cells in a row of XML, or attributes in a tag
# Spreadsheets store empty cells that have a format, as far as their last row and column.
_LAST_ROW, _MOST_PASSED = 1_048_576, 10 * MOST_CELLS
# zipfile has no one exception for a damaged archive.
ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError, ValueError)
_OLE = b"\xd0\xcf\x11\xe0"
_GAP = re.compile(r"""[\s"'/]""")
_CELL = re.compile(rb"[<:]c[ />]")
_MARKUP = re.compile(r"\s*<(?:\?xml|!doctype|html|table|meta|style|div|head)", re.IGNORECASE)


class Grid(NamedTuple):
    name: str
    rows: list[tuple[int, list[str]]]  # those that hold anything, with their numbers
    is_text: bool = False  # so a stray separator can shift its cells


class _Budget:
    """A small file can stand for a huge table, so its cells are counted before they are made."""

    def __init__(self) -> None:
        self.kept = self.passed = 0


def _zipped_kind(data: bytes) -> str:
    """By the archive's own entries, since it may merely hold a workbook among other files."""
    try:
        names = zipfile.ZipFile(io.BytesIO(data)).namelist() if data.startswith(b"PK") else []
    except ZIP_FAULTS:
        return ""
    is_ods = "content.xml" in names and b"opendocument.spreadsheet" in data[:200]
    return "xlsx" if "xl/workbook.xml" in names else "ods" if is_ods else ""


def is_workbook(data: bytes) -> bool:
    return data.startswith(_OLE) or bool(_zipped_kind(data))


def worksheets(data: bytes) -> list[Grid]:
    """The visible ones."""
    try:
        if data.startswith(_OLE):
            return list(_xls(data))
        archive = zipfile.ZipFile(io.BytesIO(data))
        if sum(entry.file_size for entry in archive.infolist()) > MOST_UNPACKED_BYTES:
            raise _too_large()
        _count_tags(archive)
        if _zipped_kind(data) == "ods":
            return _Markup(archive.read("content.xml").decode()).grids
        with warnings.catch_warnings(action="ignore"):  # of features that are not read
            return list(_xlsx(data))
    except ExamgenError:
        raise
    except Exception as error:  # these libraries raise all sorts on a damaged file
        raise ExamgenError(
            "the workbook is damaged or has a password ({why}). Save it again as .xlsx.",
            "工作簿已损坏或设有密码（{why}），请重新另存为 .xlsx。",
            why=error,
        ) from None


def _count_tags(archive: zipfile.ZipFile) -> None:
    """Far quicker than parsing them, so that a refusal comes at once."""
    tags = 0
    for name in (name for name in archive.namelist() if name.endswith(".xml")):
        in_row = 0  # openpyxl holds a whole row in memory
        with archive.open(name) as file:
            while piece := file.read(1 << 16):
                opened = piece.count(b"<") - piece.count(b"</")
                is_in_row = "worksheets/" in name and b"row" not in piece
                tags, in_row = tags + opened, in_row + len(_CELL.findall(piece)) if is_in_row else 0
                if tags > _MOST_TAGS or in_row > _MOST_IN_ONE:
                    raise _too_large()


def web_tables(text: str) -> list[Grid] | None:
    """Registrars export HTML tables, and Excel 2003's XML, under the name .xls."""
    if not _MARKUP.match(text):
        return None
    # HTMLParser takes hundreds of bytes for each attribute of a tag.
    if any(
        len(_GAP.findall(tag)) > _MOST_IN_ONE for tag in text.split(">") if len(tag) > _MOST_IN_ONE
    ):
        raise _too_large()
    try:
        return _Markup(text).grids
    except (AssertionError, ValueError) as error:  # HTMLParser's ways of refusing
        raise ExamgenError(
            "the table is damaged ({why}). Save it again as .xlsx.",
            "表格已损坏（{why}），请重新另存为 .xlsx。",
            why=error,
        ) from None


def separated(text: str, separator: str) -> Grid:
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True
    )
    line = 1

    def numbered() -> Iterator[tuple[int, list[str]]]:
        nonlocal line
        for cells in reader:
            yield line, [cell and _shown(cell) for cell in cells]
            line = reader.line_num + 1

    try:
        return _grid("", numbered(), _Budget())._replace(is_text=True)
    except csv.Error as error:
        raise ExamgenError(
            "row {n}: a quotation mark is unpaired, or a cell is too long ({why}).",
            "第 {n} 行：引号不配对，或单元格内容过长（{why}）。",
            n=line,
            why=error,
        ) from None


def _grid(name: str, rows: Iterable[tuple[int, list[str]]], budget: _Budget) -> Grid:
    """Without the columns on the right that hold nothing in any row."""
    kept, width = list[tuple[int, list[str], int]](), 0
    for number, cells in rows:
        budget.passed += len(cells) + 1
        if budget.passed > _MOST_PASSED or number > _LAST_ROW:
            raise _too_large()
        if any(cells):
            if any(cells[width:]):
                width = 1 + max(at for at, cell in enumerate(cells) if cell)
            kept.append((number, cells[:width], len(cells)))
            size = budget.kept + len(kept) * width
            if number > MOST_ROWS or width > MOST_COLUMNS or size > MOST_CELLS:
                raise _too_large()
    budget.kept += len(kept) * width
    return Grid(
        name, [(n, cells + [""] * (min(own, width) - len(cells))) for n, cells, own in kept]
    )


def _too_large() -> ExamgenError:
    return ExamgenError(
        "the table is over the limit of {rows} rows, {columns} columns, {cells} cells or {mb} MB unpacked.",
        "表格超过了上限：{rows} 行、{columns} 列、{cells} 个单元格，解压后 {mb} MB。",
        rows=MOST_ROWS,
        columns=MOST_COLUMNS,
        cells=MOST_CELLS,
        mb=MOST_UNPACKED_BYTES // 1_000_000,
    )


def _shown(cell: object, number_format: str = "") -> str:
    if isinstance(cell, int | float) and not isinstance(cell, bool):
        if number_format.endswith("%"):
            return f"{cell * 100:.15g}%"
        # An id shown as 00123. Past 15 digits comes e-notation, which shows that some were lost.
        zeros = re.fullmatch(r"(0+)(?:_.|;.*)?", number_format)
        return f"{cell:.15g}".zfill(len(zeros[1]) if zeros else 0)
    text = "" if cell is None else str(cell).strip().strip("\ufeff\u200b\x1a").strip()
    guarded = re.fullmatch(r'="(.*)"|\'(.+)', text)  # the ways people keep a cell as text
    return (guarded[1] or guarded[2] or "") if guarded else text


def _xlsx(data: bytes) -> Iterator[Grid]:
    from openpyxl import load_workbook

    budget = _Budget()
    for sheet in load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
        if sheet.sheet_state == "visible":
            sheet.reset_dimensions()  # the stated ones are often wrong
            rows = (
                ["" if c.value is None else _shown(c.value, c.number_format or "") for c in row]
                for row in sheet.rows
            )
            yield _grid(sheet.title, enumerate(rows, 1), budget)


def _xls(data: bytes) -> Iterator[Grid]:
    import xlrd

    book = xlrd.open_workbook(
        file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
    )

    def shown(cell: xlrd.sheet.Cell) -> str:
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return str(xlrd.error_text_from_code[cell.value])
        if cell.ctype == xlrd.XL_CELL_DATE:
            return str(xlrd.xldate_as_datetime(cell.value, book.datemode))
        style = book.format_map.get(book.xf_list[cell.xf_index].format_key)
        return _shown(cell.value, (style and style.format_str) or "")

    budget = _Budget()
    for sheet in book.sheets():
        if not sheet.visibility:
            yield _grid(
                sheet.name, enumerate(([*map(shown, row)] for row in sheet.get_rows()), 1), budget
            )


class _Markup(HTMLParser):
    """HTML, OpenDocument and Excel 2003 XML differ only in what they call a row and a cell."""

    _ROWS = frozenset({"tr", "row", "table:table-row"})
    _CELLS = frozenset({"td", "th", "cell", "table:table-cell", "table:covered-table-cell"})

    def __init__(self, text: str) -> None:
        super().__init__()
        self.tables: list[list[tuple[int, list[str]]]] = []
        self.cells: list[str] = []
        self.cell: dict[str, str | None] | None = None  # the attributes of the open one
        self.text, self.next_row, self.in_note = "", 1, False
        self.column = self.made = 0  # where the next cell goes, and how many there are
        self.merged: dict[int, tuple[int, int]] = {}  # by column: the row and column past its end
        self.feed(text)
        self._close_cell()
        budget = _Budget()
        self.grids = [_squared(_grid("", rows, budget)) for rows in self.tables]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        named = dict(attrs)
        self.in_note |= tag in ("office:annotation", "comment")
        if tag in self._CELLS | self._ROWS:
            self._close_cell()
        if tag in ("table", "table:table"):
            self.tables.append([])
            self.next_row, self.merged = 1, {}
        elif tag in self._ROWS and self.tables:
            self.cells, self.column = [], 0
            self.tables[-1].append((self.next_row, self.cells))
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

    def _close_cell(self) -> None:
        if self.cell is None:
            return
        text = _shown(" ".join(self.text.split()))
        # What is shown may be rounded, or a date in any style; only an id's zeros are wanted of it.
        value = self.cell.get("office:date-value") or self.cell.get("office:value")
        if value and not text.endswith("%") and text.lstrip("0") != value:
            text = value
        repeats, start = _count(self.cell.get("table:number-columns-repeated")), self.column
        if text:
            self.made += start + repeats - len(self.cells)
            if start + repeats > MOST_COLUMNS or self.made > MOST_CELLS:
                raise _too_large()
            self.cells += [""] * (start - len(self.cells)) + [text] * repeats
        self.column += repeats - 1 + _count(self.cell.get("colspan"))
        self.column += _count(self.cell.get("ss:mergeacross"), 0)
        if (down := _count(self.cell.get("rowspan"))) > 1 and self.column > start:
            self.merged[start] = self.next_row + down, self.column
        self.cell = None


def _squared(grid: Grid) -> Grid:
    width = max((len(cells) for _, cells in grid.rows), default=0)
    return grid._replace(rows=[(n, cells + [""] * (width - len(cells))) for n, cells in grid.rows])


def _count(attribute: str | None, usual: int = 1) -> int:
    return (
        min(int(attribute[:20]), MOST_COLUMNS)
        if attribute and re.fullmatch("0*[1-9][0-9]{0,8}", attribute[:20])
        else usual
    )
