from itertools import accumulate, pairwise

import examgen.authoring as eg
from question_templates.density.windows import density_axes
from solvers.density import (
    bin_counts,
    cell_densities,
    cell_of,
    cell_volumes,
    volumes_within,
    window_density,
)

MOST_CELLS = 1000


class Binned(eg.Given):
    """Every axis is cut at `edges`. `low` and `high` are opposite corners of a region."""

    samples: eg.Mat
    edges: eg.Annotated[eg.Vec, eg.Count(2, MOST_CELLS + 1), eg.Increasing()]
    x: eg.Annotated[eg.Vec | None, eg.Dimension("samples")] = None
    low: eg.Annotated[eg.Vec | None, eg.Dimension("samples")] = None
    high: eg.Annotated[eg.Vec | None, eg.Dimension("samples")] = None

    def __post_init__(self) -> None:
        eg.require(
            (len(self.edges) - 1) ** self.samples.width <= MOST_CELLS,
            f"these `edges` make more than {MOST_CELLS} cells. Use fewer.",
            f"按 `edges` 划分的小窗超过了 {MOST_CELLS} 个，请减少分点。",
        )
        eg.require(
            all(self.edges[0] <= value <= self.edges[-1] for value in self.samples.flat()),
            "every sample must lie between the first and last of `edges`.",
            "所有样本都应落在 `edges` 的首末两个分点之间。",
        )
        low, high = self.low or eg.Vec([]), self.high or eg.Vec([])
        eg.require(
            len(low) == len(high) and all(a <= b for a, b in zip(low, high, strict=True)),
            "`low` and `high` must come together, with `low` no greater than `high`.",
            "`low` 与 `high` 必须同时给出，且 `low` 不大于 `high`。",
        )


question = eg.Question(
    eg.Text("Histogram density estimate", "直方图法估计概率密度"),
    Binned,
    minutes={1: 7, 2: 8, 3: 10},
)


def inside_a_bin(rng: eg.Random, edges: list[int], place: int, parts: int) -> eg.Fraction:
    """A multiple of 1/`parts` that is on neither edge."""
    return eg.Fraction(rng.randrange(edges[place] * parts + 1, edges[place + 1] * parts), parts)


@question.draw
def draw(rng: eg.Random, level: int) -> Binned:
    if level == 2:
        widths = rng.sample([1, 2, 2, 4, 4, 5], 4)
    else:
        widths = [rng.choice([2, 4, 5])] * 4 if level == 1 else [rng.randint(3, 6)] * 3
    edges = list(accumulate(widths, initial=rng.randint(-3, 4) if level < 3 else 0))
    dimension, parts = (1, 10) if level < 3 else (2, 1)
    size = rng.choice([10, 12, 15, 16, 20] if level < 3 else [10, 11, 12])
    bins, axes = range(len(widths)), []
    for _ in range(dimension):
        places = rng.choices(bins, [rng.randint(1, 5) for _ in bins], k=size)
        axes.append([inside_a_bin(rng, edges, place, parts) for place in places])
    samples = eg.Mat(axes).T
    # The region ends part of the way through a bin on each side.
    starts = [rng.randint(0, 1) for _ in axes]
    low = eg.Vec(inside_a_bin(rng, edges, start, min(parts, 2)) for start in starts)
    high = eg.Vec(
        inside_a_bin(rng, edges, start + 3 - dimension, min(parts, 2)) for start in starts
    )
    x = eg.Vec(inside_a_bin(rng, edges, rng.choice(bins), 1) for _ in axes) if level == 3 else None
    return Binned(samples, eg.Vec(edges), x, low, high)


@question.step(eg.Table(integer=True), points=2)
def counts(samples: eg.Mat, edges: eg.Vec) -> eg.Mat:
    return bin_counts(samples, edges)


@counts.guard
def are_counts(counts: eg.Mat) -> bool:
    return min(counts.flat()) >= 0


@question.step(eg.Matrix(probability=True), levels=[1])
def shares(counts: eg.Mat, samples: eg.Mat) -> eg.Mat:
    return counts / len(samples)


@question.helper
def volumes(samples: eg.Mat, edges: eg.Vec) -> eg.Mat:
    return cell_volumes(edges, samples.width)


