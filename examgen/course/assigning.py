"""An assignment's life: a draft, its publication, changes of its times, and the release of results."""

import math
from collections.abc import Iterator
from zoneinfo import ZoneInfo

import msgspec

from examgen.course.results import renew_penalty
from examgen.course.site import Desk, NeedsConfirming
from examgen.course.sitting import Sitting, can_still_work, sitting_of
from examgen.course.timetable import Timetable, stamp
from examgen.grading.places import worths
from examgen.language import ExamgenError, Text
from examgen.ledger.assignments import Assignment, Extension, Terms
from examgen.ledger.coursework import Coursework
from examgen.ledger.facts import Settings
from examgen.ledger.site import Account
from examgen.sheets.record import Record
from examgen.sheets.sheet import load_problems

TERM_NAMES = {
    "title": Text("Title", "名称"),
    "mode": Text("Kind", "类型"),
    "opens": Text("Opens", "开放时间"),
    "due": Text("Due", "截止时间"),
    "minutes": Text("Minutes allowed", "限时（分钟）"),
    "attempts": Text("Attempts at each part", "每小题可答次数"),
    "late_days": Text("Days of late work accepted", "允许迟交的天数"),
    "late_percent": Text("Late penalty (%)", "迟交扣分（%）"),
    "is_penalty_daily": Text("Penalty for each day begun", "按天累计扣分"),
}
MODES = {"homework": Text("Homework", "作业"), "quiz": Text("Quiz", "测验")}
_CHANGED = Text("{name}: {old} → {new}.", "{name}：{old} → {new}。")
_PUBLISHED = Text("Published: opens {opens}, due {due}.", "已发布：{opens} 开放，{due} 截止。")
_EXTENDED = Text(
    "Due {old} → {new}; extra minutes {had} → {has}.",
    "截止时间 {old} → {new}；加时 {had} → {has} 分钟。",
)
_REOPENED = Text("Reopened until {until}.", "重新开放至 {until}。")


def _refuse_if_begun(desk: Desk, assignment: Assignment) -> None:
    has_marks = any(decision.student for decision in desk.work(assignment.id).decisions())
    if has_marks or desk.sittings.of_students(assignment.id):
        raise ExamgenError(
            "Students have begun this or have marks for it, so its questions and kind must stay. "
            "You can still change its times, or make a problem void.",
            "已有学生开始作答或已有成绩，不能再撤回或改动题目和类型。仍可修改时间，或将某题作废。",
        )


def _refuse_same_title(desk: Desk, terms: Terms, id: int | None) -> None:
    others = [a.id for a in desk.assignments.all()] + desk.assignments.on_paper()
    if any(other != id and desk.work(other).settings.title == terms.title for other in others):
        raise ExamgenError(
            "“{title}” is in the gradebook already. Choose another title.",
            "已有名为“{title}”的作业或成绩，请换一个名称。",
            title=terms.title,
        )


def save_draft(desk: Desk, terms: Terms, record: Record, id: int | None = None) -> int:
    """A new one, or another paper for the draft `id`."""
    _refuse_same_title(desk, terms, id)
    sample = record.sheet(load_problems(record.model, desk.site.bank, record.images))
    settings = Settings(terms.title, record.lang, True, worths(sample))
    if id is None:
        id = Coursework.begun(desk.connection, settings, desk.now, "served").id
    elif desk.assignment(id).is_published:
        raise ExamgenError(
            "It is published. Take it back to a draft to change its questions.",
            "作业已发布。如需改题，请先撤回为草稿。",
        )
    else:
        desk.assignments.clear(id)
        desk.work(id).settings = settings
    stored = msgspec.json.encode(record).decode()
    desk.assignments.add(Assignment(id, terms, False, None, record.seed), stored)
    return id


def publish(desk: Desk, assignment: Assignment) -> None:
    terms = assignment.terms
    if assignment.is_published:
        return
    if terms.due <= desk.now:
        raise ExamgenError(
            "Its due time is past. Set a later one first.", "截止时间已过，请先修改截止时间。"
        )
    desk.assignments.update(assignment._replace(is_published=True))
    times = {"opens": stamp(terms.opens, desk.zone), "due": stamp(terms.due, desk.zone)}
    desk.log(_PUBLISHED.format(**times), terms.title)


def withdraw(desk: Desk, assignment: Assignment) -> None:
    _refuse_if_begun(desk, assignment)
    desk.assignments.update(assignment._replace(is_published=False, released=None))
    desk.log(Text("Taken back to a draft.", "撤回为草稿。"), assignment.terms.title)


def delete(desk: Desk, assignment: Assignment) -> None:
    _refuse_if_begun(desk, assignment)
    desk.assignments.delete(assignment.id)
    desk.log(Text("Deleted.", "已删除。"), assignment.terms.title)


def change_terms(desk: Desk, assignment: Assignment, terms: Terms) -> None:
    if terms.mode != assignment.terms.mode:
        _refuse_if_begun(desk, assignment)
    _refuse_same_title(desk, terms, assignment.id)
    desk.assignments.update(assignment._replace(terms=terms))
    work = desk.work(assignment.id)
    work.settings = msgspec.structs.replace(work.settings, title=terms.title)
    for change in _differences(assignment.terms, terms, desk.zone):
        desk.log(change, terms.title)
    for fact in desk.sittings.of_students(assignment.id):
        _follow_times(Sitting(desk, fact))


