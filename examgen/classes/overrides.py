"""The instructor's own decisions on single parts, kept in a table that outlives any grading."""

from collections.abc import Collection
from pathlib import Path

from examgen.answers.kinds import Number
from examgen.classes.roster import IdIndex, id_in, names_students, person_column
from examgen.files.reading import read_bytes
from examgen.files.spreadsheets import csv_bytes
from examgen.files.tables import Row, read_table, squeezed
from examgen.grading.marks import Override
from examgen.language import ExamgenError, Text, speaking
from examgen.sheets.answers_file import canonical_label

OVERRIDES = "overrides.csv"
_HEADINGS = {
    "part": "part label 小题 题号",
    "score": "score points mark 得分 分数",
    "reading": "reading readas 识别为 答案",
    "reason": "reason 理由 原因",
}
_COLUMNS = {
    heading: column for column, headings in _HEADINGS.items() for heading in headings.split()
}


def blank_overrides() -> bytes:
    return csv_bytes([["student", *_HEADINGS]])


def overrides_file(key_folder: Path, out: Path, named: Path | None) -> Path | None:
    """The file named, or else the one kept with the record or the grades, as CSV or XLSX."""
    if named:
        return named
    places = [
        folder / name for folder in (key_folder, out) for name in (OVERRIDES, "overrides.xlsx")
    ]
    kept = [path for path in places if path.exists() and read_bytes(path) != blank_overrides()]
    if len(kept) > 1:
        raise ExamgenError(
            "{a} and {b} both hold overrides. Keep one.",
            "{a} 和 {b} 中都有改分记录，请只保留一个。",
            a=kept[0],
            b=kept[1],
        )
    return kept[0] if kept else None


def read_overrides(
    path: Path | None, students: IdIndex, labels: Collection[str], others_allowed: bool = False
) -> dict[str, dict[str, Override]]:
    if path is None:
        return {}
    data, found = read_bytes(path), dict[str, dict[str, Override]]()
    with speaking(path):
        rows = read_table(
            data,
            lambda heading: _COLUMNS.get(squeezed(heading)) or person_column(heading),
            lambda columns: names_students(columns) and "part" in columns,
        )
        if rows is None:
            raise ExamgenError(
                "it needs a header row: student, part, score, reading, reason.",
                "缺少表头：student, part, score, reading, reason。",
            )
        for row in rows:
            student, label = students.find(id_in(row)), canonical_label(row.cells["part"])
            if student is None and others_allowed:
                continue
            with speaking(row.place):
                if student is None or label not in labels:
                    raise ExamgenError(
                        "there is no student “{id}” with a part “{part}”.",
                        "找不到学生“{id}”或其小题“{part}”。",
                        id=id_in(row),
                        part=row.cells["part"],
                    )
                if label in found.setdefault(student, {}):
                    raise ExamgenError(
                        "this part is overridden twice. Keep one row.",
                        "同一小题改了两次，请只保留一行。",
                    )
                found[student][label] = _override(row, Text(f"{path}: ", f"{path}：") + row.place)
    return found


def _override(row: Row, place: Text) -> Override:
    score, reading, reason = (row.cells.get(name, "") for name in ("score", "reading", "reason"))
    if bool(score) == bool(reading):
        raise ExamgenError("give either a score or a reading.", "score 与 reading 应填且只填一个。")
    if "/" in score or "%" in score:  # 1/2 might be half a point, or one point out of two
        raise ExamgenError("write the score as points, such as 1.5.", "得分请直接写分值，如 1.5。")
    return Override(float(Number().read(score)) if score else None, reading, reason, place)
