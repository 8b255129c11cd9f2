"""Makes a practice sheet, or the sheets of a class, with their keys."""

import os
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from examgen.api.options import chosen_formats, chosen_language
from examgen.api.seeds import ExamName, public_part, secret_seed
from examgen.files.reading import read_bytes
from examgen.files.writing import staged, vacant_folder, write_files
from examgen.language import ExamgenError, speaking
from examgen.parallel import Progress, silent
from examgen.patterns import CHINESE
from examgen.questions.bank import Folders, open_bank
from examgen.questions.images import image_file
from examgen.rendering.files import handout_files, key_files
from examgen.rendering.paper import Paper
from examgen.sheets.papers import draw_plan
from examgen.sheets.plan import plan_sheet
from examgen.sheets.record import RECORD, Record, RecordedSheet

if TYPE_CHECKING:
    from examgen.classes.roster import Roster


MOST_TITLE = 200


class Generated(NamedTuple):
    folder: Path
    record: Record
    made: int  # how many sheets this call wrote
    roster: "Roster | None" = None  # what was read from it
    repeated: Sequence[int] = ()  # the problems that two versions share


def generate(
    questions: str | Sequence[str] = (),
    *,
    n: int | None = None,
    minutes: int | None = None,
    level: int | None = None,
    seed: int | str | None = None,
    title: str | None = None,
    lang: str | None = None,
    formats: str | Iterable[str] | None = None,
    out: str | Path | None = None,
    exam: str | Path | None = None,
    roster: str | Path | None = None,
    id_column: str | None = None,
    name_column: str | None = None,
    copies: int | None = None,
    versions: str | Sequence[str] = (),
    merge: bool = False,
    add: bool = False,
    question_dirs: Folders = (),
    workers: int = 1,
    progress: Progress = silent,
) -> Generated:
    """Write `out`/handout and `out`/key: a practice sheet, or sheets that count.

    Args:
        questions: Question ids or topics; by default, one problem from each topic of the course.
        n: How many problems to draw from them.
        minutes: A time to fill, in place of `n`.
        level: 1, 2 or 3; by default 2.
        seed: The same seed gives the same practice sheet. For a class it fixes only the questions.
        title: The heading.
        lang: "en" or "zh"; by default, the locale's, or "zh" for an exam with a Chinese title.
        formats: Any of "pdf", "html" and "docx"; by default, the first two.
        out: A new or empty folder; by default, a fresh one in output/.
        exam: An exam.toml, which then says what is asked.
        roster: A list of students, who each get a sheet with their own numbers.
        id_column: The roster's column of ids, by heading or letter.
        name_column: Its column of names.
        copies: So many numbered sheets, in place of a roster.
        versions: Their names, such as "A,B". Everyone on a version has the same numbers.
        merge: Also write one PDF of all the sheets.
        add: Add sheets to the class in `out`, for those of `roster` or `copies` who have none.
        question_dirs: Folders of your own questions. They are run as code.
        workers: How many processes to work in.
        progress: Told how many sheets are done, and how many there are.
    """
    names, bank = [questions] if isinstance(questions, str) else questions, open_bank(question_dirs)
    counts = bool(exam or roster or copies is not None or versions or add)
    wanted = chosen_formats(formats)
    seed = None if seed is None else str(seed)
    if (id_column or name_column) and not roster:
        raise ExamgenError(
            "--id-column and --name-column need --roster.",
            "--id-column 和 --name-column 须与 --roster 一起使用。",
        )
    if len(title or "") > MOST_TITLE:
        raise ExamgenError(
            "A title has at most {n} characters.", "标题不能超过 {n} 个字符。", n=MOST_TITLE
        )
    if merge and not (counts and "pdf" in wanted):
        raise ExamgenError(
            "--merge joins a class's PDFs, and there would be none.",
            "--merge 用于合并全班的 PDF，但本次不会生成这些文件。",
        )
    if counts:
        from examgen.api import classwork

        group = classwork.Group(
            roster, id_column, name_column, copies, versions, merge, workers, progress
        )
        if add:
            classwork.refuse_with_add(
                {"questions": names, "-n": n, "--minutes": minutes, "--level": level}
                | {"--seed": seed, "--exam": exam, "--title": title, "--versions": versions}
            )
            language = lang and chosen_language(lang)
            return Generated(
                *classwork.add_students(bank, out, group, language, wanted if formats else None)
            )
    record = Record(
        seed=str(int.from_bytes(os.urandom(4))) if seed is None else seed,
        lang=chosen_language(lang),
        title=" ".join((title or "").split()),
        minutes=minutes,
        counts=counts,
        formats=wanted,
    )
    folder = vacant_folder(out, "class" if counts else "sheet")
    if exam and (names or n or minutes):
        raise ExamgenError(
            "With --exam, the questions and time come from that file alone.",
            "使用 --exam 时，题目和时长只能写在该文件中。",
        )
    if counts:
        from examgen.classes import models
        from examgen.sheets.exam_file import read_exam

        record.versions = group.version_names()
        if exam:
            file = Path(exam)
            data, find_image = read_bytes(file), partial(image_file, folders=[file.parent])
            with speaking(file):
                written, _ = read_exam(data)
                if not lang and CHINESE.search(written.title):
                    record.lang = "zh"
                name = ExamName(file, record.title or written.title, written.header.term)
                record.seed = secret_seed(seed, name)
                public = public_part(record.seed)
                repeated = models.exam_models(bank, data, find_image, record, public, level)
        else:
            record.seed = secret_seed(seed, None)
            public = public_part(record.seed)
            slots = plan_sheet(bank, names, public, n, level, minutes)
            repeated = models.planned_models(record, slots, public)
        return Generated(
            folder, record, *classwork.set_class(bank, folder, record, group), repeated
        )
    slots = plan_sheet(bank, names, record.seed, n, level, minutes)
    _, (problems,) = draw_plan(slots, record.seed)
    sheet = record.sheet(problems)
    record.sheets.append(RecordedSheet.of(sheet))
    paper = Paper(sheet)
    with staged(folder) as stage:
        write_files(stage / "handout", handout_files(paper, record.formats))
        write_files(stage / "key", {**key_files(paper, record.formats), RECORD: record.dumped()})
    return Generated(folder, record, 1)
