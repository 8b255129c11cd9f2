import math

import examgen.authoring as eg
from question_templates.linear.perceptron import (
    TwoClasses,
    decision_line,
    declare_boundary,
    declare_normalised,
    require_margins,
)
from solvers.hyperplanes import class_by_sign, normal_of, score
from solvers.linear import augmented, gram_matrix, normalised_samples
from solvers.polynomials import linear_form
from solvers.samples import distance, squared_distance


class Margins(TwoClasses):
    margins: eg.Vec | None = None  # all 1 unless given
    x: eg.Annotated[eg.Vec, eg.Dimension("class1")] | None = None

    def __post_init__(self) -> None:
        require_margins(self, self.margins)


question = eg.Question(
    eg.Text("Minimum squared error classifier", "最小平方误差判别"),
    Margins,
    minutes={1: 8, 2: 11, 3: 15},
)


def points_for(rng: eg.Random, level: int) -> eg.Mat:
    if level == 1:
        return eg.integer_points(rng, 5, -4, 6, dimension=1)
    if level == 3:
        return eg.integer_points(rng, 5, -1, 2)
    # Samples that sum to zero part the bias from the other two unknowns.
    while True:
        points = [(rng.randint(-3, 3), rng.randint(-3, 3)) for _ in range(3)]
        points.append((-sum(a for a, _ in points), -sum(b for _, b in points)))
        if len(set(points)) == 4 and max(map(eg.magnitude, points[-1])) <= 3:
            return eg.Mat(points)


@question.draw
def draw(rng: eg.Random, level: int) -> Margins | None:
    points = points_for(rng, level)
    # The classes lie apart along some direction, but may overlap.
    apart = eg.integer_vector(rng, -3, 3, points.width)
    ranked = sorted(points, key=lambda point: point @ apart + rng.uniform(-3, 3))
    cut = rng.choice([2, len(points) - 2])
    class1, class2 = (
        eg.Mat(p for p in points if p in side) for side in (ranked[:cut], ranked[cut:])
    )
    rows = normalised_samples(class1, class2)
    inverse = gram_matrix(rows).inverse()
    x = eg.integer_vector(rng, -3, 4, points.width)
    for _ in range(1 if level == 1 else 4):
        margins = eg.integer_vector(rng, 1, level, len(points))
        solution = inverse @ (rows.T @ margins)
        if x not in points and math.lcm(*(eg.Fraction(a).denominator for a in solution)) <= 40:
            return Margins(class1, class2, margins, x)
    return None


declare_normalised(question)


@question.helper
def targets(class1: eg.Mat, class2: eg.Mat, margins: eg.Vec | None = None) -> eg.Vec:
    return margins or eg.Vec([1] * (len(class1) + len(class2)))


@question.step(eg.Matrix(symmetric=True), points=2)
def gram(normalised: eg.Mat) -> eg.Mat:
    return gram_matrix(normalised)


@question.step(eg.Vector())
def moments(normalised: eg.Mat, targets: eg.Vec) -> eg.Vec:
    return normalised.T @ targets


@moments.mistake
def margins_ignored(normalised: eg.Mat) -> eg.Vec:
    return normalised.T @ eg.Vec([1] * len(normalised))


@moments.mistake
def negated_twice(class1: eg.Mat, class2: eg.Mat, targets: eg.Vec) -> eg.Vec:
    return augmented(eg.Mat([*class1, *class2])).T @ targets


@question.step(eg.Vector(), points=3)
def weights(gram: eg.Mat, moments: eg.Vec) -> eg.Vec:
    return gram.solve(moments)


@weights.mistake
def gram_not_inverted(gram: eg.Mat, moments: eg.Vec) -> eg.Vec:
    return gram @ moments


@weights.mistake
def diagonal_alone(gram: eg.Mat, moments: eg.Vec) -> eg.Vec:
    return eg.Vec(map(eg.ratio, moments, gram.diagonal()))


@question.step(eg.Number(), levels=[1])
def threshold(weights: eg.Vec) -> eg.Num | None:
    return -weights[1] / normal_of(weights)[0] if len(weights) == 2 else None


declare_boundary(question, levels=[2])


@question.step(eg.Vector(), levels=[])
def outputs(normalised: eg.Mat, weights: eg.Vec) -> eg.Vec:
    return normalised @ weights


@question.step(eg.Number(), points=2, levels=[3])
def error(outputs: eg.Vec, targets: eg.Vec) -> eg.Num:
    return squared_distance(outputs, targets)


@error.mistake
def root_taken(outputs: eg.Vec, targets: eg.Vec) -> eg.Num:
    return distance(outputs, targets)


@error.mistake
def errors_averaged(outputs: eg.Vec, targets: eg.Vec) -> eg.Num:
    return squared_distance(outputs, targets) / len(targets)


@error.mistake_like(margins_ignored)
def error_with_unit_margins(outputs: eg.Vec) -> eg.Num:
    return squared_distance(outputs, eg.Vec([1] * len(outputs)))


@question.step(eg.Number(), levels=[])
def value(weights: eg.Vec, x: eg.Vec) -> eg.Num:
    return score(weights, x)


@question.step(eg.Label())
def decision(value: eg.Num, weights: eg.Vec, threshold: eg.Num | None = eg.IF_DEFINED) -> int:
    if threshold is None:
        return class_by_sign(value)
    # With one feature, a student looks at which side of their own threshold x lies on.
    return eg.argmax([value, score(weights, eg.Vec([threshold]))])


@question.screen
def worth_solving(gram: eg.Mat, weights: eg.Vec, error: eg.Num) -> bool:
    return gram[0][1] != 0 and all(weights) and error > 0


@question.screen
def clear_sides(outputs: eg.Vec, value: eg.Num) -> bool:
    return all(outputs) and eg.magnitude(value) > 0.1


@question.figure(after=weights)
def fit(
    class1: eg.Mat, class2: eg.Mat, weights: eg.Vec, targets: eg.Vec, x: eg.Vec | None = None
) -> eg.Plot | None:
    if class1.width != 1:
        plot = decision_line(class1, class2, linear_form(weights[:-1], weights[-1]))
        if plot and x:
            plot.points([x], "star", legend="x")
        return plot
    # With one feature, g is the least-squares line through +b for ω1 and −b for ω2.
    plot, places = eg.Plot("x", "g"), [*class1.flat(), *class2.flat(), *(x or ())]
    ends = min(places) - 1, max(places) + 1
    plot.line([(end, 0) for end in ends], "dotted")
    plot.classes(
        zip(class1.flat(), targets, strict=False),
        zip(class2.flat(), -targets[len(class1) :], strict=True),
    )
    plot.line([(end, score(weights, eg.Vec([end]))) for end in ends], legend="g(x)")
    if x:
        plot.points([(x[0], score(weights, x))], "star", legend="x")
    return plot
