"""Traces where a formula in x1 and x2 is zero, by marching squares."""

import math
import operator
from collections.abc import Callable
from itertools import pairwise, product
from typing import Any

from examgen.figures.plot import Point
from solvers.formulas import FUNCTIONS, Formula
from solvers.polynomials import coefficients, polynomial

_IN_FLOATS: dict[str, Callable[..., Any]] = {
    "add": operator.add,
    "mul": operator.mul,
    "div": operator.truediv,
    "neg": operator.neg,
    "pow": math.pow,
}


def zero_lines(zero: Formula, xs: Point, ys: Point) -> list[list[Point]]:
    terms = coefficients(zero)
    cells = 1 if terms is not None and all(len(monomial) < 2 for monomial in terms) else 36
    grid_x, grid_y = ([a + (b - a) * i / cells for i in range(cells + 1)] for a, b in (xs, ys))
    grid = list(product(grid_x, grid_y))
    values = dict(zip(grid, _over(zero if terms is None else polynomial(terms), grid), strict=True))
    pieces: list[list[Point]] = []
    for left, right in pairwise(grid_x):
        for low, high in pairwise(grid_y):
            corners = [(left, low), (right, low), (right, high), (left, high), (left, low)]
            crossings = [
                _crossing(*sorted([(a, values[a]), (b, values[b])]))
                for a, b in pairwise(corners)
                if (values[a] > 0) != (values[b] > 0)
            ]
            pieces += [crossings[i : i + 2] for i in range(0, len(crossings), 2)]
    return _joined(pieces)


def _over(formula: Formula, grid: list[Point]) -> list[float]:
    """The values at every point, a node at a time and in floats, for speed."""
    if not formula.args:
        if formula.op == "var":
            return [point[formula.leaf == "x2"] for point in grid]
        return [float(formula.at({}))] * len(grid)
    first, *others = [_over(arg, grid) for arg in formula.args]
    operation: Callable[..., Any] = _IN_FLOATS.get(formula.op) or FUNCTIONS[formula.op]
    for other in others:
        first = list(map(operation, first, other))
    return first if others or formula.op in ("add", "mul") else list(map(operation, first))


def _crossing(start: tuple[Point, float], end: tuple[Point, float]) -> Point:
    ((x1, y1), before), ((x2, y2), after) = start, end
    share = before / (before - after)
    return x1 + (x2 - x1) * share, y1 + (y2 - y1) * share


def _joined(pieces: list[list[Point]]) -> list[list[Point]]:
    """Pieces chained end to end, so that a dash pattern runs along the whole curve."""
    lines = []
    while pieces:
        line = pieces.pop()
        for _ in range(2):
            while touching := next((piece for piece in pieces if line[-1] in piece), None):
                pieces.remove(touching)
                line.append(touching[touching[0] == line[-1]])
            line.reverse()
        lines.append(line)
    return lines
