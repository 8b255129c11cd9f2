"""Who holds the ledger's lock, what is kept, and when a file may be thrown away."""

import sqlite3
from contextlib import closing
from pathlib import Path
from shutil import copy

import pytest

from examgen.language import ExamgenError
from examgen.ledger.database import discard_if_unused, is_course, opened


@pytest.fixture
def path(new_course):
    return Path(copy(new_course, "ledger.sqlite3"))


def can_write(path):
    with closing(sqlite3.connect(path, timeout=0)) as other:
        try:
            other.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError:
            return False
    return True


@pytest.mark.parametrize("is_sole_writer", [False, True])
def test_a_writer_locks_before_it_reads_unless_the_rows_are_its_own(path, is_sole_writer):
    with opened(path, writing=True, is_sole_writer=is_sole_writer) as connection:
        assert can_write(path) == is_sole_writer
        connection.execute("UPDATE site SET title = 'never committed'")
        assert not can_write(path)
    with opened(path, writing=False, is_sole_writer=is_sole_writer) as connection:
        assert connection.execute("SELECT title FROM site").fetchall() == [("",)]
        assert connection.in_transaction and can_write(path)


def test_a_reader_cannot_write(path):
    with pytest.raises(ExamgenError, match="readonly"), opened(path, writing=False) as connection:
        connection.execute("DELETE FROM site")


@pytest.mark.parametrize(
    ("writing", "served", "mode"),
    [(True, True, "wal"), (True, False, "delete"), (False, True, "delete")],
)
def test_only_a_served_ledger_keeps_a_log_beside_it(path, writing, served, mode):
    with opened(path, writing, served) as connection:
        assert connection.execute("PRAGMA journal_mode").fetchone() == (mode,)
        assert is_course(connection)


def test_only_a_ledger_with_nothing_in_it_is_discarded(path):
    Path("empty").touch()
    with closing(sqlite3.connect("unmigrated")) as killed_early:
        killed_early.execute("PRAGMA journal_mode = WAL")
    Path("damaged").write_text("not a database, but somebody's marks" * 9)
    with opened(Path("new"), writing=True) as connection:
        assert not is_course(connection)
    for name in (path, "empty", "unmigrated", "damaged", "new", "missing"):
        discard_if_unused(Path(name))
    assert sorted(file.name for file in Path().iterdir()) == ["damaged", path.name]
