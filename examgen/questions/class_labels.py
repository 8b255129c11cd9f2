"""Turns class labels as books write them into the numbers that a question works with."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from examgen.language import ExamgenError, Text, listed, printable
from examgen.patterns import lazy_pattern
from examgen.questions.shapes import Coding
from solvers.matrices import Vec

Label: TypeAlias = int | str

_POSITIVE = lazy_pattern(r"p|pos|positive|y|yes|t|true|正[类例]?|正样本|是|真|阳性?|有|好瓜?")
_NEGATIVE = lazy_pattern(r"n|neg|negative|no|f|false|[负反][类例]?|负样本|否|假|阴性?|无|坏瓜?")
_NEGATION = lazy_pattern(r"no[nt][-_ ]?|非|不是?")
_NUMBERED = lazy_pattern(r"(\D+?)[ _{]*([0-9]{1,9})[}$ ]*类?|()([0-9]{1,9}) ?类")

_BY_ORDER = Text(
    " The labels do not say which class is positive, "
    "so the first in numerical or alphabetical order is taken.",
    "由标号无法判断哪一类是正类，约定按数字或字母顺序取在前者为正类。",
)
_BY_APPEARANCE = Text(
    " The labels do not say which class is positive, so the first sample's class is taken.",
    "由标号无法判断哪一类是正类，约定取第一个样本所属的类为正类。",
)


class Relabelling(NamedTuple):
    cells: list[str]  # for each sample, as in "A = ω1"
    told: Text
    codes: dict[str, int]  # each label as first written, and the number it became


class Relabelled:
    """Labels that remember how they were written, so that the user can be told."""

    relabelling: Relabelling


class _Numbers(Relabelled, tuple[int, ...]):
    pass


class _Signs(Relabelled, Vec):
    pass


def _key(label: Label) -> Label:
    """The same for every spelling of one label."""
    return {"+": 1, "-": -1}.get(label, label.casefold()) if isinstance(label, str) else label


def _numbers(keys: Sequence[Label]) -> dict[Label, int]:
    """The classes' own numbers, if they are numbers or are numbered alike, as ω1 and ω2 are."""
    if all(isinstance(key, int) for key in keys):
        return {key: int(key) for key in keys}
    found = {key: match for key in keys if (match := _NUMBERED.fullmatch(str(key)))}
    numbers = {key: int(match[2] or match[4]) for key, match in found.items()}
    alike = len({match[1] for match in found.values()}) == 1
    return numbers if alike and len(set(numbers.values())) == len(keys) else {}


def _is_negative(key: Label, others: Sequence[Label]) -> bool:
    """Whether this label of at most two plainly names the negative class."""
    if numbers := _numbers([key, *others]):
        return numbers[key] == min(numbers.values()) <= 0
    word, rest = str(key), [str(other) for other in others]
    if _NEGATIVE.fullmatch(word) and all(map(_POSITIVE.fullmatch, rest)):
        return True
    return any(word.endswith(r) and _NEGATION.fullmatch(word.removesuffix(r)) for r in rest)


def _ordered(keys: Sequence[Label]) -> tuple[list[Label | None], Text]:
    """The classes with the positive one first, and the rule that chose it if one was needed."""
    for key in keys if len(keys) <= 2 else ():
        others = [other for other in keys if other != key]
        if _is_negative(key, others):
            return [others[0] if others else None, key], Text()
    if numbers := _numbers(keys):
        return [*sorted(keys, key=numbers.__getitem__)], _BY_ORDER
    if all(re.fullmatch("[a-z]", str(key)) for key in keys):
        return [*sorted(keys, key=str)], _BY_ORDER
    return [*keys], _BY_APPEARANCE


def _spellings(labels: Sequence[Label]) -> dict[Label, str]:
    """Each class as it was first written, in order of appearance."""
    spelt: dict[Label, str] = {}
    for label in labels:
        spelt.setdefault(_key(label), printable(str(label)))
    return spelt


