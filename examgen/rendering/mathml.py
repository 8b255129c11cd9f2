"""LaTeX to MathML, the form from which every writer sets math."""

import re
from functools import lru_cache
from itertools import accumulate
from xml.etree.ElementTree import Element, ParseError, fromstring

from math_core import LatexError, LatexToMathML

from examgen.language import printable
from examgen.questions.steps import AuthorError

_CONVERTER = LatexToMathML(fancy_error=False)
_PRIME = re.compile(r"<mo([^>]*>[′″‴⁗]</mo>)")  # marked for page.css
_HARD_SPACE = re.compile(r"(?<!\\)\\ ")
MOST_DEPTH = 60  # of its elements, which the writers follow by recursion
_OPENS, _CLOSES = ("{", r"\left", r"\begin"), ("}", r"\right", r"\end")
_LONG_RUN = re.compile(r"(?:\\[a-zA-Z]++[\s\[]*+){500}")  # each the argument of the last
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


def _too_deep(latex: str) -> BadLatex:
    return BadLatex(latex[:60] + "…", f"it is nested over {MOST_DEPTH} deep")


def _overflows(latex: str) -> bool:
    """Some thousands of levels overflow math-core's stack, which ends the process."""
    tokens = re.findall(r"\\[a-zA-Z]+|\\.|[{}]", latex)
    depths = accumulate((token in _OPENS) - (token in _CLOSES) for token in tokens)
    return max(depths, default=0) > 500 or bool(_LONG_RUN.search(latex))


@lru_cache(maxsize=4096)
def mathml(latex: str, display: bool = False) -> str:
    if len(latex) > 3000 and _overflows(latex):
        raise _too_deep(latex)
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
    try:
        tree = fromstring(mathml(latex))
    except ParseError:
        raise BadLatex(printable(latex), "it holds a character that cannot be printed") from None
    level = [tree]
    for _ in range(MOST_DEPTH):
        if not (level := [child for node in level for child in node]):
            return tree
    raise _too_deep(latex)
