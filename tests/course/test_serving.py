"""The command: its address, a proxy, a kill, heavy requests, backups and upgrades."""

import io
import os
import shutil
import socket
import sqlite3
import ssl
import subprocess
import threading
import time
import urllib.request
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPException
from itertools import count
from pathlib import Path

import pytest
from flask import Flask
from waitress.server import BaseWSGIServer
from werkzeug.exceptions import TooManyRequests

from examgen.course.pages.aside import STUDENTS_SLOW, Aside
from examgen.course.pages.turns import Turns
from examgen.language import ExamgenError
from examgen.ledger import database
from tests.course.campus import DAY, PASSWORD, Campus, local, slips_in
from tests.course.served import Caller
from tests.support import SAVERS, TESTS


@pytest.fixture
def serve(cli, monkeypatch):
    """Starts, and stops at once."""
    monkeypatch.setattr(BaseWSGIServer, "run", BaseWSGIServer.close)
    return lambda *options, **expected: cli("serve", "--port=0", *options, **expected).output


def roster(size):
    return SAVERS["csv"]([["id", "name"], *([f"s{n}", f"Student {n}"] for n in range(size))])


def set_up(served, teacher):
    form = {"id": "teacher", "zone": "UTC", "password": PASSWORD, "again": PASSWORD}
    teacher.post(served.set_up_link.removeprefix(teacher.url), **form)
    return teacher.post("/teach/people/slips", **{"for": "new"})


def sitting_a_quiz(served, size):
    served.start(f"--roster={roster(size)}", is_first=True)
    codes = slips_in(set_up(served, teacher := Caller(served.url)))
    times = {"opens": local(time.time()), "due": local(time.time() + DAY)}
    teacher.post(
        "/teach/new", title="Quiz", mode="quiz", minutes=30, question="bayes-posterior", **times
    )
    id = teacher.path.split("/")[-1]
    teacher.post(f"{teacher.path}/publish")
    students = [Caller(served.url) for _ in codes]
    for student, (name, code) in zip(students, codes.items(), strict=True):
        student.post("/sign-in", id=name, code=code)
        student.post(f"/assignment/{id}/start")
        student.sitting = student.path
    return teacher, students


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return list(connection.iterdump())


def test_it_starts_private_and_with_no_password(serve):
    said = serve("course", "--roster", roster(3))
    assert "http://127.0.0.1:" in said and "Only this computer" in said and "/set-up/" in said
    assert "Students: 4" in serve("course", "--roster", roster(4))
    assert "INSERT INTO \"accounts\" VALUES(1,'student',''" in "".join(
        dump("course/ledger.sqlite3")
    )
    assert Path("course").stat().st_mode & 0o077 == 0


def test_the_link_is_printed_again_only_when_asked_for(campus, serve):
    assert "/set-up/" not in serve("course")
    assert "/set-up/" in serve("course", "--reset-password")


def test_starting_with_an_old_roster_brings_nobody_back(campus, serve):
    campus.teacher.post(f"/teach/people/{campus.bo.number}/remove")
    assert "Students: 1" in serve(
        "course", "--roster", SAVERS["csv"]([["id"], ["00123"], ["00124"]])
    )


def test_a_bad_start_leaves_nothing_and_spoils_nothing(serve):
    assert "no path" in serve("course", "--url=https://example.edu/pr", status=1)
    assert "no such file" in serve("course", "--roster=none.csv", status=1)
    with socket.create_server(("127.0.0.1", 0)) as busy:
        assert "Cannot listen" in serve("course", f"--port={busy.getsockname()[1]}", status=1)
    assert not Path("course").exists()
    shutil.copytree(TESTS / "formats/1/ledger/grades", "grades")
    assert "other work" in serve("grades", status=1)


def test_a_course_needs_the_folder_of_its_own_questions(cli, serve):
    cli("new", "own-one", "--questions=mine")
    Campus(["mine"]).assign("own-one")
    assert "--questions" in serve("course", status=1)
    cli("backup", "course", "--questions=mine", "--out=b.zip")
    serve("copy", "--restore=b.zip", "--questions=mine")
    assert "Students: 2" in serve("copy", "--questions=copy/questions/mine")


def test_a_kill_under_load_loses_no_save_that_was_acknowledged(served, serve):
    _, students = sitting_a_quiz(served, 8)
    assert "served already" in serve("course", status=1)
    acknowledged = {}

    def type_on(student):
        with suppress(OSError, HTTPException, ValueError):
            for number in count():
                student.send(f"{student.sitting}/keep", answers={"1a": str(number)})
                acknowledged[student] = number

    with ThreadPoolExecutor(len(students)) as pool:
        typing = [pool.submit(type_on, student) for student in students]
        while min(acknowledged.get(student, 0) for student in students) < 10:
            assert not any(job.done() for job in typing)
            time.sleep(0.01)
        served.kill()
    served.start()
    for student in students:
        assert int(student.send(f"{student.sitting}/keep")["drafts"]["1a"]) >= acknowledged[student]


def test_a_backup_taken_while_it_runs_restores_whole(served, serve, cli):
    teacher, (student,) = sitting_a_quiz(served, 1)
    student.send(f"{student.sitting}/keep", answers={"1a": "0.25"})
    teacher.ask("/teach/backup")
    Path("web.zip").write_bytes(teacher.data)
    cli("backup", "course", "--out=command.zip")
    assert zipfile.ZipFile(io.BytesIO(teacher.data)).namelist() == ["ledger.sqlite3"]
    for name in ("web", "command"):
        serve(name, f"--restore={name}.zip")
        assert dump(f"{name}/ledger.sqlite3") == dump("course/ledger.sqlite3")
    assert "other work" in serve("web", "--restore=web.zip", status=1)
    Path("cut.zip").write_bytes(teacher.data[:-99])
    assert "not a whole backup" in serve("cut", "--restore=cut.zip", status=1)
    assert "already exists" in cli("backup", "course", "--out=web.zip", status=1).output


