"""A mock exam, in real Chromium against the real command."""

import re
import time

import pytest
from playwright.sync_api import expect

from tests.support import fill_in


@pytest.fixture
def tab(browser):
    """A page on which a server that is down is no fault."""
    context = browser.new_context()
    page = context.new_page()
    page.on("dialog", lambda dialog: dialog.accept())
    yield page
    context.close()


def begin(site, page, lang="en"):
    page.goto(f"{site.url}/exams?lang={lang}")
    page.select_option('[name="minutes"]', "15")
    page.dblclick("main button")
    expect(page.locator("#clock")).to_have_text(re.compile(r"(15|14):\d\d"))
    return site.exam_key()


def shorten(site, seconds):
    with site.history(writing=True) as history:
        history.log.connection.execute(
            "UPDATE exams SET minutes = (? - started) / 60.0", [time.time() + seconds]
        )


def exams(site):
    with site.history() as history:
        return history.log.exams()


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_it_survives_a_restart_opens_its_result_at_the_top_and_never_changes(site, tab, lang):
    key = begin(site, tab, lang)
    tab.request.post(f"{site.url}/exams")
    assert len(exams(site)) == 1
    fill_in(tab, dict(list(key.items())[1:]))
    site.stop()
    site.start()
    tab.reload()
    expect(tab.locator(".answer")).to_have_count(0)
    tab.locator(".part").last.scroll_into_view_if_needed()
    tab.click("#hand-in")
    expect(tab.locator(".verdict.correct")).to_have_count(len(key) - 1)
    expect(tab.locator(".total")).to_be_in_viewport()
    tab.goto(f"{site.url}/notebook")
    tab.click(".entries a")
    expect(tab.locator(".total")).to_be_visible()
    expect(tab.locator(".widget")).to_have_count(0)


def test_answers_typed_while_the_server_is_down_count_after_time_has_run_out(site, tab):
    key = begin(site, tab)
    site.stop()
    fill_in(tab, key)
    expect(tab.locator("#offline")).to_be_visible()
    tab.goto("about:blank")
    shorten(site, 0)
    site.start()
    assert exams(site)[0].finished
    tab.goto(f"{site.url}/exam/1")
    expect(tab.locator(".verdict.correct")).to_have_count(len(key))


def test_it_is_recorded_when_it_runs_out_with_its_tab_closed(site, tab):
    fill_in(tab, begin(site, tab))
    tab.wait_for_function("() => !waitingIn(key)")
    tab.close()
    shorten(site, 0.2)
    patience = time.monotonic() + 20
    while not exams(site)[0].finished and time.monotonic() < patience:
        time.sleep(0.1)
    with site.history() as history:
        assert {result.known for result in history.log.results()} == {1}


def test_a_half_typed_last_row_costs_none_of_the_rows_before_it(site, page):
    key = site.open_problem(page, question="perceptron-steps", level=2)
    page.evaluate("() => parts.forEach((part) => (part.open = true))")
    fill_in(page, key)
    page.locator("[data-add-row]").click()
    page.keyboard.type("2")
    page.evaluate("() => { send('finish') }")
    expect(page.locator("h1")).to_contain_text("All correct")
