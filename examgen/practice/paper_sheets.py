"""Adds a sheet worked on paper to the practice history."""

from examgen.answers.kinds import Typed, flattened
from examgen.grading.marks import Mark
from examgen.practice.history import History
from examgen.practice.rounds import Round
from examgen.sheets.sheet import Sheet


def remember(history: History, sheet: Sheet, marks: list[Mark]) -> int:
    """Returns how many problems were added.

    A problem left wholly blank is left out. One that is there already is not added again, since
    its answers have been seen.
    """
    answers, added = {mark.part.label: _as_in_a_widget(mark.typed) for mark in marks}, 0
    for number, problem in enumerate(sheet.problems, 1):
        paper = f"{sheet.id}/{number}"
        blank = all(mark.status == "blank" for mark in marks if mark.problem is problem)
        if not blank and not history.rows("SELECT 1 FROM problems WHERE paper = ?", paper):
            Round(history, history.add_problem(problem, paper=paper)).record_whole(answers)
            added += 1
    return added


def _as_in_a_widget(typed: Typed) -> Typed:
    if isinstance(typed, list) and all(isinstance(row, list) for row in typed):
        return [[flattened(cell) for cell in row] for row in typed]
    return flattened(typed)
