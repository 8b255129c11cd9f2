"""A student's assignments: the list, the work itself, the receipt, and feedback once it is released."""

from typing import Any

from flask import Blueprint, redirect, request
from werkzeug import Response

from examgen.course.homework import Attempts, Free
from examgen.course.pages.web import done, me, reading, site, writing
from examgen.course.papers import issue_missing
from examgen.course.results import Result, mark_ended
from examgen.course.site import Desk
from examgen.course.sitting import Sitting, sitting_of, timetable_of
from examgen.course.upkeep import end_if_over
from examgen.language import ExamgenError, Text
from examgen.ledger.assignments import Assignment
from examgen.ledger.sittings import Appeal, Check
from examgen.practice.history import NotFound
from examgen.practice.web import Posted, language, posted, readings, show
from examgen.rendering.paper import Paper

routes = Blueprint("sitting", __name__)

MOST_APPEAL = 2000  # characters


def _assignment(desk: Desk, id: int) -> Assignment:
    if not ((assignment := desk.assignment(id)).is_published or me().is_staff):
        raise NotFound
    return assignment


def _own(desk: Desk, id: int) -> Sitting:
    if (fact := desk.sittings.find(id)) is None or fact.person != me().number:
        raise NotFound
    return Sitting(desk, fact, language())


@routes.get("/assignments")
def assignments() -> str:
    with reading() as desk:
        rows = []
        for assignment in desk.assignments.published():
            sitting = sitting_of(desk, assignment, me())
            is_marked = sitting and sitting.shows_results and not sitting.is_preview
            tally = Result(sitting).tally if sitting and is_marked else None
            rows.append((assignment, timetable_of(desk, assignment, me()), sitting, tally))
        return show("assignments.html", rows=rows, now=desk.now)


@routes.get("/assignment/<int:id>")
def front(id: int) -> Response | str:
    with reading() as desk:
        assignment = _assignment(desk, id)
        if not me().is_staff and (sitting := sitting_of(desk, assignment, me())):
            return redirect(f"/sitting/{sitting.id}")
        return show(
            "front.html",
            assignment=assignment,
            timetable=timetable_of(desk, assignment, me()),
            parts=desk.work(id).settings.parts,
            now=desk.now,
        )


@routes.post("/assignment/<int:id>/start")
def start(id: int) -> Response:
    with reading() as desk:
        has_sheet = me().is_staff or desk.work(_assignment(desk, id).id).problems_by_owner(me().id)
    if not has_sheet:
        issue_missing(site(), id, 1, me())
    with writing() as desk:
        assignment = _assignment(desk, id)
        if me().is_staff:
            desk.sittings.discard_preview(id, me().number)
        if me().is_staff or timetable_of(desk, assignment, me()).is_open(desk.now):
            desk.sittings.begin(id, me().number, desk.now)
        fact = desk.sittings.of(id, me().number)
    return redirect(f"/sitting/{fact.id}" if fact else f"/assignment/{id}", 303)


@routes.get("/sitting/<int:id>")
def page(id: int) -> str:
    with reading() as desk:
        sitting = _own(desk, id)
        if sitting.shows_results:
            result, appeals = Result(sitting), desk.sittings.appeals(id)
            paper = Paper(sitting.sheet, result.script.marks)
            return show(
                "feedback.html", sitting=sitting, result=result, paper=paper, appeals=appeals
            )
        if sitting.is_over:
            return show("receipt.html", sitting=sitting)
        return show(
            "sitting.html",
            sitting=sitting,
            paper=Paper(sitting.sheet),
            url=request.path,
            drafts=sitting.typed,
            times=_times(sitting),
            verdicts=_verdicts(sitting, _attempts(sitting)),
        )


def _times(sitting: Sitting) -> dict[str, float]:
    own = {"started": sitting.fact.started, "due": sitting.timetable.due}
    return own | {"now": site().clock(), "deadline": sitting.deadline}


def _attempts(sitting: Sitting) -> list[Attempts]:
    return [] if sitting.terms.is_quiz else [Attempts(sitting, p) for p in sitting.sheet.problems]


