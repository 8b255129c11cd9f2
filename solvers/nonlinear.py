"""Piecewise linear classifiers and sigmoid networks. Support vector machines are in `svm`."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial

from solvers.density import nearest
from solvers.matrices import Mat, Vec
from solvers.numbers import Num
from solvers.samples import squared_distance

# Net inputs whose sigmoid is a whole number of tenths, to two decimals.
SIGMOID_TABLE: dict[Num, Num] = {
    Fraction(hundredths, 100): Fraction(tenths, 10)
    for tenths, hundredths in enumerate([-220, -140, -85, -40, 0, 40, 85, 140, 220], 1)
}


def by_class(values: Vec, means: Sequence[Mat]) -> list[Vec]:
    """One value a subclass, split into one list a class."""
    remaining = iter(values)
    return [Vec([next(remaining) for _ in subclasses]) for subclasses in means]


def two_smallest(values: Vec) -> list[int]:
    """Their places from 1, in order of place. Only a tie for the second matters."""
    return sorted(nearest(values, 2))


def bisector(a: Vec, b: Vec) -> tuple[Vec, Num]:
    """The weights and bias of ‖x − b‖² − ‖x − a‖², which is positive on the side of a."""
    return (a - b) * 2, b @ b - a @ a


def boundary_pieces(means: Sequence[Mat], low: Vec, high: Vec) -> Iterator[tuple[Vec, Vec]]:
    """The segments of the nearest-subclass boundary inside a box in the plane."""
    walls = [(axis, -(axis @ low)) for axis in Mat.identity(2)]
    walls += [(-axis, axis @ high) for axis in Mat.identity(2)]
    labelled = [(i, mean) for i, subclasses in enumerate(means) for mean in subclasses]
    for place, (i, a) in enumerate(labelled):
        if not (rivals := [b for j, b in labelled[place + 1 :] if j != i]):
            continue
        # Nearest first, since a few near means rule out nearly every bisector.
        others = sorted((mean for _, mean in labelled), key=partial(squared_distance, a))
        sides = walls + [bisector(a, other) for other in others]
        for b in rivals:
            if piece := _clipped((a + b) / 2, Vec([a[1] - b[1], b[0] - a[0]]), sides):
                yield piece


def _clipped(point: Vec, along: Vec, sides: Sequence[tuple[Vec, Num]]) -> tuple[Vec, Vec] | None:
    """The ends of the part of a line on which no side's wᵀx + bias is negative."""
    start: Num = -math.inf
    end: Num = math.inf
    for w, bias in sides:
        slope, height = w @ along, w @ point + bias
        if slope > 0:
            start = max(start, -height / slope)
        elif slope < 0:
            end = min(end, -height / slope)
        if start >= end or (not slope and height < 0):
            return None
    return (point + along * start, point + along * end) if any(along) else None


def net_inputs(weights: Mat, inputs: Vec, bias: Vec | None) -> Vec:
    return weights @ inputs if bias is None else weights @ inputs + bias


def sigmoid(nets: Vec) -> Vec:
    # Neither exponent is positive, so a large net input cannot overflow.
    return Vec(math.exp(min(net, 0)) / (1 + math.exp(min(net, -net))) for net in nets)


def sigmoid_slopes(outputs: Vec) -> Vec:
    """The sigmoid's derivative, from its value."""
    return Vec(output * (1 - output) for output in outputs)
