"""The evaluation questions against scikit-learn and the definitions."""

from itertools import combinations

import numpy as np
import pytest
from scipy.optimize import brentq
from scipy.stats import hmean
from sklearn import metrics
from sklearn.model_selection import KFold, LeaveOneOut
from sklearn.neighbors import KNeighborsClassifier, NearestCentroid

import examgen
from examgen.language import ExamgenError
from examgen.questions.givens import store_given
from tests.support import assert_close, floats, solved, variants

COUNT = 40
# Each count of a confusion matrix with totals, as a sum of TP, FN, FP and TN.
SUMS = {
    "tp": [1, 0, 0, 0],
    "fn": [0, 1, 0, 0],
    "fp": [0, 0, 1, 0],
    "tn": [0, 0, 0, 1],
    "positives": [1, 1, 0, 0],
    "negatives": [0, 0, 1, 1],
    "predicted_positives": [1, 0, 1, 0],
    "predicted_negatives": [0, 1, 0, 1],
    "total": [1, 1, 1, 1],
}


def cases(question, *others):
    """Plain givens and their steps: drawn variants, then these others."""
    yield from ((store_given(given), steps) for given, steps in variants(question, COUNT))
    yield from ((given, solved(question, **given)) for given in others)


def heavily_tied(seed):
    rng = np.random.default_rng(seed)
    return {"scores": rng.integers(-3, 4, 60).tolist(), "labels": rng.choice([-1, 1], 60).tolist()}


def counts_by_definition(scores, positive, thresholds):
    return np.array(
        [[sum(side & (scores >= t)) for side in (positive, ~positive)] for t in thresholds]
    )


def test_multiclass_matches_scikit_learn():
    truth, predicted = np.random.default_rng(0).integers(6, 13, (2, 300)).tolist()
    for given, steps in cases("confusion-multiclass", {"truth": truth, "predicted": predicted}):
        pair = given["truth"], given["predicted"]
        assert steps["matrix"] == metrics.confusion_matrix(*pair).tolist()
        assert_close(steps["accuracy"], metrics.accuracy_score(*pair))
        assert_close(
            [steps[name] for name in ("precisions", "recalls", "f1s")],
            metrics.precision_recall_fscore_support(*pair, average=None)[:3],
        )
        for way in ("macro", "weighted"):
            assert_close(steps[f"{way}_f1"], metrics.f1_score(*pair, average=way))


def test_a_class_never_predicted_has_no_precision_but_an_f1():
    truth, predicted = [2, 0, 2, 2, 0, 1], [0, 0, 2, 2, 0, 2]
    steps = solved("confusion-multiclass", truth=truth, predicted=predicted)
    assert steps["precisions"] is None
    assert_close(steps["macro_f1"], metrics.f1_score(truth, predicted, average="macro"))


def test_f_score_matches_scikit_learn():
    pair = [1, 1, 0, 0], [1, 0, 1, 0]
    for given, steps in cases("f-score"):
        known = [name for name in SUMS if name in given]
        cells = np.linalg.solve([SUMS[name] for name in known], [given[name] for name in known])
        assert_close(steps["matrix"], cells.reshape(2, 2))
        assert_close(
            steps["missing"], [c for c, name in zip(cells, SUMS, strict=False) if name not in given]
        )
        a = given.get("a", 1)
        precision, recall, f_a, _ = metrics.precision_recall_fscore_support(
            *pair, beta=a, sample_weight=cells, average="binary"
        )
        assert_close([steps["precision"], steps["recall"], steps["f_a"]], [precision, recall, f_a])
        for name, said in (("accuracy", pair[1]), ("baseline", [0] * 4)):
            assert_close(steps[name], metrics.accuracy_score(pair[0], said, sample_weight=cells))
        if rival := given.get("rival"):
            rival_cells = [1, 1 / rival[1] - 1, 1 / rival[0] - 1, 1]
            assert_close(
                steps["rival_f_a"], metrics.fbeta_score(*pair, beta=a, sample_weight=rival_cells)
            )
            tie = brentq(harmonic_gap, 0.01, 100, args=([precision, recall], rival))
            assert_close(steps["break_even"], tie)


def harmonic_gap(a, first, second):
    return hmean(first, weights=[1, a * a]) - hmean(second, weights=[1, a * a])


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


def test_roc_matches_scikit_learn():
    others = [heavily_tied(seed) | {"max_fpr": 0.5} for seed in range(5)]
    for given, steps in cases("roc-auc", *others, {"scores": [1, 1, 1], "labels": [1, 0, 0]}):
        scores, positive = np.array(given["scores"]), np.array(given["labels"]) == 1
        fpr, tpr, cutoffs = metrics.roc_curve(positive, scores, drop_intermediate=False)
        assert_close(steps["curve"], np.c_[fpr, tpr])
        assert_close(steps["auc"], metrics.roc_auc_score(positive, scores))
        counts = counts_by_definition(scores, positive, given.get("thresholds", cutoffs[1:]))
        assert_close(steps["counts"], counts)
        assert_close(steps["points"], (counts / [sum(positive), sum(~positive)])[:, ::-1])
        gaps = np.sort(scores[positive])[::-1, None] - scores[~positive]
        assert_close(steps["outranked"], np.heaviside(gaps, 0.5).sum(1))
        if "max_fpr" in given:
            assert_close(
                steps["best_threshold"], cutoffs[np.argmax(tpr * (fpr <= given["max_fpr"]))]
            )


