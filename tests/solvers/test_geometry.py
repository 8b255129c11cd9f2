"""What the figures are drawn from, against the definitions of those shapes."""

import math
from fractions import Fraction as F
from itertools import combinations, pairwise, product
from random import Random

import numpy as np
import pytest
import sympy
from scipy.cluster.hierarchy import linkage
from scipy.spatial import ConvexHull

from solvers.conics import landmarks
from solvers.error_rate import areas, decision_regions, misclassified_pieces, peak_height
from solvers.gaussian_classes import conic_kind
from solvers.hierarchy import leaf_order
from solvers.hyperplanes import clipped, is_linear, plane_of
from solvers.matrices import Mat, Vec
from solvers.nonlinear import boundary_pieces
from solvers.numbers import Undefined
from solvers.polynomials import linear_form, polynomial
from solvers.unimodal import bin_of, histogram, spread, usual_width
from tests.support import floats

X, Y = linear_form([1, 0], 0), linear_form([0, 1], 0)
MONOMIALS = [("x1", "x1"), ("x1", "x2"), ("x2", "x2"), ("x1",), ("x2",), ()]
# In a frame (s, t): the coefficients of s², t², s, t and 1, the kind, and the vertices.
CONICS = [
    ((9, 4, 0, 0, -36), "ellipse", [(2, 0), (-2, 0), (0, 3), (0, -3)]),
    ((9, -4, 0, 0, -36), "hyperbola", [(2, 0), (-2, 0)]),
    ((9, -4, 0, 0, 36), "hyperbola", [(0, 3), (0, -3)]),
    ((2, 0, 0, -3, 0), "parabola", [(0, 0)]),
    ((0, 2, 3, 0, 0), "parabola", [(0, 0)]),
    ((0, 0, 2, 3, 1), "line", []),
    ((0, 0, 0, 3, 0), "line", []),
    ((9, -4, 0, 0, 0), "line_pair", []),
    ((3, 0, 0, 0, -1), "line_pair", []),
    ((3, 0, 0, 0, 0), "no_boundary", []),
    ((3, 0, 0, 0, 1), "no_boundary", []),
    ((9, 4, 0, 0, 0), "no_boundary", []),
    ((9, 4, 0, 0, 1), "no_boundary", []),
    ((0, 0, 0, 0, 1), "no_boundary", []),
]
# The cosine and sine of the frame's turn, its origin, and a factor on the whole equation.
FRAMES = [
    (1, 0, (0, 0), 1),
    (0, 1, (2, -1), F(-1, 50)),
    (F(3, 5), F(4, 5), (3, -2), F(1, 50)),
    (F(-5, 13), F(12, 13), (-1, 4), -3),
]


@pytest.mark.parametrize(("own", "kind", "vertices"), CONICS)
def test_a_conic_keeps_its_kind_and_vertices_however_it_is_moved(own, kind, vertices):
    for cos, sin, (x0, y0), factor in FRAMES:
        x, y = (sympy.Poly(v, *sympy.symbols("x y")) for v in sympy.symbols("x y"))
        s, t = (x - x0) * cos + (y - y0) * sin, (y - y0) * cos - (x - x0) * sin
        whole = (s * s * own[0] + t * t * own[1] + s * own[2] + t * own[3] + own[4]) * factor
        powers = [(2, 0), (1, 1), (0, 2), (1, 0), (0, 1), (0, 0)]
        conic = [F(str(whole.coeff_monomial(power))) for power in powers]
        formula = polynomial(dict(zip(MONOMIALS, conic, strict=True)))
        try:
            assert conic_kind(formula) == kind
        except Undefined as undefined:
            assert undefined.reason == kind
        points = landmarks(conic)
        assert len(points) == {"ellipse": 4, "hyperbola": 6, "parabola": 3}.get(kind, 0)
        assert all(abs(formula.at({"x1": p, "x2": q})) < 1e-8 for p, q in points)
        assert all(math.dist(*pair) > 1 for pair in combinations(points, 2))
        for u, v in vertices:
            vertex = x0 + u * cos - v * sin, y0 + u * sin + v * cos
            assert min(math.dist(vertex, point) for point in points) < 1e-8
        # The points along the arms are as far on one side of the axis as on the other.
        own_frame = [
            ((p - x0) * cos + (q - y0) * sin, (q - y0) * cos - (p - x0) * sin) for p, q in points
        ]
        if points:
            across = 1 if own[0] == 0 else 0
            assert sum(point[across] for point in own_frame) == pytest.approx(0, abs=1e-8)
            assert max(math.hypot(*point) for point in own_frame) < 5


@pytest.mark.parametrize("seed", range(6))
def test_the_drawn_boundary_is_where_the_two_nearest_means_are_of_different_classes(seed):
    rng = Random(seed)
    points = rng.sample(list(product(range(-2, 5), range(-1, 6))), 5)
    means, labels = [Mat(points[:2]), Mat(points[2:4]), Mat(points[4:])], np.array([0, 0, 1, 1, 2])
    low, high = (-3, -2), (5, 7)
    pieces = floats(list(boundary_pieces(means, Vec(low), Vec(high))))

    def distances(point):
        return np.hypot(*(np.array(points) - point).T)

    for start, end in pieces:
        assert math.dist(start, end) > 1e-9
        for point in (start, (start + end) / 2, end):
            assert (low <= point).all() and (point <= high).all()
            assert len(set(labels[distances(point) < distances(point).min() + 1e-9])) > 1
    # Along any level line, the class changes just as often as the line crosses a piece.
    for height in np.linspace(low[1] + 0.0137, high[1] - 0.0291, 9):
        line = np.stack([np.linspace(low[0], high[0], 4001), np.full(4001, height)], 1)
        classes = labels[((line[:, None] - points) ** 2).sum(2).argmin(1)]
        crossed = (pieces[:, 0, 1] < height) != (pieces[:, 1, 1] < height)
        assert np.count_nonzero(np.diff(classes)) == crossed.sum()


