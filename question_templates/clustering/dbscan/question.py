import examgen.authoring as eg
from question_templates.clustering.pictures import cluster_plot, sample_plot
from solvers import dbscan
from solvers.clustering import Cluster, Clusters, grouped, members, squared_distances


class Samples(eg.Given):
    samples: eg.Annotated[eg.Mat, eg.Count(1, 60)]
    eps: eg.Annotated[eg.Fraction, eg.Positive()]
    min_points: eg.Annotated[int, eg.Positive()]


question = eg.Question(
    eg.Text("DBSCAN", "DBSCAN 密度聚类"), Samples, {1: 6, 2: 10, 3: 14}, distinct_mistakes=True
)
# The number of samples, the side of the grid, ε and MinPts.
SETTINGS = {
    1: [(7, 4, 1, 3), (7, 6, 2, 3)],
    2: [(9, 7, 2, 3), (9, 10, 3, 3)],
    # Below a MinPts of 4, a point between a core point and noise would itself be core.
    3: [(10, 7, 2, 4), (10, 10, 3, 4)],
}


def is_instructive(near: list[Cluster], min_points: int, level: int) -> bool:
    """It has each kind of point. At level 3, growing through a border point would reach noise."""
    core = dbscan.core_points(list(map(len, near)), min_points)
    border = dbscan.border_points(near, core)
    noise = frozenset(range(1, len(near) + 1)) - core - border
    if len(core) < 2 or not border or not 1 <= len(noise) <= 3:
        return False
    if level == 3:
        return any(near[k - 1] & noise for k in border)
    return level == 1 or len(dbscan.linked_groups(near, core)) == 2


@question.draw
def draw(rng: eg.Random, level: int) -> Samples:
    count, side, eps, min_points = rng.choice(SETTINGS[level])
    while True:
        points = [divmod(cell, side) for cell in rng.sample(range(side * side), count)]
        squares = [[(x - u) ** 2 + (y - v) ** 2 for u, v in points] for x, y in points]
        if is_instructive(dbscan.within(squares, eps), min_points, level):
            return Samples(eg.Mat(points), eg.Fraction(eps), min_points)


@question.helper
def squares(samples: eg.Mat) -> eg.Mat:
    return squared_distances(samples, samples)


@question.helper
def neighbourhoods(squares: eg.Mat, eps: eg.Num) -> list[Cluster]:
    return dbscan.within(squares, eps)


@question.step(eg.Vector(integer=True), points=2)
def counts(neighbourhoods: list[Cluster]) -> eg.Vec:
    return eg.Vec(map(len, neighbourhoods))


@counts.mistake
def itself_not_counted(neighbourhoods: list[Cluster]) -> eg.Vec:
    return eg.Vec(len(near) - 1 for near in neighbourhoods)


@counts.mistake
def edge_left_out(squares: eg.Mat, eps: eg.Num) -> eg.Vec:
    return eg.Vec(sum(square < eps * eps for square in row) for row in squares)


@question.step(eg.Set())
def core(counts: eg.Vec, min_points: int) -> Cluster:
    return dbscan.core_points(counts, min_points)


@core.mistake
def more_than_min_points(counts: eg.Vec, min_points: int) -> Cluster:
    return dbscan.core_points(counts, min_points + 1)


@core.guard
def core_are_samples(core: Cluster, samples: eg.Mat) -> bool:
    return core <= set(range(1, len(samples) + 1))


@question.step(eg.Set(), points=2)
def border(neighbourhoods: list[Cluster], core: Cluster) -> Cluster:
    return dbscan.border_points(neighbourhoods, core)


@border.mistake
def noise_called_border(samples: eg.Mat, core: Cluster) -> Cluster:
    return frozenset(range(1, len(samples) + 1)) - core


@border.mistake
def grown_through_border(neighbourhoods: list[Cluster], core: Cluster) -> Cluster:
    groups = dbscan.linked_groups(neighbourhoods, frozenset(range(1, len(neighbourhoods) + 1)))
    return frozenset(k for group in groups if group & core for k in group) - core


@question.helper
def chains(neighbourhoods: list[Cluster], core: Cluster) -> list[Cluster]:
    return dbscan.linked_groups(neighbourhoods, core)


@question.step(eg.Vector(integer=True), levels=[])
def assignment(neighbourhoods: list[Cluster], chains: list[Cluster], border: Cluster) -> eg.Vec:
    return eg.Vec(dbscan.cluster_numbers(neighbourhoods, chains, border))


@question.step(eg.Partition(), points=2)
def clusters(assignment: eg.Vec) -> Clusters | None:
    return tuple(g for g in grouped(map(int, assignment)) if assignment[min(g) - 1]) or None


@clusters.mistake
def border_called_noise(chains: list[Cluster]) -> Clusters:
    return tuple(chains)


@question.helper
def radii(squares: eg.Mat, min_points: int) -> eg.Vec | None:
    return dbscan.core_radii(squares, min_points) if min_points <= len(squares) else None


@question.step(eg.Number(), points=2, levels=[3])
def least_eps(radii: eg.Vec) -> eg.Num:
    return max(radii)


@least_eps.mistake_like(itself_not_counted)
def one_neighbour_too_many(squares: eg.Mat, min_points: int) -> eg.Num | None:
    return max(dbscan.core_radii(squares, min_points + 1)) if min_points < len(squares) else None


@question.figure()
def points(samples: eg.Mat) -> eg.Plot | None:
    return sample_plot(samples)


@question.figure(after=clusters)
def reach(given: Samples, core: Cluster, assignment: eg.Vec, clusters: Clusters) -> eg.Plot | None:
    if (samples := given.samples).width != 2:
        return None
    plot = cluster_plot(samples, tuple(sorted(clusters, key=lambda c: assignment[min(c) - 1])))
    legend = eg.Text("core neighbourhood", "核心点的邻域")
    for i, centre in enumerate(members(samples, core)):
        plot.circle(centre, given.eps, "dotted", None if i else legend)
    if noise := [k for k, number in enumerate(assignment, 1) if not number]:
        labels = list(map(str, noise))
        plot.points(members(samples, frozenset(noise)), "plus", labels, eg.Text("noise", "噪声"))
    return plot
