"""Grades one member of a class in a worker, and writes their feedback page."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from examgen.answers.kinds import Typed
from examgen.classes.copying import key_prints
from examgen.files.writing import file_name, write_files
from examgen.grading.scripts import grade_submission
from examgen.language import Lang, Text, speaking
from examgen.ledger.facts import Decision, MarkFact, Person
from examgen.questions.bank import Bank
from examgen.rendering.files import file_of
from examgen.rendering.pages import Solutions, feedback_page, solutions_in
from examgen.sheets.printed_key import KeyChange, reconcile
from examgen.sheets.record import Record, RecordedSheet
from examgen.sheets.sheet import Sheet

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


class _Opened(NamedTuple):
    sheet: Sheet
    changes: list[KeyChange]
    prints: dict[str, str]
    solutions: Solutions


@dataclass
class Grader:
    bank: Bank
    record: Record  # its settings only
    lang: Lang
    use_printed: bool
    stage: Path
    key_folder: Path
    _shared: dict[str, _Opened] = field(default_factory=dict, init=False)

    def _opened(self, recorded: RecordedSheet) -> _Opened:
        if recorded.sheet in self._shared:
            return self._shared[recorded.sheet]
        with speaking(Text("sheet {id}", "试卷 {id}").format(id=recorded.sheet)):
            sheet = self.record.load(recorded, self.bank, self.lang)
        changes = reconcile(sheet, recorded.printed_key(), self.use_printed)
        opened = _Opened(sheet, changes, key_prints(sheet), {})
        if not recorded.student:
            self._shared[recorded.sheet] = opened
        return opened

    def _printed_solutions(self, sheet: Sheet) -> Solutions:
        """Writing them is most of a page's cost, and the sheet's own key has them."""
        try:
            page = (self.key_folder / sheet.folder / file_of("key", sheet, "html")).read_bytes()
            return solutions_in(page, sheet)
        except (OSError, ValueError):
            return {}

    def __call__(self, job: Job) -> Outcome:
        sheet, changes, prints, solutions = self._opened(job.sheet)
        if job.person is None:
            return Outcome(changes, prints, [])
        if not (solutions or changes or self.bank.folders):  # own questions may have been edited
            solutions |= self._printed_solutions(sheet)
        (sheet := replace(sheet)).sat_by(job.person)
        script = grade_submission(sheet, job.answers, job.notices, job.decided)
        script.is_provisional |= job.in_doubt
        if not job.is_sheet_known:
            script.is_sheet_known, sheet.version, sheet.printed_id = False, "", "–"
            script.tally.adjustments.append(_NO_SHEET)
        write_files(self.stage, {page_of(job.person.id): feedback_page(script, solutions)})
        return Outcome(changes, prints, sorted(script.automatic), script.is_provisional)
