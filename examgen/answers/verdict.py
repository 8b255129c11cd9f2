"""Marks one answer against one key, with no question around them."""

from functools import cache
from typing import Any, Literal, NamedTuple, TypeAlias

from examgen.answers.band import Band
from examgen.answers.entries import floats
from examgen.answers.kinds import RIGHT, WRONG, Kind, Match, Typed, is_blank
from examgen.answers.printed import Printed
from examgen.answers.slips import ADVICE
from examgen.answers.unreadable import Unreadable
from examgen.language import ExamgenError, Lang, Text, listed

Status: TypeAlias = Literal[
    "correct", "carried", "partial", "wrong", "blank", "unreadable", "pending", "void", "covered"
]

TOO_FEW_DIGITS = Text(
    "This is rounded too far. Give the exact value or at least 3 significant digits.",
    "有效数字保留得太少。请写出精确值，或至少保留 3 位有效数字。",
)
_NOT_THE_KEY = Text("This is not the expected answer.", "与参考答案不符。")
_TELLS_APART = Band(0.02)


def every_kind(family: type[Kind] = Kind) -> list[type[Kind]]:
    own = [family] if hasattr(family, "name") else []
    return own + [kind for child in family.__subclasses__() for kind in every_kind(child)]


@cache
def _kind_named(name: str) -> Kind:
    for kind in every_kind():
        if kind.name == name:
            return kind.standalone()
    raise ExamgenError(
        "“{kind}” is not a kind of answer. The kinds are {kinds}.",
        "没有“{kind}”这种答案类型，可用的类型有 {kinds}。",
        kind=name,
        kinds=listed(sorted({kind.name for kind in every_kind()})),
    )


def unreadable_feedback(kind: Kind, error: Unreadable) -> Text:
    return error.text + Text(" An accepted form: ", "可参考的写法：") + Text(kind.example)


def common_slips(kind: Kind, answer: Any, key: Any) -> list[str]:
    """The slips common to all questions that would give this answer."""
    found = [
        name
        for name, slip in kind.common_slips(key)
        if kind.compare(answer, slip, kind.band) == RIGHT != kind.compare(slip, key, _TELLS_APART)
    ]
    # One number is some multiple of any other.
    if sum(map(bool, floats(key))) > 1:
        factor = kind.multiple_of(answer, key)
        if factor and abs(factor - 1) > _TELLS_APART.relative:
            found.append("factor")
    return found


class Verdict(NamedTuple):
    """`status` and `score` (0 to 1) are the mark. The rest is worked out when asked for."""

    status: Status
    score: float
    kind: Kind
    key: Any
    answer: Any = None
    match: Match = WRONG
    error: Unreadable | None = None
    lang: Lang = "en"

    def __repr__(self) -> str:
        return f"Verdict(status={self.status!r}, score={self.score}, read_as={self.read_as!r})"

    @property
    def read_as(self) -> str | None:
        return None if self.answer is None else self.kind.text(self.answer)

    @property
    def mistake(self) -> str | None:
        missed = self.status in ("wrong", "partial") and not self.match.rough
        return next(iter(common_slips(self.kind, self.answer, self.key)), None) if missed else None

    @property
    def feedback(self) -> str:
        if self.error:
            return unreadable_feedback(self.kind, self.error)[self.lang]
        if self.status in ("correct", "blank"):
            return ""
        if self.match.rough:
            return TOO_FEW_DIGITS[self.lang]
        if mistake := self.mistake:
            return ADVICE[mistake][self.lang]
        note = self.kind.shortfall(self.answer, self.key, self.kind.band).note[self.lang]
        return note.strip() or _NOT_THE_KEY[self.lang]


def mark(kind: str | Kind, expected: str, typed: Typed, lang: Lang = "en") -> Verdict:
    """Mark one answer against one key.

    Args:
        kind: A kind of answer, or its name, such as "number" or "matrix". By name, a formula is in
            x, x1 and x2, and a choice is among A to D.
        expected: The key, as one would type it.
        typed: The answer, as text or as rows of cells.
        lang: The language of the feedback.
    """
    if isinstance(kind, str):
        kind = _kind_named(kind)
    try:
        key = kind.read(expected)
    except Unreadable as error:
        raise error.within(Text("the expected answer", "参考答案")) from None
    if is_blank(typed):
        return Verdict("blank", 0.0, kind, key)
    try:
        answer = kind.read(typed, Printed(kind.size(key)))
    except Unreadable as error:
        return Verdict("unreadable", 0.0, kind, key, error=error, lang=lang)
    match = kind.compare(answer, key, kind.band)
    status: Status = "correct" if match == RIGHT else "partial" if match.credit else "wrong"
    return Verdict(status, match.credit, kind, key, answer, match, None, lang)
