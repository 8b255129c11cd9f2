"""Splitting outside brackets, and chains such as `P = 3/7 ≈ 0.429`."""

import re
from collections.abc import Callable
from functools import cache
from typing import TypeVar

from examgen.answers.digits import Numeral
from examgen.answers.unreadable import Unreadable, disagreeing, unbalanced, unexpected
from examgen.patterns import lazy_pattern
from solvers.numbers import Num

T = TypeVar("T")

_PAIRS = {")": "(", "]": "[", "}": "{"}
_BRACKETS = lazy_pattern(r"[()\[\]{}]")
_LABEL = lazy_pattern(
    r"[|‖(∇∂√¬]*(?!(?:ln|log|sqrt|frac|exp|nan|inf|diag)\W*(?:\d|$))[^\W\d]"
    r"|-?[\d.]* *[-+*/].*[^\W\d]",  # a formula in symbols, such as 2/‖w‖
    re.IGNORECASE,
)
# The words that join a value to its reason, or to the same value in another form.
CONNECTIVE = lazy_pattern(
    r"\b(?:so|since|because|as|therefore|thus|hence|which is|which|that is|namely|out of|where|with"
    r"|i\.?e\b\.?)(?!\w)|所以|因为|因此|由于|其中|说明|此时|对应|也就是|[故即∴∵→]"
    r"|(?<=,) ?(?:应?判[为给入]|属于|归[为入]|by\b)",
    re.IGNORECASE,
)


def groups(text: str) -> list[tuple[int, int]]:
    """Where each outermost bracketed group starts and ends."""
    spans, opened, start = [], list[str](), 0
    for match in _BRACKETS.finditer(text):
        bracket = match[0]
        if bracket not in _PAIRS:
            start = start if opened else match.start()
            opened.append(bracket)
        elif not opened or opened.pop() != _PAIRS[bracket]:
            raise unbalanced()
        elif not opened:
            spans.append((start, match.end()))
    if opened:
        raise unbalanced()
    return spans


def masked(text: str) -> str:
    """The text with all that is in brackets blanked out, so that searches see the top level."""
    for start, end in groups(text):
        text = f"{text[:start]}({'#' * (end - start - 2)}){text[end:]}"
    return text


@cache
def _compiled(separator: str) -> re.Pattern[str]:
    return re.compile(separator)


def split(text: str, separator: str) -> list[str]:
    """Split at a pattern, outside brackets only."""
    pattern = _compiled(separator)
    if not _BRACKETS.search(text):
        return [piece.strip() for piece in pattern.split(text)]
    pieces, start = [], 0
    for match in pattern.finditer(masked(text)):
        pieces.append(text[start : match.start()].strip())
        start = match.end()
    return [*pieces, text[start:].strip()]


def unwrapped(text: str) -> str:
    return text[1:-1].strip() if groups(text) == [(0, len(text))] else text


def is_label(text: str) -> bool:
    """Whether text that is no value can stand in front of one, as its name."""
    outside = masked(text)
    return bool(_LABEL.match(text)) and not (
        re.search("[,;]", outside) or CONNECTIVE.search(outside)
    )


def read_links(text: str, read: Callable[[str], T]) -> list[T]:
    """Every value in a chain, with the labels in front of them dropped."""
    if "=" not in text and "≈" not in text:
        return [read(text)]
    *earlier, last = split(text, "[=≈]+")
    values: list[T] = []
    for link in earlier:
        if not values and link.lower() in ("", "e", "pi"):
            continue
        try:
            values.append(read(link))
        except Unreadable:
            if values or not is_label(link):
                raise
    if not last:
        raise unexpected("")
    return [*values, read(last)]


def most_exact(values: list[Num]) -> Num:
    """The most exact of a chain's numbers, which must agree to the digits given."""
    best = max(values, key=lambda v: v.digits if isinstance(v, Numeral) and v.places > 0 else 999)
    for value in values:
        gap = abs(float(value - best))
        in_last_digit = False
        if isinstance(value, Numeral) and value.places > 0:
            cut_off = abs(float(value)) < abs(float(best))
            in_last_digit = gap <= value.unit * (0.999 if cut_off else 0.501)
        if not in_last_digit and gap > 0.005 * abs(float(best)):
            raise disagreeing()
    return best
