"""The formulas that the solvers have written out, derived again by sympy."""

import subprocess
import sys
from fractions import Fraction
from random import Random

import pytest
import sympy

from solvers.error_rate import Piece
from solvers.families import FAMILIES
from solvers.gaussian_classes import quadratic_discriminant
from solvers.log_likelihoods import DERIVATIONS
from solvers.matrices import Mat, Vec
from solvers.polynomials import coordinates
from solvers.separability import gaussian_log_ratio
from solvers.symbolic import formula_from_sympy, to_sympy

x, theta, m, N, T = sympy.symbols("x theta m N T", positive=True)


def symbolic(formula):
    return to_sympy(formula, positive=True)


def fractions(rng, count, low=-9):
    return [Fraction(rng.randint(low, 9), rng.randint(1, 4)) for _ in range(count)]


def is_zero(expression):
    return sympy.cancel(sympy.expand(sympy.expand_log(expression, force=True))) == 0


@pytest.mark.parametrize("dimension", [1, 2, 3, 11])
def test_the_quadratic_discriminant(dimension):
    rng = Random(dimension)
    mean, rows = fractions(rng, dimension), [fractions(rng, dimension) for _ in range(dimension)]
    gap = sympy.Matrix(sympy.symbols(coordinates(dimension), positive=True)) - sympy.Matrix(mean)
    expected = -(gap.T * sympy.Matrix(rows) * gap)[0] / 2 + 3
    assert is_zero(symbolic(quadratic_discriminant(Vec(mean), Mat(rows), 3)) - expected)


@pytest.mark.parametrize("seed", range(3))
def test_the_log_ratio_of_two_gaussians(seed):
    rng = Random(seed)
    means, variances = fractions(rng, 2), fractions(rng, 2, low=1)
    first, second = (
        sympy.exp(-((x - mean) ** 2) / (2 * variance)) / sympy.sqrt(2 * sympy.pi * variance)
        for mean, variance in zip(means, variances, strict=True)
    )
    found = gaussian_log_ratio(Vec(means), Vec(variances))
    for at in (-1, 0, 2):
        assert found.at({"x": at}) == pytest.approx(float(sympy.log(first / second).subs(x, at)))


def test_the_area_under_a_line():
    for seed in range(3):
        low, high, slope, intercept = numbers = fractions(Random(seed), 4)
        assert Piece(*numbers).area() == sympy.integrate(slope * x + intercept, (x, low, high))


@pytest.mark.parametrize("name", FAMILIES)
def test_a_familys_log_likelihood_and_estimator(name):
    family, derivation = FAMILIES[name], DERIVATIONS[name]
    log_density, constant = sympy.log(symbolic(family.density)), symbolic(derivation.constant)
    orders = [symbolic(derivation.general(order)) for order in range(3)]
    assert is_zero(symbolic(derivation.log_density) - log_density)
    assert not constant.has(theta)
    # What is linear in N and T, and right for one sample, is right for their sum.
    assert is_zero(orders[0] - N * orders[0].diff(N) - T * orders[0].diff(T))
    assert is_zero(orders[0].subs({N: 1, T: symbolic(family.summand)}) + constant - log_density)
    assert is_zero(orders[0].diff(theta) - orders[1])
    assert is_zero(orders[1].diff(theta) - orders[2])
    assert (derivation.root is None) == bool(family.edge)
    if derivation.root:
        assert is_zero(orders[1].subs(theta, symbolic(derivation.root)))


@pytest.mark.parametrize("name", FAMILIES)
def test_an_authors_formula_crosses_to_sympy_and_back(name):
    density, point = FAMILIES[name].density, {"x": 2, "m": 3, "theta": Fraction(1, 3)}
    assert formula_from_sympy(symbolic(density)).at(point) == pytest.approx(density.at(point))


def test_no_built_in_question_draws_with_sympy_or_numpy():
    script = """
import sys
from examgen.questions.bank import open_bank
from examgen.questions.screening import draw_problem
for question in open_bank():
    for level in question.levels if question.has_numbers else ():
        draw_problem(question, 1, level).values
        assert not {"sympy", "numpy"} & sys.modules.keys(), question.id
"""
    subprocess.run([sys.executable, "-c", script], check=True)
