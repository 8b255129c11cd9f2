from fractions import Fraction
from random import Random

from examgen.authoring import (
    Boundary,
    Direction,
    Either,
    Formula,
    Given,
    Mat,
    Matrix,
    Num,
    Number,
    Partition,
    Plot,
    Question,
    Text,
    Undefined,
    Vec,
    Vector,
    require,
    require_same_length,
)
from question_templates.clustering.pictures import cluster_plot
from question_templates.clustering.unimodal_split.clouds import WIDTH, two_groups
from solvers.clustering import Clusters
from solvers.eigen import eigenvalues, eigenvector
from solvers.numbers import average, magnitude
from solvers.polynomials import linear_form
from solvers.samples import mean, norm
from solvers.samples import scatter as scatter_about
from solvers.unimodal import (
    bin_of,
    deepest_valley,
    histogram,
    split_at,
    spread,
    usual_width,
    valleys,
)

MOST_BINS = 100
FARTHEST_BIN = 10**6  # beyond it, a float no longer tells on which side of an edge it lies


class Cloud(Given):
    samples: Mat
    width: Fraction | None = None
    direction: Vec | None = None  # to project on, in place of the principal axes
    scatter_shown: bool = False

    def __post_init__(self) -> None:
        require(
            len(set(self.samples)) > 1,
            "`samples` needs at least two different samples, a row each.",
            "`samples` 每行一个样本，至少要有两个不同的样本。",
        )
        require(
            self.width is None or self.width * MOST_BINS >= spread(self.samples) > 0,
            f"`width` must be positive, and cover the samples in at most {MOST_BINS} bins.",
            f"`width` 必须为正数，且覆盖全部样本所需的区间不超过 {MOST_BINS} 个。",
        )
        require(
            max(map(magnitude, self.samples.flat())) <= FARTHEST_BIN * self.bin_width,
            "the samples lie too many bins from the origin. Subtract a constant from them first.",
            "相对于区间宽度，样本离原点太远，请先把样本平移到原点附近。",
        )
        if self.direction is not None:
            require_same_length(samples=self.samples[0], direction=self.direction)
            require(
                any(self.direction), "`direction` cannot be zero.", "`direction` 不能是零向量。"
            )

    @property
    def bin_width(self) -> Fraction:
        return self.width or usual_width(self.samples)

    def parts_along(self, axis: Vec) -> bool:
        return bool(valleys(histogram(self.samples @ axis, self.bin_width)))

    def first_bin(self, values: Vec) -> int:
        return bin_of(min(values), self.bin_width)

    @property
    def scatter_matrix(self) -> Mat:
        return scatter_about(self.samples, mean(self.samples))

    @property
    def unit_direction(self) -> Vec | None:
        return self.direction and self.direction / norm(self.direction)


question = Question(
    Text("Splitting into unimodal subsets", "单峰子集分离"), Cloud, minutes={1: 6, 2: 14, 3: 15}
)
GIVEN_AXES = [(3, 4), (4, 3), (3, -4), (4, -3)]
FOUND_AXES = [
    (a, b * sign)
    for a, b in [(1, 1), (1, 2), (2, 1), (1, 3), (3, 1), (2, 3), (3, 2)]
    for sign in (1, -1)
]


@question.draw
def draw(rng: Random, level: int) -> Cloud:
    along = rng.choice(GIVEN_AXES if level == 1 else FOUND_AXES)
    samples = Mat(two_groups(rng, along, side_by_side=level == 3))
    return Cloud(samples, Fraction(WIDTH), Vec(along) / 5 if level == 1 else None, level == 3)


@question.helper
def centre(samples: Mat) -> Vec:
    return mean(samples)


@question.step(Matrix(), points=2, levels=[2])
def scatter(given: Cloud) -> Mat | None:
    return None if given.direction else given.scatter_matrix


@scatter.mistake
def not_centred(samples: Mat) -> Mat:
    return scatter_about(samples, samples[0] * 0)


@question.helper
def spectrum(scatter: Mat) -> Vec:
    return eigenvalues(scatter)


def unit_axis(scatter: Mat, rank: int) -> Vec:
    return eigenvector(scatter, eigenvalues(scatter)[rank])


@question.step(Direction(signed=True, unit=True), points=2, levels=[2, 3])
def axis(given: Cloud, scatter: Mat | None = None) -> Vec | None:
    return unit_axis(scatter, 0) if scatter else given.unit_direction


@axis.mistake
def smallest_eigenvalue(scatter: Mat) -> Vec:
    return unit_axis(scatter, -1)


@question.step(Vector(), points=2, levels=[1, 2])
def projections(samples: Mat, axis: Vec) -> Vec:
    return samples @ axis


