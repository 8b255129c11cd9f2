"""One person at one assignment. Only this machine's clock says whether an answer came in time."""

import hashlib
import json
from collections.abc import Mapping
from functools import cached_property

import msgspec

from examgen.answers.kinds import Typed
from examgen.course.site import Desk
from examgen.course.timetable import GRACE_SECONDS, Timetable
from examgen.language import Lang
from examgen.ledger.assignments import Assignment
from examgen.ledger.site import Account
from examgen.ledger.sittings import Check, Draft, SittingFact
from examgen.sheets.sheet import Sheet


def timetable_of(desk: Desk, assignment: Assignment, account: Account) -> Timetable:
    return Timetable(assignment.terms, desk.assignments.extension(assignment.id, account.number))


class Sitting:
    def __init__(self, desk: Desk, fact: SittingFact, lang: Lang = "en") -> None:
        self.desk, self.fact, self.id, self.lang = desk, fact, fact.id, lang
        self.assignment, self.account = desk.assignment(fact.assessment), desk.account(fact.person)
        self.terms, self.is_preview = self.assignment.terms, self.account.is_staff
        self.timetable = timetable_of(desk, self.assignment, self.account)
        if self.is_preview:  # as if it had opened when the preview began
            due = fact.started + self.terms.due - self.terms.opens
            self.timetable = Timetable(msgspec.structs.replace(self.terms, due=due))
        self.deadline = self.timetable.deadline(fact.started)

    @cached_property
    def sheet(self) -> Sheet:
        return self.desk.sheet(self.assignment, self.lang, self.account)

    @cached_property
    def drafts(self) -> dict[str, Draft]:
        return self.desk.sittings.drafts(self.id)

    @cached_property
    def overdue(self) -> dict[str, Draft]:
        return self.desk.sittings.drafts(self.id, overdue=True)

    @cached_property
    def checks(self) -> list[Check]:
        return self.desk.sittings.checks(self.id)

    @property
    def typed(self) -> dict[str, Typed]:
        return {label: draft.typed for label, draft in self.drafts.items()}

    @property
    def is_over(self) -> bool:
        return self.fact.ended is not None or self.desk.now > self.deadline + GRACE_SECONDS

    @property
    def shows_results(self) -> bool:
        is_released = self.assignment.released is not None and self.fact.submission is not None
        return is_released or (self.is_preview and self.is_over)

    @property
    def receipt(self) -> str:
        """Any change of the answers would change it."""
        facts = json.dumps([self.id, self.account.id, self.typed], sort_keys=True)
        code = hashlib.sha256(facts.encode()).hexdigest().upper()
        return f"{code[:4]}-{code[4:8]}"

    def keep(self, answers: Mapping[str, Typed], times: Mapping[str, float]) -> None:
        """The later typed of two devices' answers stands. One that is too late is set aside."""
        now, is_over = self.desk.now, self.is_over
        for label in answers.keys() & {part.label for part in self.sheet.parts} if answers else ():
            new, old = Draft(answers[label], min(times.get(label, now), now), now), None
            if is_over:
                old = self.overdue.get(label)
            old = old or self.drafts.get(label, Draft("", 0, 0))
            if new.typed != old.typed and new.typed_at >= old.typed_at:
                self.desk.sittings.set_draft(self.id, label, new, is_over)
                (self.overdue if is_over else self.drafts)[label] = new

    def end(self, is_handed_in: bool) -> None:
        if self.fact.ended is None:
            is_handed_in = is_handed_in and not self.is_over
            ended = min(self.desk.now, self.deadline)
            self._become(self.fact._replace(ended=ended, is_handed_in=is_handed_in))

    def reopen(self) -> None:
        self.adopt_overdue()
        self._become(self.fact._replace(ended=None, is_handed_in=False))

    def adopt_overdue(self) -> None:
        """Its marks are taken back until it has been marked again."""
        for label, draft in self.overdue.items():
            self.drafts[label] = draft._replace(saved_at=min(draft.saved_at, self.deadline))
            self.desk.sittings.set_draft(self.id, label, self.drafts[label])
        self.desk.sittings.drop_overdue(self.id)
        self.overdue = {}
        if self.fact.submission is not None:
            self.desk.work(self.assignment.id).withdraw(self.fact.submission)
            self._become(self.fact._replace(submission=None))

    def submitted_as(self, submission: int) -> None:
        self._become(self.fact._replace(submission=submission))

    def _become(self, fact: SittingFact) -> None:
        self.fact = fact
        self.desk.sittings.update(fact)


def sitting_of(
    desk: Desk, assignment: Assignment, account: Account, lang: Lang = "en"
) -> Sitting | None:
    fact = desk.sittings.of(assignment.id, account.number)
    return fact and Sitting(desk, fact, lang)


def can_still_work(desk: Desk, assignment: Assignment, account: Account) -> bool:
    if sitting := sitting_of(desk, assignment, account):
        return not sitting.is_over
    return desk.now < timetable_of(desk, assignment, account).closes
