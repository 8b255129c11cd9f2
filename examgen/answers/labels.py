"""Entries that carry their names, as in `w0 = 3, w1 = 2`, put where the names say."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from examgen.answers.chains import is_label, masked, split, unwrapped
from examgen.answers.events import asked_opposites
from examgen.answers.numerals import CHINESE_WHOLE, whole_number
from examgen.answers.printed import Printed, gist
from examgen.answers.remarks import changes_meaning
from examgen.answers.unreadable import Unreadable, hedged
from examgen.patterns import lazy_pattern
from solvers.numbers import Num

Rows: TypeAlias = list[list[Num]]

_CONFUSION = ("tp", "fn", "fp", "tn")
_REST_ZERO = lazy_pattern(
    r"[ ,;]*(?:其[余他它]|(?:all |the )*(?:others?|rest))[^\d,;]*[0零]$", re.I
)
_NEXT_NAME = lazy_pattern(r"[,;\n]\s*|(?<=[\d)\]%])\s+(?=¬?[^\W\d][^\s,;=]* *=)")
_TRANSPOSED = lazy_pattern(r"\^?T$")
_NAME_AFTER = lazy_pattern(
    r"(.*[\d%]) *\(((?:omega|class|[wxc]|第|类别?) *\d+类?)\)", re.IGNORECASE
)
_NAME_BEFORE = lazy_pattern(r"([A-Za-z]+\d*(?= )|[\u4e00-\u9fff]+) *(-?[\d.][\d./%]*)")
_ORDINALS = ("first", "second", "third", "fourth", "fifth")
_COLUMN = lazy_pattern(r"col(?:umn)?\d+|第.列")
_INDEX = lazy_pattern(rf"\d+(?:\.\d+)?|(?<=第){CHINESE_WHOLE}")


class Labelled(NamedTuple):
    name: str
    text: str


def labelled_pieces(text: str, is_value: Callable[[str], bool]) -> list[Labelled]:
    """Two or more named entries or rows, as written; or none, if the text is not of that form."""
    text = unwrapped(_REST_ZERO.sub("", text))
    if not re.search(r"[^\W\d]|→", text):
        return []
    if len(sides := split(text, "=")) == 2:
        names, values = (split(unwrapped(_TRANSPOSED.sub("", side)), ",") for side in sides)
        if len(names) == len(values) > 1 and all(is_label(n) and not is_value(n) for n in names):
            return list(map(Labelled, names, values))  # (x2, x1) = (2, 1)
    pieces = split(text, r"[,;\n]")
    if all(len(split(piece, "→")) == 2 for piece in pieces) and len(pieces) > 1:
        return [Labelled(*split(piece, "→")) for piece in pieces]
    if len(pieces) > 1 and all(after := [_NAME_AFTER.fullmatch(piece) for piece in pieces]):
        return [Labelled(match[2], match[1]) for match in after if match]
    if len(pieces) == 1:
        pieces = split(text, r"(?<=[\d%]) +(?=[^\W\d])")  # 真0.7 假0.3
    if len(pieces) > 1 and all(before := [_NAME_BEFORE.fullmatch(piece) for piece in pieces]):
        spaced = [Labelled(*match.groups()) for match in before if match]
        if not any(is_value(f"{name} 1") or changes_meaning(_stem(name)) for name, _ in spaced):
            return spaced
    found = _by_colons(text) if ":" in text else _by_equals(text, is_value)
    # One entry of several, as in `h1 = 0.25` where h2 is asked too.
    is_one_entry = len(found) == 1 and _INDEX.search(found[0].name) and is_value(found[0].text)
    return found if len(found) > 1 or is_one_entry else []


def _by_colons(text: str) -> list[Labelled]:
    name, *between = split(text, ":")
    found = []
    for stretch in between[:-1]:
        outside = masked(stretch)
        cuts = list(re.finditer(r"[;\n]", outside)) or list(re.finditer(",", outside))
        cuts = cuts or list(re.finditer(r" (?=[^\W\d])", outside))[:1]
        if not cuts:
            name = stretch  # the first was a heading over the whole answer
            continue
        found.append(Labelled(name, stretch[: cuts[-1].start()].strip()))
        name = stretch[cuts[-1].end() :].strip()
    return [*found, *(Labelled(name, last) for last in between[-1:])]


def _by_equals(text: str, is_value: Callable[[str], bool]) -> list[Labelled]:
    named: list[tuple[list[str], str]] = []
    for piece in filter(None, split(text, _NEXT_NAME.pattern)):
        links, names = split(piece, "[=≈]+"), []
        while len(links) > 1 and is_label(links[0]) and not is_value(links[0]):
            names.append(links.pop(0))
        if names:
            # In x1 = x2 = 5 both name entries, but in d1 = |x - m1| = 5 only the first does.
            alike = [name for name in names if _stem(name) == _stem(names[0])]
            named.append((list(dict.fromkeys(alike)), "=".join(links)))
        elif named:
            named[-1] = named[-1][0], f"{named[-1][1]}, {piece}"
        else:
            return []
    return [Labelled(name, value) for names, value in named for name in names]


def _stem(name: str) -> str:
    return gist(_INDEX.sub("", name))


def _indices(names: Sequence[str]) -> list[tuple[int, ...]]:
    """The numbers or letters that tell these names apart, if nothing else does."""
    if len(set(map(_stem, names))) == 1:
        numbers = [_INDEX.findall(name) for name in names]
        if all(numbers) and not any("." in number for found in numbers for number in found):
            varying = [column for column in zip(*numbers, strict=False) if len(set(column)) > 1]
            return [tuple(whole_number(c[i]) for c in varying) for i in range(len(names))]
        return []
    spelt = [gist(name) for name in names]
    columns = [column for column in zip(*spelt, strict=False) if len(set(column)) > 1]
    if len(set(map(len, spelt))) == 1 == len(columns):
        letters = "".join(sorted(columns[0]))
        if "abcdefgh".startswith(letters) or "xyz".startswith(letters):
            return [(letters.index(letter) + 1,) for letter in columns[0]]
    return []


def arranged(names: Sequence[str], rows: Rows, printed: Printed) -> Rows:
    """A row for each name, in the sheet's order; or the grid that single entries make up."""
    if order := _event_order(names, printed):
        return [rows[place] for place in order]
    spelt, singles = [gist(name) for name in names], all(len(row) == 1 for row in rows)
    width = len(set(spelt))
    if width < len(spelt) and (width > 1 or _INDEX.search(spelt[0])):
        runs = [slice(at, at + width) for at in range(0, len(spelt), width)]
        is_grid = singles and width > 1 and len(printed.size) == 2
        if not is_grid or any(set(spelt[run]) != set(spelt) for run in runs):
            raise hedged()
        return [[x for row in arranged(names[r], rows[r], printed) for x in row] for r in runs]
    if singles and set(spelt) == set(_CONFUSION) and len(printed.size) != 1:
        tp, fn, fp, tn = (rows[spelt.index(name)][0] for name in _CONFUSION)
        return [[tp, fn], [fp, tn]]
    heads = [sorted(map(gist, listed)) for listed in printed.columns()]
    if not singles and (sorted(spelt) in heads or all(map(_COLUMN.fullmatch, spelt))):
        order = _printed_order(spelt, printed) or sorted(
            range(width), key=_indices(names).__getitem__
        )
        return [list(row) for row in zip(*(rows[place] for place in order), strict=False)]
    if order := _printed_order(spelt, printed) or _bias_order(spelt, printed):
        return [rows[place] for place in order]
    indices: Sequence[tuple[int, ...]] = _indices(names)
    if len(names) == 1:
        indices = [
            (whole_number(number),) for number in _INDEX.findall(names[0]) if "." not in number
        ][-1:]
    if not indices or not indices[0]:
        return [rows[place] for place in _order_in_text(names, printed)]
    if singles and len(printed.size) == 2 and (grid := _by_two_indices(indices, rows)):
        return grid
    return _by_index(indices, rows, printed.size[0] if singles and len(printed.size) == 1 else 0)


