"""Sets work that counts: an exam, or a sheet for each student, copy or version."""

import re
from collections.abc import Sequence
from itertools import cycle, islice
from pathlib import Path
from typing import Any, NamedTuple

from examgen.classes.exam import read_exam
from examgen.classes.overrides import OVERRIDES, blank_overrides
from examgen.classes.roster import MOST_STUDENTS, IdIndex, Student, read_roster
from examgen.classes.setting import Seat, Setter, answers_form, set_sheets
from examgen.files.writing import staged, write_files
from examgen.language import ExamgenError, speaking
from examgen.parallel import Progress
from examgen.questions.bank import Bank
from examgen.questions.problem import Problem
from examgen.sheets.plan import draw_problems
from examgen.sheets.record import RECORD, Record, find_record, read_record
from examgen.sheets.sheet import store_problem

FORM = "answers-form.xlsx"


class Group(NamedTuple):
    """Whom the sheets are for, and how they are made."""

    roster: str | Path | None
    copies: int | None
    versions: str | Sequence[str]
    merge: bool
    workers: int
    progress: Progress

    def students(self, numbered_after: int = 0) -> list[Student]:
        if self.roster and self.copies is not None:
            raise ExamgenError(
                "Give either --roster or --copies.", "--roster 与 --copies 只能用一个。"
            )
        students = read_roster(Path(self.roster)) if self.roster else []
        count = len(students) if self.copies is None else self.copies
        if count > MOST_STUDENTS or (count < 1 and (self.roster or self.copies is not None)):
            raise ExamgenError(
                "A class has from 1 to {n} students.",
                "班级人数应在 1 至 {n} 之间。",
                n=MOST_STUDENTS,
            )
        return students or [Student(f"{numbered_after + n:03}") for n in range(1, count + 1)]

    def version_names(self) -> list[str]:
        names = (
            re.split("[,，、 ]+", self.versions)
            if isinstance(self.versions, str)
            else self.versions
        )
        names = [name for name in names if name]
        if len({name.lower() for name in names if re.fullmatch(r"\w{1,12}", name)}) < len(names):
            raise ExamgenError(
                "Name each version once, in letters or digits: --versions A,B",
                "各卷的名称不能重复，且只能由字母、数字或汉字组成，如 --versions A,B",
            )
        return names


def exam_problems(bank: Bank, path: Path, record: Record, level: int | None) -> list[Problem]:
    exam = read_exam(path)
    record.title, record.minutes, record.carry = exam.title, exam.minutes, exam.carry
    with speaking(path):
        problems = draw_problems(bank, exam.plan(bank, record.seed, level), record.seed)
    exam.weigh(problems)
    return problems


def _seats(students: Sequence[Student], versions: Sequence[str], first: int = 0) -> list[Seat]:
    """Students take the versions in turn. With no students, a version is a sheet for anyone."""
    if not students:
        return [Seat(version=version) for version in versions] or [Seat()]
    turns = islice(cycle(versions or [""]), first, None)
    return [Seat(*student, version) for student, version in zip(students, turns, strict=False)]


def set_class(
    bank: Bank, folder: Path, record: Record, problems: list[Problem], group: Group
) -> int:
    record.rostered, record.versions = bool(group.roster), group.version_names()
    record.model = [store_problem(problem) for problem in problems]
    seats = _seats(group.students(), record.versions)
    _write(bank, folder, record, seats, group, {OVERRIDES: blank_overrides()})
    return len(seats)


def add_students(bank: Bank, out: str | Path | None, group: Group) -> tuple[Path, Record, int]:
    """Sheets for those on the roster who have none, or for so many more copies."""
    if out is None or not (group.roster or group.copies):
        raise ExamgenError(
            "--add needs the class's folder as --out, and --roster or --copies.",
            "--add 须与 --out（班级原有的目录）以及 --roster 或 --copies 一起使用。",
        )
    path = find_record(Path(out))
    record, folder = read_record(path), path.resolve().parent.parent
    if not record.sheets[0].student or path.resolve().parent.name != "key":
        raise ExamgenError(
            "{out}: is not the folder of a class that was made with --roster or --copies.",
            "{out}：不是用 --roster 或 --copies 生成的班级目录。",
            out=out,
        )
    enrolled = IdIndex(sheet.student for sheet in record.sheets)
    late = [
        student for student in group.students(len(record.sheets)) if not enrolled.find(student.id)
    ]
    if late:
        _write(bank, folder, record, _seats(late, record.versions, len(record.sheets)), group, {})
    return Path(out), record, len(late)


def _write(
    bank: Bank,
    folder: Path,
    record: Record,
    seats: list[Seat],
    group: Group,
    key_files: dict[str, Any],
) -> None:
    earlier = len(record.sheets)
    merged = (group.merge or bool(record.versions)) and "pdf" in record.formats
    with staged(folder, last=f"key/{RECORD}") as stage:
        setter = Setter(bank, record.settings(), stage, merged)
        written = set_sheets(setter, seats, record.sheets, group.workers, group.progress)
        record.sheets += [sheet.recorded for sheet in written]
        # A late addition gets files of its own, since the first form may be filled in by now.
        suffix = f"-from-{earlier + 1}" if earlier else ""
        if merged:
            from examgen.rendering.pdf import compile_pdf

            papers = compile_pdf([sheet.typst for sheet in written], record.title)
            write_files(stage / "handout", {f"all-papers{suffix}.pdf": papers})
        form = answers_form(record.lang, record.sheets[earlier:])
        key_files |= {RECORD: record.dumped(), FORM.replace(".", f"{suffix}."): form}
        write_files(stage / "key", key_files)