@projections.mistake
def mean_subtracted(samples: Mat, axis: Vec) -> Vec:
    return Mat(sample - mean(samples) for sample in samples) @ axis


@question.step(Vector(integer=True))
def counts(projections: Vec, given: Cloud) -> Vec:
    return Vec(histogram(projections, given.bin_width))


@counts.mistake
def empty_bins_left_out(projections: Vec, given: Cloud) -> Vec:
    return Vec(filter(None, histogram(projections, given.bin_width)))


@counts.guard
def no_negative_count(counts: Vec) -> bool:
    return min(counts) >= 0


@question.step(Direction(signed=True, unit=True), levels=[3])
def next_axis(scatter: Mat, axis: Vec, given: Cloud) -> Either | None:
    # The sheet says that the first axis fails, so a miscounted histogram must not decide this.
    axes = (unit_axis(scatter, rank) for rank in range(len(scatter)))
    if len(scatter) == 1 or given.parts_along(next(axes)):
        return None
    if len(scatter) == 2:  # a student may simply turn their first axis through a right angle
        across = Vec([axis[1], -axis[0]])
        return Either(next(axes), across if list(across) > [0, 0] else -across)
    for later in filter(given.parts_along, axes):
        return Either(later)
    raise Undefined("unimodal")


@question.step(Vector(), points=2, levels=[3])
def next_projections(samples: Mat, next_axis: Vec) -> Vec:
    return samples @ next_axis


@next_projections.mistake_like(mean_subtracted)
def next_mean_subtracted(samples: Mat, next_axis: Vec) -> Vec:
    return mean_subtracted(samples, next_axis)


@question.step(Vector(integer=True), levels=[3])
def next_counts(next_projections: Vec, given: Cloud) -> Vec:
    return Vec(histogram(next_projections, given.bin_width))


@next_counts.mistake_like(empty_bins_left_out)
def next_empty_bins_left_out(next_projections: Vec, given: Cloud) -> Vec:
    return empty_bins_left_out(next_projections, given)


@next_counts.guard
def no_negative_next_count(next_counts: Vec) -> bool:
    return min(next_counts) >= 0


@question.helper
def dip(
    projections: Vec,
    counts: Vec,
    given: Cloud,
    next_projections: Vec | None = None,
    next_counts: Vec | None = None,
) -> tuple[Num, Num]:
    return deepest_valley(next_projections or projections, next_counts or counts, given.bin_width)


@question.step(Number())
def valley(dip: tuple[Num, Num]) -> Num:
    return average(dip)


@valley.mistake
def edge_of_the_valley(dip: tuple[Num, Num]) -> Num:
    return dip[0]


@question.step(Boundary("x1", "x2"), levels=[1])
def boundary(axis: Vec, valley: Num, next_axis: Vec | None = None) -> Formula:
    return linear_form(next_axis or axis, -valley)


@boundary.mistake
def along_the_axis(axis: Vec, valley: Num) -> Formula:
    return linear_form(Vec([axis[1], -axis[0]]), -valley)


@question.step(Partition())
def clusters(projections: Vec, valley: Num, next_projections: Vec | None = None) -> Clusters:
    return split_at(next_projections or projections, valley)


@question.screen
def clear_split(
    clusters: Clusters, valley: Num, projections: Vec, next_projections: Vec | None = None
) -> bool:
    clear = all(magnitude(value - valley) > 0.1 for value in next_projections or projections)
    return clear and valley != 0 and min(map(len, clusters)) >= 3


def bar_chart(values: Vec, counts: Vec, width: Num) -> Plot:
    first = bin_of(min(values), width)
    edges = [(first + i) * width for i in range(len(counts) + 1)]
    ticks = {float(edge): f"{float(edge):g}" for edge in edges}
    top = max(4, *counts) * 1.1
    plot = Plot(
        "v",
        Text("count", "样本数"),
        x_ticks=ticks if len(edges) < 12 else None,
        y_range=(0, top),
        size=(220, 110),
    )
    plot.bars([edge + width / 2 for edge in edges[:-1]], counts, width)
    return plot


@question.figure(after=counts)
def first_histogram(projections: Vec, counts: Vec, given: Cloud) -> Plot:
    return bar_chart(projections, counts, given.bin_width)


@question.figure(after=next_counts)
def next_histogram(next_projections: Vec, next_counts: Vec, given: Cloud) -> Plot:
    return bar_chart(next_projections, next_counts, given.bin_width)


@question.figure(after=clusters)
def split(samples: Mat, clusters: Clusters, boundary: Formula) -> Plot | None:
    if samples.width != 2:
        return None
    plot = cluster_plot(samples, clusters)
    plot.boundary(boundary, "dashed", Text("boundary", "分界面"))
    return plot
