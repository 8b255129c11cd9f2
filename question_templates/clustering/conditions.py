"""The guard that the clustering questions share."""

from examgen.authoring import Mat


def no_negative_distance(distances: Mat) -> bool:
    return min(distances.flat()) >= 0
