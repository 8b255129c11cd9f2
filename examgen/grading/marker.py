"""Marks the parts of one problem in order. docs/marking.md states these rules."""

from collections.abc import Iterator, Mapping
from typing import Any

from examgen.answers.kinds import RIGHT, WRONG, Match, Typed, is_blank
from examgen.answers.unreadable import Unreadable
from examgen.answers.verdict import common_slip, shortfall_feedback, unreadable_feedback
from examgen.grading.marks import Answers, Mark, Override
from examgen.grading.routes import OwnValue, Route, routes
from examgen.grading.sequences import first_slip_is, mark_rows
from examgen.language import Text, listed
from examgen.questions.cancellation import widest_band
from examgen.questions.problem import Part, Problem
from examgen.questions.steps import Rule
from examgen.questions.working import UNWORKABLE
from examgen.sheets.sheet import Sheet

_CARRIED = Text(
    "This follows correctly from your answer to {parts}, so that slip is not counted again.",
    "本问由你在 {parts} 的结果正确推出，同一处错误不重复扣分。",
)
_GATED = Text(
    "This follows from your answer to {parts}, but that is too far from this problem's numbers "
    "to earn follow-through marks.",
    "本问与你在 {parts} 的结果一致，但该结果与本题数据相差过大，不能给步骤分。",
)


def mark_sheet(
    sheet: Sheet, answers: Answers, overrides: Mapping[str, Override] = {}
) -> list[Mark]:
    """A reading stands in for the answer, so later parts follow through from it."""
    answers = {**answers, **{label: o.reading for label, o in overrides.items() if o.reading}}
    marks = [mark for p in sheet.problems for mark in mark_problem(p, answers, sheet.carry)]
    for mark in marks:
        if override := overrides.get(mark.part.label):
            mark.apply(override)
    return marks


def mark_problem(problem: Problem, answers: Answers, carry: float = 1.0) -> list[Mark]:
    """A mark for each part. A carried answer earns the share `carry` of its points."""
    marker, order = _Marker(problem, carry), list(problem.steps)
    with problem.question.blaming_author():
        marks = {
            part.label: marker.mark(part, answers.get(part.label))
            for part in sorted(problem.parts, key=lambda part: order.index(part.step))
        }
    return [marks[part.label] for part in problem.parts]


class _Marker:
    def __init__(self, problem: Problem, carry: float) -> None:
        self.problem, self.carry = problem, carry
        self.own: dict[str, OwnValue] = {}
        # A correct answer that could not be guessed shows that they are working on this variant.
        self.is_real_attempt = False

    def mark(self, part: Part, typed: Typed) -> Mark:
        mark = Mark(self.problem, part, typed, "blank")
        if is_blank(typed):
            return mark
        try:
            mark.answer = part.kind.read(typed)
        except Unreadable as error:
            mark.status, mark.note = "unreadable", unreadable_feedback(part.kind, error)
            return mark
        tried: list[tuple[Route, Match]] = []
        for route in self._routes(part, mark.answer):
            match = _match(part, mark.answer, route)
            if match == RIGHT and route.carriable:
                self._accept(mark, route)
                return mark
            tried.append((route, match))
        self._reject(mark, tried)
        return mark

    def _routes(self, part: Part, answer: Any) -> Iterator[Route]:
        step = self.problem.steps[part.step]
        yield Route(self.problem, step, {})
        if step.ancestors and part.kind.fits(answer, answer):
            yield from routes(self.problem, step, self.own, answer)

    def _accept(self, mark: Mark, route: Route) -> None:
        self.own.update({name: OwnValue(value) for name, value in route.inferred.items()})
        if route.slips:
            mark.status, mark.credit = "carried", self.carry
            mark.note = _CARRIED.format(parts=listed(sorted(route.slips)))
        else:
            mark.status, mark.credit = "correct", 1.0
            self.is_real_attempt |= not mark.part.kind.discrete
        carriable = not route.slips or self._passes_guards(mark)
        self.own[mark.part.step] = OwnValue(mark.answer, route.slips, carriable)

    def _reject(self, mark: Mark, tried: list[tuple[Route, Match]]) -> None:
        part, answer, key = mark.part, mark.answer, self.problem.key[mark.part.step]
        allowed = [(route, match) for route, match in tried if route.carriable]
        route, match = max(allowed, key=lambda pair: self._credit(*pair))
        unchosen = [route for route, _ in allowed if not route.inferred]
        mark.mistake = _diagnosis(part, answer, unchosen, roughly=not match.rough)
        if mark.mistake and match.rough:
            match = WRONG
        mark.credit, mark.rough = self._credit(route, match), match.rough
        mark.status = "partial" if mark.credit else "wrong"
        if gated := [route for route, match in tried if match == RIGHT]:
            mark.gated, mark.note = True, _GATED.format(parts=listed(sorted(gated[0].slips)))
        elif route.step.cap and not match.rough and part.kind.fits(answer, key):
            mark.note = mark_rows(route.working, route.step, answer).note
        elif not mark.mistake:
            mark.note = shortfall_feedback(part.kind, answer, key, match)
        if part.kind.fits(answer, key):
            real = mark.mistake or any(_is_near(part, answer, route) for route in unchosen)
            # Any one row "solves" an iteration, so a sequence must always show real work.
            real = real or (self.is_real_attempt and not route.step.cap)
            carriable = bool(real) and self._passes_guards(mark)
            self.own[part.step] = OwnValue(answer, frozenset([part.label]), carriable)

    def _credit(self, route: Route, match: Match) -> float:
        return match.credit * (self.carry if route.slips else 1.0)

    def _passes_guards(self, mark: Mark) -> bool:
        name, problem = mark.part.step, self.problem
        if not mark.part.kind.is_plausible(mark.answer, problem.key[name]):
            return False
        guards = problem.steps[name].guards
        if not guards:
            return True
        values = {earlier: own.value for earlier, own in self.own.items()}
        working = problem.key.with_values({**values, name: mark.answer})
        try:
            return all(working.call(guard) is not False for guard in guards)
        except UNWORKABLE:
            return False


