"""A key that has an exact form keeps it, written as a textbook would write it."""

import math
from fractions import Fraction as F

import pytest
import sympy

from examgen.answers.kinds import Expression
from examgen.answers.printing import as_text
from solvers import boosting, clustering, ho_kashyap, max_min, separability, splits
from solvers.calculus import differentiated, summed
from solvers.density import window_volume
from solvers.eigen import eigenvalues
from solvers.features import running_totals, unit_vector
from solvers.formulas import apply, as_formula, ln, sqrt
from solvers.gaussian_classes import bisector_of, linear_discriminant, plus_logarithm
from solvers.hyperplanes import signed_distance
from solvers.karhunen_loeve import projected
from solvers.likelihood import Likelihood, estimator_of
from solvers.log_likelihoods import DERIVATIONS
from solvers.matrices import Mat, Vec
from solvers.numbers import total
from solvers.polynomials import coefficients, expanded
from solvers.svm import Kernel
from solvers.symbolic import formula_from_sympy, to_sympy

read = Expression("x", "y").read
HALF, POINTS = F(1, 2), Mat([[0, 0], [1, 1], [2, -4]])


def logs(*numbers):
    return Vec(map(ln, numbers))


WRITTEN = [
    (lambda: [*map(sqrt, (12, F(1, 2), F(8, 9), F(9, 4), 2))],
     "[2*sqrt(3), sqrt(2)/2, 2*sqrt(2)/3, 1.5, sqrt(2)]"),
    (lambda: [sqrt(999_999), sqrt(10**6 + 1), sqrt(2.0), sqrt(F(10**8, 9))],
     "[3*sqrt(111111), 1000, 1.414, 10000/3]"),
    (lambda: [ln(3), ln(F(1, 3)), ln(3.0), ln(1)], "[ln(3), ln(1/3), 1.099, 0]"),
    (lambda: [boosting.vote_weight(e) for e in (F(1, 4), 0.25)], "[ln(3)/2, 0.5493]"),
    (lambda: boosting.reweighted(boosting.equal_weights(4), [2], ln(3) / 2),
     "[1/6, 0.5, 1/6, 1/6]"),
    (lambda: boosting.reweighted(boosting.equal_weights(2), [2], 0.5), "[0.2689, 0.7311]"),
    (lambda: clustering.fuzzy_weights(Mat([[F(1, 3)]]), 6), "[[1/729]]"),
    (lambda: clustering.fuzzy_weights(Mat([[F(1, 3)]]), 7), "[[0.0004572]]"),
    (lambda: [window_volume("ball", 2, r) for r in (1, HALF, 0, sqrt(2))],
     "[pi, 0.25*pi, 0, 2*pi]"),
    (lambda: [window_volume("ball", d, F(1, 3)) for d in (1, 3, 4)], "[2/3, 4/81*pi, 0.06092]"),
    (lambda: [window_volume("ball", 2, 1.5), window_volume("cube", 2, F(1, 3))], "[7.069, 4/9]"),
    (lambda: eigenvalues(Mat([[2, 1, 1], [1, 2, 1], [1, 1, 2]]) / 3), "[4/3, 1/3, 1/3]"),
    (lambda: eigenvalues(Mat([[1, 1, 1]] * 3)), "[3, 0, 0]"),
    (lambda: eigenvalues(Mat([[2, 1, 0], [1, 2, 1], [0, 1, 2]]) / 3), "[1.138, 2/3, 0.1953]"),
    (lambda: [running_totals(Vec(v)) for v in ([F(1, 3), HALF], [0.25, 0.5])],
     "[[1/3, 5/6], [0.25, 0.75]]"),
    (lambda: unit_vector(Vec([0, -1, 2])), "[0, sqrt(5)/5, -2*sqrt(5)/5]"),
    (lambda: unit_vector(Vec([F(1, 10), F(1, 10)])), "[sqrt(2)/2, sqrt(2)/2]"),
    (lambda: [signed_distance(g, Vec([1, 1])) for g in (-1, 0, HALF)],
     "[-sqrt(2)/2, 0, sqrt(2)/4]"),
    (lambda: projected(POINTS / 4, unit_vector(Vec([1, 2]))), "[0, 3*sqrt(5)/20, -3*sqrt(5)/10]"),
    (lambda: projected(POINTS, Vec([1, 2])), "[0, 3, -6]"),
    (lambda: projected(POINTS, Vec([math.cos(1), math.sin(1)])), "[0, 1.382, -2.285]"),
    (lambda: [plus_logarithm(x, ln(3)) for x in (2, 0, 2.0)], "[2 + ln(3), ln(3), 3.099]"),
    (lambda: [linear_discriminant(Vec([1, -2]), b) for b in (ln(3), 3)],
     "[x1 - 2*x2 + ln(3), x1 - 2*x2 + 3]"),
    (lambda: bisector_of(Vec([3, 1]), Vec([1, 1])), "2*x1 - 4"),
    (lambda: max_min.share_of_farthest(POINTS, max_min.distances_from(POINTS, 1), HALF), "sqrt(5)"),
    (lambda: max_min.share_of_farthest(POINTS, Vec([0, 1, 5]), F(1, 3)), "5/3"),
    (lambda: [separability.overlap_distance(p) for p in (F(1, 3), 1 - 1e-15)], "[-ln(1/3), 0]"),
    (lambda: separability.chernoff_terms(Vec([HALF]), Vec([F(1, 4)]), HALF), "[sqrt(2)/4]"),
    (lambda: separability.weighted_logs(Vec([1, 2]), logs(4, F(3, 16))), "-6*ln(2) + 2*ln(3)"),
    (lambda: separability.weighted_logs(Vec([2, 2]), logs(6, F(1, 3))), "2*ln(2)"),
    (lambda: separability.weighted_logs(Vec([1, 1]), logs(2, HALF)), "0"),
    (lambda: separability.weighted_logs(Vec([1, 1]), logs(2, F(1, 5))), "-0.9163"),
    (lambda: separability.weighted_logs(Vec([1, 1]), Vec([ln(2), sqrt(2)])), "2.107"),
    (lambda: [splits.entropy_of([2, 1, 1, 0]) / 9, splits.entropy_of([1, 2])], "[1/6, 0.9183]"),
    (lambda: [apply("exp", [F(0)]) / 3, (apply("ln", [F(1)]) + 1) / 3], "[1/3, 1/3]"),
    (lambda: [read(f).at({}) for f in ("(2/3)^2", "(2/3)^(-3)", "(1/9)^(1/2)")],
     "[4/9, 3.375, 0.3333]"),
    (lambda: [expanded(read(f)) for f in ("(x-1)^2", "x-x", "y*x/2-x", "1/x")],
     "[x^2 - 2*x + 1, 0, 0.5*x*y - x, 1/x]"),
    (lambda: [summed([read(f) for f in fs]) for fs in ("", "0x", "x0y")], "[0, x, x + y]"),
    (lambda: [differentiated(read(f)) for f in ("3x+2", "x", "pi", "x*x", "e^x")],
     "[3, 1, 0, x + x, exp(x)]"),
    (lambda: [Likelihood("exponential", 4, 1, 0).formula(k) for k in range(3)],
     "[4*ln(theta) - theta, 4/theta - 1, -4/theta^2]"),
    (lambda: Likelihood("bernoulli", 4, 0, 0).formula(), "4*ln(1 - theta)"),
    (lambda: DERIVATIONS["normal"].general(1), "-N/(2*theta) + T/(2*theta^2)"),
    (lambda: [estimator_of("binomial", 3), estimator_of("poisson", 0, N=5)], "[T/(N*3), T/5]"),
    (lambda: [estimator_of(name, 3, N=1) for name in ("erlang", "poisson")], "[3/T, T]"),
    (lambda: [Kernel(name).formula(Vec([1, 2])) for name in ("linear", "polynomial")],
     "[x1 + 2*x2, (x1 + 2*x2 + 1)^2]"),
    (lambda: Kernel("gaussian").formula(Vec([1])), "exp(-((x - 1)^2)/2)"),
]  # fmt: skip


