"""Reads JSON as people edit it by hand.

It forgives what has one meaning (Chinese punctuation, a stray or missing comma, an unquoted 3/5,
LaTeX with single backslashes) and names the line of anything else. Decimals keep their digits.
"""

import json
import re
from contextlib import suppress
from decimal import Decimal
from typing import Any

from examgen.language import ExamgenError, Text
from examgen.patterns import lazy_pattern

MOST_NESTING = 50
MOST_LOOSE_CHARACTERS = 1_000_000

_FULL_WIDTH = str.maketrans("，：｛｝［］【】（）、", ",:{}[][](),")
_QUOTES = "\"“”＂'‘’"
_FOLLOWED = r"(?=[^\S\n]*(?:[,:}\]\n]|$))"
_STRICT_STRING = lazy_pattern(r'"((?:[^"\\\n]|\\.)*)"' + _FOLLOWED)
_LOOSE_STRING = lazy_pattern(
    rf"""["“”＂]([^"“”＂]*)["“”＂]{_FOLLOWED}|['‘’]([^\n]*?)['‘’]{_FOLLOWED}"""
)
_BARE_KEY = lazy_pattern(r"([\w()]+)(?=\s*:)")
_NEXT_MEMBER = lazy_pattern(rf",[^\S\n]*(?:[{_QUOTES}}}\n]|\w+\s*:|$)")
_NUMBER = lazy_pattern(r"-?(?:0|[1-9][0-9]{0,99})(\.[0-9]{1,99})?([eE][-+]?[0-9]{1,2})?")
# JSON would read the \f of \frac or the \t of \times as a control character.
_LATEX_NOT_ESCAPE = lazy_pattern(r"\\(?:\\|([bf]|t(?:imes|heta|ext|frac|op|au|an)|r(?:ight|ho)))")
_WORDS = {"true": True, "false": False, "null": None, "none": None}


class Repeated(list[Any]):
    """The values of a name that one object gives more than once."""


class _Repeats(Exception):
    pass


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) < len(pairs):
        raise _Repeats
    return members


def _holds_latex(text: str) -> bool:
    return "\\" in text and any(match[1] for match in _LATEX_NOT_ESCAPE.finditer(text))


def parse_object(text: str, repeats_in: str = "") -> dict[str, Any]:
    """A name given twice is an error, except directly inside the member `repeats_in`."""
    if not _holds_latex(text):
        with suppress(ValueError, RecursionError, _Repeats):
            strict = json.loads(
                text, parse_float=_number, parse_constant=str, object_pairs_hook=_without_repeats
            )
            if isinstance(strict, dict) and _is_shallow(strict):
                return strict
    if len(text) > MOST_LOOSE_CHARACTERS:
        raise ExamgenError(
            "this is not valid JSON, and is over the limit of {n} characters for mending it.",
            "不是合法的 JSON，且超过了可自动修正的 {n} 个字符的上限。",
            n=MOST_LOOSE_CHARACTERS,
        )
    return _Reader(text, repeats_in).document()


def _number(text: str) -> int | Decimal | str:
    """What is too long or too large to be a number stays text, and is refused where it is used."""
    number = _NUMBER.fullmatch(text)
    return text if not number else Decimal(text) if number[1] or number[2] else int(text)


def _is_shallow(document: dict[str, Any]) -> bool:
    level: list[Any] = [document]
    for _ in range(MOST_NESTING):
        members = (item.values() if type(item) is dict else item for item in level)
        if not (level := [m for listed in members for m in listed if type(m) in (dict, list)]):
            return True
    return False


def line_of(text: str, name: str) -> int:
    """The line on which a member's name first stands."""
    found = re.search(rf"(?<!\w){re.escape(name)}[{_QUOTES}]?\s*[:：]", text)
    return text.count("\n", 0, found.start() if found else 0) + 1


