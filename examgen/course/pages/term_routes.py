"""The term as a whole: its gradebook, results from paper, reports and the log."""

from flask import Blueprint, request
from markupsafe import Markup
from werkzeug import Response

from examgen.classes.course_sites import SITES
from examgen.classes.gradebook_files import gradebook_files
from examgen.classes.names import Roll
from examgen.classes.term import term_file
from examgen.course.books import (
    Column,
    book_of,
    columns,
    counted,
    report_of,
    term_of,
    topic_standings,
)
from examgen.course.pages.people_routes import in_form_words, one_upload
from examgen.course.pages.terms_form import read_number
from examgen.course.pages.web import done, download, field, reading, settings, writing
from examgen.course.paper_results import enter_totals, read_totals
from examgen.files.writing import file_name
from examgen.language import ExamgenError, Text, listed, speaking
from examgen.ledger.site import Weighting
from examgen.practice.history import NotFound
from examgen.practice.web import language, show

routes = Blueprint("term", __name__, url_prefix="/teach")

_MOST_CHANGES = 500
_WEIGHTED = Text(
    "The term counts {titles}, dropping {drop}.", "学期成绩计入 {titles}，去掉最低分 {drop} 次。"
)
_READ = Text(
    "“{title}”: read {n} totals from column {column}, out of {most:g}.",
    "“{title}”：已从 {column} 列读入 {n} 人的成绩，满分 {most:g}。",
)
_UNKNOWN = Text(
    " Not on the course, and left out ({n}): {ids}.", "以下 {n} 个学号不在名单中，未导入：{ids}。"
)


def _weighting_asked_for(found: list[Column]) -> Weighting:
    ticked, words = request.form.getlist("column", type=int), Text("Weight", "权重")
    return Weighting(
        {c.id: c.id in ticked for c in found if (c.id in ticked) == c.is_open},
        {
            column.id: read_number(f"weight-{column.id}", words, 0, 100_000, is_whole=False)
            for column in found
            if field(f"weight-{column.id}")
        },
        int(read_number("drop", Text("Drop", "去掉最低分的次数"), 0, 99)),
    )


@routes.route("/gradebook", methods=["GET", "POST"])
def gradebook() -> Response | str:
    with reading() as desk:
        found, weighting = columns(desk), desk.ledger.weighting
    if request.method == "POST":
        term_of(found, asked := _weighting_asked_for(found))
        if asked != weighting:
            with writing() as desk:
                desk.ledger.weighting = asked
                desk.log(_described(found, asked))
        kind = field("download")
        return done("/teach/gradebook" + f"/{kind}" * kind.isalpha())
    term, unready = None, ""
    try:
        term = term_of(found, weighting)
    except ExamgenError as error:
        unready = error.text[language()]
    chosen = [column.id for column in counted(found, weighting)]
    return show(
        "gradebook.html",
        columns=found,
        weighting=weighting,
        chosen=chosen,
        term=term,
        unready=unready,
    )


def _described(found: list[Column], weighting: Weighting) -> Text:
    weights = {id: f" × {weight:g}" for id, weight in weighting.weights.items()}
    titles = listed(
        column.title + weights.get(column.id, "") for column in counted(found, weighting)
    )
    return _WEIGHTED.format(titles=titles, drop=weighting.drop)


@routes.get("/gradebook/<any(xlsx, csv, canvas, moodle):kind>")
def export(kind: str) -> Response:
    with reading() as desk:
        term = term_of(columns(desk), desk.ledger.weighting)
    title = settings().title or Text("term", "学期成绩")[language()]
    name = file_name(title) + {"xlsx": ".xlsx", "csv": ".csv"}.get(kind, f"-{kind}.csv")
    return download(term_file(term, title, kind != "xlsx", SITES.get(kind), language()), name)


@routes.post("/gradebook/paper")
def upload() -> Response:
    (file, data), lang = one_upload("marks"), language()
    if not (title := field("title")):
        raise ExamgenError("Give it a title.", "请填写名称。")
    out_of = read_number("out_of", Text("Out of", "满分"), 0, 100_000, is_whole=False)
    with reading() as desk:
        roll = Roll({a.id: a.person.name for a in desk.ledger.accounts() if not a.is_staff})
    try:
        with speaking(file):
            totals = read_totals(data, roll, out_of or None, field("column"), lang)
    except ExamgenError as error:
        raise in_form_words(error) from None
    with writing() as desk:
        enter_totals(desk, title, totals, lang)
    said = _READ.format(
        title=title, n=len(totals.by_student), column=totals.column, most=totals.out_of
    )
    if totals.unknown:
        said += _UNKNOWN.format(n=len(totals.unknown), ids=listed(totals.unknown[:20]))
    return done("/teach/gradebook", said)


@routes.post("/gradebook/paper/<int:id>/remove")
def forget(id: int) -> Response:
    with writing() as desk:
        if id not in desk.assignments.on_paper():
            raise NotFound
        desk.log(
            Text("Taken out of the gradebook.", "已从成绩册中移除。"), desk.work(id).settings.title
        )
        desk.assignments.retire(id)
    return done("/teach/gradebook")


@routes.get("/assignment/<int:id>/<any('report.html', 'report.docx', 'gradebook.xlsx'):name>")
def report(id: int, name: str) -> Response | str:
    with reading() as desk:
        assignment, lang = desk.assignment(id), language()
        is_book = name == "gradebook.xlsx"
        files = (
            gradebook_files(book_of(desk, id, lang))
            if is_book
            else report_of(desk, assignment, lang)
        )
    if isinstance(page := files[name], str):
        body = Markup(page[page.index("<header>") : page.rindex("</main>")])
        return show("report.html", assignment=assignment, body=body)
    return download(page, f"{file_name(assignment.terms.title)}-{name}")


@routes.get("/weak-spots")
def weak_spots() -> str:
    with reading() as desk:
        questions = [
            row for row in desk.ledger.practice_by_question() if row[0] in desk.site.bank.entries
        ]
        marked = [a for a in desk.assignments.published() if desk.sittings.of_students(a.id)]
        return show(
            "weak_spots.html", topics=topic_standings(desk), questions=questions, marked=marked
        )


@routes.get("/log")
def log() -> str:
    with reading() as desk:
        changes = desk.ledger.changes(request.args.get("q", "").strip(), _MOST_CHANGES)
    return show("log.html", changes=changes, most=_MOST_CHANGES)
