"""Writes the page tree as Typst markup, for the functions of assets/pages.typ."""

from collections.abc import Iterable, Sequence

from examgen.rendering.document import Paragraph
from examgen.rendering.layout import (
    Boxes,
    Choices,
    Fields,
    Heading,
    Numbered,
    PageBreak,
    Pages,
    Piece,
    SmallPrint,
    Space,
    Title,
)
from examgen.rendering.typst_math import quoted
from examgen.rendering.typst_text import array, flag, line, markup

_PAGE_WIDTH = 160  # in millimetres; a table this wide is stretched to the margins


def pages_source(pages: Pages) -> str:
    seal = "none"
    if pages.seal:
        words = pages.seal.words if pages.lang == "zh" else pages.seal.words.split()
        seal = array([_pairs(pages.seal.fields), array(map(quoted, words))])
    names = ", ".join(map(quoted, [pages.lang, pages.reference, pages.version]))
    return f"#pages({names}, {seal}, {flag(pages.compact)}, {_body(pages.pieces)})"


def _pairs(fields: Iterable[tuple[str, str]]) -> str:
    return array(array(map(quoted, field)) for field in fields)


def _body(pieces: Sequence[Piece]) -> str:
    return "[" + "\n\n".join(map(_piece, pieces)) + "]"


def _piece(piece: Piece) -> str:
    match piece:
        case Title(text, size):
            return f"#title-line({quoted(text)}, {quoted(size)})"
        case Heading(text, remark, score_box):
            return f"#headed({quoted(text)}, {quoted(remark)}, {array(map(quoted, score_box))})"
        case Numbered(label, body, closing, whole):
            first = body[0].inlines if body and isinstance(body[0], Paragraph) else []
            rest = _body(body[bool(first) :])
            return f"#numbered({quoted(label)}, [{line(first)}], {rest}, {quoted(closing)}, {flag(whole)})"
        case Choices(options, columns):
            listed = array(array([quoted(letter), f"[{line(text)}]"]) for letter, text in options)
            return f"#choices({listed}, {columns})"
        case Boxes(rows, widths, height):
            cells = array(array(f"[{line(cell)}]" for cell in row) for row in rows)
            sizes = array(
                f"{w:.1f}mm" for w in widths or [_PAGE_WIDTH / len(rows[0])] * len(rows[0])
            )
            return f"#boxes({cells}, {sizes}, {height}mm)"
        case Fields(fields):
            return f"#fields({_pairs(fields)})"
        case Space(height):
            return f"#space({height:.0f}mm)"
        case SmallPrint(body, framed):
            return f"#small-print({_body(body)}, {flag(framed)})"
        case PageBreak():
            return "#pagebreak(weak: true)"
        case _:
            return markup(piece)