def _verdicts(
    sitting: Sitting, attempts: list[Attempts], free: Free | None = None
) -> dict[str, dict[str, Any]]:
    return {
        label: {
            "html": show(
                "pieces/attempt.html",
                standing=standing,
                free=free if free and free.mark.part.label == label else None,
            ),
            "locked": standing.is_locked,
            "typed": standing.mark.typed if standing.mark else sitting.typed.get(label, ""),
        }
        for own in attempts
        for label, standing in own.standings().items()
    }


def _kept(desk: Desk, id: int, sent: Posted) -> Sitting:
    sitting = _own(desk, id)
    if sent.started not in (None, sitting.fact.started):
        raise NotFound
    sitting.keep(sent.answers, sent.times)
    return sitting


def _reply(sitting: Sitting, sent: Posted) -> dict[str, Any]:
    """With the drafts that this device may lack."""
    typed = sitting.typed
    drafts = {label: typed[label] for label in sent.answers or typed if label in typed}
    return {
        "finished": sitting.is_over,
        **_times(sitting),
        "displaced": sitting.displaced,
        "drafts": {label: own for label, own in drafts.items() if own != sent.answers.get(label)},
    }


@routes.post("/sitting/<int:id>/<any(keep, finish):action>")
def send(id: int, action: str) -> dict[str, Any]:
    sent = posted()
    with reading() as desk:  # so that a sheet is never first worked out inside a write
        problems = _own(desk, id).sheet.problems
    with writing() if sent.answers or action == "finish" else reading() as desk:
        sitting = _kept(desk, id, sent)
        # A phone that comes back to life must not hand in what has gone on elsewhere since.
        last_typed = max((draft.typed_at for draft in sitting.drafts.values()), default=0)
        if action == "finish" and (sent.handed_in or last_typed) >= last_typed:
            sitting.end(is_handed_in=True)
        reply = _reply(sitting, sent)
    if not sitting.is_over:
        return reply | {"readings": readings(problems, sent.answers)}
    (end_if_over if sitting.fact.ended is None else mark_ended)(site(), id)
    return reply | {"changed": bool(sent.answers)}


@routes.post("/sitting/<int:id>/<label>/check")
def check(id: int, label: str) -> dict[str, Any]:
    sent = posted()
    if sent.answers:
        with writing() as desk:
            _kept(desk, id, sent)
    with reading() as desk:
        sitting = _own(desk, id)
        attempts = [own for own in _attempts(sitting) if label in own.parts]
        if not attempts:
            raise NotFound
        if sitting.is_over:
            return _reply(sitting, sent)
        made = attempts[0].check(label)
    free = made if isinstance(made, Free) and not made.is_repeat else None
    if isinstance(made, Check):
        with writing() as desk:
            if not _own(desk, id).is_over:
                desk.sittings.add_check(id, made)
    with reading() as desk:
        sitting = _own(desk, id)
        verdicts = _verdicts(sitting, [Attempts(sitting, attempts[0].problem)], free)
        return _reply(sitting, sent) | {"verdicts": verdicts}


@routes.post("/sitting/<int:id>/<label>/appeal")
def appeal(id: int, label: str) -> Response:
    grounds = request.form.get("grounds", "").replace("\r\n", "\n").strip()
    with writing() as desk:
        sitting = _own(desk, id)
        labels = [part.label for part in sitting.sheet.parts]
        if not sitting.shows_results or sitting.is_preview or label not in labels:
            raise NotFound
        if not 0 < len(grounds) <= MOST_APPEAL:
            raise ExamgenError(
                "Say why the mark should change, in at most {n} characters.",
                "请写明申请复核的理由，不超过 {n} 字。",
                n=MOST_APPEAL,
            )
        if (earlier := desk.sittings.appeals(id).get(label)) and earlier.reply is not None:
            raise ExamgenError("This appeal has been answered.", "该复核申请已经答复。")
        desk.sittings.set_appeal(Appeal(id, label, grounds, desk.now, None))
    return done(f"/sitting/{id}#label-{label}", Text("Your appeal is sent.", "复核申请已提交。"))
