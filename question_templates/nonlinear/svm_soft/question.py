from itertools import product

import examgen.authoring as eg
from question_templates.nonlinear.svm import Signs, band_plot, labelled_plot, require_both_classes
from solvers.nonlinear import bisector
from solvers.numbers import meet_tie
from solvers.polynomials import linear_form
from solvers.svm import functional_margins, hard_margin_plane, least_slacks


class SoftMargin(eg.Given):
    samples: eg.Annotated[eg.Mat, eg.Count(2, 30)]
    labels: Signs
    w: eg.Annotated[eg.Vec, eg.Dimension("samples"), eg.NotZero()]
    b: eg.Fraction
    C: eg.Annotated[eg.Fraction, eg.Positive()]
    rival: eg.Annotated[eg.Vec | None, eg.Dimension("samples", extra=1)] = None  # its bias last

    def __post_init__(self) -> None:
        require_both_classes(self.labels)


question = eg.Question(
    eg.Text("Soft-margin support vector machine", "软间隔支持向量机"),
    SoftMargin,
    minutes={1: 6, 2: 9, 3: 14},
)
BEYOND, ON, INSIDE, MISCLASSIFIED = 1, 2, 3, 4
GRID = list(product(range(-2, 6), repeat=2))
# In tenths: the weights, and the y·f(x) of each kind of sample.
HALVES, FIFTHS = (
    [(5, 5), (5, 10), (10, 5), (5, 15), (15, 5)],
    [(4, 8), (8, 4), (6, 2), (4, 6), (2, 8)],
)
MARGINS = {BEYOND: (11, 30), ON: (10, 10), INSIDE: (1, 9), MISCLASSIFIED: (-15, -1)}


@question.draw
def draw(rng: eg.Random, level: int) -> SoftMargin | None:
    u, v = (size * rng.choice([1, -1]) for size in rng.choice(FIFTHS if level == 2 else HALVES))
    bias = rng.choice([10, -10]) - u * rng.randint(0, 3) - v * rng.randint(0, 3)
    wanted = [*MARGINS, INSIDE, rng.choice([BEYOND, BEYOND, INSIDE, MISCLASSIFIED])]
    labels, points = rng.sample([1, -1] * 3, 6), []
    for y, kind in zip(labels, rng.sample(wanted, 6), strict=True):
        low, high = MARGINS[kind]
        fit = [p for p in GRID if low <= y * (u * p[0] + v * p[1] + bias) <= high]
        if not bias or not (free := [p for p in fit if p not in points]):
            return None
        points.append(rng.choice(free))
    w, b = eg.Vec([u, v]) / 10, eg.Fraction(bias, 10)
    rival = eg.Vec([*(w * 2), 2 * b + rng.choice([-1, 1])]) if level == 3 else None
    penalty = eg.Fraction(rng.choice([2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 20, 25]))
    return SoftMargin(eg.Mat(points), eg.Vec(labels), w, b, penalty, rival)


@question.step(eg.Vector(), points=3)
def margins(samples: eg.Mat, labels: eg.Vec, w: eg.Vec, b: eg.Num) -> eg.Vec:
    return functional_margins(samples, labels, w, b)


@margins.mistake
def label_left_out(samples: eg.Mat, labels: eg.Vec, w: eg.Vec, b: eg.Num) -> eg.Vec:
    return functional_margins(samples, labels, w, b).times(labels)


@question.step(eg.Vector(), points=2)
def slacks(margins: eg.Vec) -> eg.Vec:
    return least_slacks(margins)


@slacks.mistake
def negative_slacks_kept(margins: eg.Vec) -> eg.Vec:
    return eg.Vec(1 - margin for margin in margins)


@question.step(eg.Number(), levels=[])
def hinge(slacks: eg.Vec) -> eg.Num:
    return eg.total(slacks)


@question.step(eg.Number(), points=2)
def objective(given: SoftMargin, hinge: eg.Num) -> eg.Num:
    return given.w @ given.w / 2 + given.C * hinge


@objective.mistake
def half_dropped(given: SoftMargin, hinge: eg.Num) -> eg.Num:
    return given.w @ given.w + given.C * hinge


@objective.mistake
def penalty_left_out(w: eg.Vec, hinge: eg.Num) -> eg.Num:
    return w @ w / 2 + hinge


def kind_of(margin: eg.Num, label: eg.Num) -> int:
    if margin == 0:
        meet_tie()  # a sample on the boundary goes to +1
        return INSIDE if label > 0 else MISCLASSIFIED
    return BEYOND if margin > 1 else ON if margin == 1 else INSIDE if margin > 0 else MISCLASSIFIED


@question.step(eg.Vector(of=eg.Label("", eg.Text("case", "情形"))), points=2, levels=[2])
def kinds(margins: eg.Vec, labels: eg.Vec) -> eg.Vec:
    return eg.Vec(map(kind_of, margins, labels))


@kinds.mistake
def every_slack_an_error(margins: eg.Vec) -> eg.Vec:
    return eg.Vec(MISCLASSIFIED if margin < 1 else kind_of(margin, 1) for margin in margins)


@question.step(eg.Vector(), points=2, levels=[3])
def rival_slacks(samples: eg.Mat, labels: eg.Vec, rival: eg.Vec) -> eg.Vec:
    return least_slacks(functional_margins(samples, labels, rival[:-1], rival[-1]))


@question.step(eg.Number(), points=2, levels=[3])
def crossover(w: eg.Vec, rival: eg.Vec, hinge: eg.Num, rival_slacks: eg.Vec) -> eg.Num:
    cost, saving = (rival[:-1] @ rival[:-1] - w @ w) / 2, eg.total([hinge, *-rival_slacks])
    if cost * saving <= 0:
        raise eg.Undefined("no_crossover")
    return cost / saving


@question.screen
def rival_can_win(crossover: eg.Num) -> bool:
    return crossover > 0


@question.figure(after=slacks)
def band(samples: eg.Mat, labels: eg.Vec, w: eg.Vec, b: eg.Num) -> eg.Plot | None:
    return band_plot(samples, labels, w, b)


@question.drawing(points=2)
def extremes(samples: eg.Mat, labels: eg.Vec) -> eg.Plot | None:
    """For separable classes of equal size, where a small C gives up a sample."""
    plot = None if eg.total(labels) else labelled_plot(samples, labels)
    if not plot or not (hard := hard_margin_plane(samples, labels)):
        return None
    means = [samples.T @ eg.Vec(int(y == s) for y in labels) * 2 / len(labels) for s in (1, -1)]
    if min(functional_margins(samples, labels, *bisector(*means))) >= 0:
        return None
    plot.boundary(linear_form(*hard), legend=eg.Text("large C", "C 很大"))
    plot.boundary(linear_form(*bisector(*means)), "dashed", eg.Text("small C", "C 很小"))
    return plot
