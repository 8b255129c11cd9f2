"""One assessment of a class, read from and added to a ledger."""

import getpass
import json
import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import starmap
from typing import Any

import msgspec
from msgspec.structs import astuple

from examgen.language import Text
from examgen.ledger.database import Store
from examgen.ledger.facts import (
    Decision,
    Handed,
    MarkFact,
    Marking,
    Person,
    Settings,
    SheetFact,
    Source,
    canonical_id,
    storable,
)

_PERSON = "(SELECT id FROM people WHERE code = ?)"
_SHEET = "(SELECT id FROM sheets WHERE assessment = ? AND code = ?)"


def _json(value: Any) -> str:
    return json.dumps(value, default=str)  # escapes keep even a broken character storable


def _source(stored: str) -> Source:
    return Source(*json.loads(stored))


def _author() -> str:
    with suppress(OSError, KeyError):
        return getpass.getuser()
    return ""


def class_assessments(connection: sqlite3.Connection) -> list[int]:
    return [id for (id,) in connection.execute("SELECT id FROM assessments WHERE kind = 'class'")]


def has_run(connection: sqlite3.Connection, name: str) -> bool:
    """Starts the transaction again, since only what was committed counts."""
    connection.rollback()
    connection.execute("BEGIN")
    return bool(connection.execute("SELECT 1 FROM runs WHERE name = ?", [name]).fetchone())


