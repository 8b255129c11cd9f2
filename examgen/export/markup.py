"""Writes the document tree as Moodle's HTML: MathJax, no style sheet of ours, figures as files."""

import html
import re
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from examgen.export.breaks import is_long, pieces, slices
from examgen.language import Lang, Text
from examgen.rendering.document import Document, Figure, Inlines, Math, Paragraph, Run, Table
from examgen.rendering.html import HtmlWriter

_CELL = 'style="border:1px solid #aaa;padding:2px 8px;text-align:center"'
# What cannot be made narrower scrolls by itself, so that the text round it still fits a phone.
_SCROLLS = "overflow:auto hidden"
WRAPPING = 'style="display:flex;flex-wrap:wrap;align-items:flex-end;gap:0 8px"'
_RULE = "<span>________</span>"
# The start of a gap, or of the {#1} that Moodle leaves in a gap's place.
_LIKE_A_GAP = re.compile(r"\{(?=\d*:[A-Z_]+:|#)")
_IMAGE = re.compile("<img (?!style)")
_SUFFIXES = {"svg": "svg", "png": "png", "jpeg": "jpg"}


class Field(NamedTuple):
    """One text of a question, with the files that it names."""

    html: str
    files: dict[str, bytes]


def unlinked(formula: str) -> str:
    """Or Moodle's filters would make a link of any activity's name in it."""
    return f'<span class="nolink">{formula}</span>'


def scrolling(inline: str) -> str:
    # Not a percentage, which sets no limit inside an option's label.
    style = f"display:inline-block;max-width:75vw;vertical-align:middle;{_SCROLLS}"
    return f'<span style="{style}">{inline}</span>'


def note(text: Text, lang: Lang) -> Paragraph:
    """An instruction of the export's own. Chinese has no italics, and looks wrong when slanted."""
    return Paragraph([Run(text[lang], "em" if lang == "en" else "")])


def _tex(latex: str) -> str:
    safe = latex.replace("<", r"\lt ").replace(">", r"\gt ").replace("~", r"\ ")
    return rf"\({html.escape(safe, quote=False)}\)"


@lru_cache(maxsize=4096)
def _formula(latex: str, display: bool) -> str:
    style = r"\displaystyle " * (display or latex.startswith(r"\displaystyle"))
    own = pieces(latex.removeprefix(r"\displaystyle").lstrip())
    spans = [(unlinked(_tex(style + piece)), is_long(piece)) for piece in own]
    return "<wbr>".join(scrolling(span) if long and not display else span for span, long in spans)


class MoodleWriter(HtmlWriter):
    """One for each field, since each keeps its own files."""

    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}

    def document(self, document: Document) -> Markup:
        text = _LIKE_A_GAP.sub("&#123;", super().document(document))
        return Markup(_IMAGE.sub('<img style="max-width:100%" ', text))

    def line(self, inlines: Inlines) -> Markup:
        return Markup(_LIKE_A_GAP.sub("&#123;", super().line(inlines)))

    def around(self, document: Document, gap: str) -> str:
        """The gap stands in the first blank, or else after the text."""
        text = str(self.document(document))
        return text.replace(_RULE, gap, 1) if _RULE in text else f"{text}<p>{gap}</p>"

    def run(self, run: Run) -> str:
        return _RULE if run.style == "blank" else super().run(run)

    def text(self, text: str) -> str:
        return html.escape(text, quote=False)

    def math(self, math: Math) -> str:
        return self.display(math) if math.display else _formula(math.latex, False)

    def display(self, math: Math) -> str:
        style = f"display:block;text-align:center;line-height:2;padding:4px 0;{_SCROLLS}"
        return f'<span style="{style}">{_formula(math.latex, True)}</span>'

    def table(self, table: Table) -> str:
        write = super().table
        own = [write(piece) for piece in slices(table)]
        return own[0] if len(own) == 1 else f"<div {WRAPPING}>{''.join(own)}</div>"

    def grid(self, rows: list[list[str]]) -> str:
        body = "".join(
            f"<tr>{''.join(f'<td {_CELL}>{cell}</td>' for cell in row)}</tr>" for row in rows
        )
        table = f'<table style="border-collapse:collapse;margin:8px 0">{body}</table>'
        return f'<div style="{_SCROLLS}">{table}</div>'

    def figure_source(self, figure: Figure) -> str:
        name = f"figure{len(self.files) + 1}.{_SUFFIXES[figure.format]}"
        self.files[name] = figure.data
        return f"@@PLUGINFILE@@/{name}"


def field_of(document: Document) -> Field:
    writer = MoodleWriter()
    return Field(str(writer.document(document)), writer.files)
