"""Working a problem, in real Chromium against the real command."""

import pytest
from playwright.sync_api import expect

import examgen
from examgen.questions.bank import open_bank
from tests.support import fill_in

BANK = open_bank()


def part(page, label):
    return page.locator(f'.part[data-label="{label}"]')


def enter(page, label, text):
    part(page, label).locator("summary").first.click()
    fill_in(page, {label: text})
    with page.expect_response("**/check"):
        part(page, label).locator('[data-action="check"]').click()
    page.evaluate("() => queue")


def attempts(site):
    with site.history() as history:
        return len(history.log.attempts(1))


@pytest.mark.parametrize(("lang", "ended"), [("en", "Finished"), ("zh", "本题已结束")])
def test_a_first_visit_and_a_whole_round_by_keyboard_at_phone_width(site, page, lang, ended):
    page.set_viewport_size({"width": 360, "height": 720})
    page.goto(site.url)
    page.check(f'[name="lang"][value="{lang}"]')
    page.press("main button", "Enter")
    page.locator("summary").nth(1).press("Enter")
    page.locator('details [value="bayes-posterior"]').press("Enter")
    page.wait_for_url("**/problem/1")
    key = site.key(1)

    part(page, "1a").locator("input").press_sequentially("1/2，√2")
    expect(part(page, "1a").locator(".reading")).to_contain_text("1.414")
    page.keyboard.press("Enter")
    expect(part(page, "1a").locator(".verdict.wrong")).to_be_visible()
    for stage in ("hint", "method", "example"):
        part(page, "1a").locator(f'[data-stage="{stage}"]').press("Enter")
    part(page, "1a").locator(".help summary").press("Enter")
    page.press('[data-stage="answer"]', "Enter")
    expect(part(page, "1a").locator('[data-action="next"]')).to_be_visible()
    part(page, "1a").locator('[data-action="next"]').press("Enter")
    for label in list(key)[1:]:
        expect(part(page, label).locator("input")).to_be_focused()
        expect(page.locator(".part[open]")).to_have_count(1)
        page.keyboard.type(key[label] + "\n")
    expect(page.locator("h1")).to_contain_text(ended)
    expect(page.locator(".total")).to_have_text("5 / 7")

    for path in ("/", "/problem/1", "/progress", "/exams", "/solve", "/course", "/notebook"):
        page.goto(site.url + path)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, path
        unlabelled = """[...document.querySelectorAll('input:not([type=hidden]), select, textarea')]
            .filter(e => !e.labels.length && !e.matches('[aria-label], [aria-labelledby]')).length"""
        assert page.evaluate(unlabelled) == 0, path
    expect(page.locator("[formaction]")).to_have_count(1)


def test_a_verdict_stands_only_under_the_answer_that_it_is_for(site, page):
    key = site.open_problem(page, question="bayes-posterior", level=1)
    enter(page, "1a", "(0.123, 0.234)")
    enter(page, "1b", "0.357")
    expect(part(page, "1b").locator(".tag")).to_have_text("carried")
    enter(page, "1a", key["1a"])
    expect(part(page, "1b").locator(".tag")).to_have_text("to update")
    part(page, "1a").locator("summary").first.click()
    with page.expect_response("**/keep"):
        fill_in(page, {"1a": "(1, 1)"})
    page.reload()
    expect(part(page, "1a").locator("input")).to_have_value("(1, 1)")
    expect(page.locator(".correct, .carried")).to_have_count(0)


def test_a_reload_that_overtakes_the_save_loses_nothing(site, page):
    site.open_problem(page, question="bayes-posterior", level=1)
    page.route("**/keep", lambda route: None)
    fill_in(page, {"1a": "(1, 2)"})
    page.reload()
    expect(part(page, "1a").locator("input")).to_have_value("(1, 2)")


def test_enter_in_a_half_filled_grid_moves_on_and_costs_nothing(site, page):
    site.open_problem(page, question="fisher-direction", level=2)
    part(page, "1c").locator("summary").first.click()
    cells = part(page, "1c").locator("input")
    cells.first.press_sequentially("1\n")
    expect(cells.nth(1)).to_be_focused()
    part(page, "1c").locator('[data-action="check"]').click()
    expect(part(page, "1c").locator(".checked")).to_contain_text("did not cost")
    assert attempts(site) == 0
    cells.nth(1).press_sequentially("2\n3\n4\n")
    expect(part(page, "1c").locator(".checked")).to_contain_text("Attempt 1")


def test_enter_during_composition_does_not_check(site, page):
    site.open_problem(page, question="bayes-posterior", level=1)
    part(page, "1a").locator("input").fill("0.1, 0.")
    keyboard = page.context.new_cdp_session(page)
    keyboard.send("Input.imeSetComposition", {"text": "2", "selectionStart": 1, "selectionEnd": 1})
    page.keyboard.press("Enter")
    keyboard.send("Input.insertText", {"text": "2"})
    # Safari ends the composition first.
    part(page, "1a").locator("input").dispatch_event("keydown", {"key": "Enter", "keyCode": 229})
    page.evaluate("() => queue")
    assert attempts(site) == 0
    page.keyboard.press("Enter")
    expect(part(page, "1a").locator(".checked")).to_contain_text("Attempt 1")


@pytest.mark.thorough
@pytest.mark.parametrize("topic", BANK.topics)
def test_every_question_reaches_full_marks_through_its_widgets(site, page, topic):
    for id in BANK.ids_in(topic):
        for level in _levels_with_new_widgets(BANK[id]):
            key = site.open_problem(page, question=id, level=level)
            page.evaluate("() => parts.forEach((part) => (part.open = true))")
            fill_in(page, key)
            ending = "to self-mark" if page.locator("textarea").count() else "All correct"
            page.evaluate("() => { send('finish') }")
            expect(page.locator("header"), f"{id} level {level}").to_contain_text(ending)


def _levels_with_new_widgets(question):
    """The highest, and any other that asks a kind of answer that those do not."""
    seen = set()
    for level in reversed(question.levels):
        kinds = {type(step.kind) for step in question.steps.values() if level in step.levels}
        if level == question.levels[-1] or not kinds <= seen:
            yield level
        seen |= kinds


def test_what_is_too_wide_for_a_phone_wraps_shrinks_or_can_be_scrolled(page):
    folder = examgen.generate(["linear", "features"], formats="html", seed=1, level=3).folder
    page.set_viewport_size({"width": 375, "height": 720})
    page.goto((folder.resolve() / "key/key.html").as_uri())
    page.evaluate("document.fonts.ready")
    wide = page.evaluate(
        """[...document.querySelectorAll('.display, p')].filter(e => e.scrollWidth > e.clientWidth + 1)
        .map(e => e.tabIndex === 0 && getComputedStyle(e).backgroundImage.includes('gradient'))"""
    )
    assert all(wide)
    assert len(wide) < page.locator(".display").count() / 4
    assert page.evaluate("document.documentElement.scrollWidth") <= 375


def test_a_wide_grid_of_digits_fits_a_phone(site, page):
    page.set_viewport_size({"width": 375, "height": 720})
    site.open_problem(page, question="edit-distance", level=3)
    grid = part(page, "1a").locator(".scroll:has(.cells)")
    assert grid.evaluate("e => e.scrollWidth - e.clientWidth") == 0