class _Reader:
    def __init__(self, text: str, repeats_in: str) -> None:
        self.original = text.replace("\r\n", "\n").replace("\r", "\n")
        # Structure is read from this twin, whose characters line up with the original's.
        self.text = self.original.translate(_FULL_WIDTH)
        self.repeats_in = repeats_in
        self.at = 0

    def fail(self, en: str, zh: str, at: int | None = None, **fields: object) -> ExamgenError:
        line = self.text.count("\n", 0, self.at if at is None else at) + 1
        place = Text("line {n}", "第 {n} 行").format(n=line)
        return ExamgenError(en, zh, **fields).within(place)

    def peek(self, skipping: str = "") -> str:
        text = self.text
        while self.at < len(text) and (text[self.at].isspace() or text[self.at] in skipping):
            self.at += 1
        return text[self.at : self.at + 1]

    def ahead(self, length: int) -> str:
        return self.text[self.at : self.at + length]

    def document(self) -> dict[str, Any]:
        start = re.search(r"^[^\S\n]*\{", self.text, re.MULTILINE)
        if start is None or re.search(r'[\["]', self.text[: start.start()]):
            raise self.fail(
                "this is not a JSON object: it should begin with {.",
                "不是 JSON 对象：应以 { 开头。",
            )
        self.at = start.end() - 1
        members = self.members("", 0)
        if self.peek(skipping="`,;\x1a"):
            raise self.fail(
                "there is more after the closing }. Remove it, or a } that came too early.",
                "最后的 } 之后还有内容。请删去这些内容，或删去多写的 }。",
            )
        return members

    def members(self, parent: str, depth: int) -> dict[str, Any]:
        opened, members = self.at, dict[str, Any]()
        self.at += 1
        while (character := self.peek(skipping=",")) != "}":
            if not character:
                raise self.fail(
                    "the { here is never closed. Add the missing }.",
                    "此处的 { 缺少配对的 }。",
                    opened,
                )
            name_at, name = self.at, self.name()
            if self.peek() != ":":
                raise self.fail(
                    "“{name}” needs a colon after it.", "“{name}”后面缺少冒号。", name_at, name=name
                )
            self.at += 1
            value = self.value(name, depth + 1, in_array=False)
            if name not in members:
                members[name] = value
            elif parent and parent.lower() == self.repeats_in:
                earlier = members[name]
                members[name] = Repeated(
                    [*earlier, value] if type(earlier) is Repeated else [earlier, value]
                )
            else:
                raise self.fail(
                    "“{name}” is given twice. Keep one.",
                    "“{name}”出现了两次，请只保留一个。",
                    name_at,
                    name=name,
                )
        self.at += 1
        return members

    def name(self) -> str:
        if self.text[self.at] in _QUOTES:
            return self.string()
        if bare := _BARE_KEY.match(self.text, self.at):
            self.at = bare.end()
            return bare[1]
        raise self.fail(
            'a name in quotes, such as "1a", was expected here.', '此处应是带引号的名称，如 "1a"。'
        )

    def string(self) -> str:
        found = _STRICT_STRING.match(self.text, self.at) or _LOOSE_STRING.match(self.text, self.at)
        if found is None or re.search(r",\s*\n\s*$", found[found.lastindex or 1]):
            raise self.fail(
                "a quotation mark is unpaired, or a comma or colon is missing after one.",
                "引号不配对，或引号后缺少逗号、冒号。",
            )
        self.at = found.end()
        content = self.original[slice(*found.span(found.lastindex or 1))]
        if _holds_latex(content):
            return content
        try:
            return str(json.loads(f'"{content}"', strict=False))
        except ValueError:
            return content  # backslashes that JSON has no meaning for are LaTeX

    def value(self, name: str, depth: int, in_array: bool) -> Any:
        if depth > MOST_NESTING:
            raise self.fail(
                "brackets are nested more than {n} deep.", "括号嵌套超过了 {n} 层。", n=MOST_NESTING
            )
        start, character = self.at, self.peek()
        line_ended = "\n" in self.text[start : self.at]
        if line_ended and not in_array and re.match(r'["“]\w+["”]\s*:', self.ahead(99)):
            return None
        if character and character in _QUOTES:
            return self.string()
        if character == "{" and re.match(rf"\s*(?:[{_QUOTES}]|\w+\s*:)", self.ahead(999)[1:]):
            return self.members(name, depth)
        end = self.bare_end(in_array)
        bare = self.text[self.at : end].strip()
        is_list = (
            character == "["
            and bare.endswith("]")
            and not re.search(r";|\]\s*\[|\d\s*\n\s*-?\d", bare)
        )
        if is_list or (character == "[" and re.search('["“]', bare)):
            return self.items(depth)
        bare, self.at = self.original[self.at : end].strip(), end
        return _WORDS.get(bare.lower(), _number(bare))

    def bare_end(self, in_array: bool) -> int:
        """Where an unquoted value ends: `0,5` and `(1, 2)` are one value each."""
        depth = 0
        for mark in re.compile(r'[][{}(),\n"“”]').finditer(self.text, self.at):
            character, at = mark[0], mark.start()
            if character in "[{(":
                depth += 1
            elif character in '"“”':
                if self.text[self.at] == "[" and not re.match(
                    r'.\w+["”]\s*:', self.text[at : at + 99]
                ):
                    return at + 1
                if self.text[self.at] == "[" and "{" in self.text[self.at : at]:
                    return at + 1
                raise self.fail(
                    "a bracket or quotation mark in this value is unpaired, or its comma is missing.",
                    "该值中的括号或引号不配对，或其后缺少逗号。",
                )
            elif depth:
                depth -= character in "]})"
            elif character != "," or in_array or _NEXT_MEMBER.match(self.text, at):
                return at
        return len(self.text)

    def items(self, depth: int) -> list[Any]:
        opened, items = self.at, []
        self.at += 1
        while (character := self.peek()) != "]":
            if character in ("", "}", ")", ":", ","):
                raise self.fail(
                    "the list that starts here lacks an entry or its closing ].",
                    "从此处开始的列表缺少元素或配对的 ]。",
                    opened,
                )
            items.append(self.value("", depth + 1, in_array=True))
            self.at += self.peek() == ","
        self.at += 1
        return items
