"""Reads the worksheets of an .xlsx, .xls or .ods file."""

import io
import re
import warnings
import zipfile

from examgen.files.cells import shown
from examgen.files.grids import (
    MOST_CELLS,
    MOST_IN_ONE,
    MOST_ROWS,
    MOST_UNPACKED_BYTES,
    Grid,
    GridMaker,
    over_limit,
)
from examgen.files.markup_tables import tables_in_markup
from examgen.files.reading import ZIP_FAULTS
from examgen.language import ExamgenError

_MOST_TAGS = 2 * MOST_CELLS + 10 * MOST_ROWS
_OLE = b"\xd0\xcf\x11\xe0"
_CELL = re.compile(rb"[<:]c[ />]")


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
            return _xls(data)
        archive = zipfile.ZipFile(io.BytesIO(data))
        _refuse_if_too_large_to_parse(archive)
        if _zipped_kind(data) == "ods":
            return tables_in_markup(archive.read("content.xml").decode())
        with warnings.catch_warnings(action="ignore"):  # of features that are not read
            return _xlsx(data)
    except ExamgenError:
        raise
    except Exception as error:  # these libraries raise all sorts on a damaged file
        raise ExamgenError(
            "the workbook is damaged or has a password ({why}). Save it again as .xlsx.",
            "工作簿已损坏或设有密码（{why}），请重新另存为 .xlsx。",
            why=error,
        ) from None


def _refuse_if_too_large_to_parse(archive: zipfile.ZipFile) -> None:
    """The parsers spend time and memory before they give a row. Counting tags is far quicker."""
    if sum(entry.file_size for entry in archive.infolist()) > MOST_UNPACKED_BYTES:
        raise over_limit()
    tags = 0
    for name in (name for name in archive.namelist() if name.endswith(".xml")):
        in_row = 0  # openpyxl holds a whole row in memory
        with archive.open(name) as file:
            while piece := file.read(1 << 16):
                opened = piece.count(b"<") - piece.count(b"</")
                is_in_row = "worksheets/" in name and b"row" not in piece
                tags, in_row = tags + opened, in_row + len(_CELL.findall(piece)) if is_in_row else 0
                if tags > _MOST_TAGS or in_row > MOST_IN_ONE:
                    raise over_limit()


def _xlsx(data: bytes) -> list[Grid]:
    from openpyxl import load_workbook

    maker = GridMaker()
    for sheet in load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
        if sheet.sheet_state == "visible":
            sheet.reset_dimensions()  # the stated ones are often wrong
            rows = (
                ["" if c.value is None else shown(c.value, c.number_format or "") for c in row]
                for row in sheet.rows
            )
            maker.begin_sheet(sheet.title, enumerate(rows, 1))
    return maker.grids()


def _xls(data: bytes) -> list[Grid]:
    import xlrd

    book = xlrd.open_workbook(
        file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
    )

    def text_of(cell: xlrd.sheet.Cell) -> str:
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return str(xlrd.error_text_from_code[cell.value])
        if cell.ctype == xlrd.XL_CELL_DATE:
            return str(xlrd.xldate_as_datetime(cell.value, book.datemode))
        style = book.format_map.get(book.xf_list[cell.xf_index].format_key)
        return shown(cell.value, (style and style.format_str) or "")

    maker = GridMaker()
    for sheet in book.sheets():
        if not sheet.visibility:
            rows = ([*map(text_of, row)] for row in sheet.get_rows())
            maker.begin_sheet(sheet.name, enumerate(rows, 1))
    return maker.grids()
