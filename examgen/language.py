"""Text in the two languages, and the error that carries it to a user."""

from __future__ import annotations

import locale
import os
import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Literal, TypeAlias

Lang: TypeAlias = Literal["en", "zh"]
LANGUAGES: tuple[Lang, ...] = ("en", "zh")


class Text:
    """One message in English and Chinese. Either stands in for the other if that is left out."""

    __slots__ = ("en", "zh")

    def __init__(self, en: str = "", zh: str = "") -> None:
        self.en, self.zh = en or zh, zh or en

    def __getitem__(self, lang: Lang) -> str:
        return self.zh if lang == "zh" else self.en

    def __add__(self, other: Text) -> Text:
        return Text(self.en + other.en, self.zh + other.zh)

    def __repr__(self) -> str:
        return f"Text({self.en!r}, {self.zh!r})"

    def format(self, **fields: object) -> Text:
        """Fill `{name}` fields in both languages. A field may itself be a Text."""
        en, zh = (
            self[lang].format(
                **{k: v[lang] if isinstance(v, Text) else v for k, v in fields.items()}
            )
            for lang in LANGUAGES
        )
        return Text(en, zh)


def listed(items: Iterable[object]) -> Text:
    names = [str(item) for item in items]
    return Text(", ".join(names), "、".join(names))


def printable(text: str) -> str:
    """Without the control characters by which a user's text could steer a terminal."""
    return re.sub("[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]", " ", text)


def aligned(rows: list[list[str]]) -> list[str]:
    """Rows padded into columns, counting a Chinese character as two."""

    def width(text: str) -> int:
        return sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in text)

    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(c + " " * (w - width(c)) for c, w in zip(row, widths, strict=True)).rstrip()
        for row in rows
    ]


def suggestion(mistyped: str, known: Iterable[str]) -> Text:
    """A sentence that proposes the nearest known names, or nothing if none is near."""
    import difflib

    names = list(known)
    near = difflib.get_close_matches(mistyped, names, n=1, cutoff=0.75)
    near = near or [name for name in names if mistyped and mistyped in name][:3]
    near = near or difflib.get_close_matches(mistyped, names, n=1, cutoff=0.5)
    if not near:
        return Text()
    return Text(" Did you mean {near}?", "是否想输入 {near}？").format(near=listed(near))


class ExamgenError(Exception):
    """Bad input. The message names the place and the cure, and is shown with no traceback."""

    lang: str | None = None  # the language of the sheet concerned, where that is known

    def __init__(self, en: str, zh: str = "", **fields: object) -> None:
        self.text = Text(en, zh).format(**fields) if fields else Text(en, zh)
        super().__init__(self.text.en, self.text.zh)

    def __str__(self) -> str:
        return self.text.en

    def within(self, place: object) -> ExamgenError:
        return ExamgenError("{place}: {text}", "{place}：{text}", place=place, text=self.text)


@contextmanager
def speaking(place: object, lang: str | None = None) -> Iterator[None]:
    """Errors raised inside name this place, and are told in this language."""
    try:
        yield
    except ExamgenError as error:
        placed = error.within(place)
        placed.lang = lang or error.lang
        raise placed from None


def locale_language() -> Lang:
    names = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, names), None) or locale.getlocale()[0] or ""
    return "zh" if name.lower().startswith(("zh", "chinese")) else "en"
