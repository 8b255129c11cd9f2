"""Grades one answers file."""

import time
from pathlib import Path
from typing import NamedTuple

from examgen.api.options import chosen_language
from examgen.files.reading import read_bytes
from examgen.files.writing import require_suffix, write_file
from examgen.grading.scripts import Script, grade_submission
from examgen.grading.tally import decisions_for, worths
from examgen.language import ExamgenError, Text, speaking
from examgen.ledger.facts import Person
from examgen.questions.bank import Bank, Folders, open_bank
from examgen.rendering.results import Result, report_text, result_of
from examgen.sheets.answers_file import Submission, language_named_in, read_submission
from examgen.sheets.printed_key import KeyChoice, insist_on_choice, reconcile
from examgen.sheets.sheet import Sheet


class Graded(NamedTuple):
    script: Script
    bank: Bank

    @property
    def notices(self) -> list[Text]:
        return [*self.script.sheet.edit_notices(), *self.script.notices]

    def result(self) -> Result:
        return result_of(self.script)

    def text(self) -> str:
        return report_text(self.script)

    def remember(self, data: str | Path | None = None) -> dict[str, int]:
        """Add the results to the practice history in `data`, and count what became of each problem."""
        from examgen.practice.history import history_file, open_history
        from examgen.practice.paper_sheets import remember

        with open_history(history_file(data), self.bank, time.time()) as history:
            return {**remember(history, self.script.sheet, self.script.marks)}

    def write_report(self, path: Path) -> None:
        from examgen.rendering.pages import feedback_page

        write_file(require_suffix(path, ".html"), feedback_page(self.script))


def open_answers(
    path: Path, lang: str | None, bank: Bank, use_key: KeyChoice | None
) -> tuple[Submission, Sheet]:
    """A practice sheet's answers file, and the sheet it carries."""
    data = read_bytes(path)
    with speaking(path, lang or language_named_in(data)):
        submission = read_submission(data)
        sheet = submission.own_sheet(bank, chosen_language(lang, submission.lang))
        if use_key != "current" and (
            changed := [p.question.id for p in sheet.problems if p.rekeyed]
        ):
            raise ExamgenError(
                "the question {id} has been edited since this sheet was printed, and its key has "
                "changed. Restore the question, use the printed key with --key DIR/key, or accept "
                "today's with --use-key current.",
                "题目 {id} 在本卷印发之后被修改过，答案也随之改变。请恢复原题，或用 --key DIR/key 按印发时的答案评分，"
                "或用 --use-key current 按现在的答案评分。",
                id=changed[0],
            )
        return submission, sheet


def grade_file(
    path: Path,
    lang: str | None = None,
    key: Path | None = None,
    overrides: Path | None = None,
    use_key: KeyChoice | None = None,
    question_dirs: Folders = (),
) -> Graded:
    bank = open_bank(question_dirs)
    if key is not None:
        return Graded(_against_record(path, lang, bank, key, overrides, use_key), bank)
    submission, sheet = open_answers(path, lang, bank, use_key)
    answers, notices = submission.answers_for({part.label for part in sheet.parts})
    return Graded(grade_submission(sheet, answers, notices), bank)


def _against_record(
    path: Path,
    lang: str | None,
    bank: Bank,
    key: Path,
    overrides: Path | None,
    use_key: KeyChoice | None,
) -> Script:
    """Only the file's ids and answers are trusted. The overrides apply as they do for the class."""
    from examgen.classes.ids import IdIndex
    from examgen.classes.matching import Matcher
    from examgen.classes.overrides import (
        EVERYONE,
        overrides_file,
        read_overrides,
        refuse_unreadable,
    )
    from examgen.sheets.record import find_record, read_record

    record, data = read_record(key), read_bytes(path)
    language, matcher = chosen_language(lang, record.lang), Matcher(record)
    with speaking(path, language):
        submission = read_submission(data)
        recorded, student = matcher.match(submission)
    sheet = record.load(recorded, bank, language)
    insist_on_choice(reconcile(sheet, recorded.printed_key(), use_key == "printed"), use_key)
    sheet.sat_by(
        matcher.by_owner[student].owner if student in matcher.by_owner else Person(student)
    )
    known = IdIndex([student, *matcher.by_owner])

    def find(id: str) -> str | None:
        """Those who put their own ids to shared sheets are not in the record."""
        return known.find(id) or (None if id.lower() in EVERYONE else id)

    table = overrides or overrides_file([find_record(key).parent])
    rows = read_overrides(table, find, worths(sheet), language) if table else {}
    decided = decisions_for(student, [decision for decision, _ in rows.values()])
    answers, notices = submission.answers_for({part.label for part in sheet.parts})
    script = grade_submission(sheet, answers, notices, decided)
    refuse_unreadable(rows, student, script.automatic)
    return script


def grade(
    answers: str | Path,
    *,
    lang: str | None = None,
    report: str | Path | None = None,
    key: str | Path | None = None,
    use_key: KeyChoice | None = None,
    question_dirs: Folders = (),
) -> Result:
    """Mark one answers file.

    Args:
        answers: The file.
        lang: The language of the feedback; by default, the sheet's.
        report: An HTML file to write, with the marks and the working.
        key: For a sheet that counts, the folder that `generate` made, or its key/.
        use_key: "printed" or "current", should today's key differ from the printed one.
        question_dirs: Folders of your own questions. They are run as code.
    """
    graded = grade_file(
        Path(answers), lang, Path(key) if key else None, None, use_key, question_dirs
    )
    if report:
        graded.write_report(Path(report))
    return graded.result()
