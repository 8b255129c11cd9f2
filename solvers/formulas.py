"""Expression trees: what a student typed, or a key. Work on them is bounded and needs no sympy."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache, reduce
from typing import Any

from solvers.numbers import Num, Undefined, exact, fraction, magnitude, product, ratio, total

CONSTANTS = {"pi": math.pi, "e": math.e}
LARGEST = 1e150
MOST_EXACT_BITS = 2000


class Formula:
    """A tree whose `op` is num, var, const, add, mul, div, neg, pow or a name in FUNCTIONS.

    A leaf keeps its number or name in `leaf`.
    """

    __slots__ = ("args", "expansion", "leaf", "op")

    def __init__(self, op: str, args: tuple[Formula, ...] = (), leaf: Any = None) -> None:
        self.op, self.args, self.leaf = op, args, leaf
        self.expansion: Mapping[tuple[str, ...], Num] | None = None  # kept by `polynomials`

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Formula) and self._fields() == other._fields()

    def __hash__(self) -> int:
        return hash(self._fields())

    def __repr__(self) -> str:
        return f"{self.op}{self.args}" if self.args else str(self.leaf)

    def _fields(self) -> tuple[object, ...]:
        return self.op, self.args, self.leaf

    def __add__(self, other: Formula | Num) -> Formula:
        return Formula("add", (self, as_formula(other)))

    def __sub__(self, other: Formula | Num) -> Formula:
        return self + -as_formula(other)

    def __neg__(self) -> Formula:
        return Formula("neg", (self,))

    def __mul__(self, other: Formula | Num) -> Formula:
        return Formula("mul", (self, as_formula(other)))

    def __rmul__(self, other: Num) -> Formula:
        return as_formula(other) * self

    def __truediv__(self, other: Formula | Num) -> Formula:
        return Formula("div", (self, as_formula(other)))

    def __pow__(self, other: Formula | Num) -> Formula:
        return Formula("pow", (self, as_formula(other)))

    def walk(self) -> Iterator[Formula]:
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting += node.args[::-1]

    def variables(self) -> set[str]:
        return {node.leaf for node in self.walk() if node.op == "var"}

    def replaced(self, old: Formula, new: Formula) -> Formula:
        """This tree with the very node `old` swapped for `new`."""
        if self is old:
            return new
        if not self.args:
            return self
        args = tuple([arg.replaced(old, new) for arg in self.args])
        return self if all(map(operator.is_, args, self.args)) else Formula(self.op, args)

    def at(self, point: Mapping[str, Num]) -> Num:
        """The value at a point. Raises Undefined outside the domain or the range of numbers."""
        if self.op == "num":
            number: Num = self.leaf
            return number
        if self.op == "var":
            return exact(point[self.leaf])
        if self.op == "const":
            return CONSTANTS[self.leaf]
        return apply(self.op, [arg.at(point) for arg in self.args])


class ClosedForm(float):
    """A float that remembers how to write itself exactly, such as √13. Arithmetic forgets."""

    form: Formula


def closed_form(form: Formula) -> Num:
    value = form.at({})
    if not isinstance(value, float):
        return value
    number = ClosedForm(value)
    number.form = form
    return number


def as_formula(value: Formula | Num) -> Formula:
    if isinstance(value, Formula):
        return value
    return value.form if isinstance(value, ClosedForm) else Formula("num", leaf=exact(value))


def variable(name: str) -> Formula:
    return Formula("var", leaf=name)


def apply(op: str, values: list[Num]) -> Num:
    try:
        value = _OPERATIONS[op](*values)
    except OverflowError:
        raise Undefined("too_large") from None
    except ValueError:
        raise Undefined("domain") from None
    except ZeroDivisionError:
        raise Undefined("zero_division") from None
    if not isinstance(value, float):
        top, bottom = value.numerator.bit_length(), value.denominator.bit_length()
        if abs(top - bottom) > 500:
            raise Undefined("too_large")
        return value if bottom < MOST_EXACT_BITS else float(value)
    if not abs(value) < LARGEST:
        raise Undefined("too_large")
    return value


def _product(*factors: Num) -> Num:
    return reduce(product, factors)


def _power(base: Num, exponent: Num) -> Num:
    if not isinstance(exponent, float):
        if exponent.denominator == 1 and not isinstance(base, float):
            bits = max(base.numerator.bit_length(), base.denominator.bit_length())
            if bits * abs(exponent.numerator) < MOST_EXACT_BITS:
                return base**exponent.numerator
        if exponent.denominator % 2 and exponent.numerator % 2 and base < 0:
            return -math.pow(-base, exponent)
    result = math.pow(base, exponent)
    if base and not result:
        raise OverflowError  # too small to hold is not zero
    return result


def _square_root(number: Num) -> Num:
    if not isinstance(number, float):
        root = Fraction(math.isqrt(number.numerator), math.isqrt(number.denominator))
        if root * root == number:
            return root
    return math.sqrt(number)


def _factorial(number: Num) -> Num:
    if number > 90:
        raise OverflowError
    if number != int(number):
        raise ValueError
    return Fraction(math.factorial(int(number)))


FUNCTIONS: dict[str, Callable[[Num], Num]] = {
    "sqrt": _square_root,
    "ln": lambda x: Fraction(0) if x == 1 else math.log(x),
    "exp": lambda x: Fraction(1) if x == 0 else math.exp(x),
    "abs": magnitude,
    "sin": math.sin,
    "cos": math.cos,
    "tanh": math.tanh,
    "factorial": _factorial,
}
_OPERATIONS: dict[str, Callable[..., Num]] = {
    "add": lambda *terms: total(terms),
    "mul": _product,
    "div": ratio,
    "neg": operator.neg,
    "pow": _power,
}
_OPERATIONS.update(FUNCTIONS)


def sqrt(number: Num) -> Num:
    """Exact for a perfect square; otherwise a float that prints as a simplified surd."""
    if isinstance(number, float):
        return apply("sqrt", [number])
    return _surd(*number.as_integer_ratio())


@lru_cache(maxsize=2048)
def _surd(top: int, bottom: int) -> Num:
    if not 0 < (inside := top * bottom) < 10**6:
        return apply("sqrt", [fraction(top, bottom)])
    square = next(k for k in range(math.isqrt(inside), 0, -1) if inside % (k * k) == 0)
    factor = fraction(square, bottom)
    surd = Formula("sqrt", (as_formula(inside // square**2),))
    surd = surd if factor.numerator == 1 else factor.numerator * surd
    return closed_form(surd if factor.denominator == 1 else surd / factor.denominator)


def ln(number: Num) -> Num:
    """The natural logarithm, which prints as `ln 3` when its argument is rational."""
    if isinstance(number, float):
        return apply("ln", [number])
    return closed_form(Formula("ln", (as_formula(number),)))
