"""Bayesian decisions against scipy's densities, root finding and the definitions."""

import re

import numpy as np
import pytest
from scipy import stats
from scipy.optimize import brentq
from scipy.spatial.distance import cdist

import examgen
from examgen.language import ExamgenError
from examgen.questions.givens import store_given
from tests.support import assert_close, floats, solved, variants

COUNT = 42
EYE = [[1, 0], [0, 1]]
SOLID = [[2, 1, 0], [1, 3, -1], [0, -1, 2]]
MEANS = [[0, 1, 2], [3, -1, 0], [1, 4, -2], [2, 2, 2]]


def cases(question, *own):
    """The givens, as a user writes them, and the steps of drawn variants and of these."""
    yield from ((store_given(given), steps) for given, steps in variants(question, COUNT))
    yield from ((given, solved(question, **given)) for given in own)


def assert_formula(text, function, dimension):
    """Decimals are printed to 4 digits, which limits the agreement."""
    points = np.random.default_rng(0).uniform(-3, 3, (8, dimension))
    code = compile(text.removesuffix(" = 0").replace("^", "**"), "formula", "eval")
    for point in points:
        names = {"x": point[0], **{f"x{i}": x for i, x in enumerate(point, 1)}}
        assert_close(eval(code, {"ln": np.log}, names), function(point), 1e-2)


def log_joints(means, covs, priors):
    classes = [stats.multivariate_normal(m, cov) for m, cov in zip(means, covs, strict=True)]
    return lambda x: np.array([normal.logpdf(x) for normal in classes]) + np.log(priors)


def check_risks(given, steps):
    priors, likelihoods, loss = (np.array(given[n]) for n in ("priors", "likelihoods", "loss"))

    def risks_for(likelihoods, loss):
        return [np.average(row, weights=priors * likelihoods) for row in loss]

    risks = risks_for(likelihoods, loss)
    assert_close(steps["joints"], priors * likelihoods)
    assert_close(steps["posteriors"], risks_for(likelihoods, np.eye(len(priors))))
    assert steps["decision"] == np.argmin(risks_for(likelihoods, 1 - np.eye(len(priors)))) + 1
    if "reject" in given:
        assert_close(steps["reject_limit"], min(risks))
        risks.append(given["reject"])
    assert_close(steps["risks"], risks)
    assert steps["action"] == np.argmin(risks) + 1
    if loss.shape == (2, 2):
        assert_close(*risks_for([steps["threshold"], 1], loss))
        assert_close(*risks_for(likelihoods, [[2, 1 + steps["loss_ratio"]], [3, 1]]))


def test_risks_are_expected_losses():
    loss = [[0, 1, 5, 2], [3, 0, 1, 4], [1, 1, 1, 0]]
    own = {"priors": [0.1, 0.2, 0.3, 0.4], "likelihoods": [2, 0.3, 0, 1], "loss": loss, "reject": 0}
    for given, steps in cases("bayes-risk", own):
        check_risks(given, steps)


def check_linear(given, steps):
    means, cov, x = (np.array(given[name], float) for name in ("means", "cov", "x"))
    joints, origin = log_joints(means, [cov] * len(means), given["priors"]), np.zeros(len(x))

    def gap(point):
        return joints(point)[0] - joints(point)[1]

    def discriminants(point):
        return joints(point) - stats.multivariate_normal(origin, cov).logpdf(point)

    assert_close(steps["inverse"], np.linalg.inv(cov))
    assert_close(steps["w0"], gap(origin))
    assert_close(steps["w"], [gap(axis) - gap(origin) for axis in np.eye(len(x))])
    assert_formula(steps["boundary"], gap, len(x))
    assert steps["decision"] == np.argmax(joints(x)) + 1
    if len(x) == 1:
        assert_formula(steps["discriminant"], gap, 1)
        assert_close(steps["threshold"], brentq(gap, -100, 100))
    if len(means) == 2:
        assert_close(steps["log_ratio"], -np.diff(np.log(given["priors"]))[0])
        assert_close(steps["score"], gap(x))
    else:
        assert_close(steps["weights"], np.linalg.solve(cov, means.T).T)
        assert_close(steps["biases"], discriminants(origin))
        assert_close(steps["scores"], discriminants(x))


