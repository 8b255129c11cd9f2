"""One problem being worked: its drafts, its attempts, and the working shown so far."""

import json
from collections.abc import Mapping
from typing import NamedTuple

from examgen.answers.kinds import Typed
from examgen.grading.marker import mark_problem
from examgen.grading.marks import Mark
from examgen.practice.history import History, NotFound
from examgen.questions.problem import Part

_AFTER_A_MISS = 0.5  # the share of a later attempt that counts as known


class PartState(NamedTuple):
    attempts: int
    steps_shown: int
    mark: Mark | None  # of the last attempt


class Round:
    def __init__(self, history: History, id: int) -> None:
        self.history, self.id, self.problem = history, id, history.problem(id)

    def part(self, label: str) -> Part:
        for part in self.problem.parts:
            if part.label == label:
                return part
        raise NotFound

    def drafts(self) -> dict[str, Typed]:
        rows = self.history.rows("SELECT label, draft FROM parts WHERE problem = ?", self.id)
        return {row["label"]: json.loads(row["draft"]) for row in rows}

    def keep(self, answers: Mapping[str, Typed]) -> None:
        """Part by part, so that two tabs do not wipe each other's work."""
        for label, typed in answers.items():
            self.history.rows(
                "UPDATE parts SET draft = ? WHERE problem = ? AND label = ?",
                json.dumps(typed),
                self.id,
                label,
            )

    def _attempts(self, label: str) -> list[Mapping[str, Typed]]:
        query = "SELECT answers FROM attempts WHERE problem = ? AND label = ? ORDER BY id"
        return [json.loads(row["answers"]) for row in self.history.rows(query, self.id, label)]

    def _steps_shown(self) -> dict[str, int]:
        rows = self.history.rows("SELECT label, steps_shown FROM parts WHERE problem = ?", self.id)
        return {row["label"]: row["steps_shown"] for row in rows}

    def mark(self, label: str, answers: Mapping[str, Typed]) -> Mark:
        return mark_problem(self.problem, answers)[self.problem.parts.index(self.part(label))]

    def state(self, label: str) -> PartState:
        attempts = self._attempts(label)
        mark = self.mark(label, attempts[-1]) if attempts else None
        return PartState(len(attempts), self._steps_shown()[label], mark)

    def check(self, label: str) -> Mark:
        """Unreadable input, too few digits and the same answer again cost no attempt."""
        answers, earlier = self.drafts(), self._attempts(label)
        mark = self.mark(label, answers)
        if mark.status == "blank" or mark.needs_review or mark.rough:
            return mark
        if (
            earlier
            and earlier[-1][label] == answers[label]
            and self.mark(label, earlier[-1]).status == mark.status
        ):
            return mark
        # A later part's working shows this part's answer too.
        seen = any(shown for other, shown in self._steps_shown().items() if other >= label)
        # A discrete answer can be found by trying each in turn.
        weight = 1.0 if not earlier else 0.0 if mark.part.kind.discrete else _AFTER_A_MISS
        self._record(mark, answers, 0.0 if seen else weight * mark.credit)
        self._summarise()
        return mark

    def _record(self, mark: Mark, answers: Mapping[str, Typed], known: float) -> None:
        self.history.insert(
            "INSERT INTO attempts (problem, label, answers, status, mistake, known, at) VALUES (?, ?, ?, ?, ?, ?, ?)",
            *(
                self.id,
                mark.part.label,
                json.dumps(answers),
                mark.status,
                mark.mistake,
                known,
                self.history.now,
            ),
        )

    def record_whole(self, answers: Mapping[str, Typed]) -> None:
        """A problem from an exam or a paper sheet, where each part has one attempt."""
        own = {part.label: answers.get(part.label) or "" for part in self.problem.parts}
        self.keep(own)
        for mark in mark_problem(self.problem, own):
            self._record(mark, own, mark.credit)
        self._summarise()

    def show_next_step(self, label: str) -> None:
        query = "UPDATE parts SET steps_shown = steps_shown + 1 WHERE problem = ? AND label = ?"
        self.history.rows(query, self.id, self.part(label).label)
        self._summarise()

    def _summarise(self) -> None:
        query = "SELECT label, max(known) AS known FROM attempts WHERE problem = ? GROUP BY label"
        best = {label: 0.0 for label, shown in self._steps_shown().items() if shown}
        best |= {row["label"]: row["known"] for row in self.history.rows(query, self.id)}
        parts, points = (
            [part for part in self.problem.parts if part.label in best],
            self.problem.points or 1,
        )
        tried = round(sum(part.points for part in parts) / points, 6)
        known = round(sum(part.points * best[part.label] for part in parts) / points, 6)
        self.history.rows(
            "UPDATE problems SET tried = ?, known = ?, worked_at = ? WHERE id = ?",
            tried,
            known,
            self.history.now,
            self.id,
        )

    def attempts_at(self, label: str) -> int:
        return len(self._attempts(label))
