"""A time that cannot be true never chooses among a student's files."""

from datetime import UTC, datetime
from pathlib import Path

import pytest

import examgen
from tests.support import read_json, write_json

MADE, HOUR, YEAR = 1_800_000_000, 3600, 365 * 86_400


@pytest.fixture
def hand_in(monkeypatch):
    """Grades one file, a day after the sheets were made unless told otherwise."""
    monkeypatch.setattr("time.time", lambda: MADE)
    examgen.generate("bayes-posterior", copies=1, formats="html", out="week")
    key = read_json("week/key/001/answers.json")

    def run(name, saved, device="", is_right=True, at=24 * HOUR, out="g"):
        stamp = {"saved": datetime.fromtimestamp(MADE + saved, UTC).isoformat(), "device": device}
        write_json(name, key | stamp | ({} if is_right else {"answers": {"1a": "9, 9"}}))
        monkeypatch.setattr("time.time", lambda: MADE + at)
        (row,) = examgen.grade_class(name, "week", out=out).gradebook.entries
        return row

    return run


@pytest.mark.parametrize(
    ("earlier", "later", "total"),
    [
        ((HOUR, "phone"), (2 * HOUR, "laptop"), 7),
        ((-YEAR, "phone"), (2 * HOUR, "laptop"), None),
        ((HOUR, ""), (YEAR, ""), None),
        ((YEAR, "phone"), (YEAR + HOUR, "laptop"), None),
        ((-9 * YEAR, ""), (-YEAR, ""), None),
        # One wrong clock keeps its own files in order.
        ((-YEAR, "phone"), (YEAR, "phone"), 7),
        ((-YEAR, ""), (HOUR - YEAR, ""), 7),
    ],
)
def test_the_later_file_counts_only_if_the_times_can_be_compared(hand_in, earlier, later, total):
    hand_in("a.json", *earlier, is_right=False)
    forth = hand_in("b.json", *later)
    hand_in("b.json", *later, out="h")
    back = hand_in("a.json", *earlier, is_right=False, out="h")
    status = "final" if total else "conflict"
    assert (forth.status, forth.total) == (back.status, back.total) == (status, total)


def test_a_time_does_not_come_true_by_passing_and_the_instructor_can_choose(hand_in):
    hand_in("old.json", 48 * HOUR, "phone", is_right=False)
    hand_in("new.json", 30 * HOUR, "laptop", at=72 * HOUR)
    Path("again").mkdir()
    hand_in("again/old.json", 48 * HOUR, "phone", is_right=False, at=73 * HOUR)
    (row,) = examgen.grade_class([], "week", out="g").gradebook.entries
    assert "latest of" not in row.notes[0].en
    assert hand_in("new.json", 30 * HOUR, "laptop", at=74 * HOUR).total == 7


@pytest.mark.parametrize(("device", "status"), [("laptop", "conflict"), ("phone", "final")])
def test_an_emptier_file_from_another_browser_does_not_replace_the_work(hand_in, device, status):
    hand_in("whole.json", HOUR, "phone")
    assert hand_in("little.json", 2 * HOUR, device, is_right=False).status == status
    assert hand_in("whole.json", HOUR, "phone").total == (7 if status == "conflict" else 0)
