"""Work that was over in release 0.1 does not come back as unfinished."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path
from shutil import copy

import pytest

from examgen.language import ExamgenError
from examgen.ledger.earlier_history import take_over
from examgen.ledger.practice import PracticeLog
from tests.support import TESTS


@pytest.mark.parametrize(
    ("exam", "paper", "known", "has_ended"),
    [(99, None, 0, True), (None, "s 1", 0, True), (None, None, 1, True), (None, None, 0.5, False)],
)
def test_a_finished_exam_a_paper_or_full_marks_ends_a_problem(db, exam, paper, known, has_ended):
    path = Path(copy(TESTS / "formats/1/history.sqlite3", "."))
    with closing(sqlite3.connect(path)) as old, old:
        old.execute("INSERT INTO exams (id, minutes, started, finished) VALUES (99, 5, 0, 1)")
        query = "UPDATE problems SET exam = ?, paper = ? || id, known = ?"
        old.execute(query, (exam, paper, known))
    log = PracticeLog(db, "bob")
    take_over(log, path)
    assert log.round(1).ended == has_ended


@pytest.mark.parametrize("stored", ["{cut off", "{}"])
def test_a_damaged_history_is_named(db, stored):
    path = Path(copy(TESTS / "formats/1/history.sqlite3", "."))
    with closing(sqlite3.connect(path)) as old, old:
        old.execute("UPDATE problems SET stored = ?", [stored])
    with pytest.raises(ExamgenError, match="cannot be read"):
        take_over(PracticeLog(db, "bob"), path)


def test_attempts_keep_their_marks_and_a_later_parts_working_exposes_the_earlier_parts(db):
    path = Path(copy(TESTS / "formats/1/history.sqlite3", "."))
    stored = {"question": "q", "given": {}, "parts": {f"1{c}": {"points": 4} for c in "abc"}}
    with closing(sqlite3.connect(path)) as old, old:
        old.executescript("DELETE FROM attempts; DELETE FROM parts; DELETE FROM problems")
        old.execute("REPLACE INTO exams VALUES (1, 5, 0, 1)")
        query = (
            "INSERT INTO problems (id, question, level, stored, worked_at) VALUES (1, 'q', 0, ?, 0)"
        )
        old.execute(query, [json.dumps(stored)])
        for label, shown, status in [
            ("1a", 0, "correct"),
            ("1b", 2, "carried"),
            ("1c", 0, "partial"),
        ]:
            old.execute("INSERT INTO parts VALUES (1, ?, '7', ?)", (label, shown))
            old.execute(
                "INSERT INTO attempts VALUES (NULL, 1, ?, '{}', ?, NULL, 0.25, 9)", (label, status)
            )
    log = PracticeLog(db, "bob")
    take_over(log, path)
    assert list(log.parts(1).values()) == [
        (7, 0, 0, 0, True),
        (7, 0, 0, 2, True),
        (7, 0, 0, 0, False),
    ]
    assert [attempt.score for attempt in log.attempts(1)] == [4, 4, 1]
    assert (log.exams()[-1].handed_in, log.round(1).level) == (True, 0)
