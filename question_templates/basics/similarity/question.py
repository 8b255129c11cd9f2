from random import Random
from typing import Literal

from examgen.authoring import (
    Choice,
    Given,
    Num,
    Number,
    Plot,
    Question,
    Text,
    Vec,
    Vector,
    integer_vector,
    require_same_length,
)
from solvers import samples
from solvers.basics import cosine_similarity
from solvers.formulas import sqrt
from solvers.numbers import argmax, argmin, magnitude, ratio, total

Setting = Literal["plain", "ratings", "words"]
SETTINGS: tuple[Setting, ...] = ("ratings", "words")
# The option for each pair of winners, by cosine and by distance: 1 is y and 2 is z.
RANKINGS = {(1, 1): "A", (2, 2): "B", (1, 2): "C", (2, 1): "D"}


class Patterns(Given):
    x: Vec
    y: Vec
    z: Vec | None = None
    setting: Setting = "plain"

    def __post_init__(self) -> None:
        require_same_length(x=self.x, y=self.y, z=self.z or self.x)


question = Question(
    Text("Cosine similarity and distance", "余弦相似度与欧氏距离"), Patterns, minutes={1: 4, 2: 7}
)


@question.draw
def draw(rng: Random, level: int) -> Patterns | None:
    if level == 1:
        return Patterns(integer_vector(rng, -4, 5, 3), integer_vector(rng, -4, 5, 3))
    size = rng.choice([2, 3])
    x, y, z = (integer_vector(rng, 0, 7, size) for _ in range(3))
    # Left to chance, the two measures would nearly always agree.
    agree = (cosine_similarity(x, y) > cosine_similarity(x, z)) == (
        samples.squared_distance(x, y) < samples.squared_distance(x, z)
    )
    return None if agree and rng.random() < 0.7 else Patterns(x, y, z, rng.choice(SETTINGS))


@question.step(Number(), levels=[1])
def inner(x: Vec, y: Vec) -> Num:
    return x @ y


@question.step(Vector(), levels=[1])
def lengths(x: Vec, y: Vec) -> Vec:
    return Vec([samples.norm(x), samples.norm(y)])


@lengths.mistake
def lengths_squared(x: Vec, y: Vec) -> Vec:
    return Vec([x @ x, y @ y])


@lengths.guard
def are_lengths(lengths: Vec) -> bool:
    return min(lengths) >= 0


@question.step(Number(), points=2)
def cosine(inner: Num, lengths: Vec) -> Num:
    return ratio(inner, lengths[0] * lengths[1])


@cosine.mistake_like(lengths_squared)
def divided_by_squares(inner: Num, lengths: Vec) -> Num:
    return ratio(inner, (lengths[0] * lengths[1]) ** 2)


@cosine.guard
def is_a_cosine(cosine: Num) -> bool:
    return magnitude(cosine) <= 1


@question.step(Number(), points=2)
def distance(x: Vec, y: Vec) -> Num:
    return samples.distance(x, y)


@distance.mistake_like(lengths_squared)
def no_square_root(x: Vec, y: Vec) -> Num:
    return samples.squared_distance(x, y)


@distance.mistake
def city_block(x: Vec, y: Vec) -> Num:
    return total(map(magnitude, x - y))


@distance.guard
def is_a_distance(distance: Num) -> bool:
    return distance >= 0


@question.step(Vector(), points=2, levels=[2])
def measures_to_z(x: Vec, z: Vec) -> Vec:
    return Vec([cosine_similarity(x, z), samples.distance(x, z)])


@measures_to_z.mistake_like(lengths_squared)
def z_divided_by_squares(x: Vec, z: Vec) -> Vec:
    return Vec([ratio(x @ z, (x @ x) * (z @ z)), samples.distance(x, z)])


@measures_to_z.mistake_like(lengths_squared)
def z_distance_squared(x: Vec, z: Vec) -> Vec:
    return Vec([cosine_similarity(x, z), samples.squared_distance(x, z)])


@measures_to_z.mistake_like(lengths_squared)
def z_without_roots(x: Vec, z: Vec) -> Vec:
    return Vec([ratio(x @ z, (x @ x) * (z @ z)), samples.squared_distance(x, z)])


@measures_to_z.mistake_like(city_block)
def z_city_block(x: Vec, z: Vec) -> Vec:
    return Vec([cosine_similarity(x, z), city_block(x, z)])


@question.step(Choice(4), levels=[2])
def ranking(cosine: Num, distance: Num, measures_to_z: Vec) -> str:
    nearest = argmax([cosine, measures_to_z[0]]), argmin([distance, measures_to_z[1]])
    return RANKINGS[nearest]


@ranking.mistake
def smaller_cosine_taken_as_nearer(cosine: Num, distance: Num, measures_to_z: Vec) -> str:
    nearest = argmin([cosine, measures_to_z[0]]), argmin([distance, measures_to_z[1]])
    return RANKINGS[nearest]


@question.step(Number(), levels=[])
def unit_distance(cosine: Num) -> Num:
    return sqrt(magnitude(total([2, -2 * cosine])))


@question.screen
def neither_parallel_nor_square(cosine: Num) -> bool:
    return 0.05 < magnitude(cosine) < 0.99


@question.screen
def clear_ranking(cosine: Num, distance: Num, measures_to_z: Vec) -> bool:
    return min(map(magnitude, measures_to_z - Vec([cosine, distance]))) > 0.03 and all(
        measures_to_z
    )


@question.figure(after=distance)
def arrows(x: Vec, y: Vec, z: Vec | None = None) -> Plot | None:
    if len(x) != 2:
        return None
    plot, ends = Plot(equal=True, size=(200, 150)), [x, y, z] if z else [x, y]
    for end in ends:
        plot.line([(0, 0), end], arrow=True)
        plot.line([x, end], "dashed")
    plot.points(ends, "circle", labels="xyz")
    return plot
