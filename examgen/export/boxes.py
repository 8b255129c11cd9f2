"""Prints a numeric gap's answers briefly.

Moodle shows the first as the key, and makes the box as wide as the longest.
"""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import NamedTuple

from examgen.answers.digits import unit_in_digit
from examgen.export.gaps import Range

_SHOWN, _MOST_DIGITS = 4, 12
_WHOLE_BOX, _DECIMAL_BOX = 4, 8  # characters; the second holds -0.04286


class Answer(NamedTuple):
    percent: int
    value: str
    tolerance: str
    mistake: str | None


def _decimal(number: float, digits: int = _MOST_DIGITS) -> str:
    text = f"{number + 0.0:.{digits}g}"
    # Moodle reads an exponent, which keeps a tiny number short.
    return f"{Decimal(text):f}" if "e+" in text else text.replace("e-0", "e-")


def answers(ranges: Iterable[Range]) -> list[Answer]:
    # A little over, so that the very edge of the band survives being printed.
    return [
        Answer(own.percent, _decimal(value), _decimal(tolerance * 1.0001, 6), own.mistake)
        for own in ranges
        for value, tolerance in _shortened(own)
    ]


def _shortened(own: Range) -> Iterator[tuple[float, float]]:
    """Ranges with short centres, which between them earn marks for just the same numbers."""
    percent, value, tolerance, _ = own
    if not value or not tolerance or len(_decimal(abs(value))) <= _SHOWN + 2:
        yield value, tolerance
        return
    digits = _SHOWN
    while (unit := unit_in_digit(value, digits)) > tolerance / 2 and digits < _MOST_DIGITS:
        digits += 1
    near = round(value / unit) * unit
    off = abs(near - value)
    if not percent or off < tolerance * 1e-6 or unit > tolerance / 2:
        yield near, tolerance + off
    else:
        # A range is symmetric, so each of the key's two neighbours reaches one edge of its band.
        yield near, tolerance - off
        yield near + (unit if near < value else -unit), tolerance - (unit - off)


def box_width(gaps: Iterable[list[Answer]], is_whole: bool) -> int:
    """One width for all of these gaps, so that it tells nothing of any key."""
    lengths = [len(answer.value) for gap in gaps for answer in gap]
    return max([_WHOLE_BOX if is_whole else _DECIMAL_BOX, *lengths])
