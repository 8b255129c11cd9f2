"""Traces where a formula in x1 and x2 is zero, by marching squares."""

import math
from itertools import pairwise

from examgen.figures.plot import Point
from solvers.formulas import Formula
from solvers.polynomials import coefficients


def zero_lines(zero: Formula, xs: Point, ys: Point) -> list[list[Point]]:
    terms = coefficients(zero)
    powers = [(float(c), m.count("x1"), m.count("x2")) for m, c in (terms or {}).items()]

    def value(x: float, y: float) -> float:
        if terms is None:
            return float(zero.at({"x1": x, "x2": y}))
        return math.fsum([c * x**i * y**j for c, i, j in powers])

    cells = 1 if terms is not None and all(i + j < 2 for _, i, j in powers) else 36
    grid_x, grid_y = ([a + (b - a) * i / cells for i in range(cells + 1)] for a, b in (xs, ys))
    values = {(x, y): value(x, y) for x in grid_x for y in grid_y}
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
