"""Notes for someone marking a paper by hand: what to accept, what to expect, what follows."""

from examgen.answers.entries import changed, entries
from examgen.answers.kinds import Boundary, Direction, Matrix, Number, Rounds, Table
from examgen.language import Lang, Text, listed
from examgen.questions.notation import dec
from examgen.questions.problem import Part, Problem
from solvers.matrices import Vec

_RANGE = Text("Accept ${low}$ to ${high}$.", "可接受范围：${low}$ 至 ${high}$。")
_WITHIN = Text("Accept each entry within {share}.", "各项相对误差不超过 {share} 即可。")
_EXACT = Text("Accept only this.", "须完全一致。")
_HALF = Text(" Right to 2 digits earns half.", "只保留 2 位有效数字的给一半分。")
_FREE = {
    Direction: Text(
        " Its scale and sign are as free as the blank says.", "长度和符号按题目要求可以不同。"
    ),
    Boundary: Text(" Accept any rearrangement or non-zero multiple.", "移项或同乘非零常数均可。"),
    Table: Text(" Mark by cell.", "按元素给分。"),
    Rounds: Text(" Mark each row from the student's previous row.", "每一行按学生的上一行判分。"),
}
_ANY_ORDER = Text(" The rows may be in any order.", "各行顺序不限。")
_FOLLOWS = Text(
    "Follows from {parts}: work that is right for the student's own values there earns {share}.",
    "由 {parts} 推出：若按学生在该处的结果计算无误，给本问 {share} 的分数。",
)
_WRONG = Text("Common wrong value ${value}$: {advice}", "常见错误答案 ${value}$：{advice}")


def marking_notes(problem: Problem, part: Part, lang: Lang, carry: float) -> str:
    """A Markdown list."""
    notes = [_accepted(problem, part)]
    if sources := _sources(problem, part.step):
        notes.append(_FOLLOWS.format(parts=listed(sources), share=f"{carry:.0%}"))
    for name, value in problem.mistaken_values(part).items():
        advice = " ".join(problem.wording(lang).text(f"mistake_{name}").split())
        shown = (
            dec(value)
            if entries(value) and not isinstance(part.kind, Boundary)
            else part.kind.latex(value)
        )
        notes.append(_WRONG.format(value=shown, advice=advice))
    return "\n".join(f"- {note[lang]}" for note in notes)


def _accepted(problem: Problem, part: Part) -> Text:
    kind, key = part.kind, problem.key[part.step]
    band = problem.cancellation.band(part.step, kind)
    if kind.discrete:
        note = _EXACT
    elif isinstance(kind, Number) or (
        type(key) is Vec and len(key) < 5 and not isinstance(kind, Direction)
    ):
        low = changed(key, lambda at, x: x - band.width(x, at))
        high = changed(key, lambda at, x: x + band.width(x, at))
        note = _RANGE.format(low=dec(low), high=dec(high)) + _HALF
    else:
        shares = [band.width(x, at) / abs(float(x)) for at, x in entries(key).items() if x]
        note = _WITHIN.format(share=f"{max(shares, default=band.relative):.1%}") + _HALF
    unordered = isinstance(kind, Matrix) and kind.unordered
    return note + _FREE.get(type(kind), Text()) + (_ANY_ORDER if unordered else Text())


def _sources(problem: Problem, step: str) -> list[str]:
    """The parts that feed a step directly, or through steps that are not asked."""
    labels = {part.step: part.label for part in problem.parts}
    found = set()
    for parent in problem.steps[step].parents:
        found.update([labels[parent]] if parent in labels else _sources(problem, parent))
    return sorted(found)
