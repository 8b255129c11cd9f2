"""ROC and PR curves. A score at the threshold counts as positive, so tied scores move together."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from solvers.matrices import Mat, Vec
from solvers.numbers import Num, Undefined, ratio


class Ranking(NamedTuple):
    """The scores of each class, ascending."""

    positives: list[Num]
    negatives: list[Num]


def ranking_of(scores: Sequence[Num], labels: Sequence[int], positive: int = 1) -> Ranking:
    pairs = sorted(zip(scores, labels, strict=True))
    return Ranking(
        [score for score, label in pairs if label == positive],
        [score for score, label in pairs if label != positive],
    )


def distinct_scores(ranking: Ranking) -> Vec:
    """Every threshold at which a curve moves, falling."""
    return Vec(sorted({*ranking.positives, *ranking.negatives}, reverse=True))


def counts_at(ranking: Ranking, thresholds: Iterable[Num], strict: bool = False) -> Mat:
    """(TP, FP) at each threshold. With `strict`, a score must exceed it."""
    rejected = bisect_right if strict else bisect_left
    return Mat([len(scores) - rejected(scores, t) for scores in ranking] for t in thresholds)


def roc_points(ranking: Ranking, counts: Mat) -> Mat:
    """(FPR, TPR) for each (TP, FP)."""
    if not all(ranking):
        raise Undefined("one_class")
    return Mat([fp / len(ranking.negatives), tp / len(ranking.positives)] for tp, fp in counts)


def roc_curve(ranking: Ranking) -> Mat:
    """From (0, 0), a point for each distinct score."""
    return Mat([[0, 0], *roc_points(ranking, counts_at(ranking, distinct_scores(ranking)))])


def negatives_outranked(ranking: Ranking, tie: Num = Fraction(1, 2)) -> Vec:
    """For each positive, from the highest down. Their sum over all pairs is the ROC area."""
    if not all(ranking):
        raise Undefined("one_class")
    return Vec(
        (1 - tie) * bisect_left(ranking.negatives, score)
        + tie * bisect_right(ranking.negatives, score)
        for score in reversed(ranking.positives)
    )


def scores_within_fpr(ranking: Ranking, max_fpr: Num) -> list[Num]:
    """The scores, falling, whose false positive rate as a threshold is at most `max_fpr`."""
    scores = distinct_scores(ranking)
    points = roc_points(ranking, counts_at(ranking, scores))
    return [score for score, (fpr, _) in zip(scores, points, strict=True) if fpr <= max_fpr]


def operating_threshold(ranking: Ranking, max_fpr: Num) -> Num:
    """The highest threshold that finds as many positives as `max_fpr` allows."""
    useful = set(scores_within_fpr(ranking, max_fpr)).intersection(ranking.positives)
    if not useful:
        raise Undefined("nothing_found")
    return min(useful)


def precisions_from(counts: Mat, negative_factor: Num = 1) -> Vec:
    """For each (TP, FP), were there `negative_factor` times as many negatives."""
    return Vec(ratio(tp, tp + negative_factor * fp) for tp, fp in counts)


def recalls_from(ranking: Ranking, counts: Mat) -> Vec:
    return Vec(ratio(tp, len(ranking.positives)) for tp, _ in counts)


def counts_at_positives(ranking: Ranking) -> Mat:
    """(TP, FP) at each positive's score, falling. Their mean precision is the PR step sum."""
    if not ranking.positives:
        raise Undefined("no_positives")
    return counts_at(ranking, reversed(ranking.positives))
