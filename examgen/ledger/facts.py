"""What the ledger holds, as plain values."""

import unicodedata
from collections.abc import Mapping
from typing import Literal, NamedTuple, TypeAlias

import msgspec

from examgen.language import Lang, Text

Action: TypeAlias = Literal[
    "score",
    "reading",
    "void",
    "deduct",
    "deduct_percent",
    "choose",
    "remove",
    "mark",
    "await",
    "absent",
    "seen",
]
ClockFault: TypeAlias = Literal["", "slow", "fast"]
TOTAL, LATE, FILE, STUDENT = "total", "late", "file", "student"
# Before the target of whatever a grid of hand marks says, so that an override replaces none of it.
HAND = "hand:"
SAT, ABSENT = HAND + "sheet", HAND + "absent"
SEEN = "seen:"  # before a grid's path: its row as last graded, which decides nothing
MOST_QUOTED = 200  # characters of an answer that are kept with its mark
NO_COLUMN = "no column"  # why a part is awaited, where the table of answers had no place for it


def canonical_id(id: str) -> str:
    return unicodedata.normalize("NFKC", id).strip().casefold()


def storable(text: str) -> str:
    return text if text.isascii() else text.encode(errors="replace").decode()


class Person(NamedTuple):
    id: str
    name: str = ""
    section: str = ""
    accounts: Mapping[str, str] = {}


class Worth(NamedTuple):
    """A part as the gradebook knows it."""

    label: str
    problem: int  # counted from 1
    points: float
    section: int = 0  # counted from 1, on a paper that has sections


class Settings(msgspec.Struct):
    title: str
    lang: Lang
    rostered: bool
    parts: list[Worth]


class SheetFact(NamedTuple):
    code: str
    owner: str  # a student id, a copy's number, or nothing
    version: str


class Source(NamedTuple):
    """Where something was found."""

    origin: str  # the file, folder or zip that was named, in full
    file: str  # the file within it, in full
    en: str  # as it is shown, with any row
    zh: str

    @property
    def text(self) -> Text:
        return Text(self.en, self.zh)


class Handed(NamedTuple):
    """A submission. Its answers are fetched only when it is marked."""

    student: str
    sheet: str
    digest: str  # empty where only the marks are known
    saved: float | None
    source: Source
    id: int = 0
    device: str = ""  # the browser that saved it, if the file says
    clock_fault: ClockFault = ""
    received: float = 0
    answered: frozenset[str] = frozenset()  # its labels, if the student has other submissions


class MarkFact(msgspec.Struct, frozen=True, order=True, gc=False):
    label: str
    status: str
    score: float
    mistake: str | None = None
    typed: str = ""
    wrong_print: str = ""
    review_en: str = ""
    review_zh: str = ""


class Marking(NamedTuple):
    submission: int | None
    sheet: str
    marks: list[MarkFact]


class Decision(NamedTuple):
    student: str  # empty for everyone
    target: str
    action: Action
    value: str
    reason: str = ""
    source: str = ""
