"""Building an assignment, looking at it, and downloading it."""

import io
import zipfile
from collections.abc import Sequence

from flask import Blueprint, request
from werkzeug import Response

from examgen.course import assigning, papers
from examgen.course.books import book_of, reviews_in
from examgen.course.pages import web
from examgen.course.pages.terms_form import read_number, read_terms, usual_terms
from examgen.course.pages.web import done, reading, site, uploads, writing
from examgen.course.timetable import Timetable
from examgen.files.writing import file_name
from examgen.language import ExamgenError, Text
from examgen.ledger.assignments import Assignment
from examgen.practice.history import NotFound
from examgen.practice.web import language, show
from examgen.rendering.files import Files, handout_files, key_files
from examgen.rendering.paper import Paper
from examgen.sheets.record import Record
from examgen.sheets.sheet import load_problems

routes = Blueprint("building", __name__, url_prefix="/teach")

_DRAFTED = Text(
    "Saved as a draft. Students see it once you publish it.", "已保存为草稿，发布后学生才能看到。"
)
_FILE_NAMES = {
    "paper": Text("paper", "试卷"),
    "key": Text("key", "参考答案"),
    "papers": Text("all-papers", "全班试卷"),
    "keys": Text("all-keys", "全班参考答案"),
}


@routes.get("")
def home() -> str:
    with reading() as desk:
        rows = []
        for assignment in reversed(desk.assignments.all()):
            sittings, waiting = desk.sittings.of_students(assignment.id), 0
            if sittings:
                book = book_of(desk, assignment.id)
                waiting = len(reviews_in(book)) + sum(len(entry.essays) for entry in book.entries)
                waiting += len(desk.sittings.open_appeals(assignment.id))
                waiting += len(desk.sittings.with_overdue(assignment.id))
            handed = sum(fact.ended is not None for fact in sittings)
            rows.append((assignment, Timetable(assignment.terms), len(sittings), handed, waiting))
        return show("teach.html", rows=rows, students=desk.ledger.students(), now=desk.now)


def _level() -> int:
    return min(3, max(1, request.values.get("level", 2, type=int)))


def _paper_asked_for(used: papers.Items) -> Record:
    bank, ticked = site().bank, request.form.getlist("question")
    if files := uploads("exam"):
        if ticked:
            raise ExamgenError(
                "Either tick questions or choose an exam.toml, not both.",
                "勾选题目和上传 exam.toml 只能任选其一。",
            )
        return papers.from_upload(bank, files, language(), used)
    total = read_number("total", Text("Points in all", "总分"), 0, 10_000, is_whole=False)
    return papers.from_bank(bank, ticked, _level(), language(), used, total)


def _building(
    draft: Assignment | None, chosen: Sequence[str], level: int
) -> Response | tuple[str, int]:
    with reading() as desk:
        zone, used = desk.zone, papers.used_items(desk, draft.id if draft else None)
        terms, error = draft.terms if draft else usual_terms(desk.now, zone), ""
    if request.method == "POST":
        chosen, level = request.form.getlist("question"), _level()
        try:
            record = _paper_asked_for(used)
            problems = load_problems(record.model, site().bank, record.images)
            minutes = record.minutes or sum(problem.minutes for problem in problems)
            terms = read_terms(zone, draft and draft.terms, record.title, minutes)
            with writing() as desk:
                id = assigning.save_draft(desk, terms, record, draft and draft.id)
            return done(f"/teach/assignment/{id}", _DRAFTED)
        except ExamgenError as refusal:
            error = refusal.text[language()]
    page = show("build.html", terms=terms, chosen=chosen, level=level, error=error, draft=draft)
    return page, 400 if error else 200


@routes.route("/new", methods=["GET", "POST"])
def new() -> Response | tuple[str, int]:
    return _building(None, [], 2)


@routes.route("/assignment/<int:id>/questions", methods=["GET", "POST"])
def edit(id: int) -> Response | tuple[str, int]:
    with reading() as desk:
        model = desk.record(draft := desk.assignment(id)).model
    return _building(
        draft, [stored["question"] for stored in model], max(s["level"] for s in model)
    )


@routes.get("/question/<id>")
def sample(id: str) -> str:
    if id not in site().bank.entries:
        raise NotFound
    record = papers.from_bank(site().bank, [id], _level(), language())
    paper = Paper(record.sheet(load_problems(record.model, site().bank)))
    return show("pieces/sample.html", view=paper.problems[0])


@routes.get("/assignment/<int:id>/key")
def key(id: int) -> str:
    with reading() as desk:
        assignment = desk.assignment(id)
        paper = Paper(desk.sheet(assignment, language()))
    return show("key.html", assignment=assignment, paper=paper)


@routes.get("/assignment/<int:id>/<any(paper, key, papers, keys):which>.<any(pdf, docx):format>")
def download(id: int, which: str, format: str) -> Response:
    with reading() as desk:
        assignment = desk.assignment(id)
        sheets = [desk.sheet(assignment, language())]
        if which.endswith("s"):
            if not assignment.is_published or desk.assignments.lacking_sheets(id, 1):
                raise ExamgenError(
                    "Each student's numbers are drawn just after it is published. Try again shortly.",
                    "各学生的数据在发布后陆续生成，请稍后再试。",
                )
            sheets = [
                desk.sheet(assignment, language(), s) for s in desk.ledger.students()
            ] or sheets
    name = f"{file_name(assignment.terms.title)}-{_FILE_NAMES[which][language()]}"
    printed, is_key = [Paper(sheet) for sheet in sheets], which.startswith("key")
    if format == "pdf" and not is_key:
        from examgen.rendering.pdf import joined_handouts

        return web.download(joined_handouts(printed), f"{name}.pdf")
    files: Files = {}
    for paper in printed:
        files |= (key_files if is_key else handout_files)(paper, [format])
    del files["answers.json"]
    if len(files) == 1:
        return web.download(files.popitem()[1], f"{name}.{format}")
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for inside, content in files.items():
            archive.writestr(inside, content)
    return web.download(packed.getvalue(), f"{name}.zip")