def confirm_cuts(desk: Desk, assignment: Assignment, terms: Terms) -> None:
    """Of time from those at work, or of marks from those who were on time."""
    if terms.due != assignment.terms.due and terms.due <= desk.now < assignment.terms.due:
        raise ExamgenError(
            "That due time is past. To end it at once, use Close now.",
            "该截止时间已经过去。如需立即结束，请使用“提前结束”。",
        )
    losers = 0
    for fact in desk.sittings.of_students(assignment.id):
        sitting = Sitting(desk, fact)
        old, new = sitting.timetable, sitting.timetable._replace(terms=terms)
        last = max((draft.saved_at for draft in sitting.drafts.values()), default=0)
        is_cut = new.deadline(fact.started) < sitting.deadline or new.due < old.due
        is_cut |= terms.attempts < assignment.terms.attempts
        losers += (is_cut and not sitting.is_over) or new.penalty(last) > old.penalty(last)
    if losers:
        raise NeedsConfirming(
            "This takes time, attempts or marks from students who have begun ({n}). Go on?",
            "此修改会减少 {n} 名已开始作答的学生的时间、次数或得分，确定继续吗？",
            n=losers,
        )


def _differences(old: Terms, new: Terms, zone: ZoneInfo) -> Iterator[Text]:
    def shown(terms: Terms, name: str) -> Text:
        value = getattr(terms, name)
        if isinstance(value, bool):
            return Text("yes", "是") if value else Text("no", "否")
        if name in ("opens", "due"):
            return Text(stamp(value, zone))
        return MODES[value] if name == "mode" else Text(str(value).removesuffix(".0"))

    for name, words in TERM_NAMES.items():
        if getattr(old, name) != getattr(new, name):
            yield _CHANGED.format(name=words, old=shown(old, name), new=shown(new, name))


def _follow_times(sitting: Sitting) -> None:
    """What the clock ended goes on if there is now more time, unless its key has been shown."""
    ended, is_handed_in = sitting.fact.ended, sitting.fact.is_handed_in
    has_more_time = ended is not None and sitting.deadline > max(ended, sitting.desk.now)
    if has_more_time and not is_handed_in and not sitting.shows_results:
        _reopen(sitting)
    renew_penalty(sitting)


def _reopen(sitting: Sitting) -> None:
    sitting.reopen()
    until = stamp(sitting.deadline, sitting.desk.zone)
    sitting.desk.log(_REOPENED.format(until=until), sitting.terms.title, sitting.account.id)


def extend(desk: Desk, assignment: Assignment, student: Account, extension: Extension) -> None:
    terms, old = assignment.terms, desk.assignments.extension(assignment.id, student.number)
    if extension.due is not None and extension.due < terms.due and extension.due != old.due:
        raise ExamgenError(
            "An extension cannot end before the class's due time, {due}.",
            "延期后的截止时间不能早于全班的截止时间（{due}）。",
            due=stamp(terms.due, desk.zone),
        )
    if extension != old:
        desk.assignments.extend(assignment.id, student.number, extension)
        was, now = (stamp(Timetable(terms, own).due, desk.zone) for own in (old, extension))
        what = _EXTENDED.format(old=was, new=now, had=old.minutes, has=extension.minutes)
        desk.log(what, terms.title, student.id)
    if sitting := sitting_of(desk, assignment, student):
        _follow_times(sitting)


def reopen(sitting: Sitting, minutes: int) -> None:
    """For at least so many minutes from now."""
    desk, assignment, student = sitting.desk, sitting.assignment, sitting.account
    if sitting.shows_results:
        raise ExamgenError(
            "This student can see the key, so the work cannot be reopened. Set a mark, or a new assignment.",
            "该生已能看到参考答案，不能重新作答。可以直接改分，或另行布置作业。",
        )
    if (short := math.ceil((desk.now - sitting.deadline) / 60 + minutes)) > 0:
        extension = sitting.timetable.extension
        extend(desk, assignment, student, extension._replace(minutes=extension.minutes + short))
    if (again := sitting_of(desk, assignment, student)) and again.fact.ended is not None:
        _reopen(again)


def close_now(desk: Desk, assignment: Assignment) -> None:
    """Extensions stand, and work that was late stays late."""
    terms = assignment.terms
    if Timetable(terms).closes > desk.now:
        due = min(terms.due, desk.now)
        changed = {"opens": min(terms.opens, due - 60), "due": due, "closed": desk.now}
        change_terms(desk, assignment, msgspec.structs.replace(terms, **changed))
        desk.log(Text("Closed early.", "提前结束。"), terms.title)


def unfinished(desk: Desk, assignment: Assignment) -> list[Account]:
    return [s for s in desk.ledger.students() if can_still_work(desk, assignment, s)]


def release(desk: Desk, assignment: Assignment) -> None:
    """Someone with an extension does not hold the class up, and sees nothing until they finish."""
    is_open = desk.now < Timetable(assignment.terms).closes
    if not assignment.is_published or (is_open and unfinished(desk, assignment)):
        raise ExamgenError(
            "Students can still work on this, and the results hold the key. Wait, or close it first.",
            "还有学生可以作答，而成绩中含有参考答案。请等到截止，或先提前结束。",
        )
    if assignment.released is None:
        desk.assignments.update(assignment._replace(released=desk.now))
        desk.log(Text("Released the results.", "公布成绩。"), assignment.terms.title)
