from functools import lru_cache

import examgen.authoring as eg
from question_templates.linear.perceptron import TwoClasses
from solvers.linear import (
    factor_to_whole,
    fisher_direction,
    projected_scatter,
    side_of_threshold,
    within_scatter,
)
from solvers.polynomials import linear_form
from solvers.samples import mean, scatter, squared_distance


class Projection(TwoClasses):
    x: eg.Annotated[eg.Vec, eg.Dimension("class1")] | None = None
    cut: eg.Literal["midpoint", "weighted"] = "midpoint"
    whole_direction: bool = False

    @property
    def scale(self) -> eg.Num:
        """Of w. From the givens, so that w does not jump when a student's S_w is slightly off."""
        return whole_scale(self.class1, self.class2) if self.whole_direction else 1


@lru_cache(maxsize=16)  # marking works w out again for each of a student's values
def whole_scale(class1: eg.Mat, class2: eg.Mat) -> eg.Num:
    m1, m2 = mean(class1), mean(class2)
    return factor_to_whole(fisher_direction(within_scatter(class1, class2, m1, m2), m1, m2))


question = eg.Question(
    eg.Text("Fisher's linear discriminant", "Fisher 线性判别"),
    Projection,
    minutes={1: 7, 2: 11, 3: 15},
)
LARGEST_WEIGHT = {1: 20, 2: 15, 3: 9}
# With classes of one size, the projected variances would be the scatters for a shorter w.
FIRST_CLASS = {1: 3, 2: 4, 3: 5}


def cloud(rng: eg.Random, centre: eg.Vec, count: int) -> eg.Mat:
    """Distinct whole points whose mean is `centre`, so that the scatter is whole too."""
    while True:
        offsets = [(rng.randint(-2, 2), rng.randint(-2, 2)) for _ in range(count - 1)]
        offsets.append((-sum(a for a, _ in offsets), -sum(b for _, b in offsets)))
        if len(set(offsets)) == count and max(map(eg.magnitude, offsets[-1])) <= 2:
            x, y = map(int, centre)
            return eg.Mat([eg.Vec.over((x + a, y + b)) for a, b in offsets])


@question.draw
def draw(rng: eg.Random, level: int) -> Projection | None:
    first, second = eg.integer_points(rng, 2, -2, 7)
    if not 13 <= squared_distance(first, second) <= 45:
        return None
    class1, class2 = cloud(rng, first, FIRST_CLASS[level]), cloud(rng, second, 3)
    x = eg.Vec(round(middle) for middle in (first + second) / 2) + eg.integer_vector(rng, -2, 2)
    if len({*class1, *class2, x}) <= len(class1) + len(class2):
        return None
    return Projection(class1, class2, x if level == 2 else None, whole_direction=True)


@question.step(eg.Vector(), levels=[1, 2])
def m1(class1: eg.Mat) -> eg.Vec:
    return mean(class1)


@m1.mistake
def sum_for_mean(class1: eg.Mat) -> eg.Vec:
    return mean(class1) * len(class1)


@question.step(eg.Vector(), levels=[1, 2])
def m2(class2: eg.Mat) -> eg.Vec:
    return mean(class2)


@m2.mistake_like(sum_for_mean)
def second_sum_for_mean(class2: eg.Mat) -> eg.Vec:
    return sum_for_mean(class2)


@question.helper
def scatters(class1: eg.Mat, class2: eg.Mat, m1: eg.Vec, m2: eg.Vec) -> tuple[eg.Mat, eg.Mat]:
    return scatter(class1, m1), scatter(class2, m2)


@question.step(eg.Matrix(), points=2)
def sw(scatters: tuple[eg.Mat, eg.Mat]) -> eg.Mat:
    return scatters[0] + scatters[1]


@sw.mistake
def covariances_for_scatters(
    scatters: tuple[eg.Mat, eg.Mat], class1: eg.Mat, class2: eg.Mat
) -> eg.Mat:
    return scatters[0] / len(class1) + scatters[1] / len(class2)


@sw.mistake
def not_centred(class1: eg.Mat, class2: eg.Mat, m1: eg.Vec) -> eg.Mat:
    return within_scatter(class1, class2, m1 * 0, m1 * 0)


@sw.guard
def holds_sums_of_squares(sw: eg.Mat) -> bool:
    return min(sw.diagonal()) >= 0


@question.step(eg.Matrix(), levels=[3])
def sb(m1: eg.Vec, m2: eg.Vec) -> eg.Mat:
    return (m1 - m2).outer(m1 - m2)


@question.step(eg.Direction(), points=3)
def w(sw: eg.Mat, m1: eg.Vec, m2: eg.Vec, given: Projection) -> eg.Vec:
    return fisher_direction(sw, m1, m2) * given.scale


@w.mistake
def mean_difference_alone(m1: eg.Vec, m2: eg.Vec) -> eg.Vec:
    return m1 - m2


@w.mistake
def sw_not_inverted(sw: eg.Mat, m1: eg.Vec, m2: eg.Vec) -> eg.Vec:
    return sw @ (m1 - m2)