def _match(part: Part, answer: Any, route: Route) -> Match:
    kind = part.kind
    match = max(
        (kind.compare(answer, result, kind.band) for result in route.results), default=WRONG
    )
    if match == RIGHT:
        return match
    if route.step.cap:
        return mark_rows(route.working, route.step, answer).match
    if kind.discrete or not route.results:
        return match
    try:
        # Working out the allowance is slow, and is needed only for an answer that is near.
        if kind.compare(answer, route.results[0], widest_band(kind, route.results[0])) == match:
            return match
        return kind.compare(answer, route.results[0], route.cancellation.band(part.step, kind))
    except UNWORKABLE:
        return match


def _is_near(part: Part, answer: Any, route: Route) -> bool:
    if route.step.cap:
        return mark_rows(route.working, route.step, answer).near
    return any(part.kind.is_near(answer, result) for result in route.results)


def _diagnosis(part: Part, answer: Any, tried: list[Route], roughly: bool) -> str | None:
    """The declared mistake that gives this answer on some route, or else a common one."""
    kind, step = part.kind, tried[0].step
    matches = [
        (match, mistake.name)
        for route in tried
        for mistake in step.mistakes
        if (match := _mistake_match(part, answer, route, mistake)) == RIGHT
        or (roughly and match.rough)
    ]
    if matches:
        return max(matches, key=lambda pair: pair[0])[1]
    if step.cap:
        for route in tried:
            for mistake in step.mistakes:
                if kind.fits(answer, answer) and first_slip_is(
                    mistake, route.working, step, answer
                ):
                    return mistake.name
    slips = (common_slip(kind, answer, result) for route in tried for result in route.results)
    return next(filter(None, slips), None)


def _mistake_match(part: Part, answer: Any, route: Route, mistake: Rule) -> Match:
    kind = part.kind
    try:
        value = route.working.mistaken(route.step, mistake)
        if value is None:
            return WRONG
        match = kind.compare(answer, value, kind.band)
        near = match != RIGHT and kind.compare(answer, value, widest_band(kind, value)) == RIGHT
        if near and not route.step.cap:
            match = kind.compare(answer, value, route.cancellation.band(part.step, kind, mistake))
        # A mistake that makes no difference on this variant explains nothing.
        harmless = match.credit and any(kind.same(value, result) for result in route.results)
    except UNWORKABLE:
        return WRONG
    return WRONG if harmless else match
