"""The ways a student may have reached a part from their own earlier answers."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any, NamedTuple

from examgen.answers.entries import entries, moved
from examgen.language import Text
from examgen.questions.cancellation import Cancellation
from examgen.questions.evaluation import UNWORKABLE, Evaluation
from examgen.questions.problem import Part, Problem
from examgen.questions.steps import Step
from solvers.numbers import Undefined, magnitude

_MOST_SLIPS_MIXED = 3
_NO_SLIPS = frozenset[str]()


class Refusal(NamedTuple):
    """The part whose answer cannot be carried forward, and why."""

    label: str
    why: Text


@dataclass(slots=True)
class OwnValue:
    """An earlier answer that later steps can be worked from."""

    value: Any
    slips: frozenset[str] = frozenset()  # the labels of the wrong parts it is, or stems from
    refusal: Refusal | None = None


class Route:
    """A working with some of the student's values in it, and where it leads for one step."""

    def __init__(self, problem: Problem, step: Step, own: Mapping[str, OwnValue]) -> None:
        self.problem, self.step, self.own = problem, step, own
        self.slips, self.refusal, self.evaluation = _NO_SLIPS, None, problem.key
        if own:
            self.slips = _NO_SLIPS.union(*[value.slips for value in own.values()])
            self.refusal = next((value.refusal for value in own.values() if value.refusal), None)
            self.evaluation = problem.key.with_values({n: v.value for n, v in own.items()})
        self._results: list[Any] | None = None
        self.inferred: dict[str, Any] = {}  # free choices left blank, but plain from this answer

    @cached_property
    def unwritten(self) -> list[Step]:
        """The steps that lead here and are worked afresh, having no value of the student's."""
        return [self.problem.steps[name] for name in _reach(self.problem, self.step, self.own)[1]]

    @cached_property
    def cancellation(self) -> Cancellation:
        if not self.own:
            return self.problem.cancellation
        # Only where the key cannot stand in for them are a student's hidden digits in doubt.
        as_written = [name for name, own in self.own.items() if own.slips or self._is_free(name)]
        return Cancellation(self.evaluation, as_written)

    def _is_free(self, name: str) -> bool:
        kind = self.problem.steps[name].kind
        return bool(kind and kind.is_free(self.problem.key[name]))

    @property
    def results(self) -> list[Any]:
        if self._results is None:
            self._results = self._worked_out()
        return self._results

    def _worked_out(self) -> list[Any]:
        try:
            return [
                result for result in self.evaluation.results(self.step.name) if result is not None
            ]
        except Undefined as undefined:
            return list(self._ways_to_break_tie()) if undefined.reason == "tie" else []
        except UNWORKABLE:
            return []

    def _ways_to_break_tie(self) -> Iterator[Any]:
        for name, own in self.own.items():
            for place in entries(own.value):
                for amount in (1e-7, -1e-7):
                    tipped = self.evaluation.with_values({name: moved(own.value, place, amount)})
                    if (result := _value(tipped, self.step.name)) is not None:
                        yield result


def _value(evaluation: Evaluation, name: str) -> Any:
    try:
        return evaluation[name]
    except UNWORKABLE:
        return None


def _reach(
    problem: Problem, step: Step, own: Mapping[str, OwnValue]
) -> tuple[list[str], list[str]]:
    """The student's values that feed this step, and the steps between, which get recomputed."""
    feeding, between, waiting = [], [], set(step.parents)
    for name in reversed(list(problem.steps)):
        if name in waiting and name in own:
            feeding.append(name)
        elif name in waiting:
            between.append(name)
            waiting.update(problem.steps[name].parents)
    return feeding, between


def routes(
    problem: Problem, part: Part, own: Mapping[str, OwnValue], answer: Any
) -> Iterator[Route]:
    """The key's own route, then those through accepted answers, then those through slips."""
    step = problem.steps[part.step]
    yield Route(problem, step, {})
    if not step.ancestors or not part.kind.fits(answer, answer):
        return
    accepted = {name: value for name, value in own.items() if not value.slips}
    asked = {part.step for part in problem.parts}
    sound = Route(problem, step, _feeding(problem, step, accepted))
    feeding, between = _reach(problem, step, own)
    skipped = [name for name in between if name in asked]
    found = [sound]
    if any(own[name].slips for name in feeding):
        found.append(Route(problem, step, {name: own[name] for name in feeding}))
        # They may have had a skipped step right, and only written an earlier one down wrongly.
        true = {name: OwnValue(_value(sound.evaluation, name)) for name in skipped}
        mixed = _feeding(problem, step, {**own, **true})
        if true and any(value.slips for value in mixed.values()):
            found.append(Route(problem, step, mixed))
        # Or they may have mended one of several slips without going back to its blank.
        slipped = [name for name in feeding if own[name].slips]
        if 1 < len(slipped) <= _MOST_SLIPS_MIXED:
            for kept in combinations(slipped, len(slipped) - 1):
                found.append(Route(problem, step, {**sound.own, **{n: own[n] for n in kept}}))
    for route in found:
        if route.slips or any(v.value != problem.key[name] for name, v in route.own.items()):
            yield route
    if (unrounded := _unrounded(problem, step, accepted)) and unrounded != sound.own:
        yield Route(problem, step, unrounded)
    for route in [route for route in found[:2] if not route.refusal]:
        for name in skipped:
            for choice in _possible_choices(route, name, answer):
                chosen = Route(problem, step, {**route.own, name: OwnValue(choice)})
                chosen.inferred = {name: choice}
                yield chosen


def _unrounded(problem: Problem, step: Step, own: Mapping[str, OwnValue]) -> dict[str, OwnValue]:
    """The student's free choices alone, at full precision: from these a later 0 is exactly 0."""
    unrounded: dict[str, OwnValue] = {}
    for name, typed in own.items():
        kind, key = problem.steps[name].kind, problem.key[name]
        if kind and name in step.ancestors and typed.value != key and kind.is_free(key):
            unrounded[name] = OwnValue(kind.unrounded(typed.value, key))
    return unrounded


def _feeding(problem: Problem, step: Step, own: Mapping[str, OwnValue]) -> dict[str, OwnValue]:
    return {name: own[name] for name in _reach(problem, step, own)[0]}


def _possible_choices(route: Route, name: str, answer: Any) -> list[Any]:
    """What a student who left a free answer blank may have chosen."""
    kind, value = route.problem.steps[name].kind, _value(route.evaluation, name)
    if kind is None or value is None:
        return []
    choices = kind.choices(value)
    typed = {place: entry for place, entry in entries(answer).items() if entry}
    # One number fits some scale whatever it is, so only two or more can reveal a scale.
    if kind.scale_signs and len(typed) > 1:
        place = max(typed, key=lambda place: magnitude(typed[place]))
        doubled = route.evaluation.with_values({name: value * 2})
        once, twice = (
            entries(_value(w, route.step.name)).get(place) for w in (route.evaluation, doubled)
        )
        if once and twice and (degree := round(math.log2(magnitude(twice / once)))):
            scale = float(magnitude(typed[place] / once)) ** (1 / degree)
            choices += [value * (scale * sign) for sign in kind.scale_signs]
    return choices
