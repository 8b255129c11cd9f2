"""Grades one member of a class in a worker, and writes their feedback page."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from examgen.answers.kinds import Typed
from examgen.classes.copying import key_prints
from examgen.files.writing import file_name, write_files
from examgen.grading.scripts import grade_submission
from examgen.language import Lang, Text, speaking
from examgen.ledger.facts import Decision, MarkFact, Person
from examgen.questions.bank import Bank
from examgen.rendering.pages import feedback_page
from examgen.sheets.printed_key import KeyChange, reconcile
from examgen.sheets.record import Record, RecordedSheet

_NO_SHEET = Text(
    "The marks do not say which paper was sat, so its questions are not shown.",
    "登分表未注明卷别或试卷编号，故不显示试题。",
)


def page_of(student: str) -> str:
    return f"feedback/{file_name(student)}.html"


class Job(NamedTuple):
    """With no person, the sheet is only looked at, for its key."""

    sheet: RecordedSheet
    person: Person | None = None
    answers: Mapping[str, Typed] = {}
    notices: tuple[Text, ...] = ()
    decided: Mapping[str, Decision] = {}
    in_doubt: bool = False  # for a reason that only the whole class shows
    is_sheet_known: bool = True


class Outcome(NamedTuple):
    changes: list[KeyChange]
    key_prints: dict[str, str]
    marks: list[MarkFact]
    is_provisional: bool = False


@dataclass
class Grader:
    bank: Bank
    record: Record  # its settings only
    lang: Lang
    use_printed: bool
    stage: Path

    def __call__(self, job: Job) -> Outcome:
        with speaking(Text("sheet {id}", "试卷 {id}").format(id=job.sheet.sheet)):
            sheet = self.record.load(job.sheet, self.bank, self.lang)
        changes = reconcile(sheet, job.sheet.printed_key(), self.use_printed)
        prints = key_prints(sheet)
        if job.person is None:
            return Outcome(changes, prints, [])
        sheet.sat_by(job.person)
        script = grade_submission(sheet, job.answers, job.notices, job.decided)
        script.is_provisional |= job.in_doubt
        if not job.is_sheet_known:
            script.is_sheet_known, sheet.version, sheet.printed_id = False, "", "–"
            script.tally.adjustments.append(_NO_SHEET)
        write_files(self.stage, {page_of(job.person.id): feedback_page(script)})
        return Outcome(changes, prints, script.automatic, script.is_provisional)
