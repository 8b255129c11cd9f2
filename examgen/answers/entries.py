"""The numbers inside any value, each under a place that is the same from variant to variant."""

from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from typing import Any

from examgen.answers.digits import Numeral
from solvers.formulas import Formula
from solvers.matrices import Mat, Vec
from solvers.numbers import Num, inexact
from solvers.polynomials import coefficients, polynomial

_ROUNDABLE = (float, Numeral, Fraction)  # a Numeral is a Fraction, but is slow to be told as one


def entries(value: Any) -> dict[Hashable, Num]:
    """Counts and labels (plain ints, strings, sets) hold no entries: nobody rounds them."""
    if isinstance(value, Vec):
        return dict(enumerate(value.entries))
    if isinstance(value, Mat):
        return dict(enumerate(value.flat().entries))
    if isinstance(value, _ROUNDABLE):
        return {0: value}
    if isinstance(value, Formula):
        return dict((coefficients(value) or {}).items())
    if type(value) in (tuple, list):
        return {(i, k): x for i, item in enumerate(value) for k, x in entries(item).items()}
    return {}


def floats(value: Any) -> Sequence[float]:
    """Its entries in order, for a judgement that needs no exactness."""
    if isinstance(value, Vec):
        return value.floats()
    if isinstance(value, Mat):
        return value.flat().floats()
    return [inexact(entry) for entry in entries(value).values()]


def changed(value: Any, change: Callable[[Hashable, Num], Num]) -> Any:
    """The value with `change(place, entry)` in place of each entry."""
    if isinstance(value, Vec):
        return Vec([change(i, x) for i, x in enumerate(value.entries)])
    if isinstance(value, Mat):
        width = value.width
        return Mat(
            [change(r * width + c, x) for c, x in enumerate(row)] for r, row in enumerate(value)
        )
    if isinstance(value, _ROUNDABLE):
        return change(0, value)
    if isinstance(value, Formula) and (terms := coefficients(value)):
        return polynomial({monomial: change(monomial, c) for monomial, c in terms.items()})
    if type(value) in (tuple, list):
        return type(value)(_changed_item(item, i, change) for i, item in enumerate(value))
    return value


def _changed_item(item: Any, index: int, change: Callable[[Hashable, Num], Num]) -> Any:
    return changed(item, lambda place, x: change((index, place), x))


def moved(value: Any, place: Hashable, amount: Num) -> Any:
    return changed(value, lambda at, x: x + amount if at == place else x)
