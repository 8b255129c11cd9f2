"""Timed exams. The clock and the answers are in the history, so a restart loses neither."""

import os
from collections.abc import Mapping
from typing import Any

from examgen.answers.kinds import Typed
from examgen.ledger.practice import Course, ExamFact
from examgen.practice.history import History, NotFound
from examgen.practice.rounds import Round
from examgen.practice.withheld import HeldBack
from examgen.questions.problem import labelled
from examgen.sheets.papers import draw_plan
from examgen.sheets.plan import plan_sheet
from examgen.sheets.sheet import store_problem

_GRACE_SECONDS = 2  # between the page's clock and this one


def running(history: History) -> ExamFact | None:
    exams = history.log.exams()
    return next((exam for exam in exams if not exam.finished and history.now < exam.deadline), None)


def expired(history: History) -> list[ExamFact]:
    """Those whose time has run out, and which are not yet marked."""
    unmarked = [e for e in history.log.exams() if not e.finished and history.now >= e.deadline]
    ids = set(history.bank.ids) if unmarked else set()
    # One that needs a folder of questions waits until that is given again.
    return [e for e in unmarked if all(r.question in ids for r in history.log.rounds_of_exam(e.id))]


def mark_expired(history: History) -> None:
    for exam in expired(history):
        MockExam(history, exam.id).finish(handed_in=False)


def start_exam(history: History, minutes: int, level: int) -> int:
    """One exam runs at a time, so a second click leads to the first."""
    if exam := running(history):
        return exam.id
    seed, course = os.urandom(8).hex(), history.log.course() or Course()
    bank = history.bank
    topics = [t for t in course.topics if any(map(bank.is_automatic, bank.ids_in(t)))]
    plan = plan_sheet(
        bank, topics, seed, level=level, minutes=minutes, notes_only=course.notes_only
    )
    problems: list[dict[str, Any]] = []
    for problem in draw_plan(plan, seed)[1][0]:
        marked = [part for part in problem.parts if not part.kind.by_hand]
        problem.parts = labelled(marked, len(problems) + 1)
        if marked and not history.withheld.bars(stored := store_problem(problem), bank):
            problems.append(stored)
    if not problems:
        raise HeldBack
    id = history.log.add_exam(minutes, history.now)
    for stored in problems:
        history.log.add_round(stored, history.now, exam=id)
    return id


class MockExam:
    def __init__(self, history: History, id: int) -> None:
        if (fact := next((e for e in history.log.exams() if e.id == id), None)) is None:
            raise NotFound
        # However late it is marked, it was sat in its own time.
        self.history, self.fact = history._replace(now=min(history.now, fact.deadline)), fact
        self.rounds = [Round(self.history, round.id) for round in history.log.rounds_of_exam(id)]
        self.now = history.now

    @property
    def drafts(self) -> dict[str, Typed]:
        return {label: typed for round in self.rounds for label, typed in round.drafts.items()}

    def keep(self, answers: Mapping[str, Typed], times: Mapping[str, float]) -> bool:
        """Takes what was typed in time, however late it comes. Returns whether any mark changed."""
        has_changed = False
        for round in () if self.fact.handed_in else self.rounds:
            for label in answers.keys() & round.parts.keys():
                at = min(times.get(label, self.now), self.now)
                if round.parts[label].typed_at <= at <= self.fact.deadline + _GRACE_SECONDS:
                    round.change(label, draft=answers[label], typed_at=at)
            if self.fact.finished:
                has_changed |= round.record_whole(round.drafts)
        return has_changed

    def finish(self, handed_in: bool) -> None:
        if not self.fact.finished:
            for round in self.rounds:
                round.record_whole(round.drafts)
        if not self.fact.handed_in:
            self.history.log.finish_exam(self.fact.id, handed_in)
            self.fact = self.fact._replace(finished=True, handed_in=handed_in)
