"""One sheet.html, several students and one browser."""

from pathlib import Path

import pytest

import examgen
from tests.support import fill_in, grades, read_json


@pytest.fixture
def sheet():
    folder = examgen.generate("bayes-posterior", versions="A", formats="html", out="week").folder
    return (folder.resolve() / "handout/A/sheet-A.html").as_uri()


def typed(page):
    return [page.input_value(selector) for selector in ("#student", '[name="1a"]', '[name="1b"]')]


def sit(page, id, **answers):
    page.fill("#student", id)
    page.locator("#student").blur()
    fill_in(page, {label[1:]: text for label, text in answers.items()})


def test_the_next_student_starts_afresh_and_the_first_can_come_back(page, sheet):
    page.goto(sheet)
    sit(page, "s1", _1a="1, 2")
    page.reload()
    assert typed(page) == ["s1", "1, 2", ""]
    other = page.context.new_page()
    other.goto(sheet)
    assert typed(other) == ["", "", ""]
    sit(other, "s2", _1b="7")
    assert (typed(page), typed(other)) == (["s1", "1, 2", ""], ["s2", "", "7"])
    other.on("dialog", lambda dialog: dialog.accept())
    other.click("#afresh")
    assert typed(other) == ["", "", ""]
    sit(other, "s1", _1b="3")
    assert typed(other) == ["s1", "1, 2", "3"]
    page.wait_for_function("document.querySelector('[name=\"1b\"]').value === '3'")


def test_a_new_id_after_handing_in_does_not_take_the_answers(page, sheet):
    page.goto(sheet)
    sit(page, "s1", _1a="1, 2")
    page.click("#copy")
    sit(page, "s2")
    assert typed(page) == ["s2", "", ""]


def test_another_id_shows_only_its_own_work_unless_it_mends_a_slip(page, sheet):
    page.goto(sheet)
    sit(page, "s1", _1a="1, 2")
    sit(page, "s2", _1b="7")
    page.on("dialog", lambda dialog: dialog.accept())
    sit(page, "s1")
    assert typed(page) == ["s1", "1, 2", ""]
    sit(page, "s11")
    assert typed(page) == ["s11", "1, 2", ""]


def test_saved_and_copied_answers_tell_their_time_and_the_later_counts(page, sheet):
    key = read_json("week/key/A/answers.json")
    page.goto(sheet)
    sit(page, "张3", _1a="1, 2")
    with page.expect_download() as download:
        page.click("#save")
    assert download.value.suggested_filename == f"answers-张3-{key['sheet']}.json"
    assert "Saved" not in page.inner_text("#status")
    download.value.save_as("in/first.json")
    fill_in(page, key["answers"])
    page.click("#copy")
    Path("in/chat.txt").write_text(f"Hi! {page.input_value('#copied')} Bye", encoding="utf-8")
    examgen.grade_class("in", "week", out="g")
    assert grades("g") == {"张3": ("final", "7")}


def test_a_clock_that_is_put_back_does_not_make_older_work_count(page, sheet):
    page.goto(sheet)
    for year, answers in (
        (2090, {"1a": "1, 2"}),
        (2001, read_json("week/key/A/answers.json")["answers"]),
    ):
        page.clock.set_fixed_time(f"{year}-01-01T00:00:00Z")
        page.reload()
        sit(page, "s1")
        fill_in(page, answers)
        page.click("#copy")
        Path(f"{year}.txt").write_text(page.input_value("#copied"), encoding="utf-8")
    examgen.grade_class(["2001.txt", "2090.txt"], "week", out="g")
    assert grades("g") == {"s1": ("final", "7")}


def test_without_scripts_the_page_says_so(browser, page, sheet):
    plain = browser.new_context(java_script_enabled=False).new_page()
    for tab in (plain, page):
        tab.goto(sheet)
    assert (plain.is_visible("#no-scripts"), page.is_visible("#no-scripts")) == (True, False)
