"""Numbers that stay exact while the work is rational, and the choices made on them."""

import math
from abc import ABCMeta
from collections.abc import Iterable, Iterator, Sequence, Sized
from contextlib import contextmanager
from contextvars import ContextVar
from fractions import Fraction
from functools import lru_cache
from typing import TypeAlias

Num: TypeAlias = Fraction | float

# Floats closer than this, relatively, differ by rounding noise alone.
NOISE = 1e-12


class Concrete(ABCMeta):
    """For a class with an abstract base, which would make `isinstance` five times as slow."""

    __instancecheck__ = type.__instancecheck__


class Undefined(ArithmeticError):
    """A step has no value for these numbers. `reason` is a code such as "tie" or "singular"."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


@lru_cache(maxsize=8192)
def fraction(top: int, bottom: int = 1) -> Fraction:
    """`Fraction`, remembered: hand-sized numbers recur, and making one takes ten times a look-up."""
    return Fraction(top, bottom)


def exact(number: Num) -> Num:
    """Whole numbers become fractions, so that dividing them never yields a float."""
    return fraction(number) if isinstance(number, int) else number


def inexact(number: Num) -> float:
    """`float`, which is slow on a fraction."""
    if isinstance(number, float):
        return number
    try:
        top, bottom = number.as_integer_ratio()
    except AttributeError:  # a step may return numpy's or sympy's number
        return float(number)
    return top / bottom


def magnitude(number: Num) -> Num:
    """`abs`, whose result a type checker cannot follow through a union."""
    # A fraction's numerator is far quicker to compare than the fraction.
    return -number if (number.numerator if type(number) is Fraction else number) < 0 else number


def total(terms: Iterable[Num]) -> Num:
    """A sum that is exact when its terms are, and is 0 when floats cancel to noise."""
    # Reducing once at the end is several times quicker than adding fractions one by one.
    top, bottom, floats, largest = 0, 1, 0.0, 0.0
    for term in terms:
        if isinstance(term, float):
            floats += term
            if abs(term) > largest:
                largest = abs(term)
            continue
        numerator, denominator = term.as_integer_ratio()
        if denominator == bottom:
            top += numerator
        else:
            top, bottom = top * denominator + numerator * bottom, bottom * denominator
            if bottom >> 256:
                top, bottom = Fraction(top, bottom).as_integer_ratio()
    if not largest and not floats:
        return fraction(top, bottom)
    result = top / bottom + floats
    return 0.0 if abs(result) < NOISE * largest else result


def product(a: Num, b: Num) -> Num:
    """`*`, which is slow between a fraction and a float."""
    if isinstance(a, float) or isinstance(b, float):
        return inexact(a) * inexact(b)
    return a * b


def ratio(top: Num, bottom: Num) -> Num:
    if not bottom:
        raise Undefined("zero_division")
    if isinstance(top, float) or isinstance(bottom, float):
        return inexact(top) / inexact(bottom)
    (a, b), (c, d) = top.as_integer_ratio(), bottom.as_integer_ratio()
    return fraction(a * d, b * c)


def average(values: Iterable[Num]) -> Num:
    listed = list(values)
    return ratio(total(listed), len(listed))


def tied(a: Num, b: Num) -> bool:
    if isinstance(a, float) or isinstance(b, float):
        return math.isclose(a, b, rel_tol=NOISE)
    return a == b


_broken_ties: ContextVar[list[None] | None] = ContextVar("broken_ties", default=None)


@contextmanager
def breaking_ties() -> Iterator[Sized]:
    """Inside, a tie goes to the lowest-numbered candidate. What is yielded counts the ties."""
    broken: list[None] = []
    token = _broken_ties.set(broken)
    try:
        yield broken
    finally:
        _broken_ties.reset(token)


def meet_tie() -> None:
    """Call on a tie, and then take the lowest-numbered candidate. A sheet must have no tie."""
    if (broken := _broken_ties.get()) is None:
        raise Undefined("tie")
    broken.append(None)


def _place_of(best: Num, values: Sequence[Num]) -> int:
    places = [place for place, value in enumerate(values, 1) if value is best or tied(value, best)]
    if len(places) > 1:
        meet_tie()
    return places[0]


def argmax(values: Sequence[Num]) -> int:
    """The place of the largest value, counted from 1."""
    return _place_of(max(values), values)


def argmin(values: Sequence[Num]) -> int:
    """The place of the smallest value, counted from 1."""
    return _place_of(min(values), values)
