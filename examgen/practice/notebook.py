"""The problems a student missed (错题本), and the mistakes they keep making."""

import json
import re
from collections import defaultdict
from typing import NamedTuple

from examgen.grading.marks import Mark
from examgen.language import Lang
from examgen.ledger.practice import RoundFact
from examgen.practice.history import History
from examgen.practice.rounds import Round
from examgen.practice.titles import step_name
from examgen.questions.bank import Bank
from examgen.questions.problem import Problem
from examgen.rendering.document import Document, Inlines, Math, Run, inlines_in, parse
from examgen.rendering.plain import plain_math
from examgen.sheets.sheet import Sheet, store_problem

MOST_PRINTED = 30
_MOST_MISTAKES = 8
_START_LENGTH = {"en": 80, "zh": 40}  # characters
_TITLES = {"en": "Pattern Recognition: missed problems", "zh": "模式识别错题本"}


class Habit(NamedTuple):
    times: int
    mark: Mark  # the latest one


def missed(history: History) -> list[RoundFact]:
    ids = set(history.bank.ids)
    return [
        round
        for round in history.log.missed()
        if round.question in ids and not history.hides(round.id)
    ]


def reasons(round: RoundFact, bank: Bank, lang: Lang) -> dict[str, list[str]]:
    """The names of the parts that were missed, by why they were."""
    grouped = defaultdict(list)
    for step, why in json.loads(round.misses).items():
        is_item = bank.is_pool(round.question)
        grouped[why].append("" if is_item else step_name(bank[round.question], step, lang))
    return grouped


def missed_items(history: History, round: RoundFact, lang: Lang) -> dict[str, list[Inlines]]:
    """How each missed item of a pool starts, by why it was missed."""
    grouped: dict[str, list[Inlines]] = defaultdict(list)
    if history.bank.is_pool(round.question):
        problem, misses = history.problem(round.id), json.loads(round.misses)
        wording = problem.wording(lang)
        for step in (part.step for part in problem.parts if part.step in misses):
            # A derivation's result is known by the derivation's text.
            start = _start_of(parse(wording.text(f"ask_{step.partition('.')[0]}")), lang)
            if start not in grouped[misses[step]]:
                grouped[misses[step]].append(start)
    return grouped


def _start_of(text: Document, lang: Lang) -> Inlines:
    """Never cut inside a formula, or an English word."""
    start: Inlines = []
    room = _START_LENGTH[lang]
    for piece in inlines_in(text):
        if room <= 0:
            return [*start, Run("…")]
        if isinstance(piece, Math):
            start.append(Math(piece.latex))
            room -= len(plain_math(piece.latex))
        elif len(piece.text) > room:
            cut = re.sub(r" [A-Za-z-]*$", "", piece.text[:room])
            return [*start, Run(cut + "…", piece.style)]
        else:
            start.append(piece)
            room -= len(piece.text)
    return start


def renumbered(problem: Problem, number: int) -> Problem:
    problem.parts = [part._replace(label=f"{number}{part.letters}") for part in problem.parts]
    return problem


def add_retry(first: Round, problem: Problem, paper: str | None = None) -> int:
    """The retry ends in every answer, so nothing more can be earned on the first try."""
    first.expose()
    retry_of = first.fact.retry_of or first.id
    return first.log.add_round(
        store_problem(problem), first.history.now, retry_of=retry_of, paper=paper
    )


def still_hidden(history: History) -> list[Round]:
    """The printed problems that are unfinished, and whose answers have not been shown."""
    rounds = [Round(history, r.id) for r in missed(history)[:MOST_PRINTED] if not r.ended]
    return [round for round in rounds if not all(part.exposed for part in round.parts.values())]


def as_sheet(history: History, lang: Lang) -> Sheet:
    latest = missed(history)[:MOST_PRINTED]
    problems = [renumbered(history.problem(entry.id), n) for n, entry in enumerate(latest, 1)]
    return Sheet(problems, lang, _TITLES[lang])


def habits(history: History) -> list[Habit]:
    """Named mistakes that were made on more than one set of numbers."""
    ids, found = set(history.bank.ids), []
    recurring = [
        row
        for row in history.log.recurring_mistakes()
        if row[0] in ids and not history.hides(row[3])
    ]
    for _, mistake, times, id in recurring[:_MOST_MISTAKES]:
        round = Round(history, id)
        attempt = [attempt for attempt in round.attempts if attempt.mistake == mistake][-1]
        if (mark := round.marks(attempt.answers)[attempt.label]).finding:
            found.append(Habit(times, mark))
    return found
