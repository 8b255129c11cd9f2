"""What a student's open assignments keep out of their practice."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec

from examgen.course.site import Desk
from examgen.course.sitting import Sitting, can_still_work
from examgen.ledger.assignments import Assignment
from examgen.ledger.site import Account
from examgen.practice.withheld import Withheld


class Embargo(NamedTuple):
    withheld: Withheld
    quiz: int | None  # the sitting of one that the student is in the middle of

    @property
    def questions(self) -> set[str]:
        return {stored["question"] for stored in self.withheld.problems}


def _secret_from(desk: Desk, student: Account) -> Iterator[Assignment]:
    """Not before it opens, since what practice lacked would tell what it holds."""
    for assignment in desk.assignments.published():
        has_begun = desk.now >= assignment.terms.opens or desk.sittings.of(
            assignment.id, student.number
        )
        if has_begun and (assignment.released is None or can_still_work(desk, assignment, student)):
            yield assignment


def embargo_on(desk: Desk, account: Account) -> Embargo:
    problems: list[dict[str, Any]] = []
    quiz = None
    for assignment in () if account.is_staff else _secret_from(desk, account):
        problems += desk.record(assignment).model
        for _, stored in desk.work(assignment.id).problems_by_owner(account.id).values():
            problems += msgspec.json.decode(stored)
        fact = desk.sittings.of(assignment.id, account.number)
        if assignment.terms.is_quiz and fact and not Sitting(desk, fact).is_over:
            quiz = fact.id
    return Embargo(Withheld.of(problems, desk.site.bank), quiz)
