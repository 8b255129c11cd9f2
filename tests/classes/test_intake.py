"""Every file handed in is graded or listed, and nobody gets another's marks."""

import base64
import json
import shutil
import struct
import subprocess
import sys
import zipfile
import zlib
from pathlib import Path

import pytest

import examgen
from examgen.files.writing import file_name
from tests.support import SAVERS, grades, read_csv, read_json, write_json

FULL = ("final", "20")


@pytest.mark.parametrize(
    ("name", "given", "expected", "listed"),
    [
        ("far-cell-abort", "s", {"00123": FULL}, "working.xlsx"),
        ("heading-with-points", "a.csv", {"00123": ("final", "3")}, ""),
        ("key-in-zip", "week2.zip", {}, "week2.zip/key"),
        ("no-sheet-id", "s", {"00124": FULL}, "x.json"),
        ("stored-zip-with-xlsx", "sub.zip", {"00123": FULL, "00124": FULL}, "working.xlsx"),
        ("two-people-one-copy", "s", dict.fromkeys(["2023001", "2023002"], ("final", "10")), ""),
        ("unknown-student-credited", "s", {}, "bunce.json"),
        ("version-column", "a.csv", {"2023001": ("final", "10")}, ""),
        ("xlsx-error-cell", "a.xlsx", {"00123": ("provisional", "18")}, ""),
    ],
)
def test_a_small_class(cli, case, name, given, expected, listed):
    case(name)
    cli("grade", given, "--key", "key", "--out", "g")
    files = [row["file"] for row in read_csv("g/not-graded.csv")]
    assert grades("g") == expected
    assert any(file.endswith(listed) for file in files) if listed else not files


def test_two_late_enrolments_at_once_are_both_kept(cli, case):
    case("concurrent-add")
    cli("generate", "parzen", "--roster", "r.csv", "--format", "html", "--out", "o")
    add = [sys.executable, "-m", "examgen", "generate", "--add", "--out", "o", "--roster"]
    runs = [
        subprocess.Popen([*add, roster], stdout=subprocess.DEVNULL)
        for roster in ("l1.csv", "l2.csv")
    ]
    assert [run.wait() for run in runs] == [0, 0]
    assert {"00201", "00202"} <= {s["student"] for s in read_json("o/key/record.json")["sheets"]}


def test_a_page_beside_real_answers_is_listed(cli, case):
    case("regrade-erases")
    Path("s/sheet-00125.html").write_text("<!doctype html><p>sheet")
    Path("s/sheet-00126.pdf").write_bytes(b"%PDF-1.7")
    cli("grade", "s", "--key", "key", "--out", "g")
    assert [row["file"] for row in read_csv("g/not-graded.csv")] == [
        "s/sheet-00125.html",
        "s/sheet-00126.pdf",
    ]


def test_copied_answers_are_found_among_chat_and_a_cut_off_block_is_listed(cli, case):
    case("regrade-erases")
    a, b, c = (
        base64.b64encode(Path(f).read_bytes()).decode()
        for f in ("s/a.json", "s/b.json", "late/c.json")
    )
    wrapped = "\n> ".join(b[at : at + 60] for at in range(0, len(b), 60))
    chat = f"老师好 {{：\n00123 EXAMGEN:{a}:END 谢谢\n> EXAMGEN:{wrapped}:END\nEXAMGEN:{c[:90]}\n[10:42] ok"
    Path("chat.txt").write_text(chat, encoding="gbk")
    assert "cut off" in cli("grade", "chat.txt", "--key", "key", "--out", "g").stderr
    assert grades("g") == {"00123": FULL, "00124": FULL}
    Path("one.txt").write_text(f"here you go EXAMGEN:{a}:END thanks!", encoding="utf-16")
    assert examgen.grade("one.txt", key="key").score == 20


def test_no_block_in_a_chat_hides_another(cli, case):
    case("regrade-erases")
    a, b = (base64.b64encode(Path(f).read_bytes()).decode() for f in ("s/a.json", "s/b.json"))
    pasted = Path("late/c.json").read_text()
    chat = f"EXAMGEN:{a[:90]}\nDee again\nEXAMGEN:{a}:END\n{b}:END\n{b[50:]}:END\n{pasted}\nthanks"
    Path("chat.txt").write_text(chat)
    cli("grade", "chat.txt", "--key", "key", "--out", "g")
    assert grades("g") == dict.fromkeys(["00123", "00124", "00125"], FULL)
    assert len(read_csv("g/not-graded.csv")) == 2


def test_numbered_copies_go_to_the_ids_on_them_and_a_shared_one_to_review(cli):
    examgen.generate("bayes-posterior", copies=3, formats="html", out="week")
    for id, copy in (("s9", "001"), ("2", "003"), ("s7", "003")):
        write_json(f"{id}.json", read_json(f"week/key/{copy}/answers.json") | {"student": id})
    cli("grade", "s9.json", "2.json", "s7.json", "--key", "week", "--out", "g")
    assert [(row["student"], row["status"]) for row in read_csv("g/gradebook.csv")] == [
        ("s9", "final"),
        ("002", "missing"),
        ("2", "provisional"),
        ("s7", "provisional"),
    ]


