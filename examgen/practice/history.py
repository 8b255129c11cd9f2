"""The student's practice history, in one SQLite file."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from examgen.language import ExamgenError
from examgen.questions.bank import Bank
from examgen.questions.problem import Problem
from examgen.sheets.sheet import load_problems, store_problem

SCHEMA_VERSION = 1
FILE_NAME = "history.sqlite3"
_TABLES = ("exams", "problems", "parts", "attempts")
_JSON_COLUMNS = ("stored", "draft", "answers")


class NotFound(ExamgenError):
    def __init__(self) -> None:
        super().__init__("There is no such page or problem.", "找不到该页面或题目。")


class History:
    """One transaction's view of the history."""

    def __init__(self, connection: sqlite3.Connection, bank: Bank, now: float) -> None:
        self.connection, self.bank, self.now = connection, bank, now

    def rows(self, query: str, *values: object) -> list[sqlite3.Row]:
        return self.connection.execute(query, values).fetchall()

    def row(self, query: str, *values: object) -> sqlite3.Row:
        try:
            return self.rows(query, *values)[0]
        except (IndexError, OverflowError):
            raise NotFound from None

    def insert(self, query: str, *values: object) -> int:
        return self.connection.execute(query, values).lastrowid or 0

    def add_problem(
        self,
        problem: Problem,
        exam: int | None = None,
        retry_of: int | None = None,
        paper: str | None = None,
    ) -> int:
        id = self.insert(
            "INSERT INTO problems (question, level, stored, exam, retry_of, paper, worked_at)"
            " VALUES (?, ?, ?, ?, ?, ?, ?)",
            *(problem.question.id, problem.level, json.dumps(store_problem(problem))),
            *(exam, retry_of, paper, self.now),
        )
        for part in problem.parts:
            self.insert("INSERT INTO parts (problem, label) VALUES (?, ?)", id, part.label)
        return id

    def problem(self, id: int) -> Problem:
        stored = self.row("SELECT stored FROM problems WHERE id = ?", id)["stored"]
        return load_problems([json.loads(stored)], self.bank)[0]

    def export(self) -> str:
        def plain(row: sqlite3.Row) -> dict[str, Any]:
            return {k: json.loads(v) if k in _JSON_COLUMNS else v for k, v in dict(row).items()}

        tables = {
            name: [plain(row) for row in self.rows(f"SELECT * FROM {name}")] for name in _TABLES
        }
        return json.dumps({"format": SCHEMA_VERSION, **tables}, indent=1)


def history_file(folder: str | Path | None) -> Path:
    from platformdirs import user_data_path

    return Path(folder or user_data_path("examgen", appauthor=False)) / FILE_NAME


@contextmanager
def open_history(path: Path, bank: Bank, now: float) -> Iterator[History]:
    """All that is done inside is kept, or none of it, whatever other tabs or a crash may do."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path, timeout=20, isolation_level=None)) as connection:
            connection.row_factory = sqlite3.Row
            connection.execute("BEGIN IMMEDIATE")
            _prepare(connection, path)
            yield History(connection, bank, now)
            connection.commit()
    except (sqlite3.Error, OSError) as error:
        raise ExamgenError(
            "{path}: the history cannot be used ({why}). Free some space, or choose another folder with --data.",
            "{path}：无法读写练习记录（{why}）。请腾出磁盘空间，或用 --data 另选目录。",
            path=path,
            why=error,
        ) from None


def _prepare(connection: sqlite3.Connection, path: Path) -> None:
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    if version > SCHEMA_VERSION:
        raise ExamgenError(
            "{path}: was written by a newer examgen. Upgrade examgen.",
            "{path}：由更新版本的 examgen 写入，请升级 examgen。",
            path=path,
        )
    if version == 0:
        # Statement by statement, since executescript would commit on its own.
        for statement in Path(__file__).with_name("schema.sql").read_text("utf-8").split(";\n"):
            connection.execute(statement)
        connection.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")
