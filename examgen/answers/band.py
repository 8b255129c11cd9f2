"""How near a number must be to its key."""

import math
from collections.abc import Hashable, Iterable, Mapping
from typing import NamedTuple

from examgen.answers.digits import Numeral, unit_in_digit
from solvers.numbers import Num, inexact

RELATIVE = 0.005  # the most that rounding to 3 significant digits can cost
_EDGE = 1 + 1e-9  # a value exactly on the edge of the band is inside it


class Band(NamedTuple):
    relative: float = RELATIVE
    # What cancellation adds, by entry: the effect of rounding the earlier values.
    allowance: Mapping[Hashable, float] = {}

    def width(self, key: Num, place: Hashable = 0) -> float:
        return self.relative * abs(inexact(key)) + self.allowance.get(place, 0.0)

    def holds(self, answer: Num, key: Num, place: Hashable = 0) -> bool:
        return self.holds_floats(inexact(answer), inexact(key), place)

    def holds_floats(self, typed: float, true: float, place: Hashable = 0) -> bool:
        gap = abs(typed - true)
        if gap <= (self.relative * abs(true) + self.allowance.get(place, 0.0)) * _EDGE:
            return True
        if self.relative < RELATIVE or not gap < 0.011 * abs(true):
            return False
        unit = unit_in_digit(true, 3)
        figures = abs(true) / unit
        # Cut off at 3 digits, or rounded to 4 in the working and then again to 3.
        allowed = (math.floor(figures + 1e-9), math.floor(figures + 0.55 + 1e-9))
        return any(abs(abs(typed) / unit - figure) < 1e-7 for figure in allowed)

    def holds_roughly(self, answer: Num, key: Num, place: Hashable = 0) -> bool:
        """Whether the answer is in the band, or is the key rounded to 2 digits."""
        return self.holds(answer, key, place) or is_two_digits_of(answer, inexact(key))

    def holds_scaled(self, pairs: Iterable[tuple[Hashable, Num, Num, float]], sign: int) -> bool:
        """Whether one scale of this sign puts every entry in the band.

        A pair is a place, the answer and the key there, and how far the answer may be from what
        was meant because of how it was typed.
        """
        low, high, bounded = 0.0, math.inf, False
        for place, answer, key, doubt in pairs:
            typed, true = sign * inexact(answer), inexact(key)
            if true < 0:
                typed, true = -typed, -true
            width = self.width(true, place) * _EDGE
            # Doubt stands in for the relative band where it is the wider of the two.
            doubt = max(0.0, doubt - self.relative * abs(typed))
            if true > width:
                low = max(low, (typed - doubt) / (true + width))
                high = min(high, (typed + doubt) / (true - width))
                bounded = True
            elif abs(typed) > doubt:
                if not width:
                    return False
                low = max(low, (abs(typed) - doubt) / (true + width))
        return bounded and low <= high and high > 0


STANDARD = Band()
EXACT = Band(1e-9)


def is_two_digits_of(answer: Num, true: float) -> bool:
    if not true or type(answer) is not Numeral:
        return False
    if abs((typed := inexact(answer)) - true) > 0.051 * abs(true):
        return False
    unit = unit_in_digit(true, 2)
    is_close = abs(typed - true) <= unit / 2 * _EDGE
    return is_close and abs((figures := typed / unit) - round(figures)) < 1e-7


def rounding_doubt(number: Num, digits: int) -> float:
    """Half a unit in the last place of a decimal typed to at least so many digits, else 0."""
    if type(number) is Numeral and number.places > 0 and number.digits >= digits:
        return number.unit * 0.4999
    return 0.0
