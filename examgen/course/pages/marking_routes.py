"""What takes a person: written answers, reviews, appeals, and changes to one student's marks."""

from collections.abc import Iterator
from typing import NamedTuple

from flask import Blueprint, request
from werkzeug import Response

from examgen.answers.kinds import is_blank
from examgen.classes.gradebook import Doubt
from examgen.classes.overrides import read_decision, read_points
from examgen.course import decisions
from examgen.course.books import book_of, reviews_in
from examgen.course.pages.web import done, field, reading, site, writing
from examgen.course.papers import issue_missing
from examgen.course.results import Result
from examgen.course.site import Desk
from examgen.course.sitting import Sitting, sitting_of, timetable_of
from examgen.grading.marks import Mark
from examgen.language import ExamgenError, Text
from examgen.ledger.assignments import Assignment
from examgen.ledger.facts import HAND, STUDENT, TOTAL, Decision
from examgen.ledger.site import Account
from examgen.practice.history import NotFound
from examgen.practice.web import language, show
from examgen.rendering.paper import Paper
from examgen.rendering.view_parts import WorkedStep
from examgen.rendering.views import ProblemView
from examgen.sheets.sheet import rounded_points

routes = Blueprint("marking", __name__, url_prefix="/teach/assignment/<int:id>")

_MOST_SHOWN = 20  # reviews on a page
_MOST_COMMENT = 2000
_SAVED = Text("Saved.", "已保存。")


class PartInView(NamedTuple):
    """One part of one student's marked work, with its question and key."""

    result: Result
    view: ProblemView
    step: WorkedStep
    mark: Mark


def _marked(desk: Desk, id: int, number: int) -> Sitting:
    sitting = sitting_of(desk, desk.assignment(id), desk.student(number), language())
    if sitting is None or sitting.fact.submission is None:
        raise ExamgenError(
            "This student's work is not handed in, or has been reopened.",
            "该生尚未交卷，或其作答已重新开放。",
        )
    return sitting


def _in_view(sitting: Sitting, label: str) -> PartInView:
    result = Result(sitting)
    for mark in result.script.marks:
        if mark.part.label == label:
            view = Paper(sitting.sheet, result.script.marks).problems[mark.part.number - 1]
            step = next(step for step in view.solved if step.asked and step.asked.label == label)
            return PartInView(result, view, step, mark)
    raise NotFound


@routes.get("/student/<int:number>")
def script(id: int, number: int) -> str:
    with reading() as desk:
        assignment, student = desk.assignment(id), desk.student(number)
        sitting = sitting_of(desk, assignment, student, language())
        result = Result(sitting) if sitting and sitting.fact.submission else None
        own = decisions.own_decisions(desk, assignment, student.id)
        return show(
            "script.html",
            assignment=assignment,
            student=student,
            timetable=timetable_of(desk, assignment, student),
            sitting=sitting,
            result=result,
            paper=result and Paper(result.sitting.sheet, result.script.marks),
            appeals=desk.sittings.appeals(sitting.id) if sitting else {},
            decisions=[(decision, decisions.described(decision)) for decision in own],
            out_of=sum(part.points for part in desk.work(id).settings.parts),
        )


# Written answers


def _writers(desk: Desk, assignment: Assignment, label: str) -> dict[int, Decision | None]:
    """By student, the mark of each who wrote something here."""
    decided = {(d.student, d.target): d for d in desk.work(assignment.id).decisions()}
    return {
        sitting.account.number: decided.get((sitting.account.id, label))
        or decided.get((sitting.account.id, HAND + label))
        for sitting in sorted(
            decisions.marked_sittings(desk, assignment), key=lambda s: s.fact.person
        )
        if not is_blank(sitting.typed.get(label))
    }


