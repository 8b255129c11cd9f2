"""Sitting a mock exam."""

from typing import Any

from flask import Blueprint, redirect, request, url_for
from werkzeug import Response

from examgen.grading.scripts import grade_submission
from examgen.practice.mock_exams import MockExam, start_exam
from examgen.practice.problem_routes import readings
from examgen.practice.web import history, language, posted_answers, show
from examgen.rendering.paper import Paper
from examgen.sheets.sheet import Sheet

routes = Blueprint("exam", __name__)

MINUTES = (15, 30, 60, 90, 120)


@routes.get("/exams")
def exams() -> str:
    with history() as opened:
        earlier = opened.rows("SELECT * FROM exams ORDER BY id DESC LIMIT 20")
        return show("exams.html", earlier=earlier, lengths=MINUTES, now=opened.now)


@routes.post("/exams")
def start() -> Response:
    minutes = min(request.form.get("minutes", 60, type=int), 600)
    with history() as opened:
        id = start_exam(opened, max(1, minutes), request.form.get("level", 2, type=int))
    return redirect(url_for(".page", id=id), 303)


@routes.get("/exam/<int:id>")
def page(id: int) -> str:
    with history() as opened:
        exam = MockExam(opened, id)
        answers = exam.answers()
    paper = Paper(Sheet([round.problem for round in exam.rounds], language(), minutes=exam.minutes))
    if not exam.finished:
        return show("exam.html", exam=exam, paper=paper, drafts=answers)
    script = grade_submission(paper.sheet, answers)
    return show("exam_result.html", paper=Paper(paper.sheet, script.marks), script=script)


@routes.post("/exam/<int:id>/keep")
def keep(id: int) -> dict[str, Any]:
    answers = posted_answers()
    with history() as opened:
        exam = MockExam(opened, id)
        exam.keep(answers)
    return {"readings": readings(exam.rounds, answers), "finished": exam.finished}


@routes.post("/exam/<int:id>/finish")
def finish(id: int) -> dict[str, Any]:
    answers = posted_answers()
    with history() as opened:
        exam = MockExam(opened, id)
        exam.keep(answers)
        exam.finish()
    return {"finished": True}
