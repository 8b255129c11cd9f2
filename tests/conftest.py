import gc
import os
import shutil

import pytest
from click.testing import CliRunner
from hypothesis import settings

from examgen.cli import commands

gc.set_threshold(100_000)  # as the command does
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, tmp_path_factory, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.getbasetemp() / "cache"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path_factory.mktemp("data")))
    monkeypatch.setenv("LC_ALL", "C.UTF-8")


@pytest.fixture
def cli():
    """Runs a command, and checks its exit status and that it raised nothing."""

    def run(*arguments, status=0, input=None):
        result = CliRunner().invoke(
            commands, list(map(str, arguments)), input, catch_exceptions=False
        )
        assert result.exit_code == status, result.output
        return result

    return run


@pytest.fixture(scope="session")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome", "chrome", "msedge")
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            "no Chromium on PATH or in $CHROMIUM"
        )
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-quic"])


@pytest.fixture
def page(browser):
    """A page that fails its test on any console error or any request that leaves the machine."""
    context = browser.new_context()
    page, faults = context.new_page(), []
    local = ("file:", "data:", "blob:", "http://127.0.0.1:")
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("request", lambda request: request.url.startswith(local) or faults.append(request.url))
    yield page
    context.close()
    assert faults == []
