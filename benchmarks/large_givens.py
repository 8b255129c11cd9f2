"""Random givens of any size for each question, to time `solve` on."""

import string
from itertools import combinations
from math import comb
from random import Random

FIXED_SIZE = {"neyman-pearson": "two means and two rates", "f-score": "the counts of a 2 × 2 table"}

rng = Random()


def numbers(n, low=-50, high=50):
    return [rng.randint(low, high) for _ in range(n)]


def tenths(n, low=-9, high=9):
    return [x / 10 for x in numbers(n, low, high)]


def points(n, shift=0, width=2):
    """Distinct. Two sets whose shifts differ by over 100 are linearly separable."""
    found = set()
    while len(found) < n:
        found.add(tuple(x + shift for x in numbers(width)))
    return rng.sample([list(point) for point in found], n)


def line(n):
    return [[x] for x in rng.sample(range(10 * n), n)]


def labels(n, names=(1, 2)):
    return rng.sample([names[i % len(names)] for i in range(n)], n)


def shares(n):
    weights = numbers(n, 1, 9)
    return [f"{weight}/{sum(weights)}" for weight in weights]


def covariance(n):
    rows = [numbers(n, -3, 3) for _ in range(n + 2)]
    return [[sum(r[i] * r[j] for r in rows) + (i == j) for j in range(n)] for i in range(n)]


