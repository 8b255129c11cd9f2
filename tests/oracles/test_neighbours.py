"""The nearest-neighbour questions on own givens, ties and refusals."""

import numpy as np
import pytest

import examgen
from examgen.language import ExamgenError
from tests.oracles.own_givens import checked
from tests.support import solved

RNG = np.random.default_rng(3)
# Four classes in three dimensions, with enough digits to make ties unlikely.
CLOUD = {
    "samples": RNG.normal(size=(24, 3)).round(3).tolist(),
    "labels": [1] * 12 + [2] * 6 + [3] * 3 + [4] * 3,
    "point": [0.1, -0.2, 0.3],
}
LINE = {"samples": [0, 2, 7], "labels": [1, 2, 2], "point": [1]}
TREE = {"means": [[0, 0], [9, 0]], "radii": [2, 2], "bound": 2, "point": [3, 0]}


def tree_in_space():
    groups = (RNG.normal(size=(5, 4, 3)) + 4 * RNG.normal(size=(5, 1, 3))).round(2)
    means = groups.mean(1).round(4)
    return {
        "means": means.tolist(),
        "radii": (np.linalg.norm(groups - means[:, None], axis=2).max(1) + 1e-4).round(4).tolist(),
        "bound": 3,
        "point": (means[2] + 1).round(1).tolist(),
        "samples": groups.reshape(-1, 3).tolist(),
        "nodes": np.repeat(range(1, 6), 4).tolist(),
    }


@pytest.mark.parametrize(
    ("question", "typed"),
    [
        ("knn-vote", {**CLOUD, "k": 9}),
        ("knn-vote", {**CLOUD, "k": 9, "metric": "chebyshev"}),
        ("nn-editing", {**CLOUD, "labels": [1, 2] * 12, "k": 5}),
        ("nn-editing", {**CLOUD, "reference": [1, 2, 13, 20]}),
        ("nn-condensing", CLOUD),
        ("nn-pruning", tree_in_space()),
    ],
)
def test_own_givens_agree_with_the_oracle(question, typed):
    checked(question, **typed)


def test_a_tie_between_classes_is_told_only_at_the_steps_that_meet_it():
    steps = examgen.solve("knn-vote", {**LINE, "k": 3}).steps
    assert steps["nearest_class"].tie
    assert not steps["decision"].tie
    assert (steps["nearest_class"].value, steps["decision"].value) == (1, 2)


def test_a_tie_within_a_class_is_harmless():
    assert solved("knn-vote", **{**LINE, "labels": [2, 2, 1]}, k=1)["decision"] == 2


def test_a_node_that_just_touches_the_bound_is_kept():
    assert solved("nn-pruning", **{**TREE, "bound": 1})["dropped_nodes"] == [2]


@pytest.mark.parametrize(
    ("question", "given", "message"),
    [
        ("knn-vote", {**LINE, "k": 4}, "`k` must be"),
        ("knn-vote", {**LINE, "k": 1, "labels": [21, 1, 1]}, "from 1 to 20"),
        ("knn-vote", {**LINE, "k": 1, "point": [1, 2]}, "`point` needs 1"),
        ("nn-editing", {**LINE, "k": 3}, "here 2"),
        ("nn-editing", {**LINE, "reference": [1, 2, 3]}, "leave a sample"),
        ("nn-editing", {"samples": list(range(101)), "labels": [1] * 101}, "1 to 100 rows"),
        ("nn-condensing", {**LINE, "order": [1, 1, 2]}, "each sample number"),
        ("nn-condensing", {**LINE, "labels": [1, 2]}, "one entry for each"),
        ("nn-pruning", {**TREE, "nodes": [1]}, "needs `samples`"),
        ("nn-pruning", {**TREE, "samples": [[0, 1]]}, "one entry for each"),
        ("nn-pruning", {**TREE, "bound": -1}, "negative"),
        ("nn-pruning", {**TREE, "samples": [[0, 1]], "nodes": [3]}, "`nodes` must be from 1 to 2"),
        ("nn-pruning", {**TREE, "samples": [[0, 3]], "nodes": [1]}, "outside the radius"),
    ],
)
def test_senseless_givens_are_refused(question, given, message):
    with pytest.raises(ExamgenError, match=message):
        examgen.solve(question, given)
