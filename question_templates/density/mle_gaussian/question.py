import math

import examgen.authoring as eg
from question_templates.density.windows import SAMPLES, density_axes
from solvers import samples as statistics
from solvers.density import gaussian_density, normal_density
from solvers.formulas import apply


class Sample(eg.Given):
    samples: eg.Mat
    x: eg.Annotated[eg.Vec | None, eg.Dimension("samples")] = None


question = eg.Question(
    eg.Text("Maximum likelihood for a Gaussian", "正态分布参数的最大似然估计"),
    Sample,
    minutes={1: 5, 2: 8, 3: 12},
)


def deviations(rng: eg.Random, count: int, spread: int) -> list[int]:
    """Whole numbers that sum to 0, so that the mean is whole."""
    while True:
        drawn = [rng.randint(-spread, spread) for _ in range(count - 1)]
        if eg.magnitude(sum(drawn)) <= spread and any(drawn):
            return [*drawn, -sum(drawn)]


@question.draw
def draw(rng: eg.Random, level: int) -> Sample | None:
    if level == 1:
        middle = rng.randint(3, 20)
        return Sample(eg.Mat([middle + d] for d in deviations(rng, rng.randint(5, 8), 5)))
    count, centre = rng.randint(4, 6 if level == 2 else 5), eg.integer_vector(rng, -2, 7)
    offsets = eg.Mat(deviations(rng, count, 3) for _ in centre).T
    if len(set(offsets)) < count:
        return None
    x = centre + eg.integer_vector(rng, -2, 2) if level == 3 else None
    return Sample(eg.Mat(centre + offset for offset in offsets), x)


# With one feature the answers are asked as plain numbers, not as 1 × 1 matrices.
@question.step(eg.Number(), levels=[1])
def mu(samples: eg.Mat) -> eg.Num | None:
    return eg.average(samples.flat()) if samples.width == 1 else None


@question.step(eg.Number(), levels=[1])
def squared_deviations(samples: eg.Mat, mu: eg.Num) -> eg.Num:
    return eg.total((value - mu) ** 2 for value in samples.flat())


@question.step(eg.Number(), points=2, levels=[1])
def variance(samples: eg.Mat, squared_deviations: eg.Num) -> eg.Num:
    return squared_deviations / len(samples)


@question.step(eg.Number(), levels=[1])
def unbiased_variance(samples: eg.Mat, variance: eg.Num) -> eg.Num:
    return variance * eg.ratio(len(samples), len(samples) - 1)


@question.step(eg.Vector(), levels=[2, 3])
def mean(samples: eg.Mat) -> eg.Vec:
    return statistics.mean(samples)


@question.step(eg.Matrix(), points=2, levels=[2])
def scatter(samples: eg.Mat, mean: eg.Vec) -> eg.Mat:
    return statistics.scatter(samples, mean)


@scatter.mistake
def not_centred(samples: eg.Mat) -> eg.Mat:
    return samples.T @ samples


@squared_deviations.mistake_like(not_centred)
def squares_not_centred(samples: eg.Mat) -> eg.Num:
    return samples.flat() @ samples.flat()


@question.step(eg.Matrix(), points=2, levels=[2, 3])
def cov(samples: eg.Mat, scatter: eg.Mat) -> eg.Mat:
    return scatter / len(samples)


@variance.mistake
def squares_over_n_minus_1(samples: eg.Mat, squared_deviations: eg.Num) -> eg.Num:
    return eg.ratio(squared_deviations, len(samples) - 1)


@cov.mistake
def scatter_over_n_minus_1(samples: eg.Mat, scatter: eg.Mat) -> eg.Mat:
    return scatter / (len(samples) - 1)


@cov.mistake
def not_divided(scatter: eg.Mat) -> eg.Mat:
    return scatter


@variance.guard
def is_a_variance(variance: eg.Num) -> bool:
    return variance >= 0


@cov.guard
def holds_variances(cov: eg.Mat) -> bool:
    return min(cov.diagonal()) >= 0


