import math
from itertools import pairwise

import examgen.authoring as eg
from question_templates.density.windows import density_axes, line_samples, plane_with_window
from solvers.density import parzen_density, reach, standard_normal
from solvers.formulas import apply
from solvers.samples import norm

HALF = eg.Fraction(1, 2)
WIDTHS = [2, 4, 5, 8, 16, 20, 25, 40, 50, 80]  # in tenths


class Smoothing(eg.Given):
    samples: eg.Mat
    kernel: eg.Literal["box", "gaussian"]
    h: eg.Annotated[eg.Fraction, eg.Positive()]
    x: eg.Annotated[eg.Vec, eg.Dimension("samples")]


question = eg.Question(
    eg.Text("Parzen window density estimate", "Parzen 窗法（核密度估计）"),
    Smoothing,
    minutes={1: 5, 2: 8, 3: 11},
    distinct_mistakes=True,
)


@question.draw
def draw(rng: eg.Random, level: int) -> Smoothing | None:
    if level == 1 and rng.random() < 0.5:
        samples = line_samples(rng, rng.randint(6, 8), range(10, 90))
        x = line_samples(rng, 1, range(30, 75, 5))[0]
        return Smoothing(samples, "box", rng.choice([4, 5, 8, 10]) * HALF, x)
    if level == 1:
        x, h = eg.integer_vector(rng, 1, 6), eg.Fraction(rng.choice([4, 5, 8, 10]))
        offsets = eg.integer_points(rng, rng.randint(6, 7), -int(h * 0.8), int(h * 0.8))
        return Smoothing(eg.Mat(x + offset for offset in offsets), "box", h, x)
    if level == 2:
        x, h = eg.integer_vector(rng, 2, 12, 1), eg.Fraction(rng.choice(WIDTHS), 10)
        span = int(h * 25)
        offsets = line_samples(rng, rng.randint(4, 5), range(-span, span, 1 if h < 1 else 5))
    else:
        x, h = eg.integer_vector(rng, 1, 6), rng.choice([3, 5, 6, 7, 10]) * HALF  # h, h² ≠ N
        offsets = eg.integer_points(rng, 4, -3, 3)
    return Smoothing(eg.Mat(x + offset for offset in offsets), "gaussian", h, x)


@question.step(eg.Vector(), points=2)
def scaled(samples: eg.Mat, x: eg.Vec, h: eg.Num, kernel: str) -> eg.Vec:
    if kernel == "box" or len(x) == 1:
        return eg.Vec(reach("cube", x, sample) / h for sample in samples)
    return eg.Vec(norm((sample - x) / h) for sample in samples)


@scaled.mistake
def not_scaled(samples: eg.Mat, x: eg.Vec, kernel: str) -> eg.Vec:
    return eg.Vec(reach("cube" if kernel == "box" else "ball", x, sample) for sample in samples)


@question.step(eg.Set(), levels=[1])
def inside(scaled: eg.Vec, kernel: str) -> frozenset[int] | None:
    return frozenset(i for i, u in enumerate(scaled, 1) if u <= HALF) if kernel == "box" else None


@inside.mistake
def window_twice_as_wide(scaled: eg.Vec) -> frozenset[int]:
    return frozenset(i for i, u in enumerate(scaled, 1) if u <= 1)


@inside.guard
def are_samples(inside: frozenset[int], samples: eg.Mat) -> bool:
    return max(inside, default=0) <= len(samples)


@question.helper
def peak(x: eg.Vec, kernel: str) -> eg.Num:
    """The kernel's value at 0."""
    return 1 if kernel == "box" else standard_normal(len(x), 0)


@question.step(eg.Vector(), points=2, levels=[2, 3])
def contributions(scaled: eg.Vec, x: eg.Vec, inside: frozenset[int] | None = None) -> eg.Vec:
    if inside is None:
        return eg.Vec(standard_normal(len(x), u) for u in scaled)
    return eg.Vec(int(number in inside) for number in range(1, len(scaled) + 1))