def _event_order(names: Sequence[str], printed: Printed) -> list[int]:
    """Where an event and its negation are asked for, names that speak of it must say which."""
    if (asked := asked_opposites(printed)) is None:
        return []
    truths = [asked.truth(name) for name in names]
    if len(truths) == 2 and set(truths) == {True, False}:
        return [truths.index(truth) for truth in asked.order]
    if set(truths) == {None} or sorted(_indices(names)) == [(1,), (2,)]:
        return []
    raise Unreadable(
        "Give both values in the order asked for, without their names.",
        "请按题目要求的顺序写出两个数值，不必写名称。",
    )


def _printed_order(spelt: list[str], printed: Printed) -> list[int]:
    for listed in [
        *printed.name_lists(),
        *([name for name in usual if name in spelt] for usual in (_CONFUSION, _ORDINALS)),
    ]:
        if sorted(wanted := [gist(name) for name in listed]) == sorted(spelt):
            return [spelt.index(name) for name in wanted] if len(set(spelt)) > 1 else []
    return []


def _bias_order(spelt: list[str], printed: Printed) -> list[int]:
    """w0 or b goes where the sheet's augmented vector, such as (x1, x2, 1), has its 1, or where it says."""
    biases = [at for at, name in enumerate(spelt) if re.fullmatch("b|bias|[a-z]+0", name)]
    others = sorted((at for at in range(len(spelt)) if at not in biases), key=spelt.__getitem__)
    if len(biases) == 1 and all(spelt[at][-1:].isdigit() for at in others):
        for listed in printed.name_lists():
            first, *_, last = map(gist, ["", ""] if len(listed) < 2 else listed)
            if "1" in (first, last) and "x" in (first[:1], last[:1]):
                return biases + others if first == "1" else others + biases
        if said := re.search(r"bias (first|last)|[Aa]ppend a 1", " ".join(printed.texts())):
            return biases + others if said[1] == "first" else others + biases
    return []


