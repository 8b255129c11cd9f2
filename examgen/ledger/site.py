"""A served course as a whole: its settings, its accounts and its log of changes."""

import json
import secrets
from typing import Literal, NamedTuple, TypeAlias

import msgspec

from examgen.language import Text
from examgen.ledger.database import Store
from examgen.ledger.facts import Person, canonical_id, storable

Role: TypeAlias = Literal["student", "assistant", "instructor"]

_ACCOUNTS = (
    "SELECT person, student, name, section, accounts, role, secret, has_password, token, is_active,"
    " signed_in FROM accounts JOIN people ON people.id = person"
)


class SiteSettings(NamedTuple):
    title: str
    zone: str


class Weighting(msgspec.Struct):
    """How the term's gradebook adds up. Both maps are by assessment."""

    counts: dict[int, bool] = {}  # where someone has said; otherwise it counts once it has closed
    weights: dict[int, float] = {}
    drop: int = 0


class Account(NamedTuple):
    number: int
    person: Person
    role: Role
    secret: str
    has_password: bool
    token: str
    is_active: bool
    signed_in: float | None

    @property
    def id(self) -> str:
        return self.person.id

    @property
    def is_staff(self) -> bool:
        return self.role != "student"

    @property
    def full_name(self) -> str:
        return f"{self.id} {self.person.name}".strip()


class Change(NamedTuple):
    at: float
    author: str
    title: str
    student: str
    what: Text


class SiteLedger(Store):
    def begin(self) -> None:
        self._run("INSERT INTO site VALUES ('', 'UTC', '{}')")
        self._run("INSERT INTO assessments (kind, settings) VALUES ('practice', '{}')")

    @property
    def settings(self) -> SiteSettings:
        return SiteSettings(*self._run("SELECT title, zone FROM site").fetchone())

    @settings.setter
    def settings(self, settings: SiteSettings) -> None:
        self._run("UPDATE site SET title = ?, zone = ?", *settings)

    @property
    def weighting(self) -> Weighting:
        (stored,) = self._run("SELECT weighting FROM site").fetchone()
        return msgspec.json.decode(stored, type=Weighting)

    @weighting.setter
    def weighting(self, weighting: Weighting) -> None:
        self._run("UPDATE site SET weighting = ?", msgspec.json.encode(weighting).decode())

    # Accounts

    def _accounts(self, condition: str, *values: object) -> list[Account]:
        rows = self._run(f"{_ACCOUNTS} WHERE {condition} ORDER BY person", *values)
        return [
            Account(number, Person(id, name, section, json.loads(logins)), *rest)
            for number, id, name, section, logins, *rest in rows
        ]

    def accounts(self) -> list[Account]:
        return self._accounts("1")

    def students(self) -> list[Account]:
        """Without those who have left."""
        return self._accounts("role = 'student' AND is_active")

    def account(self, number: int) -> Account | None:
        return next(iter(self._accounts("person = ?", number)), None)

    def account_named(self, id: str) -> Account | None:
        return next(iter(self._accounts("code = ?", canonical_id(id))), None)

    def account_but_for_zeros(self, id: str) -> Account | None:
        found = self._accounts("ltrim(code, '0') = ?", canonical_id(id).lstrip("0"))
        return found[0] if len(found) == 1 else None

    def account_holding(self, token: str) -> Account | None:
        return next(iter(self._accounts("token = ? AND is_active", token)), None)

    def add_account(self, person: Person, role: Role) -> int:
        added = self._run(
            "INSERT INTO people (code, student, name, section, accounts) VALUES (?, ?, ?, ?, ?)",
            *(canonical_id(person.id), *person[:3], json.dumps(dict(person.accounts))),
        )
        query = "INSERT INTO accounts (person, role, token) VALUES (?, ?, ?)"
        self._run(query, added.lastrowid, role, secrets.token_urlsafe())
        return added.lastrowid or 0

    def describe(self, number: int, person: Person) -> None:
        query = "UPDATE people SET name = ?, section = ?, accounts = ? WHERE id = ?"
        self._run(query, person.name, person.section, json.dumps(dict(person.accounts)), number)

    def set_secret(self, number: int, hashed: str, is_password: bool) -> None:
        """This ends every sign-in."""
        self._run(
            "UPDATE accounts SET secret = ?, has_password = ?, token = ?, signed_in = NULL"
            " WHERE person = ?",
            *(hashed, is_password, secrets.token_urlsafe(), number),
        )

    def set_active(self, number: int, is_active: bool) -> None:
        query = "UPDATE accounts SET is_active = ?, token = ? WHERE person = ?"
        self._run(query, is_active, secrets.token_urlsafe(), number)

    def note_sign_in(self, number: int, at: float) -> None:
        self._run("UPDATE accounts SET signed_in = ? WHERE person = ?", at, number)

    # The log

    def log(self, change: Change) -> None:
        self._run(
            "INSERT INTO changes (at, author, title, student, what_en, what_zh)"
            " VALUES (?, ?, ?, ?, ?, ?)",
            *(*change[:4], storable(change.what.en), storable(change.what.zh)),
        )

    def changes(self, containing: str = "", most: int = -1) -> list[Change]:
        """Newest first."""
        rows = self._run(
            "SELECT at, author, title, student, what_en, what_zh FROM changes WHERE"
            " instr(lower(author || ' ' || title || ' ' || student || ' ' || what_en || what_zh),"
            " lower(?)) ORDER BY id DESC LIMIT ?",
            *(containing, most),
        )
        return [Change(at, by, title, who, Text(en, zh)) for at, by, title, who, en, zh in rows]

    # Everyone's practice

    def practice_by_question(self) -> list[tuple[str, int, int, float]]:
        """The question, how many students and problems, and the mean over students of what is known."""
        return self._run(
            "SELECT question, count(*), sum(problems), avg(share) FROM (SELECT question,"
            " count(*) AS problems, sum(known) / sum(tried) AS share FROM rounds JOIN accounts"
            " USING (person) WHERE tried AND retry_of IS NULL AND role = 'student' AND is_active"
            " GROUP BY question, person) GROUP BY question ORDER BY 4"
        ).fetchall()

    def with_expired_mock_exams(self, now: float) -> list[Account]:
        return self._accounts(
            "person IN (SELECT person FROM exams WHERE NOT finished AND started + 60 * minutes <= ?)",
            now,
        )
