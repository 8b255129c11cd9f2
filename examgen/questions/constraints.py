"""Conditions declared on a given's type, as in `Annotated[Vec, Positive()]`, with their messages.

Where one takes a name in place of a number, it means the size of that earlier given.
"""

from collections.abc import Iterable, Sized
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, TypeAlias

from examgen.language import Text
from solvers.matrices import Mat, Vec
from solvers.numbers import Num, magnitude, total

Limit: TypeAlias = "Num | str"

_SUM_TOLERANCE = 0.0011  # three thirds typed as 0.333


class Constraint:
    def fault(self, value: Any, given: Any) -> Text | None:
        """What follows the given's name in the message, if `value` breaks the condition."""
        raise NotImplementedError

    def named(self) -> list[str]:
        """The other givens that it depends on."""
        return [option for option in vars(self).values() if isinstance(option, str)]


def _numbers(value: Any) -> list[Num]:
    if isinstance(value, Vec):
        return list(value.entries)
    if isinstance(value, Mat | tuple):
        return [number for entry in value for number in _numbers(entry)]
    return [value]


def _matrices(value: Any) -> Iterable[Any]:
    """A given may be several matrices, each of which must meet the condition."""
    return value if type(value) is tuple and value and isinstance(value[0], Mat) else [value]


def _limit(limit: Limit, given: Any) -> tuple[Num, Text]:
    if not isinstance(limit, str):
        return limit, Text(f"{float(limit):g}")
    size = len(getattr(given, limit))
    return size, Text(f"{size}, the size of `{limit}`", f"{size}（`{limit}` 的个数）")


def _dimension(value: Any) -> int:
    first = next(iter(_matrices(value)))
    return int(first.width if isinstance(first, Mat) else len(first))


class Positive(Constraint):
    def fault(self, value: Any, given: Any) -> Text | None:
        return (
            None if all(n > 0 for n in _numbers(value)) else Text("must be positive", "必须为正数")
        )


class NotNegative(Constraint):
    def fault(self, value: Any, given: Any) -> Text | None:
        return (
            None if all(n >= 0 for n in _numbers(value)) else Text("cannot be negative", "不能为负")
        )


class NotZero(Constraint):
    def fault(self, value: Any, given: Any) -> Text | None:
        return None if any(_numbers(value)) else Text("cannot be zero", "不能为零")


class Whole(Constraint):
    def fault(self, value: Any, given: Any) -> Text | None:
        return (
            None
            if all(n == int(n) for n in _numbers(value))
            else Text("must be whole", "必须为整数")
        )


@dataclass(frozen=True)
class Between(Constraint):
    low: Limit
    high: Limit
    strictly: bool = False

    def fault(self, value: Any, given: Any) -> Text | None:
        (low, least), (high, most) = _limit(self.low, given), _limit(self.high, given)
        if all(low < n < high if self.strictly else low <= n <= high for n in _numbers(value)):
            return None
        if self.strictly:
            return Text("must be over {a} and under {b}", "应大于 {a} 且小于 {b}").format(
                a=least, b=most
            )
        return Text("must be from {a} to {b}", "应在 {a} 至 {b} 之间").format(a=least, b=most)


@dataclass(frozen=True)
class Count(Constraint):
    """Of its entries, rows or matrices. One number is the exact count."""

    least: int
    most: int | None = None

    def fault(self, value: Sized, given: Any) -> Text | None:
        if self.least <= len(value) <= (self.most or self.least):
            return None
        wanted = Text("{a} to {b}", "{a} 至 {b}") if self.most else Text("{a}")
        unit = Text("rows", "行") if isinstance(value, Mat) else Text("entries", "项")
        return Text("needs {n} {unit}, but has {has}", "应有 {n} {unit}，现有 {has} {unit}").format(
            n=wanted.format(a=self.least, b=self.most), unit=unit, has=len(value)
        )


