"""Checks a run's grids of hand marks, and gathers what they say about each student."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from examgen.classes.answer_tables import NUMBER, MarkCell, MarkRow
from examgen.classes.collecting import Found
from examgen.classes.grid_memory import GridMemory
from examgen.classes.headings import Headings
from examgen.classes.matching import Matcher
from examgen.grading.places import full_name
from examgen.grading.tally import SLACK
from examgen.language import ExamgenError, Text, listed, printable, speaking
from examgen.ledger.coursework import Coursework
from examgen.ledger.facts import ABSENT, HAND, SAT, TOTAL, Decision, Source, canonical_id
from examgen.sheets.answers_file import Submission
from examgen.sheets.sheet import plain_number, rounded_points

_NOT_NAMED = Text(
    "this table holds marks. A student could have handed it in, so they count only if you name the "
    "file itself to `grade`, and not its folder or zip.",
    "该表中有分数。为防止学生自行提交分数，登分表须在 grade 命令中直接指定，不能放在目录或压缩包里。",
)
_OTHER_POINTS = Text(
    "the heading “{heading}” gives {stated} points, but {place} has {most}. The marks were taken as "
    "they stand: check that the grid is for this paper.",
    "表头“{heading}”标的是 {stated} 分，而{place}满分为 {most} 分。分数已按原样录入，请核对登分表与试卷是否对应。",
)
_IGNORED = Text(
    "{file}: the numbers in column {column} were ignored, since its heading names no one section, "
    "problem or part.",
    "{file}：{column} 列的表头不对应唯一的大题、小题或小问，其中的数字未计入成绩。",
)


def unplaced(columns: list[str], where: Text) -> ExamgenError:
    return ExamgenError(
        "the numbers under {columns} may be marks, but no one section, problem or part has such a "
        "heading. Without them a place is unmarked, or the total cannot be checked. Head each as "
        "on the paper (II, 12, 17a mark), or delete the column.",
        "{columns} 列中的数字可能是分数，但表头不对应唯一的题号；不计入则有题目没有分数，或总分无法核对。"
        "请把表头改为题号（如 二、12、17a 得分），或删除该列。",
        columns=listed(columns),
    ).within(where)


class Unplaced(NamedTuple):
    """A row's numbers that were ignored, in a table that has no column for some parts."""

    columns: list[str]
    uncovered: list[str]
    where: Text


class Given(NamedTuple):
    score: float
    file: str
    where: Text


@dataclass
class Entered:
    """All that one run says about one student."""

    student: str
    sheet: str = ""  # the code of the one that a row names
    file: str = ""
    absent: Text | None = None  # where it says so
    absence: tuple[str, str] = "", ""  # the word, and its file
    marks: dict[str, Given] = field(default_factory=dict)
    empty: set[tuple[str, str]] = field(default_factory=set)  # by file and place
    awaited: set[str] = field(default_factory=set)
    has_total: bool = False
    totals: list[Given] = field(default_factory=list)  # those that are more than their row's sum
    unasked: dict[str, str] | None = None  # by part, the table of answers with no column for it
    unplaced: list[Unplaced] = field(default_factory=list)
    seen: dict[str, dict[str, str]] = field(default_factory=dict)  # by file and target
    # By file and target, what stays in force against an unchanged cell.
    newer: dict[tuple[str, str], Decision] = field(default_factory=dict)


