"""The nonlinear classifiers against scikit-learn, scipy and the definitions."""

import numpy as np
import pytest
from scipy.optimize import linprog
from scipy.spatial.distance import cdist
from scipy.special import expit
from sklearn.metrics.pairwise import pairwise_kernels
from sklearn.svm import SVC

import examgen
from examgen.language import ExamgenError
from examgen.questions.givens import store_given
from solvers.matrices import Mat, Vec
from solvers.nonlinear import boundary_pieces
from tests.support import assert_close, floats, solved, variants

COUNT = 42
XOR = {"samples": [[1, 1], [-1, -1], [1, -1], [-1, 1]], "labels": [1, 1, -1, -1]}
NETWORK = {
    "x": [1, -2, 0.5],
    "target": [1, 0],
    "hidden_weights": [[0.1, 0.2, 0.3], [-0.4, 0.5, 0.6], [0.7, -0.8, 0.9], [1, 0, -1]],
    "output_weights": [[0.3, -0.2, 0.5, 1], [-0.6, 0.4, 0.1, 2]],
    "output_bias": [0.2, -0.1],
    "rate": 0.3,
}


def cases(question, *others):
    """Drawn variants and further inputs, each as plain givens and step values."""
    yield from ((store_given(given), steps) for given, steps in variants(question, COUNT))
    yield from ((given, solved(question, **given)) for given in others)


def hard_margin(gram, labels):
    model = SVC(kernel="precomputed", C=1e7, tol=1e-9).fit(gram, labels)
    alpha = np.zeros(len(labels))
    alpha[model.support_] = abs(model.dual_coef_[0])
    return alpha, model.intercept_[0]


def test_margin_matches_scikit_learn():
    line = {"samples": [[0], [1], [4], [7]], "labels": [-1, -1, 1, 1]}
    space = {"samples": [[2, 0, 0], [0, 3, 0], [0, 0, 1], [0, 0, 0]], "labels": [1, 1, 1, -1]}
    for given, steps in cases("svm-margin", line, space):
        samples, labels = floats(given["samples"]), given["labels"]
        alpha, b = hard_margin(samples @ samples.T, labels)
        w = (alpha * labels) @ samples
        assert set(steps["support"]) == set(np.flatnonzero(alpha > 1e-6) + 1)
        assert_close(steps["alpha"], alpha, 1e-4)
        assert_close([*steps["w"], steps["b"]], [*w, b], 1e-4)
        assert_close(steps["margin"], 2 / np.linalg.norm(w), 1e-4)
        if "x" in given:
            assert_close(steps["score"], score := w @ given["x"] + b, 1e-4)
            assert steps["decision"] == np.sign(score)
        if "x_label" in given:
            assert_close(steps["slack"], max(0, 1 - given["x_label"] * score), 1e-4)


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


def kernel_matrix(given, others):
    options = {
        "linear": {"metric": "linear"},
        "gaussian": {"metric": "rbf", "gamma": 0.5 / given.get("sigma", 1) ** 2},
        "polynomial": {
            "metric": "poly",
            "gamma": 1,
            "degree": given.get("degree", 2),
            "coef0": given.get("offset", 1),
        },
    }
    return pairwise_kernels(given["samples"], others, **options[given["kernel"]])


def test_kernel_machine_matches_scikit_learn():
    samples = np.random.default_rng(1).integers(-3, 4, (12, 3)).tolist()
    cloud = {"samples": samples, "labels": [1, -1] * 6, "x": [1, 0, 2]}
    others = [
        {**XOR, "kernel": "polynomial", "x": [2, 1]},
        {**cloud, "kernel": "gaussian", "sigma": 3},
        {**cloud, "kernel": "polynomial", "degree": 3, "offset": 2},
        {"samples": [[0], [1], [4]], "labels": [-1, -1, 1], "kernel": "linear", "x": [3]},
    ]
    for given, steps in cases("svm-kernel", *others):
        gram, labels = kernel_matrix(given, given["samples"]), floats(given["labels"])
        alpha, b = (given["alpha"], given["b"]) if "b" in given else hard_margin(gram, labels)
        values = kernel_matrix(given, [given["x"]])[:, 0]
        pairs = np.einsum("i,j,i,j,ij", labels, labels, alpha, alpha, gram)
        assert_close(steps["gram"], gram)
        assert_close([*steps["multipliers"], steps["bias"]], [*alpha, b], 1e-4)
        assert_close(steps["objective"], sum(alpha) - pairs / 2, 1e-4)
        assert_close(steps["kernel_values"], values)
        assert_close(steps["score"], score := (labels * alpha) @ values + b, 1e-4)
        assert steps["decision"] == np.sign(score)


def test_a_kernel_that_cannot_separate_still_has_a_gram_matrix():
    steps = examgen.solve("svm-kernel", {**XOR, "kernel": "linear"}).steps
    assert steps["gram"].value[0] == [2, -2, 0, 0]
    assert "cannot separate" in steps["multipliers"].text


