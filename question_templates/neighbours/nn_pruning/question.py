import math
from itertools import accumulate, combinations

import examgen.authoring as eg
from question_templates.neighbours.labelled import SAMPLE, no_negative_distance
from question_templates.neighbours.nn_pruning.tree import (
    Tree,
    means_at_whole_distances,
    offsets_around,
    samples_around,
)
from solvers.neighbours import distances_to, is_ruled_out, numbers_of, ranked
from solvers.samples import squared_distance

question = eg.Question(
    eg.Text("Fast nearest-neighbour search", "近邻法的快速算法"), Tree, minutes={1: 6, 2: 10, 3: 14}
)


@question.draw
def draw(rng: eg.Random, level: int) -> Tree | None:
    point = eg.integer_vector(rng, 0, 6)
    if level == 1:
        means, radii = means_at_whole_distances(rng, point, 5), eg.integer_vector(rng, 2, 8, 5) / 2
        apart = all(squared_distance(a, b) >= 16 for a, b in combinations(means, 2))
        return Tree(means, radii, eg.Fraction(rng.randint(3, 9)), point) if apart else None
    bound, offsets = eg.Fraction(rng.randint(4, 9), 2), offsets_around(rng, 4)
    radii = eg.integer_vector(rng, 3, 5, 4)
    if level == 3:
        # A loose bound, which only just drops a node, leaves B room to fall during the search.
        distances = [math.sqrt(a * a + b * b) for a, b in offsets]
        gaps = (distance - int(radius) for distance, radius in zip(distances, radii, strict=True))
        bound = eg.Fraction(int(2 * max(gaps)) - rng.randint(0, 1), 2)
        if bound < 4 or len(set(distances)) < len(offsets):  # equal distances leave the order open
            return None
    means = eg.Mat(point + eg.Vec(offset) for offset in offsets)
    samples, nodes = samples_around(rng, means, radii)
    if len({*samples, *means, point}) <= len(samples) + len(means):
        return None
    return Tree(means, radii, bound, point, samples, nodes)


@question.step(eg.Vector(), points=2)
def distances(means: eg.Mat, point: eg.Vec) -> eg.Vec:
    return distances_to(point, means)


@distances.mistake
def no_square_root(means: eg.Mat, point: eg.Vec) -> eg.Vec:
    return eg.Vec((mean - point) @ (mean - point) for mean in means)


distances.guard(no_negative_distance)


def nodes_beyond(distances: eg.Vec, bound: eg.Num, radii: eg.Vec) -> frozenset[int]:
    return frozenset(
        p for p in numbers_of(radii) if is_ruled_out(distances[p - 1], bound, radii[p - 1])
    )


@question.step(eg.Set(), points=2)
def dropped_nodes(distances: eg.Vec, bound: eg.Num, radii: eg.Vec) -> frozenset[int]:
    return nodes_beyond(distances, bound, radii)


@dropped_nodes.mistake
def radius_ignored(distances: eg.Vec, bound: eg.Num, radii: eg.Vec) -> frozenset[int]:
    return nodes_beyond(distances, bound, radii * 0)


@dropped_nodes.mistake
def test_reversed(distances: eg.Vec, bound: eg.Num, radii: eg.Vec) -> frozenset[int]:
    return frozenset(numbers_of(radii)) - nodes_beyond(distances, bound, radii)


@dropped_nodes.guard
def own_nodes(dropped_nodes: frozenset[int], radii: eg.Vec) -> bool:
    return dropped_nodes <= set(numbers_of(radii))


@question.helper
def open_nodes(distances: eg.Vec, dropped_nodes: frozenset[int]) -> list[int]:
    return ranked(distances, set(numbers_of(distances)) - dropped_nodes)


@question.step(eg.Number(), points=2, levels=[1])
def critical_bound(distances: eg.Vec, radii: eg.Vec, open_nodes: list[int]) -> eg.Num:
    """Rule 1 drops another node once B falls below this."""
    largest = max((distances[p - 1] - radii[p - 1] for p in open_nodes), default=0)
    if largest <= 0:
        raise eg.Undefined("none_to_drop")
    return largest


@critical_bound.mistake
def smallest_taken(distances: eg.Vec, radii: eg.Vec, open_nodes: list[int]) -> eg.Num | None:
    return min((distances[p - 1] - radii[p - 1] for p in open_nodes), default=None)


@critical_bound.mistake_like(radius_ignored)
def radius_not_subtracted(distances: eg.Vec, open_nodes: list[int]) -> eg.Num | None:
    return max((distances[p - 1] for p in open_nodes), default=None)


@question.helper
def candidates(given: Tree, open_nodes: list[int]) -> list[int] | None:
    """The samples that rule 1 leaves, in the order of the search."""
    return [i for p in open_nodes for i in given.members(p)] if given.samples else None


def skips(tree: Tree, distances: eg.Vec, bound: eg.Num, sample: int) -> bool:
    return is_ruled_out(distances[tree.nodes[sample - 1] - 1], bound, tree.offset(sample))


@question.step(eg.Set(), points=2, levels=[2])
def dropped_samples(given: Tree, distances: eg.Vec, candidates: list[int]) -> frozenset[int]:
    return frozenset(i for i in candidates if skips(given, distances, given.bound, i))


