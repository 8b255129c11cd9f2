"""Real Chromium on "Solve my problem"."""

import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect


@pytest.fixture
def url():
    command = ["-m", "examgen", "practice", "--no-browser", "--data", "data", "--port", "0"]
    with subprocess.Popen([sys.executable, *command], stdout=subprocess.PIPE, text=True) as server:
        yield re.search(r"http://127.0.0.1:\d+", server.stdout.readline())[0] + "/solve"
        server.kill()


def test_input_is_read_as_typed_and_outlasts_a_reload_and_a_change_of_language(url, page):
    page.set_viewport_size({"width": 375, "height": 720})
    page.goto(f"{url}?lang=en")
    page.select_option("#question", "mle-gaussian")
    samples = page.locator("#given-samples")
    samples.fill("2, 4, 4, 5")
    expect(page.locator("#given-samples-read")).to_contain_text("4 rows of 1")
    page.reload()
    expect(samples).to_have_value("2, 4, 4, 5")
    page.get_by_role("link", name="中文").click()
    page.get_by_role("button", name="求解").click()
    expect(page.locator('[data-step="mu"] .answer')).to_contain_text("3.75")
    page.get_by_role("link", name="English").click()
    expect(page.locator('[data-step="mu"] .answer')).to_contain_text("Result")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    samples.fill("1 2")
    expect(page.locator("#solution")).to_have_count(0)


def test_a_class_can_be_added_and_is_kept(url, page):
    page.goto(f"{url}?question=scatter-criteria&lang=en")
    page.get_by_role("button", name="Add another").click()
    for number, text in enumerate(["1 3", "4 6", "8 10"], 1):
        page.get_by_label(f"No. {number}").fill(text)
    page.reload()
    page.get_by_role("button", name="Work it out").click()
    expect(page.locator(".as-read .read-table", has_text="2 rows of 1")).to_have_count(3)


@pytest.mark.parametrize("faulty", ["1 2\n3", "1 2\n2 1"])
def test_an_error_is_in_sight_and_marks_only_its_own_box(url, page, faulty):
    page.set_viewport_size({"width": 375, "height": 520})
    page.goto(f"{url}?question=gaussian-quadratic&lang=en")
    page.fill("#given-means", "0 0\n2 2")
    page.fill("#given-priors", "0.5 0.5")
    page.get_by_label("No. 1").fill("1 0\n0 1")
    page.get_by_label("No. 2").fill(faulty)
    message = page.locator("#solve-givens .wrong")
    for _ in range(2):  # the second time, the address is the same and nothing is loaded
        page.get_by_role("button", name="Work it out").click()
        expect(page.get_by_label("No. 2")).to_be_focused()
        expect(message).to_contain_text("No. 2")
        expect(page.locator('[aria-invalid="true"]')).to_have_count(1)
        box = message.bounding_box()
        assert 0 < box["y"] < page.locator(".links").bounding_box()["y"] - box["height"]
    page.get_by_label("No. 1").fill("1 0\n0")
    expect(page.get_by_label("No. 1")).to_have_attribute("aria-invalid", "true")
    expect(page.locator('[aria-invalid="true"]')).to_have_count(1)


def test_results_say_what_they_mean(url, page):
    page.goto(f"{url}?question=gaussian-quadratic&lang=en&show=example")
    expect(page.locator(".answer", has_text="parabola")).to_have_count(1)
    page.goto(f"{url}?question=hierarchical&lang=en&show=example")
    expect(page.locator('[data-step="merges"] .answer th')).to_have_count(3)
    expect(page.locator('[data-step="clusters"] .answer')).to_contain_text("sample numbers")