@routes.get("/written/<label>")
def written(id: int, label: str) -> str:
    with reading() as desk:
        assignment = desk.assignment(id)
        if not any(p.label == label and p.kind.by_hand for p in desk.sheet(assignment, "en").parts):
            raise NotFound
        writers, after = _writers(desk, assignment, label), request.args.get("after", 0, type=int)
        unmarked = sorted((n for n in writers if not writers[n]), key=lambda n: n <= after)
        number = request.args.get("student", next(iter(unmarked), None), type=int)
        return show(
            "written.html",
            assignment=assignment,
            label=label,
            writers=writers,
            number=number,
            part=_in_view(_marked(desk, id, number), label) if number in writers else None,
            seen=_as_seen(writers.get(number or 0)),
        )


def _as_seen(decision: Decision | None) -> str:
    return f"{decision.value} {decision.reason}".strip() if decision else ""


@routes.post("/written/<label>/<int:number>")
def mark(id: int, label: str, number: int) -> Response:
    with writing() as desk:
        result, _, step, mark = _in_view(sitting := _marked(desk, id, number), label)
        if not mark.part.kind.by_hand:
            raise NotFound
        ticks = [n for n in range(len(step.rubric)) if n in request.form.getlist("tick", type=int)]
        if not (step.rubric or field("score")):
            raise ExamgenError("Type the points that it earns.", "请填写得分。")
        typed = field("score") or str(rounded_points(sum(step.rubric[n].points for n in ticks)))
        most = next(part.points for part in sitting.sheet.parts if part.label == label)
        comment, student = field("comment", _MOST_COMMENT), sitting.account
        new = Decision(student.id, HAND + label, "mark", read_points(typed, most), comment)
        override = result.decided.get(label)
        override = override if override and override.student else None
        standing = override or result.decided.get(HAND + label)
        if _as_seen(standing) not in (field("seen", 2 * _MOST_COMMENT), _as_seen(new)):
            raise ExamgenError(
                "Someone has just marked this answer ({mark}), so yours was not saved. Go back and reload.",
                "刚才已有人评过这份作答（{mark}），本次评分未保存。请返回并刷新页面。",
                mark=_as_seen(standing),
            )
        if override:
            decisions.decide(desk, sitting.assignment, student, override, undoing=True)
        decisions.decide(desk, sitting.assignment, student, new, ticks=ticks)
    return done(f"/teach/assignment/{id}/written/{label}?after={number}")


# Reviews and appeals


def _grouped_reviews(desk: Desk, assignment: Assignment) -> Iterator[tuple[Doubt, list[Account]]]:
    """A term that several students wrote for one blank is settled once."""
    sheet, groups = desk.sheet(assignment, "en"), dict[object, tuple[Doubt, list[Account]]]()
    shared = {p.label for problem in sheet.problems for p in problem.parts if p.kind.name == "term"}
    for entry, doubt in reviews_in(book_of(desk, assignment.id)):
        account = desk.ledger.account_named(entry.student)
        if account and (sitting := sitting_of(desk, assignment, account)):
            tried = {typed.casefold().strip() for typed in Result(sitting).attempts_at(doubt.label)}
            key = doubt.label, frozenset(tried), "" if doubt.label in shared else entry.student
            groups.setdefault(key, (doubt, []))[1].append(account)
    return iter(groups.values())


@routes.get("/reviews")
def reviews(id: int) -> str:
    with reading() as desk:
        assignment, lang = desk.assignment(id), language()
        groups, appeals = list(_grouped_reviews(desk, assignment)), desk.sittings.open_appeals(id)
        appealed = [
            (a, fact) for a in appeals[:_MOST_SHOWN] if (fact := desk.sittings.find(a.sitting))
        ]
        return show(
            "reviews.html",
            assignment=assignment,
            overdue=[Sitting(desk, fact, lang) for fact in desk.sittings.with_overdue(id)],
            appeals=[(a, _in_view(Sitting(desk, fact, lang), a.label)) for a, fact in appealed],
            reviews=[
                (doubt, students, _in_view(_marked(desk, id, students[0].number), doubt.label))
                for doubt, students in groups[:_MOST_SHOWN]
            ],
            more=max(0, len(groups) - _MOST_SHOWN) + max(0, len(appeals) - _MOST_SHOWN),
        )


