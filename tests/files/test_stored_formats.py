"""What a released examgen stored must open whole. The samples in formats/ never change."""

import examgen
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
