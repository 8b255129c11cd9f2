from typing import NamedTuple

import examgen.authoring as eg
from question_templates.clustering.conditions import no_negative_distance
from solvers.clustering import Cluster, Clusters, cluster_means, error_terms
from solvers.hierarchy import (
    LINKAGES,
    Linkage,
    Metric,
    clusters_after,
    count_before_largest_jump,
    cross_distances,
    distance_matrix,
    halving_links,
    joined_by,
    jumps,
    leaf_order,
    links,
    merges_leaving,
    merges_up_to,
    shortest,
)

MOST_SAMPLES = 40


def require_distances(matrix: eg.Mat) -> None:
    eg.require(
        len(matrix) > 1 and matrix == matrix.T,
        "`matrix` must be square and symmetric, for 2 or more samples. Fill in both triangles.",
        "`matrix` 应为对称方阵，至少 2 阶，上、下三角都要填写。",
    )
    eg.require(
        no_negative_distance(matrix) and not any(matrix.diagonal()),
        "`matrix` must have zeros on its diagonal, and no negative distance.",
        "`matrix` 的对角元应为 0，其余元素不能为负。",
    )


class Samples(eg.Given, kw_only=True):
    samples: eg.Annotated[eg.Mat | None, eg.InsteadOf("matrix")] = None
    matrix: eg.Mat | None = None  # the distances between the samples, in their place
    linkage: Linkage
    metric: Metric = "euclidean"
    count: int | None = None
    cut: eg.Annotated[eg.Fraction | None, eg.NotNegative()] = None

    @property
    def size(self) -> int:
        return len(self.samples or self.matrix or ())

    def __post_init__(self) -> None:
        if self.matrix:
            require_distances(self.matrix)
            eg.require(
                self.metric == "euclidean",
                "`metric` has no use when `matrix` is given. Leave it empty.",
                "已给出 `matrix` 时，`metric` 应留空。",
            )
        size = self.size
        eg.require(
            2 <= size <= MOST_SAMPLES,
            f"`samples` needs from 2 to {MOST_SAMPLES} samples, a row each.",
            f"`samples` 每行一个样本，应有 2 至 {MOST_SAMPLES} 个。",
        )
        eg.require(
            self.count is None or self.cut is None,
            "give `count` (how many clusters) or `cut` (a height), but not both.",
            "`count`（聚类数）与 `cut`（距离阈值）只能给出一个。",
        )
        eg.require(
            self.count is None or 1 <= self.count <= size,
            f"`count` must be from 1 to {size}, the number of samples.",
            f"`count` 应在 1 与样本数 {size} 之间。",
        )


question = eg.Question(
    eg.Text("Hierarchical clustering", "分级聚类"), Samples, minutes={1: 8, 2: 13, 3: 15}
)


@question.draw
def draw(rng: eg.Random, level: int) -> Samples:
    if level == 3:
        return Samples(
            samples=eg.integer_points(rng, 6, 0, 11),
            linkage="average",
            metric="city-block",
            count=rng.randint(2, 4),
        )
    linkage: Linkage = "single" if rng.random() < 0.5 else "complete"
    if level == 1:
        return Samples(
            samples=eg.integer_points(rng, 5, 0, 24, 1), linkage=linkage, count=rng.randint(2, 3)
        )
    cut = eg.Fraction(rng.randint(5, 8 if linkage == "single" else 11), 2)
    return Samples(samples=eg.integer_points(rng, 5, 0, 8), linkage=linkage, cut=cut)


@question.step(eg.Table(symmetric=True), points=2)
def distances(
    metric: Metric, samples: eg.Mat | None = None, matrix: eg.Mat | None = None
) -> eg.Mat | None:
    return distance_matrix(samples, metric) if samples else matrix


@distances.mistake
def root_left_out(samples: eg.Mat, metric: Metric) -> eg.Mat | None:
    squares = eg.Mat([(a - b) @ (a - b) for b in samples] for a in samples)
    return squares if metric == "euclidean" else None


@distances.mistake
def other_metric(samples: eg.Mat, metric: Metric) -> eg.Mat:
    return distance_matrix(samples, "city-block" if metric == "euclidean" else "euclidean")


distances.guard(no_negative_distance)


@question.sequence(eg.Rounds(columns=3, lines=5, pair=True, merging=True), points=4)
def merges(rows: list[eg.Vec], distances: eg.Mat, linkage: Linkage) -> eg.Vec | None:
    return shortest(links(distances, rows, linkage), linkage)


@merges.mistake
def nearest_pair_used(rows: list[eg.Vec], distances: eg.Mat) -> eg.Vec | None:
    return shortest(links(distances, rows, "single"), "single")


@merges.mistake
def farthest_pair_used(rows: list[eg.Vec], distances: eg.Mat) -> eg.Vec | None:
    return shortest(links(distances, rows, "complete"), "complete")


