"""A class's marks, and the tables written from them."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from examgen.classes.marking import Doubt
from examgen.files.spreadsheets import Cell, csv_bytes, xlsx_bytes
from examgen.language import Lang, Text
from examgen.questions.problem import Part
from examgen.sheets.sheet import plain_number

Standing = Literal["final", "provisional", "missing", "conflict"]

STANDINGS: dict[Standing, Text] = {
    "final": Text("final", "已评定"),
    "provisional": Text("provisional", "待复核"),
    "missing": Text("missing", "未提交"),
    "conflict": Text("conflict", "提交冲突"),
}
_GRADE_HEADS = Text("student name status total out_of", "学号 姓名 状态 总分 满分")
_REVIEW_HEADS = Text("student name part typed why", "学号 姓名 小题 作答 原因")
_SKIPPED_HEADS = Text("file why", "文件 原因")


class Entry(NamedTuple):
    student: str
    name: str
    status: Standing
    scores: list[float] | None  # by part; None for someone who has no marks, which is not 0
    doubts: list[Doubt]

    @property
    def total(self) -> float | None:
        return None if self.scores is None else plain_number(round(sum(self.scores), 2))


@dataclass
class Gradebook:
    lang: Lang
    parts: list[Part]
    entries: list[Entry]
    skipped: list[tuple[Text, Text]]

    @property
    def out_of(self) -> float:
        return plain_number(round(sum(part.points for part in self.parts), 2))

    def having(self, status: Standing) -> list[Entry]:
        return [entry for entry in self.entries if entry.status == status]

    def review_rows(self) -> list[list[Cell]]:
        return [
            [entry.student, entry.name, doubt.label, doubt.typed, doubt.why[self.lang]]
            for entry in self.entries
            for doubt in entry.doubts
        ]

    def files(self) -> dict[str, str | bytes]:
        lang, none = self.lang, [None] * len(self.parts)
        grades: list[list[Cell]] = [
            [*_GRADE_HEADS[lang].split(), *(part.label for part in self.parts)]
        ]
        grades += [
            [
                e.student,
                e.name,
                STANDINGS[e.status][lang],
                e.total,
                self.out_of,
                *(none if e.scores is None else map(plain_number, e.scores)),
            ]
            for e in self.entries
        ]
        review: list[list[Cell]] = [[*_REVIEW_HEADS[lang].split()], *self.review_rows()]
        skipped: list[list[Cell]] = [[*_SKIPPED_HEADS[lang].split()]]
        skipped += [[source[lang], why[lang]] for source, why in self.skipped]
        names = Text("grades review not-graded", "成绩 待复核 未评分文件")[lang].split()
        return {
            "gradebook.xlsx": xlsx_bytes(dict(zip(names, (grades, review, skipped), strict=True))),
            "gradebook.csv": csv_bytes(grades),
            "review.csv": csv_bytes(review),
            "not-graded.csv": csv_bytes(skipped),
        }
