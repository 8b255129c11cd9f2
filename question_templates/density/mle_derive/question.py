import math
from collections.abc import Sequence

import examgen.authoring as eg
from solvers.calculus import differentiated, summed
from solvers.families import FAMILIES, Family, FamilyName, is_count
from solvers.formulas import apply
from solvers.likelihood import (
    Likelihood,
    constant_terms,
    density_at,
    estimator_of,
    stationary_point,
    sufficient_statistic,
    summands,
)
from solvers.numbers import tied


class Sample(eg.Given):
    """`theta` is a value at which to try the likelihood, and `x` one for the fitted density."""

    family: FamilyName
    samples: eg.Vec
    m: eg.Fraction | None = None
    theta: eg.Annotated[eg.Fraction | None, eg.Positive()] = None
    x: eg.Fraction | None = None

    @property
    def model(self) -> Family:
        return FAMILIES[self.family]

    @property
    def known(self) -> eg.Fraction:
        return self.m or eg.Fraction(0)

    def __post_init__(self) -> None:
        name = self.family
        if "m" in self.model.density.variables():
            eg.require(
                self.m is not None,
                f"the family `{name}` needs its known constant `m`.",
                f"分布类型为 `{name}` 时，需要给出 `m`。",
            )
        else:
            eg.require(
                self.m is None,
                f"the family `{name}` takes no `m`.",
                f"分布类型 `{name}` 不含 `m`。",
            )
        if name in ("binomial", "erlang"):
            eg.require(
                is_count(self.known, 1), "`m` must be a whole number from 1.", "`m` 应为正整数。"
            )
        eg.require(name != "pareto" or self.known > 0, "`m` must be positive.", "`m` 应为正数。")
        eg.require(
            self.theta is None or self.theta < 1 or not self.model.is_chance,
            "`theta` must be below 1 where it is a probability.",
            "`theta` 表示概率时应小于 1。",
        )
        for number, sample in enumerate(self.samples, 1):
            eg.require(
                self.model.admits(sample, self.known),
                f"sample {number} is {float(sample):g}, which the family `{name}` cannot produce.",
                f"第 {number} 个样本为 {float(sample):g}，不在分布类型 `{name}` 的取值范围内。",
            )


question = eg.Question(
    eg.Text("Deriving a maximum-likelihood estimate", "最大似然估计的推导"),
    Sample,
    minutes={1: 6, 2: 11, 3: 12},
)
# Within every family's range, and far enough from 0 that 1/θ² does not swamp the other term.
DOMAIN = (0.6, 0.99)
SCALE_FAMILIES = ("rayleigh", "laplace", "normal")  # whose exponent divides by theta
TENTHS = [eg.Fraction(i, 10) for i in range(100)]

# For each level and family: the values a sample may take, and those of m.
SETTINGS: dict[int, dict[FamilyName, tuple[Sequence[eg.Num], list[int]]]] = {
    1: {
        "exponential": (range(1, 13), []),
        "poisson": (range(9), []),
        "geometric": (range(1, 9), []),
        "bernoulli": (range(2), []),
    },
    2: {
        "binomial": (range(6), [5, 6, 8, 10]),
        "erlang": (range(1, 10), [2, 3, 4]),
        "rayleigh": (range(1, 10), []),
        "laplace": (range(-7, 8), []),
        "normal": (range(-2, 8), [1, 2, 3, 4]),
    },
    3: {
        "power": (TENTHS[1:10], []),
        "uniform": (TENTHS[5:], []),
        "ramp": (TENTHS[5:], []),
        "pareto": (TENTHS[11:60], [2, 3, 4]),
    },
}
# These two share the estimator T/N, which would otherwise be the key of 2 sheets in 5.
WEIGHTS = {"laplace": 1, "normal": 1}
# Where theta ends the support, H depends on N alone, so N varies more.
SIZES = {"bernoulli": (9, 14), "uniform": (3, 7), "ramp": (3, 7), "pareto": (3, 7)}
# Values of theta that put every sample of level 3 in the support.
TRIALS = {"power": [2, 3], "uniform": [10, 12, 15], "ramp": [10, 12, 15], "pareto": [1]}


