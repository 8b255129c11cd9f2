"""Answers that are sets, partitions or choices."""

import re
from collections.abc import Iterable
from typing import Any, TypeAlias

from examgen.answers.band import Band
from examgen.answers.chains import groups, read_links, split
from examgen.answers.kinds.base import RIGHT, WRONG, Kind, Match
from examgen.answers.scalars import read_number
from examgen.answers.unreadable import Unreadable, ambiguous, unexpected
from examgen.language import Text, listed

Members: TypeAlias = frozenset[Any]

_NOTHING = re.compile(r"[∅øØ⌀φΦϕ]|none|empty(?: set)?|无|没有|空集?", re.IGNORECASE)
_AND = re.compile(r",? +and +|[和与及&]", re.IGNORECASE)
_NUMBERED = re.compile(r"[a-z](?=\d+$)|samples?|nodes?|features?|样本|节点|特征", re.IGNORECASE)
_BLOCK_NAME = re.compile(r"[^\W\d]\w* *[=:] *")
_TRUTH = {
    **dict.fromkeys(("true", "t", "yes", "对", "正确", "是", "√", "✓", "✔"), "A"),
    **dict.fromkeys(("false", "f", "no", "错", "错误", "否", "x", "*", "✗", "✘"), "B"),
}


def _unwrapped(text: str) -> str:
    return text[1:-1].strip() if groups(text) == [(0, len(text))] else text


def _read_members(text: str) -> Members:
    text = _AND.sub(",", _unwrapped(text))
    if not text or _NOTHING.fullmatch(text):
        return frozenset()
    pieces = split(text, r"\s*[,;\n]\s*")
    pieces = [re.sub(r"(?<=\d)(?=[xX]\d)", " ", piece) for piece in pieces]
    if all(re.fullmatch(r"[-\w. /]*", piece) and " - " not in piece for piece in pieces):
        pieces = [word for piece in pieces for word in piece.split()]
    members = [_read_member(piece) for piece in pieces if not _NUMBERED.fullmatch(piece)]
    if not members:
        raise unexpected(text)
    return frozenset(members)


def _read_member(text: str) -> Any:
    if re.fullmatch("[A-Za-z]", text):
        return text.upper()
    if span := re.fullmatch(r"(\d+) *- *(\d+)", text):
        raise ambiguous(text, f"{span[1]}, …, {span[2]}", f"{span[1]}, -{span[2]}")
    name = _NUMBERED.match(text)
    return _whole_if_possible(read_number(text[name.end() :] if name else text))


def _whole_if_possible(member: Any) -> Any:
    return member if isinstance(member, str) or member != int(member) else int(member)


def _holds(member: Any, wanted: Any, band: Band) -> bool:
    if isinstance(member, str) or isinstance(wanted, str) or type(member) is type(wanted) is int:
        return bool(member == wanted)
    return band.holds(member, wanted)


def _same_members(answer: Members, key: Members, band: Band) -> bool:
    return answer == key or (
        len(answer) == len(key)
        and all(any(_holds(member, wanted, band) for member in answer) for wanted in key)
        and all(any(_holds(member, wanted, band) for wanted in key) for member in answer)
    )


class Set(Kind):
    """Sample numbers, other numbers or letters, in any order. Its value is a frozenset."""

    name = "set"
    discrete = True

    def read_text(self, text: str) -> Members:
        return read_links(text, _read_members)[-1] if text.count("=") == 1 else _read_members(text)

    def tidy(self, value: Iterable[Any]) -> Members:
        return frozenset(map(_whole_if_possible, value))

    def compare(self, answer: Members, key: Members, band: Band) -> Match:
        return RIGHT if _same_members(answer, key, band) else WRONG

    def is_near(self, answer: Members, key: Members) -> bool:
        return 2 * len(answer & key) >= len(answer | key)

    def fits(self, answer: Members, key: Members) -> bool:
        if all(isinstance(member, int) and member > 0 for member in key):
            return all(isinstance(member, int) and 0 < member < 1000 for member in answer)
        return True

    def is_plausible(self, answer: Members, key: Members) -> bool:
        return bool(answer) or len(key) < 2

    def latex(self, value: Members) -> str:
        return super().latex(value) if value else r"\varnothing"

    def json(self, value: Members) -> Any:
        return [Kind.json(self, member) for member in sorted(value)]

    def expected_format(self, key: Members) -> Text:
        return Text("a set: {a, b, …}, or {} if empty", "集合 {a, b, …}，空集写 {}")


