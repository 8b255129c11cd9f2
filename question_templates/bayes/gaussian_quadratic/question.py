from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations, product
from random import Random

from examgen.authoring import (
    Boundary,
    Choice,
    Expression,
    Formula,
    Given,
    Label,
    Mat,
    Matrix,
    Num,
    Plot,
    Question,
    Text,
    Undefined,
    Vec,
    Vector,
    integer_points,
    require_same_length,
)
from question_templates.bayes import gaussians
from solvers.formulas import ln
from solvers.gaussian_classes import (
    class_constant,
    conic_coefficients,
    conic_kind,
    quadratic_coefficients,
    quadratic_discriminant,
    sign_changes,
)
from solvers.numbers import argmax, magnitude
from solvers.polynomials import expanded, value_at

VARIANCES: tuple[Num, ...] = (Fraction(1, 2), 1, 2, 4, 5)
OPTIONS = {"line": "A", "ellipse": "B", "parabola": "C", "hyperbola": "D"}


class OwnCovariances(Given):
    means: Mat
    covs: tuple[Mat, ...]
    priors: Vec
    x: Vec | None = None

    def __post_init__(self) -> None:
        require_same_length(means=self.means, covs=self.covs)
        gaussians.require_classes(self.means, self.covs, "covs", self.x)
        gaussians.require_priors(self.priors, self.means)


question = Question(
    Text("Gaussian classes with unequal covariances", "正态分布贝叶斯决策：协方差不等"),
    OwnCovariances,
    minutes={1: 9, 2: 12, 3: 15},
)


@cache
def covariance_pairs(level: int, sign: int) -> list[tuple[Mat, Mat]]:
    """Pairs whose difference has a determinant of this sign, which fixes the kind of conic."""
    if level == 2:
        pool = [Mat.diagonal_of(pair) for pair in product(VARIANCES, repeat=2)]
    else:
        pool = [cov for cov in gaussians.CORRELATED if cov.det() <= 5 and max(cov.flat()) <= 5]
    gaps = [((a, b), (a - b).det()) for a, b in permutations(pool, 2)]
    return [pair for pair, gap in gaps if (gap > 0) - (gap < 0) == sign]


@question.draw
def draw(rng: Random, level: int) -> OwnCovariances | None:
    covs: tuple[Mat, ...]
    if level == 1:
        means = integer_points(rng, 2, -3, 5, 1)
        covs = tuple(Mat([[v]]) for v in rng.sample(VARIANCES, 2))
    else:
        means = integer_points(rng, 2, -2, 3)
        covs = rng.choice(covariance_pairs(level, rng.choice([-1, 0, 1])))
    x = gaussians.point_between(rng, means, 3 if level == 1 else 1)
    if x in means or (level > 1 and not gaussians.well_apart(means)):
        return None
    return OwnCovariances(means, covs, gaussians.unequal_priors(rng), x)


@question.step(Matrix(), levels=[3])
def inverse1(covs: tuple[Mat, ...]) -> Mat:
    return covs[0].inverse()


@inverse1.mistake
def inverse_signs(covs: tuple[Mat, ...]) -> Mat:
    return gaussians.inverse_with_wrong_signs(covs[0])


@inverse1.mistake
def diagonal_not_swapped(covs: tuple[Mat, ...]) -> Mat:
    return gaussians.inverse_with_diagonal_unswapped(covs[0])


@question.step(Matrix(), levels=[3])
def inverse2(covs: tuple[Mat, ...]) -> Mat:
    return covs[1].inverse()


@inverse2.mistake_like(inverse_signs)
def second_inverse_signs(covs: tuple[Mat, ...]) -> Mat:
    return gaussians.inverse_with_wrong_signs(covs[1])


@inverse2.mistake_like(diagonal_not_swapped)
def second_diagonal_not_swapped(covs: tuple[Mat, ...]) -> Mat:
    return gaussians.inverse_with_diagonal_unswapped(covs[1])


@question.step(Vector(), points=2)
def constants(priors: Vec, covs: tuple[Mat, ...]) -> Vec:
    return Vec(map(class_constant, priors, map(Mat.det, covs)))


@constants.mistake
def determinant_dropped(priors: Vec) -> Vec:
    return Vec(map(ln, priors))


@constants.mistake
def half_dropped(priors: Vec, covs: tuple[Mat, ...]) -> Vec:
    return Vec(map(class_constant, priors, [cov.det() ** 2 for cov in covs]))


@question.step(Expression("x1", "x2"), points=2, levels=[2])
def g1(means: Mat, inverse1: Mat, constants: Vec) -> Formula:
    return quadratic_discriminant(means[0], inverse1, constants[0])


@g1.mistake
def first_not_inverted(means: Mat, covs: tuple[Mat, ...], constants: Vec) -> Formula:
    return quadratic_discriminant(means[0], covs[0], constants[0])


@g1.mistake
def first_form_not_halved(means: Mat, inverse1: Mat, constants: Vec) -> Formula:
    return quadratic_discriminant(means[0], inverse1 * 2, constants[0])


@g1.mistake
def first_constant_dropped(means: Mat, inverse1: Mat) -> Formula:
    return quadratic_discriminant(means[0], inverse1, 0)


@question.step(Expression("x1", "x2"), points=2, levels=[2])
def g2(means: Mat, inverse2: Mat, constants: Vec) -> Formula:
    return quadratic_discriminant(means[1], inverse2, constants[1])


