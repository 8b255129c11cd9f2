"""The basics topic against scikit-learn, scipy and the definitions."""

import numpy as np
import pytest
from scipy.optimize import brentq
from scipy.spatial import distance
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.metrics import mean_squared_error

import examgen
from tests.support import assert_close, floats, solved, variants


def inputs_and_targets(points):
    points = floats(points)
    return np.column_stack([points[:, :-1], np.ones(len(points))]), points[:, -1]


def test_similarity_matches_scipy():
    for given, steps in variants("similarity", 60):
        x, y = floats(given.x), floats(given.y)
        assert_close(steps["cosine"], 1 - distance.cosine(x, y))
        assert_close(steps["distance"], distance.euclidean(x, y))
        assert_close(
            steps["unit_distance"], distance.euclidean(*(v / np.linalg.norm(v) for v in (x, y)))
        )
        if given.z:
            y_wins = [
                m(x, y) < m(x, floats(given.z)) for m in (distance.cosine, distance.euclidean)
            ]
            assert [steps["ranking"] in "AC", steps["ranking"] in "AD"] == y_wins


def test_least_squares_matches_the_pseudo_inverse():
    for given, steps in variants("least-squares", 60):
        x, t = inputs_and_targets(given.points)
        w = np.linalg.pinv(x) @ t
        assert_close(steps["w"], w)
        assert_close(steps["training_error"], mean_squared_error(t, x @ w))
        if given.test:
            x, t = inputs_and_targets(given.test)
            assert_close(steps["test_error"], mean_squared_error(t, x @ w))


def test_least_squares_with_three_features():
    points = np.random.default_rng(0).integers(-9, 9, (9, 4))
    x, t = inputs_and_targets(points)
    assert_close(solved("least-squares", points=points.tolist())["w"], np.linalg.lstsq(x, t)[0])


def test_regularisation_matches_ridge():
    for given, steps in variants("regularisation", 60):
        x, t = inputs_and_targets(given.points)
        ridge, plain = (
            Ridge(float(given.strength), fit_intercept=False).fit(x, t).coef_,
            np.linalg.pinv(x) @ t,
        )
        assert_close(steps["ridge"], ridge)
        assert_close(steps["shrinkage"], ridge @ ridge / (plain @ plain))
        if given.candidates:

            def errors(strength, x=x, t=t, candidates=given.candidates):
                return [
                    (np.sum((x @ w - t) ** 2) + strength * w @ w) / 2 for w in floats(candidates)
                ]

            assert_close(steps["errors"], errors(float(given.strength)))
            assert steps["preferred"] == np.argmin(errors(float(given.strength))) + 1
            assert_close(steps["crossover"], brentq(lambda s: np.subtract(*errors(s)), 0, 1e4))


def test_overfitting_matches_the_definitions():
    for given, steps in variants("overfitting", 60):
        sizes = given.sizes or (1, 1)
        train, validation = floats(given.train) / sizes[0], floats(given.validation) / sizes[1]
        assert_close(steps["gaps"], validation - train)
        assert steps["chosen"] == validation.argmin() + 1
        assert_close(steps["cost_of_overfitting"], validation[train.argmin()] - validation.min())
        assert steps["diagnosis"] == "ABC"[1 + np.sign(given.inspected - 1 - validation.argmin())]


@pytest.mark.parametrize(
    ("question", "given", "said"),
    [
        ("similarity", {"x": [1, 2], "y": [1]}, "same number of entries"),
        ("least-squares", {"points": [1, 2]}, "features and then its target"),
        ("regularisation", {"points": [[1, 2]], "strength": -1}, "cannot be negative"),
        ("overfitting", {"train": [1], "validation": [2], "inspected": 3}, "one of the models"),
    ],
)
def test_senseless_givens(question, given, said):
    with pytest.raises(examgen.ExamgenError, match=said):
        examgen.solve(question, given)


@pytest.mark.parametrize(("measure", "factor"), [("mean", 1 / 4), ("sum", 1), ("half_sum", 1 / 2)])
def test_each_error_measure_matches_numpy(measure, factor):
    points = np.array([[0, 1], [1, 3], [2, 2], [4, 7]])
    squares = np.polyfit(*points.T, 1, full=True)[1][0]
    steps = solved("least-squares", points=points.tolist(), test=points.tolist(), measure=measure)
    assert_close([steps["training_error"], steps["test_error"]], [squares * factor] * 2)


def test_a_free_bias_matches_ridge_with_an_intercept():
    points = np.array([[0, 1, 1], [1, 0, 3], [2, 2, 2], [4, 1, 7]])
    x, t = points[:, :-1], points[:, -1]
    given = {"points": points.tolist(), "candidates": [[1, 0, 2], [2, -1, 1]], "strength": 3}
    steps = solved("regularisation", **given, free_bias=True)
    for name, model in [("ridge", Ridge(alpha=3)), ("unregularised", LinearRegression())]:
        model.fit(x, t)
        assert_close(steps[name], [*model.coef_, model.intercept_])
    assert_close(np.subtract(steps["errors"], steps["data_terms"]), [1.5, 7.5])
