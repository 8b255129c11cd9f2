"""What the questions share: scattered samples, and figures of samples and windows."""

from fractions import Fraction
from random import Random

from examgen.authoring import Mat, Num, Plot, Text, Vec
from solvers.density import Window

SAMPLES = Text("samples", "样本")


def line_samples(rng: Random, count: int, tenths: range) -> Mat:
    """Distinct one-feature samples with one decimal."""
    return Mat([Fraction(value, 10)] for value in rng.sample(tenths, count))


def density_axes(samples: Mat) -> Plot:
    """Axes for a density of one feature, with the samples along the bottom."""
    plot = Plot("x", "p(x)", size=(280, 150))
    plot.points([(sample[0], 0) for sample in samples], "circle", legend=SAMPLES)
    return plot


def plane_with_window(samples: Mat, x: Vec, window: Window, radius: Num) -> Plot:
    plot = Plot(equal=True)
    if window == "ball":
        plot.circle(x, radius)
    else:
        corners = [(1, 1), (-1, 1), (-1, -1), (1, -1), (1, 1)]
        plot.line([x + Vec(corner) * radius for corner in corners], "dashed")
    plot.points(samples, labels=[str(number) for number in range(1, len(samples) + 1)])
    plot.points([x], "star", legend="x")
    return plot
