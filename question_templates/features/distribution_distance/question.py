import math
from fractions import Fraction
from functools import partial
from random import Random
from statistics import NormalDist

from examgen.authoring import (
    Expression,
    Formula,
    Given,
    Num,
    Number,
    Plot,
    Question,
    Text,
    Vec,
    Vector,
    probabilities,
    require,
    require_probabilities,
    require_same_length,
)
from solvers.formulas import ln
from solvers.numbers import total
from solvers.separability import (
    chernoff_terms,
    discrete_log_ratios,
    expected_quadratic,
    gaussian_chernoff_terms,
    gaussian_log_ratio,
    overlap_distance,
    quadratic_coefficients,
)

HALF = Fraction(1, 2)
EQUAL = Vec([HALF, HALF])


class Densities(Given):
    p1: Vec | None = None
    p2: Vec | None = None
    means: Vec | None = None
    variances: Vec | None = None
    s: Fraction = HALF
    priors: Vec = EQUAL

    def __post_init__(self) -> None:
        present = [bool(field) for field in (self.p1, self.p2, self.means, self.variances)]
        require(
            present in ([True, True, False, False], [False, False, True, True]),
            "give either `p1` and `p2` (discrete), or `means` and `variances` (Gaussian).",
            "应给出 `p1` 与 `p2`（离散分布），或给出 `means` 与 `variances`（正态分布），二者取一。",
        )
        if self.p1 and self.p2:
            require_same_length(p1=self.p1, p2=self.p2)
            require_probabilities("p1", self.p1)
            require_probabilities("p2", self.p2)
        require(
            all(len(pair) == 2 for pair in (self.means, self.variances, self.priors) if pair),
            "`means`, `variances` and `priors` each take 2 numbers, one for each class.",
            "`means`、`variances` 与 `priors` 都应是 2 个数，每类一个。",
        )
        require(
            min(self.variances or [1]) > 0,
            "`variances` must be positive.",
            "`variances` 必须为正。",
        )
        require(0 < self.s < 1, "`s` must lie strictly between 0 and 1.", "`s` 应大于 0 且小于 1。")
        require_probabilities("priors", self.priors)


question = Question(
    Text("Distances between class distributions", "基于概率分布的可分性判据"),
    Densities,
    minutes={1: 7, 2: 10, 3: 15},
)
EXPONENTS = [Fraction(percent, 100) for percent in (20, 25, 30, 40, 60, 70, 75, 80)]


@question.draw
def draw(rng: Random, level: int) -> Densities | None:
    s, prior = rng.choice(EXPONENTS), Fraction(rng.choice([1, 2, 3, 4, 6, 7, 8, 9]), 10)
    priors = Vec([prior, 1 - prior])
    if level == 3:
        means, variances = Vec(rng.sample(range(-3, 6), 2)), Vec(rng.sample([1, 2, 4, 5, 8, 10], 2))
        return Densities(means=means, variances=variances, s=s, priors=priors)
    p1, p2 = (probabilities(rng, level + 2) for _ in range(2))
    if not all(p1 - p2):
        return None
    return Densities(p1, p2) if level == 1 else Densities(p1, p2, s=s, priors=priors)


@question.step(Vector(), points=2, levels=[1, 2])
def roots(p1: Vec, p2: Vec) -> Vec:
    return chernoff_terms(p1, p2, HALF)


@roots.mistake
def no_square_root(p1: Vec, p2: Vec) -> Vec:
    return p1.times(p2)


@question.helper
def bhattacharyya_parts(means: Vec, variances: Vec) -> Vec:
    return gaussian_chernoff_terms(means, variances, HALF)


def distance(summands: Vec | None, parts: Vec | None) -> Num:
    """From the terms of a discrete sum, or the two parts of the Gaussian closed form."""
    return overlap_distance(total(summands)) if summands else total(parts or [])


@question.step(Number(), points=2)
def bhattacharyya(roots: Vec | None = None, bhattacharyya_parts: Vec | None = None) -> Num:
    return distance(roots, bhattacharyya_parts)


@bhattacharyya.mistake
def overlap_for_distance(roots: Vec) -> Num:
    return total(roots)


@bhattacharyya.mistake
def variance_term_dropped(bhattacharyya_parts: Vec) -> Num:
    return bhattacharyya_parts[0]


@bhattacharyya.mistake
def minus_left_out(roots: Vec) -> Num:
    return -overlap_distance(total(roots))


@question.step(Number(probability=True), levels=[2, 3])
def bound(bhattacharyya: Num, priors: Vec) -> Num:
    return math.sqrt(priors[0] * priors[1]) * math.exp(-bhattacharyya)


@bound.mistake
def priors_not_rooted(bhattacharyya: Num, priors: Vec) -> Num:
    return priors[0] * priors[1] * math.exp(-bhattacharyya)


