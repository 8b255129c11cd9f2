"""Which columns of a table say who a student is, judged by heading and content together."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from examgen.files.tables import Row, Table, squeezed
from examgen.language import ExamgenError, listed

# Headings by what they stand for, squeezed. Those for an id run from the surest to the last resort.
_HEADINGS = {
    "id": "studentid studentno studentnumber studentnum sid sisuserid registrationnumber regno "
    "matriculationnumber matricno matricnumber rollnumber rollno orgdefinedid "
    "学号 學號 学生学号 学生编号 学工号 学号工号 工号学号 学籍号",
    "number": "idnumber candidatenumber 考号 准考证号 考生号",
    "plain_id": "id",
    "login": "username login loginid sisloginid netid userid 用户名 账号",
    "email": "email emailaddress studentemail studentemailaddress mail 电子邮件地址 电子邮件 电子邮箱 邮箱",
    "student": "student 学生",
    "name": "name studentname fullname displayname 姓名 学生姓名",
    "first": "firstname preferredname givenname forename 名 名字",
    "last": "lastname surname familyname 姓 姓氏",
    "section": "section class group groups 班级 班级名称 行政班 行政班级 教学班 专业班级 小组",
}
_ID_ROLES = ("id", "number", "plain_id", "login", "email", "student")
_ROLES = {heading: role for role, headings in _HEADINGS.items() for heading in headings.split()}
_LIKE_AN_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.,@+/-]*")


def role_of(heading: str) -> str | None:
    """Also for a heading in both languages, such as 学号/ID."""
    whole = squeezed(heading)
    return _ROLES.get(whole) or _ROLES.get(re.sub("[a-z]", "", whole))


def names_students(headings: Sequence[str]) -> bool:
    return any(role_of(heading) in _ID_ROLES for heading in headings)


def looks_like_id(text: str) -> bool:
    return bool(_LIKE_AN_ID.fullmatch(unicodedata.normalize("NFKC", text).lstrip("#")))


def columns_for(table: Table, role: str) -> list[int]:
    return [at for at, heading in enumerate(table.header.cells) if role_of(heading) == role]


class _Candidate(NamedTuple):
    is_doubtful: bool
    rank: int
    column: int


def id_column(table: Table) -> int:
    """The surest heading over a column that is mostly filled, and not with names or row numbers."""
    ranked = [(rank, at) for rank, role in enumerate(_ID_ROLES) for at in columns_for(table, role)]
    values = {at: [row.cells[at] for row in table.rows if row.cells[at]] for _, at in ranked}
    most = max(map(len, values.values()))

    def is_doubtful(rank: int, at: int) -> bool:
        is_count = values[at] == [str(n) for n in range(1, len(values[at]) + 1)]
        like_ids = sum(map(looks_like_id, values[at]))
        return 2 * like_ids < most or (is_count and _ID_ROLES[rank] == "plain_id")

    best, *others = sorted(
        _Candidate(is_doubtful(rank, at), rank, at) for rank, at in ranked if values[at] or not most
    )
    rivals = [
        o.column for o in others if o[:2] == best[:2] and values[o.column] != values[best.column]
    ]
    if rivals:
        raise ExamgenError(
            "the student id could be in {columns}. Keep one; for a roster, choose with --id-column.",
            "{columns} 都可能是学号。请只保留一列；对于名单，也可用 --id-column 指定。",
            columns=listed(described(table, at) for at in (best.column, *rivals)),
        ).within(table.header.place)
    return best.column


def letter_of(column: int) -> str:
    return (letter_of(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def described(table: Table, column: int) -> str:
    heading = table.header.cells[column]
    return f"“{heading}” ({letter_of(column)})" if heading else letter_of(column)


def id_in(row: Row, column: int) -> str:
    id = unicodedata.normalize("NFKC", row.cells[column])
    if re.fullmatch(r"\d([.,]\d+)?[eE]\+\d+", id):
        raise ExamgenError(
            "the id {id} has been rounded by a spreadsheet. Format the column as text, and enter "
            "the ids again.",
            "学号 {id} 已被表格软件舍入。请把该列设为文本格式后重新录入。",
            id=id,
        ).within(row.place)
    # Brightspace puts # before an id, to keep its zeros.
    return re.sub(r"^(\d+)\.0$|^#(?=\w)", r"\1", id)
