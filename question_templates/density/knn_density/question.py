from random import Random
from typing import Annotated

from examgen.authoring import (
    IF_DEFINED,
    Given,
    Mat,
    Num,
    Number,
    Plot,
    Question,
    Set,
    Text,
    Vec,
    Vector,
    integer_points,
    integer_vector,
    require,
    require_same_length,
)
from question_templates.density.windows import density_axes, line_samples, plane_with_window
from solvers.density import Window, nearest, reach, window_density, window_volume
from solvers.numbers import ratio, total

MOST_CLASSES = 20


class Neighbourhood(Given):
    samples: Mat
    k: int
    x: Vec
    window: Window = "ball"
    labels: Annotated[tuple[int, ...] | None, "classes"] = None
    less_one: bool = False

    def __post_init__(self) -> None:
        require_same_length(samples=self.samples[0], x=self.x)
        size = len(self.samples)
        require(
            1 <= self.k <= size,
            f"`k` must be from 1 to {size}, the number of samples.",
            f"`k` 应在 1 与样本数 {size} 之间。",
        )
        if self.labels is not None:
            require_same_length(samples=self.samples, labels=self.labels)
            require(
                all(1 <= label <= MOST_CLASSES for label in self.labels),
                f"`labels` may name at most {MOST_CLASSES} classes, with class numbers from 1 to {MOST_CLASSES}.",
                f"`labels` 至多有 {MOST_CLASSES} 类，类别编号应在 1 与 {MOST_CLASSES} 之间。",
            )


question = Question(
    Text("k-nearest-neighbour density estimate", "k 近邻法估计概率密度"),
    Neighbourhood,
    minutes={1: 5, 2: 8, 3: 11},
)


@question.draw
def draw(rng: Random, level: int) -> Neighbourhood | None:
    if level == 1:
        samples = line_samples(rng, rng.randint(6, 8), range(100))
        x = line_samples(rng, 1, range(20, 85, 5))[0]
        return None if x in samples else Neighbourhood(samples, rng.randint(2, 4), x)
    window: Window = rng.choice(["ball", "ball", "cube"])
    size = rng.randint(6, 7) if level == 2 else rng.randint(8, 9)
    x, span = integer_vector(rng, 1, 6), 4 if window == "ball" else 7
    samples = Mat(x + offset for offset in integer_points(rng, size, -span, span))
    if x in samples:
        return None
    if level == 2:
        return Neighbourhood(samples, rng.randint(2, 4), x, window)
    labels = tuple(rng.sample([1, 2, 3] * 3, size))
    return Neighbourhood(samples, rng.randint(4, 6), x, window, labels)


@question.step(Vector(), points=2, levels=[1, 2])
def distances(samples: Mat, x: Vec, window: Window) -> Vec:
    return Vec(reach(window, x, sample) for sample in samples)


@distances.mistake
def root_left_out(samples: Mat, x: Vec, window: Window) -> Vec | None:
    is_euclidean = window == "ball" and len(x) > 1
    return Vec((sample - x) @ (sample - x) for sample in samples) if is_euclidean else None


@distances.guard
def are_distances(distances: Vec) -> bool:
    return min(distances) >= 0


@question.step(Set(), levels=[3])
def neighbours(distances: Vec, k: int) -> frozenset[int]:
    return nearest(distances, k)


@neighbours.guard
def are_samples(neighbours: frozenset[int], samples: Mat) -> bool:
    return neighbours <= set(range(1, len(samples) + 1))


@question.step(Number())
def radius(distances: Vec, k: int, neighbours: frozenset[int] | None = IF_DEFINED) -> Num:
    return max(distances[i - 1] for i in neighbours) if neighbours else sorted(distances)[k - 1]


@radius.mistake
def not_sorted(distances: Vec, k: int) -> Num:
    return distances[k - 1]


@question.step(Number())
def volume(radius: Num, x: Vec, window: Window) -> Num:
    return window_volume(window, len(x), radius)


@volume.mistake
def radius_for_width(radius: Num, x: Vec, window: Window) -> Num | None:
    return radius ** len(x) if window == "cube" or len(x) == 1 else None


@volume.mistake
def length_for_area(radius: Num, x: Vec, window: Window) -> Num | None:
    return 2 * radius if len(x) > 1 else None


@volume.guard
def is_positive(volume: Num) -> bool:
    return volume > 0


@question.step(Number(), points=2)
def density(k: int, samples: Mat, volume: Num, less_one: bool) -> Num:
    return window_density(k - less_one, len(samples), volume)


@density.mistake
def size_left_out(k: int, volume: Num, less_one: bool) -> Num:
    return ratio(k - less_one, volume)


@density.mistake
def last_neighbour_left_out(k: int, samples: Mat, volume: Num, less_one: bool) -> Num | None:
    return None if less_one else window_density(k - 1, len(samples), volume)


@question.helper
def class_counts(neighbours: frozenset[int], labels: tuple[int, ...]) -> list[int]:
    inside = [label for number, label in enumerate(labels, 1) if number in neighbours]
    return [inside.count(label) for label in range(1, max(labels) + 1)]


@question.step(Vector(), points=2, levels=[3])
def joints(class_counts: list[int], samples: Mat, volume: Num) -> Vec:
    return Vec(window_density(count, len(samples), volume) for count in class_counts)


@joints.mistake
def class_size_for_total(class_counts: list[int], labels: tuple[int, ...], volume: Num) -> Vec:
    return Vec(window_density(k, labels.count(c), volume) for c, k in enumerate(class_counts, 1))


@joints.mistake_like(size_left_out)
def joints_without_size(class_counts: list[int], volume: Num) -> Vec:
    return Vec(ratio(count, volume) for count in class_counts)


@question.step(Vector(probability=True), levels=[3])
def posteriors(joints: Vec) -> Vec:
    return joints / total(joints)


@question.screen
def no_tie_at_the_edge(neighbours: frozenset[int], radius: Num) -> bool:
    return bool(neighbours) and radius != 1  # at radius 1, a forgotten square would go unseen


@question.figure(after=density)
def grown_window(given: Neighbourhood, radius: Num, density: Num) -> Plot | None:
    samples, x = given.samples, given.x
    if len(x) > 1:
        return plane_with_window(samples, x, given.window, radius) if len(x) == 2 else None
    plot = density_axes(samples)
    plot.bars(x, [density], 2 * radius, legend=Text("window, of area k/N", "窗（面积为 k/N）"))
    plot.points([(x[0], density)], "star", legend=Text("estimate", "估计值"))
    return plot
