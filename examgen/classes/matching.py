"""Decides whose each submission is, by the ids inside it."""

import re
import unicodedata

from examgen.classes.ids import IdIndex
from examgen.language import ExamgenError, printable
from examgen.ledger.facts import canonical_id
from examgen.sheets.answers_file import Submission
from examgen.sheets.record import Record, RecordedSheet

_LONGEST_ID = 100


class Matcher:
    def __init__(self, record: Record) -> None:
        self.record = record
        self.by_code = {sheet.sheet: sheet for sheet in record.sheets}
        self.by_version = {s.version.lower(): s for s in reversed(record.sheets) if s.version}
        self.by_owner = {sheet.student: sheet for sheet in record.sheets if sheet.student}
        self.owners = IdIndex(self.by_owner)

    def match(self, submission: Submission) -> tuple[RecordedSheet, str]:
        """The sheet that was sat, and who sat it: nobody, for a shared sheet with no id on it."""
        typed = unicodedata.normalize("NFKC", printable(submission.student)[:_LONGEST_ID])
        typed = " ".join(typed.split())
        named = self.owners.find(typed)
        sheet = self._sheet(submission, self.by_owner.get(named or ""))
        is_owner = named == sheet.student or (
            bool(sheet.name) and canonical_id(typed) == canonical_id(sheet.name)
        )
        if not typed or is_owner:
            return sheet, sheet.student
        if self.record.rostered:
            # Everyone on a version has the same numbers, so its papers can change hands.
            if named and sheet.version:
                return sheet, named
        elif sheet.version or typed not in self.by_owner:
            return sheet, typed
        raise ExamgenError(
            "it names student “{named}”, but its sheet is that of {owner}. Find out whose it is.",
            "文件中的学号是“{named}”，试卷却属于 {owner}，请核实。",
            named=typed,
            owner=sheet.student,
        )

    def _sheet(self, submission: Submission, own: RecordedSheet | None) -> RecordedSheet:
        code = submission.sheet
        version = code if code in self.by_version else re.sub(r"^version *| *卷$", "", code)
        # The instructor vouches for a spreadsheet's row, but a bare file could name anyone.
        if own and submission.is_typed_in and version in ("", own.version.lower()):
            return own
        if sheet := self.by_code.get(code) or self.by_version.get(version):
            return sheet
        if code:
            raise ExamgenError(
                "sheet “{sheet}” of student “{id}” is not in this record. It may be another week's.",
                "记录中没有学生“{id}”的试卷“{sheet}”，它可能属于另一次作业。",
                sheet=code[:40],
                id=submission.student[:40],
            )
        if len(self.record.sheets) == 1 and not self.by_owner:
            return self.record.sheets[0]
        if submission.is_typed_in and self.record.rostered:
            raise ExamgenError(
                "student “{id}” is not on the roster.",
                "名单中没有学生“{id}”。",
                id=submission.student[:40],
            )
        raise ExamgenError(
            "it does not say which sheet or version student “{id}” answered.",
            "没有注明学生“{id}”所答试卷的编号或卷别。",
            id=submission.student[:40],
        )
