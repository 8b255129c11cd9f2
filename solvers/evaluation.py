"""Measures of how well a classifier does."""

from collections import Counter
from collections.abc import Hashable, Sequence

from solvers.matrices import Mat
from solvers.numbers import Num, ratio, total


def binary_confusion(
    truth: Sequence[Hashable], predicted: Sequence[Hashable], positive: Hashable
) -> Mat:
    """[[TP, FN], [FP, TN]]: a row for the truth, a column for the prediction, positive first."""
    pairs = Counter((t == positive, p == positive) for t, p in zip(truth, predicted, strict=True))
    return Mat([pairs[row, column] for column in (True, False)] for row in (True, False))


def accuracy_of(confusion: Mat) -> Num:
    return ratio(confusion.trace(), total(confusion.flat()))


def recall_of(confusion: Mat, index: int = 0) -> Num:
    """For the class in row `index`, from 0. The negative class's recall is the specificity."""
    return ratio(confusion[index][index], total(confusion[index]))


def precision_of(confusion: Mat, index: int = 0) -> Num:
    return ratio(confusion[index][index], total(row[index] for row in confusion))


def f_score(precision: Num, recall: Num, a: Num = 1) -> Num:
    return ratio((a * a + 1) * precision * recall, a * a * precision + recall)
