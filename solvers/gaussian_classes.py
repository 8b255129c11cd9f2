"""Discriminants, distances and decision surfaces of normally distributed classes."""

import math
from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from typing import Literal, TypeAlias

from solvers.formulas import ClosedForm, Formula, apply, as_formula, closed_form, sqrt
from solvers.matrices import Mat, Vec
from solvers.normal_tables import logarithm
from solvers.numbers import Num, Undefined, ratio, total
from solvers.polynomials import Monomial, coefficients, coordinates, linear_form, polynomial

Conic: TypeAlias = Literal["line", "ellipse", "parabola", "hyperbola"]


def normal_density(x: float, mean: Num, variance: Num) -> float:
    return math.exp(-((x - mean) ** 2) / (2 * variance)) / math.sqrt(math.tau * variance)


def mahalanobis_distances(x: Vec, means: Mat, inverse: Mat) -> Vec:
    return Vec(sqrt((x - mean) @ (inverse @ (x - mean))) for mean in means)


def plus_logarithm(number: Num, logarithm: Num) -> Num:
    """The sum, which prints as `2 + ln 3` while both terms are exact."""
    if isinstance(logarithm, ClosedForm) and not isinstance(number, float):
        return closed_form(as_formula(number) + logarithm) if number else logarithm
    return total([number, logarithm])


def linear_bias(weights: Vec, centre: Vec, log_prior: Num) -> Num:
    """-wᵀc/2 + ln P. For one class c is its mean; for a pair, the sum of their means."""
    return plus_logarithm(-(weights @ centre) / 2, log_prior)


def linear_discriminant(weights: Vec, bias: Num) -> Formula:
    """wᵀx + bias, keeping a bias such as `ln 3 - 2` in its exact form."""
    if isinstance(bias, ClosedForm):
        return linear_form(weights, 0) + bias
    return linear_form(weights, bias)


def bisector_of(first: Vec, second: Vec) -> Formula:
    """Zero where the two points are equally far, and positive nearer the first."""
    return linear_form(first - second, (second @ second - first @ first) / 2)


def class_constant(prior: Num, determinant: Num, rounded: bool = False) -> Num:
    return total([logarithm(prior, rounded), -logarithm(determinant, rounded) / 2])


def _exponent(mean: Vec, inverse: Mat) -> dict[Monomial, Num]:
    """Each coefficient of -(x - m)ᵀA(x - m)/2. A student's A need not be symmetric."""
    terms: dict[Monomial, list[Num]] = defaultdict(list)
    features = list(zip(coordinates(len(mean)), mean, strict=True))
    for (x, m), row in zip(features, inverse / 2, strict=True):
        for (y, n), half in zip(features, row, strict=True):
            terms[min(x, y), max(x, y)].append(-half)
            terms[x,].append(half * n)
            terms[y,].append(half * m)
            terms[()].append(-half * m * n)
    return {monomial: apply("add", summands) for monomial, summands in terms.items()}


def quadratic_discriminant(mean: Vec, inverse: Mat, constant: Num) -> Formula:
    """-(x - μ)ᵀΣ⁻¹(x - μ)/2 + constant, multiplied out."""
    terms = _exponent(mean, inverse)
    return polynomial({**terms, (): total([terms[()], constant])})


def _coefficients_of(formula: Formula, monomials: Sequence[Monomial]) -> list[Num]:
    """The coefficients of these monomials, which must be all that the formula has."""
    terms = coefficients(formula)
    if terms is None or terms.keys() - set(monomials):
        raise Undefined("domain")
    return [terms.get(monomial, Fraction(0)) for monomial in monomials]


def quadratic_coefficients(formula: Formula) -> Vec:
    """(a, b, c) of a x² + b x + c."""
    return Vec(_coefficients_of(formula, [("x", "x"), ("x",), ()]))


def sign_changes(formula: Formula) -> Vec:
    """Where a polynomial in x, of degree at most 2, changes sign, from left to right."""
    a, b, c = quadratic_coefficients(formula)
    if a == 0 and b != 0:
        return Vec([ratio(-c, b)])
    if (discriminant := total([b * b, -4 * a * c])) <= 0:
        raise Undefined("no_boundary")
    root = sqrt(discriminant)
    return Vec(sorted(total([-b, side * root]) / (2 * a) for side in (1, -1)))


def conic_coefficients(formula: Formula) -> Vec:
    """Those of x1², x1 x2, x2², x1, x2 and 1."""
    monomials = [("x1", "x1"), ("x1", "x2"), ("x2", "x2"), ("x1",), ("x2",), ()]
    return Vec(_coefficients_of(formula, monomials))


def conic_kind(formula: Formula) -> Conic:
    """The curve on which a polynomial in x1 and x2 is zero. A circle counts as an ellipse."""
    a, b, c, d, e, f = conic_coefficients(formula)
    if not (a or b or c):
        if not (d or e):
            raise Undefined("no_boundary")
        return "line"
    discriminant = total([b * b, -4 * a * c])
    determinant = total([-discriminant * f, b * d * e, -a * e * e, -c * d * d])
    if discriminant < 0:
        if a * determinant >= 0:
            raise Undefined("no_boundary")
        return "ellipse"
    if determinant == 0:
        parallel = discriminant == 0
        if parallel and total([d * d, e * e, -4 * (a + c) * f]) <= 0:
            raise Undefined("no_boundary")
        raise Undefined("line_pair")
    return "hyperbola" if discriminant > 0 else "parabola"
