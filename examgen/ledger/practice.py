"""One person's practice, read from and added to a ledger."""

import hashlib
import json
import sqlite3
from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any, NamedTuple

from examgen.ledger.database import Store
from examgen.ledger.facts import canonical_id

LOCAL = "(local)"  # the one student of `examgen practice`
_ATTEMPTS = (
    " FROM rounds JOIN submissions USING (sheet)"
    " JOIN markings ON submission = submissions.id JOIN marks ON marking = markings.id"
)
_ATTEMPT = "marks.label, answers, status, score, mistake, markings.known, at"
_EXAM = "id, minutes, started, finished, handed_in"


_NOTES_ONLY = "/notes only"  # stored among a course's topics, whose names have no slash


class Course(NamedTuple):
    topics: Sequence[str] = ()  # none stands for all
    exam_day: date | None = None
    notes_only: bool = False  # questions beyond the course's notes are left out


class ExamFact(NamedTuple):
    id: int
    minutes: int
    started: float
    finished: bool
    handed_in: bool

    @property
    def deadline(self) -> float:
        return self.started + 60 * self.minutes


class RoundFact(NamedTuple):
    id: int
    question: str
    level: int
    finals_only: bool
    exam: int | None
    retry_of: int | None
    paper: str | None
    worked_at: float
    tried: float
    known: float
    misses: str  # JSON
    ended: bool
    self_tried: float
    self_known: float


class PartFact(NamedTuple):
    draft: Any
    typed_at: float
    helps: int
    steps_shown: int
    exposed: bool


class SelfMark(NamedTuple):
    answer: str
    committed_at: float
    seen: bool
    ticks: list[int] | None = None
    share: float | None = None
    marked_at: float | None = None

    @property
    def is_marked(self) -> bool:
        return self.ticks is not None

    @property
    def known(self) -> float:
        return 0 if self.seen else self.share or 0


class Attempt(NamedTuple):
    label: str
    answers: dict[str, Any]  # this part's, and those that it was marked with
    status: str
    score: float
    mistake: str | None
    known: float
    at: float

    @property
    def typed(self) -> Any:
        return self.answers.get(self.label, "")


def _variant(stored: Mapping[str, Any]) -> str:
    numbers = json.dumps([stored["question"], stored["given"]], sort_keys=True)
    return hashlib.sha256(numbers.encode()).hexdigest()[:16]


