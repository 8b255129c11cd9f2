"""The nearest-neighbour questions against scikit-learn, scipy and exhaustive search."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.neighbors import KNeighborsClassifier

import examgen
from examgen.language import ExamgenError
from examgen.questions.givens import store_given
from tests.support import assert_close, solved, variants

COUNT = 42
RNG = np.random.default_rng(3)
# Four classes in three dimensions, with enough digits to make ties unlikely.
CLOUD = {
    "samples": RNG.normal(size=(24, 3)).round(3).tolist(),
    "labels": [1] * 12 + [2] * 6 + [3] * 3 + [4] * 3,
    "point": [0.1, -0.2, 0.3],
}
LINE = {"samples": [0, 2, 7], "labels": [1, 2, 2], "point": [1]}
TREE = {"means": [[0, 0], [9, 0]], "radii": [2, 2], "bound": 2, "point": [3, 0]}


def cases(question, *others):
    for given, steps in variants(question, COUNT):
        yield store_given(given), steps
    for given in others:
        yield given, solved(question, **given)


def arrays(given):
    return np.array(given["samples"], float), np.array(given["labels"])


def numbers(indices):
    return sorted(int(i) + 1 for i in indices)


def assert_decides_with(members, given, steps):
    if "point" in given:
        samples, labels = arrays(given)
        nearest = members[cdist([given["point"]], samples[members]).argmin()]
        assert (steps["nearest"], steps["decision"]) == (nearest + 1, labels[nearest])


def test_votes_match_scikit_learn():
    others = [{**CLOUD, "k": 9, "metric": name} for name in ("euclidean", "chebyshev")]
    for given, steps in cases("knn-vote", *others):
        (samples, labels), point, k = arrays(given), [given["point"]], given["k"]
        metric = given.get("metric", "euclidean")
        single, plain, weighted = (
            KNeighborsClassifier(count, metric=metric, weights=weights).fit(samples, labels)
            for count, weights in ((1, "uniform"), (k, "uniform"), (k, "distance"))
        )
        gaps, found = plain.kneighbors(point)
        scipy_metric = metric.replace("manhattan", "cityblock")
        assert_close(steps["distances"], cdist(point, samples, scipy_metric)[0])
        assert steps["nearest_class"] == single.predict(point)[0]
        assert steps["neighbours"] == numbers(found[0])
        assert_close(steps["votes"], plain.predict_proba(point)[0] * k)
        assert steps["decision"] == plain.predict(point)[0]
        scores = weighted.predict_proba(point)[0] * (1 / gaps).sum()
        assert_close(steps["scores"], scores)
        is_tied = np.isclose(scores, scores.max()).sum() > 1
        assert steps["weighted_decision"] == (None if is_tied else weighted.predict(point)[0])


def test_editing_matches_scikit_learn():
    two_classes = {**CLOUD, "labels": [1, 2] * 12, "k": 5}
    for given, steps in cases("nn-editing", two_classes, {**CLOUD, "reference": [1, 2, 13, 20]}):
        samples, labels = arrays(given)
        reference = [i - 1 for i in given.get("reference", [])]
        tested, predictions, neighbours = np.setdiff1d(range(len(samples)), reference), [], []
        for i in tested:
            judges = np.array(reference or np.delete(range(len(samples)), i))
            model = KNeighborsClassifier(given.get("k", 1)).fit(samples[judges], labels[judges])
            neighbours.append((judges[model.kneighbors(samples[[i]])[1][0]] + 1).tolist())
            predictions.append(model.predict(samples[[i]])[0])
        right = labels[tested] == predictions
        assert (steps["neighbours"], steps["predictions"]) == (neighbours, predictions)
        assert steps["removed"] == numbers(tested[~right])
        assert steps["kept"] == numbers(tested[right])
        assert_decides_with(tested[right], given, steps)


def test_condensing_follows_the_definition_and_is_consistent():
    for given, steps in cases("nn-condensing", CLOUD):
        samples, labels = arrays(given)
        order = [i - 1 for i in given.get("order", range(1, len(samples) + 1))]
        gaps, entered, visits = cdist(samples, samples), {order[0]: 1}, []
        while len(entered) < len(order) and len(visits) <= max(entered.values()):
            visits.append([])
            for i in [i for i in order if i not in entered]:
                nearest = min(entered, key=gaps[i].__getitem__)
                visits[-1].append([i + 1, nearest + 1])
                if labels[nearest] != labels[i]:
                    entered[i] = len(visits)
        store = np.array(sorted(entered))
        assert (steps["first_pass"], steps["passes"]) == (visits[0], len(visits))
        assert steps["first_store"] == numbers(i for i in entered if entered[i] == 1)
        assert steps["store"] == numbers(store)
        assert steps["entered"] == [entered.get(i, 0) for i in range(len(order))]
        assert (
            KNeighborsClassifier(1).fit(samples[store], labels[store]).score(samples, labels) == 1
        )
        assert_decides_with(store, given, steps)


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


def test_pruning_finds_what_an_exhaustive_search_does():
    for given, steps in cases("nn-pruning", tree_in_space()):
        means, radii, bound = np.array(given["means"]), np.array(given["radii"]), given["bound"]
        to_means = cdist([given["point"]], means)[0]
        dropped = to_means - radii > bound
        critical = (to_means - radii)[~dropped].max()
        assert_close(steps["distances"], to_means)
        assert steps["dropped_nodes"] == numbers(np.flatnonzero(dropped))
        assert steps["critical_bound"] == (pytest.approx(critical) if critical > 0 else None)
        if "samples" not in given:
            continue
        samples, nodes = np.array(given["samples"]), np.array(given["nodes"]) - 1
        offsets = np.linalg.norm(samples - means[nodes], axis=1)
        for p, mean in enumerate(means):
            assert_close(samples[nodes == p].mean(0), mean)
            assert_close(offsets[nodes == p].max(), radii[p], 1e-3)
        true, least = cdist([given["point"]], samples)[0], to_means[nodes] - offsets
        skipped = np.flatnonzero(~dropped[nodes] & (least > bound + 1e-9))
        assert steps["dropped_samples"] == numbers(skipped)
        rows = []
        for i in np.argsort(to_means[nodes], kind="stable"):
            if least[i] <= bound:
                bound = min(bound, true[i])
                rows.append([i + 1, true[i], bound])
        assert_close(steps["search"], rows)
        assert steps["saved"] == len(samples) - len(rows)
        assert_close(steps["search"][-1][2], true.min())
        if np.isclose(true, true.min()).sum() == 1:
            assert steps["nearest"] == true.argmin() + 1
            assert_close(steps["nearest_distance"], true.min())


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
        ("knn-vote", {**LINE, "k": 1, "labels": [21, 1, 1]}, "class numbers"),
        ("knn-vote", {**LINE, "k": 1, "point": [1, 2]}, "same number"),
        ("nn-editing", {**LINE, "k": 3}, "here 2"),
        ("nn-editing", {**LINE, "reference": [1, 2, 3]}, "leave a sample"),
        ("nn-editing", {"samples": list(range(101)), "labels": [1] * 101}, "at most 100"),
        ("nn-condensing", {**LINE, "order": [1, 1, 2]}, "each sample number"),
        ("nn-condensing", {**LINE, "labels": [1, 2]}, "same number"),
        ("nn-pruning", {**TREE, "bound": -1}, "negative"),
        ("nn-pruning", {**TREE, "samples": [[0, 1]], "nodes": [3]}, "node numbers"),
        ("nn-pruning", {**TREE, "samples": [[0, 3]], "nodes": [1]}, "outside the radius"),
    ],
)
def test_senseless_givens_are_refused(question, given, message):
    with pytest.raises(ExamgenError, match=message):
        examgen.solve(question, given)
