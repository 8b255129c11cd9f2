"""Solvers on numbers that no question draws, against scipy or brute force from the definition."""

import math
from fractions import Fraction as F
from itertools import combinations, product
from random import Random

import numpy as np
import pytest
from scipy import signal, special, stats
from sklearn.svm import SVC

from solvers import (
    conjugate,
    density,
    edits,
    evaluation,
    hierarchy,
    ho_kashyap,
    logistic,
    max_min,
    neighbours,
    networks,
    normal_tables,
    potentials,
    selection,
    svm,
)
from solvers.convolution import correlate, window_count
from solvers.families import FAMILIES
from solvers.gaussian_classes import normal_density
from solvers.likelihood import (
    Likelihood,
    constant_terms,
    density_at,
    stationary_point,
    sufficient_statistic,
)
from solvers.linear import factor_to_whole, misclassified_by, perceptron_criterion
from solvers.matrices import Mat, Vec
from solvers.nonlinear import SIGMOID_TABLE, sigmoid
from solvers.polynomials import value_at
from solvers.validation import consecutive_folds
from tests.support import assert_close, floats

THETA, M = 0.6, 3
DISTRIBUTIONS = {
    "exponential": stats.expon(scale=1 / THETA).pdf,
    "poisson": stats.poisson(THETA).pmf,
    "bernoulli": stats.bernoulli(THETA).pmf,
    "geometric": stats.geom(THETA).pmf,
    "binomial": stats.binom(M, THETA).pmf,
    "erlang": stats.erlang(M, scale=1 / THETA).pdf,
    "rayleigh": stats.rayleigh(scale=THETA).pdf,
    "laplace": stats.laplace(scale=THETA).pdf,
    "normal": stats.norm(M, THETA**0.5).pdf,
    "power": lambda x: stats.beta(THETA, 1).pdf(x) * (x < 1) if x else 0,
    "uniform": stats.uniform(0, THETA).pdf,
    "ramp": stats.triang(1, 0, THETA).pdf,
    "pareto": stats.pareto(M, scale=THETA).pdf,
}


@pytest.mark.parametrize("name", FAMILIES)
def test_a_family_is_scipys_in_and_out_of_its_support(name):
    family, oracle, points = (
        FAMILIES[name],
        DISTRIBUTIONS[name],
        (-1, -0.5, 0, 0.25, 0.5, 1, 1.5, 2, 3, 4),
    )
    assert [density_at(name, F(x), THETA, M) for x in points] == pytest.approx(
        [*map(oracle, points)]
    )
    assert family.discrete == (getattr(oracle, "__name__", "") == "pmf")
    if not family.edge:
        assert [x for x in points if family.admits(x, M)] == [x for x in points if oracle(x)]
    samples = [F(x) for x in points if oracle(x)]
    fit = Likelihood(name, len(samples), sufficient_statistic(family, samples, M), M)
    whole = fit.formula().at({"theta": THETA}) + constant_terms(name, samples, M)
    assert whole == pytest.approx(sum(math.log(oracle(float(x))) for x in samples))
    assert (fit.allows(THETA), fit.allows(1.5)) == (
        True,
        name not in ("bernoulli", "geometric", "binomial", "pareto"),
    )
    if not family.edge:
        assert stationary_point(family, fit.formula(1)) == pytest.approx(fit.maximiser())


def test_a_sample_of_zero_is_possible_only_where_the_density_is_not_zero_there():
    at_zero = {name: FAMILIES[name].admits(0, M) for name in ("uniform", "ramp", "pareto")}
    assert at_zero == {"uniform": True, "ramp": False, "pareto": False}


@pytest.mark.parametrize(
    ("name", "total"), [("poisson", 0.001), ("poisson", 9000), ("bernoulli", 0.999)]
)
def test_a_root_is_found_far_from_one(name, total):
    slope = Likelihood(name, 1, total, 0).formula(1)
    assert stationary_point(FAMILIES[name], slope) == pytest.approx(total)


def test_nothing_overflows_where_the_result_does_not():
    assert density_at("poisson", F(200), F(190), 0) == pytest.approx(stats.poisson(190).pmf(200))
    scores = [-800, -16, -15, -0.5, 0, 0.5, 15, 16, 40, 800]
    chances = Vec(map(logistic.logistic, scores))
    assert_close(floats(chances), special.expit(scores))
    assert_close(floats(sigmoid(Vec(scores))), special.expit(scores))
    for label, sign in ((1, 1), (0, -1)):
        losses = logistic.cross_entropies(Vec(scores), chances, [label] * len(scores))
        assert list(losses) == pytest.approx(
            -special.log_expit(sign * np.array(scores)), rel=1e-8, abs=1e-15
        )


