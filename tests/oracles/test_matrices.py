"""solvers/matrices.py and the solvers that many questions share, against numpy."""

from fractions import Fraction
from itertools import permutations

import numpy as np
import pytest

from solvers import eigen, samples
from solvers.matrices import Mat, Vec
from solvers.numbers import Undefined
from tests.support import assert_close, assert_parallel

SIZES = [1, 2, 3, 4, 5]


def drawn(*shape, count=12):
    """Whole numbers with many zeros, which force row swaps; then exact quarters; then floats."""
    rng = np.random.default_rng(shape)
    for _ in range(count):
        whole = rng.integers(-9, 10, shape) * (rng.random(shape) < 0.7)
        yield whole, Mat(whole.tolist())
        yield whole / 4, Mat([[Fraction(x, 4) for x in row] for row in whole.tolist()])
        inexact = rng.normal(size=shape)
        yield inexact, Mat(inexact.tolist())


def assert_same(ours, expected):
    assert_close(np.array(ours, float), expected, 1e-8)


@pytest.mark.parametrize("size", SIZES)
def test_determinant_inverse_and_solution(size):
    right = np.arange(1, size + 1)
    for array, matrix in drawn(size, size):
        assert_same(matrix.det(), np.linalg.det(array))
        assert_same(matrix.trace(), array.trace())
        assert_same(matrix.diagonal(), array.diagonal())
        if np.linalg.matrix_rank(array) < size:
            with pytest.raises(Undefined):
                matrix.inverse()
        else:
            assert_same(matrix.inverse(), np.linalg.inv(array))
            assert_same(matrix.solve(Vec(right.tolist())), np.linalg.solve(array, right))


def test_every_order_of_the_rows_has_its_sign():
    for order in permutations(range(4)):
        swaps = sum(a > b for at, a in enumerate(order) for b in order[at:])
        assert Mat(np.diag([2, 3, 5, 7])[list(order)].tolist()).det() == 210 * (-1) ** swaps


def test_rational_entries_stay_exact():
    hilbert = Mat([[Fraction(1, i + j + 1) for j in range(5)] for i in range(5)])
    assert hilbert.det() == Fraction(1, 266716800000)
    assert hilbert.inverse() @ hilbert == Mat.identity(5)


@pytest.mark.parametrize("shape", [(1, 1), (2, 3), (4, 2)])
def test_arithmetic(shape):
    cases = list(drawn(*shape, count=3))
    for (a, first), (b, second) in zip(cases, cases[::-1], strict=True):
        assert first.shape == shape
        assert_same(first + 2 * second, a + 2 * b)
        assert_same(-first - second / 4, -a - b / 4)
        assert_same(first @ second.T, a @ b.T)
        assert_same(first @ second[0], a @ b[0])
        assert_same(first.flat(), a.ravel())
        assert_same(first[0].outer(second.T[0]), np.outer(a[0], b[:, 0]))
        assert_same(first[0].times(second[0]), a[0] * b[0])


@pytest.mark.parametrize("size", SIZES)
def test_means_scatters_and_their_eigenvectors(size):
    for array, points in drawn(8, size, count=2):
        scatter = samples.scatter(points, samples.mean(points))
        expected = np.atleast_2d(np.cov(array.T)) * 7
        assert_same(samples.mean(points), array.mean(0))
        assert_same(samples.distance(points[0], points[1]), np.linalg.norm(array[0] - array[1]))
        assert_same(scatter, expected)
        values, vectors = np.linalg.eigh(expected)
        assert_same(ours := eigen.eigenvalues(scatter), values[::-1])
        for value, vector in zip(ours, vectors.T[::-1], strict=True):
            assert_parallel(eigen.eigenvector(scatter, value), vector, 1e-6)
