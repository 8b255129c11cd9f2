"""The givens of a fast nearest-neighbour search, and nodes that are easy to work by hand."""

import math
from functools import cache, lru_cache
from itertools import product

import examgen.authoring as eg
from solvers.neighbours import numbers_of
from solvers.samples import distance

# Offsets of whole length. Those off the axes come more often, since they take some work.
WHOLE_OFFSETS = [(3, 4), (6, 8), (5, 12)] * 3 + [(0, length) for length in (4, 6, 7, 8, 9)]


class Tree(eg.Given):
    """`nodes` gives the number of the node that holds each of the `samples`."""

    means: eg.Mat
    radii: eg.Annotated[eg.Vec, eg.OnePer("means"), eg.NotNegative()]
    bound: eg.Annotated[eg.Fraction, eg.NotNegative()]
    point: eg.Annotated[eg.Vec, eg.Dimension("means")]
    samples: eg.Annotated[eg.Mat | None, eg.Count(1, 200), eg.Dimension("means")] = None
    nodes: eg.Annotated[tuple[int, ...], eg.OnePer("samples"), eg.Between(1, "means")] = ()

    def __post_init__(self) -> None:
        eg.require(
            self.samples or not self.nodes,
            "`nodes` needs `samples`.",
            "给出 `nodes` 时必须同时给出 `samples`。",
        )
        for i, p in enumerate(self.nodes, 1):
            eg.require(
                self.offset(i) <= self.radii[p - 1] * 1.005,  # a radius may have been rounded
                f"sample {i} lies outside the radius of its node, {p}.",
                f"样本 {i} 超出了所在节点 {p} 的半径。",
            )

    def offset(self, sample: int) -> eg.Num:
        """D(x_i, M_p), which is stored with the tree."""
        assert self.samples is not None
        return _distance(self.samples[sample - 1], self.means[self.nodes[sample - 1] - 1])

    def reach(self, sample: int) -> eg.Num:
        """D(x, x_i), which the rules try to avoid working out."""
        assert self.samples is not None
        return _distance(self.samples[sample - 1], self.point)

    def members(self, node: int) -> list[int]:
        return [i for i, p in enumerate(self.nodes, 1) if p == node]


_distance = lru_cache(maxsize=512)(distance)


@cache
def _shapes(radius: int) -> list[list[tuple[int, int]]]:
    """Three whole offsets that sum to zero, the longest being exactly the radius."""
    shapes, square = [], list(product(range(-radius, radius + 1), repeat=2))
    rim = [(a, b) for a, b in square if a * a + b * b == radius**2]
    for (a, b), (c, d) in product(rim, square):
        offsets = [(a, b), (c, d), (-a - c, -b - d)]
        far, middle, near = (x * x + y * y for x, y in offsets)
        if far > middle > near > 0:
            shapes.append(offsets)
    return shapes


def offsets_around(rng: eg.Random, count: int) -> list[tuple[int, int]]:
    """Of a mean in each of `count` sectors, so that the nodes seldom overlap."""
    turn = rng.random()
    polar = [(rng.uniform(4, 10), math.tau * (turn + i / count)) for i in range(count)]
    rng.shuffle(polar)
    return [(round(r * math.cos(t)), round(r * math.sin(t))) for r, t in polar]


def means_at_whole_distances(rng: eg.Random, point: eg.Vec, count: int) -> eg.Mat:
    offsets = (rng.sample(offset, 2) for offset in rng.sample(WHOLE_OFFSETS, count))
    return eg.Mat(point + eg.Vec(rng.choice([1, -1]) * n for n in offset) for offset in offsets)


def samples_around(rng: eg.Random, means: eg.Mat, radii: eg.Vec) -> tuple[eg.Mat, tuple[int, ...]]:
    """Three samples about each mean, and the number of the node that holds each."""
    samples = eg.Mat(
        mean + eg.Vec(offset)
        for mean, radius in zip(means, radii, strict=True)
        for offset in rng.sample(rng.choice(_shapes(int(radius))), 3)
    )
    nodes = tuple(p for p in numbers_of(means) for _ in range(3))
    return samples, nodes
