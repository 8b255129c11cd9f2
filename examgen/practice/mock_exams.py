"""Timed exams. The clock and the answers are in the history, so a restart loses neither."""

import os
from collections.abc import Mapping

from examgen.answers.kinds import Typed
from examgen.practice.history import History
from examgen.practice.rounds import Round
from examgen.sheets.plan import draw_problems, plan_sheet

_GRACE_SECONDS = 5  # for the last keystrokes to arrive


def start_exam(history: History, minutes: int, level: int) -> int:
    seed = os.urandom(8).hex()
    plan = plan_sheet(history.bank, [], seed, level=level, minutes=minutes)
    id = history.insert("INSERT INTO exams (minutes, started) VALUES (?, ?)", minutes, history.now)
    for problem in draw_problems(history.bank, plan, seed):
        history.add_problem(problem, exam=id)
    return id


class MockExam:
    """An exam whose time has run out is marked as soon as it is opened."""

    def __init__(self, history: History, id: int) -> None:
        row = history.row("SELECT * FROM exams WHERE id = ?", id)
        self.history, self.id, self.minutes, self.finished = (
            history,
            id,
            row["minutes"],
            bool(row["finished"]),
        )
        self.seconds_left = row["started"] + 60 * self.minutes - history.now
        problems = history.rows("SELECT id FROM problems WHERE exam = ? ORDER BY id", id)
        self.rounds = [Round(history, problem["id"]) for problem in problems]
        if self.seconds_left < -_GRACE_SECONDS:
            self.finish()

    def answers(self) -> dict[str, Typed]:
        return {label: typed for round in self.rounds for label, typed in round.drafts().items()}

    def keep(self, answers: Mapping[str, Typed]) -> None:
        for round in () if self.finished else self.rounds:
            round.keep(answers)

    def finish(self) -> None:
        if not self.finished:
            for round in self.rounds:
                round.record_whole(round.drafts())
            self.history.rows("UPDATE exams SET finished = 1 WHERE id = ?", self.id)
            self.finished = True
