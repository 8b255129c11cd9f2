"""The core questions, and those nearest to them."""

import numpy as np
from scipy.spatial.distance import cdist, cityblock, sqeuclidean
from sklearn import metrics

from tests.oracles.by_topic.basics import inputs_and_targets
from tests.oracles.by_topic.bayes import formula, logs
from tests.oracles.by_topic.linear import equation, labelled
from tests.oracles.mistakes import mistakes_of
from tests.oracles.registry import Parallel
from tests.support import floats


@mistakes_of("bayes-posterior")
def bayes_posterior(given, _steps):
    priors, once, n = floats(given.priors), floats(given.likelihoods), given.repeats
    posteriors = priors * once**n / (priors @ once**n)
    return {
        "overall_likelihoods.repeats_ignored": once,
        "overall_likelihoods.repeats_added": sum([once] * n),
        "joints.likelihoods_for_joints": once**n,
        "joints.priors_repeated": (priors * once) ** n,
        "evidence.likelihoods_summed": sum(once**n),
        "posteriors.not_normalised": priors * once**n,
        "posteriors.priors_ignored": once**n / sum(once**n),
        "decision.largest_likelihood": once.argmax() + 1,
        "error.chance_of_being_right": posteriors.max(),
        "error.smallest_posterior_only": posteriors.min(),
    }


@mistakes_of("fisher-direction")
def fisher_direction(given, steps):
    a, b, sw = floats(given.class1), floats(given.class2), np.array(steps["sw"])
    gap, ya, yb = a.mean(0) - b.mean(0), a @ steps["w"], b @ steps["w"]
    return {
        "m1.sum_for_mean": a.sum(0),
        "m2.second_sum_for_mean": b.sum(0),
        "sw.covariances_for_scatters": np.cov(a.T, bias=True) + np.cov(b.T, bias=True),
        "sw.not_centred": a.T @ a + b.T @ b,
        "w.mean_difference_alone": Parallel(gap),
        "w.sw_not_inverted": Parallel(sw @ gap),
        "w.inverse_signs": Parallel(signs_kept(sw) @ gap),
        "projected_scatters.projected_variances": [ya.var(), yb.var()],
        "projected_scatters.projections_not_centred": [ya @ ya, yb @ yb],
        "criterion.gap_not_squared": (gap @ steps["w"]) / (steps["w"] @ sw @ steps["w"]),
        "threshold.half_the_gap": (ya.mean() - yb.mean()) / 2,
    }


def signs_kept(matrix):
    """The inverse, but for the signs off its diagonal."""
    return np.linalg.inv(matrix) * (2 * np.eye(len(matrix)) - 1)


@mistakes_of("perceptron-steps")
def perceptron_steps(given, steps):
    samples, labels, rows = labelled(given)
    start, ones = floats(given.start), np.ones(len(rows))

    def run(is_wrong=lambda g: g <= 0, rate=float(given.rate), restarts=False, passes=99):
        a, trace, k = start, [], 0
        for _ in range(passes * len(rows)):
            if updated := is_wrong(rows[k] @ a):
                trace.append([k + 1, *(a := a + rate * rows[k])])
            k = 0 if updated and restarts else (k + 1) % len(rows)
        return trace[:7]  # the lines of the blank

    return {
        "normalised.bias_not_negated": np.c_[samples * labels[:, None], ones],
        "normalised.class2_not_negated": np.c_[samples, ones],
        "criterion.all_samples_summed": -rows.sum(0) @ start,
        "trace.zero_counted_as_right": run(is_wrong=lambda g: g < 0),
        "trace.restarts_from_first": run(restarts=True),
        "trace.rate_ignored": run(rate=1),
        "trace.one_pass_only": run(passes=1),
        "boundary.bias_read_first": equation(np.roll(steps["weights"], -1)),
    }


@mistakes_of("confusion-matrix")
def confusion_matrix(_given, steps):
    (tp, fn), (fp, tn) = steps["matrix"]
    precision, recall = tp / (tp + fp), tp / (tp + fn)
    return {
        "matrix.truth_and_prediction_swapped": [[tp, fp], [fn, tn]],
        "matrix.negative_first": [[tn, fp], [fn, tp]],
        "accuracy.error_rate": (fp + fn) / (tp + fn + fp + tn),
        "precision.recall_for_precision": recall,
        "recall.precision_for_recall": precision,
        "specificity.false_positive_rate": fp / (fp + tn),
        "f1.arithmetic_mean": (precision + recall) / 2,
        "f1.factor_2_left_out": tp / (2 * tp + fp + fn),
    }


