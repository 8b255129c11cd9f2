"""LaTeX to MathML, the form from which every writer sets math."""

import re
from functools import lru_cache
from xml.etree.ElementTree import Element, fromstring

from math_core import LatexError, LatexToMathML

from examgen.questions.steps import AuthorError

_CONVERTER = LatexToMathML(fancy_error=False)
_PRIME = re.compile(r"<mo([^>]*>[′″‴⁗]</mo>)")  # marked for page.css
_HARD_SPACE = re.compile(r"(?<!\\)\\ ")
INVISIBLE = "\u2061\u2062\u2063\u2064"


class BadLatex(AuthorError):
    def __init__(self, latex: str, why: object) -> None:
        super().__init__(
            "the formula `{latex}` cannot be typeset ({why}). Mend the LaTeX.",
            "公式 `{latex}` 无法排版（{why}），请修正 LaTeX。",
            latex=latex,
            why=why,
        )
        self.latex = latex


@lru_cache(maxsize=4096)
def mathml(latex: str, display: bool = False) -> str:
    # math-core takes "\\ " for an operand, which would make the minus in "3,\\ -5" a subtraction.
    spaced = _HARD_SPACE.sub(r"\\;", latex) if "\\ " in latex else latex
    try:
        converted = _CONVERTER.convert_with_local_state(spaced, displaystyle=display)
    except LatexError as error:
        raise BadLatex(latex, error) from None
    if "'" in latex or "prime" in latex or not latex.isascii():
        converted = _PRIME.sub(r'<mo class="prime"\1', converted)
    # Neither the entity nor the variation selectors are known to XML or to our fonts.
    return (
        converted.replace("&ApplyFunction;", "\u2061").replace("\ufe00", "").replace("\ufe01", "")
    )


def math_tree(latex: str) -> Element:
    return fromstring(mathml(latex))
