"""Significant digits: of a typed decimal, and of a key rounded as a person rounds."""

from __future__ import annotations

import math
from fractions import Fraction
from functools import lru_cache

from examgen.answers.unreadable import without_value
from solvers.numbers import Concrete, Num, inexact


class Numeral(Fraction, metaclass=Concrete):
    """A number typed as plain digits: exact in value, but remembering how finely it was written."""

    __slots__ = ("digits", "places")
    digits: int  # significant digits
    places: int  # decimal places, after any exponent or percent sign is applied

    @property
    def unit(self) -> float:
        """One unit in the last digit written."""
        return 10.0**-self.places

    def negated(self) -> Numeral:
        return _numeral(-self.numerator, self.denominator, self.digits, self.places)


def _numeral(top: int, bottom: int, digits: int, places: int) -> Numeral:
    number = Numeral(top, bottom)
    number.digits, number.places = digits, places
    return number


@lru_cache(maxsize=8192)
def numeral(text: str) -> Numeral:
    """The value of text such as `-0.50`, `6e-1` or `35%`."""
    places = 0
    if text[-1] == "%":
        text, places = text[:-1].rstrip(), 2
    if "e" in text or "E" in text:
        text, _, exponent = text.lower().partition("e")
        places -= int(exponent)
    whole, _, decimals = text.partition(".")
    places += len(decimals)
    figures = int(whole + decimals)
    digits = len(str(abs(figures)))
    if abs(digits - places) > 150 or places > 250:
        raise without_value("too_large")
    if places < 0:
        return _numeral(figures * 10**-places, 1, digits, places)
    return _numeral(figures, 10**places, digits, places)


def unit_in_digit(value: Num, digit: int) -> float:
    """One unit in the given significant digit of a non-zero value."""
    power = math.floor(math.log10(abs(inexact(value))) + 1e-12) - digit + 1
    return float(10.0 ** max(power, -320))


def rounded(value: Num, digits: int) -> Numeral:
    """To so many significant digits, with halves going away from zero."""
    if not value:
        return _numeral(0, 1, 1, 0)
    unit = unit_in_digit(value, digits)
    figures = math.floor(abs(inexact(value)) / unit + 0.5 + 1e-9)
    return numeral(f"{figures if value > 0 else -figures}e{round(math.log10(unit))}")


def fits_in(value: Num, digits: int) -> bool:
    """Whether writing the value to so many digits loses nothing."""
    if not (number := inexact(value)) or (number.is_integer() and abs(number) < 10**digits):
        return True
    figures = number / unit_in_digit(number, digits)
    return abs(figures - round(figures)) < 1e-8
