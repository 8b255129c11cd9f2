"""Clustering, from scikit-learn, scipy and the definitions."""

import numpy as np
from scipy.cluster.hierarchy import cut_tree, fcluster, linkage
from scipy.optimize import minimize_scalar
from scipy.signal import find_peaks
from scipy.spatial.distance import cdist, pdist, squareform
from sklearn.cluster import DBSCAN, KMeans
from sklearn.decomposition import PCA
from sklearn.neighbors import NearestNeighbors

from tests.oracles.registry import Function, Groups, Near, oracle
from tests.support import floats


def partition(labels):
    """A negative label is noise."""
    return Groups([np.flatnonzero(labels == k) + 1 for k in set(labels) if k >= 0], nested=True)


def means(samples, labels):
    return np.array([samples[labels == label].mean(0) for label in sorted(set(labels))])


def squared_error(samples, labels):
    return ((samples - means(samples, labels)[labels]) ** 2).sum()


@oracle("c-means", 15)
def c_means(given, steps):
    samples, start = floats(given.samples), floats(given.start)

    def fitted(rounds):
        return KMeans(len(start), init=start, n_init=1, max_iter=rounds, tol=0).fit(samples)

    first, model = cdist(start, samples).argmin(0), fitted(100)
    moved = model.labels_.copy()
    if given.move:
        moved[given.move - 1] = model.transform(samples)[given.move - 1].argsort()[1]
    return {
        "distances": cdist(start, samples, "sqeuclidean"),
        "first_clusters": partition(first),
        "first_centres": means(samples, first),
        "first_error": squared_error(samples, first),
        "trace": [fitted(n).cluster_centers_.ravel() for n in range(1, model.n_iter_)],
        "centres": model.cluster_centers_,
        "clusters": partition(model.labels_),
        "error": model.inertia_,
        "moved_error": squared_error(samples, moved),
    }


@oracle("hierarchical", 24)
def hierarchical(given, steps):
    if given.matrix:
        distances = squareform(floats(given.matrix))
    else:
        distances = pdist(floats(given.samples), given.metric.replace("-", ""))
    tree = linkage(distances, given.linkage)
    names, merges = list(range(1, len(tree) + 2)), []
    for a, b, height, _ in tree:
        merges.append([*sorted([names[int(a)], names[int(b)]]), height])
        names.append(merges[-1][0])
    cut, count = given.cut, given.count or 2
    labels = fcluster(tree, float(cut), "distance") if cut else cut_tree(tree, count).ravel()
    rises = np.diff(tree[:, 2])
    below = tree[np.isclose(rises, rises.max()).argmax(), 2]
    groups = [floats(given.samples)[labels == k] for k in set(labels)] if given.samples else []
    return {
        "error": sum(len(group) * group.var(axis=0).sum() for group in groups) if groups else None,
        "distances": squareform(distances),
        "merges": merges,
        "heights": tree[:, 2],
        "clusters": partition(labels),
        "natural_count": fcluster(tree, below, "distance").max(),
    }


def best_share(first, second, fuzziness):
    """The membership in the first of two clusters that makes one sample's cost least."""
    return minimize_scalar(
        lambda u: u**fuzziness * first + (1 - u) ** fuzziness * second,
        bounds=(0, 1),
        options={"xatol": 1e-9},
    ).x


@oracle("fuzzy-c-means", 24)
def fuzzy_c_means(given, steps):
    samples, fuzziness = floats(given.samples), float(given.fuzziness)
    weights = floats(given.memberships) ** fuzziness
    centres = [np.average(samples, axis=0, weights=row) for row in weights]
    distances = cdist(centres, samples, "sqeuclidean")
    # At the minimum, no cluster can share a sample's membership with the first any better.
    shares = np.vectorize(best_share)(distances[0], distances, fuzziness)
    odds = (1 - shares) / shares
    return {
        "centres": centres,
        "distances": distances,
        "new_memberships": Near(odds / odds.sum(0), 1e-5),
        "objective": (weights * distances).sum(),
        "clusters": partition(distances.argmin(0)),
    }


@oracle("unimodal-split", 18)
def unimodal_split(given, steps):
    samples, width = floats(given.samples), float(given.width)
    expected = {"scatter": np.cov(samples.T) * (len(samples) - 1)}
    principal = [u * np.sign(u[0]) for u in PCA().fit(samples).components_]
    for rank, axis in enumerate([floats(given.direction)] if given.direction else principal):
        values = samples @ axis
        edges = np.arange(values.min() // width, values.max() // width + 2) * width
        counts = np.histogram(values, edges)[0]
        found, plateaus = find_peaks(-counts, plateau_size=1)
        bins = np.c_[edges[:-1], counts][counts > 0]
        own = {"axis": axis, "projections": values, "bins": bins, "counts": counts}
        expected |= {("next_" if rank else "") + name: value for name, value in own.items()}
        if len(found):
            break
    (left,), (right,) = plateaus["left_edges"], plateaus["right_edges"]
    valley = (edges[left] + edges[right + 1]) / 2
    variables = tuple(f"x{i + 1}" for i in range(len(axis)))
    return expected | {
        "valley": valley,
        "boundary": Function(variables, lambda *x: axis @ x - valley, up_to_scale=True),
        "clusters": partition(values > valley),
    }


@oracle("max-min-clustering", 24)
def max_min_clustering(given, steps):
    distances = squareform(pdist(floats(given.samples)))
    # The whole farthest-first order, which θ only cuts short.
    order, gaps = [0], []
    while len(order) < len(distances):
        least = distances[order].min(0)
        order.append(least.argmax())
        gaps.append(least.max())
    shares = np.array([*gaps, 0]) / gaps[0]
    count = 1 + (shares > float(given.theta)).sum()
    labels = distances[order[:count]].argmin(0)
    return {
        "first_distances": distances[0],
        "threshold": float(given.theta) * gaps[0],
        "rounds": np.c_[np.add(order[1:], 1), gaps][:count],
        "seeds": np.add(order[:count], 1),
        "assignment": labels + 1,
        "clusters": partition(labels),
        "theta_range": shares[[count - 1, count - 2]],
    }


@oracle("dbscan", 24)
def dbscan(given, steps):
    samples, eps = floats(given.samples), float(given.eps) + 1e-9
    model = DBSCAN(eps, min_samples=given.min_points).fit(samples)
    search = NearestNeighbors(n_neighbors=given.min_points, radius=eps).fit(samples)
    return {
        "counts": list(map(len, search.radius_neighbors(samples)[1])),
        "core": Groups(model.core_sample_indices_ + 1),
        "border": Groups(
            np.setdiff1d(np.where(model.labels_ >= 0), model.core_sample_indices_) + 1
        ),
        "assignment": model.labels_ + 1,
        "clusters": partition(model.labels_),
        "least_eps": search.kneighbors(samples)[0].max(),
    }
