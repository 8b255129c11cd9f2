"""Bayesian decisions, density estimates and sequences."""

import numpy as np
from scipy.stats import norm

from tests.oracles.by_topic.bayes import logs
from tests.oracles.mistakes import arrays, mistakes_of
from tests.oracles.mistakes.core import signs_kept
from tests.support import floats


@mistakes_of("bayes-risk")
def bayes_risk(given, steps):
    priors, likelihoods, loss = map(floats, (given.priors, given.likelihoods, given.loss))
    p, reject = np.array(steps["posteriors"]), [float(given.reject)] if given.reject else []
    expected = {
        "posteriors.not_normalised": priors * likelihoods,
        "posteriors.priors_ignored": likelihoods / likelihoods.sum(),
        "risks.weighted_by_priors": [*loss @ priors, *reject],
        "action.largest_risk": np.argmax(steps["risks"]) + 1,
        "reject_limit.beats_only_the_worst": max(loss @ p),
    }
    if len(loss) == len(p):
        expected["risks.loss_transposed"] = [*p @ loss, *reject]
        expected["risks.posterior_of_the_action"] = [*loss.sum(1) * p, *reject]
    if loss.shape == (2, 2):
        ((a, b), (c, d)), odds = loss, priors[1] / priors[0]
        expected |= {
            "threshold.priors_upside_down": (b - d) / (c - a) / odds,
            "threshold.right_decisions_free": b / c * odds,
            "threshold.threshold_loss_transposed": (c - d) / (b - a) * odds,
            "threshold.threshold_without_priors": (b - d) / (c - a),
            "loss_ratio.ratio_upside_down": p[1] / p[0],
            "loss_ratio.ratio_of_priors": 1 / odds,
        }
    return expected


def tail(z, given):
    return norm.sf(z).round(4 if given.tabled else 15)


@mistakes_of("gaussian-error")
def gaussian_error(given, steps):
    means, cov, true = floats(given.means), floats(given.cov), arrays(steps)
    r, errors = true["distance"], true["class_errors"]
    return {
        "inverse.inverse_signs": signs_kept(cov),
        "distance.not_rooted": r**2,
        "distance.variance_for_deviation": np.ptp(means) / cov[0, 0],
        "threshold.midpoint": means.mean(),
        "threshold.priors_swapped": means.mean()
        + cov[0, 0]
        * np.subtract(*logs(floats(given.priors), given.tabled))
        / np.subtract(*means[:, 0]),
        "class_errors.priors_ignored": [tail(r / 2, given)] * 2,
        "class_errors.wrong_tail": 1 - errors,
        "error.errors_added": errors.sum(),
        "error.distance_not_halved": tail(r, given),
    }


@mistakes_of("neyman-pearson")
def neyman_pearson(given, steps):
    (m1, m2), variance, true = floats(given.means), float(given.variance), arrays(steps)
    alpha, spread = float(given.alpha), variance**0.5
    z, halved = norm.isf([alpha, alpha / 2]).round(2 if given.tabled else 15)
    return {
        "threshold.two_sided": m1 + halved * spread,
        "threshold.variance_for_deviation": m1 + z * variance,
        "threshold.other_error_fixed": m2 - z * spread,
        "detection.alpha_ignored": tail((m1 - m2) / spread, given),
        "detection.wrong_tail": true["miss"],
        "miss.complement_of_alpha": 1 - alpha,
        "ratio.ratio_upside_down": 1 / true["ratio"],
        "ratio.half_dropped": true["ratio"] ** 2,
        "matching_prior.other_prior": 1 - true["matching_prior"],
        "needed_mean.wrong_side": 2 * true["threshold"] - true["needed_mean"],
    }


@mistakes_of("naive-bayes")
def naive_bayes(given, steps):
    samples, x, labels = floats(given.samples), floats(given.x), np.array(given.labels)
    sizes, added = np.bincount(labels)[1:, None], float(given.smoothing)
    tops = np.array([(samples[labels == k] == x).sum(0) for k in np.unique(labels)]) + added
    return {
        "priors.priors_not_smoothed": sizes[:, 0] / len(labels),
        "conditionals.denominator_not_enlarged": tops / sizes,
        "conditionals.classes_for_values": tops / (sizes + len(sizes) * added),
        "conditionals.over_all_samples": tops
        / (len(labels) + np.vstack([samples, x]).max(0) * added),
        "joints.priors_left_out": np.prod(steps["conditionals"], axis=1),
        "posteriors.not_normalised": steps["joints"],
        "decision.smallest_chosen": np.argmin(steps["posteriors"]) + 1,
    }


