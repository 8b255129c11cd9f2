"""Feature selection and extraction against scikit-learn, scipy and the definitions."""

import re
from itertools import combinations
from types import SimpleNamespace

import numpy as np
import pytest
from scipy import integrate, stats
from scipy.linalg import eigh
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

import examgen
from examgen.language import ExamgenError
from tests.support import assert_close, assert_parallel, floats, solved, variants

COUNT = 42


def check_pca(samples, standardize, steps):
    scale = samples.std(0, ddof=1) if standardize else 1
    data = (samples - samples.mean(0)) / scale
    model = PCA().fit(data)
    assert_close(steps["mean"], samples.mean(0))
    if standardize:
        assert_close(steps["deviations"], scale)
    assert_close(steps["centred"], data)
    assert_close(steps["cov"], np.atleast_2d(np.cov(data.T)))
    assert_close(steps["spectrum"], model.explained_variance_)
    assert_close(steps["share"], model.explained_variance_ratio_[0])
    sign = np.sign(model.components_[0] @ steps["axis"])
    assert_close(steps["axis"], sign * model.components_[0])
    assert_close(steps["projections"], sign * model.transform(data)[:, 0])
    first = PCA(1).fit(data)
    restored = first.inverse_transform(first.transform(data))[0] * scale + samples.mean(0)
    assert_close(steps["reconstruction"], restored)


def test_projection_matches_scikit_learn():
    for given, steps in variants("pca-projection", COUNT):
        check_pca(floats(given.samples), given.standardize, steps)


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("dimension", [1, 2, 3, 5])
def test_projection_in_any_dimension(dimension, standardize):
    samples = np.random.default_rng(dimension).integers(-9, 9, (12, dimension))
    steps = solved("pca-projection", samples=samples.tolist(), standardize=standardize)
    check_pca(samples, standardize, steps)


def test_uncorrelated_features_give_a_coordinate_axis():
    steps = solved("pca-projection", samples=[[1, 0], [-1, 0], [0, 3], [0, -3]])
    assert_parallel(steps["axis"], [0, 1])


def check_scatter(classes, priors, steps):
    labels = np.repeat(range(len(classes)), [len(members) for members in classes])
    model = LinearDiscriminantAnalysis(solver="lsqr", priors=priors).fit(np.vstack(classes), labels)
    sw = model.covariance_
    sb = np.atleast_2d(np.cov(model.means_.T, aweights=model.priors_, bias=True))
    roots = eigh(sb, sw, eigvals_only=True)
    assert_close(steps["means"], model.means_)
    assert_close(steps["mean"], model.priors_ @ model.means_)
    assert_close(steps["sw"], sw)
    assert_close(steps["sb"], sb)
    assert_close(
        [steps[name] for name in ("j1", "j2", "j4", "j5")],
        [np.trace(sw + sb), roots.sum(), np.trace(sb) / np.trace(sw), np.prod(1 + roots)],
    )
    if len(classes) > len(sw):
        assert_close(steps["j3"], np.log(roots).sum())
    else:
        assert steps["j3"] is None


def test_scatter_criteria_match_linear_discriminant_analysis():
    for given, steps in variants("scatter-criteria", COUNT):
        priors = floats(given.priors) if given.priors else None
        check_scatter([floats(members) for members in given.classes], priors, steps)


@pytest.mark.parametrize(("count", "dimension"), [(2, 1), (3, 3), (5, 4)])
def test_scatter_criteria_in_any_dimension(count, dimension):
    rng = np.random.default_rng(count)
    classes = [rng.integers(-9, 9, (4 + i, dimension)) for i in range(count)]
    check_scatter(classes, None, solved("scatter-criteria", classes=[c.tolist() for c in classes]))


def check_discrete(p1, p2, s, steps):
    assert_close(steps["roots"], stats.gmean([p1, p2]))
    assert_close(steps["powers"], stats.gmean([p1, p2], weights=[[s], [1 - s]]))
    assert_close(np.exp(-steps["bhattacharyya"]), np.sqrt(p1) @ np.sqrt(p2))
    assert_close(np.exp(-steps["chernoff"]), p2 @ (p1 / p2) ** s)
    assert_close(steps["log_ratios"], np.log(p1) - np.log(p2))
    assert_close(steps["divergence"], stats.entropy(p1, p2) + stats.entropy(p2, p1))


def check_gaussian(means, variances, s, steps):
    x = np.linspace(-40, 40, 4001)
    log1, log2 = stats.norm.logpdf(x, means[:, None], np.sqrt(variances)[:, None])
    p1, p2, log_ratio = np.exp(log1), np.exp(log2), log1 - log2

    def integral(values):
        return integrate.trapezoid(values, x)

    assert_close(steps["bhattacharyya"], -np.log(integral(np.exp((log1 + log2) / 2))))
    assert_close(steps["chernoff"], -np.log(integral(np.exp(s * log1 + (1 - s) * log2))))
    assert_close(steps["expectations"], [integral(p1 * log_ratio), integral(p2 * log_ratio)])
    assert_close(steps["divergence"], integral((p1 - p2) * log_ratio))
    fitted = "({:.9f})*x^2 + ({:.9f})*x + ({:.9f})".format(*np.polyfit(x, log_ratio, 2))
    assert examgen.mark("expression", fitted, steps["log_ratio"]).status == "correct"
    return p1 * (x[1] - x[0]), p2 * (x[1] - x[0])


