"""The one feedback page, from --report and for a class."""

from pathlib import Path

import pytest

import examgen
from examgen.answers.kinds import Vector
from tests.support import CORE, SECRET_SEED, read_json, write_json


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_a_student_sees_the_question_their_answer_what_is_off_and_the_working(page, lang):
    week = examgen.generate(CORE, copies=1, seed=SECRET_SEED, lang=lang, formats="html").folder
    document = read_json(week / "key/001/answers.json")
    first, *others = Vector().read(document["answers"]["1a"])
    document["answers"] |= {"1a": [str(first + 0.01), *map(str, others)], "1b": "<b>what</b>"}
    write_json("answers.json", document)
    examgen.grade("answers.json", key=week, report="report.html")
    graded = examgen.grade_class("answers.json", week).folder / "feedback/001.html"
    assert graded.read_text(encoding="utf-8") == Path("report.html").read_text(encoding="utf-8")

    page.set_viewport_size({"width": 375, "height": 700})
    page.goto(graded.resolve().as_uri())
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    assert page.locator(".statement").count() == 5
    assert page.locator(".work math").count() > 50
    assert page.locator(".marked td").evaluate_all("tds => tds.map(td => td.className)") == [
        "off",
        "",
        "",
    ]
    assert page.locator(".unreadable code").inner_text() == "<b>what</b>"
    assert {"en": "Provisional total", "zh": "暂定总分"}[lang] in page.locator(
        ".total"
    ).inner_text()


def test_the_right_answer_is_shown_on_the_students_own_scale(cli, page):
    given = {"class1": [[0, 0], [2, 1], [1, 2]], "class2": [[4, 1], [6, 2], [5, 3]], "x": [2, 3]}
    week = examgen.generate("fisher-direction", copies=1, formats="html").folder
    record = read_json(week / "key/record.json")
    record["sheets"][0]["problems"][0]["given"] = given
    write_json(week / "key/record.json", record)
    answers = {"1d": "(-70, 20)", "1e": "3, 4"}
    write_json("a.json", {"sheet": record["sheets"][0]["sheet"], "answers": answers})
    said = cli(
        "grade", "a.json", "--key", week, "--use-key", "current", "--report", "r.html"
    ).stdout
    assert "Answer: [-50, -310]" in said
    page.goto(Path("r.html").resolve().as_uri())
    assert "310" in page.locator(".answer").nth(4).inner_text()