@pytest.mark.parametrize(("work", "text"), WRITTEN, ids=[text for _, text in WRITTEN])
def test_how_it_is_written(work, text):
    assert as_text(work()) == text


@pytest.mark.parametrize(
    "text",
    [
        "x^3 - 2/x",
        "sqrt(x)*ln(3x)",
        "x^x",
        "2^(3x)",
        "sin(2x)/cos(x)",
        "tanh(x^2)",
        "|1-3x|",
        "-e^(2x)*pi",
    ],
)
def test_derivatives_are_sympys_and_cross_the_bridge_unchanged(text):
    formula, x = read(text), sympy.Symbol("x", positive=True)
    crossed = to_sympy(formula, positive=True)
    for at in (0.3, 1.7):
        assert formula_from_sympy(crossed).at({"x": at}) == pytest.approx(formula.at({"x": at}))
        assert differentiated(formula).at({"x": at}) == pytest.approx(
            float(crossed.diff(x).subs(x, at))
        )


def test_the_bridge_keeps_exact_numbers_exact_and_formulas_tidy():
    x = sympy.Symbol("x")
    tidy = {-2 * x / 3: "-2*x/3", 1 / x: "1/x", sympy.sqrt(x): "sqrt(x)", x**3: "x^3"}
    tidy |= {sympy.E * x: "e*x", sympy.pi + x: "x + pi", sympy.Float(0.25): "0.25"}
    assert {e: as_text(formula_from_sympy(e)) for e in tidy} == tidy
    numbers = [sqrt(8), F(1, 3), 0.25, read("e"), read("pi")]
    assert [str(to_sympy(n))[:9] for n in numbers] == ["2*sqrt(2)", "1/3", "0.2500000", "E", "pi"]


