"""Separability, projections and fuzzy clusters."""

import numpy as np
from scipy.spatial.distance import cdist
from scipy.stats import norm

from tests.oracles.mistakes import arrays, mistakes_of
from tests.oracles.registry import Function, Near, Parallel
from tests.support import floats


@mistakes_of("distribution-distance")
def distribution_distance(given, steps):
    s, true = float(given.s), arrays(steps)
    expected = {
        "bound.priors_not_rooted": floats(given.priors).prod() * np.exp(-true["bhattacharyya"]),
        "divergence.minus_log_taken": -np.log(true["divergence"]),
    }
    for step, prefix in {"bhattacharyya": "", "chernoff": "chernoff_"}.items():
        expected[f"{step}.{prefix}minus_left_out"] = -true[step]
    if given.p1:
        p1, p2 = floats(given.p1), floats(given.p2)
        return expected | {
            "roots.no_square_root": p1 * p2,
            "bhattacharyya.overlap_for_distance": np.sqrt(p1 * p2).sum(),
            "powers.exponents_swapped": p2**s * p1 ** (1 - s),
            "chernoff.chernoff_overlap": (p1**s * p2 ** (1 - s)).sum(),
            "log_ratios.common_logarithm": np.log10(p1 / p2),
            "divergence.one_direction_only": p1 @ np.log(p1 / p2),
        }
    means, (v1, v2), grid = floats(given.means), floats(given.variances), np.linspace(-60, 60, 1201)
    first, second = (norm(mean, v**0.5).logpdf for mean, v in zip(means, (v1, v2), strict=True))
    swapped = np.trapezoid(np.exp((1 - s) * first(grid) + s * second(grid)), grid)
    gap = np.subtract(*means) ** 2
    return expected | {
        "bhattacharyya.variance_term_dropped": gap / 4 / (v1 + v2),
        "chernoff.variances_swapped": Near(-np.log(swapped), 1e-7),
        "chernoff.chernoff_variance_term_dropped": s * (1 - s) / 2 * gap / ((1 - s) * v1 + s * v2),
        "log_ratio.normalisers_dropped": Function(
            ("x",), lambda x: first(x) - second(x) - np.log(v2 / v1) / 2
        ),
        "expectations.evaluated_at_means": first(means) - second(means),
        "divergence.one_direction_only": true["expectations"][0],
        "divergence.expectations_added": true["expectations"].sum(),
    }


@mistakes_of("scatter-criteria")
def scatter_criteria(given, steps):
    classes, true = [floats(own) for own in given.classes], arrays(steps)
    sizes, means, sw, sb = np.array([*map(len, classes)]), true["means"], true["sw"], true["sb"]
    priors, ones = (
        floats(given.priors) if given.priors else sizes / sizes.sum(),
        np.ones(len(sizes)),
    )
    covs = np.stack([np.atleast_2d(np.cov(own.T, bias=True)) for own in classes], -1)
    gaps = np.stack([np.outer(gap, gap) for gap in means - true["mean"]], -1)
    return {
        "mean.means_not_weighted": means.mean(0),
        "sw.plain_sum_of_scatters": covs @ sizes,
        "sw.covariances_not_weighted": covs @ ones,
        "sw.covariances_weighted_equally": covs.mean(-1),
        "sw.divided_by_one_less": covs @ (priors * sizes / (sizes - 1)),
        "sb.gaps_not_weighted": gaps @ ones,
        "sb.gaps_weighted_equally": gaps.mean(-1),
        "sb.gaps_weighted_by_sizes": gaps @ sizes,
        "sb.fisher_form": np.outer(means[0] - means[1], means[0] - means[1]),
        "j1.all_entries_summed": (sw + sb).sum(),
        "j2.sw_not_inverted": np.trace(sw @ sb),
        "j2.ratio_of_traces": np.trace(sb) / np.trace(sw),
        "j2.product_entries_summed": np.linalg.solve(sw, sb).sum(),
        "j3.logarithm_left_out": np.exp(true["j3"]),
        "j4.upside_down": np.trace(sw) / np.trace(sb),
        "j4.ratio_of_entry_sums": sb.sum() / sw.sum(),
        "j5.determinants_added": 1 + np.linalg.det(sb) / np.linalg.det(sw),
    }


def eigen_mistakes(matrix, axis):
    return {
        "spectrum.diagonal_for_eigenvalues": np.sort(np.diag(matrix))[::-1],
        "axis.smallest_eigenvalue": Parallel(np.linalg.eigh(matrix)[1][:, 0]),
        "axis.not_unit_length": Parallel(axis),
    }


@mistakes_of("kl-transform")
def kl_transform(given, steps):
    classes, priors, true = (
        [floats(own) for own in given.classes],
        floats(given.priors),
        arrays(steps),
    )
    samples, centre = np.vstack(classes), priors @ [own.mean(0) for own in classes]
    return eigen_mistakes(true["matrix"], true["axis"]) | {
        "matrix.centred_first": true["matrix"] - np.outer(centre, centre),
        "matrix.priors_ignored": samples.T @ samples / len(samples),
        "matrix.not_averaged": np.stack([own.T @ own for own in classes], -1) @ priors,
        "error.kept_for_lost": true["spectrum"][0],
        "first_error.error_not_squared": true["first_error"] ** 0.5,
    }


@mistakes_of("pca-projection")
def pca_projection(given, steps):
    samples, true = floats(given.samples), arrays(steps)
    x, n, variances = true["centred"], len(samples), samples.var(0, ddof=1)
    return eigen_mistakes(true["cov"], true["axis"]) | {
        "deviations.variances_for_deviations": variances,
        "deviations.deviations_over_n": samples.std(0),
        "centred.divided_by_variances": (samples - samples.mean(0)) / variances,
        "cov.divided_by_n": x.T @ x / n,
        "cov.not_divided": x.T @ x,
        "cov.not_centred": samples.T @ samples / (n - 1),
        "projections.raw_samples_projected": samples @ true["axis"],
        "share.smallest_share": true["spectrum"][-1] / true["spectrum"].sum(),
        "reconstruction.mean_not_restored": true["projections"][0] * true["axis"],
    }


@mistakes_of("fuzzy-c-means")
def fuzzy_c_means(given, steps):
    x, u, b = floats(given.samples), floats(given.memberships), float(given.fuzziness)
    squared = floats(steps["distances"])

    def shares(power):
        return squared**power / (squared**power).sum(0)

    return {
        "centres.weights_not_raised": [np.average(x, 0, row) for row in u],
        "centres.weights_squared": [np.average(x, 0, row) for row in u**2],
        "centres.divided_by_count": u**b @ x / len(x),
        "distances.root_taken": cdist(steps["centres"], x),
        "new_memberships.not_inverted": shares(1 / (b - 1)),
        "new_memberships.distances_not_squared": shares(-0.5 / (b - 1)),
        "new_memberships.exponent_left_out": shares(-1),
        "objective.hard_criterion": squared.min(0).sum(),
        "objective.memberships_not_raised": (u * squared).sum(),
        "objective.memberships_squared": (u**2 * squared).sum(),
    }
