"""The linear classifiers on a user's own givens, and at their edges."""

import numpy as np
import pytest

import examgen
from examgen.language import ExamgenError
from tests.oracles.own_givens import checked
from tests.support import assert_close, solved

XOR = {"class1": [[0, 0], [1, 1]], "class2": [[0, 1], [1, 0]]}
IN_SPACE = {"class1": [[1, 0, 1], [0, 1, 1]], "class2": [[1, 1, 0], [0, 1, 0], [2, 0, 0]]}
FIRST, SECOND = np.random.default_rng(0).integers(-9, 9, (2, 7, 4)).tolist()
FOUR_FUNCTIONS = [[1, 0, 2, 1], [0, 3, -1, 0], [-2, 1, 0, 4], [1, -1, -1, -2]]
SLOW = {"class1": [[0], [1], [2]], "class2": [[3], [20], [30]], "margins": [1] * 6, "rate": 0.5}
BATCH = {"samples": FIRST, "labels": [1, 0, 0, 1, 1, 0, 1], "start": [0.1] * 5, "rate": 0.3}
OWN_GIVENS = [
    ("hyperplane", {"w": [-2], "w0": 3, "x": [4]}),
    ("hyperplane", {"w": [1, -2, 0.5, 3], "w0": 0, "x": [4, 1, 1, -3]}),
    ("linear-multiclass", {"functions": FOUR_FUNCTIONS, "x": [1, 2, 3], "pair": [4, 2]}),
    ("linear-multiclass", {"functions": [[2, 1], [-1, 4]], "x": [3]}),
    ("perceptron-batch", {**IN_SPACE, "start": [0, 0, 0, 0], "rate": 0.25}),
    ("perceptron-batch", {"class1": [[1]], "class2": [[3]], "start": [1, 1], "rate": 1}),
    ("mse-classifier", {"class1": FIRST, "class2": SECOND, "x": [1, 2, 3, 4]}),
    ("ho-kashyap", {**XOR, "margins": [1] * 4, "rate": 1}),
    ("ho-kashyap", SLOW),
    ("ho-kashyap", SLOW | {"max_updates": 7}),
    ("logistic-regression", BATCH),
    ("logistic-regression", BATCH | {"penalty": 2}),
]


@pytest.mark.parametrize(("question", "given"), OWN_GIVENS)
def test_own_givens_agree_with_the_oracle(question, given):
    checked(question, **given)


def test_a_confident_wrong_score_has_a_finite_loss():
    steps = solved("logistic-regression", samples=[800, -1], labels=[0, 1], start=[1, 1], rate=1)
    assert_close(steps["loss"], (801 + np.log(2)) / 2)


def test_a_fisher_direction_is_made_whole_only_on_request():
    given = {"class1": [[1, 2], [2, 4], [3, 3]], "class2": [[6, 5], [7, 8], [8, 5]]}
    assert_close(solved("fisher-direction", **given)["w"], [-37 / 31, -7 / 31])
    assert solved("fisher-direction", **given, whole_direction=True)["w"] == [-37, -7]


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
        ("hyperplane", {"w": [0, 0], "w0": 1, "x": [1, 2]}, "cannot be zero"),
        ("hyperplane", {"w": [1, 2], "x": [1, 2]}, "both `w` and `w0`"),
        ("hyperplane", {"x": [1, 2]}, "both `w` and `w0`"),
        ("hyperplane", {"w": [1, 2], "w0": 1, "x": [1]}, "needs 1 numbers"),
        ("hyperplane", {"functions": [[1, 2]], "x": [1]}, "needs 2 rows"),
        ("hyperplane", {"functions": [[1, 2], [1, 3]], "x": [1]}, "same weights"),
        ("linear-multiclass", {"functions": [[1, 2]], "x": [1]}, "2 to 30 rows"),
        ("linear-multiclass", {"functions": [[1, 2], [3, 4]], "x": [1, 2]}, "needs 3 numbers"),
        ("linear-multiclass", {"functions": [[1, 2], [3, 4]], "x": [1], "pair": [1, 3]}, "1 to 2"),
        ("perceptron-batch", {**XOR, "start": [0, 0], "rate": 1}, "needs 3 entries"),
        ("perceptron-batch", {**XOR, "start": [0, 0, 0], "rate": 0}, "must be positive"),
        ("mse-classifier", {**XOR, "margins": [1, 1, 1]}, "4 positive numbers"),
        ("mse-classifier", {**XOR, "margins": [1, 1, -1, -1]}, "4 positive numbers"),
        ("mse-classifier", {"class1": [[0, 0], [1, 1]], "class2": [[2, 2]]}, "singular"),
        ("linear-multiclass", {"functions": [[1, 2], [3, 4]], "x": [1], "pair": [1, 1]}, "differ"),
        ("ho-kashyap", SLOW | {"margins": [1]}, "6 positive numbers"),
        ("ho-kashyap", SLOW | {"rate": 2}, "from 0 to 1"),
        ("logistic-regression", BATCH | {"start": [1, 1]}, "needs 5 numbers"),
        ("logistic-regression", BATCH | {"labels": [1, 0]}, "one entry for each"),
    ],
)
def test_senseless_givens_are_refused(question, given, said):
    with pytest.raises(ExamgenError, match=said):
        examgen.solve(question, given, lang="en")


def test_a_weighted_fisher_threshold_is_the_mean_projection():
    given = {"class1": [[1, 2], [2, 4], [3, 3], [2, 1]], "class2": [[6, 5], [7, 8]]}
    steps = solved("fisher-direction", **given, cut="weighted")
    assert_close(
        steps["threshold"], np.mean(np.array(given["class1"] + given["class2"]) @ steps["w"])
    )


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


@pytest.mark.parametrize("dimension", [1, 3, 5])
def test_fisher_in_any_dimension(dimension):
    first, second = np.random.default_rng(dimension).integers(-9, 9, (2, 12, dimension)).tolist()
    checked("fisher-direction", class1=first, class2=second)
