"""Finds a table in a CSV, XLS or XLSX file as people save them, and gives its cells as text."""

import csv
import io
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from typing import NamedTuple

from examgen.files.reading import decode
from examgen.language import ExamgenError, Text

MOST_ROWS, MOST_COLUMNS = 50_000, 5000
MOST_UNPACKED_BYTES = 200_000_000
# zipfile has no one exception for a damaged archive.
ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError, ValueError)
_TITLE_ROWS = 30
_OLE, _ZIP = b"\xd0\xcf\x11\xe0", b"PK\x03\x04"
_SEPARATORS = ",;\t|，；"

# Says which column a heading names, or None if it is not one of those wanted.
Naming = Callable[[str], str | None]
_Grid = tuple[str, list[tuple[int, list[str]]]]


class Row(NamedTuple):
    place: Text
    cells: dict[str, str]


def squeezed(heading: str) -> str:
    """A heading without its case, spacing, punctuation or any remark in brackets."""
    text = re.sub(r"(?<=[^\W\d])\s*\([^)]*\)", "", unicodedata.normalize("NFKC", heading).lower())
    return re.sub(r"[\W_]", "", text)


def is_workbook(data: bytes) -> bool:
    return data.startswith(_OLE) or (
        data.startswith(_ZIP)
        and (b"xl/workbook" in data or b"opendocument.spreadsheet" in data[:200])
    )


def read_table(
    data: bytes, naming: Naming, is_header: Callable[[set[str]], bool]
) -> list[Row] | None:
    """The rows under every header that is found, or None if there is no header."""
    if is_workbook(data):
        tables = [_rows(grid, naming, is_header) for grid in _worksheets(data)]
        found = [table for table in tables if table is not None]
        return [row for table in found for row in table] if found else None
    text = decode(data, trusting=["utf_8"])  # a name such as Müller is often valid GBK too
    if re.match(r"\s*<(?:\?xml|!doctype|html|table|meta)", text, re.IGNORECASE):
        raise ExamgenError(
            "this is a web page under a spreadsheet's name. Open it and save it as .xlsx.",
            "该文件实际上是网页格式。请用 Excel 或 WPS 打开后另存为 .xlsx。",
        )
    # The separator is the one that makes most of the header's columns appear.
    head = "\n".join(text.splitlines()[:_TITLE_ROWS])
    separator = max(_SEPARATORS, key=lambda s: _most_columns(head, s, naming))
    return _rows(("", list(_lines(text, separator))), naming, is_header, ragged=True)


def _most_columns(head: str, separator: str, naming: Naming) -> int:
    lines = (line.split(separator) for line in head.split("\n"))
    return max(sum(naming(cell.strip('" ')) is not None for cell in cells) for cells in lines)


def _lines(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True
    )
    line = 1
    try:
        for cells in reader:
            if line > MOST_ROWS or len(cells) > MOST_COLUMNS:
                raise _too_large()
            yield line, [_cell_text(cell) for cell in cells]
            line = reader.line_num + 1
    except csv.Error as error:
        raise ExamgenError(
            "row {n}: a quotation mark is unpaired, or a cell is too long ({why}).",
            "第 {n} 行：引号不配对，或单元格内容过长（{why}）。",
            n=line,
            why=error,
        ) from None


def _too_large() -> ExamgenError:
    return ExamgenError(
        "the table is over the limit of {rows} rows, {columns} columns or {mb} MB unpacked.",
        "表格超过了上限：{rows} 行、{columns} 列，解压后 {mb} MB。",
        rows=MOST_ROWS,
        columns=MOST_COLUMNS,
        mb=MOST_UNPACKED_BYTES // 1_000_000,
    )


def _worksheets(data: bytes) -> Iterator[_Grid]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        if data.startswith(_ZIP):
            unpacked = sum(
                entry.file_size for entry in zipfile.ZipFile(io.BytesIO(data)).infolist()
            )
            if unpacked > MOST_UNPACKED_BYTES:
                raise _too_large()
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        for name in names:
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
            if sheet.total_height > MOST_ROWS or sheet.total_width > MOST_COLUMNS:
                raise _too_large()
            rows = enumerate(sheet.to_python(skip_empty_area=False), 1)
            yield name * (len(names) > 1), [(n, list(map(_cell_text, row))) for n, row in rows]
    except (CalamineError, *ZIP_FAULTS) as error:
        raise ExamgenError(
            "the workbook is damaged or has a password ({why}). Save it again as .xlsx.",
            "工作簿已损坏或设有密码（{why}），请重新另存为 .xlsx。",
            why=error,
        ) from None


def _cell_text(cell: object) -> str:
    if isinstance(cell, float):
        # Past 15 digits this gives e-notation, which shows that the spreadsheet lost some.
        return f"{cell:.15g}"
    text = str(cell).strip().strip("\ufeff\u200b\x1a").strip()
    guarded = re.fullmatch(r'="(.*)"|\'(.+)', text)  # the ways people keep a cell as text
    return (guarded[1] or guarded[2] or "") if guarded else text


def _rows(
    grid: _Grid, naming: Naming, is_header: Callable[[set[str]], bool], ragged: bool = False
) -> list[Row] | None:
    sheet, lines = grid
    prefix = Text("sheet “{s}”, ", "工作表“{s}”").format(s=sheet) if sheet else Text()
    for start, (line, headings) in enumerate(lines[:_TITLE_ROWS]):
        columns = [naming(heading) for heading in headings]
        named = [column for column in columns if column]
        if not is_header(set(named)):
            continue
        if len(set(named)) < len(named):
            twice = next(
                h for h, c in zip(headings, columns, strict=True) if c and named.count(c) > 1
            )
            raise ExamgenError(
                "two columns stand for “{name}”. Keep one table, with each column once.",
                "有两列都表示“{name}”。请整理成一张表，每列只出现一次。",
                name=twice,
            ).within(prefix + _place(line))
        rows = []
        for line, cells in lines[start + 1 :]:
            if ragged and any(cells[len(headings) :]):
                raise ExamgenError(
                    "there are more cells than headings. Put quotes around a cell that holds the separator.",
                    "单元格比表头多。若某个单元格中含有分隔符，请给它加上引号。",
                ).within(_place(line))
            values = dict.fromkeys(named, "") | {
                c: v for c, v in zip(columns, cells, strict=False) if c
            }
            if any(values.values()) and cells != headings:  # a long list repeats its header
                rows.append(Row(prefix + _place(line), values))
        return rows
    return None


def _place(line: int) -> Text:
    return Text(f"row {line}", f"第 {line} 行")
