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
MOST_UNPACKED_BYTES = 200_000_000
# zipfile has no one exception for a damaged archive.
ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError, ValueError)
_OLE = b"\xd0\xcf\x11\xe0"
_MARKUP = re.compile(r"\s*<(?:\?xml|!doctype|html|table|meta|style|div|head)", re.IGNORECASE)


class Grid(NamedTuple):
    name: str
    rows: list[tuple[int, list[str]]]  # those that hold anything, with their numbers
    is_text: bool = False  # so a stray separator can shift its cells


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


def web_tables(text: str) -> list[Grid] | None:
    """Registrars export HTML tables, and Excel 2003's XML, under the name .xls."""
    return _Markup(text).grids if _MARKUP.match(text) else None


def separated(text: str, separator: str) -> Grid:
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True
    )
    line = 1

    def numbered() -> Iterator[tuple[int, list[str]]]:
        nonlocal line
        for cells in reader:
            yield line, [_shown(cell) for cell in cells]
            line = reader.line_num + 1

    try:
        return _grid("", numbered())._replace(is_text=True)
    except csv.Error as error:
        raise ExamgenError(
            "row {n}: a quotation mark is unpaired, or a cell is too long ({why}).",
            "第 {n} 行：引号不配对，或单元格内容过长（{why}）。",
            n=line,
            why=error,
        ) from None


def _grid(name: str, rows: Iterable[tuple[int, list[str]]]) -> Grid:
    kept = []
    for number, cells in rows:
        if any(cells):
            if number > MOST_ROWS or any(cells[MOST_COLUMNS:]):
                raise _too_large()
            kept.append((number, cells))
    return Grid(name, kept)


def _too_large() -> ExamgenError:
    return ExamgenError(
        "the table is over the limit of {rows} rows, {columns} columns or {mb} MB unpacked.",
        "表格超过了上限：{rows} 行、{columns} 列，解压后 {mb} MB。",
        rows=MOST_ROWS,
        columns=MOST_COLUMNS,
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

    for sheet in load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
        if sheet.sheet_state == "visible":
            sheet.reset_dimensions()  # the stated ones are often wrong
            rows = ([_shown(c.value, c.number_format or "") for c in row] for row in sheet.rows)
            yield _grid(sheet.title, enumerate(rows, 1))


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

    for sheet in book.sheets():
        if not sheet.visibility:
            yield _grid(sheet.name, enumerate(([*map(shown, row)] for row in sheet.get_rows()), 1))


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
        self.feed(text)
        self._close_cell()
        self.grids = [_grid("", rows) for rows in self.tables]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        named = dict(attrs)
        self.in_note |= tag in ("office:annotation", "comment")
        if tag in self._CELLS | self._ROWS:
            self._close_cell()
        if tag in ("table", "table:table"):
            self.tables.append([])
            self.next_row = 1
        elif tag in self._ROWS and self.tables:
            self.cells = []
            self.tables[-1].append((self.next_row, self.cells))
            self.next_row += _count(named.get("table:number-rows-repeated"))
        elif tag in self._CELLS:
            self.cells += [""] * (_count(named.get("ss:index")) - 1 - len(self.cells))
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
        self.cells += [text] * _count(self.cell.get("table:number-columns-repeated"))
        self.cells += [""] * (_count(self.cell.get("colspan")) - 1)
        del self.cells[MOST_COLUMNS + 1 :]
        self.cell = None


def _count(attribute: str | None) -> int:
    return (
        min(int(attribute), MOST_COLUMNS)
        if attribute and re.fullmatch("[0-9]{1,9}", attribute)
        else 1
    )
