"""Adds up a student's marks, with whatever a person has decided about them."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

import msgspec

from examgen.answers.kinds.written import FOR_A_PERSON
from examgen.grading.places import full_name, parts_by_place, places_of, section_place, worths
from examgen.language import Text
from examgen.ledger.facts import HAND, LATE, TOTAL, Decision, MarkFact, Worth
from examgen.sheets.sheet import rounded_points

__all__ = ["SLACK", "Share", "Tally", "decisions_for", "is_void", "tally", "tally_of", "worths"]

SLACK = 0.011  # points are shown to two decimals
_VOID = Text("{place} is void, and does not count.", "{place}作废，不计分。")
_SET = Text("{place} is set to {value}.", "{place}由教师定为 {value} 分。")
_TOTAL_SET = Text("The total is set to {value}.", "总分由教师定为 {value} 分。")
_LATE = Text("Late: {lost} taken off.", "迟交扣 {lost} 分。")
_CAPPED = Text(
    "{place} was marked as a whole, so its mark is kept, up to {most}.",
    "{place}为整体评分，原得分保留，最高计 {most} 分。",
)
_INSTEAD = Text(
    "{place} is marked {value} by hand; its typed answers earn {typed}.",
    "{place}以人工评分 {value} 分为准（录入的答案得 {typed} 分）。",
)


class Share(msgspec.Struct):
    """A mark that cannot be divided further: one part's, or one given for several together."""

    place: str
    parts: list[Worth]  # without the void ones
    score: float
    before: float | None  # without overrides and voids; None if nobody marked just this
    override: Decision | None = None

    @property
    def points(self) -> float:
        return sum([part.points for part in self.parts])


class Tally(NamedTuple):
    scores: list[float | None]  # by part; None for one that is void or has no mark of its own
    subtotals: list[float | None]  # by problem
    sections: list[float | None]
    total: float
    out_of: float
    adjustments: list[Text]  # why the total is not just the parts' sum
    settled: frozenset[str]  # the parts that need no more review
    shares: list[Share]
    unmarked: list[str]  # the places that wait for a marker
    buried: list[str]  # overrides that cannot apply, within a mark for a larger place
    too_low: dict[str, tuple[float, float]]  # by place: a hand mark, and the more that was typed


def decisions_for(student: str, decisions: Iterable[Decision]) -> dict[str, Decision]:
    """By target. A student's own outranks one for everyone, unless that voids the part."""
    own = [decision for decision in decisions if decision.student in ("", student)]
    return {d.target: d for d in sorted(own, key=lambda d: (d.action == "void", d.student))}


def is_void(part: Worth, decided: Mapping[str, Decision]) -> bool:
    return bool(decided) and any(
        t in decided and decided[t].action == "void" for t in places_of(part)
    )


def tally_of(
    parts: Sequence[Worth],
    marks: Sequence[MarkFact],
    decided: Mapping[str, Decision],
    has_answers: bool,
) -> Tally:
    """Tells a part that the student left blank from one that nobody has marked yet."""
    waiting = {mark.label for mark in marks if mark.review_en == FOR_A_PERSON.en}
    begun = {mark.label for mark in marks if mark.status != "blank"} - waiting
    if not has_answers and any(decision.action == "mark" for decision in decided.values()):
        waiting = {part.label for part in parts} - begun
    elif awaited := [t.removeprefix(HAND) for t, d in decided.items() if d.action == "await"]:
        inside = parts_by_place(parts)
        for labels in ({part.label for part in inside[place]} for place in awaited):
            waiting |= labels if labels.isdisjoint(begun) else set()
    automatic = {
        mark.label: mark.score
        for mark in marks
        if mark.score or mark.status not in ("blank", "pending", "unreadable")
    }
    return tally(parts, automatic, decided, waiting)