def test_a_loss_follows_the_probability_that_it_is_given():
    losses = logistic.cross_entropies(Vec([-3, 15]), Vec([0.25, 0.25]), [1, 0])
    assert_close(floats(losses), -np.log([0.25, 0.75]))


def test_printed_tables():
    assert sorted(SIGMOID_TABLE.values()) == [F(k, 10) for k in range(1, 10)]
    assert all(
        abs(special.expit(float(net)) - value) < 0.005 for net, value in SIGMOID_TABLE.items()
    )
    assert all((net * 20).denominator == 1 for net in SIGMOID_TABLE)
    assert normal_tables.logarithm(3, True) == F("1.10")
    assert normal_tables.log_odds([0.7, 0.3], True) == F("-0.36") - F("-1.20")
    assert normal_tables.lower_tail(1, True) == F("0.8413")
    assert normal_tables.upper_quantile(0.025, True) == F("1.96")
    full = [
        normal_tables.logarithm(3),
        normal_tables.log_odds([0.7, 0.3]),
        normal_tables.lower_tail(1),
    ]
    assert_close(full, [math.log(3), math.log(7 / 3), stats.norm.cdf(1)])
    assert_close(normal_tables.upper_quantile(0.025), stats.norm.isf(0.025))
    for work in (normal_density, density.normal_density):
        assert_close(work(2.5, 1, 3), stats.norm(1, 3**0.5).pdf(2.5))


@pytest.mark.parametrize(
    ("needed", "shown"),
    [
        ([-1.234], "0.63 0.93 1.13 1.23 1.43 1.63 1.73 1.93"),
        ([1, 2, 0.05], "0.05 0.7 1 1.2 1.5 1.7 2 2.2"),
        ([0], "0.2 0.4 0.5 0.7 0.9 1.2"),
        ([3.5], "2.9 3.2 3.4"),
        ([3.3, 0.3], "0.2 0.3 0.5 0.8 1 3 3.2 3.3"),
    ],
)
def test_an_excerpt_hides_the_needed_entries_among_near_ones(needed, shown):
    expected = {F(z): F(f"{stats.norm.cdf(float(z)):.4f}") for z in shown.split()}
    assert list(normal_tables.excerpt(needed).items()) == list(expected.items())


@pytest.mark.parametrize("dimension", [1, 2, 3])
def test_a_histogram_is_numpys_with_its_edges(dimension):
    edges, rng = [0, 1, 3, 4], Random(dimension)
    samples = [[rng.choice([-1, 0, 1, 2, 3, 4, 5]) for _ in range(dimension)] for _ in range(60)]
    counts = np.histogramdd(np.array(samples), [edges] * dimension)[0]
    assert_close(floats(density.bin_counts(Mat(samples), Vec(edges))), counts.reshape(3, -1).T)


def test_conjugate_priors_at_their_edges():
    modes = {(3, 2): F(2, 3), (1, 2): 0, (2, 1): 1, (0.5, 1.5): 0, (1.5, 0.5): 1, (1.5, 1.5): 0.5}
    assert {shape: conjugate.beta_mode(Vec(shape)) for shape in modes} == modes
    counts = {-2.5: 0, 0: 0, 0.2: 1, 3: 3, 3 + 1e-14: 3, 3.001: 4}
    assert {count: conjugate.rounded_up(count) for count in counts} == counts


@pytest.mark.parametrize(("stride", "padding"), [(1, 0), (2, 1), (3, 2)])
def test_correlation_on_an_oblong_map(stride, padding):
    image, kernel = np.arange(20).reshape(4, 5) ** 2 % 7, np.array([[1, -2], [3, 5]])
    expected = signal.correlate2d(np.pad(image, padding), kernel, "valid")[::stride, ::stride]
    assert_close(
        floats(correlate(Mat(image.tolist()), Mat(kernel.tolist()), stride, padding)), expected
    )
    assert tuple(window_count(side, 2, stride, padding) for side in image.shape) == expected.shape


