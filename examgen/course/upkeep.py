"""What goes on with nobody at a page: time runs out, work is marked and sheets are drawn."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from examgen.course.papers import issue_missing
from examgen.course.results import mark_ended
from examgen.course.site import Site
from examgen.course.sitting import Sitting
from examgen.course.timetable import GRACE_SECONDS, Timetable
from examgen.ledger.assignments import Extension
from examgen.ledger.practice import PracticeLog
from examgen.practice.history import History
from examgen.practice.mock_exams import mark_expired

_SHEETS_AT_ONCE = 10
_OWN_PAGES_TURN = 10  # seconds in which an open page ends its own mock exam


class Upkeep:
    def __init__(self, site: Site) -> None:
        self.site = site
        self.faults: set[str] = set()

    @contextmanager
    def surviving(self) -> Iterator[None]:
        """A fault in one student's work, or a full disk, must not stop the clock for the rest."""
        try:
            yield
        except Exception as error:
            if str(error) not in self.faults:
                self.faults.add(str(error))
                logging.getLogger("examgen").exception("%s", error)

    def sweep(self) -> None:
        site = self.site
        with site.reading() as desk:
            published, due = desk.assignments.published(), []
            for assignment in published:
                extensions = desk.assignments.extensions(assignment.id)
                for fact in desk.sittings.of_students(assignment.id, only_unmarked=True):
                    timetable = Timetable(
                        assignment.terms, extensions.get(fact.person, Extension())
                    )
                    if fact.ended or desk.now > timetable.deadline(fact.started) + GRACE_SECONDS:
                        due.append(fact.id)
            lacking = [a.id for a in published if desk.assignments.lacking_sheets(a.id, 1)]
            examinees = desk.ledger.with_expired_mock_exams(desk.now - _OWN_PAGES_TURN)
        for id in due:
            with self.surviving():
                end_if_over(site, id)
        for account in examinees:
            with self.surviving(), site.writing() as desk:
                mark_expired(History(PracticeLog(desk.connection, account.id), site.bank, desk.now))
        for id in lacking:
            with self.surviving():
                for _ in range(10):  # and then the clock has its turn again
                    issue_missing(site, id, _SHEETS_AT_ONCE)


def end_if_over(site: Site, id: int) -> None:
    with site.writing() as desk:
        if (fact := desk.sittings.find(id)) and (sitting := Sitting(desk, fact)).is_over:
            sitting.end(is_handed_in=False)
    mark_ended(site, id)
