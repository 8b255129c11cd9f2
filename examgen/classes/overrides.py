"""The instructor's own decisions, typed into a table that grading never writes to."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from examgen.answers.kinds import Number
from examgen.classes.columns import id_column, id_in, names_students
from examgen.classes.headings import Headings
from examgen.files.reading import read_bytes
from examgen.files.spreadsheets import csv_bytes
from examgen.files.tables import read_tables, squeezed
from examgen.grading.places import places_of
from examgen.language import LANGUAGES, ExamgenError, Lang, Text, speaking
from examgen.ledger.facts import LATE, STUDENT, TOTAL, Decision, MarkFact, Worth
from examgen.sheets.answers_file import canonical_label
from examgen.sheets.sheet import plain_number

OVERRIDES = "overrides.csv"
_HEADINGS = {
    "part": "part label 小题 题号",
    "score": "score points mark 得分 分数",
    "reading": "reading readas 识别为 答案",
    "reason": "reason 理由 原因",
}
_HEADER = Text("student part score reading reason", "学号 小题 得分 识别为 理由")
_COLUMNS = {heading: name for name, headings in _HEADINGS.items() for heading in headings.split()}
EVERYONE = frozenset({"*", "all", "everyone", "全体", "全部", "所有人"})
_TARGETS = {TOTAL: TOTAL, "总分": TOTAL, LATE: LATE, "penalty": LATE, "迟交": LATE}
_VOID, _FULL = frozenset({"void", "作废"}), frozenset({"full", "满分"})

Placed = dict[tuple[str, str], tuple[Decision, Text]]  # by student and target, with its row


def blank_overrides(lang: Lang) -> bytes:
    return csv_bytes([_HEADER[lang].split()])


def overrides_file(folders: Sequence[Path]) -> Path | None:
    """The one kept with the record or the grades, as CSV or XLSX. A filled one outranks a blank."""
    names = (OVERRIDES, "overrides.xlsx")
    found = [
        path for folder in dict.fromkeys(folders) for n in names if (path := folder / n).exists()
    ]
    filled = [path for path in found if read_bytes(path) not in map(blank_overrides, LANGUAGES)]
    if len(filled) > 1:
        raise ExamgenError(
            "{a} and {b} both hold overrides. Keep one.",
            "{a} 和 {b} 中都有改分记录，请只保留一个。",
            a=filled[0],
            b=filled[1],
        )
    return next(iter(filled or found), None)


def _headings(cells: list[str]) -> int:
    known = [_COLUMNS.get(squeezed(cell)) for cell in cells]
    return sum(map(bool, known)) if "part" in known and names_students(cells) else 0


def read_overrides(
    path: Path, find: Callable[[str], str | None], parts: Sequence[Worth], lang: Lang
) -> Placed:
    """`find` gives the student whom a typed id names."""
    data, found = read_bytes(path), Placed()
    with speaking(path):
        if not (tables := read_tables(data, _headings, lang)):
            raise ExamgenError(
                "it needs a header row: student, part, score, reading, reason.",
                "缺少表头：学号、小题、得分、识别为、理由。",
            )
        for table in tables:
            who = id_column(table)
            columns = [table.column_among(headings.split()) for headings in _HEADINGS.values()]
            for row in table.rows:
                id, cells = id_in(row, who), ["" if at is None else row.cells[at] for at in columns]
                with speaking(row.place):
                    student = find(id) or ("" if id.lower() in EVERYONE else None)
                    if student is None:
                        raise ExamgenError(
                            "there is no student “{id}”. For everyone, write *.",
                            "找不到学生“{id}”。若适用于全体学生，请写 *。",
                            id=id,
                        )
                    decision = read_decision(student, parts, *cells)
                    if decision[:2] in found:
                        raise ExamgenError(
                            "this is overridden twice. Keep one row.",
                            "同一项改了两次，请只保留一行。",
                        )
                found[decision[:2]] = decision, Text(f"{path}: ", f"{path}：") + row.place
    return found


def refuse_unreadable(rows: Placed, student: str, marks: Sequence[MarkFact]) -> None:
    """Whether a reading can be read shows only when it is marked."""
    for mark in marks if rows else ():
        decision, place = rows.get((student, mark.label), (None, None))
        if decision and decision.action == "reading" and mark.status == "unreadable":
            raise ExamgenError(mark.review_en, mark.review_zh).within(place)


def read_decision(student: str, parts: Sequence[Worth], *cells: str) -> Decision:
    """From the part, score, reading and reason, as typed."""
    part, score, reading, reason = cells
    if squeezed(part) in (STUDENT, "学生") and student and score.lower() in _VOID:
        return Decision(student, STUDENT, "remove", "", reason)
    target = _TARGETS.get(squeezed(part)) or re.sub(
        "^(?:problem|第)|题$", "", canonical_label(part)
    )
    if not any(target in (*places_of(p), LATE) for p in parts):
        column = Headings(parts).read(part)
        target = column.place if column else ""
    covered = [p for p in parts if target in (*places_of(p), LATE)]
    if not covered:
        raise ExamgenError(
            "there is no part “{part}”. Write a part such as 1b, a problem's number, a section such as II, "
            "total or late.",
            "没有“{part}”这一项。请填写小题号（如 1b）、题号（如 12）、大题号（如“二”）、“总分”或“迟交”。",
            part=part,
        )
    if bool(score) == bool(reading):
        raise ExamgenError(
            "give either a score or a reading.", "“得分”与“识别为”两栏应填且只填一栏。"
        )
    if reading:
        if not student or target != covered[0].label:
            raise ExamgenError(
                "a reading is for one part of one student.", "“识别为”只能用于某名学生的某一小题。"
            )
        return Decision(student, target, "reading", reading, reason)
    if score.lower() in _VOID:
        if student or target in (TOTAL, LATE):
            raise ExamgenError(
                "only a part, problem or section can be void, and for everyone: write * as the student.",
                "只有小题或大题可以作废，且须适用于全体学生：学号一栏请写 *。",
            )
        return Decision(student, target, "void", "", reason)
    if target == LATE:
        is_share = score.endswith(("%", "％"))
        amount = read_points(
            score.lstrip("-−").rstrip("%％ "), 100 if is_share else sum(p.points for p in parts)
        )
        return Decision(student, target, "deduct_percent" if is_share else "deduct", amount, reason)
    most = sum(p.points for p in covered)
    points = read_points(str(round(most, 4)) if score.lower() in _FULL else score, most)
    return Decision(student, target, "score", points, reason)


def read_points(typed: str, most: float) -> str:
    if "/" in typed or "%" in typed:  # 1/2 might be half a point, or one point out of two
        raise ExamgenError("write the score as points, such as 1.5.", "得分请直接写分值，如 1.5。")
    points, most = float(Number().read(typed)), plain_number(round(most, 4))
    if not 0 <= points <= most:
        raise ExamgenError("the score must be from 0 to {n}.", "得分应在 0 至 {n} 之间。", n=most)
    return str(plain_number(points))