def _order_in_text(names: Sequence[str], printed: Printed) -> list[int]:
    """Words go in the order in which the problem brings them up, or else as they were written."""
    are_words = all(
        re.fullmatch(r"[A-Z]|[A-Za-z -]{3,}|[\u4e00-\u9fff]{2,}", name) for name in names
    )
    for text in printed.texts() if are_words else ():
        cased = text if all(len(name) == 1 for name in names) else text.lower()
        found = [
            re.search(
                rf"(?<![A-Za-z不非]){name if len(name) == 1 else name.lower()}(?![A-Za-z])", cased
            )
            for name in names
        ]
        if all(found) and ("A" not in names or not re.search(r"\bA [a-z]", text)):
            return sorted(
                range(len(names)), key=[match.start() for match in found if match].__getitem__
            )
    return list(range(len(names)))


def _by_two_indices(indices: Sequence[tuple[int, ...]], rows: Rows) -> Rows:
    """a11, a12, a21, a22, in any order."""
    places = [divmod(index[0], 10) if len(index) == 1 else index for index in indices]
    height, width = max(places)[0], max(place[-1] for place in places)
    if height * width != len(places):
        return []
    cells = {place: row[0] for place, row in zip(places, rows, strict=True)}
    grid = [[(r + 1, c + 1) for c in range(width)] for r in range(height)]
    complete = all(place in cells for row in grid for place in row)
    return [[cells[place] for place in row] for row in grid] if complete else []


def _by_index(indices: Sequence[tuple[int, ...]], rows: Rows, length: int) -> Rows:
    by_index = dict(zip(indices, rows, strict=True))
    if len(by_index) < len(rows):
        raise hedged()
    order = sorted(by_index)
    if order[0] == (0,) != indices[0]:
        # Books put w0 first or last, so only the student's own order can say which.
        if indices[-1] != (0,):
            raise Unreadable(
                "Give the entries in the order asked for.", "请按题目要求的顺序书写各分量。"
            )
        order = [*order[1:], (0,)]
    every = [(number,) for number in range(1, length + 1)]
    if set(order) < set(every):
        return [by_index.get(index, [0]) for index in every]  # as in α1 = α3 = 1, the rest 0
    return [by_index[index] for index in order]
