"""Feature selection and extraction."""

from itertools import accumulate

from solvers.matrices import Vec
from solvers.numbers import Num, Undefined, tied


def running_totals(shares: Vec) -> Vec:
    return Vec(accumulate(shares))


def components_needed(cumulative: Vec, threshold: Num) -> int:
    """The smallest k whose cumulative share is strictly over the threshold."""
    for k, share in enumerate(cumulative, 1):
        if share > threshold and not tied(share, threshold):
            return k
    raise Undefined("domain")
