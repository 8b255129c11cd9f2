"""The words that a grid has, in place of marks, for a student who gets none."""

from typing import Literal

from examgen.language import Text

Reason = Literal["", "absent", "deferred", "excused", "other"]

_PLAIN = ("", "absent", "abs", "缺考")
_WORDS: dict[Reason, tuple[str, ...]] = {
    "absent": (*_PLAIN, "旷考", "未考"),
    "deferred": ("deferred", "缓考"),
    "excused": ("excused", "exempt", "免考", "免修"),
    "other": ("misconduct", "违纪", "作弊"),
}


def reason_of(word: str) -> Reason:
    return next((reason for reason, words in _WORDS.items() if word.lower() in words), "")


def is_reason(cell: str) -> bool:
    return bool(cell and reason_of(cell))


def note_for(word: str) -> Text:
    return Text("Absent.", "缺考。") if word.lower() in _PLAIN else Text(f"{word}.", f"{word}。")
