"""Where each solver has no value, with its reason, and the nearest numbers on which it has one."""

import math
from fractions import Fraction as F

import pytest

from examgen.answers.kinds import Expression
from solvers import (
    boosting,
    clustering,
    dbscan,
    density,
    evaluation,
    features,
    gaussian_classes,
    hierarchy,
    hyperplanes,
    max_min,
    neighbours,
    ranking,
    selection,
    separability,
    unimodal,
    validation,
)
from solvers.calculus import first_root
from solvers.formulas import apply, ln, sqrt
from solvers.likelihood import Likelihood
from solvers.linear import require_progress
from solvers.matrices import Mat, Vec
from solvers.numbers import Undefined, argmax, breaking_ties

read = Expression("x", "x1", "x2").read
LINE, EYE, HALF = Mat([[0], [1], [4]]), Mat.identity(2), F(1, 2)


def sets(*groups):
    return tuple(map(frozenset, groups))


def outcome(function, argument):
    try:
        value = function(argument)
    except Undefined as undefined:
        return undefined.reason
    return plain(value)


def plain(value):
    if isinstance(value, Vec | Mat | list | tuple):
        return [*map(plain, value)]
    return round(float(value), 9) if isinstance(value, float | F) else value


def near(number):
    return round(number, 9)


# A function of one argument, and what it gives for each: a value, or the reason for having none.
CASES = {
    "stump": (
        lambda stump: boosting.outputs(Vec(stump), Mat([[0, 5], [1, 3]])),
        {(1, 1, 1): [1, -1], (2, 4, -1): [1, -1]}
        | dict.fromkeys([(0, 1, 1), (3, 1, 1), (1, 1, 0), (1, 1, 2), (1, 1, -2)], "domain"),
    ),
    "vote weight": (
        boosting.vote_weight,
        {0: "perfect_stump", -1: "domain", 1: "domain", 2: "domain", HALF: 0}
        | {0.2: near(math.log(2)), F(4, 5): near(-math.log(2))},
    ),
    "root": (
        lambda text: first_root(lambda x: read(text).at({"x": x}), [-2, 0, 1, 4]),
        {"x^2-1/4": -0.5, "1/x-1/3": 3, "ln(x/2)": 2, "x^2+1": "domain", "1/(x-2.1)": "domain"}
        | {"(x-3)/(x-0.5)": 3, "x-100": "domain", "2.5-x": 2.5},
    ),
    "clusters and centres": (
        lambda groups: clustering.in_order_of(Mat([[5], [0]]), LINE, sets(*groups)),
        {((1, 2), (3,)): [{3}, {1, 2}]}
        | dict.fromkeys([((1, 2, 3),), ((1,), (2,), (3,))], "empty_cluster"),
    ),
    "transfer": (
        lambda k: clustering.transfer_terms(LINE, sets({1, 2}, {3}), Mat([[HALF], [4]]), k),
        {1: [[2, 0.25], [1, 16]], 3: "empty_cluster"},
    ),
    "fuzzy weight": (
        lambda case: clustering.fuzzy_weights(Mat([[case[0]]]), case[1])[0][0],
        {(-HALF, 6): 1 / 64, (-HALF, 1.5): "domain", (0, 1.5): 0, (0.25, 1.5): 0.125},
    ),
    "shared border point": (
        lambda near: dbscan.cluster_numbers(sets({1}, {2}, near), sets({1}, {2}), {3}),
        {(3,): [1, 2, 0], (2, 3): [1, 2, 2], (1, 2, 3): "tie"},
    ),
    "gaussian": (
        lambda determinant: density.gaussian_density(2, determinant, 0),
        {-1: "singular", 0: "singular", 0.25: near(1 / math.pi)},
    ),
    "last neighbour": (
        lambda k: density.nearest(Vec([2, 1, 2, 1, 3]), k),
        {1: "tie", 2: {2, 4}, 3: "tie", 4: {1, 2, 3, 4}},
    ),
    "break-even": (
        lambda other: evaluation.break_even_weight((HALF, HALF), other),
        {(F(1, 6), 1): 2, (1, F(1, 6)): 0.5}
        | dict.fromkeys([(1, 1), (HALF, 1), (1, HALF), (0, 1), (1, 0), (0.1, 0.2)], "no_trade_off"),
    ),
    "components": (
        lambda case: features.components_needed(Vec([HALF, 1]), *case),
        {(0.4,): 1, (HALF,): 2, (HALF, True): 1, (1,): "domain", (1, True): 2},
    ),
    "axes": (
        lambda cov: features.principal_axes(Mat(cov), 2),
        {((2, 0), (0, 2)): "repeated_eigenvalue", ((2, 0), (0, 1)): [[1, 0]], ((2,),): [[1]]},
    ),
    "arithmetic": (
        lambda case: apply(case[0], [*map(F, case[1:])]),
        {("factorial", 90): float(math.factorial(90)), ("factorial", 0): 1, ("sqrt", 0): 0}
        | {("pow", 2, 500): 2.0**500, ("pow", 2, -500): 0, ("pow", 0, HALF): 0}
        | {("pow", 0, F(1, 3)): 0, ("pow", F(-1, 8), F(1, 3)): -0.5, ("pow", F(1, 8), F(1, 3)): 0.5}
        | {("pow", -8, F(5, 3)): -32, ("pow", -8, F(-1, 3)): -0.5, ("pow", -32, F(3, 5)): -8}
        | dict.fromkeys([("factorial", 91), ("pow", 2, 501), ("pow", 2, -501)], "too_large")
        | dict.fromkeys([("exp", 346), ("exp", 999), ("pow", 2, -5000)], "too_large")
        | dict.fromkeys([("factorial", 1.5), ("factorial", -1), ("pow", -4, HALF)], "domain")
        | {("sqrt", -1): "domain", ("ln", 0): "domain", ("pow", 0, -1): "zero_division"},
    ),
    "surd": (sqrt, {-1: "domain", -0.5: "domain", 0: 0, 2.25: 1.5}),
    "logarithm": (ln, {0: "domain", -0.5: "domain", 1: 0, math.e: 1}),
    "sign changes": (
        lambda text: gaussian_classes.sign_changes(read(text)),
        {"2x-3": [1.5], "3-2x": [1.5], "x-1": [1], "4-x^2": [-2, 2], "x^2-x": [0, 1]}
        | {"-x^2+3x-2": [1, 2], "3x^2-9x+6": [1, 2], "x^2-1/100": [-0.1, 0.1]}
        | dict.fromkeys(["x^2", "x^2+1", "x^2-2x+1", "3"], "no_boundary")
        | dict.fromkeys(["x^3", "ln(x)", "x1"], "domain"),
    ),
    "merge": (
        lambda pair: hierarchy.joined_by(Vec([*pair, 3]), sets({1, 2}, {3}, {4})),
        {(2, 4): [{1, 2}, {4}], (1, 2): "domain", (4, 9): "domain"},
    ),
    "tied merges": (
        lambda case: hierarchy.shortest([(1, 2, 5), (*case[1:], 5), (1, 4, 6)], case[0]),
        {("single", 2, 3): [1, 2, 5], ("complete", 3, 4): [1, 2, 5]}
        | {("complete", 2, 3): "tie", ("average", 1, 3): "tie"},
    ),
    "cut": (
        lambda case: hierarchy.merges_leaving(Vec(case[1:]), case[0]),
        {(4, 2, 2, 2): 0, (3, 1, 1, 2): "tie", (2, 1, 1, 2): 2, (2, 1, 2, 2): "tie"}
        | {(3, 1, 2, 2): 1, (1, 2, 2, 2): 3},
    ),
    "normal": (
        lambda plane: hyperplanes.normal_of(Vec(plane)),
        {(0, 2, 3): [0, 2], (2, 0, 0): [2, 0], (0, 0, 3): "no_boundary"},
    ),
    "meeting point": (
        lambda other: hyperplanes.intersection(Mat([[1, 1, -3], other])),
        {(1, 2, -5): [1, 2], (1, 0, -1): [1, 2], (2, 2, 1): "no_single_point"},
    ),
    "maximum likelihood": (
        lambda case: Likelihood(case[0], 4, case[1], 1).maximiser(),
        {("poisson", 0): 0, ("laplace", 0): "no_maximum", ("uniform", 0): "no_maximum"}
        | {("power", -1): 4, ("laplace", 1): 0.25, ("rayleigh", 32): 2, ("uniform", 3): 3},
    ),
    "perceptron cycle": (
        lambda states: require_progress([Vec([state]) for state in states]),
        dict.fromkeys([(), (1,), (1, 2), (1, 2, 3), (1, 2, 3, 4), (1, 2, 3, 4, 5, 6)])
        | dict.fromkeys([(1, 1), (1, 2, 1), (1, 2, 3, 2), (1, 2, 3, 4, 5, 3)], "not_separable"),
    ),
    "seed": (
        lambda seed: max_min.distances_from(LINE, seed),
        {0: "domain", 1: [0, 1, 4], 3: [4, 3, 0], 4: "domain"},
    ),
    "voters": (
        lambda case: neighbours.k_nearest(Vec([2, 1, 2, 3]), case[1:], [4, 3, 2, 1], case[0]),
        {(2, 1, 2, 1, 2): [2, 1], (2, 1, 1, 2, 1): "tie", (3, 1, 1, 2, 1): [2, 1, 3]}
        | {(1, 1, 1, 2, 1): [2], (4, 1, 1, 2, 1): [2, 1, 3, 4], (5, 1, 1, 2, 1): "no_samples"},
    ),
    "roc": (
        lambda labels: ranking.roc_curve(ranking.ranking_of([1, 2], labels)),
        {(0, 1): [[0, 0], [0, 1], [1, 1]], (1, 1): "one_class", (0, 0): "one_class"},
    ),
    "operating point": (
        lambda most: ranking.operating_threshold(ranking.Ranking([1, 3], [2, 4]), most),
        {0.49: "nothing_found", 0.5: 3, 0.99: 3, 1: 1},
    ),
    "best singly": (
        lambda keep: selection.best_individually(
            dict(zip(sets({1}, {2}, {3}, {4}), [5, 7, 5, 1], strict=True)), 4, keep
        ),
        {1: {2}, 2: "tie", 3: {1, 2, 3}, 4: {1, 2, 3, 4}},
    ),
    "determinants": (
        lambda pair: separability.log_determinant_ratio(*(EYE * size for size in pair)),
        {(1, 1): 0, (1, 2): near(-math.log(4)), (1, 0): "singular", (0, 1): "singular_between"},
    ),
    "overlap": (
        separability.overlap_distance,
        {0: "disjoint", -0.5: "domain", 1: 0, HALF: near(math.log(2)), 0.25: near(math.log(4))},
    ),
    "log ratios": (
        lambda pair: separability.discrete_log_ratios(*map(Vec, zip(pair, strict=True))),
        {(0, 0): [0], (0, 1): "one_sided", (1, 0): "one_sided", (1, 2): [near(-math.log(2))]}
        | {(2, 1): [near(math.log(2))], (2, 2): [0]},
    ),
    "quadratic": (
        lambda text: separability.expected_quadratic(read(text), 3, 2),
        {"x^2-2x+1": 6, "x": 3, "x^3": "domain", "e^x": "domain"},
    ),
    "valley": (
        lambda counts: unimodal.deepest_valley([5], counts, 2),
        {(3, 1, 2, 0, 4): [10, 12], (3, 1, 2, 1, 1, 4): [10, 14], (1, 2, 1, 2): [8, 10]}
        | {(3, 1, 2, 1, 4): "tie", (2, 0, 2, 1, 1, 2): [6, 8]}
        | dict.fromkeys([(1, 2, 3), (3, 2, 1), (1, 2, 2, 1), (2, 1, 1)], "unimodal"),
    ),
    "split": (
        lambda at: unimodal.split_at(Vec([0, 1, 4]), at),
        {0.5: [{1}, {2, 3}], 1: "tie", 2: [{1, 2}, {3}]},
    ),
    "class means": (
        lambda out: validation.class_means(validation.training_set(LINE, [1, 1, 2], out), [1, 2]),
        {(1,): [[[1], 1], [[4], 2]], (3,): "absent_class"},
    ),
    "largest": (argmax, {(1, 2): 2, (2, 1, 2): "tie", (0.1 + 0.2, 0.3): "tie", (1, 1 + 1e-11): 2}),
}


@pytest.mark.parametrize("name", CASES)
def test_the_value_or_the_reason_for_none(name):
    function, expected = CASES[name]
    assert {argument: outcome(function, argument) for argument in expected} == expected


@pytest.mark.parametrize(
    ("name", "argument", "value"),
    [
        ("shared border point", (1, 2, 3), [1, 2, 1]),
        ("last neighbour", 3, {1, 2, 4}),
        ("voters", (2, 1, 1, 2, 1), [2, 1]),
        ("best singly", 2, {1, 2}),
        ("split", 1, [{1, 2}, {3}]),
        ("largest", (2, 1, 2), 1),
    ],
)
def test_a_tie_that_must_be_broken_goes_to_the_lowest_number(name, argument, value):
    with breaking_ties() as broken:
        assert outcome(CASES[name][0], argument) == value
    assert len(broken) == 1
