"""Homework's attempts, a quiz's clock, lateness and extensions."""

import pytest

from examgen.course.results import mark_ended
from tests.course.campus import DAY, HOUR, Visitor, local

# Evidence 0.22; posteriors 9/11 and 2/11; class 1.
FIXED = """
[[problem]]
question = "bayes-posterior"
given = { priors = [0.9, 0.1], likelihoods = [0.2, 0.4] }
parts = { evidence = 2, posteriors = 6, decision = 2 }
"""
RIGHT = {"1a": "0.22", "1b": "(9/11, 2/11)", "1c": "1"}


@pytest.fixture
def ann(campus):
    return campus.ann.start(campus.assign(exam=FIXED, late_days=2, late_percent=20))


@pytest.fixture
def quiz(campus):
    return campus.ann.start(campus.assign(exam=FIXED, mode="quiz"))


def test_each_student_has_their_own_numbers_even_one_who_joins_later(campus):
    id = campus.assign("bayes-posterior", "fisher-direction")
    students = [campus.ann, campus.bo, campus.enrol("late"), campus.teacher]
    sheets = [student.start(id).sheet for student in students]
    for problems in zip(*(sheet.stored_problems for sheet in sheets), strict=True):
        assert len({str(problem["given"]) for problem in problems}) == 4
        assert len({str(problem["parts"]) for problem in problems}) == 1


def test_only_a_new_miss_uses_an_attempt(ann):
    assert "2 of 3" in ann.check("1a", "0.5")
    assert "2 of 3" in ann.check("1a", "0.5")
    assert "did not cost" in ann.check("1a", "0.5 +")
    assert "did not cost" in ann.check("1a", "")
    assert "1 of 3" in ann.check("1a", "0.7")
    assert "No attempts" in ann.check("1a", "0.9")
    assert "correct" not in ann.check("1a", "0.22")
    ann.hand_in({"1a": "0.22"})
    assert ann.row.total == 0


def test_too_few_digits_is_no_free_look_at_the_key(ann):
    assert "2 of 3" in ann.check("1b", "(0.82, 0.18)")


def test_a_class_has_one_attempt(ann):
    assert "No attempts" in ann.check("1c", "2")
    ann.hand_in(RIGHT)
    assert ann.row.scores == [2, 6, 0]


def test_a_part_neither_tests_nor_spends_the_one_that_it_builds_on(ann):
    for earlier in ("0.3", "0.22"):
        assert "builds on 1a" in ann.check("1b", "(0.6, 0.133)", **{"1a": earlier})
    assert ann.page(ann.sitting).count("3 of 3") == 2


def test_no_attempt_lowers_a_mark_and_what_was_never_checked_counts(ann):
    ann.check("1a", "0.22")
    assert "partial" in ann.check("1b", "(9/11, 0.5)")
    ann.check("1b", "(0.3, 0.3)")
    ann.hand_in({"1a": "7", "1c": "1"})
    assert ann.row.scores == [2, 3, 2]


def test_mending_a_slip_does_not_lose_what_followed_from_it(campus):
    exam = FIXED.replace("[0.9, 0.1]", "[0.6, 0.4]").replace("[0.2, 0.4]", "[0.3, 0.1]")
    ann = campus.ann.start(campus.assign(exam=exam))
    ann.check("1a", "0.24")
    assert "carried" in ann.check("1b", "(0.75, 0.167)")
    ann.check("1a", "0.22")
    assert "keeps the points" in ann.page(ann.sitting)
    ann.hand_in()
    campus.release(ann.assignment)
    assert ann.row.scores[:2] == [2, 6]
    assert "changed afterwards" in ann.page(ann.sitting)


def test_a_quiz_is_not_marked_until_it_ends(campus, quiz):
    assert quiz.send(f"{quiz.sitting}/1a/check").status_code == 404
    quiz.keep(RIGHT)
    campus.wait(29 * 60)
    assert quiz.row.total is None
    campus.wait(70)
    assert quiz.row.total == 10
    assert "as time ran out" in quiz.page(quiz.sitting)


