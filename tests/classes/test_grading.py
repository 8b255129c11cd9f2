"""A class of 120, with the mess that real submissions bring."""

import datetime
import json
import shutil
import zipfile
from pathlib import Path
from random import Random

import numpy as np
import openpyxl
import pytest
from scipy.stats import pearsonr

import examgen
from examgen.classes.statistics import item_statistics, reliability
from examgen.questions.bank import open_bank
from tests.support import CORE, SAVERS, SECRET_SEED, read_csv, read_json, write_json

IDS = [f"{n:05}" for n in range(120, 0, -1)]


class GbkName(zipfile.ZipInfo):
    """As Chinese Windows writes a name: in GBK, with no flag to say so."""

    def _encodeFilenameFlags(self):
        return self.filename.encode("gbk"), self.flag_bits & ~0x800


def key_of(folder, id):
    return read_json(Path(folder) / "key" / id / "answers.json")


def test_a_messy_class_gets_the_totals_that_are_known_for_it(cli):
    names = {id: f"学生{id}" for id in IDS} | {IDS[0]: "=HYPERLINK(1)"}
    roster = SAVERS["csv-gbk"]([["选课名单"], ["学号", "姓名"], *names.items()])
    cli(
        "generate",
        *CORE,
        "--roster",
        roster,
        "--seed",
        SECRET_SEED,
        "--format",
        "html",
        "--out",
        "week",
    )
    other = examgen.generate(
        CORE, roster=SAVERS["csv"]([["id"], [IDS[5]]], "o"), formats="html"
    ).folder
    problems = read_json("week/key/record.json")["sheets"][0]["problems"]
    points = {
        label: part["points"] for problem in problems for label, part in problem["parts"].items()
    }

    rng, files, known = Random(0), {}, {}
    for id in IDS:
        document = key_of("week", id)
        left_out = rng.sample(sorted(points), rng.randrange(12))
        document["answers"] |= dict.fromkeys(left_out, "")
        files[id], known[id] = document, sum(points.values()) - sum(map(points.get, left_out))
    unreadable, copier, conflicted, blank, corrupt, stale, absent = IDS[:7]
    files[unreadable] = key_of("week", unreadable)
    files[unreadable]["answers"]["1b"], known[unreadable] = "=1 or 2", 39
    files[copier] = key_of("week", copier)
    files[copier]["answers"]["5b"], known[copier] = key_of("week", IDS[50])["answers"]["5b"], 38
    files[blank], files[stale] = (
        read_json(f"week/handout/{blank}/answers.json"),
        key_of(other, stale),
    )
    del files[absent]

    Path("inbox/chat").mkdir(parents=True)
    with zipfile.ZipFile("inbox/course site.zip", "w") as archive:
        for n, (id, document) in enumerate(files.items()):
            text = json.dumps(document)[: 60 if id == corrupt else None]
            if n % 2:
                archive.writestr(GbkName(f"作业/{n}号 答案.json.txt"), text.encode("utf-16"))
            if n % 3 == 0 or n % 2 == 0:
                Path(f"inbox/chat/answers ({n}).json").write_text(text, encoding="utf-8-sig")
        archive.writestr("__MACOSX/._answers.json", b"\0\5")
    write_json("inbox/second try.json", key_of("week", conflicted) | {"answers": {"1a": "1, 2, 3"}})

    run = cli("grade", "inbox", "--key", "week/key", "--out", "grades")
    rows = {row["student"]: row for row in read_csv("grades/gradebook.csv")}
    ungraded = {conflicted: "conflict", **dict.fromkeys([blank, corrupt, stale, absent], "missing")}
    assert list(rows) == IDS
    assert {id: (rows[id]["status"], rows[id]["total"]) for id in ungraded} == {
        id: (s, "") for id, s in ungraded.items()
    }
    assert {id: float(row["total"]) for id, row in rows.items() if row["total"]} == {
        id: total for id, total in known.items() if id not in ungraded
    }
    assert [id for id, row in rows.items() if row["status"] == "provisional"] == [
        unreadable,
        copier,
    ]
    assert len(list(Path("grades/feedback").iterdir())) == 115
    assert "作业/5号 答案.json.txt: sheet" in run.stderr
    assert len(read_csv("grades/not-graded.csv")) == 6
    review = read_csv("grades/review.csv")
    assert review[0]["typed"] == "'=1 or 2"
    assert IDS[50] in review[1]["why"]

    book = openpyxl.load_workbook("grades/gradebook.xlsx")
    assert [cell.value for cell in book["grades"]["A"][1:]] == IDS
    assert not [cell for sheet in book for row in sheet for cell in row if cell.data_type == "f"]

    right = key_of("week", unreadable)["answers"]["1b"]
    header = ["student", "part", "score", "reading", "reason"]
    SAVERS["csv"](
        [
            header,
            [unreadable.lstrip("0"), "1B", "", right, "clear on paper"],
            [copier, "5b", "0,5", "", "talked"],
        ],
        "week/key/overrides",
    )
    cli("grade", "inbox", "--key", "week/key", "--out", "grades")
    settled = read_csv("grades/gradebook.csv")[:2]
    assert [(row["status"], row["total"]) for row in settled] == [
        ("final", "40"),
        ("final", "38.5"),
    ]
    assert "clear on paper" in Path(f"grades/feedback/{unreadable}.html").read_text(
        encoding="utf-8"
    )


