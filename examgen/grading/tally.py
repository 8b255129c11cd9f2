"""Adds up a student's marks, with whatever a person has decided about them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from examgen.language import Text
from examgen.ledger.facts import LATE, TOTAL, Decision, Worth
from examgen.sheets.sheet import Sheet, rounded_points

_VOID = Text("{target} is void, and does not count.", "第 {target} 题作废，不计分。")
_PROBLEM_SET = Text("Problem {target} is set to {value}.", "第 {target} 题由教师定为 {value} 分。")
_TOTAL_SET = Text("The total is set to {value}.", "总分由教师定为 {value} 分。")
_LATE = Text("Late: {lost} taken off.", "迟交扣 {lost} 分。")


class Tally(NamedTuple):
    scores: list[float | None]  # by part; None for a void one
    subtotals: list[float | None]  # by problem
    total: float
    out_of: float
    adjustments: list[Text]  # why the total is not just the parts' sum
    settled: frozenset[str]  # the parts that need no more review


def worths(sheet: Sheet) -> list[Worth]:
    return [
        Worth(part.label, number, part.points)
        for number, problem in enumerate(sheet.problems, 1)
        for part in problem.parts
    ]


def decisions_for(student: str, decisions: Iterable[Decision]) -> dict[str, Decision]:
    """By target. A student's own outranks one for everyone, unless that voids the part."""
    own = [decision for decision in decisions if decision.student in ("", student)]
    return {d.target: d for d in sorted(own, key=lambda d: (d.action == "void", d.student))}


def is_void(part: Worth, decided: Mapping[str, Decision]) -> bool:
    return any(
        t in decided and decided[t].action == "void" for t in (part.label, str(part.problem))
    )


def tally(
    parts: Sequence[Worth], automatic: Mapping[str, float], decided: Mapping[str, Decision]
) -> Tally:
    """Parts come first, then problems, then a late penalty. A total that is set is final."""
    scores: list[float | None] = []
    subtotals: dict[int, float | None] = {}
    worth, settled, said = dict[int, float](), set[str](), []

    def explain(text: Text, decision: Decision, **fields: object) -> None:
        reason = (
            Text(f" ({decision.reason})", f"（{decision.reason}）") if decision.reason else Text()
        )
        said.append(text.format(**decision._asdict() | fields) + reason)

    for part in parts:
        label, problem, points = part
        score: float | None = automatic.get(label, 0)
        subtotals.setdefault(problem, None)
        if decided and is_void(part, decided):
            score = None
        elif label in decided and decided[label].action == "score":
            score = float(decided[label].value)
        if score is not None:
            subtotals[problem] = (subtotals[problem] or 0) + score
            worth[problem] = worth.get(problem, 0) + points
        scores.append(score)
        targets = (label, str(problem), TOTAL) if decided else ()
        if any(t in decided and decided[t].action in ("score", "void") for t in targets):
            settled.add(label)
    for target, decision in sorted(decided.items()):
        if decision.action == "void":
            explain(_VOID, decision)
        elif target.isdigit() and int(target) in worth:
            number, most = int(target), worth[int(target)]
            subtotal = min(float(decision.value), most)
            # A score for everyone covers only the parts for which this student has none of their own.
            for part, score in zip(parts, scores, strict=True):
                own = decided.get(part.label)
                if part.problem == number and own and own.student and not decision.student:
                    share = min(float(decision.value) / (most or 1), 1) * part.points
                    subtotal += (score or 0) - share if own.action == "score" else 0
            subtotals[number] = subtotal
            explain(_PROBLEM_SET, decision, value=rounded_points(subtotal))
    total, out_of = sum(filter(None, subtotals.values())), sum(worth.values())
    if TOTAL in decided:
        total = min(float(decided[TOTAL].value), out_of)
        explain(_TOTAL_SET, decided[TOTAL], value=rounded_points(total))
    elif late := decided.get(LATE):
        lost = min(
            total, float(late.value) * (total / 100 if late.action == "deduct_percent" else 1)
        )
        total -= lost
        explain(_LATE, late, lost=rounded_points(lost))
    shown = [
        None if subtotal is None else rounded_points(subtotal) for subtotal in subtotals.values()
    ]
    return Tally(
        scores, shown, rounded_points(total), rounded_points(out_of), said, frozenset(settled)
    )
