"""Grades one answers file."""

from pathlib import Path
from typing import NamedTuple

from examgen.api.options import chosen_language
from examgen.files.reading import read_bytes
from examgen.files.writing import write_file
from examgen.grading.marker import mark_sheet
from examgen.grading.marks import Mark
from examgen.language import ExamgenError, Text, speaking
from examgen.questions.bank import open_bank
from examgen.rendering.paper import Paper
from examgen.rendering.results import Result, report_text, result_of
from examgen.sheets.answers_file import Submission, language_named_in, read_submission
from examgen.sheets.sheet import Sheet


class Graded(NamedTuple):
    sheet: Sheet
    marks: list[Mark]
    notices: list[Text]

    def result(self) -> Result:
        return result_of(self.sheet, self.marks, self.notices)

    def text(self) -> str:
        return report_text(self.sheet, self.marks)

    def write_report(self, path: Path) -> None:
        from examgen.rendering.pages import report_page

        if path.suffix.lower() not in (".html", ".htm"):
            raise ExamgenError(
                "{path}: a report's name must end in .html.",
                "{path}：报告的文件名应以 .html 结尾。",
                path=path,
            )
        write_file(path, report_page(Paper(self.sheet), self.marks, self.notices))


def open_answers(path: Path, lang: str | None) -> tuple[Submission, Sheet]:
    """A practice sheet's answers file, and the sheet it carries."""
    data = read_bytes(path)
    with speaking(path, lang or language_named_in(data)):
        submission = read_submission(data)
        return submission, submission.own_sheet(open_bank(), chosen_language(lang, submission.lang))


def grade_file(path: Path, lang: str | None = None) -> Graded:
    submission, sheet = open_answers(path, lang)
    answers, notices = submission.answers_for({part.label for part in sheet.parts})
    return Graded(sheet, mark_sheet(sheet, answers), notices)


def grade(
    answers: str | Path, *, lang: str | None = None, report: str | Path | None = None
) -> Result:
    """Mark an answers file. `report` names an HTML file to write, with the working."""
    graded = grade_file(Path(answers), lang)
    if report:
        graded.write_report(Path(report))
    return graded.result()