@pytest.fixture
def week():
    return examgen.generate(CORE, copies=3, seed=SECRET_SEED, formats="html", out="week").folder


def totals(submissions, **options):
    return [
        entry.total
        for entry in examgen.grade_class(submissions, "week/key", **options).gradebook.entries
    ]


@pytest.mark.parametrize("saver", SAVERS)
def test_a_spreadsheet_of_answers(week, saver):
    form = openpyxl.load_workbook(week / "key/answers-form.xlsx").active
    assert form["D2"].number_format == "@"
    header, *rows = [[cell.value for cell in row] for row in form]
    filled = [[*row[:3], *key_of(week, row[0])["answers"].values()] for row in rows[:2]]
    assert totals(SAVERS[saver]([["Week 1"], header, *filled, rows[2]])) == [40, 40, None]


def test_a_fraction_that_became_a_date_goes_to_review(week):
    table = SAVERS["xlsx"]([["id", "1b", "1e"], [1, datetime.date(2027, 1, 2), 0.5]])
    (doubt,) = examgen.grade_class(table, week).gradebook.entries[0].doubts
    assert (doubt.label, "date" in doubt.why.en) == ("1b", True)


def test_nothing_in_a_submission_is_trusted_but_its_ids_and_answers(week):
    easy = read_json(examgen.generate(CORE, formats="html").folder / "key/answers.json")
    write_json("forged.json", easy | {"sheet": key_of(week, "001")["sheet"]})
    write_json("borrowed.json", key_of(week, "002") | {"student": "003"})
    first, *others = totals(["forged.json", "borrowed.json"])
    assert (first < 30, others) == (True, [None, None])


def test_the_key_is_not_marked_as_work_when_its_parent_is_graded(week):
    assert totals(week) == [None] * 3
    assert totals(week / "key") == [40] * 3


def test_students_who_share_a_version_are_told_apart_by_their_ids():
    examgen.generate(CORE, versions="A,B", formats="html", out="week")
    for id, version in (("7", "A"), ("8", "B"), ("9", "A")):
        write_json(f"{id}.json", key_of("week", version) | {"student": id})
    assert totals(["7.json", "8.json", "9.json"]) == [40] * 3


def test_a_changed_key_is_shown_and_the_instructor_chooses(cli, week):
    record, answers = read_json(week / "key/record.json"), key_of(week, "001")
    record["sheets"][0]["key"]["4b"] = answers["answers"]["4b"] = "0.001"
    write_json(week / "key/record.json", record)
    write_json("answers.json", answers)
    error = cli("grade", "answers.json", "--key", week, "--out", "grades", status=1).stderr
    assert "001 4b (confusion-matrix): printed 0.001, today" in error
    assert not Path("grades").exists()
    assert [totals("answers.json", use_key=choice)[0] for choice in ("printed", "current")] == [
        40,
        39,
    ]


