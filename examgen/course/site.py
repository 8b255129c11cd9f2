"""A course's folder while it is served, and one transaction on its ledger."""

import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property, lru_cache
from pathlib import Path
from threading import Lock
from zoneinfo import ZoneInfo

import msgspec

from examgen.classes.issuing import Holders
from examgen.language import ExamgenError, Lang, Text
from examgen.ledger.assignments import Assignment, Assignments
from examgen.ledger.coursework import Coursework
from examgen.ledger.database import LEDGER, opened
from examgen.ledger.site import Account, Change, SiteLedger
from examgen.ledger.sittings import Sittings
from examgen.practice.history import NotFound
from examgen.questions.bank import Bank
from examgen.questions.problem import Problem
from examgen.sheets.record import Record
from examgen.sheets.sheet import Sheet, load_problems

AUTOMATIC = "(examgen)"  # the author of what the clock does
_SHEETS_KEPT = 600


class NeedsConfirming(ExamgenError):
    """It would take something from students, so it is done only when asked for again."""


class Site:
    def __init__(self, folder: Path, bank: Bank, clock: Callable[[], float] = time.time) -> None:
        self.folder, self.file, self.bank, self.clock = folder, folder / LEDGER, bank, clock
        # By seed, which a paper keeps for as long as it is unchanged.
        self.records: dict[str, Record] = {}
        self.holders: dict[str, Holders] = {}
        self.problems = lru_cache(_SHEETS_KEPT)(self._load)
        self.one_issuer = Lock()
        self._one_writer = Lock()  # SQLite's own waiting is by polling

    def _load(self, seed: str, stored: str) -> list[Problem]:
        return load_problems(msgspec.json.decode(stored), self.bank, self.records[seed].images)

    @contextmanager
    def reading(self, now: float | None = None) -> Iterator["Desk"]:
        with opened(self.file, writing=False, served=True) as connection:
            yield Desk(self, connection, now or self.clock(), "")

    @contextmanager
    def writing(self, author: str = AUTOMATIC, now: float | None = None) -> Iterator["Desk"]:
        """All of it is on the disk when the block ends, or none of it."""
        with opened(self.file, writing=True, served=True, turn=self._one_writer) as connection:
            yield Desk(self, connection, now or self.clock(), author)
            connection.commit()


class Desk:
    """One transaction's view of the course."""

    def __init__(self, site: Site, connection: sqlite3.Connection, now: float, author: str) -> None:
        self.site, self.connection, self.now, self.author = site, connection, now, author
        self.ledger, self.sittings = SiteLedger(connection), Sittings(connection)
        self.assignments = Assignments(connection)

    @cached_property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.ledger.settings.zone)

    def work(self, assessment: int) -> Coursework:
        return Coursework(self.connection, assessment, self.now, self.author)

    def assignment(self, id: int) -> Assignment:
        if (assignment := self.assignments.find(id)) is None:
            raise NotFound
        return assignment

    def account(self, number: int) -> Account:
        if (account := self.ledger.account(number)) is None:
            raise NotFound
        return account

    def student(self, number: int) -> Account:
        if (account := self.account(number)).is_staff:
            raise NotFound
        return account

    def record(self, assignment: Assignment) -> Record:
        records, terms = self.site.records, assignment.terms
        if assignment.seed not in records:
            stored = self.assignments.record(assignment.id)
            records[assignment.seed] = msgspec.json.decode(stored, type=Record)
        minutes = terms.minutes if terms.is_quiz else None
        return msgspec.structs.replace(records[assignment.seed], title=terms.title, minutes=minutes)

    def sheet(self, assignment: Assignment, lang: Lang, account: Account | None = None) -> Sheet:
        """A student's own; for anyone else the sample, whose numbers no student was given."""
        record, code = self.record(assignment), ""
        if account is None or account.is_staff:
            sheet = record.sheet(
                self.site.problems(assignment.seed, msgspec.json.encode(record.model).decode())
            )
        else:
            code, stored = self.work(assignment.id).problems_by_owner(account.id)[account.id]
            id, name, section, _ = account.person
            sheet = record.sheet(self.site.problems(assignment.seed, stored), id, name, "", section)
        sheet.lang, sheet.printed_id = lang, code
        return sheet

    def log(self, what: Text, title: str = "", student: str = "") -> None:
        self.ledger.log(Change(self.now, self.author, title, student, what))
