"""Bayesian decisions, from scipy's densities, scikit-learn, root finding and the definitions."""

import numpy as np
from scipy import stats
from scipy.optimize import brentq
from scipy.spatial.distance import cdist
from sklearn.naive_bayes import BernoulliNB, CategoricalNB

from tests.oracles.registry import Function, Near, oracle
from tests.support import floats


def formula(function, dimension, **options):
    names = ("x",) if dimension == 1 else tuple(f"x{i + 1}" for i in range(dimension))
    return Function(names, lambda *point: function(np.array(point)), domain=(-3, 3), **options)


def logs(numbers, rounded):
    return np.log(numbers).round(2) if rounded else np.log(numbers)


def log_joints(means, covs, constants):
    classes = [stats.multivariate_normal(m, cov) for m, cov in zip(means, covs, strict=True)]
    return lambda x: np.array([normal.logpdf(x) for normal in classes]) + constants


@oracle("bayes-posterior", count=150)
def posterior(given, _steps):
    classes, seen = len(given.priors), np.ones((1, given.repeats))
    model = BernoulliNB(class_prior=floats(given.priors))
    model.fit(np.repeat(seen, classes, axis=0), range(1, classes + 1))
    model.feature_log_prob_ = np.log(floats(given.likelihoods))[:, None] * seen
    joints, posteriors = (
        np.exp(model.predict_joint_log_proba(seen)[0]),
        model.predict_proba(seen)[0],
    )
    return {
        "overall_likelihoods": stats.binom.pmf(
            given.repeats, given.repeats, floats(given.likelihoods)
        ),
        "joints": joints,
        "evidence": joints.sum(),
        "posteriors": posteriors,
        "decision": model.predict(seen)[0],
        "error": np.sort(posteriors)[:-1].sum(),
    }


@oracle("bayes-risk", count=42)
def risk(given, _steps):
    priors, likelihoods, loss = map(floats, (given.priors, given.likelihoods, given.loss))

    def risks_for(likelihoods, loss):
        return [np.average(row, weights=priors * likelihoods) for row in loss]

    def balance(case):
        return brentq(lambda value: np.subtract(*risks_for(*case(value))), 1e-6, 1e4)

    risks = risks_for(likelihoods, loss) + ([] if given.reject is None else [float(given.reject)])
    expected = {
        "joints": priors * likelihoods,
        "posteriors": risks_for(likelihoods, np.eye(len(priors))),
        "decision": np.argmin(risks_for(likelihoods, 1 - np.eye(len(priors)))) + 1,
        "risks": risks,
        "action": np.argmin(risks) + 1,
        "reject_limit": min(risks[: len(loss)]),
    }
    if loss.shape == (2, 2):
        expected["threshold"] = balance(lambda ratio: ([ratio, 1], loss))
        expected["loss_ratio"] = balance(lambda ratio: (likelihoods, [[2, 1 + ratio], [3, 1]]))
    return expected


@oracle("gaussian-linear", count=24)
def linear(given, _steps):
    means, cov, x = map(floats, (given.means, given.cov, given.x))
    log_priors, origin = logs(floats(given.priors), given.rounded_logs), np.zeros(len(x))
    joints = log_joints(means, [cov] * len(means), log_priors)
    shared = stats.multivariate_normal(origin, cov)

    def gap(point):
        return np.subtract(*joints(point)[:2])

    return {
        "inverse": np.linalg.inv(cov),
        "weights": np.linalg.solve(cov, means.T).T,
        "biases": joints(origin) - shared.logpdf(origin),
        "log_ratio": log_priors[0] - log_priors[1],
        "w": [gap(axis) - gap(origin) for axis in np.eye(len(x))],
        "w0": gap(origin),
        "discriminant": formula(gap, len(x)),
        "boundary": formula(gap, len(x)),
        "threshold": brentq(gap, -100, 100) if len(x) == 1 else None,
        "score": gap(x),
        "scores": joints(x) - shared.logpdf(x),
        "decision": joints(x).argmax() + 1,
    }


@oracle("gaussian-quadratic", count=15)
def quadratic(given, _steps):
    means, covs, x = map(floats, (given.means, given.covs, given.x))
    d, inverses, sizes = len(x), np.linalg.inv(covs), np.linalg.det(covs)
    rounding = (np.log(sizes) - logs(sizes, given.rounded_logs)) / 2
    added = logs(floats(given.priors), given.rounded_logs) + rounding + d / 2 * np.log(2 * np.pi)
    g = log_joints(means, covs, added)

    def gap(point):
        return np.subtract(*g(point)[:2])

    expected = {
        "inverse1": inverses[0],
        "inverse2": inverses[1],
        "constants": [g(mean)[i] for i, mean in enumerate(means)],
        "g1": formula(lambda point: g(point)[0], d),
        "g2": formula(lambda point: g(point)[1], d),
        "discriminant": formula(gap, d),
        "boundary": formula(gap, d),
        "scores": g(x),
        "decision": g(x).argmax() + 1,
    }
    if d == 1:
        fitted = np.polyfit([-1, 0, 1], [gap(t) for t in (-1, 0, 1)], 2)
        expected["thresholds"] = np.sort(np.roots(fitted))
    if d == 2:
        signs = np.sign(np.linalg.eigvalsh(inverses[0] - inverses[1]).round(9))
        expected["shape"] = {1: "B", 0: "C", -1: "D"}[signs.prod()]
    return expected