@pytest.mark.parametrize(
    ("row", "said"),
    [
        (["999", "1a", "1", ""], "no student “999”"),
        (["001", "1a", "9", ""], "from 0 to 2"),
        (["001", "1a", "1", "2"], "either a score or a reading"),
        (["001", "1a", "", "what"], "“what” is not a number"),
    ],
)
def test_a_faulty_override_names_its_row(cli, week, row, said):
    shutil.copy(week / "key/001/answers.json", "answers.json")
    table = SAVERS["csv"]([["student", "part", "score", "reading"], row])
    error = cli(
        "grade", "answers.json", "--key", week, "--out", "g", "--overrides", table, status=1
    ).stderr
    assert "table.csv: row 2: " in error
    assert said in error


def test_item_statistics_match_a_reference_computation():
    rng = np.random.default_rng(0)
    table = (rng.random((120, 1)) + rng.random((120, 9)) > 1) * np.arange(1.0, 10)
    for column, points, item in zip(
        table.T, range(1, 10), item_statistics(table.tolist(), range(1, 10)), strict=True
    ):
        assert item.difficulty == pytest.approx(column.mean() / points)
        assert item.discrimination == pytest.approx(
            pearsonr(column, table.sum(1) - column).statistic
        )
    cov = np.cov(table.T)
    assert reliability(table.tolist()) == pytest.approx(9 / 8 * (1 - np.trace(cov) / cov.sum()))
    assert reliability([[1, 1], [1, 1]]) is None


def test_a_spreadsheet_may_name_an_enrolled_students_version():
    examgen.generate(CORE, versions="A,B", copies=2, formats="html", out="week")
    rows = [[id, "B", key_of("week", id)["answers"]["1b"]] for id in ("001", "002")]
    assert totals(SAVERS["csv"]([["id", "version", "1b"], *rows])) == [
        1 if rows[0][2] == rows[1][2] else 0,
        1,
    ]


def test_a_page_sent_instead_of_answers_is_listed_and_a_gradebook_is_not_answers(week):
    earlier = examgen.grade_class(week / "key", week).folder
    Path("inbox").mkdir()
    for file in (week / "handout/001/sheet-001.html", earlier / "gradebook.xlsx"):
        shutil.copy(file, "inbox")
    book = examgen.grade_class("inbox", week).gradebook
    assert [entry.status for entry in book.entries] == ["missing"] * 3
    assert [why.en[:25] for _, why in book.skipped] == [
        "this is not a table of an",
        "this is a page, not an an",
    ]


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_feedback_is_the_same_with_or_without_the_keys_page(lang):
    made = examgen.generate(
        ["fisher-direction", "bayes-concepts"], copies=3, formats="html", out="c"
    )
    for number, scale in enumerate(("1", "-3", "x"), 1):
        document = read_json(made.folder / f"key/00{number}/answers.json")
        (label,) = [
            p.label
            for p in made.record.load(made.record.sheets[0], open_bank(), "en").parts
            if p.step == "w"
        ]
        own = document["answers"][label].strip("[]").split(",")
        document["answers"][label] = ", ".join(f"{scale}*({entry})" for entry in own)
        write_json(f"{number}.json", document | {"student": f"s{number}"})

    def pages(out):
        examgen.grade_class(["1.json", "2.json", "3.json"], "c", out=out, lang=lang)
        return [page.read_text("utf-8") for page in sorted(Path(out).glob("feedback/*"))]

    reusing, key = pages("reusing"), Path("c/key/001/key-001.html")
    key.write_text(key.read_text("utf-8").replace('class="work"', 'class="work reused"'), "utf-8")
    assert ("work reused" in pages("again")[0]) == (lang == "en")
    for page in Path("c/key").glob("*/*.html"):
        page.unlink()
    assert len(reusing) == 3 and pages("afresh") == reusing
