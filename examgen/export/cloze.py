"""Writes one problem as the HTML of a Moodle cloze question. docs/moodle.md has the rules."""

import math
from collections.abc import Collection, Mapping
from fractions import Fraction
from random import Random
from typing import NamedTuple

from examgen.export.boxes import answers, box_width
from examgen.export.gaps import Gap, NumberGaps, OrderGaps, gaps_for, shares
from examgen.export.markup import Field, MoodleWriter, field_of, note
from examgen.export.solutions import Solution
from examgen.export.syntax import Boxes, GapWriter
from examgen.language import Lang, Text
from examgen.questions.problem import Part, Problem

_DECIMALS = Text(
    "Type every number as a decimal with at least 3 significant digits, such as 0.429: a fraction "
    "or a percentage is not read here. Keep 4 significant digits in your working.",
    "各空请填写小数，至少保留 3 位有效数字（如 0.429），不能填分数或百分数；中间计算请保留 4 位有效数字。"
    "数字、小数点和负号须用半角字符（在英文输入状态下输入），如 -1.25。",
)
# Moodle marks what is there when a quiz is handed in, but its Check button refuses a blank.
_NO_BLANKS = Text(
    "If there is a Check button, it needs an answer in every gap. Guess where you do not know.",
    "如有“检查”按钮，须答完每一空才能使用。不会的空可任填或任选一个答案。",
)


class Cloze(NamedTuple):
    text: Field
    solution: Field


def write_cloze(
    problem: Problem, lang: Lang, left_out: Collection[str], rng: Random
) -> Cloze | None:
    """None if no part has gaps. Raises Inexpressible if this variant should be passed over."""
    solution, writer = Solution(problem, lang), MoodleWriter()
    gaps = {
        part: gap
        for part in problem.parts
        if part.step not in left_out and (gap := gaps_for(solution.staged[part.step], part, rng))
    }
    if not gaps:
        return None
    view, weights = solution.view, _weights(gaps)
    # A pool's statement gives the rules on paper, and these gaps state their own.
    has_own_rules = any(isinstance(gap, OrderGaps) for gap in gaps.values())
    statement = [] if has_own_rules and not problem.question.has_numbers else view.statement
    text: list[str] = [writer.document(statement)]
    notes = [_DECIMALS] * any(isinstance(gap, NumberGaps) for gap in gaps.values())
    notes += [_NO_BLANKS] * (sum(map(len, weights.values())) > 1)
    text.append(writer.document([note(own, lang) for own in notes]))
    boxes = _boxes(gaps)
    for part, ask in zip(problem.parts, view.asks, strict=True):
        if part in gaps:
            own = GapWriter(view, part, ask, weights[part], writer)
            text.append(own.write(gaps[part], boxes[part]))
    working = solution.of([name for name, step in problem.steps.items() if not step.by_hand])
    return Cloze(Field("".join(text), writer.files), field_of(working))


def _boxes(gaps: Mapping[Part, Gap]) -> dict[Part, Boxes]:
    """A question has one width for whole numbers, and one for the rest."""
    printed = {
        part: {place: answers(ranges) for place, ranges in gap.gaps.items()}
        if isinstance(gap, NumberGaps)
        else {}
        for part, gap in gaps.items()
    }
    widths = {
        is_whole: box_width(
            (own for p in gaps if p.kind.discrete == is_whole for own in printed[p].values()),
            is_whole,
        )
        for is_whole in (False, True)
    }
    return {part: Boxes(printed[part], widths[part.kind.discrete]) for part in gaps}


def _weights(gaps: Mapping[Part, Gap]) -> dict[Part, list[int]]:
    """Each gap's points, times the least factor that makes them all whole, as Moodle demands."""
    points = {
        part: [whole * share for share in shares(gap)]
        for part, gap in gaps.items()
        for whole in [Fraction(part.points).limit_denominator(100)]
    }
    factor = math.lcm(*(each.denominator for own in points.values() for each in own))
    return {part: [max(1, int(each * factor)) for each in own] for part, own in points.items()}
