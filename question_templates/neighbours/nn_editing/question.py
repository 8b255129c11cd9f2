import examgen.authoring as eg
from question_templates.neighbours.labelled import (
    SAMPLE,
    Classes,
    NewPoint,
    Samples,
    are_samples,
    declare_decision,
    has_classes,
    overlapping_classes,
    require_k,
    sample_plot,
    scattered,
)
from solvers.neighbours import (
    Labels,
    is_clear_ranking,
    k_nearest,
    majority,
    nearest_of,
    numbers_of,
    ranked,
    squared_distance_table,
    squared_distances_to,
)


class Editing(eg.Given):
    """With a `reference` set, it judges the other samples. Without, each is judged by the rest."""

    samples: Samples
    labels: Classes
    k: int = 1
    reference: eg.Annotated[tuple[int, ...], eg.Between(1, "samples"), eg.Distinct()] = ()
    point: NewPoint = None

    def __post_init__(self) -> None:
        eg.require(
            len(self.reference) < len(self.samples),
            "`reference` must leave a sample to test.",
            "`reference` 至少要留下一个样本作考试集。",
        )
        require_k(self.k, len(self.reference) or len(self.samples) - 1)

    @property
    def tested(self) -> list[int]:
        return [i for i in numbers_of(self.samples) if i not in self.reference]

    def judges(self, sample: int) -> list[int]:
        return list(self.reference) or [i for i in numbers_of(self.samples) if i != sample]


question = eg.Question(
    eg.Text("Edited nearest neighbour", "剪辑近邻法"), Editing, minutes={1: 6, 2: 9, 3: 14}
)


@question.draw
def draw(rng: eg.Random, level: int) -> Editing | None:
    samples = scattered(rng, 10 if level == 2 else 7, 1 if level == 1 else 2)
    reference = tuple(sorted(rng.sample(range(1, 11), 4))) if level == 2 else ()
    shape = Editing(samples, (1,) * len(samples), 3 if level == 3 else 1, reference)
    table = squared_distance_table(samples)
    if not all(is_clear_ranking(table[i - 1], shape.judges(i), shape.k) for i in shape.tested):
        return None
    # A layout free of ties is scarce, so it gets several tries at labels and a point.
    for _ in range(20):
        labels = overlapping_classes(rng, samples, 2, strays=1)
        judged = {i: ranked(table[i - 1], shape.judges(i))[: shape.k] for i in shape.tested}
        wrong = [i for i in judged if majority(judged[i], labels) != labels[i - 1]]
        left = [labels[i - 1] for i in judged if i not in wrong]
        if 1 <= len(wrong) <= 3 and has_classes(left, 2, least=1):
            point = samples[rng.choice(wrong) - 1] + eg.integer_vector(rng, -1, 1, samples.width)
            if point not in samples:
                return Editing(samples, labels, shape.k, reference, point)
    return None


@question.helper
def gaps(samples: eg.Mat) -> list[eg.Vec]:
    return list(squared_distance_table(samples))


@question.helper
def tie_broken(given: Editing, gaps: list[eg.Vec], k: int) -> bool:
    return not all(is_clear_ranking(gaps[i - 1], given.judges(i), k) for i in given.tested)


# Not marked by cell, since one sample number in every cell is right in one of seven.
@question.step(eg.Matrix(of=SAMPLE), points=4)
def neighbours(given: Editing, gaps: list[eg.Vec], labels: Labels, k: int) -> eg.Mat:
    return eg.Mat(k_nearest(gaps[i - 1], labels, given.judges(i), k) for i in given.tested)


@neighbours.mistake
def own_neighbour(given: Editing, gaps: list[eg.Vec], k: int) -> eg.Mat:
    return eg.Mat(ranked(gaps[i - 1], [i, *given.judges(i)])[:k] for i in given.tested)


@neighbours.mistake
def test_samples_judge(given: Editing, gaps: list[eg.Vec], k: int) -> eg.Mat:
    return eg.Mat(ranked(gaps[i - 1], set(numbers_of(gaps)) - {i})[:k] for i in given.tested)


@neighbours.guard
def own_samples(neighbours: eg.Mat, labels: Labels) -> bool:
    return are_samples(neighbours.flat(), labels)


@question.step(eg.Vector(of=eg.Label()))
def predictions(neighbours: eg.Mat, labels: Labels) -> eg.Vec:
    return eg.Vec(majority(map(int, row), labels) for row in neighbours)


@predictions.mistake
def nearest_alone(neighbours: eg.Mat, labels: Labels) -> eg.Vec:
    return eg.Vec(labels[int(row[0]) - 1] for row in neighbours)


@question.step(eg.Set(), points=2)
def removed(given: Editing, predictions: eg.Vec, labels: Labels) -> frozenset[int]:
    pairs = zip(given.tested, predictions, strict=True)
    return frozenset(i for i, predicted in pairs if predicted != labels[i - 1])


@removed.mistake
def kept_listed(given: Editing, predictions: eg.Vec, labels: Labels) -> frozenset[int]:
    pairs = zip(given.tested, predictions, strict=True)
    return frozenset(i for i, predicted in pairs if predicted == labels[i - 1])


@question.step(eg.Set(), levels=[])
def kept(given: Editing, removed: frozenset[int]) -> frozenset[int]:
    return frozenset(given.tested) - removed


@question.step(SAMPLE)
def nearest(samples: eg.Mat, labels: Labels, point: eg.Vec, kept: frozenset[int]) -> int:
    return nearest_of(squared_distances_to(point, samples), labels, kept)


@nearest.mistake
def unedited_set(samples: eg.Mat, labels: Labels, point: eg.Vec) -> int:
    return nearest_of(squared_distances_to(point, samples), labels, numbers_of(samples))


declare_decision(question)


@question.screen
def one_nearest(samples: eg.Mat, point: eg.Vec, kept: frozenset[int]) -> bool:
    return is_clear_ranking(squared_distances_to(point, samples), kept, 1)


@question.figure()
def before_editing(samples: eg.Mat, labels: Labels) -> eg.Plot | None:
    return sample_plot(samples, labels)


@question.figure(after=kept)
def after_editing(given: Editing, kept: frozenset[int]) -> eg.Plot | None:
    return sample_plot(given.samples, given.labels, given.point, kept)
