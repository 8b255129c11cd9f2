"""The words that a grid has, in place of marks, for a student who gets none."""

from examgen.language import Text

_PLAIN = {"", "absent", "abs", "缺考"}
_ABSENT = _PLAIN | {"旷考", "未考"}
_OTHER = {"缓考", "免考", "免修", "违纪", "作弊", "deferred", "excused", "exempt", "misconduct"}


def is_reason(cell: str) -> bool:
    return bool(cell) and cell.lower() in _ABSENT | _OTHER


def is_deferral(word: str) -> bool:
    return word.lower() in ("deferred", "缓考")


def is_absence(word: str) -> bool:
    return word.lower() in _ABSENT


def note_for(word: str) -> Text:
    return Text("Absent.", "缺考。") if word.lower() in _PLAIN else Text(f"{word}.", f"{word}。")
