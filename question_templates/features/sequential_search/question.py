from collections.abc import Iterable, Mapping

import examgen.authoring as eg
from question_templates.features.criterion_table import CriterionTable, as_givens, monotone_values
from solvers.selection import (
    Sequential,
    Subset,
    best_individually,
    best_option,
    exhaustive_search,
    value_of,
)


class Selection(CriterionTable):
    plus: eg.Annotated[int, eg.NotNegative()] = 2
    minus: eg.Annotated[int, eg.NotNegative()] = 1

    def __post_init__(self) -> None:
        super().__post_init__()
        eg.require(
            self.plus != self.minus,
            "`plus` and `minus` must differ.",
            "`plus` 与 `minus` 不能相等。",
        )

    def search(self, plus: int, minus: int) -> Sequential:
        return Sequential(self.features, self.keep, plus, minus)

    def options(self, rows: list[eg.Vec], plus: int, minus: int) -> dict[int, eg.Num]:
        return self.search(plus, minus).options(self.criterion, moved(rows))

    def own_scores(self, features: Iterable[int], sign: int = 1) -> dict[int, eg.Num]:
        return {i: sign * value_of(self.criterion, frozenset([i])) for i in features}

    def history(
        self, trace: eg.Mat, plus: int, minus: int
    ) -> list[tuple[bool, dict[int, eg.Num], Subset]]:
        """For each move: whether it adds, the options compared, and the subset it leaves."""
        search, rows = self.search(plus, minus), list(trace)
        return [
            (adding, self.options(rows[:i], plus, minus), search.subset_after(moved(rows[: i + 1])))
            for i, adding in enumerate(search.additions())
        ]


question = eg.Question(
    eg.Text("Sequential feature selection", "特征选择的次优算法"),
    Selection,
    minutes={1: 5, 2: 8, 3: 12},
    distinct_mistakes=True,
)
FORWARD, BACKWARD = (1, 0), (0, 1)


def moved(rows: list[eg.Vec] | eg.Mat) -> list[int]:
    return [int(row[0]) for row in rows]


def move(
    options: Mapping[int, eg.Num], merits: Mapping[int, eg.Num] | None = None
) -> eg.Vec | None:
    """The row for the option of most merit, which is by default its criterion value."""
    if not options:
        return None
    feature = best_option(merits or options)
    return eg.Vec([feature, options[feature]])


@question.draw
def draw(rng: eg.Random, level: int) -> Selection:
    values = monotone_values(rng, 4 if level == 1 else 5, smallest=1, gain=18)
    keep = {1: 2, 2: rng.choice([2, 3]), 3: 3}[level]
    return Selection(as_givens(values), eg.Vec(values.values()), keep)


@question.step(eg.Set(), levels=[1, 2])
def individual(given: Selection) -> Subset:
    return best_individually(given.criterion, given.features, given.keep)


@question.sequence(eg.Rounds(columns=2, lines=3), points=2)
def forward(rows: list[eg.Vec], given: Selection) -> eg.Vec | None:
    return move(given.options(rows, *FORWARD))


@forward.mistake
def added_by_own_score(rows: list[eg.Vec], given: Selection) -> eg.Vec | None:
    options = given.options(rows, *FORWARD)
    return move(options, given.own_scores(options))


@question.step(eg.Set(), levels=[])
def forward_subset(forward: eg.Mat) -> Subset:
    return frozenset(moved(forward))


@question.sequence(eg.Rounds(columns=2, lines=3), points=2, levels=[1, 2])
def backward(rows: list[eg.Vec], given: Selection) -> eg.Vec | None:
    return move(given.options(rows, *BACKWARD))


@backward.mistake_like(added_by_own_score)
def removed_by_own_score(rows: list[eg.Vec], given: Selection) -> eg.Vec | None:
    options = given.options(rows, *BACKWARD)
    return move(options, given.own_scores(options, -1))


@backward.mistake
def smallest_remainder(rows: list[eg.Vec], given: Selection) -> eg.Vec | None:
    options = given.options(rows, *BACKWARD)
    return move(options, {i: -value for i, value in options.items()})


@question.step(eg.Set(), levels=[1, 2])
def backward_subset(backward: eg.Mat, given: Selection) -> Subset:
    return given.search(*BACKWARD).subset_after(moved(backward))


@backward_subset.mistake
def removed_for_kept(backward: eg.Mat) -> Subset:
    return frozenset(moved(backward))


@question.sequence(eg.Rounds(columns=2, lines=9), points=4, levels=[3], cap=1000)
def plus_minus(rows: list[eg.Vec], given: Selection) -> eg.Vec | None:
    return move(given.options(rows, given.plus, given.minus))


@plus_minus.mistake
def last_addition_undone(rows: list[eg.Vec], given: Selection) -> eg.Vec | None:
    options = given.options(rows, given.plus, given.minus)
    removing = options and not given.search(given.plus, given.minus).additions()[len(rows)]
    undone = [i for i in moved(rows[-1:]) if removing and i in options]
    return move({i: options[i] for i in undone} or options)


@plus_minus.mistake_like(added_by_own_score)
def moved_by_own_score(rows: list[eg.Vec], given: Selection) -> eg.Vec | None:
    options = given.options(rows, given.plus, given.minus)
    adding = options and given.search(given.plus, given.minus).additions()[len(rows)]
    return move(options, given.own_scores(options, 1 if adding else -1))


@question.step(eg.Set(), levels=[3])
def plus_minus_subset(plus_minus: eg.Mat, given: Selection) -> Subset:
    return given.search(given.plus, given.minus).subset_after(moved(plus_minus))


@question.helper
def rivals(given: Selection) -> dict[Subset, eg.Num]:
    return exhaustive_search(given.criterion, given.features, given.keep)


@question.step(eg.Set(), levels=[])
def optimal(rivals: dict[Subset, eg.Num]) -> Subset:
    return list(rivals)[eg.argmax(list(rivals.values())) - 1]


@question.step(eg.Number(), levels=[2, 3])
def shortfall(forward: eg.Mat, rivals: dict[Subset, eg.Num]) -> eg.Num:
    return max(rivals.values()) - forward[-1][1]


@question.screen
def methods_disagree(
    level: int,
    individual: Subset,
    forward_subset: Subset,
    backward_subset: Subset,
    shortfall: eg.Num,
) -> bool:
    if level == 1:
        return len({individual, forward_subset, backward_subset}) > 1
    return shortfall > 0


@question.screen
def backtracking_matters(level: int, forward_subset: Subset, plus_minus_subset: Subset) -> bool:
    return level < 3 or plus_minus_subset != forward_subset


@question.figure(after=backward)
def paths(forward: eg.Mat, backward: eg.Mat, given: Selection) -> eg.Plot:
    sizes = range(1, given.features)
    ticks = {float(size): str(size) for size in sizes}
    plot = eg.Plot(eg.Text("features kept", "特征个数"), "J", x_ticks=ticks, size=(250, 150))
    plot.points(
        ((len(subset), j) for subset, j in given.criterion.items()),
        "plus",
        legend=eg.Text("every subset", "各特征组合"),
    )
    rising = [(size, row[1]) for size, row in zip(sizes, forward, strict=False)]
    falling = [(size, row[1]) for size, row in zip(reversed(sizes), backward, strict=False)]
    plot.line(rising)
    plot.points(rising, legend="SFS")
    plot.line(falling, "dashed")
    plot.points(falling, "square", legend="SBS")
    return plot
