"""The wrong options of a choice whose answer is typed on a sheet. None may give the key away."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from random import Random
from typing import Any, TypeAlias

from examgen.answers.kinds import WRONG
from examgen.export.rival_formulas import rival_formulas
from examgen.questions.evaluation import given_values
from examgen.questions.problem import Part, Problem
from examgen.questions.question import Question
from examgen.questions.screening import draw_problem
from solvers.formulas import Formula

_RIVALS = 4  # besides the declared mistakes, which often look unlike any key
_OTHER_VARIANTS = 24

Offered: TypeAlias = list[tuple[Any, str | None]]  # each value, with the mistake that gives it


def options_for(
    problem: Problem, part: Part, key: Any, mistakes: Mapping[str, Any], rng: Random
) -> Offered:
    """The key first."""
    kind = part.kind
    options: Offered = [(key, None)]
    mistaken = list(mistakes.values())
    for value in (
        rival_formulas(kind, key, mistaken, _RIVALS, rng)
        if isinstance(key, Formula)
        else kind.lookalikes(key, mistaken, _keys_elsewhere(problem, part), rng)
    ):
        if any(kind.same(value, other) for other, _ in options):
            continue
        if kind.compare(value, key, kind.band) == WRONG:  # and not worth part of the marks
            name = next((name for name, own in mistakes.items() if kind.same(value, own)), None)
            options.append((value, name))
            if sum(name is None for _, name in options) > _RIVALS:
                break
    return options


def _keys_elsewhere(problem: Problem, part: Part) -> list[Any]:
    """Variants with as many numbers in their givens show which samples or features there are."""
    size = _size(given_values(problem.given).values())
    return [
        other.key[part.step]
        for other in _other_variants(problem.question, problem.level)
        if any(own.step == part.step for own in other.parts)
        and _size(given_values(other.given).values()) == size
    ]


@lru_cache(maxsize=4)
def _other_variants(question: Question, level: int) -> list[Problem]:
    return [draw_problem(question, f"probe/{n}", level) for n in range(_OTHER_VARIANTS)]


def _size(value: object) -> int:
    if isinstance(value, str) or not isinstance(value, Iterable):
        return 1
    return sum(map(_size, value))