@dropped_samples.mistake
def whole_node_dropped(given: Tree, distances: eg.Vec, candidates: list[int]) -> frozenset[int]:
    hit = {given.nodes[i - 1] for i in candidates if skips(given, distances, given.bound, i)}
    return frozenset(i for p in hit for i in given.members(p))


@dropped_samples.mistake_like(test_reversed)
def sample_test_reversed(given: Tree, distances: eg.Vec, candidates: list[int]) -> frozenset[int]:
    return frozenset(i for i in candidates if not skips(given, distances, given.bound, i))


@question.helper
def survivors(candidates: list[int], dropped_samples: frozenset[int]) -> list[int]:
    return sorted(set(candidates) - dropped_samples)


@question.step(SAMPLE, levels=[2])
def nearest(given: Tree, survivors: list[int]) -> int:
    reaches = [given.reach(i) for i in survivors]
    if not reaches or min(reaches) >= given.bound:
        raise eg.Undefined("bound_stands")
    return survivors[eg.argmin(reaches) - 1]


@nearest.guard
def own_sample(nearest: int, samples: eg.Mat) -> bool:
    return nearest in numbers_of(samples)


@question.step(eg.Number(), levels=[2])
def nearest_distance(given: Tree, nearest: int) -> eg.Num:
    return given.reach(nearest)


def next_measured(
    rows: list[eg.Vec],
    tree: Tree,
    distances: eg.Vec,
    candidates: list[int],
    test_with: eg.Num | None = None,
) -> eg.Vec | None:
    """The next sample that rule 2 lets through. It covers rule 1, since no offset exceeds r_p."""
    if rows and rows[-1][0] not in candidates:
        raise eg.Undefined("domain")
    bound = rows[-1][2] if rows else tree.bound
    for i in candidates[candidates.index(int(rows[-1][0])) + 1 if rows else 0 :]:
        if not skips(tree, distances, test_with or bound, i):
            return eg.Vec([i, tree.reach(i), min(bound, tree.reach(i))])
    return None


@question.sequence(eg.Rounds(columns=3, lines=7), points=5, levels=[3])
def search(
    rows: list[eg.Vec], given: Tree, distances: eg.Vec, candidates: list[int]
) -> eg.Vec | None:
    return next_measured(rows, given, distances, candidates)


@search.mistake
def old_bound(
    rows: list[eg.Vec], given: Tree, distances: eg.Vec, candidates: list[int]
) -> eg.Vec | None:
    return next_measured(rows, given, distances, candidates, test_with=given.bound)


@search.guard
def own_samples(search: eg.Mat, samples: eg.Mat) -> bool:
    return set(search.T[0]) <= set(numbers_of(samples))


@question.helper
def checks(
    given: Tree, search: eg.Mat, candidates: list[int]
) -> list[tuple[int, eg.Num, eg.Vec | None]]:
    """Each candidate, the B that it was tested with, and its row if it was measured."""
    rows = {int(row[0]): row for row in search}
    start: eg.Num = given.bound
    bounds = accumulate(candidates, lambda b, i: rows[i][2] if i in rows else b, initial=start)
    return [(i, bound, rows.get(i)) for i, bound in zip(candidates, bounds, strict=False)]


@question.step(eg.Integer(), levels=[3])
def saved(search: eg.Mat, samples: eg.Mat) -> int:
    return len(samples) - len(search)


@question.screen
def rule_1_matters(distances: eg.Vec, radii: eg.Vec, bound: eg.Num, open_nodes: list[int]) -> bool:
    clear = all(eg.magnitude(gap - bound) > 0.05 for gap in distances - radii)
    return clear and 2 <= len(open_nodes) < len(radii)


@question.screen
def rule_2_matters(given: Tree, level: int, distances: eg.Vec, candidates: list[int]) -> bool:
    bounds: list[eg.Num] = [given.bound]
    measured = 0
    for i in candidates:
        gap = distances[given.nodes[i - 1] - 1] - given.offset(i)
        if eg.magnitude(gap - bounds[-1]) < 0.05:
            return False
        if gap < bounds[-1]:
            measured += 1
            if level == 3 and given.reach(i) < bounds[-1]:
                bounds.append(given.reach(i))
    if level == 2:
        return 3 <= measured <= 5 and measured < len(candidates)
    at_first = sum(not skips(given, distances, given.bound, i) for i in candidates)
    return 4 <= measured <= 6 and measured < at_first and len(bounds) > 2


@question.figure(after=dropped_nodes)
def discs(given: Tree, dropped_nodes: frozenset[int]) -> eg.Plot | None:
    if len(given.point) != 2:
        return None
    plot = eg.Plot(equal=True, size=(260, 230))
    for p, (mean, radius) in enumerate(zip(given.means, given.radii, strict=True), 1):
        plot.circle(mean, radius, "dotted" if p in dropped_nodes else "solid")
    plot.circle(given.point, given.bound, "dashed")
    plot.points(given.means, "plus", [f"M_{{{p}}}" for p in numbers_of(given.means)])
    if given.samples:
        plot.points(given.samples, "dot", legend=eg.Text("samples", "样本"))
    plot.points([given.point], "star", legend="x")
    plot.legend += [
        (eg.Text("radius B", "半径 B"), "dashed"),
        (eg.Text("kept", "保留"), "solid"),
        (eg.Text("dropped", "排除"), "dotted"),
    ]
    return plot