def _relabelled(
    coding: Coding, labels: Sequence[Label], codes: Mapping[Label, int], rule: Text
) -> Any:
    numbers, spelt = [codes[_key(label)] for label in labels], _spellings(labels)
    if numbers == list(labels):
        return Vec(numbers) if coding == "signs" else tuple(numbers)
    cell, meaning = {
        "classes": ("ω{n}", Text("class {n}", "第 {n} 类")),
        "signs": ("{n:+}", Text("{n:+}")),
        "binary": ("{n}", Text("{n}")),
    }[coding]
    pairs = [
        Text(spelt[key]) + Text(" = ", " 记为" + " " * (coding != "classes")) + meaning.format(n=n)
        for key, n in codes.items()
        if key in spelt
    ]
    told = Text("Labels as read: {pairs}.", "类别标号：{pairs}。").format(
        pairs=Text(", ".join(p.en for p in pairs), "，".join(p.zh for p in pairs))
    )
    cells = [f"{spelt[_key(x)]} = {cell.format(n=n)}" for x, n in zip(labels, numbers, strict=True)]
    value = _Signs(numbers) if coding == "signs" else _Numbers(numbers)
    value.relabelling = Relabelling(
        cells, told + rule, {spelt[key]: n for key, n in codes.items() if key in spelt}
    )
    return value


def as_classes(labels: Sequence[Label]) -> Any:
    """Class numbers from 1."""
    keys = list(_spellings(labels))
    codes = _numbers(keys)
    if min(codes.values(), default=0) < 1:
        order = [key for key in _ordered(keys)[0] if key is not None]
        codes = {key: number for number, key in enumerate(order, 1)}
    return _relabelled("classes", labels, dict(sorted(codes.items(), key=lambda c: c[1])), Text())


def _two_classes(labels: Sequence[Label]) -> list[Label]:
    spelt = _spellings(labels)
    if len(spelt) > 2:
        raise ExamgenError(
            "there must be two classes, but these labels name {n}: {some}.",
            "应只有两类，而现在有 {n} 种标号：{some}。",
            n=len(spelt),
            some=listed([*spelt.values()][:5] + ["…"] * (len(spelt) > 5)),
        )
    return list(spelt)


def _codes(labels: Sequence[Label], negative: int) -> tuple[dict[Label, int], Text]:
    order, rule = _ordered(_two_classes(labels))
    return {k: n for k, n in zip(order, (1, negative), strict=False) if k is not None}, rule


def as_signs(labels: Sequence[Label]) -> Any:
    """+1 and -1."""
    return _relabelled("signs", labels, *_codes(labels, -1))


def as_binary(labels: Sequence[Label], positive: Label | None) -> tuple[Any, int]:
    """Two whole numbers, and the positive one. Any labels that are not so become 1 and 0."""
    keys = _two_classes(labels)
    wholes = tuple(label for label in labels if isinstance(label, int))
    if positive is None:
        if len(wholes) == len(labels) and (1 in keys or len(keys) == 1):
            return wholes, 1
        return _relabelled("binary", labels, *_codes(labels, 0)), 1
    chosen = _key(positive)
    if len(wholes) == len(labels) and isinstance(chosen, int):
        return wholes, chosen
    codes = {chosen: 1} | {key: 0 for key in keys if key != chosen}
    return _relabelled("binary", labels, codes, Text()), 1


def require_among(label: Label, labels: Sequence[Label]) -> None:
    spelt = _spellings(labels)
    if _key(label) not in spelt:
        raise ExamgenError(
            "must be one of the samples' labels: {known}.",
            "应为样本的标号之一：{known}。",
            known=listed(spelt.values()),
        )


def sign_of(label: Label, labels: Sequence[Label]) -> int:
    """The sign of one more sample, whose label is written as the others' are, or as ±1."""
    codes = {1: 1, -1: -1, **_codes(labels, -1)[0]}
    if _key(label) not in codes:
        require_among(label, labels)
    return codes[_key(label)]
