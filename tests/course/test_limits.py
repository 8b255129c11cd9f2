"""A course at its limits. benchmarks/limits.py tries them at full size, and on a real full disk."""

import re
import sqlite3
from pathlib import Path

import pytest

from examgen.course.folder import backup
from examgen.language import ExamgenError
from tests.course.campus import slips_in


@pytest.fixture
def fill_disk(monkeypatch):
    """SQLite reports a database that may not grow just as it does a full disk."""
    connect = sqlite3.connect

    def cramped(*arguments, **options):
        (connection := connect(*arguments, **options)).execute("PRAGMA max_page_count = 1")
        return connection

    return lambda is_full=True: monkeypatch.setattr(
        sqlite3, "connect", cramped if is_full else connect
    )


def test_a_save_on_a_full_disk_is_refused_and_the_server_tells_of_it(campus, fill_disk, caplog):
    ann = campus.ann.start(campus.assign())
    ann.keep({"3a": "the first draft"})
    fill_disk()
    essay = {"3a": "x" * 20_000}
    refused = ann.send(f"{ann.sitting}/keep", json={"answers": essay})
    assert (refused.status_code, refused.is_json) == (507, False)
    assert "disk is full" in caplog.text
    assert "the first draft" in ann.get(ann.sitting).text
    fill_disk(False)
    assert "readings" in ann.keep(essay)


def test_a_backup_on_a_full_disk(campus, fill_disk):
    fill_disk()
    with pytest.raises(ExamgenError, match="disk is full"):
        backup(Path("course"))


def test_slips_past_the_limit_come_in_the_next_batch(campus, monkeypatch):
    monkeypatch.setattr("examgen.course.pages.people_routes.MOST_SLIPS", 2)
    for id in "abc":
        campus.teacher.post("/teach/people", id=id)

    def made(which):
        path = campus.teacher.post("/teach/people/slips", **{"for": which}).location
        return campus.teacher.get(path, follow_redirects=True).text

    first = made("unused")
    assert list(slips_in(first)) == ["a", "b"] and "still to do: 1." in first
    token = re.search('name="for" value="(.*?)"', first)[1]
    assert list(slips_in(second := made(token))) == ["c"] and "still to do" not in second
    assert not slips_in(made(token))  # a second click cancels none


def test_a_long_line_is_refused_and_not_cut(campus):
    campus.teacher.post("/teach/settings", title="题" * 200, zone="UTC")
    assert "takes 200" in campus.teacher.refusal("/teach/settings", title="x" * 201, zone="UTC")
    assert "题" * 200 in campus.teacher.page("/teach/settings")
