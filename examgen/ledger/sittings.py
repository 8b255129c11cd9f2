"""What students do at a served assignment: their drafts, checks and appeals."""

import json
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

from examgen.ledger.database import Store
from examgen.ledger.facts import canonical_id, storable

Shelf: TypeAlias = Literal["current", "overdue", "displaced"]


class SittingFact(NamedTuple):
    id: int
    assessment: int
    person: int
    started: float
    ended: float | None
    is_handed_in: bool
    submission: int | None


class Draft(NamedTuple):
    typed: Any
    typed_at: float
    saved_at: float


class Check(NamedTuple):
    label: str
    typed: Any
    score: float
    is_miss: bool
    saved_at: float


class Appeal(NamedTuple):
    sitting: int
    label: str
    grounds: str
    at: float
    reply: str | None


class Sittings(Store):
    def _where(self, condition: str, *values: object) -> list[SittingFact]:
        query = f"SELECT {', '.join(SittingFact._fields)} FROM sittings WHERE {condition}"
        return [*map(SittingFact._make, self._run(query, *values))]

    def find(self, id: int) -> SittingFact | None:
        return next(iter(self._where("id = ?", id)), None)

    def of(self, assessment: int, person: int) -> SittingFact | None:
        return next(iter(self._where("assessment = ? AND person = ?", assessment, person)), None)

    def of_students(self, assessment: int, only_unmarked: bool = False) -> list[SittingFact]:
        return self._where(
            "assessment = ? AND (SELECT role FROM accounts WHERE person = sittings.person) = 'student'"
            + " AND submission IS NULL" * only_unmarked,
            assessment,
        )

    def begin(self, assessment: int, person: int, at: float) -> None:
        query = "INSERT OR IGNORE INTO sittings (assessment, person, started) VALUES (?, ?, ?)"
        self._run(query, assessment, person, at)

    def update(self, sitting: SittingFact) -> None:
        query = "UPDATE sittings SET ended = ?, is_handed_in = ?, submission = ? WHERE id = ?"
        self._run(query, sitting.ended, sitting.is_handed_in, sitting.submission, sitting.id)

    def discard_preview(self, assessment: int, person: int) -> None:
        self._run("DELETE FROM sittings WHERE assessment = ? AND person = ?", assessment, person)

    # Drafts and checks

    def drafts(self, sitting: int, shelf: Shelf = "current") -> dict[str, Draft]:
        query = (
            "SELECT label, typed, typed_at, saved_at FROM drafts WHERE sitting = ? AND shelf = ?"
        )
        rows = self._run(query, sitting, shelf)
        return {label: Draft(json.loads(typed), *rest) for label, typed, *rest in rows}

    def set_draft(self, sitting: int, label: str, draft: Draft, shelf: Shelf = "current") -> None:
        query = "REPLACE INTO drafts VALUES (?, ?, ?, ?, ?, ?)"
        self._run(query, sitting, label, shelf, json.dumps(draft.typed), *draft[1:])

    def drop_overdue(self, sitting: int) -> None:
        self._run("DELETE FROM drafts WHERE sitting = ? AND shelf = 'overdue'", sitting)

    def with_overdue(self, assessment: int) -> list[SittingFact]:
        return self._where(
            "assessment = ? AND submission IS NOT NULL AND EXISTS"
            " (SELECT 1 FROM drafts WHERE sitting = sittings.id AND shelf = 'overdue')",
            assessment,
        )

    def activity(self, assessment: int) -> dict[int, tuple[int, float]]:
        """By sitting: how many parts have an answer, and when the last was saved."""
        rows = self._run(
            "SELECT sitting, sum(typed != '\"\"'), max(saved_at) FROM drafts JOIN sittings"
            " ON id = sitting WHERE assessment = ? AND shelf = 'current' GROUP BY sitting",
            assessment,
        )
        return {sitting: (answered, at) for sitting, answered, at in rows}

    def checks(self, sitting: int) -> list[Check]:
        query = f"SELECT {', '.join(Check._fields)} FROM checks WHERE sitting = ? ORDER BY id"
        rows = self._run(query, sitting)
        return [Check(label, json.loads(typed), *rest) for label, typed, *rest in rows]

    def add_check(self, sitting: int, check: Check) -> None:
        query = (
            f"INSERT INTO checks (sitting, {', '.join(Check._fields)}) VALUES (?, ?, ?, ?, ?, ?)"
        )
        self._run(query, sitting, check.label, json.dumps(check.typed), *check[2:])

    # Rubrics and appeals

    def tick_latest_decision(self, places: Sequence[int]) -> None:
        self._run("INSERT INTO rubric_ticks SELECT max(id), ? FROM decisions", json.dumps(places))

    def ticks(self, assessment: int, student: str) -> dict[str, list[int]]:
        """By target, for the decisions in force."""
        rows = self._run(
            "SELECT target, places FROM (SELECT max(decisions.id) AS decision, target FROM decisions"
            " JOIN people ON people.id = person WHERE assessment = ? AND code = ? GROUP BY target)"
            " JOIN rubric_ticks USING (decision)",
            *(assessment, canonical_id(student)),
        )
        return {target: json.loads(places) for target, places in rows}

    def appeals(self, sitting: int) -> dict[str, Appeal]:
        rows = self._run("SELECT * FROM appeals WHERE sitting = ?", sitting)
        return {appeal.label: appeal for appeal in map(Appeal._make, rows)}

    def open_appeals(self, assessment: int) -> list[Appeal]:
        rows = self._run(
            "SELECT appeals.* FROM appeals JOIN sittings ON id = sitting"
            " WHERE assessment = ? AND reply IS NULL ORDER BY at",
            assessment,
        )
        return [*map(Appeal._make, rows)]

    def set_appeal(self, appeal: Appeal) -> None:
        appeal = appeal._replace(grounds=storable(appeal.grounds))
        self._run("REPLACE INTO appeals VALUES (?, ?, ?, ?, ?)", *appeal)
