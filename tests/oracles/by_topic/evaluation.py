"""The evaluation questions against scikit-learn and the definitions."""

import warnings

import numpy as np
from scipy.optimize import brentq
from scipy.stats import hmean
from sklearn import metrics
from sklearn.model_selection import KFold, LeaveOneOut
from sklearn.neighbors import KNeighborsClassifier, NearestCentroid

from tests.oracles.registry import Groups, oracle
from tests.support import floats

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


@oracle("confusion-matrix", count=150)
def confusion_matrix(given, steps):
    pair = [np.array(labels) == given.positive for labels in (given.truth, given.predicted)]
    precision, recall, f1, _ = metrics.precision_recall_fscore_support(*pair, average=None)
    return {
        "matrix": metrics.confusion_matrix(*pair, labels=[True, False]),
        "accuracy": metrics.accuracy_score(*pair),
        "precision": precision[1],
        "recall": recall[1],
        "specificity": recall[0],
        "f1": f1[1],
    }


@oracle("confusion-multiclass", count=15)
def confusion_multiclass(given, steps):
    pair = given.truth, given.predicted
    precisions, recalls, f1s, _ = metrics.precision_recall_fscore_support(*pair, average=None)
    return {
        "matrix": metrics.confusion_matrix(*pair),
        "accuracy": metrics.accuracy_score(*pair),
        "precisions": precisions,
        "recalls": recalls,
        "f1s": f1s,
        "macro_f1": metrics.f1_score(*pair, average="macro"),
        "weighted_f1": metrics.f1_score(*pair, average="weighted"),
    }


def harmonic_gap(a, first, second):
    return hmean(first, weights=[1, a * a]) - hmean(second, weights=[1, a * a])


@oracle("f-score", count=24)
def f_score(given, steps):
    pair, a = ([1, 1, 0, 0], [1, 0, 1, 0]), float(given.a)
    known = {name: count for name in SUMS if (count := getattr(given, name)) is not None}
    cells = np.linalg.solve([SUMS[name] for name in known], list(known.values()))
    precision, recall, f_a, _ = metrics.precision_recall_fscore_support(
        *pair, beta=a, sample_weight=cells, average="binary"
    )
    expected = {
        "matrix": cells.reshape(2, 2),
        "missing": [cell for cell, name in zip(cells, SUMS, strict=False) if name not in known],
        "accuracy": metrics.accuracy_score(*pair, sample_weight=cells),
        "baseline": metrics.accuracy_score(pair[0], [0] * 4, sample_weight=cells),
        "precision": precision,
        "recall": recall,
        "f_a": f_a,
    }
    if given.rival:
        rival = floats(given.rival)
        rival_cells = [1, 1 / rival[1] - 1, 1 / rival[0] - 1, 1]
        expected["rival_f_a"] = metrics.fbeta_score(*pair, beta=a, sample_weight=rival_cells)
        expected["break_even"] = brentq(harmonic_gap, 0.01, 100, args=([precision, recall], rival))
    return expected


def counts_by_definition(scores, positive, thresholds):
    return np.array(
        [[sum(side & (scores >= t)) for side in (positive, ~positive)] for t in thresholds]
    )


@oracle("roc-auc", count=30)
def roc_auc(given, steps):
    scores, positive = floats(given.scores), np.array(given.labels) == given.positive
    fpr, tpr, cutoffs = metrics.roc_curve(positive, scores, drop_intermediate=False)
    thresholds = floats(given.thresholds) if given.thresholds else cutoffs[1:]
    counts = counts_by_definition(scores, positive, thresholds)
    gaps = np.sort(scores[positive])[::-1, None] - scores[~positive]
    return {
        "counts": counts,
        "points": (counts / [sum(positive), sum(~positive)])[:, ::-1],
        "curve": np.c_[fpr, tpr],
        "outranked": np.heaviside(gaps, 0.5).sum(1),
        "auc": metrics.roc_auc_score(positive, scores),
        "best_threshold": cutoffs[np.argmax(tpr * (fpr <= float(given.max_fpr or 0)))],
    }


@oracle("pr-curve", count=30)
def pr_curve(given, steps):
    scores, positive = floats(given.scores), np.array(given.labels) == given.positive
    precision, recall, cutoffs = metrics.precision_recall_curve(positive, scores)
    thresholds = floats(given.thresholds) if given.thresholds else cutoffs[::-1]
    places = np.searchsorted(cutoffs, thresholds)
    weights = np.where(positive, 1, float(given.negative_factor or 1))
    shifted = metrics.precision_recall_curve(positive, scores, sample_weight=weights)[0]
    return {
        "counts": counts_by_definition(scores, positive, thresholds),
        "precisions": precision[places],
        "recalls": recall[places],
        "curve": np.c_[recall, precision][-2::-1],
        "step_precisions": precision[np.searchsorted(cutoffs, np.sort(scores[positive])[::-1])],
        "average_precision": metrics.average_precision_score(positive, scores),
        "shifted_precisions": shifted[places],
    }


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


@oracle("cross-validation", count=6)
def cross_validation(given, steps):
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "self.within_class_std_dev_")
        return validated(given)


def validated(given):
    samples, labels = floats(given.samples), np.array(given.labels)
    by_mean = given.classifier == "nearest_mean"
    model = NearestCentroid() if by_mean else KNeighborsClassifier(1, algorithm="kd_tree")
    wrong, errors = misses(model, samples, labels, LeaveOneOut().split(samples))
    expected = {"loo_misclassified": Groups(wrong), "loo_error": errors.mean()}
    if folds := given.folds:
        is_count = isinstance(folds, int)
        splits = list(KFold(folds).split(samples)) if is_count else index_splits(len(labels), folds)
        wrong, errors = misses(model, samples, labels, splits)
        expected |= {
            "training_sizes": [len(train) for train, _ in splits],
            "misclassified": Groups(wrong),
            "fold_errors": errors,
            "kfold_error": errors.mean(),
        }
        if by_mean:
            means = [model.fit(samples[t], labels[t]).centroids_.ravel() for t, _ in splits]
            expected["fold_means"] = means
    if given.holdouts:
        _, errors = misses(model, samples, labels, index_splits(len(labels), given.holdouts))
        expected |= {"holdout_errors": errors, "holdout_error": errors.mean()}
    return expected
