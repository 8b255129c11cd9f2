"""Writes the document tree as plain text, for the terminal and for JSON."""

import re
import unicodedata
from functools import lru_cache
from xml.etree.ElementTree import Element

from examgen.language import aligned
from examgen.rendering.document import Document, Inlines, Items, Math, Paragraph, Table
from examgen.rendering.mathml import INVISIBLE, math_tree

_COMBINING = {"˜": "\u0303", "ˆ": "\u0302", "¯": "\u0304", "\u0332": "\u0304"}


def plain(document: Document) -> str:
    lines = []
    for block in document:
        if isinstance(block, Paragraph):
            lines.append(plain_line(block.inlines))
        elif isinstance(block, Math):
            lines += ["    " + line for line in plain_math(block.latex).split("\n")]
        elif isinstance(block, Table):
            lines += [
                "    " + line for line in aligned([list(map(plain_line, r)) for r in block.rows])
            ]
        elif isinstance(block, Items):
            lines += ["  - " + plain(item) for item in block.items]
    return "\n".join(lines)


def plain_line(inlines: Inlines) -> str:
    return "".join(plain_math(i.latex) if isinstance(i, Math) else i.text for i in inlines).strip()


@lru_cache(maxsize=4096)
def plain_math(latex: str) -> str:
    return re.sub(" +", " ", _write(math_tree(latex))).strip()


def _grouped(node: Element) -> str:
    return _bracketed(_write(node))


def _bracketed(text: str) -> str:
    text = text.strip()
    return (
        text
        if re.fullmatch(r"[\d.]+|[^\W\d](?:_\w|\d*)|[A-Z]+|[*′]+|\([^()]*\)", text)
        else f"({text})"
    )


def _write(node: Element) -> str:
    tag, text = node.tag, (node.text or "").replace("−", "-")
    if tag == "mo":
        if text in INVISIBLE:
            return " " * ("lspace" in node.attrib)
        spaced = text in "=≈<>≤≥≠×⋅←→⇒" or (text in "+-" and node.get("lspace") != "0")
        return f" {text} " if spaced else {",": ", ", "∣": "|"}.get(text, text)
    if tag in ("mi", "mn", "mtext"):
        return unicodedata.normalize("NFKC", text)  # bold and script letters to ordinary ones
    if tag == "mspace":
        return " " * ("width" in node.attrib)
    if tag == "mfrac":
        return f"{_grouped(node[0])}/{_grouped(node[1])}"
    if tag == "msqrt":
        return "√" + _bracketed(_row(node))
    if tag == "mroot":
        return f"{_grouped(node[0])}^(1/{_grouped(node[1])})"
    if node.get("accent") == "true":
        return _write(node[0]) + _COMBINING.get(node[1].text or "", "")
    if tag in ("msub", "munder", "msubsup", "munderover", "msup", "mover"):
        signs = "^" if tag in ("msup", "mover") else "_^"
        scripts = [sign + _grouped(script) for sign, script in zip(signs, node[1:], strict=False)]
        base = _grouped(node[0]) if node[0].tag == "mfrac" else _write(node[0]).rstrip()
        return (
            base
            + re.sub(r"^_(?=\d\b)|\^(?=′)", "", "".join(scripts))
            + " " * (node[0].text in ("∑", "∏", "∫"))
        )
    if tag == "mtable":
        lines = node.get("displaystyle") == "true"
        cells = [[_write(cell).strip(" ,") for cell in row] for row in node]
        return ("\n" if lines else "; ").join(map((" " if lines else ", ").join, cells))
    return _row(node)


def _row(node: Element) -> str:
    children = [child for child in node if child.tag != "mspace" or "width" in child.attrib]
    pieces = [_write(child) for child in children]
    for i, child in enumerate(children):
        before, after = "".join(pieces[:i]).rstrip(), "".join(pieces[i + 1 : i + 2])
        if pieces[i] == " - " and (not before or before[-1] in "([{,;:=≈<>≤≥"):
            pieces[i] = "-"
        elif child.tag == "mfrac" and re.match(r"[\w(\[∑∫√]", after):
            pieces[i] = f"({pieces[i]})"
        elif child.tag in ("msup", "msubsup") and after[:1].isalpha():
            pieces[i] += " "
    return "".join(pieces)
