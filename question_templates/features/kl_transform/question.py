from functools import cache
from itertools import permutations, product

import examgen.authoring as eg
from question_templates.features.axes import declare_spectrum_and_axis, draw_axis, has_simple_axis
from solvers.karhunen_loeve import autocorrelation, mixed_autocorrelation, projected
from solvers.samples import centred, mean


class Classes(eg.Given):
    classes: eg.Annotated[tuple[eg.Mat, ...], eg.Count(1, 20), eg.Dimension("classes")]
    priors: eg.Annotated[eg.Vec, eg.OnePer("classes"), eg.Probabilities()]

    @property
    def samples(self) -> eg.Mat:
        return eg.Mat(sample for members in self.classes for sample in members)

    @property
    def symbol(self) -> str:
        return "R"


question = eg.Question(eg.Text("The K-L transform", "K-L 变换"), Classes, {1: 9, 2: 12, 3: 15})
# Each class's size, and the weight P_i / N_i of its samples in twentieths.
MIXES = {
    1: [[(2, 5), (2, 5)]],
    2: [[(2, 2), (2, 8)], [(2, 4), (2, 6)], [(2, 7), (3, 2)], [(2, 6), (4, 2)], [(2, 2), (4, 4)]],
    3: [[(2, 2), (2, 2), (2, 6)], [(2, 4), (2, 4), (2, 2)], [(2, 2), (2, 5), (3, 2)]],
}
OFFSETS = list(product(range(-1, 2), repeat=2))
CENTRES = list(product(range(-4, 5), repeat=2))


@cache
def offset_lists(size: int) -> list[tuple[tuple[int, ...], ...]]:
    """Few draws have a simple axis, and one choice from these is far quicker than `rng.sample`."""
    return list(permutations(OFFSETS, size))


@question.draw
def draw(rng: eg.Random, level: int) -> Classes:
    mix = rng.sample(listed := rng.choice(MIXES[level]), len(listed))
    weights = [weight for size, weight in mix for _ in range(size)]
    while True:
        drawn = [(rng.choice(CENTRES), rng.choice(offset_lists(size))) for size, _ in mix]
        classes = [[(x + u, y + v) for u, v in offsets] for (x, y), offsets in drawn]
        points = [point for members in classes for point in members]
        a = b = d = 0
        for weight, (x, y) in zip(weights, points, strict=True):
            a, b, d = a + weight * x * x, b + weight * x * y, d + weight * y * y
        if has_simple_axis(rng, a, b, d) and len(set(points)) == len(points):
            return Classes(tuple(map(eg.Mat, classes)), eg.Vec(n * w for n, w in mix) / 20)


@question.helper
def class_matrices(classes: tuple[eg.Mat, ...]) -> list[eg.Mat]:
    return list(map(autocorrelation, classes))


@question.step(eg.Matrix(), points=3)
def matrix(classes: tuple[eg.Mat, ...], priors: eg.Vec) -> eg.Mat:
    return mixed_autocorrelation(classes, priors)


@matrix.mistake
def centred_first(classes: tuple[eg.Mat, ...], priors: eg.Vec) -> eg.Mat:
    centre = eg.Mat(map(mean, classes)).T @ priors
    return mixed_autocorrelation([centred(members, centre) for members in classes], priors)


@matrix.mistake
def priors_ignored(given: Classes) -> eg.Mat:
    return autocorrelation(given.samples)


@matrix.mistake
def not_averaged(classes: tuple[eg.Mat, ...], priors: eg.Vec) -> eg.Mat:
    return mixed_autocorrelation(classes, priors.times(eg.Vec(map(len, classes))))


@matrix.guard
def no_negative_square(matrix: eg.Mat) -> bool:
    return min(matrix.diagonal()) >= 0


@question.helper
def symmetric(matrix: eg.Mat) -> eg.Mat:
    return matrix


declare_spectrum_and_axis(question)


@question.step(eg.Vector(), points=2)
def projections(given: Classes, axis: eg.Vec) -> eg.Vec:
    return projected(given.samples, axis)


@question.step(eg.Number(), levels=[2, 3])
def error(spectrum: eg.Vec) -> eg.Num:
    return eg.total(sorted(spectrum)[:-1])


@error.mistake
def kept_for_lost(spectrum: eg.Vec) -> eg.Num:
    return max(spectrum)


@question.step(eg.Number(), points=2, levels=[3])
def first_error(given: Classes, projections: eg.Vec) -> eg.Num:
    return eg.total([given.samples[0] @ given.samples[0], -(projections[0] ** 2)])


@first_error.mistake
def error_not_squared(given: Classes, projections: eg.Vec) -> eg.Num:
    return eg.sqrt(given.samples[0] @ given.samples[0] - projections[0] ** 2)


@question.screen
def first_sample_off_both_axes(projections: eg.Vec, first_error: eg.Num) -> bool:
    return projections[0] != 0 and first_error > 0.01


@question.figure(after=projections)
def first_axis(given: Classes, axis: eg.Vec, projections: eg.Vec) -> eg.Plot | None:
    if len(axis) != 2:
        return None
    plot = eg.Plot(equal=True)
    draw_axis(plot, given.samples, axis, projections)
    plot.classes(*given.classes)
    return plot


@question.drawing(points=2)
def sketch(given: Classes, axis: eg.Vec, projections: eg.Vec) -> eg.Plot | None:
    return first_axis(given, axis, projections)
