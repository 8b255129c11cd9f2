"""Who may use each route. One that is not listed here is open to nobody."""

from typing import Literal, TypeAlias
from urllib.parse import urlencode

from flask import abort, g, redirect, request
from flask_login import current_user
from werkzeug import Response

from examgen.course.pages.web import embargo, me, site
from examgen.ledger.site import Account

Rule: TypeAlias = Literal["anyone", "member", "staff", "instructor"]

MOST_UPLOAD_BYTES = 25_000_000
PRACTICE = ("study", "problem", "exam", "solve")  # its blueprints

# A member's routes find nothing that is somebody else's.
_ROUTES: dict[Rule, dict[str, str]] = {
    "anyone": {"": "static asset course_static", "entrance": "sign_in set_up"},
    "member": {
        "entrance": "sign_out",
        "study": "home course set_course progress export missed ask_for_key printed",
        "problem": "start again page keep check more_help self_mark draw finish",
        "exam": "exams start page send",
        "solve": "solve read",
        "sitting": "assignments front start page send check appeal",
    },
    "staff": {
        "entrance": "password",
        "people": "everyone compare apply add issue slips set_active",
        "building": "home new edit sample key download",
        "running": "overview change act extend reopen",
        "marking": "script written mark reviews decide undo overdue appeal regrade",
        "term": "gradebook export upload forget report weak_spots log",
    },
    "instructor": {"keeping": "settings appoint backup"},
}
RULES = {
    f"{blueprint}.{name}".lstrip("."): rule
    for rule, blueprints in _ROUTES.items()
    for blueprint, names in blueprints.items()
    for name in names.split()
}


def _may(account: Account, rule: Rule | None) -> bool:
    return (
        rule
        in {
            "student": ("member",),
            "assistant": ("member", "staff"),
            "instructor": ("member", "staff", "instructor"),
        }[account.role]
    )


def home_of(account: Account) -> str:
    return "/teach" if account.is_staff else "/assignments"


def admit() -> Response | None:
    g.arrived, rule = site().clock(), RULES.get(request.endpoint or "")
    if request.routing_exception is not None or rule == "anyone":
        return None
    if not current_user.is_authenticated:
        if request.method == "POST":
            abort(401)
        return redirect("/sign-in?" + urlencode({"next": request.full_path.rstrip("?")}))
    if not _may(me(), rule):
        abort(403)
    if request.full_path == "/?" and request.accept_mimetypes and not request.referrer:
        return redirect(home_of(me()))  # the course's address was typed in
    if rule == "member":
        request.get_data()  # kept, or looking for a form's token could use up a body of answers
    else:
        request.max_content_length = request.max_form_memory_size = MOST_UPLOAD_BYTES
        request.max_form_parts = 50_000
    return None


def keep_to_quiz() -> Response | None:
    """During a quiz, practice and other feedback would be an open book of worked examples."""
    is_study = request.blueprint in PRACTICE and request.endpoint != "exam.send"
    if (is_study or request.endpoint == "sitting.page") and (quiz := embargo().quiz):
        if request.method == "POST":
            abort(403)
        if request.path != f"/sitting/{quiz}":
            return redirect(f"/sitting/{quiz}")
    return None
