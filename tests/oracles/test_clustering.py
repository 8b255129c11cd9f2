"""The clustering solvers against scikit-learn, scipy and the definitions."""

import numpy as np
import pytest
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import pdist, squareform
from sklearn.cluster import KMeans

import examgen
from examgen.grading.marker import mark_problem
from examgen.language import ExamgenError
from examgen.questions.bank import open_bank
from examgen.questions.givens import load_given
from examgen.questions.problem import Problem
from solvers.hierarchy import distance_matrix, halving_links, shortest
from solvers.matrices import Mat
from tests.oracles.own_givens import checked
from tests.support import assert_close, floats, solved


def blocks(labels):
    return sorted((np.flatnonzero(labels == label) + 1).tolist() for label in set(labels))


def cloud(count, dimension):
    return np.random.default_rng(dimension).normal(0, 9, (count, dimension)).round(2)


@pytest.mark.parametrize("dimension", [1, 3])
def test_c_means_in_any_dimension(dimension):
    samples = cloud(30, dimension)
    checked("c-means", samples=samples.tolist(), start=samples[:3].tolist(), move=5)


def test_c_means_stops_on_rounded_rows_after_a_slip():
    question = open_bank()["c-means"]
    samples = [[0, 0], [1, 0], [0, 1], [6, 6], [7, 6], [6, 7]]
    given = load_given(question.given, {"samples": samples, "start": samples[:2]})
    problem = Problem.asked(question, given, level=2)
    # The first row has a slip. The second follows from it, to 3 digits, and the run ends there.
    rows = "0 0.5 5 9; 0.333 0.333 6.33 6.33"
    assert mark_problem(problem, {"1b": rows})[1].credit == 0.5


@pytest.mark.parametrize("method", ["single", "complete", "average"])
def test_hierarchical_in_three_dimensions(method):
    samples = cloud(14, 3)
    checked("hierarchical", samples=samples.tolist(), linkage=method)


@pytest.mark.parametrize("method", ["single", "complete", "average"])
def test_hierarchical_from_a_distance_matrix(method):
    samples = cloud(8, 3)
    matrix = squareform(pdist(samples, "chebyshev"))
    checked("hierarchical", matrix=matrix.tolist(), linkage=method, count=3)


def test_ignoring_cluster_sizes_is_weighted_linkage():
    samples, merges = cloud(9, 2), []
    distances = distance_matrix(Mat(samples.tolist()), "euclidean")
    while merge := shortest(halving_links(distances, merges), "average"):
        merges.append(merge)
    assert_close(floats(merges)[:, 2], linkage(samples, "weighted")[:, 2])


def test_a_tie_that_leaves_the_tree_alone_is_worked():
    given = {"samples": [0, 1, 5, 6], "linkage": "complete", "count": 3}
    steps = examgen.solve("hierarchical", given).steps
    assert steps["heights"].value == [1, 1, 6]
    assert not steps["merges"].tie
    assert steps["clusters"].tie
    assert steps["clusters"].value == [[1, 2], [3], [4]]


def test_of_tied_merges_the_lowest_numbered_pair_goes_first():
    merges = examgen.solve("hierarchical", {"samples": [0, 1, 2], "linkage": "complete"}).steps[
        "merges"
    ]
    assert merges.tie
    assert merges.value == [[1, 2, 1], [1, 3, 2]]


def test_a_sample_between_two_centres_joins_the_first():
    samples, start = [0, 1, 2], [0, 2]
    steps = examgen.solve("c-means", {"samples": samples, "start": start}).steps
    model = KMeans(2, init=np.c_[start], n_init=1).fit(np.c_[samples])
    assert steps["first_clusters"].tie
    assert steps["clusters"].value == blocks(model.labels_)


def test_fuzzy_c_means_with_three_clusters():
    samples = cloud(6, 3)
    memberships = np.random.default_rng(0).multinomial(20, [1 / 3] * 3, 6).T / 20
    given = {"samples": samples.tolist(), "memberships": memberships.tolist(), "fuzziness": 1.7}
    checked("fuzzy-c-means", **given)


def test_a_sample_on_a_centre_belongs_to_it_wholly():
    steps = solved(
        "fuzzy-c-means", samples=[0, 4, 6], memberships=[[1, 0, 0], [0, 1, 1]], fuzziness=2
    )
    assert [row[0] for row in steps["new_memberships"]] == [1, 0]


def test_unimodal_split_goes_on_to_the_third_axis():
    samples = np.random.default_rng(1).normal(0, [4, 3, 0.2], (300, 3))
    samples[:, 2] += np.repeat([-0.5, 4.5], 150)
    samples = samples.round(2)
    steps = checked("unimodal-split", samples=samples.tolist(), width=3)
    assert abs(steps["next_axis"][2]) > 0.9


