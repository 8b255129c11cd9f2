"""Decision regions in the plane, for the classifiers that take the largest linear discriminant."""

import math
from collections.abc import Iterable, Sequence
from itertools import combinations, product

import examgen.authoring as eg

GRID = 12
PADDING = 1


def _augmented(discriminants: Iterable[Sequence[eg.Num]]) -> list[eg.Vec]:
    return [eg.Vec(map(float, row)) for row in discriminants]


def _ranges(plot: eg.Plot) -> list[tuple[float, float]]:
    return [(min(v) - PADDING, max(v) + PADDING) for v in zip(*plot.extent(), strict=True)]


def name_regions(plot: eg.Plot, discriminants: Iterable[Sequence[eg.Num]]) -> None:
    """Writes R_i on the emptiest spot of each region in view. A discriminant is (w1, w2, w0)."""
    rows, taken = _augmented(discriminants), plot.extent()
    axes = [[low + (high - low) * k / GRID for k in range(1, GRID)] for low, high in _ranges(plot)]
    spots = list(product(*axes))
    clear = [min((math.dist(spot, point) for point in taken), default=math.inf) for spot in spots]

    for number, row in enumerate(rows, 1):
        # The distance to anything drawn or to the region's edge, negative outside the region.
        room = clear
        for gap in (row - other for other in rows if other[:2] != row[:2]):
            a, b, c = map(float, gap)
            edge = [(a * x + b * y + c) / math.hypot(a, b) for x, y in spots]
            room = list(map(min, room, edge))
        most, spot = max(zip(room, spots, strict=True))
        if most > 0:
            plot.text(spot, f"R_{{{number}}}")


def draw_borders(plot: eg.Plot, discriminants: Iterable[Sequence[eg.Num]]) -> None:
    """Draws, of each pair's boundary, the stretch in view where no third class beats them."""
    rows, ((left, right), (bottom, top)) = _augmented(discriminants), _ranges(plot)
    frame = _augmented([(1, 0, -left), (-1, 0, right), (0, 1, -bottom), (0, -1, top)])
    for first, second in combinations(rows, 2):
        a, b, c = first - second
        if not (a or b):
            continue
        foot, along = (
            eg.Vec([-a * c / (a * a + b * b), -b * c / (a * a + b * b), 1]),
            eg.Vec([-b, a, 0]),
        )
        limits = frame + [first - other for other in rows if other not in (first, second)]
        sides = [(limit @ foot, limit @ along) for limit in limits]
        start = max(-height / slope for height, slope in sides if slope > 0)
        end = min(-height / slope for height, slope in sides if slope < 0)
        if start < end and all(height >= 0 for height, slope in sides if not slope):
            plot.line([foot + along * start, foot + along * end])
