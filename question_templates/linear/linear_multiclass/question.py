import operator
from collections.abc import Callable

import examgen.authoring as eg
from solvers.hyperplanes import (
    decision_regions,
    equation_of,
    intersection,
    is_linear,
    normal_of,
    plane_of,
    score,
    signed_distance,
)
from solvers.samples import mean

MOST_CLASSES = 30


class LinearMachine(eg.Given):
    """`functions` has a row a class: the weights, then the bias."""

    functions: eg.Annotated[eg.Mat, eg.Count(2, MOST_CLASSES), eg.Dimension("x", extra=1)]
    x: eg.Vec
    pair: eg.Annotated[tuple[int, int], eg.Distinct(), eg.Between(1, "functions")] = (1, 2)


question = eg.Question(
    eg.Text("Linear discriminants for several classes", "多类线性判别函数"),
    LinearMachine,
    minutes={1: 4, 2: 8, 3: 11},
    distinct_mistakes=True,
)
# Weights at the corners of a convex polygon give every class a region.
OCTAGON = eg.Mat([(2, 1), (1, 2), (-1, 2), (-2, 1), (-2, -1), (-1, -2), (1, -2), (2, -1)])


@question.draw
def draw(rng: eg.Random, level: int) -> LinearMachine | None:
    if level == 3:
        shift = eg.integer_vector(rng, -1, 1)
        functions = eg.Mat([*w + shift, rng.randint(-6, 6)] for w in rng.sample(OCTAGON, 4))
    else:
        meeting, height = eg.integer_vector(rng, -3, 3), rng.randint(-4, 2)
        functions = eg.Mat([*w, height - w @ meeting] for w in eg.integer_points(rng, 3, -3, 3))
    x = eg.integer_vector(rng, -4, 4)
    if not all(x) or not all(any(f[:-1]) and eg.magnitude(f[-1]) < 10 for f in functions):
        return None
    first, second = sorted(rng.sample(range(1, len(functions) + 1), 2))
    return LinearMachine(functions, x, (first, second))


@question.step(eg.Vector(), points=2)
def values(functions: eg.Mat, x: eg.Vec) -> eg.Vec:
    return eg.Vec(score(function, x) for function in functions)


@values.mistake
def biases_left_out(functions: eg.Mat, x: eg.Vec) -> eg.Vec:
    return eg.Vec(function[:-1] @ x for function in functions)


@question.step(eg.Label())
def decision(values: eg.Vec) -> int:
    return eg.argmax(values)


@decision.mistake
def largest_in_size(values: eg.Vec) -> int:
    return eg.argmax([eg.magnitude(value) for value in values])


@decision.guard
def is_a_class(decision: int, functions: eg.Mat) -> bool:
    return decision <= len(functions)


@question.step(eg.Set(), levels=[2])
def claims(values: eg.Vec) -> frozenset[int]:
    return frozenset(i for i, value in enumerate(values, 1) if value > 0)


@question.helper
def compared(functions: eg.Mat, pair: tuple[int, int]) -> eg.Mat:
    return eg.Mat(functions[i - 1] for i in pair)


@question.step(eg.Boundary("x1", "x2"), points=2)
def boundary(compared: eg.Mat) -> eg.Formula:
    return equation_of(compared[0] - compared[1])


@boundary.mistake
def functions_added(compared: eg.Mat) -> eg.Formula:
    return equation_of(compared[0] + compared[1])


def with_biases_added(first: eg.Vec, second: eg.Vec) -> eg.Vec:
    return eg.Vec([*(first - second)[:-1], first[-1] + second[-1]])


@boundary.mistake
def biases_added(compared: eg.Mat) -> eg.Formula:
    return equation_of(with_biases_added(*compared))


@boundary.mistake_like(biases_left_out)
def boundary_without_biases(compared: eg.Mat) -> eg.Formula:
    return equation_of(eg.Vec([*(compared[0] - compared[1])[:-1], 0]))


@boundary.guard
def straight(boundary: eg.Formula) -> bool:
    return is_linear(boundary)