@oracle("minimum-distance", count=30)
def distances(given, _steps):
    means, cov, x = map(floats, (given.means, given.cov, given.x))
    euclidean, inverse = cdist([x], means)[0], np.linalg.inv(cov)
    return {
        "euclidean": euclidean,
        "euclidean_class": euclidean.argmin() + 1,
        "bisector": formula(
            lambda p: np.diff(cdist([p], means[:2], "sqeuclidean"))[0, 0] / 2, len(x)
        ),
        "inverse": inverse,
        "mahalanobis": cdist([x], means, "mahalanobis", VI=inverse)[0],
        "mahalanobis_class": log_joints(means, [cov] * len(means), 0)(x).argmax() + 1,
    }


def density(corners, x):
    low, width = corners[0], corners[-1] - corners[0]
    if len(corners) == 2:
        return stats.uniform.pdf(x, low, width)
    return stats.triang.pdf(x, (corners[1] - low) / width, low, width)


@oracle("bayes-error", count=21)
def overlap(given, _steps):
    priors, densities = floats(given.priors), list(map(floats, given.densities))
    grid = np.arange(min(map(min, densities)) + 1e-4, max(map(max, densities)), 2e-4)
    curves = np.array([density(corners, grid) for corners in densities])
    weighted = priors[:, None] * curves
    decided = weighted.argmax(axis=0)
    changes = grid[1:][np.diff(decided) != 0]
    tried = np.where(grid < float(given.trial or 0), weighted[1], weighted[0])
    return {
        "heights": Near(curves.max(axis=1), 1e-3),
        "threshold": Near(changes[0], 1e-3),
        "thresholds": Near(changes, 1e-3),
        "class_errors": Near([c[decided != i].sum() * 2e-4 for i, c in enumerate(curves)], 1e-3),
        "error": Near(1 - weighted.max(axis=0).sum() * 2e-4, 1e-6),
        "trial_error": Near(tried.sum() * 2e-4, 1e-6),
    }


@oracle("gaussian-error", count=30)
def gaussian_error(given, _steps):
    """Projects on the Fisher direction, and finds the crossing there by search."""
    means, cov, priors = map(floats, (given.means, given.cov, given.priors))
    axis = np.linalg.solve(cov, means[1] - means[0])
    centres, spread = means @ axis, np.sqrt(axis @ cov @ axis)
    joints = log_joints(centres, [spread**2] * 2, logs(priors, given.tabled))
    cut = brentq(lambda t: np.subtract(*joints(t)), -1e3, 1e3)
    errors = np.array(
        [stats.norm.sf(cut, centres[0], spread), stats.norm.cdf(cut, centres[1], spread)]
    ).round(4 if given.tabled else 15)
    return {
        "inverse": np.linalg.inv(cov),
        "distance": cdist(means[:1], means[1:], "mahalanobis", VI=np.linalg.inv(cov))[0, 0],
        "threshold": cut / axis[0] if len(axis) == 1 else None,
        "class_errors": errors,
        "error": priors @ errors,
    }


@oracle("neyman-pearson", count=30)
def neyman_pearson(given, _steps):
    means, spread = floats(given.means), float(given.variance) ** 0.5
    rates = floats([given.alpha, given.beta or given.alpha])
    z_alpha, z_beta = stats.norm.isf(rates).round(2 if given.tabled else 15)
    cut = means[0] + z_alpha * spread
    miss = stats.norm.cdf(cut, means[1], spread).round(4 if given.tabled else 15)
    first, second = stats.norm.pdf(cut, means, spread)
    return {
        "threshold": cut,
        "detection": 1 - miss,
        "miss": miss,
        "ratio": second / first,
        "matching_prior": brentq(lambda p: p * first - (1 - p) * second, 0, 1),
        "needed_mean": cut + z_beta * spread,
    }


@oracle("naive-bayes", count=30)
def naive_bayes(given, _steps):
    samples, x = (floats(values).astype(int) - 1 for values in (given.samples, given.x))
    sizes = np.bincount(given.labels)[1:] + float(given.smoothing)
    priors = sizes / sizes.sum()  # scikit-learn does not smooth these
    model = CategoricalNB(alpha=float(given.smoothing) or 1e-12, class_prior=priors)
    model.fit(samples, given.labels)
    columns = [table[:, value] for table, value in zip(model.feature_log_prob_, x, strict=True)]
    return {
        "priors": priors,
        "conditionals": np.exp(columns).T,
        "joints": np.exp(model.predict_joint_log_proba([x])[0]),
        "posteriors": model.predict_proba([x])[0],
        "decision": model.predict([x])[0],
    }


@oracle("bayes-network", count=24)
def network(given, _steps):
    """Builds the whole joint distribution as a tensor, with an axis a variable."""
    operands, variables = [], list(range(1, len(given.parents) + 1))
    for variable, parents, table in zip(variables, given.parents, given.tables, strict=True):
        true = floats(table).reshape([2] * len(parents))
        operands += [np.stack([true, 1 - true], axis=-1), [*parents, variable]]
    joint, seen = np.einsum(*operands, variables), dict(given.observed)
    for variable, value in seen.items():
        joint = joint.take([value - 1], axis=variable - 1)
    joints = np.einsum(joint, variables, [given.query])
    return {
        "factorised": joint.flat[0],
        "joints": joints,
        "evidence": joint.sum(),
        "posteriors": joints / joint.sum(),
    }
