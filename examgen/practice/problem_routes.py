"""Working one problem: checking, help and the ending. No key is sent until it is asked for."""

from collections.abc import Callable
from typing import Any

from flask import Blueprint, abort, redirect, request, url_for
from werkzeug import Response

from examgen.practice import notebook, self_marking
from examgen.practice.helps import Help
from examgen.practice.history import History
from examgen.practice.learner import Learner
from examgen.practice.part_states import is_half_filled
from examgen.practice.rounds import Round
from examgen.practice.starting import start_round
from examgen.practice.titles import part_name
from examgen.practice.web import history, language, posted, readings, show
from examgen.practice.withheld import HeldBack
from examgen.rendering.paper import Paper
from examgen.rendering.view_parts import RubricLine
from examgen.rendering.views import ProblemView
from examgen.sheets.sheet import Sheet

routes = Blueprint("problem", __name__)


def _round(opened: History, id: int) -> Round:
    """A problem of an exam that is not yet marked gives nothing away."""
    round = Round(opened, id)
    if opened.hides(id):
        raise HeldBack
    if round.fact.exam and not round.fact.ended:
        abort(redirect(f"/exam/{round.fact.exam}") if request.method == "GET" else 403)
    return round


@routes.post("/start")
def start() -> Response:
    with history() as opened:
        learner, id = Learner(opened), request.form.get("question")
        if not id:
            suggested = learner.suggestions(1, request.form.get("topic"))
            id = suggested[0].question if suggested else abort(404)
        question = opened.bank[id]
        level = request.form.get("level", type=int) or learner.level(question.id)
        finals_only = bool(request.form.get("finals_only"))
        round = start_round(opened, question, question.nearest_level(level), finals_only)
    return redirect(url_for(".page", id=round), 303)


@routes.post("/problem/<int:id>/retry")
def again(id: int) -> Response:
    with history() as opened:
        first = _round(opened, id)
        retry = notebook.add_retry(first, notebook.renumbered(opened.problem(id), 1))
    return redirect(url_for(".page", id=retry), 303)


@routes.get("/problem/<int:id>")
def page(id: int) -> str:
    with history() as opened:
        round, lang = _round(opened, id), language()
        if round.fact.ended:
            return _ending(round)
        states, view = round.states(), ProblemView(round.problem, lang)
        names = {
            part.label: part_name(round.problem, part, ask.blank, lang)
            for part, ask in zip(round.problem.parts, view.asks, strict=True)
        }
        return show(
            "problem.html",
            round=round,
            view=view,
            rubrics=_rubrics(round),
            offers_drawing=bool(self_marking.drawings_on_offer(round)),
            names=names,
            states=states,
            helps={label: Help(round, label, lang) for label in states},
        )


def _rubrics(round: Round) -> dict[str, list[RubricLine]]:
    return {
        part.label: self_marking.rubric(round.problem, part, language())
        for part in round.problem.parts
        if round.shows_model(part.label)
    }


def _ending(round: Round) -> str:
    marks, learner = round.recorded_marks(), Learner(round.history)
    first = round.fact.retry_of or round.id
    return show(
        "ending.html",
        round=round,
        view=Paper(Sheet([round.problem], language()), marks).problems[0],
        marks=marks,
        rubrics=_rubrics(round),
        learner=learner,
        change=learner.change_from(round.fact),
        in_notebook=any(entry.id == first for entry in notebook.missed(round.history)),
    )


def _acting(id: int, act: Callable[[Round], dict[str, Any]]) -> dict[str, Any]:
    """An ended problem takes nothing more. The page is told when it must be drawn again."""
    answers = posted().answers
    with history() as opened:
        round = _round(opened, id)
        round.keep_late(answers)
        if round.fact.ended:
            return {"reload": True}
        asked = round.asked
        round.keep(answers)
        reply = act(round)
        # Committed just now, or in another tab while this one still offers a box.
        is_stale = not round.committed.keys().isdisjoint(answers)
        return {"reload": True} if round.fact.ended or round.asked != asked or is_stale else reply


def _standing(round: Round) -> dict[str, Any]:
    return {
        "parts": {
            label: {
                "status": show("pieces/status.html", state=state),
                "verdict": show("pieces/verdict.html", state=state),
                "done": state.is_done,
                "right": state.is_right,
            }
            for label, state in round.states().items()
            if not state.committed
        }
    }


@routes.post("/problem/<int:id>/keep")
def keep(id: int) -> dict[str, Any]:
    return _acting(id, lambda round: {"readings": readings([round.problem], posted().answers)})


@routes.post("/problem/<int:id>/<label>/check")
def check(id: int, label: str) -> dict[str, Any]:
    def act(round: Round) -> dict[str, Any]:
        if round.part(label).kind.by_hand:
            if round.commit(label):
                return {"reload": True}
            reply = _standing(round)
            reply["parts"][label]["verdict"] = show("pieces/uncommitted.html", round=round)
            return reply
        free, reply = round.check(label), _standing(round)
        if free:
            reply["parts"][label]["verdict"] = show(
                "pieces/free.html", mark=free, is_half_filled=is_half_filled(free.typed)
            )
        return reply

    return _acting(id, act)


@routes.post("/problem/<int:id>/<label>/help")
def more_help(id: int, label: str) -> dict[str, Any]:
    def act(round: Round) -> dict[str, Any]:
        help = Help(round, label, language())
        help.open(posted().stage)
        return _standing(round) | {"help": show("pieces/help.html", help=help)}

    return _acting(id, act)


@routes.post("/problem/<int:id>/<label>/self-mark")
def self_mark(id: int, label: str) -> Response:
    with history() as opened:
        ticks = request.form.getlist("tick", type=int)
        self_marking.tick(_round(opened, id), label, ticks, language())
    return redirect(url_for(".page", id=id), 303)


@routes.post("/problem/<int:id>/draw")
def draw(id: int) -> dict[str, Any]:
    def act(round: Round) -> dict[str, Any]:
        self_marking.add_drawings(round)
        return {"reload": True}

    return _acting(id, act)


@routes.post("/problem/<int:id>/finish")
def finish(id: int) -> dict[str, Any]:
    def act(round: Round) -> dict[str, Any]:
        round.finish()
        return {}

    return _acting(id, act)
