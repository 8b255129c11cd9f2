"""Turns a part into gaps that can each be marked alone: numbers, choices or a term."""

from collections.abc import Collection, Hashable, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import combinations, dropwhile
from random import Random
from typing import Any, NamedTuple, TypeAlias, assert_never

from examgen.answers.band import Band
from examgen.answers.digits import fits_in, rounded, unit_in_digit
from examgen.answers.entries import entries
from examgen.answers.kinds import Kind
from examgen.answers.kinds.forms import Arranged, Cells, Essay, Grid, Options, Pick, Spelt
from examgen.export.pairs import Pair, pairs_for
from examgen.export.rivals import options_for
from examgen.export.spellings import spellings
from examgen.language import Text
from examgen.questions.cancellation import Cancellation
from examgen.questions.pools import Pool
from examgen.questions.problem import Part, Problem
from solvers.numbers import Num

# A gap has no follow-through to fall back on, so rounding must never move its answer this far.
_WIDEST = 0.04
_LEAST_BOX = 24  # characters
_FOR_PICKING = Fraction(1, 3)  # of a derivation's points; the rest is for the order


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
    cells: Cells
    gaps: dict[Hashable, list[Range]]  # by place; the first range that holds an answer decides
    spare_rows: int | None = None  # of a sequence, to hide its length; they earn nothing

    @property
    def key(self) -> Any:
        return self.cells.key


class ChoiceGap(NamedTuple):
    key: Any
    lettered: bool  # its values are the letters of the part's own options
    options: list[tuple[Any, str | None]]  # each value, with the mistake that gives it


class TickGap(NamedTuple):
    key: Collection[str]
    letters: str


class GroupGap(NamedTuple):
    """One choice among all groups of the options, since check boxes cannot be all or nothing."""

    key: str
    letters: str
    groups: list[tuple[str, str | None]]  # each, with the mistake of its first wrong option


class TermGap(NamedTuple):
    key: str
    spellings: list[str]
    width: int


class OrderGaps(NamedTuple):
    lines: TickGap
    pairs: list[Pair]


Gap: TypeAlias = NumberGaps | ChoiceGap | GroupGap | TermGap | OrderGaps


def shares(gap: Gap) -> list[Fraction]:
    """Of the part's points, for each of its gaps in order."""
    match gap:
        case NumberGaps(cells) if cells.layout in ("polynomial", "equation"):
            # The absent terms together count as one, or 0 throughout would pay.
            is_absent = [not cells.numbers[place] for place in gap.gaps]
            sizes = [1 if own else max(1, sum(is_absent)) for own in is_absent]
            return [Fraction(size, sum(sizes)) for size in sizes]
        case NumberGaps():
            return [Fraction(1, len(gap.gaps))] * len(gap.gaps)
        case OrderGaps(_, pairs):
            # A pair with a false line counts for little, or "not both" throughout would pay.
            sizes = [4 if pair.first else 1 for pair in pairs]
            ordering = [(1 - _FOR_PICKING) * size / sum(sizes) for size in sizes]
            return [Fraction(1) - sum(ordering), *ordering]
        case ChoiceGap() | GroupGap() | TermGap():
            return [Fraction(1)]
        case _:
            assert_never(gap)


def gaps_for(problem: Problem, part: Part, rng: Random) -> Gap | None:
    """None for a part that a person marks."""
    kind, (key, *others) = part.kind, problem.key.results(part.step)
    if not all(kind.same(other, key) for other in others):
        raise Inexpressible(Text("it has several right answers", "正确答案不唯一"))
    mistakes = problem.mistaken_values(part)
    match form := kind.gaps(key):
        case Cells():
            return _number_gaps(problem, part, form, mistakes)
        case Pick():
            if isinstance(widget := kind.widget(key), Options) and widget.several:
                # A pool's items say that at least two options are right.
                least = 1 if problem.question.has_numbers else 2
                return _group_gap(key, widget.letters, mistakes, least)
            return _choice_gap(problem, part, form, mistakes, rng)
        case Spelt():
            return _term_gap(problem, form)
        case Arranged():
            return OrderGaps(TickGap(key, form.letters), pairs_for(form, rng))
        case Essay():
            return None
        case _:
            assert_never(form)


def stages(problem: Problem) -> dict[str, Problem]:
    """For each step, the problem as it stands once the free answers before it are fixed."""
    current, found = problem, {}
    asked = {part.step: part.kind for part in problem.parts}
    for name in problem.steps:
        found[name] = current
        if (
            name in asked
            and (value := asked[name].gaps(current.key[name]).key) != current.key[name]
        ):
            current = current.choosing({name: value})
    return found


def _numbers_like(cells: Cells, kind: Kind, value: Any) -> Mapping[Hashable, Num]:
    """What a mistaken value would put in these gaps. Entries line up only if the rows do."""
    form = kind.gaps(value)
    if not isinstance(form, Cells) or kind.size(form.key)[1:] != kind.size(cells.key)[1:]:
        return {}
    if cells.layout in ("polynomial", "equation"):
        return {monomial: form.numbers.get(monomial, 0) for monomial in cells.numbers}
    return form.numbers