def test_distances_match_sums_and_numerical_integrals():
    for given, steps in variants("distribution-distance", COUNT):
        s, priors = float(given.s), floats(given.priors)
        if given.p1:
            p1, p2 = floats(given.p1), floats(given.p2)
            check_discrete(p1, p2, s, steps)
        else:
            p1, p2 = check_gaussian(floats(given.means), floats(given.variances), s, steps)
        assert_close(steps["bound"], np.sqrt(priors[0] * p1 * priors[1] * p2).sum())
        assert steps["bound"] >= np.minimum(priors[0] * p1, priors[1] * p2).sum()


def test_distances_of_other_shapes():
    p1, p2 = np.array([0.1, 0.1, 0.2, 0.2, 0.3, 0.1]), np.array([0.3, 0.1, 0.1, 0.1, 0.2, 0.2])
    check_discrete(p1, p2, 0.5, solved("distribution-distance", p1=p1.tolist(), p2=p2.tolist()))
    steps = solved("distribution-distance", means=[0, 3], variances=[2, 2], s=0.3)
    check_gaussian(np.array([0, 3]), np.array([2, 2]), 0.3, steps)


def table_of(given):
    return {frozenset(s): float(j) for s, j in zip(given.subsets, given.values, strict=True)}


def random_table(features, **others):
    """A monotone criterion with no ties: the weight of the items that the features cover."""
    rng = np.random.default_rng(features)
    covers, weights = rng.random((features, 200)) < 0.3, rng.integers(1, 10**6, 200)
    numbers = range(1, features + 1)
    subsets = [subset for size in numbers for subset in combinations(numbers, size)]
    values = [int(weights @ covers[np.array(subset) - 1].any(0)) for subset in subsets]
    return {"subsets": subsets, "values": values, **others}


def check_branch_and_bound(given, steps):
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
    assert steps["exhaustive"] == len(leaves)
    assert steps["bounds"] == bounds
    assert steps["pruned"] == sorted(pruned)
    assert steps["evaluated"] == len(evaluated)
    assert steps["best"] == sorted(max(leaves, key=table.get))


def test_branch_and_bound_matches_recursion_and_exhaustive_search():
    for given, steps in variants("branch-and-bound", COUNT):
        check_branch_and_bound(given, steps)
        count, keep = given.larger
        assert steps["exhaustive_larger"] == len(list(combinations(range(count), keep)))


@pytest.mark.parametrize(("features", "keep"), [(2, 1), (6, 2), (7, 1), (7, 4)])
def test_branch_and_bound_of_any_size(features, keep):
    given = random_table(features, keep=keep)
    check_branch_and_bound(SimpleNamespace(**given), solved("branch-and-bound", **given))


def greedy(table, subset, changes):
    """Goes to the best subset one larger (+) or smaller (-), once for each sign."""
    rows = []
    for sign in changes:
        size = len(subset) + (1 if sign == "+" else -1)
        best = max((s for s in table if len(s) == size and len(s ^ subset) == 1), key=table.get)
        rows.append([*best ^ subset, table[best]])
        subset = best
    return rows, sorted(subset)


def check_sequential(given, steps, changes):
    table, everything = table_of(given), frozenset().union(*given.subsets)
    start = frozenset() if changes[0] == "+" else everything
    runs = {
        "forward": greedy(table, frozenset(), "+" * given.keep),
        "backward": greedy(table, everything, "-" * (len(everything) - given.keep)),
        "plus_minus": greedy(table, start, changes),
    }
    for name, run in runs.items():
        assert (steps[name], steps[f"{name}_subset"]) == run
    sized = [subset for subset in table if len(subset) == given.keep]
    by_singles = max(sized, key=lambda subset: sum(table[frozenset([i])] for i in subset))
    assert steps["individual"] == sorted(by_singles)
    best = max(sized, key=table.get)
    assert steps["optimal"] == sorted(best)
    assert steps["shortfall"] == table[best] - table[frozenset(runs["forward"][1])]


def test_sequential_searches_match_their_definitions():
    for given, steps in variants("sequential-search", COUNT):
        check_sequential(given, steps, "++-" * given.keep)


@pytest.mark.parametrize(
    ("keep", "plus", "minus", "changes"),
    [(4, 3, 1, "+++-+++-"), (3, 3, 1, "+++-++-"), (4, 1, 2, "--+--+"), (5, 5, 2, "+++++--+++-")],
)
def test_plus_minus_with_other_rounds(keep, plus, minus, changes):
    given = random_table(6, keep=keep, plus=plus, minus=minus)
    check_sequential(SimpleNamespace(**given), solved("sequential-search", **given), changes)


