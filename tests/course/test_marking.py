"""Rubrics, reviews, appeals and the log."""

import pytest

from examgen.answers.kinds import RIGHT
from examgen.answers.kinds.numbers import Number
from solvers.matrices import Mat


@pytest.fixture
def here(campus):
    id = campus.assign()
    for student in (campus.ann, campus.bo):
        student.start(id).hand_in(
            student.key | {"2a": "Okapi rule", "3a": f"Noise, says {student.id}."}
        )
    return f"/teach/assignment/{id}"


def score(student, label):
    return student.row.scores[[part.label for part in student.sheet.parts].index(label)]


def test_written_answers_are_marked_one_after_another_by_ticks(campus, here):
    ann, bo, helper = campus.ann, campus.bo, campus.assistant()
    assert "says 00123" in helper.page(f"{here}/written/3a")
    next = helper.post(f"{here}/written/3a/{ann.number}", tick=[0], comment="Say more.").location
    assert "says 00124" in helper.page(next)
    next = helper.post(f"{here}/written/3a/{bo.number}", tick=[1], score="1,5").location
    assert "Every answer" in helper.page(next)
    assert (score(ann, "3a"), score(bo, "3a")) == (3, 1.5)
    assert [entry[0] for entry in campus.log() if "Marked part 3a" in entry[2]] == ["helper"] * 2
    campus.act(ann.assignment, "release")
    feedback = ann.page(ann.sitting)
    assert "✓ Mentions tapirline" in feedback and "✗ Mentions variance" in feedback
    assert "Say more." in feedback


def test_two_markers_do_not_overwrite_each_other_unseen(campus, here):
    path = f"{here}/written/3a/{campus.ann.number}"
    campus.assistant().post(path, tick=[0])
    assert "just marked" in campus.teacher.refusal(path, tick=[1])
    campus.teacher.post(path, tick=[1], seen="3")
    assert "from 0 to 4" in campus.teacher.refusal(path, score="5", seen="1")
    assert score(campus.ann, "3a") == 1


def test_a_blank_written_answer_waits_for_nobody(campus):
    ann = campus.ann.start(campus.assign())
    ann.hand_in(ann.key)
    assert (ann.row.status, ann.row.total) == ("final", ann.sheet.points - 4)


def test_one_review_settles_a_term_for_all_who_wrote_it(campus, here):
    page = campus.teacher.get(f"{here}/reviews").text
    assert page.count('class="review"') == 1 and page.count('name="student"') == 4
    numbers = [campus.ann.number, campus.bo.number]
    campus.teacher.post(f"{here}/decide", student=numbers, part="2a", score=2)
    assert score(campus.bo, "2a") == 2
    assert "Nothing is waiting" in campus.teacher.page(f"{here}/reviews")


def test_a_reading_is_marked_in_the_answers_place_and_can_be_undone(campus):
    ann = campus.ann.start(id := campus.assign("bayes-posterior"))
    ann.hand_in(ann.key | {"1a": "0..3"})
    form = {"student": ann.number, "part": "1a"}
    campus.teacher.refusal(f"/teach/assignment/{id}/decide", **form, reading="0...3")
    campus.act(id, "decide", **form, reading=ann.key["1a"])
    assert (ann.row.status, ann.row.total) == ("final", ann.sheet.points)
    campus.act(id, "undo", student=ann.number, target="1a")
    assert (ann.row.status, score(ann, "1a")) == ("provisional", 0)


def test_an_appeal_comes_after_the_release_and_gets_one_answer(campus, here):
    ann, answer = campus.ann, f"{campus.ann.script}/appeal/2a"
    ann.post(f"{ann.sitting}/2a/appeal", 404, grounds="Early")
    campus.act(ann.assignment, "release")
    ann.post(f"{ann.sitting}/2a/appeal", grounds="Our notes call it that.")
    assert "Our notes call it that." in campus.teacher.page(f"{here}/reviews")
    campus.teacher.post(answer, reply="So they do.", score=2)
    assert score(ann, "2a") == 2 and "So they do." in ann.page(ann.sitting)
    assert "answered" in ann.refusal(f"{ann.sitting}/2a/appeal", grounds="Again")
    assert "answered" in campus.teacher.refusal(answer, reply="No.", score=0)


