"""Similarity and regression. A point's last entry is its target, and the bias weight is last."""

from solvers.linear import augmented
from solvers.matrices import Mat, Vec
from solvers.numbers import Num, ratio
from solvers.samples import norm


def cosine_similarity(x: Vec, y: Vec) -> Num:
    return ratio(x @ y, norm(x) * norm(y))


def design(points: Mat) -> Mat:
    return augmented(Mat(point[:-1] for point in points))


def targets(points: Mat) -> Vec:
    return Vec(point[-1] for point in points)


def is_under_determined(points: Mat) -> bool:
    return len(points) < points.width


def residuals(points: Mat, w: Vec) -> Vec:
    return design(points) @ w - targets(points)


def normal_matrix(points: Mat) -> Mat:
    """XᵀX."""
    x = design(points)
    return x.T @ x


def moment_vector(points: Mat) -> Vec:
    """Xᵀt."""
    return design(points).T @ targets(points)
