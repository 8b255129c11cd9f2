"""Notes for someone marking a paper by hand: what to accept, what to expect, what follows."""

from collections.abc import Callable
from typing import assert_never

from examgen.answers.entries import changed, entries
from examgen.answers.kinds.forms import Between, ByRubric, Exactly, Within
from examgen.language import Lang, Text, listed
from examgen.questions.notation import dec, in_decimals
from examgen.questions.problem import Part, Problem
from examgen.rendering.view_parts import as_shown

_RANGE = Text("Accept ${low}$ to ${high}$.", "可接受范围：${low}$ 至 ${high}$。")
_WITHIN = Text("Accept each entry within {share}.", "各项相对误差不超过 {share} 即可。")
_FOLLOWS = Text("Follows from {parts}.", "由 {parts} 推出。")
_WRONG = Text("Common wrong value ${value}$: {advice}", "常见错误 ${value}$：{advice}")
MARKING_RULES = Text(
    "A number is right if it is exact or good to 3 significant digits; "
    "one that is further off, but right to 2 digits, earns half, "
    "as does a right method with a slip in the arithmetic. "
    "Where a part follows from others, work that is right for the student's own values earns {share}.",
    "数值结果写精确值或保留 3 位有效数字均可，只保留 2 位而误差过大的，或方法正确而计算有误的，给一半分。"
    "凡由前面的结果推出的小问，若按学生自己的结果计算无误，给该问 {share} 的分数。",
)


def marking_notes(problem: Problem, part: Part, lang: Lang, name: Callable[[Part], str]) -> str:
    """One paragraph of Markdown. `name` gives a part's printed label."""
    if not problem.question.has_numbers or part.kind.by_hand:
        return ""
    notes = [_accepted(problem, part)]
    if sources := _sources(problem, part.step):
        parts = listed(name(p) for p in problem.parts if p.label in sources)
        follows = _FOLLOWS.format(parts=parts)
        # Chinese brackets bring their own space.
        notes.append(Text(follows.en, follows.zh.replace(" （", "（").replace("） ", "）")))
    for mistake, value in problem.mistaken_values(part).items():
        advice = " ".join(problem.wording(lang).text(f"mistake_{mistake}").split())
        notes.append(_WRONG.format(value=in_decimals(part.kind, as_shown(value)), advice=advice))
    return (" " * (lang == "en")).join(note[lang].strip() for note in notes if note.en)


def _accepted(problem: Problem, part: Part) -> Text:
    kind, key = part.kind, problem.key[part.step]
    band = problem.cancellation.band(part.step, kind)
    match accepted := kind.acceptance(key):
        case Exactly() | ByRubric():
            note = Text()
        case Between() | Within() if _is_whole_throughout(key):
            note = Text()
        case Between():
            low = changed(key, lambda at, x: x - band.width(x, at))
            high = changed(key, lambda at, x: x + band.width(x, at))
            note = _RANGE.format(low=dec(as_shown(low)), high=dec(as_shown(high)))
        case Within():
            shares = [band.width(x, at) / abs(float(x)) for at, x in entries(key).items() if x]
            note = _WITHIN.format(share=f"{max(shares, default=band.relative):.1%}")
        case _:
            assert_never(accepted)
    return note + accepted.note


def _is_whole_throughout(key: object) -> bool:
    return all(number == int(number) for number in entries(key).values())


def _sources(problem: Problem, step: str) -> set[str]:
    """The parts that feed a step directly, or through steps that are not asked."""
    labels = {part.step: part.label for part in problem.parts}
    found = set[str]()
    for parent in problem.steps[step].parents:
        found.update([labels[parent]] if parent in labels else _sources(problem, parent))
    return found