def has_short_estimate(given: Sample) -> bool:
    """The second derivative holds its square or cube."""
    total = sufficient_statistic(given.model, given.samples, given.known)
    best = Likelihood(given.family, len(given.samples), total, given.known).maximiser()
    return isinstance(best, eg.Fraction) and best.denominator <= 8 and best.numerator <= 20


@question.draw
def draw(rng: eg.Random, level: int) -> Sample:
    families = list(SETTINGS[level])
    (family,) = rng.choices(families, [WEIGHTS.get(name, 2) for name in families])
    values, constants = SETTINGS[level][family]
    size = rng.randint(*SIZES.get(family, (4, 7)))
    # With m = N, an answer that mixes them up would pass.
    m = eg.Fraction(rng.choice([c for c in constants if c != size])) if constants else None
    samples = eg.Vec(rng.choice(values) for _ in range(size))
    while level == 2 and not has_short_estimate(Sample(family, samples, m)):
        samples = eg.Vec(rng.choice(values) for _ in range(size))
    if level < 3:
        return Sample(family, samples, m)
    return Sample(
        family, samples, m, eg.Fraction(rng.choice(TRIALS[family])), eg.Fraction(rng.choice(values))
    )


@question.helper
def factors(given: Sample, theta: eg.Num) -> list[eg.Num]:
    return [density_at(given.family, x, theta, given.known) for x in given.samples]


@question.step(eg.Number(), levels=[3])
def trial_likelihood(factors: list[eg.Num]) -> eg.Num:
    return apply("mul", factors)


@trial_likelihood.mistake
def densities_added(factors: list[eg.Num]) -> eg.Num:
    return eg.total(factors)


@question.helper
def terms(given: Sample) -> list[eg.Num]:
    return summands(given.model, given.samples, given.known)


@question.step(eg.Number(), levels=[1, 2])
def statistic(given: Sample) -> eg.Num:
    return sufficient_statistic(given.model, given.samples, given.known)


@statistic.mistake
def square_of_the_sum(family: str, samples: eg.Vec) -> eg.Num | None:
    return eg.total(samples) ** 2 if family == "rayleigh" else None


@statistic.mistake
def signs_kept(family: str, samples: eg.Vec) -> eg.Num | None:
    return eg.total(samples) if family == "laplace" else None


@question.helper
def likelihood(given: Sample, statistic: eg.Num) -> Likelihood:
    return Likelihood(given.family, len(given.samples), statistic, given.known)


@question.step(eg.Number(), levels=[])
def constant(given: Sample) -> eg.Num:
    return constant_terms(given.family, given.samples, given.known)


@question.step(eg.Expression("theta", domain=DOMAIN, up_to_constant=True), points=3)
def log_likelihood(likelihood: Likelihood) -> eg.Formula:
    return likelihood.formula()


@log_likelihood.mistake
def factor_counted_once(likelihood: Likelihood) -> eg.Formula | None:
    return None if likelihood.family.is_chance else likelihood._replace(size=1).formula()


@question.step(eg.Expression("theta", domain=DOMAIN), points=2)
def derivative(log_likelihood: eg.Formula, likelihood: Likelihood) -> eg.Formula:
    if log_likelihood == likelihood.formula():
        return likelihood.formula(1)
    return differentiated(log_likelihood)  # a student's own


@derivative.mistake
def inner_sign_lost(likelihood: Likelihood) -> eg.Formula | None:
    first, *others = likelihood.terms(1)
    has_inner_sign = likelihood.family.is_chance or likelihood.name in SCALE_FAMILIES
    return summed([first, -others[0]]) if others and has_inner_sign else None