@g2.mistake_like(first_not_inverted)
def second_not_inverted(means: Mat, covs: tuple[Mat, ...], constants: Vec) -> Formula:
    return quadratic_discriminant(means[1], covs[1], constants[1])


@g2.mistake_like(first_form_not_halved)
def second_form_not_halved(means: Mat, inverse2: Mat, constants: Vec) -> Formula:
    return quadratic_discriminant(means[1], inverse2 * 2, constants[1])


@g2.mistake_like(first_constant_dropped)
def second_constant_dropped(means: Mat, inverse2: Mat) -> Formula:
    return quadratic_discriminant(means[1], inverse2, 0)


@question.helper
def further(means: Mat, covs: tuple[Mat, ...], constants: Vec) -> list[Formula] | None:
    """The discriminants of any classes after the second."""
    inverses = map(Mat.inverse, covs[2:])
    return list(map(quadratic_discriminant, means[2:], inverses, constants[2:])) or None


@question.step(Expression("x"), points=3, levels=[1])
def discriminant(g1: Formula, g2: Formula, means: Mat) -> Formula | None:
    return expanded(g1 - g2) if means.width == 1 else None


@question.step(Boundary("x1", "x2"), points=3, levels=[2, 3])
def boundary(g1: Formula, g2: Formula) -> Formula:
    if not (difference := expanded(g1 - g2)).variables():
        raise Undefined("no_boundary")
    return difference


def difference_of(means: Mat, matrices: Iterable[Mat], constants: Iterable[Num]) -> Formula:
    first, second, *_ = map(quadratic_discriminant, means, matrices, constants)
    return expanded(first - second)


@discriminant.mistake_like(first_constant_dropped)
@boundary.mistake_like(first_constant_dropped)
def constants_dropped(means: Mat, inverse1: Mat, inverse2: Mat) -> Formula:
    return difference_of(means, (inverse1, inverse2), (0, 0))


@discriminant.mistake_like(first_not_inverted)
@boundary.mistake_like(first_not_inverted)
def neither_inverted(means: Mat, covs: tuple[Mat, ...], constants: Vec) -> Formula:
    return difference_of(means, covs, constants)


@discriminant.mistake_like(first_form_not_halved)
@boundary.mistake_like(first_form_not_halved)
def neither_halved(means: Mat, inverse1: Mat, inverse2: Mat, constants: Vec) -> Formula:
    return difference_of(means, (inverse1 * 2, inverse2 * 2), constants)


@question.helper
def other_boundaries(
    g1: Formula, g2: Formula, further: list[Formula]
) -> list[tuple[int, int, Formula]]:
    pairs = combinations(enumerate([g1, g2, *further], 1), 2)
    return [(i, j, expanded(first - second)) for (i, first), (j, second) in pairs if j > 2]


@question.helper
def abc(discriminant: Formula) -> Vec:
    return quadratic_coefficients(discriminant)


@question.step(Vector(), points=2, levels=[1])
def thresholds(discriminant: Formula) -> Vec:
    return sign_changes(discriminant)


@question.helper
def conic(boundary: Formula, means: Mat) -> Vec | None:
    return conic_coefficients(boundary) if means.width == 2 else None


@question.step(Choice(), levels=[2, 3])
def shape(boundary: Formula, means: Mat) -> str | None:
    return OPTIONS[conic_kind(boundary)] if means.width == 2 else None


@question.step(Vector(), points=2, levels=[1, 3])
def scores(g1: Formula, g2: Formula, x: Vec, further: list[Formula] | None = None) -> Vec:
    return Vec(value_at(g, x) for g in [g1, g2, *(further or [])])


def scores_of(x: Vec, means: Mat, matrices: Iterable[Mat], constants: Iterable[Num]) -> Vec:
    return Vec(value_at(g, x) for g in map(quadratic_discriminant, means, matrices, constants))


@scores.mistake_like(first_constant_dropped)
def scores_without_constants(x: Vec, means: Mat, inverse1: Mat, inverse2: Mat) -> Vec:
    return scores_of(x, means, (inverse1, inverse2), (0, 0))


@scores.mistake_like(first_not_inverted)
def scores_not_inverted(x: Vec, means: Mat, covs: tuple[Mat, ...], constants: Vec) -> Vec:
    return scores_of(x, means, covs, constants)


@scores.mistake_like(first_form_not_halved)
def scores_not_halved(x: Vec, means: Mat, inverse1: Mat, inverse2: Mat, constants: Vec) -> Vec:
    return scores_of(x, means, (inverse1 * 2, inverse2 * 2), constants)


@question.step(Label())
def decision(scores: Vec) -> int:
    return argmax(scores)


@question.screen
def clear_and_modest(scores: Vec, thresholds: Vec | None = None) -> bool:
    in_view = all(0.1 < magnitude(threshold) < 15 for threshold in thresholds or [])
    return in_view and magnitude(scores[0] - scores[1]) > 0.2 and min(scores) > -15


@question.figure(after=thresholds)
def densities(means: Mat, covs: tuple[Mat, ...], priors: Vec, thresholds: Vec) -> Plot:
    return gaussians.density_figure(means, covs, priors, thresholds)


@question.figure(after=shape)
def plane(
    means: Mat, covs: tuple[Mat, ...], boundary: Formula, x: Vec | None = None
) -> Plot | None:
    return gaussians.boundary_figure(means, covs, boundary, x)
