"""Sitting a mock exam."""

from typing import Any

from flask import Blueprint, redirect, request, url_for
from werkzeug import Response

from examgen.grading.scripts import Script
from examgen.grading.tally import tally, worths
from examgen.practice.history import NotFound
from examgen.practice.mock_exams import MockExam, running, start_exam
from examgen.practice.web import history, language, posted, readings, show
from examgen.practice.withheld import HeldBack
from examgen.rendering.paper import Paper
from examgen.sheets.sheet import Sheet

routes = Blueprint("exam", __name__)

MINUTES = (15, 30, 60, 90, 120)
_MOST_LISTED = 20


@routes.get("/exams")
def exams() -> str:
    with history() as opened:
        current, earlier = running(opened), []
        for exam in opened.log.exams()[:_MOST_LISTED]:
            rounds = [r for r in opened.log.rounds_of_exam(exam.id) if not opened.hides(r.id)]
            parts = [opened.log.stored(round.id)[0]["parts"].values() for round in rounds]
            points = [sum(part["points"] for part in own) for own in parts]
            score = sum(round.known * worth for round, worth in zip(rounds, points, strict=True))
            earlier += [(exam, score, sum(points))] * (exam != current)
        return show("exams.html", running=current, earlier=earlier, lengths=MINUTES, now=opened.now)


@routes.post("/exams")
def start() -> Response:
    minutes = min(request.form.get("minutes", 60, type=int), max(MINUTES))
    with history() as opened:
        id = start_exam(opened, max(1, minutes), request.form.get("level", 2, type=int))
    return redirect(url_for(".page", id=id), 303)


@routes.get("/exam/<int:id>")
def page(id: int) -> str:
    with history() as opened:
        exam = MockExam(opened, id)
        if exam.fact.finished and any(opened.hides(round.id) for round in exam.rounds):
            raise HeldBack
    sheet = Sheet([round.problem for round in exam.rounds], language(), minutes=exam.fact.minutes)
    if not exam.fact.finished:
        times = {"now": exam.now, "started": exam.fact.started, "deadline": exam.fact.deadline}
        return show(
            "exam.html", url=request.path, drafts=exam.drafts, times=times, paper=Paper(sheet)
        )
    marks = [mark for round in exam.rounds for mark in round.recorded_marks()]
    added = tally(worths(sheet), {mark.part.label: mark.score for mark in marks}, {})
    script = Script(sheet, marks, [], added, (), is_provisional=False)
    return show("exam_result.html", paper=Paper(sheet, marks), script=script)


@routes.post("/exam/<int:id>/<any(keep, finish):action>")
def send(id: int, action: str) -> dict[str, Any]:
    sent = posted()
    with history() as opened:
        exam = MockExam(opened, id)
        if sent.started not in (None, exam.fact.started):
            raise NotFound
        has_changed = exam.keep(sent.answers, sent.times)
        if action == "finish" or opened.now >= exam.fact.deadline:
            exam.finish(handed_in=action == "finish")
    shown = {} if exam.fact.finished else readings([r.problem for r in exam.rounds], sent.answers)
    return {"readings": shown, "finished": bool(exam.fact.finished), "changed": has_changed}
