"""The pages around practice: what to do next, progress and the notebook."""

from datetime import date
from threading import Lock

from flask import Blueprint, abort, redirect, request
from werkzeug import Response

from examgen.language import ExamgenError
from examgen.ledger.practice import Course
from examgen.practice import notebook
from examgen.practice.learner import Learner
from examgen.practice.mock_exams import running
from examgen.practice.web import history, language, show
from examgen.practice.words import WORDS
from examgen.rendering.files import handout_files, key_files
from examgen.rendering.paper import Paper

routes = Blueprint("study", __name__)

_MOST_LISTED = 200
_ONE_COMPILER = Lock()


@routes.get("/")
def home() -> str:
    with history() as opened:
        learner = Learner(opened)
        if opened.log.course() is None:
            return show("course.html", learner=learner, is_first=True)
        unfinished = [r for r in opened.log.unfinished() if r.question in learner.topic_of]
        waiting = [r for r in opened.log.awaiting_self_marks() if r.question in learner.topic_of]
        return show(
            "home.html",
            learner=learner,
            unfinished=unfinished[:3] + waiting[:3],
            running=running(opened),
            missed=len(notebook.missed(opened)),
            now=opened.now,
        )


@routes.get("/course")
def course() -> str:
    with history() as opened:
        return show("course.html", learner=Learner(opened), is_first=False)


@routes.post("/course")
def set_course() -> Response:
    typed = request.form.get("exam_day", "").strip()
    try:
        day = date.fromisoformat(typed) if typed else None
    except ValueError:
        raise ExamgenError(
            "Write the exam date as 2027-06-21.", "考试日期请写成 2027-06-21 的形式。"
        ) from None
    with history() as opened:
        if (
            day
            and day < opened.day(opened.now)
            and day != (opened.log.course() or Course()).exam_day
        ):
            raise ExamgenError(
                "{day} is past. Go back, and check the exam's year and month.",
                "{day} 已经过去，请返回上一页核对考试的年份和月份。",
                day=day,
            )
        topics = [topic for topic in opened.bank.topics if topic in request.form.getlist("topic")]
        notes_only = "notes_only" in request.form
        if notes_only and topics and not set(topics) & set(opened.bank.course_topics):
            raise ExamgenError(
                "Every topic you ticked lies beyond the course notes, so leaving those out leaves "
                "nothing to practise. Go back, and tick another topic or untick “{box}”.",
                "所选主题都是讲义以外的拓展内容，排除后就没有可练习的了。"
                "请返回上一页，加选其他主题，或取消勾选“{box}”。",
                box=WORDS["notes_only"],
            )
        # With every topic chosen, one that a later release adds belongs to the course too.
        opened.log.set_course(
            Course(topics * (len(topics) < len(opened.bank.topics)), day, notes_only)
        )
    return redirect("/", 303)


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
        entries = [
            (
                round,
                notebook.reasons(round, opened.bank, language()),
                notebook.missed_items(opened, round, language()),
            )
            for round in notebook.missed(opened)[:_MOST_LISTED]
        ]
    return show("notebook.html", missed=entries)


@routes.post("/notebook/key")
def ask_for_key() -> Response:
    with history() as opened:
        for round in notebook.still_hidden(opened):
            round.expose()
    return redirect("/notebook/key.pdf", 303)


@routes.get("/notebook/<any('sheet.pdf', 'key.pdf', 'answers.json'):name>")
def printed(name: str) -> Response:
    with history() as opened:
        if name == "key.pdf" and notebook.still_hidden(opened):
            return redirect("/notebook")
        paper = Paper(notebook.as_sheet(opened, language()))
    if not paper.sheet.problems:
        abort(404)
    kind = name.partition(".")[2]
    formats = [] if kind == "json" else [kind]  # the answers file comes with any formats, or none
    with _ONE_COMPILER:
        files = (key_files if name == "key.pdf" else handout_files)(paper, formats)
    return Response(files[name], mimetype=f"application/{kind}")
