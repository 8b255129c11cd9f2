import mimetypes
import socket
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from examgen.practice.app import create_app
from examgen.practice.server import listen
from examgen.questions.bank import open_bank


def test_another_host_is_refused(student):
    assert student.client.get("/", headers={"Host": "rebound.example"}).status_code == 400
    assert student.client.get("/", headers={"Host": "127.0.0.1:8765"}).status_code == 200


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://other.example"},
        {"Origin": "null"},
        {"Origin": "http://localhost:1"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_a_post_from_another_site_is_refused(student, headers):
    assert student.client.post("/start", headers=headers).status_code == 403


def test_bad_requests_get_an_error_and_no_traceback(student):
    id = student.start(question="bayes-posterior")
    post = student.client.post
    refusal = post(f"/problem/{id}/keep?lang=zh", data="x" * 600_000)
    assert (refusal.status_code, "内容过长" in refusal.text) == (413, True)
    assert post(f"/problem/{id}/keep", json={"answers": {"1a": {}}}).status_code == 400
    assert post(f"/problem/{id}/9z/check", json={}).status_code == 404
    assert post("/start", data={"topic": "none"}).status_code == 404
    assert student.client.get(f"/problem/{10**30}").status_code == 404


def test_what_is_typed_stays_text(student):
    id = student.start(question="bayes-posterior")
    typed = "'><script>alert(1)</script>"
    assert "<script>alert" not in student.check(id, "1b", typed)
    assert "<script>alert" not in student.client.get(f"/problem/{id}").text


def test_scripts_are_served_as_scripts_where_the_system_calls_them_text(student):
    mimetypes.add_type("text/plain", ".js")
    client = create_app(student.file, open_bank(), "en").test_client()
    with client.get("/static/problem.js") as response:
        assert response.mimetype == "text/javascript"


def test_it_listens_on_loopback_and_moves_off_a_busy_port(student):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        server, port = listen(student.client.application, busy.getsockname()[1])
        assert server.socket.getsockname() == ("127.0.0.1", port) != busy.getsockname()
        server.close()


def test_two_tabs_at_once_lose_nothing(student):
    ids = [student.start(question="bayes-posterior") for _ in range(2)]

    def tab(id):
        client = student.client.application.test_client()
        for n in range(20):
            client.post(f"/problem/{id}/1b/check", json={"answers": {"1b": str(n + 2)}})

    with ThreadPoolExecutor() as tabs:
        list(tabs.map(tab, ids))
    assert len(student.client.get("/history.json").json["attempts"]) == 40


KILLED_WHILE_WRITING = """
import os, sys, pathlib
from examgen.practice.history import open_history
with open_history(pathlib.Path(sys.argv[1]), None, 0) as history:
    run = history.log.connection.execute
    run("PRAGMA cache_size = 1")  # so that the half-done work reaches the disk
    run("DELETE FROM marks")
    run("UPDATE sheets SET problems = zeroblob(2000000)")
    os._exit(9)
"""


def test_the_history_survives_a_kill_in_mid_write(student):
    student.answer(student.start(question="bayes-posterior"))
    before = student.client.get("/history.json").json
    assert (
        subprocess.run([sys.executable, "-c", KILLED_WHILE_WRITING, student.file]).returncode == 9
    )
    assert Path(f"{student.file}-wal").stat().st_size > 1_000_000
    assert student.client.get("/history.json").json == before


def test_a_newer_or_damaged_history_is_refused_and_left_alone(cli, student):
    student.start()
    with closing(sqlite3.connect(student.file)) as connection:
        connection.execute("PRAGMA user_version = 99")
    assert "Upgrade" in cli("practice", "--data", "data", status=1).stderr
    student.file.write_bytes(b"not a database" * 99)
    assert "cannot be written or read" in cli("practice", "--data", "data", status=1).stderr
    assert student.file.read_bytes() == b"not a database" * 99
