"""Reads a list of students, as a registrar or a course site exports it."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from examgen.classes.columns import (
    columns_for,
    described,
    id_column,
    id_in,
    letter_of,
    looks_like_id,
    names_students,
    role_of,
)
from examgen.files.reading import read_bytes
from examgen.files.tables import Row, Table, read_tables, squeezed
from examgen.language import ExamgenError, Lang, Text, listed, printable, speaking
from examgen.ledger.facts import Person, canonical_id

MOST_STUDENTS = 20_000
MOST_CHARACTERS = 100

# Asked only of a row that has no id, or lacks a name.
_NOT_A_STUDENT = re.compile(
    r"(?:total|count|sum|average|signature|signed|page|date|printed|instructor|teacher)\b.*"
    r"|points possible|manual posting.*|muted|student, test|test student|.*previewuser.*"
    r"|.*(?:合计|总计|人数|签名|签字|教师|制表|打印|日期|备注|说明|测试学生).*|共.*[人名]|第.*页.*|.*[:：].*",
    re.IGNORECASE,
)
_CHINESE = re.compile("[\u3400-\u9fff]+")


class Roster(NamedTuple):
    students: list[Person]
    columns: list[Text]  # which columns were read, for each list in the file
    skipped: list[Row]


class _Columns(NamedTuple):
    id: int
    name: list[int]  # the whole name; or the given name and the surname
    others: dict[str, int]  # section, email, login, canvas_id


def read_roster(
    path: Path, lang: Lang = "en", id_heading: str | None = None, name_heading: str | None = None
) -> Roster:
    data = read_bytes(path)
    with speaking(path):
        return roster_in(data, lang, id_heading, name_heading)


def roster_in(data: bytes, lang: Lang, id_heading: str | None, name_heading: str | None) -> Roster:
    """A heading, or a column's letter, settles which column holds the id or the name."""

    def headings(cells: list[str]) -> int:
        chosen = [heading for heading in (id_heading, name_heading) if heading]
        named = sum(squeezed(cell) in map(squeezed, chosen) for cell in cells if cell)
        known = sum(role_of(cell) is not None for cell in cells)
        return named + known if id_heading or names_students(cells) else 0

    roster, places = Roster([], [], []), dict[str, Text]()
    tables = read_tables(data, headings, lang)
    if not tables and id_heading:
        tables = read_tables(data, lambda cells: min(sum(map(bool, cells)), 2), lang)
        tables = [_without_header(table, id_heading) for table in tables]
    for table in (part for whole in tables for part in _lists_in(whole, id_heading)):
        columns = _choose(table, id_heading, name_heading)
        roster.columns.append(_account(table, columns))
        for row in table.rows:
            if (student := _student(row, columns)) is None:
                roster.skipped.append(row)
                continue
            if (code := canonical_id(student.id)) in places:
                raise ExamgenError(
                    "the id {id} is a duplicate of {first}. Keep one.",
                    "学号 {id} 与{first}重复，请只保留一个。",
                    id=student.id,
                    first=places[code],
                ).within(row.place)
            places[code] = row.place
            roster.students.append(student)
    if not roster.students:
        raise ExamgenError(
            "no students were found. The list needs a header row with an id or 学号 column; "
            "or name that column with --id-column, by its heading or letter.",
            "没有找到学生。名单须有表头，其中应有“学号”或 id 列；也可用 --id-column 指定该列的标题或列标。",
        )
    return roster


def _without_header(table: Table, id_heading: str) -> Table:
    """With no heading that is known, a first row whose id has a digit is a student too."""
    is_student = re.search(r"\d", table.header.cells[_named(table, id_heading)])
    blank = table.header._replace(cells=[""] * len(table.header.cells))
    return Table(blank, [table.header, *table.rows]) if is_student else table


def _lists_in(table: Table, id_heading: str | None) -> Iterator[Table]:
    """To save paper, a list may go on beside itself under the same headings."""
    headings = [squeezed(heading) for heading in table.header.cells]
    first = next((heading for heading in headings if heading), "")
    starts = [at for at, heading in enumerate(headings) if heading == first]
    spans = [slice(a, b) for a, b in zip(starts, [*starts[1:], None], strict=True)]
    blocks = {tuple(filter(None, headings[span])) for span in spans}
    if (
        not first
        or len(blocks) > 1
        or len(spans) == 1
        or (id_heading and squeezed(id_heading) not in headings)
    ):
        spans = [slice(None)]
    for span in spans:
        rows = [row._replace(cells=row.cells[span]) for row in table.rows]
        rows = [row for row in rows if any(row.cells)]
        yield Table(table.header._replace(cells=table.header.cells[span]), rows)


