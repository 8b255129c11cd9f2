import operator
from collections.abc import Callable
from random import Random

from examgen.authoring import (
    Boundary,
    Either,
    Formula,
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
    require,
)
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
from solvers.numbers import argmax, argmin, magnitude
from solvers.samples import mean

MOST_CLASSES = 30


class LinearMachine(Given):
    functions: Mat  # a row a class: the weights, then the bias
    x: Vec
    pair: tuple[int, int] = (1, 2)

    def __post_init__(self) -> None:
        count, size = len(self.functions), len(self.x) + 1
        require(
            2 <= count <= MOST_CLASSES,
            f"`functions` needs a row for each class, from 2 to {MOST_CLASSES} of them.",
            f"`functions` 应每类一行，类别数为 2 至 {MOST_CLASSES}。",
        )
        require(
            self.functions.width == size,
            f"each row of `functions` needs {size} entries: a weight for each entry of `x`, "
            "then the bias.",
            f"`functions` 每行应有 {size} 个数：`x` 各分量的权值在前，阈值权在最后。",
        )
        require(
            len(set(self.pair) & set(range(1, count + 1))) == 2,
            f"`pair` must be two different classes from 1 to {count}.",
            f"`pair` 应为 1 至 {count} 中两个不同的类别编号。",
        )


question = Question(
    Text("Linear discriminants for several classes", "多类线性判别函数"),
    LinearMachine,
    minutes={1: 4, 2: 8, 3: 11},
)
# Weights at the corners of a convex polygon give every class a region.
OCTAGON = Mat([(2, 1), (1, 2), (-1, 2), (-2, 1), (-2, -1), (-1, -2), (1, -2), (2, -1)])


@question.draw
def draw(rng: Random, level: int) -> LinearMachine | None:
    if level == 3:
        shift = integer_vector(rng, -1, 1)
        functions = Mat([*w + shift, rng.randint(-6, 6)] for w in rng.sample(OCTAGON, 4))
    else:
        meeting, height = integer_vector(rng, -3, 3), rng.randint(-4, 2)
        functions = Mat([*w, height - w @ meeting] for w in integer_points(rng, 3, -3, 3))
    x = integer_vector(rng, -4, 4)
    if not all(x) or not all(any(f[:-1]) and magnitude(f[-1]) < 10 for f in functions):
        return None
    first, second = sorted(rng.sample(range(1, len(functions) + 1), 2))
    return LinearMachine(functions, x, (first, second))


@question.step(Vector(), points=2)
def values(functions: Mat, x: Vec) -> Vec:
    return Vec(score(function, x) for function in functions)


@values.mistake
def biases_left_out(functions: Mat, x: Vec) -> Vec:
    return Vec(function[:-1] @ x for function in functions)


@question.step(Label())
def decision(values: Vec) -> int:
    return argmax(values)


@decision.mistake
def largest_in_size(values: Vec) -> int:
    return argmax([magnitude(value) for value in values])


@decision.guard
def is_a_class(decision: int, functions: Mat) -> bool:
    return decision <= len(functions)


@question.step(Set(), levels=[2])
def claims(values: Vec) -> frozenset[int]:
    return frozenset(i for i, value in enumerate(values, 1) if value > 0)


@question.helper
def compared(functions: Mat, pair: tuple[int, int]) -> Mat:
    return Mat(functions[i - 1] for i in pair)


@question.step(Boundary("x1", "x2"), points=2)
def boundary(compared: Mat) -> Formula:
    return equation_of(compared[0] - compared[1])


@boundary.mistake
def functions_added(compared: Mat) -> Formula:
    return equation_of(compared[0] + compared[1])


def with_biases_added(first: Vec, second: Vec) -> Vec:
    return Vec([*(first - second)[:-1], first[-1] + second[-1]])


@boundary.mistake
def biases_added(compared: Mat) -> Formula:
    return equation_of(with_biases_added(*compared))


@boundary.mistake_like(biases_left_out)
def boundary_without_biases(compared: Mat) -> Formula:
    return equation_of(Vec([*(compared[0] - compared[1])[:-1], 0]))


