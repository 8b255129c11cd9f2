"""Answers that are sets or partitions."""

import re
from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import Any, TypeAlias

from examgen.answers.band import Band
from examgen.answers.chains import groups, masked, read_links, split, unwrapped
from examgen.answers.kinds.base import LOOKALIKE_TRIES, RIGHT, WRONG, Kind, Match, Typed
from examgen.answers.kinds.forms import Acceptance, Exactly, Shortfall
from examgen.answers.printed import UNPRINTED, Printed
from examgen.answers.printing import as_text
from examgen.answers.scalars import read_number
from examgen.answers.unreadable import Unreadable, ambiguous, unexpected
from examgen.language import Text, listed
from examgen.patterns import lazy_pattern

Members: TypeAlias = frozenset[Any]
Blocks: TypeAlias = tuple[Members, ...]

_NOTHING = lazy_pattern(r"[∅øØ⌀φΦϕ]|none|empty(?: set)?|无|没有|空集?", re.IGNORECASE)
_AND = lazy_pattern(r",? +and +|[和与及&]", re.IGNORECASE)
_NUMBERED = lazy_pattern(r"[a-z](?=\d+$)|samples?|nodes?|features?|样本|节点|特征", re.IGNORECASE)
_BLOCK_NAME = lazy_pattern(
    r"(?:(?:cluster|class|group) *)?(?:[^\W\d]\w*?\d*|(?<![\d,] )\d+(?= *:)) *(?:[=:]|[是为]|包[含括]) *",
    re.I,
)
_OUTLIERS = r"(?:\b(?:noise|outliers?)(?: points?| samples?)?|噪声(?:点|样本)?|离群点|孤立点)"
_LOOSE = r"(?:[(\[{][^()\[\]{}]*[)\]}]|x?\d++(?:(?:[, ]++|,? and |[和与及])x?\d++)*+)"
_NOISE = lazy_pattern(  # which is no group
    rf"{_OUTLIERS} *(?:[=:是为]|is|are)? *(?:{_LOOSE}|none|无|∅)"
    rf"|(?<![\w,] )(?<!\w){_LOOSE} *(?:[是为]|is|are) *{_OUTLIERS}",
    re.IGNORECASE,
)
_RANGE = lazy_pattern(
    r"(?:(\d+) *, *[a-z]?)?(\d+)[ ,]*(?:\.{2,}|~|到|至|\bto\b)[ ,]*[a-z]?(\d+)", re.I
)
_BY_MEMBER = Text(
    " Or give the share, if it is half or more, of right members among all listed or missed.",
    "不完全一致时，按写对的元素占所写及漏写元素总数的比例给分，不足一半的不给分。",
)
_NAME_BEFORE_BRACKET = lazy_pattern(r"(?<![^,;)\]}\s])(?![和与及]|and\b)[^\W\d][\w ]*(?=[(\[{])")
_LONGEST_RANGE = 1000
_MOST_NUMBERED = 100
_LEAST_ALIKE = 3


def _spelt_out(span: re.Match[str]) -> str:
    """`1, …, 4` and `1~4` as 1, 2, 3, 4; and `1, 3, …, 7` by twos."""
    before, first, last = span[1], int(span[2][:9]), int(span[3][:9])
    step = first - int(before[:9]) if before and "..." in span[0] else 1
    if step < 1 or not 0 < last - first <= _LONGEST_RANGE or (last - first) % step:
        raise unexpected(span[0])
    return ", ".join(map(str, [*filter(None, [before]), *range(first, last + 1, step)]))


def _read_members(text: str) -> Members:
    text = _RANGE.sub(_spelt_out, _AND.sub(",", unwrapped(text)))
    if not text or _NOTHING.fullmatch(text):
        return frozenset()
    pieces = split(text, r"\s*[,;\n]\s*")
    pieces = [re.sub(r"(?<=\d)(?=[xX]\d)", " ", piece) for piece in pieces]
    if all(re.fullmatch(r"[-\w. /]*", piece) and " - " not in piece for piece in pieces):
        pieces = [word for piece in pieces for word in piece.split()]
    members = [_read_member(piece) for piece in pieces if not _NUMBERED.fullmatch(piece)]
    if not members:
        raise unexpected(text)
    if len(set(members)) < len(members) - 1:  # a label for each sample, rather than a stray repeat
        raise Unreadable(
            "List each member once, by its number.", "请按编号列出各元素，每个只写一次。"
        )
    return frozenset(members)


def _read_member(text: str) -> Any:
    if re.fullmatch("[A-Za-z]", text):
        return text.upper()
    if "," in text:
        raise Unreadable(
            "List the members by their numbers, not as points.", "请写编号，不要写坐标。"
        )
    if span := re.fullmatch(r"(\d+) *- *(\d+)", text):
        raise ambiguous(text, f"{span[1]}, …, {span[2]}", f"{span[1]}, -{span[2]}")
    name = _NUMBERED.match(text)
    return _whole_if_possible(read_number(text[name.end() :] if name else text))


