"""The nonlinear classifiers on own givens, edge cases and refusals."""

import numpy as np
import pytest
from scipy.optimize import linprog
from sklearn.svm import SVC

import examgen
from examgen.language import ExamgenError
from solvers.matrices import Mat, Vec
from solvers.nonlinear import boundary_pieces
from tests.oracles.own_givens import checked
from tests.support import assert_close, floats, solved

XOR = {"samples": [[1, 1], [-1, -1], [1, -1], [-1, 1]], "labels": [1, 1, -1, -1]}
NETWORK = {
    "x": [1, -2, 0.5],
    "target": [1, 0],
    "hidden_weights": [[0.1, 0.2, 0.3], [-0.4, 0.5, 0.6], [0.7, -0.8, 0.9], [1, 0, -1]],
    "output_weights": [[0.3, -0.2, 0.5, 1], [-0.6, 0.4, 0.1, 2]],
    "output_bias": [0.2, -0.1],
    "rate": 0.3,
}
CLOUD = {
    "samples": np.random.default_rng(1).integers(-3, 4, (12, 3)).tolist(),
    "labels": [1, -1] * 6,
    "x": [1, 0, 2],
}
CROSSED = {"class1": [[0, 0], [2, 0]], "class2": [[1, 1], [1, -1]]}
SOFT = {**XOR, "w": [1, -1], "b": 0, "C": 1}
IMAGE = {"input": [1, 6, 7], "image": np.random.default_rng(2).integers(0, 9, (6, 7)).tolist()}


@pytest.mark.parametrize(
    ("question", "typed"),
    [
        ("svm-margin", {"samples": [[0], [1], [4], [7]], "labels": [-1, -1, 1, 1]}),
        (
            "svm-margin",
            {"samples": [[2, 0, 0], [0, 3, 0], [0, 0, 1], [0, 0, 0]], "labels": [1, 1, 1, -1]},
        ),
        ("svm-kernel", {**XOR, "kernel": "polynomial", "x": [2, 1]}),
        ("svm-kernel", {**CLOUD, "kernel": "gaussian", "sigma": 3}),
        ("svm-kernel", {**CLOUD, "kernel": "polynomial", "degree": 3, "offset": 2}),
        (
            "svm-kernel",
            {"samples": [[0], [1], [4]], "labels": [-1, -1, 1], "kernel": "linear", "x": [3]},
        ),
        (
            "svm-soft",
            {
                "samples": CLOUD["samples"],
                "labels": CLOUD["labels"],
                "w": [1, 0, -1],
                "b": 0.5,
                "C": 3,
            },
        ),
        ("backprop", NETWORK),
        (
            "piecewise-linear",
            {"means": [[[0, 0, 1], [5, 5, 5], [9, 0, 0]], [[2, 3, 0]]], "x": [1, 1, 2]},
        ),
        ("potential-function", {**CROSSED, "kernel": "exponential", "x": [3, 1]}),
        ("potential-function", {**CROSSED, "kernel": "hermite", "degree": 2}),
        (
            "potential-function",
            {
                "class1": [[0, 0, 1]],
                "class2": [[1, 1, 0], [0, 1, 1]],
                "kernel": "hermite",
                "degree": 3,
            },
        ),
        (
            "cnn-shapes",
            {
                **IMAGE,
                "layers": "conv filters=1 size=2 stride=2 padding=1 kernel=1 -2; 0.5 3\npool size=2\ndense units=3",
            },
        ),
        ("cnn-shapes", {**IMAGE, "layers": "pool size=3 stride=1"}),
    ],
)
def test_own_givens_agree_with_the_oracle(question, typed):
    # A boundary's oracle is a function of two features, and the drawn variants check it.
    checked(question, besides=["boundary"], **typed)


def test_one_correction_can_be_enough():
    steps = solved("potential-function", class1=[[1, 0]], class2=[[-1, 0]], kernel="hermite")
    assert (steps["corrections"], steps["potentials"]) == ([1], [5, -3])


def test_a_sample_on_the_soft_boundary_goes_to_the_positive_class():
    kinds = examgen.solve("svm-soft", {**SOFT, "labels": [1, -1, 1, -1]}).steps["kinds"]
    assert kinds.value == [3, 4, 1, 1]


