from itertools import islice
from random import Random

from examgen.authoring import (
    Boundary,
    Formula,
    Given,
    Label,
    Mat,
    Num,
    Number,
    Plot,
    Question,
    Text,
    Vec,
    Vector,
    integer_points,
    integer_vector,
    require,
)
from solvers.formulas import sqrt
from solvers.hyperplanes import is_linear
from solvers.nonlinear import bisector, boundary_pieces, by_class, two_smallest
from solvers.numbers import argmax, argmin, magnitude, ratio
from solvers.polynomials import linear_form, value_at
from solvers.samples import distance, mean, squared_distance


class Subclasses(Given):
    means: tuple[Mat, ...]  # for each class, a subclass mean a row
    x: Vec

    def __post_init__(self) -> None:
        require(
            len(self.means) > 1,
            "`means` needs at least two classes, each a list of subclass means.",
            "`means` 至少应有两类，每类是一组子类均值。",
        )
        require(
            all(own.width == len(self.x) for own in self.means),
            f"`means` needs a list of subclass means for each class, each of length {len(self.x)} like `x`.",
            f"`means` 应按类列出各子类均值，每个均值都与 `x` 一样是 {len(self.x)} 维。",
        )
        listed = [m for own in self.means for m in own]
        require(len(listed) <= 30, "at most 30 subclasses can be worked.", "最多支持 30 个子类。")
        require(
            len(set(listed)) == len(listed),
            "no two subclass means may be equal.",
            "各子类均值不能相同。",
        )


question = Question(
    Text("Piecewise linear discriminant", "分段线性判别"), Subclasses, minutes={1: 6, 2: 9, 3: 12}
)
SUBCLASSES = {1: [2, 2], 2: [2, 2, 1], 3: [2, 2, 2]}


@question.draw
def draw(rng: Random, level: int) -> Subclasses | None:
    sizes = rng.sample(SUBCLASSES[level], len(SUBCLASSES[level]))
    points, x = iter(integer_points(rng, sum(sizes), -3, 6)), integer_vector(rng, -2, 5)
    means = tuple(Mat(islice(points, size)) for size in sizes)
    # Subclasses that lie close together might as well be one.
    apart = all(squared_distance(own[0], other) >= 13 for own in means for other in own[1:])
    return Subclasses(means, x) if apart and all(x not in own for own in means) else None


@question.step(Vector(), points=2)
def squared_distances(means: tuple[Mat, ...], x: Vec) -> Vec:
    return Vec(squared_distance(x, m) for own in means for m in own)


@squared_distances.mistake
def roots_taken(means: tuple[Mat, ...], x: Vec) -> Vec:
    return Vec(distance(x, m) for own in means for m in own)


@question.helper
def grouped(squared_distances: Vec, means: tuple[Mat, ...]) -> list[Vec]:
    return by_class(squared_distances, means)


@question.step(Vector(), points=2)
def g(grouped: list[Vec]) -> Vec:
    return Vec(sqrt(min(own)) for own in grouped)


@g.mistake
def no_square_root(grouped: list[Vec]) -> Vec:
    return Vec(min(own) for own in grouped)


@g.mistake
def farthest_subclass(grouped: list[Vec]) -> Vec:
    return Vec(sqrt(max(own)) for own in grouped)


@g.guard
def are_distances(g: Vec) -> bool:
    return min(g) >= 0


@question.step(Label())
def decision(g: Vec) -> int:
    return argmin(g)


@decision.mistake
def largest_chosen(g: Vec) -> int:
    return argmax(g)


@question.helper
def rivals(g: Vec, grouped: list[Vec], means: tuple[Mat, ...]) -> Mat:
    """The nearest subclass mean of each of the two nearest classes."""
    return Mat(means[i - 1][argmin(grouped[i - 1]) - 1] for i in two_smallest(g))


@question.step(Boundary("x1", "x2"), points=3)
def boundary(rivals: Mat) -> Formula:
    return linear_form(*bisector(*rivals))


@boundary.mistake
def constant_negated(rivals: Mat) -> Formula:
    weights, bias = bisector(*rivals)
    return linear_form(weights, -bias)


@boundary.mistake
def cross_term_not_doubled(rivals: Mat) -> Formula:
    weights, bias = bisector(*rivals)
    return linear_form(weights / 2, bias)


@boundary.guard
def straight(boundary: Formula) -> bool:
    return is_linear(boundary)


@question.helper
def normal(boundary: Formula, x: Vec) -> Vec:
    """Read off the equation, at whatever scale it was written."""
    return Vec(
        value_at(boundary, x + axis) - value_at(boundary, x) for axis in Mat.identity(len(x))
    )


@question.helper
def height(boundary: Formula, x: Vec) -> Num:
    return value_at(boundary, x)


@question.step(Number(), points=2, levels=[2])
def clearance(height: Num, normal: Vec) -> Num:
    return sqrt(ratio(height**2, normal @ normal))


@clearance.mistake_like(no_square_root)
def divided_by_squared_length(height: Num, normal: Vec) -> Num:
    return ratio(magnitude(height), normal @ normal)


@question.helper
def centres(means: tuple[Mat, ...]) -> Mat:
    return Mat(mean(own) for own in means)


@question.step(Vector(), points=2, levels=[3])
def pooled_distances(centres: Mat, x: Vec) -> Vec:
    return Vec(distance(x, centre) for centre in centres)


@pooled_distances.mistake_like(no_square_root)
def pooled_without_roots(centres: Mat, x: Vec) -> Vec:
    return Vec(squared_distance(x, centre) for centre in centres)


@question.step(Label(), levels=[3])
def pooled_decision(pooled_distances: Vec) -> int:
    return argmin(pooled_distances)


@pooled_decision.mistake_like(largest_chosen)
def farthest_mean_chosen(pooled_distances: Vec) -> int:
    return argmax(pooled_distances)


@question.screen
def piece_is_in_use(given: Subclasses, rivals: Mat, height: Num, normal: Vec) -> bool:
    """The point of the bisector nearest to x lies on the classifier's boundary."""
    foot = given.x - normal * ratio(height, normal @ normal)
    others = [m for own in given.means for m in own if m not in rivals]
    reach = squared_distance(foot, rivals[0])
    return all(normal) and all(squared_distance(foot, m) > reach for m in others)


@question.figure(after=boundary)
def whole_boundary(means: tuple[Mat, ...], x: Vec, rivals: Mat) -> Plot | None:
    if len(x) != 2:
        return None
    axes = Mat([x, *(m for own in means for m in own)]).T
    half = max(max(axis) - min(axis) for axis in axes) * 3 / 5
    middle = Vec((max(axis) + min(axis)) / 2 for axis in axes)
    low, high = middle - Vec([half, half]), middle + Vec([half, half])
    plot = Plot(equal=True, x_range=(low[0], high[0]), y_range=(low[1], high[1]), size=(191, 185))
    plot.classes(*means)
    plot.points([x], "star", legend="x")
    for number, piece in enumerate(boundary_pieces(means, low, high)):
        plot.line(piece, legend=None if number else Text("boundary", "分界面"))
    plot.line([rivals[0], x, rivals[1]], "dotted")
    return plot