@mistakes_of("pca-threshold")
def pca_threshold(given, steps):
    cov = floats(given.cov) if given.cov else np.diag(floats(given.eigenvalues))
    values, threshold = np.linalg.eigvalsh(cov)[::-1], float(given.threshold)
    return {
        "spectrum.unsorted": cov.diagonal(),
        "spectrum.smallest_first": values[::-1],
        "spectrum.diagonal_for_eigenvalues": -np.sort(-cov.diagonal()),
        "ratios.eigenvalues_squared": values**2 / sum(values**2),
        "cumulative.shares_not_accumulated": values / cov.trace(),
        "k.last_below_threshold": sum(values.cumsum() < threshold * cov.trace()),
        "lost.share_kept": values[: steps["k"]].sum() / cov.trace(),
        "lost.one_minus_threshold": 1 - threshold,
    }


@mistakes_of("confusion-multiclass")
def confusion_multiclass(given, _steps):
    pair = given.truth, given.predicted
    p, r, f1, _ = metrics.precision_recall_fscore_support(*pair, average=None)
    return {
        "matrix.truth_and_prediction_swapped": metrics.confusion_matrix(*pair[::-1]),
        "accuracy.error_rate": metrics.zero_one_loss(*pair),
        "precisions.divided_by_rows": r,
        "recalls.divided_by_columns": p,
        "f1s.arithmetic_means": (p + r) / 2,
        "macro_f1.f1_of_the_means": 2 / (1 / p.mean() + 1 / r.mean()),
        "weighted_f1.weighted_by_predictions": np.average(
            f1, weights=np.unique(given.predicted, return_counts=True)[1]
        ),
    }


@mistakes_of("similarity")
def similarity(given, steps):
    x, y = floats(given.x), floats(given.y)
    expected = {
        "lengths.lengths_squared": [x @ x, y @ y],
        "cosine.divided_by_squares": x @ y / (x @ x) / (y @ y),
        "distance.no_square_root": sqeuclidean(x, y),
        "distance.city_block": cityblock(x, y),
    }
    if not given.z:
        return expected
    z, (cosine, distance) = floats(given.z), steps["measures_to_z"]
    rootless = x @ z / (x @ x) / (z @ z)
    return expected | {
        "measures_to_z.z_divided_by_squares": [rootless, distance],
        "measures_to_z.z_distance_squared": [cosine, sqeuclidean(x, z)],
        "measures_to_z.z_without_roots": [rootless, sqeuclidean(x, z)],
        "measures_to_z.z_city_block": [cosine, cityblock(x, z)],
        # A: y by both. B: z by both. C: y by the cosine alone. D: z by the cosine alone.
        "ranking.smaller_cosine_taken_as_nearer": "DCBA"["ABCD".index(steps["ranking"])],
    }


@mistakes_of("least-squares")
def least_squares(given, steps):
    (x, t), w = inputs_and_targets(given.points), np.array(steps["w"])
    rolled, gram = np.roll(x, 1, axis=1), x.T @ x if len(x) >= len(w) else x @ x.T
    expected = {
        "gram.ones_put_first": rolled.T @ rolled,
        "moments.target_sum_first": rolled.T @ t,
        "sample_gram.ones_left_out": x @ x.T - 1,
        "w.determinant_left_out": w * np.linalg.det(gram),
        "w.bias_first": np.roll(w, 1),
        "training_error.sum_not_averaged": sqeuclidean(x @ w, t),
    }
    if given.test:
        x, t = inputs_and_targets(given.test)
        expected["test_error.test_sum_not_averaged"] = sqeuclidean(x @ w, t)
    return expected


@mistakes_of("minimum-distance")
def minimum_distance(given, _steps):
    means, cov, x = map(floats, (given.means, given.cov, given.x))
    inverse = np.linalg.inv(cov)

    def distances(matrix):
        return cdist([x], means, "mahalanobis", VI=matrix)[0]

    return {
        "euclidean.euclidean_squared": cdist([x], means, "sqeuclidean")[0],
        "bisector.through_the_origin": formula(lambda p: (means[0] - means[1]) @ p, len(x)),
        "inverse.inverse_signs": signs_kept(cov),
        "inverse.entries_inverted": np.divide(1, cov, out=0 * cov, where=cov != 0),
        "mahalanobis.mahalanobis_squared": distances(inverse) ** 2,
        "mahalanobis.not_inverted": distances(cov),
        "mahalanobis.cross_terms_dropped": distances(np.diag(inverse.diagonal())),
    }


