import examgen.authoring as eg
from solvers.linear import augmented
from solvers.logistic import cross_entropies, logistic, mean_gradient


class Batch(eg.Given):
    samples: eg.Mat
    labels: eg.Annotated[tuple[int, ...], "binary", eg.OnePer("samples"), eg.Between(0, 1)]
    start: eg.Annotated[eg.Vec, eg.Dimension("samples", extra=1)]
    rate: eg.Annotated[eg.Fraction, eg.Positive()]
    penalty: eg.Annotated[eg.Fraction, eg.NotNegative()] = eg.Fraction(0)
    tabulated: bool = False

    @property
    def sigmoid_table(self) -> eg.Mat:
        return eg.Mat([range(4), looked_up(eg.Vec(range(4)))])


def looked_up(scores: eg.Vec) -> eg.Vec:
    return eg.Vec(eg.Fraction(round(100 * logistic(score)), 100) for score in scores)


question = eg.Question(
    eg.Text("Logistic regression: one gradient step", "逻辑回归的梯度下降"),
    Batch,
    minutes={1: 6, 2: 9, 3: 13},
)


@question.draw
def draw(rng: eg.Random, level: int) -> Batch | None:
    samples = eg.integer_points(rng, level + 1, -2, 3)
    labels = tuple(rng.sample([0, 1, rng.randint(0, 1), rng.randint(0, 1)][: level + 1], level + 1))
    start = eg.integer_vector(rng, -2, 2, 3) / (1 if level == 1 else 2)
    sizes = [eg.magnitude(score) for score in augmented(samples) @ start]
    if not all(start) or not all(sizes) or max(sizes) > 3 or len(set(sizes)) == 1:
        return None
    rate = eg.Fraction(rng.choice([2, 5, 10]), 10)
    penalty = eg.Fraction(rng.choice([2, 4, 5]) if level == 3 else 0, 10)
    return Batch(samples, labels, start, rate, penalty, tabulated=level == 1)


@question.step(eg.Vector(), levels=[1, 2])
def scores(samples: eg.Mat, start: eg.Vec) -> eg.Vec:
    return augmented(samples) @ start


@scores.mistake
def bias_left_out(samples: eg.Mat, start: eg.Vec) -> eg.Vec:
    return samples @ start[:-1]


@question.step(eg.Vector(probability=True), points=2)
def probabilities(scores: eg.Vec, tabulated: bool) -> eg.Vec | eg.Either:
    exact = eg.Vec(map(logistic, scores))
    return eg.Either(looked_up(scores), exact) if tabulated else exact


@probabilities.mistake
def exponent_sign(scores: eg.Vec, tabulated: bool) -> eg.Vec:
    return looked_up(-scores) if tabulated else eg.Vec(map(logistic, -scores))


@question.helper
def shrinkage(start: eg.Vec, penalty: eg.Num) -> eg.Vec:
    """The penalty's gradient."""
    return eg.Vec([*start[:-1], 0]) * penalty


@question.helper
def entropies(scores: eg.Vec, probabilities: eg.Vec, labels: tuple[int, ...]) -> eg.Vec:
    return cross_entropies(scores, probabilities, labels)


@question.step(eg.Number(), points=2, levels=[2, 3])
def loss(entropies: eg.Vec, start: eg.Vec, shrinkage: eg.Vec) -> eg.Num:
    return eg.average(entropies) + start @ shrinkage / 2


@loss.mistake
def sum_for_mean(entropies: eg.Vec, start: eg.Vec, shrinkage: eg.Vec) -> eg.Num:
    return eg.total(entropies) + start @ shrinkage / 2


@loss.mistake
def common_logarithm(entropies: eg.Vec, start: eg.Vec, shrinkage: eg.Vec) -> eg.Num:
    return eg.average(entropies) / eg.ln(10) + start @ shrinkage / 2


@question.helper
def residuals(probabilities: eg.Vec, labels: tuple[int, ...]) -> eg.Vec:
    return probabilities - eg.Vec(labels)


@question.step(eg.Vector(), points=3)
def gradient(samples: eg.Mat, residuals: eg.Vec, shrinkage: eg.Vec) -> eg.Vec:
    return mean_gradient(samples, residuals) + shrinkage


@gradient.mistake
def residual_reversed(samples: eg.Mat, residuals: eg.Vec, shrinkage: eg.Vec) -> eg.Vec:
    return mean_gradient(samples, -residuals) + shrinkage


@gradient.mistake
def extra_slope(
    samples: eg.Mat, residuals: eg.Vec, probabilities: eg.Vec, shrinkage: eg.Vec
) -> eg.Vec:
    slopes = eg.Vec(p * (1 - p) for p in probabilities)
    return mean_gradient(samples, residuals.times(slopes)) + shrinkage


@gradient.mistake_like(sum_for_mean)
def gradient_summed(samples: eg.Mat, residuals: eg.Vec, shrinkage: eg.Vec) -> eg.Vec:
    return mean_gradient(samples, residuals) * len(samples) + shrinkage


@gradient.mistake
def bias_penalised(samples: eg.Mat, residuals: eg.Vec, start: eg.Vec, penalty: eg.Num) -> eg.Vec:
    return mean_gradient(samples, residuals) + start * penalty


@question.step(eg.Vector(), points=2)
def weights(start: eg.Vec, gradient: eg.Vec, rate: eg.Num) -> eg.Vec:
    return start - gradient * rate


@weights.mistake
def uphill(start: eg.Vec, gradient: eg.Vec, rate: eg.Num) -> eg.Vec:
    return start + gradient * rate


@question.screen
def nothing_cancels(gradient: eg.Vec, weights: eg.Vec) -> bool:
    """A near-zero entry would be lost in the rounding of the probabilities."""
    return min(map(eg.magnitude, [*gradient, *weights])) >= 0.1


@question.figure(after=probabilities)
def on_the_sigmoid(scores: eg.Vec, probabilities: eg.Vec, labels: tuple[int, ...]) -> eg.Plot:
    reach = max(4, *map(eg.magnitude, scores)) + 1
    plot = eg.Plot("z", "p", y_range=(-0.05, 1.05))
    plot.line([(z, logistic(z)) for z in (reach * k / 40 for k in range(-40, 41))], legend="σ(z)")
    for label, marker in zip((1, 0), eg.CLASS_MARKERS, strict=False):
        own = [(z, p) for z, p, y in zip(scores, probabilities, labels, strict=True) if y == label]
        plot.points(own, marker, legend=f"y = {label}")
    return plot


@question.drawing(points=2)
def curve(scores: eg.Vec, probabilities: eg.Vec, labels: tuple[int, ...]) -> eg.Plot:
    return on_the_sigmoid(scores, probabilities, labels)