def test_a_void_problem_leaves_every_total(campus, here):
    before = campus.ann.row.total
    campus.teacher.post(f"{here}/decide", part="1", score="void", reason="A misprint")
    assert campus.ann.row.total == pytest.approx(before - campus.ann.sheet.problems[0].points)
    assert campus.log()[-1] == ("teacher", "*", "Made problem 1 void. (A misprint)")


def test_a_mark_lapses_when_its_answer_changes_and_only_then(campus, here):
    ann = campus.ann
    campus.teacher.post(f"{here}/written/3a/{ann.number}", tick=[0, 1])
    campus.teacher.post(f"{here}/decide", student=ann.number, part="2a", score=1)
    campus.teacher.post(f"{ann.script}/reopen", minutes=5)
    ann.hand_in({"3a": "Something else."})
    assert (score(ann, "2a"), ann.row.essays) == (1, ("3a",))


def test_marks_stand_when_the_marker_changes_until_a_regrade_is_asked_for(campus, monkeypatch):
    exam = '[[problem]]\nquestion = "bayes-posterior"\nparts = ["evidence"]'
    ann = campus.ann.start(id := campus.assign(exam=exam))
    ann.hand_in({"1a": "77"})
    campus.release(id)
    monkeypatch.setattr(Number, "compare", lambda *_: RIGHT)
    assert "Total 0 /" in ann.page(ann.sitting) and "1a wrong" in ann.page(ann.sitting)
    campus.act(id, "regrade")
    assert ann.row.total == ann.sheet.parts[0].points
    assert campus.log()[-1][2].startswith("Marked again. Total 0 →")


def test_work_done_on_paper_gets_a_total(campus):
    campus.bo.assignment = id = campus.assign()
    campus.act(id, "decide", student=campus.bo.number, part="total", score=9)
    assert (campus.bo.row.status, campus.bo.row.total) == ("final", 9)
    assert "have marks" in campus.teacher.refusal(f"/teach/assignment/{id}/delete")


def test_the_report_and_the_weak_topics_tell_of_the_class(campus):
    ann = campus.ann.start(id := campus.assign("knn-vote", "bayes-posterior"))
    ann.hand_in({label: key for label, key in ann.key.items() if label.startswith("1")})
    round = campus.bo.post("/start", question="fisher-direction").location
    campus.bo.send(f"{round}/finish")
    page = campus.teacher.page("/teach/weak-spots")
    assert page.index("Bayes") < page.index("100%") and "0% Problems: 1" in page
    assert "Difficulty" in campus.teacher.page(f"/teach/assignment/{id}/report.html")


def test_a_reviewer_sees_every_attempt(campus):
    ann = campus.ann.start(id := campus.assign())
    for typed in ("zebra term rule", "banana"):
        ann.check("2a", typed)
    ann.hand_in()
    assert "zebra term rule → banana" in campus.teacher.page(f"/teach/assignment/{id}/reviews")


def test_a_mark_for_everyone_lowers_nobodys_unasked(campus, here):
    campus.teacher.post(f"{here}/decide", 409, part="1", score=1)
    campus.teacher.post(f"{here}/decide", part="2a", score="满分")
    assert (score(campus.ann, "1a"), score(campus.ann, "2a")) == (
        campus.ann.sheet.parts[0].points,
        2,
    )


@pytest.mark.parametrize("question", ["edit-distance", "hmm-forward", "confusion-multiclass"])
def test_a_table_with_a_blank_cell_has_its_feedback(campus, question):
    ann = campus.ann.start(id := campus.assign(question))
    (problem,) = ann.sheet.problems
    tables = {
        p.label: problem.key[p.step] for p in problem.parts if isinstance(problem.key[p.step], Mat)
    }
    typed = {
        label: [[str(cell) for cell in row] for row in table] for label, table in tables.items()
    }
    for rows in typed.values():
        rows[-1][-1] = ""
    ann.hand_in(typed)
    campus.release(id)
    assert typed and "Marks and feedback" in ann.page(ann.sitting)
