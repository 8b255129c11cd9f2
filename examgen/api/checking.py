"""Checks questions for faults."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from examgen.checking.fairness import measure
from examgen.checking.items import pool_faults
from examgen.checking.patience import time_limited
from examgen.checking.sweep import Fault, sweep
from examgen.checking.ugliness import ugly_forms
from examgen.language import ExamgenError, Lang
from examgen.parallel import each
from examgen.questions.bank import Bank, Folders, open_bank
from examgen.rendering.results import preview_text
from examgen.rendering.views import ProblemView
from examgen.sheets.papers import first_problem

_PREVIEWS = 3
_SEEDS_A_WAIT = 20  # the simulated students are timed as a whole


class Checked(NamedTuple):
    question: str
    faults: list[Fault]
    shares: dict[str, float]  # what the simulated students reached, if they were asked for
    previews: list[str]
    advice: Sequence[str] = ()  # what is no fault, but could be better


def _check_one(
    bank: Bank, seeds: int, first_seed: int, students: bool, preview: Lang | None, id: str
) -> Checked:
    limited = partial(time_limited, id, bank.entries[id].source.parent)
    try:
        with limited():
            question = bank[id]
    except ExamgenError as error:
        return Checked(id, [Fault(id, 0, 0, str(error))], {}, [])
    faults, previews = sweep(question, seeds, first_seed), []
    told = [fault.what for fault in faults]
    faults += [
        Fault(id, 0, 0, what)
        for what in dict.fromkeys(pool_faults(question, bank))
        if what not in told
    ]
    for count in range(_PREVIEWS):
        level = question.levels[count % len(question.levels)]
        if preview:
            with suppress(ExamgenError), limited():  # the sweep has the fault, and its seed
                problem = first_problem(question, first_seed + count, level)
                previews.append(preview_text(ProblemView(problem, preview)))
    shares, advice = {}, []
    try:
        with limited(1 + seeds / _SEEDS_A_WAIT), question.blaming_author():
            shares = measure(question, seeds).shares() if students and not faults else {}
            advice = [] if faults else list(ugly_forms(question))
    except ExamgenError as error:
        faults.append(Fault(id, 0, 0, str(error)))
    return Checked(id, faults, shares, previews, advice)


def check_each(
    names: Sequence[str],
    *,
    seeds: int,
    first_seed: int = 0,
    students: bool = False,
    preview: Lang | None = None,
    question_dirs: Folders = (),
    workers: int = 1,
) -> Iterator[Checked]:
    bank = open_bank(question_dirs)
    own = [id for id, entry in bank.entries.items() if entry.collection or entry.rewordings]
    if bank.folders and not own:
        raise ExamgenError(
            "{folder}: holds no question. Start one with `examgen new`.",
            "{folder}：其中没有题目，可用 `examgen new` 新建。",
            folder=bank.folders[0],
        )
    return each(
        partial(_check_one, bank, seeds, first_seed, students, preview),
        bank.select(names or own),
        workers,
    )


def check(
    names: str | Sequence[str] = (), *, seeds: int = 100, question_dirs: Folders = ()
) -> list[Fault]:
    """Find every fault in some questions.

    Args:
        names: Question ids or topics; by default those in `question_dirs`, or else the bank.
        seeds: How many variants to try at each level.
        question_dirs: Folders of your own questions. They are run as code.
    """
    checks = check_each(
        [names] if isinstance(names, str) else names, seeds=seeds, question_dirs=question_dirs
    )
    return [fault for checked in checks for fault in checked.faults]
