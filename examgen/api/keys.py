"""Prints a key again: a sheet's, or those of a whole class."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from examgen.api.grading import open_answers
from examgen.api.options import (
    chosen_formats,
    chosen_language,
)
from examgen.files.writing import staged, vacant_folder, write_files
from examgen.language import Lang
from examgen.parallel import Progress, each, silent
from examgen.questions.bank import Bank, Folders, open_bank
from examgen.rendering.files import key_files
from examgen.rendering.paper import Paper
from examgen.sheets.printed_key import KeyChange, KeyChoice, insist_on_choice, reconcile
from examgen.sheets.record import RECORD, Record, RecordedSheet, read_record


def key(
    source: str | Path,
    *,
    lang: str | None = None,
    formats: str | Iterable[str] | None = None,
    out: str | Path | None = None,
    use_key: KeyChoice | None = None,
    question_dirs: Folders = (),
    workers: int = 1,
    progress: Progress = silent,
) -> Path:
    """Write a key again, and return its folder.

    Args:
        source: A folder that `generate` made, or a practice sheet's answers file.
        lang: "en" or "zh"; by default, the sheet's.
        formats: Any of "pdf", "html" and "docx"; by default, the first two.
        out: A new or empty folder; by default, a fresh one in output/.
        use_key: "printed" or "current", should today's key differ from the printed one.
        question_dirs: Folders of your own questions. They are run as code.
        workers: How many processes to work in.
        progress: Told how many sheets are done, and how many there are.
    """
    source, wanted, folder = Path(source), chosen_formats(formats), vacant_folder(out, "key")
    if source.is_dir() and not (source / RECORD).exists() and (source / "answers.json").exists():
        source /= "answers.json"
    if not source.is_dir() and source.name != RECORD:
        _, sheet = open_answers(source, lang, open_bank(question_dirs), use_key)
        with staged(folder) as stage:
            write_files(stage, key_files(Paper(sheet), wanted))
        return folder
    record = read_record(source)
    settings, language = record.settings(), chosen_language(lang, record.lang)
    settings.formats = wanted
    with staged(folder) as stage:
        write = partial(
            _write_key, open_bank(question_dirs), settings, language, use_key == "printed", stage
        )
        changes = each(write, record.sheets, workers, progress)
        insist_on_choice([change for listed in changes for change in listed], use_key)
    return folder


def _write_key(
    bank: Bank, record: Record, lang: Lang, use_printed: bool, stage: Path, recorded: RecordedSheet
) -> list[KeyChange]:
    sheet = record.load(recorded, bank, lang)
    changes = reconcile(sheet, recorded.printed_key(), use_printed)
    write_files(stage / sheet.folder, key_files(Paper(sheet), record.formats))
    return changes
