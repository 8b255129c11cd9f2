"""Decides whose each submission is, by the ids inside it."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from examgen.answers.kinds import Typed, flattened, is_blank
from examgen.classes.collecting import Found
from examgen.classes.roster import IdIndex, canonical_id
from examgen.language import ExamgenError, Text
from examgen.sheets.answers_file import Submission
from examgen.sheets.record import Record, RecordedSheet

_BLANK = Text(
    "no answer is filled in, so this is not a submission.", "没有填写任何答案，不计为提交。"
)
_CONFLICT = Text(
    "conflicts with another submission from {id}, so neither is graded. Remove all but one.",
    "与 {id} 的另一份提交内容不同，均未评分。请只保留一份。",
)


@dataclass
class Candidate:
    """A row of the gradebook: someone who has a sheet, or who answered a shared one."""

    id: str
    name: str
    sheet: RecordedSheet
    answers: dict[str, Typed] | None = None
    notices: list[Text] = field(default_factory=list)
    sources: list[Text] = field(default_factory=list)
    conflicting: bool = False


class Matcher:
    def __init__(self, record: Record) -> None:
        self.record = record
        self.sheets = {sheet.sheet: sheet for sheet in record.sheets}
        self.sheets |= {s.version.lower(): s for s in record.sheets if s.version and not s.student}
        self.candidates = {
            canonical_id(s.student): Candidate(s.student, s.name, s)
            for s in record.sheets
            if s.student
        }
        self.enrolled = IdIndex(sheet.student for sheet in record.sheets if sheet.student)
        self.skipped: list[tuple[Text, Text]] = []  # each file that was not graded, and why

    def sheet_of(self, submission: Submission) -> RecordedSheet:
        named = self.enrolled.find(submission.student)
        own = self.candidates[canonical_id(named)].sheet if named else None
        if own and submission.sheet in ("", own.version.lower()):
            return own
        if not submission.sheet and len(self.record.sheets) == 1 and not self.candidates:
            return self.record.sheets[0]
        sheet = self.sheets.get(submission.sheet)
        if sheet is None:
            raise ExamgenError(
                "sheet “{sheet}” of student “{id}” is not in this record. It may be another week's.",
                "记录中没有学生“{id}”的试卷“{sheet}”，它可能属于另一次作业。",
                sheet=submission.sheet[:40],
                id=submission.student[:40],
            )
        if named and named != sheet.student:
            raise ExamgenError(
                "it names student {named}, but its sheet is that of {owner}. Find out whose it is.",
                "文件中的学号是 {named}，试卷却属于 {owner}，请核实。",
                named=named,
                owner=sheet.student,
            )
        return sheet

    def match(self, found: Iterable[Found]) -> None:
        for source, content in found:
            if isinstance(content, Text):
                self.skipped.append((source, content))
                continue
            try:
                self._add(source, content)
            except ExamgenError as error:
                self.skipped.append((source, error.text))
        for candidate in self.candidates.values():
            if candidate.conflicting:
                candidate.answers = None
                self.skipped += [
                    (source, _CONFLICT.format(id=candidate.id)) for source in candidate.sources
                ]

    def _add(self, source: Text, submission: Submission) -> None:
        sheet = self.sheet_of(submission)
        answers, notices = submission.answers_for(sheet.printed_key())
        answers = {label: typed for label, typed in answers.items() if not is_blank(typed)}
        if not answers:
            self.skipped.append((source, sum(notices, _BLANK)))
            return
        typed_id = " ".join(submission.student.split())[:100]
        id = sheet.student or typed_id or sheet.version or sheet.sheet
        candidate = self.candidates.setdefault(canonical_id(id), Candidate(id, "", sheet))
        if not self.record.rostered and typed_id != candidate.id:
            candidate.name = candidate.name or typed_id  # who sat this numbered copy
        candidate.sources.append(source)
        if candidate.answers is None:
            candidate.answers, candidate.notices = answers, notices
        elif candidate.sheet is not sheet or _spelt(answers) != _spelt(candidate.answers):
            candidate.conflicting = True


def _spelt(answers: dict[str, Typed]) -> dict[str, str]:
    return {label: flattened(typed).strip() for label, typed in answers.items()}
