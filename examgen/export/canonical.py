"""Fixes each free scale, sign or order, since a gap can hold only one right answer."""

from typing import Any

from examgen.answers.kinds import Boundary, Direction, Kind, Matrix
from examgen.language import Text
from examgen.questions.problem import Problem
from solvers.matrices import Mat
from solvers.numbers import magnitude
from solvers.polynomials import coefficients, polynomial

_ENTRY_IS_ONE = Text("Scale it so that entry {n} is {value}.", "请把第 {n} 个分量化为 {value}。")
_ENTRY_IS_POSITIVE = Text(
    "Choose the sign so that entry {n} is positive.", "符号按第 {n} 个分量为正选取。"
)
_SORTED = Text(
    "List the rows in increasing order of their first entry, and then of the next.",
    "各行按第一个元素从小到大排列；相同时再比较下一个。",
)


def canonical_form(kind: Kind, value: Any) -> tuple[Any, Text]:
    """The one form of an answer to ask for, and the words that ask for it."""
    if isinstance(kind, Direction) and any(value):
        lead = next(i for i, entry in enumerate(value) if entry)
        if kind.unit:
            free = len(kind.signs) > 1
            return -value if free and value[lead] < 0 else value, _ENTRY_IS_POSITIVE.format(
                n=lead + 1
            ) if free else Text()
        scaled = value / (value[lead] if len(kind.signs) > 1 else magnitude(value[lead]))
        return scaled, _ENTRY_IS_ONE.format(n=lead + 1, value=round(scaled[lead]))
    if isinstance(kind, Boundary) and (terms := coefficients(value)):
        first = terms[min(terms, key=lambda monomial: (-len(monomial), monomial))]
        return polynomial({monomial: c / first for monomial, c in terms.items()}), Text()
    if isinstance(kind, Matrix) and kind.unordered:
        return Mat(sorted(value, key=tuple)), _SORTED
    return value, Text()


def stages(problem: Problem) -> dict[str, Problem]:
    """For each step, the problem as it stands once the free answers before it are fixed."""
    current, found = problem, {}
    asked = {part.step: part.kind for part in problem.parts}
    for name in problem.steps:
        found[name] = current
        if name in asked:
            value = canonical_form(asked[name], current.key[name])[0]
            if value != current.key[name]:
                fixed = Problem(problem.question, problem.given, problem.level, problem.parts)
                fixed.key, current = current.key.with_values({name: value}), fixed
    return found
