"""The pages around practice: what to do next, progress and the notebook."""

from threading import Lock

from flask import Blueprint, Response, abort

from examgen.practice import notebook
from examgen.practice.learner import Learner
from examgen.practice.web import history, language, show
from examgen.rendering.files import handout_files, key_files
from examgen.rendering.paper import Paper

routes = Blueprint("study", __name__)

_MOST_LISTED = 200
_ONE_COMPILER = Lock()


@routes.get("/")
def home() -> str:
    with history() as opened:
        learner = Learner(opened)
        unfinished = opened.rows(
            "SELECT id, question FROM problems WHERE tried > 0 AND tried < 1 ORDER BY worked_at DESC LIMIT 1"
        )
    unfinished = [row for row in unfinished if row["question"] in learner.topic_of]
    return show("home.html", learner=learner, unfinished=unfinished)


@routes.get("/progress")
def progress() -> str:
    with history() as opened:
        return show("progress.html", learner=Learner(opened), habits=notebook.habits(opened))


@routes.get("/history.json")
def export() -> Response:
    with history() as opened:
        text = opened.export()
    return Response(
        text, mimetype="application/json", headers={"Content-Disposition": "attachment"}
    )


@routes.get("/notebook")
def missed() -> str:
    with history() as opened:
        return show("notebook.html", missed=notebook.missed(opened)[:_MOST_LISTED])


@routes.get("/notebook/<any('sheet.pdf', 'key.pdf', 'answers.json'):name>")
def printed(name: str) -> Response:
    with history() as opened:
        paper = Paper(notebook.as_sheet(opened, language()))
    if not paper.sheet.problems:
        abort(404)
    kind = name.partition(".")[2]
    with _ONE_COMPILER:
        files = (key_files if name == "key.pdf" else handout_files)(paper, [kind])
    return Response(files[name], mimetype=f"application/{kind}")
