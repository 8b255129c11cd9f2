"""Reads a table from text whose cells are parted by commas or the like."""

import csv
import io

from examgen.files.cells import shown
from examgen.files.grids import Grid, GridMaker
from examgen.language import ExamgenError


def separated(text: str, separator: str) -> Grid:
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True
    )
    maker, line = GridMaker(), 1
    maker.begin_sheet()
    try:
        for cells in reader:
            maker.add_row(line, [cell and shown(cell) for cell in cells])
            line = reader.line_num + 1
    except csv.Error as error:
        raise ExamgenError(
            "row {n}: a quotation mark is unpaired, or a cell is too long ({why}).",
            "第 {n} 行：引号不配对，或单元格内容过长（{why}）。",
            n=line,
            why=error,
        ) from None
    return maker.grids()[0]._replace(is_text=True)
