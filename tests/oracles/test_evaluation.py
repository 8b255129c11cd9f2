"""The evaluation questions on a user's own givens, and at their edges."""

from itertools import combinations

import numpy as np
import pytest
from sklearn import metrics

import examgen
from examgen.language import ExamgenError
from tests.oracles.by_topic.evaluation import SUMS
from tests.oracles.own_givens import checked
from tests.support import assert_close, solved


def heavily_tied(seed):
    rng = np.random.default_rng(seed)
    return {"scores": rng.integers(-3, 4, 60).tolist(), "labels": rng.choice([-1, 1], 60).tolist()}


TRUTH, PREDICTED = np.random.default_rng(0).integers(6, 13, (2, 300)).tolist()
THREE_CLASSES = {
    "samples": np.random.default_rng(0).integers(-99, 99, (17, 3)).tolist(),
    "labels": [1 + i % 3 for i in range(17)],
    "folds": 5,
    "holdouts": [[1, 5, 9], [2, 3, 5, 16, 17]],
}
OWN_GIVENS = [
    ("confusion-multiclass", {"truth": TRUTH, "predicted": PREDICTED}),
    *(("roc-auc", heavily_tied(seed) | {"max_fpr": 0.5}) for seed in range(5)),
    ("roc-auc", {"scores": [1, 1, 1], "labels": [1, 0, 0]}),
    *(("pr-curve", heavily_tied(seed) | {"negative_factor": 2.5}) for seed in range(5)),
    ("pr-curve", {"scores": [3], "labels": [1]}),
    ("cross-validation", THREE_CLASSES),
    ("cross-validation", THREE_CLASSES | {"classifier": "nearest_mean"}),
]


@pytest.mark.parametrize(("question", "given"), OWN_GIVENS)
def test_own_givens_agree_with_the_oracle(question, given):
    checked(question, **given)


def test_a_class_never_predicted_has_no_precision_but_an_f1():
    truth, predicted = [2, 0, 2, 2, 0, 1], [0, 0, 2, 2, 0, 2]
    steps = solved("confusion-multiclass", truth=truth, predicted=predicted)
    assert steps["precisions"] is None
    assert_close(steps["macro_f1"], metrics.f1_score(truth, predicted, average="macro"))


def test_any_four_independent_counts_fix_the_matrix():
    for names in combinations(SUMS, 4):
        given = {name: int(np.dot(SUMS[name], [7, 3, 12, 78])) for name in names}
        if np.linalg.matrix_rank([SUMS[name] for name in names]) == 4:
            assert solved("f-score", **given)["matrix"] == [[7, 3], [12, 78]]
        else:
            with pytest.raises(ExamgenError, match="do not fix"):
                solved("f-score", **given)


def test_calling_everything_negative_is_accurate_but_scores_nothing():
    steps = solved("f-score", tp=0, fn=5, fp=0, tn=95)
    assert [steps[name] for name in ("accuracy", "precision", "f_a")] == [0.95, None, 0]


LINE = {"samples": [1, 2, 3, 9], "labels": [1, 1, 2, 2]}


@pytest.mark.parametrize(
    ("question", "given", "step", "said"),
    [
        ("roc-auc", {"scores": [1, 2], "labels": [1, 1]}, "auc", "both positive and negative"),
        ("roc-auc", {"scores": [1, 2], "labels": [1, 0], "max_fpr": 0}, "best_threshold", "limit"),
        ("pr-curve", {"scores": [1, 2], "labels": [0, 0]}, "average_precision", "no positive"),
        ("f-score", {"tp": 5, "fn": 5, "fp": 5, "tn": 5, "rival": [1, 1]}, "break_even", "lead"),
        (
            "cross-validation",
            LINE | {"folds": 2, "classifier": "nearest_mean"},
            "kfold_error",
            "no mean",
        ),
    ],
)
def test_an_undefined_step_says_why(question, given, step, said):
    assert said in examgen.solve(question, given, lang="en").steps[step].text


