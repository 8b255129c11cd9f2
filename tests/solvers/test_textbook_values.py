"""Solvers whose results reach only a figure, a guard or the working, against known values."""

import math
from fractions import Fraction

import pytest
from scipy.stats import beta

from solvers.conjugate import beta_density
from solvers.density import window_volume
from solvers.edits import Costs, edit_table
from solvers.formulas import as_formula, sqrt
from solvers.hyperplanes import decision_regions
from solvers.likelihood import Likelihood
from solvers.matrices import Mat, Vec
from solvers.polynomials import coefficients, linear_form
from solvers.selection import Sequential
from solvers.svm import hard_margin_plane


@pytest.mark.parametrize(("a", "b"), [(1, 1), (3, 2), (2, 7)])
def test_the_beta_density(a, b):
    assert math.isclose(beta_density(Vec([a, b]), 0.3), beta.pdf(0.3, a, b))


def test_the_widest_margin_is_midway_between_the_nearest_samples():
    samples = Mat([[7, 1], [3, 0], [1, 0], [-4, 2]])
    assert hard_margin_plane(samples, Vec([1, 1, -1, -1])) == (Vec([1, 0]), -2)


def test_the_usual_costs_give_levenshteins_distance():
    for x, y in [("kitten", "sitting"), ("sitting", "kitten")]:
        assert edit_table(x, y, Costs())[-1][-1] == 3


def test_a_backward_search_never_removes_its_last_feature():
    moves = Sequential(features=4, keep=1, plus=1, minus=2).additions()
    sizes = [4 + sum(1 if adds else -1 for adds in moves[: n + 1]) for n in range(len(moves))]
    assert sizes == [3, 2, 3, 2, 1, 2, 1]


def test_a_disc_of_radius_root_five_has_the_exact_area_five_pi():
    area = window_volume("ball", 2, sqrt(5))
    assert math.isclose(area, 5 * math.pi)
    assert {node.leaf for node in as_formula(area).walk() if not node.args} == {5, "pi"}


@pytest.mark.parametrize(("family", "inside"), [("exponential", [0.5, 1, 2]), ("bernoulli", [0.5])])
def test_a_rate_is_positive_and_a_chance_is_also_under_one(family, inside):
    assert list(filter(Likelihood(family, 4, 2, 1).allows, [-0.5, 0, 0.5, 1, 2])) == inside


def test_an_odd_root_of_a_negative_number_is_negative():
    assert math.isclose((as_formula(-8) ** Fraction(1, 3)).at({}), -2)


def test_a_product_too_long_to_multiply_out_is_left_as_it_is():
    short, long = linear_form([1] * 19, 1), linear_form([1] * 20, 1)
    assert len(coefficients(short * short)) == math.comb(21, 2)
    assert coefficients(long * long) is None


def test_two_opposed_functions_halve_the_window():
    window = Mat([[-1, -1], [1, -1], [1, 1], [-1, 1]])
    regions = decision_regions(Mat([[1, 0, 0], [-1, 0, 0]]), window)
    assert [set(map(tuple, region)) for region in regions] == [
        {(x, y) for x in (0, side) for y in (-1, 1)} for side in (1, -1)
    ]
