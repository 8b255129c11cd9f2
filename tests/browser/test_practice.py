"""Real Chromium against the real command."""

import re
import subprocess
import sys
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect

from examgen.practice.history import history_file, open_history
from examgen.questions.bank import open_bank
from tests.support import fill_in

BANK = open_bank()


class Site:
    port = 0

    def start(self):
        command = [
            "-m",
            "examgen",
            "practice",
            "--no-browser",
            "--data",
            "data",
            "--port",
            str(self.port),
        ]
        self.process = subprocess.Popen(
            [sys.executable, *command], stdout=subprocess.PIPE, text=True
        )
        self.url, self.port = re.search(
            r"(http://127.0.0.1:(\d+))", self.process.stdout.readline()
        ).groups()

    def stop(self):
        self.process.kill()
        self.process.communicate()

    def keys(self, query, *values):
        with open_history(history_file(Path("data")), BANK, time.time()) as history:
            problems = [history.problem(row[0]) for row in history.rows(query, *values)]
        return {label: text for problem in problems for label, text in problem.key_texts().items()}

    def key_of(self, page):
        page.wait_for_url("**/problem/*")
        return self.keys("SELECT id FROM problems WHERE id = ?", int(page.url.split("/")[-1]))


@pytest.fixture
def site():
    site = Site()
    site.start()
    yield site
    site.stop()


def part(page, label):
    return page.locator(f'.part[data-label="{label}"]')


@pytest.mark.parametrize(("lang", "correct"), [("en", "correct"), ("zh", "正确")])
def test_a_whole_round_by_keyboard_at_phone_width(site, page, lang, correct):
    page.set_viewport_size({"width": 360, "height": 720})
    page.goto(f"{site.url}/?lang={lang}")
    page.locator("summary").nth(1).press("Enter")
    page.locator('details [value="bayes-posterior"]').press("Enter")
    key = site.key_of(page)

    part(page, "1a").locator("input").press_sequentially("1/2，√2")
    expect(part(page, "1a").locator(".reading")).to_contain_text("1.414")
    page.keyboard.press("Enter")
    expect(part(page, "1a").locator(".verdict.wrong")).to_be_visible()
    for name, shows in (("hint", ".hint"), ("working", ".answer")):
        part(page, "1a").locator(f'[data-action="{name}"]').press("Enter")
        expect(part(page, "1a").locator(shows)).to_be_visible()
    for label in list(key)[1:]:
        part(page, label).locator("input").press_sequentially(key[label])
        page.keyboard.press("Enter")
        expect(part(page, label).locator(".verdict b")).to_have_text(correct)
    page.reload()
    expect(page.locator(".verdict.correct")).to_have_count(4)
    expect(part(page, "1b").locator("input")).to_have_value(key["1b"])

    first = page.url
    page.locator('button[value="bayes-posterior"]').press("Enter")
    expect(page).not_to_have_url(first)
    for path in ("/", "/problem/1", "/progress", "/exams", "/solve", "/notebook"):
        page.goto(site.url + path)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, path
        unlabelled = """[...document.querySelectorAll('input, select, textarea')]
            .filter(e => !e.labels.length && !e.matches('[aria-label], [aria-labelledby]')).length"""
        assert page.evaluate(unlabelled) == 0, path
    expect(page.locator("[formaction]")).to_have_count(1)


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_a_mock_exam_survives_a_reload_and_a_restart(site, page, lang):
    page.goto(f"{site.url}/exams?lang={lang}")
    page.select_option('[name="minutes"]', "30")
    page.click("main button")
    expect(page.locator("#clock")).to_have_text(re.compile(r"(30|29):\d\d"))
    key = site.keys("SELECT id FROM problems WHERE exam = 1")
    fill_in(page, key)
    page.wait_for_function("() => unsaved.size === 0")
    page.evaluate("() => queue")
    site.stop()
    site.start()
    page.reload()
    expect(page.locator(".answer")).to_have_count(0)
    page.on("dialog", lambda dialog: dialog.accept())
    page.click("#hand-in")
    expect(page.locator(".verdict.correct")).to_have_count(len(key))


@pytest.mark.parametrize("topic", BANK.topics)
def test_every_question_reaches_full_marks_through_its_widgets(site, page, topic):
    for id in BANK.ids_in(topic):
        for level in BANK[id].levels:
            started = page.request.post(f"{site.url}/start", form={"question": id, "level": level})
            page.goto(started.url)
            key = site.key_of(page)
            fill_in(page, key)
            page.evaluate(
                """() => document.querySelectorAll('[data-action="check"]').forEach(b => b.click())"""
            )
            expect(page.locator(".verdict.correct"), f"{id} level {level}").to_have_count(len(key))