def _named(table: Table, heading: str) -> int:
    headings = table.header.cells
    found = table.column_among([squeezed(heading)]) if squeezed(heading) else None
    places = range(len(headings))
    by_place = [at for at in places if heading.strip().upper() in (letter_of(at), str(at + 1))]
    if found is None and not by_place:
        raise ExamgenError(
            "there is no column “{name}”. The columns are {all}.",
            "没有“{name}”这一列，现有的列为 {all}。",
            name=heading,
            all=listed(described(table, at) for at in places[:30]),
        )
    return by_place[0] if found is None else found


def _choose(table: Table, id_heading: str | None, name_heading: str | None) -> _Columns:
    id = _named(table, id_heading) if id_heading else id_column(table)

    def filled(role: str) -> list[int]:
        found = columns_for(table, role)
        return [at for at in found if any(row.cells[at] for row in table.rows)]

    whole = [at for at in filled("name") or filled("student") if at != id]
    if len({tuple(row.cells[at] for row in table.rows) for at in whole}) > 1 and not name_heading:
        raise ExamgenError(
            "the name could be in {columns}. Choose with --name-column.",
            "{columns} 都可能是姓名，请用 --name-column 指定。",
            columns=listed(described(table, at) for at in whole),
        )
    parts = filled("first")[:1] + filled("last")[:1]
    # Beside a column of surnames, "Name" is the given name.
    name = whole[:1] + parts if not filled("first") else whole[:1] or parts
    others = {role: found[0] for role in ("section", "email", "login") if (found := filled(role))}
    if "sisloginid" in map(squeezed, table.header.cells) and (own := filled("plain_id")):
        others["canvas_id"] = own[0]
    return _Columns(id, [_named(table, name_heading)] if name_heading else name, others)


def _account(table: Table, columns: _Columns) -> Text:
    said = Text("id from {c}", "学号取自 {c}").format(c=described(table, columns.id))
    names = " + ".join(described(table, at) for at in columns.name)
    said += (
        Text(", name from {c}", "，姓名取自 {c}").format(c=names)
        if names
        else Text(", no names", "，没有姓名")
    )
    if (section := columns.others.get("section")) is not None:
        said += Text(", section from {c}", "，班级取自 {c}").format(c=described(table, section))
    return said


def _student(row: Row, columns: _Columns) -> Person | None:
    id, pieces = id_in(row, columns.id), [row.cells[at] for at in columns.name]
    is_chinese = _CHINESE.fullmatch("".join(pieces))
    name = "".join(pieces[::-1]) if is_chinese else " ".join(" ".join(pieces).split())
    is_complete = looks_like_id(id) and (re.search(r"\d", id) or re.search(r"[^\W\d]", name))
    if not re.search(r"\w", id + name) and not any(row.cells[at] for at in columns.others.values()):
        return None
    # Canvas gives its test student a login of 40 hexadecimal digits.
    is_doubtful = not is_complete or any(re.fullmatch("[0-9a-f]{40}", c) for c in row.cells)
    opening = next(cell for cell in row.cells if cell)
    if is_doubtful and any(map(_NOT_A_STUDENT.fullmatch, (id or name, opening))):
        return None
    if not id or not id.isprintable() or max(len(id), len(name)) > MOST_CHARACTERS:
        raise ExamgenError(
            "every student needs an id on one line, and an id or name has at most {n} characters. "
            "Mend or delete this row, or take the ids from another column with --id-column.",
            "每名学生都须有学号（不能换行），学号和姓名均不超过 {n} 个字符。"
            "请修改或删除该行，或用 --id-column 改取另一列作为学号。",
            n=MOST_CHARACTERS,
        ).within(row.place)
    others = {
        role: printable(row.cells[at])[:MOST_CHARACTERS] for role, at in columns.others.items()
    }
    section = others.pop("section", "")
    return Person(id, printable(name).strip(), section, {k: v for k, v in others.items() if v})
