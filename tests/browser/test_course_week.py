"""A whole week of a served course, in real Chromium: an instructor at a desk, two students on phones."""

import os
import re
import time
from pathlib import Path
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.course.campus import EXAM, PASSWORD
from tests.course.served import Served
from tests.support import SAVERS, fill_in, read_csv

PHONE = {"viewport": {"width": 375, "height": 740}, "has_touch": True, "is_mobile": True}


class Week:
    def __init__(self, browser, lang):
        self.browser, self.lang, self.served, self.faults, self.contexts = (
            browser,
            lang,
            Served(),
            [],
            [],
        )
        roster = SAVERS["csv"]([["学号", "姓名"], ["00123", "Ann Lee"], ["00124", "张玥"]])
        self.served.start(f"--roster={roster}", is_first=True)
        self.teacher = self.device()
        self.teacher.goto(self.served.set_up_link)
        self.submit("main form", password=PASSWORD, again=PASSWORD)
        self.submit('[action="/teach/people/slips"]')
        self.look(self.teacher, "slips")
        texts = (
            self.teacher.locator(f".slip .{name}").all_inner_texts() for name in ("id", "code")
        )
        self.codes = dict(zip(*texts, strict=True))

    def device(self, **options):
        locale = {"en": "en-GB", "zh": "zh-CN"}[self.lang]
        self.contexts.append(
            self.browser.new_context(locale=locale, timezone_id="Asia/Shanghai", **options)
        )
        page = self.contexts[-1].new_page()
        page.on("dialog", lambda dialog: dialog.accept())
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", lambda m: "Security Policy" in m.text and self.faults.append(m.text))
        page.on("response", lambda r: r.status >= 500 and self.faults.append(r.url))
        return page

    def phone(self, id):
        """Signed in by the slip's QR code."""
        page = self.device(**PHONE)
        page.goto(f"{self.served.url}/sign-in#{urlencode({'id': id, 'code': self.codes[id]})}")
        page.wait_for_url("**/assignments")
        return page

    def submit(self, form, page=None, **boxes):
        page = page or self.teacher
        for name, text in boxes.items():
            page.locator(form).first.locator(f'[name="{name}"]').fill(text)
        with page.expect_navigation():
            page.locator(form).first.locator('button:not([type="button"])').first.click()

    def publish(self, **boxes):
        self.submit("#build", **boxes)
        self.look(self.teacher, "draft")
        self.submit('[action$="/publish"]')
        self.here = self.teacher.url
        return int(self.here.split("/")[-1])

    def begin(self, page):
        page.goto(f"{self.served.url}/assignments")
        self.look(page, "assignments")
        page.locator(".card").first.click()
        self.look(page, "front")
        self.submit('[action$="/start"]', page)

    def look(self, page, name):
        """Nothing is wider than the screen. With $EXAMGEN_PICTURES, a picture is kept there."""
        page.wait_for_load_state()
        assert (
            page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
        ), name
        if folder := os.environ.get("EXAMGEN_PICTURES"):
            page.screenshot(path=f"{folder}/{self.lang}-{name}.png", full_page=True)


@pytest.fixture(params=["en", "zh"])
def week(browser, request):
    week = Week(browser, request.param)
    yield week
    for context in week.contexts:
        context.close()
    week.served.kill()
    assert week.faults == []


def until_saved(page):
    page.wait_for_function("() => !waitingIn(key)")