def _decision_for(student: str, desk: Desk, id: int, part: str) -> Decision:
    typed = (field("score"), field("reading", 2000), field("reason", _MOST_COMMENT))
    if not any(typed[:2]):
        raise ExamgenError("Type the points to give.", "请填写得分。")
    if all(typed[:2]):
        raise ExamgenError(
            "Give either the points, or how to read the answer.",
            "得分和更正后的答案只能填一项。",
        )
    decision = read_decision(student, desk.work(id).settings.parts, part, *typed)
    if decision.target == STUDENT:
        raise NotFound
    return decision


@routes.post("/decide")
def decide(id: int) -> Response:
    """For each `student`; with none, for everyone."""
    numbers = request.form.getlist("student", type=lambda typed: int(typed[:15]))
    with reading() as desk:
        students = [desk.student(number) for number in numbers]
    for student in students:
        issue_missing(site(), id, 1, student)
    with writing() as desk:
        if not (assignment := desk.assignment(id)).is_published:
            raise ExamgenError("Publish it first.", "请先发布。")
        for student in students:
            decision = _decision_for(student.id, desk, id, field("part"))
            if decision.target != TOTAL:
                _marked(desk, id, student.number)
            decisions.decide(desk, assignment, student, decision)
        if not students:
            decision = _decision_for("", desk, id, field("part"))
            decisions.decide_for_everyone(
                desk, assignment, decision, False, "confirmed" in request.form
            )
    return done(f"/teach/assignment/{id}", _SAVED)


@routes.post("/undo")
def undo(id: int) -> Response:
    with writing() as desk:
        assignment, number = desk.assignment(id), request.form.get("student", "")
        student = desk.student(int(number[:15])) if number.isdecimal() else None
        for decision in decisions.own_decisions(desk, assignment, student.id if student else ""):
            if decision.target == field("target") and student:
                decisions.decide(desk, assignment, student, decision, undoing=True)
            elif decision.target == field("target"):
                decisions.decide_for_everyone(desk, assignment, decision, undoing=True)
    return done(f"/teach/assignment/{id}", Text("Undone.", "已撤销。"))


@routes.post("/student/<int:number>/overdue/<any(accept, decline):action>")
def overdue(id: int, number: int, action: str) -> Response:
    with writing() as desk:
        decisions.settle_overdue(_marked(desk, id, number), action == "accept")
    return done(f"/teach/assignment/{id}/reviews", _SAVED)


@routes.post("/student/<int:number>/appeal/<label>")
def appeal(id: int, number: int, label: str) -> Response:
    with writing() as desk:
        sitting = _marked(desk, id, number)
        if (made := desk.sittings.appeals(sitting.id).get(label)) is None:
            raise NotFound
        if made.reply is not None:
            raise ExamgenError("This appeal has been answered.", "该复核申请已经答复。")
        if not (reply := field("reply", _MOST_COMMENT)):
            raise ExamgenError("Write the student a reply.", "请填写给学生的答复。")
        if field("score") or field("reading"):
            decision = _decision_for(sitting.account.id, desk, id, label)
            decisions.decide(desk, sitting.assignment, sitting.account, decision)
        decisions.answer_appeal(sitting, made, reply)
    return done(f"/teach/assignment/{id}/reviews", _SAVED)


@routes.post("/regrade")
def regrade(id: int) -> Response:
    with reading() as desk:
        numbers = [s.account.number for s in decisions.marked_sittings(desk, desk.assignment(id))]
    changed = 0
    for number in numbers:  # one at a time, so that a quiz goes on meanwhile
        with writing() as desk:
            changed += decisions.regrade(_marked(desk, id, number))
    said = Text(
        "Marked again. Students whose marks changed: {n}.", "已重新评分，{n} 人的评分有变化。"
    )
    return done(f"/teach/assignment/{id}", said.format(n=changed))