@question.step(eg.Expression("N", "T", domain=(2, 9)), levels=[2])
def estimator(given: Sample) -> eg.Formula | None:
    """Where theta ends the support, to name T would be to give the answer."""
    return estimator_of(given.family, given.known)


@question.step(eg.Number(), points=2)
def estimate(
    derivative: eg.Formula, likelihood: Likelihood, estimator: eg.Formula | None = None
) -> eg.Num:
    if estimator is not None and estimator != estimator_of(likelihood.name, likelihood.m):
        own = estimator.at({"N": likelihood.size, "T": likelihood.statistic})
        if not tied(own, likelihood.maximiser()):
            return own
    if likelihood.family.edge or derivative == likelihood.formula(1):
        return likelihood.maximiser()
    return stationary_point(likelihood.family, derivative)  # a student's own


@estimate.mistake
def upside_down(likelihood: Likelihood) -> eg.Num | None:
    return None if likelihood.family.edge else eg.ratio(1, likelihood.maximiser())


@estimate.mistake
def sample_mean(samples: eg.Vec, likelihood: Likelihood) -> eg.Num | None:
    """Where the mean is 1/θ this is `upside_down`, whose advice then gives both causes."""
    mean = eg.average(samples)
    is_reciprocal = likelihood.name in ("exponential", "geometric")
    return None if is_reciprocal and tied(likelihood.statistic, mean * len(samples)) else mean


@estimator.mistake_like(upside_down)
def formula_upside_down(given: Sample) -> eg.Formula | None:
    root = estimator_of(given.family, given.known)
    return root.args[1] / root.args[0] if root and root.op == "div" else None


@estimator.mistake_like(factor_counted_once)
def size_left_out(given: Sample) -> eg.Formula | None:
    return None if given.model.is_chance else estimator_of(given.family, given.known, N=1)


@estimate.mistake
def wrong_end(likelihood: Likelihood, samples: eg.Vec) -> eg.Num | None:
    edge = likelihood.family.edge
    return None if edge is None else min(samples) + max(samples) - edge(samples)


@estimate.guard
def is_in_range(estimate: eg.Num, given: Sample) -> bool:
    return estimate > 0 and (estimate <= 1 or not given.model.is_chance)


@question.step(eg.Number(), levels=[2])
def curvature(derivative: eg.Formula, estimate: eg.Num, given: Sample) -> eg.Num | None:
    return None if given.model.edge else differentiated(derivative).at({"theta": estimate})


@question.step(eg.Number(), levels=[3])
def density(given: Sample, x: eg.Num, estimate: eg.Num) -> eg.Num:
    return density_at(given.family, x, estimate, given.known)


@question.screen
def worth_deriving(likelihood: Likelihood, estimate: eg.Num, density: eg.Num | None = None) -> bool:
    return likelihood.allows(estimate) and estimate != 1 and density != 0


@question.figure(after=estimate)
def likelihood_curve(likelihood: Likelihood, estimate: eg.Num) -> eg.Plot | None:
    if not likelihood.allows(estimate):
        return None
    curve, end = likelihood.formula(), 1.0 if likelihood.family.is_chance else 2.5 * estimate
    peak = curve.at({"theta": estimate})
    thetas = sorted([estimate, *(end * (i + 0.5) / 200 for i in range(200))])
    heights = [
        math.exp(min(curve.at({"theta": theta}) - peak, 0)) if likelihood.allows(theta) else 0
        for theta in thetas
    ]
    plot = eg.Plot("θ", "l(θ) / max l", size=(250, 130))
    plot.line(zip(thetas, heights, strict=True))
    plot.line([(estimate, 0), (estimate, 1)], "dotted")
    plot.points([(estimate, 1)], legend=eg.Text("maximum", "最大值点"))
    return plot


@question.drawing(points=2)
def sketch(likelihood: Likelihood, estimate: eg.Num) -> eg.Plot | None:
    return likelihood_curve(likelihood, estimate)
