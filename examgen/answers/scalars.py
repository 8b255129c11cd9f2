"""Reads one number from normalised text."""

import re
from fractions import Fraction

from examgen.answers.chains import most_exact, read_links
from examgen.answers.digits import Numeral, numeral
from examgen.answers.grammar import NUMERAL, parse
from examgen.answers.unreadable import ambiguous, without_value
from solvers.formulas import Formula
from solvers.numbers import Num, Undefined

_SIMPLE = re.compile(rf"([-+]?{NUMERAL}%?)|(-?[0-9]{{1,30}})/([1-9][0-9]{{0,30}})")
_TIMES_TEN = re.compile(r"([-+]?[0-9]*\.?[0-9]+) *[*xX] *10\^[({]?([-+]?[0-9]{1,3})[)}]?")
_GROUPED = re.compile(r"[-+]?[1-9][0-9]{0,2}( [0-9]{3})+([.,][0-9]+)?")
_WITH_COMMAS = re.compile(r"[0-9][0-9.]*(?:,[0-9][0-9.]*)+")
_CHINESE_DIGITS = {digit: str(value) for value, digit in enumerate("零一二三四五六七八九十")} | {
    "两": "2"
}
_NAMED = re.compile(
    r"(?:x *∈ *|属于|判为|选|取|前)?"
    r"(?:(?:class|cluster|action|sample|node|model|omega|alpha|[wacx#]|no\.|类别?|样本|第) *)*"
    r"([-+]?[0-9]{1,9}|[零一二两三四五六七八九十])"
    r" *(?:类|次|个(?:主成分|样本)?|步|维|号|updates?|times|components?|samples?|steps?)?",
    re.IGNORECASE,
)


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
    values = read_links(text, _read_link)
    return values[0] if len(values) == 1 else most_exact(values)


def _read_link(text: str) -> Num:
    if _GROUPED.fullmatch(text):
        text = text.replace(" ", "").replace(",", ".")
    text = with_decimal_points(text)
    if (simple := read_simple(text)) is not None:
        return simple
    if scientific := _TIMES_TEN.fullmatch(text):
        return numeral(f"{scientific[1]}e{scientific[2]}")
    if named := _NAMED.fullmatch(text):
        return numeral(_CHINESE_DIGITS.get(named[1], named[1]))
    return evaluate(parse(text))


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
