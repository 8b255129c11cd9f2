"""Marks the rows of a sequence, each from the student's own previous rows."""

from typing import NamedTuple

from examgen.answers.kinds import RIGHT, WRONG, Kind, Match, Vector
from examgen.answers.kinds.forms import Shortfall
from examgen.language import Text, listed
from examgen.questions.evaluation import UNWORKABLE, Evaluation
from examgen.questions.steps import Rule, Step
from solvers.matrices import Mat, Vec


class RowMarks(NamedTuple):
    rows: list[Match]
    missing: int  # rows still to come when the student stopped
    near: bool  # at least half the rows follow, or nearly do

    @property
    def match(self) -> Match:
        if not self.missing and all(row == RIGHT for row in self.rows):
            return RIGHT
        credit = sum(row.credit for row in self.rows) / (len(self.rows) + self.missing)
        return Match(credit, not self.missing and WRONG not in self.rows)

    def shortfall(self, width: int) -> Shortfall:
        note = Text()
        if wrong := [number for number, row in enumerate(self.rows, 1) if row == WRONG]:
            note += Text(
                "Row {rows} does not follow from what comes before it. "
                if len(wrong) == 1
                else "Rows {rows} do not follow from what comes before them. ",
                "第 {rows} 行不能由前面的结果推出。",
            ).format(rows=listed(wrong))
        if self.missing:
            note += Text(
                "The iteration has not ended at your last row.", "到最后一行时迭代尚未结束。"
            )
        cells = (width * (number - 1) + column for number in wrong for column in range(width))
        return Shortfall(note, frozenset(cells))


def _next_row(evaluation: Evaluation, rule: Rule, rows: list[Vec]) -> Vec | None:
    try:
        return evaluation.next_row(rule, rows)
    except UNWORKABLE:
        return Vec([])  # nothing follows from these rows, and neither does stopping


def _compare_row(kind: Kind, answer: Vec, key: Vec) -> Match:
    return kind.compare(Mat([answer]), Mat([key]), kind.band)


def mark_rows(evaluation: Evaluation, step: Step, answer: Mat) -> RowMarks:
    kind = step.kind
    assert kind is not None
    try:
        straight = list(evaluation[step.name])
    except UNWORKABLE:
        straight = []
    if not kind.fits(answer, Mat(straight)):
        return RowMarks([WRONG], 0, False)
    typed, rows, near = list(answer), [], 0
    for i, row in enumerate(typed):
        own = _next_row(evaluation, step.rule, typed[:i])
        wanted = [other for other in (own, *straight[i : i + 1]) if other is not None]
        rows.append(max((_compare_row(kind, row, other) for other in wanted), default=WRONG))
        near += any(Vector().is_near(row, other) for other in wanted)
    missing = 0
    if len(typed) != len(straight) or _compare_row(kind, typed[-1], straight[-1]) != RIGHT:
        # A slip can lengthen the run, but it must not cost more rows than the key has.
        while (
            missing < max(len(straight), 1)
            and (row_after := _next_row(evaluation, step.rule, typed)) is not None
        ):
            typed.append(row_after)
            missing += 1
            if not row_after:
                break
    return RowMarks(rows, missing, 2 * near >= len(rows))


def first_slip_is(mistake: Rule, evaluation: Evaluation, step: Step, answer: Mat) -> bool:
    """Whether the first row that does not follow, or the stop, is what this mistake gives."""
    kind, typed = step.kind, list(answer)
    assert kind is not None
    if not kind.fits(answer, answer):
        return False
    marks = mark_rows(evaluation, step, answer)
    if WRONG not in marks.rows:
        return bool(marks.missing) and _next_row(evaluation, mistake, typed) is None
    first = marks.rows.index(WRONG)
    row = _next_row(evaluation, mistake, typed[:first])
    return row is not None and _compare_row(kind, typed[first], row) == RIGHT