class PracticeLog(Store):
    def __init__(self, connection: sqlite3.Connection, student: str = LOCAL) -> None:
        self.connection, self.student = connection, student
        found = self._run("SELECT id FROM people WHERE code = ?", canonical_id(student)).fetchone()
        self.person: int | None = found and found[0]

    def _add(self, query: str, *values: object) -> int:
        return self._run(query, *values).lastrowid or 0

    def begin(self) -> None:
        query = "INSERT INTO people (code, student, name, section, accounts) VALUES (?, ?, '', '', '{}')"
        self.person = self._add(query, canonical_id(self.student), self.student)
        self._run(
            "INSERT INTO assessments (kind, settings) SELECT 'practice', '{}'"
            " WHERE NOT EXISTS (SELECT 1 FROM assessments WHERE kind = 'practice')"
        )

    def course(self) -> Course | None:
        query = "SELECT topics, exam_day FROM courses WHERE person = ?"
        row = self._run(query, self.person).fetchone()
        if row is None:
            return None
        names, day = json.loads(row[0]), row[1] and date.fromisoformat(row[1])
        return Course([name for name in names if name != _NOTES_ONLY], day, _NOTES_ONLY in names)

    def set_course(self, course: Course) -> None:
        day = course.exam_day and course.exam_day.isoformat()
        names = json.dumps([*course.topics, *[_NOTES_ONLY] * course.notes_only])
        self._run("REPLACE INTO courses VALUES (?, ?, ?)", self.person, names, day)

    # Exams

    def exams(self) -> list[ExamFact]:
        """Newest first."""
        query = f"SELECT {_EXAM} FROM exams WHERE person = ? ORDER BY id DESC"
        return [*map(ExamFact._make, self._run(query, self.person))]

    def add_exam(self, minutes: int, started: float) -> int:
        query = "INSERT INTO exams (person, minutes, started) VALUES (?, ?, ?)"
        return self._add(query, self.person, minutes, started)

    def finish_exam(self, id: int, handed_in: bool) -> None:
        self._run("UPDATE exams SET finished = 1, handed_in = ? WHERE id = ?", handed_in, id)

    # Rounds

    def _rounds(self, condition: str, *values: object) -> list[RoundFact]:
        query = (
            f"SELECT {', '.join(RoundFact._fields)} FROM rounds WHERE person = ? AND {condition}"
        )
        return [*map(RoundFact._make, self._run(query, self.person, *values))]

    def round(self, id: int) -> RoundFact | None:
        return next(iter(self._rounds("id = ?", id)), None) if id < 2**63 else None

    def rounds_of_exam(self, exam: int) -> list[RoundFact]:
        return self._rounds("exam = ? ORDER BY id", exam)

    def rounds_with_numbers(self, stored: Mapping[str, Any]) -> list[RoundFact]:
        return self._rounds("variant = ? ORDER BY id", _variant(stored))

    def items_met(self, pool: str) -> dict[str, tuple[float, float | None]]:
        """When each was last shown, and when it was last answered or explained, if it was."""
        rows = self._run(
            "SELECT json_extract(item.value, '$[0]'), max(worked_at), max(CASE WHEN tried OR ended"
            " OR misses != '{}' OR rounds.id IN (SELECT round FROM self_marks) THEN worked_at END)"
            " FROM rounds JOIN sheets ON sheets.id = sheet,"
            " json_each(problems, '$[0].given.items') AS item"
            " WHERE rounds.person = ? AND question = ? GROUP BY 1",
            *(self.person, pool),
        )
        return {item: (shown, answered) for item, shown, answered in rows}

    def set_aside(self, round: int) -> None:
        """As a retry of itself, it is no evidence and clears nothing."""
        self._run("UPDATE rounds SET retry_of = id WHERE id = ?", round)

    def results(self) -> list[RoundFact]:
        """Oldest first. A retry has numbers whose answers were seen, so it is no evidence."""
        return self._rounds("tried + self_tried > 0 AND retry_of IS NULL ORDER BY worked_at, id")

    def unmarked_since(self, time: float) -> list[RoundFact]:
        """Those that ended with no marked result: self-marked, or set aside."""
        return self._rounds("ended AND worked_at > ? AND (tried = 0 OR retry_of = id)", time)

    def missed(self) -> list[RoundFact]:
        """Newest first, less those that a retry got wholly right.

        A retry may leave out a self-marked part, unless such a part was missed.
        """
        return self._rounds(
            "(known < tried OR misses != '{}') AND retry_of IS NULL AND NOT EXISTS (SELECT 1 FROM rounds AS again"
            " WHERE again.retry_of = rounds.id AND again.misses = '{}'"
            " AND (again.known = 1 OR again.tried = 0 AND again.self_known = 1 AND again.ended)"
            " AND (again.self_known = 1 OR rounds.self_known >= rounds.self_tried))"
            " ORDER BY worked_at DESC, id"
        )

    def unfinished(self) -> list[RoundFact]:
        return self._rounds(
            "NOT ended AND exam IS NULL AND EXISTS (SELECT 1 FROM parts WHERE round = rounds.id"
            " AND (draft != '\"\"' OR helps)) AND NOT EXISTS (SELECT 1 FROM rounds AS again"
            " WHERE again.retry_of = rounds.id AND again.id != rounds.id) ORDER BY worked_at DESC, id DESC LIMIT 20"
        )

    def awaiting_self_marks(self) -> list[RoundFact]:
        """Newest first."""
        return self._rounds(
            "ended AND id IN (SELECT round FROM self_marks WHERE ticks IS NULL)"
            " ORDER BY worked_at DESC, id DESC LIMIT 20"
        )

    def add_round(
        self,
        stored: Mapping[str, Any],
        at: float,
        *,
        finals_only: bool = False,
        exam: int | None = None,
        retry_of: int | None = None,
        paper: str | None = None,
    ) -> int:
        sheet = self._add(
            "INSERT INTO sheets (assessment, code, person, version, problems)"
            " SELECT id, (SELECT coalesce(max(id), 0) + 1 FROM sheets), ?, '', ?"
            " FROM assessments WHERE kind = 'practice'",
            *(self.person, json.dumps([stored])),
        )
        id = self._add(
            "INSERT INTO rounds (sheet, person, question, level, variant, finals_only, exam,"
            " retry_of, paper, worked_at) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            *(sheet, self.person, stored["question"], stored.get("level", 0), _variant(stored)),
            *(finals_only, exam, retry_of, paper, at),
        )
        rows = [(id, label) for label in stored["parts"]]
        self.connection.executemany("INSERT INTO parts (round, label) VALUES (?, ?)", rows)
        return id

    def add_part(self, round: int, label: str, stored: Mapping[str, Any], exposed: bool) -> None:
        """`stored` is the round's problem, with that part."""
        query = "UPDATE sheets SET problems = ? WHERE id = (SELECT sheet FROM rounds WHERE id = ?)"
        self._run(query, json.dumps([stored]), round)
        query = "INSERT INTO parts (round, label, exposed) VALUES (?, ?, ?)"
        self._run(query, round, label, exposed)

    def stored(self, round: int) -> Any:
        query = "SELECT problems FROM sheets JOIN rounds ON sheet = sheets.id WHERE rounds.id = ?"
        return json.loads(self._run(query, round).fetchone()[0])

    def sum_up(self, round: RoundFact) -> None:
        self._run(
            "UPDATE rounds SET worked_at = ?, tried = ?, known = ?, misses = ?, ended = ?,"
            " self_tried = ?, self_known = ? WHERE id = ?",
            *(round.worked_at, round.tried, round.known, round.misses, round.ended),
            *(round.self_tried, round.self_known, round.id),
        )

    def parts(self, round: int) -> dict[str, PartFact]:
        query = f"SELECT label, {', '.join(PartFact._fields)} FROM parts WHERE round = ?"
        rows = self._run(query, round)
        return {label: PartFact(json.loads(draft), *rest) for label, draft, *rest in rows}

    def set_part(self, round: int, label: str, part: PartFact) -> None:
        query = "REPLACE INTO parts VALUES (?, ?, ?, ?, ?, ?, ?)"
        self._run(query, round, label, json.dumps(part.draft), *part[1:])

    # Self-marks

    def self_marks(self, round: int) -> dict[str, SelfMark]:
        query = f"SELECT label, {', '.join(SelfMark._fields)} FROM self_marks WHERE round = ?"
        return {
            label: SelfMark(json.loads(answer), at, seen, ticks and json.loads(ticks), *rest)
            for label, answer, at, seen, ticks, *rest in self._run(query, round)
        }

    def commit_answer(self, round: int, label: str, answer: str, at: float, seen: bool) -> None:
        query = "INSERT OR IGNORE INTO self_marks VALUES (?, ?, ?, ?, ?, NULL, NULL, NULL)"
        self._run(query, round, label, json.dumps(answer), at, seen)

    def self_mark(self, round: int, label: str, ticks: list[int], share: float, at: float) -> None:
        self._run(
            "UPDATE self_marks SET ticks = ?, share = ?, marked_at = ?"
            " WHERE round = ? AND label = ? AND ticks IS NULL",
            *(json.dumps(ticks), share, at, round, label),
        )

    # Attempts

    def attempts(self, round: int) -> list[Attempt]:
        query = f"SELECT {_ATTEMPT} {_ATTEMPTS} WHERE rounds.id = ? ORDER BY markings.id"
        rows = self._run(query, round)
        return [Attempt(label, json.loads(answers), *rest) for label, answers, *rest in rows]

    def add_attempt(self, round: int, attempt: Attempt) -> None:
        label, answers, status, score, mistake, known, at = attempt
        submission = self._add(
            "INSERT INTO submissions (sheet, person, answers, notices, digest, received, source, label)"
            " SELECT sheet, person, ?, '[]', '', ?, '[]', ? FROM rounds WHERE id = ?",
            *(json.dumps(answers), at, label, round),
        )
        marking = self._add(
            "INSERT INTO markings (sheet, person, submission, at, known)"
            " SELECT sheet, person, id, received, ? FROM submissions WHERE id = ?",
            *(known, submission),
        )
        query = "INSERT INTO marks VALUES (?, ?, ?, ?, ?, '', '', '', '')"
        self._run(query, marking, label, status, score, mistake)

    def recurring_mistakes(self) -> list[tuple[str, str, int, int]]:
        """The question and mistake, on how many sets of numbers it was made, and the last round."""
        return self._run(
            f"SELECT question, mistake, count(DISTINCT variant) AS times, max(rounds.id) {_ATTEMPTS}"
            " WHERE rounds.person = ? AND mistake IS NOT NULL GROUP BY question, mistake"
            " HAVING times > 1 ORDER BY times DESC, max(at) DESC",
            self.person,
        ).fetchall()

    def tables(self) -> dict[str, list[dict[str, Any]]]:
        """Everything, for the export."""
        columns = ", ".join(f"rounds.{name}" for name in RoundFact._fields)
        queries = {
            "courses": "SELECT topics, exam_day FROM courses WHERE person = ?",
            "exams": f"SELECT {_EXAM} FROM exams WHERE person = ?",
            "problems": f"SELECT {columns}, json_extract(problems, '$[0]') AS stored FROM rounds"
            " JOIN sheets ON sheets.id = sheet WHERE rounds.person = ? ORDER BY rounds.id",
            "parts": f"SELECT round AS problem, label, {', '.join(PartFact._fields)} FROM parts"
            " JOIN rounds ON id = round WHERE person = ? ORDER BY round, label",
            "attempts": f"SELECT markings.id, rounds.id AS problem, {_ATTEMPT} {_ATTEMPTS}"
            " WHERE rounds.person = ? ORDER BY markings.id",
            "self_marks": f"SELECT round AS problem, label, {', '.join(SelfMark._fields)}"
            " FROM self_marks JOIN rounds ON id = round WHERE person = ? ORDER BY round, label",
        }
        in_json = ("topics", "stored", "misses", "draft", "answers", "answer", "ticks")
        tables = {}
        for name, query in queries.items():
            rows = self._run(query, self.person)
            heads = [column[0] for column in rows.description]
            tables[name] = [
                {
                    k: v and json.loads(v) if k in in_json else v
                    for k, v in zip(heads, row, strict=True)
                }
                for row in rows
            ]
        return tables