def forward(net):
    hidden = expit(net["hidden_weights"] @ net["x"] + net["hidden_bias"])
    output = expit(net["output_weights"] @ hidden + net["output_bias"])
    return hidden, output, np.sum((net["target"] - output) ** 2) / 2


def downhill(net, name):
    """Minus the error's gradient, by central differences."""
    slopes = np.zeros(net[name].shape)
    for place in np.ndindex(slopes.shape):
        nudge = np.zeros(slopes.shape)
        nudge[place] = 1e-5
        below, above = (forward({**net, name: net[name] + n})[2] for n in (-nudge, nudge))
        slopes[place] = (below - above) / 2e-5
    return slopes


def test_backprop_matches_numerical_gradients():
    for given, steps in cases("backprop", NETWORK):
        net = {name: floats(value) for name, value in given.items()}
        for layer in ("hidden", "output"):
            net.setdefault(f"{layer}_bias", np.zeros(len(net[f"{layer}_weights"])))
        for name, value in zip(("hidden", "output", "error"), forward(net), strict=True):
            assert_close(steps[name], value)
        for layer in ("hidden", "output"):
            assert_close(steps[f"{layer}_delta"], delta := downhill(net, f"{layer}_bias"))
            assert_close(steps[f"{layer}_change"], net["rate"] * downhill(net, f"{layer}_weights"))
            if f"{layer}_bias" in given:
                assert_close(steps[f"{layer}_bias_change"], net["rate"] * delta)


def test_piecewise_matches_brute_force():
    space = {"means": [[[0, 0, 1], [5, 5, 5], [9, 0, 0]], [[2, 3, 0]]], "x": [1, 1, 2]}
    for given, steps in cases("piecewise-linear", space):
        x, means = floats(given["x"]), [floats(own) for own in given["means"]]
        distances = [cdist([x], own)[0] for own in means]
        g = [min(own) for own in distances]
        assert_close(steps["squared_distances"], np.concatenate(distances) ** 2)
        assert_close(steps["g"], g)
        assert steps["decision"] == np.argmin(g) + 1
        p, q = (means[i][np.argmin(distances[i])] for i in np.argsort(g)[:2])
        normal = (p - q) / np.linalg.norm(p - q)
        assert_close(steps["clearance"], abs(normal @ (x - (p + q) / 2)))
        if len(x) == 2:
            circles = ["(x1-({:g}))^2+(x2-({:g}))^2".format(*m) for m in (p, q)]
            assert (
                examgen.mark("boundary", steps["boundary"], "=".join(circles)).status == "correct"
            )
        pooled = cdist([x], [own.mean(0) for own in means])[0]
        assert_close(steps["pooled_distances"], pooled)
        if len(set(pooled.round(9))) == len(pooled):
            assert steps["pooled_decision"] == np.argmin(pooled) + 1


def test_the_drawn_boundary_of_a_chequerboard_is_a_cross():
    means = [Mat([[1, 1], [-1, -1]]), Mat([[1, -1], [-1, 1]])]
    pieces = {frozenset(piece) for piece in boundary_pieces(means, Vec([-3, -3]), Vec([3, 3]))}
    ends = [[3, 0], [-3, 0], [0, 3], [0, -3]]
    assert pieces == {frozenset([Vec([0, 0]), Vec(end)]) for end in ends}


@pytest.mark.parametrize(
    ("question", "given", "said"),
    [
        ("svm-margin", {"samples": [1, 2], "labels": [1, 1]}, "must name two classes"),
        ("svm-margin", {"samples": [1, 2, 3], "labels": [1, -1]}, "same number of entries"),
        ("svm-margin", {"samples": [1, 2], "labels": [1, -1], "x": [1, 2]}, "as many features"),
        ("svm-margin", {"samples": [1, 2], "labels": [1, -1], "x_label": 1}, "needs `x`"),
        ("svm-margin", {"samples": list(range(42)), "labels": [1, -1] * 21}, "at most 30"),
        ("svm-kernel", {**XOR, "kernel": "linear", "alpha": [1, 1, 1, 2]}, "same positive sum"),
        ("svm-kernel", {**XOR, "kernel": "gaussian", "sigma": 0}, "`sigma` must be positive"),
        ("svm-kernel", {**XOR, "kernel": "polynomial", "degree": 0}, "from 1 to 6"),
        ("svm-kernel", {**XOR, "kernel": "polynomial", "offset": -1}, "cannot be negative"),
        ("backprop", {**NETWORK, "x": [1, 2]}, "a row for each hidden unit"),
        ("backprop", {**NETWORK, "target": [1]}, "a 1×4 matrix"),
        ("backprop", {**NETWORK, "hidden_bias": [1]}, "same number of entries"),
        ("backprop", {**NETWORK, "rate": 0}, "`rate` must be positive"),
        ("piecewise-linear", {"means": [[[0, 0]]], "x": [1, 1]}, "at least two classes"),
        ("piecewise-linear", {"means": [[[0, 0]], [[1]]], "x": [1, 1]}, "each of length 2"),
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