@contributions.mistake
def constant_left_out(scaled: eg.Vec) -> eg.Vec:
    return eg.Vec(math.exp(-u * u / 2) for u in scaled)


@contributions.mistake
def half_left_out(scaled: eg.Vec, x: eg.Vec) -> eg.Vec:
    return eg.Vec(standard_normal(len(x), u * math.sqrt(2)) for u in scaled)


@contributions.guard
def are_kernel_values(contributions: eg.Vec) -> bool:
    return min(contributions) >= 0


@question.step(eg.Number(), levels=[3])
def volume(h: eg.Num, x: eg.Vec) -> eg.Num:
    return apply("pow", [h, len(x)])


@question.step(eg.Number(), points=2)
def density(contributions: eg.Vec, volume: eg.Num) -> eg.Num:
    return parzen_density(contributions, volume)


@density.mistake
def volume_left_out(contributions: eg.Vec) -> eg.Num:
    return eg.average(contributions)


@density.mistake
def size_left_out(contributions: eg.Vec, volume: eg.Num) -> eg.Num:
    return eg.ratio(eg.total(contributions), volume)


@density.mistake
def width_for_volume(contributions: eg.Vec, h: eg.Num) -> eg.Num:
    return parzen_density(contributions, h)


@density.mistake_like(window_twice_as_wide)
def volume_twice_as_wide(
    contributions: eg.Vec, volume: eg.Num, x: eg.Vec, kernel: str
) -> eg.Num | None:
    return parzen_density(contributions, volume * 2 ** len(x)) if kernel == "box" else None


@question.screen
def every_sample_matters(scaled: eg.Vec, inside: frozenset[int] | None = None) -> bool:
    if inside is None:
        return max(scaled) <= 2.5 and len(set(scaled)) > 2
    return 0 not in scaled and HALF not in scaled and 1 < len(inside) < len(scaled)


@question.figure(after=density)
def estimate_figure(given: Smoothing, density: eg.Num) -> eg.Plot | None:
    samples, x, h = given.samples, given.x, given.h
    if len(x) > 1:
        is_square = len(x) == 2 and given.kernel == "box"
        return plane_with_window(samples, x, "cube", h / 2) if is_square else None
    plot, centres = density_axes(samples), [float(sample[0]) for sample in samples]
    if given.kernel == "box":
        plot.bars(x, [density], h, legend=eg.Text("window", "窗"))
    else:
        width = float(h)
        peak = standard_normal(1, 0) / (len(centres) * width)

        def bump(at: float, centre: float) -> float:
            return peak * math.exp(-(gap := (at - centre) / width) * gap / 2)

        grid = sorted({centre + h * i / 8 for centre in centres[:20] for i in range(-24, 25)})
        for centre in centres[:20]:
            plot.line([(at, bump(at, centre)) for at in grid], "dotted")
        plot.line([(at, sum(bump(at, centre) for centre in centres)) for at in grid])
    plot.points([(x[0], density)], "star", legend=eg.Text("estimate", "估计值"))
    return plot


@question.drawing(points=2)
def curve(given: Smoothing, density: eg.Num) -> eg.Plot | None:
    """Only an estimate of one feature is a curve."""
    if len(given.x) > 1:
        return None
    if given.kernel != "box":
        return estimate_figure(given, density)
    centres, half = [sample[0] for sample in given.samples], given.h / 2
    edges = sorted({centre + side for centre in centres for side in (-half, half)})
    corners: list[tuple[eg.Num, eg.Num]] = []
    for left, right in pairwise(edges):
        count = sum(centre - half <= left < centre + half for centre in centres)
        height = count / (len(centres) * given.h)
        corners += [(left, height), (right, height)]
    plot = density_axes(given.samples)
    plot.line([(edges[0], 0), *corners, (edges[-1], 0)])
    plot.points([(given.x[0], density)], "star", legend=eg.Text("estimate", "估计值"))
    return plot
