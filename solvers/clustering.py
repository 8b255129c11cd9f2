"""C-means, hard and fuzzy. A cluster is a set of sample numbers, counted from 1."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from solvers.matrices import Mat, Vec
from solvers.numbers import Num, Undefined, argmin, ratio, total
from solvers.samples import mean, squared_distance

Cluster: TypeAlias = frozenset[int]
Clusters: TypeAlias = tuple[Cluster, ...]

# Exact powers higher than this have too many digits to be of use.
_HIGHEST_EXACT_POWER = 6


def members(samples: Mat, cluster: Cluster) -> Mat:
    return Mat(samples[k - 1] for k in sorted(cluster))


def grouped(labels: Iterable[int]) -> Clusters:
    """The samples that share each label, by smallest member."""
    groups: dict[int, list[int]] = {}
    for k, label in enumerate(labels, 1):
        groups.setdefault(label, []).append(k)
    return tuple(map(frozenset, groups.values()))


def squared_distances(samples: Mat, centres: Mat) -> Mat:
    """A row a centre, and a column a sample."""
    return Mat([squared_distance(sample, centre) for sample in samples] for centre in centres)


def nearest_clusters(distances: Mat) -> Clusters:
    return grouped(map(argmin, distances.T))


def assign(samples: Mat, centres: Mat) -> Clusters:
    return nearest_clusters(squared_distances(samples, centres))


def in_order_of(centres: Mat, samples: Mat, clusters: Clusters) -> Clusters:
    """The clusters numbered as their centres are: each has its mean nearest to its own centre."""
    if len(clusters) != len(centres):
        raise Undefined("empty_cluster")

    def own_centre(cluster: Cluster) -> int:
        middle = mean(members(samples, cluster))
        return min(range(len(centres)), key=lambda i: squared_distance(middle, centres[i]))

    return tuple(sorted(clusters, key=own_centre))


def cluster_means(samples: Mat, clusters: Clusters) -> Mat:
    return Mat(mean(members(samples, cluster)) for cluster in clusters)


def error_terms(samples: Mat, clusters: Clusters, centres: Mat) -> list[Vec]:
    """For each cluster, the squared distances of its members from its centre."""
    return [
        Vec(squared_distance(sample, centre) for sample in members(samples, cluster))
        for cluster, centre in zip(clusters, centres, strict=True)
    ]


def squared_errors(samples: Mat, clusters: Clusters, centres: Mat) -> Vec:
    return Vec(map(total, error_terms(samples, clusters, centres)))


def transfer_terms(
    samples: Mat, clusters: Clusters, centres: Mat, k: int
) -> tuple[tuple[int, Num], tuple[int, Num]]:
    """Size and squared distance from sample k, of its own cluster and of the nearest other."""
    terms = [
        (len(cluster), squared_distance(samples[k - 1], centre))
        for cluster, centre in zip(clusters, centres, strict=True)
    ]
    own = terms.pop(next(i for i, cluster in enumerate(clusters) if k in cluster))
    if own[0] == 1:
        raise Undefined("empty_cluster")
    return own, terms[argmin([distance for _, distance in terms]) - 1]


def transfer_change(own: tuple[int, Num], other: tuple[int, Num]) -> Num:
    """The change in J_e when one sample changes cluster and both means follow."""
    (left, was), (joined, now) = own, other
    return total([now * ratio(joined, joined + 1), -was * ratio(left, left - 1)])


def _raised(base: Num, exponent: Num) -> Num:
    if exponent == int(exponent) <= _HIGHEST_EXACT_POWER:
        return base ** int(exponent)
    if base < 0:
        raise Undefined("domain")
    return float(float(base) ** float(exponent))


def fuzzy_weights(memberships: Mat, fuzziness: Num) -> Mat:
    return Mat([_raised(u, fuzziness) for u in row] for row in memberships)


def weighted_means(samples: Mat, weights: Mat) -> Mat:
    return Mat(sums / total(row) for sums, row in zip(weights @ samples, weights, strict=True))


def shares(values: Sequence[Num]) -> Vec:
    return Vec(values) / total(values)


def fuzzy_memberships(distances: Mat, exponent: Num) -> Mat:
    """Each sample's shares, in proportion to (1 / squared distance) ** exponent."""

    def column(squared: Vec) -> Vec:
        least = min(squared)
        if least == 0:  # a sample on a centre belongs to it wholly
            return Mat.identity(len(squared))[argmin(squared) - 1]
        # Scaled by the least, no term can overflow however large the exponent.
        return shares([_raised(least / distance, exponent) for distance in squared])

    return Mat(map(column, distances.T)).T