@merges.mistake
def sizes_ignored(rows: list[eg.Vec], distances: eg.Mat, linkage: Linkage) -> eg.Vec | None:
    return shortest(halving_links(distances, rows), linkage) if linkage == "average" else None


@merges.guard
def each_joins_two_clusters(merges: eg.Mat, given: Samples) -> bool:
    return len(clusters_after(merges, given.size)) == given.size - len(merges)


class Stage(NamedTuple):
    """A merge, and each other cluster with its distances and its linkage to the new one."""

    pair: tuple[Cluster, Cluster]
    merged: Cluster
    height: eg.Num
    others: list[tuple[Cluster, list[eg.Num], eg.Num]]


@question.helper
def stages(merges: eg.Mat, distances: eg.Mat, linkage: Linkage) -> list[Stage]:
    found = []
    for made, merge in enumerate(merges):
        before = clusters_after(merges[:made], len(distances))
        a, b = joined_by(merge, before)
        gaps = {c: cross_distances(distances, a | b, c) for c in before if c not in (a, b)}
        others = [(c, values, LINKAGES[linkage](values)) for c, values in gaps.items()]
        found.append(Stage((a, b), a | b, merge[2], others))
    return found


@question.step(eg.Vector(), levels=[])
def heights(merges: eg.Mat) -> eg.Vec:
    return merges.T[2]


@question.helper
def made(heights: eg.Vec, count: int | None = None, cut: eg.Num | None = None) -> int:
    """How many merges lie below the cut."""
    return merges_leaving(heights, count or 2) if cut is None else merges_up_to(heights, cut)


@question.step(eg.Partition(), points=2)
def clusters(merges: eg.Mat, made: int, given: Samples) -> Clusters:
    return clusters_after(merges[:made], given.size)


@clusters.mistake
def one_merge_too_many(merges: eg.Mat, made: int, given: Samples) -> Clusters:
    return clusters_after(merges[: made + 1], given.size)


@question.helper
def centres(samples: eg.Mat, clusters: Clusters) -> eg.Mat:
    return cluster_means(samples, clusters)


@question.helper
def terms(samples: eg.Mat, clusters: Clusters, centres: eg.Mat) -> list[eg.Vec]:
    return error_terms(samples, clusters, centres)


# It goes back to the samples, so someone whose distances are wrong can still show their work.
@question.step(eg.Number(), points=2, levels=[1, 2])
def error(terms: list[eg.Vec]) -> eg.Num:
    return eg.total(map(eg.total, terms))


@error.mistake
def averaged(terms: list[eg.Vec], samples: eg.Mat) -> eg.Num:
    return eg.ratio(eg.total(map(eg.total, terms)), len(samples))


@question.helper
def rises(heights: eg.Vec) -> eg.Vec:
    return jumps(heights)


@question.step(eg.Integer(), levels=[3])
def natural_count(heights: eg.Vec) -> int | None:
    return count_before_largest_jump(heights) if len(heights) > 1 else None


@natural_count.mistake
def counted_after_the_jump(heights: eg.Vec) -> int:
    return count_before_largest_jump(heights) - 1


@question.screen
def clear_cut(heights: eg.Vec, cut: eg.Num, clusters: Clusters) -> bool:
    return 2 <= len(clusters) <= 3 and all(eg.magnitude(height - cut) > 0.05 for height in heights)


@question.screen
def clear_merges(merges: eg.Mat, distances: eg.Mat, linkage: Linkage) -> bool:
    rivals = (links(distances, merges[:made], linkage) for made in range(len(merges) - 1))
    ranked = (sorted(height for _, _, height in rival) for rival in rivals)
    return all(second - first > 0.05 for first, second, *_ in ranked)


@question.figure(after=clusters)
def cut_tree(merges: eg.Mat, heights: eg.Vec, made: int, cut: eg.Num | None = None) -> eg.Plot:
    order = leaf_order(merges)
    ticks = {float(place): f"x_{{{k}}}" for place, k in enumerate(order)}
    plot = eg.Plot(
        "", eg.Text("distance", "类间距离"), x_ticks=ticks, size=(max(250, 14 * len(order)), 150)
    )
    tops: dict[int, tuple[eg.Num, eg.Num]] = {k: (place, 0) for place, k in enumerate(order)}
    for first, second, height in merges:
        left, right = tops[int(first)], tops[int(second)]
        plot.line([left, (left[0], height), (right[0], height), right])
        tops[int(first)] = ((left[0] + right[0]) / 2, height)
    if cut is None:
        levels = [0, *heights, heights[-1] + 1]
        cut = (levels[made] + levels[made + 1]) / 2
    plot.line([(-0.3, cut), (len(order) - 0.7, cut)], "dashed", eg.Text("cut", "截取位置"))
    return plot


@question.drawing(points=2)
def dendrogram(merges: eg.Mat, heights: eg.Vec, made: int, cut: eg.Num | None = None) -> eg.Plot:
    return cut_tree(merges, heights, made, cut)
