"""Small immutable vectors and matrices, exact while their entries are rational."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import repeat
from operator import add, mul, neg, sub, truediv
from typing import Any, TypeAlias, overload

from solvers.numbers import (
    Concrete,
    Num,
    Undefined,
    exact,
    fraction,
    inexact,
    product,
    ratio,
    total,
)

# Numerators over their least common denominator, which is 0 if some entry is inexact.
Wholes: TypeAlias = tuple[tuple[int, ...], int]


class Vec(Sequence[Num], metaclass=Concrete):
    """`+`, `-`, `*` and `/` by a number, and `@` for the dot product.

    Exact entries are worked as whole numbers, which is many times quicker than as fractions.
    """

    __slots__ = ("_floats", "_hash", "_wholes", "entries")

    def __init__(self, entries: Iterable[Num]) -> None:
        self.entries = tuple([fraction(x) if type(x) is int else x for x in entries])
        self._wholes: Wholes | None = None
        self._floats: tuple[float, ...] | None = None
        self._hash: int | None = None

    @staticmethod
    def over(tops: Iterable[int], bottom: int = 1) -> Vec:
        """Whole numbers over one positive denominator."""
        vector, tops = object.__new__(Vec), tuple(tops)
        if bottom != 1 and (common := math.gcd(bottom, *tops)) != 1:
            tops, bottom = tuple([top // common for top in tops]), bottom // common
        vector.entries = tuple(map(fraction, tops, repeat(bottom)))
        vector._wholes, vector._floats, vector._hash = (tops, bottom), None, None
        return vector

    def wholes(self) -> Wholes:
        if self._wholes is None:
            self._wholes = _wholes_of(self.entries)
        return self._wholes

    def floats(self) -> tuple[float, ...]:
        if self._floats is None:
            tops, bottom = self._wholes or ((), 0)
            found = map(truediv, tops, repeat(bottom)) if bottom else map(inexact, self.entries)
            self._floats = tuple(found)
        return self._floats

    def __len__(self) -> int:
        return len(self.entries)

    def __iter__(self) -> Iterator[Num]:
        return iter(self.entries)

    @overload
    def __getitem__(self, index: int) -> Num: ...
    @overload
    def __getitem__(self, index: slice) -> Vec: ...
    def __getitem__(self, index: int | slice) -> Num | Vec:
        if not isinstance(index, slice):
            return self.entries[index]
        part = Vec(self.entries[index])
        if self._wholes and self._wholes[1] == 1:
            part._wholes = self._wholes[0][index], 1
        return part

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Vec):
            return False
        if self._wholes and other._wholes and self._wholes[1] and other._wholes[1]:
            return self._wholes == other._wholes
        return self.entries == other.entries

    def __hash__(self) -> int:
        if self._hash is None:
            # A whole fraction has the hash of its numerator, which is far quicker to take.
            tops, bottom = self.wholes()
            self._hash = hash(tops if bottom == 1 else self.entries)
        return self._hash

    def __repr__(self) -> str:
        return f"Vec([{', '.join(map(str, self))}])"

    def _combined(self, other: Vec, operation: Callable[[Any, Any], Any]) -> Vec:
        """The sum or difference."""
        (a, b), (c, d) = self.wholes(), _matching(self, other).wholes()
        if not (b and d):
            return Vec(map(operation, self.entries, other.entries))
        if b == d:
            return Vec.over(map(operation, a, c), b)
        return Vec.over([operation(x * d, y * b) for x, y in zip(a, c, strict=True)], b * d)

    def __add__(self, other: Vec) -> Vec:
        return self._combined(other, add)

    def __sub__(self, other: Vec) -> Vec:
        return self._combined(other, sub)

    def __neg__(self) -> Vec:
        tops, bottom = self.wholes()
        return Vec.over(map(neg, tops), bottom) if bottom else Vec([-a for a in self.entries])

    def __mul__(self, factor: Num) -> Vec:
        tops, bottom = self.wholes()
        if not bottom or type(factor) not in (int, Fraction):
            return Vec([a * factor for a in self.entries])
        above, below = factor.as_integer_ratio()
        return Vec.over([top * above for top in tops], bottom * below)

    __rmul__ = __mul__

    def __truediv__(self, divisor: Num) -> Vec:
        if self.entries and self.wholes()[1] and not isinstance(divisor, float):
            return self * ratio(1, divisor)
        return Vec([ratio(a, divisor) for a in self.entries])

    def __matmul__(self, other: Vec) -> Num:
        (a, b), (c, d) = self.wholes(), _matching(self, other).wholes()
        if b and d:
            return fraction(sum(map(mul, a, c)), b * d)
        return total(map(product, self.entries, other.entries))

    def times(self, other: Vec) -> Vec:
        """The product entry by entry."""
        (a, b), (c, d) = self.wholes(), _matching(self, other).wholes()
        if b and d:
            return Vec.over(map(mul, a, c), b * d)
        return Vec(map(product, self.entries, other.entries))

    def outer(self, other: Vec) -> Mat:
        return Mat([other * a for a in self.entries])


def _wholes_of(entries: Iterable[Num]) -> Wholes:
    tops, bottom = list[int](), 1
    for entry in entries:
        if isinstance(entry, float):
            return (), 0
        top, own = entry.as_integer_ratio()
        if bottom % own:
            factor = own // math.gcd(bottom, own)
            tops, bottom = [earlier * factor for earlier in tops], bottom * factor
        tops.append(top * (bottom // own))
    return tuple(tops), bottom


def _matching(first: Vec, second: Vec) -> Vec:
    if len(first.entries) != len(second.entries):
        raise ValueError("vectors of different lengths")
    return second


class Mat(Sequence[Vec], metaclass=Concrete):
    """A sequence of equally long rows. A set of samples is a Mat with a sample a row."""

    __slots__ = ("_flat", "_transpose", "_wholes", "rows")

    def __init__(self, rows: Iterable[Iterable[Num]]) -> None:
        self.rows = tuple([row if type(row) is Vec else Vec(row) for row in rows])
        for row in self.rows:
            if len(row.entries) != len(self.rows[0].entries):
                raise ValueError("rows of different lengths")
        self._flat: Vec | None = None
        self._transpose: Mat | None = None
        self._wholes: tuple[list[Sequence[int]], int] | None = None

    def wholes(self) -> tuple[list[Sequence[int]], int]:
        """Rows of numerators, and their common denominator, which is 0 if some entry is inexact."""
        if self._wholes is None:
            rows = [row.wholes() for row in self.rows]
            bottom = math.lcm(*[own for _, own in rows])
            self._wholes = (
                [
                    tops if own == bottom else [top * (bottom // own) for top in tops]
                    for tops, own in rows
                ],
                bottom,
            )
        return self._wholes

    @staticmethod
    def diagonal_of(entries: Sequence[Num]) -> Mat:
        size = range(len(entries))
        return Mat([[entries[i] if i == j else 0 for j in size] for i in size])

    @staticmethod
    def identity(size: int) -> Mat:
        return Mat.diagonal_of([1] * size)

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[Vec]:
        return iter(self.rows)

    @overload
    def __getitem__(self, index: int) -> Vec: ...
    @overload
    def __getitem__(self, index: slice) -> Mat: ...
    def __getitem__(self, index: int | slice) -> Vec | Mat:
        return Mat(self.rows[index]) if isinstance(index, slice) else self.rows[index]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Mat) and self.rows == other.rows

    def __hash__(self) -> int:
        return hash(self.rows)

    def __repr__(self) -> str:
        return f"Mat({[[str(x) for x in row] for row in self]})"

    def __add__(self, other: Mat) -> Mat:
        return Mat([a + b for a, b in zip(self.rows, other.rows, strict=True)])

    def __sub__(self, other: Mat) -> Mat:
        return Mat([a - b for a, b in zip(self.rows, other.rows, strict=True)])

    def __neg__(self) -> Mat:
        return Mat([-row for row in self.rows])

    def __mul__(self, factor: Num) -> Mat:
        return Mat([row * factor for row in self.rows])

    __rmul__ = __mul__

    def __truediv__(self, divisor: Num) -> Mat:
        return Mat([row / divisor for row in self.rows])

    @overload
    def __matmul__(self, other: Vec) -> Vec: ...
    @overload
    def __matmul__(self, other: Mat) -> Mat: ...
    def __matmul__(self, other: Vec | Mat) -> Vec | Mat:
        if isinstance(other, Vec):
            (rows, b), (tops, d) = self.wholes(), other.wholes()
            if b and d and self.width == len(tops):
                return Vec.over([sum(map(mul, row, tops)) for row in rows], b * d)
            return Vec([row @ other for row in self.rows])
        columns = other.T
        return Mat([columns @ row for row in self.rows])

    @property
    def width(self) -> int:
        return len(self.rows[0].entries) if self.rows else 0

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), self.width

    @property
    def T(self) -> Mat:
        if self._transpose is None:
            self._transpose = Mat(zip(*[row.entries for row in self.rows], strict=True))
        return self._transpose

    def flat(self) -> Vec:
        if self._flat is None:
            self._flat = Vec([entry for row in self.rows for entry in row.entries])
        return self._flat

    def diagonal(self) -> Vec:
        return Vec([row[i] for i, row in enumerate(self.rows)])

    def trace(self) -> Num:
        return total(self.diagonal())

    def det(self) -> Num:
        if self.shape == (2, 2):
            (a, b), (c, d) = self.rows
            return total([a * d, -b * c])
        return self._eliminate(Mat([[] for _ in self.rows]))[0]

    def solve(self, right: Vec) -> Vec:
        """The x with `self @ x == right`."""
        return self.inverse() @ right

    def inverse(self) -> Mat:
        det: Num
        if self.shape == (2, 2) and (bottom := self.wholes()[1]):
            (p, q), (r, s) = self.wholes()[0]
            det = whole = p * s - q * r
            scale, size = bottom if whole > 0 else -bottom, abs(whole) or 1
            inverse = Mat([Vec.over((x * scale, y * scale), size) for x, y in ((s, -q), (-r, p))])
        elif self.shape == (2, 2):
            (a, b), (c, d) = self.rows
            det, inverse = self.det(), Mat([[d, -b], [-c, a]])
            inverse = inverse / det if det else inverse
        else:
            det, inverse = self._eliminate(Mat.identity(len(self)))
        if det == 0:
            raise Undefined("singular")
        return inverse

    def _eliminate(self, right: Mat) -> tuple[Num, Mat]:
        """Gauss-Jordan elimination: the determinant, and the inverse times `right`."""
        size = len(self)
        if size != self.width:
            raise ValueError("not a square matrix")
        rows = [[*a, *b] for a, b in zip(self, right, strict=True)]
        det = exact(1)
        for i in range(size):
            best = max((abs(rows[r][i]), r) for r in range(i, size))[1]
            rows[i], rows[best] = rows[best], rows[i]
            pivot = rows[i][i]
            det *= pivot if best == i else -pivot
            if pivot == 0:
                break
            rows[i] = [x / pivot for x in rows[i]]
            for r, row in enumerate(rows):
                if r != i and row[i]:
                    rows[r] = [total([x, -row[i] * y]) for x, y in zip(row, rows[i], strict=True)]
        return det, Mat([row[size:] for row in rows])
