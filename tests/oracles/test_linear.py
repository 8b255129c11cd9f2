"""The linear classifiers against scikit-learn, scipy and the definitions."""

import numpy as np
import pytest
from scipy.optimize import approx_fprime, minimize
from sklearn.linear_model import LinearRegression

import examgen
from examgen.authoring import Boundary
from examgen.language import ExamgenError
from examgen.questions.givens import store_given
from tests.support import assert_close, solved, variants

COUNT = 42
XOR = {"class1": [[0, 0], [1, 1]], "class2": [[0, 1], [1, 0]]}


def cases(question, *others):
    """Plain givens and their steps: drawn variants, then these."""
    for given, steps in variants(question, COUNT):
        yield store_given(given), steps
    for given in others:
        yield given, solved(question, **given)


def assert_equation(text, plane):
    names = ["x"] if len(plane) == 2 else [f"x{i}" for i in range(1, len(plane))]
    terms = [f"({w:.12f})*{name}" for w, name in zip(plane, names, strict=False)]
    expected = " + ".join([*terms, f"({plane[-1]:.12f})"])
    assert examgen.mark(Boundary(*names), text, expected).status == "correct"


def nearest_point(plane, x):
    """On the plane, by numerical search."""
    on_plane = {"type": "eq", "fun": lambda p: plane[:-1] @ p + plane[-1]}
    return minimize(lambda p: ((p - x) ** 2).sum(), x, constraints=on_plane, tol=1e-12).x


def labelled(given):
    samples = np.array(given["class1"] + given["class2"], float)
    labels = np.array([1] * len(given["class1"]) + [-1] * len(given["class2"]))
    return samples, labels, np.c_[samples, np.ones(len(samples))] * labels[:, None]


def test_hyperplane_matches_a_search_for_the_nearest_point():
    for given, steps in cases(
        "hyperplane",
        {"w": [-2], "w0": 3, "x": [4]},
        {"w": [1, -2, 0.5, 3], "w0": 0, "x": [4, 1, 1, -3]},
    ):
        rows = given.get("functions")
        plane = np.subtract(*rows) if rows else np.array([*given["w"], given["w0"]])
        x = np.array(given["x"], float)
        value, foot = plane @ [*x, 1], nearest_point(plane, x)
        assert_close([*steps["normal"], steps["bias"]], plane)
        assert_close(steps["augmented"], plane)
        assert_equation(steps["boundary"], plane)
        assert_close(steps["value"], value)
        assert steps["decision"] == (1 if value > 0 else 2)
        assert_close(steps["foot"], foot, 1e-5)
        assert_close(steps["distance"], np.sign(value) * np.linalg.norm(x - foot), 1e-5)
        from_origin = np.linalg.norm(nearest_point(plane, 0 * x))
        assert_close(steps["origin_distance"], np.sign(plane[-1]) * from_origin, 1e-5)


def test_multiclass_matches_the_definitions():
    in_space = [[1, 0, 2, 1], [0, 3, -1, 0], [-2, 1, 0, 4], [1, -1, -1, -2]]
    for given, steps in cases(
        "linear-multiclass",
        {"functions": in_space, "x": [1, 2, 3], "pair": [4, 2]},
        {"functions": [[2, 1], [-1, 4]], "x": [3]},
    ):
        functions, x = np.array(given["functions"], float), np.array(given["x"], float)
        values = functions @ [*x, 1]
        best, (i, j) = values.argmax(), given.get("pair", (1, 2))
        assert_close(steps["values"], values)
        assert steps["decision"] == best + 1
        assert steps["claims"] == list(np.flatnonzero(values > 0) + 1)
        assert_equation(steps["boundary"], functions[i - 1] - functions[j - 1])
        if len(functions) == len(x) + 1:
            assert_close(np.ptp(functions @ [*steps["meeting"], 1]), 0)
        moves = [nearest_point(functions[best] - f, x) - x for f in np.delete(functions, best, 0)]
        assert_close(steps["distances"], np.linalg.norm(moves, axis=1), 1e-5)
        just_across = x + 1.0001 * min(moves, key=np.linalg.norm)
        assert steps["nearest"] == (functions @ [*just_across, 1]).argmax() + 1


def test_batch_perceptron_matches_the_definition():
    in_space = {"class1": [[1, 0, 1], [0, 1, 1]], "class2": [[1, 1, 0], [0, 1, 0], [2, 0, 0]]}
    for given, steps in cases(
        "perceptron-batch",
        {**in_space, "start": [0, 0, 0, 0], "rate": 0.25},
        {"class1": [[1]], "class2": [[3]], "start": [1, 1], "rate": 1},
    ):
        *_, rows = labelled(given)
        a = np.array(given["start"], float)
        wrong = rows @ a <= 0
        assert_close(steps["normalised"], rows)
        assert steps["misclassified"] == list(np.flatnonzero(wrong) + 1)
        assert_close(steps["criterion"], np.maximum(0, -rows @ a).sum())
        slope = approx_fprime(a, lambda a, batch: -(batch @ a).sum(), 1e-3, rows[wrong])
        assert_close(steps["gradient"], slope, 1e-6)
        trace = []
        while (wrong := rows @ a <= 0).any():
            trace.append(a := a + given["rate"] * wrong @ rows)
        assert_close(steps["trace"], trace)
        assert_close(steps["weights"], a)
        assert steps["updates"] == len(trace)
        assert_equation(steps["boundary"], a)


