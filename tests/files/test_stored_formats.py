"""What a released examgen stored must open whole. The samples in formats/ never change."""

import shutil
from pathlib import Path

import examgen
from examgen.practice.app import create_app
from examgen.questions.bank import open_bank
from tests.support import TESTS, read_json

FORMAT_1 = TESTS / "formats/1"


def test_practice_answers():
    result = examgen.grade(FORMAT_1 / "practice-answers.json")
    assert (result.score, result.out_of) == (40, 40)


def test_record():
    folder = examgen.key(FORMAT_1 / "practice/record.json", formats="html")
    assert (
        read_json(folder / "answers.json")["answers"]
        == read_json(FORMAT_1 / "practice-answers.json")["answers"]
    )


def test_class_record_and_answers():
    book = examgen.grade_class(FORMAT_1 / "class-answers.json", FORMAT_1 / "class").gradebook
    assert [(e.student, e.name, e.total) for e in book.entries] == [
        ("007", "张玥", book.out_of),
        ("008", "Pat", None),
    ]


def test_practice_history():
    client = create_app(
        Path(shutil.copy(FORMAT_1 / "history.sqlite3", ".")), open_bank(), "en"
    ).test_client()
    stored = client.get("/history.json").json
    paths = ["/", "/progress", "/notebook", *(f"/exam/{exam['id']}" for exam in stored["exams"])]
    paths += [f"/problem/{problem['id']}" for problem in stored["problems"] if not problem["exam"]]
    assert (len(stored["exams"]), len(paths)) == (2, 21)
    assert {client.get(path).status_code for path in paths} == {200}


def test_a_ledger_and_the_saved_and_copied_answers_that_it_holds():
    shutil.copytree(FORMAT_1 / "ledger", "week")
    (row,) = [r for r in examgen.gradebook("week/grades", out="term.csv").rows if r.total]
    assert (row.person.id, row.person.section, row.total) == ("007", "1班", 5.4)
    book = examgen.grade_class(
        ["week/saved.json", "week/copied.txt"], "week/key", out="week/grades"
    )
    assert [(e.status, e.total) for e in book.gradebook.entries] == [
        ("final", 5.4),
        ("missing", None),
    ]
