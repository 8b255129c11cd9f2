from fractions import Fraction
from random import Random

from examgen.authoring import (
    Given,
    Label,
    Mat,
    Matrix,
    Num,
    Number,
    Plot,
    Question,
    Text,
    Undefined,
    Vec,
    Vector,
    integer_points,
    require,
    require_same_length,
)
from question_templates.basics.regression import fitted_lines, noisy_line, require_points
from solvers import basics
from solvers.numbers import argmin, ratio


class Ridge(Given):
    points: Mat
    strength: Fraction
    candidates: Mat | None = None
    free_bias: bool = False

    def __post_init__(self) -> None:
        require_points("points", self.points)
        require_same_length(points=self.points[0], candidates=(self.candidates or self.points)[0])
        require(
            self.strength >= 0, "`strength` (λ) cannot be negative.", "`strength`（λ）不能为负。"
        )


question = Question(Text("Regularisation", "正则化"), Ridge, minutes={1: 7, 2: 10})


@question.draw
def draw(rng: Random, level: int) -> Ridge | None:
    points, strength = noisy_line(rng, 3), Fraction(rng.choice([1, 2, 3, 4, 6, 8, 10]), 2)
    if level == 2:
        return Ridge(points, strength)
    fit = Vec(round(w) for w in basics.normal_matrix(points).solve(basics.moment_vector(points)))
    return Ridge(points, strength, Mat(fit + nudge for nudge in integer_points(rng, 2, -1, 1)))


def penalised(candidates: Mat, free_bias: bool) -> Mat:
    return Mat(w[:-1] for w in candidates) if free_bias else candidates


def penalty_matrix(size: int, strength: Num, free_bias: bool) -> Mat:
    return Mat.diagonal_of([strength] * (size - 1) + [0 if free_bias else strength])


@question.helper
def misses(points: Mat, candidates: Mat) -> Mat:
    return Mat(basics.residuals(points, w) for w in candidates)


@question.step(Vector(), points=2, levels=[1])
def data_terms(misses: Mat) -> Vec:
    return Vec(row @ row / 2 for row in misses)


@data_terms.mistake
def half_left_out(misses: Mat) -> Vec:
    return Vec(row @ row for row in misses)


@data_terms.mistake
def target_squared_alone(points: Mat, misses: Mat) -> Vec:
    t = basics.targets(points)
    return Vec((sum(row + t) - t @ t) / 2 for row in misses)


@question.step(Vector(), points=2, levels=[1])
def errors(data_terms: Vec, candidates: Mat, strength: Num, free_bias: bool) -> Vec:
    return data_terms + Vec(w @ w for w in penalised(candidates, free_bias)) * (strength / 2)


@errors.mistake_like(half_left_out)
def penalty_not_halved(data_terms: Vec, candidates: Mat, strength: Num, free_bias: bool) -> Vec:
    return data_terms + Vec(w @ w for w in penalised(candidates, free_bias)) * strength


@errors.mistake
def bias_not_penalised(data_terms: Vec, candidates: Mat, strength: Num) -> Vec:
    return data_terms + Vec(w[:-1] @ w[:-1] for w in candidates) * (strength / 2)


@question.step(Label(r"\mathbf w", Text("candidate", "候选解")), levels=[1])
def preferred(errors: Vec) -> int:
    return argmin(errors)


def equalising_strength(data_terms: Vec, candidates: Mat) -> Num | None:
    if len(candidates) != 2:
        return None
    first, second = candidates
    strength = ratio(2 * (data_terms[0] - data_terms[1]), second @ second - first @ first)
    if strength < 0:
        raise Undefined("never_equal")
    return strength


@question.step(Number(), points=2, levels=[1])
def crossover(data_terms: Vec, candidates: Mat, free_bias: bool) -> Num | None:
    return equalising_strength(data_terms, penalised(candidates, free_bias))


@crossover.mistake_like(half_left_out)
def crossover_not_halved(data_terms: Vec, candidates: Mat, free_bias: bool) -> Num | None:
    return equalising_strength(data_terms / 2, penalised(candidates, free_bias))


@crossover.mistake_like(bias_not_penalised)
def crossover_without_bias(data_terms: Vec, candidates: Mat) -> Num | None:
    return equalising_strength(data_terms, Mat(w[:-1] for w in candidates))


@question.helper
def moments(points: Mat) -> Vec:
    return basics.moment_vector(points)


@question.step(Matrix(), points=2, levels=[2])
def system(points: Mat, strength: Num, free_bias: bool) -> Mat:
    return basics.normal_matrix(points) + penalty_matrix(points.width, strength, free_bias)


@system.mistake
def strength_halved(points: Mat, strength: Num, free_bias: bool) -> Mat:
    return basics.normal_matrix(points) + penalty_matrix(points.width, strength / 2, free_bias)


@system.mistake_like(bias_not_penalised)
def system_without_bias(points: Mat, strength: Num) -> Mat:
    return basics.normal_matrix(points) + penalty_matrix(points.width, strength, free_bias=True)


@question.step(Vector(), points=2, levels=[2])
def ridge(system: Mat, moments: Vec) -> Vec:
    return system.solve(moments)


@question.helper
def gram(system: Mat, strength: Num, free_bias: bool) -> Mat:
    return system - penalty_matrix(len(system), strength, free_bias)


@question.step(Vector(), points=2, levels=[2])
def unregularised(gram: Mat, moments: Vec) -> Vec:
    return gram.solve(moments)


@question.step(Number(), levels=[2])
def shrinkage(ridge: Vec, unregularised: Vec) -> Num:
    return ratio(ridge @ ridge, unregularised @ unregularised)


@shrinkage.mistake_like(bias_not_penalised)
def shrinkage_without_bias(ridge: Vec, unregularised: Vec) -> Num:
    return ratio(ridge[:-1] @ ridge[:-1], unregularised[:-1] @ unregularised[:-1])


@question.screen
def worth_comparing(crossover: Num, strength: Num) -> bool:
    return 0 < crossover != strength


@question.screen
def sloped_fits(ridge: Vec, unregularised: Vec) -> bool:
    return all(ridge) and all(unregularised)


@question.figure(after=shrinkage)
def both_fits(points: Mat, ridge: Vec, unregularised: Vec, strength: Num) -> Plot | None:
    return fitted_lines(points, {f"λ = {float(strength):g}": ridge, "λ = 0": unregularised})
