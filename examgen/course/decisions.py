"""What an instructor or assistant decides about marks. Each change is logged with its author."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from examgen.course.results import BY_THE_CLOCK, Result, mark_afresh, renew_penalty, store
from examgen.course.site import Desk, NeedsConfirming
from examgen.course.sitting import Sitting, sitting_of
from examgen.grading.places import full_name
from examgen.grading.tally import decisions_for, tally_of
from examgen.language import ExamgenError, Text
from examgen.ledger.assignments import Assignment
from examgen.ledger.facts import HAND, LATE, Decision
from examgen.ledger.site import Account
from examgen.ledger.sittings import Appeal

_SAID = {
    "score": Text("Set {place} to {value}.", "{place}定为 {value} 分。"),
    "mark": Text("Marked {place}: {value}.", "{place}评为 {value} 分。"),
    "reading": Text("Read {place} as “{value}”.", "{place}按“{value}”评分。"),
    "void": Text("Made {place} void.", "{place}作废。"),
    "deduct": Text("Set the late penalty to {value}.", "迟交扣分定为 {value} 分。"),
    "deduct_percent": Text("Set the late penalty to {value}%.", "迟交扣分定为 {value}%。"),
}
_UNDONE = Text("Undid: ", "撤销：")
_TOTAL = Text(" Total {old} → {new}.", "总分 {old} → {new}。")
_REASON = Text(" ({reason})", "（{reason}）")
_REGRADED = Text("Marked again.", "重新评分。")
_ACCEPTED = Text("Accepted what came after the end: {parts}.", "接受了超时送达的作答：{parts}。")
_DECLINED = Text("Declined what came after the end: {parts}.", "未接受超时送达的作答：{parts}。")
_APPEAL = Text("Answered the appeal on {label}: {reply}", "答复 {label} 的复核申请：{reply}")


def described(decision: Decision) -> Text:
    place = Text() if decision.target == LATE else full_name(decision.target.removeprefix(HAND))
    said = _SAID[decision.action].format(place=place, value=decision.value)
    return said + (_REASON.format(reason=decision.reason) if decision.reason else Text())


def _total(desk: Desk, assignment: Assignment, student: Account) -> float:
    if (sitting := sitting_of(desk, assignment, student)) and sitting.fact.submission:
        return Result(sitting).tally.total
    work = desk.work(assignment.id)
    decided = decisions_for(student.id, work.decisions(student.id))
    return tally_of(work.settings.parts, [], decided, False).total


@contextmanager
def _logged(desk: Desk, assignment: Assignment, student: Account, what: Text) -> Iterator[None]:
    old = _total(desk, assignment, student)
    yield
    what += _TOTAL.format(old=old, new=_total(desk, assignment, student))
    desk.log(what, assignment.terms.title, student.id)


def decide(
    desk: Desk,
    assignment: Assignment,
    student: Account,
    decision: Decision,
    undoing: bool = False,
    ticks: Sequence[int] | None = None,
) -> None:
    work, sitting = desk.work(assignment.id), sitting_of(desk, assignment, student)
    had_reading = any(
        d[1:3] == (decision.target, "reading") for d in work.decisions(student.id) if d.student
    )
    with _logged(desk, assignment, student, (_UNDONE if undoing else Text()) + described(decision)):
        work.decide(decision, undoing)
        if ticks is not None:
            desk.sittings.tick_latest_decision(ticks)
        if sitting and sitting.fact.submission:
            if had_reading or decision.action == "reading":
                _mark_with_reading(sitting, decision, undoing)
            renew_penalty(sitting)


def _mark_with_reading(sitting: Sitting, decision: Decision, undoing: bool) -> None:
    fresh = mark_afresh(sitting)
    for mark in fresh.marks if decision.action == "reading" and not undoing else ():
        if (mark.label, mark.status) == (decision.target, "unreadable"):
            raise ExamgenError(mark.review_en, mark.review_zh)
    store(sitting, fresh)


def decide_for_everyone(
    desk: Desk,
    assignment: Assignment,
    decision: Decision,
    undoing: bool = False,
    may_lower: bool = False,
) -> None:
    if decision.target == LATE:
        raise ExamgenError(
            "The class's late penalty is among the assignment's settings.",
            "全班的迟交扣分请在作业设置中修改。",
        )
    before = {s.id: Result(s).tally for s in marked_sittings(desk, assignment)}
    desk.work(assignment.id).decide(decision, undoing)
    if decision.action == "score" and not (undoing or may_lower):
        after = {s.id: Result(s).tally for s in marked_sittings(desk, assignment)}
        if lowered := sum(after[id].total < before[id].total for id in before):
            raise NeedsConfirming(
                "This sets the mark for everyone, and so lowers some ({n}). Go on?",
                "此分数对全班一律适用，将使 {n} 人的得分降低，确定继续吗？",
                n=lowered,
            )
    desk.log((_UNDONE if undoing else Text()) + described(decision), assignment.terms.title, "*")
    for sitting in marked_sittings(desk, assignment):
        renew_penalty(sitting)


def own_decisions(desk: Desk, assignment: Assignment, student: str) -> list[Decision]:
    """Those that a person made for this student; with no student, those for everyone."""
    decisions = desk.work(assignment.id).decisions(student)
    return [d for d in decisions if d.student == student and d.source != BY_THE_CLOCK]


def marked_sittings(desk: Desk, assignment: Assignment) -> Iterator[Sitting]:
    facts = desk.sittings.of_students(assignment.id)
    return (Sitting(desk, fact) for fact in facts if fact.submission)


def regrade(sitting: Sitting) -> bool:
    """Returns whether any mark changed."""
    if has_changed := (fresh := mark_afresh(sitting)).marks != Result(sitting).stored:
        with _logged(sitting.desk, sitting.assignment, sitting.account, _REGRADED):
            store(sitting, fresh)
    return has_changed


def settle_overdue(sitting: Sitting, accepts: bool) -> None:
    quoted = "; ".join(f"{label} {str(d.typed)[:200]}" for label, d in sitting.overdue.items())
    if quoted and sitting.fact.ended is not None:
        what = (_ACCEPTED if accepts else _DECLINED).format(parts=quoted)
        with _logged(sitting.desk, sitting.assignment, sitting.account, what):
            if accepts:
                sitting.adopt_overdue()
                store(sitting, mark_afresh(sitting))
            sitting.desk.sittings.drop_overdue(sitting.id)


def answer_appeal(sitting: Sitting, appeal: Appeal, reply: str) -> None:
    sitting.desk.sittings.set_appeal(appeal._replace(reply=reply))
    what = _APPEAL.format(label=appeal.label, reply=reply or "–")
    sitting.desk.log(what, sitting.terms.title, sitting.account.id)
