"""One seed keeps a draft as it is, and gives another exam other numbers and items."""

import os
from pathlib import Path

import pytest

import examgen
from examgen.api.seeds import ExamName, secret_seed
from tests.support import read_json

BODY = '[[section]]\ntype = "choice"\ncount = 8\n[[problem]]\nquestion = "fisher-direction"\n'


def seed_of(file, title, term=""):
    Path(file).touch()
    return secret_seed("draft", ExamName(Path(file), title, term))


def paper(file, title, out, seed="draft", term="Autumn 2026"):
    Path(file).write_text(f'title = "{title}"\n[header]\nterm = "{term}"\n{BODY}', "utf-8")
    examgen.generate(exam=file, seed=seed, formats="html", out=out)
    record = read_json(Path(out, "key/record.json"))
    return record["seed"], [problem["given"] for problem in record["sheets"][0]["problems"]]


def test_a_final_is_not_the_midterm_again_and_its_long_seed_remakes_it_anywhere(monkeypatch):
    _, midterm = paper("midterm.toml", "Midterm", "a")
    long_seed, final = paper("final.toml", "Final", "b")
    _, next_year = paper("final.toml", "Final", "c", term="Autumn 2027")
    for other in (midterm, next_year):
        assert sum(given in other for given in final) < 3
        assert final[-1] != other[-1]
    assert paper("final.toml", "Final examination", "d") == (long_seed, final)
    monkeypatch.setenv("XDG_DATA_HOME", str(Path("another computer").resolve()))
    assert paper("copy.toml", "Renamed", "e", seed=long_seed) == (long_seed, final)


def test_a_draft_is_known_through_edits_copies_and_renaming():
    first = seed_of("a.toml", "Draft")
    assert seed_of("a.toml", "Final", "Autum 2026") == first
    assert seed_of("copy.toml", "Final", "2026–2027 学年第一学期") == first
    assert seed_of("a.toml", "Final exam", "二〇二六年秋") == first
    for file in ("a.toml", "copy.toml"):
        Path(file).unlink()
    assert seed_of("moved.toml", "Final exam", "26/27") == first
    assert seed_of("moved.toml", "期末考试") == first


def test_a_copy_that_gets_its_own_title_is_another_exam():
    midterm = seed_of("midterm.toml", "Midterm")
    assert seed_of("final.toml", "Midterm") == midterm
    final = seed_of("final.toml", "Final")
    assert midterm == seed_of("midterm.toml", "Midterm") != final
    assert seed_of("final.toml", "The final") == final


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (("Midterm exam", ""), ("Final exam", "")),
        (("模式识别期末考试", "2026"), ("模式识别期中测验", "2026")),
        (("期末考试", "2026–2027 学年第一学期"), ("期末考试", "2026–2027 学年第二学期")),
        (("Final", "Spring 2027"), ("Final", "Fall 2027")),
    ],
)
def test_a_file_rewritten_for_another_occasion_is_another_exam(before, after):
    first = seed_of("a.toml", *before)
    assert seed_of("a.toml", *after) != first == seed_of("a.toml", *before)


def test_a_chinese_title_makes_a_chinese_paper():
    paper("a.toml", "期末考试", "zh")
    examgen.generate(exam="a.toml", lang="en", formats="html", out="en")
    assert [read_json(f"{out}/key/record.json")["lang"] for out in ("zh", "en")] == ["zh", "en"]


def test_last_years_exam_can_still_be_made_after_this_years():
    undated = seed_of("a.toml", "Final")
    assert seed_of("a.toml", "Final", "Autumn 2026") == undated
    assert seed_of("a.toml", "Final", "Autumn 2027") != undated
    assert seed_of("a.toml", "Final: resit", "Autumn 2026") == undated


@pytest.mark.parametrize("damage", [b"", b"{}", b"[[1]]", b"\xff"])
def test_a_damaged_memory_is_begun_again(damage):
    first = seed_of("a.toml", "Final")
    (memory,) = Path(os.environ["XDG_DATA_HOME"]).glob("examgen/exams/*")
    memory.write_bytes(damage)
    assert seed_of("a.toml", "Final") == first


def test_with_nowhere_to_remember_a_new_title_keeps_the_draft():
    folder = Path(os.environ["XDG_DATA_HOME"], "examgen")
    folder.mkdir()
    (folder / "exams").touch()
    assert seed_of("a.toml", "Draft") == seed_of("a.toml", "Final")
