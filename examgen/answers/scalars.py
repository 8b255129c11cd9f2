"""Reads one number from normalised text."""

import re
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache

from examgen.answers.chains import most_exact, read_links
from examgen.answers.digits import Numeral, numeral
from examgen.answers.grammar import NUMERAL, parse
from examgen.answers.numerals import CHINESE_WHOLE, in_digits
from examgen.answers.unreadable import Unreadable, ambiguous, disagreeing, without_value
from examgen.patterns import lazy_pattern
from solvers.formulas import Formula
from solvers.numbers import Num, Undefined

_SIMPLE = lazy_pattern(rf"([-+]?{NUMERAL}%?)|(-?[0-9]{{1,30}})/([1-9][0-9]{{0,30}})")
_TIMES_TEN = lazy_pattern(r"([-+]?[0-9]*\.?[0-9]+) *[*xX] *10\^[({]?([-+]?[0-9]{1,3})[)}]?")
_GROUPED = lazy_pattern(r"[-+]?[1-9][0-9]{0,2}( [0-9]{3})+([.,][0-9]+)?")
_WITH_COMMAS = lazy_pattern(r"[0-9][0-9.]*(?:,[0-9][0-9.]*)+")
_NAMED = lazy_pattern(
    r"(?:x *∈ *|属于|判为|选|取|前)?"
    r"(?:(?:class|cluster|action|sample|node|model|omega|alpha|[wacxy#]|no\.|类别?|样本|节点|特征|第) *)*"
    rf"([-+]?[0-9]{{1,9}}|{CHINESE_WHOLE})"
    r" *(?:类|次|个(?:主成分|样本)?|步|维|号|updates?|times|components?|samples?|steps?)?",
    re.IGNORECASE,
)
NAME_FIRST = lazy_pattern(r"^(?!ln|lg|log|sqrt|exp)[a-z]+\d{1,2} *[=≈]+", re.IGNORECASE)
_BRACKETED_LAST = lazy_pattern(r"(.*[\d%)}]|.*pi)( *)[(\[][ =≈]*([^()\[\]]+)[)\]]")
_AGAINST_ZERO = lazy_pattern(r"(.+?) *([<>≤≥])=? *([01])")


@lru_cache(maxsize=8192)  # a class types the same few thousand numbers over and over
def read_simple(text: str) -> Num | None:
    """A plain decimal or fraction, which most answers are, without the cost of a parse."""
    match = _SIMPLE.fullmatch(text)
    if match is None:
        return None
    return numeral(text) if match[1] else Fraction(int(match[2]), int(match[3]))


def read_number(text: str) -> Num:
    simple = read_simple(text)
    if simple is not None:
        return simple
    # x0 is a name in `x0 = 3`, though alone it would be sample 0.
    values = read_links(NAME_FIRST.sub("", text), _read_link)
    return values[0] if len(values) == 1 else most_exact(values)


def _read_link(text: str) -> Num:
    if _GROUPED.fullmatch(text):
        text = text.replace(" ", "").replace(",", ".")
    text = with_decimal_points(in_digits(text))
    if (simple := read_simple(text)) is not None:
        return simple
    if scientific := _TIMES_TEN.fullmatch(text):
        return numeral(f"{scientific[1]}e{scientific[2]}")
    if named := _NAMED.fullmatch(text):
        return numeral(in_digits(named[1]))
    if compared := _AGAINST_ZERO.fullmatch(text):
        value = _read_link(compared[1])
        if (value > int(compared[3])) != (compared[2] in ">≥") and value != int(compared[3]):
            raise disagreeing()
        return value
    if (restated := _restated(text)) is not None:
        return restated
    return evaluate(parse(text))


def _restated(text: str) -> Num | None:
    """`4/21 (0.190)` is one value twice, and `2(3)` a product. `0.5 (0.6)` could be either."""
    bracketed = _BRACKETED_LAST.fullmatch(text)
    if bracketed is None:
        return None
    first, space, second = bracketed.groups()
    try:
        values = [evaluate(parse(first)), evaluate(parse(second))]
    except Unreadable:
        return None
    with suppress(Unreadable):
        if first != second:
            return most_exact(values)
    if (space or "/" in first) and read_simple(second) is not None:
        raise ambiguous(text, first, f"({first})*({second})")
    if re.fullmatch(r"\d+\.\d+\(\d+\)", text):
        raise ambiguous(text, f"{first}{second * 3}…", f"{first}*{second}")
    return None


def evaluate(formula: Formula) -> Num:
    if formula.op == "neg" and isinstance(formula.args[0].leaf, Numeral):
        return formula.args[0].leaf.negated()
    try:
        return formula.at({})
    except Undefined as undefined:
        raise without_value(undefined.reason) from None


def with_decimal_points(text: str) -> str:
    """Where commas cannot separate entries, they are decimal commas or group thousands."""
    return _WITH_COMMAS.sub(_without_commas, text) if "," in text else text


def _without_commas(match: re.Match[str]) -> str:
    text = match[0]
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", text):
        raise ambiguous(text, text.replace(",", ""), text.replace(",", "."))
    if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?", text):
        return text.replace(",", "")
    if re.fullmatch(r"(\d+|[1-9]\d{0,2}(\.\d{3})+),\d+", text):
        return text.replace(".", "").replace(",", ".")
    return text