def meeting_points(
    boundary: eg.Formula,
    functions: eg.Mat,
    compared: eg.Mat,
    surface: Callable[[eg.Vec, eg.Vec], eg.Vec],
) -> eg.Either | None:
    """Where the boundary meets the `surface` between one of the pair and each other function."""
    if len(functions) != functions.width:
        return None
    known, others = plane_of(boundary, functions.width - 1), list(functions)
    for function in compared:
        others.remove(function)
    # After a slip in the boundary, it matters which of the pair the others are equated with.
    return eg.Either(
        *(intersection(eg.Mat([known, *(surface(f, g) for g in others)])) for f in compared)
    )


@question.step(eg.Vector(), points=2, levels=[2])
def meeting(boundary: eg.Formula, functions: eg.Mat, compared: eg.Mat) -> eg.Either | None:
    return meeting_points(boundary, functions, compared, operator.sub)


@meeting.mistake_like(functions_added)
def meeting_functions_added(
    boundary: eg.Formula, functions: eg.Mat, compared: eg.Mat
) -> eg.Either | None:
    return meeting_points(boundary, functions, compared, operator.add)


@meeting.mistake_like(biases_added)
def meeting_biases_added(
    boundary: eg.Formula, functions: eg.Mat, compared: eg.Mat
) -> eg.Either | None:
    return meeting_points(boundary, functions, compared, with_biases_added)


@question.helper
def rivals(values: eg.Vec, decision: int) -> list[int]:
    return [j for j in range(1, len(values) + 1) if j != decision]


@question.helper
def leads(values: eg.Vec, decision: int, rivals: list[int]) -> eg.Vec:
    return eg.Vec(values[decision - 1] - values[j - 1] for j in rivals)


@question.step(eg.Vector(), points=3, levels=[3])
def distances(functions: eg.Mat, decision: int, rivals: list[int], leads: eg.Vec) -> eg.Vec:
    normals = [normal_of(functions[decision - 1] - functions[j - 1]) for j in rivals]
    return eg.Vec(map(signed_distance, map(eg.magnitude, leads), normals))


@distances.mistake
def leads_as_distances(leads: eg.Vec) -> eg.Vec:
    return leads


@distances.mistake
def winners_weights_alone(functions: eg.Mat, decision: int, leads: eg.Vec) -> eg.Vec:
    return eg.Vec(signed_distance(lead, functions[decision - 1][:-1]) for lead in leads)


@distances.guard
def are_distances(distances: eg.Vec) -> bool:
    return min(distances) >= 0


@question.step(eg.Label(), levels=[3])
def nearest(distances: eg.Vec, rivals: list[int]) -> int:
    return rivals[eg.argmin(distances) - 1]


@nearest.mistake
def runner_up(leads: eg.Vec, rivals: list[int]) -> int:
    return rivals[eg.argmin(leads) - 1]


@question.screen
def every_sign_is_clear(values: eg.Vec) -> bool:
    return all(values)


@question.screen
def regions_meet_off_the_origin(meeting: eg.Vec) -> bool:
    return any(meeting)


@question.screen
def every_region_shows(functions: eg.Mat) -> bool:
    """Each class wins outright somewhere well inside the figure."""
    probes = [functions @ eg.Vec([*corner * 2, 1]) for corner in OCTAGON]
    winners = {eg.argmax(scores) for scores in probes if scores.count(max(scores)) == 1}
    return len(winners) == len(functions)


@question.figure(after=boundary)
def regions_figure(functions: eg.Mat, x: eg.Vec) -> eg.Plot | None:
    if len(x) != 2:
        return None
    reach = max(4, *map(eg.magnitude, x)) * 3 / 2
    window = eg.Mat([(1, 1), (-1, 1), (-1, -1), (1, -1)]) * reach
    plot = eg.Plot(x_range=(-reach, reach), y_range=(-reach, reach), size=(192, 186))
    for i, corners in enumerate(decision_regions(functions, window), 1):
        if len(corners) > 2:
            plot.line([*corners, corners[0]])
            # The label keeps clear of the sample's star.
            middle = mean(eg.Mat(corners))
            spots = [middle, *((middle * 2 + corner) / 3 for corner in corners)]
            clear = [spot for spot in spots if (spot - x) @ (spot - x) > reach**2 / 25]
            plot.text((clear or spots)[0], f"ω_{{{i}}}")
    plot.points([x], "star", legend="x")
    return plot


@question.drawing(points=2)
def regions(functions: eg.Mat, x: eg.Vec) -> eg.Plot | None:
    return regions_figure(functions, x)
