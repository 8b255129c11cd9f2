"""Small immutable vectors and matrices, exact while their entries are rational."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import overload

from solvers.numbers import Num, Undefined, exact, ratio, total


class Vec(Sequence[Num]):
    """`+`, `-`, `*` and `/` by a number, and `@` for the dot product."""

    __slots__ = ("entries",)

    def __init__(self, entries: Iterable[Num]) -> None:
        self.entries = tuple([Fraction(x) if type(x) is int else x for x in entries])

    def __len__(self) -> int:
        return len(self.entries)

    def __iter__(self) -> Iterator[Num]:
        return iter(self.entries)

    @overload
    def __getitem__(self, index: int) -> Num: ...
    @overload
    def __getitem__(self, index: slice) -> Vec: ...
    def __getitem__(self, index: int | slice) -> Num | Vec:
        return Vec(self.entries[index]) if isinstance(index, slice) else self.entries[index]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Vec) and self.entries == other.entries

    def __hash__(self) -> int:
        return hash(self.entries)

    def __repr__(self) -> str:
        return f"Vec([{', '.join(map(str, self))}])"

    def __add__(self, other: Vec) -> Vec:
        return Vec([a + b for a, b in zip(self.entries, other.entries, strict=True)])

    def __sub__(self, other: Vec) -> Vec:
        return Vec([a - b for a, b in zip(self.entries, other.entries, strict=True)])

    def __neg__(self) -> Vec:
        return Vec([-a for a in self.entries])

    def __mul__(self, factor: Num) -> Vec:
        return Vec([a * factor for a in self.entries])

    __rmul__ = __mul__

    def __truediv__(self, divisor: Num) -> Vec:
        return Vec([ratio(a, divisor) for a in self.entries])

    def __matmul__(self, other: Vec) -> Num:
        return total([_product(a, b) for a, b in zip(self.entries, other.entries, strict=True)])

    def times(self, other: Vec) -> Vec:
        """The product entry by entry."""
        return Vec([a * b for a, b in zip(self.entries, other.entries, strict=True)])

    def outer(self, other: Vec) -> Mat:
        return Mat([other * a for a in self.entries])


def _product(a: Num, b: Num) -> Num:
    if isinstance(a, float) or isinstance(b, float):
        return float(a) * float(b)
    # Most samples are whole numbers, which multiply far quicker as ints.
    if a.denominator == 1 == b.denominator:
        return a.numerator * b.numerator
    return a * b


class Mat(Sequence[Vec]):
    """A sequence of equally long rows. A set of samples is a Mat with a sample a row."""

    __slots__ = ("rows",)

    def __init__(self, rows: Iterable[Iterable[Num]]) -> None:
        self.rows = tuple([row if type(row) is Vec else Vec(row) for row in rows])
        if len({len(row.entries) for row in self.rows}) > 1:
            raise ValueError("rows of different lengths")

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
            return Vec([row @ other for row in self.rows])
        columns = other.T
        return Mat([columns @ row for row in self.rows])

    @property
    def width(self) -> int:
        return len(self.rows[0]) if self.rows else 0

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), self.width

    @property
    def T(self) -> Mat:
        return Mat(zip(*self.rows, strict=True))

    def flat(self) -> Vec:
        return Vec([entry for row in self.rows for entry in row.entries])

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
        if self.shape == (2, 2):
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