def test_an_edit_path_with_unequal_costs_and_with_a_free_border():
    costs = edits.Costs(insert=2, delete=3, substitute=4)
    table = edits.edit_table("abc", "bdef", costs)
    assert (table[0], table.T[0], table[-1][-1]) == (Vec([0, 2, 4, 6, 8]), Vec([0, 3, 6, 9]), 11)
    table = edits.edit_table("abc", "bde", costs._replace(substitute=9, insert=1))
    assert table[2] == Vec([6, 3, 4, 5])
    path = edits.cheapest_path(edits.edit_table("abc", "bd", costs), "abc", "bd", costs)
    assert path == [(0, 0), (1, 0), (2, 1), (3, 2)]
    assert edits.edit_table("ab", "b", costs, free_border=True) == Mat([[0, 0], [0, 2], [0, 0]])


def test_any_counts_that_fix_a_table_give_it_with_true_deductions():
    true = [3, 5, 8, 7, 11, 18, 10, 16, 26]
    rows = np.kron([[1, 0], [0, 1], [1, 1]], [[1, 0], [0, 1], [1, 1]])
    for places in combinations(range(9), 4):
        known, steps = evaluation.complete_table(
            [n if at in places else None for at, n in enumerate(true)]
        )
        assert all(true[place] == count for place, count in known.items())
        assert (len(known) == 9) == (np.linalg.matrix_rank(rows[list(places)]) == 4)
        assert len(steps) == len(known) - 4
        assert all(
            true[s.place] == true[s.first] + true[s.second] * (1 if s.is_sum else -1) for s in steps
        )
    assert evaluation.adds_up(dict(enumerate(true)))
    for place, error in product(range(9), (1, -1)):
        assert not evaluation.adds_up(dict(enumerate(true)) | {place: true[place] + error})


def test_f_scores_weigh_recall_a_times_as_much():
    table = Mat([[3, 1], [2, 4]])
    assert [evaluation.f_score(F(3, 5), F(3, 4), *a) for a in ((), (3,))] == [F(2, 3), F(30, 41)]
    assert [evaluation.f_score_of(table, *a) for a in ((), (0, 3), (1,))] == [
        F(2, 3),
        F(30, 41),
        F(8, 11),
    ]
    assert (evaluation.precision_of(table), evaluation.recall_of(table)) == (F(3, 5), F(3, 4))


def test_what_is_on_a_limit():
    assert [hierarchy.merges_up_to(Vec([1, 0.1 + 0.2 + 2, 3]), cut) for cut in (2.29, 2.3, 3)] == [
        1,
        2,
        3,
    ]
    rounds = Mat([[2, 1], [3, 3], [4, 0.1 + 0.2 + 2], [5, 2.3], [6, 2]])
    assert [row[0] for row in max_min.accepted(rounds, 2.3)] == [2, 3]
    assert [neighbours.is_ruled_out(d, 0.1, 0.7) for d in (0.7, 0.8, 0.81)] == [False, False, True]
    samples, weights = Mat([[1, 1], [1, 0], [0, 1], [3, 1]]), Vec([F(1, 4), F(-1, 4)])
    assert misclassified_by(samples, weights) == misclassified_by(samples, weights * 1.0) == {1, 3}
    assert perceptron_criterion(samples, weights) == F(1, 4)
    assert [factor_to_whole(Vec(v)) for v in ([F(4, 3), F(-2, 5)], [0, 0])] == [F(15, 2), 1]
    assert svm.least_slacks(Vec([2, 1, F(1, 4), -1])) == Vec([0, 0, F(3, 4), 2])
    assert [svm.predicted_label(score) for score in (0.5, -0.5)] == [1, -1]


def test_ho_kashyaps_verdicts_and_its_limit_on_rounds():
    verdicts = {(-0.5, 1): 1, (-1, 0.5): 0, (-1, 0): -1, (-2, -0.5): -1, (0, 0): 1}
    assert {e: ho_kashyap.verdict_of(Vec(e), Vec([1, 1])) for e in verdicts} == verdicts
    samples = Mat([[6, 9, 1], [5, 7, 1], [-5, -9, -1], [0, -10, -1], [-40, -90, -1]])
    inverse = ho_kashyap.pseudo_inverse(samples)
    assert_close(floats(inverse), np.linalg.pinv(floats(samples)))
    runs = [
        ho_kashyap.rounds_from(samples, inverse, Vec([1] * 5), F(1, 100), most)
        for most in (0, 1, 2)
    ]
    assert [*map(len, runs)] == [1, 2, 3]