def test_practice_is_each_students_own_in_the_real_server(served):
    _, (ann, bo) = sitting_a_quiz(served, 2)
    for student in (ann, bo):
        student.send(f"{student.sitting}/finish")
    ann.post("/start", question="knn-vote")
    round = ann.path
    ann.send(f"{round}/keep", answers={"1a": "7.25"})
    assert "7.25" in ann.ask(round) and "7.25" in ann.ask("/history.json")
    assert "7.25" not in bo.ask(round) + bo.ask("/history.json")
    assert "Solve is off" in bo.ask("/solve?question=bayes-posterior")


def test_an_upgrade_keeps_a_copy(campus, serve, monkeypatch):
    campus.ann.start(campus.assign()).keep({"1a": "0.25"})
    before, version = dump(campus.site.file), len(database._MIGRATIONS)
    Path("next.sql").write_text("CREATE TABLE later (x)")
    monkeypatch.setattr(database, "_MIGRATIONS", [*database._MIGRATIONS, Path("next.sql")])
    serve("course")
    assert dump(f"course/ledger-before-upgrade-{version}.sqlite3") == before
    assert set(dump(campus.site.file)) - set(before) == {"CREATE TABLE later (x);"}


def test_one_persons_requests_wait_for_each_other_and_for_nobody_elses():
    turns, begun, release = Turns(1, 1, time.monotonic), threading.Semaphore(0), threading.Event()

    def request(key):
        with turns.taken(key):
            begun.release()
            return release.wait(30)

    with ThreadPoolExecutor(6) as pool:
        jobs = [pool.submit(request, "eve") for _ in range(5)]
        assert begun.acquire(timeout=30)
        while not (refused := [job for job in jobs if job.done()]):
            time.sleep(0.01)
        with turns.taken("ann"):
            assert not begun.acquire(blocking=False)
        release.set()
    assert [type(job.exception()) for job in refused] == [TooManyRequests]


def test_someone_who_has_used_their_share_rests(monkeypatch):
    rests, used = [], iter([0, 0.5, 0, 3, 0, 0, 0, 0])
    monkeypatch.setattr(time, "sleep", rests.append)
    monkeypatch.setattr(time, "monotonic", lambda: 100)
    turns = Turns(share=0.2, burst=1, meter=lambda: next(used))
    for key in ("eve", "eve", "ann", "eve"):
        with turns.taken(key):
            pass
    assert rests == [(3.5 - 1) / 0.2]


def endless_app():
    app = Flask(__name__)
    app.add_url_rule("/endless", "endless", lambda: sum(count()))
    app.add_url_rule("/pid", "pid", lambda: str(os.getpid()))
    return app


def test_a_slow_page_runs_in_another_process_and_is_stopped():
    aside, app = Aside(endless_app, STUDENTS_SLOW), Flask(__name__)

    def answer(path, seconds):
        aside.lane = aside.lane._replace(seconds=seconds)
        with app.test_request_context(path):
            return int(aside.answer().data)

    first = answer("/pid", 60)
    with pytest.raises(ExamgenError, match="was stopped"):
        answer("/endless", 0.2)
    assert len({first, answer("/pid", 60), os.getpid()}) == 3
    aside.stop()


def test_behind_nginx_with_the_guides_settings(served, tmp_path):
    nginx = shutil.which("nginx", path=os.environ["PATH"] + ":/usr/sbin")
    if not nginx:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no nginx")
    with (
        socket.create_server(("127.0.0.1", 0)) as one,
        socket.create_server(("127.0.0.1", 0)) as two,
    ):
        outer, served.port = one.getsockname()[1], two.getsockname()[1]
    guide = (TESTS.parent / "docs/serving.md").read_text(encoding="utf-8")
    server = guide.split("```nginx")[1].split("```")[0].replace(":8000", f":{served.port}")
    server = server.replace("listen 443", f"listen 127.0.0.1:{outer}").replace(
        "/etc/ssl/pr", f"{tmp_path}/pr"
    )
    scratch = " ".join(
        f"{n}_temp_path {tmp_path}/{n};"
        for n in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    Path("nginx.conf").write_text(
        f"daemon off; master_process off; pid {tmp_path}/pid; events {{}} http {{ access_log off; {scratch} {server} }}"
    )
    make = (
        "openssl req -x509 -newkey rsa:2048 -nodes -keyout pr.key -out pr.pem -subj /CN=localhost"
    )
    subprocess.run(make.split(), check=True, capture_output=True)
    url, inner = f"https://localhost:{outer}", served.port
    served.start(f"--url={url}/", f"--roster={roster(1)}", is_first=True)
    with subprocess.Popen([nginx, "-e", "stderr", "-c", tmp_path / "nginx.conf"]) as proxy:
        try:
            while not Path("pid").exists():
                assert proxy.poll() is None
                time.sleep(0.02)
            secure = urllib.request.HTTPSHandler(
                context=ssl.create_default_context(cafile="pr.pem")
            )
            slips = set_up(served, teacher := Caller(url, secure))
            assert f'class="url">{url}<' in slips and str(inner) not in slips
            assert all(cookie.secure for cookie in teacher.cookies)
            assert teacher.ask("/teach/backup").startswith("PK")
            teacher.headers["Origin"] = "https://other.example"
            teacher.post("/sign-out")
            assert teacher.status == 403
        finally:
            proxy.terminate()
