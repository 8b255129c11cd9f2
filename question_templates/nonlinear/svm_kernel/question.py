import examgen.authoring as eg
from question_templates.nonlinear.svm import (
    NewSample,
    Signs,
    declare_decision,
    labelled_plot,
    require_both_classes,
)
from solvers.svm import (
    Kernel,
    ReducedDual,
    dual_objective,
    multipliers_from,
    optimal_support,
    reduced_dual,
    support_of,
)


class Machine(eg.Given):
    """Without `alpha` the dual is solved; without `b` it comes from a support vector."""

    samples: eg.Annotated[eg.Mat, eg.Count(2, 14)]
    labels: Signs
    kernel: eg.Literal["linear", "polynomial", "gaussian"]
    alpha: eg.Annotated[eg.Vec | None, eg.OnePer("samples"), eg.NotNegative()] = None
    b: eg.Fraction | None = None
    x: NewSample = None
    degree: eg.Annotated[int, eg.Between(1, 6)] = 2
    offset: eg.Annotated[eg.Fraction, eg.NotNegative()] = eg.Fraction(1)
    sigma: eg.Annotated[eg.Fraction, eg.Positive()] = eg.Fraction(1)

    @property
    def all_support(self) -> bool:
        gram = Kernel(self.kernel, self.degree, self.offset, self.sigma).matrix(self.samples)
        found = support_of(self.alpha) if self.alpha else optimal_support(gram, self.labels)
        return len(found or ()) == len(self.samples)

    def __post_init__(self) -> None:
        require_both_classes(self.labels)
        if self.alpha is not None:
            # Published multipliers are rounded, so they balance only nearly.
            eg.require(
                eg.magnitude(self.alpha @ self.labels) < eg.total(self.alpha) / 200,
                "`alpha` must have the same positive sum in both classes.",
                "`alpha` 中两类的乘子之和应为相等的正数。",
            )


question = eg.Question(
    eg.Text("Support vector machine with a kernel", "核函数与非线性支持向量机"),
    Machine,
    minutes={1: 9, 2: 12, 3: 15},
    distinct_mistakes=True,
)


@question.draw
def draw(rng: eg.Random, level: int) -> Machine | None:
    points, sign, order = (
        eg.integer_points(rng, 4, -2, 2),
        rng.choice([1, -1]),
        rng.sample(range(3), 3),
    )
    samples, x, labels = points[:3], points[3], eg.Vec([sign, sign, -sign][i] for i in order)
    offset = eg.Fraction(rng.choice([1, 1, 2]))
    if level == 3:
        gram = Kernel("polynomial", 2, offset).matrix(samples)
        best = multipliers_from(reduced_dual(gram, labels, [1, 2, 3]), labels)
        is_tidy = all(a > 0 and eg.Fraction(a).denominator <= 100 for a in best)
        return Machine(samples, labels, "polynomial", x=x, offset=offset) if is_tidy else None
    first, second = rng.sample(range(1, 5), 2)
    alpha = eg.Vec([first, second, first + second][i] for i in order)
    b = eg.Fraction(rng.choice([-5, -4, -3, -2, -1, 1, 2, 3, 4, 5]), 10)
    if level == 1:
        return Machine(samples, labels, "polynomial", alpha / 100, b, x, offset=offset)
    sigma = eg.Fraction(rng.choice([3, 5, 6]), 2)  # not 2, where 2σ = σ²
    return Machine(samples, labels, "gaussian", alpha / 2, b, x, sigma=sigma)


@question.helper
def kernel_rule(given: Machine) -> Kernel:
    return Kernel(given.kernel, given.degree, given.offset, given.sigma)


# Not marked by cell, since a Gaussian kernel has 1 all down the diagonal.
@question.step(eg.Matrix(symmetric=True), points=3)
def gram(kernel_rule: Kernel, samples: eg.Mat) -> eg.Mat:
    return kernel_rule.matrix(samples)


@gram.mistake
def offset_left_out(kernel_rule: Kernel, samples: eg.Mat) -> eg.Mat:
    return kernel_rule._replace(offset=0).matrix(samples)


@gram.mistake
def power_left_out(kernel_rule: Kernel, samples: eg.Mat) -> eg.Mat:
    return kernel_rule._replace(degree=1).matrix(samples)


@gram.mistake
def sigma_not_squared(kernel_rule: Kernel, samples: eg.Mat) -> eg.Mat:
    return kernel_rule._replace(sigma=float(kernel_rule.sigma) ** 0.5).matrix(samples)


@gram.mistake
def two_left_out(kernel_rule: Kernel, samples: eg.Mat) -> eg.Mat:
    return kernel_rule._replace(sigma=kernel_rule.sigma / 2**0.5).matrix(samples)


@question.helper
def support(
    kernel_rule: Kernel, samples: eg.Mat, labels: eg.Vec, alpha: eg.Vec | None = None
) -> frozenset[int]:
    found = support_of(alpha) if alpha else optimal_support(kernel_rule.matrix(samples), labels)
    if not found:
        raise eg.Undefined("kernel_cannot_separate")
    return found


@question.helper
def dual(
    gram: eg.Mat, labels: eg.Vec, support: frozenset[int], given: Machine
) -> ReducedDual | None:
    return None if given.alpha else reduced_dual(gram, labels, support)


