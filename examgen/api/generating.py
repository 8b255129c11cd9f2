"""Makes a sheet and its key."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from examgen.api.options import FORMATS, chosen_formats, chosen_language
from examgen.files.writing import staged, vacant_folder, write_files
from examgen.questions.bank import open_bank
from examgen.rendering.files import handout_files, key_files
from examgen.rendering.paper import Paper
from examgen.sheets.plan import draw_problems, plan_sheet
from examgen.sheets.record import RECORD, Record, RecordedSheet
from examgen.sheets.sheet import Sheet


class Generated(NamedTuple):
    folder: Path
    record: Record


def generate(
    questions: str | Sequence[str] = (),
    *,
    n: int | None = None,
    minutes: int | None = None,
    level: int | None = None,
    seed: int | str | None = None,
    lang: str | None = None,
    formats: str | Iterable[str] = FORMATS,
    out: str | Path | None = None,
) -> Generated:
    """Write `out`/handout and `out`/key. `questions` holds question ids or topics."""
    names = [questions] if isinstance(questions, str) else questions
    seed = str(int.from_bytes(os.urandom(4)) if seed is None else seed)
    record = Record(
        seed=seed, minutes=minutes, lang=chosen_language(lang), formats=chosen_formats(formats)
    )
    bank, folder = open_bank(), vacant_folder(out, "sheet")
    sheet = Sheet(
        draw_problems(bank, plan_sheet(bank, names, seed, n, level, minutes), seed),
        record.lang,
        minutes=minutes,
    )
    record.sheets.append(RecordedSheet.of(sheet))
    paper = Paper(sheet)
    with staged(folder) as stage:
        write_files(stage / "handout", handout_files(paper, record.formats))
        write_files(stage / "key", {**key_files(paper, record.formats), RECORD: record.dumped()})
    return Generated(folder, record)
