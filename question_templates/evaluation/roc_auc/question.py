import examgen.authoring as eg
from question_templates.evaluation.scored import (
    Scored,
    add_counts_step,
    draw_scored,
    equal_score_rejected,
)
from solvers.ranking import (
    counts_at,
    distinct_scores,
    negatives_outranked,
    operating_threshold,
    roc_curve,
    roc_points,
    scores_within_fpr,
)


class LimitedAlarms(Scored):
    max_fpr: eg.Annotated[eg.Fraction, eg.Between(0, 1)] | None = None


question = eg.Question(
    eg.Text("ROC curve and AUC", "ROC 曲线与 AUC"),
    LimitedAlarms,
    minutes={1: 6, 2: 9, 3: 12},
    distinct_mistakes=True,
)


@question.draw
def draw(rng: eg.Random, level: int) -> LimitedAlarms:
    max_fpr = eg.Fraction(rng.randrange(20, 51, 5), 100) if level == 3 else None
    return LimitedAlarms(*draw_scored(rng, level), max_fpr=max_fpr)


add_counts_step(question)


@question.step(eg.Table(probability=True), points=2)
def points(given: Scored, counts: eg.Mat) -> eg.Mat:
    return roc_points(given.ranking, counts)


@points.mistake
def axes_swapped(given: Scored, counts: eg.Mat) -> eg.Mat:
    return eg.Mat(point[::-1] for point in roc_points(given.ranking, counts))


@points.mistake
def specificity_for_fpr(given: Scored, counts: eg.Mat) -> eg.Mat:
    return eg.Mat([1 - fpr, tpr] for fpr, tpr in roc_points(given.ranking, counts))


@points.mistake
def divided_by_all_samples(counts: eg.Mat, scores: eg.Vec) -> eg.Mat:
    return eg.Mat([fp, tp] for tp, fp in counts) / len(scores)


@question.step(eg.Table(probability=True), levels=[])
def curve(given: Scored) -> eg.Mat:
    return roc_curve(given.ranking)


@question.step(eg.Vector(), points=2)
def outranked(given: Scored) -> eg.Vec:
    return negatives_outranked(given.ranking)


@outranked.mistake
def tie_counted_as_win(given: Scored) -> eg.Vec:
    return negatives_outranked(given.ranking, tie=1)


@outranked.mistake
def tie_counted_as_loss(given: Scored) -> eg.Vec:
    return negatives_outranked(given.ranking, tie=0)


@outranked.guard
def within_the_negatives(outranked: eg.Vec, given: Scored) -> bool:
    return all(0 <= count <= len(given.ranking.negatives) for count in outranked)


@question.step(eg.Number(probability=True), points=2)
def auc(given: Scored, outranked: eg.Vec) -> eg.Num:
    return eg.ratio(eg.total(outranked), len(outranked) * len(given.ranking.negatives))


@auc.mistake_like(axes_swapped)
def area_above_curve(given: Scored, outranked: eg.Vec) -> eg.Num:
    return 1 - eg.ratio(eg.total(outranked), len(outranked) * len(given.ranking.negatives))


@question.step(eg.Number(), points=2, levels=[3])
def best_threshold(given: Scored, max_fpr: eg.Num) -> eg.Num:
    return operating_threshold(given.ranking, max_fpr)


@best_threshold.mistake
def needless_false_alarms(given: Scored, max_fpr: eg.Num) -> eg.Num | None:
    return min(scores_within_fpr(given.ranking, max_fpr), default=None)


def best_within(given: Scored, most_fp: eg.Num, strict: bool = False) -> eg.Num | None:
    """The highest of the scores that find most positives with at most so many false ones."""
    scores = distinct_scores(given.ranking)
    rows = zip(scores, counts_at(given.ranking, scores, strict), strict=True)
    allowed = [(tp, score) for score, (tp, fp) in rows if fp <= most_fp]
    return max(allowed)[1] if allowed else None


@best_threshold.mistake_like(equal_score_rejected)
def threshold_score_rejected(given: Scored, max_fpr: eg.Num) -> eg.Num | None:
    return best_within(given, max_fpr * len(given.ranking.negatives), strict=True)


@best_threshold.mistake_like(divided_by_all_samples)
def limit_on_all_samples(given: Scored, max_fpr: eg.Num) -> eg.Num | None:
    return best_within(given, max_fpr * len(given.scores))


@question.screen
def better_than_chance(auc: eg.Num, counts: eg.Mat) -> bool:
    return auc > 0.52 and len(set(counts)) == len(counts)


@question.figure(after=auc)
def roc_figure(curve: eg.Mat, points: eg.Mat, thresholds: eg.Vec | None = None) -> eg.Plot:
    plot = eg.Plot("FPR", "TPR", x_range=(-0.04, 1.04), y_range=(-0.04, 1.04), size=(180, 174))
    plot.area([*curve, (1, 0)], legend="AUC")
    plot.line(curve, "thick", "ROC")
    plot.line([(0, 0), (1, 1)], "dashed", eg.Text("chance", "随机识别"))
    if thresholds:
        plot.points(points, "circle", legend=eg.Text("given thresholds", "给定阈值"))
    return plot
