"""What each grid said when it was last graded, so that grading it again undoes no correction."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path, PurePosixPath

from examgen.ledger.coursework import Coursework
from examgen.ledger.facts import ABSENT, HAND, SEEN, TOTAL, Decision, storable


class GridMemory:
    def __init__(self, work: Coursework, key_of: Callable[[str], str]) -> None:
        self.work, self.key_of = work, key_of
        self.standing: dict[str, dict[str, Decision]] = defaultdict(dict)  # by student and target
        for decision in work.decisions():
            if decision.target.startswith(HAND):
                self.standing[key_of(decision.student)][decision.target] = decision
        self.rows: dict[tuple[str, str], dict[str, str]] = {
            (key_of(row.student), row.source): json.loads(row.value) for row in work.rows_seen()
        }
        self.files = {file for _, file in self.rows}
        self._gone = [PurePosixPath(file) for file in self.files if not Path(file).exists()]
        self._originals: dict[str, list[str]] = {}

    def recognise(self, file: str, marks: Iterable[tuple[str, str, str]]) -> None:
        """Takes a new file for a copy of any grid of several students that it mostly repeats.

        A mark is a student, a target and a value.
        """
        if storable(file) in self.files or not self.files:
            return
        new = {(self.key_of(student), target, value) for student, target, value in marks}
        if not new:
            return
        students, held, repeated = Counter[str](), Counter[str](), Counter[str]()
        for (key, old), row in self.rows.items():
            cells = {(key, *cell) for cell in row.items() if cell[0].startswith(HAND)}
            students[old] += bool(cells)
            held[old] += len(cells)
            repeated[old] += len(cells & new)
        self._originals[file] = [
            old for old in held if students[old] > 1 and repeated[old] > held[old] / 2
        ]

    def is_unchanged(self, student: str, file: str, target: str, value: str) -> bool:
        key = self.key_of(student)
        names = [storable(file), *self._former_names(file)]
        return any(self.rows.get((key, name), {}).get(target) == value for name in names)

    def _former_names(self, file: str) -> list[str]:
        """The grids that a new file may be, after a move, a renaming or a copy."""
        if storable(file) in self.files:
            return []
        new = PurePosixPath(file)
        moved = [old for old in self._gone if old.name == new.name or old.parent == new.parent]
        return [*map(str, moved), *self._originals.get(file, [])]

    def newer(self, student: str, file: str, target: str, value: str) -> Decision | None:
        """What another file has since put in the place of this cell, if the cell is unchanged."""
        if not self.is_unchanged(student, file, target, value):
            return None
        standing = self.standing[self.key_of(student)]
        if same := standing.get(target):
            if same.action != "await":
                is_inherited = same.value == value and same.source in self._former_names(file)
                return None if is_inherited or same.source == storable(file) else same
        elif target in (ABSENT, HAND + TOTAL):  # marks have taken its place
            marks = (d for d in standing.values() if d.action == "mark")
            if mark := next((d for d in marks if d.source != storable(file)), None):
                return mark
        absent = standing.get(ABSENT)
        return absent if absent and absent.source != storable(file) else None

    def keep(self, student: str, file: str, row: Mapping[str, str]) -> None:
        if self.rows.get((self.key_of(student), storable(file)), {}) != row:
            value = json.dumps(row)
            self.work.decide(Decision(student, SEEN + storable(file), "seen", value, "", file))