def _digits_apart(blocks: list[Members]) -> Sequence[Iterable[Any]]:
    """`135|46|2` lists six samples. Lone samples numbered up to 135 would repeat a digit."""
    runs = [str(*block) for block in blocks if len(block) == 1]
    digits = "".join(runs)
    is_run_together = len(runs) == len(blocks) > 1 and len(set(digits) & set("123456789")) == len(
        digits
    )
    return [map(int, run) for run in runs] if is_run_together else blocks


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


def _exchanged(
    models: Sequence[Blocks], known: Iterable[Any], unmoved: Sequence[Blocks], rng: Random
) -> Iterator[Blocks]:
    """Models with their members exchanged for others, in ways that leave `unmoved` as they are."""
    alike: dict[tuple[bool, ...], list[Any]] = {}
    for member in sorted(known, key=str):
        alike.setdefault(tuple(member in b for v in unmoved for b in v), []).append(member)
    for _ in range(LOOKALIKE_TRIES):
        new = {
            old: member
            for own in alike.values()
            for old, member in zip(own, rng.sample(own, len(own)), strict=True)
        }
        yield tuple(frozenset(new[member] for member in block) for block in rng.choice(models))


def _lookalikes(
    key: Blocks, mistaken: Sequence[Blocks], elsewhere: Sequence[Blocks], rng: Random
) -> Iterator[Blocks]:
    """Values of the key's own shape, each as near to the listed mistakes as the key is.

    A mistake is not listed if too few could be so, as when it is the key's complement.
    """
    known = {m for value in (key, *mistaken, *elsewhere) for block in value for m in block}
    if all(isinstance(m, int) and 0 < m <= _MOST_NUMBERED for m in known):
        known = set(range(1, max(known, default=0) + 1))
    shown: list[Blocks] = []
    for value in mistaken:
        if len(set(map(frozenset, _exchanged([key], known, [*shown, value], rng)))) >= _LEAST_ALIKE:
            shown.append(value)
    yield from shown
    yield from _exchanged([key], known, shown, rng)
    yield from _exchanged([key], known, [], rng)
    yield from _exchanged([key, *mistaken, *elsewhere], known, [], rng)


class Set(Kind):
    """Sample numbers, other numbers or letters, in any order. Its value is a frozenset.

    With `by_member`, each member is a piece of work, and half of them right earn that share.
    """

    name = "set"
    example = "{1, 3, 4}"
    discrete = True

    def __init__(self, *, by_member: bool = False) -> None:
        self.by_member = by_member

    def read_text(self, text: str, printed: Printed) -> Members:
        named, *members = split(text, "=")
        if len(members) == 1 and not re.search("[,;]", masked(named)):
            return read_links(text, _read_members)[-1]
        if members:
            raise unexpected("=")
        return _read_members(text)

    def tidy(self, value: Iterable[Any]) -> Members:
        return frozenset(map(_whole_if_possible, value))

    def compare(self, answer: Members, key: Members, band: Band) -> Match:
        if _same_members(answer, key, band):
            return RIGHT
        shared = self.by_member and self.is_near(answer, key)
        return Match(len(answer & key) / len(answer | key)) if shared else WRONG

    def acceptance(self, key: Members) -> Acceptance:
        return Exactly(_BY_MEMBER if self.by_member else Text())

    def is_guessable(self, value: Members) -> bool:
        return len(value) < 3

    def is_near(self, answer: Members, key: Members) -> bool:
        return 2 * len(answer & key) >= len(answer | key)

    def fits(self, answer: Members, key: Members) -> bool:
        if all(isinstance(member, int) and member > 0 for member in key):
            return all(isinstance(member, int) and 0 < member < 1000 for member in answer)
        return True

    def shortfall(self, answer: Members, key: Members, band: Band) -> Shortfall:
        extra = [m for m in answer if not any(_holds(m, wanted, band) for wanted in key)]
        missing = sum(not any(_holds(m, wanted, band) for m in answer) for wanted in key)
        note = Text()
        if extra:
            strays = listed(as_text(frozenset(extra))[1:-1].split(", "))
            note += Text("{m} should not be in it. ", "不应包含 {m}。").format(m=strays)
        if missing:
            count = "1 member is missing." if missing == 1 else "{n} members are missing."
            note += Text(count, "漏了 {n} 个元素。").format(n=missing)
        return Shortfall(note)

    def is_trivial(self, answer: Members, key: Members) -> bool:
        return not answer and len(key) > 1

    def slipped(self, key: Members, rng: Random) -> Members:
        return key ^ {rng.randint(1, max([3, *(m for m in key if isinstance(m, int))]))}

    def lookalikes(
        self, key: Members, mistaken: Sequence[Members], elsewhere: Sequence[Members], rng: Random
    ) -> Iterator[Members]:
        wrong, other = ([(value,) for value in own] for own in (mistaken, elsewhere))
        yield from (members for (members,) in _lookalikes((key,), wrong, other, rng))
        yield from super().lookalikes(key, [], elsewhere, rng)

    def latex(self, value: Members) -> str:
        return super().latex(value) if value else r"\varnothing"

    def json(self, value: Members) -> Any:
        return [Kind.json(self, member) for member in sorted(value)]

    def expected_format(self, key: Members) -> Text:
        return Text("a set: {a, b, …}, or {} if empty", "集合 {a, b, …}，空集写 {}")


