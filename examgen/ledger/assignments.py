"""A served course's assignments, and each student's extension."""

from typing import Literal, NamedTuple

import msgspec

from examgen.ledger.database import Store


class Terms(msgspec.Struct, frozen=True):
    title: str
    mode: Literal["homework", "quiz"]
    opens: float
    due: float
    minutes: int = 0  # of a quiz
    attempts: int = 3  # at each part of homework
    late_days: int = 0
    late_percent: float = 0
    is_penalty_daily: bool = False
    closed: float | None = None  # when it was closed early

    @property
    def is_quiz(self) -> bool:
        return self.mode == "quiz"


class Assignment(NamedTuple):
    id: int
    terms: Terms
    is_published: bool
    released: float | None
    seed: str  # it changes with the paper


class Extension(NamedTuple):
    due: float | None = None
    minutes: int = 0


class Assignments(Store):
    def _where(self, condition: str, *values: object) -> list[Assignment]:
        query = f"SELECT assessment, terms, is_published, released, seed FROM assignments WHERE {condition}"
        return [
            Assignment(id, msgspec.json.decode(terms, type=Terms), *rest)
            for id, terms, *rest in self._run(query, *values)
        ]

    def all(self) -> list[Assignment]:
        """In the order that they are due."""
        return sorted(self._where("1"), key=lambda assignment: assignment.terms.due)

    def published(self) -> list[Assignment]:
        return [assignment for assignment in self.all() if assignment.is_published]

    def find(self, id: int) -> Assignment | None:
        return next(iter(self._where("assessment = ?", id)), None)

    def record(self, id: int) -> str:
        query = "SELECT record FROM assignments WHERE assessment = ?"
        return str(self._run(query, id).fetchone()[0])

    def add(self, assignment: Assignment, record: str) -> None:
        id, terms, *rest = assignment
        query = "REPLACE INTO assignments VALUES (?, ?, ?, ?, ?, ?)"
        self._run(query, id, msgspec.json.encode(terms).decode(), *rest, record)

    def update(self, assignment: Assignment) -> None:
        self._run(
            "UPDATE assignments SET terms = ?, is_published = ?, released = ? WHERE assessment = ?",
            msgspec.json.encode(assignment.terms).decode(),
            *(assignment.is_published, assignment.released, assignment.id),
        )

    def clear(self, id: int) -> None:
        """Its sheets and previews. The ledger refuses this once any sheet has been marked."""
        for table in ("sittings", "decisions", "sheets"):
            self._run(f"DELETE FROM {table} WHERE assessment = ?", id)

    def delete(self, id: int) -> None:
        self.clear(id)
        for table in ("extensions", "assignments"):
            self._run(f"DELETE FROM {table} WHERE assessment = ?", id)
        self.retire(id)

    def retire(self, id: int) -> None:
        # The row stays, so that its number never names another assignment.
        self._run("UPDATE assessments SET kind = 'deleted' WHERE id = ?", id)

    def on_paper(self) -> list[int]:
        """The assessments whose totals were uploaded."""
        return [id for (id,) in self._run("SELECT id FROM assessments WHERE kind = 'paper'")]

    def lacking_sheets(self, id: int, most: int = -1) -> list[int]:
        rows = self._run(
            "SELECT person FROM accounts WHERE role = 'student' AND is_active AND person NOT IN"
            " (SELECT person FROM sheets WHERE assessment = ?) ORDER BY person LIMIT ?",
            *(id, most),
        )
        return [person for (person,) in rows]

    def extensions(self, id: int) -> dict[int, Extension]:
        rows = self._run("SELECT person, due, minutes FROM extensions WHERE assessment = ?", id)
        return {person: Extension(*rest) for person, *rest in rows}

    def extension(self, id: int, person: int) -> Extension:
        query = "SELECT due, minutes FROM extensions WHERE assessment = ? AND person = ?"
        return Extension(*self._run(query, id, person).fetchone() or ())

    def extend(self, id: int, person: int, extension: Extension) -> None:
        self._run("REPLACE INTO extensions VALUES (?, ?, ?, ?)", id, person, *extension)