@question.step(eg.Matrix(), levels=[2])
def unbiased_cov(samples: eg.Mat, cov: eg.Mat) -> eg.Mat:
    return cov * eg.ratio(len(samples), len(samples) - 1)


@unbiased_variance.mistake_like(squares_over_n_minus_1)
def variance_scaled_down(samples: eg.Mat, variance: eg.Num) -> eg.Num:
    return variance * eg.ratio(len(samples) - 1, len(samples))


@unbiased_cov.mistake_like(scatter_over_n_minus_1)
def cov_scaled_down(samples: eg.Mat, cov: eg.Mat) -> eg.Mat:
    return cov * eg.ratio(len(samples) - 1, len(samples))


@question.step(eg.Number(), levels=[3])
def determinant(cov: eg.Mat) -> eg.Num:
    return apply("mul", [cov.det()])  # undefined, should it be too large to write


@question.step(eg.Number(), points=2, levels=[3])
def squared_mahalanobis(x: eg.Vec, mean: eg.Vec, cov: eg.Mat) -> eg.Num:
    return (x - mean) @ cov.solve(x - mean)


@squared_mahalanobis.mistake
def cov_not_inverted(x: eg.Vec, mean: eg.Vec, cov: eg.Mat) -> eg.Num:
    return (x - mean) @ (cov @ (x - mean))


@squared_mahalanobis.guard
def is_a_square(squared_mahalanobis: eg.Num) -> bool:
    return squared_mahalanobis >= 0


@question.step(eg.Number(), levels=[3])
def density(samples: eg.Mat, determinant: eg.Num, squared_mahalanobis: eg.Num) -> eg.Num:
    return gaussian_density(samples.width, determinant, squared_mahalanobis)


@density.mistake
def root_left_out(samples: eg.Mat, determinant: eg.Num, squared_mahalanobis: eg.Num) -> eg.Num:
    return gaussian_density(samples.width, determinant**2, squared_mahalanobis)


@density.mistake
def half_left_out(samples: eg.Mat, determinant: eg.Num, squared_mahalanobis: eg.Num) -> eg.Num:
    return gaussian_density(samples.width, determinant, 2 * squared_mahalanobis)


@question.screen
def tilted_but_not_flat(cov: eg.Mat) -> bool:
    return len(cov) == 1 or 0 < cov[0][1] ** 2 < cov[0][0] * cov[1][1] * 0.7


@question.screen
def needs_centring(mean: eg.Vec) -> bool:
    return any(mean)


@question.screen
def within_the_cloud(squared_mahalanobis: eg.Num) -> bool:
    return 0 < squared_mahalanobis < 6


@question.figure(after=variance)
def fitted_curve(samples: eg.Mat, mu: eg.Num, variance: eg.Num) -> eg.Plot | None:
    if not variance:
        return None
    plot, span = density_axes(samples), 3 * math.sqrt(variance)
    plot.curve(lambda x: normal_density(x, mu, variance), mu - span, mu + span)
    return plot


@question.figure(after=cov)
def fitted_ellipse(samples: eg.Mat, mean: eg.Vec, cov: eg.Mat) -> eg.Plot | None:
    if len(cov) != 2 or cov.det() <= 0:
        return None
    # The Cholesky factor of the covariance maps the unit circle to the ellipse.
    spread = math.sqrt(cov[0][0])
    factor = eg.Mat([[spread, 0], [cov[0][1] / spread, math.sqrt(cov.det()) / spread]])
    circle = [eg.Vec([math.cos(math.tau * i / 60), math.sin(math.tau * i / 60)]) for i in range(61)]
    plot = eg.Plot(equal=True)
    plot.points(samples, legend=SAMPLES)
    plot.points([mean], "plus", legend=eg.Text("mean", "均值"))
    contour = eg.Text("Mahalanobis distance 1", "马氏距离为 1")
    plot.line([mean + factor @ point for point in circle], "dashed", contour)
    return plot
