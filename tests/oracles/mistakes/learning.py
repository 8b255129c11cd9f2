"""Fitting a classifier, and measuring how well it does."""

import numpy as np
from scipy.special import expit
from scipy.stats import entropy
from sklearn.metrics.cluster import contingency_matrix

from tests.oracles.by_topic.basics import inputs_and_targets
from tests.oracles.by_topic.linear import equation, labelled
from tests.oracles.mistakes import arrays, mistakes_of
from tests.support import floats


@mistakes_of("regularisation")
def regularisation(given, steps):
    (x, t), strength, true = inputs_and_targets(given.points), float(given.strength), arrays(steps)
    eye, ridge, plain = np.eye(x.shape[1]), true["ridge"][:-1], true["unregularised"][:-1]
    expected = {
        "system.strength_halved": x.T @ x + strength / 2 * eye,
        "system.system_without_bias": x.T @ x + strength * (eye - np.diag(eye[-1])),
        "shrinkage.shrinkage_without_bias": ridge @ ridge / (plain @ plain),
    }
    if not given.candidates:
        return expected
    w, data = floats(given.candidates), true["data_terms"]
    whole, slopes = (w**2).sum(1), (w[:, :-1] ** 2).sum(1)
    with np.errstate(divide="ignore"):
        return expected | {
            "data_terms.half_left_out": 2 * data,
            "data_terms.target_squared_alone": (w @ x.T - t**2).sum(1) / 2,
            "errors.penalty_not_halved": data + strength * whole,
            "errors.bias_not_penalised": data + strength / 2 * slopes,
            "crossover.crossover_not_halved": -np.diff(data)[0] / np.diff(whole)[0],
            "crossover.crossover_without_bias": -np.diff(data)[0] / np.diff(slopes / 2)[0],
        }


@mistakes_of("logistic-regression")
def logistic_regression(given, steps):
    rows, true = np.c_[floats(given.samples), np.ones(len(given.samples))], arrays(steps)
    a, y, p, n = floats(given.start), np.array(given.labels), true["probabilities"], len(rows)
    penalty, mean = float(given.penalty) * np.r_[a[:-1], 0], (p - y) @ rows / n
    extra = penalty @ a / 2
    return {
        "scores.bias_left_out": true["scores"] - a[-1],
        "probabilities.exponent_sign": 1 - p,
        "loss.sum_for_mean": (true["loss"] - extra) * n + extra,
        "loss.common_logarithm": (true["loss"] - extra) / np.log(10) + extra,
        "gradient.residual_reversed": penalty - mean,
        "gradient.extra_slope": (p - y) * p * (1 - p) @ rows / n + penalty,
        "gradient.gradient_summed": n * mean + penalty,
        "gradient.bias_penalised": mean + float(given.penalty) * a,
        "weights.uphill": a + float(given.rate) * true["gradient"],
    }


@mistakes_of("mse-classifier")
def mse_classifier(given, steps):
    (samples, labels, rows), true = labelled(given), arrays(steps)
    b, a = floats(given.margins or [1] * len(rows)), true["weights"]
    augmented = np.c_[samples, np.ones(len(rows))]
    return {
        "normalised.bias_not_negated": np.c_[samples * labels[:, None], np.ones(len(rows))],
        "normalised.class2_not_negated": augmented,
        "moments.margins_ignored": rows.sum(0),
        "moments.negated_twice": b @ augmented,
        "weights.gram_not_inverted": true["gram"] @ true["moments"],
        "weights.diagonal_alone": true["moments"] / np.diag(true["gram"]),
        "boundary.bias_read_first": equation(np.roll(a, -1)),
        "error.root_taken": np.linalg.norm(rows @ a - b),
        "error.errors_averaged": np.mean((rows @ a - b) ** 2),
        "error.error_with_unit_margins": np.sum((rows @ a - 1) ** 2),
    }


@mistakes_of("backprop")
def backprop(given, steps):
    x, t, w, v = map(floats, (given.x, given.target, given.hidden_weights, given.output_weights))
    true, places = arrays(steps), 2 if given.tabulated else 15
    h, y, delta = true["hidden"], true["output"], true["output_delta"]
    inner = w @ x + floats(given.hidden_bias or 0)
    outer = v @ h + floats(given.output_bias or 0)
    return {
        "hidden.exponent_sign": expit(-inner).round(places),
        "hidden.bias_left_out": expit(w @ x).round(places),
        "output.sigmoid_left_out": outer,
        "output.output_bias_left_out": expit(v @ h).round(places),
        "output.output_exponent_sign": expit(-outer).round(places),
        "error.half_dropped": np.sum((t - y) ** 2),
        "output_delta.output_slope_left_out": t - y,
        "output_delta.slope_from_net_input": (t - y) * outer * (1 - outer),
        "output_change.rate_left_out": np.outer(delta, h),
        "output_change.new_weights_given": v + true["output_change"],
        "hidden_delta.hidden_slope_left_out": delta @ v,
        "hidden_delta.hidden_slope_from_net_input": delta @ v * inner * (1 - inner),
        "hidden_delta.incoming_weights_used": v @ delta * h * (1 - h) if len(h) == len(y) else None,
        "hidden_change.hidden_rate_left_out": np.outer(true["hidden_delta"], x),
        "hidden_change.new_hidden_weights_given": w + true["hidden_change"],
    }


