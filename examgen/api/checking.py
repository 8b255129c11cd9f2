"""Checks questions for faults."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from examgen.checking.fairness import measure
from examgen.checking.sweep import Fault, sweep
from examgen.parallel import each
from examgen.questions.bank import open_bank


class Checked(NamedTuple):
    question: str
    faults: list[Fault]
    shares: dict[str, float]  # what the simulated students reached, if they were asked for


def _check_one(id: str, seeds: int, first_seed: int, students: bool) -> Checked:
    question = open_bank()[id]
    faults = sweep(question, seeds, first_seed)
    return Checked(id, faults, measure(question, seeds).shares() if students and not faults else {})


def check_each(
    names: Sequence[str],
    *,
    seeds: int,
    first_seed: int = 0,
    students: bool = False,
    workers: int = 1,
) -> Iterator[Checked]:
    work = partial(_check_one, seeds=seeds, first_seed=first_seed, students=students)
    return each(work, open_bank().select(names), workers)


def check(names: str | Sequence[str] = (), *, seeds: int = 100) -> list[Fault]:
    """Every fault found in these questions or topics; by default, in the whole bank."""
    checks = check_each([names] if isinstance(names, str) else names, seeds=seeds)
    return [fault for checked in checks for fault in checked.faults]
