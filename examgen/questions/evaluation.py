"""Evaluates a question's graph, on the givens alone or with some steps set to other values."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from msgspec.structs import asdict

from examgen.questions.givens import Given
from examgen.questions.steps import ROWS, Either, Rule, Step
from solvers.matrices import Mat, Vec
from solvers.numbers import Undefined

# These say that a student's values lead nowhere. Any other error is a fault in the question.
UNWORKABLE = (Undefined, ArithmeticError)
_NOT_YET = object()


def given_values(given: Given) -> dict[str, Any]:
    return {"given": given, **asdict(given)}


class Evaluation:
    """The value of each step, computed when first needed.

    A step that lacks an optional given is None. One that has no value raises Undefined.
    """

    def __init__(self, steps: Mapping[str, Step], values: dict[str, Any]) -> None:
        self.steps = steps
        self.fixed: Mapping[str, Any] = {}
        self._values = values
        self._others: dict[str, list[Any]] = {}

    def __getitem__(self, name: str) -> Any:
        if (value := self._values.get(name, _NOT_YET)) is _NOT_YET:
            step = self.steps[name]
            try:
                value, *self._others[name] = self.run(step, step.rule)
            except Undefined as undefined:
                value = undefined
            self._values[name] = value
        if isinstance(value, Undefined):
            raise Undefined(value.reason)
        return value

    def results(self, name: str) -> list[Any]:
        """Every valid result of a step, the key first."""
        return [self[name], *self._others.get(name, ())]

    def with_values(self, fixed: Mapping[str, Any]) -> Evaluation:
        """The evaluation of someone who has these values for these steps."""
        kept = {
            name: value
            for name, value in self._values.items()
            if name in self.fixed
            or name not in self.steps
            or self.steps[name].ancestors.isdisjoint(fixed)
        }
        other = Evaluation(self.steps, {**kept, **fixed})
        other.fixed = {**self.fixed, **fixed}
        other._others = {n: r for n, r in self._others.items() if n in kept and n not in fixed}
        return other

    def assume(self, values: Mapping[str, Any]) -> None:
        """Take these as the key, while a student's own values still lead where they lead."""
        self._values.update(values)
        self._others = {name: others for name, others in self._others.items() if name not in values}

    def call(self, rule: Rule, **extra: Any) -> Any:
        arguments = []
        for need in rule.needs:
            try:
                arguments.append(extra[need] if need in extra else self[need])
            except Undefined:
                if need not in rule.forgiving:
                    raise
                arguments.append(None)
            if arguments[-1] is None and need in rule.required:
                return None
        return rule.function(*arguments)

    def next_row(self, rule: Rule, rows: list[Vec]) -> Vec | None:
        row = self.call(rule, **{ROWS: rows})
        return None if row is None else Vec(row)

    def run(self, step: Step, rule: Rule) -> list[Any]:
        """The results of a step by its own rule or by one of its mistakes."""
        for name in step.rule.when:
            if self[name] is None or self[name] is False:
                return [None]
        if step.cap:
            return [self._iterate(step, rule)]
        value = self.call(rule)
        results = list(value.results) if isinstance(value, Either) else [value]
        if step.kind is None or value is None:
            return results
        return list(map(step.kind.tidy, results))

    def _iterate(self, step: Step, rule: Rule) -> Mat | None:
        if any(self[need] is None for need in rule.required - {ROWS}):
            return None
        rows: list[Vec] = []
        is_mistake = rule is not step.rule
        # A mistaken rule may never stop, and nobody writes more rows than the blank has.
        cap = getattr(step.kind, "lines", step.cap) if is_mistake else step.cap
        while (row := self.next_row(rule, rows)) is not None:
            if len(rows) == cap:
                if is_mistake:
                    break
                raise Undefined("no_convergence")
            rows.append(row)
        return Mat(rows) if rows or not is_mistake else None

    def mistaken(self, step: Step, mistake: Rule) -> Any:
        """What a mistake gives here, or None where it does not apply."""
        try:
            return self.run(step, mistake)[0]
        except Undefined:
            return None
