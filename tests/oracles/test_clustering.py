"""The clustering solvers against scikit-learn, scipy and the definitions."""

import numpy as np
import pytest
from scipy.cluster.hierarchy import cut_tree, fcluster, linkage
from scipy.optimize import minimize_scalar
from scipy.signal import find_peaks
from scipy.spatial.distance import cdist, pdist, squareform
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA

import examgen
from examgen.grading.marker import mark_problem
from examgen.language import ExamgenError
from examgen.questions.bank import open_bank
from examgen.questions.givens import load_given, store_given
from examgen.questions.problem import Problem
from solvers.hierarchy import distance_matrix, halving_links, shortest
from solvers.matrices import Mat
from tests.support import assert_close, floats, solved, variants

COUNT = 42


def blocks(labels):
    return sorted((np.flatnonzero(labels == label) + 1).tolist() for label in set(labels))


def cloud(count, dimension):
    return np.random.default_rng(dimension).normal(0, 9, (count, dimension)).round(2)


def means(samples, labels):
    return np.array([samples[labels == label].mean(0) for label in sorted(set(labels))])


def squared_error(samples, labels):
    return ((samples - means(samples, labels)[labels]) ** 2).sum()


def check_c_means(steps, samples, start, move=None):
    def fitted(rounds):
        return KMeans(len(start), init=start, n_init=1, max_iter=rounds, tol=0).fit(samples)

    assert_close(steps["distances"], cdist(start, samples, "sqeuclidean"))
    first = cdist(start, samples).argmin(0)
    assert steps["first_clusters"] == blocks(first)
    assert_close(steps["first_centres"], means(samples, first))
    assert_close(steps["first_error"], squared_error(samples, first))
    model = fitted(100)
    rounds = [fitted(n).cluster_centers_.ravel() for n in range(1, model.n_iter_)]
    assert_close(steps["trace"], rounds)
    assert_close(steps["centres"], model.cluster_centers_)
    assert steps["clusters"] == blocks(model.labels_)
    assert_close(steps["error"], model.inertia_)
    if move:
        labels = model.labels_.copy()
        labels[move - 1] = model.transform(samples)[move - 1].argsort()[1]
        assert_close(steps["moved_error"], squared_error(samples, labels))


def test_c_means_matches_scikit_learn():
    for given, steps in variants("c-means", COUNT):
        check_c_means(steps, floats(given.samples), floats(given.start), given.move)


@pytest.mark.parametrize("dimension", [1, 3])
def test_c_means_in_any_dimension(dimension):
    samples = cloud(30, dimension)
    steps = solved("c-means", samples=samples.tolist(), start=samples[:3].tolist(), move=5)
    check_c_means(steps, samples, samples[:3], 5)


def test_c_means_stops_on_rounded_rows_after_a_slip():
    question = open_bank()["c-means"]
    samples = [[0, 0], [1, 0], [0, 1], [6, 6], [7, 6], [6, 7]]
    given = load_given(question.given, {"samples": samples, "start": samples[:2]})
    problem = Problem.asked(question, given, level=2)
    # The first row has a slip. The second follows from it, to 3 digits, and the run ends there.
    rows = "0 0.5 5 9; 0.333 0.333 6.33 6.33"
    assert mark_problem(problem, {"1b": rows})[1].credit == 0.5


def check_hierarchical(steps, samples, method, metric="euclidean", count=2, cut=None):
    distances = pdist(samples, metric.replace("-", ""))
    assert_close(steps["distances"], squareform(distances))
    tree = linkage(distances, method)
    names, merges = list(range(1, len(samples) + 1)), []
    for a, b, height, _ in tree:
        merges.append([*sorted([names[int(a)], names[int(b)]]), height])
        names.append(merges[-1][0])
    assert_close(steps["merges"], merges)
    assert_close(steps["heights"], tree[:, 2])
    labels = fcluster(tree, float(cut), "distance") if cut else cut_tree(tree, count).ravel()
    assert steps["clusters"] == blocks(labels)
    rises = np.diff(tree[:, 2])
    largest = np.isclose(rises, rises.max())
    below = tree[largest.argmax(), 2]
    assert steps["natural_count"] == fcluster(tree, below, "distance").max()
    return largest.sum() > 1


def test_hierarchical_matches_scipy():
    for given, steps in variants("hierarchical", COUNT):
        options = given.linkage, given.metric, given.count, given.cut
        jumps_tie = check_hierarchical(steps, floats(given.samples), *options)
        told = examgen.solve("hierarchical", store_given(given)).steps["natural_count"].tie
        assert bool(told) == jumps_tie


@pytest.mark.parametrize("method", ["single", "complete", "average"])
def test_hierarchical_in_three_dimensions(method):
    samples = cloud(14, 3)
    steps = solved("hierarchical", samples=samples.tolist(), linkage=method)
    check_hierarchical(steps, samples, method)


