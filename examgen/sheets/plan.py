"""Chooses which questions a sheet asks, and draws their numbers."""

from collections.abc import Iterator, Sequence
from itertools import count, cycle, islice
from random import Random
from typing import NamedTuple

from examgen.questions.bank import Bank, canonical
from examgen.questions.problem import Problem
from examgen.questions.question import Question
from examgen.questions.screening import draw_problem
from examgen.sheets.sheet import MOST_PROBLEMS, too_many_problems

DEFAULT_LEVEL = 2
DEFAULT_PROBLEMS = 5
_TRIES_FOR_NEW_NUMBERS = 20


class Slot(NamedTuple):
    """One problem of a plan, which every student's sheet fills with its own numbers."""

    question: str
    level: int


def plan_sheet(
    bank: Bank, names: Sequence[str], seed: str, n: int | None = None, level: int | None = None
) -> list[Slot]:
    if n is not None and not 1 <= n <= MOST_PROBLEMS:
        raise too_many_problems()
    rng = Random(f"{seed}/plan")
    ids = list(islice(_questions(bank, names, rng), n or len(names) or DEFAULT_PROBLEMS))
    if not names:
        ids.sort(key=bank.ids.index)
    return [Slot(id, bank[id].nearest_level(level or DEFAULT_LEVEL)) for id in ids]


def _questions(bank: Bank, names: Sequence[str], rng: Random) -> Iterator[str]:
    return cycle(
        [bank[canonical(name)].id for name in names] or rng.sample(bank.ids, len(bank.ids))
    )


def first_problem(question: Question, seed: object, level: int) -> Problem:
    """The problem that `generate` makes from this one question and seed."""
    return draw_problem(question, f"{seed}/1/0", level)


def draw_problems(bank: Bank, plan: Sequence[Slot], seed: str) -> list[Problem]:
    problems: list[Problem] = []
    used = set()
    for number, slot in enumerate(plan, 1):
        for attempt in count():
            problem = draw_problem(
                bank[slot.question], f"{seed}/{number}/{attempt}", slot.level, number
            )
            if problem.given not in used or attempt == _TRIES_FOR_NEW_NUMBERS:
                break
        used.add(problem.given)
        problems.append(problem)
    return problems
