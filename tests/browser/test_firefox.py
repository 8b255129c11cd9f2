"""The main path in real Firefox, which Playwright cannot drive as a system installs it."""

import os
import shutil
import socket
import subprocess
from pathlib import Path

import pytest
from marionette_driver import By, Wait, errors, keys
from marionette_driver.marionette import Marionette

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")


@pytest.fixture
def firefox():
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no Firefox on PATH")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    Path("profile").mkdir()
    Path("profile/user.js").write_text(f'user_pref("marionette.port", {port});')
    command = [path, "--headless", "--marionette", "--no-remote", "--profile", "profile"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            driver = Marionette("127.0.0.1", port=port)
            driver.raise_for_port(timeout=60)
            driver.start_session()
            yield driver
        finally:
            process.terminate()


def test_a_first_visit_a_problem_and_an_exam(site, firefox):
    def find(selector):
        def shown(_):
            return next(
                (e for e in firefox.find_elements(By.CSS_SELECTOR, selector) if e.is_displayed()),
                None,
            )

        return Wait(firefox, timeout=30, ignored_exceptions=errors.MarionetteException).until(shown)

    firefox.navigate(site.url)
    find("main button").click()
    find(".topic:nth-of-type(2) summary").click()
    find('details [value="bayes-posterior"]').click()
    find("#work")
    for label, text in site.key(1).items():
        find(f'.part[open] [name="{label}"]').send_keys(text + keys.Keys.ENTER)
    assert find(".total").text == "7 / 7"

    firefox.navigate(f"{site.url}/exams")
    find("main button").click()
    box = find(".widget > input")
    box.send_keys(site.exam_key()[box.get_attribute("name")])
    find("#hand-in").click()
    firefox.switch_to_alert().accept()
    assert find(".verdict.correct b").text.lower() == "correct"
