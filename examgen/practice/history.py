"""The student's practice history, which is kept in a ledger."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime, tzinfo
from pathlib import Path
from typing import NamedTuple

from examgen.language import ExamgenError
from examgen.ledger.database import LEDGER, opened
from examgen.ledger.earlier_history import EARLIER_HISTORY, take_over
from examgen.ledger.practice import PracticeLog
from examgen.practice.withheld import Withheld
from examgen.questions.bank import Bank
from examgen.questions.problem import Problem
from examgen.sheets.sheet import load_problems

_EXPORT_FORMAT = 1


class NotFound(ExamgenError):
    def __init__(self) -> None:
        super().__init__("There is no such page or problem.", "找不到该页面或题目。")


class History(NamedTuple):
    """One transaction's view of the history."""

    log: PracticeLog
    bank: Bank
    now: float
    zone: tzinfo | None = None  # by default this machine's
    withheld: Withheld = Withheld()

    def day(self, time: float) -> date:
        return datetime.fromtimestamp(time, self.zone).date()

    def hides(self, round: int) -> bool:
        is_any = bool(self.withheld.problems)
        return is_any and self.withheld.bars(self.log.stored(round)[0], self.bank)

    def problem(self, round: int) -> Problem:
        return load_problems(self.log.stored(round), self.bank)[0]

    def export(self) -> str:
        tables = self.log.tables()
        hidden = {row["id"] for row in tables["problems"] if self.hides(row["id"])}
        for name, rows in tables.items():
            column = "id" if name == "problems" else "problem"
            tables[name] = [row for row in rows if row.get(column) not in hidden]
        return json.dumps({"format": _EXPORT_FORMAT, **tables}, indent=1)


def history_file(folder: str | Path | None) -> Path:
    from platformdirs import user_data_path

    return Path(folder or user_data_path("examgen", appauthor=False)) / LEDGER


@contextmanager
def open_history(path: Path, bank: Bank, now: float, writing: bool = True) -> Iterator[History]:
    """All that is written inside is kept, or none of it, whatever other tabs or a crash may do."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise ExamgenError(
            "{path}: the history cannot be kept here ({why}). Choose another folder with --data.",
            "{path}：无法在此保存练习记录（{why}）。请用 --data 另选目录。",
            path=path.parent,
            why=error.strerror,
        ) from None
    with opened(path, writing, served=True) as connection:
        log = PracticeLog(connection)
        if writing and log.person is None:
            log.begin()
            if (earlier := path.with_name(EARLIER_HISTORY)).exists():
                take_over(log, earlier)
        yield History(log, bank, now)
        connection.commit()