@boundary.guard
def straight(boundary: Formula) -> bool:
    return is_linear(boundary)


def meeting_points(
    boundary: Formula, functions: Mat, compared: Mat, surface: Callable[[Vec, Vec], Vec]
) -> Either | None:
    """Where the boundary meets the `surface` between one of the pair and each other function."""
    if len(functions) != functions.width:
        return None
    known, others = plane_of(boundary, functions.width - 1), list(functions)
    for function in compared:
        others.remove(function)
    # After a slip in the boundary, it matters which of the pair the others are equated with.
    return Either(*(intersection(Mat([known, *(surface(f, g) for g in others)])) for f in compared))


@question.step(Vector(), points=2, levels=[2])
def meeting(boundary: Formula, functions: Mat, compared: Mat) -> Either | None:
    return meeting_points(boundary, functions, compared, operator.sub)


@meeting.mistake_like(functions_added)
def meeting_functions_added(boundary: Formula, functions: Mat, compared: Mat) -> Either | None:
    return meeting_points(boundary, functions, compared, operator.add)


@meeting.mistake_like(biases_added)
def meeting_biases_added(boundary: Formula, functions: Mat, compared: Mat) -> Either | None:
    return meeting_points(boundary, functions, compared, with_biases_added)


@question.helper
def rivals(values: Vec, decision: int) -> list[int]:
    return [j for j in range(1, len(values) + 1) if j != decision]


@question.helper
def leads(values: Vec, decision: int, rivals: list[int]) -> Vec:
    return Vec(values[decision - 1] - values[j - 1] for j in rivals)


@question.step(Vector(), points=3, levels=[3])
def distances(functions: Mat, decision: int, rivals: list[int], leads: Vec) -> Vec:
    normals = [normal_of(functions[decision - 1] - functions[j - 1]) for j in rivals]
    return Vec(map(signed_distance, map(magnitude, leads), normals))


@distances.mistake
def leads_as_distances(leads: Vec) -> Vec:
    return leads


@distances.mistake
def winners_weights_alone(functions: Mat, decision: int, leads: Vec) -> Vec:
    return Vec(signed_distance(lead, functions[decision - 1][:-1]) for lead in leads)


@distances.guard
def are_distances(distances: Vec) -> bool:
    return min(distances) >= 0


@question.step(Label(), levels=[3])
def nearest(distances: Vec, rivals: list[int]) -> int:
    return rivals[argmin(distances) - 1]


@nearest.mistake
def runner_up(leads: Vec, rivals: list[int]) -> int:
    return rivals[argmin(leads) - 1]


@question.screen
def every_sign_is_clear(values: Vec) -> bool:
    return all(values)


@question.screen
def regions_meet_off_the_origin(meeting: Vec) -> bool:
    return any(meeting)


@question.screen
def every_region_shows(functions: Mat) -> bool:
    """Each class wins outright somewhere well inside the figure."""
    probes = [functions @ Vec([*corner * 2, 1]) for corner in OCTAGON]
    winners = {argmax(scores) for scores in probes if scores.count(max(scores)) == 1}
    return len(winners) == len(functions)


@question.figure(after=boundary)
def regions(functions: Mat, x: Vec) -> Plot | None:
    if len(x) != 2:
        return None
    reach = max(4, *map(magnitude, x)) * 3 / 2
    window = Mat([(1, 1), (-1, 1), (-1, -1), (1, -1)]) * reach
    plot = Plot(x_range=(-reach, reach), y_range=(-reach, reach), size=(192, 186))
    for i, corners in enumerate(decision_regions(functions, window), 1):
        if len(corners) > 2:
            plot.line([*corners, corners[0]])
            # The label keeps clear of the sample's star.
            middle = mean(Mat(corners))
            spots = [middle, *((middle * 2 + corner) / 3 for corner in corners)]
            clear = [spot for spot in spots if (spot - x) @ (spot - x) > reach**2 / 25]
            plot.text((clear or spots)[0], f"ω_{{{i}}}")
    plot.points([x], "star", legend="x")
    return plot