@pytest.mark.parametrize("method", ["single", "complete", "average"])
def test_hierarchical_from_a_distance_matrix(method):
    samples = cloud(8, 3)
    matrix = squareform(pdist(samples, "chebyshev"))
    steps = solved("hierarchical", matrix=matrix.tolist(), linkage=method, count=3)
    check_hierarchical(steps, samples, method, "chebyshev", 3)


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


def best_share(first, second, fuzziness):
    """The membership in the first of two clusters that makes one sample's cost least."""
    return minimize_scalar(
        lambda u: u**fuzziness * first + (1 - u) ** fuzziness * second,
        bounds=(0, 1),
        options={"xatol": 1e-9},
    ).x


def check_fuzzy(steps, samples, memberships, fuzziness):
    weights = memberships**fuzziness
    centres = [np.average(samples, axis=0, weights=row) for row in weights]
    distances = cdist(centres, samples, "sqeuclidean")
    assert_close(steps["centres"], centres)
    assert_close(steps["distances"], distances)
    assert_close(steps["objective"], (weights * distances).sum())
    assert steps["clusters"] == blocks(distances.argmin(0))
    new = np.array(steps["new_memberships"])
    assert_close(new.sum(0), np.ones(len(samples)))
    # At the minimum, no two clusters can share a sample's membership any better.
    for shares, costs in zip(new[1:], distances[1:], strict=True):
        best = [best_share(*pair, fuzziness) for pair in zip(distances[0], costs, strict=True)]
        assert_close(new[0] / (new[0] + shares), best, 1e-6)


def test_fuzzy_c_means_minimises_its_criterion():
    for given, steps in variants("fuzzy-c-means", COUNT):
        check_fuzzy(steps, floats(given.samples), floats(given.memberships), float(given.fuzziness))


def test_fuzzy_c_means_with_three_clusters():
    samples = cloud(6, 3)
    memberships = np.random.default_rng(0).multinomial(20, [1 / 3] * 3, 6).T / 20
    given = {"samples": samples.tolist(), "memberships": memberships.tolist(), "fuzziness": 1.7}
    check_fuzzy(solved("fuzzy-c-means", **given), samples, memberships, 1.7)


def test_a_sample_on_a_centre_belongs_to_it_wholly():
    steps = solved(
        "fuzzy-c-means", samples=[0, 4, 6], memberships=[[1, 0, 0], [0, 1, 1]], fuzziness=2
    )
    assert [row[0] for row in steps["new_memberships"]] == [1, 0]


def check_split(steps, samples, width, direction=None):
    axes = [direction]
    if direction is None:
        assert_close(steps["scatter"], np.cov(samples.T) * (len(samples) - 1))
        axes = [u * np.sign(u[0]) for u in PCA().fit(samples).components_]
    for rank, axis in enumerate(axes):
        values = samples @ axis
        edges = np.arange(values.min() // width, values.max() // width + 2) * width
        counts = np.histogram(values, edges)[0]
        found, plateaus = find_peaks(-counts, plateau_size=1)
        if rank == 0 or len(found):
            prefix = "next_" if rank else ""
            assert_close(steps[prefix + "axis"], axis)
            assert_close(steps[prefix + "projections"], values)
            assert steps[prefix + "counts"] == counts.tolist()
        if len(found):
            break
    (left,), (right,) = plateaus["left_edges"], plateaus["right_edges"]
    valley = (edges[left] + edges[right + 1]) / 2
    assert_close(steps["valley"], valley)
    assert steps["clusters"] == blocks(values > valley)
    return axis, valley


def test_unimodal_split_matches_scikit_learn_and_numpy():
    for given, steps in variants("unimodal-split", COUNT):
        direction = given.direction and floats(given.direction)
        (a, b), valley = check_split(steps, floats(given.samples), float(given.width), direction)
        line = f"({a:.12f})*x1 + ({b:.12f})*x2 = {valley}"
        assert examgen.mark("boundary", line, steps["boundary"]).status == "correct"


def test_unimodal_split_goes_on_to_the_third_axis():
    samples = np.random.default_rng(1).normal(0, [4, 3, 0.2], (300, 3))
    samples[:, 2] += np.repeat([-0.5, 4.5], 150)
    samples = samples.round(2)
    steps = solved("unimodal-split", samples=samples.tolist(), width=3)
    check_split(steps, samples, 3)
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
        ("c-means", {"samples": [[0, 1], [2, 3]], "start": [[0], [1]]}, "same number of entries"),
        ("c-means", {"samples": [0, 1], "start": [0, 0]}, "distinct centres"),
        ("c-means", {"samples": [0, 1], "start": [0, 1, 2]}, "no more of them than samples"),
        ("c-means", {"samples": [0, 1], "start": [0, 1], "move": 3}, "from 1 to 2"),
        ("c-means", {"samples": list(range(600)), "start": [0, 1]}, "at most 1000"),
        ("hierarchical", {**LINE, "samples": [1]}, "from 2 to 40"),
        ("hierarchical", {"linkage": "single"}, "give either"),
        ("hierarchical", {**LINE, "matrix": "0 1; 1 0"}, "give either"),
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