class Partition(Kind):
    """Samples grouped into blocks. Its value is a tuple of frozensets, by smallest member."""

    name = "partition"
    example = "{1, 2}, {3, 4}"
    numbers = "samples"
    discrete = True

    def read(self, typed: Typed, printed: Printed = UNPRINTED) -> Any:
        if (
            isinstance(typed, str)
            and "、" in typed
            and not re.search(r"[;；|\n(（\[【{｛:：]", typed)
        ):
            typed = re.sub("[，,]", ";", typed)  # in Chinese, 、 binds more tightly than a comma
        return super().read(typed, printed)

    def read_text(self, text: str, printed: Printed) -> Blocks:
        named = _BLOCK_NAME.split(_NAME_BEFORE_BRACKET.sub("", _NOISE.sub(";", text)))
        named = [block for block in (block.strip(" ,;\n") for block in named) if block]
        if len(named) > 1 and groups(text):  # as in `C1 = {1, 2}, C2 = 3, 4`
            named = [block if re.search(r"[(\[{;|/\n]", block) else f"({block})" for block in named]
        inside = unwrapped(";".join(named))
        if groups(inside):
            inside = re.sub(r"(?<=[)\]}])\s*(?=[(\[{])", ",", _AND.sub(",", inside))
            blocks = split(inside, r"[,;|/\n][,;|/\s]*")
        else:
            blocks = split(inside, r"[;|/\n]+")
        if len(blocks) == 1 and "," in inside and re.search(rf"\d +x?\d|{_AND.pattern}", inside):
            raise Unreadable(
                "Put each group in its own brackets.", "请把每一类分别写在一对括号里。"
            )
        if not all(blocks):
            raise unexpected("")
        members = [_read_members(block) for block in blocks]
        return self.tidy(members if groups(inside) else _digits_apart(members))

    def tidy(self, value: Iterable[Iterable[Any]]) -> Blocks:
        blocks = [block for block in map(Set().tidy, value) if block]
        return tuple(sorted(blocks, key=lambda b: min((isinstance(m, str), m) for m in b)))

    def compare(self, answer: Blocks, key: Blocks, band: Band) -> Match:
        same = len(answer) == len(key) and all(
            _same_members(typed, true, band) for typed, true in zip(answer, key, strict=True)
        )
        return RIGHT if same else WRONG

    def is_near(self, answer: Blocks, key: Blocks) -> bool:
        """Any two partitions agree on about half the samples, so allow just one astray."""
        placed = sum(max(len(typed & true) for typed in answer) for true in key)
        return len(answer) == len(key) and placed >= sum(map(len, key)) - 1

    def shortfall(self, answer: Blocks, key: Blocks, band: Band) -> Shortfall:
        if not self.fits(answer, key):
            typed, true = frozenset().union(*answer), frozenset().union(*key)
            if strays := typed - true:
                note = Text("{m} should not be in any group.", "{m} 不应归入任何一类。")
                return Shortfall(note.format(m=listed(as_text(strays)[1:-1].split(", "))))
            if true - typed:
                return Shortfall(Text("Some samples are left out.", "有样本没有归类。"))
            return Shortfall(
                Text("A sample is in more than one group.", "有样本被归入了不止一类。")
            )
        off = listed(as_text(block) for block in answer if block not in key)
        return Shortfall(Text("Not grouped rightly: {off}.", "{off} 划分得不对。").format(off=off))

    def is_trivial(self, answer: Blocks, key: Blocks) -> bool:
        return len(answer) == 1 < len(key)

    def slipped(self, key: Blocks, rng: Random) -> Blocks:
        sample, home = rng.choice(sorted(frozenset().union(*key))), rng.choice(key)
        return self.tidy(block | {sample} if block == home else block - {sample} for block in key)

    def lookalikes(
        self, key: Blocks, mistaken: Sequence[Blocks], elsewhere: Sequence[Blocks], rng: Random
    ) -> Iterator[Blocks]:
        yield from map(self.tidy, _lookalikes(key, mistaken, elsewhere, rng))
        yield from super().lookalikes(key, [], elsewhere, rng)

    def fits(self, answer: Blocks, key: Blocks) -> bool:
        """Every sample is in exactly one block."""
        everyone = frozenset().union(*key)
        return frozenset().union(*answer) == everyone and sum(map(len, answer)) == len(everyone)

    def text(self, value: Blocks) -> str:
        return "{" + ", ".join(Kind.text(self, block) for block in value) + "}"

    def latex(self, value: Blocks) -> str:
        return r",\ ".join(Kind.latex(self, block) for block in value)

    def json(self, value: Blocks) -> Any:
        return [Set().json(block) for block in value]

    def expected_format(self, key: Blocks) -> Text:
        return Text("groups of sample numbers: {a, b}, {c, …}", "按样本编号分组：{a, b}, {c, …}")
