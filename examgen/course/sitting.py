"""One person at one assignment. Only this machine's clock says whether an answer came in time."""

import hashlib
import json
from collections.abc import Mapping
from functools import cached_property

import msgspec

from examgen.answers.kinds import Typed, flattened
from examgen.course.site import Desk
from examgen.course.timetable import GRACE_SECONDS, Timetable
from examgen.language import Lang
from examgen.ledger.assignments import Assignment
from examgen.ledger.site import Account
from examgen.ledger.sittings import Check, Draft, SittingFact
from examgen.sheets.sheet import Sheet

_WORTH_KEEPING = 10  # characters


def timetable_of(desk: Desk, assignment: Assignment, account: Account) -> Timetable:
    return Timetable(assignment.terms, desk.assignments.extension(assignment.id, account.number))


def _is_lost(old: Typed, new: Typed) -> bool:
    """Whether most of a text is missing from another."""
    if not isinstance(old, str) or len(old) < _WORTH_KEEPING:
        return False
    pieces, text = [old[at : at + 5] for at in range(0, len(old), 5)], flattened(new)
    return 2 * sum(piece in text for piece in pieces) < len(pieces)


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
        return self.desk.sittings.drafts(self.id, "overdue")

    @property
    def displaced(self) -> dict[str, str]:
        """Essays that were written over, as by a second device, unless they have been put back."""
        shelved, typed = self.desk.sittings.drafts(self.id, "displaced"), self.typed
        return {
            label: old.typed
            for label, old in shelved.items()
            if _is_lost(old.typed, typed.get(label))
        }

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
        for part in [part for part in self.sheet.parts if part.label in answers] if answers else ():
            label = part.label
            new = Draft(answers[label], min(times.get(label, now), now), now)
            old = (is_over and self.overdue.get(label)) or self.drafts.get(label, Draft("", 0, 0))
            stands, loses = (new, old) if new.typed_at >= old.typed_at else (old, new)
            if stands.typed != old.typed:
                self.desk.sittings.set_draft(
                    self.id, label, new, "overdue" if is_over else "current"
                )
                (self.overdue if is_over else self.drafts)[label] = new
            if part.kind.by_hand and not is_over and _is_lost(loses.typed, stands.typed):
                self._shelve(label, loses)

    def _shelve(self, label: str, draft: Draft) -> None:
        if len(draft.typed) >= len(self.displaced.get(label, "")):
            self.desk.sittings.set_draft(self.id, label, draft, "displaced")

    def end(self, is_handed_in: bool) -> None:
        if self.fact.ended is None:
            is_handed_in = is_handed_in and not self.is_over
            saves = [draft.saved_at for draft in self.drafts.values()]
            ended = max([min(self.desk.now, self.deadline), self.fact.started, *saves])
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
