import math
from random import Random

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
    integer_vector,
    require_same_length,
)
from question_templates.density.windows import SAMPLES, density_axes
from solvers import samples as statistics
from solvers.density import gaussian_density
from solvers.formulas import apply
from solvers.numbers import average, magnitude, ratio, total


class Sample(Given):
    samples: Mat
    x: Vec | None = None

    def __post_init__(self) -> None:
        require_same_length(samples=self.samples[0], x=self.x or self.samples[0])


question = Question(
    Text("Maximum likelihood for a Gaussian", "正态分布参数的最大似然估计"),
    Sample,
    minutes={1: 5, 2: 8, 3: 12},
)


def deviations(rng: Random, count: int, spread: int) -> list[int]:
    """Whole numbers that sum to 0, so that the mean is whole."""
    while True:
        drawn = [rng.randint(-spread, spread) for _ in range(count - 1)]
        if magnitude(sum(drawn)) <= spread and any(drawn):
            return [*drawn, -sum(drawn)]


@question.draw
def draw(rng: Random, level: int) -> Sample | None:
    if level == 1:
        middle = rng.randint(3, 20)
        return Sample(Mat([middle + d] for d in deviations(rng, rng.randint(5, 8), 5)))
    count, centre = rng.randint(4, 6 if level == 2 else 5), integer_vector(rng, -2, 7)
    offsets = Mat(deviations(rng, count, 3) for _ in centre).T
    if len(set(offsets)) < count:
        return None
    x = centre + integer_vector(rng, -2, 2) if level == 3 else None
    return Sample(Mat(centre + offset for offset in offsets), x)


# With one feature the answers are asked as plain numbers, not as 1 × 1 matrices.
@question.step(Number(), levels=[1])
def mu(samples: Mat) -> Num | None:
    return average(samples.flat()) if samples.width == 1 else None


@question.step(Number(), levels=[1])
def squared_deviations(samples: Mat, mu: Num) -> Num:
    return total((value - mu) ** 2 for value in samples.flat())


@question.step(Number(), points=2, levels=[1])
def variance(samples: Mat, squared_deviations: Num) -> Num:
    return squared_deviations / len(samples)


@question.step(Number(), levels=[1])
def unbiased_variance(samples: Mat, variance: Num) -> Num:
    return variance * ratio(len(samples), len(samples) - 1)


@question.step(Vector(), levels=[2, 3])
def mean(samples: Mat) -> Vec:
    return statistics.mean(samples)


@question.step(Matrix(), points=2, levels=[2])
def scatter(samples: Mat, mean: Vec) -> Mat:
    return statistics.scatter(samples, mean)


@squared_deviations.mistake
@scatter.mistake
def not_centred(samples: Mat) -> Mat | Num:
    raw = samples.T @ samples
    return raw[0][0] if samples.width == 1 else raw


@question.step(Matrix(), points=2, levels=[2, 3])
def cov(samples: Mat, scatter: Mat) -> Mat:
    return scatter / len(samples)


@variance.mistake
def squares_over_n_minus_1(samples: Mat, squared_deviations: Num) -> Num:
    return ratio(squared_deviations, len(samples) - 1)


@cov.mistake
def scatter_over_n_minus_1(samples: Mat, scatter: Mat) -> Mat:
    return scatter / (len(samples) - 1)


@cov.mistake
def not_divided(scatter: Mat) -> Mat:
    return scatter


@variance.guard
def is_a_variance(variance: Num) -> bool:
    return variance >= 0


@cov.guard
def holds_variances(cov: Mat) -> bool:
    return min(cov.diagonal()) >= 0


@question.step(Matrix(), levels=[2])
def unbiased_cov(samples: Mat, cov: Mat) -> Mat:
    return cov * ratio(len(samples), len(samples) - 1)


@unbiased_variance.mistake_like(squares_over_n_minus_1)
def variance_scaled_down(samples: Mat, variance: Num) -> Num:
    return variance * ratio(len(samples) - 1, len(samples))


@unbiased_cov.mistake_like(scatter_over_n_minus_1)
def cov_scaled_down(samples: Mat, cov: Mat) -> Mat:
    return cov * ratio(len(samples) - 1, len(samples))


@question.step(Number(), levels=[3])
def determinant(cov: Mat) -> Num:
    return apply("mul", [cov.det()])  # undefined, should it be too large to write


@question.step(Number(), points=2, levels=[3])
def squared_mahalanobis(x: Vec, mean: Vec, cov: Mat) -> Num:
    return (x - mean) @ cov.solve(x - mean)


@squared_mahalanobis.mistake
def cov_not_inverted(x: Vec, mean: Vec, cov: Mat) -> Num:
    return (x - mean) @ (cov @ (x - mean))


@squared_mahalanobis.guard
def is_a_square(squared_mahalanobis: Num) -> bool:
    return squared_mahalanobis >= 0


@question.step(Number(), levels=[3])
def density(samples: Mat, determinant: Num, squared_mahalanobis: Num) -> Num:
    return gaussian_density(samples.width, determinant, squared_mahalanobis)


@density.mistake
def root_left_out(samples: Mat, determinant: Num, squared_mahalanobis: Num) -> Num:
    return gaussian_density(samples.width, determinant**2, squared_mahalanobis)


@density.mistake
def half_left_out(samples: Mat, determinant: Num, squared_mahalanobis: Num) -> Num:
    return gaussian_density(samples.width, determinant, 2 * squared_mahalanobis)


@question.screen
def tilted_but_not_flat(cov: Mat) -> bool:
    return len(cov) == 1 or 0 < cov[0][1] ** 2 < cov[0][0] * cov[1][1] * 0.7


@question.screen
def needs_centring(mean: Vec) -> bool:
    return any(mean)


@question.screen
def within_the_cloud(squared_mahalanobis: Num) -> bool:
    return 0 < squared_mahalanobis < 6


@question.figure(after=variance)
def fitted_curve(samples: Mat, mu: Num, variance: Num) -> Plot | None:
    if not variance:
        return None
    plot, span = density_axes(samples), 3 * math.sqrt(variance)
    plot.curve(
        lambda x: gaussian_density(1, variance, (x - mu) ** 2 / variance), mu - span, mu + span
    )
    return plot


@question.figure(after=cov)
def fitted_ellipse(samples: Mat, mean: Vec, cov: Mat) -> Plot | None:
    if len(cov) != 2 or cov.det() <= 0:
        return None
    # The Cholesky factor of the covariance maps the unit circle to the ellipse.
    spread = math.sqrt(cov[0][0])
    factor = Mat([[spread, 0], [cov[0][1] / spread, math.sqrt(cov.det()) / spread]])
    circle = [Vec([math.cos(math.tau * i / 60), math.sin(math.tau * i / 60)]) for i in range(61)]
    plot = Plot(equal=True)
    plot.points(samples, legend=SAMPLES)
    plot.points([mean], "plus", legend=Text("mean", "均值"))
    contour = Text("Mahalanobis distance 1", "马氏距离为 1")
    plot.line([mean + factor @ point for point in circle], "dashed", contour)
    return plot
