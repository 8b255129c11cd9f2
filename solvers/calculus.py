"""Calculus on a Formula that may be a student's, so the work is bounded and needs no sympy."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from solvers.formulas import Formula, as_formula
from solvers.numbers import Num, Undefined, magnitude

_ZERO, _ONE = as_formula(0), as_formula(1)
_HALVINGS = 50

# The derivative of each function f, from its argument u and the node f(u) itself.
_OUTER: dict[str, Callable[[Formula, Formula], Formula]] = {
    "sqrt": lambda u, f: _ONE / (2 * f),
    "ln": lambda u, f: _ONE / u,
    "exp": lambda u, f: f,
    "abs": lambda u, f: u / f,
    "sin": lambda u, f: Formula("cos", (u,)),
    "cos": lambda u, f: -Formula("sin", (u,)),
    "tanh": lambda u, f: _ONE - f**2,
}


def summed(terms: Sequence[Formula]) -> Formula:
    kept = tuple(term for term in terms if term != _ZERO)
    return Formula("add", kept) if len(kept) > 1 else kept[0] if kept else _ZERO


def _product(*factors: Formula) -> Formula:
    if _ZERO in factors:
        return _ZERO
    kept = tuple(factor for factor in factors if factor != _ONE)
    return Formula("mul", kept) if len(kept) > 1 else kept[0] if kept else _ONE


def differentiated(formula: Formula) -> Formula:
    """The derivative of a formula in one variable, not simplified."""
    op, args = formula.op, formula.args
    if not args:
        return _ONE if op == "var" else _ZERO
    slopes = [differentiated(arg) for arg in args]
    if all(slope == _ZERO for slope in slopes):
        return _ZERO
    if op == "add":
        return summed(slopes)
    if op == "neg":
        return -slopes[0]
    if op == "mul":
        return summed([_product(*args[:i], s, *args[i + 1 :]) for i, s in enumerate(slopes)])
    if op == "div":
        top, bottom = args
        parts = _product(slopes[0], _ONE / bottom), _product(-(top / bottom**2), slopes[1])
        return summed(parts)
    if op == "pow":
        base, power = args
        by_base = _product(power, base ** (power - 1), slopes[0])
        return summed([by_base, _product(formula, Formula("ln", (base,)), slopes[1])])
    if op not in _OUTER:
        raise Undefined("domain")
    return _product(_OUTER[op](args[0], formula), slopes[0])


def first_root(function: Callable[[float], Num], grid: Sequence[float]) -> float:
    """Where a function first crosses zero between points of the grid. A pole is no crossing."""
    values = []
    for point in grid:
        try:
            values.append((point, function(point)))
        except Undefined:
            continue
    for (low, at_low), (high, at_high) in pairwise(values):
        if (at_low > 0) == (at_high > 0):
            continue
        try:
            for _ in range(_HALVINGS):
                middle = (low + high) / 2
                low, high = (
                    (middle, high) if (function(middle) > 0) == (at_low > 0) else (low, middle)
                )
            if magnitude(function(low)) < magnitude(at_high - at_low):
                return low
        except Undefined:
            continue
    raise Undefined("domain")