def tally(
    parts: Sequence[Worth],
    automatic: Mapping[str, float],
    decided: Mapping[str, Decision],
    waiting: Collection[str] = (),
) -> Tally:
    """Parts come first, then problems, sections and a late penalty. A total that is set is final."""
    sums = _Sums(parts, automatic, decided)
    sums.add_up()
    total = sum([share.score for share in sums.shares])
    out_of = sum([part.points for share in sums.shares for part in share.parts])
    unmarked = set(waiting) - sums.settled
    if TOTAL in decided:
        total = min(float(decided[TOTAL].value), out_of)
        sums.explain(_TOTAL_SET, decided[TOTAL], value=rounded_points(total))
        sums.settled.update(part.label for part in parts)
        sums.buried.clear()
        sums.too_low.clear()
    elif late := decided.get(LATE):
        lost = min(
            total, float(late.value) * (total / 100 if late.action == "deduct_percent" else 1)
        )
        total -= lost
        sums.explain(_LATE, late, lost=rounded_points(lost))
    shares = [share for share in sums.shares if share.parts and share.place not in unmarked]
    places = _largest_places(parts, unmarked, decided) if unmarked - sums.settled else []
    if unmarked:
        for place, inside in parts_by_place(parts).items():
            if all(part.label in unmarked for part in inside):
                sums.values[place] = None

    def shown(places: Iterable[str]) -> list[float | None]:
        values = map(sums.values.get, places)
        return [None if value is None else rounded_points(value) for value in values]

    return Tally(
        [sums.values[part.label] for part in parts],
        shown(map(str, {part.problem: None for part in parts})),
        shown(map(section_place, {part.section: None for part in parts if part.section})),
        rounded_points(total),
        rounded_points(out_of),
        sums.said,
        frozenset(sums.settled),
        shares,
        places,
        sums.buried,
        sums.too_low,
    )


def _largest_places(
    parts: Sequence[Worth], labels: set[str], decided: Mapping[str, Decision]
) -> list[str]:
    """A marker's own column where there is one, and otherwise as few names as will do."""
    inside, found = parts_by_place(parts), []
    for part in (part for part in parts if part.label in labels):
        whole = [p for p in places_of(part)[:-1] if all(q.label in labels for q in inside[p])]
        named = [place for place in whole if HAND + place in decided or len(inside[place]) > 1]
        found.append(named[-1] if named else part.label)
    return list(dict.fromkeys(found))


