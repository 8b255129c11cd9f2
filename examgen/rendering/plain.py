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
    return PlainMath().formula(latex)


class PlainMath:
    """A formula on one line. A subclass may mark up its symbols and scripts."""

    def formula(self, latex: str) -> str:
        return re.sub(" +", " ", self._write(math_tree(latex))).strip()

    def symbol(self, text: str) -> str:
        return unicodedata.normalize("NFKC", text)  # bold and script letters to ordinary ones

    def scripts(self, signs: str, texts: list[str]) -> str:
        scripts = [sign + self._bracketed(text) for sign, text in zip(signs, texts, strict=False)]
        return re.sub(r"^_(?=\d\b)|\^(?=′)", "", "".join(scripts))

    def accented(self, text: str, accent: str) -> str:
        return text + accent

    def after_power(self) -> str:
        """What keeps the next letter out of the exponent."""
        return " "

    def is_factor(self, text: str) -> bool:
        return bool(re.match(r"[\w(\[∑∫√]", text))

    def is_one_piece(self, text: str) -> bool:
        return bool(re.fullmatch(r"[\d.]+|[^\W\d](?:_\w|\d*)|[A-Z]+|[*′]+|\([^()]*\)", text))

    def _grouped(self, node: Element) -> str:
        return self._bracketed(self._write(node))

    def _bracketed(self, text: str) -> str:
        text = text.strip()
        return text if self.is_one_piece(text) else f"({text})"

    def _write(self, node: Element) -> str:
        tag, text = node.tag, (node.text or "").replace("−", "-")
        if tag == "mo":
            if text in INVISIBLE:
                return " " * ("lspace" in node.attrib)
            spaced = text in "=≈<>≤≥≠×⋅←→⇒" or (text in "+-" and node.get("lspace") != "0")
            return f" {text} " if spaced else {",": ", ", "∣": "|"}.get(text, text)
        if tag in ("mi", "mn", "mtext"):
            return self.symbol(text)
        if tag == "mspace":
            return " " * ("width" in node.attrib)
        if tag == "mfrac":
            return f"{self._grouped(node[0])}/{self._grouped(node[1])}"
        if tag == "msqrt":
            return "√" + self._bracketed(self._row(node))
        if tag == "mroot":
            return self._grouped(node[0]) + self.scripts("^", [f"1/{self._grouped(node[1])}"])
        if node.get("accent") == "true":
            return self.accented(self._write(node[0]), _COMBINING.get(node[1].text or "", ""))
        if tag in ("msub", "munder", "msubsup", "munderover", "msup", "mover"):
            signs = "^" if tag in ("msup", "mover") else "_^"
            scripts = self.scripts(signs, [self._write(script) for script in node[1:]])
            first = node[0]
            base = self._grouped(first) if first.tag == "mfrac" else self._write(first).rstrip()
            return base + scripts + " " * (first.text in ("∑", "∏", "∫"))
        if tag == "mtable":
            lines = node.get("displaystyle") == "true"
            cells = [[self._write(cell).strip(" ,") for cell in row] for row in node]
            return ("\n" if lines else "; ").join(map((" " if lines else ", ").join, cells))
        return self._row(node)

    def _row(self, node: Element) -> str:
        children = [child for child in node if child.tag != "mspace" or "width" in child.attrib]
        pieces = [self._write(child) for child in children]
        for i, child in enumerate(children):
            before, after = "".join(pieces[:i]).rstrip(), "".join(pieces[i + 1 : i + 2])
            if pieces[i] == " - " and (not before or before[-1] in "([{,;:=≈<>≤≥"):
                pieces[i] = "-"
            elif child.tag == "mfrac" and self.is_factor(after):
                pieces[i] = f"({pieces[i]})"
            elif child.tag in ("msup", "msubsup") and after[:1].isalpha():
                pieces[i] += self.after_power()
        return "".join(pieces)
