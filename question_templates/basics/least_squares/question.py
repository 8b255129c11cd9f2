from random import Random
from typing import Literal

from examgen.authoring import (
    Given,
    Mat,
    Matrix,
    Num,
    Number,
    Plot,
    Question,
    Text,
    Vec,
    Vector,
    integer_points,
    require_same_length,
)
from question_templates.basics.regression import fitted_lines, noisy_line, require_points
from solvers import basics


class Fit(Given):
    points: Mat
    test: Mat | None = None
    measure: Literal["mean", "sum", "half_sum"] = "mean"

    def __post_init__(self) -> None:
        require_points("points", self.points)
        require_same_length(points=self.points[0], test=(self.test or self.points)[0])


question = Question(Text("Least squares", "最小二乘回归"), Fit, minutes={1: 7, 2: 11, 3: 9})


@question.draw
def draw(rng: Random, level: int) -> Fit:
    if level == 1:
        return Fit(noisy_line(rng, 3))
    if level == 2:
        points = list(noisy_line(rng, 6))
        test = [points.pop(rng.randrange(len(points))) for _ in range(2)]
        return Fit(Mat(points), Mat(test))
    samples = Mat([*x, rng.randint(-4, 6)] for x in integer_points(rng, 3, -2, 3))
    return Fit(samples[:2], samples[2:])


@question.helper
def design(points: Mat) -> Mat:
    return basics.design(points)


@question.step(Matrix(), points=2, levels=[1, 2])
def gram(points: Mat) -> Mat | None:
    return None if basics.is_under_determined(points) else basics.normal_matrix(points)


@gram.mistake
def ones_put_first(design: Mat) -> Mat:
    reordered = Mat([1, *row[:-1]] for row in design)
    return reordered.T @ reordered


@question.step(Vector(), levels=[1, 2])
def moments(points: Mat) -> Vec | None:
    return None if basics.is_under_determined(points) else basics.moment_vector(points)


@moments.mistake_like(ones_put_first)
def target_sum_first(points: Mat) -> Vec:
    *weighted, plain = basics.moment_vector(points)
    return Vec([plain, *weighted])


@question.step(Matrix(), points=2, levels=[3])
def sample_gram(points: Mat, design: Mat) -> Mat | None:
    return design @ design.T if basics.is_under_determined(points) else None


@sample_gram.mistake
def ones_left_out(design: Mat) -> Mat:
    features = Mat(row[:-1] for row in design)
    return features @ features.T


@question.step(Vector(), points=2, levels=[3])
def multipliers(sample_gram: Mat, points: Mat) -> Vec:
    return sample_gram.solve(basics.targets(points))


@question.step(Vector(), points=2)
def w(
    design: Mat, gram: Mat | None = None, moments: Vec | None = None, multipliers: Vec | None = None
) -> Vec:
    if gram and moments:
        return gram.solve(moments)
    assert multipliers is not None
    return design.T @ multipliers


@w.mistake
def determinant_left_out(gram: Mat, moments: Vec) -> Vec:
    return gram.solve(moments) * gram.det()


@w.mistake_like(ones_put_first)
def bias_first(gram: Mat, moments: Vec) -> Vec:
    return gram.solve(moments)[::-1]


@question.helper
def misses(points: Mat, w: Vec) -> Vec:
    return basics.residuals(points, w)


def error_of(misses: Vec, measure: str) -> Num:
    return misses @ misses / {"mean": len(misses), "sum": 1, "half_sum": 2}[measure]


@question.step(Number(), points=2, levels=[1, 2])
def training_error(misses: Vec, measure: str) -> Num:
    return error_of(misses, measure)


@training_error.mistake
def sum_not_averaged(misses: Vec, measure: str) -> Num | None:
    return misses @ misses if measure == "mean" else None


@question.helper
def test_misses(test: Mat, w: Vec) -> Vec:
    return basics.residuals(test, w)


@question.step(Number(), points=2, levels=[2, 3])
def test_error(test_misses: Vec, measure: str) -> Num:
    return error_of(test_misses, measure)


@test_error.mistake_like(sum_not_averaged)
def test_sum_not_averaged(test_misses: Vec, measure: str) -> Num | None:
    return test_misses @ test_misses if measure == "mean" else None


@question.screen
def imperfect_fit(training_error: Num, w: Vec, level: int) -> bool:
    return all(w) and (level == 3 or training_error > 0)


@question.figure(after=w)
def line(points: Mat, w: Vec, test: Mat | None = None) -> Plot | None:
    return fitted_lines(points, {"y": w}, test)
