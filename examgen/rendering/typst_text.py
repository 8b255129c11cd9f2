"""Writes the document tree as Typst markup, for the functions of assets/text.typ."""

import io
import re
from collections.abc import Iterable

from examgen.rendering.document import (
    Block,
    Document,
    Figure,
    Inlines,
    Items,
    Math,
    Paragraph,
    Run,
    Table,
    rough_width,
)
from examgen.rendering.typst_math import quoted, typst_math

_TEXT_WIDTH = 420  # in points, inside a step's indent and a sealed margin
_NUMBER = re.compile(r"-?[\d.]+")
_RELATION = re.compile(r"=|\\(?:in|mid)\b")
_STYLES = {"strong": "strong", "em": "emph", "code": "raw", "blank": "gap"}


def array(items: Iterable[str]) -> str:
    return "(" + "".join(f"{item}, " for item in items) + ")"


def flag(is_on: bool) -> str:
    return str(is_on).lower()


def content(document: Document) -> str:
    return "[" + "\n\n".join(map(markup, document)) + "]"


def markup(block: Block) -> str:
    if isinstance(block, Paragraph):
        return line(block.inlines)
    if isinstance(block, Math):
        formula, aligned = typst_math(block.latex)
        return f"#fitted($ {formula} $)" if aligned else f"#shown($display({formula})$)"
    if isinstance(block, Table):
        return _table(block)
    if isinstance(block, Items):
        return f"#{'enum' if block.ordered else 'list'}{array(map(content, block.items))}"
    return f"#drawing({quoted(_as_svg(block))}, {block.width}pt)"


def _as_svg(figure: Figure) -> str:
    """A bitmap travels inside an SVG, so that the source needs no files beside it."""
    if figure.format == "svg":
        return figure.data.decode(errors="replace")
    from PIL import Image

    size = 'width="{}" height="{}"'.format(*Image.open(io.BytesIO(figure.data)).size)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size}><image {size} href="{figure.uri}"/></svg>'
    )


def _table(table: Table) -> str:
    cells = array(_cell(cell) for row in table.rows for cell in row)
    # Measuring a table doubles its cost, so only one that might be too wide is measured.
    width = sum(max(map(_most_width, column)) for column in zip(*table.rows, strict=True))
    return f"#data({len(table.rows[0])}, {cells}, {flag(width > _TEXT_WIDTH)})"


def _lone_number(cell: Inlines) -> str:
    if len(cell) != 1:
        return ""
    written = cell[0].latex if isinstance(cell[0], Math) else cell[0].text * (not cell[0].style)
    return written if _NUMBER.fullmatch(written) else ""


def _most_width(cell: Inlines) -> float:
    """In points, with the cell's padding. A digit's width is known better than a letter's."""
    number = _lone_number(cell)
    return 14 + 6 * len(number) if number else 16 + 6.5 * rough_width(cell)


def _cell(cell: Inlines) -> str:
    if number := _lone_number(cell):
        return quoted(number.replace("-", "−"))  # far quicker to set than an equation
    return f"[{line(cell)}]"


def line(inlines: Inlines) -> str:
    written, is_after_math = [], False
    for item in inlines:
        if is_after_math and isinstance(item, Run) and item.text.startswith(("：", "；")):
            written.append("#sym.wj;")  # after a formula, Typst would start a line with these two
        is_after_math = isinstance(item, Math)
        written.append(_run(item) if isinstance(item, Run) else _inline(item))
    return "".join(written)


def _inline(math: Math) -> str:
    formula = f"${typst_math(math.latex)[0]}$"
    # A short equation reads badly when a line ends in the middle of it.
    return f"#box({formula})" if len(math.latex) < 48 and _RELATION.search(math.latex) else formula


def _run(run: Run) -> str:
    return f"#{_STYLES[run.style]}({quoted(run.text)})" if run.style else "#" + quoted(run.text)
