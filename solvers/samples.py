"""Statistics of a set of samples, held a sample a row."""

from operator import mul

from solvers.formulas import sqrt
from solvers.matrices import Mat, Vec
from solvers.numbers import Num, average


def mean(samples: Mat) -> Vec:
    rows, bottom = samples.wholes()
    if rows and bottom:
        return Vec.over(map(sum, zip(*rows, strict=True)), bottom * len(rows))
    return Vec(average(column) for column in samples.T)


def centred(samples: Mat, centre: Vec) -> Mat:
    return Mat(sample - centre for sample in samples)


def scatter(samples: Mat, centre: Vec) -> Mat:
    """The sum of (x - centre)(x - centre)ᵀ, divided by nothing."""
    (rows, b), (middle, d) = samples.wholes(), centre.wholes()
    if rows and b and d:
        pairs = zip(zip(*rows, strict=True), middle, strict=True)
        gaps = [[x * d - m * b for x in column] for column, m in pairs]
        return Mat([Vec.over([sum(map(mul, u, v)) for v in gaps], (b * d) ** 2) for u in gaps])
    columns = centred(samples, centre).T
    return Mat(columns @ column for column in columns)


def norm(vector: Vec) -> Num:
    return sqrt(vector @ vector)


def squared_distance(a: Vec, b: Vec) -> Num:
    difference = a - b
    return difference @ difference


def distance(a: Vec, b: Vec) -> Num:
    return sqrt(squared_distance(a, b))