def two_classes(n, shift=110):
    return {"class1": points(n // 2), "class2": points(n - n // 2, shift)}


def labelled(n, names=(1, 2)):
    return {"samples": points(n), "labels": labels(n, names)}


def separable(n):
    first, second = two_classes(n).values()
    return {"samples": first + second, "labels": [1] * len(first) + [-1] * len(second)}


def categories(n):
    return {"samples": [numbers(4, 1, 3) for _ in range(n)], "labels": labels(n)}


def gaussians(n, classes):
    return {"means": points(classes, width=n), "x": numbers(n)}


def scored(n):
    return {"scores": [x / 1000 for x in numbers(n, 1, 999)], "labels": labels(n, (0, 1))}


def hmm(n, states=8):
    rows = {"transitions": [shares(states) for _ in range(states)]}
    rows["emissions"] = [shares(4) for _ in range(states)]
    return {"initial": shares(states), **rows, "observations": numbers(n, 1, 4)}


def criterion_table(n, keep):
    """Of the most features that have no more than n subsets. Its values rise with each feature."""
    features = max(d for d in range(3, 21) if sum(comb(d, k) for k in range(1, d)) <= max(n, 6))
    worth = rng.sample(range(1, 10**6), features + 1)
    every = range(1, features + 1)
    subsets = [list(s) for size in range(1, features) for s in combinations(every, size)]
    values = [sum(worth[i] for i in subset) for subset in subsets]
    return {"subsets": subsets, "values": values, "keep": keep}


def network(n):
    parents = [list(range(max(1, i - 3), i)) for i in range(1, n + 1)]
    tables = [tenths(2 ** len(own), 1) for own in parents]
    return {"parents": parents, "tables": tables, "query": 1, "observed": [[n, 1]]}


def image(n):
    conv = {"type": "conv", "filters": 1, "size": 2, "kernel": points(2)}
    layers = [conv, {"type": "pool", "size": 2, "stride": 1}, conv]
    return {"input": [1, n, n], "layers": layers, "image": [numbers(n) for _ in range(n)]}


def search_tree(n):
    means = points(max(2, n // 5))
    nodes = labels(n, range(1, len(means) + 1))
    samples = [[x + rng.randint(-3, 3) for x in means[node - 1]] for node in nodes]
    tree = {"means": means, "radii": [5] * len(means), "samples": samples, "nodes": nodes}
    return {**tree, "bound": 30, "point": [0, 0]}


def memberships(n):
    first = numbers(n, 1, 9)
    return [[f"{x}/10" for x in first], [f"{10 - x}/10" for x in first]]


def word(n):
    return "".join(rng.choices(string.ascii_lowercase[:6], k=n))


# For each question: what grows, how many of them a sheet has, and the givens with n of them.
GROWING = {
    "least-squares": ("points", 4, lambda n: {"points": points(n), "test": points(n)}),
    "overfitting": ("models", 5, lambda n: {"train": numbers(n, 0), "validation": numbers(n, 0)}),
    "regularisation": ("points", 3, lambda n: {"points": points(n), "strength": 1}),
    "similarity": ("features", 3, lambda n: {name: numbers(n) for name in "xyz"}),
    "bayes-error": (
        "classes",
        2,
        lambda n: {
            "priors": shares(n),
            "densities": [sorted(rng.sample(range(40), 3)) for _ in range(n)],
        },
    ),
    "bayes-network": ("variables", 4, network),
    "bayes-posterior": ("classes", 3, lambda n: {"priors": shares(n), "likelihoods": tenths(n, 1)}),
    "bayes-risk": (
        "classes",
        2,
        lambda n: {
            "priors": shares(n),
            "likelihoods": tenths(n, 1),
            "loss": [numbers(n, 0) for _ in range(n)],
        },
    ),
    "gaussian-error": (
        "features",
        1,
        lambda n: {"means": points(2, width=n), "cov": covariance(n), "priors": shares(2)},
    ),
    "gaussian-linear": (
        "features",
        2,
        lambda n: {**gaussians(n, 10), "cov": covariance(n), "priors": shares(10)},
    ),
    "gaussian-quadratic": (
        "features",
        2,
        lambda n: {
            **gaussians(n, 10),
            "covs": [covariance(n) for _ in range(10)],
            "priors": shares(10),
        },
    ),
    "minimum-distance": ("features", 2, lambda n: {**gaussians(n, 10), "cov": covariance(n)}),
    "naive-bayes": ("samples", 10, lambda n: {**categories(n), "x": [1, 2, 3, 1], "smoothing": 1}),
    "bayes-estimation": (
        "samples",
        4,
        lambda n: {"family": "gaussian", "samples": numbers(n), "prior": [16, 4], "variance": 8},
    ),
    "gmm-em": (
        "samples",
        4,
        lambda n: {
            "samples": tenths(n, 0, 90),
            "weights": shares(2),
            "means": [3, 6],
            "variances": [5, 5],
        },
    ),
    "histogram": (
        "samples",
        10,
        lambda n: {
            "samples": points(n),
            "edges": list(range(-50, 51, 10)),
            "low": [1, 2],
            "high": [33, 44],
        },
    ),
    "knn-density": ("samples", 6, lambda n: {**labelled(n), "k": n // 2, "x": [0.3, 0.1]}),
    "mle-derive": ("samples", 5, lambda n: {"family": "erlang", "samples": numbers(n, 1), "m": 2}),
    "mle-gaussian": ("samples", 4, lambda n: {"samples": points(n)}),
    "parzen": (
        "samples",
        4,
        lambda n: {"samples": points(n), "kernel": "gaussian", "h": 20, "x": [1, 2]},
    ),
    "fisher-direction": ("samples", 7, lambda n: {**two_classes(n), "x": [3, 0]}),
    "ho-kashyap": (
        "samples",
        4,
        lambda n: {**two_classes(n), "margins": [1] * n, "rate": 0.5, "max_updates": 10},
    ),
    "hyperplane": ("features", 2, lambda n: {"x": numbers(n), "w": numbers(n, 1), "w0": -3}),
    "linear-multiclass": ("classes", 3, lambda n: {"functions": points(n, width=3), "x": [-1, -4]}),
    "logistic-regression": (
        "samples",
        3,
        lambda n: {**labelled(n, (0, 1)), "start": [0.01, -0.02, 1], "rate": 0.001, "penalty": 0},
    ),
    "mse-classifier": (
        "samples",
        4,
        lambda n: {**two_classes(n), "margins": [1] * n, "x": [2, -1]},
    ),
    "perceptron-batch": (
        "samples",
        4,
        lambda n: {**two_classes(n), "start": [0, 0, 0], "rate": 1, "max_updates": 50},
    ),
    "perceptron-steps": (
        "samples",
        4,
        lambda n: {**two_classes(n), "start": [0, 0, 0], "rate": 1, "max_updates": 50},
    ),
    "backprop": (
        "units a layer",
        2,
        lambda n: {
            "x": tenths(n),
            "target": tenths(n, 1),
            "hidden_weights": [tenths(n) for _ in range(n)],
            "output_weights": [tenths(n) for _ in range(n)],
            "rate": 0.5,
        },
    ),
    "cnn-shapes": ("pixels a side", 5, image),
    "piecewise-linear": (
        "means",
        5,
        lambda n: {"means": [points(n // 2), points(n - n // 2)], "x": [5, 2]},
    ),
    "potential-function": (
        "samples",
        4,
        lambda n: {**two_classes(n, 20), "kernel": "exponential", "alpha": 0.001, "x": [1, 0]},
    ),
    "svm-kernel": ("samples", 3, lambda n: {**separable(n), "kernel": "polynomial", "x": [1, 1]}),
    "svm-margin": ("samples", 5, separable),
    "svm-soft": ("samples", 6, lambda n: {**separable(n), "w": [0.6, 0.2], "b": -1.6, "C": 4}),
    "knn-vote": ("samples", 8, lambda n: {**labelled(n, (1, 2, 3)), "point": [0.3, 0.1], "k": 5}),
    "nn-condensing": (
        "samples",
        7,
        lambda n: {**labelled(n), "order": rng.sample(range(1, n + 1), n), "point": [2, 5]},
    ),
    "nn-editing": ("samples", 7, lambda n: {**labelled(n), "k": 3, "point": [5, 3]}),
    "nn-pruning": ("samples", 12, search_tree),
    "branch-and-bound": ("subsets at most", 19, lambda n: criterion_table(n, 2)),
    "distribution-distance": ("values", 4, lambda n: {"p1": shares(n), "p2": shares(n), "s": 0.25}),
    "kl-transform": (
        "samples",
        6,
        lambda n: {"classes": list(two_classes(n, 20).values()), "priors": shares(2)},
    ),
    "pca-projection": ("samples", 5, lambda n: {"samples": points(n)}),
    "pca-threshold": ("features", 4, lambda n: {"cov": covariance(n), "threshold": 0.7}),
    "scatter-criteria": ("samples", 8, lambda n: {"classes": list(two_classes(n, 20).values())}),
    "sequential-search": ("subsets at most", 30, lambda n: criterion_table(n, 2)),
    "c-means": ("samples", 6, lambda n: {"samples": points(n), "start": points(2)}),
    "dbscan": ("samples", 9, lambda n: {"samples": points(n), "eps": 15, "min_points": 3}),
    "fuzzy-c-means": (
        "samples",
        4,
        lambda n: {"samples": points(n), "memberships": memberships(n), "fuzziness": 2},
    ),
    "hierarchical": (
        "samples",
        5,
        lambda n: {"samples": points(n), "linkage": "average", "count": 2},
    ),
    "max-min-clustering": ("samples", 8, lambda n: {"samples": points(n), "theta": 0.3}),
    "unimodal-split": ("samples", 8, lambda n: {"samples": separable(n)["samples"], "width": 20}),
    "confusion-matrix": (
        "samples",
        20,
        lambda n: {"truth": labels(n), "predicted": labels(n), "positive": 1},
    ),
    "confusion-multiclass": (
        "samples",
        20,
        lambda n: {"truth": labels(n, range(10)), "predicted": labels(n, range(10))},
    ),
    "cross-validation": ("samples", 11, lambda n: {**labelled(n), "folds": 5}),
    "pr-curve": ("samples", 11, scored),
    "roc-auc": ("samples", 11, scored),
    "adaboost": (
        "samples",
        8,
        lambda n: {"samples": line(n), "labels": labels(n, (1, -1)), "rounds": 5},
    ),
    "decision-tree": ("samples", 10, categories),
    "edit-distance": ("letters", 6, lambda n: {"x": word(n), "y": word(n)}),
    "hmm-forward": ("observations", 3, lambda n: {**hmm(n), "time": 1}),
    "hmm-viterbi": ("observations", 4, hmm),
}
