"""Grades a class against its record, adding to whatever the folder holds already."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from examgen.api.options import chosen_language
from examgen.classes.collecting import Collector
from examgen.classes.earlier_grades import has_earlier_grades
from examgen.classes.feedback import page_of
from examgen.classes.forms import shape_of
from examgen.classes.gradebook import Gradebook
from examgen.classes.gradebook_files import gradebook_files
from examgen.classes.grading_run import GradingRun
from examgen.classes.hand_marks import HandMarks
from examgen.classes.intake import take_in
from examgen.classes.mark_grids import Grids
from examgen.classes.matching import Matcher
from examgen.classes.names import Roll
from examgen.classes.overrides import OVERRIDES, overrides_file
from examgen.classes.report import report_files
from examgen.files.replacing import replacing, taking_turns
from examgen.files.writing import explaining_failure, vacant_folder, write_files
from examgen.language import ExamgenError, Lang, Text
from examgen.ledger.coursework import has_run
from examgen.ledger.database import LEDGER, discard_if_unused, opened
from examgen.parallel import Progress, side_by_side, silent
from examgen.questions.bank import Folders, open_bank
from examgen.sheets.printed_key import KeyChoice
from examgen.sheets.record import find_record, read_record

_LARGE_CLASS = 100


class GradedClass(NamedTuple):
    folder: Path
    gradebook: Gradebook
    overrides: Path
    notices: list[Text]
    updated: int  # students whom this run marked


@contextmanager
def _grades_folder(out: str | Path | None) -> Iterator[Path]:
    """For one run at a time. A first run that fails leaves nothing."""
    with taking_turns(Path(out or "output")):
        is_graded = out and ((Path(out) / LEDGER).exists() or has_earlier_grades(Path(out)))
        folder = Path(out) if out and is_graded else vacant_folder(out, "grades")
        is_new = not folder.exists()
        try:
            with explaining_failure(folder):
                folder.mkdir(parents=True, exist_ok=True)
            yield folder
        except BaseException:
            with suppress(OSError):
                discard_if_unused(folder / LEDGER)
                for made in (folder / "feedback", *[folder] * is_new):
                    with suppress(OSError):
                        made.rmdir()
            raise


@contextmanager
def _in_language(lang: Lang) -> Iterator[None]:
    try:
        yield
    except ExamgenError as error:
        error.lang = error.lang or lang
        raise


def grade_class(
    submissions: str | Path | Sequence[str | Path],
    key: str | Path,
    *,
    out: str | Path | None = None,
    overrides: str | Path | None = None,
    use_key: KeyChoice | None = None,
    lang: str | None = None,
    question_dirs: Folders = (),
    workers: int = 1,
    progress: Progress = silent,
) -> GradedClass:
    """Write the gradebook, feedback, review list and report.

    Args:
        submissions: Files, folders, zips, or spreadsheets of answers or of hand marks. With none,
            only overrides are applied.
        key: The folder that `generate` made, or its key/.
        out: A new folder, or one that holds this record's grades. Their other students are kept.
        overrides: A table of the instructor's decisions; by default, the one in the key folder.
        use_key: Which key to use if today's differs from the printed one. It regrades everyone.
        lang: The language of what is written; by default that of the last run, or the record's.
        question_dirs: Folders of your own questions.
        workers: How many processes to mark in.
        progress: Told how many students are done, and how many there are.
    """
    paths = [
        Path(p) for p in ([submissions] if isinstance(submissions, str | Path) else submissions)
    ]
    key_folder, record = find_record(Path(key)).parent, read_record(Path(key))
    bank, language = open_bank(question_dirs), chosen_language(lang) if lang else None
    with (
        _grades_folder(out) as folder,
        opened(folder / LEDGER, writing=True) as ledger,
        replacing(folder, lambda name: has_run(ledger, name)) as replacement,
    ):
        run = GradingRun(ledger, folder, record, bank, language, time.time())
        table = Path(overrides) if overrides else overrides_file([key_folder, folder])
        shape, matcher = shape_of(run.sheet), Matcher(record)
        roll = Roll({id: sheet.name for id, sheet in matcher.by_owner.items()})
        collector = Collector([key_folder, folder, *filter(None, [table])], run.lang, shape, roll)
        grids = Grids(shape.headings, matcher, run.work)
        hand = HandMarks(run.work, grids)
        with _in_language(run.lang):
            touched, notices = take_in(
                run.work, matcher, paths, grids.sift(collector.collect(paths))
            )
            notices += hand.enter()
        run.touched |= touched | hand.touched
        if table:
            run.decide(
                table,
                is_default=not overrides
                or table.parent.resolve() in (key_folder.resolve(), folder.resolve()),
            )
        book = run.mark(use_key, key_folder, replacement.new, workers, progress)
        with _in_language(run.lang):
            hand.check_columns(book)
            hand.check_totals(book)
        writers = [partial(gradebook_files, book), partial(report_files, book, record, bank)]
        for files in side_by_side(writers, workers if len(book.entries) >= _LARGE_CLASS else 1):
            write_files(replacement.new, files)
        marked = {
            page_of(entry.student)
            for entry in book.entries
            if entry.marking and entry.marking.marks
        }
        pages = {page.relative_to(folder).as_posix() for page in folder.glob("feedback/*.html")}
        replacement.swap_in(stale=pages - marked)
        run.work.commit(replacement.name)
    notices += run.sheet.edit_notices() + run.notices
    return GradedClass(folder, book, table or key_folder / OVERRIDES, notices, run.updated)