@mistakes_of("gaussian-linear")
def gaussian_linear(given, _steps):
    means, cov, priors = map(floats, (given.means, given.cov, given.priors))
    halves = np.array([mean @ np.linalg.solve(cov, mean) for mean in means]) / -2
    gap, odds = means[0] - means[1], np.subtract(*logs(priors, given.rounded_logs)[:2])
    return {
        "inverse.inverse_signs": signs_kept(cov),
        "biases.log_priors_dropped": halves,
        "biases.common_logarithm": halves + np.log10(priors),
        "log_ratio.ratio_to_base_ten": np.log10(priors[0] / priors[1]),
        "w.not_inverted": cov @ gap,
        "w0.priors_ignored": halves[0] - halves[1],
        "w0.priors_swapped": halves[0] - halves[1] - odds,
        "discriminant.deviation_for_variance": formula(
            lambda p: gap @ (p - means[:2].mean(0)) / cov[0, 0] ** 0.5 + odds, len(gap)
        ),
        "threshold.midpoint": means[:2].mean(),
    }


@mistakes_of("mle-gaussian")
def mle_gaussian(given, _steps):
    samples = floats(given.samples)
    (n, d), cov = samples.shape, np.atleast_2d(np.cov(samples.T, bias=True))
    expected = {
        "squared_deviations.squares_not_centred": (samples**2).sum(),
        "variance.squares_over_n_minus_1": samples.var(ddof=1),
        "unbiased_variance.variance_scaled_down": samples.var() * (1 - 1 / n),
        "scatter.not_centred": samples.T @ samples,
        "cov.scatter_over_n_minus_1": np.atleast_2d(np.cov(samples.T)),
        "cov.not_divided": cov * n,
        "unbiased_cov.cov_scaled_down": cov * (1 - 1 / n),
    }
    if not given.x:
        return expected
    gap, det = floats(given.x) - samples.mean(0), np.linalg.det(cov)
    square, front = gap @ np.linalg.solve(cov, gap), (2 * np.pi) ** (-d / 2)
    return expected | {
        "squared_mahalanobis.cov_not_inverted": gap @ cov @ gap,
        "density.root_left_out": front / det * np.exp(-square / 2),
        "density.half_left_out": front / det**0.5 * np.exp(-square),
    }


@mistakes_of("hyperplane")
def hyperplane(given, _steps):
    functions = floats(given.functions) if given.functions else None
    plane = floats([*given.w, given.w0]) if functions is None else functions[0] - functions[1]
    added = plane if functions is None else functions.sum(0)
    w, w0, x = plane[:-1], plane[-1], floats(given.x)
    g, length, whole = w @ x + w0, np.linalg.norm(w), np.linalg.norm(plane)
    return {
        "normal.weights_added": added[:-1],
        "bias.biases_added": added[-1],
        "augmented.bias_first": [w0, *w],
        "value.bias_left_out": w @ x,
        "distance.no_square_root": g / length**2,
        "distance.bias_in_the_length": g / whole,
        "distance.value_as_distance": g,
        "distance.sign_dropped": abs(g) / length,
        "origin_distance.bias_as_distance": w0,
        "origin_distance.origin_without_root": w0 / length**2,
        "origin_distance.origin_bias_in_the_length": w0 / whole,
        "origin_distance.origin_sign_dropped": abs(w0) / length,
        "foot.moved_away": x + g / length * w / length,
        "foot.normal_not_unit": x - g / length * w,
        "foot.foot_without_root": x - g / length * w / length**2,
        "foot.foot_bias_in_the_length": x - g / length * w / whole,
    }


@mistakes_of("hmm-forward")
def hmm_forward(given, steps):
    initial, moves = floats(given.initial), floats(given.transitions)
    emitted = floats(given.emissions).T[np.array(given.observations) - 1]
    alpha, beta = (np.array(steps[name])[given.time - 1] for name in ("forward", "backward"))

    def forward(moves, emitted):
        rows = [initial * emitted[0]]
        for chances in emitted[1:]:
            rows.append(rows[-1] @ moves * chances)
        return rows

    def backward(moves, emitted):
        rows = [np.ones(len(moves))]
        for chances in emitted[::-1]:
            rows.append(moves @ (chances * rows[-1]))
        return rows[::-1]

    return {
        "forward.transitions_transposed": forward(moves.T, emitted),
        "forward.first_emission_left_out": forward(moves, [1, *emitted[1:]]),
        "forward.first_symbol_throughout": forward(moves, emitted[[0] * len(emitted)]),
        "probability.largest_for_sum": max(steps["forward"][-1]),
        "backward.transitions_transposed": backward(moves.T, emitted[1:]),
        "backward.own_symbol_used": backward(moves, emitted[:-1]),
        "posterior.later_symbols_ignored": alpha / alpha.sum(),
        "posterior.not_divided": alpha * beta,
    }
