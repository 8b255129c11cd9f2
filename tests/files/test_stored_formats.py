"""What a released examgen stored must open whole. The samples in formats/ never change."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import examgen
from examgen.course.folder import restore
from examgen.course.pages.app import create_app as course_app
from examgen.course.site import Site
from examgen.practice.app import create_app
from examgen.questions.bank import open_bank
from examgen.sheets.record import read_record
from tests.course.campus import PASSWORD, Visitor
from tests.support import TESTS, read_json

FORMAT_1, FORMAT_2, FORMAT_3 = (TESTS / f"formats/{n}" for n in (1, 2, 3))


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
    old = Path(shutil.copy(FORMAT_1 / "history.sqlite3", "."))
    for _ in range(2):
        client = create_app(Path("ledger.sqlite3"), open_bank(), "en").test_client()
    stored = client.get("/history.json").json
    with closing(sqlite3.connect(old)) as connection:
        connection.row_factory = sqlite3.Row
        for table in ("exams", "problems", "parts", "attempts"):
            rows = connection.execute(f"SELECT * FROM {table} ORDER BY 1, 2").fetchall()
            for row, kept in zip(map(dict, rows), stored[table], strict=True):
                row |= {k: json.loads(row[k]) for k in row.keys() & {"stored", "draft", "answers"}}
                assert row.items() <= kept.items()
    assert old.read_bytes() == (FORMAT_1 / "history.sqlite3").read_bytes()
    assert statuses_of_every_page(client) == {200}


def test_a_practice_ledger():
    ledger = Path(shutil.copy(FORMAT_2 / "practice-ledger.sqlite3", "."))
    client = create_app(ledger, open_bank(), "en").test_client()
    exported = read_json(FORMAT_2 / "practice-export.json") | {"self_marks": []}
    exported["problems"] = [p | {"self_tried": 0, "self_known": 0} for p in exported["problems"]]
    assert client.get("/history.json").json == exported
    assert statuses_of_every_page(client) == {200}


def test_a_practice_ledger_with_self_marks():
    ledger = Path(shutil.copy(TESTS / "formats/3/practice-ledger.sqlite3", "."))
    client = create_app(ledger, open_bank(TESTS / "cases/items"), "en").test_client()
    assert client.get("/history.json").json == read_json(TESTS / "formats/3/practice-export.json")
    assert statuses_of_every_page(client) == {200}


def statuses_of_every_page(client):
    stored = client.get("/history.json").json
    paths = ["/", "/progress", "/notebook", *(f"/exam/{exam['id']}" for exam in stored["exams"])]
    paths += [f"/problem/{problem['id']}" for problem in stored["problems"] if not problem["exam"]]
    return {client.get(path).status_code for path in paths}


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


def test_a_ledger_that_knows_its_devices_and_their_clocks():
    shutil.copytree(TESTS / "formats/5", "week")
    book = examgen.grade_class("week/saved.json", "week/key", out="week/grades").gradebook
    assert [(e.status, e.total) for e in book.entries] == [("final", 7), ("conflict", None)]


def test_an_exam_with_sections_own_text_and_an_image():
    folder = examgen.key(FORMAT_3 / "exam/record.json", formats="html")
    assert "data:image/png" in (folder / "B/key-B.html").read_text(encoding="utf-8")
    statuses = [
        p.status for p in examgen.grade(folder / "B/answers.json", key=FORMAT_3 / "exam").parts
    ]
    assert (statuses.count("correct"), statuses.count("pending"), len(statuses)) == (7, 4, 11)
    again = examgen.generate(exam=FORMAT_3 / "exam/exam.toml", formats="html").record
    assert again.outline == read_record(FORMAT_3 / "exam").outline


def test_a_served_course():
    then = read_json(TESTS / "formats/4/course.json")
    restore(TESTS / "formats/4/course.zip", Path("course"))
    app = course_app(Site(Path("course"), open_bank(), lambda: then["now"]), "en")
    campus = SimpleNamespace(app=app, seen=[])
    teacher, ann, bo = (Visitor(campus, id) for id in ("teacher", "00123", "00124"))
    for visitor in (teacher, ann, bo):
        assert visitor.sign_in(then["codes"].get(visitor.id, PASSWORD)) == 303
    assert (
        teacher.get("/teach/gradebook/csv").text.removeprefix("\ufeff").splitlines() == then["term"]
    )
    feedback = ann.page("/sitting/1")
    assert all(said in feedback for said in ("✓ Mentions tapirline", "I meant", "after the end"))
    assert "Retry" in ann.page("/notebook")
    assert bo.send("/sitting/3/keep", json={}).json["drafts"] == {"1a": "7"}
    assert "Late penalty: 0 →" in teacher.page("/teach/log")
