"""The roster, and the slips that people sign in with."""

import re
import secrets
from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

import msgspec
import segno
from flask import Blueprint, abort, current_app, g, redirect, request
from markupsafe import Markup
from werkzeug import Response

from examgen.classes.roster import roster_in
from examgen.course import enrolment
from examgen.course.credentials import new_code
from examgen.course.pages.web import done, field, me, reading, uploads, writing
from examgen.files.reading import MOST_BYTES, too_large
from examgen.language import ExamgenError, Text, speaking
from examgen.ledger.facts import Person
from examgen.ledger.site import Account
from examgen.practice.app import LOOPBACK_NAMES
from examgen.practice.web import language, show

routes = Blueprint("people", __name__, url_prefix="/teach")

MOST_SLIPS = 1000  # at a time
_SLIP_SECONDS = 3600
_OPTIONS = {
    "--id-column": Text("“Id column”", "“学号所在列”"),
    "--name-column": Text("“Name column”", "“姓名所在列”"),
}


class _Batch(NamedTuple):
    """Codes are stored hashed, so these are the only copies, and are never written down."""

    issuer: int
    at: float
    slips: list[tuple[Account, str]]
    rest: Sequence[Account]  # who did not fit in it


def _batches() -> dict[str, _Batch]:
    batches: dict[str, _Batch] = current_app.config["SLIPS"]
    for token, batch in list(batches.items()):
        if g.arrived - batch.at > _SLIP_SECONDS:
            batches.pop(token, None)
    return batches


@routes.get("/people")
def everyone() -> str:
    with reading() as desk:
        students = [account for account in desk.ledger.accounts() if not account.is_staff]
    recent = {token: batch for token, batch in _batches().items() if batch.issuer == me().number}
    return show("people.html", students=students, recent=recent)


def one_upload(name: str) -> tuple[str, bytes]:
    if not (files := uploads(name)):
        raise ExamgenError("Choose a file first.", "请先选择文件。")
    file, data = next(iter(files.items()))
    if len(data) > MOST_BYTES:
        raise too_large(MOST_BYTES).within(file)
    return file, data


def in_form_words(error: ExamgenError) -> ExamgenError:
    """The command's options, as the form calls them."""
    en, zh = error.text.en, error.text.zh
    for option, words in _OPTIONS.items():
        en, zh = en.replace(option, words.en), zh.replace(f" {option} ", words.zh)
    return ExamgenError(en, zh)


@routes.post("/people/roster")
def compare() -> str:
    """Shows what the file would change, and changes nothing."""
    file, data = one_upload("roster")
    try:
        with speaking(file):
            roster = roster_in(
                data, language(), field("id_column") or None, field("name_column") or None
            )
    except ExamgenError as error:
        raise in_form_words(error) from None
    with reading() as desk:
        change = enrolment.compare_roster(desk, roster.students)
    listed = msgspec.json.encode(roster.students).decode()
    return show("roster.html", file=file, roster=roster, change=change, listed=listed)


@routes.post("/people/roster/apply")
def apply() -> Response:
    try:
        listed = msgspec.json.decode(request.form.get("listed", ""), type=list[Person])
    except msgspec.DecodeError:
        abort(400)
    with writing() as desk:
        change = enrolment.compare_roster(desk, listed)
        enrolment.apply_roster(desk, change, "drop" in request.form)
    said = Text(
        "Added: {new}. Changed: {changed}. Taken off: {off}.",
        "新增 {new} 人，更新 {changed} 人，移出 {off} 人。",
    )
    counts = {"new": len(change.added) + len(change.returning), "changed": len(change.altered)}
    return done(
        "/teach/people", said.format(**counts, off=len(change.unlisted) * ("drop" in request.form))
    )


@routes.post("/people")
def add() -> Response:
    with writing() as desk:
        account = enrolment.add_person(desk, field("id"), field("name"), "student")
    return issued([account])


def _within_reach(account: Account) -> Account:
    """Whoever could reset an instructor's code could become them."""
    if account.is_staff and (me().role != "instructor" or account.number == me().number):
        abort(403)
    return account


@routes.post("/people/slips")
def issue() -> Response:
    which = request.form.get("for", "")
    with reading() as desk:
        students = desk.ledger.students()
        if which == "new":
            accounts = [student for student in students if not student.secret]
        elif which == "unused":
            accounts = [student for student in students if not student.signed_in]
        elif (batch := _batches().get(which)) and batch.issuer == me().number:
            # Not those who have signed in, or been given a slip, since.
            as_were = {account.number: account for account in batch.rest}
            accounts = [student for student in students if as_were.get(student.number) == student]
        else:
            number = int(which) if re.fullmatch("[0-9]{1,15}", which) else 0
            accounts = [_within_reach(desk.account(number))]
    return issued(accounts[:MOST_SLIPS], accounts[MOST_SLIPS:])


def issued(accounts: Sequence[Account], rest: Sequence[Account] = ()) -> Response:
    codes, slips = [new_code() for _ in accounts], []
    with writing() as desk:
        for account, (code, hashed) in zip(accounts, codes, strict=True):
            # Of two clicks at once, the second must not cancel the slips of the first.
            if desk.account(account.number).secret == account.secret:
                desk.ledger.set_secret(account.number, hashed, is_password=False)
                slips.append((account._replace(secret=hashed), code))
                if account.secret:
                    desk.log(Text("Code reset.", "已重置登录码。"), student=account.id)
        if first := sum(not account.secret for account in accounts if slips):
            desk.log(Text("Codes issued: {n}.", "发放登录码 {n} 个。").format(n=first))
    if not slips:
        return done(
            "/teach/people", Text("There are no new slips to print.", "没有需要打印的登录条。")
        )
    _batches()[token := secrets.token_urlsafe(12)] = _Batch(me().number, g.arrived, slips, rest)
    return redirect(f"/teach/people/slips/{token}", 303)


def public_url() -> str:
    """That of --url; else the one in use, unless only this machine could reach it."""
    config, in_use = current_app.config, request.host_url.rstrip("/")
    is_local = urlsplit(in_use).hostname in LOOPBACK_NAMES
    return str(config["URL"] or (is_local and config["PUBLIC_URL"]) or in_use)


@routes.get("/people/slips/<token>")
def slips(token: str) -> Response | str:
    if (batch := _batches().get(token)) is None or batch.issuer != me().number:
        said = Text(
            "Those slips can no longer be shown, though their codes still work. To print again, replace them.",
            "这批登录条已不能再显示，其中的登录码仍然有效。如需重新打印，请重置登录码。",
        )
        return done("/teach/people", said)
    with reading() as desk:
        valid = [(a, code) for a, code in batch.slips if desk.account(a.number).secret == a.secret]
    url = public_url()

    def qr(account: Account, code: str) -> Markup:
        # After the #, it reaches no proxy's log.
        link = f"{url}/sign-in#{urlencode({'id': account.id, 'code': code})}"
        return Markup(
            segno.make_qr(link, error="m", mask=2).svg_inline(omitsize=True, light="#fff")
        )

    is_local = urlsplit(url).hostname in LOOPBACK_NAMES
    return show(
        "slips.html",
        slips=valid,
        url=url,
        qr=qr,
        is_local=is_local,
        token=token,
        rest=len(batch.rest),
        most=MOST_SLIPS,
    )


@routes.post("/people/<int:number>/<any(remove, restore):action>")
def set_active(number: int, action: str) -> Response:
    with writing() as desk:
        enrolment.set_active(desk, _within_reach(desk.account(number)), action == "restore")
    return done("/teach/people")
