"""The ways a student may have reached a part from their own earlier answers."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from examgen.answers.entries import entries, moved
from examgen.answers.kinds import Direction
from examgen.questions.cancellation import Cancellation
from examgen.questions.problem import Problem
from examgen.questions.steps import Step
from examgen.questions.working import UNWORKABLE, Working
from solvers.numbers import Undefined, magnitude, ratio


@dataclass(slots=True)
class OwnValue:
    """An earlier answer that later steps can be worked from."""

    value: Any
    slips: frozenset[str] = frozenset()  # the labels of the wrong parts it is, or stems from
    carriable: bool = True


class Route:
    """A working with some of the student's values in it, and where it leads for one step."""

    def __init__(self, problem: Problem, step: Step, own: Mapping[str, OwnValue]) -> None:
        self.problem, self.step, self.own = problem, step, own
        self.slips = frozenset[str]().union(*(value.slips for value in own.values()))
        self.carriable = all(value.carriable for value in own.values())
        values = {name: value.value for name, value in own.items()}
        self.working = problem.key.with_values(values) if own else problem.key
        self.inferred: dict[str, Any] = {}  # free choices left blank, but plain from this answer

    @cached_property
    def cancellation(self) -> Cancellation:
        if not self.own:
            return self.problem.cancellation
        # Only where the key cannot stand in for them are a student's hidden digits in doubt.
        as_written = [name for name, own in self.own.items() if own.slips or self._is_free(name)]
        return Cancellation(self.working, as_written)

    def _is_free(self, name: str) -> bool:
        kind = self.problem.steps[name].kind
        return bool(kind and kind.choices(self.problem.key[name]))

    @cached_property
    def results(self) -> list[Any]:
        try:
            return [result for result in self.working.results(self.step.name) if result is not None]
        except Undefined as undefined:
            return list(self._ways_to_break_tie()) if undefined.reason == "tie" else []
        except UNWORKABLE:
            return []

    def _ways_to_break_tie(self) -> Iterator[Any]:
        for name, own in self.own.items():
            for place in entries(own.value):
                for amount in (1e-7, -1e-7):
                    tipped = self.working.with_values({name: moved(own.value, place, amount)})
                    if (result := _value(tipped, self.step.name)) is not None:
                        yield result


def _value(working: Working, name: str) -> Any:
    try:
        return working[name]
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
    problem: Problem, step: Step, own: Mapping[str, OwnValue], answer: Any
) -> Iterator[Route]:
    """Every route other than the key's own, those through accepted answers first."""
    accepted = {name: value for name, value in own.items() if not value.slips}
    asked = {part.step for part in problem.parts}
    sound = Route(problem, step, _feeding(problem, step, accepted))
    feeding, between = _reach(problem, step, own)
    skipped = [name for name in between if name in asked]
    found = [sound]
    if any(own[name].slips for name in feeding):
        found.append(Route(problem, step, {name: own[name] for name in feeding}))
        # They may have had a skipped step right, and only written an earlier one down wrongly.
        true = {name: OwnValue(_value(sound.working, name)) for name in skipped}
        mixed = _feeding(problem, step, {**own, **true})
        if true and any(value.slips for value in mixed.values()):
            found.append(Route(problem, step, mixed))
    for route in found:
        if route.slips or any(v.value != problem.key[name] for name, v in route.own.items()):
            yield route
    if unrounded := _unrounded_directions(problem, sound.own):
        yield Route(problem, step, {**sound.own, **unrounded})
    for route in found[:2]:
        for name in skipped:
            for choice in _possible_choices(route, name, answer):
                chosen = Route(problem, step, {**route.own, name: OwnValue(choice)})
                chosen.inferred = {name: choice}
                yield chosen


def _unrounded_directions(problem: Problem, own: Mapping[str, OwnValue]) -> dict[str, OwnValue]:
    """The exact direction at the student's scale, from which a later 0 is exactly 0."""
    unrounded: dict[str, OwnValue] = {}
    for name, typed in own.items():
        key = problem.key[name]
        if isinstance(problem.steps[name].kind, Direction) and any(key):
            exact = key * ratio(typed.value @ key, key @ key)
            unrounded |= {name: OwnValue(exact)} if exact != typed.value else {}
    return unrounded


def _feeding(problem: Problem, step: Step, own: Mapping[str, OwnValue]) -> dict[str, OwnValue]:
    return {name: own[name] for name in _reach(problem, step, own)[0]}


def _possible_choices(route: Route, name: str, answer: Any) -> list[Any]:
    """What a student who left a free answer blank may have chosen."""
    kind, value = route.problem.steps[name].kind, _value(route.working, name)
    if kind is None or value is None:
        return []
    choices = kind.choices(value)
    typed = {place: entry for place, entry in entries(answer).items() if entry}
    # One number fits some scale whatever it is, so only two or more can reveal a scale.
    if isinstance(kind, Direction) and not kind.unit and len(typed) > 1:
        place = max(typed, key=lambda place: magnitude(typed[place]))
        doubled = route.working.with_values({name: value * 2})
        once, twice = (
            entries(_value(w, route.step.name)).get(place) for w in (route.working, doubled)
        )
        if once and twice and (degree := round(math.log2(magnitude(twice / once)))):
            scale = float(magnitude(typed[place] / once)) ** (1 / degree)
            choices += [value * (scale * sign) for sign in kind.signs]
    return choices
