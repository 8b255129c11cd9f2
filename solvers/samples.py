"""Statistics of a set of samples, held a sample a row."""

from solvers.formulas import sqrt
from solvers.matrices import Mat, Vec
from solvers.numbers import Num, average


def mean(samples: Mat) -> Vec:
    return Vec(average(column) for column in samples.T)


def centred(samples: Mat, centre: Vec) -> Mat:
    return Mat(sample - centre for sample in samples)


def scatter(samples: Mat, centre: Vec) -> Mat:
    """The sum of (x - centre)(x - centre)ᵀ, divided by nothing."""
    columns = centred(samples, centre).T
    return Mat(columns @ column for column in columns)


def norm(vector: Vec) -> Num:
    return sqrt(vector @ vector)


def squared_distance(a: Vec, b: Vec) -> Num:
    difference = a - b
    return difference @ difference


def distance(a: Vec, b: Vec) -> Num:
    return sqrt(squared_distance(a, b))