def test_pr_matches_scikit_learn():
    others = [heavily_tied(seed) | {"negative_factor": 2.5} for seed in range(5)]
    for given, steps in cases("pr-curve", *others, {"scores": [3], "labels": [1]}):
        scores, positive = np.array(given["scores"]), np.array(given["labels"]) == 1
        precision, recall, cutoffs = metrics.precision_recall_curve(positive, scores)
        assert_close(steps["curve"], np.c_[recall, precision][-2::-1])
        assert_close(steps["average_precision"], metrics.average_precision_score(positive, scores))
        thresholds = given.get("thresholds", cutoffs[::-1])
        assert_close(steps["counts"], counts_by_definition(scores, positive, thresholds))
        places = np.searchsorted(cutoffs, thresholds)
        assert_close([steps["precisions"], steps["recalls"]], [precision[places], recall[places]])
        rises = np.searchsorted(cutoffs, np.sort(scores[positive])[::-1])
        assert_close(steps["step_precisions"], precision[rises])
        if factor := given.get("negative_factor"):
            weights = np.where(positive, 1, factor)
            shifted = metrics.precision_recall_curve(positive, scores, sample_weight=weights)[0]
            assert_close(steps["shifted_precisions"], shifted[places])


def index_splits(count, test_sets):
    tests = [np.array(numbers) - 1 for numbers in test_sets]
    return [(np.setdiff1d(range(count), test), test) for test in tests]


def misses(model, samples, labels, splits):
    """The numbers of the misclassified samples, and each round's error rate."""
    wrong, rates = [], []
    for train, test in splits:
        missed = model.fit(samples[train], labels[train]).predict(samples[test]) != labels[test]
        wrong += (test[missed] + 1).tolist()
        rates.append(missed.mean())
    return sorted(wrong), np.array(rates)


@pytest.mark.filterwarnings("ignore:self.within_class_std_dev_")
def test_cross_validation_matches_scikit_learn():
    three_classes = {
        "samples": np.random.default_rng(0).integers(-99, 99, (17, 3)).tolist(),
        "labels": [1 + i % 3 for i in range(17)],
        "folds": 5,
        "holdouts": [[1, 5, 9], [2, 3, 5, 16, 17]],
    }
    others = three_classes, three_classes | {"classifier": "nearest_mean"}
    for given, steps in cases("cross-validation", *others):
        samples, labels = floats(given["samples"]), np.array(given["labels"])
        by_mean = given.get("classifier") == "nearest_mean"
        model = NearestCentroid() if by_mean else KNeighborsClassifier(1, algorithm="kd_tree")
        if folds := given.get("folds"):
            is_count = isinstance(folds, int)
            splits = (
                list(KFold(folds).split(samples)) if is_count else index_splits(len(labels), folds)
            )
            assert steps["training_sizes"] == [len(train) for train, _ in splits]
            wrong, errors = misses(model, samples, labels, splits)
            assert steps["misclassified"] == wrong
            assert_close([*steps["fold_errors"], steps["kfold_error"]], [*errors, errors.mean()])
            if by_mean:
                means = [model.fit(samples[t], labels[t]).centroids_.ravel() for t, _ in splits]
                assert_close(steps["fold_means"], means)
        if holdouts := given.get("holdouts"):
            _, errors = misses(model, samples, labels, index_splits(len(labels), holdouts))
            assert_close(
                [*steps["holdout_errors"], steps["holdout_error"]], [*errors, errors.mean()]
            )
            wrong, errors = misses(model, samples, labels, LeaveOneOut().split(samples))
            assert steps["loo_misclassified"] == wrong
            assert_close(steps["loo_error"], errors.mean())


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
        ("confusion-multiclass", {"truth": [1, 2], "predicted": [1]}, "same number"),
        ("confusion-multiclass", {"truth": [], "predicted": []}, "1 to 30"),
        ("confusion-multiclass", {"truth": ["a", "b"], "predicted": ["A", "b"]}, "two ways"),
        ("f-score", {"tp": 9, "positives": 5, "fp": 1, "tn": 1}, "none negative"),
        ("f-score", {"tp": 1, "fn": 1, "fp": 1, "tn": 1, "total": 5}, "add up"),
        ("f-score", {"tp": 1, "fn": 1, "fp": 1, "tn": 1, "a": 0}, "must be positive"),
        ("f-score", {"tp": 1, "fn": 1, "fp": 1, "tn": 1, "rival": [2, 1]}, "at most 1"),
        ("roc-auc", {"scores": [1, 2, 3], "labels": [0, 1, 2]}, "two classes"),
        ("roc-auc", {"scores": [1, 2], "labels": [0, 1], "max_fpr": 5}, "between 0 and 1"),
        ("pr-curve", {"scores": [1, 2], "labels": [1]}, "same number"),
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