@question.step(eg.Vector(), points=3, levels=[3])
def multipliers(
    labels: eg.Vec, alpha: eg.Vec | None = None, dual: ReducedDual | None = None
) -> eg.Vec | None:
    return multipliers_from(dual, labels) if dual else alpha


@question.step(eg.Number(), points=2, levels=[1, 2])
def objective(gram: eg.Mat, labels: eg.Vec, multipliers: eg.Vec) -> eg.Num:
    return dual_objective(gram, labels, multipliers)


@objective.mistake
def labels_left_out(gram: eg.Mat, labels: eg.Vec, multipliers: eg.Vec) -> eg.Num:
    return dual_objective(gram, labels.times(labels), multipliers)


@objective.mistake
def half_dropped(gram: eg.Mat, labels: eg.Vec, multipliers: eg.Vec) -> eg.Num:
    return dual_objective(gram * 2, labels, multipliers)


@objective.mistake
def pairs_counted_once(gram: eg.Mat, labels: eg.Vec, multipliers: eg.Vec) -> eg.Num:
    return dual_objective((gram + eg.Mat.diagonal_of(gram.diagonal())) / 2, labels, multipliers)


@question.step(eg.Number(), levels=[3])
def bias(
    gram: eg.Mat,
    labels: eg.Vec,
    multipliers: eg.Vec,
    support: frozenset[int],
    b: eg.Num | None = None,
) -> eg.Num | eg.Either:
    if b is not None:
        return b
    # After a slip the support vectors disagree, and the student may have used any of them.
    sums = gram @ multipliers.times(labels)
    return eg.Either(*(eg.total([labels[i - 1], -sums[i - 1]]) for i in sorted(support)))


@bias.mistake_like(labels_left_out)
def bias_from_unsigned_sum(
    gram: eg.Mat,
    labels: eg.Vec,
    multipliers: eg.Vec,
    support: frozenset[int],
    b: eg.Num | None = None,
) -> eg.Num | None:
    first = min(support) - 1
    return eg.total([labels[first], -(gram[first] @ multipliers)]) if b is None else None


def values_at(x: eg.Vec, kernel: Kernel, samples: eg.Mat) -> eg.Vec:
    return eg.Vec(kernel.of(sample, x) for sample in samples)


@question.step(eg.Vector(), points=2)
def kernel_values(kernel_rule: Kernel, samples: eg.Mat, x: eg.Vec) -> eg.Vec:
    return values_at(x, kernel_rule, samples)


@kernel_values.mistake_like(offset_left_out)
def new_offset_left_out(kernel_rule: Kernel, samples: eg.Mat, x: eg.Vec) -> eg.Vec:
    return values_at(x, kernel_rule._replace(offset=0), samples)


@kernel_values.mistake_like(power_left_out)
def new_power_left_out(kernel_rule: Kernel, samples: eg.Mat, x: eg.Vec) -> eg.Vec:
    return values_at(x, kernel_rule._replace(degree=1), samples)


@kernel_values.mistake_like(sigma_not_squared)
def new_sigma_not_squared(kernel_rule: Kernel, samples: eg.Mat, x: eg.Vec) -> eg.Vec:
    return values_at(x, kernel_rule._replace(sigma=float(kernel_rule.sigma) ** 0.5), samples)


@kernel_values.mistake_like(two_left_out)
def new_two_left_out(kernel_rule: Kernel, samples: eg.Mat, x: eg.Vec) -> eg.Vec:
    return values_at(x, kernel_rule._replace(sigma=kernel_rule.sigma / 2**0.5), samples)


@question.step(eg.Number(), points=2)
def score(kernel_values: eg.Vec, labels: eg.Vec, multipliers: eg.Vec, bias: eg.Num) -> eg.Num:
    return eg.total([kernel_values @ multipliers.times(labels), bias])


@score.mistake
def bias_left_out(kernel_values: eg.Vec, labels: eg.Vec, multipliers: eg.Vec) -> eg.Num:
    return kernel_values @ multipliers.times(labels)


@score.mistake_like(labels_left_out)
def unsigned_sum(kernel_values: eg.Vec, multipliers: eg.Vec, bias: eg.Num) -> eg.Num:
    return eg.total([kernel_values @ multipliers, bias])


decision = declare_decision(question, levels=[1, 2, 3])


@question.screen
def plausible_machine(objective: eg.Num, bias: eg.Num, x: eg.Vec) -> bool:
    """Training starts from W = 0 and climbs. At the origin a polynomial kernel is constant."""
    return objective > 0 and bias != 0 and any(x)


@question.figure(after=decision)
def curved_boundary(
    kernel_rule: Kernel, given: Machine, multipliers: eg.Vec, bias: eg.Num
) -> eg.Plot | None:
    if (plot := labelled_plot(given.samples, given.labels)) and given.x:
        terms = zip(multipliers.times(given.labels), given.samples, strict=True)
        f = (
            eg.Formula(
                "add", tuple(kernel_rule.formula(sample) * weight for weight, sample in terms)
            )
            + bias
        )
        plot.boundary(f, legend="f = 0")
        plot.points([given.x], "star", legend="x")
    return plot
