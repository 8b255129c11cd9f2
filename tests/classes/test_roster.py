"""A roster gives the same students however it was saved, or a message that names the row."""

import zipfile
from pathlib import Path

import pytest
import xlwt

from examgen.classes.roster import read_roster
from examgen.language import ExamgenError
from tests.support import SAVERS, TESTS, read_json

STUDENTS = [("00123", "张玥"), ("20230101202301017", "O'Neil, Pat"), ("A7", "王喆")]
ROSTERS = TESTS / "cases/rosters"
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
    assert students(SAVERS[saver](LAYOUTS[layout]), "zh") == STUDENTS


def students(path, lang="en", *columns):
    return [(person.id, person.name) for person in read_roster(Path(path), lang, *columns).students]


@pytest.mark.parametrize("case", read_json(ROSTERS / "students.json"), ids=lambda c: c["file"])
def test_a_roster_as_a_system_exports_it(case):
    found = dict(students(ROSTERS / case["file"], "zh" if "gbk" in case["file"] else "en"))
    assert list(found) == list(case["students"])
    assert all(name in found[id] for id, name in case["students"].items())


def test_what_was_read_and_skipped_is_told(cli):
    said = cli("generate", "parzen", "--format", "html", "--roster", ROSTERS / "canvas.csv").stdout
    assert all(
        words in said
        for words in ("id from “SIS User ID”", "00123 Able, Anne", "row 3", "Student, Test")
    )


@pytest.mark.parametrize(
    ("name", "encoding", "lang"), [("Müller", "cp1252", "en"), ("韩超", "gbk", "zh")]
)
def test_a_short_roster_is_read_in_the_encoding_of_its_language(name, encoding, lang):
    Path("r.csv").write_text(f"id,name\n1,{name}\n", encoding=encoding)
    assert students("r.csv", lang) == [("1", name)]


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("学号,学生编号,姓名\n77,01,Al\n", ["学生编号"]),
        ("Class list,,\nRoom,Matrikel,Wer\n9,01,Al\n", ["matrikel", "C"]),
        ("01,Al\n", ["A", "2"]),
    ],
)
def test_options_settle_the_columns(text, columns):
    Path("r.csv").write_text(text, encoding="utf-8")
    assert students("r.csv", "en", *columns) == [("01", "Al")]


def test_zeros_that_a_cells_format_shows_are_kept_in_xls_and_ods():
    book = xlwt.Workbook()
    sheet = book.add_sheet("s")
    sheet.write(0, 0, "id")
    sheet.write(1, 0, 123, xlwt.easyxf(num_format_str="00000"))
    book.save("r.xls")
    cells = ('office:value-type="string"><text:p>id', 'office:value="123"><text:p>00123')
    rows = (
        f"<table:table-row><table:table-cell {c}</text:p></table:table-cell></table:table-row>"
        for c in cells
    )
    with zipfile.ZipFile("r.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("content.xml", f"<table:table>{''.join(rows)}</table:table>")
    assert students("r.xls") == students("r.ods") == [("00123", "")]


@pytest.mark.parametrize("saver", ["xlsx", "xls"])
def test_a_numeric_id_is_read_whole_or_refused(saver):
    assert read_roster(SAVERS[saver]([["id"], [202301010017]])).students[0].id == "202301010017"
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
        ("学号,学生编号,姓名\n1,2,B\n", "could be in “学号” .A., “学生编号” .B.*--id-column"),
        ("1,A\n2,B\n", "header row"),
        ("<html><table></table></html>", "header row"),
    ],
)
def test_an_ambiguous_roster_is_refused(text, said):
    Path("roster.csv").write_text(text, encoding="utf-8")
    with pytest.raises(ExamgenError, match=said):
        read_roster(Path("roster.csv"))


@pytest.mark.parametrize(
    "text",
    [
        f'Student,ID,SIS Login ID\n王五,1003,a\n赵六,1004,b\n"Student, Test",504,{"8f" * 20}',
        "序号,学号,姓名\n1,1003,王五\n2,1004,赵六\n合计,2人,",
        "学号,姓名\n1003,王五\n\n姓名,学号\n赵六,1004",
        "OrgDefinedId,Last Name,Preferred Name,Email\n#1003,王,五,a@x.edu\n#1004,赵,六,b@x.edu",
    ],
)
def test_rows_and_marks_that_are_no_part_of_a_student(text):
    Path("r.csv").write_text(text, encoding="utf-8")
    students = read_roster(Path("r.csv")).students
    assert [student[:2] for student in students] == [("1003", "王五"), ("1004", "赵六")]
