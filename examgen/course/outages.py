"""Gives back the quiz time that passes while the server is stopped or its computer sleeps."""

import math
import os
from typing import NamedTuple

import msgspec

from examgen.course.assigning import change_terms, extend
from examgen.course.site import Desk, Site
from examgen.course.sitting import Sitting
from examgen.course.timetable import Timetable, stamp
from examgen.language import Text
from examgen.ledger.assignments import Assignment

_LAST_SERVED = ".last-served"  # only its time matters, which even a full disk lets change
_SHORTEST_OUTAGE = 10  # seconds
_DOWN = Text(
    "The server was down from {began} to {ended} ({n} s). That time is given back.",
    "服务器在 {began} 至 {ended} 期间停机（{n} 秒），已补回这段时间。",
)


class Outage(NamedTuple):
    began: float
    ended: float

    def due_after(self, timetable: Timetable) -> float:
        """Whoever has not begun keeps as much of the quiz's time as they could still have had."""
        terms = timetable.terms
        left = min(60 * timetable.minutes, timetable.due - max(self.began, terms.opens))
        return max(timetable.due, self.ended + left) if left > 0 and terms.opens < self.ended else 0


def note_running(site: Site) -> None:
    """To be called every second or so while the course is served. A longer gap is an outage."""
    file = site.folder / _LAST_SERVED
    if not file.exists():
        file.touch()
    elif site.clock() > (last := file.stat().st_mtime) + _SHORTEST_OUTAGE:
        with site.writing() as desk:
            for assignment in desk.assignments.published():
                if assignment.terms.is_quiz:
                    _give_back(desk, assignment, Outage(last, desk.now))
    os.utime(file, (site.clock(),) * 2)


def _give_back(desk: Desk, quiz: Assignment, outage: Outage) -> None:
    sittings = [Sitting(desk, fact) for fact in desk.sittings.of_students(quiz.id)]
    begun = {sitting.fact.person for sitting in sittings}
    cut_off = [sitting for sitting in sittings if _was_at_work(sitting, outage)]
    waiting = [student for student in desk.ledger.students() if student.number not in begun]
    is_class_due = waiting and quiz.released is None
    due = outage.due_after(Timetable(quiz.terms)) if is_class_due else 0
    extensions = desk.assignments.extensions(quiz.id)
    moved = {}
    for student in (student for student in waiting if student.number in extensions):
        own = Timetable(quiz.terms, extensions[student.number])
        if (own_due := outage.due_after(own)) > own.due:
            moved[student.number] = own.extension._replace(due=own_due - 60 * own.extension.minutes)
    if cut_off or moved or due > quiz.terms.due:
        times = {name: stamp(at, desk.zone) for name, at in outage._asdict().items()}
        desk.log(_DOWN.format(n=round(outage.ended - outage.began), **times), quiz.terms.title)
    for number, extension in moved.items():
        extend(desk, quiz, desk.account(number), extension)
    for sitting in cut_off:
        lost = math.ceil((outage.ended - max(outage.began, sitting.fact.started)) / 60)
        old = sitting.timetable.extension
        extend(desk, quiz, sitting.account, old._replace(minutes=old.minutes + lost))
    if due > quiz.terms.due:
        change_terms(desk, quiz, msgspec.structs.replace(quiz.terms, due=due))


def _was_at_work(sitting: Sitting, outage: Outage) -> bool:
    """After a sleep, the clock may have ended it before the outage was noticed."""
    is_in_time = sitting.fact.started < outage.ended and sitting.deadline > outage.began
    return is_in_time and not sitting.fact.is_handed_in
