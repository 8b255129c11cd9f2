"""Lays out a grid of boxes so that it fits a phone."""

from collections.abc import Sequence

from examgen.export.breaks import PHONE
from examgen.export.markup import WRAPPING, MoodleWriter
from examgen.language import Lang, Text

_CHARACTER, _ROUND_A_BOX, _BOX_EDGES, _ROW_HEAD = 9, 55, 38, 60  # pixels
_NAMED_ROW = Text("Row {n}: {head}", "第 {n} 行：{head}")
_ROW, _COLUMN = Text("Row {n}", "第 {n} 行"), Text("Column {n}", "第 {n} 列")
_BAND = 'style="border:1px solid #aaa;padding:4px 8px;margin-bottom:4px"'


def grid_of_boxes(
    rows: list[list[str]], row_heads: Sequence[str], heads: Sequence[str], width: int, lang: Lang
) -> str:
    """A table if it fits. Otherwise each row is a band that wraps, its boxes each under a label."""
    columns = len(rows[0])
    names = [*row_heads, *[""] * len(rows)]  # a sequence may have more rows than heads
    if columns * (width * _CHARACTER + _ROUND_A_BOX) + _ROW_HEAD * bool(row_heads) <= PHONE:
        if row_heads:
            rows = [[name, *row] for name, row in zip(names, rows, strict=False)]
        top = [[""] * bool(row_heads) + list(heads)] if heads else []
        return MoodleWriter().grid([*top, *rows])
    labels = [*heads, *(_COLUMN.format(n=n + 1)[lang] for n in range(len(heads), columns))]
    # Moodle widens each box by up to 15% at random, which would leave the columns ragged.
    cell = f'<div style="min-width:{round(width * 1.15) * _CHARACTER + _BOX_EDGES}px">'
    bands = []
    for n, (head, row) in enumerate(zip(names, rows, strict=False), 1):
        boxes = "".join(
            f"{cell}<div>{label}</div>{box}</div>" for label, box in zip(labels, row, strict=False)
        )
        name = (_NAMED_ROW if head else _ROW).format(n=n, head=head)[lang]
        title = f"<strong>{name}</strong>" * (len(rows) > 1 or bool(row_heads))
        bands.append(f"<div {_BAND}>{title}<div {WRAPPING}>{boxes}</div></div>")
    return f'<div style="margin-bottom:1em">{"".join(bands)}</div>'