def test_a_ranking_is_clear_if_no_tie_touches_the_first_k():
    distances = Vec([3, 1, 3, 2, 1])
    assert [neighbours.is_clear_ranking(distances, [1, 2, 3, 4], k) for k in (1, 2, 3)] == [1, 1, 0]
    assert neighbours.weighted_votes([1, 3, 4], (1, 1, 1, 2, 3), distances) == Vec(
        [F(2, 3), F(1, 2), 0]
    )
    assert neighbours.weighted_votes([1, 4], (1, 1, 1, 2, 3), distances, 2) == Vec(
        [F(1, 9), F(1, 4), 0]
    )


def test_the_first_folds_take_what_is_left_over():
    for count, folds in product((5, 6, 7, 8), (2, 3, 5)):
        expected = np.array_split(range(1, count + 1), folds)
        assert consecutive_folds(count, folds) == tuple(map(tuple, expected))


def test_cycles_and_coparents():
    assert [*map(networks.has_cycle, ([[2], [3], []], [[2], [3], [1]], [[], [2]], [[]]))] == [
        0,
        1,
        1,
        0,
    ]
    parents = [[], [], [1], [1, 2, 3], []]
    assert [networks.coparents(parents, v) for v in range(1, 6)] == [{2}, {1, 3}, {2}, set(), set()]


@pytest.mark.parametrize("degree", range(4))
def test_hermite_potentials_are_scipys(degree):
    x, z = Vec([F(1, 2), -2]), Vec([3, F(1, 3)])
    expected = [
        sum(
            special.eval_hermite(n, float(a)) * special.eval_hermite(n, float(b))
            for n in range(degree + 1)
        )
        for a, b in zip(x, z, strict=True)
    ]
    assert_close(floats(potentials.hermite_factors(x, z, degree)), expected)
    assert_close(
        float(value_at(potentials.hermite_sum(Mat([z]), Vec([-2]), degree), x)),
        -2 * math.prod(expected),
    )


@pytest.mark.parametrize("from_right", [True, False])
def test_branch_and_bound_cuts_what_only_equals_the_bound(from_right):
    tree, worth = selection.search_tree(4, 2), {1: 1, 2: 0, 3: 0, 4: 1}
    criterion = {node.kept: sum(map(worth.get, node.kept)) for node in tree}
    order = selection.depth_first(tree, from_right)
    leaves = [node for node in order if node.is_leaf]
    assert leaves[0].kept == ({1, 2} if from_right else {3, 4})
    better = selection.next_better_leaf(order, criterion, leaves[0].number, 1)
    assert (better.kept, selection.next_better_leaf(order, criterion, better.number, 1)) == (
        {1, 4},
        None,
    )
    walk = selection.visits(tree, criterion, {leaves[0].number: 1, better.number: 2}, from_right)
    cut = selection.cuts(walk)
    assert cut == ({1} if from_right else {3})
    unseen = {node.number for node in tree} - {visit.node.number for visit in walk}
    assert unseen == selection.nodes_below(tree, cut) == ({4, 5, 6} if from_right else {9})


def test_a_criterion_is_monotone_if_no_subset_beats_a_larger_set():
    one, other, both = map(frozenset, ({1}, {2}, {1, 2}))
    assert selection.monotonicity_breach({one: 2, other: 1, both: 2}) is None
    assert selection.monotonicity_breach({one: 1, other: 3, both: 2}) == (other, both)


@pytest.mark.parametrize("seed", range(8))
def test_the_support_under_a_gaussian_kernel_is_scikit_learns(seed):
    rng = Random(seed)
    samples = Mat(rng.sample(list(product(range(5), repeat=2)), 7))
    labels, kernel = Vec([1, -1, *rng.choices([1, -1], k=5)]), svm.Kernel("gaussian", sigma=F(3, 2))
    gram = kernel.matrix(samples)
    fitted = SVC(C=1e9, gamma=2 / 9, tol=1e-9).fit(floats(samples), floats(labels))
    support = svm.optimal_support(gram, labels)
    assert support == set(fitted.support_ + 1)
    alpha = svm.multipliers_from(svm.reduced_dual(gram, labels, support), labels)
    assert_close(floats(alpha)[fitted.support_], abs(fitted.dual_coef_[0]), 1e-3)
    assert_close(value_at(kernel.formula(samples[0]), samples[1]), gram[0][1])


def test_the_multiplier_eliminated_is_that_of_the_smaller_class():
    gram = Mat.identity(4)
    for labels, alone in {(1, -1, 1, 1): 2, (-1, -1, 1, -1): 3, (1, 1, -1, -1): 4}.items():
        assert svm.reduced_dual(gram, Vec(labels), {1, 2, 3, 4}).eliminated == alone
