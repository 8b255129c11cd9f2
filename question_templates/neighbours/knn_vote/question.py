from random import Random
from typing import Annotated

from examgen.authoring import (
    Given,
    Label,
    Mat,
    Plot,
    Question,
    Set,
    Text,
    Vec,
    Vector,
    integer_points,
    integer_vector,
)
from question_templates.neighbours.labelled import (
    are_samples,
    no_negative_distance,
    require_k,
    require_labelled,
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
from solvers.numbers import argmax


class Query(Given):
    samples: Mat
    labels: Annotated[Labels, "classes"]
    point: Vec
    k: int
    metric: Metric = "euclidean"

    def __post_init__(self) -> None:
        require_labelled(self.samples, self.labels, self.point)
        require_k(self.k, len(self.samples))


question = Question(
    Text("Nearest-neighbour and k-nearest-neighbour rules", "最近邻法与 k 近邻法"),
    Query,
    minutes={1: 5, 2: 8, 3: 11},
)


@question.draw
def draw(rng: Random, level: int) -> Query | None:
    labels = [1, 1, 1, 2, 2, 2] if level == 1 else [1, 1, 2, 2, 3, 3, *rng.sample([1, 2, 3], 2)]
    rng.shuffle(labels)
    reach = 6 if level == 1 else 4
    offsets, point = integer_points(rng, len(labels), -reach, reach), integer_vector(rng, 1, 6)
    if not all(map(any, offsets)):
        return None
    metrics: list[Metric] = ["manhattan", "chebyshev"] if level == 1 else ["euclidean"]
    samples = Mat(point + offset for offset in offsets)
    return Query(samples, tuple(labels), point, 3 if level == 1 else 5, rng.choice(metrics))


@question.step(Vector(), points=3)
def distances(samples: Mat, point: Vec, metric: Metric) -> Vec:
    return distances_to(point, samples, metric)


@distances.mistake
def no_square_root(samples: Mat, point: Vec, metric: Metric) -> Vec | None:
    return squared_distances_to(point, samples) if metric == "euclidean" else None


@distances.mistake
def euclidean_instead(samples: Mat, point: Vec) -> Vec:
    return distances_to(point, samples)


@distances.mistake
def signs_kept(samples: Mat, point: Vec, metric: Metric) -> Vec | None:
    if metric == "euclidean":
        return None
    return Vec(sum(x - point) if metric == "manhattan" else max(x - point) for x in samples)


distances.guard(no_negative_distance)


@question.step(Label(), levels=[1, 2])
def nearest_class(distances: Vec, labels: Labels) -> int:
    return labels[nearest_of(distances, labels, numbers_of(labels)) - 1]


@question.step(Set(), points=2)
def neighbours(distances: Vec, labels: Labels, k: int) -> frozenset[int]:
    return frozenset(k_nearest(distances, labels, numbers_of(labels), k))


@neighbours.mistake
def farthest_taken(distances: Vec, labels: Labels, k: int) -> frozenset[int]:
    return frozenset(ranked(distances, numbers_of(labels))[-k:])


@neighbours.guard
def own_samples(neighbours: frozenset[int], labels: Labels) -> bool:
    return are_samples(neighbours, labels)


@question.step(Vector(integer=True), levels=[2])
def votes(neighbours: frozenset[int], labels: Labels) -> Vec:
    return votes_of(neighbours, labels)


@votes.mistake
def everyone_votes(labels: Labels) -> Vec:
    return votes_of(numbers_of(labels), labels)


@question.step(Label())
def decision(votes: Vec) -> int:
    return argmax(votes)


@question.step(Vector(), points=3, levels=[3])
def scores(neighbours: frozenset[int], labels: Labels, distances: Vec) -> Vec:
    return weighted_votes(neighbours, labels, distances)


@scores.mistake
def weighted_by_distance(neighbours: frozenset[int], labels: Labels, distances: Vec) -> Vec:
    return weighted_votes(neighbours, labels, distances, power=-1)


@scores.mistake
def weighted_by_inverse_square(neighbours: frozenset[int], labels: Labels, distances: Vec) -> Vec:
    return weighted_votes(neighbours, labels, distances, power=2)


@question.step(Label(), levels=[3])
def weighted_decision(scores: Vec) -> int:
    return argmax(scores)


@question.screen
def no_ties(distances: Vec, k: int) -> bool:
    order = sorted(distances)
    return order[0] < order[1] and order[k - 1] < order[k]


@question.screen
def contested(votes: Vec, k: int) -> bool:
    return max(votes) < k


@question.screen
def clear_winner(scores: Vec, level: int) -> bool:
    *_, second, best = sorted(scores)
    return level < 3 or best > second * 1.03


@question.figure(after=neighbours)
def neighbourhood(given: Query, distances: Vec, neighbours: frozenset[int]) -> Plot | None:
    plot = sample_plot(given.samples, given.labels, given.point)
    if plot and len(given.point) == 2:
        r = max(distances[i - 1] for i in neighbours)
        diamond, square = [(r, 0), (0, r), (-r, 0), (0, -r)], [(r, r), (-r, r), (-r, -r), (r, -r)]
        corners = diamond if given.metric == "manhattan" else square
        if given.metric == "euclidean":
            plot.circle(given.point, r)
        else:
            plot.line([given.point + Vec(corner) for corner in [*corners, corners[0]]], "dashed")
    return plot
