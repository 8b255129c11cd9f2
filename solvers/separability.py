"""Class separability criteria, from scatter matrices and from probability distributions."""

import math
from collections.abc import Sequence

from solvers.formulas import ClosedForm, Formula, apply, as_formula, closed_form, ln, sqrt
from solvers.matrices import Mat, Vec
from solvers.numbers import Num, Undefined, ratio, tied, total
from solvers.polynomials import Monomial, coefficients, polynomial


def weighted_sum(matrices: Sequence[Mat], weights: Sequence[Num]) -> Mat:
    first, *others = (matrix * weight for matrix, weight in zip(matrices, weights, strict=True))
    return sum(others, first)


def between_scatter(means: Mat, centre: Vec, weights: Sequence[Num]) -> Mat:
    return weighted_sum([(mean - centre).outer(mean - centre) for mean in means], weights)


def determinant_ratio(matrix: Mat, within: Mat) -> Num:
    if (bottom := within.det()) == 0:
        raise Undefined("singular")
    return ratio(matrix.det(), bottom)


def log_determinant_ratio(between: Mat, within: Mat) -> Num:
    if (quotient := determinant_ratio(between, within)) == 0:
        raise Undefined("singular_between")
    return ln(quotient)


def chernoff_terms(p1: Vec, p2: Vec, s: Num) -> Vec:
    """p1^s p2^(1-s) at each value of a discrete feature."""
    return Vec(
        sqrt(a * b) if 2 * s == 1 else math.pow(a, s) * math.pow(b, 1 - s)
        for a, b in zip(p1, p2, strict=True)
    )


def overlap_distance(overlap: Num) -> Num:
    """-ln of the summed terms: 0 for equal distributions, infinite for disjoint ones."""
    if overlap == 0:
        raise Undefined("disjoint")
    if overlap < 0:
        raise Undefined("domain")
    if tied(overlap, 1):
        return 0
    return -ln(overlap) if isinstance(overlap, float) else closed_form(-as_formula(ln(overlap)))


def weighted_logs(weights: Vec, logs: Vec) -> Num:
    """`weights @ logs`, as a ln 2 + b ln 3 where the logarithms are exact and come to that."""
    multiples: dict[int, Num] = {2: 0, 3: 0}
    for weight, log in zip(weights, logs, strict=True):
        if not isinstance(log, ClosedForm) or log.form.op != "ln":
            return weights @ logs
        for whole, sign in zip(log.form.args[0].leaf.as_integer_ratio(), (1, -1), strict=True):
            for prime in multiples:
                while whole % prime == 0:
                    whole //= prime
                    multiples[prime] += sign * weight
            if whole != 1:
                return weights @ logs
    terms = [as_formula(c) * as_formula(ln(prime)) for prime, c in multiples.items() if c]
    return closed_form(sum(terms[1:], terms[0])) if terms else 0


def blended_variance(variances: Vec, s: Num) -> Num:
    return (1 - s) * variances[0] + s * variances[1]


def gaussian_chernoff_terms(means: Vec, variances: Vec, s: Num) -> Vec:
    """The parts of -ln ∫ p1^s p2^(1-s) dx due to unequal means and to unequal variances."""
    blend = blended_variance(variances, s)
    from_means = s * (1 - s) * (means[0] - means[1]) ** 2 / (2 * blend)
    from_variances = total([(1 - s) * ln(blend / variances[0]), s * ln(blend / variances[1])]) / 2
    return Vec([from_means, from_variances])


def discrete_log_ratios(p1: Vec, p2: Vec) -> Vec:
    """ln(p1/p2) at each value. One that neither class takes counts as 0."""
    pairs = list(zip(p1, p2, strict=True))
    if any(a != b and a * b == 0 for a, b in pairs):
        raise Undefined("one_sided")
    return Vec(0 if a == b else ln(a / b) for a, b in pairs)


def gaussian_log_ratio(means: Vec, variances: Vec) -> Formula:
    """ln(p1/p2), multiplied out."""
    (m1, m2), (v1, v2) = means, variances
    k1, k2 = ratio(1, 2 * v1), ratio(1, 2 * v2)
    terms: dict[Monomial, list[Num]] = {
        ("x", "x"): [k2, -k1],
        ("x",): [2 * k1 * m1, -2 * k2 * m2],
        (): [k2 * m2 * m2, -k1 * m1 * m1, ln(v2) / 2, -ln(v1) / 2],
    }
    return polynomial({monomial: apply("add", summands) for monomial, summands in terms.items()})


def quadratic_coefficients(quadratic: Formula) -> Vec:
    """Of x², x and 1."""
    terms, powers = coefficients(quadratic), (("x", "x"), ("x",), ())
    if terms is None or terms.keys() - set(powers):
        raise Undefined("domain")
    return Vec(terms.get(power, 0) for power in powers)


def expected_quadratic(quadratic: Formula, mean: Num, variance: Num) -> Num:
    return quadratic_coefficients(quadratic) @ Vec([mean**2 + variance, mean, 1])
