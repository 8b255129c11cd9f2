"""A roster gives the same students however it was saved, or a message that names the row."""

from pathlib import Path

import pytest

from examgen.classes.roster import read_roster
from examgen.language import ExamgenError
from tests.support import SAVERS

STUDENTS = [("00123", "张玥"), ("20230101202301017", "O'Neil, Pat"), ("A7", "王喆")]
LAYOUTS = {
    "plain": [["id", "name"], *STUDENTS],
    "registrar": [
        ["2027 春季学期 模式识别 选课名单"],
        [],
        ["序号", "学 号", "姓名", "班级"],
        *([str(n), *student, "计科1"] for n, student in enumerate(STUDENTS, 1)),
        ["", "", "", ""],
        ["", "合计：3 人"],
    ],
    "reordered": [
        ["Full Name ", "Email", "STUDENT ID"],
        *([name, "x", f" {id}"] for id, name in STUDENTS),
    ],
    "paged": [["学号/ID", "姓名(Name)"], *STUDENTS[:2], ["学号/ID", "姓名(Name)"], STUDENTS[2]],
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("saver", SAVERS)
def test_same_students(saver, layout):
    assert read_roster(SAVERS[saver](LAYOUTS[layout])) == STUDENTS


@pytest.mark.parametrize("saver", ["xlsx", "xls"])
def test_a_numeric_id_is_read_whole_or_refused(saver):
    assert read_roster(SAVERS[saver]([["id"], [202301010017]]))[0].id == "202301010017"
    with pytest.raises(ExamgenError, match=r"row 2: .*rounded by a spreadsheet"):
        read_roster(SAVERS[saver]([["id"], [2.0230101202301e16]]))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("id,name\n1,A\n2,B\n1,C\n", "row 4: the id 1 is a duplicate of row 2"),
        ("id,name\n1,A\n,B\n", "row 3: every student needs an id"),
        ("id,name\n2.02301E+16,A\n", "row 2: .*rounded"),
        ("id,name\n1,Smith, Al\n", "row 2: there are more cells than headings"),
        ('id,name\n1,"Al\n2,Bo\n', "row 2: a quotation mark"),
        ("学号,姓名,学号,姓名\n1,A,2,B\n", "two columns"),
        ("1,A\n2,B\n", "header row"),
        ("<html><table></table></html>", "web page"),
    ],
)
def test_an_ambiguous_roster_is_refused(text, said):
    Path("roster.csv").write_text(text, encoding="utf-8")
    with pytest.raises(ExamgenError, match=said):
        read_roster(Path("roster.csv"))
