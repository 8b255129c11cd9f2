"""Turns a part into gaps that can each be marked alone: numbers with tolerances, or one choice."""

from collections.abc import Hashable, Iterator, Mapping
from itertools import combinations_with_replacement
from random import Random
from typing import Any, NamedTuple

from examgen.answers.band import Band
from examgen.answers.digits import rounded, unit_in_digit
from examgen.answers.entries import entries
from examgen.answers.kinds import WRONG, Boundary, Choice, Direction, Expression, Kind
from examgen.checking.students import slip
from examgen.export.canonical import canonical_form
from examgen.language import Text
from examgen.questions.cancellation import Cancellation
from examgen.questions.problem import Part, Problem
from solvers.formulas import Formula
from solvers.numbers import Num
from solvers.polynomials import Monomial, coefficients

_OPTIONS = 5
_TRIES = 60
# A gap has no follow-through to fall back on, so rounding must never move its answer this far.
_WIDEST = 0.04


class Inexpressible(Exception):
    """This variant cannot be asked without the risk of marking a right answer wrong."""

    def __init__(self, why: Text) -> None:
        super().__init__(why.en)
        self.why = why


class Range(NamedTuple):
    percent: int
    value: float
    tolerance: float
    mistake: str | None = None

    def holds(self, number: Num) -> bool:
        return abs(float(number) - self.value) <= self.tolerance * 1.001


class NumberGaps(NamedTuple):
    key: Any  # in its canonical form
    instruction: Text
    gaps: dict[Hashable, list[Range]]  # by place; the first range that holds an answer decides
    given: dict[Hashable, Num]  # entries that the canonical form fixes


class ChoiceGap(NamedTuple):
    key: Any
    options: list[tuple[Any, str | None]]  # each value, with the mistake that gives it


def gaps_for(problem: Problem, part: Part, rng: Random) -> NumberGaps | ChoiceGap:
    kind, (key, *others) = part.kind, problem.key.results(part.step)
    if not all(kind.same(other, key) for other in others):
        raise Inexpressible(Text("it has several right answers", "正确答案不唯一"))
    mistakes = problem.mistaken_values(part)
    if isinstance(key, int) or entries(key):
        return _number_gaps(problem, part, mistakes)
    return _choice_gap(kind, key, mistakes, rng)


def _numbers(kind: Kind, value: Any, like: Any) -> Mapping[Hashable, Num]:
    if isinstance(value, int):
        return {0: value}
    if isinstance(kind, Expression):
        # Every term of the key's degree gets a gap, so that none is given away as absent.
        terms, wanted = entries(value), entries(like)
        places = _monomials(kind, like)
        return {m: terms.get(m, 0) for m in places} if terms and wanted else {}
    # Entries line up only if the rows do.
    return entries(value) if getattr(value, "width", 0) == getattr(like, "width", 0) else {}


def _monomials(kind: Expression, key: Formula) -> Iterator[Monomial]:
    degree, used = max(map(len, coefficients(key) or [()])), key.variables()
    # A kind may allow both x and x1, x2: a variant uses one family or the other.
    names = [v for v in kind.variables if v in used or any(v[:-1] == u[:-1] != "" for u in used)]
    for size in range(degree, 0 if kind.up_to_constant else -1, -1):
        yield from combinations_with_replacement(sorted(names), size)


def _number_gaps(problem: Problem, part: Part, mistakes: Mapping[str, Any]) -> NumberGaps:
    kind = part.kind
    key, instruction = canonical_form(kind, problem.key[part.step])
    numbers = dict(_numbers(kind, key, key))
    band = _band(problem.cancellation, part, numbers)
    given = {}
    if isinstance(kind, Boundary) or (isinstance(kind, Direction) and not kind.unit):
        lead = next(place for place, number in numbers.items() if number)
        given[lead] = numbers.pop(lead)
    if not numbers:
        raise Inexpressible(
            Text("its canonical form leaves nothing to ask", "化为标准形后无空可填")
        )
    wrong = {
        name: _numbers(kind, canonical_form(kind, value)[0], key)
        for name, value in mistakes.items()
    }
    gaps = {}
    for place, number in numbers.items():
        ranges = _right_ranges(number, band, place, kind.discrete)
        for name, values in wrong.items():
            if place in values and not any(earlier.holds(values[place]) for earlier in ranges):
                ranges.append(
                    Range(0, float(values[place]), band.width(values[place], place), name)
                )
        half = rounded(number, 2)
        if not kind.discrete and not any(earlier.holds(half) for earlier in ranges):
            ranges.append(Range(50, float(half), 0))
        gaps[place] = ranges
    return NumberGaps(key, instruction, gaps, given)


def _band(cancellation: Cancellation, part: Part, numbers: Mapping[Hashable, Num]) -> Band:
    """The band of the canonical form, whose fixed entry passes its own error on to the others."""
    kind = part.kind
    if kind.discrete:
        if not cancellation.is_fair(part.step, kind):
            raise Inexpressible(_UNSTABLE)
        return Band(0.0)
    allowance = dict.fromkeys(numbers, 0.0)
    key = cancellation.working[part.step]
    moved = cancellation.moved_values(part.step)
    if canonical_form(kind, key)[0] != key:
        moved += cancellation.own_moves(part.step)
    for value in moved:
        for place, number in entries(canonical_form(kind, value)[0]).items():
            if place in allowance:
                allowance[place] += abs(float(number) - float(numbers[place]))
    sizes = {place: abs(float(number)) for place, number in numbers.items()}
    if any(
        allowance[at] > _WIDEST * (size or max(sizes.values()) or 1) for at, size in sizes.items()
    ):
        raise Inexpressible(_UNSTABLE)
    return Band(kind.band.relative, allowance)


_UNSTABLE = Text("honest rounding moves its answer too far", "正常的舍入会使答案偏差过大")


def _right_ranges(number: Num, band: Band, place: Hashable, exact: bool) -> list[Range]:
    ranges = [Range(100, float(number), band.width(number, place))]
    if number and not exact:
        unit = unit_in_digit(number, 3) * (1 if number > 0 else -1)
        # The key cut off at 3 digits, or rounded twice, can lie just outside the band.
        for near in (int(number / unit) * unit, (int(number / unit) + 1) * unit):
            if band.holds(near, number, place) and abs(near - float(number)) > ranges[0].tolerance:
                ranges.append(Range(100, near, 0))
    return ranges


def _choice_gap(kind: Kind, key: Any, mistakes: Mapping[str, Any], rng: Random) -> ChoiceGap:
    if isinstance(kind, Choice) and not kind.several:
        named = {value: name for name, value in mistakes.items()}
        return ChoiceGap(key, [(letter, named.get(letter)) for letter in kind.letters])
    options: list[tuple[Any, str | None]] = [(key, None)]

    def offer(value: Any, mistake: str | None) -> None:
        if all(kind.compare(value, other, kind.band) == WRONG for other, _ in options):
            options.append((value, mistake))

    for name, value in mistakes.items():
        offer(value, name)
    for _ in range(_TRIES):
        # From any option, so that the key is not the one that all the others resemble.
        if len(options) < _OPTIONS:
            offer(slip(kind, rng.choice(options)[0], rng), None)
    if len(options) < 2:
        raise Inexpressible(Text("no wrong options can be made for it", "无法构造干扰项"))
    return ChoiceGap(key, rng.sample(options, len(options)))