@w.mistake
def inverse_signs(sw: eg.Mat, m1: eg.Vec, m2: eg.Vec) -> eg.Vec | None:
    if len(sw) != 2:
        return None
    (a, b), (c, d) = sw
    return eg.Mat([[d, b], [c, a]]) @ (m1 - m2)


@question.step(eg.Vector(), levels=[2, 3])
def projected_means(w: eg.Vec, m1: eg.Vec, m2: eg.Vec) -> eg.Vec:
    return eg.Vec([w @ m1, w @ m2])


@question.step(eg.Vector(), points=2, levels=[3])
def projected_scatters(
    class1: eg.Mat, class2: eg.Mat, w: eg.Vec, projected_means: eg.Vec
) -> eg.Vec:
    first, second = projected_means
    return eg.Vec([projected_scatter(class1, w, first), projected_scatter(class2, w, second)])


@projected_scatters.mistake_like(covariances_for_scatters)
def projected_variances(
    class1: eg.Mat, class2: eg.Mat, w: eg.Vec, projected_means: eg.Vec
) -> eg.Vec:
    pairs = zip((class1, class2), projected_means, strict=True)
    return eg.Vec(projected_scatter(own, w, centre) / len(own) for own, centre in pairs)


@projected_scatters.mistake_like(not_centred)
def projections_not_centred(class1: eg.Mat, class2: eg.Mat, w: eg.Vec) -> eg.Vec:
    return eg.Vec(projected_scatter(own, w, 0) for own in (class1, class2))


@projected_scatters.guard
def are_sums_of_squares(projected_scatters: eg.Vec) -> bool:
    return min(projected_scatters) >= 0


@question.step(eg.Number(), levels=[3])
def criterion(projected_means: eg.Vec, projected_scatters: eg.Vec) -> eg.Num:
    return eg.ratio((projected_means[0] - projected_means[1]) ** 2, eg.total(projected_scatters))


@criterion.mistake
def gap_not_squared(projected_means: eg.Vec, projected_scatters: eg.Vec) -> eg.Num:
    return eg.ratio(projected_means[0] - projected_means[1], eg.total(projected_scatters))


@question.step(eg.Number(), levels=[2])
def threshold(projected_means: eg.Vec, class1: eg.Mat, class2: eg.Mat, cut: str) -> eg.Num:
    if cut == "weighted":
        sizes = eg.Vec([len(class1), len(class2)])
        return projected_means @ sizes / eg.total(sizes)
    return eg.average(projected_means)


@threshold.mistake
def half_the_gap(projected_means: eg.Vec) -> eg.Num:
    return (projected_means[0] - projected_means[1]) / 2


@question.step(eg.Number(), levels=[])
def projection(w: eg.Vec, x: eg.Vec) -> eg.Num:
    return w @ x


@question.step(eg.Label(), levels=[2])
def decision(projection: eg.Num, threshold: eg.Num, projected_means: eg.Vec) -> int:
    return side_of_threshold(projection, threshold, projected_means)


@question.screen
def worth_inverting(sw: eg.Mat, w: eg.Vec, threshold: eg.Num) -> bool:
    """With an equal diagonal, an inverse with wrong signs is S_w itself."""
    return sw[0][1] != 0 and sw[0][0] != sw[1][1] and all(w) and threshold != 0


@question.screen
def short_numbers(w: eg.Vec, criterion: eg.Num, level: int) -> bool:
    is_short = level < 3 or eg.Fraction(criterion).numerator < 1000
    return is_short and max(map(eg.magnitude, w)) <= LARGEST_WEIGHT[level]


@question.screen
def clear_side(projection: eg.Num, threshold: eg.Num, projected_means: eg.Vec) -> bool:
    return eg.magnitude(projection - threshold) > max(map(eg.magnitude, projected_means)) / 20


@question.figure(after=w)
def projection_line(
    class1: eg.Mat, class2: eg.Mat, m1: eg.Vec, m2: eg.Vec, w: eg.Vec, x: eg.Vec | None = None
) -> eg.Plot | None:
    if len(w) != 2 or not any(w):
        return None
    plot = eg.Plot(equal=True)
    along, middle = eg.Vec(map(float, w / float(w @ w) ** 0.5)), (m1 + m2) / 2
    reaches = [(sample - middle) @ along for sample in (*class1, *class2)]
    for sample, reach in zip((*class1, *class2), reaches, strict=True):
        plot.line([sample, middle + along * reach], "dotted")
    plot.classes(class1, class2)
    ends = [middle + along * (min(reaches) - 1), middle + along * (max(reaches) + 1)]
    plot.line(ends, legend="w", arrow=True)
    plot.boundary(linear_form(w, -(w @ middle)), "dashed", eg.Text("boundary", "分界面"))
    if x:
        plot.points([x], "star", legend="x")
    return plot


@question.drawing(points=2)
def sketch(
    class1: eg.Mat, class2: eg.Mat, m1: eg.Vec, m2: eg.Vec, w: eg.Vec, x: eg.Vec | None = None
) -> eg.Plot | None:
    return projection_line(class1, class2, m1, m2, w, x)
