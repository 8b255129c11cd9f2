"""Whether a value that is not the key still makes sense in its problem."""

from collections.abc import Mapping
from typing import Any

from examgen.language import LANGUAGES, Text
from examgen.questions.evaluation import UNWORKABLE
from examgen.questions.problem import Part, Problem

TRIVIAL = Text(
    "a value like that leaves little or nothing to work out", "按这样的值，后面几乎无需计算"
)
_MISSHAPEN = Text("it is not of the form or size asked for", "其形式或量级与所求不符")
_NO_PROBABILITY = Text("a probability must lie between 0 and 1", "概率必须在 0 与 1 之间")
_BROKEN = Text("it breaks a condition of the problem", "它不满足题目的条件")


def objection(
    problem: Problem, part: Part, values: Mapping[str, Any], like: Any = None
) -> Text | None:
    """Why this part's value, among the student's `values` by step, cannot be worked on from.

    `like` is what their earlier answers lead to, where that may be on another scale than the key.
    """
    kind, value, key = part.kind, values[part.step], problem.key[part.step]
    if not kind.fits(value, key if like is None else like):
        return _MISSHAPEN
    if not kind.is_possible(value, key):
        return _NO_PROBABILITY if kind.probability else _BROKEN
    guards = problem.steps[part.step].guards
    evaluation = problem.key.with_values(values) if guards else problem.key
    for guard in guards:
        try:
            if evaluation.call(guard) is not False:
                continue
        except UNWORKABLE:
            pass
        block = f"guard_{guard.name}"
        if not problem.wording("en").has(block):
            return _BROKEN
        return Text(*(problem.wording(lang).text(block) for lang in LANGUAGES))
    return None
