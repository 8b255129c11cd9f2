import math
from itertools import pairwise

import examgen.authoring as eg
from solvers.splits import (
    Split,
    class_counts,
    entropy_of,
    gini_of,
    mean_impurity,
    split_by,
    weighted_impurity,
)

FEATURE = eg.Label("A", eg.Text("feature", "特征"))
SIZES = {1: (8, 10), 2: (8, 9, 10, 12), 3: (10, 12)}
VALUES = {1: (2, 2, 2), 2: (2, 2, 3), 3: (2, 3, 4)}  # how many each feature has


class Samples(eg.Given):
    samples: eg.Annotated[eg.Mat, "categories", eg.Count(2, 200), eg.Whole(), eg.NotNegative()]
    labels: eg.Annotated[tuple[int, ...], "classes", eg.OnePer("samples")]


question = eg.Question(
    eg.Text("The root of a decision tree", "决策树根节点的特征选择"),
    Samples,
    minutes={1: 7, 2: 11, 3: 15},
)


@question.draw
def draw(rng: eg.Random, level: int) -> Samples | None:
    size = rng.choice(SIZES[level])
    labels = tuple(rng.randint(1, 2) for _ in range(size))
    if not 3 <= labels.count(1) <= size - 3 or (level > 1 and 2 * labels.count(1) == size):
        return None
    features = []
    for count in rng.sample(VALUES[level], 3):
        values = [*range(1, count + 1)] * 2 + rng.choices(range(1, count + 1), k=size - 2 * count)
        features.append(rng.sample(values, size))
    return Samples(samples=eg.Mat(features).T, labels=labels)


@question.helper
def counts(labels: tuple[int, ...]) -> tuple[int, ...]:
    return class_counts(labels, sorted(set(labels)))


@question.helper
def splits(samples: eg.Mat, labels: tuple[int, ...]) -> list[Split]:
    return [split_by(feature, labels) for feature in samples.T]


@question.helper
def id_column(samples: eg.Mat) -> int:
    """The first column that rises all the way down, as sample numbers do; or 0."""
    rising = (j for j, column in enumerate(samples.T, 1) if all(a < b for a, b in pairwise(column)))
    return next(rising, 0) if len(samples) > 3 else 0


@question.helper
def branch_impurities(splits: list[Split]) -> dict[str, list[list[eg.Num]]]:
    measures = {"entropy": entropy_of, "gini": gini_of}
    return {name: [[of(b.counts) for b in s] for s in splits] for name, of in measures.items()}


@question.step(eg.Number(), levels=[2, 3])
def entropy(counts: tuple[int, ...]) -> eg.Num:
    return entropy_of(counts)


@entropy.mistake
def natural_logarithm(counts: tuple[int, ...]) -> eg.Num:
    return entropy_of(counts) * math.log(2)


@question.step(eg.Vector(), points=3, levels=[2, 3])
def conditionals(splits: list[Split]) -> eg.Vec:
    return eg.Vec(weighted_impurity(split, entropy_of) for split in splits)


@conditionals.mistake
def branches_not_weighted(splits: list[Split]) -> eg.Vec:
    return eg.Vec(mean_impurity(split, entropy_of) for split in splits)


@conditionals.mistake_like(natural_logarithm)
def conditionals_in_nats(splits: list[Split]) -> eg.Vec:
    return eg.Vec(weighted_impurity(split, entropy_of) * math.log(2) for split in splits)


@question.step(eg.Vector(), levels=[2, 3])
def gains(entropy: eg.Num, conditionals: eg.Vec) -> eg.Vec:
    return eg.Vec(eg.total([entropy, -left]) for left in conditionals)


@question.step(FEATURE, levels=[2])
def gain_root(gains: eg.Vec) -> int:
    return eg.argmax(gains)


@gain_root.mistake
def smallest_gain_chosen(gains: eg.Vec) -> int:
    return eg.argmin(gains)


@question.step(eg.Vector(), points=2, levels=[3])
def feature_entropies(splits: list[Split]) -> eg.Vec:
    return eg.Vec(entropy_of([branch.size for branch in split]) for split in splits)


@question.step(eg.Vector(), levels=[3])
def ratios(gains: eg.Vec, feature_entropies: eg.Vec) -> eg.Vec:
    return eg.Vec(g / h if h else 0 for g, h in zip(gains, feature_entropies, strict=True))


@ratios.mistake
def divided_by_label_entropy(gains: eg.Vec, entropy: eg.Num) -> eg.Vec:
    return gains / entropy


@question.step(FEATURE, levels=[3])
def ratio_root(ratios: eg.Vec) -> int:
    return eg.argmax(ratios)


@ratio_root.mistake
def chosen_by_gain(gains: eg.Vec) -> int:
    return eg.argmax(gains)


@question.step(eg.Vector(), points=4, levels=[1])
def ginis(splits: list[Split]) -> eg.Vec:
    return eg.Vec(weighted_impurity(split, gini_of) for split in splits)


@ginis.mistake_like(branches_not_weighted)
def ginis_not_weighted(splits: list[Split]) -> eg.Vec:
    return eg.Vec(mean_impurity(split, gini_of) for split in splits)


@question.step(FEATURE, levels=[1])
def gini_root(ginis: eg.Vec) -> int:
    return eg.argmin(ginis)


@gini_root.mistake
def largest_gini_chosen(ginis: eg.Vec) -> int:
    return eg.argmax(ginis)


@question.screen
def clear_choice(gains: eg.Vec, ratios: eg.Vec, level: int) -> bool:
    """A tiny gain is lost to rounding. At level 3 the ratio must overturn the gain's choice."""
    clear = all(sorted(v)[-1] - sorted(v)[-2] > 0.02 for v in (gains, ratios))
    overturned = eg.argmax(gains) != eg.argmax(ratios)
    return clear and min(gains) > (0.04 if level > 1 else 0) and (level < 3 or overturned)


@question.drawing(points=2)
def first_split(splits: list[Split], gain_root: int) -> eg.Plot:
    if not 1 <= gain_root <= len(splits):
        raise eg.Undefined("domain")
    split = splits[gain_root - 1]
    plot = eg.Plot(axes=False, size=(max(220, 70 * len(split)), 100))
    top = ((len(split) - 1) / 2, 1)
    plot.node(top, f"A_{{{gain_root}}}")
    for place, (value, counts) in enumerate(split):
        plot.edge(top, (place, 0), str(value))
        pure = max(counts) == sum(counts)
        plot.node((place, 0), " : ".join(map(str, counts)), "light" if pure else "white")
    return plot
