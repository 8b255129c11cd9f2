"""Eigenvalues and eigenvectors of symmetric matrices, exact where they are rational."""

import math
from fractions import Fraction

from solvers.formulas import sqrt
from solvers.matrices import Mat, Vec
from solvers.numbers import NOISE, Num, Undefined, tied, total


def eigenvalues(symmetric: Mat) -> Vec:
    """All eigenvalues, largest first."""
    found = [value for _, block in coupled_blocks(symmetric) for value in _block_eigenvalues(block)]
    return Vec(sorted(found, reverse=True))


def coupled_blocks(matrix: Mat) -> list[tuple[list[int], Mat]]:
    """Each group of coupled features, from 0, with its block. By hand these are 1×1 or 2×2."""
    groups: list[set[int]] = []
    rows = [row.entries for row in matrix]
    for i, row in enumerate(rows):
        linked = {i} | {j for j, entry in enumerate(row) if entry}
        merged = linked.union(*[group for group in groups if group & linked])
        groups = [group for group in groups if not group & linked] + [merged]
    return [(g, Mat([[rows[i][j] for j in g] for i in g])) for g in sorted(map(sorted, groups))]


def _block_eigenvalues(block: Mat) -> list[Num]:
    if len(block) == 1:
        return [block[0][0]]
    if len(block) == 2:
        (a, b), (c, d) = block
        gap = sqrt((a - d) ** 2 + 4 * b * c)
        return [total([a, d, gap]) / 2, total([a, d, -gap]) / 2]
    import numpy

    values = numpy.linalg.eigvalsh(numpy.array([list(row) for row in block], dtype=float))
    scale = float(max(abs(values)))
    return [_exact_if_rational(block, float(value), scale) for value in values]


def _exact_if_rational(block: Mat, value: float, scale: float) -> Num:
    guess = Fraction(value).limit_denominator(1000)
    near = abs(guess - value) <= NOISE * scale
    if near and (guess == 0 or (block - Mat.identity(len(block)) * guess).det() == 0):
        return guess
    return value


def eigenvector(symmetric: Mat, eigenvalue: Num) -> Vec:
    """The unit eigenvector for the eigenvalue nearest this one, its first non-zero entry positive.

    A repeated eigenvalue has no one direction, and is undefined.
    """
    pairs = _eigenpairs([[float(entry) for entry in row] for row in symmetric])
    nearest, entries = min(pairs, key=lambda pair: abs(pair[0] - eigenvalue))
    scale = max(abs(value) for value, _ in pairs)
    if sum(tied(scale + value, scale + nearest) for value, _ in pairs) > 1:
        raise Undefined("repeated_eigenvalue")
    vector = Vec(0 if abs(x) < NOISE else x for x in entries)
    return vector if next(x for x in vector if x) > 0 else -vector


def _eigenpairs(symmetric: list[list[float]]) -> list[tuple[float, list[float]]]:
    """Each eigenvalue, smallest first, with a unit eigenvector."""
    if len(symmetric) == 2:
        (a, _), (b, d) = symmetric
        middle, radius = (a + d) / 2, math.hypot((a - d) / 2, b)
        angle = math.atan2(2 * b, a - d) / 2
        cos, sin = math.cos(angle), math.sin(angle)
        return [(middle - radius, [-sin, cos]), (middle + radius, [cos, sin])]
    import numpy

    values, vectors = numpy.linalg.eigh(numpy.array(symmetric))
    return list(zip(values.tolist(), vectors.T.tolist(), strict=True))
