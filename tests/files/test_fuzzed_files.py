"""A damaged file is read, or refused with a message. It never ends in a traceback."""

import base64
import shutil
import zipfile
from pathlib import Path
from random import Random

import pytest

import examgen
from examgen.classes.roster import read_roster
from examgen.sheets.exam_file import read_exam
from tests.fuzzing import Faults, damaged, mistyped, repacked, rounds
from tests.support import SAVERS, TESTS

RECORD = TESTS / "formats/1/class"


def zipped():
    with zipfile.ZipFile("sample.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(TESTS / "formats/1/class-answers.json", "答案.json")
    return Path("sample.zip")


def written(name, text):
    Path(name).write_text(text, encoding="utf-8")
    return Path(name)


def grade_class(path, **options):
    examgen.grade_class(path, RECORD, out="grades", **options)


STUDENTS = [
    ["学号", "姓名", "1a", "1b"],
    ["007", "张玥", "1/2, 1/3", "0.5"],
    ["008", "Pat", "", "1"],
]
ANSWERS = TESTS / "formats/1/class-answers.json"
READERS = {
    "practice answers": (
        lambda: TESTS / "formats/1/practice-answers.json",
        lambda p: examgen.grade(p, report="r.html"),
    ),
    "class answers": (lambda: ANSWERS, grade_class),
    "record": (
        lambda: RECORD / "record.json",
        lambda p: examgen.grade_class(ANSWERS, p, out="grades"),
    ),
    "givens": (
        lambda: written(
            "g.json", '{"class1": [[1, 2], [2, 0.5]], "class2": [["1/3", 4], [5, 5]], "x": [1, 1]}'
        ),
        lambda p: examgen.solve("fisher-direction", p),
    ),
    "exam": (
        lambda: written(
            "e.toml", 'title = "F"\ntotal = 10\n[[problem]]\ntopic = "bayes"\nlevel = 2\n'
        ),
        lambda p: read_exam(p.read_bytes()),
    ),
    "roster csv": (lambda: SAVERS["csv"](STUDENTS), read_roster),
    "roster xlsx": (lambda: SAVERS["xlsx"](STUDENTS), read_roster),
    "roster xls": (lambda: SAVERS["xls"](STUDENTS), read_roster),
    "answers csv": (lambda: SAVERS["csv"](STUDENTS), grade_class),
    "zip": (zipped, grade_class),
    "overrides": (
        lambda: written(
            "o.csv", "student,part,score,reading,reason\n007,1a,1,,why\n007,1b,,0.5,\n"
        ),
        lambda p: grade_class(ANSWERS, overrides=p),
    ),
}


@pytest.mark.parametrize("name", READERS)
def test_damage(name):
    sample, read = READERS[name]
    original, rng, refusals = sample(), Random(name), 0
    read(original)
    data, path = original.read_bytes(), Path("damaged" + original.suffix)
    for _ in rounds():
        path.write_bytes(damaged(data, rng))
        try:
            read(path)
        except examgen.ExamgenError as error:
            refusals += 1
            assert not str(error).startswith(str(TESTS.parent / "question_templates")), error
    assert refusals or read is grade_class  # which lists a bad file and goes on


def html_table(rows):
    cells = ("".join(f'<td colspan="1">{cell}</td>' for cell in row) for row in rows)
    return "<html><!-- x --><table>" + "".join(f"<tr>{row}</tr>" for row in cells) + "</table>"


def ods(rows):
    cell = (
        '<table:table-cell table:number-columns-repeated="1"><text:p>{}</text:p></table:table-cell>'
    )
    body = "".join(
        f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>" for row in rows
    )
    with zipfile.ZipFile("table.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("content.xml", f'<?xml version="1.0"?><table:table>{body}</table:table>')
    return Path("table.ods")


def retyped(data, rng):
    return rng.choice([damaged(data, rng), mistyped(data.decode(), rng).encode()])


def with_markup(data, rng):
    at, mark = (
        rng.randrange(len(data)),
        rng.choice([b"<![", b"<![x[", b"<!", b"<?", b"&#", b"<td>"]),
    )
    return retyped(
        data[:at].decode(errors="ignore").encode()
        + mark
        + data[at:].decode(errors="ignore").encode(),
        rng,
    )


def copied(data):
    return b"Sir: EXAMGEN:" + base64.encodebytes(data) + b":END thanks"


def grade_marks(path):
    shutil.rmtree("grades", ignore_errors=True)
    examgen.grade_class(path, TESTS / "formats/3/exam", out="grades")


MARKS = "id,name,I,2,5a,7a mark,8 (10),VI,total\n007,,2,0,1,1.5,2,1,\n008,,absent,,,,,,\n"
# The sample, how it is damaged, its reader, and what a round costs.
INNER = {
    "html": (lambda: written("t.xls", html_table(STUDENTS)), with_markup, read_roster, 1),
    "ods": (lambda: ods(STUDENTS), lambda d, r: repacked(d, r, with_markup), read_roster, 1),
    "ods zip": (lambda: ods(STUDENTS), damaged, read_roster, 1),
    "xlsx parts": (lambda: SAVERS["xlsx"](STUDENTS), repacked, read_roster, 3),
    "ods answers": (lambda: ods(STUDENTS), lambda d, r: repacked(d, r, retyped), grade_class, 12),
    "copied": (
        lambda: written("c.txt", copied(ANSWERS.read_bytes()).decode()),
        damaged,
        grade_class,
        12,
    ),
    "copied inside": (lambda: ANSWERS, lambda d, r: copied(retyped(d, r)), grade_class, 12),
    "hand marks": (lambda: written("marks.csv", MARKS), retyped, grade_marks, 12),
}


@pytest.mark.parametrize("name", INNER)
def test_damage_within(name):
    sample, damage, read, cost = INNER[name]
    original, rng = sample(), Random(name)
    read(original)
    data, path = original.read_bytes(), Path("damaged" + original.suffix)
    with Faults() as faults:
        for _ in rounds(cost):
            path.write_bytes(new := damage(data, rng))
            with faults.trying(new):
                read(path)
