"""Sets work that counts: an exam, or a sheet for each student, copy or version."""

import re
import time
from collections.abc import Mapping, Sequence
from itertools import cycle, islice
from pathlib import Path
from typing import Any, NamedTuple

from examgen.classes.forms import blank_forms
from examgen.classes.ids import IdIndex
from examgen.classes.issuing import Issuer, Seat, issue_sheets
from examgen.classes.overrides import OVERRIDES, blank_overrides
from examgen.classes.roster import MOST_STUDENTS, Roster, read_roster
from examgen.files.replacing import taking_turns
from examgen.files.writing import staged, write_files
from examgen.language import ExamgenError, Lang, listed
from examgen.ledger.facts import Person
from examgen.parallel import Progress
from examgen.questions.bank import Bank
from examgen.sheets.record import RECORD, Record, find_record, read_record


class Group(NamedTuple):
    """Whom the sheets are for, and how they are made."""

    roster: str | Path | None
    id_column: str | None
    name_column: str | None
    copies: int | None
    versions: str | Sequence[str]
    merge: bool
    workers: int
    progress: Progress

    def read(self, lang: Lang, numbered_after: int = 0) -> Roster:
        if self.roster and self.copies is not None:
            raise ExamgenError(
                "Give either --roster or --copies.", "--roster 与 --copies 只能用一个。"
            )
        roster = Roster([], [], [])
        if self.roster:
            roster = read_roster(Path(self.roster), lang, self.id_column, self.name_column)
        count = len(roster.students) if self.copies is None else self.copies
        if count > MOST_STUDENTS or (count < 1 and (self.roster or self.copies is not None)):
            raise ExamgenError(
                "A class has from 1 to {n} students.",
                "班级人数应在 1 至 {n} 之间。",
                n=MOST_STUDENTS,
            )
        numbered = [Person(f"{numbered_after + n:03}") for n in range(1, count + 1)]
        return roster if self.roster else roster._replace(students=numbered)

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


def _seats(students: Sequence[Person], versions: Sequence[str], first: int = 0) -> list[Seat]:
    """Students take the versions in turn. With no students, a version is a sheet for anyone."""
    if not students:
        return [Seat(version=version) for version in versions] or [Seat()]
    turns = islice(cycle(versions or [""]), first, None)
    return [
        Seat(s.id, s.name, version, s.section) for s, version in zip(students, turns, strict=False)
    ]


def set_class(bank: Bank, folder: Path, record: Record, group: Group) -> tuple[int, Roster]:
    # Only the day, so that two runs with one seed can be compared file by file.
    record.rostered, record.made = bool(group.roster), int(time.time()) // 86_400 * 86_400
    roster = group.read(record.lang)
    _write(bank, folder, record, roster.students, group, {OVERRIDES: blank_overrides(record.lang)})
    return len(record.sheets), roster


def add_students(
    bank: Bank, out: str | Path | None, group: Group, lang: str | None, formats: list[str] | None
) -> tuple[Path, Record, int, Roster]:
    """Sheets for those on the roster who have none, or for so many more copies."""
    if out is None or not (group.roster or group.copies):
        raise ExamgenError(
            "--add needs the class's folder as --out, and --roster or --copies.",
            "--add 须与 --out（班级原有的目录）以及 --roster 或 --copies 一起使用。",
        )
    path = find_record(Path(out))
    folder = path.resolve().parent.parent
    with taking_turns(folder):
        record = read_record(path)
        if not record.sheets[0].student or path.resolve().parent.name != "key":
            raise ExamgenError(
                "{out}: is not the folder of a class that was made with --roster or --copies.",
                "{out}：不是用 --roster 或 --copies 生成的班级目录。",
                out=out,
            )
        refuse_with_add(
            {
                "--lang": lang not in (None, record.lang),
                "--format": formats not in (None, record.formats),
                "--copies" if record.rostered else "--roster": record.rostered
                != bool(group.roster),
                "--merge": group.merge and "pdf" not in record.formats,
            }
        )
        enrolled = IdIndex(sheet.student for sheet in record.sheets)
        roster = group.read(record.lang, len(record.sheets))
        late = [student for student in roster.students if not enrolled.find(student.id)]
        if late:
            _write(bank, folder, record, late, group, {})
    return Path(out), record, len(late), roster


def refuse_with_add(options: Mapping[str, object]) -> None:
    if given := [name for name, value in options.items() if value]:
        raise ExamgenError(
            "--add makes sheets just like the class's own, so it cannot take {options}.",
            "--add 只能照班级原有的试卷加印，不能同时指定 {options}。",
            options=listed(given),
        )


def _write(
    bank: Bank,
    folder: Path,
    record: Record,
    students: list[Person],
    group: Group,
    key_files: dict[str, Any],
) -> None:
    earlier = len(record.sheets)
    seats = _seats(students, record.versions, earlier)
    merged = (group.merge or bool(record.versions)) and "pdf" in record.formats
    with staged(folder, last=f"key/{RECORD}") as stage:
        issuer = Issuer(bank, record.settings(), stage)
        written = issue_sheets(issuer, seats, record.sheets, group.workers, group.progress)
        for sheet, student in zip(written, students, strict=False):
            sheet.recorded.section, sheet.recorded.accounts = (
                student.section,
                dict(student.accounts),
            )
        record.sheets += [sheet.recorded for sheet in written]
        # A late addition gets files of its own, since the first form may be filled in by now.
        suffix = f"-from-{earlier + 1}" if earlier else ""
        if merged:
            from examgen.rendering.joining import joined

            papers = joined((pdf.read_bytes() for s in written for pdf in s.pdfs), record.title)
            write_files(stage / "handout", {f"all-papers{suffix}.pdf": papers})
        for name, form in blank_forms(record, record.sheets[earlier:], bank).items():
            key_files[name.replace(".", f"{suffix}.")] = form
        write_files(stage / "key", {**key_files, RECORD: record.dumped()})