@mistakes_of("bayes-estimation")
def bayes_estimation(given, steps):
    x, (first, second), true = floats(given.samples), floats(given.prior), arrays(steps)
    if given.family == "bernoulli":
        return {
            "posterior.trials_for_zeros": [first + x.sum(), second + len(x)],
            "estimate.mode_for_mean": true["map"],
            "map.mean_for_mode": true["estimate"],
        }
    noise, centres = float(given.variance), [x.mean(), first]
    once = np.array([1 / noise, 1 / second])
    return {
        "posterior.size_left_out": [np.average(centres, weights=once), 1 / once.sum()],
        "posterior.weights_swapped": [
            np.average(centres, weights=[noise, len(x) * second]),
            true["posterior"][1],
        ],
        "predictive_variance.doubt_left_out": noise,
        "predictive.estimate_plugged_in": norm.pdf(
            float(given.x or 0), true["estimate"], noise**0.5
        ),
        "more_samples.total_for_extra": true["more_samples"] + len(x),
    }


@mistakes_of("gmm-em")
def gmm_em(given, steps):
    x, shares = floats(given.samples), floats(given.supplied or steps["responsibilities"])
    weights, means, variances = (
        floats(v)[:, None] for v in (given.weights, given.means, given.variances)
    )
    densities, too_wide = (
        norm.pdf(x, means, variances**0.5),
        weights * norm.pdf(x, means, variances),
    )
    return {
        "responsibilities.weights_left_out": densities / densities.sum(0),
        "responsibilities.variance_squared": too_wide / too_wide.sum(0),
        "responsibilities.not_normalised": weights * densities,
        "new_means.means_over_n": shares @ x / len(x),
        "new_variances.old_means_used": np.average((x - means) ** 2, 1, shares),
        "new_variances.variances_over_n": shares.mean(1) * steps["new_variances"],
    }


@mistakes_of("knn-density")
def knn_density(given, steps):
    true, (n, d), k = arrays(steps), given.samples.shape, given.k
    sizes = np.bincount(given.labels)[1:] if given.labels else n
    return {
        "distances.root_left_out": true["distances"] ** 2,
        "radius.not_sorted": true["distances"][k - 1],
        "volume.radius_for_width": true["volume"] / 2**d,
        "volume.length_for_area": 2 * true["radius"],
        "density.size_left_out": k / true["volume"],
        "density.last_neighbour_left_out": (k - 1) / n / true["volume"],
        "joints.class_size_for_total": true["joints"] * n / sizes,
        "joints.joints_without_size": true["joints"] * n,
    }


@mistakes_of("parzen")
def parzen(given, steps):
    true, (n, d), h = arrays(steps), given.samples.shape, float(given.h)
    u, density = true["scaled"], true["density"]
    return {
        "scaled.not_scaled": u * h,
        "inside.window_twice_as_wide": np.flatnonzero(u <= 1) + 1,
        "contributions.constant_left_out": np.exp(-(u**2) / 2),
        "contributions.half_left_out": np.exp(-(u**2)) / (2 * np.pi) ** (d / 2),
        "density.volume_left_out": density * h**d,
        "density.size_left_out": density * n,
        "density.width_for_volume": density * h**d / h,
        "density.volume_twice_as_wide": density / 2**d,
    }


@mistakes_of("hmm-viterbi")
def hmm_viterbi(given, steps):
    moves, delta = floats(given.transitions), np.array(steps["delta"])
    emitted = floats(given.emissions).T[np.array(given.observations) - 1]

    def table(moves, emitted, combine=np.max):
        rows = [floats(given.initial) * emitted[0]]
        for chances in emitted[1:]:
            rows.append(combine(rows[-1][:, None] * moves, 0) * chances)
        return rows

    return {
        "delta.transitions_transposed": table(moves.T, emitted),
        "delta.first_emission_left_out": table(moves, [1, *emitted[1:]]),
        "delta.first_symbol_throughout": table(moves, emitted[[0] * len(emitted)]),
        "delta.sum_for_largest": table(moves, emitted, np.sum),
        "pointers.transition_ignored": [[row.argmax() + 1] * len(moves) for row in delta[:-1]],
        "path.best_state_at_each_time": delta.argmax(1) + 1,
        "probability.last_row_added": delta[-1].sum(),
    }