@question.step(Vector(), points=2, levels=[2])
def powers(p1: Vec, p2: Vec, s: Num) -> Vec:
    return chernoff_terms(p1, p2, s)


@powers.mistake
def exponents_swapped(p1: Vec, p2: Vec, s: Num) -> Vec:
    return chernoff_terms(p2, p1, s)


@question.helper
def chernoff_parts(means: Vec, variances: Vec, s: Num) -> Vec:
    return gaussian_chernoff_terms(means, variances, s)


@question.step(Number(), levels=[2, 3])
def chernoff(powers: Vec | None = None, chernoff_parts: Vec | None = None) -> Num:
    return distance(powers, chernoff_parts)


@chernoff.mistake
def variances_swapped(means: Vec, variances: Vec, s: Num) -> Num:
    return total(gaussian_chernoff_terms(means, variances[::-1], s))


@chernoff.mistake_like(overlap_for_distance)
def chernoff_overlap(powers: Vec) -> Num:
    return total(powers)


@chernoff.mistake_like(variance_term_dropped)
def chernoff_variance_term_dropped(chernoff_parts: Vec) -> Num:
    return chernoff_parts[0]


@chernoff.mistake_like(minus_left_out)
def chernoff_minus_left_out(powers: Vec) -> Num:
    return -overlap_distance(total(powers))


@question.step(Vector(), points=2, levels=[1])
def log_ratios(p1: Vec, p2: Vec) -> Vec:
    return discrete_log_ratios(p1, p2)


@log_ratios.mistake
def common_logarithm(p1: Vec, p2: Vec) -> Vec:
    return discrete_log_ratios(p1, p2) / math.log(10)


@question.step(Expression("x"), points=2, levels=[3])
def log_ratio(means: Vec, variances: Vec) -> Formula:
    return gaussian_log_ratio(means, variances)


@log_ratio.mistake
def normalisers_dropped(means: Vec, variances: Vec) -> Formula:
    return gaussian_log_ratio(means, variances) - ln(variances[1] / variances[0]) / 2


@question.helper
def quadratic(log_ratio: Formula) -> Vec:
    return quadratic_coefficients(log_ratio)


@question.step(Vector(), points=2, levels=[3])
def expectations(log_ratio: Formula, means: Vec, variances: Vec) -> Vec:
    return Vec(map(partial(expected_quadratic, log_ratio), means, variances))


@expectations.mistake
def evaluated_at_means(log_ratio: Formula, means: Vec) -> Vec:
    return Vec(expected_quadratic(log_ratio, mean, 0) for mean in means)


@question.step(Number(), points=2, levels=[1, 3])
def divergence(
    p1: Vec | None = None,
    p2: Vec | None = None,
    log_ratios: Vec | None = None,
    expectations: Vec | None = None,
) -> Num | None:
    if p1 and p2 and log_ratios:
        return (p1 - p2) @ log_ratios
    return total([expectations[0], -expectations[1]]) if expectations else None


@divergence.mistake
def one_direction_only(p1: Vec, log_ratios: Vec) -> Num:
    return p1 @ log_ratios


@divergence.mistake
def minus_log_taken(p1: Vec, p2: Vec, log_ratios: Vec) -> Num:
    return overlap_distance((p1 - p2) @ log_ratios)


@divergence.mistake
def expectations_added(expectations: Vec) -> Num:
    return total(expectations)


@question.screen
def apart_but_overlapping(bhattacharyya: Num) -> bool:
    return 0.06 < bhattacharyya < 2


@question.screen
def exponent_matters(level: int, bhattacharyya: Num, chernoff: Num) -> bool:
    return level == 1 or not 0.97 < chernoff / bhattacharyya < 1.03


@question.figure()
def densities(means: Vec, variances: Vec) -> Plot:
    curves = [NormalDist(float(m), math.sqrt(v)) for m, v in zip(means, variances, strict=True)]
    low, high = min(c.mean - 3 * c.stdev for c in curves), max(c.mean + 3 * c.stdev for c in curves)
    plot = Plot("x", "p(x | ω_i)", size=(250, 125))
    plot.curve(curves[0].pdf, low, high, "solid", "ω_1")
    plot.curve(curves[1].pdf, low, high, "dashed", "ω_2")
    return plot


@question.figure(after=roots)
def overlap(p1: Vec, p2: Vec, roots: Vec) -> Plot:
    values = range(1, len(p1) + 1)
    ticks = {float(value): str(value) for value in values}
    plot = Plot("x", Text("probability", "概率"), x_ticks=ticks, size=(250, 130))
    plot.bars([value - 0.15 for value in values], p1, 0.3, "white", "p_1")
    plot.bars([value + 0.15 for value in values], p2, 0.3, "light", "p_2")
    plot.points(zip(values, roots, strict=True), legend=Text("geometric mean", "几何平均"))
    return plot
