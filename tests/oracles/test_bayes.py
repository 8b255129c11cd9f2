"""Bayesian decisions on givens that no draw makes: other sizes, edge cases and refusals."""

import re

import pytest

import examgen
from examgen.language import ExamgenError
from solvers.conics import landmarks
from tests.oracles.own_givens import checked
from tests.support import solved

EYE = [[1, 0], [0, 1]]
SOLID = [[2, 1, 0], [1, 3, -1], [0, -1, 2]]
MEANS = [[0, 1, 2], [3, -1, 0], [1, 4, -2], [2, 2, 2]]
FOUR = [0.1, 0.2, 0.3, 0.4]
LOSS = [[0, 1, 5, 2], [3, 0, 1, 4], [1, 1, 1, 0]]
COVS = [SOLID, [[1, 0, 0], [0, 1, 0], [0, 0, 1]], [[1, 0, 0], [0, 4, 0], [0, 0, 2]]]
RECORDS = {"samples": [[1, 4], [2, 1], [1, 2], [2, 2]], "labels": [1, 2, 3, 1], "x": [1, 2]}
NETWORK = {
    "parents": [[3], [], [], [3, 1, 2]],
    "tables": [[0.3, 0.6], [0.5], [0.15], [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 1]],
    "query": 1,
    "observed": [[4, 2]],
}
OWN = [
    ("bayes-risk", {"priors": FOUR, "likelihoods": [2, 0.3, 0, 1], "loss": LOSS, "reject": 0}),
    ("gaussian-linear", {"means": MEANS, "cov": SOLID, "priors": FOUR, "x": [1, 1, 0]}),
    ("gaussian-linear", {"means": [[1], [4]], "cov": [[2]], "priors": [0.3, 0.7], "x": [2]}),
    (
        "gaussian-quadratic",
        {"means": MEANS[:3], "covs": COVS, "priors": [0.2, 0.3, 0.5], "x": [1, 1, 0]},
    ),
    (
        "gaussian-quadratic",
        {"means": [[1], [4]], "covs": [[[2]], [[3]]], "priors": [0.3, 0.7], "x": [2]},
    ),
    ("minimum-distance", {"means": MEANS, "cov": SOLID, "x": [2, 0, -1]}),
    ("minimum-distance", {"means": [[1], [6]], "cov": [[4]], "x": [3]}),
    ("bayes-error", {"priors": [0.3, 0.3, 0.4], "densities": [[0, 2, 5], [1, 9], [3, 7, 7]]}),
    ("bayes-error", {"priors": [0.5, 0.5], "densities": [[2, 5, 6], [0, 1, 4]], "trial": 0}),
    ("gaussian-error", {"means": MEANS[:2], "cov": SOLID, "priors": [0.2, 0.8]}),
    ("gaussian-error", {"means": [[3], [2]], "cov": [[5]], "priors": [0.05, 0.95]}),
    ("neyman-pearson", {"means": [-1, 0.5], "variance": 3, "alpha": 0.7, "beta": 0.03}),
    ("naive-bayes", RECORDS | {"smoothing": 0.5}),
    ("bayes-network", NETWORK),
    ("bayes-network", NETWORK | {"observed": [[4, 1], [2, 2], [3, 2]]}),
]


@pytest.mark.parametrize(("question", "given"), OWN)
def test_own_givens_agree_with_the_oracle(question, given):
    checked(question, **given)


@pytest.mark.parametrize(
    ("conic", "count"),
    [
        ((1, 2, 1, 3, -1, 2), 3),
        ((0, 0, -1, 2, 1, 0), 3),
        ((-2, 1, -3, 1, 0, 5), 4),
        ((1, 3, 0, 1, 2, -4), 6),
        ((1, 0, -1, 0, 0, 4), 6),
        ((1, 0, -1, 0, 0, 0), 0),
        ((0, 0, 0, 1, 1, 1), 0),
    ],
)
def test_landmarks_lie_on_their_conic(conic, count):
    a, b, c, d, e, f = conic
    values = [a * x * x + b * x * y + c * y * y + d * x + e * y + f for x, y in landmarks(conic)]
    assert values == pytest.approx([0] * count, abs=1e-9)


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
    "gaussian-error": {"means": EYE, "cov": EYE, "priors": [0.5, 0.5]},
    "neyman-pearson": {"means": [0, 1], "variance": 1, "alpha": 0.1},
    "naive-bayes": RECORDS | {"smoothing": 1},
    "bayes-network": NETWORK,
}


@pytest.mark.parametrize(
    ("question", "change", "said"),
    [
        ("bayes-risk", {"loss": [[0, 1, 2]]}, "needs 2 numbers a row"),
        ("gaussian-error", {"means": [[1, 2], [1, 2]]}, "must all differ"),
        ("neyman-pearson", {"means": [1, 0]}, "increasing"),
        ("neyman-pearson", {"alpha": 1}, "under 1"),
        ("naive-bayes", {"x": [-1, 1]}, "from 0 to 100"),
        ("naive-bayes", {"labels": [1, 1, 1, 1]}, "at least two classes"),
        ("bayes-network", {"parents": [[4], [], [], [3, 1, 2]]}, "no cycle"),
        ("bayes-network", {"parents": [[], [], [], [3, 1, 2]]}, "for variable 1"),
        ("bayes-network", {"observed": [[1, 1]]}, "cannot be `query`"),
        ("bayes-network", {"observed": [[4, 0]]}, "1 (true) or 2 (false)"),
        ("bayes-risk", {"likelihoods": [0, 0]}, "possible in some class"),
        ("bayes-risk", {"loss": [[0, 1]], "setting": "cells"}, "an action for each"),
        ("gaussian-linear", {"cov": [[1, 1], [1, 1]]}, "singular"),
        ("gaussian-linear", {"priors": [1, 0]}, "must be positive"),
        ("gaussian-linear", {"means": [[1, 2], [1, 2]]}, "must all differ"),
        ("gaussian-quadratic", {"covs": [EYE]}, "`covs` needs one entry for each"),
        ("gaussian-quadratic", {"covs": [EYE, SOLID]}, "must be 2×2"),
        ("minimum-distance", {"means": [[1, 2]]}, "2 to 10 rows"),
        ("minimum-distance", {"x": [1, 2, 3]}, "`x` needs 2 numbers"),
        ("bayes-error", {"densities": [[0, 2], [1, 5, 4]]}, "rising order"),
        ("bayes-error", {"priors": [1], "densities": [[0, 2]]}, "2 to 10 entries"),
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
