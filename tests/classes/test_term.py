"""A term's gradebook, and the class report."""

import csv
import re
import shutil
from pathlib import Path

import openpyxl
import pytest

import examgen
from tests.support import SAVERS, TESTS, read_csv, read_json, write_json


def graded(name, question, totals, roster=TESTS / "cases/rosters/canvas.csv", **options):
    examgen.generate(question, roster=roster, formats="html", out=f"{name}-set", **options)
    table = SAVERS["csv"](
        [["student", "part", "score"], *([id, "total", t] for id, t in totals.items())]
    )
    examgen.grade_class([], f"{name}-set", out=name, overrides=table)


@pytest.fixture
def weeks():
    graded("w1", "bayes-posterior", {"00123": 7, "00124": 3.5})  # out of 7
    graded("w2", "bayes-risk", {"00123": 4})  # out of 10
    graded("w3", "bayes-risk", {"00123": 9, "00124": 8})
    return "w1", "w2", "w3"


@pytest.mark.parametrize(
    ("options", "totals", "out_of"),
    [
        ([], ["20", "11.5"], "27"),
        (["--weights", "1,1,2"], ["80", "52.5"], "100"),
        (["--weights", "1,1,2", "--drop-lowest", 1], ["93.33", "70"], "100"),
        (["--weights", "1,3,1", "--drop-lowest", 1], ["55", "20"], "100"),  # w2 is the final
        (["--weights", "30,40,30", "--drop-lowest", 1], ["65.71", "34.29"], "100"),
    ],
)
def test_weeks_are_joined(cli, weeks, options, totals, out_of):
    cli("gradebook", *weeks, "--out", "term.csv", *options)
    rows = read_csv("term.csv")
    assert [(row["total"], row["out_of"], row["section"]) for row in rows] == [
        (t, out_of, "PR-1") for t in totals
    ]
    assert (rows[1]["w2"], "w2" in rows[1]["note"]) == ("", True)


def test_a_workbook_keeps_ids_as_text(cli, weeks):
    for _ in range(2):
        cli("gradebook", *weeks, "--out", "term.xlsx")
    assert [cell.value for cell in openpyxl.load_workbook("term.xlsx").active["A"]] == [
        "student",
        "00123",
        "00124",
    ]


@pytest.mark.parametrize(
    ("site", "expected"),
    [
        (
            "canvas",
            [
                ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "w1", "w2"],
                ["Points Possible", "", "", "", "", "7", "10"],
                ["Able, Anne", "5501", "00123", "aable", "PR-1", "7", "4"],
                ["Bunce, Bob", "5502", "00124", "bbunce", "PR-1", "3.5", ""],
            ],
        ),
        (
            "moodle",
            [
                ["ID number", "Username", "Full name", "w1", "w2"],
                ["00123", "aable", "Able, Anne", "7", "4"],
                ["00124", "bbunce", "Bunce, Bob", "3.5", "-"],
            ],
        ),
    ],
)
def test_the_files_that_course_sites_import(cli, weeks, site, expected):
    cli("gradebook", *weeks[:2], "--out", "site.csv", "--for", site)
    assert list(csv.reader(Path("site.csv").read_text("utf-8-sig").splitlines())) == expected


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("w1 w1 --out t.csv", "once"),
        ("w1 w1-set --out t.csv", "holds no grades"),
        ("w1 w2 --out t.csv --weights 1", "Give 2 weights"),
        ("w1 w2 --out t.csv --drop-lowest 2", "at least one"),
        ("w1 --out t.xlsx --for canvas", "must end in .csv"),
        ("w1 --out w2/gradebook.csv", "not a term's gradebook"),
        ("w1 --out roster.csv", "not a term's gradebook"),
    ],
)
def test_a_slip_on_the_command_line_is_refused(cli, weeks, arguments, said):
    shutil.copy(TESTS / "cases/rosters/canvas.csv", "roster.csv")
    assert said in cli("gradebook", *arguments.split(), status=1).stderr


def test_a_folder_without_a_ledger_is_joined_too(cli, weeks):
    assert "00123" in cli("gradebook", "w1", TESTS / "formats/1/graded", "--out", "t.csv").stderr
    assert [row["total"] for row in read_csv("t.csv")] == ["23", "23.5", "", ""]


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_the_report_names_the_missing_and_quotes_nobodys_numbers(lang):
    roster = SAVERS["csv"]([["id", "name"], *([n, f"Name{n}"] for n in range(1, 7))])
    examgen.generate("backprop", level=1, roster=roster, lang=lang, formats="html", out="week")
    sheets = read_json("week/key/record.json")["sheets"][:3]
    for sheet in sheets:
        steps = examgen.solve("backprop", sheet["problems"][0]["given"] | {"rate": 1}).steps
        answers = sheet["key"] | {"1e": steps["output_change"].text}
        write_json(f"{sheet['student']}.json", {"sheet": sheet["sheet"], "answers": answers})
    examgen.grade_class(["1.json", "2.json", "3.json"], "week", out="g")
    text = re.sub(r"(?s)<style>.*?</style>|<[^>]*>", " ", Path("g/report.html").read_text("utf-8"))
    assert all(f"Name{n}" in text for n in (4, 5, 6))
    assert re.search(r"3\s+1e \S", text)
    assert not re.search(r"rate_left_out|output_change|η\s+=\s+0\.\d|α", text)
