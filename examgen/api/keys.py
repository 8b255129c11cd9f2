"""Prints a sheet's key again."""

from collections.abc import Iterable
from pathlib import Path

from examgen.api.grading import open_answers
from examgen.api.options import FORMATS, chosen_formats, chosen_language
from examgen.files.writing import staged, vacant_folder, write_files
from examgen.questions.bank import open_bank
from examgen.rendering.files import key_files
from examgen.rendering.paper import Paper
from examgen.sheets.record import RECORD, read_record


def key(
    source: str | Path,
    *,
    lang: str | None = None,
    formats: str | Iterable[str] = FORMATS,
    out: str | Path | None = None,
) -> Path:
    """Write the key of a practice sheet's answers file, or of a folder that `generate` made."""
    source, wanted, folder = Path(source), chosen_formats(formats), vacant_folder(out, "key")
    if source.is_dir() and not (source / RECORD).exists() and (source / "answers.json").exists():
        source /= "answers.json"
    if source.is_dir() or source.name == RECORD:
        record = read_record(source)
        sheet = record.load(record.sheets[0], open_bank(), chosen_language(lang, record.lang))
    else:
        _, sheet = open_answers(source, lang)
    with staged(folder) as stage:
        write_files(stage, key_files(Paper(sheet), wanted))
    return folder
