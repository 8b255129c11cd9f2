"""Linear classifiers."""

import math
from collections.abc import Collection, Sequence
from fractions import Fraction
from operator import mul

from solvers.matrices import Mat, Vec
from solvers.numbers import Num, Undefined, argmax, total
from solvers.samples import scatter


def within_scatter(class1: Mat, class2: Mat, m1: Vec, m2: Vec) -> Mat:
    return scatter(class1, m1) + scatter(class2, m2)


def fisher_direction(sw: Mat, m1: Vec, m2: Vec) -> Vec:
    return sw.solve(m1 - m2)


def factor_to_whole(direction: Vec) -> Fraction:
    """The positive factor that makes a rational direction the smallest whole numbers."""
    tops, bottoms = zip(*(entry.as_integer_ratio() for entry in direction), strict=True)
    return Fraction(math.lcm(*bottoms), math.gcd(*tops) or 1)


def projected_scatter(samples: Mat, w: Vec, projected_mean: Num) -> Num:
    gaps = samples @ w - Vec([projected_mean] * len(samples))
    return gaps @ gaps


def side_of_threshold(y: Num, threshold: Num, projected_means: Vec) -> int:
    """The class whose mean projects to the same side as y, whichever way w points."""
    lean = total([y, -threshold]) * (projected_means[0] - projected_means[1])
    return argmax([lean, 0])


def augmented(samples: Mat) -> Mat:
    return Mat([*sample, 1] for sample in samples)


def normalised_samples(class1: Mat, class2: Mat) -> Mat:
    """Augmented with the bias last and class 2 negated, so a solution has every a·y > 0."""
    return Mat([*augmented(class1), *-augmented(class2)])


def cycle_after(last: int, count: int) -> list[int]:
    """The sample numbers in the order they are visited after sample `last`."""
    return [(last + offset) % count + 1 for offset in range(count)]


def signed_scores(normalised: Mat, weights: Vec) -> Sequence[Num]:
    """A positive multiple of each a·y, whole where it can be, for when only the signs matter."""
    (rows, b), (tops, d) = normalised.wholes(), weights.wholes()
    if b and d and normalised.width == len(tops):
        return [sum(map(mul, row, tops)) for row in rows]
    return normalised @ weights


def next_misclassified(normalised: Mat, weights: Vec, last: int) -> int | None:
    scores = signed_scores(normalised, weights)
    return next((k for k in cycle_after(last, len(scores)) if scores[k - 1] <= 0), None)


def perceptron_criterion(normalised: Mat, weights: Vec) -> Num:
    return total(-score for score in normalised @ weights if score <= 0)


def require_progress(states: Sequence[Vec]) -> None:
    """The perceptron comes back to a state only if the classes cannot be separated."""
    if len(states) > 1 and states[-1] == states[len(states) // 2 - 1]:
        raise Undefined("not_separable")


def misclassified_by(normalised: Mat, weights: Vec) -> frozenset[int]:
    """A sample on the boundary counts as wrong."""
    return frozenset(
        k for k, score in enumerate(signed_scores(normalised, weights), 1) if score <= 0
    )


def sum_of_samples(samples: Mat, chosen: Collection[int]) -> Vec:
    return Vec(total(samples[k - 1][axis] for k in chosen) for axis in range(samples.width))


def gram_matrix(samples: Mat) -> Mat:
    """YᵀY, for a Y with a sample a row."""
    columns = samples.T
    return Mat(columns @ column for column in columns)
