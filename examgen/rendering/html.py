"""Writes the document tree as HTML with MathML."""

import re
from functools import lru_cache

from markupsafe import Markup, escape

from examgen.rendering.document import Document, Figure, Inlines, Items, Math, Paragraph, Run, Table
from examgen.rendering.mathml import mathml

_LONG_FORMULA, _SHORTEST_LINK = 50, 20  # characters of LaTeX
_BEFORE_A_RELATION = re.compile(r"(?<!\\not)(?<![\\:<>^_])(?==|\\approx\b)")


class HtmlWriter:
    def document(self, document: Document) -> Markup:
        pieces = []
        for block in document:
            if isinstance(block, Paragraph):
                pieces.append(f"<p>{self._line(block.inlines)}</p>")
            elif isinstance(block, Math):
                pieces.append(f'<div class="display">{self.display(block)}</div>')
            elif isinstance(block, Table):
                pieces.append(self.table(block))
            elif isinstance(block, Items):
                tag = "ol" if block.ordered else "ul"
                items = "".join(f"<li>{self.document(item)}</li>" for item in block.items)
                pieces.append(f"<{tag}>{items}</{tag}>")
            else:
                source = self.figure_source(block)
                width = round(block.width * 1.5)
                sort = ' class="photo"' * (block.format != "svg")
                image = (
                    f'<img{sort} src="{source}" width="{width}" alt="{escape(block.description)}">'
                )
                pieces.append(f"<figure>{image}</figure>")
        return Markup("".join(pieces))

    def line(self, inlines: Inlines) -> Markup:
        return Markup(self._line(inlines))

    def _line(self, inlines: Inlines) -> str:
        return "".join([self.math(i) if isinstance(i, Math) else self.run(i) for i in inlines])

    def table(self, table: Table) -> str:
        return self.grid([[self._line(cell) for cell in row] for row in table.rows])

    def grid(self, rows: list[list[str]]) -> str:
        body = "".join(
            "<tr>" + "".join(f"<{tag}>{cell}</{tag}>" for cell in row) + "</tr>"
            for tag, row in zip(["th"] + ["td"] * len(rows), rows, strict=False)
        )
        return f'<div class="display"><table class="data">{body}</table></div>'

    def text(self, text: str) -> str:
        return escaped(text)

    def run(self, run: Run) -> str:
        text = self.text(run.text)
        if run.style == "blank":
            return text
        return f"<{run.style}>{text}</{run.style}>" if run.style else text

    def display(self, math: Math) -> str:
        """Formulas set side by side go apart, so that a narrow screen can wrap them."""
        pieces = re.split(r"(?<=,)\s*\\q?quad\b", math.latex)
        pieces = pieces if all(map(_is_whole, pieces)) else [math.latex]
        chains = ("".join(mathml(link, True) for link in _links(piece)) for piece in pieces)
        return f'<div class="row"><div>{"</div><div>".join(chains)}</div></div>'

    def math(self, math: Math) -> str:
        return in_links(*math)

    def figure_source(self, figure: Figure) -> str:
        return figure.uri


@lru_cache(maxsize=8192)
def escaped(text: str) -> str:
    return str(escape(text))


@lru_cache(maxsize=8192)
def in_links(latex: str, display: bool = False) -> str:
    return "<wbr>".join([mathml(link, display) for link in _links(latex)])


def _links(latex: str) -> list[str]:
    """A long chain of equations, cut before each sign, since MathML breaks no lines."""
    if len(latex) < _LONG_FORMULA:
        return [latex]
    style = r"\displaystyle " * latex.startswith(r"\displaystyle")
    links = [""]
    for piece in _BEFORE_A_RELATION.split(latex):
        if len(links[-1]) > _SHORTEST_LINK and _is_whole(links[-1]):
            links.append(style + "{}")
        links[-1] += piece
    return links


def _is_whole(latex: str) -> bool:
    count = latex.count
    return (
        count("{") == count("}")
        and count("(") + count("[") == count(")") + count("]")
        and count(r"\left") == count(r"\right")
        and count(r"\begin") == count(r"\end")
    )
