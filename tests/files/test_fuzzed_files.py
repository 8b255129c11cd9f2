"""A damaged file is read, or refused with a message. It never ends in a traceback."""

import os
import zipfile
from pathlib import Path
from random import Random

import pytest

import examgen
from examgen.classes.roster import read_roster
from examgen.sheets.exam_file import read_exam
from tests.support import SAVERS, TESTS

ROUNDS = int(os.environ.get("EXAMGEN_FUZZ", "60"))
RECORD = TESTS / "formats/1/class"
SCRAPS = [
    *(bytes([b]) for b in b"\"',:;{}[]()\\\n\t\0\xff-.9 "),
    b"1e999999",
    b"null",
    b"true",
    b"\\ud800",
    "，“".encode(),
]


def damaged(data, rng):
    for _ in range(rng.randint(1, 3)):
        at, length = rng.randrange(len(data)), rng.choice([0, 1, 1, 2, 20])
        new = rng.choice(
            [b"", rng.choice(SCRAPS), rng.choice(SCRAPS) * max(1, length), data[at - 30 : at]]
        )
        data = data[:at] + new + data[at + length :] or b" "
    return data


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
    for _ in range(ROUNDS):
        path.write_bytes(damaged(data, rng))
        try:
            read(path)
        except examgen.ExamgenError as error:
            refusals += 1
            assert not str(error).startswith(str(TESTS.parent / "question_templates")), error
    assert refusals or read is grade_class  # which lists a bad file and goes on
