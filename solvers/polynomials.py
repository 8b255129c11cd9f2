"""Formulas as polynomials: their coefficients, and tidy formulas built from coefficients."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import TypeAlias

from solvers.formulas import Formula, apply, as_formula, variable
from solvers.numbers import Num, ratio, total

# Variable names in order, with repeats: x1² x2 is ("x1", "x1", "x2"), and a constant is ().
Monomial: TypeAlias = tuple[str, ...]
Coefficients: TypeAlias = dict[Monomial, Num]

MOST_DEGREE = 12
MOST_PRODUCTS = 400
ONE = Fraction(1)


class _NotPolynomial(Exception):
    pass


def coefficients(formula: Formula) -> Coefficients | None:
    """The non-zero coefficients, or None if this is no polynomial of modest size."""
    try:
        return {monomial: c for monomial, c in _expand(formula).items() if c}
    except (_NotPolynomial, OverflowError):
        return None


def _expand(formula: Formula) -> Mapping[Monomial, Num]:
    # Marking compares one formula with many, and with copies that share most of its tree.
    if formula.expansion is None:
        formula.expansion = _multiplied_out(formula)
    return formula.expansion


def _multiplied_out(formula: Formula) -> Mapping[Monomial, Num]:
    op = formula.op
    if op == "num":
        return {(): formula.leaf}
    if op == "var":
        return {(formula.leaf,): ONE}
    if op == "const":
        return {(): formula.at({})}
    parts = [_expand(arg) for arg in formula.args]
    if op == "neg":
        return {monomial: -c for monomial, c in parts[0].items()}
    if op == "add":
        summed = dict(parts[0])
        for part in parts[1:]:
            for monomial, c in part.items():
                summed[monomial] = total([summed[monomial], c]) if monomial in summed else c
        return summed
    if len(parts[-1]) == 1 and () in parts[-1]:
        last = parts[-1][()]
        if all(len(part) == 1 and () in part for part in parts):
            return {(): apply(op, [part[()] for part in parts])}
        if op == "div":
            return {monomial: ratio(c, last) for monomial, c in parts[0].items()}
        if op == "pow" and 1 <= last <= MOST_DEGREE and last == int(last):
            op, parts = "mul", [parts[0]] * int(last)
    if op != "mul":
        raise _NotPolynomial
    product = parts[0]
    for part in parts[1:]:
        product = _multiply(product, part)
    return product


def _multiply(left: Mapping[Monomial, Num], right: Mapping[Monomial, Num]) -> Coefficients:
    if len(left) * len(right) > MOST_PRODUCTS:
        raise _NotPolynomial
    product: Coefficients = {}
    for first, a in left.items():
        for second, b in right.items():
            monomial = tuple(sorted(first + second)) if first and second else first or second
            if len(monomial) > MOST_DEGREE:
                raise _NotPolynomial
            term = a if b is ONE else b if a is ONE else a * b
            product[monomial] = total([product[monomial], term]) if monomial in product else term
    return product


def polynomial(terms: Mapping[Monomial, Num]) -> Formula:
    """The polynomial as one writes it: highest degree first, with no `1x` and no zero term."""
    written = []
    for monomial in sorted(terms, key=lambda m: (-len(m), m)):
        if not (c := terms[monomial]):
            continue
        factors = [
            variable(name) ** power if (power := monomial.count(name)) > 1 else variable(name)
            for name in dict.fromkeys(monomial)
        ]
        size = -c if (is_negative := c < 0) else c
        if size != 1 or not factors:
            factors.insert(0, as_formula(size))
        term = factors[0] if len(factors) == 1 else Formula("mul", tuple(factors))
        written.append(-term if is_negative else term)
    if len(written) < 2:
        return written[0] if written else as_formula(0)
    return Formula("add", tuple(written))


def expanded(formula: Formula) -> Formula:
    """Multiplied out and collected, if it is a polynomial."""
    terms = coefficients(formula)
    return formula if terms is None else polynomial(terms)


def coordinates(dimension: int) -> list[str]:
    """The course's names for the features: x alone, or x1, x2 and so on."""
    return ["x"] if dimension == 1 else [f"x{i}" for i in range(1, dimension + 1)]


def linear_form(weights: Sequence[Num], bias: Num) -> Formula:
    """w1 x1 + w2 x2 + ... + bias."""
    names = coordinates(len(weights))
    return polynomial({**{(n,): w for n, w in zip(names, weights, strict=True)}, (): bias})


def value_at(formula: Formula, point: Sequence[Num]) -> Num:
    """The value of a formula in the features at a sample."""
    return formula.at(dict(zip(coordinates(len(point)), point, strict=True)))