def test_mse_matches_linear_regression():
    first, second = np.random.default_rng(0).integers(-9, 9, (2, 7, 4)).tolist()
    for given, steps in cases(
        "mse-classifier", {"class1": first, "class2": second, "x": [1, 2, 3, 4]}
    ):
        samples, labels, rows = labelled(given)
        margins = np.array(given.get("margins", np.ones(len(rows))))
        model = LinearRegression().fit(samples, labels * margins)
        a, outputs = [*model.coef_, model.intercept_], labels * model.predict(samples)
        assert_close(steps["normalised"], rows)
        assert_close(steps["gram"], rows.T @ rows)
        assert_close(steps["moments"], margins @ rows)
        assert_close(steps["weights"], a)
        assert_close(steps["outputs"], outputs)
        assert_close(steps["error"], ((outputs - margins) ** 2).sum())
        assert_equation(steps["boundary"], a)
        assert_close(steps["value"], model.predict([given["x"]])[0])
        assert steps["decision"] == (1 if model.predict([given["x"]])[0] > 0 else 2)
        if samples.shape[1] == 1:
            assert_close(model.predict([[steps["threshold"]]]), [0])


@pytest.mark.parametrize(
    ("question", "given", "step", "said"),
    [
        (
            "linear-multiclass",
            {"functions": [[1, 0], [1, 2]], "x": [1]},
            "boundary",
            "same weights",
        ),
        (
            "linear-multiclass",
            {"functions": [[1, 0, 0], [2, 0, 1], [3, 0, 5]], "x": [1, 1]},
            "meeting",
            "do not meet",
        ),
        ("perceptron-batch", {**XOR, "start": [1, 0, 0], "rate": 1}, "weights", "not linearly"),
        ("mse-classifier", XOR, "boundary", "no boundary"),
    ],
)
def test_a_step_with_no_value_says_why(question, given, step, said):
    assert said in examgen.solve(question, given, lang="en").steps[step].text


@pytest.mark.parametrize("limit", [0, 1, 7])
def test_batch_perceptron_stops_at_the_limit(limit):
    steps = solved("perceptron-batch", **XOR, start=[1, 0, 0], rate=1, max_updates=limit)
    assert steps["updates"] == limit


@pytest.mark.parametrize(
    ("question", "given", "said"),
    [
        ("hyperplane", {"w": [0, 0], "w0": 1, "x": [1, 2]}, "all zeros"),
        ("hyperplane", {"w": [1, 2], "x": [1, 2]}, "both `w` and `w0`"),
        ("hyperplane", {"x": [1, 2]}, "both `w` and `w0`"),
        ("hyperplane", {"w": [1, 2], "w0": 1, "x": [1]}, "same number of entries"),
        ("hyperplane", {"functions": [[1, 2]], "x": [1]}, "2 rows of 2"),
        ("hyperplane", {"functions": [[1, 2], [1, 3]], "x": [1]}, "same weights"),
        ("linear-multiclass", {"functions": [[1, 2]], "x": [1]}, "a row for each class"),
        ("linear-multiclass", {"functions": [[1, 2], [3, 4]], "x": [1, 2]}, "needs 3 entries"),
        ("linear-multiclass", {"functions": [[1, 2], [3, 4]], "x": [1], "pair": [1, 3]}, "1 to 2"),
        ("perceptron-batch", {**XOR, "start": [0, 0], "rate": 1}, "needs 3 entries"),
        ("perceptron-batch", {**XOR, "start": [0, 0, 0], "rate": 0}, "must be positive"),
        ("mse-classifier", {**XOR, "margins": [1, 1, 1]}, "4 positive numbers"),
        ("mse-classifier", {**XOR, "margins": [1, 1, -1, -1]}, "4 positive numbers"),
        ("mse-classifier", {"class1": [[0, 0], [1, 1]], "class2": [[2, 2]]}, "singular"),
    ],
)
def test_senseless_givens_are_refused(question, given, said):
    with pytest.raises(ExamgenError, match=said):
        examgen.solve(question, given, lang="en")


def test_a_weighted_fisher_threshold_is_the_mean_projection():
    given = {"class1": [[1, 2], [2, 4], [3, 3], [2, 1]], "class2": [[6, 5], [7, 8]]}
    steps = solved("fisher-direction", **given, cut="weighted")
    assert_close(steps["threshold"], np.mean(labelled(given)[0] @ steps["w"]))


@pytest.mark.parametrize(
    ("question", "given"),
    [
        ("hyperplane", {"w": [1, 1], "w0": -2, "x": [1, 1]}),
        ("linear-multiclass", {"functions": [[1, 0], [-1, 2]], "x": [1]}),
    ],
)
def test_a_sample_on_the_boundary_goes_to_the_first_class(question, given):
    step = examgen.solve(question, given).steps["decision"]
    assert step.tie
    assert step.value == 1
