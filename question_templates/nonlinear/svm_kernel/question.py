from fractions import Fraction
from random import Random
from typing import Annotated, Literal

from examgen.authoring import (
    Either,
    Formula,
    Given,
    Integer,
    Mat,
    Num,
    Number,
    Plot,
    Question,
    Table,
    Text,
    Undefined,
    Vec,
    Vector,
    integer_points,
    require,
    require_same_length,
)
from question_templates.nonlinear.svm import labelled_plot, require_training_set
from solvers.numbers import magnitude, total
from solvers.svm import (
    Kernel,
    ReducedDual,
    dual_objective,
    multipliers_from,
    optimal_support,
    predicted_label,
    reduced_dual,
    support_of,
)


class Machine(Given):
    """Without `alpha` the dual is solved; without `b` it comes from a support vector."""

    samples: Mat
    labels: Annotated[Vec, "signs"]
    kernel: Literal["linear", "polynomial", "gaussian"]
    alpha: Vec | None = None
    b: Fraction | None = None
    x: Vec | None = None
    degree: int = 2
    offset: Fraction = Fraction(1)
    sigma: Fraction = Fraction(1)

    @property
    def all_support(self) -> bool:
        gram = Kernel(self.kernel, self.degree, self.offset, self.sigma).matrix(self.samples)
        found = support_of(self.alpha) if self.alpha else optimal_support(gram, self.labels)
        return len(found or ()) == len(self.samples)

    def __post_init__(self) -> None:
        require_training_set(self.samples, self.labels, self.x, most=14)
        require(1 <= self.degree <= 6, "`degree` must be from 1 to 6.", "`degree` 应为 1 至 6。")
        require(self.offset >= 0, "`offset` cannot be negative.", "`offset` 不能为负。")
        require(self.sigma > 0, "`sigma` must be positive.", "`sigma` 必须为正数。")
        if self.alpha is not None:
            require_same_length(samples=self.samples, alpha=self.alpha)
            # Published multipliers are rounded, so they balance only nearly.
            balanced = magnitude(self.alpha @ self.labels) < total(self.alpha) / 200
            require(
                min(self.alpha) >= 0 and balanced,
                "`alpha` must have no negative entry, and the same positive sum in both classes.",
                "`alpha` 的各分量不能为负，且两类的乘子之和应为相等的正数。",
            )


question = Question(
    Text("Support vector machine with a kernel", "核函数与非线性支持向量机"),
    Machine,
    minutes={1: 9, 2: 12, 3: 15},
)


@question.draw
def draw(rng: Random, level: int) -> Machine | None:
    points, sign, order = (
        integer_points(rng, 4, -2, 2),
        rng.choice([1, -1]),
        rng.sample(range(3), 3),
    )
    samples, x, labels = points[:3], points[3], Vec([sign, sign, -sign][i] for i in order)
    offset = Fraction(rng.choice([1, 1, 2]))
    if level == 3:
        gram = Kernel("polynomial", 2, offset).matrix(samples)
        best = multipliers_from(reduced_dual(gram, labels, [1, 2, 3]), labels)
        is_tidy = all(a > 0 and Fraction(a).denominator <= 100 for a in best)
        return Machine(samples, labels, "polynomial", x=x, offset=offset) if is_tidy else None
    first, second = rng.sample(range(1, 5), 2)
    alpha = Vec([first, second, first + second][i] for i in order)
    b = Fraction(rng.choice([-5, -4, -3, -2, -1, 1, 2, 3, 4, 5]), 10)
    if level == 1:
        return Machine(samples, labels, "polynomial", alpha / 100, b, x, offset=offset)
    return Machine(samples, labels, "gaussian", alpha / 2, b, x, sigma=Fraction(rng.randint(2, 3)))


@question.helper
def kernel_rule(given: Machine) -> Kernel:
    return Kernel(given.kernel, given.degree, given.offset, given.sigma)


@question.step(Table(), points=3)
def gram(kernel_rule: Kernel, samples: Mat) -> Mat:
    return kernel_rule.matrix(samples)


@gram.mistake
def offset_left_out(kernel_rule: Kernel, samples: Mat) -> Mat:
    return kernel_rule._replace(offset=0).matrix(samples)


@gram.mistake
def power_left_out(kernel_rule: Kernel, samples: Mat) -> Mat:
    return kernel_rule._replace(degree=1).matrix(samples)


@gram.mistake
def sigma_not_squared(kernel_rule: Kernel, samples: Mat) -> Mat:
    return kernel_rule._replace(sigma=float(kernel_rule.sigma) ** 0.5).matrix(samples)


@gram.mistake
def two_left_out(kernel_rule: Kernel, samples: Mat) -> Mat:
    return kernel_rule._replace(sigma=kernel_rule.sigma / 2**0.5).matrix(samples)


