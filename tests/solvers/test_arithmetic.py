"""The quick paths of exact arithmetic, against sympy, numpy and plain fractions."""

from fractions import Fraction
from random import Random

import numpy as np
import pytest
import sympy

from solvers.eigen import eigenvector
from solvers.formulas import variable
from solvers.linear import signed_scores
from solvers.matrices import Mat, Vec
from solvers.numbers import Undefined
from solvers.polynomials import coefficients
from solvers.samples import mean, scatter


def rows_of(rng, height, width):
    bottoms = rng.choice([[1], [1, 2, 3, 10]])
    return [
        [Fraction(rng.randint(-9, 9), rng.choice(bottoms)) for _ in range(width)]
        for _ in range(height)
    ]


def oracle(value):
    """Exact results must be fractions, since whole numbers would divide into floats."""
    rows = [list(row) for row in value] if isinstance(value, Mat) else [[x] for x in value]
    assert all(type(x) is Fraction for row in rows for x in row)
    return sympy.Matrix(rows)


@pytest.mark.parametrize("seed", range(20))
def test_exact_arithmetic(seed):
    rng, size = Random(seed), 2 + seed % 2
    samples, square = Mat(rows_of(rng, 4, size)), Mat(rows_of(rng, size, size))
    (u, v), factor = Mat(rows_of(rng, 2, size)), Fraction(rng.choice([-4, 3]), 6)
    xs, a, p, q = map(oracle, (samples, square, u, v))
    assert oracle((u + v) * factor - (-v) / factor) == (p + q) * factor + q / factor
    assert oracle(u.times(v)) == p.multiply_elementwise(q)
    assert (u + v)[1:] @ v[1:] == (p + q)[1:, :].dot(q[1:, :])
    assert oracle(samples @ square @ u) == xs * a * p
    assert oracle(mean(samples)) == xs.T * sympy.ones(4, 1) / 4
    gaps = xs - sympy.ones(4, 1) * p.T
    assert oracle(scatter(samples, u)) == gaps.T * gaps
    assert [*map(sympy.sign, signed_scores(samples, u))] == [*map(sympy.sign, xs * p)]
    assert oracle(square.inverse()) == a.inv()


def test_equal_vectors_are_equal_however_they_were_made():
    for entries in ([1, 2], [Fraction(1, 2), 2]):
        plain = Vec(entries)
        ways = [plain, plain / 6 * 6, plain * 1.0, Vec([Fraction(1, 3), *entries])[1:] * 1]
        assert len(set(ways)) == 1
        assert all(way == plain != way * 2 for way in ways)


def test_one_inexact_entry_leaves_the_others_exact():
    assert [*map(type, Vec([1, 0.5]) + Vec([1, 1]))] == [Fraction, float]
    assert [*map(type, Mat([[1, 2], [0.5, 1]]) @ Vec([1, 1]))] == [Fraction, float]


@pytest.mark.parametrize(
    "work", [Vec.__add__, Vec.__matmul__, Vec.times, lambda u, v: Mat([u]) @ v]
)
def test_lengths_must_agree(work):
    with pytest.raises(ValueError, match="different lengths"):
        work(Vec([1, 2]), Vec([1, 2, 3]))


def test_what_has_no_value():
    for work in (
        Mat([[1, 2], [2, 4]]).inverse,
        lambda: Vec([1, 2]) / 0,
        lambda: eigenvector(Mat.identity(2), 1),
    ):
        with pytest.raises(Undefined):
            work()


def test_expanding_a_formula_leaves_its_parts_as_they_were():
    line = variable("x") + 1
    assert coefficients(line + line) == {("x",): 2, (): 2}
    assert coefficients(line) == {("x",): 1, (): 1}


@pytest.mark.parametrize("entries", [(1, 0, 2), (2, 0, 1), (2, -1, 2), (-3, 4, 3), (1e6, 1, 1)])
def test_eigenvectors_in_the_plane(entries):
    a, b, d = entries
    values, vectors = np.linalg.eigh([[a, b], [b, d]])
    for value, vector in zip(values, vectors.T, strict=True):
        expected = vector * np.sign(vector[0] or vector[1])
        found = eigenvector(Mat([[a, b], [b, d]]), float(value))
        assert [*map(float, found)] == pytest.approx(expected, abs=1e-12)
