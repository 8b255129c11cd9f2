"""The real command, in a process of its own, when things go wrong around it."""

import json
import os
import signal
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import pytest

from tests.support import CORE, TESTS

resource = pytest.importorskip("resource", reason="the caps need POSIX")

COMMAND = [sys.executable, "-m", "examgen"]
SAMPLE, RECORD = TESTS / "formats/1/practice-answers.json", TESTS / "formats/1/class"


def run(*arguments, caps=(), stdout=subprocess.PIPE, **environment):
    def cap():
        for what, most in caps:
            resource.setrlimit(what, (most, most))

    done = subprocess.run(
        [*COMMAND, *map(str, arguments)],
        stdout=stdout,
        stderr=subprocess.PIPE,
        preexec_fn=cap,
        env=os.environ | environment,
    )
    assert b"Traceback" not in done.stderr, done.stderr.decode(errors="replace")
    return done


def files_here():
    return sorted(str(path) for path in Path().rglob("*"))


def nested_zip(depth):
    for level in range(depth):
        with zipfile.ZipFile(f"{level}.zip", "w") as archive:
            archive.write(f"{level - 1}.zip" if level else SAMPLE)
    return Path(f"{depth - 1}.zip").read_bytes()


def bomb(entries, size, name="{}.json"):
    with zipfile.ZipFile("bomb", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for number in range(entries):
            archive.writestr(name.format(number), bytes(size))
    return Path("bomb").read_bytes()


GRADE, CLASS = ["grade", "file.json"], ["grade", "file.zip", "--key", RECORD]
ROSTER, SOLVE = ["generate", "--roster", "file.csv"], ["solve", "fisher-direction", "file.json"]
PAST_A_LIMIT = {
    "file size": (GRADE, lambda: bytes(6_000_000), "larger than 5 MB"),
    "nesting": (
        GRADE,
        lambda: b'{"answers": {"1a": ' + b"[1," * 500 + b"1" + b"]" * 500 + b"}}",
        "nested more than 50",
    ),
    "long broken JSON": (
        GRADE,
        lambda: b'{"answers": {"1a": [' + b"1," * 2_000_000,
        "over the limit",
    ),
    "a huge exponent": (
        GRADE,
        lambda: SAMPLE.read_bytes().replace(b'"rate": 1', b'"rate": 1e999999999'),
        "was edited",
    ),
    "one large entry": (CLASS, lambda: bomb(1, 300_000_000), "larger than 5 MB"),
    "many large entries": (CLASS, lambda: bomb(210, 4_900_000), "larger than 1000 MB"),
    "many entries": (CLASS, lambda: bomb(100_001, 0), "over 100000 files"),
    "zips in zips": (CLASS, lambda: nested_zip(5), "inside too many others"),
    "rows": (ROSTER, lambda: b"id\n" + b"\n".join(b"%d" % n for n in range(60_000)), "50000 rows"),
    "students": (
        ROSTER,
        lambda: b"id\n" + b"\n".join(b"%d" % n for n in range(20_001)),
        "1 to 20000 students",
    ),
    "a workbook's size": (ROSTER, lambda: bomb(1, 300_000_000, "xl/workbook.xml"), "MB unpacked"),
    "copies": (["generate", "--copies", 10**12], bytes, "1 to 20000 students"),
    "problems": (["generate", "-n", 10**12], bytes, "1 to 500 problems"),
    "variants": (
        ["export", "moodle", "--copies", 10**9, "--out", "m.xml"],
        bytes,
        "20000 variants",
    ),
    "givens": (
        SOLVE,
        lambda: json.dumps({"class1": [[1, 2]] * 10**5}).encode(),
        "more than 1000 numbers",
    ),
    "features": (SOLVE, lambda: json.dumps({"class1": [[1] * 21]}).encode(), "at most 20"),
}


@pytest.mark.parametrize("case", PAST_A_LIMIT)
def test_past_a_limit_the_refusal_is_clear_and_within_the_caps(case):
    arguments, content, said = PAST_A_LIMIT[case]
    Path(next((a for a in arguments if str(a).startswith("file.")), "unused")).write_bytes(
        content()
    )
    done = run(*arguments, caps=[(resource.RLIMIT_CPU, 10), (resource.RLIMIT_DATA, 600_000_000)])
    assert said in done.stderr.decode()
    assert done.returncode == 1 or arguments is CLASS  # a class is graded without its bad files


@pytest.mark.parametrize("options", [[], ["--copies", 6]])
def test_a_full_disk_leaves_nothing(options):
    done = run("generate", *CORE, *options, "--out", "out", caps=[(resource.RLIMIT_FSIZE, 50_000)])
    assert (done.returncode, files_here()) == (1, [])
    assert b"out: cannot be written" in done.stderr


def test_a_full_disk_keeps_the_earlier_gradebook():
    grade = ("grade", TESTS / "formats/1/class-answers.json", "--key", RECORD, "--out", "grades")
    run(*grade)
    before = files_here(), Path("grades/gradebook.xlsx").read_bytes()
    assert run(*grade, caps=[(resource.RLIMIT_FSIZE, 2000)]).returncode == 1
    assert (files_here(), Path("grades/gradebook.xlsx").read_bytes()) == before


def test_a_folder_that_cannot_be_written():
    Path("locked").mkdir(mode=0o555)
    # Permissions do not bind root, but nobody can make a folder inside a file.
    Path("file").touch()
    place = "file" if os.geteuid() == 0 else "locked"
    for arguments in (
        ["generate", "--out", f"{place}/out"],
        ["grade", SAMPLE, "--report", f"{place}/r.html"],
    ):
        done = run(*arguments)
        assert (done.returncode, b"cannot be written" in done.stderr) == (1, True)
    assert files_here() == ["file", "locked"]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_ctrl_c_leaves_nothing(stop):
    arguments = ["generate", *CORE, "--copies", "5000", "--format", "html", "--out", "out"]
    with subprocess.Popen(
        [*COMMAND, *arguments],
        stderr=subprocess.PIPE,
        start_new_session=True,
        # A shell's background jobs, which the tests may be, inherit a deaf ear for Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while not list(Path().glob("*/handout/*")) and process.poll() is None:
            time.sleep(0.05)
        os.killpg(process.pid, stop)
        assert b"Traceback" not in process.communicate(timeout=60)[1]
    assert (process.returncode, files_here()) == (1, [])


@pytest.mark.parametrize("arguments", [["list"], ["grade", SAMPLE, "--json"], ["--help"]])
def test_a_closed_pipe_is_quiet(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    assert run(*arguments, stdout=writer).stderr == b""
    os.close(writer)


@pytest.mark.parametrize("console", ["gbk", "cp1252"])
def test_a_narrow_console(console):
    Path("answers.json").write_bytes(SAMPLE.read_bytes().replace(b'"1b": "', '"1b": "🦩ᵀ'.encode()))
    report = run("grade", "answers.json", "--lang", "zh", PYTHONIOENCODING=console)
    assert (report.returncode, "39/40" in report.stdout.decode(console)) == (0, True)
    assert ("总分" in report.stdout.decode(console)) == (console == "gbk")
    marks = json.loads(
        run("grade", "answers.json", "--json", "--lang", "zh", PYTHONIOENCODING=console).stdout
    )
    assert "不是数" in marks["parts"][1]["feedback"]