def test_crowded_grids_are_solved_exactly_when_separable():
    """Repeated and collinear points make the multipliers non-unique, so check optimality itself."""
    rng, outcomes = np.random.default_rng(0), set()
    for _ in range(150):
        samples = rng.integers(-2, 3, (rng.integers(3, 10), rng.integers(1, 5)))
        labels = np.array([1, -1, *rng.choice([1, -1], len(samples) - 2)])
        given = {"samples": samples.tolist(), "labels": labels.tolist()}
        rows = np.c_[samples, np.ones(len(samples))] * labels[:, None]
        plane = linprog(0 * rows[0], -rows, -np.ones(len(rows)), bounds=(None, None))
        outcomes.add(plane.success)
        if not plane.success:
            with pytest.raises(ExamgenError, match="not linearly separable"):
                solved("svm-margin", **given)
            continue
        steps = solved("svm-margin", **given)
        alpha, spare = floats(steps["alpha"]), rows @ [*steps["w"], steps["b"]] - 1
        assert min(*alpha, *spare) > -1e-9
        assert_close(alpha @ rows, [*steps["w"], 0])
        assert_close(alpha @ spare, 0)
    assert outcomes == {True, False}


def test_a_kernel_that_cannot_separate_still_has_a_gram_matrix():
    steps = examgen.solve("svm-kernel", {**XOR, "kernel": "linear"}).steps
    assert steps["gram"].value[0] == [2, -2, 0, 0]
    assert "cannot separate" in steps["multipliers"].text


def test_the_drawn_boundary_of_a_chequerboard_is_a_cross():
    means = [Mat([[1, 1], [-1, -1]]), Mat([[1, -1], [-1, 1]])]
    pieces = {frozenset(piece) for piece in boundary_pieces(means, Vec([-3, -3]), Vec([3, 3]))}
    ends = [[3, 0], [-3, 0], [0, 3], [0, -3]]
    assert pieces == {frozenset([Vec([0, 0]), Vec(end)]) for end in ends}


@pytest.mark.parametrize(
    ("question", "given", "said"),
    [
        ("svm-margin", {"samples": [1, 2], "labels": [1, 1]}, "must name two classes"),
        ("svm-margin", {"samples": [1, 2, 3], "labels": [1, -1]}, "one entry for each"),
        ("svm-margin", {"samples": [1, 2], "labels": [1, -1], "x": [1, 2]}, "`x` needs 1"),
        ("svm-margin", {"samples": [1, 2], "labels": [1, -1], "x_label": 1}, "needs `x`"),
        ("svm-margin", {"samples": list(range(42)), "labels": [1, -1] * 21}, "2 to 30 rows"),
        ("svm-kernel", {**XOR, "kernel": "linear", "alpha": [1, 1, 1, 2]}, "same positive sum"),
        ("svm-kernel", {**XOR, "kernel": "gaussian", "sigma": 0}, "`sigma` must be positive"),
        ("svm-kernel", {**XOR, "kernel": "polynomial", "degree": 0}, "from 1 to 6"),
        ("svm-kernel", {**XOR, "kernel": "polynomial", "offset": -1}, "cannot be negative"),
        ("svm-soft", {**SOFT, "C": 0}, "`C` must be positive"),
        ("svm-soft", {**SOFT, "rival": [1, 2]}, "`rival` needs 3"),
        (
            "potential-function",
            {**CROSSED, "class2": [[0, 0]], "kernel": "hermite"},
            "share a sample",
        ),
        ("cnn-shapes", {"input": [1, 4, 4], "layers": "pool size=5"}, "larger than its input"),
        ("cnn-shapes", {**IMAGE, "layers": "conv filters=1 size=2"}, "needs a kernel"),
        ("cnn-shapes", {**IMAGE, "input": [3, 6, 7], "layers": "pool size=2"}, "must be 1 6 7"),
        ("backprop", {**NETWORK, "x": [1, 2]}, "needs 2 numbers a row"),
        ("backprop", {**NETWORK, "target": [1], "output_bias": None}, "a 1×4 matrix"),
        ("backprop", {**NETWORK, "hidden_bias": [1]}, "one entry for each"),
        ("backprop", {**NETWORK, "rate": 0}, "`rate` must be positive"),
        ("piecewise-linear", {"means": [[[0, 0]]], "x": [1, 1]}, "2 to 30 entries"),
        ("piecewise-linear", {"means": [[[0, 0]], [[1]]], "x": [1, 1]}, "needs 2 numbers a row"),
        ("piecewise-linear", {"means": [[0, 3], [3]], "x": [1]}, "may be equal"),
    ],
)
def test_senseless_givens_are_refused(question, given, said):
    with pytest.raises(ExamgenError) as refusal:
        solved(question, **given)
    assert said in str(refusal.value)


def test_a_one_sided_margin_is_the_distance_to_the_nearest_sample():
    samples, labels = [[3, 3], [4, 3], [1, 1]], [1, 1, -1]
    model = SVC(kernel="linear", C=1e6, tol=1e-9).fit(samples, labels)
    least = np.abs(model.decision_function(samples)).min() / np.linalg.norm(model.coef_)
    steps = solved("svm-margin", samples=samples, labels=labels, one_sided=True)
    assert_close(steps["margin"], least, 1e-6)