@mistakes_of("svm-margin")
def svm_margin(given, steps):
    true = arrays(steps)
    return {
        "alpha.half_dropped": true["alpha"] / 2,
        "alpha.labels_absorbed": true["alpha"] * floats(given.labels),
        "w.labels_left_out": true["alpha"] @ floats(given.samples),
        "b.bias_negated": -true["b"],
        "margin.half_the_margin": 1 / np.linalg.norm(true["w"]),
        "margin.norm_squared": 2 / (true["w"] @ true["w"]),
        "slack.own_label_ignored": np.maximum(0, 1 - true["score"]),
    }


@mistakes_of("svm-soft")
def svm_soft(given, steps):
    w, true = floats(given.w), arrays(steps)
    return {
        "margins.label_left_out": floats(given.samples) @ w + float(given.b),
        "slacks.negative_slacks_kept": 1 - true["margins"],
        "objective.half_dropped": w @ w + float(given.C) * true["hinge"],
        "objective.penalty_left_out": w @ w / 2 + true["hinge"],
        "kinds.every_slack_an_error": np.where(true["slacks"] > 0, 4, true["kinds"]),
    }


@mistakes_of("decision-tree")
def decision_tree(given, steps):
    tables, true = (
        [contingency_matrix(f, given.labels) for f in floats(given.samples).T],
        arrays(steps),
    )
    shares = [table / table.sum(1, keepdims=True) for table in tables]
    return {
        "entropy.natural_logarithm": entropy(np.bincount(given.labels)),
        "conditionals.branches_not_weighted": [entropy(t, base=2, axis=1).mean() for t in tables],
        "conditionals.conditionals_in_nats": true["conditionals"] * np.log(2),
        "gain_root.smallest_gain_chosen": true["gains"].argmin() + 1,
        "ratios.divided_by_label_entropy": true["gains"] / true["entropy"],
        "ratio_root.chosen_by_gain": true["gains"].argmax() + 1,
        "ginis.ginis_not_weighted": [1 - (p**2).sum(1).mean() for p in shares],
        "gini_root.largest_gini_chosen": true["ginis"].argmax() + 1,
    }


@mistakes_of("f-score")
def f_score(given, steps):
    true, a = arrays(steps), float(given.a)
    p, r = true["precision"], true["recall"]
    expected = {
        "baseline.only_true_negatives": true["matrix"][1, 1] / true["matrix"].sum(),
        "precision.recall_for_precision": r,
        "recall.precision_for_recall": p,
        "break_even.no_square_root": true["break_even"] ** 2,
        "break_even.tie_with_weight_on_wrong_term": 1 / true["break_even"],
    }
    for who, pair in {"": [p, r], "rival_": floats(given.rival or [1, 1])}.items():
        for name, weights in {"a_not_squared": [1, a], "weight_on_wrong_term": [a * a, 1]}.items():
            expected[f"{who}f_a.{who}{name}"] = 1 / np.average(1 / np.array(pair), weights=weights)
    return expected


def ranked(given):
    """The positives' scores, falling, the negatives', and (TP, FP) above a threshold."""
    scores, is_positive = floats(given.scores), np.array(given.labels) == given.positive
    positives, negatives = np.sort(scores[is_positive])[::-1], scores[~is_positive]
    return positives, negatives, lambda t: [sum(positives > t), sum(negatives > t)]


@mistakes_of("roc-auc")
def roc_auc(given, steps):
    (positives, negatives, above), true = ranked(given), arrays(steps)
    limit, n = float(given.max_fpr or 0), len(given.scores)
    scores = np.unique(floats(given.scores))[::-1]

    def best(counts, size):
        allowed = [(counts(t)[0], t) for t in scores if counts(t)[1] / size <= limit]
        return max(allowed, default=[None])[-1]

    return {
        "counts.equal_score_rejected": [*map(above, floats(given.thresholds or scores))],
        "points.axes_swapped": true["points"][:, ::-1],
        "points.specificity_for_fpr": abs([1, 0] - true["points"]),
        "points.divided_by_all_samples": true["counts"][:, ::-1] / n,
        "outranked.tie_counted_as_win": [sum(negatives <= score) for score in positives],
        "outranked.tie_counted_as_loss": [sum(negatives < score) for score in positives],
        "auc.area_above_curve": 1 - true["auc"],
        "best_threshold.needless_false_alarms": min(
            (t for t in scores if np.mean(negatives >= t) <= limit), default=None
        ),
        "best_threshold.threshold_score_rejected": best(above, len(negatives)),
        "best_threshold.limit_on_all_samples": best(lambda t: above(t - 1e-9), n),
    }


@mistakes_of("pr-curve")
def pr_curve(given, steps):
    (positives, negatives, above), true = ranked(given), arrays(steps)
    hits, precisions = np.array([sum(positives >= t) for t in positives]), true["step_precisions"]
    return {
        "counts.equal_score_rejected": [*map(above, floats(given.thresholds or []))],
        "precisions.recall_for_precision": true["recalls"],
        "recalls.precision_for_recall": true["precisions"],
        "step_precisions.tied_negative_left_out": hits
        / (hits + [sum(negatives > t) for t in positives]),
        "step_precisions.own_score_rejected": [
            tp / (tp + fp) if tp + fp else 1 for tp, fp in map(above, positives)
        ],
        "step_precisions.step_recalls": hits / len(positives),
        "average_precision.interpolated": np.maximum.accumulate(precisions[::-1]).mean(),
        "average_precision.divided_by_all_samples": precisions.sum() / len(given.scores),
        "shifted_precisions.balance_ignored": true["precisions"],
        "shifted_precisions.recall_for_precision": true["recalls"],
    }