def test_a_student_who_sat_the_other_version_is_marked_on_it(cli):
    roster = SAVERS["csv"]([["id", "name", "班级"], ["1", "Al", "1班"], ["2", "Bo", "2班"]])
    examgen.generate("bayes-posterior", roster=roster, versions="A,B", formats="html", out="week")
    write_json("al.json", read_json("week/key/2/answers.json") | {"student": "1"})
    cli("grade", "al.json", "--key", "week", "--out", "g")
    al, bo = read_csv("g/gradebook.csv")
    assert (al["total"], al["problem_1"], al["section"], bo["status"]) == (
        "7",
        "7",
        "1班",
        "missing",
    )
    assert "version B" in al["note"]


def test_a_name_in_a_zips_unicode_path_field_is_not_decoded_twice(cli, case):
    class OldStyle(zipfile.ZipInfo):
        def _encodeFilenameFlags(self):
            return self.filename.encode("gbk"), self.flag_bits & ~0x800

    case("regrade-erases")
    entry, name = OldStyle("张三的作业.txt"), "张三的作业.txt".encode()
    field = struct.pack("<BL", 1, zlib.crc32(entry.filename.encode("gbk"))) + name
    entry.extra = struct.pack("<HH", 0x7075, len(field)) + field
    with zipfile.ZipFile("in.zip", "w") as archive:
        archive.writestr(entry, "hello")
    assert "in.zip/张三的作业.txt:" in cli("grade", "in.zip", "--key", "key", "--out", "g").stderr


@pytest.mark.parametrize("id", ["con.li", "AUX.1", "nul", "com1.x.y"])
def test_no_file_is_given_a_name_that_windows_reserves(id):
    assert file_name(id).split(".")[0].lower() not in ("con", "aux", "nul", "com1")


def test_an_untouched_answers_file_shows_no_answers(cli):
    said = cli("generate", "bayes-posterior", "--format", "html", "--out", "out").stdout
    assert "examgen grade out/handout" not in said
    shown = cli("grade", "out/handout/answers.json", "--report", "r.html").stdout
    assert ("Answer:" in shown, "0/7" in shown, "<math" in Path("r.html").read_text("utf-8")) == (
        False,
        True,
        False,
    )


@pytest.mark.parametrize(
    "arguments",
    [
        "grade s/a.json --overrides ov.csv",
        "grade s/a.json --key key --data d",
        "generate --add parzen --roster r.csv --out o",
        "generate --add --level 3 --roster r.csv --out o",
        "generate --add --lang zh --roster r.csv --out o",
        "generate --add --copies 2 --out o",
        "generate parzen --merge",
        "generate parzen --copies 2 --id-column A",
    ],
)
def test_an_option_that_would_be_ignored_is_refused(cli, case, arguments):
    case("override-hides-review")
    examgen.generate(
        "parzen", roster=SAVERS["csv"]([["id"], ["1"]], "first"), formats="html", out="o"
    )
    SAVERS["csv"]([["id"], ["2"]], "r")
    before = Path("o/key/record.json").read_bytes()
    cli(*arguments.split(), status=2 if arguments.startswith("grade") else 1)
    assert (Path("o/key/record.json").read_bytes(), Path("output").exists()) == (before, False)


def test_a_guessed_seed_gives_the_questions_but_only_the_records_own_gives_the_numbers():
    def made(seed):
        folder = examgen.generate(copies=2, n=3, seed=seed, formats="html").folder
        record = read_json(folder / "key/record.json")
        shutil.rmtree(folder)
        return (
            record["seed"],
            [p["question"] for p in record["model"]],
            json.dumps(record["sheets"]),
        )

    seed, questions, sheets = made(2027)
    _, guessed_questions, guessed_sheets = made(2027)
    assert (guessed_questions, guessed_sheets == sheets) == (questions, False)
    assert made(seed) == (seed, questions, sheets)


def test_a_chinese_class_gets_a_chinese_table_of_overrides(cli):
    examgen.generate("bayes-posterior", copies=1, formats="html", lang="zh", out="week")
    table = Path("week/key/overrides.csv")
    assert table.read_text("utf-8-sig").split() == ["学号,小题,得分,识别为,理由"]
    grading = ("grade", "week/key/001/answers.json", "--key", "week", "--out", "g")
    cli(*grading)
    Path("g/overrides.csv").write_bytes(table.read_bytes() + "001,总分,3,,口试\n".encode())
    assert '"score": 3' in cli(*grading, "--json").stdout


def test_an_oversized_file_is_named_once(cli, case):
    case("regrade-erases")
    Path("s/huge.json").write_bytes(b" " * 5_000_001)
    said = cli("grade", "s", "--key", "key", "--out", "g").stderr
    assert (said.count("huge.json"), "larger than 5 MB" in said) == (1, True)