@pytest.mark.parametrize(
    ("question", "given", "step", "said"),
    [
        ("c-means", {"samples": [0, 1, 2], "start": [0, 9]}, "centres", "no samples"),
        ("unimodal-split", {"samples": [1, 2, 3], "width": 2}, "clusters", "one cluster"),
    ],
)
def test_an_undefined_step_says_why(question, given, step, said):
    assert said in examgen.solve(question, given).steps[step].text


FUZZY = {"samples": [0, 4], "memberships": [[0.9, 0.2], [0.1, 0.8]], "fuzziness": 2}
LINE = {"samples": [0, 1, 5], "linkage": "single"}


@pytest.mark.parametrize(
    ("question", "given", "said"),
    [
        ("c-means", {"samples": [[0, 1], [2, 3]], "start": [[0], [1]]}, "numbers a row"),
        ("c-means", {"samples": [0, 1], "start": [0, 0]}, "must all differ"),
        ("c-means", {"samples": [0, 1], "start": [0, 1, 2]}, "no more of them than samples"),
        ("c-means", {"samples": [0, 1], "start": [0, 1], "move": 3}, "from 1 to 2"),
        ("c-means", {"samples": list(range(600)), "start": [0, 1]}, "at most 1000"),
        ("max-min-clustering", {"samples": [1, 1], "theta": 0.5}, "two different samples"),
        ("max-min-clustering", {"samples": [1, 2], "theta": 1}, "under 1"),
        ("dbscan", {"samples": [1, 2], "eps": 0, "min_points": 2}, "must be positive"),
        ("hierarchical", {**LINE, "samples": [1]}, "from 2 to 40"),
        ("hierarchical", {"linkage": "single"}, "must be given"),
        ("hierarchical", {**LINE, "matrix": "0 1; 1 0"}, "must be given"),
        ("hierarchical", {"matrix": "0 0; 1 0", "linkage": "single"}, "both triangles"),
        ("hierarchical", {"matrix": "1 2; 2 1", "linkage": "single"}, "zeros on its diagonal"),
        ("hierarchical", {**LINE, "count": 4}, "from 1 to 3"),
        ("hierarchical", {**LINE, "count": 2, "cut": 1}, "not both"),
        ("hierarchical", {**LINE, "cut": -1}, "negative"),
        ("fuzzy-c-means", {**FUZZY, "samples": [0, 1, 2]}, "a row a cluster"),
        ("fuzzy-c-means", {**FUZZY, "memberships": [[0.9, 0.1], [0.2, 0.8]]}, "sum to 1.1"),
        ("fuzzy-c-means", {**FUZZY, "memberships": [[1, 1], [0, 0]]}, "all zeros"),
        ("fuzzy-c-means", {**FUZZY, "fuzziness": 1}, "over 1"),
        ("unimodal-split", {"samples": [[1, 2], [1, 2]]}, "two different samples"),
        ("unimodal-split", {"samples": [0, 9], "width": 0}, "must be positive"),
        ("unimodal-split", {"samples": [10**12, 10**12 + 1]}, "too many bins"),
        ("unimodal-split", {"samples": [0, 9], "direction": [0]}, "cannot be zero"),
    ],
)
def test_senseless_givens_are_refused(question, given, said):
    with pytest.raises(ExamgenError, match=said):
        examgen.solve(question, given)


def test_c_means_runs_through_a_tie_when_ties_are_broken():
    samples, start = [2, 4, 10, 12, 3, 20, 30, 11, 25], [2, 4]
    steps = solved("c-means", samples=samples, start=start)
    model = KMeans(2, init=np.c_[start], n_init=1).fit(np.c_[samples])
    assert (
        examgen.solve("c-means", {"samples": samples, "start": start}).steps["first_clusters"].tie
    )
    assert_close(steps["first_centres"], [[2.5], [16]])
    assert_close(steps["centres"], model.cluster_centers_)
    assert_close(steps["error"], model.inertia_)


@pytest.mark.parametrize(("heights", "tie"), [([0, 1, 3, 6], True), ([0, 1, 3, 9], False)])
def test_equal_jumps_are_told_as_a_tie(heights, tie):
    steps = examgen.solve("hierarchical", {"samples": heights, "linkage": "single"}).steps
    assert bool(steps["natural_count"].tie) == tie


@pytest.mark.parametrize("theta", [0.01, 0.4, 0.99])
def test_max_min_in_three_dimensions(theta):
    samples = cloud(12, 3).tolist()
    checked("max-min-clustering", samples=samples, theta=theta)


@pytest.mark.parametrize("eps", [0.1, 8, 99])
def test_dbscan_in_three_dimensions(eps):
    checked("dbscan", samples=cloud(30, 3).tolist(), eps=eps, min_points=4)
