"""The document tree, parsed from Markdown with LaTeX math."""

from __future__ import annotations

import base64
import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias

from examgen.figures.plot import Plot
from examgen.figures.svg import draw
from examgen.language import ExamgenError, Lang
from examgen.patterns import lazy_pattern
from examgen.questions.item_parts import BLANK
from examgen.questions.printed import MATH

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token


class Run(NamedTuple):
    text: str
    style: str = ""  # "", "strong", "em", "code", or "blank" for a rule to write on


class Math(NamedTuple):
    latex: str
    display: bool = False


Inlines: TypeAlias = list[Run | Math]


class Paragraph(NamedTuple):
    inlines: Inlines


class Table(NamedTuple):
    rows: list[list[Inlines]]  # the first is the header


class Items(NamedTuple):
    items: list[Document]
    ordered: bool


class Figure(NamedTuple):
    data: bytes
    format: Literal["svg", "png", "jpeg"]
    width: int  # in points
    description: str

    @classmethod
    def of(cls, plot: Plot, lang: Lang) -> Figure:
        svg, width, description = draw(plot, lang)
        return cls(svg.encode(), "svg", width, description)

    @property
    def uri(self) -> str:
        subtype = "svg+xml" if self.format == "svg" else self.format
        return f"data:image/{subtype};base64,{base64.b64encode(self.data).decode()}"


Block: TypeAlias = Paragraph | Math | Table | Items | Figure
Document: TypeAlias = list[Block]

_Swapped: TypeAlias = Run | Math | Figure
_FORMATS: dict[str, Literal["svg", "png", "jpeg"]] = {
    "svg+xml": "svg",
    "png": "png",
    "jpeg": "jpeg",
}
_EMBEDDED = (
    r"!\[(?P<alt>[^\]\n]*)\]\(data:image/(?P<subtype>svg\+xml|png|jpeg);base64,"
    r"(?P<data>[A-Za-z0-9+/=]+)\)\{width=(?P<width>\d+)pt\}"
)
_SWAPPED = lazy_pattern(f"{MATH.pattern}|{_EMBEDDED}|{BLANK.pattern}", re.DOTALL)
# Math, images and blanks are swapped for this first, so that Markdown never sees their | or _.
_SLOT = "\ue000"
_TIMES = lazy_pattern(r"(?<=[0-9A-Za-z)])\*(?=[0-9A-Za-z(])")  # 2*3*4 has no italics in it
# Markdown lets no bold text end in punctuation before a letter, as Chinese text often does.
_BOLD, _PADDING = re.compile(r"(?<![\\*])\*\*([^*\s](?:[^*\n]*[^*\s\\])?)\*\*(?!\*)"), "\ue001"
_LONGEST_KEPT = 1000  # characters
_CJK = "\u3000-\u9fff\uff00-\uffef"
_BREAK_IN_CHINESE = lazy_pattern(f"(?<=[{_CJK}])\n(?=[{_CJK}])|(?<=[，。；：、）])\n|\n(?=[（])")


@cache
def _markdown() -> MarkdownIt:
    from markdown_it import MarkdownIt

    return MarkdownIt("zero").enable(["table", "list", "emphasis", "backticks", "escape"])


@lru_cache(maxsize=4096)
def _tokens(skeleton: str) -> list[Token]:
    """Variants differ in their math and little else, so most skeletons have been seen before."""
    return _markdown().parse(skeleton)


@lru_cache(maxsize=4096)
def _line_token(skeleton: str) -> Token:
    return _markdown().parseInline(skeleton)[0]


def _skeleton(source: str) -> tuple[str, Iterator[_Swapped]]:
    swapped: list[_Swapped] = []

    def swap(match: re.Match[str]) -> str:
        if latex := match[2] or match[1]:
            swapped.append(Math(" ".join(latex.split()), not match[2]))
        elif match["data"]:
            data, format = base64.b64decode(match["data"]), _FORMATS[match["subtype"]]
            swapped.append(Figure(data, format, int(match["width"]), match["alt"]))
        else:
            swapped.append(Run("________", "blank"))
        return _SLOT

    skeleton = _SWAPPED.sub(swap, source.replace(_SLOT, ""))
    if "*" in skeleton:
        skeleton = _BOLD.sub(rf"**{_PADDING}\1{_PADDING}**", _TIMES.sub(r"\\*", skeleton))
    return skeleton, iter(swapped)