class Partition(Kind):
    """Samples grouped into blocks. Its value is a tuple of frozensets, by smallest member."""

    name = "partition"
    discrete = True

    def read_text(self, text: str) -> tuple[Members, ...]:
        text = _AND.sub(",", _BLOCK_NAME.sub("", text))
        inside = _unwrapped(text)
        if groups(inside):
            blocks = split(re.sub(r"(?<=[)\]}])\s*(?=[(\[{])", ",", inside), r"[,;|/\n]+")
        else:
            blocks = split(inside, r"[;|/\n]+")
        if not all(blocks):
            raise unexpected("")
        return self.tidy(map(_read_members, blocks))

    def tidy(self, value: Iterable[Iterable[Any]]) -> tuple[Members, ...]:
        blocks = [block for block in map(Set().tidy, value) if block]
        return tuple(sorted(blocks, key=lambda b: min((isinstance(m, str), m) for m in b)))

    def compare(self, answer: tuple[Members, ...], key: tuple[Members, ...], band: Band) -> Match:
        same = len(answer) == len(key) and all(
            _same_members(typed, true, band) for typed, true in zip(answer, key, strict=True)
        )
        return RIGHT if same else WRONG

    def is_near(self, answer: tuple[Members, ...], key: tuple[Members, ...]) -> bool:
        """Any two partitions agree on about half the samples, so allow just one astray."""
        placed = sum(max(len(typed & true) for typed in answer) for true in key)
        return len(answer) == len(key) and placed >= sum(map(len, key)) - 1

    def fits(self, answer: tuple[Members, ...], key: tuple[Members, ...]) -> bool:
        """Every sample is in exactly one block."""
        everyone = frozenset().union(*key)
        return frozenset().union(*answer) == everyone and sum(map(len, answer)) == len(everyone)

    def text(self, value: tuple[Members, ...]) -> str:
        return "{" + ", ".join(Kind.text(self, block) for block in value) + "}"

    def latex(self, value: tuple[Members, ...]) -> str:
        return r",\ ".join(Kind.latex(self, block) for block in value)

    def json(self, value: tuple[Members, ...]) -> Any:
        return [Set().json(block) for block in value]

    def expected_format(self, key: tuple[Members, ...]) -> Text:
        return Text("groups of sample numbers: {a, b}, {c, …}", "按样本编号分组：{a, b}, {c, …}")


class Choice(Kind):
    """One option, or with `several` a group of them. Its value is the letters, such as "AC"."""

    name = "choice"
    discrete = True

    def __init__(self, options: int = 4, *, several: bool = False, truth: bool = False) -> None:
        if not isinstance(options, int) or not 2 <= options <= 8:
            raise TypeError(
                "Choice takes the number of options, 2 to 8; their text goes in an options_ block"
            )
        self.letters = "ABCDEFGH"[:options]
        self.several = several
        self.truth = truth  # A is true and B is false, and the words are read too

    def read_text(self, text: str) -> str:
        if self.truth and text.lower() in _TRUTH:
            return _TRUTH[text.lower()]
        bare = re.sub(
            r"(?i)\b(?:options?|choices?|answers?|ans|and|is|i choose)\b"
            r"|答案|我|应|故|选[择项]?|[是为项和与]|[\s,;.:=&+/()\[\]{}]",
            "",
            text,
        ).upper()
        if not bare or len(set(bare)) < len(bare) or not set(bare) <= set(self.letters):
            raise Unreadable(
                "This names none of the options {letters}.",
                "请从 {letters} 中选择。",
                letters=listed(self.letters),
            )
        return self.tidy(bare)

    def tidy(self, value: Iterable[str]) -> str:
        if not set(value) <= set(self.letters):
            raise ValueError(f"a Choice step must return a letter of {self.letters}, not {value!r}")
        return "".join(sorted(value))

    def compare(self, answer: str, key: str, band: Band) -> Match:
        return RIGHT if answer == key else WRONG

    def fits(self, answer: str, key: str) -> bool:
        return self.several or len(answer) == 1

    def latex(self, value: str) -> str:
        return rf"\mathrm{{{value}}}"

    def expected_format(self, key: str) -> Text:
        if self.several:
            return Text("every letter that applies", "所有正确选项的字母")
        return Text("one letter", "一个选项字母")
