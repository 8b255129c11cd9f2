"""An assignment while it runs: who has begun, its times, extensions, and the release of results."""

from flask import Blueprint, request
from werkzeug import Response

from examgen.course import assigning
from examgen.course.books import book_of, reviews_in
from examgen.course.decisions import described, own_decisions
from examgen.course.pages.terms_form import MOST_MINUTES, read_number, read_terms, read_time
from examgen.course.pages.web import done, field, reading, site, writing
from examgen.course.papers import issue_missing, repeated_items
from examgen.course.sitting import sitting_of, timetable_of
from examgen.course.timetable import Timetable, stamp
from examgen.language import Text
from examgen.ledger.assignments import Extension
from examgen.practice.history import NotFound
from examgen.practice.web import language, show
from examgen.rendering.paper import Paper

routes = Blueprint("running", __name__, url_prefix="/teach/assignment/<int:id>")

_SHEETS_AT_ONCE = 50  # the rest are drawn in the background
_EXTENDED = Text("Saved. Their time now runs to {end}.", "已保存，该生的作答时间现至 {end}。")
_STILL_OVER = Text(
    "Saved, but their time still ended at {end}. To give minutes from now, use Reopen.",
    "已保存，但该生的作答时间仍已于 {end} 结束。如需从现在起计时，请使用“重新开放”。",
)
_ACTIONS = {
    "publish": (assigning.publish, Text("Published.", "已发布。")),
    "withdraw": (assigning.withdraw, Text("It is a draft again.", "已撤回为草稿。")),
    "delete": (assigning.delete, Text("Deleted.", "已删除。")),
    "close": (
        assigning.close_now,
        Text(
            "Closed. Extensions and extra minutes still stand.",
            "已提前结束，个别学生的延期和加时仍然有效。",
        ),
    ),
    "release": (assigning.release, Text("The results are released.", "成绩已公布。")),
}


@routes.get("")
def overview(id: int) -> str:
    with reading() as desk:
        assignment, book = desk.assignment(id), book_of(desk, id)
        facts = {fact.person: fact for fact in desk.sittings.of_students(id)}
        accounts = {account.id: account for account in desk.ledger.accounts()}
        extensions, rows = desk.assignments.extensions(id), []
        for entry in book.entries:
            account = accounts[entry.student]
            timetable = Timetable(assignment.terms, extensions.get(account.number, Extension()))
            rows.append((account, entry, facts.get(account.number), timetable))
        sheet = desk.sheet(assignment, language())
        waiting = len(reviews_in(book)) + len(desk.sittings.open_appeals(id))
        return show(
            "overview.html",
            assignment=assignment,
            timetable=Timetable(assignment.terms),
            paper=Paper(sheet),
            book=book,
            rows=rows,
            activity=desk.sittings.activity(id),
            written={
                part.label: sum(part.label in entry.essays for entry in book.entries)
                for part in sheet.parts
                if part.kind.by_hand
            },
            waiting=waiting + len(desk.sittings.with_overdue(id)),
            decisions=[(d, described(d)) for d in own_decisions(desk, assignment, "")],
            repeated=repeated_items(desk, assignment),
            now=desk.now,
        )


@routes.route("/terms", methods=["GET", "POST"])
def change(id: int) -> Response | str:
    if request.method != "POST":
        with reading() as desk:
            assignment = desk.assignment(id)
        return show("terms.html", assignment=assignment, terms=assignment.terms)
    with writing() as desk:
        terms = read_terms(desk.zone, (assignment := desk.assignment(id)).terms)
        if "confirmed" not in request.form:
            assigning.confirm_cuts(desk, assignment, terms)
        assigning.change_terms(desk, assignment, terms)
    return done(f"/teach/assignment/{id}", Text("Saved.", "已保存。"))


@routes.post("/<any(publish, withdraw, delete, close, release):action>")
def act(id: int, action: str) -> Response:
    change, said = _ACTIONS[action]
    with writing() as desk:
        change(desk, desk.assignment(id))
    issue_missing(site(), id, _SHEETS_AT_ONCE)
    return done("/teach" if action == "delete" else f"/teach/assignment/{id}", said)


@routes.post("/student/<int:number>/extend")
def extend(id: int, number: int) -> Response:
    minutes = read_number("minutes", Text("Extra minutes", "加时（分钟）"), 0, 100 * MOST_MINUTES)
    with writing() as desk:
        old, due = desk.assignments.extension(id, number), None
        if field("due"):
            due = read_time("due", Text("Own due time", "延期至"), desk.zone, old.due)
        assignment, student = desk.assignment(id), desk.student(number)
        assigning.extend(desk, assignment, student, Extension(due, int(minutes)))
        sitting = sitting_of(desk, assignment, student)
        end = sitting.deadline if sitting else timetable_of(desk, assignment, student).closes
        said = (_STILL_OVER if end < desk.now else _EXTENDED).format(end=stamp(end, desk.zone))
    return done(f"/teach/assignment/{id}/student/{number}", said)


@routes.post("/student/<int:number>/reopen")
def reopen(id: int, number: int) -> Response:
    minutes = read_number("minutes", Text("Minutes", "分钟数"), 1, MOST_MINUTES)
    with writing() as desk:
        if (sitting := sitting_of(desk, desk.assignment(id), desk.student(number))) is None:
            raise NotFound
        assigning.reopen(sitting, int(minutes))
    return done(f"/teach/assignment/{id}/student/{number}", Text("Reopened.", "已重新开放。"))
