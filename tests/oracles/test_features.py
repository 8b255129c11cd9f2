"""Feature selection and extraction against scikit-learn, scipy and the definitions."""

import re
from functools import partial
from itertools import combinations

import numpy as np
import pytest
from scipy import stats

import examgen
from examgen.language import ExamgenError
from tests.oracles.by_topic import features as oracles
from tests.oracles.own_givens import checked
from tests.support import assert_close, assert_parallel, solved


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("dimension", [1, 2, 3, 5])
def test_projection_in_any_dimension(dimension, standardize):
    samples = np.random.default_rng(dimension).integers(-9, 9, (12, dimension))
    checked("pca-projection", samples=samples.tolist(), standardize=standardize)


def test_uncorrelated_features_give_a_coordinate_axis():
    steps = solved("pca-projection", samples=[[1, 0], [-1, 0], [0, 3], [0, -3]])
    assert_parallel(steps["axis"], [0, 1])


@pytest.mark.parametrize(("count", "dimension"), [(2, 1), (3, 3), (5, 4)])
def test_scatter_criteria_in_any_dimension(count, dimension):
    rng = np.random.default_rng(count)
    classes = [rng.integers(-9, 9, (4 + i, dimension)) for i in range(count)]
    steps = checked("scatter-criteria", classes=[c.tolist() for c in classes])
    assert (steps["j3"] is None) == (count <= dimension)


def test_distances_of_other_shapes():
    p1, p2 = np.array([0.1, 0.1, 0.2, 0.2, 0.3, 0.1]), np.array([0.3, 0.1, 0.1, 0.1, 0.2, 0.2])
    checked("distribution-distance", p1=p1.tolist(), p2=p2.tolist())
    checked(
        "distribution-distance",
        means=[0, 3],
        variances=[2, 2],
        s=0.3,
    )


def random_table(features, **others):
    """A monotone criterion with no ties: the weight of the items that the features cover."""
    rng = np.random.default_rng(features)
    covers, weights = rng.random((features, 200)) < 0.3, rng.integers(1, 10**6, 200)
    numbers = range(1, features + 1)
    subsets = [subset for size in numbers for subset in combinations(numbers, size)]
    values = [int(weights @ covers[np.array(subset) - 1].any(0)) for subset in subsets]
    return {"subsets": subsets, "values": values, **others}


@pytest.mark.parametrize(("features", "keep"), [(2, 1), (6, 2), (7, 1), (7, 4)])
def test_branch_and_bound_of_any_size(features, keep):
    given = random_table(features, keep=keep)
    checked("branch-and-bound", **given)


@pytest.mark.parametrize(
    ("keep", "plus", "minus", "changes"),
    [(4, 3, 1, "+++-+++-"), (3, 3, 1, "+++-++-"), (4, 1, 2, "--+--+"), (5, 5, 2, "+++++--+++-")],
)
def test_plus_minus_with_other_rounds(keep, plus, minus, changes):
    given = random_table(6, keep=keep, plus=plus, minus=minus)
    checked(
        "sequential-search", oracle=partial(oracles.sequential_search, changes=changes), **given
    )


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
        ("kl-transform", {"classes": [[[1, 2]], [[1]]], "priors": [0.5, 0.5]}, "numbers a row"),
        ("scatter-criteria", {"classes": [[[1, 2]]]}, "at least 2 classes"),
        ("scatter-criteria", {"classes": [[[1, 2]], [[1]]]}, "numbers a row"),
        ("scatter-criteria", {"classes": [[1], [2]], "priors": [0.5, 0.6]}, "sum to 1.1"),
        ("distribution-distance", {"p1": [1], "means": [0, 1]}, "give either"),
        ("distribution-distance", {"p1": [0.5, 0.4], "p2": [0.5, 0.5]}, "sum to 0.9"),
        ("distribution-distance", {"means": [0, 1], "variances": [1, 0]}, "positive"),
        ("distribution-distance", {"means": [0, 1, 2], "variances": [1, 1]}, "needs 2 entries"),
        ("distribution-distance", {"p1": [1], "p2": [1], "s": 1}, "over 0 and under 1"),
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


def test_kl_transform_in_three_dimensions():
    classes = np.random.default_rng(0).integers(-9, 9, (3, 4, 3)).tolist()
    checked("kl-transform", classes=classes, priors=[0.2, 0.3, 0.5])
