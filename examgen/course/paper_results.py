"""The totals of an exam that was sat on paper, from a spreadsheet."""

import unicodedata
from typing import NamedTuple

from examgen.classes.absences import is_reason
from examgen.classes.answer_tables import NUMBER
from examgen.classes.columns import (
    columns_for,
    described,
    id_column,
    id_in,
    looks_like_id,
    names_students,
    role_of,
)
from examgen.classes.names import Roll
from examgen.course.site import Desk
from examgen.files.tables import Row, Table, read_tables, squeezed
from examgen.language import ExamgenError, Lang, Text, listed, speaking
from examgen.ledger.coursework import Coursework
from examgen.ledger.facts import ABSENT, TOTAL, Decision, Settings, Worth
from examgen.sheets.sheet import plain_number

_TOTALS = ("total 总分 总成绩 合计", "score mark marks grade points result 成绩 得分 分数 卷面成绩")
_OUT_OF = ("outof", "满分")
_CHANGED = Text("Total on paper: {old} → {new}.", "纸质成绩：{old} → {new}。")
_SCALE = Text("Out of: {old} → {new}.", "满分：{old} → {new}。")


class Totals(NamedTuple):
    column: str  # as it is shown
    by_student: dict[str, float | str]  # or the word for an absence
    out_of: float
    unknown: list[str]  # ids with a mark that are not on the course


def read_totals(data: bytes, roll: Roll, out_of: float | None, heading: str, lang: Lang) -> Totals:
    """`heading` settles which column holds them. Without `out_of`, a column must give that too."""

    def headings(cells: list[str]) -> int:
        return sum(map(bool, cells)) if names_students(cells) and sum(map(bool, cells)) > 1 else 0

    if not (tables := read_tables(data, headings, lang)):
        raise ExamgenError(
            "it needs a header row, with a column for the id and one for the total.",
            "缺少表头。表中应有“学号”和“总分”两列。",
        )
    # A workbook from `grade` has the review list on a later worksheet.
    tables = [table for table in tables if _candidates(table, heading)] or tables[:1]
    found, unknown, shown = dict[str, float | str](), [], ""
    for table in tables:
        who, at = id_column(table), _total_column(table, heading)
        theirs = [row for row in table.rows if roll.ids.find(id_in(row, who))]
        most, shown = out_of or _stated_most(table._replace(rows=theirs)), described(table, at)
        for row in (row for row in table.rows if row.cells[at] not in ("", "-")):
            id = roll.ids.find(typed := id_in(row, who))
            if id is None:
                unknown += [typed or row.place[lang]] * (not typed or looks_like_id(typed))
                continue
            with speaking(row.place):
                for name in (row.cells[column] for column in columns_for(table, "name")[:1]):
                    if objection := roll.objection(id, name):
                        raise ExamgenError(objection.en, objection.zh)
                if found.setdefault(id, total := _total_in(row, at, most)) != total:
                    raise ExamgenError(
                        "{id} has two totals. Keep one.", "{id} 有两个成绩，请只保留一个。", id=id
                    )
    if not found:
        raise ExamgenError(
            "no student of this course has a mark under {c}.",
            "{c} 列中没有本课程学生的成绩。",
            c=shown,
        )
    return Totals(shown, found, most, unknown)


def _candidates(table: Table, heading: str) -> list[int]:
    cells = [squeezed(cell) for cell in table.header.cells]
    for wanted in [[squeezed(heading)]] if heading else map(str.split, _TOTALS):
        if found := [at for at, cell in enumerate(cells) if cell in wanted]:
            return found
    return []


def _total_column(table: Table, heading: str) -> int:
    others = [at for at, cell in enumerate(table.header.cells) if cell and not role_of(cell)]
    found = _candidates(table, heading) or ([] if heading else others)
    if len(found) != 1:
        raise ExamgenError(
            "which column holds the total? Type its heading under “Column”. There are {all}.",
            "无法确定哪一列是总分，请在“成绩所在列”中填写其表头。现有的列为 {all}。",
            all=listed(described(table, at) for at in others[:30]),
        )
    return found[0]


def _number(cell: str) -> float | None:
    number = NUMBER.fullmatch(unicodedata.normalize("NFKC", cell).lower())
    return float(number[1].replace(",", ".").replace("−", "-")) if number else None


def _stated_most(table: Table) -> float:
    at = table.column_among(_OUT_OF)
    stated = (
        {_number(row.cells[at]) for row in table.rows if row.cells[at]} if at is not None else set()
    )
    if len(stated) != 1 or not (most := stated.pop()) or most < 0:
        raise ExamgenError("say what the marks are out of.", "请填写满分。")
    return most


def _total_in(row: Row, at: int, most: float) -> float | str:
    cell, number = row.cells[at], _number(row.cells[at])
    if is_reason(cell):
        return cell
    if number is None or not 0 <= number <= most:
        raise ExamgenError(
            "“{cell}” is not a mark from 0 to {most}, or the word “absent”.",
            "“{cell}”不是 0 至 {most} 之间的分数，也不是“缺考”。",
            cell=cell[:50],
            most=plain_number(most),
        )
    return plain_number(number)


def enter_totals(desk: Desk, title: str, totals: Totals, lang: Lang) -> None:
    """Under a title that was used before, they correct those results and leave the rest."""
    if any(assignment.terms.title == title for assignment in desk.assignments.all()):
        raise ExamgenError(
            "“{title}” is an online assignment. Choose another title.",
            "“{title}”是一份在线作业，请换一个名称。",
            title=title,
        )
    settings = Settings(title, lang, True, [Worth("1a", 1, totals.out_of)])
    known = [id for id in desk.assignments.on_paper() if desk.work(id).settings.title == title]
    id = known[0] if known else Coursework.begun(desk.connection, settings, desk.now, "paper").id
    work = desk.work(id)
    before = {decision.student: decision for decision in work.decisions()}
    if (old_most := work.settings.parts[0].points) != totals.out_of:
        if before.keys() - totals.by_student.keys():
            raise ExamgenError(
                "“{title}” is out of {most}. To change that, upload every student's total again.",
                "“{title}”的满分是 {most}。如需修改满分，请重新上传全部学生的成绩。",
                title=title,
                most=plain_number(old_most),
            )
        work.settings = settings
        desk.log(_SCALE.format(old=plain_number(old_most), new=plain_number(totals.out_of)), title)
    seated, people = work.problems_by_owner(), work.people()
    for student, total in totals.by_student.items():
        if student not in seated:
            work.add_sheet(student, people[student], "", "[]")
        old, new = before.get(student), Decision(student, TOTAL, "score", str(total))
        if isinstance(total, str):
            new = Decision(student, ABSENT, "absent", total)
        if old != new:
            if old and old.target != new.target:
                work.decide(old, retracting=True)
            work.decide(new)
            desk.log(_CHANGED.format(old=old.value if old else "–", new=total), title, student)
