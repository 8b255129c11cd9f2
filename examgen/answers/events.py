"""Values named by an event and its negation, as in `P(¬x2|e) = 0.2, P(x2|e) = 0.8`."""

import re
from typing import NamedTuple

from examgen.answers.printed import Printed
from examgen.patterns import lazy_pattern

_NOT = r"(?:[¬~!﹁┐非-]|neg|lnot|not|sim|bar|overline)[ {]*"
_TRUE, _FALSE = "true|yes|[t1真是]|成立", "false|no|[f0假否]|不成立"
_PROBABILITY = lazy_pattern(r"P\(([^()]*)\)")
_LITERAL = lazy_pattern(r"(\\neg *)?(?<![A-Za-z\\])([A-Za-z](?:_[{ ]*\d+)?)(?![A-Za-z])")


class Opposites(NamedTuple):
    """The variable that an ask wants both ways, and its two values in the order asked."""

    variable: str
    order: tuple[bool, bool]

    def truth(self, name: str) -> bool | None:
        """The value that a typed name gives the variable, if it gives one."""
        if word := re.fullmatch(rf"(?:p\(|为)?(?:({_TRUE})|{_FALSE})(?:[|,].*)?\)?", name, re.I):
            return None if name.isdigit() else bool(word[1])
        spelt = "}?".join(self.variable)
        found = re.search(
            rf"({_NOT})?{spelt}(?!\d)(?: *[=为是取] *(?:({_FALSE})|{_TRUE}))?", name, re.I
        )
        return bool(found[1]) == bool(found[2]) if found else None


def asked_opposites(printed: Printed) -> Opposites | None:
    for ask in printed.texts()[:1]:
        if len(events := [_literals(found) for found in _PROBABILITY.findall(ask)]) == 2:
            first, second = events
            opposed = [name for name in first if second.get(name, first[name]) != first[name]]
            if len(opposed) == 1:
                return Opposites(opposed[0], (first[opposed[0]], second[opposed[0]]))
    return None


def _literals(event: str) -> dict[str, bool]:
    return {re.sub("[_{ ]", "", name): not negated for negated, name in _LITERAL.findall(event)}