def test_linear_discriminants_match_normal_densities():
    own = {"means": MEANS, "cov": SOLID, "priors": [0.1, 0.2, 0.3, 0.4], "x": [1, 1, 0]}
    for given, steps in cases("gaussian-linear", own):
        check_linear(given, steps)


def check_quadratic(given, steps):
    means, covs, x = (np.array(given[name], float) for name in ("means", "covs", "x"))
    joints, d = log_joints(means, covs, given["priors"]), len(x)

    def g(point):
        return joints(point) + d / 2 * np.log(2 * np.pi)

    def gap(point):
        return g(point)[0] - g(point)[1]

    inverses = np.linalg.inv(covs)
    assert_close([steps["inverse1"], steps["inverse2"]], inverses[:2])
    assert_close(steps["constants"], [g(mean)[i] for i, mean in enumerate(means)])
    assert_formula(steps["g1"], lambda point: g(point)[0], d)
    assert_formula(steps["g2"], lambda point: g(point)[1], d)
    assert_formula(steps["boundary"], gap, d)
    assert_close(steps["scores"], g(x))
    assert steps["decision"] == np.argmax(g(x)) + 1
    if d == 1:
        assert_formula(steps["discriminant"], gap, 1)
        fitted = np.polyfit([-1, 0, 1], [gap(t) for t in (-1, 0, 1)], 2)
        assert_close(steps["thresholds"], np.sort(np.roots(fitted)))
    if d == 2:
        signs = np.sign(np.linalg.eigvalsh(inverses[0] - inverses[1]).round(9))
        assert steps["shape"] == {1: "B", 0: "C", -1: "D"}[signs.prod()]


def test_quadratic_discriminants_match_normal_densities():
    covs = [SOLID, np.eye(3).tolist(), np.diag([1, 4, 2]).tolist()]
    own = {"means": MEANS[:3], "covs": covs, "priors": [0.2, 0.3, 0.5], "x": [1, 1, 0]}
    for given, steps in cases("gaussian-quadratic", own):
        check_quadratic(given, steps)


@pytest.mark.parametrize(
    ("means", "second", "priors", "said"),
    [
        ([[0, 0], [2, 1]], EYE, [0.5, 0.5], "A"),
        ([[0, 0], [0, 0]], [[4, 0], [0, 1]], [0.5, 0.5], "two straight lines"),
        ([[0, 0], [0, 0]], [[4, 0], [0, 1]], [0.1, 0.9], "no boundary"),
        ([[0, 0], [0, 0]], [[2, 0], [0, 2]], [0.1, 0.9], "no boundary"),
        ([[0, 0], [0, 0]], EYE, [0.5, 0.5], "no boundary"),
    ],
)
def test_degenerate_boundaries_are_named(means, second, priors, said):
    given = {"means": means, "covs": [EYE, second], "priors": priors}
    assert examgen.solve("gaussian-quadratic", given).steps["shape"].text.endswith(said)


def check_distances(given, steps):
    means, cov, x = (np.array(given[name], float) for name in ("means", "cov", "x"))
    euclidean = cdist([x], means)[0]
    assert_close(steps["euclidean"], euclidean)
    assert steps["euclidean_class"] == np.argmin(euclidean) + 1
    assert_formula(
        steps["bisector"], lambda p: np.diff(cdist([p], means[:2], "sqeuclidean"))[0, 0] / 2, len(x)
    )
    assert_close(steps["inverse"], np.linalg.inv(cov))
    assert_close(steps["mahalanobis"], cdist([x], means, "mahalanobis", VI=np.linalg.inv(cov))[0])
    joints = log_joints(means, [cov] * len(means), 1)
    assert steps["mahalanobis_class"] == np.argmax(joints(x)) + 1


def test_distances_match_scipy():
    solid = {"means": MEANS, "cov": SOLID, "x": [2, 0, -1]}
    line = {"means": [[1], [6]], "cov": [[4]], "x": [3]}
    for given, steps in cases("minimum-distance", solid, line):
        check_distances(given, steps)


