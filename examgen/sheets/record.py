"""record.json: the instructor's copy of every sheet's givens, parts and printed key."""

from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec

from examgen.files.reading import read_bytes
from examgen.language import ExamgenError, Lang, speaking
from examgen.ledger.facts import Person
from examgen.questions.bank import Bank
from examgen.questions.problem import Problem
from examgen.sheets.answers_file import check_format
from examgen.sheets.outline import Outline
from examgen.sheets.sheet import FORMAT, Sheet, load_problems

T = TypeVar("T")

RECORD = "record.json"
MOST_RECORD_BYTES = 200_000_000


class RecordedSheet(msgspec.Struct, kw_only=True):
    sheet: str
    student: str = ""
    name: str = ""
    version: str = ""
    section: str = ""
    accounts: dict[str, str] = {}  # email, login and canvas_id, where the roster has them
    # Left as JSON until needed, which keeps a large class small in memory.
    problems: msgspec.Raw
    key: msgspec.Raw

    @classmethod
    def of(cls, sheet: Sheet) -> "RecordedSheet":
        return cls(
            sheet=sheet.id,
            student=sheet.student,
            name=sheet.name,
            version=sheet.version,
            problems=msgspec.Raw(msgspec.json.encode(sheet.stored_problems)),
            key=msgspec.Raw(msgspec.json.encode(sheet.key_texts())),
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return _decoded, (
            msgspec.json.encode(self),
            RecordedSheet,
        )  # raw JSON cannot be pickled as it is

    @property
    def owner(self) -> Person:
        return Person(self.student, self.name, self.section, self.accounts)

    def stored_problems(self) -> list[dict[str, Any]]:
        return _decoded(self.problems, list[dict[str, Any]])

    def printed_key(self) -> dict[str, str]:
        return _decoded(self.key, dict[str, str])


class Record(msgspec.Struct, kw_only=True):
    format: int = FORMAT
    seed: str
    made: int | None = None  # the start of that day in UTC, for sheets that count
    lang: Lang
    title: str = ""
    minutes: int | None = None
    carry: float = 1.0
    counts: bool = False
    formats: list[str] = []
    rostered: bool = False
    versions: list[str] = []
    outline: Outline = msgspec.field(default_factory=Outline)
    model: list[dict[str, Any]] = []  # the problems that every sheet of a class is made like
    other_models: dict[str, list[dict[str, Any]]] = {}  # those of each version after the first
    images: dict[str, bytes] = {}
    sheets: list[RecordedSheet] = []

    def settings(self) -> "Record":
        """All but the sheets, which is little enough to hand to a worker."""
        return msgspec.structs.replace(self, sheets=[])

    def sheet(
        self,
        problems: list[Problem],
        student: str = "",
        name: str = "",
        version: str = "",
        section: str = "",
    ) -> Sheet:
        return Sheet(
            problems,
            self.lang,
            self.title,
            student,
            name,
            version,
            self.minutes,
            self.carry,
            self.counts,
            self.rostered,
            self.outline,
            self.images,
            section,
        )

    def load(self, recorded: RecordedSheet, bank: Bank, lang: Lang) -> Sheet:
        problems = load_problems(recorded.stored_problems(), bank, self.images)
        sheet = self.sheet(problems, recorded.student, recorded.name, recorded.version)
        sheet.lang, sheet.printed_id = lang, recorded.sheet
        return sheet

    def dumped(self) -> bytes:
        """JSON with a sheet a line."""
        lines = b",\n".join(map(msgspec.json.encode, self.sheets))
        return msgspec.json.encode(self.settings()).removesuffix(b"]}") + b"\n" + lines + b"\n]}\n"


def find_record(place: Path) -> Path:
    """record.json, from its own path, its key folder or the folder that `generate` made."""
    for path in (place / RECORD, place / "key" / RECORD, place):
        if path.is_file():
            return path
    raise ExamgenError(
        "{place}: holds no record.json. Name the folder that `examgen generate` made, or its key/.",
        "{place}：其中没有 record.json。请指定 `examgen generate` 生成的目录或其中的 key/ 目录。",
        place=place,
    )


def read_record(place: Path) -> Record:
    path = find_record(place)
    data = read_bytes(path, MOST_RECORD_BYTES).removeprefix(b"\xef\xbb\xbf")
    with speaking(path):
        check_format({"format": _decoded(data, _Outline).format})
        return _decoded(data, Record)


def _decoded(data: bytes | msgspec.Raw, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(data, type=shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise ExamgenError(
            "the record is not as examgen wrote it ({why}). Restore the original record.json.",
            "记录与 examgen 生成时不一致（{why}），请恢复原来的 record.json。",
            why=error,
        ) from None


class _Outline(msgspec.Struct):
    format: int
    sheets: Annotated[list[msgspec.Raw], msgspec.Meta(min_length=1)]
