"""What templates can call to write out working. Each returns LaTeX unless it says otherwise."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from examgen.answers.digits import fits_in
from examgen.answers.entries import changed, entries
from examgen.answers.kinds import Kind
from examgen.answers.printing import (
    SHOWN_DIGITS,
    as_latex,
    bracketed,
    decimal,
    is_shown_exactly,
    matrix_latex,
    number_latex,
)
from solvers.formulas import Formula
from solvers.matrices import Mat, Vec
from solvers.numbers import Num


def latex(value: Any) -> str:
    if value is None or isinstance(value, bool):
        return "" if value is None else str(value)
    return as_latex(value)


def dec(value: Any, digits: int = SHOWN_DIGITS) -> str:
    """A number, vector or matrix in decimals."""
    if isinstance(value, Mat):
        return matrix_latex([[dec(entry, digits) for entry in row] for row in value])
    if isinstance(value, Vec | tuple | list):
        return bracketed(", ".join(dec(entry, digits) for entry in value))
    if isinstance(value, Formula):
        return as_latex(changed(value, lambda _, c: float(c)))
    return number_latex(decimal(value, digits))


def in_decimals(kind: Kind, value: Any) -> str:
    """An answer with each of its numbers to 4 digits."""
    return kind.latex(changed(value, lambda _, number: float(number)))


def equals(value: Any) -> str:
    """How a line of working ends: `= 0.6`, `= 3/7 ≈ 0.4286` or `≈ 0.6931`."""
    numbers = entries(value).values()
    if isinstance(value, Formula) or all(fits_in(number, SHOWN_DIGITS) for number in numbers):
        return "= " + latex(value)
    if not all(map(is_shown_exactly, numbers)):
        return r"\approx " + dec(value)
    exact = latex(value)
    in_decimals = not re.search(r"\\(?:frac|sqrt|ln|pi)|e\^", exact)
    return f"= {exact}" if in_decimals else rf"= {exact} \approx {dec(value)}"


def paren(value: Any) -> str:
    """Bracketed if it starts with a minus sign or is a sum, for use after an operator."""
    text = latex(value)
    return bracketed(text) if text.startswith("-") or " + " in text or " - " in text else text


def power(value: Any, exponent: Any = 2) -> str:
    text = latex(value)
    plain = text.replace(".", "").isdigit()
    return f"{text if plain else bracketed(text)}^{{{latex(exponent)}}}"


def frac(top: Any, bottom: Any) -> str:
    return rf"\frac{{{latex(top)}}}{{{latex(bottom)}}}"


def plus(terms: Iterable[Any]) -> str:
    """`3 - 2 + 5`, from numbers or pieces of LaTeX."""
    first, *others = [latex(term) for term in terms] or ["0"]
    return first + "".join(f" - {t[1:]}" if t.startswith("-") else f" + {t}" for t in others)


def minus(left: Any, right: Num) -> str:
    """`3 - 2`, `3 + 2` for a negative `right`, and `3 - 0`, whose sign negating would lose."""
    return plus([left, -right]) if right else f"{latex(left)} - 0"


def signed(value: Any) -> str:
    """`+ 3` or `- 3`, to follow another term."""
    return plus(["", value]).strip()


def times(*factors: Any) -> str:
    return r" \times ".join(map(paren, factors))


def dot(left: Iterable[Num], right: Iterable[Num]) -> str:
    """A dot product written out: `2 × 3 + (-1) × 4`."""
    return " + ".join(times(a, b) for a, b in zip(left, right, strict=True))


def squares(values: Iterable[Num]) -> str:
    return " + ".join(power(value) for value in values)


def column(vector: Iterable[Any]) -> str:
    return matrix_latex([[latex(entry)] for entry in vector])


def transposed(vector: Iterable[Any]) -> str:
    """A column vector written along the line."""
    return latex(list(vector)) + r"^{\mathrm T}"


def commas(values: Iterable[Any]) -> str:
    return r",\ ".join(map(latex, values))


def percent(share: Num) -> str:
    return dec(share * 100) + r"\%"


def table(*rows: Sequence[Any]) -> str:
    """A Markdown table whose first row is the header. Strings are text; other cells are math."""
    lines = [
        "| " + " | ".join(c if isinstance(c, str) else f"${latex(c)}$" for c in row) + " |"
        for row in rows
    ]
    return "\n".join(["", "", lines[0], "|" + "---|" * len(rows[0]), *lines[1:], "", ""])


def row(heading: str, *cells: Any) -> list[Any]:
    """A table row: a heading, then cells given singly or in lists."""
    runs = [c if isinstance(c, Iterable) and not isinstance(c, str) else [c] for c in cells]
    return [heading, *(cell for run in runs for cell in run)]


def numbered(symbol: str, count: int) -> list[str]:
    """`$x_1$`, `$x_2$` and so on, as table cells."""
    return [f"${symbol}_{{{i}}}$" for i in range(1, count + 1)]


def product(left: Any, right: Any) -> Any:
    """The value of `left @ right`, which Jinja has no operator for."""
    return left @ right


def verbatim(label: object) -> str:
    """A given label as Markdown text, whatever signs it holds."""
    return re.sub(r"[\\`*_|$]", r"\\\g<0>", " ".join(str(label).split()))


FILTERS = {"col": column, "t": transposed} | {
    function.__name__: function for function in (dec, paren, percent, signed, verbatim)
}
_FUNCTIONS = (
    commas,
    dot,
    equals,
    frac,
    latex,
    minus,
    numbered,
    plus,
    power,
    product,
    row,
    squares,
    table,
    times,
    zip,
)
FUNCTIONS = {function.__name__: function for function in _FUNCTIONS}
