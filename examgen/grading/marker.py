"""Marks the parts of one problem in order. docs/marking.md states these rules."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any, NamedTuple

from examgen.answers.kinds import RIGHT, WRONG, Match, Typed, is_blank
from examgen.answers.kinds.written import FOR_A_PERSON
from examgen.answers.unreadable import Unreadable
from examgen.answers.verdict import TOO_FEW_DIGITS, unreadable_feedback
from examgen.grading import notes
from examgen.grading.conditions import TRIVIAL, objection
from examgen.grading.diagnosis import diagnose, is_rounding_of
from examgen.grading.evidence import is_rare, keeps_pattern, rests_on_givens
from examgen.grading.marks import Answers, Mark
from examgen.grading.routes import OwnValue, Refusal, Route, routes
from examgen.grading.sequences import mark_rows
from examgen.language import Text
from examgen.questions.cancellation import widest_band
from examgen.questions.evaluation import UNWORKABLE
from examgen.questions.printed import read_part
from examgen.questions.problem import Part, Problem
from examgen.questions.steps import AuthorError

_ROUNDING = "rounding"


def mark_problem(
    problem: Problem, answers: Answers, carry: float = 1.0, counts: bool = False
) -> list[Mark]:
    """A mark for each part. A carried answer earns the share `carry` of its points.

    Where the sheet `counts`, follow-through waits for a person unless the problem shows an attempt.
    """
    marker, order = _Marker(problem, carry, counts), list(problem.steps)
    marks = {
        part.label: marker.mark(part, answers.get(part.label))
        for part in sorted(problem.parts, key=lambda part: order.index(part.step))
    }
    if (
        counts
        and marker.on_trust
        and not any(map(is_rare, marker.telling))
        and not rests_on_givens(problem, marker.followed)
        and not any(keeps_pattern(marks[label]) for label in marker.unexplained)
    ):
        for mark, credit, slips in marker.on_trust:
            mark.status, mark.credit, mark.note = "pending", credit, notes.withheld(slips)
            mark.finding, mark.hinted, mark.off = None, False, frozenset()
    return [marks[part.label] for part in problem.parts]


class _Tried(NamedTuple):
    route: Route
    match: Match


class _Marker:
    def __init__(self, problem: Problem, carry: float, counts: bool) -> None:
        self.problem, self.carry, self.counts = problem, carry, counts
        self.own: dict[str, OwnValue] = {}
        self.charged: dict[str, str] = {}  # the label of the part that paid for each misconception
        self.telling: list[Mark] = []  # right, or a named mistake, on this variant's numbers
        self.followed: list[tuple[Route, Any]] = []  # answers that could not be guessed
        self.unexplained: set[str] = set()  # wrong parts with no likeness to their key
        # Marks that rest on those, each with the credit it has without them.
        self.on_trust: list[tuple[Mark, float, frozenset[str]]] = []

    def mark(self, part: Part, typed: Typed) -> Mark:
        mark = Mark(self.problem, part, typed, "blank")
        if is_blank(typed):
            if part.kind.by_hand and self.counts:  # it may well be on paper
                mark.status, mark.note = "pending", FOR_A_PERSON
            return mark
        try:
            with self.problem.question.blaming_author():
                mark.answer = read_part(self.problem, part, typed)
                if why := part.kind.referral(mark.answer, self.counts):
                    mark.status, mark.note = "pending", why
                else:
                    self._judge(mark)
        except Unreadable as error:
            mark.status, mark.note = "unreadable", unreadable_feedback(part.kind, error)
        except AuthorError as fault:
            mark = Mark(self.problem, part, typed, "pending", 0, mark.answer, fault=fault)
            mark.note = notes.FAULT
            if mark.answer is not None and part.kind.fits(mark.answer, self.problem.key[part.step]):
                self.own[part.step] = OwnValue(mark.answer, frozenset([part.label]))
        return mark

    def _judge(self, mark: Mark) -> None:
        part, tried, refusal = mark.part, list[_Tried](), None
        for route in routes(self.problem, part, self.own, mark.answer):
            if route.refusal:
                # Nobody wrote the step for such a value, and no mark hangs on the result.
                with suppress(Exception):
                    if not refusal and _match(part, mark.answer, route) == RIGHT:
                        refusal, mark.note = route.refusal, notes.not_carried(*route.refusal)
                continue
            match = _match(part, mark.answer, route)
            if match != RIGHT:
                # A scale inferred from the answer always makes one of its entries right.
                tried.append(_Tried(route, match if match.rough or not route.inferred else WRONG))
            elif route.slips and (why := self._objection(mark, route)):
                refusal, mark.note = Refusal(part.label, why), notes.impossible(route.slips, why)
            else:
                self._accept(mark, route)
                self._note_trust(mark, route, tried)
                return
        self._reject(mark, tried, refusal)

    def _accept(self, mark: Mark, route: Route) -> None:
        for name, value in route.inferred.items():
            self.own[name] = OwnValue(value)
        self.own[mark.part.step] = OwnValue(mark.answer, route.slips)
        mark.status, mark.credit = "correct", 1.0
        if route.slips:
            mark.status, mark.credit = "carried", self.carry
            mark.note = notes.carried(route.slips, self.carry)
        if not mark.part.kind.is_guessable(mark.answer):
            if not route.slips:
                self.telling.append(mark)
            self.followed.append((route, mark.answer))

    def _reject(self, mark: Mark, tried: list[_Tried], refusal: Refusal | None) -> None:
        part, answer, kind = mark.part, mark.answer, mark.part.kind
        unchosen = [route for route, _ in tried if not route.inferred]
        # Of equal marks, the one from the student's own values says most about this step.
        route, match = max(
            tried, key=lambda t: (self._credit(*t), t.route in unchosen and len(t.route.own))
        )
        finding = None if refusal else diagnose(part, answer, unchosen, match.rough, self.own)
        if finding and match.rough:
            match = WRONG
        mark.finding, mark.credit, mark.rough = finding, self._credit(route, match), match.rough
        slips = frozenset([part.label])
        if refusal is None:
            route, slips = self._explain(mark, route, tried)
        if mark.status != "carried":
            mark.status = "partial" if mark.credit else "wrong"
        if route.slips and route.results and not route.step.cap and not refusal:
            mark.own_key = route.results[0]
        self._note_trust(mark, route, tried)

        sure = [route for route in unchosen if route.slips.isdisjoint(self.unexplained)]
        if finding and finding.telling and finding.route in sure:
            if not kind.is_guessable(answer):
                self.telling.append(mark)
        elif not any(_is_near(part, answer, route) for route in sure):
            self.unexplained.add(part.label)
        if kind.fits(answer, next(iter(route.results), self.problem.key[part.step])):
            why = (
                None
                if refusal
                else self._objection(mark, route) or self._triviality(mark, unchosen)
            )
            self.own[part.step] = OwnValue(
                answer, slips, Refusal(part.label, why) if why else refusal
            )

    def _explain(
        self, mark: Mark, route: Route, tried: list[_Tried]
    ) -> tuple[Route, frozenset[str]]:
        """Says what is wrong. Returns the route that this is measured on, and the parts that paid."""
        part, finding, label = mark.part, mark.finding, frozenset([mark.part.label])
        rounded = None if finding else _rounded_route(mark, tried, _ROUNDING in self.charged)
        habits = finding.misconceptions if finding else {_ROUNDING} if rounded else set()
        paid = frozenset(self.charged[habit] for habit in habits if habit in self.charged)
        share = self.carry * (finding.match.credit if finding else 1)
        if paid and share > mark.credit and not self._objection(mark, route):
            route = finding.route if finding else rounded or route
            mark.status, mark.credit, mark.rough = "carried", share, False
            mark.note = notes.repeated(paid, share, is_rounding=not finding)
            return route, paid | route.slips
        for habit in habits:
            self.charged.setdefault(habit, part.label)
        if (
            finding
            and self._credit(finding.route, _match(part, mark.answer, finding.route)) >= mark.credit
        ):
            route = finding.route
        note, mark.off = _shortfall(part, mark.answer, route)
        if rounded:
            mark.note = TOO_FEW_DIGITS
        elif mark.credit or not finding:
            mark.note, mark.hinted = note, not finding
            if route.slips and note.en:
                mark.note = (
                    notes.measured_from(route.slips, self.carry if mark.credit else 1) + note
                )
        return route, label

    def _credit(self, route: Route, match: Match) -> float:
        return match.credit * (self.carry if route.slips else 1.0)

    def _note_trust(self, mark: Mark, route: Route, tried: Iterable[_Tried]) -> None:
        if doubtful := route.slips & self.unexplained:
            sure = max(
                self._credit(*t) for t in tried if t.route.slips.isdisjoint(self.unexplained)
            )
            if mark.credit > sure:
                self.on_trust.append((mark, sure, doubtful))

    def _objection(self, mark: Mark, route: Route) -> Text | None:
        values = {name: own.value for name, own in self.own.items() if not own.refusal}
        return objection(
            self.problem,
            mark.part,
            {**values, mark.part.step: mark.answer},
            next(iter(route.results), None),
        )

    def _triviality(self, mark: Mark, tried: list[Route]) -> Text | None:
        part, answer, key = mark.part, mark.answer, self.problem.key[mark.part.step]
        if mark.finding and mark.finding.step:
            return None
        if tried[0].step.cap:  # any one invented row "solves" an iteration
            cut_short = len(answer) < len(key) and not any(_is_near(part, answer, r) for r in tried)
            return TRIVIAL if cut_short else None
        return TRIVIAL if part.kind.is_trivial(answer, key) else None


def _match(part: Part, answer: Any, route: Route) -> Match:
    kind = part.kind
    match = WRONG
    for result in route.results:
        if (match := max(match, kind.compare(answer, result, kind.band))) == RIGHT:
            return match
    if route.step.cap:
        return mark_rows(route.evaluation, route.step, answer).match
    if kind.discrete or not route.results:
        return match
    try:
        # Working out the allowance is slow, and is needed only for an answer that is near.
        if kind.compare(answer, route.results[0], widest_band(kind, route.results[0])) <= match:
            return match
        return kind.compare(answer, route.results[0], route.cancellation.band(part.step, kind))
    except UNWORKABLE:
        return match


def _is_near(part: Part, answer: Any, route: Route) -> bool:
    if route.step.cap:
        return mark_rows(route.evaluation, route.step, answer).near
    return any(part.kind.is_near(answer, result) for result in route.results)


def _rounded_route(mark: Mark, tried: list[_Tried], is_repeat: bool) -> Route | None:
    """A route on which the answer is right but for its digits. Forgiving that takes two places."""
    for route, match in tried:
        if match.rough or any(
            is_rounding_of(mark.answer, result, mark.part.kind, 1 + is_repeat)
            for result in route.results
        ):
            return route
    return None


def _shortfall(part: Part, answer: Any, route: Route) -> tuple[Text, frozenset[int]]:
    kind = part.kind
    if route.step.cap and kind.fits(answer, route.problem.key[part.step]):
        return mark_rows(route.evaluation, route.step, answer).shortfall(answer.width)
    if not route.results:
        return Text(), frozenset()
    result = max(route.results, key=lambda result: kind.compare(answer, result, kind.band))
    # Entry by entry, the allowance matters only where it changed the mark.
    widened = _match(part, answer, route) != kind.compare(answer, result, kind.band)
    band = route.cancellation.band(part.step, kind) if widened else kind.band
    return kind.shortfall(answer, result, band)
