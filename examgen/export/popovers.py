"""Writes the feedback of a box or drop-down. It pops up where MathJax never looks."""

import html
import re
import unicodedata
from functools import lru_cache

from examgen.export.markup import MoodleWriter, unlinked
from examgen.rendering.document import Math
from examgen.rendering.plain import PlainMath

# Moodle strips MathML from a popover, but keeps these tags. Until a formula is whole, each is a
# private character, so that its < and > are not taken for signs.
_MARKS = [chr(code) for code in range(0xE010, 0xE016)]
_SUB, _END_SUB, _SUP, _END_SUP, _BOLD, _END_BOLD = _MARKS
_TAGS = str.maketrans(
    dict(zip(_MARKS, ("<sub>", "</sub>", "<sup>", "</sup>", "<b>", "</b>"), strict=True))
    | {"\n": "; ", "-": "−"}
)
_DECORATION = re.compile(
    f"{_SUB}.*?{_END_SUB}|{_SUP}.*?{_END_SUP}|[{_BOLD}{_END_BOLD}\u0300-\u036f]"
)


class _Scripted(PlainMath):
    def symbol(self, text: str) -> str:
        shown = super().symbol(text)
        is_bold = text and "BOLD" in unicodedata.name(text[0], "")
        return _BOLD + shown + _END_BOLD if is_bold else shown

    def scripts(self, signs: str, texts: list[str]) -> str:
        written = ""
        for sign, text in zip(signs, texts, strict=False):
            tight = re.sub(" ?([-=+]) ?", r"\1", text.strip())
            start, end = (_SUB, _END_SUB) if sign == "_" else (_SUP, _END_SUP)
            written += tight if tight.startswith("′") else start + tight + end
        return written

    def accented(self, text: str, accent: str) -> str:
        return text.removesuffix(_END_BOLD) + accent + _END_BOLD * text.endswith(_END_BOLD)

    def after_power(self) -> str:
        return ""

    def is_factor(self, text: str) -> bool:
        return super().is_factor(text.lstrip(_BOLD))

    def is_one_piece(self, text: str) -> bool:
        return super().is_one_piece(_DECORATION.sub("", text))


@lru_cache(maxsize=4096)
def _scripted(latex: str) -> str:
    text = _Scripted().formula(latex).replace(_END_BOLD + _BOLD, "")
    return unlinked(html.escape(text, quote=False).translate(_TAGS))


class PopoverWriter(MoodleWriter):
    def math(self, math: Math) -> str:
        return _scripted(math.latex)
