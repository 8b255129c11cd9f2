"""Marks a sitting when it ends, and keeps its late penalty in step with its marks and times."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from examgen.answers.kinds import Typed, flattened, is_blank
from examgen.course.homework import counted_answers, earlier_answers
from examgen.course.site import Site
from examgen.course.sitting import Sitting
from examgen.grading.places import full_name, places_of
from examgen.grading.scripts import Script, grade_submission
from examgen.grading.tally import Tally, decisions_for, tally_of
from examgen.language import Text
from examgen.ledger.facts import HAND, LATE, Decision, Handed, MarkFact, Marking, Source
from examgen.sheets.sheet import rounded_points

BY_THE_CLOCK = "clock"  # the source of a late penalty that no person has set
_SOURCE = Source("", "", "handed in online", "在线提交")
_PENALTY = Text("Late penalty: {old} → {new}.", "迟交扣分：{old} → {new}。")
_LAPSED = Text(
    "What a person decided about {place} lapsed, since the answer has changed.",
    "作答已修改，{place}原有的人工评定失效。",
)


class Result:
    """Of a sitting that has been marked, or of a preview."""

    def __init__(self, sitting: Sitting) -> None:
        self.sitting, self.student = sitting, sitting.account.id
        self.work = sitting.desk.work(sitting.assignment.id)
        self.decided = decisions_for(self.student, self.work.decisions(self.student))

    @cached_property
    def answers(self) -> dict[str, Typed]:
        submission = self.sitting.fact.submission
        return self.work.answers(submission)[0] if submission else counted_answers(self.sitting)

    @cached_property
    def stored(self) -> list[MarkFact]:
        marking = self.work.markings(self.student).get(self.student)
        is_current = marking and marking.submission == self.sitting.fact.submission
        return marking.marks if marking and is_current else []

    @cached_property
    def tally(self) -> Tally:
        return tally_of(self.work.settings.parts, self.stored, self.decided, True)

    @cached_property
    def script(self) -> Script:
        return self.graded(self.decided, self.stored)

    def graded(self, decided: Mapping[str, Decision], stored: Sequence[MarkFact] = ()) -> Script:
        sheet, earlier = self.sitting.sheet, earlier_answers(self.sitting)
        return grade_submission(sheet, self.answers, (), decided, stored, True, earlier)

    def attempts_at(self, label: str) -> list[str]:
        """Each different one, in order."""
        tried = [c.typed for c in self.sitting.checks if c.label == label] + [self.answers[label]]
        return list(dict.fromkeys(map(flattened, tried)))

    @property
    def ticks(self) -> dict[str, list[int]]:
        ticks = self.sitting.desk.sittings.ticks(self.work.id, self.student)
        return {target.removeprefix(HAND): places for target, places in ticks.items()}

    @cached_property
    def late_answers(self) -> dict[str, float]:
        """When each answer that counts was first saved, if that was after it was due."""
        sitting, times = self.sitting, {}
        for label, draft in sitting.drafts.items():
            if sitting.timetable.is_late(draft.saved_at) and not is_blank(self.answers[label]):
                same = [c for c in sitting.checks if c[:2] == (label, self.answers[label])]
                times[label] = min([draft.saved_at, *(check.saved_at for check in same)])
        return {label: at for label, at in times.items() if sitting.timetable.is_late(at)}

    def penalty(self) -> float:
        """Only points earned after the due time bear it, so working on never lowers a mark."""
        timetable, lost = self.sitting.timetable, 0.0
        for share in self.tally.shares if self.late_answers else ():
            for part in (part for part in share.parts if part.label in self.late_answers):
                checks = (c for c in self.sitting.checks if c.label == part.label)
                on_time = [c.score for c in checks if not timetable.is_late(c.saved_at)]
                gained = share.score * part.points / (share.points or 1) - max(on_time, default=0)
                lost += max(0, gained) * timetable.penalty(self.late_answers[part.label])
        return rounded_points(lost)


class FreshMarks(NamedTuple):
    answers: dict[str, Typed]
    marks: list[MarkFact]
    lapsed: list[Decision]


def mark_afresh(sitting: Sitting) -> FreshMarks:
    """With today's marker. It only reads."""
    result = Result(sitting)
    lapsed = [] if sitting.fact.submission else _lapsed(result)
    decided = {target: d for target, d in result.decided.items() if d not in lapsed}
    return FreshMarks(result.answers, sorted(result.graded(decided).automatic), lapsed)


def _lapsed(result: Result) -> list[Decision]:
    """Those that were made about other answers, before the sitting was reopened."""
    lapsed = []
    for decision in (decision for decision in result.decided.values() if decision.student):
        place, earlier = decision.target.removeprefix(HAND), result.work.answers_when(decision)
        labels = [part.label for part in result.work.settings.parts if place in places_of(part)]
        if earlier and any(earlier[-1][label] != result.answers[label] for label in labels):
            lapsed.append(decision)
    return lapsed


def store(sitting: Sitting, fresh: FreshMarks) -> None:
    desk, student, code = sitting.desk, sitting.account.id, sitting.sheet.id
    work = desk.work(sitting.assignment.id)
    for decision in fresh.lapsed:
        work.decide(decision, retracting=True)
        place = full_name(decision.target.removeprefix(HAND))
        desk.log(_LAPSED.format(place=place), sitting.terms.title, student)
    if sitting.fact.submission is None:
        digest = hashlib.sha256(json.dumps(fresh.answers, sort_keys=True).encode()).hexdigest()
        handed = Handed(student, code, f"{digest[:16]}/{code}", sitting.fact.ended, _SOURCE)
        sitting.submitted_as(work.add_submission(handed, fresh.answers))
    if fresh.marks != Result(sitting).stored:
        work.add_marking(student, Marking(sitting.fact.submission, code, fresh.marks))
    renew_penalty(sitting)


def mark_ended(site: Site, id: int) -> None:
    """The marking is done while others write. If anything changes meanwhile, a sweep does it again."""
    with site.reading() as desk:
        fact = desk.sittings.find(id)
        if fact is None or fact.ended is None or fact.submission:
            return
        if (sitting := Sitting(desk, fact)).is_preview:
            return
        fresh, basis = mark_afresh(sitting), (fact, sitting.drafts, Result(sitting).decided)
    with site.writing() as desk:
        if fact := desk.sittings.find(id):
            sitting = Sitting(desk, fact)
            if (fact, sitting.drafts, Result(sitting).decided) == basis:
                store(sitting, fresh)


def renew_penalty(sitting: Sitting) -> None:
    result = Result(sitting)
    standing = result.decided.get(LATE)
    if sitting.fact.submission is None or (standing and standing.source != BY_THE_CLOCK):
        return
    old, new = rounded_points(float(standing.value if standing else 0)), result.penalty()
    if old != new:
        decision = Decision(result.student, LATE, "deduct", str(new), "", BY_THE_CLOCK)
        result.work.decide(decision, retracting=not new)
        sitting.desk.log(_PENALTY.format(old=old, new=new), sitting.terms.title, result.student)