def test_starting_again_does_not_restart_the_clock(campus, quiz):
    deadline = quiz.keep({})["deadline"]
    campus.wait(600)
    assert quiz.start(quiz.assignment).keep({})["deadline"] == deadline


def test_the_browsers_clock_buys_no_time_but_nothing_is_thrown_away(campus, quiz):
    began = campus.now
    quiz.keep({"1a": "0.22"})
    campus.now += 31 * 60
    assert quiz.keep(RIGHT, times=dict.fromkeys(RIGHT, began + 60))["finished"]
    assert quiz.row.total == 2
    assert "after the end" in quiz.page(quiz.sitting)
    assert "(9/11, 2/11)" in campus.teacher.page(f"/teach/assignment/{quiz.assignment}/reviews")
    campus.teacher.post(f"{quiz.script}/overdue/accept")
    assert quiz.row.total == 10
    assert campus.log()[-1][:2] == ("teacher", "00123") and "2 → 10" in campus.log()[-1][2]


def test_nothing_changes_after_handing_in(campus, quiz):
    quiz.hand_in({"1a": "0.22"})
    receipt = quiz.page(quiz.sitting).split("Your marks")[0]
    quiz.hand_in(RIGHT)
    campus.teacher.post(f"{quiz.script}/overdue/decline")
    assert (quiz.row.total, quiz.page(quiz.sitting).split("Your marks")[0]) == (2, receipt)


def test_a_dead_phone_that_comes_back_undoes_nothing(campus, quiz):
    died, laptop = campus.now, Visitor(campus, "00123")
    laptop.sign_in(campus.codes["00123"])
    campus.wait(120)
    laptop.start(quiz.assignment).keep({"1a": "0.22"})
    stale = {"times": {"1a": died, "1c": died}, "handed_in": died}
    reply = quiz.keep({"1a": "0.9", "1c": "1"}, "finish", **stale)
    assert (reply["finished"], reply["drafts"]) == (False, {"1a": "0.22"})
    assert laptop.keep({})["drafts"] == {"1a": "0.22", "1c": "1"}


def test_extra_time_holds_while_they_sit_it_even_past_the_classs_end(campus):
    id = campus.assign(exam=FIXED, mode="quiz", due=local(campus.now + 1800))
    ann, bo = campus.ann.start(id), campus.bo.start(id)
    campus.wait(25 * 60)
    campus.teacher.post(f"{ann.script}/extend", minutes=15)
    campus.wait(15 * 60)
    assert [student.hand_in(RIGHT) and student.row.total for student in (ann, bo)] == [10, 0]


def test_more_time_reopens_what_the_clock_ended_with_the_answers_that_came_late(campus, quiz):
    campus.wait(35 * 60)
    quiz.keep({"1a": "0.22"})
    campus.act(quiz.assignment, "terms", **campus.form | {"minutes": 60})
    assert quiz.keep({})["drafts"] == {"1a": "0.22"}
    quiz.hand_in({"1c": "1"})
    assert (quiz.row.status, quiz.row.total) == ("final", 4)
    assert ("teacher", "", "Minutes allowed: 30 → 60.") in campus.log()


def test_what_was_handed_in_reopens_only_when_asked(campus, quiz):
    quiz.hand_in()
    campus.teacher.post(f"{quiz.script}/extend", minutes=5)
    assert quiz.keep({})["finished"]
    campus.wait(2 * DAY)
    campus.teacher.post(f"{quiz.script}/reopen", minutes=10)
    assert 600 <= quiz.keep({})["deadline"] - campus.now <= 660
    quiz.hand_in(RIGHT)
    assert quiz.row.total == 10


def test_work_done_in_time_is_not_late_for_want_of_a_button(campus, ann):
    ann.keep(RIGHT)
    campus.wait(DAY + HOUR)
    ann.check("1b", RIGHT["1b"])
    campus.wait(2 * DAY)
    assert ann.row.total == 10