@question.helper
def support(
    kernel_rule: Kernel, samples: Mat, labels: Vec, alpha: Vec | None = None
) -> frozenset[int]:
    found = support_of(alpha) if alpha else optimal_support(kernel_rule.matrix(samples), labels)
    if not found:
        raise Undefined("kernel_cannot_separate")
    return found


@question.helper
def dual(gram: Mat, labels: Vec, support: frozenset[int], given: Machine) -> ReducedDual | None:
    return None if given.alpha else reduced_dual(gram, labels, support)


@question.step(Vector(), points=3, levels=[3])
def multipliers(
    labels: Vec, alpha: Vec | None = None, dual: ReducedDual | None = None
) -> Vec | None:
    return multipliers_from(dual, labels) if dual else alpha


@question.step(Number(), points=2, levels=[1, 2])
def objective(gram: Mat, labels: Vec, multipliers: Vec) -> Num:
    return dual_objective(gram, labels, multipliers)


@objective.mistake
def labels_left_out(gram: Mat, labels: Vec, multipliers: Vec) -> Num:
    return dual_objective(gram, labels.times(labels), multipliers)


@objective.mistake
def half_dropped(gram: Mat, labels: Vec, multipliers: Vec) -> Num:
    return dual_objective(gram * 2, labels, multipliers)


@objective.mistake
def pairs_counted_once(gram: Mat, labels: Vec, multipliers: Vec) -> Num:
    return dual_objective((gram + Mat.diagonal_of(gram.diagonal())) / 2, labels, multipliers)


@question.step(Number(), levels=[3])
def bias(
    gram: Mat, labels: Vec, multipliers: Vec, support: frozenset[int], b: Num | None = None
) -> Num | Either:
    if b is not None:
        return b
    # After a slip the support vectors disagree, and the student may have used any of them.
    sums = gram @ multipliers.times(labels)
    return Either(*(total([labels[i - 1], -sums[i - 1]]) for i in sorted(support)))


@bias.mistake_like(labels_left_out)
def bias_from_unsigned_sum(
    gram: Mat, labels: Vec, multipliers: Vec, support: frozenset[int], b: Num | None = None
) -> Num | None:
    first = min(support) - 1
    return total([labels[first], -(gram[first] @ multipliers)]) if b is None else None


def values_at(x: Vec, kernel: Kernel, samples: Mat) -> Vec:
    return Vec(kernel.of(sample, x) for sample in samples)


@question.step(Vector(), points=2)
def kernel_values(kernel_rule: Kernel, samples: Mat, x: Vec) -> Vec:
    return values_at(x, kernel_rule, samples)


@kernel_values.mistake_like(offset_left_out)
def new_offset_left_out(kernel_rule: Kernel, samples: Mat, x: Vec) -> Vec:
    return values_at(x, kernel_rule._replace(offset=0), samples)


@kernel_values.mistake_like(power_left_out)
def new_power_left_out(kernel_rule: Kernel, samples: Mat, x: Vec) -> Vec:
    return values_at(x, kernel_rule._replace(degree=1), samples)


@kernel_values.mistake_like(sigma_not_squared)
def new_sigma_not_squared(kernel_rule: Kernel, samples: Mat, x: Vec) -> Vec:
    return values_at(x, kernel_rule._replace(sigma=float(kernel_rule.sigma) ** 0.5), samples)


@kernel_values.mistake_like(two_left_out)
def new_two_left_out(kernel_rule: Kernel, samples: Mat, x: Vec) -> Vec:
    return values_at(x, kernel_rule._replace(sigma=kernel_rule.sigma / 2**0.5), samples)


@question.step(Number(), points=2)
def score(kernel_values: Vec, labels: Vec, multipliers: Vec, bias: Num) -> Num:
    return total([kernel_values @ multipliers.times(labels), bias])


@score.mistake
def bias_left_out(kernel_values: Vec, labels: Vec, multipliers: Vec) -> Num:
    return kernel_values @ multipliers.times(labels)


@score.mistake_like(labels_left_out)
def unsigned_sum(kernel_values: Vec, multipliers: Vec, bias: Num) -> Num:
    return total([kernel_values @ multipliers, bias])


@question.step(Integer())
def decision(score: Num) -> int:
    return predicted_label(score)


@question.screen
def plausible_machine(objective: Num, bias: Num, x: Vec) -> bool:
    """Training starts from W = 0 and climbs. At the origin a polynomial kernel is constant."""
    return objective > 0 and bias != 0 and any(x)


@question.figure(after=decision)
def curved_boundary(
    kernel_rule: Kernel, given: Machine, multipliers: Vec, bias: Num
) -> Plot | None:
    if (plot := labelled_plot(given.samples, given.labels)) and given.x:
        terms = zip(multipliers.times(given.labels), given.samples, strict=True)
        f = (
            Formula("add", tuple(kernel_rule.formula(sample) * weight for weight, sample in terms))
            + bias
        )
        plot.boundary(f, legend="f = 0")
        plot.points([given.x], "star", legend="x")
    return plot
