"""Feature selection and extraction, from scikit-learn, scipy and the definitions."""

from itertools import combinations
from math import factorial

import numpy as np
from scipy import integrate, stats
from scipy.linalg import eigh
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from tests.oracles.registry import Function, Groups, oracle
from tests.support import floats


@oracle("pca-projection", 24)
def pca_projection(given, steps):
    samples = floats(given.samples)
    scale = samples.std(0, ddof=1) if given.standardize else 1
    data = (samples - samples.mean(0)) / scale
    model, first = PCA().fit(data), PCA(1).fit(data)
    sign = np.sign(model.components_[0] @ steps["axis"])
    restored = first.inverse_transform(first.transform(data))[0]
    return {
        "mean": samples.mean(0),
        "deviations": scale,
        "centred": data,
        "cov": np.atleast_2d(np.cov(data.T)),
        "spectrum": model.explained_variance_,
        "share": model.explained_variance_ratio_[0],
        "axis": sign * model.components_[0],
        "projections": sign * model.transform(data)[:, 0],
        "reconstruction": restored * scale + samples.mean(0),
    }


@oracle("pca-threshold", count=150)
def pca_threshold(given, steps):
    cov = floats(given.cov) if given.cov else np.diag(floats(given.eigenvalues))
    half = np.linalg.cholesky(cov).T * np.sqrt(len(cov) - 0.5)
    samples = np.vstack([half, -half])  # their sample covariance is `cov`
    model, kept = PCA().fit(samples), PCA(float(given.threshold), svd_solver="full").fit(samples)
    return {
        "spectrum": model.explained_variance_,
        "ratios": model.explained_variance_ratio_,
        "cumulative": model.explained_variance_ratio_.cumsum(),
        "k": kept.n_components_,
        "lost": 1 - kept.explained_variance_ratio_.sum(),
    }


@oracle("kl-transform", 24)
def kl_transform(given, steps):
    samples, sizes = np.vstack([floats(c) for c in given.classes]), list(map(len, given.classes))
    weights = np.repeat(floats(given.priors) / sizes, sizes)
    _, singular, axes = np.linalg.svd(samples * np.sqrt(weights)[:, None])
    axis = axes[0] * np.sign(axes[0] @ steps["axis"])
    errors = ((samples - np.outer(samples @ axis, axis)) ** 2).sum(1)
    return {
        "matrix": np.einsum("n,ni,nj->ij", weights, samples, samples),
        "spectrum": singular**2,
        "axis": axis,
        "projections": samples @ axis,
        "error": weights @ errors,
        "first_error": errors[0],
    }


@oracle("scatter-criteria", 18)
def scatter_criteria(given, steps):
    classes, priors = [floats(c) for c in given.classes], given.priors and floats(given.priors)
    labels = np.repeat(range(len(classes)), list(map(len, classes)))
    model = LinearDiscriminantAnalysis(solver="lsqr", priors=priors).fit(np.vstack(classes), labels)
    sw = model.covariance_
    sb = np.atleast_2d(np.cov(model.means_.T, aweights=model.priors_, bias=True))
    roots = eigh(sb, sw, eigvals_only=True)
    return {
        "means": model.means_,
        "mean": model.priors_ @ model.means_,
        "sw": sw,
        "sb": sb,
        "j1": np.trace(sw + sb),
        "j2": roots.sum(),
        "j3": np.log(roots).sum() if len(classes) > len(sw) else None,
        "j4": np.trace(sb) / np.trace(sw),
        "j5": np.prod(1 + roots),
    }


@oracle("distribution-distance", 24)
def distribution_distance(given, steps):
    s = float(given.s)
    if given.p1:
        log1, log2, total = np.log(floats(given.p1)), np.log(floats(given.p2)), np.sum
    else:
        x, deviations = np.linspace(-40, 40, 4001), np.sqrt(floats(given.variances))
        log1, log2 = stats.norm.logpdf(x, floats(given.means)[:, None], deviations[:, None])

        def total(values):
            return integrate.trapezoid(values, x)

    p1, p2, log_ratio = np.exp(log1), np.exp(log2), log1 - log2
    roots, powers = np.exp((log1 + log2) / 2), np.exp(s * log1 + (1 - s) * log2)
    return {
        "roots": roots,
        "powers": powers,
        "bhattacharyya": -np.log(total(roots)),
        "chernoff": -np.log(total(powers)),
        "bound": np.sqrt(floats(given.priors).prod()) * total(roots),
        "log_ratios": log_ratio,
        "log_ratio": Function(("x",), lambda at: np.interp(at, x, log_ratio)),
        "expectations": [total(p1 * log_ratio), total(p2 * log_ratio)],
        "divergence": total((p1 - p2) * log_ratio),
    }


def table_of(given):
    return {frozenset(s): float(j) for s, j in zip(given.subsets, given.values, strict=True)}


@oracle("branch-and-bound", 24)
def branch_and_bound(given, steps):
    table, everything = table_of(given), frozenset().union(*given.subsets)
    depth = len(everything) - given.keep
    paths = {path[:n] for path in combinations(sorted(everything), depth) for n in range(depth + 1)}
    number = {path: i for i, path in enumerate(sorted(paths, key=lambda p: (len(p), p)))}
    bounds, pruned, evaluated = [], [], []

    def explore(parent):
        for path in sorted((p for p in paths if p and p[:-1] == parent), reverse=True):
            value = table[everything - set(path)]
            evaluated.append(path)
            if bounds and value <= bounds[-1][1]:
                pruned.extend([number[path]] if len(path) < depth else [])
            elif len(path) == depth:
                bounds.append([number[path], value])
            else:
                explore(path)

    explore(())
    leaves = [subset for subset in table if len(subset) == given.keep]
    count, keep = given.larger or (1, 1)
    return {
        "exhaustive": len(leaves),
        "bounds": bounds,
        "pruned": Groups(pruned),
        "evaluated": len(evaluated),
        "best": Groups(max(leaves, key=table.get)),
        "exhaustive_larger": factorial(count) // factorial(keep) // factorial(count - keep),
    }


def greedy(table, subset, changes):
    """Goes to the best subset one larger (+) or smaller (-), once for each sign."""
    rows = []
    for sign in changes:
        size = len(subset) + (1 if sign == "+" else -1)
        best = max((s for s in table if len(s) == size and len(s ^ subset) == 1), key=table.get)
        rows.append([*best ^ subset, table[best]])
        subset = best
    return rows, sorted(subset)


@oracle("sequential-search", 24)
def sequential_search(given, steps, changes=None):
    changes = changes or "++-" * given.keep
    table, everything = table_of(given), frozenset().union(*given.subsets)
    start = frozenset() if changes[0] == "+" else everything
    runs = {
        "forward": greedy(table, frozenset(), "+" * given.keep),
        "backward": greedy(table, everything, "-" * (len(everything) - given.keep)),
        "plus_minus": greedy(table, start, changes),
    }
    sized = [subset for subset in table if len(subset) == given.keep]
    by_singles = max(sized, key=lambda subset: sum(table[frozenset([i])] for i in subset))
    best = max(sized, key=table.get)
    return {
        **{name: rows for name, (rows, _) in runs.items()},
        **{f"{name}_subset": subset for name, (_, subset) in runs.items()},
        "individual": Groups(by_singles),
        "optimal": Groups(best),
        "shortfall": table[best] - table[frozenset(runs["forward"][1])],
    }
