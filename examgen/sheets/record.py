"""record.json: the instructor's copy of every sheet's givens, parts and printed key."""

from pathlib import Path
from typing import Any

import msgspec

from examgen.files.reading import read_bytes
from examgen.language import ExamgenError, Lang
from examgen.questions.bank import Bank
from examgen.sheets.answers_file import check_format, dump
from examgen.sheets.sheet import FORMAT, Sheet, load_problems

RECORD = "record.json"
MOST_RECORD_BYTES = 200_000_000


class RecordedSheet(msgspec.Struct, kw_only=True):
    sheet: str
    student: str = ""
    name: str = ""
    version: str = ""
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

    def printed_key(self) -> dict[str, str]:
        return msgspec.json.decode(self.key, type=dict[str, str])


class Record(msgspec.Struct, kw_only=True):
    format: int = FORMAT
    seed: str
    lang: Lang
    title: str = ""
    minutes: int | None = None
    carry: float = 1.0
    counts: bool = False
    formats: list[str] = []
    sheets: list[RecordedSheet] = []

    def load(self, recorded: RecordedSheet, bank: Bank, lang: Lang | None = None) -> Sheet:
        return Sheet(
            load_problems(msgspec.json.decode(recorded.problems), bank),
            lang or self.lang,
            self.title,
            recorded.student,
            recorded.name,
            recorded.version,
            self.minutes,
            self.carry,
            self.counts,
            recorded.sheet,
        )

    def dumped(self) -> str:
        return dump(msgspec.json.decode(msgspec.json.encode(self), type=dict[str, Any]))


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
    try:
        check_format({"format": msgspec.json.decode(data, type=_Versioned).format})
        return msgspec.json.decode(data, type=Record)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise ExamgenError(
            "{path}: is not a record as examgen wrote it ({why}). Restore the original file.",
            "{path}：不是 examgen 生成的原始记录（{why}），请恢复原文件。",
            path=path,
            why=error,
        ) from None
    except ExamgenError as error:
        raise error.within(path) from None


class _Versioned(msgspec.Struct):
    format: int
