from fractions import Fraction
from random import Random

from examgen.authoring import (
    Either,
    Given,
    Integer,
    Mat,
    Num,
    Number,
    Plot,
    Question,
    Text,
    Vec,
    Vector,
    require,
    require_covariance,
)
from solvers import eigen
from solvers.features import components_needed, running_totals
from solvers.numbers import magnitude, total


class Spectrum(Given, kw_only=True):
    eigenvalues: Vec | None = None
    cov: Mat | None = None
    threshold: Fraction
    at_least: bool = False

    def __post_init__(self) -> None:
        require(
            (self.eigenvalues is None) != (self.cov is None),
            "give either `eigenvalues` or `cov`, not both.",
            "`eigenvalues` 与 `cov` 应给出且只给出一个。",
        )
        if self.cov:
            require_covariance("cov", self.cov, invertible=False)
        require(
            min(self.eigenvalues or [0]) >= 0,
            "`eigenvalues` cannot be negative.",
            "`eigenvalues` 不能为负。",
        )
        require(
            0 < self.threshold < 1,
            "`threshold` is a share between 0 and 1, such as 0.9.",
            "`threshold` 应是 0 与 1 之间的比例，如 0.9。",
        )


question = Question(
    Text("How many principal components?", "按累计方差贡献率选取主成分"),
    Spectrum,
    minutes={1: 4, 2: 7, 3: 10},
)
THRESHOLDS = [Fraction(percent, 100) for percent in range(60, 100, 5)]
# (a - d, b) for which [[a, b], [b, d]] has whole eigenvalues.
COUPLINGS = [(0, 1), (0, 2), (0, 3), (0, 5), (3, 2), (6, 4), (8, 3), (5, 6), (9, 6), (15, 4)]


def whole_spectrum_matrix(rng: Random, size: int, pairs: list[list[int]]) -> Mat:
    cov = [[rng.randint(1, 12) * (i == j) for j in range(size)] for i in range(size)]
    for i, j in pairs:
        gap, coupling = rng.choice(COUPLINGS)
        cov[i][i] = cov[j][j] + gap
        cov[i][j] = cov[j][i] = coupling * rng.choice([1, -1])
    return Mat(cov)


@question.draw
def draw(rng: Random, level: int) -> Spectrum | None:
    if level == 1:
        cov, values = None, Vec(rng.randint(1, 4 * 2**i) for i in rng.sample(range(5), 5)) / 2
    else:
        order = rng.sample(range(level + 2), level + 2)
        cov = whole_spectrum_matrix(rng, level + 2, [order[:2], order[2:4]][: level - 1])
        values = eigen.eigenvalues(cov)
    if min(values) <= 0:
        return None
    # The answer is chosen first, so that no k is much commoner than the others.
    reached = [0, *running_totals(Vec(sorted(values, reverse=True)) / total(values))]
    wanted = rng.randrange(1, len(values))
    threshold = rng.choice(
        [t for t in THRESHOLDS if reached[wanted - 1] < t < reached[wanted]] or [None]
    )
    if threshold is None:
        return None
    return Spectrum(eigenvalues=None if cov else values, cov=cov, threshold=threshold)


@question.helper
def blocks(cov: Mat) -> list[tuple[list[int], Mat, Vec]]:
    return [(group, block, eigen.eigenvalues(block)) for group, block in eigen.coupled_blocks(cov)]


@question.step(Vector(), points=2)
def spectrum(eigenvalues: Vec | None = None, cov: Mat | None = None) -> Vec:
    return eigen.eigenvalues(cov) if cov else Vec(sorted(eigenvalues or [], reverse=True))


@spectrum.mistake
def unsorted(eigenvalues: Vec) -> Vec:
    return eigenvalues


@spectrum.mistake
def smallest_first(eigenvalues: Vec | None = None, cov: Mat | None = None) -> Vec:
    return Vec(sorted(eigen.eigenvalues(cov) if cov else eigenvalues or []))


@spectrum.mistake
def diagonal_for_eigenvalues(cov: Mat) -> Vec:
    return Vec(sorted(cov.diagonal(), reverse=True))


@spectrum.guard
def no_negative_variance(spectrum: Vec) -> bool:
    return min(spectrum) >= 0


@question.step(Vector(probability=True), points=2)
def ratios(spectrum: Vec) -> Vec:
    return spectrum / total(spectrum)


@ratios.mistake
def eigenvalues_squared(spectrum: Vec) -> Vec:
    return spectrum.times(spectrum) / (spectrum @ spectrum)


@question.step(Vector())
def cumulative(ratios: Vec) -> Vec:
    return running_totals(ratios)


@cumulative.mistake
def shares_not_accumulated(ratios: Vec) -> Vec:
    return ratios


@question.step(Integer())
def k(cumulative: Vec, threshold: Num, at_least: bool) -> int:
    return components_needed(cumulative, threshold, at_least)


@k.mistake
def last_below_threshold(cumulative: Vec, threshold: Num, at_least: bool) -> int:
    return components_needed(cumulative, threshold, at_least) - 1


@k.guard
def within_the_components(k: int, cumulative: Vec) -> bool:
    return 1 <= k <= len(cumulative)


@question.step(Number(probability=True))
def lost(ratios: Vec, cumulative: Vec, k: int) -> Either:
    return Either(total([1, -cumulative[k - 1]]), total(ratios[k:]))


@lost.mistake
def share_kept(cumulative: Vec, k: int) -> Num:
    return cumulative[k - 1]


@lost.mistake
def one_minus_threshold(threshold: Num) -> Num:
    return 1 - threshold


@question.screen
def clear_cut(spectrum: Vec, cumulative: Vec, threshold: Num) -> bool:
    apart = all(magnitude(share - threshold) > 0.005 for share in cumulative)
    return apart and len(set(spectrum)) == len(spectrum)


@question.figure(after=k)
def scree(ratios: Vec, cumulative: Vec, threshold: Num) -> Plot:
    numbers = range(1, len(ratios) + 1)
    plot = Plot(
        Text("component", "主成分"),
        Text("share of variance", "方差贡献率"),
        x_ticks={number: str(number) for number in numbers},
        y_range=(0, 1.05),
        size=(230, 150),
    )
    plot.bars(numbers, ratios, legend=Text("each", "单个"))
    plot.line(zip(numbers, cumulative, strict=True))
    plot.points(zip(numbers, cumulative, strict=True), legend=Text("cumulative", "累计"))
    plot.line(
        [(0.6, threshold), (len(ratios) + 0.4, threshold)], "dashed", Text("threshold", "阈值")
    )
    return plot
