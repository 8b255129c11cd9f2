import examgen.authoring as eg
from question_templates.linear.perceptron import (
    Training,
    declare_boundary,
    declare_normalised,
    declare_regions,
    separable_classes,
)
from solvers.linear import (
    cycle_after,
    next_misclassified,
    perceptron_criterion,
    require_progress,
    signed_scores,
)

question = eg.Question(
    eg.Text("Perceptron, one sample at a time", "感知器算法（单样本修正）"),
    Training,
    minutes={1: 7, 2: 10, 3: 14},
    distinct_mistakes=True,
)
UPDATES = {1: (2, 3, 4), 2: (3, 4, 5), 3: (4, 5, 6)}


@question.draw
def draw(rng: eg.Random, level: int) -> Training:
    class1, class2 = separable_classes(rng, 5 if level == 3 else 4)
    start = eg.Vec([0, 0, 0]) if level == 1 else eg.integer_vector(rng, -2, 2, 3)
    rate = rng.choice([eg.Fraction(1, 2), eg.Fraction(2)]) if level == 3 else eg.Fraction(1)
    return Training(class1, class2, start, rate)


declare_normalised(question)


@question.step(eg.Number(), levels=[2, 3])
def criterion(normalised: eg.Mat, start: eg.Vec) -> eg.Num:
    return perceptron_criterion(normalised, start)


@criterion.mistake
def all_samples_summed(normalised: eg.Mat, start: eg.Vec) -> eg.Num:
    return -sum(normalised @ start)


def state(rows: list[eg.Vec], start: eg.Vec) -> tuple[int, eg.Vec]:
    """The sample that was last corrected, and the weights since."""
    return (int(rows[-1][0]), rows[-1][1:]) if rows else (0, start)


def update(k: int | None, weights: eg.Vec, normalised: eg.Mat, rate: eg.Num) -> eg.Vec | None:
    if k is None:
        return None
    return eg.Vec([k, *weights + (normalised[k - 1] if rate == 1 else normalised[k - 1] * rate)])


@question.sequence(eg.Rounds(columns=4, lines=7), points=4, cap=500)
def trace(
    rows: list[eg.Vec],
    normalised: eg.Mat,
    start: eg.Vec,
    rate: eg.Num,
    max_updates: int | None = None,
) -> eg.Vec | None:
    if max_updates is None:
        require_progress(rows)
    elif len(rows) >= max_updates:
        return None
    last, weights = state(rows, start)
    return update(next_misclassified(normalised, weights, last), weights, normalised, rate)


@trace.mistake
def zero_counted_as_right(
    rows: list[eg.Vec], normalised: eg.Mat, start: eg.Vec, rate: eg.Num
) -> eg.Vec | None:
    last, weights = state(rows, start)
    scores = signed_scores(normalised, weights)
    wrong = (k for k in cycle_after(last, len(scores)) if scores[k - 1] < 0)
    return update(next(wrong, None), weights, normalised, rate)


@trace.mistake
def restarts_from_first(
    rows: list[eg.Vec], normalised: eg.Mat, start: eg.Vec, rate: eg.Num
) -> eg.Vec | None:
    _, weights = state(rows, start)
    return update(next_misclassified(normalised, weights, 0), weights, normalised, rate)


@trace.mistake
def rate_ignored(rows: list[eg.Vec], normalised: eg.Mat, start: eg.Vec) -> eg.Vec | None:
    last, weights = state(rows, start)
    return update(next_misclassified(normalised, weights, last), weights, normalised, 1)


@trace.mistake
def one_pass_only(
    rows: list[eg.Vec], normalised: eg.Mat, start: eg.Vec, rate: eg.Num
) -> eg.Vec | None:
    last, weights = state(rows, start)
    k = next_misclassified(normalised, weights, last)
    return update(k if k and k > last else None, weights, normalised, rate)


@question.helper
def passed(trace: eg.Mat, normalised: eg.Mat) -> list[list[int]]:
    """The samples found to be right before each update."""
    lasts = [0, *(int(row[0]) for row in trace)]
    cycles = [cycle_after(last, len(normalised)) for last in lasts]
    return [cycle[: cycle.index(k)] for cycle, k in zip(cycles, lasts[1:], strict=False)]


@question.step(eg.Vector())
def weights(trace: eg.Mat, start: eg.Vec) -> eg.Vec:
    return state(list(trace), start)[1]


@question.step(eg.Integer(), levels=[1, 3])
def updates(trace: eg.Mat) -> int:
    return len(trace)


declare_regions(question, declare_boundary(question, levels=[2, 3]))


@question.screen
def wrong_at_the_start(criterion: eg.Num, level: int) -> bool:
    return level == 1 or criterion > 0


@question.screen
def short_run(trace: eg.Mat, level: int, weights: eg.Vec) -> bool:
    return len(trace) in UPDATES[level] and any(weights[:-1])
