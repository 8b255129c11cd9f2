"""Decision regions and error rates for uniform and triangular densities of one feature.

A density's `corners` are (low, high) if it is uniform, or (low, peak, high) if triangular.
"""

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations, pairwise
from typing import NamedTuple

from solvers.formulas import Formula
from solvers.matrices import Vec
from solvers.numbers import Num, ratio, tied, total
from solvers.polynomials import linear_form

ZERO = Fraction(0)


class Piece(NamedTuple):
    """The function slope·x + intercept, from `low` to `high`."""

    low: Num
    high: Num
    slope: Num = ZERO
    intercept: Num = ZERO

    def at(self, x: Num) -> Num:
        return total([self.slope * x, self.intercept])

    def formula(self) -> Formula:
        return linear_form([self.slope], self.intercept)

    def area(self) -> Num:
        return total([self.high, -self.low]) * self.at((self.low + self.high) / 2)


class Change(NamedTuple):
    """A point where the decision changes, with the winning curve on each side of it."""

    x: Num
    before: Piece
    after: Piece

    def is_crossing(self) -> bool:
        return tied(self.before.at(self.x), self.after.at(self.x))


class Regions(NamedTuple):
    """The class decided in each region from left to right, and the changes between them."""

    classes: list[int]
    changes: list[Change]
    has_tie: bool  # some stretch could as well go to another class


def peak_height(corners: Vec) -> Num:
    """The height that gives the density an area of 1."""
    return ratio(len(corners) - 1, corners[-1] - corners[0])


def pieces_of(corners: Vec, height: Num) -> list[Piece]:
    if len(corners) == 2:
        return [Piece(corners[0], corners[1], ZERO, height)]
    low, peak, high = corners
    return [
        Piece(min(foot, peak), max(foot, peak), slope := ratio(height, peak - foot), -slope * foot)
        for foot in (low, high)
        if foot != peak
    ]


def _piece_at(curve: Sequence[Piece], x: Num) -> Piece:
    return next((piece for piece in curve if piece.low <= x <= piece.high), Piece(x, x))


def _breakpoints(curves: Sequence[Sequence[Piece]]) -> list[Num]:
    """Every corner and crossing, so that no curve overtakes another between two of them."""
    pieces = [piece for curve in curves for piece in curve]
    points = {end for piece in pieces for end in (piece.low, piece.high)}
    for a, b in combinations(pieces, 2):
        low, high = max(a.low, b.low), min(a.high, b.high)
        if low < high and a.slope != b.slope:
            crossing = ratio(b.intercept - a.intercept, a.slope - b.slope)
            points |= {crossing} if low < crossing < high else set()
    return sorted(points)


def decision_regions(densities: Sequence[Vec], weighted_heights: Vec) -> Regions:
    """Where each P(ω)p(x|ω) is the largest. A tied stretch stays with the class on its left."""
    curves = [pieces_of(*pair) for pair in zip(densities, weighted_heights, strict=True)]
    classes: list[int] = []
    changes: list[Change] = []
    has_tie, previous = False, Piece(ZERO, ZERO)
    for low, high in pairwise(_breakpoints(curves)):
        middle = (low + high) / 2
        here = [_piece_at(curve, middle) for curve in curves]
        values = [piece.at(middle) for piece in here]
        best = [number for number, value in enumerate(values, 1) if tied(value, max(values))]
        has_tie |= len(best) > 1
        if not classes or classes[-1] not in best:
            changes += [Change(low, previous, here[best[0] - 1])] if classes else []
            classes.append(best[0])
        previous = here[classes[-1] - 1]
    return Regions(classes, changes, has_tie)


def misclassified_pieces(
    densities: Sequence[Vec], heights: Vec, classes: Sequence[int], thresholds: Sequence[Num]
) -> list[list[Piece]]:
    """For each class, the parts of its density that lie in another class's region."""
    ends = [min(c[0] for c in densities), *thresholds, max(c[-1] for c in densities)]
    regions = list(zip(classes, pairwise(ends), strict=True))
    return [
        [
            piece._replace(low=max(low, piece.low), high=min(high, piece.high))
            for decided, (low, high) in regions
            for piece in pieces_of(corners, height)
            if decided != number and max(low, piece.low) < min(high, piece.high)
        ]
        for number, (corners, height) in enumerate(zip(densities, heights, strict=True), 1)
    ]


def areas(curves: Sequence[Sequence[Piece]]) -> Vec:
    return Vec(total(piece.area() for piece in curve) for curve in curves)
