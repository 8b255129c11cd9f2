import json
import subprocess
import sys
from pathlib import Path

import pytest
from pypdf import PdfReader

import examgen
from tests.support import CORE, TESTS, read_json, write_json


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("level", [1, 2, 3])
def test_the_key_scores_full_marks_and_the_blank_none(cli, lang, level):
    cli("generate", *CORE, "--lang", lang, "--level", level, "--seed", 1, "--out", "out")
    assert sorted(path.name for path in Path("out/handout").iterdir()) == [
        "answers.json",
        "sheet.html",
        "sheet.pdf",
    ]
    assert sorted(path.name for path in Path("out/key").iterdir()) == [
        "answers.json",
        "key.html",
        "key.pdf",
        "record.json",
    ]
    full = json.loads(cli("grade", "out/key/answers.json", "--json").stdout)
    blank = json.loads(cli("grade", "out/handout/answers.json", "--json").stdout)
    assert full["score"] == full["out_of"] > 0 == blank["score"]
    assert {part["status"] for part in blank["parts"]} == {"blank"}
    assert list(full["parts"][0]) == [
        "label", "question", "step", "kind", "status", "score", "out_of", "read_as", "mistake", "feedback",
    ]  # fmt: skip


def test_a_seed_gives_the_same_problems_in_either_language_and_the_same_bytes_again():
    en, zh, again = (
        examgen.generate(seed=7, lang=lang).folder / "handout" for lang in ("en", "zh", "en")
    )
    assert read_json(en / "answers.json")["problems"] == read_json(zh / "answers.json")["problems"]
    assert (en / "sheet.pdf").read_bytes() == (again / "sheet.pdf").read_bytes()


def test_no_handout_holds_the_key():
    folder = examgen.generate(CORE, seed=3).folder
    long_answers = [
        text for text in read_json(folder / "key/answers.json")["answers"].values() if len(text) > 8
    ]
    sheet, key = (
        (folder / name).read_text(encoding="utf-8")
        for name in ("handout/sheet.html", "key/key.html")
    )
    assert long_answers
    assert not [text for text in long_answers if text in sheet]
    assert 'class="answer"' in key
    assert 'class="answer"' not in sheet


def test_the_pdf_is_a_paper_with_each_problem_whole_on_a_page():
    folder = examgen.generate(CORE, n=10, seed=2, formats="pdf").folder
    pages = [page.extract_text() for page in PdfReader(folder / "handout/sheet.pdf").pages]
    assert "Student ID" in pages[0]
    assert all(f"Page {n} of {len(pages)}" in text for n, text in enumerate(pages, 1))
    for number, problem in enumerate(read_json(folder / "handout/answers.json")["problems"], 1):
        (home,) = [
            text
            for text in pages
            if any(line.startswith(f"{number}. ") for line in text.split("\n"))
        ]
        assert all(label in home for label in problem["parts"])


def test_the_language_follows_the_locale(cli, monkeypatch):
    monkeypatch.setenv("LC_ALL", "zh_CN.UTF-8")
    assert "练习卷" in cli("generate", "--format", "html").stdout


def test_an_occupied_folder_is_refused_and_a_bare_run_gets_a_fresh_one(cli):
    cli("generate", "--format", "html")
    assert "sheet-2" in cli("generate", "--format", "html").stdout
    assert "not empty" in cli("generate", "--out", "output/sheet-1", status=1).stderr


def test_a_mistyped_id_gets_a_suggestion(cli):
    assert "Did you mean fisher-direction?" in cli("generate", "fischer-direction", status=1).stderr
    assert not Path("output").exists()


def test_bad_usage_exits_2(cli):
    assert "pdf, html" in cli("generate", "--format", "doc", status=2).stderr


def test_the_report_keeps_a_students_text_as_text(cli):
    answers = read_json(TESTS / "formats/1/practice-answers.json")
    answers["student"] = answers["answers"]["1b"] = "<script>alert(1)</script>\x1b[2J"
    write_json("answers.json", answers)
    shown = cli("grade", "answers.json", "--report", "report.html").stdout
    assert "Total: 39/40" in shown
    assert "\x1b" not in shown
    assert "<script>alert" not in Path("report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("source", ["out", "out/key", "out/handout/answers.json"])
def test_the_key_again_in_the_other_language(cli, source):
    cli("generate", *CORE, "--out", "out", "--format", "html")
    cli("key", source, "--lang", "zh", "--out", "again")
    assert (
        read_json("again/answers.json")["answers"] == read_json("out/key/answers.json")["answers"]
    )
    assert "参考答案" in PdfReader("again/key.pdf").pages[0].extract_text()


def test_the_shipped_example_grades():
    result = examgen.grade(TESTS.parent / "output/example/answers.json")
    assert {"correct", "carried", "wrong"} <= {part.status for part in result.parts}


@pytest.mark.parametrize("command", [["list"], ["generate", *CORE, "--format", "html"]])
def test_slow_libraries_are_not_imported_where_they_are_not_needed(command):
    run = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "examgen", *command],
        capture_output=True,
        text=True,
        check=True,
    )
    imported = {line.rpartition("|")[2].strip() for line in run.stderr.splitlines()}
    assert "click" in imported
    assert not imported & {"sympy", "numpy", "typst", "flask"}
