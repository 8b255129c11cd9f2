"""The web application, and what keeps other sites and hosts out of it."""

import logging
import mimetypes
import time
from functools import lru_cache
from pathlib import Path

import jinja2
from flask import Flask, Response, abort, current_app, request, send_from_directory

from examgen.language import ExamgenError, Lang
from examgen.ledger.database import DiskFull
from examgen.practice import exam_routes, problem_routes, solve_routes, study_routes
from examgen.practice.history import NotFound, open_history
from examgen.practice.web import Host, language, show
from examgen.practice.withheld import HeldBack
from examgen.practice.words import DISK_FULL, TOO_LONG
from examgen.questions.bank import Bank
from examgen.questions.templates import compiled_templates
from examgen.rendering.pages import ASSETS, prepare

MOST_REQUEST_BYTES = 500_000
# A page elsewhere can point its own name at this machine, but not take one of these.
LOOPBACK_NAMES = ["127.0.0.1", "localhost"]
_HEADERS = {
    # MathML sets its spacing in style attributes.
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data:; frame-ancestors 'none'; form-action 'self'; base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


def create_app(history: Path, bank: Bank, lang: Lang | None) -> Flask:
    """Without `lang`, pages are in the browser's language."""
    # Made or migrated now, so that no page has to, and a fault is told in the terminal.
    with open_history(history, bank, 0):
        pass
    app = practice_pages(Host(history, bank), lang)
    app.config["TRUSTED_HOSTS"] = LOOPBACK_NAMES
    return app


def practice_pages(host: Host, lang: Lang | None, *overlays: Path) -> Flask:
    """Templates in `overlays` come before practice's own."""
    # Windows' registry may call these plain text, which a browser then refuses to run.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    app = Flask(__name__)
    app.config.update(HOST=host, LANG=lang, MAX_CONTENT_LENGTH=MOST_REQUEST_BYTES, URL="")
    environment = prepare(app.jinja_env)
    folders = [*overlays, Path(__file__).with_name("templates"), ASSETS]
    environment.loader = jinja2.FileSystemLoader(folders)
    environment.autoescape = environment.trim_blocks = environment.lstrip_blocks = True
    environment.bytecode_cache = compiled_templates()
    environment.undefined = jinja2.StrictUndefined
    environment.filters["percent"] = lambda share: f"{share:.0%}"
    environment.globals.update(form_token=str, is_served=False)
    for module in (study_routes, problem_routes, exam_routes, solve_routes):
        app.register_blueprint(module.routes)
    app.add_url_rule(
        "/assets/<any('page.css', 'widgets.js', 'wide.js', 'math-font.woff2'):name>",
        "asset",
        _asset,
    )
    app.before_request(_refuse_other_sites)
    app.after_request(_finish)
    app.register_error_handler(ExamgenError, _explain)
    app.register_error_handler(DiskFull, _tell_of_full_disk)
    app.register_error_handler(413, _tell_of_length)
    for status in (404, 405):
        app.register_error_handler(status, lambda _: _explain(NotFound()))
    return app


def _asset(name: str) -> Response:
    return send_from_directory(ASSETS, name)


def _refuse_other_sites() -> None:
    if request.routing_exception is None and request.method not in ("GET", "HEAD"):
        own = request.host_url.rstrip("/")
        from_here = request.headers.get("Sec-Fetch-Site", "same-origin") in ("same-origin", "none")
        if not from_here or request.headers.get("Origin", own) not in (
            own,
            current_app.config["URL"] or own,
        ):
            abort(403)


def _finish(response: Response) -> Response:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    if "lang" in request.args or request.endpoint == "study.set_course":
        response.set_cookie("examgen-lang", language(), max_age=365 * 86400, samesite="Strict")
    return response


def _tell_of_length(_: Exception) -> tuple[str, int]:
    return show("error.html", message=TOO_LONG[language()]), 413


def _tell_of_full_disk(error: DiskFull) -> tuple[str, int]:
    _log_once(str(error), minute=time.monotonic() // 60)
    return show("error.html", message=DISK_FULL[language()]), 507


@lru_cache(maxsize=1)
def _log_once(message: str, minute: float) -> None:
    """Whoever can free the space is at the terminal, and a class retries many times a second."""
    logging.getLogger("examgen").error("%s", message)


def _explain(error: ExamgenError) -> tuple[str, int]:
    status = {NotFound: 404, HeldBack: 403}.get(type(error), 400)
    return show("error.html", message=error.text[language()]), status
