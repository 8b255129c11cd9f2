"""Floats, near misses and wrong shapes, such as a student's own values bring."""

import math
from fractions import Fraction as F

import numpy as np
import pytest

from solvers import eigen, error_rate, features, hierarchy, linear, mixtures, neighbours, samples
from solvers.calculus import first_root
from solvers.conics import landmarks
from solvers.formulas import as_formula, ln, sqrt
from solvers.gaussian_classes import class_constant, linear_discriminant
from solvers.karhunen_loeve import projected
from solvers.matrices import Mat, Vec
from solvers.numbers import Undefined, total
from solvers.polynomials import expanded, linear_form
from solvers.symbolic import to_sympy
from tests.support import assert_close, floats

EXACT = Mat([[F(1, 2), 3], [-1, F(2, 3)], [4, 1]])


@pytest.mark.parametrize(("first", "second"), [(1, 1.0), (1.0, 1), (1.0, 1.0), (1, 1)])
def test_arithmetic_on_floats_beside_fractions_is_numpys(first, second):
    points, centre = EXACT * first, Vec([F(1, 4), -2]) * second
    x, m = floats(points), floats(centre)
    assert_close(floats(samples.scatter(points, centre)), (x - m).T @ (x - m))
    assert_close(floats(samples.mean(points)), x.mean(0))
    assert_close(floats(points[:2].solve(centre)), np.linalg.solve(x[:2], m))
    assert_close(floats(points[0] / centre[0]), x[0] / m[0])
    assert_close(floats(points[0].times(centre)), x[0] * m)
    assert list(np.sign(floats(linear.signed_scores(points, centre)))) == list(np.sign(x @ m))
    assert isinstance((points[0] / centre[0])[0], F) == (type(first) is type(second) is int)
    assert_close(floats(neighbours.squared_distance_table(points)), ((x[:, None] - x) ** 2).sum(2))


def test_a_slice_of_a_worked_vector_equals_a_fresh_one():
    for entries in ([F(1, 2), 1, 3], [2, 4, 6], [0.5, 1, 3]):
        worked = Vec(entries) * 1
        worked.wholes()
        fresh = Vec(entries[1:]) * 1
        assert worked[1:] == fresh == Vec(entries[1:]) * 1.0
        assert worked[1:] + fresh == fresh * 2 != tuple(fresh * 2)


@pytest.mark.parametrize(
    "work",
    [
        lambda: Mat([[1, 2], [3]]),
        lambda: Mat([[1], [2, 3]]),
        EXACT.det,
        EXACT.T.det,
        EXACT.inverse,
        EXACT.T.inverse,
        lambda: EXACT @ Vec([1]),
        lambda: linear.signed_scores(EXACT, Vec([1, 2, 3])),
    ],
)
def test_a_wrong_shape_is_refused(work):
    with pytest.raises(ValueError, match=r"different lengths|not a square"):
        work()


def test_no_rows_have_no_columns_and_a_singular_float_matrix_no_inverse():
    assert Mat([]).shape == (0, 0)
    with pytest.raises(Undefined):
        Mat([[0.1, 0.2], [0.3, 0.6]]).inverse()


def test_an_eigenvalue_is_a_fraction_only_if_it_is_exactly_that():
    cov = Mat([[2, 1, 0], [1, 2, F(1, 10**4)], [0, F(1, 10**4), 7]])
    assert_close(floats(eigen.eigenvalues(cov)), np.linalg.eigvalsh(floats(cov))[::-1], 1e-13)
    assert eigen.eigenvalues(Mat([[0.1] * 3] * 3))[1:] == Vec([0, 0])
    assert eigen.eigenvalues(Mat.diagonal_of([F(1, 1009), 2.5])) == Vec([2.5, F(1, 1009)])


def test_a_rough_eigenvalue_gives_the_axis_of_the_nearest_true_one():
    for a, d in ((5, 2), (2, 5)):
        cov = Mat([[a, 2], [2, d]])  # its eigenvalues are 6 and 1
        axis = np.array([2, 1] if a > d else [1, 2]) / 5**0.5
        assert_close(floats(eigen.eigenvector(cov, 3.6)), axis)
        assert abs(floats(eigen.eigenvector(cov, 3.4)) @ axis) < 1e-9
        better, worse = abs(floats(features.principal_axes(cov, 6.1)) - axis).sum(1)
        assert better < worse < 0.1


def test_a_sample_far_from_every_component_belongs_to_the_nearest():
    shares = mixtures.responsibilities(Vec([-90, 90]), Vec([0.5, 0.5]), Vec([0, 1]), Vec([1, 1]))
    assert_close(floats(shares), np.eye(2))


def test_small_numbers_are_not_taken_for_zero():
    assert [linear.side_of_threshold(y, 0, Vec([0.1, -0.1])) for y in (0.1, -0.1)] == [1, 2]
    assert sorted(landmarks([100, 0, -100, 0, 0, -1]))[2:4] == [(-0.1, 0), (0.1, 0)]
    assert total([F(1, 2), math.inf]) == math.inf
    assert total([F(1, 2), 0.25, -0.25]) == 0.5


def test_a_root_on_a_point_of_the_grid_is_found():
    for sign in (1, -1):
        assert first_root(lambda x, sign=sign: sign * (x - 1), [0, 1, 2]) == pytest.approx(1)


def test_forms_that_stay_exact():
    assert to_sympy(projected(Mat([[1, 0]]), Vec([1, 7]) / sqrt(50))[0]) == to_sympy(sqrt(F(1, 50)))
    assert ln(3).form in linear_discriminant(Vec([1]), ln(3)).args
    assert (
        linear_discriminant(Vec([1]), 0) == linear_form([1], 0) == expanded(linear_form([1], 0) + 0)
    )
    assert expanded(as_formula(2) * 3) == as_formula(6)
    assert class_constant(F(1, 2), 3) == pytest.approx(math.log(0.5 / 3**0.5))


def test_the_smallest_cases():
    assert hierarchy.leaf_order(Mat([[1, 2, 5]])) == [1, 2]
    densities = [Vec([0, 1]), Vec([1, 3]), Vec([1, 2])]
    regions = error_rate.decision_regions(densities, Vec([1, 2, 2]))
    assert (regions.classes, regions.changes[0].after.high) == ([1, 2], 3)
