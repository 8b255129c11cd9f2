"""Chooses which questions a sheet asks, and draws their numbers."""

from collections.abc import Iterator, Sequence
from itertools import count, cycle, islice, product, zip_longest
from random import Random
from typing import NamedTuple

from examgen.language import ExamgenError
from examgen.questions.bank import Bank
from examgen.questions.problem import Problem
from examgen.questions.question import Question
from examgen.questions.screening import draw_problem
from examgen.sheets.sheet import MOST_PROBLEMS, too_many_problems

DEFAULT_LEVEL = 2
_PROBLEMS_A_POOL = 5
_TRIES_FOR_NEW_NUMBERS = 20


class Slot(NamedTuple):
    """One problem of a plan, which every student's sheet fills with its own numbers."""

    question: str
    level: int


def plan_sheet(
    bank: Bank,
    names: Sequence[str],
    seed: str,
    n: int | None = None,
    level: int | None = None,
    minutes: int | None = None,
) -> list[Slot]:
    """`n` problems, or as many as fill `minutes`, from these questions and topics or the course."""
    if n is not None and not 1 <= n <= MOST_PROBLEMS:
        raise too_many_problems()
    if n and minutes:
        raise ExamgenError(
            "Give either a number of problems or minutes.", "题数与时长只能指定一个。"
        )
    rng = Random(f"{seed}/plan")
    if not names:
        ids = _across_course(bank, rng)
    elif n or minutes:
        ids = _taking_turns(bank, names, rng)
    else:
        ids = (id for name in names for id in bank.select([name]))
    slots = (Slot(id, bank[id].nearest_level(level or DEFAULT_LEVEL)) for id in ids)
    if minutes:
        plan = _filling(bank, slots, minutes)
    else:
        plan = list(islice(slots, n or (None if names else len(bank.topics))))
    if len(plan) > MOST_PROBLEMS:
        raise too_many_problems()
    return plan if names else sorted(plan, key=lambda slot: bank.ids.index(slot.question))


def _taking_turns(bank: Bank, names: Sequence[str], rng: Random) -> Iterator[str]:
    """The names take turns, and nothing comes twice before everything has come once."""
    groups = [rng.sample(ids, len(ids)) for name in names if (ids := bank.select([name]))]
    return cycle([id for turn in zip_longest(*groups) for id in turn if id])


def _across_course(bank: Bank, rng: Random) -> Iterator[str]:
    """The topics take turns. Every fifth problem is on concepts, and the others are calculations."""
    decks = {}
    for topic, is_pool in product(bank.topics, (False, True)):
        ids = [id for id in bank.ids_in(topic) if bank.is_pool(id) == is_pool] or bank.ids_in(topic)
        decks[topic, is_pool] = cycle(rng.sample(ids, len(ids)))
    for number, topic in enumerate(cycle(rng.sample(bank.topics, len(bank.topics))), 1):
        yield next(decks[topic, number % _PROBLEMS_A_POOL == 0])


def _filling(bank: Bank, slots: Iterator[Slot], minutes: int) -> list[Slot]:
    plan: list[Slot] = []
    left, passed_over = minutes, 0
    while passed_over < len(bank.ids) and len(plan) <= MOST_PROBLEMS:
        slot = next(slots)
        takes = bank[slot.question].minutes[slot.level]
        if takes <= left:
            plan.append(slot)
            left -= takes
        else:
            passed_over += 1
    if not plan:
        raise ExamgenError(
            "Every problem takes longer than {n} min. Allow more time, or choose a lower level.",
            "{n} 分钟不够做任何一道题，请延长时间或降低难度。",
            n=minutes,
        )
    return plan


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
