"""Writes a value as one would type it, or as LaTeX."""

import math
import re
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Any

from examgen.answers.digits import Numeral, fits_in, rounded
from examgen.answers.spelling import GREEK
from solvers.formulas import ClosedForm, Formula
from solvers.matrices import Mat, Vec
from solvers.numbers import Num, inexact, magnitude

SHOWN_DIGITS = 4
_LARGEST_DENOMINATOR = 9999
_HANDY = 999  # 84/115 and √530 are written so; 661/953 and √5330 become decimals
_SUM, _PRODUCT, _POWER, _ATOM = range(4)


def decimal(number: Num, digits: int = SHOWN_DIGITS) -> str:
    """Rounded to so many significant digits, in e-notation only when very large or small."""
    return _decimal(inexact(number), digits)


@lru_cache(maxsize=4096)
def _decimal(number: float, digits: int) -> str:
    if 10**digits <= abs(number) < 10**9:
        return str(round(number))
    if number and not 1e-100 < abs(number) < 1e100:
        return f"{number:.{digits - 1}e}".replace("+", "")
    near = rounded(number, digits)
    value = Decimal(round(float(near) * 10.0**near.places)).scaleb(-near.places)
    if fits_in(number, digits):
        value = value.normalize()
    return f"{value:f}" if not near or 1e-5 <= abs(number) < 1e9 else f"{value:e}".replace("+", "")


def _short_decimal(number: Fraction) -> bool:
    return 10**8 % number.denominator == 0 and fits_in(number, 6)


def is_shown_exactly(number: Num) -> bool:
    """Whether it has an exact form that a person would write."""
    if isinstance(number, ClosedForm):
        leaves = [node.leaf for node in number.form.walk() if node.op == "num"]
        return all(magnitude(leaf) <= _HANDY and is_shown_exactly(leaf) for leaf in leaves)
    if isinstance(number, float):
        return fits_in(number, SHOWN_DIGITS)
    is_handy = number.denominator <= _HANDY and abs(number.numerator) <= 10 * _HANDY
    is_handy = is_handy and number.denominator * abs(number.numerator) <= _HANDY**2 // 5
    return number.denominator == 1 or is_handy or _short_decimal(Fraction(number))


def _number_text(number: Num) -> str:
    if isinstance(number, float):
        return "?" if number != number else decimal(number)
    digits = number.digits if isinstance(number, Numeral) else 0
    return _ratio_text(number.numerator, number.denominator, digits)


@lru_cache(maxsize=8192)
def _ratio_text(top: int, bottom: int, typed_digits: int) -> str:
    if bottom == 1 and abs(top) < 10**15:
        return str(top)
    if typed_digits:
        return _decimal(top / bottom, min(typed_digits, 12))
    if _short_decimal(Fraction(top, bottom)):
        return _decimal(top / bottom, 6)
    if bottom <= _LARGEST_DENOMINATOR and abs(top) < 10**9:
        return f"{top}/{bottom}"
    return _decimal(top / bottom, SHOWN_DIGITS)


def number_latex(text: str) -> str:
    """LaTeX for a number already written as `-3/4`, `0.5` or `1e-9`."""
    if "/" in text:
        top, bottom = text.lstrip("-").split("/")
        return "-" * (text[0] == "-") + rf"\frac{{{top}}}{{{bottom}}}"
    return re.sub(r"e(-?\d+)", r"\\times 10^{\1}", text) if "e" in text else text


def _members(members: frozenset[Any]) -> list[Any]:
    return sorted(
        members, key=lambda m: (isinstance(m, str), min(m) if type(m) is frozenset else m)
    )


def as_text(value: Any) -> str:
    if type(value) in (Numeral, Fraction, int, float):
        return _number_text(value)
    if isinstance(value, (Vec, Mat, tuple, list)):
        return "[" + ", ".join(map(as_text, value)) + "]"
    if isinstance(value, ClosedForm):
        return as_text(value.form)
    if isinstance(value, str):
        return value
    if isinstance(value, Formula):
        return _Writer(latex=False).write(value)
    if isinstance(value, frozenset):
        return "{" + ", ".join(map(as_text, _members(value))) + "}"
    return _number_text(value)


@lru_cache(maxsize=8192)
def _ratio_latex(top: int, bottom: int) -> str:
    number = Fraction(top, bottom)
    return number_latex(_number_text(number) if is_shown_exactly(number) else decimal(number))