def distribution(corners):
    low, width = corners[0], corners[-1] - corners[0]
    if len(corners) == 2:
        return stats.uniform(low, width)
    return stats.triang((corners[1] - low) / width, low, width)


def check_error_rate(given, steps):
    priors, densities = floats(given["priors"]), given["densities"]
    low, high = min(map(min, densities)), max(map(max, densities))
    grid = np.arange(low + 1e-4, high, 2e-4)
    curves = np.array([distribution(corners).pdf(grid) for corners in densities])
    decided = np.argmax(priors[:, None] * curves, axis=0)
    changes = grid[1:][np.diff(decided) != 0]
    missed = [curve[decided != i].sum() * 2e-4 for i, curve in enumerate(curves)]
    assert_close(steps["heights"], curves.max(axis=1), 1e-3)
    assert_close(steps.get("thresholds") or [steps["threshold"]], changes, 1e-3)
    assert_close(steps["class_errors"], missed, 1e-3)
    assert_close(steps["error"], 1 - (priors[:, None] * curves).max(axis=0).sum() * 2e-4, 1e-6)
    if "trial" in given:
        first, second = map(distribution, densities)
        wrong_side = [first.sf(given["trial"]), second.cdf(given["trial"])]
        assert_close(steps["trial_error"], priors @ wrong_side)


def test_error_rates_match_numerical_integration():
    three = {"priors": [0.3, 0.3, 0.4], "densities": [[0, 2, 5], [1, 9], [3, 7, 7]]}
    reversed_trial = {"priors": [0.5, 0.5], "densities": [[2, 5, 6], [0, 1, 4]], "trial": 0}
    for given, steps in cases("bayes-error", three, reversed_trial):
        check_error_rate(given, steps)


@pytest.mark.parametrize(
    ("densities", "error"), [([[0, 2], [1, 3]], 0.25), ([[0, 1], [2, 3]], 0), ([[0, 1]] * 2, 0.5)]
)
def test_a_tied_stretch_still_has_an_error_rate(densities, error):
    assert solved("bayes-error", priors=[0.5, 0.5], densities=densities)["error"] == error


VALID = {
    "bayes-risk": {"priors": [0.5, 0.5], "likelihoods": [1, 2], "loss": EYE},
    "gaussian-linear": {"means": EYE, "cov": EYE, "priors": [0.5, 0.5]},
    "gaussian-quadratic": {"means": EYE, "covs": [EYE, EYE], "priors": [0.5, 0.5]},
    "minimum-distance": {"means": EYE, "cov": EYE, "x": [0, 2]},
    "bayes-error": {"priors": [0.5, 0.5], "densities": [[0, 2], [1, 4]]},
}


@pytest.mark.parametrize(
    ("question", "change", "said"),
    [
        ("bayes-risk", {"loss": [[0, 1, 2]]}, "2 columns"),
        ("bayes-risk", {"likelihoods": [0, 0]}, "possible in some class"),
        ("bayes-risk", {"loss": [[0, 1]], "setting": "cells"}, "an action for each"),
        ("gaussian-linear", {"cov": [[1, 1], [1, 1]]}, "singular"),
        ("gaussian-linear", {"priors": [1, 0]}, "above 0"),
        ("gaussian-linear", {"means": [[1, 2], [1, 2]]}, "must all differ"),
        ("gaussian-quadratic", {"covs": [EYE]}, "`covs` 1"),
        ("gaussian-quadratic", {"covs": [EYE, SOLID]}, "must be 2×2"),
        ("minimum-distance", {"means": [[1, 2]]}, "2 to 10 classes"),
        ("minimum-distance", {"x": [1, 2, 3]}, "`x` 3"),
        ("bayes-error", {"densities": [[0, 2], [1, 5, 4]]}, "rising order"),
        ("bayes-error", {"priors": [1], "densities": [[0, 2]]}, "2 to 10 classes"),
        (
            "bayes-error",
            {"priors": [0.2, 0.3, 0.5], "densities": [[0, 1]] * 3, "trial": 1},
            "between two classes",
        ),
    ],
)
def test_senseless_givens_are_refused(question, change, said):
    with pytest.raises(ExamgenError, match=re.escape(said)):
        examgen.solve(question, VALID[question] | change)