@pytest.mark.parametrize(
    ("question", "given", "said"),
    [
        ("confusion-multiclass", {"truth": [1, 2], "predicted": [1]}, "one entry for each"),
        ("confusion-multiclass", {"truth": [], "predicted": []}, "1 to 30"),
        ("confusion-multiclass", {"truth": ["a", "b"], "predicted": ["A", "b"]}, "two ways"),
        ("f-score", {"tp": 9, "positives": 5, "fp": 1, "tn": 1}, "none negative"),
        ("f-score", {"tp": 1, "fn": 1, "fp": 1, "tn": 1, "total": 5}, "add up"),
        ("f-score", {"tp": 1, "fn": 1, "fp": 1, "tn": 1, "a": 0}, "must be positive"),
        ("f-score", {"tp": 1, "fn": 1, "fp": 1, "tn": 1, "rival": [2, 1]}, "from 0 to 1"),
        ("roc-auc", {"scores": [1, 2, 3], "labels": [0, 1, 2]}, "two classes"),
        ("roc-auc", {"scores": [1, 2], "labels": [0, 1], "max_fpr": 5}, "from 0 to 1"),
        ("pr-curve", {"scores": [1, 2], "labels": [1]}, "one entry for each"),
        ("pr-curve", {"scores": [1], "labels": [1], "negative_factor": 0}, "must be positive"),
        ("cross-validation", {"samples": [1], "labels": [1]}, "2 to 150"),
        ("cross-validation", LINE | {"labels": [0.5, 0.5, 1, 1]}, "not a class label"),
        ("cross-validation", LINE | {"folds": 5}, "from 2 to 4"),
        ("cross-validation", LINE | {"folds": [[1, 2], [2, 4]]}, "1 to 4 once"),
        ("cross-validation", LINE | {"holdouts": [[1, 2, 3, 4]]}, "for training"),
    ],
)
def test_senseless_givens_are_refused(question, given, said):
    with pytest.raises(ExamgenError, match=said):
        solved(question, **given)


@pytest.mark.parametrize("rows", ["true", "predicted"])
def test_a_given_matrix_scores_as_its_labels_do(rows):
    truth, predicted = np.random.default_rng(0).integers(1, 4, (2, 50))
    matrix = metrics.confusion_matrix(truth, predicted)
    given = {"counts": (matrix if rows == "true" else matrix.T).tolist(), "counts_rows": rows}
    steps = solved("confusion-multiclass", **given)
    assert_close(steps["recalls"], metrics.recall_score(truth, predicted, average=None))
    assert_close(steps["weighted_f1"], metrics.f1_score(truth, predicted, average="weighted"))
    for positive in (None, 2):
        pair = truth == (positive or 1), predicted == (positive or 1)
        steps = solved("confusion-matrix", **given, **({"positive": 2} if positive else {}))
        assert steps["matrix"] == metrics.confusion_matrix(*pair, labels=[True, False]).tolist()


@pytest.mark.parametrize("question", ["confusion-matrix", "confusion-multiclass"])
@pytest.mark.parametrize(
    ("given", "said"),
    [
        ({}, "counts"),
        ({"counts": [[1, 2, 3], [4, 5, 6]]}, "square"),
        ({"counts": [[0.5, 0.5], [0, 1]]}, "whole"),
        ({"counts": [[1, 2], [3, 4]], "truth": [1], "predicted": [1]}, "not both"),
    ],
)
def test_a_senseless_matrix_is_refused(question, given, said):
    with pytest.raises(ExamgenError, match=said):
        solved(question, **given)


def test_another_label_may_be_the_positive_one():
    scores, labels = [0.9, 0.8, 0.6, 0.4, 0.3], [2, 1, 2, 2, 1]
    steps = solved("roc-auc", scores=scores, labels=labels, positive=2)
    assert_close(steps["auc"], metrics.roc_auc_score(labels, scores))


@pytest.mark.parametrize("seed", range(3))
def test_interpolated_average_precision_is_the_area_under_the_envelope(seed):
    given = heavily_tied(seed)
    precision, recall, _ = metrics.precision_recall_curve(given["labels"], given["scores"])
    area = -np.diff(recall) @ np.maximum.accumulate(precision)[:-1]
    assert_close(solved("pr-curve", **given, interpolate=True)["average_precision"], area)


def test_a_left_out_sample_between_two_classes_follows_the_first_neighbour():
    steps = examgen.solve("cross-validation", LINE).steps
    assert steps["loo_misclassified"].tie
    assert (steps["loo_misclassified"].value, steps["loo_error"].value) == ([3], 0.25)