class _Sums:
    def __init__(
        self,
        parts: Sequence[Worth],
        automatic: Mapping[str, float],
        decided: Mapping[str, Decision],
    ) -> None:
        self.parts, self.decided, self.automatic = parts, decided, automatic
        self.said: list[Text] = []
        self.settled: set[str] = set()
        self.buried: list[str] = []
        self.too_low: dict[str, tuple[float, float]] = {}
        self.set_notes: dict[str, Text] = {}  # by place
        self.values: dict[str, float | None] = {}  # by place
        self.shares = [self._own_share(part) for part in parts]

    def explain(self, text: Text, decision: Decision, **fields: object) -> None:
        reason = (
            Text(f" ({decision.reason})", f"（{decision.reason}）") if decision.reason else Text()
        )
        said = text.format(**fields) + reason
        self.said.append(Text(said.en[0].upper() + said.en[1:], said.zh))

    def _decision(self, target: str, action: str) -> Decision | None:
        decision = self.decided.get(target)
        return decision if decision and decision.action == action else None

    def _own_share(self, part: Worth) -> Share:
        label = part.label
        share = Share(label, [part], self.automatic.get(label, 0), self.automatic.get(label))
        if self.decided:
            hand = self._decision(HAND + label, "mark")
            if hand := None if self._decision(label, "reading") else hand:
                share.score = share.before = float(hand.value)
            if override := self._decision(label, "score"):
                share.score, share.override = float(override.value), override
            if is_void(part, self.decided):
                share.parts, share.score, share.override = [], 0, None
            if hand or override or not share.parts:
                self.settled.add(label)
        self.values[label] = share.score if share.parts else None
        return share

    def add_up(self) -> None:
        for target, decision in sorted(self.decided.items()):
            if decision.action == "void":
                name = full_name(target)
                named = Text(target, name.zh) if target[0].isdigit() else name
                self.explain(_VOID, decision, place=named)
        places = {part.label: places_of(part) for part in self.parts}
        rows = [(places[share.place], share) for share in self.shares]
        for level in range(1, len(rows[0][0]) if rows else 0):
            groups: dict[str, list[tuple[tuple[str, ...], Share]]] = {}
            for row in rows:
                groups.setdefault(row[0][level], []).append(row)
            rows = []
            for place, group in groups.items():
                inside = [share for _, share in group]
                if self.decided and (merged := self._decide(place, inside)):
                    group, inside = [(group[0][0], merged)], [merged]
                counted = [share.score for share in inside if share.parts]
                self.values[place] = sum(counted) if counted else None
                rows += group
        self.shares = [share for _, share in rows]

    def _decide(self, place: str, inside: list[Share]) -> Share | None:
        """The one mark that stands for those inside, if a person gave one that says more."""
        hand = self._decision(HAND + place, "mark")
        override = self._decision(place, "score") if place != TOTAL else None
        if not (hand or override):
            return None
        if not (parts := [part for share in inside for part in share.parts]):
            # It is void, and a mark for a larger place loses what was given for it.
            return Share(place, [], 0, float(hand.value)) if hand else None
        self.settled.update(part.label for part in parts)
        known = [share.before for share in inside if share.before is not None]
        merged = Share(place, parts, 0, sum(known) if len(known) == len(inside) else None)
        if override:
            merged.before = float(hand.value) if hand else merged.before
            self._override(merged, inside, override)
        elif hand and not self._mark(merged, inside, hand):
            return None
        self._hide(merged, inside)
        return merged

    def _override(self, merged: Share, inside: list[Share], override: Decision) -> None:
        merged.score, merged.override = min(float(override.value), merged.points), override
        rate = merged.score / (merged.points or 1)
        # A score for everyone covers only the parts for which this student has none of their own.
        for share in inside:
            if share.override and share.override.student and not override.student:
                merged.score += share.score - rate * share.points
        labels = {part.label for part in merged.parts}
        covered = {t for part in self.parts if part.label in labels for t in places_of(part)}
        self.buried = [target for target in self.buried if target not in covered]
        self.too_low = {p: marks for p, marks in self.too_low.items() if p not in covered}
        self.explain(
            _SET, override, place=full_name(merged.place), value=rounded_points(merged.score)
        )
        self.set_notes[merged.place] = self.said[-1]

    def _mark(self, merged: Share, inside: list[Share], hand: Decision) -> bool:
        """False if it is only the sum of the marks inside, which tell more."""
        value, typed = float(hand.value), merged.before
        if typed is not None and abs(typed - value) < SLACK:
            return False
        merged.before, counted = value, [share for share in inside if share.parts]
        if all(share.override for share in counted):
            merged.score, merged.override = sum(s.score for s in counted), counted[0].override
            return True
        # What an override or a void changed can be carried up only where the old mark is known.
        change = sum(share.score - share.before for share in inside if share.before is not None)
        self._bury(counted)
        merged.score = max(0, min(value + change, merged.points))
        if any(not share.parts and share.before is None for share in inside):
            most = rounded_points(merged.points)
            self.explain(_CAPPED, hand, place=full_name(merged.place), most=most)
        typed = sum(share.before or 0 for share in inside)
        if any(share.place in self.automatic for share in inside) and abs(typed - value) > SLACK:
            fields = {"value": rounded_points(value), "typed": rounded_points(typed)}
            self.explain(_INSTEAD, hand, place=full_name(merged.place), **fields)
            if typed > value:
                self.too_low[merged.place] = rounded_points(value), rounded_points(typed)
        return True

    def _bury(self, inside: list[Share]) -> None:
        """A reading replaces the old mark, so what it changes is not known either."""
        for share in inside:
            if share.override and share.before is None:
                self.buried.append(share.override.target)
                share.override = None
                if share.place in self.set_notes:
                    self.said.remove(self.set_notes[share.place])
            elif self._decision(share.place, "reading"):
                self.buried.append(share.place)
                self.values[share.place] = None

    def _hide(self, merged: Share, inside: list[Share]) -> None:
        """Within a mark for the whole, what has no mark of its own is unknown, and not 0."""
        unknown = [s for s in inside if s.before is None and not s.override]
        for part in (part for share in unknown for part in share.parts):
            self.values.update(dict.fromkeys(places_of(part)[:-1]))
        for same in zip(*map(places_of, merged.parts), strict=True):
            if len(set(same)) == 1:  # a section of one problem, or a problem of one part
                self.values[same[0]] = merged.score