def parse(source: str) -> Document:
    """The list is the caller's own, but its blocks are shared and must not be changed."""
    return list(_parsed_before(source)) if len(source) < _LONGEST_KEPT else _parsed(source)


def _parsed(source: str) -> Document:
    skeleton, swapped = _skeleton(source)
    return _blocks(iter(_tokens(skeleton)), swapped)


_parsed_before = lru_cache(maxsize=2048)(_parsed)


def parse_line(source: str) -> Inlines:
    """An option or a heading, which stays one line whatever it starts with."""
    skeleton, swapped = _skeleton(source)
    return _in_a_line(_inlines(_line_token(skeleton), swapped))


def _in_a_line(inlines: list[_Swapped]) -> Inlines:
    line = [
        i._replace(display=False) if isinstance(i, Math) else i
        for i in inlines
        if not isinstance(i, Figure)
    ]
    if len(line) < len(inlines):
        raise ExamgenError(
            "an image cannot stand in an option or a table. Put it in the text above.",
            "选项和表格中不能放图片，请把图片放在题干中。",
        )
    return line


def _blocks(tokens: Iterator[Token], swapped: Iterator[_Swapped]) -> Document:
    """Blocks up to the end of the document or of the list item they are in."""
    blocks: Document = []
    for token in tokens:
        if token.type == "inline":
            blocks += _around_displays(_inlines(token, swapped))
        elif token.type == "table_open":
            blocks.append(_table(tokens, swapped))
        elif token.type.endswith("list_open"):
            items = []
            while next(tokens).type == "list_item_open":
                items.append(_blocks(tokens, swapped))
            blocks.append(Items(items, token.type.startswith("ordered")))
        elif token.type == "list_item_close":
            break
    return blocks


def _table(tokens: Iterator[Token], swapped: Iterator[_Swapped]) -> Table:
    rows: list[list[Inlines]] = []
    while (token := next(tokens)).type != "table_close":
        if token.type == "tr_open":
            rows.append([])
        elif token.type == "inline":
            rows[-1].append(_in_a_line(_inlines(token, swapped)))
    return Table(rows)


def _inlines(token: Token, swapped: Iterator[_Swapped]) -> list[_Swapped]:
    inlines: list[_Swapped] = []
    style = ""
    for child in token.children or []:
        if child.nesting:
            style = child.tag if child.nesting > 0 else ""
            continue
        text = child.content.replace(_PADDING, "")
        if "\n" in text:
            text = " ".join(_BREAK_IN_CHINESE.sub("", re.sub(r" *\n *", "\n", text)).split("\n"))
        for place, piece in enumerate(text.split(_SLOT)):
            if place:
                inlines.append(next(swapped))
            if piece:
                inlines.append(Run(piece, "code" if child.type == "code_inline" else style))
    return inlines


def _around_displays(inlines: list[_Swapped]) -> Document:
    blocks: Document = []
    for item in inlines:
        if isinstance(item, Figure) or (isinstance(item, Math) and item.display):
            blocks.append(item)
        elif blocks and isinstance(last := blocks[-1], Paragraph):
            last.inlines.append(item)
        elif isinstance(item, Math):
            blocks.append(Paragraph([item]))
        elif item.text.strip():
            blocks.append(Paragraph([item._replace(text=item.text.lstrip())]))
    return blocks


def inlines_in(document: Document) -> Iterator[Run | Math]:
    for block in document:
        if isinstance(block, Math):
            yield block
        elif isinstance(block, Paragraph):
            yield from block.inlines
        elif isinstance(block, Table):
            yield from (item for row in block.rows for cell in row for item in cell)
        elif isinstance(block, Items):
            yield from (item for entry in block.items for item in inlines_in(entry))


def rough_width(inlines: Inlines) -> int:
    """Roughly how many Latin characters wide, erring on the wide side."""
    return sum(
        len(re.sub(r"\\[a-zA-Z]+ ?|[{}]", "", item.latex)) + 1
        if isinstance(item, Math)
        else len(item.text.encode("gb18030", "replace"))
        for item in inlines
    )


def rough_lines(document: Document) -> float:
    """About how many lines of a page it takes."""
    lines = 0.0
    for block in document:
        if isinstance(block, Paragraph):
            lines += 1 + rough_width(block.inlines) // 90
        elif isinstance(block, Items):
            lines += sum(map(rough_lines, block.items))
        elif isinstance(block, Table):
            lines += 1.3 * len(block.rows)
        else:
            lines += 10 if isinstance(block, Figure) else 2.5
    return lines