def as_latex(value: Any) -> str:
    if type(value) is str:
        return value
    if type(value) is float:
        return r"\square" if math.isnan(value) else number_latex(decimal(value))  # a blank cell
    if type(value) is Numeral:
        return number_latex(_number_text(value))
    if type(value) in (Fraction, int):
        return _ratio_latex(*value.as_integer_ratio())
    if isinstance(value, ClosedForm):
        return as_latex(value.form if is_shown_exactly(value) else float(value))
    if isinstance(value, str):
        return value
    if isinstance(value, Formula):
        return _Writer(latex=True).write(value)
    if isinstance(value, Mat):
        return matrix_latex([[as_latex(entry) for entry in row] for row in value])
    if isinstance(value, (tuple, list, Vec)):
        return bracketed(", ".join(map(as_latex, value)))
    if isinstance(value, frozenset):
        return r"\{" + ", ".join(map(as_latex, _members(value))) + r"\}"
    return number_latex(_number_text(value))


def words_as_latex(words: str) -> str:
    """Without the signs that LaTeX would act on."""
    return r"\text{" + re.sub(r"[^\w .,;:()+/='-]|_", " ", words[:200]) + "}"


def matrix_latex(cells: list[list[str]]) -> str:
    return r"\begin{bmatrix}" + r" \\ ".join(map(" & ".join, cells)) + r"\end{bmatrix}"


def bracketed(latex: str) -> str:
    tall = r"\frac" in latex or r"\begin" in latex
    return rf"\left({latex}\right)" if tall else f"({latex})"


class _Writer:
    """Writes a formula with only the brackets it needs, and never `+ -3`."""

    def __init__(self, latex: bool) -> None:
        self.latex = latex

    def write(self, formula: Formula, needed: int = _SUM) -> str:
        text, binding = self._written(formula)
        return self._bracket(text) if binding < needed or (needed and text[0] == "-") else text

    def _bracket(self, text: str) -> str:
        return bracketed(text) if self.latex else f"({text})"

    def _written(self, formula: Formula) -> tuple[str, int]:
        op, args = formula.op, formula.args
        if op == "num":
            text = _number_text(formula.leaf)
            binding = _PRODUCT if "/" in text or "e" in text else _ATOM
            return number_latex(text) if self.latex else text, binding
        if op in ("var", "const"):
            return self._name(formula.leaf), _ATOM
        if op == "add":
            terms = [self.write(arg) for arg in args]
            signed = [f" - {term[1:]}" if term[0] == "-" else f" + {term}" for term in terms[1:]]
            return terms[0] + "".join(signed), _SUM
        if op == "neg":
            return "-" + self.write(args[0], _PRODUCT), _PRODUCT
        if op == "mul":
            return self._product(args), _PRODUCT
        if op == "div" and self.latex:
            return rf"\frac{{{self.write(args[0])}}}{{{self.write(args[1])}}}", _PRODUCT
        if op == "div":
            return f"{self._leading(args[0])}/{self.write(args[1], _POWER)}", _PRODUCT
        if op == "pow":
            power = f"{{{self.write(args[1])}}}" if self.latex else self.write(args[1], _ATOM)
            return f"{self.write(args[0], _ATOM)}^{power}", _POWER
        return self._call(op, args[0])

    def _leading(self, formula: Formula) -> str:
        """A first factor, whose minus sign needs no brackets."""
        text, binding = self._written(formula)
        return self._bracket(text) if binding == _SUM else text

    def _product(self, factors: tuple[Formula, ...]) -> str:
        text = self._leading(factors[0])
        for factor in factors[1:]:
            written = self.write(factor, _PRODUCT)
            if not self.latex:
                text += "*" + written
            else:
                text += (r" \cdot " if re.match(r"\d|\\frac", written) else " ") + written
        return text

    def _name(self, name: str) -> str:
        if not self.latex:
            return name
        stem = name.rstrip("0123456789")
        index = name[len(stem) :]
        return ("\\" + stem if stem in GREEK.values() else stem) + (index and f"_{{{index}}}")

    def _call(self, name: str, argument: Formula) -> tuple[str, int]:
        inside = self.write(argument)
        if not self.latex:
            return f"{name}({inside})", _ATOM
        if name == "sqrt":
            return rf"\sqrt{{{inside}}}", _ATOM
        if name == "abs":
            return rf"\left|{inside}\right|", _ATOM
        if name == "exp":
            return f"e^{{{inside}}}", _POWER
        if name == "factorial":
            return self.write(argument, _ATOM) + "!", _POWER
        simple = not argument.args and inside[0] != "-"
        return f"\\{name} {inside if simple else bracketed(inside)}", _POWER
