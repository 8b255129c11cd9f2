"""Working one problem: checking, hints and the working. No key is sent until it is asked for."""

import os
from typing import Any

from flask import Blueprint, abort, redirect, request, url_for
from werkzeug import Response

from examgen.answers.kinds import is_blank
from examgen.answers.unreadable import Unreadable
from examgen.practice.history import History
from examgen.practice.learner import Learner
from examgen.practice.notebook import retry
from examgen.practice.rounds import Round
from examgen.practice.web import history, language, posted_answers, show
from examgen.questions.printed import read_part
from examgen.questions.screening import draw_problem
from examgen.rendering.views import ProblemView, WorkedStep

routes = Blueprint("problem", __name__)


def _round(opened: History, id: int) -> Round:
    """A problem of an exam that is still running gives nothing away."""
    query = "SELECT 1 FROM problems JOIN exams ON exams.id = exam WHERE problems.id = ? AND NOT finished"
    round = Round(opened, id)
    if opened.rows(query, id):
        abort(403)
    return round


def _steps_by_part(view: ProblemView) -> dict[str, list[WorkedStep]]:
    """Each part's own step, after any that lead up to it and are not asked."""
    steps, leading = {}, []
    for step in view.worked:
        leading.append(step)
        if step.asked:
            steps[step.asked.label], leading = leading, []
    return steps


@routes.post("/start")
def start() -> Response:
    with history() as opened:
        learner, id = Learner(opened), request.form.get("question")
        if not id:
            suggested = learner.suggestions(1, request.form.get("topic"))
            id = suggested[0].question if suggested else abort(404)
        question = opened.bank[id]
        level = request.form.get("level", type=int) or learner.level(question.id)
        problem = draw_problem(question, os.urandom(8).hex(), question.nearest_level(level))
        return redirect(url_for(".page", id=opened.add_problem(problem)), 303)


@routes.post("/problem/<int:id>/retry")
def again(id: int) -> Response:
    with history() as opened:
        return redirect(url_for(".page", id=retry(opened, _round(opened, id).id)), 303)


@routes.get("/problem/<int:id>")
def page(id: int) -> str:
    with history() as opened:
        round = _round(opened, id)
        view = ProblemView(round.problem, language())
        states = {part.label: round.state(part.label) for part in round.problem.parts}
        steps = _steps_by_part(view) if any(state.steps_shown for state in states.values()) else {}
        return show(
            "problem.html", id=id, view=view, states=states, steps=steps, drafts=round.drafts()
        )


@routes.post("/problem/<int:id>/keep")
def keep(id: int) -> dict[str, Any]:
    answers = posted_answers()
    with history() as opened:
        round = _round(opened, id)
        round.keep(answers)
    return {"readings": readings([round], answers)}


def readings(rounds: list[Round], answers: dict[str, Any]) -> dict[str, str]:
    """Each answer typeset as it is read, which tells nothing of whether it is right."""
    shown = {}
    asked = [(round.problem, part) for round in rounds for part in round.problem.parts]
    for problem, part in [(problem, part) for problem, part in asked if part.label in answers]:
        latex = error = ""
        try:
            if not is_blank(answers[part.label]):
                latex = part.kind.latex(read_part(problem, part, answers[part.label]))
        except Unreadable as unreadable:
            error = unreadable.text[language()]
        shown[part.label] = show("pieces/reading.html", latex=latex, error=error)
    return shown


@routes.post("/problem/<int:id>/<label>/check")
def check(id: int, label: str) -> dict[str, Any]:
    answers = posted_answers()
    with history() as opened:
        round = _round(opened, id)
        round.keep(answers)
        mark = round.check(label)
        return {"html": show("pieces/verdict.html", mark=mark, attempts=round.attempts_at(label))}


@routes.post("/problem/<int:id>/<label>/hint")
def hint(id: int, label: str) -> dict[str, Any]:
    with history() as opened:
        round = _round(opened, id)
    hint = ProblemView(round.problem, language()).hint(round.part(label).step)
    return {"html": show("pieces/hint.html", hint=hint)}


@routes.post("/problem/<int:id>/<label>/working")
def working(id: int, label: str) -> dict[str, Any]:
    with history() as opened:
        round = _round(opened, id)
        round.show_next_step(label)
        steps = _steps_by_part(ProblemView(round.problem, language()))[label]
        shown = round.state(label).steps_shown
        return {
            "html": show("pieces/working.html", shown=steps[:shown]),
            "more": shown < len(steps),
        }
