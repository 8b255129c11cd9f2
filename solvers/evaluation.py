"""Measures of how well a classifier does."""

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from solvers.formulas import sqrt
from solvers.matrices import Mat
from solvers.numbers import Num, Undefined, ratio, total


def binary_confusion(
    truth: Sequence[Hashable], predicted: Sequence[Hashable], positive: Hashable
) -> Mat:
    """[[TP, FN], [FP, TN]]: a row for the truth, a column for the prediction, positive first."""
    pairs = Counter((t == positive, p == positive) for t, p in zip(truth, predicted, strict=True))
    return Mat([pairs[row, column] for column in (True, False)] for row in (True, False))


def against_the_rest(confusion: Mat, index: int) -> Mat:
    """[[TP, FN], [FP, TN]] with the class in row `index`, from 0, as the positive one."""
    tp = confusion[index][index]
    fn, fp = total(confusion[index]) - tp, total(confusion.T[index]) - tp
    return Mat([[tp, fn], [fp, total(confusion.flat()) - tp - fn - fp]])


def accuracy_of(confusion: Mat) -> Num:
    return ratio(confusion.trace(), total(confusion.flat()))


def recall_of(confusion: Mat, index: int = 0) -> Num:
    """For the class in row `index`, from 0. The negative class's recall is the specificity."""
    return ratio(confusion[index][index], total(confusion[index]))


def precision_of(confusion: Mat, index: int = 0) -> Num:
    return ratio(confusion[index][index], total(row[index] for row in confusion))


def f_score(precision: Num, recall: Num, a: Num = 1) -> Num:
    return ratio((a * a + 1) * precision * recall, a * a * precision + recall)


def f_score_of(confusion: Mat, index: int = 0, a: Num = 1) -> Num:
    """From the counts, which give 0 for a class with no hits even if its precision is 0/0."""
    actual, predicted = total(confusion[index]), total(row[index] for row in confusion)
    return ratio((a * a + 1) * confusion[index][index], a * a * actual + predicted)


def break_even_weight(first: Sequence[Num], second: Sequence[Num]) -> Num:
    """The a at which two (precision, recall) pairs have the same F_a."""
    (p1, r1), (p2, r2) = first, second
    if (p1 - p2) * (r1 - r2) >= 0 or not p1 * r1 * p2 * r2:
        raise Undefined("no_trade_off")
    return sqrt((1 / p2 - 1 / p1) / (1 / r1 - 1 / r2))


def confusion_of(
    truth: Sequence[Hashable], predicted: Sequence[Hashable], classes: Sequence[Hashable]
) -> Mat:
    """A row for the truth and a column for the prediction, both in the order of `classes`."""
    pairs = Counter(zip(truth, predicted, strict=True))
    return Mat([pairs[row, column] for column in classes] for row in classes)


class Deduction(NamedTuple):
    """The count at `place` is the sum of those at `first` and `second`, or their difference."""

    place: int
    first: int
    second: int
    is_sum: bool


# A 2 × 2 table with its totals has nine places, numbered by row. Each line is (part, part, whole).
_LINES = ((0, 1, 2), (3, 4, 5), (0, 3, 6), (1, 4, 7), (2, 5, 8), (6, 7, 8))


def complete_table(counts: Sequence[int | None]) -> tuple[dict[int, int], list[Deduction]]:
    """The count at each place that is known or follows, and the deductions in order.

    Unknowns that are determined form no cycle of lines, so some line always has just one.
    """
    known = {place: count for place, count in enumerate(counts) if count is not None}
    deductions = []
    while line := next((line for line in _LINES if len(set(line) - set(known)) == 1), None):
        left, right, whole = line
        if whole in known:
            place, other = (right, left) if left in known else (left, right)
            known[place] = known[whole] - known[other]
            deductions.append(Deduction(place, whole, other, is_sum=False))
        else:
            known[whole] = known[left] + known[right]
            deductions.append(Deduction(whole, left, right, is_sum=True))
    return known, deductions


def adds_up(table: dict[int, int]) -> bool:
    return all(table[left] + table[right] == table[whole] for left, right, whole in _LINES)
