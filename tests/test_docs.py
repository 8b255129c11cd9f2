"""Runs every command and code example in the docs, each page from top to bottom in its own folder.

The README's two set-up commands are run by .ci/run instead.
"""

import re
import runpy
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from waitress.server import BaseWSGIServer

from tests.support import SAVERS, TESTS

ROOT = TESTS.parent
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
BLOCK = re.compile(r"(?:`([\w/.]+)`[^`\n]*(?:`[^`\n]*`[^`\n]*)?\n\n)?```(\w+)\n(.*?)```", re.DOTALL)


def blocks(page):
    return BLOCK.findall(page.read_text(encoding="utf-8"))


def block_of(name, language):
    return next(code for _, kind, code in blocks(ROOT / "docs" / name) if kind == language)


@pytest.fixture
def users_files(monkeypatch, tmp_path):
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path / "data")
    monkeypatch.setattr("webbrowser.open", lambda url: None)
    monkeypatch.setattr(BaseWSGIServer, "run", BaseWSGIServer.close)
    shutil.copytree(ROOT / "output/example", "output/example")
    shutil.copytree(ROOT / "examples", "examples")
    Path("mine").mkdir()
    SAVERS["csv"]([["id", "name"], ["00123", "Ann"], ["00124", "Bo"]], "roster")
    SAVERS["csv"]([["id", "name"], ["00125", "Cy"]], "late")
    Path("exam.toml").write_text(block_of("exams.md", "toml"), encoding="utf-8")


def run_line(cli, line):
    _, *words = shlex.split(line, comments=True)
    if "submissions.zip" in words:
        shutil.make_archive("submissions", "zip", words[words.index("--key") + 1])
        shutil.copytree("week2/key/00124", "late-work")
        cli("grade", "late-work", "--key", "week2", "--out", "week1-grades")
    if ">" in words:
        Path(words[-1]).write_text(cli(*words[:-2]).stdout, encoding="utf-8")
    else:
        cli(*words)


RUNNABLE = [
    page
    for page in PAGES
    if re.search(r"^examgen |^```python", page.read_text(encoding="utf-8"), re.M)
]


@pytest.mark.parametrize("page", RUNNABLE, ids=lambda page: page.name)
def test_the_examples_run(cli, users_files, page):
    ran = 0
    for file, language, code in blocks(page):
        if "/" in file and language in ("python", "jinja"):
            Path(file).parent.mkdir(parents=True, exist_ok=True)
            Path(file).write_text(code, encoding="utf-8")
        elif language == "python":
            exec(code, {})
            ran += 1
        elif language == "toml" and page.name == "instructor.zh.md":
            Path("exam.toml").write_text(code, encoding="utf-8")
        elif language == "csv":
            Path("week2/key/overrides.csv").write_text(code, encoding="utf-8")
        for line in re.findall(r"^examgen .*", code, re.M) if language == "sh" else []:
            run_line(cli, line)
            ran += 1
    assert ran


def test_the_concept_pool_example_loads(cli):
    Path("mine/pool").mkdir(parents=True)
    Path("mine/pool/items.toml").write_text(
        block_of("question-reference.md", "toml"), encoding="utf-8"
    )
    assert "Made a practice sheet" in cli("generate", "pool", "--questions", "mine").stdout


def test_the_new_kind_and_format_work_in_a_copy_of_the_package():
    for package in ("examgen", "question_templates", "solvers"):
        shutil.copytree(ROOT / package, package)
    kind, kind_tried, writer, entry, writer_tried = blocks(ROOT / "docs/extending.md")
    for file, _, code in (kind, writer):
        Path(file).write_text(code, encoding="utf-8")
    for file, line in [
        ("answers/kinds/__init__.py", "from examgen.answers.kinds.angles import Angle"),
        ("rendering/formats.py", f"WRITERS |= {{{entry[2]}}}"),
    ]:
        with Path("examgen", file).open("a", encoding="utf-8") as module:
            print(line, file=module)
    subprocess.run([sys.executable, "-c", kind_tried[2] + writer_tried[2]], check=True)


def test_every_picture_is_used_and_small():
    text = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    for picture in (ROOT / "docs/images").iterdir():
        assert f"images/{picture.name})" in text
        assert picture.stat().st_size < 200_000


def test_the_catalogue_is_up_to_date():
    made = runpy.run_path(str(ROOT / "docs/make_catalogue.py"))["catalogue"]()
    assert made == (ROOT / "docs/catalogue.md").read_text(encoding="utf-8")


def test_both_readmes_have_the_same_set_up():
    def set_up(name):
        text = (ROOT / name).read_text(encoding="utf-8").replace(" --lang zh", "")
        return re.findall(r"^py(?:thon3)? .*", text, re.M)

    assert len(set_up("README.md")) == 4
    assert set_up("README.md") == set_up("README.zh.md")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(
        r"\]\(([^)#:]*)(?:#([\w-]+))?\)", re.sub(r"`!.*?`", "", page.read_text(encoding="utf-8"))
    ):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
