"""What only an instructor does: the course's settings, its staff and its backups."""

from flask import Blueprint, request
from werkzeug import Response

from examgen.course import folder
from examgen.course.enrolment import add_person
from examgen.course.pages.entrance_routes import change_settings, zones
from examgen.course.pages.people_routes import issued
from examgen.course.pages.web import done, download, field, reading, site, writing
from examgen.course.timetable import stamp
from examgen.language import Text
from examgen.practice.web import show

routes = Blueprint("keeping", __name__, url_prefix="/teach")


@routes.route("/settings", methods=["GET", "POST"])
def settings() -> Response | str:
    if request.method == "POST":
        with writing() as desk:
            change_settings(desk)
        return done("/teach/settings", Text("Saved.", "已保存。"))
    with reading() as desk:
        staff = [account for account in desk.ledger.accounts() if account.is_staff]
    return show("settings.html", staff=staff, zones=zones())


@routes.post("/staff")
def appoint() -> Response:
    with writing() as desk:
        is_instructor = field("role") == "instructor"
        account = add_person(
            desk, field("id"), field("name"), "instructor" if is_instructor else "assistant"
        )
    return issued([account])


@routes.get("/backup")
def backup() -> Response:
    with reading() as desk:
        when = stamp(desk.now, desk.zone).replace(" ", "-").replace(":", "")
    return download(folder.backup(site().folder, site().bank.folders), f"course-{when}.zip")
