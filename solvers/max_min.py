"""Max-min distance clustering. A round is a row: a sample's number, and its least distance."""

from collections.abc import Sequence
from functools import lru_cache

from solvers.formulas import sqrt
from solvers.matrices import Mat, Vec
from solvers.numbers import Num, Undefined, argmax, inexact, tied
from solvers.samples import distance, squared_distance


@lru_cache(maxsize=64)  # marking reruns the rounds many times, and exact roots are slow
def distances_from(samples: Mat, seed: int) -> Vec:
    if not 1 <= seed <= len(samples):
        raise Undefined("domain")
    return Vec(distance(sample, samples[seed - 1]) for sample in samples)


@lru_cache(maxsize=8)
def _largest_square(samples: Mat) -> Num:
    return max(squared_distance(sample, samples[0]) for sample in samples)


def share_of_farthest(samples: Mat, first_distances: Vec, theta: Num) -> Num:
    """θ times the largest distance, as a surd if that is the true one."""
    farthest = _largest_square(samples)
    is_true = tied(max(first_distances), sqrt(farthest))
    return sqrt(theta * theta * farthest) if is_true else theta * max(first_distances)


def seed_distances(samples: Mat, first_distances: Vec, rounds: Sequence[Vec]) -> Mat:
    """A row for sample 1, and one for the sample of each round."""
    return Mat([first_distances, *(distances_from(samples, int(row[0])) for row in rounds)])


def least_distances(table: Mat) -> Vec:
    return Vec([min(column, key=_by_size) for column in zip(*table, strict=True)])


def _by_size(distance: Num) -> tuple[float, Num]:
    """The same order, without the slow comparison of a fraction with a float."""
    return inexact(distance), distance


def farthest(distances: Vec) -> Vec:
    number = argmax(distances)
    return Vec([number, distances[number - 1]])


def accepted(rounds: Sequence[Vec], threshold: Num) -> list[Vec]:
    """The rounds that yield a seed, as the first always does."""
    later = [row for row in rounds[1:] if row[1] > threshold and not tied(row[1], threshold)]
    return [*rounds[:1], *later]
