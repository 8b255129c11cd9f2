"""Feature selection and extraction."""

from itertools import accumulate

from solvers.eigen import eigenvector
from solvers.formulas import as_formula, closed_form, sqrt
from solvers.matrices import Mat, Vec
from solvers.numbers import Num, Undefined, ratio, tied, total


def running_totals(shares: Vec) -> Vec:
    tops, bottom = shares.wholes()
    return Vec.over(accumulate(tops), bottom) if bottom else Vec(accumulate(shares))


def components_needed(cumulative: Vec, threshold: Num, at_least: bool = False) -> int:
    """The smallest k whose cumulative share is over the threshold or, with `at_least`, equals it."""
    for k, share in enumerate(cumulative, 1):
        enough = at_least if tied(share, threshold) else share > threshold
        if enough:
            return k
    raise Undefined("domain")


def standard_deviations(samples: Mat, centre: Vec, divisor: int) -> Vec:
    offsets = Mat(sample - centre for sample in samples).T
    return Vec(sqrt(ratio(column @ column, divisor)) for column in offsets)


def rescaled(samples: Mat, scales: Vec) -> Mat:
    """Each feature divided by its own scale."""
    return Mat(map(ratio, sample, scales) for sample in samples)


def mean_products(centred: Mat, divisor: int) -> Mat:
    """XᵀX over the divisor: the covariance matrix, if X is centred."""
    return centred.T @ centred / divisor


def unit_vector(vector: Vec) -> Vec:
    """Scaled to length 1, with its first non-zero entry positive. Surds stay exact."""
    squared = vector @ vector
    sizes = [sqrt(ratio(entry * entry, squared)) for entry in vector]
    lead = next(entry for entry in vector if entry)
    return Vec(
        size if entry * lead >= 0 else closed_form(-as_formula(size))
        for entry, size in zip(vector, sizes, strict=True)
    )


def principal_axes(cov: Mat, eigenvalue: Num) -> list[Vec]:
    """The unit solution of (C - λI)p = 0, as each row of a 2×2 system gives it.

    The rows agree unless λ is not quite an eigenvalue.
    """
    if len(cov) != 2:
        return [eigenvector(cov, eigenvalue)]
    (a, b), (c, d) = cov
    solutions = [Vec([b, total([eigenvalue, -a])]), Vec([total([eigenvalue, -d]), c])]
    # The row with the smaller diagonal entry loses fewer digits to cancellation.
    ordered = solutions if a <= d else solutions[::-1]
    if not (axes := [unit_vector(solution) for solution in ordered if any(solution)]):
        raise Undefined("repeated_eigenvalue")
    return axes
