import examgen.authoring as eg
from question_templates.neighbours.labelled import (
    Classes,
    Samples,
    are_samples,
    boundary_plot,
    no_negative_distance,
    require_k,
    sample_plot,
)
from solvers.neighbours import (
    Labels,
    Metric,
    distances_to,
    k_nearest,
    nearest_of,
    numbers_of,
    ranked,
    squared_distances_to,
    votes_of,
    weighted_votes,
)


class Query(eg.Given):
    samples: Samples
    labels: Classes
    point: eg.Annotated[eg.Vec, eg.Dimension("samples")]
    k: int
    metric: Metric = "euclidean"

    def __post_init__(self) -> None:
        require_k(self.k, len(self.samples))


question = eg.Question(
    eg.Text("Nearest-neighbour and k-nearest-neighbour rules", "最近邻法与 k 近邻法"),
    Query,
    minutes={1: 5, 2: 8, 3: 11},
)


@question.draw
def draw(rng: eg.Random, level: int) -> Query | None:
    labels = [1, 1, 1, 2, 2, 2] if level == 1 else [1, 1, 2, 2, 3, 3, *rng.sample([1, 2, 3], 2)]
    rng.shuffle(labels)
    reach = 6 if level == 1 else 4
    offsets, point = (
        eg.integer_points(rng, len(labels), -reach, reach),
        eg.integer_vector(rng, 1, 6),
    )
    if not all(map(any, offsets)):
        return None
    metrics: list[Metric] = ["manhattan", "chebyshev"] if level == 1 else ["euclidean"]
    samples = eg.Mat(point + offset for offset in offsets)
    return Query(samples, tuple(labels), point, 3 if level == 1 else 5, rng.choice(metrics))


@question.step(eg.Vector(), points=4)
def distances(samples: eg.Mat, point: eg.Vec, metric: Metric) -> eg.Vec:
    return distances_to(point, samples, metric)


@distances.mistake
def no_square_root(samples: eg.Mat, point: eg.Vec, metric: Metric) -> eg.Vec | None:
    return squared_distances_to(point, samples) if metric == "euclidean" else None


@distances.mistake
def euclidean_instead(samples: eg.Mat, point: eg.Vec) -> eg.Vec:
    return distances_to(point, samples)


@distances.mistake
def signs_kept(samples: eg.Mat, point: eg.Vec, metric: Metric) -> eg.Vec | None:
    if metric == "euclidean":
        return None
    return eg.Vec(sum(x - point) if metric == "manhattan" else max(x - point) for x in samples)


distances.guard(no_negative_distance)


@question.step(eg.Label(), levels=[1, 2])
def nearest_class(distances: eg.Vec, labels: Labels) -> int:
    return labels[nearest_of(distances, labels, numbers_of(labels)) - 1]


@question.step(eg.Set(), points=2)
def neighbours(distances: eg.Vec, labels: Labels, k: int) -> frozenset[int]:
    return frozenset(k_nearest(distances, labels, numbers_of(labels), k))


@neighbours.mistake
def farthest_taken(distances: eg.Vec, labels: Labels, k: int) -> frozenset[int]:
    return frozenset(ranked(distances, numbers_of(labels))[-k:])


@neighbours.guard
def own_samples(neighbours: frozenset[int], labels: Labels) -> bool:
    return are_samples(neighbours, labels)


@question.step(eg.Vector(integer=True), levels=[2])
def votes(neighbours: frozenset[int], labels: Labels) -> eg.Vec:
    return votes_of(neighbours, labels)


@votes.mistake
def everyone_votes(labels: Labels) -> eg.Vec:
    return votes_of(numbers_of(labels), labels)


@question.step(eg.Label())
def decision(votes: eg.Vec) -> int:
    return eg.argmax(votes)


@question.step(eg.Vector(), points=3, levels=[3])
def scores(neighbours: frozenset[int], labels: Labels, distances: eg.Vec) -> eg.Vec:
    return weighted_votes(neighbours, labels, distances)


@scores.mistake
def weighted_by_distance(neighbours: frozenset[int], labels: Labels, distances: eg.Vec) -> eg.Vec:
    return weighted_votes(neighbours, labels, distances, power=-1)


@scores.mistake
def weighted_by_inverse_square(
    neighbours: frozenset[int], labels: Labels, distances: eg.Vec
) -> eg.Vec:
    return weighted_votes(neighbours, labels, distances, power=2)


@question.step(eg.Label(), levels=[3])
def weighted_decision(scores: eg.Vec) -> int:
    return eg.argmax(scores)


@question.screen
def no_ties(distances: eg.Vec, k: int) -> bool:
    order = sorted(distances)
    return order[0] < order[1] and order[k - 1] < order[k]


@question.screen
def contested(votes: eg.Vec, k: int) -> bool:
    return max(votes) < k


@question.screen
def clear_winner(scores: eg.Vec, level: int) -> bool:
    *_, second, best = sorted(scores)
    return level < 3 or best > second * 1.03


@question.figure(after=neighbours)
def neighbourhood(given: Query, distances: eg.Vec, neighbours: frozenset[int]) -> eg.Plot | None:
    plot = sample_plot(given.samples, given.labels, given.point)
    if plot and len(given.point) == 2:
        r = max(distances[i - 1] for i in neighbours)
        diamond, square = [(r, 0), (0, r), (-r, 0), (0, -r)], [(r, r), (-r, r), (-r, -r), (r, -r)]
        corners = diamond if given.metric == "manhattan" else square
        if given.metric == "euclidean":
            plot.circle(given.point, r)
        else:
            plot.line([given.point + eg.Vec(corner) for corner in [*corners, corners[0]]], "dashed")
    return plot


@question.drawing(points=2)
def boundary(samples: eg.Mat, labels: Labels, metric: Metric) -> eg.Plot | None:
    return boundary_plot(samples, labels, numbers_of(labels)) if metric == "euclidean" else None
