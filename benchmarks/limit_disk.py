"""Runs each job on a small disk with less room than it needs. limits.py runs this, in a namespace.

The disk also holds the temporary folder and the caches, as a laptop's does.
"""

import json
import os
import re
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

import examgen
from benchmarks.limit_inputs import STORED, file
from benchmarks.timing import row
from tests.course.campus import Campus
from tests.course.served import Caller, Served
from tests.practice.conftest import Student

PAGE = 4096
COMMAND = [sys.executable, "-m", "examgen"]


@contextmanager
def room_for(free):
    filler = Path("../filler")
    with filler.open("wb") as opened:
        os.posix_fallocate(opened.fileno(), 0, shutil.disk_usage(".").free - free)
    try:
        yield
    finally:
        filler.unlink()


def contents():
    """A ledger by its rows, since SQLite may move them between its files."""

    def of(path):
        if path.suffix != ".sqlite3":
            return path.is_file() and path.read_bytes()
        with closing(sqlite3.connect(path)) as connection:
            return list(connection.iterdump())

    paths = sorted(Path().rglob("*"))
    return {path: of(path) for path in paths if not path.name.endswith(("-wal", "-shm"))}


def graded():
    examgen.grade_class(STORED / "class-answers.json", STORED / "class", out="grades")
    answers = json.loads((STORED / "class-answers.json").read_bytes())
    file("late.json", json.dumps(answers | {"answers": dict.fromkeys(answers["answers"], "7")}))


def course():
    campus = Campus()
    campus.ann.start(campus.assign()).keep({"1a": "1"})
    return campus


def backed_up():
    course()
    subprocess.run([*COMMAND, "backup", "course", "--out=b.zip"], capture_output=True, check=True)


def restore():
    backed_up()
    for free in (0, 8 * PAGE):
        before = contents()
        with room_for(free):
            line = ["serve", "new", "--port=0", "--restore=b.zip"]
            done = subprocess.run([*COMMAND, *line], capture_output=True, text=True, timeout=60)
        assert (done.returncode, "MB free" in done.stderr) == (1, True), done.stderr
        assert contents() == before
    return "refused, with nothing changed"


def practised():
    student = Student()
    student.answer(student.start(question="bayes-posterior"))


def command(prepare, line):
    """Finds the least room that will do, since the last writes are the hardest to undo."""
    prepare()
    before, arguments = contents(), [*COMMAND, *line.format(key=STORED / "class").split()]
    spare = shutil.copytree(".", Path(os.environ["SPARE"], Path.cwd().name))

    def works_with(free):
        with room_for(free):
            done = subprocess.run(arguments, capture_output=True, text=True)
        if done.returncode:
            said = done.stderr.strip()
            assert (done.returncode, "Traceback" in said) == (1, False), said
            assert re.search("^(Error: .*space|错误：.*空间)", said, re.MULTILINE), said
            after = contents()
            assert after == before, [p for p in after | before if after.get(p) != before.get(p)]
        else:
            made.append(set(contents()))
            assert made[-1] == made[0], made[-1] ^ made[0]
        for folder in (".", "../scratch"):
            for path in Path(folder).iterdir():
                shutil.rmtree(path) if path.is_dir() else path.unlink()
        shutil.copytree(spare, ".", dirs_exist_ok=True)
        return not done.returncode

    made, short, enough = [], 0, 1024
    assert works_with(enough * PAGE), "it fails with room"
    assert not works_with(0), "it needs no room"
    while enough - short > 1:
        middle = max(short + 1, min((short + enough) // 2, 3 * short))
        short, enough = (short, middle) if works_with(middle * PAGE) else (middle, enough)
    return f"refused up to {short * PAGE // 1000} kB free, with nothing changed"


def saving(save, page):
    """`save` gives the status and text of its reply. `page` shows the draft that is stored."""
    with room_for(40 * PAGE):
        for number in range(1000):
            status, said = save(f"draft-{number}-" + "9" * 1900)
            if status != 200:
                break
        assert (number > 0, status, "is full" in said) == (True, 507, True), said
        assert f"draft-{number - 1}-" in page()
    assert save("draft-last")[0] == 200
    return f"{number} saves kept and the next refused; saves again once there is room"


def course_save():
    campus, served = course(), Served()
    served.start()
    try:
        ann = Caller(served.url)
        ann.post("/sign-in", id="00123", code=campus.codes["00123"])

        def save(text):
            body = json.dumps({"answers": {"3a": text}}).encode()
            said = ann.ask(f"{campus.ann.sitting}/keep", body)
            return ann.status, said

        outcome = saving(save, partial(ann.ask, campus.ann.sitting))
    finally:
        served.kill()
    assert "draft-last" in campus.ann.get(campus.ann.sitting).text
    return outcome


def practice_save():
    student = Student()
    id = student.start(question="bayes-posterior")

    def save(text):
        # A draft that is only replaced needs no more room.
        student.client.post("/start", data={"question": "bayes-posterior"})
        reply = student.client.post(f"/problem/{id}/keep", json={"answers": {"1a": text}})
        return reply.status_code, reply.text

    return saving(save, partial(student.page, f"/problem/{id}"))


JOBS = {
    "generate": partial(
        command, str, "generate knn-vote --copies=2 --format=pdf,html,docx --out=o"
    ),
    "grade, into a new folder": partial(command, graded, "grade late.json --key={key} --out=new"),
    "grade, into earlier grades": partial(
        command, graded, "grade late.json --key={key} --out=grades --lang=zh"
    ),
    "gradebook": partial(command, graded, "gradebook grades --out=term.xlsx"),
    "export": partial(command, str, "export moodle knn-vote --copies=5 --out=q.xml"),
    "backup": partial(command, course, "backup course --out=b.zip"),
    "restore": restore,
    "practice --export": partial(command, practised, "practice --data=data --export=h.json"),
    "practice: a save": practice_save,
    "course: a save": course_save,
}


def main(words):
    faults = 0
    with tempfile.TemporaryDirectory() as spare, tempfile.TemporaryDirectory() as disk:
        subprocess.run(["mount", "-t", "tmpfs", "-o", "size=16m", "tmpfs", disk], check=True)
        (scratch := Path(disk, "scratch")).mkdir()
        places = dict.fromkeys(("TMPDIR", "XDG_CACHE_HOME", "XDG_DATA_HOME"), str(scratch))
        os.environ.update(places, SPARE=spare, LC_ALL="C.UTF-8")
        for number, (name, job) in enumerate(JOBS.items()):
            if not words or any(word in f"full disk: {name}" for word in words):
                (folder := Path(disk, str(number))).mkdir()
                os.chdir(folder)
                try:
                    outcome = job()
                except AssertionError as error:
                    faults, outcome = faults + 1, f"{str(error)[-1500:]} (FAULT)"
                row(f"full disk: {name}", "", "", "", outcome)
        os.chdir(spare)
        subprocess.run(["umount", disk], check=True)
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