PAIR = {"subsets": [[1], [2]], "values": [3, 4], "keep": 1}
TREE = [[2, 3], [1, 3], [1], [2], [3]]


@pytest.mark.parametrize(
    ("question", "given", "step", "said"),
    [
        ("pca-projection", {"samples": [[1, 0], [-1, 0], [0, 1], [0, -1]]}, "axis", "repeated"),
        ("scatter-criteria", {"classes": [[[0, 0]], [[1, 2]]]}, "j2", "singular"),
        ("distribution-distance", {"p1": [1, 0], "p2": [0, 1]}, "bhattacharyya", "not overlap"),
        ("distribution-distance", {"p1": [1, 0], "p2": [0.5, 0.5]}, "divergence", "infinite"),
        ("sequential-search", PAIR, "plus_minus", "lacks a subset"),
    ],
)
def test_a_step_with_no_value_says_why(question, given, step, said):
    assert said in examgen.solve(question, given, lang="en").steps[step].text


@pytest.mark.parametrize(
    ("question", "given", "said"),
    [
        ("pca-projection", {"samples": [[1, 2]]}, "at least 2 rows"),
        ("pca-projection", {"samples": [[1, 2], [1, 3]], "standardize": True}, "constant"),
        ("scatter-criteria", {"classes": [[[1, 2]]]}, "at least 2 classes"),
        ("scatter-criteria", {"classes": [[[1, 2]], [[1]]]}, "same number of features"),
        ("scatter-criteria", {"classes": [[1], [2]], "priors": [0.5, 0.6]}, "sum to 1.1"),
        ("distribution-distance", {"p1": [1], "means": [0, 1]}, "give either"),
        ("distribution-distance", {"p1": [0.5, 0.4], "p2": [0.5, 0.5]}, "sum to 0.9"),
        ("distribution-distance", {"means": [0, 1], "variances": [1, 0]}, "positive"),
        ("distribution-distance", {"means": [0, 1, 2], "variances": [1, 1]}, "2 numbers"),
        ("distribution-distance", {"p1": [1], "p2": [1], "s": 1}, "strictly between"),
        ("branch-and-bound", {**PAIR, "keep": 2}, "less than the number of features"),
        ("branch-and-bound", {**PAIR, "subsets": [[1], [20]], "keep": 10}, "184756 leaves"),
        ("branch-and-bound", {"subsets": TREE[1:], "values": [1] * 4, "keep": 1}, "lacks [2, 3]"),
        ("branch-and-bound", {"subsets": TREE, "values": [5, 5, 6, 1, 2], "keep": 1}, "monotone"),
        ("branch-and-bound", {**PAIR, "larger": [3, 5]}, "smaller number"),
        ("sequential-search", {**PAIR, "subsets": [[0], [1]]}, "from 1 to"),
        ("sequential-search", {**PAIR, "subsets": [[1, 2], [2, 1]]}, "twice"),
        ("sequential-search", {**PAIR, "plus": 1}, "must differ"),
    ],
)
def test_senseless_givens_are_refused(question, given, said):
    with pytest.raises(ExamgenError, match=re.escape(said)):
        examgen.solve(question, given, lang="en")


@pytest.mark.parametrize("standardize", [False, True])
def test_covariance_over_n_matches_numpy(standardize):
    samples = np.array([[1, 2], [3, 3], [4, 7], [8, 5], [9, 9]])
    steps = solved("pca-projection", samples=samples.tolist(), standardize=standardize, divisor="n")
    data = stats.zscore(samples) if standardize else samples
    cov = np.cov(data.T, bias=True)
    assert_close(steps["cov"], cov)
    assert_close(steps["spectrum"], np.linalg.eigvalsh(cov)[::-1])


@pytest.mark.parametrize(("at_least", "side"), [(True, "left"), (False, "right")])
def test_a_share_equal_to_the_threshold(at_least, side):
    steps = solved("pca-threshold", eigenvalues=[4, 2, 1, 1], threshold=0.75, at_least=at_least)
    assert steps["k"] == np.searchsorted(np.cumsum([4, 2, 1, 1]) / 8, 0.75, side) + 1


def test_summed_scatter_matrices_match_numpy():
    classes = [[[1, 2], [2, 5], [4, 3]], [[6, 6], [7, 9], [9, 8], [8, 5]]]
    steps = solved("scatter-criteria", classes=classes, summed=True)
    within = sum(np.cov(np.transpose(c), bias=True) * len(c) for c in classes)
    assert_close(steps["sw"], within)
    assert_close(steps["sb"], np.cov(np.vstack(classes).T, bias=True) * 7 - within)


def test_of_two_equally_good_features_the_first_is_selected():
    step = examgen.solve("sequential-search", {**PAIR, "values": [3, 3]}).steps["forward"]
    assert step.tie
    assert step.value == [[1, 3]]
