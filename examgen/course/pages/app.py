"""The course's web application: practice, with sign-in, assignments and the staff's pages."""

import hashlib
from contextlib import ExitStack
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path
from zoneinfo import ZoneInfo

from flask import Flask, Response, current_app, g, request, send_from_directory
from flask.typing import ResponseReturnValue
from flask_login import LoginManager, current_user
from flask_wtf.csrf import CSRFError, CSRFProtect, generate_csrf
from markupsafe import Markup
from werkzeug import Response as AnyResponse
from werkzeug.exceptions import HTTPException
from werkzeug.routing import IntegerConverter

from examgen.course.assigning import MODES, TERM_NAMES
from examgen.course.folder import signing_key
from examgen.course.pages import (
    access,
    building_routes,
    entrance_routes,
    keeping_routes,
    marking_routes,
    people_routes,
    running_routes,
    sitting_routes,
    term_routes,
)
from examgen.course.pages.aside import Aside, busy_seconds, lane_of
from examgen.course.pages.turns import Turns
from examgen.course.pages.web import CourseHost, Member, me, settings, site
from examgen.course.site import NeedsConfirming, Site
from examgen.language import Lang, Text
from examgen.practice.app import practice_pages
from examgen.practice.web import language, show

_HERE = Path(__file__).parent
_REFUSALS = {
    400: Text("That request could not be read.", "无法识别该请求。"),
    401: Text(
        "Your sign-in has ended, or this page is out of date. Sign in again in a new tab, then come "
        "back and reload.",
        "登录已失效，或页面已过期。请在新标签页中重新登录，再返回并刷新本页。",
    ),
    403: Text("You cannot open this page now.", "你现在无权访问此页面。"),
    413: Text(
        "That is too large. An upload can be 25 MB, and anything else 500 kB.",
        "内容过大：上传文件不能超过 25 MB，其他内容不能超过 500 kB。",
    ),
    429: Text("Too much at once. Wait a moment, and try again.", "请求过于频繁，请稍后再试。"),
    500: Text(
        "examgen met a fault of its own. What was saved before is safe.",
        "程序出错，此前保存的内容不受影响。",
    ),
}
_WEEKDAYS = "一二三四五六日"


class _RowNumber(IntegerConverter):
    regex = r"[0-9]{1,15}"


def create_app(course: Site, lang: Lang | None, url: str = "") -> Flask:
    """`url` is the address that people use, if that is a proxy's."""
    app, key = (
        practice_pages(CourseHost(course.file, course.bank), lang, _HERE / "templates"),
        signing_key(course.folder),
    )
    app.config.update(
        SITE=course,
        CLOCK=lambda: course.clock(),
        URL=url,
        PUBLIC_URL=url,
        SET_UP_TOKEN="",
        ASIDE={},  # by lane
        TURNS=Turns(share=0.2, burst=3, meter=busy_seconds),
        SLIPS={},
        SECRET_KEY=key,
        # Cookies take no notice of ports, so two courses on one machine need two names.
        SESSION_COOKIE_NAME=f"examgen-{hashlib.sha256(key.encode()).hexdigest()[:8]}",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=url.startswith("https:"),
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=timedelta(days=180),
        WTF_CSRF_TIME_LIMIT=None,  # homework stays open in a tab for days
        WTF_CSRF_SSL_STRICT=False,  # the origin is checked already, and allows for a proxy
    )
    logins = LoginManager(app)
    logins.session_protection = None  # a phone's address changes as it moves
    logins.user_loader(_member_holding)
    app.before_request(access.admit)
    CSRFProtect(app)
    app.before_request(_take_turn)
    app.before_request(access.keep_to_quiz)
    app.before_request(_set_aside)
    app.teardown_request(lambda _: g.pop("turn", ExitStack()).close())
    app.url_map.converters["int"] = _RowNumber
    app.register_blueprint(entrance_routes.routes)
    entrance_routes.slow_guessing(app)
    for module in (
        sitting_routes,
        people_routes,
        building_routes,
        running_routes,
        marking_routes,
        term_routes,
        keeping_routes,
    ):
        app.register_blueprint(module.routes)
    app.add_url_rule("/course-static/<name>", "course_static", _static)
    for status in _REFUSALS:
        app.register_error_handler(status, partial(_refuse, status))
    app.register_error_handler(NeedsConfirming, _ask_again)
    app.after_request(_for_a_script)
    app.register_error_handler(CSRFError, partial(_refuse, 401))
    app.jinja_env.globals.update(
        is_served=True,
        request=request,  # for macros too
        form_token=_form_token,
        t=lambda en, zh, **fields: Text(en, zh)[language()].format(**fields),
        settings=settings,
        member=lambda: me() if current_user and current_user.is_authenticated else None,
        moment=_moment,
        local_time=lambda at: f"{_in_zone(at):%Y-%m-%dT%H:%M}",
        modes=MODES,
        term_names=TERM_NAMES,
    )
    return app


def _member_holding(token: str) -> Member | None:
    with site().reading() as desk:
        account, g.settings = desk.ledger.account_holding(token), desk.ledger.settings
    return account and Member(account)


def _static(name: str) -> Response:
    return send_from_directory(_HERE / "static", name)


def _take_turn() -> None:
    """A student's saves do not wait behind their own practice."""
    if access.RULES.get(endpoint := request.endpoint or "") == "member":
        g.turn = ExitStack()
        g.turn.enter_context(current_app.config["TURNS"].taken((me().number, lane_of(endpoint))))


def _set_aside() -> AnyResponse | None:
    aside: Aside | None = current_app.config["ASIDE"].get(lane_of(request.endpoint or ""))
    return aside.answer() if aside else None


def _refuse(status: int, error: HTTPException) -> ResponseReturnValue:
    if error.response:
        return error
    if request.url_rule is None:  # as for a host that is not ours, where no page can be made
        return _REFUSALS[status].en, status
    return show("error.html", message=_REFUSALS[status][language()]), status


def _ask_again(error: NeedsConfirming) -> tuple[str, int]:
    return show("error.html", message=error.text[language()]), 409


def _for_a_script(response: Response) -> Response:
    """forms.js sends a form itself, so that a refusal leaves it filled in, and then follows this."""
    if "X-Form" in request.headers and response.status_code == 303:
        response.status_code = 200
    return response


def _form_token() -> Markup:
    return Markup('<input type="hidden" name="csrf_token" value="{}">').format(generate_csrf())


def _in_zone(at: float) -> datetime:
    return datetime.fromtimestamp(at, ZoneInfo(settings().zone))


def _moment(at: float, exact: bool = False) -> str:
    then = _in_zone(at)
    time = f"{then:%H:%M:%S}" if exact else f"{then:%H:%M}"
    year = then.year if then.year != _in_zone(site().clock()).year else ""
    if language() == "zh":
        day = f"{then.month} 月 {then.day} 日（周{_WEEKDAYS[then.weekday()]}）"
        return f"{year} 年 " * bool(year) + day + time
    return f"{then:%a} {then.day} {then:%b}{f' {year}' * bool(year)}, {time}"
