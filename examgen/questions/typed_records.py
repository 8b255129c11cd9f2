"""Splits records typed one a line, as in `conv filters=6 size=5`, into their named values."""

import json
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from examgen.language import ExamgenError, listed, printable, suggestion
from examgen.patterns import lazy_pattern
from examgen.questions.givens import RECORD_TYPE, Given, fields_of

# A break that no word follows is inside a matrix.
_BREAK = lazy_pattern(r"[;；\n]\s*(?=[^\W\d])")
_NAME = lazy_pattern(r"\b([^\W\d]\w*)\s*=")
_NOT_RAISED = lazy_pattern("[^⁰¹²³⁴-⁹]+")  # narrowing would turn 10² into 102


def records_in(text: str) -> list[Any]:
    """Each record's line; or each object, where JSON was pasted."""
    with suppress(ValueError, RecursionError):
        if isinstance(pasted := json.loads(text), list):
            return pasted
    return [line for line in _BREAK.split(text) if line.strip()]


def named_values(kind: type[Given], typed: Any) -> dict[str, Any]:
    """One record's values, still unread, under their fields' own names."""
    fields, values = fields_of(kind), {}
    pairs = typed.items() if isinstance(typed, Mapping) else _pairs(str(typed), kind)
    for key, value in pairs:
        name = next((n for n in fields if n.lower() == str(key).strip().lower()), None)
        if name is None or name in values:
            raise ExamgenError(
                "“{name}” is repeated or is not one of {known}.{near}",
                "“{name}”重复出现或不是 {known} 之一。{near}",
                name=printable(str(key))[:40],
                known=listed(fields),
                near=suggestion(str(key), fields),
            )
        values[name] = value
    values = {name: value for name, value in values.items() if value not in (None, "")}
    if missing := [name for name, field in fields.items() if field.required and name not in values]:
        raise ExamgenError("{names} must be given.", "缺少 {names}。", names=listed(missing))
    if synonym := getattr(kind, "synonyms", {}).get(str(values.get(RECORD_TYPE)).lower()):
        values[RECORD_TYPE] = synonym
    return values


def _pairs(line: str, kind: type[Given]) -> list[tuple[str, str]]:
    pieces = _NAME.split(_NOT_RAISED.sub(lambda run: unicodedata.normalize("NFKC", run[0]), line))
    opening, *rest = (piece.strip(" ,;:、\t\r\n") for piece in pieces)
    if opening and (RECORD_TYPE not in fields_of(kind) or len(opening.split()) > 1):
        raise ExamgenError(
            "write each value as name=value, which “{it}” is not.",
            "各项应写成“名称=值”的形式，“{it}”不符合。",
            it=printable(opening)[:40],
        )
    return [(RECORD_TYPE, opening)] * bool(opening) + list(zip(rest[::2], rest[1::2], strict=True))
