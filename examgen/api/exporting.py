"""Exports a question bank for Moodle."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from examgen.api.options import chosen_language
from examgen.export.elements import category_xml, first_name_in
from examgen.export.moodle import LeftOut, VariantWriter, parts_left_out
from examgen.export.uploads import packed, write_numbered
from examgen.files.writing import require_suffix
from examgen.language import ExamgenError
from examgen.parallel import Progress, each, silent
from examgen.questions.bank import Folders, open_bank
from examgen.sheets.slots import DEFAULT_LEVEL

MOST_VARIANTS = 20_000
MEGABYTE = 1_000_000  # PHP's is 2**20, which leaves room for the rest of the upload


class Exported(NamedTuple):
    variants: int
    left_out: list[LeftOut]
    files: list[Path]
    too_large: dict[Path, str]  # each file over the limit, with the name of its one question


def export_moodle(
    questions: str | Sequence[str] = (),
    *,
    out: str | Path,
    copies: int = 10,
    level: int | None = None,
    seed: int | str | None = None,
    lang: str | None = None,
    max_mb: float = 2,
    question_dirs: Folders = (),
    workers: int = 1,
    progress: Progress = silent,
) -> Exported:
    """Write `copies` variants of each question or topic named; by default, of the whole bank.

    A pool gets as many as it takes to hold every live item, and no two that are the same.

    Args:
        questions: Names of questions or topics.
        out: The .xml file to write. What does not fit in bank.xml goes on in bank-2.xml and so
            on, and such files of an earlier export to it are replaced or removed.
        copies: How many variants of each question.
        level: From 1 to 3; by default, 2. A question that lacks it is set at its nearest.
        seed: The same seed gives the same variants; by default, new ones each time.
        lang: "en" or "zh".
        max_mb: The size of the largest file that the site takes, in megabytes. A single question
            that is larger gets a file to itself.
        question_dirs: Folders of your own questions.
        workers: How many processes to write in.
        progress: Told how many variants are done, and how many there are.

    Returns:
        How many Moodle questions were written, what was left out and why, the files in order,
        and those that are over `max_mb`.
    """
    bank, language, level = open_bank(question_dirs), chosen_language(lang), level or DEFAULT_LEVEL
    ids = bank.select([questions] if isinstance(questions, str) else questions)
    if not 0 < copies * len(ids) <= MOST_VARIANTS:
        raise ExamgenError(
            "An export holds from 1 to {n} variants in all.",
            "一次导出的题目总数应在 1 至 {n} 之间。",
            n=MOST_VARIANTS,
        )
    if not max_mb > 0:
        raise ExamgenError(
            "The size of a file must be more than 0 MB.", "文件大小的上限应大于 0 MB。"
        )
    file = require_suffix(Path(out), ".xml")
    left_out = [
        part for id in ids for part in parts_left_out(bank[id], bank[id].nearest_level(level))
    ]
    writer = VariantWriter(
        bank, language, level, os.urandom(16).hex() if seed is None else str(seed), left_out
    )
    jobs = [variant for id in ids for variant in writer.variants(id, copies)]
    written: dict[tuple[str, str], list[bytes]] = {}
    lost: dict[str, LeftOut] = {}
    for job, entries in zip(
        jobs, each(writer, jobs, workers if len(jobs) > 30 else 1, progress), strict=True
    ):
        if isinstance(entries, LeftOut):
            lost[job.id] = entries
        else:
            for subcategory, xml in entries:
                written.setdefault((job.id, subcategory), []).append(xml)
    categories = [
        (category_xml(bank[id], sub, language), own) for (id, sub), own in written.items()
    ]
    contents = packed(categories, max_mb * MEGABYTE)
    files = write_numbered(file, contents)
    too_large = {
        path: first_name_in(content)
        for path, content in zip(files, contents, strict=True)
        if len(content) > max_mb * MEGABYTE
    }
    return Exported(sum(map(len, written.values())), [*left_out, *lost.values()], files, too_large)