def test_the_penalty_falls_on_points_earned_late_and_follows_an_extension(campus, ann):
    ann.check("1a", "0.22")
    ann.check("1b", "(9/11, 0.5)")
    campus.wait(2 * DAY + HOUR)
    ann.hand_in(RIGHT)
    assert ann.row.total == 10 - 0.2 * (3 + 2)
    campus.act(ann.assignment, "terms", **campus.form, is_penalty_daily="on", confirmed=1)
    assert ann.row.total == 10 - 0.4 * (3 + 2)
    campus.teacher.post(f"{ann.script}/extend", due=local(campus.now + 60))
    assert ann.row.total == 10
    assert campus.log()[-1] == ("teacher", "00123", "Late penalty: 2 → 0.")


def test_a_waived_penalty_stays_waived(campus, ann):
    campus.wait(DAY + HOUR)
    ann.hand_in(RIGHT)
    assert ann.row.total == 8
    campus.act(ann.assignment, "decide", student=ann.number, part="late", score=0)
    campus.act(ann.assignment, "terms", **campus.form | {"late_percent": 50, "confirmed": 1})
    assert ann.row.total == 10
    campus.act(ann.assignment, "undo", student=ann.number, target="late")
    assert ann.row.total == 5


def test_closing_early_keeps_late_work_late(campus, ann):
    campus.wait(DAY + HOUR)
    ann.keep(RIGHT)
    campus.release(ann.assignment)
    assert ann.row.total == 8
    assert campus.bo.post(f"/assignment/{ann.assignment}/start").location.startswith("/assignment")


def test_work_that_ended_as_the_server_died_is_marked_once(campus, quiz, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("examgen.course.pages.sitting_routes.mark_ended", lambda *_: None)
        quiz.hand_in(RIGHT)
    assert quiz.row.total is None
    campus.wait(1)
    mark_ended(campus.site, int(quiz.sitting.split("/")[-1]))
    with campus.site.reading() as desk:
        assert (len(desk.work(quiz.assignment).submissions()), quiz.row.total) == (1, 10)


def test_a_preview_counts_for_nothing_and_can_be_done_again(campus):
    teacher = campus.teacher.start(campus.draft(exam=FIXED))
    assert "correct" in teacher.check("1a", "0.22")
    teacher.hand_in()
    assert "Total 2 / 10" in teacher.page(teacher.sitting)
    assert teacher.start(teacher.assignment).keep({})["drafts"] == {}
    campus.act(teacher.assignment, "publish")
    campus.wait(2 * DAY)
    assert "teacher" not in teacher.get("/teach/gradebook/csv").text
    campus.act(teacher.assignment, "delete")


def test_a_students_mock_exam_ends_by_itself(campus):
    exam = campus.bo.post("/exams", minutes=15).location
    campus.wait(16 * 60)
    assert "Marks and feedback" in campus.bo.page(exam)


def test_an_essay_that_is_written_over_is_kept(campus):
    ann, essay = campus.ann.start(campus.assign()), "It follows every noisy sample."
    for typed in (essay[:12], essay):
        assert ann.keep({"3a": typed})["displaced"] == {}
    assert ann.keep({"3a": "oops"})["displaced"] == {"3a": essay}
    assert ann.keep({"3a": f"Well. {essay}"})["displaced"] == {}
    offline = "A different and longer text, which was typed offline some time ago."
    assert ann.keep({"3a": offline}, times={"3a": campus.now - 60})["displaced"] == {"3a": offline}


def test_taking_time_from_someone_at_work_is_confirmed_first(campus, quiz):
    campus.wait(300)
    campus.act(quiz.assignment, "terms", status=409, **campus.form | {"minutes": 1})
    past = campus.form | {"due": local(campus.now - 60)}
    assert "Close now" in campus.teacher.refusal(
        f"/teach/assignment/{quiz.assignment}/terms", **past
    )
    assert not quiz.keep({})["finished"]
    campus.act(quiz.assignment, "terms", **campus.form | {"minutes": 1, "confirmed": 1})
    assert quiz.keep({})["finished"]
    assert "still ended" in campus.teacher.page(
        campus.teacher.post(f"{quiz.script}/extend", minutes=1).location
    )