def test_two_classes_with_one_mean_have_no_boundary_between_them():
    assert list(boundary_pieces([Mat([[0, 0]])] * 2, Vec([-1, -1]), Vec([1, 1]))) == []


@pytest.mark.parametrize(
    ("plane", "area", "corners"),
    [
        ((1, 1, -4), 8, 3),
        ((1, 0, -1), 12, 4),
        ((-1, -1, 7), 15.5, 5),
        ((F(1, 9), 0, F(-1, 3)), 4, 4),
    ],
)
def test_a_square_cut_by_a_line(plane, area, corners):
    kept = floats(clipped(Mat([[0, 0], [4, 0], [4, 4], [0, 4]]), Vec(plane)))
    assert (ConvexHull(kept).volume, len(kept)) == (pytest.approx(area), corners)
    assert min(kept @ floats(plane[:2]) + float(plane[2])) == pytest.approx(0)


def test_a_plane_is_read_back_from_a_linear_formula_only():
    assert [is_linear(f) for f in (X * 2 - Y + 3, X * Y, X * X * Y, X / Y)] == [1, 0, 0, 0]
    assert plane_of((X - Y + 3) * 2, 2) == Vec([2, -2, 6])


@pytest.mark.parametrize("seed", range(12))
def test_decision_regions_and_errors_agree_with_a_fine_grid(seed):
    rng, grid = Random(seed), np.arange(0.0005, 8, 0.001)
    densities = [Vec([0, rng.choice([0, 3, 8]), 8])]
    densities += [Vec(sorted(rng.sample(range(9), rng.choice([2, 3])))) for _ in range(2)]
    heights = Vec(
        peak_height(c) * w for c, w in zip(densities, (F(2, 7), F(4, 11), F(1, 3)), strict=True)
    )
    curves = np.array(
        [
            float(h) * np.interp(grid, floats(c), [1, 1] if len(c) == 2 else [0, 1, 0], 0, 0)
            for c, h in zip(densities, heights, strict=True)
        ]
    )
    best = curves.argmax(0)
    turns = np.flatnonzero(np.diff(best)) + 1
    regions = decision_regions(densities, heights)
    thresholds = [change.x for change in regions.changes]
    assert (regions.classes, regions.has_tie) == (list(best[[0, *turns]] + 1), False)
    assert list(floats(thresholds)) == pytest.approx(grid[turns], abs=1e-3)
    for change, turn in zip(regions.changes, turns, strict=True):
        sides = [curves.max(0)[turn - 1], curves.max(0)[turn]]
        assert [change.before.at(change.x), change.after.at(change.x)] == pytest.approx(
            sides, abs=1e-3
        )
        assert change.is_crossing() == (abs(sides[0] - sides[1]) < 1e-3)
    wrong = misclassified_pieces(densities, heights, regions.classes, thresholds)
    assert all(piece.low < piece.high for pieces in wrong for piece in pieces)
    expected = [curve[best != k].sum() / 1000 for k, curve in enumerate(curves)]
    assert list(floats(areas(wrong))) == pytest.approx(expected, abs=1e-3)


def test_a_tied_stretch_stays_with_the_class_on_its_left():
    regions = decision_regions([Vec([1, 3]), Vec([0, 2])], Vec([1, 1]))
    assert (regions.classes, [c.x for c in regions.changes], regions.has_tie) == ([2, 1], [2], True)


def test_every_cluster_of_a_dendrogram_is_a_run_of_leaves():
    tree = linkage(np.random.default_rng(0).random((8, 2)), "average")
    clusters, merges = [{k} for k in range(1, 9)], []
    for a, b, height, _ in tree:
        merges.append([*sorted(min(clusters[int(k)]) for k in (a, b)), height])
        clusters.append(clusters[int(a)] | clusters[int(b)])
    order = leaf_order(Mat(merges))
    assert sorted(order) == list(range(1, 9))
    for cluster in clusters:
        assert all(b == a + 1 for a, b in pairwise(sorted(map(order.index, cluster))))


def test_the_usual_bin_is_the_least_round_width_of_which_eight_cover_the_samples():
    rounds = [k * F(10) ** power for power in range(-3, 4) for k in (1, 2, 5)]
    for length in (F(3, 10), 8, 9, 16, 17, 40, 41, 79, 80, 81, 900):
        samples = Mat([[1 + F(3, 5) * length, 2], [1, 2 + F(4, 5) * length]])
        assert spread(samples) == pytest.approx(length)
        assert usual_width(samples) == min(width for width in rounds if 8 * width >= length)


def test_a_projection_on_an_edge_is_in_the_bin_to_its_right():
    assert [bin_of(x, 0.1) for x in (0.3, 0.2999, -0.1, -0.1001)] == [3, 2, -1, -2]
    assert histogram([7, -1, 0, 1.9], 2) == [1, 2, 0, 0, 1]