@dataclass(frozen=True)
class OnePer(Constraint):
    """An entry or row for each entry or row of another given."""

    other: str

    def fault(self, value: Sized, given: Any) -> Text | None:
        other = getattr(given, self.other)
        if other is None or len(value) == len(other):
            return None
        return Text(
            "needs one entry for each of the {n} in `{other}`, but has {has}",
            "应与 `{other}` 一一对应，共 {n} 项，现有 {has} 项",
        ).format(n=len(other), other=self.other, has=len(value))


@dataclass(frozen=True)
class Dimension(Constraint):
    """Of a vector, or of each row: a number, or that of another given's, plus `extra`."""

    like: int | str
    extra: int = 0

    def fault(self, value: Any, given: Any) -> Text | None:
        other = getattr(given, self.like) if isinstance(self.like, str) else range(self.like)
        if other is None:
            return None
        wanted = _dimension(other) + self.extra
        if (
            has := next((d for d in map(_dimension, _matrices(value)) if d != wanted), None)
        ) is None:
            return None
        why = (
            Text(", to suit `{it}`", "（与 `{it}` 相应）") if isinstance(self.like, str) else Text()
        )
        each = Text("numbers", "个数") if isinstance(value, Vec) else Text("numbers a row", "列")
        return Text(
            "needs {n} {each}{why}, but has {has}", "应有 {n} {each}{why}，现有 {has} {each}"
        ).format(n=wanted, each=each, why=why.format(it=self.like), has=has)


class Square(Constraint):
    def fault(self, value: Any, given: Any) -> Text | None:
        is_square = all(len(matrix) == matrix.width for matrix in _matrices(value))
        return None if is_square else Text("must be square", "必须是方阵")


class Distinct(Constraint):
    def fault(self, value: Any, given: Any) -> Text | None:
        return None if len(set(value)) == len(value) else Text("must all differ", "不能有重复")


class Increasing(Constraint):
    def fault(self, value: Any, given: Any) -> Text | None:
        is_rising = all(a < b for a, b in pairwise(value))
        return (
            None if is_rising else Text("must be in increasing order", "应从小到大排列且互不相同")
        )


class Probabilities(Constraint):
    """They sum to 1; in a matrix, each row's do."""

    def fault(self, value: Any, given: Any) -> Text | None:
        for number, row in enumerate(value if isinstance(value, Mat) else [value], 1):
            if min(row) < 0 or magnitude(total(row) - 1) > _SUM_TOLERANCE:
                where = Text(" in row {n}", "第 {n} 行") if isinstance(value, Mat) else Text("", "")
                return Text(
                    "must be probabilities that sum to 1, but{where} they sum to {sum:g} and the smallest is {least:g}",
                    "应为一组和为 1 的概率，而现在{where}的和为 {sum:g}，最小值为 {least:g}",
                ).format(where=where.format(n=number), sum=float(total(row)), least=float(min(row)))
        return None


@dataclass(frozen=True)
class Covariance(Constraint):
    invertible: bool = True

    def fault(self, value: Any, given: Any) -> Text | None:
        from solvers.eigen import eigenvalues

        for matrix in _matrices(value):
            if matrix != matrix.T:
                return Text("must be square and symmetric", "必须是对称方阵")
            if (least := eigenvalues(matrix)[-1]) < 0:
                return Text(
                    "has a negative eigenvalue, so it is not a covariance matrix",
                    "有负本征值，不是协方差矩阵",
                )
            if least == 0 and self.invertible:
                return Text("is singular, so it has no inverse", "是奇异矩阵，不可逆")
        return None


@dataclass(frozen=True)
class InsteadOf(Constraint):
    """Of this optional given and another, just one must be there."""

    other: str

    def fault(self, value: Any, given: Any) -> Text | None:
        if (value is None) != (getattr(given, self.other) is None):
            return None
        return Text("or `{it}` must be given, but not both", "与 `{it}` 应给出且只给出一个").format(
            it=self.other
        )
