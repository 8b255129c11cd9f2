"""How much the rounding of earlier values can move a later one."""

import math
from collections.abc import Collection, Hashable, Mapping
from typing import Any

from examgen.answers.band import Band, rounding_doubt
from examgen.answers.digits import fits_in, unit_in_digit
from examgen.answers.entries import entries, floats, moved
from examgen.answers.kinds import Kind
from examgen.questions.evaluation import UNWORKABLE, Evaluation
from examgen.questions.steps import Rule
from solvers.numbers import Num

WORKING_DIGITS = 4
FAIR_ALLOWANCE = 0.015
# Screening keeps a key's allowance fair, but nothing screens a student's own values.
_MOST_ALLOWANCE = 0.05


class Cancellation:
    """Moves each inexact earlier value by one unit in its fourth digit, and sums the effects.

    The steps in `as_written` are known only as a student wrote them, so their last digit moves.
    """

    def __init__(self, evaluation: Evaluation, as_written: Collection[str] = ()) -> None:
        self.evaluation, self.as_written = evaluation, as_written
        self._moves: dict[str, list[Evaluation]] = {}
        self._bands: dict[tuple[str, Rule | None], Band] = {}

    def _amount(self, name: str, entry: Num) -> float:
        inexact = not fits_in(entry, WORKING_DIGITS)
        unit = unit_in_digit(entry, WORKING_DIGITS) if inexact else 0.0
        return max(unit, rounding_doubt(entry, 3)) if name in self.as_written else unit

    def _moved_evaluations(self, name: str) -> list[Evaluation]:
        if name not in self._moves:
            try:
                value = self.evaluation[name]
            except UNWORKABLE:
                value = None
            self._moves[name] = [
                self.evaluation.with_values({name: moved(value, place, amount)})
                for place, entry in entries(value).items()
                if (amount := self._amount(name, entry))
            ]
        return self._moves[name]

    def moved_values(self, name: str, mistake: Rule | None = None) -> list[Any]:
        """The value of a step, or of one of its mistakes, after each single move."""
        values, step = [], self.evaluation.steps[name]
        for ancestor in [earlier for earlier in self.evaluation.steps if earlier in step.ancestors]:
            for evaluation in self._moved_evaluations(ancestor):
                try:
                    values.append(
                        evaluation.mistaken(step, mistake) if mistake else evaluation[name]
                    )
                except UNWORKABLE:
                    continue
        return [value for value in values if value is not None]

    def own_moves(self, name: str) -> list[Any]:
        """The step's value with each of its own inexact entries moved."""
        return [evaluation[name] for evaluation in self._moved_evaluations(name)]

    def band(self, name: str, kind: Kind, mistake: Rule | None = None) -> Band:
        if kind.discrete:
            return kind.band
        if (name, mistake) not in self._bands:
            step = self.evaluation.steps[name]
            key = entries(
                self.evaluation.mistaken(step, mistake) if mistake else self.evaluation[name]
            )
            allowance: dict[Hashable, float] = {}
            for value in self.moved_values(name, mistake):
                for place, entry in entries(value).items():
                    effect = abs(float(entry) - float(key.get(place, 0)))
                    allowance[place] = allowance.get(place, 0.0) + effect
            capped = {place: min(effect, _cap(key, place)) for place, effect in allowance.items()}
            self._bands[name, mistake] = Band(kind.band.relative, capped)
        return self._bands[name, mistake]

    def is_fair(self, name: str, kind: Kind) -> bool:
        """Whether honest rounding leaves a discrete answer as it is, or any other nearly so."""
        key = self.evaluation[name]
        if kind.discrete:
            return all(kind.same(value, key) for value in self.moved_values(name))
        sizes = entries(key)
        return all(
            effect <= FAIR_ALLOWANCE * _size_at(sizes, place)
            for place, effect in self.band(name, kind).allowance.items()
        )


def _size_at(key: Mapping[Hashable, Num], place: Hashable) -> float:
    """A zero entry is measured against the largest beside it, or else against 1."""
    return math.fabs(key.get(place) or max(map(math.fabs, key.values()), default=0) or 1)


def _cap(key: Mapping[Hashable, Num], place: Hashable) -> float:
    return _MOST_ALLOWANCE * _size_at(key, place)


def widest_band(kind: Kind, key: Any) -> Band:
    """A band that holds whatever any allowance could let in, at none of the cost."""
    sizes = dict(zip(entries(key), floats(key), strict=True))
    return Band(kind.band.relative, {place: _cap(sizes, place) for place in sizes})
