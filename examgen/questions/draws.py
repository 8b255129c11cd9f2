"""Random numbers of the sorts that can be worked by hand."""

from fractions import Fraction
from itertools import pairwise
from random import Random

from solvers.matrices import Mat, Vec


def integer_vector(rng: Random, low: int, high: int, dimension: int = 2) -> Vec:
    return Vec([rng.randint(low, high) for _ in range(dimension)])


def integer_points(rng: Random, count: int, low: int, high: int, dimension: int = 2) -> Mat:
    """Distinct points with whole coordinates from `low` to `high`."""
    side = high - low + 1
    cells = rng.sample(range(side**dimension), count)
    return Mat([low + cell // side**axis % side for axis in range(dimension)] for cell in cells)


def probabilities(rng: Random, count: int, parts: int = 20) -> Vec:
    """Positive multiples of 1/`parts` that sum to 1."""
    cuts = [0, *sorted(rng.sample(range(1, parts), count - 1)), parts]
    return Vec([Fraction(high - low, parts) for low, high in pairwise(cuts)])
