"""The geometry of linear discriminants. A plane is a Vec of the weights, then the bias."""

from collections.abc import Sequence

from solvers.formulas import Formula, as_formula, closed_form, sqrt
from solvers.matrices import Mat, Vec
from solvers.numbers import Num, Undefined, argmax, ratio, total
from solvers.polynomials import coefficients, linear_form, value_at
from solvers.samples import norm


def score(plane: Vec, x: Vec) -> Num:
    return plane @ Vec([*x, 1])


def class_by_sign(value: Num) -> int:
    return argmax([value, 0])


def signed_distance(value: Num, normal: Vec) -> Num:
    """g(x)/‖w‖, which prints as a surd."""
    size = sqrt(ratio(value * value, normal @ normal))
    return size if value >= 0 else closed_form(-as_formula(size))


def foot_of_perpendicular(x: Vec, normal: Vec, distance: Num) -> Vec:
    stride = ratio(distance, norm(normal))
    return Vec(total([entry, -stride * w]) for entry, w in zip(x, normal, strict=True))


def normal_of(plane: Vec) -> Vec:
    if not any(plane[:-1]):
        raise Undefined("no_boundary")
    return plane[:-1]


def equation_of(plane: Vec) -> Formula:
    """The side that equals 0."""
    return linear_form(normal_of(plane), plane[-1])


def is_linear(formula: Formula) -> bool:
    terms = coefficients(formula)
    return terms is not None and all(len(monomial) < 2 for monomial in terms)


def plane_of(linear: Formula, dimension: int) -> Vec:
    bias = value_at(linear, [0] * dimension)
    return Vec([*(value_at(linear, axis) - bias for axis in Mat.identity(dimension)), bias])


def intersection(planes: Mat) -> Vec:
    """The one point on all of d planes in d dimensions."""
    normals = Mat(plane[:-1] for plane in planes)
    if normals.det() == 0:
        raise Undefined("no_single_point")
    return normals.solve(-planes.T[-1])


def clipped(polygon: Sequence[Vec], plane: Vec) -> list[Vec]:
    """The part of a convex polygon on the plane's positive side."""
    kept = []
    for start, end in zip(polygon, [*polygon[1:], *polygon[:1]], strict=True):
        here, there = score(plane, start), score(plane, end)
        if here >= 0:
            kept.append(start)
        if here * there < 0:
            kept.append(start + (end - start) * (here / (here - there)))
    return kept


def decision_regions(functions: Mat, window: Sequence[Vec]) -> list[list[Vec]]:
    """The corners of the part of a convex window in which each function is the largest."""
    regions = []
    for own in functions:
        region = list(window)
        for other in functions:
            region = clipped(region, own - other)
        regions.append(region)
    return regions
