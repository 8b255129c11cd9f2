"""Whole points in two groups, with a whole mean and principal axes that can be found by hand."""

import math
from functools import cache
from itertools import product
from random import Random

from solvers.unimodal import histogram, valleys

Point = tuple[int, int]
WIDTH = 2
_EDGE_MARGIN = 0.06


def _turned(point: Point, axis: Point) -> Point:
    """Coordinates along and across the axis, times its length."""
    (x, y), (a, b) = point, axis
    return a * x + b * y, a * y - b * x


@cache
def _sides(axis: Point, side_by_side: bool) -> tuple[list[Point], list[Point], dict[Point, int]]:
    """Where the two groups may lie, and what each place adds to the scatter between the axes."""
    near, far, cross = list[Point](), list[Point](), dict[Point, int]()
    for point in product(range(-6, 7), range(-6, 7)):
        turned = _turned(point, axis)
        along, across = (value / math.hypot(*axis) for value in turned)
        if side_by_side:
            side, allowed = across, 1.3 < abs(across) < 2.9 and abs(along) < 5.1
        else:
            side, allowed = along, 1.3 < abs(along) < 5.1 and abs(across) < 2.3
        if allowed:
            (near if side < 0 else far).append(point)
            cross[point] = turned[0] * turned[1]
    return near, far, cross


def _offsets(rng: Random, axis: Point, side_by_side: bool) -> list[Point]:
    """Eight points that sum to zero, and whose scatter matrix has `axis` as its first axis."""
    near, far, cross = _sides(axis, side_by_side)
    while True:
        one, other = (near, far) if rng.random() < 0.5 else (far, near)
        points = rng.sample(one, 3) + rng.sample(other, 3)
        x, y = map(sum, zip(*points, strict=True))
        owed = -sum(cross[point] for point in points)
        for seventh in one:
            last = (-x - seventh[0], -y - seventh[1])
            if cross.get(last) == owed - cross[seventh]:
                found = [*points, seventh, last]
                along, across = (sum(_turned(p, axis)[i] ** 2 for p in found) for i in (0, 1))
                if len(set(found)) == len(found) and along > 1.2 * across:
                    return found


def _has_valleys(points: list[Point], axis: Point, count: int) -> bool:
    """Whether the histogram has so many valleys, with no projection near a bin's edge."""
    length = math.copysign(math.hypot(*axis), axis[0])
    values = [_turned(point, axis)[0] / length for point in points]
    if any(abs(math.remainder(value, WIDTH)) < _EDGE_MARGIN for value in values):
        return False
    return len(valleys(histogram(values, WIDTH))) == count


def two_groups(rng: Random, axis: Point, side_by_side: bool) -> list[Point]:
    """Groups that part along the axis or, if `side_by_side`, only across it."""
    while True:
        offsets = _offsets(rng, axis, side_by_side)
        for _ in range(12):
            x, y = rng.randint(0, 7), rng.randint(0, 7)
            points = [(x + a, y + b) for a, b in offsets]
            if _has_valleys(points, axis, 0 if side_by_side else 1) and (
                not side_by_side or _has_valleys(points, (axis[1], -axis[0]), 1)
            ):
                return rng.sample(points, len(points))
