"""The problems a student missed (错题本), and the mistakes they keep making."""

import json
from typing import NamedTuple

from examgen.grading.marks import Mark
from examgen.language import Lang
from examgen.practice.history import History
from examgen.practice.rounds import Round
from examgen.questions.problem import Problem
from examgen.sheets.sheet import Sheet

MOST_PRINTED = 30
_MOST_MISTAKES = 8
_TITLES = {"en": "Pattern Recognition: missed problems", "zh": "模式识别错题本"}


class Missed(NamedTuple):
    id: int
    question: str
    level: int
    worked_at: float
    known: float


class Habit(NamedTuple):
    times: int
    mark: Mark  # the latest one


def missed(history: History) -> list[Missed]:
    """Newest first. A problem leaves the notebook when a retry of it is wholly right."""
    rows = history.rows(
        "SELECT id, question, level, worked_at, known FROM problems AS first"
        " WHERE known < tried AND retry_of IS NULL AND NOT EXISTS"
        " (SELECT 1 FROM problems WHERE retry_of = first.id AND known = 1) ORDER BY worked_at DESC, id"
    )
    ids = set(history.bank.ids)
    return [Missed(*row) for row in rows if row["question"] in ids]


def renumbered(problem: Problem, number: int) -> Problem:
    problem.parts = [part._replace(label=f"{number}{part.label[-1]}") for part in problem.parts]
    return problem


def retry(history: History, id: int) -> int:
    first = history.row("SELECT coalesce(retry_of, id) FROM problems WHERE id = ?", id)[0]
    return history.add_problem(renumbered(history.problem(id), 1), retry_of=first)


def as_sheet(history: History, lang: Lang) -> Sheet:
    latest = missed(history)[:MOST_PRINTED]
    problems = [renumbered(history.problem(entry.id), n) for n, entry in enumerate(latest, 1)]
    return Sheet(problems, lang, _TITLES[lang])


def habits(history: History) -> list[Habit]:
    """Named mistakes, by the number of problems they were made on."""
    rows = history.rows(
        "SELECT question, count(DISTINCT problem) AS times, max(attempts.id) AS latest"
        " FROM attempts JOIN problems ON problems.id = problem WHERE mistake IS NOT NULL"
        " GROUP BY question, mistake ORDER BY times DESC, latest DESC"
    )
    ids, found = set(history.bank.ids), []
    for row in [row for row in rows if row["question"] in ids][:_MOST_MISTAKES]:
        attempt = history.row("SELECT * FROM attempts WHERE id = ?", row["latest"])
        mark = Round(history, attempt["problem"]).mark(
            attempt["label"], json.loads(attempt["answers"])
        )
        found.append(Habit(row["times"], mark))
    return found