class Grids:
    def __init__(self, headings: Headings, matcher: Matcher, work: Coursework) -> None:
        self.headings, self.matcher = headings, matcher
        self.memory = GridMemory(work, self.key_of)
        self.students: dict[str, Entered] = {}
        self.files: set[str] = set()
        self.notices: dict[str, Text] = {}

    def sift(self, found: Iterable[Found]) -> Iterable[Found]:
        """Keeps the rows of marks, and passes on the rest with those that are nobody's."""
        for file, of_file in groupby(found, lambda one: one.source.file):
            contents = list(of_file)
            self.memory.recognise(file, self._marks_in(contents))
            yield from self._sift_file(contents)

    def _marks_in(self, contents: list[Found]) -> Iterator[tuple[str, str, str]]:
        for source, row in contents:
            if isinstance(row, MarkRow):
                with suppress(ExamgenError):  # reported when the row is taken
                    student, _ = self._match(row)
                    for place, given in self._marks(source, row):
                        yield student, HAND + place, str(plain_number(given.score))

    def _sift_file(self, contents: list[Found]) -> Iterator[Found]:
        for source, content in contents:
            if not isinstance(content, MarkRow):
                yield Found(source, content)
            elif source.file != source.origin:
                if any(cell.text for cell in content.cells):
                    name = Text(source.en.rpartition(", row")[0])
                    yield Found(source._replace(en=name.en, zh=name.zh), _NOT_NAMED)
            elif why := self._take(source, content):
                yield Found(source, why)

    def key_of(self, student: str) -> str:
        """With no roster to say otherwise, 123 is 00123 without its zeros."""
        key = canonical_id(student)
        return key if student in self.matcher.by_owner else "?" + key.lstrip("0")

    def _take(self, source: Source, row: MarkRow) -> Text | None:
        self.files.add(source.file)
        filled = [cell for cell in row.cells if cell.text]
        if not row.student and not any(re.search(r"\d", cell.text) for cell in filled):
            return None  # a spare row, or a line for signatures
        marks = self._marks(source, row)
        if not row.student and marks:
            raise ExamgenError(
                "these marks have no student id. Enter it, or delete the row.",
                "这一行有分数，却没有学号。请补上学号，或删除该行。",
            ).within(source.text)
        try:
            student, sheet = self._match(row)
        except ExamgenError as error:
            return error.text if marks or row.absence else None
        entered = self.students.setdefault(self.key_of(student), Entered(student))
        entered.file = entered.file or source.file
        entered.seen.setdefault(source.file, {})
        self._note_columns(entered, source, row, [place for place, _ in marks])
        if self._stands(entered, source.file, SAT, sheet) and (
            not entered.sheet or sheet not in ("", self.own_sheet(student))
        ):
            entered.sheet = sheet
        if row.absence and self._stands(entered, source.file, ABSENT, row.absence):
            entered.absent, entered.absence = source.text, (row.absence, source.file)
        is_begun, marks = bool(marks), self._standing_marks(entered, source.file, marks)
        for place, given in marks:
            if abs((first := entered.marks.setdefault(place, given)).score - given.score) > SLACK:
                raise ExamgenError(
                    "{id} has two marks for {place}: {b} here, and {a} in {there}. Keep one.",
                    "{id} 的{place}有两个分数：此处为 {b}，而 {there} 为 {a}。请只保留一个。",
                    id=student,
                    place=full_name(place),
                    a=rounded_points(first.score),
                    b=rounded_points(given.score),
                    there=first.where,
                ).within(given.where)
        for cell in row.cells:
            if not cell.text and (place := cell.column.place):
                entered.empty.add((source.file, place))
                if place != TOTAL and (is_begun or cell.is_in_use):
                    entered.awaited.add(place)
        if entered.absent and entered.marks:
            raise ExamgenError(
                "{id} is {word}, but has a mark in {there}. Delete one or the other.",
                "{id} 记为“{word}”，但 {there} 中有其分数。请删除其中一项。",
                word=entered.absence[0],
                id=student,
                there=next(iter(entered.marks.values())).where,
            ).within(entered.absent)
        return None

    def _note_columns(
        self, entered: Entered, source: Source, row: MarkRow, marked: list[str]
    ) -> None:
        if row.has_answers:
            entered.unasked = dict.fromkeys(row.uncovered, source.file)
        for column in row.ignored:
            said = _IGNORED.format(file=Path(source.file).name, column=column)
            self.notices[said.en] = said
        if row.ignored and marked == [TOTAL]:
            raise unplaced(row.ignored, source.text)
        if row.ignored and row.uncovered and not row.absence:
            entered.unplaced.append(Unplaced(row.ignored, row.uncovered, source.text))

    def _stands(self, entered: Entered, file: str, target: str, value: str) -> bool:
        """False for a cell that is as it was last graded, and has been corrected elsewhere since."""
        entered.seen[file][target] = value
        if newer := self.memory.newer(entered.student, file, target, value):
            entered.newer[file, target] = newer
        return not newer

    def _standing_marks(
        self, entered: Entered, file: str, marks: list[tuple[str, Given]]
    ) -> list[tuple[str, Given]]:
        """Without the total of a row that has other marks, which is only a check on them."""
        total = dict(marks).get(TOTAL) if len(marks) > 1 else None
        marks = [(place, given) for place, given in marks if not (total and place == TOTAL)]
        standing = [
            (place, given)
            for place, given in marks
            if self._stands(entered, file, HAND + place, str(plain_number(given.score)))
        ]
        if total:
            value = entered.seen[file][TOTAL] = str(plain_number(total.score))
            is_old = self.memory.is_unchanged(entered.student, file, TOTAL, value)
            # Nor does an unchanged row take back a total that was given since.
            entered.has_total |= not is_old
            is_outdated = is_old and len(standing) < len(marks)
            if not is_outdated and abs(total.score - self._sum(dict(marks))) > SLACK:
                entered.totals.append(total)
        return standing

    def own_sheet(self, student: str) -> str:
        own = self.matcher.by_owner.get(student)
        return own.sheet if own else ""

    def _match(self, row: MarkRow) -> tuple[str, str]:
        """Marks need no key, so without a roster a row need not say which sheet was sat."""
        record = self.matcher.record
        is_known = self.matcher.owners.find(row.student) or record.rostered
        if not (row.sheet or is_known or (len(record.sheets) == 1 and not self.matcher.by_owner)):
            return " ".join(printable(row.student)[:100].split()), ""
        sheet, student = self.matcher.match(
            Submission(row.sheet, row.student, [], is_typed_in=True)
        )
        return student, sheet.sheet

    def _marks(self, source: Source, row: MarkRow) -> list[tuple[str, Given]]:
        marks = []
        for cell in row.cells:
            if cell.text:
                where = source.text + Text(", cell {c}", "（单元格 {c}）").format(c=cell.name)
                with speaking(where):
                    marks.append((cell.column.place, Given(self._score(cell), source.file, where)))
        # A formula adds up an empty row to 0, and some give the absent a row of zeros.
        is_sum = len(row.cells) > 1 and [place for place, _ in marks] == [TOTAL]
        return [] if (is_sum or row.absence) and not any(g.score for _, g in marks) else marks

    def _score(self, cell: MarkCell) -> float:
        place, stated, _ = cell.column
        if not place:
            raise ExamgenError(
                "this paper has no “{heading}”. Correct that heading, or delete its column.",
                "本试卷没有“{heading}”。请改正表头，或删除该列。",
                heading=printable(cell.heading[:40]),
            )
        most = self.headings.points(place)
        fields = {"place": full_name(place), "most": rounded_points(most)}
        if stated is not None and abs(stated - most) > SLACK:
            self.notices[cell.heading] = _OTHER_POINTS.format(
                heading=cell.heading, stated=rounded_points(stated), **fields
            )
        typed = printable(cell.text[:40])
        if not (found := NUMBER.fullmatch(unicodedata.normalize("NFKC", cell.text).lower())):
            raise ExamgenError(
                "“{typed}” is not a mark. Write a number from 0 to {most}, “absent”, or nothing if "
                "{place} is not marked yet. Typed answers go under labels such as 1a.",
                "“{typed}”不是分数。请填 0 至 {most} 的数字或“缺考”；{place}尚未评阅则留空。"
                "学生的答案应填在 1a 等小题号之下。",
                typed=typed,
                **fields,
            )
        score = float(found[1].replace(",", ".").replace("−", "-"))
        if not 0 <= score <= max(most, rounded_points(most)):
            raise ExamgenError(
                "{typed} is outside the marks for {place}, which run from 0 to {most}. Correct it.",
                "{typed} 超出了{place}的分数范围（0 至 {most} 分），请改正。",
                typed=typed,
                **fields,
            )
        return min(score, most)

    def _sum(self, marks: dict[str, Given]) -> float:
        """Of the outermost marks, so that a section and its problems count once."""
        seen, total = set[str](), 0.0
        for place in reversed([place for place in self.headings.inside if place in marks]):
            labels = {part.label for part in self.headings.inside[place]}
            total += 0 if labels <= seen else marks[place].score
            seen |= labels
        return total
