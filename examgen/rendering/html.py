"""Writes the document tree as HTML with MathML."""

import base64
import re

from markupsafe import Markup, escape

from examgen.rendering.document import Document, Figure, Inlines, Items, Math, Paragraph, Run, Table
from examgen.rendering.mathml import mathml


class HtmlWriter:
    def document(self, document: Document) -> Markup:
        pieces = []
        for block in document:
            if isinstance(block, Paragraph):
                pieces.append(f"<p>{self.line(block.inlines)}</p>")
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
                pieces.append(f'<figure><img src="{source}" width="{width}" alt="figure"></figure>')
        return Markup("".join(pieces))

    def line(self, inlines: Inlines) -> Markup:
        return Markup(
            "".join([self.math(i) if isinstance(i, Math) else self.run(i) for i in inlines])
        )

    def table(self, table: Table) -> str:
        return self.grid([[self.line(cell) for cell in row] for row in table.rows])

    def grid(self, rows: list[list[str]]) -> str:
        body = "".join(
            "<tr>" + "".join(f"<{tag}>{cell}</{tag}>" for cell in row) + "</tr>"
            for tag, row in zip(["th"] + ["td"] * len(rows), rows, strict=False)
        )
        return f'<div class="display"><table class="data">{body}</table></div>'

    def text(self, text: str) -> str:
        return escape(text)

    def run(self, run: Run) -> str:
        text = self.text(run.text)
        return f"<{run.style}>{text}</{run.style}>" if run.style else text

    def display(self, math: Math) -> str:
        """Formulas set side by side go apart, so that a narrow screen can wrap them."""
        pieces = re.split(r"(?<=,)\s*\\q?quad\b", math.latex)
        if len(pieces) == 1 or not all(map(_is_whole, pieces)):
            return self.math(math)
        return f'<div class="row">{"".join(self.math(Math(p, True)) for p in pieces)}</div>'

    def math(self, math: Math) -> str:
        return mathml(math.latex, math.display)

    def figure_source(self, figure: Figure) -> str:
        return "data:image/svg+xml;base64," + base64.b64encode(figure.svg.encode()).decode()


def _is_whole(latex: str) -> bool:
    pairs = (("{", "}"), (r"\left", r"\right"), (r"\begin", r"\end"))
    return all(latex.count(opening) == latex.count(closing) for opening, closing in pairs)
