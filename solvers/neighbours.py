"""Nearest-neighbour rules, and ways to make them quicker. Samples are numbered from 1."""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from solvers.matrices import Mat, Vec
from solvers.numbers import Num, Undefined, argmax, magnitude, meet_tie, ratio, tied, total
from solvers.samples import distance, squared_distance

Metric: TypeAlias = Literal["euclidean", "manhattan", "chebyshev"]
Labels: TypeAlias = tuple[int, ...]


def distances_to(point: Vec, samples: Mat, metric: Metric = "euclidean") -> Vec:
    if metric == "euclidean":
        return Vec(distance(sample, point) for sample in samples)
    gaps = [[magnitude(gap) for gap in sample - point] for sample in samples]
    return Vec(total(row) if metric == "manhattan" else max(row) for row in gaps)


def squared_distances_to(point: Vec, samples: Mat) -> Vec:
    return Vec(squared_distance(sample, point) for sample in samples)


@lru_cache(maxsize=16)
def squared_distance_table(samples: Mat) -> Mat:
    below = [squared_distances_to(sample, samples[:i]) for i, sample in enumerate(samples)]
    size = len(samples)
    return Mat([*below[i], 0, *(below[j][i] for j in range(i + 1, size))] for i in range(size))


def numbers_of(samples: Collection[object]) -> range:
    return range(1, len(samples) + 1)


def ranked(distances: Vec, among: Iterable[int]) -> list[int]:
    """Nearest first, and by number where distances are equal."""
    return sorted(sorted(among), key=lambda i: distances[i - 1])


def k_nearest(distances: Vec, labels: Labels, among: Iterable[int], k: int) -> list[int]:
    """Equal distances in the last place are no tie within one class, where they change no vote."""
    order = ranked(distances, among)
    if len(order) < k:
        raise Undefined("no_samples")
    level = [i for i in order if tied(distances[i - 1], distances[order[k - 1] - 1])]
    if level[-1] not in order[:k] and len({labels[i - 1] for i in level}) > 1:
        meet_tie()
    return order[:k]


def nearest_of(distances: Vec, labels: Labels, among: Iterable[int]) -> int:
    return k_nearest(distances, labels, among, 1)[0]


def is_clear_ranking(distances: Vec, among: Iterable[int], k: int) -> bool:
    """Whether the k nearest, and their order, owe nothing to a tie."""
    first = sorted(distances[i - 1] for i in among)[: k + 1]
    return len(set(first)) == len(first)


def votes_of(voters: Iterable[int], labels: Labels) -> Vec:
    classes = [labels[i - 1] for i in voters]
    return Vec(classes.count(label) for label in range(1, max(labels) + 1))


def majority(voters: Iterable[int], labels: Labels) -> int:
    return argmax(votes_of(voters, labels))


def weighted_votes(voters: Collection[int], labels: Labels, distances: Vec, power: int = 1) -> Vec:
    """Each voter gives its class one over this power of its distance."""
    return Vec(
        total(ratio(1, distances[i - 1] ** power) for i in voters if labels[i - 1] == label)
        for label in range(1, max(labels) + 1)
    )


def is_ruled_out(to_mean: Num, bound: Num, reach: Num) -> bool:
    """D(x, M) > B + reach: rule 1 with a node's radius, and rule 2 with a sample's D(x_i, M)."""
    return to_mean > bound + reach and not tied(to_mean, bound + reach)


class Visit(NamedTuple):
    sample: int
    nearest: int  # in the store, as it was then
    moved: bool


def condensing_pass(
    table: Mat, labels: Labels, order: Sequence[int], store: Collection[int]
) -> list[Visit]:
    """Each sample outside the store is classified by it, and joins it at once if wrongly."""
    stored, visits = set(store), []
    for i in [i for i in order if i not in store]:
        j = nearest_of(table[i - 1], labels, stored)
        visits.append(Visit(i, j, labels[i - 1] != labels[j - 1]))
        if visits[-1].moved:
            stored.add(i)
    return visits


def condensing_passes(
    table: Mat, labels: Labels, order: Sequence[int], store: Collection[int]
) -> list[list[Visit]]:
    """Passes from this store onwards, until one moves nothing or no sample is left to visit."""
    stored, passes = set(store), []
    while visits := condensing_pass(table, labels, order, stored):
        passes.append(visits)
        if not (moved := {visit.sample for visit in visits if visit.moved}):
            break
        stored |= moved
    return passes