class Coursework(Store):
    def __init__(
        self, connection: sqlite3.Connection, id: int, now: float = 0, author: str = ""
    ) -> None:
        """Decisions are by `author`, or else by whoever is logged in to this machine."""
        self.connection, self.id, self.now, self.author = connection, id, now, author

    @classmethod
    def begun(
        cls, connection: sqlite3.Connection, settings: Settings, now: float, kind: str = "class"
    ) -> "Coursework":
        query = "INSERT INTO assessments (kind, settings) VALUES (?, ?)"
        added = connection.execute(query, [kind, msgspec.json.encode(settings).decode()])
        return cls(connection, added.lastrowid or 0, now)

    def commit(self, run: str) -> None:
        self._run("INSERT INTO runs VALUES (?, ?)", run, self.now)
        self.connection.commit()

    @property
    def settings(self) -> Settings:
        (stored,) = self._run("SELECT settings FROM assessments WHERE id = ?", self.id).fetchone()
        return msgspec.json.decode(stored, type=Settings)

    @settings.setter
    def settings(self, settings: Settings) -> None:
        stored = msgspec.json.encode(settings).decode()
        self._run("UPDATE assessments SET settings = ? WHERE id = ?", stored, self.id)

    # People and sheets

    def people(self) -> dict[str, Person]:
        rows = self._run("SELECT student, name, section, accounts FROM people")
        return {id: Person(id, name, section, json.loads(kept)) for id, name, section, kept in rows}

    def enrol(self, person: Person) -> str:
        """Returns the id as the ledger spells it. Of two spellings, the first in order stands."""
        code = canonical_id(person.id)
        self._run(
            "INSERT INTO people (code, student, name, section, accounts) VALUES (?, ?, ?, ?, ?)"
            " ON CONFLICT DO UPDATE SET student = min(student, excluded.student)",
            *(code, person.id, person.name, person.section, _json(dict(person.accounts))),
        )
        return str(self._run("SELECT student FROM people WHERE code = ?", code).fetchone()[0])

    def sheets(self) -> list[SheetFact]:
        rows = self._run(
            "SELECT sheets.code, coalesce(student, ''), version FROM sheets"
            " LEFT JOIN people ON people.id = person WHERE assessment = ? ORDER BY sheets.id",
            self.id,
        )
        return [SheetFact(*row) for row in rows]

    def add_sheet(self, code: str, owner: Person, version: str, problems: str) -> None:
        if owner.id:
            self.enrol(owner)
        self._run(
            "INSERT INTO sheets (assessment, code, person, version, problems)"
            f" VALUES (?, ?, {_PERSON}, ?, ?)",
            *(self.id, code, canonical_id(owner.id), version, problems),
        )

    def problems_by_owner(self, student: str = "") -> dict[str, tuple[str, str]]:
        """The code and JSON of each student's sheet, or of this one's."""
        query = (
            "SELECT student, sheets.code, problems FROM people JOIN sheets ON person = people.id"
            " WHERE assessment = ?"
        )
        one = [canonical_id(student)] * bool(student)
        rows = self._run(query + " AND people.code = ?" * len(one), self.id, *one)
        return {owner: (code, problems) for owner, code, problems in rows}

    def key_prints(self) -> dict[str, dict[str, str]]:
        """By sheet, for those that have them, and then by part."""
        query = "SELECT code, key_prints FROM sheets WHERE assessment = ? AND key_prints NOT NULL"
        return {code: msgspec.json.decode(prints) for code, prints in self._run(query, self.id)}

    def keep_key_prints(self, code: str, prints: Mapping[str, str]) -> None:
        query = "UPDATE sheets SET key_prints = ? WHERE assessment = ? AND code = ?"
        self._run(query, _json(prints), self.id, code)

    # Submissions

    def submissions(self) -> list[Handed]:
        """Those that stand, oldest first."""
        rows = self._run(
            "SELECT student, sheets.code, digest, saved, source, submissions.id, device,"
            " clock_fault, received, ifnull(CASE WHEN count(*) OVER (PARTITION BY submissions.person)"
            " > 1 THEN (SELECT group_concat(key, ' ') FROM json_each(answers)) END, '')"
            " FROM submissions"
            " JOIN sheets ON sheets.id = sheet JOIN people ON people.id = submissions.person"
            " WHERE assessment = ? AND submissions.id NOT IN (SELECT submission FROM withdrawals)"
            " ORDER BY submissions.id",
            self.id,
        )
        return [
            Handed(
                who,
                sheet,
                d,
                saved,
                _source(at),
                id,
                device,
                fault,
                came,
                frozenset(labels.split()),
            )
            for who, sheet, d, saved, at, id, device, fault, came, labels in rows
        ]

    def add_submission(
        self, handed: Handed, answers: Mapping[str, Any] | None, notices: Sequence[Text] = ()
    ) -> int:
        added = self._run(
            "INSERT INTO submissions (sheet, person, answers, notices, digest, saved, received,"
            f" source, device, clock_fault) VALUES ({_SHEET}, {_PERSON}, ?, ?, ?, ?, ?, ?, ?, ?)",
            *(self.id, handed.sheet, canonical_id(handed.student)),
            None if answers is None else _json(answers),
            _json([[notice.en, notice.zh] for notice in notices]),
            *(handed.digest, handed.saved, self.now, _json(handed.source)),
            *(handed.device, handed.clock_fault),
        )
        return added.lastrowid or 0

    def answers(self, submission: int) -> tuple[dict[str, Any], list[Text]]:
        query = "SELECT answers, notices FROM submissions WHERE id = ?"
        answers, notices = map(json.loads, self._run(query, submission).fetchone())
        return answers, [Text(*notice) for notice in notices]

    def answers_when(self, decision: Decision) -> list[dict[str, Any]]:
        """What the student had handed in when this was decided."""
        rows = self._run(
            "SELECT answers FROM submissions JOIN sheets ON sheets.id = sheet WHERE assessment = ?"
            f" AND submissions.person = {_PERSON} AND answers IS NOT NULL AND"
            " received <= (SELECT max(at) FROM decisions WHERE assessment = sheets.assessment"
            " AND decisions.person = submissions.person AND target = ?) ORDER BY submissions.id",
            *(self.id, canonical_id(decision.student), decision.target),
        )
        return [json.loads(answers) for (answers,) in rows]

    def withdraw(self, submission: int) -> None:
        self._run("INSERT INTO withdrawals VALUES (?, ?)", submission, self.now)

    def refusals(self) -> list[tuple[Source, Text]]:
        rows = self._run(
            "SELECT source, why_en, why_zh FROM refusals WHERE assessment = ?", self.id
        )
        return [(_source(source), Text(en, zh)) for source, en, zh in rows]

    def set_refusals(self, refusals: Iterable[tuple[Source, Text]]) -> None:
        self._run("DELETE FROM refusals WHERE assessment = ?", self.id)
        rows = [(self.id, _json(at), storable(why.en), storable(why.zh)) for at, why in refusals]
        self.connection.executemany("INSERT INTO refusals VALUES (?, ?, ?, ?)", rows)

    # Marks

    def markings(self, student: str = "") -> dict[str, Marking]:
        """Each student's latest, or this one's."""
        latest = self._run(
            "SELECT max(markings.id), student, submission, sheets.code FROM markings"
            " JOIN sheets ON sheets.id = sheet JOIN people ON people.id = markings.person"
            " WHERE assessment = ? AND ? IN ('', people.code) GROUP BY markings.person",
            *(self.id, canonical_id(student)),
        ).fetchall()
        query = (
            "SELECT label, status, score, mistake, typed, wrong_print, review_en, review_zh"
            " FROM marks WHERE marking = ? ORDER BY label"
        )
        return {
            who: Marking(handed, sheet, list(starmap(MarkFact, self._run(query, id))))
            for id, who, handed, sheet in latest
        }

    def add_marking(self, student: str, marking: Marking) -> None:
        added = self._run(
            f"INSERT INTO markings (sheet, person, submission, at) VALUES ({_SHEET}, {_PERSON}, ?, ?)",
            *(self.id, marking.sheet, canonical_id(student), marking.submission, self.now),
        )
        rows = [(added.lastrowid, *astuple(mark)) for mark in marking.marks]
        self.connection.executemany("INSERT INTO marks VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)

    def decisions(self, student: str = "") -> list[Decision]:
        """Those in force; with `student`, only their own and those for everyone."""
        return [decision for decision in self._latest(student) if decision.action != "seen"]

    def rows_seen(self) -> list[Decision]:
        """Each student's row of each grid, as it was last graded."""
        return [decision for decision in self._latest() if decision.action == "seen"]

    def _latest(self, student: str = "") -> list[Decision]:
        rows = self._run(
            "SELECT max(decisions.id), coalesce(student, ''), target, action, value, reason, source"
            " FROM decisions LEFT JOIN people ON people.id = person WHERE assessment = ?"
            " AND (person IS NULL OR ? IN ('', code)) GROUP BY person, target ORDER BY 1",
            *(self.id, canonical_id(student)),
        )
        return [Decision._make(row[1:]) for row in rows if row[3] != "retract"]

    def decide(self, decision: Decision, retracting: bool = False) -> None:
        student, target, action, value, reason, source = decision
        self._run(
            "INSERT INTO decisions (assessment, person, target, action, value, reason, author, source, at)"
            f" VALUES (?, {_PERSON}, ?, ?, ?, ?, ?, ?, ?)",
            *(self.id, canonical_id(student), target, "retract" if retracting else action),
            *map(storable, (value, reason, self.author or _author(), source)),
            self.now,
        )
