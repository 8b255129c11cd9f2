"""Migrates the practice history of release 0.1, whose file is only read."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from examgen.language import ExamgenError
from examgen.ledger.practice import Attempt, PartFact, PracticeLog

EARLIER_HISTORY = "history.sqlite3"


def take_over(log: PracticeLog, path: Path) -> None:
    try:
        with closing(sqlite3.connect(path)) as old:
            old.row_factory = sqlite3.Row
            if old.execute("PRAGMA user_version").fetchone()[0]:
                _copy(log, old)
    except (sqlite3.Error, ValueError, LookupError) as error:
        raise ExamgenError(
            "{path}: this earlier history cannot be read ({why}). Restore it, or move it away.",
            "{path}：无法读取这份旧的练习记录（{why}）。请从备份恢复，或将其移走。",
            path=path,
            why=error,
        ) from None


def _copy(log: PracticeLog, old: sqlite3.Connection) -> None:
    exams, finished = {}, set()
    for row in old.execute("SELECT * FROM exams ORDER BY id"):
        exams[row["id"]] = log.add_exam(row["minutes"], row["started"])
        if row["finished"]:
            log.finish_exam(exams[row["id"]], handed_in=True)
            finished.add(row["id"])
    rounds, points = dict[int, int](), dict[tuple[int, str], float]()
    for row in old.execute("SELECT * FROM problems ORDER BY id"):
        stored = json.loads(row["stored"])
        id = rounds[row["id"]] = log.add_round(
            stored,
            row["worked_at"],
            exam=exams.get(row["exam"]),
            retry_of=rounds.get(row["retry_of"]),
            paper=row["paper"],
        )
        points |= {(id, label): part["points"] for label, part in stored["parts"].items()}
        ended = row["exam"] in finished or bool(row["paper"]) or row["known"] == 1
        added = log.round(id)
        assert added is not None
        log.sum_up(added._replace(tried=row["tried"], known=row["known"], ended=ended))
    # A later part's working showed the earlier answers too.
    for row in old.execute(
        "SELECT *, max(steps_shown) OVER (PARTITION BY problem ORDER BY label DESC) AS exposed FROM parts"
    ):
        part = PartFact(json.loads(row["draft"]), 0, 0, row["steps_shown"], bool(row["exposed"]))
        log.set_part(rounds[row["problem"]], row["label"], part)
    for row in old.execute("SELECT * FROM attempts ORDER BY id"):
        id, label, status = rounds[row["problem"]], row["label"], row["status"]
        score = points[id, label] * (1 if status in ("correct", "carried") else row["known"])
        marked = status, score, row["mistake"], row["known"], row["at"]
        log.add_attempt(id, Attempt(label, json.loads(row["answers"]), *marked))
