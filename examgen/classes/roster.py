"""Reads the registrar's list of students."""

import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from examgen.files.reading import read_bytes
from examgen.files.tables import Row, read_table, squeezed
from examgen.language import ExamgenError, printable, speaking

MOST_STUDENTS = 20_000
MOST_CHARACTERS = 100

_HEADINGS = {
    "student": "student studentid studentno studentnumber sid idnumber 学号 學號 学生学号 学生编号 考号 学工号",
    "id": "id",
    "name": "name studentname fullname 姓名 学生姓名 名字",
    "first": "firstname givenname forename",
    "last": "lastname surname familyname",
}
_COLUMNS = {
    heading: column for column, headings in _HEADINGS.items() for heading in headings.split()
}
_FOOTER = re.compile(r"total|count|合计|总计|共.*人|.*[:：]", re.IGNORECASE)


class Student(NamedTuple):
    id: str
    name: str = ""


def person_column(heading: str) -> str | None:
    """Also for a heading in both languages, such as 学号/ID."""
    whole = squeezed(heading)
    return _COLUMNS.get(whole) or _COLUMNS.get(re.sub("[a-z]", "", whole))


def names_students(columns: set[str]) -> bool:
    return bool(columns & {"student", "id"})


def canonical_id(id: str) -> str:
    return unicodedata.normalize("NFKC", id).strip().casefold()


def id_in(row: Row) -> str:
    """The row's student id. A plain `id` column yields to one that says whose id it is."""
    id = unicodedata.normalize("NFKC", row.cells.get("student", row.cells.get("id", "")))
    if re.fullmatch(r"\d([.,]\d+)?[eE]\+\d+", id):
        raise ExamgenError(
            "the id {id} has been rounded by a spreadsheet. Format the column as text, and enter "
            "the ids again.",
            "学号 {id} 已被表格软件舍入。请把该列设为文本格式后重新录入。",
            id=id,
        ).within(row.place)
    return re.sub(r"^(\d+)\.0$", r"\1", id)


class IdIndex:
    """Finds a known id from one typed again: in another case, or without its leading zeros."""

    def __init__(self, ids: Iterable[str]) -> None:
        self._exact = {canonical_id(id): id for id in ids}
        self._loose: dict[str, str | None] = {}
        for key, id in self._exact.items():
            self._loose[key.lstrip("0")] = None if key.lstrip("0") in self._loose else id

    def find(self, typed: str) -> str | None:
        key = canonical_id(typed)
        return self._exact.get(key) or (self._loose.get(key.lstrip("0")) if key else None)


def read_roster(path: Path) -> list[Student]:
    data = read_bytes(path)
    with speaking(path):
        rows = read_table(data, person_column, names_students)
        if not rows:
            raise ExamgenError(
                "no students were found. The list needs a header row with an id or 学号 column, "
                "and a name or 姓名 column if it has names.",
                "没有找到学生。名单须有表头，其中应有“学号”或 id 列，姓名写在“姓名”或 name 列。",
            )
        students: dict[str, tuple[Student, Row]] = {}
        for row in rows:
            if student := _student(row):
                _, first = students.setdefault(canonical_id(student.id), (student, row))
                if first is not row:
                    raise ExamgenError(
                        "the id {id} is a duplicate of {first}. Keep one.",
                        "学号 {id} 与{first}重复，请只保留一个。",
                        id=student.id,
                        first=first.place,
                    ).within(row.place)
        return [student for student, _ in students.values()]


def _student(row: Row) -> Student | None:
    id, cells = id_in(row), row.cells
    name = " ".join(
        (cells.get("name") or f"{cells.get('first', '')} {cells.get('last', '')}").split()
    )
    if not re.search(r"\w", id + name) or (
        _FOOTER.match(id or name) and not (id and name and re.search(r"\d", id))
    ):
        return None
    if not id or not id.isprintable() or max(len(id), len(name)) > MOST_CHARACTERS:
        raise ExamgenError(
            "every student needs an id on one line, and an id or name has at most {n} characters.",
            "每名学生都须有学号（不能换行），学号和姓名均不超过 {n} 个字符。",
            n=MOST_CHARACTERS,
        ).within(row.place)
    return Student(id, printable(name).strip())