def test_homework_from_the_slips_to_the_gradebook(week):
    teacher, url = week.teacher, week.served.url
    Path("exam.toml").write_text(EXAM, encoding="utf-8")
    teacher.goto(f"{url}/teach/new")
    teacher.set_input_files('[name="exam"]', "exam.toml")
    id = week.publish()
    ann, bo = week.phone("00123"), week.device(**PHONE)
    bo.goto(url)
    week.look(bo, "sign-in")
    week.submit("#sign-in", bo, id="124", code=week.codes["00124"].lower())

    week.begin(ann)
    key, first = week.served.key(id, "00123"), ann.locator('.part[data-label="1b"]')
    for typed, status in [("0.987", "wrong"), (key["1b"], "correct")]:
        fill_in(ann, {"1b": typed})
        first.locator("[data-check]").click()
        expect(first.locator(f".verdict.{status}")).to_be_visible()
        week.look(ann, f"homework-{status}")
    expect(first.locator("input").first).to_be_disabled()
    fill_in(
        ann,
        {label: text for label, text in key.items() if label != "1b"}
        | {"3a": "It follows the noise."},
    )
    ann.click("#hand-in")
    expect(ann.locator("#receipt")).to_be_visible()
    week.look(ann, "receipt")

    week.begin(bo)
    fill_in(bo, {"2a": "最近邻法", "3a": "因为方差大。"})
    until_saved(bo)
    teacher.reload()
    expect(teacher.locator(".tiles dd")).to_have_text(["0", "1", "1"])
    week.look(teacher, "overview")
    week.submit('[action$="/close"]')
    expect(bo.locator("#receipt")).to_be_visible(timeout=30_000)

    teacher.goto(f"{week.here}/written/3a")
    week.look(teacher, "written")
    for keys in ("12", "2"):
        teacher.keyboard.type(keys)
        with teacher.expect_navigation():
            teacher.keyboard.press("Enter")
        time.sleep(0.05)
    teacher.goto(f"{week.here}/reviews")
    week.look(teacher, "reviews")
    week.submit(".review form")
    teacher.goto(week.here)
    week.submit('[action$="/release"]')

    bo.reload()
    expect(bo.locator(".total b")).to_have_text("3")
    bo.locator('.fold:has([action$="/3a/appeal"]) summary').click()
    week.submit('[action$="/3a/appeal"]', bo, grounds="方差大正是过拟合的原因。")
    teacher.goto(f"{week.here}/reviews")
    week.look(teacher, "appeals")
    teacher.fill('[name="reply"]', "Too kind.")
    teacher.fill('[name="score"]', "9")
    teacher.click(".appeal button")
    expect(teacher.locator(".refusal")).to_contain_text("4")
    expect(teacher.locator('[name="reply"]')).to_have_value("Too kind.")
    week.look(teacher, "refusal")
    teacher.wait_for_timeout(700)  # or it is a double click
    week.submit(".appeal form", reply="Agreed, in part.", score="2")
    bo.reload()
    expect(bo.locator(".appeal")).to_contain_text("Agreed, in part.")
    week.look(bo, "feedback")

    teacher.goto(f"{url}/teach/gradebook")
    teacher.click("#paper summary")
    teacher.set_input_files(
        '[name="marks"]', SAVERS["xlsx"]([["学号", "成绩"], [123, 80], [124, 91]])
    )
    week.submit("#paper form", title="Midterm", out_of="100")
    with teacher.expect_download():
        teacher.click('[name="download"][value="xlsx"]')
    with teacher.expect_download(timeout=10_000) as download:  # at once, yet no double click
        teacher.click('[name="download"][value="csv"]')
    rows = read_csv(download.value.path())
    out_of = float(list(rows[0].values())[4]) - 100
    assert [(float(r["Week 1"]), r["Midterm"]) for r in rows] == [(out_of, "80"), (4, "91")]
    paths = ["", "/people", "/gradebook", "/weak-spots", "/log", "/settings", "/new"]
    paths += [
        f"/assignment/{id}{name}"
        for name in ("", "/report.html", "/student/2", "/written/3a?student=2")
    ]
    teacher.set_viewport_size(PHONE["viewport"])
    for path in paths:
        teacher.goto(f"{url}/teach{path}")
        week.look(teacher, "phone" + re.sub(r"\W", "-", path))


def test_a_quiz_through_a_lost_connection_a_restart_and_a_dead_phone(week):
    teacher, served = week.teacher, week.served
    teacher.goto(f"{served.url}/teach/new")
    teacher.check('[value="quiz"]')
    teacher.click('.topic:has([value="bayes-posterior"]) summary')
    teacher.check('[value="bayes-posterior"]')
    teacher.click('[data-sample="bayes-posterior"]')
    expect(teacher.locator(".sample .answer").first).to_be_visible()
    week.look(teacher, "build")
    id = week.publish(title="Quiz", minutes="10")
    ann, bo = week.phone("00123"), week.phone("00124")
    for page in (ann, bo):
        week.begin(page)
    expect(ann.locator("#clock")).to_have_text(re.compile(r"(10|9):\d\d"))
    first, second, *rest = ({label: text} for label, text in served.key(id, "00123").items())

    ann.context.set_offline(True)
    fill_in(ann, first)
    expect(ann.locator("#offline")).to_be_visible()
    week.look(ann, "quiz-offline")
    ann.context.set_offline(False)
    until_saved(ann)
    served.kill()
    fill_in(ann, second)
    served.start()
    until_saved(ann)

    teacher.goto(f"{week.here}/student/1")
    week.submit("#extension form", minutes="20")
    ann.evaluate("deliver()")
    expect(ann.locator("#clock")).to_have_text(re.compile(r"29:\d\d"))
    address = ann.url
    ann.close()
    laptop = week.device()
    laptop.goto(address)
    week.submit("#sign-in", laptop, id="00123", code=week.codes["00123"])
    for answer in rest:
        fill_in(laptop, answer)
    week.look(laptop, "quiz")
    laptop.click("#hand-in")
    expect(laptop.locator("#receipt")).to_be_visible()

    # A reset in mid-quiz: what was typed waits for its owner, through someone else's sign-in.
    teacher.goto(f"{served.url}/teach/people")
    teacher.click('button[name="for"][value="2"]')
    code = teacher.inner_text(".slip .code")
    label, text = next(iter(served.key(id, "00124").items()))
    bo.evaluate(
        "([label, text]) => setWaiting(key, { ...waiting(), answers: { [label]: text } }) ?? void deliver()",
        [label, text],
    )
    bo.wait_for_url("**/sign-in?*")
    for who, secret in [("00123", week.codes["00123"]), ("00124", code)]:
        bo.goto(f"{served.url}/sign-in")
        week.submit("#sign-in", bo, id=who, code=secret)
    bo.wait_for_function("() => !localStorage.length")
    teacher.goto(week.here)
    week.submit('[action$="/close"]')
    with served.site.reading() as desk:
        points = [part.points for part in desk.work(id).settings.parts]
    for _ in range(100):
        teacher.reload()
        if "–" not in teacher.inner_text("#students"):
            break
        time.sleep(0.2)
    expect(teacher.locator("#students td.number")).to_have_text(
        [f"{sum(points):g}", f"{points[0]:g}"]
    )
