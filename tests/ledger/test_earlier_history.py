"""Work that was over in release 0.1 does not come back as unfinished."""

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