def test_what_counts_as_a_polynomial():
    degrees = {"x^12": 12, "x^1": 1, "x^6*y^6": 12, "x*pi/2": 1, "sqrt(4)*x": 1, "(x+1)^2-x^2": 1}
    assert {text: max(map(len, coefficients(read(text)))) for text in degrees} == degrees
    others = ["x^13", "x^6*y^7", "x^1.5", "x^(-1)", "x^0", "2^x", "x/(x+1)", "sqrt(x)", "1/(x+2)"]
    assert [text for text in others if coefficients(read(text)) is not None] == []


def test_floats_that_cancel_to_noise_are_zero_and_a_small_sum_is_not():
    assert (
        total([0.1, 0.2, -0.3])
        == total([F(3, 10), -0.1, -0.2])
        == total([1e6 + 0.1, -1e6, -0.1])
        == 0
    )
    assert total([1e-20, 1e-20]) == 2e-20
    assert total([1.0, 1e-11, -1.0]) == pytest.approx(1e-11, rel=1e-3, abs=0)
    assert total(F(1, n) for n in range(1, 99)) == sum(F(1, n) for n in range(1, 99))


def test_fractions_too_long_to_be_of_use_become_floats():
    def margin(bottom):
        return ho_kashyap.raised_margins(Vec([1]), Vec([F(1, bottom)]), HALF)[0]

    assert [type(margin(bottom)) for bottom in (10**9 - 1, 10**9, 10**9 + 1)] == [F, float, float]
    powers = [(as_formula(F(1001, 1000)) ** n).at({}) for n in (199, 201, -199, -201)]
    assert [*map(type, powers)] == [F, float, F, float]
    assert [type(apply("mul", [powers[0], other])) for other in (F(3), powers[0])] == [F, float]
