"""No student loses quiz time, or an attempt, through no fault of their own."""

import os
import time

import pytest

from examgen.course.outages import note_running
from examgen.course.sitting import sitting_of, timetable_of
from tests.course.campus import DAY, HOUR, local
from tests.course.test_serving import sitting_a_quiz


def down_for(campus, seconds, is_swept_first=False):
    (campus.folder / ".last-served").unlink(missing_ok=True)
    note_running(campus.site)
    campus.now += seconds
    if is_swept_first:  # as may happen when a computer wakes
        campus.wait(0)
    for _ in range(2):
        note_running(campus.site)
    campus.wait(0)


def minutes_left(campus, student, id):
    """Or until it is due, for someone who has not begun."""
    with campus.site.reading() as desk:
        quiz, account = desk.assignment(id), desk.account(student.number)
        if sitting := sitting_of(desk, quiz, account):
            return None if sitting.is_over else (sitting.deadline - campus.now) / 60
        return (timetable_of(desk, quiz, account).due - campus.now) / 60


@pytest.mark.parametrize("is_swept_first", [False, True])
def test_a_quiz_goes_on_where_it_stopped(campus, is_swept_first):
    id = campus.assign("bayes-posterior", mode="quiz", due=local(campus.now + 30 * 60))
    campus.ann.start(id)
    campus.bo.start(id).hand_in()
    campus.wait(10 * 60)
    down_for(campus, HOUR, is_swept_first)
    assert [minutes_left(campus, student, id) for student in (campus.ann, campus.bo)] == [20, None]
    campus.ann.hand_in(campus.ann.key)
    assert campus.ann.row.total == 7
    assert sum("server was down" in what for _, _, what in campus.log()) == 1


def test_those_who_could_not_begin_keep_the_time_that_they_had(campus):
    id = campus.assign("bayes-posterior", mode="quiz", due=local(campus.now + 30 * 60))
    late = f"/teach/assignment/{id}/student/{campus.bo.number}/extend"
    campus.teacher.post(late, due=local(campus.now + HOUR), minutes=10)
    campus.wait(5 * 60)
    down_for(campus, 2 * HOUR)
    assert [minutes_left(campus, student, id) for student in (campus.ann, campus.bo)] == [25, 40]


def test_an_outage_that_cost_nothing_changes_nothing(campus):
    times = {
        "over": {"due": local(campus.now + 60)},
        "open for long": {},
        "to come": {"opens": local(campus.now + DAY), "due": local(campus.now + DAY + 600)},
    }
    ids = [campus.assign("knn-vote", title=name, mode="quiz", **own) for name, own in times.items()]
    campus.ann.start(ids[0])
    campus.ann.start(campus.assign("knn-vote"))
    campus.wait(120)
    before = campus.log()
    down_for(campus, HOUR)
    campus.bo.start(ids[1])
    down_for(campus, 5)
    assert campus.log() == before


def test_the_real_server_gives_the_time_back_before_it_answers(served):
    _, (ann,) = sitting_a_quiz(served, 1)
    deadline = ann.send(f"{ann.sitting}/keep")["deadline"]
    served.kill()
    with served.site.writing() as desk:
        desk.connection.execute("UPDATE sittings SET started = started - ?", [HOUR])
    os.utime("course/.last-served", (time.time() - HOUR + 150,) * 2)
    served.start()
    reply = ann.send(f"{ann.sitting}/keep")
    assert (reply["finished"], round((deadline - reply["deadline"]) / 60)) == (False, 2)


def test_a_term_that_may_be_right_uses_no_attempt_unless_it_is_one_of_many(campus):
    id = campus.assign(attempts=1)
    for student in (campus.ann, campus.bo):
        student.start(id)
        for term in ("zebra rule", "nearest one", "closest sample", "zebra rule"):
            assert "No attempts" not in student.check("2a", term)
    campus.ann.check("2a", "zebraterm")
    assert "No attempts" in campus.bo.check("2a", "banana")
    campus.ann.hand_in()
    assert campus.ann.row.total == 2
