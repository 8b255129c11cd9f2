"""Agglomerative clustering. A merge is a row: the two clusters' lowest members, and the height."""

from collections.abc import Callable, Iterable, Sequence
from itertools import combinations, pairwise
from typing import Literal, TypeAlias

from solvers.clustering import Cluster, Clusters
from solvers.matrices import Mat, Vec
from solvers.numbers import Num, Undefined, argmax, average, magnitude, meet_tie, tied, total
from solvers.samples import distance

Linkage: TypeAlias = Literal["single", "complete", "average"]
Metric: TypeAlias = Literal["euclidean", "city-block"]
Link: TypeAlias = tuple[int, int, Num]

LINKAGES: dict[Linkage, Callable[[list[Num]], Num]] = {
    "single": min,
    "complete": max,
    "average": average,
}


def distance_matrix(samples: Mat, metric: Metric) -> Mat:
    rows: list[list[Num]] = [[0] * len(samples) for _ in samples]
    for (i, a), (j, b) in combinations(enumerate(samples), 2):
        gap = distance(a, b) if metric == "euclidean" else total(map(magnitude, a - b))
        rows[i][j] = rows[j][i] = gap
    return Mat(rows)


def cross_distances(distances: Mat, a: Cluster, b: Cluster) -> list[Num]:
    """From each member of a to each member of b, read above the diagonal."""
    rows = distances.rows
    return [rows[min(i, j) - 1].entries[max(i, j) - 1] for i in sorted(a) for j in sorted(b)]


def joined_by(merge: Vec, clusters: Clusters) -> tuple[Cluster, Cluster]:
    names = frozenset(merge[:2])
    named = [cluster for cluster in clusters if not cluster.isdisjoint(names)]
    if len(named) != 2:
        raise Undefined("domain")
    return named[0], named[1]


def clusters_after(merges: Iterable[Vec], count: int) -> Clusters:
    clusters = tuple(frozenset([k]) for k in range(1, count + 1))
    for merge in merges:
        a, b = joined_by(merge, clusters)
        clusters = tuple(a | b if cluster == a else cluster for cluster in clusters if cluster != b)
    return clusters


def links(distances: Mat, merges: Iterable[Vec], linkage: Linkage) -> list[Link]:
    """Every merge that could come next."""
    return [
        (min(a), min(b), LINKAGES[linkage](cross_distances(distances, a, b)))
        for a, b in combinations(clusters_after(merges, len(distances)), 2)
    ]


def halving_links(distances: Mat, merges: Iterable[Vec]) -> list[Link]:
    """The same by WPGMA, in which two merged clusters count equally whatever their sizes."""
    clusters, weight = clusters_after([], len(distances)), [1.0] * (len(distances) + 1)
    done: list[Vec] = []
    for merge in merges:
        for k in frozenset[int]().union(*joined_by(merge, clusters)):
            weight[k] /= 2
        done.append(merge)
        clusters = clusters_after(done, len(distances))
    return [
        (
            min(a),
            min(b),
            Vec(cross_distances(distances, a, b))
            @ Vec(weight[i] * weight[j] for i in sorted(a) for j in sorted(b)),
        )
        for a, b in combinations(clusters, 2)
    ]


def shortest(candidates: Sequence[Link], linkage: Linkage) -> Vec | None:
    """The next merge. Tied ones go in order of their numbers, unless the tree depends on that."""
    if not candidates:
        return None
    least = min(height for _, _, height in candidates)
    best = [link for link in candidates if tied(link[2], least)]
    if linkage != "single" and len({k for link in best for k in link[:2]}) < 2 * len(best):
        meet_tie()
    return Vec(best[0])


def merges_leaving(heights: Vec, count: int) -> int:
    """How many merges leave `count` clusters. No cut can part two merges of one height."""
    made = len(heights) + 1 - count
    if 0 < made < len(heights) and tied(heights[made - 1], heights[made]):
        meet_tie()
    return made


def merges_up_to(heights: Vec, cut: Num) -> int:
    return sum(height < cut or tied(height, cut) for height in heights)


def jumps(heights: Vec) -> Vec:
    return Vec(total([later, -earlier]) for earlier, later in pairwise(heights))


def count_before_largest_jump(heights: Vec) -> int:
    return len(heights) + 1 - argmax(jumps(heights))


def leaf_order(merges: Mat) -> list[int]:
    """The samples from left to right in a dendrogram whose lines do not cross."""
    leaves = {k: [k] for k in range(1, len(merges) + 2)}
    for first, second, _ in merges:
        leaves[int(first)] += leaves.pop(int(second))
    return leaves[1]