def _asked_places(cells: Cells) -> list[Hashable]:
    """The first number that is not 0 is the one fixed, so those before it are given too."""
    if cells.fixed is None:
        return list(cells.numbers)
    return list(dropwhile(lambda place: place != cells.fixed, cells.numbers))[1:]


def _number_gaps(
    problem: Problem, part: Part, cells: Cells, mistakes: Mapping[str, Any]
) -> NumberGaps:
    kind = part.kind
    band = _band(problem.cancellation, part, cells.numbers)
    numbers = {place: cells.numbers[place] for place in _asked_places(cells)}
    if not numbers:
        raise Inexpressible(
            Text("its canonical form leaves nothing to ask", "化为标准形后无空可填")
        )
    wrong = {name: _numbers_like(cells, kind, value) for name, value in mistakes.items()}
    gaps = {}
    for place, number in numbers.items():
        ranges = _right_ranges(number, band, place, kind.discrete)
        for name, values in wrong.items():
            if place in values and not any(earlier.holds(values[place]) for earlier in ranges):
                ranges.append(
                    Range(0, float(values[place]), band.width(values[place], place), name)
                )
        if not kind.discrete and not fits_in(number, 2):
            half = float(rounded(number, 2))
            if not any(earlier.holds(half) for earlier in ranges):
                ranges.append(Range(50, half, 0))
        gaps[place] = ranges
    widget = kind.widget(cells.key)
    if isinstance(widget, Grid) and widget.growing:
        return NumberGaps(cells, gaps, -len(cells.key) % widget.rows)
    return NumberGaps(cells, gaps)


def _band(cancellation: Cancellation, part: Part, numbers: Mapping[Hashable, Num]) -> Band:
    """The band of the canonical form, whose fixed entry passes its own error on to the others."""
    kind = part.kind
    if kind.discrete:
        if not cancellation.is_fair(part.step, kind):
            raise Inexpressible(_UNSTABLE)
        return Band(0.0)
    allowance = dict.fromkeys(numbers, 0.0)
    key = cancellation.evaluation[part.step]
    moved = cancellation.moved_values(part.step)
    if kind.gaps(key).key != key:
        moved += cancellation.own_moves(part.step)
    for value in moved:
        for place, number in entries(kind.gaps(value).key).items():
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
    number = float(number)  # a Fraction's arithmetic is slow, and Moodle's is in floats
    ranges = [Range(100, number, band.width(number, place))]
    if number and not exact:
        unit = unit_in_digit(number, 3) * (1 if number > 0 else -1)
        # The key cut off at 3 digits, or rounded twice, can lie just outside the band.
        for near in (int(number / unit) * unit, (int(number / unit) + 1) * unit):
            if band.holds(near, number, place) and abs(near - number) > ranges[0].tolerance:
                ranges.append(Range(100, near, 0))
    return ranges


def _choice_gap(
    problem: Problem, part: Part, pick: Pick, mistakes: Mapping[str, Any], rng: Random
) -> ChoiceGap:
    key = pick.key
    if pick.letters:
        named = {value: name for name, value in mistakes.items()}
        return ChoiceGap(key, True, [(letter, named.get(letter)) for letter in pick.letters])
    options = options_for(problem, part, key, mistakes, rng)
    if len(options) < 2:
        raise Inexpressible(Text("no wrong options can be made for it", "无法构造干扰项"))
    return ChoiceGap(key, False, rng.sample(options, len(options)))


def _group_gap(key: str, letters: str, mistakes: Mapping[str, Any], least: int) -> GroupGap:
    if not key:
        raise Inexpressible(Text("none of its options is right", "没有正确选项"))
    whole = {value: name for name, value in mistakes.items()}
    extra = {frozenset(value) - set(key): name for name, value in mistakes.items()}
    groups = []
    for size in range(min(least, len(key)), len(letters) + 1):
        for group in map("".join, combinations(letters, size)):
            wrong = frozenset([letter for letter in group if letter not in key][:1])
            groups.append((group, whole.get(group) or (extra.get(wrong) if wrong else None)))
    return GroupGap(key, letters, groups)


def _term_gap(problem: Problem, form: Spelt) -> TermGap:
    """Every box of a pool is as wide as its longest term needs, so the width tells nothing."""
    own = spellings(form.accepted, form.rejected)
    pool = _spellings_in(problem.question) if isinstance(problem.question, Pool) else []
    longest = max(len(term) + term.count("*") for term in (*own, *pool))  # a * is escaped
    return TermGap(form.key, own, max(_LEAST_BOX, longest))


@lru_cache(maxsize=4)
def _spellings_in(pool: Pool) -> list[str]:
    return [term for item in pool.live for term in spellings(item.accept, item.reject)]
