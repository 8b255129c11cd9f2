"""Signing in and out, the first visit's set-up, and passwords."""

import hashlib
import secrets
from typing import Any
from zoneinfo import available_timezones

from flask import Blueprint, Flask, current_app, g, redirect, request, session
from flask_limiter import Limiter, RequestLimit
from flask_login import login_user, logout_user
from werkzeug import Response

from examgen.course.credentials import is_their_code, is_their_secret, password_hash
from examgen.course.enrolment import add_person, find_account
from examgen.course.pages.access import home_of
from examgen.course.pages.web import Member, done, field, is_local_path, me, reading, site, writing
from examgen.course.site import Desk
from examgen.language import ExamgenError, Text
from examgen.ledger.site import Account, SiteSettings
from examgen.practice.history import NotFound
from examgen.practice.web import language, show

routes = Blueprint("entrance", __name__)

_MOST_KNOWN = 5
_WRONG = Text(
    "That id and code do not match. If your slip is lost or has been replaced, ask for a new one.",
    "学号或登录码有误。若登录条已丢失或已被重置，请向教师或助教索取新的登录条。",
)
_WAIT = Text(
    "Too many wrong tries. Check what you type, and try again in a few minutes.",
    "输错次数过多。请核对后过几分钟再试。",
)
_SETTINGS = Text("Title and time zone: {old} → {new}.", "课程名称和时区：{old} → {new}。")


def _claimed() -> Account | None:
    if "claimed" not in g:
        with reading() as desk:
            g.claimed = find_account(desk, field("id"))
    return g.claimed  # type: ignore[no-any-return]


def _is_vouched_for() -> bool:
    """Others' wrong tries never stop a right code, which is unguessable, or a browser that is known."""
    account = _claimed()
    is_known = account is not None and _mark_of(account) in session.get("known", ())
    return is_known or is_their_code(account, request.form.get("code", ""))


def _mark_of(account: Account) -> str:
    return hashlib.sha256(account.token.encode()).hexdigest()[:16]


def slow_guessing(app: Flask) -> None:
    def address() -> str:
        return request.remote_addr or "?"

    def whose() -> str:
        return str(account.number) if (account := _claimed()) else field("id").casefold()

    def refuse(_: RequestLimit) -> Any:
        page = show("sign_in.html", error=_WAIT[language()])
        return app.make_response((page, 429, {"Retry-After": "60"}))

    limiter = Limiter(address, app=app, storage_uri="memory://")
    view: Any = app.view_functions["entrance.sign_in"]
    for rate, key, is_shared in [
        ("5/minute", lambda: f"{session.get('csrf_token')}/{whose()}", False),
        ("10/10 minutes", lambda: f"{address()}/{whose()}", True),
        ("60/minute", address, True),
    ]:
        view = limiter.limit(
            rate,
            key_func=key,
            methods=["POST"],
            exempt_when=_is_vouched_for if is_shared else None,
            deduct_when=lambda response: response.status_code == 401,
            on_breach=refuse,
        )(view)
    app.view_functions["entrance.sign_in"] = view
    app.extensions["guess_limiter"] = limiter


def _enter(account: Account) -> None:
    known = [mark for mark in session.get("known", ()) if mark != _mark_of(account)]
    session["known"], session.permanent = [_mark_of(account), *known][:_MOST_KNOWN], True
    login_user(Member(account))


@routes.route("/sign-in", methods=["GET", "POST"])
def sign_in() -> Response | tuple[str, int]:
    if request.method != "POST":
        return show("sign_in.html", error=""), 200
    account = _claimed()
    if not (account and is_their_secret(account, request.form.get("code", ""))):
        return show("sign_in.html", error=_WRONG[language()]), 401
    if not account.is_active:
        gone = Text("You are no longer on this course.", "你已不在本课程的名单中。")
        return show("sign_in.html", error=gone[language()]), 403
    with site().writing() as desk:
        desk.ledger.note_sign_in(account.number, desk.now)
    _enter(account)
    wanted = request.args.get("next", "/")
    is_theirs = account.is_staff or not wanted.startswith("/teach")
    return redirect(
        wanted if wanted != "/" and is_local_path(wanted) and is_theirs else home_of(account), 303
    )


@routes.post("/sign-out")
def sign_out() -> Response:
    logout_user()
    session.pop("_flashes", None)
    return redirect("/sign-in", 303)


def change_settings(desk: Desk) -> None:
    old, new = desk.ledger.settings, SiteSettings(field("title"), field("zone"))
    if new.zone not in zones():
        raise ExamgenError("Choose a time zone from the list.", "请从列表中选择时区。")
    if new != old:
        desk.ledger.settings = new
        desk.log(_SETTINGS.format(old=" ".join(old).strip(), new=" ".join(new).strip()))


def zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


@routes.route("/set-up/<token>", methods=["GET", "POST"])
def set_up(token: str) -> Response | tuple[str, int]:
    """By the link that the command printed, which works once."""
    expected = current_app.config["SET_UP_TOKEN"]
    if not expected or not secrets.compare_digest(token.encode(), expected.encode()):
        return redirect("/sign-in")
    error = ""
    if request.method == "POST":
        try:
            _enter(_set_up(expected))
            return redirect("/teach", 303)
        except ExamgenError as refusal:
            error = refusal.text[language()]
    with reading() as desk:
        instructors = [a for a in desk.ledger.accounts() if a.role == "instructor"]
    return show(
        "set_up.html", error=error, zones=zones(), instructors=instructors
    ), 400 if error else 200


def _set_up(token: str) -> Account:
    hashed = password_hash(request.form.get("password", ""), request.form.get("again", ""))
    with site().writing(field("id")) as desk:
        if current_app.config["SET_UP_TOKEN"] != token:
            raise NotFound
        account = desk.ledger.account_named(field("id"))
        if account is None or account.role != "instructor":
            account = add_person(desk, field("id"), field("name"), "instructor")
        if "zone" in request.form:
            change_settings(desk)
        desk.ledger.set_active(account.number, True)
        account = _set_password(desk, account, hashed)
        current_app.config["SET_UP_TOKEN"] = ""
    return account


def _set_password(desk: Desk, account: Account, hashed: str) -> Account:
    desk.ledger.set_secret(account.number, hashed, is_password=True)
    desk.ledger.note_sign_in(account.number, desk.now)
    desk.log(Text("Password set.", "已设置密码。"), student=account.id)
    return desk.account(account.number)


@routes.route("/teach/password", methods=["GET", "POST"])
def password() -> Response | str:
    if request.method != "POST":
        return show("password.html")
    if not is_their_secret(me(), request.form.get("code", "")):
        raise ExamgenError("That is not your present password or code.", "现用的密码或登录码有误。")
    hashed = password_hash(request.form.get("password", ""), request.form.get("again", ""))
    with writing() as desk:
        _enter(_set_password(desk, me(), hashed))
    said = Text(
        "Your password is set. Other sign-ins have ended.", "密码已设置，其他设备上的登录已失效。"
    )
    return done("/teach", said)
