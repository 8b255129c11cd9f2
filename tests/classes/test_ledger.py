"""A folder of grades only ever gains, whatever is graded into it and however a run ends."""

import os
import shutil
import sqlite3
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

import examgen
from tests.support import SAVERS, TESTS, grades, read_csv, read_json, write_json

FULL = ("final", "20")
INTO = ("--key", "key", "--out", "g")


def contents(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def variant_of(source, name, saved=None, **answers):
    document = read_json(source)
    document["answers"] |= {label[1:]: typed for label, typed in answers.items()}
    Path(name).parent.mkdir(exist_ok=True)
    write_json(name, document | ({"saved": saved} if saved else {}))


@pytest.fixture
def week(cli, case):
    case("regrade-erases")
    cli("grade", "s", *INTO)


def test_a_late_file_adds_to_the_week_and_touches_nobody_else(cli, week):
    pages = {path: path.stat().st_mtime_ns for path in Path("g/feedback").iterdir()}
    shutil.rmtree("s")
    cli("grade", "late", *INTO)
    assert grades("g") == dict.fromkeys(["00123", "00124", "00125"], FULL)
    assert {path: path.stat().st_mtime_ns for path in pages} == pages


def test_another_weeks_record_is_refused(cli, case):
    case("override-carries-over")
    cli("grade", "s", *INTO)
    shutil.copy("ov.csv", "g/overrides.csv")
    before = contents("g")
    assert "another record" in cli("grade", "s3", "--key", "key3", "--out", "g", status=1).stderr
    assert contents("g") == before


def test_the_latest_file_counts_even_if_it_is_graded_first(cli, week):
    variant_of("late/c.json", "new.json", "2027-01-04T10:00:00+08:00", _1c="2")
    variant_of("late/c.json", "old.json", "2027-01-04T01:59:00Z")
    for file in ("new.json", "old.json"):
        cli("grade", file, *INTO)
    row = read_csv("g/gradebook.csv")[2]
    assert (row["total"], "latest of 2" in row["note"]) == ("19", True)
    assert [row["file"] for row in read_csv("g/not-graded.csv")] == ["old.json"]


def test_a_file_that_is_passed_over_is_named_once(cli, week):
    variant_of("late/c.json", "in/old.json", "2026-01-04T10:00:00Z", _1c="2")
    cli("grade", "in", *INTO)
    variant_of("late/c.json", "in/new.json", "2026-01-04T11:00:00Z")
    assert ["old.json" in cli("grade", "in", *INTO).stderr for _ in range(2)] == [True, False]
    assert [row["file"] for row in read_csv("g/not-graded.csv")] == ["in/old.json"]


def test_files_without_times_conflict_until_one_is_given_alone(cli, week):
    variant_of("s/a.json", "late/a2.json", _1c="2")
    for _ in range(2):
        cli("grade", "late", *INTO)
        assert grades("g")["00123"] == ("conflict", "")
    assert not Path("g/feedback/00123.html").exists()
    cli("grade", "late/a2.json", *INTO)
    cli("grade", "s", "late", *INTO)
    assert grades("g")["00123"] == ("final", "19")
    cli("grade", "s/a.json", *INTO)
    assert grades("g")["00123"] == FULL


def test_removing_one_of_two_files_settles_a_conflict(cli, week):
    variant_of("s/a.json", "s/a2.json", _1c="2")
    cli("grade", "s", *INTO)
    Path("s/a.json").unlink()
    cli("grade", "s", *INTO)
    assert grades("g")["00123"] == ("final", "19")


def test_a_corrected_spreadsheet_replaces_its_own_rows(cli, week):
    for rows in ([["00125", "2"], ["00126", "7"]], [["00125", "1"], ["00126", "7"]]):
        cli("grade", SAVERS["xlsx"]([["id", "1c"], *rows]), *INTO)
    assert grades("g")["00125"] == ("final", "1")
    Path("ids.csv").write_text("id,1d\n00123,2\n00125,1\n")
    cli("grade", "ids.csv", "--key", "key", "--out", "h")
    Path("ids.csv").write_text("id,1d\n00123,2\n00126,1\n")
    assert "00125" in cli("grade", "ids.csv", "--key", "key", "--out", "h").stderr
    assert list(grades("h")) == ["00123", "00126"]


def test_a_form_used_again_for_the_next_pile_keeps_the_first_until_it_is_void(cli, week):
    for id in ("00125", "00126"):
        Path("pile.csv").write_text(f"id,1d\n{id},1\n")
        said = cli("grade", "pile.csv", *INTO).stderr
    assert {"00125", "00126"} <= grades("g").keys()
    assert "00125" in said
    for _ in range(2):
        assert overriding(cli, ["00125", "student", "void", "", ""])["00125"]["status"] == "missing"
    assert overriding(cli)["00125"]["status"] != "missing"


def test_an_override_for_an_earlier_file_goes_back_to_review(cli, week):
    variant_of("late/c.json", "late/1.json", "2027-01-04T10:00:00Z", _1d="a or b")
    cli("grade", "late/1.json", *INTO)
    assert overriding(cli, ["00125", "1d", "", "99", "paper"])["00125"]["status"] == "final"
    variant_of("late/c.json", "late/2.json", "2027-01-04T11:00:00Z")
    cli("grade", "late/2.json", *INTO)
    assert grades("g")["00125"][0] == "provisional"
    assert overriding(cli, ["00125", "1d", "", "99", "still"])["00125"]["status"] == "final"


def test_a_students_own_row_outranks_a_problem_set_for_everyone(cli, week):
    rows = overriding(cli, ["*", "1", "10", "", ""], ["00123", "1c", "0", "", "copied"])
    assert (rows["00123"]["total"], rows["00124"]["total"]) == ("19", "20")


def test_without_a_roster_an_id_without_its_zeros_is_the_same_student(cli):
    examgen.generate("bayes-posterior", versions="A", formats="html", out="w")
    for hour, id in ((10, "00123"), (11, "１２３")):
        document = read_json("w/key/A/answers.json") | {"student": id}
        document["answers"] |= {"1a": ""} if hour == 11 else {}
        write_json("a.json", document | {"saved": f"2027-01-04T{hour}:00:00Z"})
        cli("grade", "a.json", "--key", "w", "--out", "g")
    ((id, (_, total)),) = grades("g").items()
    assert id == "00123"
    assert float(total) < 7


def overriding(cli, *rows, file="key/overrides"):
    table = SAVERS["csv"]([["student", "part", "score", "reading", "reason"], *rows], file)
    cli("grade", *INTO, *(["--overrides", table] if "/" not in file else []))
    return {row["student"]: row for row in read_csv("g/gradebook.csv")}


def test_overrides_of_problems_totals_lateness_and_void_parts(cli, week):
    rows = overriding(
        cli,
        ["*", "1c", "void", "", "misprint"],
        ["123", "2", "4"],
        ["00123", "late", "10%", "", "two days"],
        ["00124", "late", "-2"],
        ["00126", "total", "12", "", "oral resit"],
    )
    assert [(r["total"], r["out_of"], r["1c"]) for r in rows.values()] == [
        ("11.7", "19", ""),
        ("17", "19", ""),
        ("", "19", ""),
        ("12", "19", ""),
    ]
    page = Path("g/feedback/00123.html").read_text("utf-8")
    assert all(said in page for said in ("<b>11.7</b> / 19", "two days", "misprint"))
    assert examgen.grade("s/a.json", key="key").score == 11.7
    assert overriding(cli)["00123"]["total"] == "20"
    assert not Path("g/feedback/00126.html").exists()


def test_a_named_tables_decisions_outlast_a_run_without_it_and_are_kept_apart(cli, week):
    overriding(cli, ["00123", "1c", "0", "", "copied"], file="appeals")
    cli("grade", "s", "late", *INTO)
    assert grades("g")["00123"] == ("final", "19")
    ledger = sqlite3.connect("g/ledger.sqlite3")
    assert ledger.execute("SELECT DISTINCT score FROM marks WHERE label = '1c'").fetchall() == [
        (1,)
    ]
    assert ledger.execute("SELECT reason, at > 0 FROM decisions").fetchall() == [("copied", 1)]


def test_one_override_does_not_settle_another_parts_review(cli, case):
    case("override-hides-review")
    cli("grade", "s", *INTO, "--overrides", "ov.csv")
    assert [row["part"] for row in read_csv("g/review.csv")] == ["2c"]


@pytest.mark.parametrize("how", ["lock file", "refused move"])
def test_an_open_gradebook_changes_nothing(cli, week, monkeypatch, how):
    replace = Path.replace

    def refusing(source, target):
        if source == Path("g/gradebook.xlsx"):
            raise PermissionError(13, "The file is in use")
        return replace(source, target)

    if how == "lock file":
        Path("g/~$gradebook.xlsx").touch()
    else:
        monkeypatch.setattr(Path, "replace", refusing)
    before = contents("g")
    assert "gradebook.xlsx" in cli("grade", "late", *INTO, status=1).stderr
    assert contents("g") == before


def test_a_folder_without_a_ledger_keeps_its_students(cli, case):
    case("regrade-erases")
    shutil.copytree(TESTS / "formats/1/graded", "g")
    earlier, pages = grades("g"), contents("g/feedback")
    assert earlier == {"00123": ("provisional", "16"), "00124": FULL}
    other = examgen.generate(
        ["bayes-risk", "fisher-direction"],
        roster=SAVERS["csv"]([["id"], ["00123"], ["00124"], ["00125"], ["00126"]]),
        formats="html",
    )
    assert (
        "another record"
        in cli("grade", "late", "--key", other.folder, "--out", "g", status=1).stderr
    )
    cli("grade", "late", *INTO)
    assert grades("g") == earlier | {"00125": FULL}
    assert pages.items() <= contents("g/feedback").items()
    assert [row["file"] for row in read_csv("g/not-graded.csv")] == ["c.txt"]
    cli("grade", "s", *INTO)
    assert grades("g")["00123"] == FULL


def test_a_refused_run_after_a_killed_one_still_changes_nothing(cli, week):
    Path("g/.examgen-0000.part").mkdir()
    Path("g/~$gradebook.xlsx").touch()
    cli("grade", "late", *INTO, status=1)
    cli("gradebook", "g", "--out", "term.csv")
    assert read_csv("term.csv")[2]["status"] == "missing"


# Dies as kill -9 would, at the given count of file operations.
_DYING = """
import os, sys
from examgen.api.class_grading import grade_class
left = int(sys.argv[1])
def hook(event, arguments):
    global left
    if event in ("os.rename", "os.mkdir", "os.remove", "os.rmdir", "sqlite3.connect") or (
        event == "open" and ".part" in str(arguments[0])
    ):
        if (left := left - 1) == 0:
            os._exit(9)
sys.addaudithook(hook)
grade_class(sys.argv[2:], "key", out="g")
"""


def outcome(folder):
    return {
        path.relative_to(folder): data
        for path, data in contents(folder).items()
        if path.suffix in (".csv", ".html")
    }


@pytest.mark.parametrize("seed", range(int(os.environ.get("EXAMGEN_FUZZ", "4"))))
def test_any_order_and_batching_with_kills_and_races_ends_in_the_same_grades(case, seed):
    case("regrade-erases")
    variant_of("s/a.json", "in/a1.json", "2027-01-04T08:00:00Z", _1c="2")
    variant_of("s/a.json", "in/a2.json", "2027-01-04T09:00:00Z", _1d="what")
    variant_of("s/b.json", "in/b1.json")
    variant_of("s/b.json", "in/b2.json", _1c="2")
    variant_of("late/c.json", "in/c.json")
    variant_of("late/c.json", "in/c again.json")
    Path("in/broken.json").write_text("{")
    files, rng = sorted(map(str, Path("in").iterdir())), Random(seed)
    examgen.grade_class(files, "key", out="whole")

    def start(batch, lasting=-1):
        return subprocess.Popen([sys.executable, "-c", _DYING, str(lasting), *batch])

    rng.shuffle(files)
    first, second = sorted(rng.sample(range(1, len(files)), 2))
    batches = [files[:first], files[first:second], files[second:]]
    for batch in batches:
        if start(batch, lasting=rng.randint(1, 40)).wait():
            batch.append("in/broken.json")  # naming one conflicting file alone would choose it
        else:
            batch.clear()
    assert [run.wait() for run in [start(batch) for batch in batches]] == [0, 0, 0]
    assert outcome("g") == outcome("whole")
    assert [path.name for path in Path("g").glob(".*")] == []