@question.step(eg.Table(), points=2, levels=[1, 2])
def densities(shares: eg.Mat, volumes: eg.Mat) -> eg.Mat:
    return cell_densities(shares, 1, volumes)


@densities.mistake
def width_left_out(shares: eg.Mat) -> eg.Mat:
    return shares


@densities.mistake
def size_left_out(counts: eg.Mat, volumes: eg.Mat) -> eg.Mat:
    return cell_densities(counts, 1, volumes)


@question.helper
def cell(x: eg.Vec, edges: eg.Vec) -> tuple[int, int] | None:
    return cell_of(x, edges)


@question.step(eg.Number(), levels=[3])
def volume(cell: tuple[int, int], volumes: eg.Mat) -> eg.Num:
    return volumes[cell[0]][cell[1]]


@volume.mistake
def side_for_area(cell: tuple[int, int], edges: eg.Vec) -> eg.Num:
    return edges[cell[1] + 1] - edges[cell[1]]


@volume.guard
def is_positive(volume: eg.Num) -> bool:
    return volume > 0


@question.step(eg.Number(), points=2, levels=[3], when="x")
def density(
    counts: eg.Mat,
    samples: eg.Mat,
    cell: tuple[int, int] | None = None,
    volume: eg.Num | None = None,
) -> eg.Num:
    if cell is None or volume is None:
        return 0  # x is outside the grid
    return window_density(counts[cell[0]][cell[1]], len(samples), volume)


@density.mistake_like(width_left_out)
def share_for_density(cell: tuple[int, int], counts: eg.Mat, samples: eg.Mat) -> eg.Num:
    return counts[cell[0]][cell[1]] / len(samples)


@density.mistake_like(size_left_out)
def count_over_volume(cell: tuple[int, int], counts: eg.Mat, volume: eg.Num) -> eg.Num:
    return eg.ratio(counts[cell[0]][cell[1]], volume)


@question.helper
def overlaps(edges: eg.Vec, low: eg.Vec, high: eg.Vec) -> eg.Mat:
    return volumes_within(edges, low, high)


@question.step(eg.Number(probability=True), points=2)
def probability(
    densities: eg.Mat, overlaps: eg.Mat, volumes: eg.Mat, volume: eg.Num | None = None
) -> eg.Num:
    if volume is not None and len(set(volumes.flat())) == 1:
        # The cells are alike, so a student divides every count by the V they found for one.
        densities *= eg.ratio(volumes[0][0], volume)
    return densities.flat() @ overlaps.flat()


@probability.mistake
def whole_bins_counted(shares: eg.Mat, overlaps: eg.Mat) -> eg.Num:
    return eg.total(
        share for share, part in zip(shares.flat(), overlaps.flat(), strict=True) if part
    )


@question.screen
def no_empty_bin(counts: eg.Mat, samples: eg.Mat) -> bool:
    return samples.width > 1 or all(counts.flat())


@question.screen
def samples_where_asked(samples: eg.Mat, density: eg.Num, probability: eg.Num) -> bool:
    return len(set(samples)) == len(samples) and density > 0 and probability > 0


@question.figure(after=densities)
def bars(samples: eg.Mat, edges: eg.Vec, densities: eg.Mat) -> eg.Plot | None:
    if samples.width > 1:
        return None
    plot = density_axes(samples)
    for (left, right), height in zip(pairwise(edges), densities[0], strict=True):
        plot.bars([(left + right) / 2], [height], right - left)
    return plot


@question.figure(after=counts)
def grid(
    samples: eg.Mat, edges: eg.Vec, low: eg.Vec | None = None, high: eg.Vec | None = None
) -> eg.Plot | None:
    if samples.width != 2:
        return None
    plot = eg.Plot(equal=True)
    if low and high:
        corners = [low, eg.Vec([high[0], low[1]]), high, eg.Vec([low[0], high[1]])]
        plot.area(corners, legend=eg.Text("region", "所求区域"))
    for edge in edges:
        plot.line([(edge, edges[0]), (edge, edges[-1])], "dashed")
        plot.line([(edges[0], edge), (edges[-1], edge)], "dashed")
    plot.points(samples)
    return plot


@question.drawing(points=2)
def sketch(samples: eg.Mat, edges: eg.Vec, densities: eg.Mat) -> eg.Plot | None:
    return bars(samples, edges, densities)
