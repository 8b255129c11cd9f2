"""What every route of a course uses: who is asking, a transaction, and the way back."""

from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager, contextmanager
from datetime import tzinfo
from io import BytesIO
from typing import cast
from zoneinfo import ZoneInfo

from flask import current_app, flash, g, redirect, request, send_file
from flask_login import UserMixin, current_user
from werkzeug import Response

from examgen.course.embargo import Embargo, embargo_on
from examgen.course.site import Desk, Site
from examgen.language import ExamgenError, Text, printable
from examgen.ledger.database import opened
from examgen.ledger.practice import PracticeLog
from examgen.ledger.site import Account, SiteSettings
from examgen.practice.history import History
from examgen.practice.web import Host, language


class Member(UserMixin):  # type: ignore[misc]
    def __init__(self, account: Account) -> None:
        self.account = account

    def get_id(self) -> str:
        return self.account.token


def site() -> Site:
    return cast(Site, current_app.config["SITE"])


def me() -> Account:
    return cast(Account, current_user.account)


def reading() -> AbstractContextManager[Desk]:
    return site().reading(g.arrived)


def writing() -> AbstractContextManager[Desk]:
    assert request.method == "POST", "reading a page cannot write"
    return site().writing(me().id, g.arrived)


def settings() -> SiteSettings:
    if "settings" not in g:
        with site().reading() as desk:
            g.settings = desk.ledger.settings
    return cast(SiteSettings, g.settings)


def embargo() -> Embargo:
    if "embargo" not in g:
        with reading() as desk:
            g.embargo = embargo_on(desk, me())
    return cast(Embargo, g.embargo)


class CourseHost(Host):
    """Practice is that of whoever is signed in."""

    @contextmanager
    def history(self, writing: bool) -> Iterator[History]:
        withheld, zone = embargo().withheld, self.zone()
        # One person's requests take turns, so nobody else writes these rows meanwhile.
        with opened(self.file, writing, served=True, is_sole_writer=True) as connection:
            yield History(PracticeLog(connection, me().id), self.bank, g.arrived, zone, withheld)
            connection.commit()

    def zone(self) -> tzinfo:
        return ZoneInfo(settings().zone)

    def unsolvable(self) -> Collection[str]:
        return embargo().questions


def field(name: str, most: int = 200) -> str:
    """One line of a form. A long one is refused, since cutting it would lose or change it."""
    line = " ".join(printable(request.form.get(name, "")).split())
    if len(line) > most:
        raise ExamgenError(
            "“{start}…” is too long. This box takes {most} characters.",
            "“{start}…”过长，此栏不能超过 {most} 个字符。",
            start=line[:20],
            most=most,
        )
    return line


def is_local_path(path: str) -> bool:
    return path.startswith("/") and not path.startswith(("//", "/\\")) and path.isprintable()


def done(path: str, said: Text | None = None) -> Response:
    """Goes to `path`, or to the page that the form names as `back`."""
    if said:
        flash(said[language()][:1000])
    back = request.form.get("back", "")
    return redirect(back if is_local_path(back) else path, 303)


def download(content: str | bytes, name: str) -> Response:
    data = content.encode(errors="replace") if isinstance(content, str) else content
    response = send_file(BytesIO(data), as_attachment=True, download_name=name)
    response.headers["Cache-Control"] = "no-store"
    return response


def uploads(name: str) -> dict[str, bytes]:
    """By the file's name, which is only ever shown."""
    files = request.files.getlist(name)
    return {printable(file.filename)[-100:]: file.read() for file in files if file.filename}
