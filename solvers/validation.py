"""Estimates a classifier's error on held-out samples. Samples and classes are numbered from 1."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import TypeAlias

from solvers.matrices import Mat, Vec
from solvers.numbers import Undefined, meet_tie, ratio, tied
from solvers.samples import mean, squared_distance

# The numbers of the test samples. All the others are for training.
Split: TypeAlias = tuple[int, ...]
# Both classifiers give a sample the class of the nearest of some (point, class) pairs.
Prototypes: TypeAlias = Sequence[tuple[Vec, int]]


@dataclass(frozen=True)
class Trial:
    """The outcome of testing one sample."""

    number: int
    nearest: Vec
    predicted: int
    is_wrong: bool


def consecutive_folds(count: int, folds: int) -> tuple[Split, ...]:
    """Blocks in the order given. The first ones take any samples left over."""
    sizes = [count // folds + (fold < count % folds) for fold in range(folds)]
    return tuple(tuple(range(a, b)) for a, b in pairwise(accumulate(sizes, initial=1)))


def training_set(samples: Mat, labels: Sequence[int], held_out: Collection[int]) -> Prototypes:
    pairs = enumerate(zip(samples, labels, strict=True), 1)
    return [pair for number, pair in pairs if number not in held_out]


def class_means(training: Prototypes, classes: Iterable[int]) -> Prototypes:
    members = {c: Mat(point for point, label in training if label == c) for c in classes}
    if not all(members.values()):
        raise Undefined("absent_class")
    return [(mean(points), c) for c, points in members.items()]


def trials_of(
    samples: Mat, labels: Sequence[int], tested: Iterable[int], prototypes: Prototypes
) -> list[Trial]:
    """Equally near prototypes are a tie only if their classes differ."""
    trials = []
    for number in tested:
        gaps = [squared_distance(samples[number - 1], point) for point, _ in prototypes]
        least = min(gaps)
        nearest = [pair for pair, gap in zip(prototypes, gaps, strict=True) if tied(gap, least)]
        point, predicted = nearest[0]
        if any(label != predicted for _, label in nearest):
            meet_tie()
        trials.append(Trial(number, point, predicted, predicted != labels[number - 1]))
    return trials


def misclassified_in(rounds: Iterable[Iterable[Trial]]) -> frozenset[int]:
    return frozenset(trial.number for trials in rounds for trial in trials if trial.is_wrong)


def error_rates(rounds: Iterable[Sequence[Trial]]) -> Vec:
    return Vec(ratio(len(misclassified_in([trials])), len(trials)) for trials in rounds)
