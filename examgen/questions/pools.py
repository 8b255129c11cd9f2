"""A pool: the items in one items.toml.

A sheet stores the ids of its items, and of their options or lines in printed order, so editing or
reordering the file never changes what a stored letter means.
"""

import re
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Annotated

import msgspec

from examgen.files.toml import parse_toml
from examgen.language import Text, suggestion
from examgen.patterns import lazy_pattern
from examgen.questions.dealing import Dealer, Listed
from examgen.questions.givens import Given
from examgen.questions.images import image_file
from examgen.questions.itemised import Itemised
from examgen.questions.items import TYPES, Item, Line, Option, Result, Words
from examgen.questions.option_letters import drop_labels, names_options
from examgen.questions.steps import AuthorError
from examgen.questions.topics import is_built_in, source_text

_BY_LEVEL = {"derivation": (1, 1, 1), "short-answer": (1, 2, 3), "": (3, 4, 6)}
_LEVEL_WEIGHT = 0.5
_CURES = {
    "\\": Text(" Write LaTeX inside 'single quotes'.", "含 LaTeX 的文字请写在单引号内。"),
    "Invalid value": Text(
        " Write true and false in lower case, and text in plain quotes.",
        "true 和 false 须小写，文字须加半角引号。",
    ),
    "].answer`": Text(
        ' Write answer = true or false with no quotes; a model answer as answer = {{ en = "…" }}; '
        'and a blank\'s term as accept = ["…"].',
        '判断题写 answer = true 或 false（不加引号）；简答题写 answer = {{ zh = "…" }}；填空题写 accept = ["…"]。',
    ),
    "Expected `array": Text(
        ' Write a list in square brackets, even of one: {key} = ["…"].',
        '列表须加方括号，只有一项时也是如此：{key} = ["…"]。',
    ),
    "Expected `object": Text(
        ' Say which language the text is in: {key} = {{ en = "…" }}.',
        '请注明文字的语言：{key} = {{ zh = "…" }}。',
    ),
    "Expected `str": Text(" Put the text in quotes.", "文字须加半角引号。"),
    "Expected `bool": Text(
        " Write {key} = true or false, with no quotes.", "请写 {key} = true 或 false，不加引号。"
    ),
}
_TABLES = Text(
    ' Write a list of tables, as in options = [{ id = "a", en = "…" }].',
    '请写成表的列表，如 options = [{ id = "a", zh = "…" }]。',
)
# Such an option stays last, or it would make no sense.
_ABOUT_THE_OTHERS = lazy_pattern(
    r"(?i:(?:all|none|both|neither) of (?:the above|these|them))|^(?:以上|上述).*[都均皆全]"
)


class PoolFile(msgspec.Struct, forbid_unknown_fields=True):
    title: Words
    items: Annotated[list[Item], msgspec.Meta(min_length=1)]
    revision: int = 1


class Drawn(Given):
    # An item's id, then its options' or lines' ids as printed. A proof to write out has no lines.
    items: tuple[tuple[str, ...], ...]


class Pool(Itemised):
    def __init__(self, source: Path) -> None:
        file = _read(source)
        for item in file.items:
            drop_labels(item)
        self._keeps_order: dict[str, bool] = {}
        self.source, self.items = source, {item.id: item for item in file.items}
        self.live = [item for item in file.items if not item.retired]
        if twice := [item.id for item in file.items if self.items[item.id] is not item]:
            raise AuthorError(
                "{place}: two items share an id, “{id}”. Give each its own.",
                "{place}：小题的 id“{id}”重复，请改名。",
                place=self.place(f"ask_{twice[0]}"),
                id=twice[0],
            )
        # Stored sheets need a pool even when all its items are retired.
        self.types = {str(item.type) for item in self.live or file.items}
        self.by_hand = any(TYPES[type].by_hand for type in self.types)
        longest = max(self.types, key=lambda type: TYPES[type].minutes)
        sizes = _BY_LEVEL.get(longest, _BY_LEVEL[""])
        if not all(TYPES[type].by_hand for type in self.types):
            sizes = _BY_LEVEL[""]
        self.sizes = {level: min(size, len(self.live)) for level, size in enumerate(sizes, 1)}
        pace = sum(item.facts.minutes for item in self.live) / (len(self.live) or 1)
        minutes = {level: round(size * pace) for level, size in self.sizes.items()}
        # A pool's variety is its items; shuffling them must not be mistaken for more.
        super().__init__(
            file.title.text, Drawn, minutes, revision=file.revision, variants=len(self.live)
        )
        self.drawer = self._draw

    @property
    def capacity(self) -> int:
        """How many of its items one sheet is sure to have room for."""
        declared = {frozenset((item.id, id)) for item in self.live for id in item.clashes}
        return len(self.live) - sum(pair <= self.items.keys() for pair in declared)

    def wanted(self, level: int) -> list[set[str]]:
        """The types that each item of a problem may have, so that all sheets are equally hard."""
        others, count = self.types - {"true-false"}, self.sizes[level]
        judged = count // 3 * ("true-false" in self.types)
        return [others or self.types] * (count - judged) + [{"true-false"}] * judged

    def deck(self, rng: Random, level: int) -> list[Listed]:
        """Shuffled so that items of this level mostly come first, and those two levels off last."""
        ranks = [
            rng.random() + _LEVEL_WEIGHT * abs((item.level or level) - level) for item in self.live
        ]
        ranked = sorted(zip(ranks, self.live, strict=True), key=lambda pair: pair[0])
        return [Listed(self.id, item) for _, item in ranked]

    def is_given_away_somewhere(self, listed: Listed) -> bool:
        """By some calculation."""
        return any("/" not in name and name not in self.items for name in listed.item.clashes)

    def _draw(self, rng: Random, level: int) -> Drawn:
        (hand,) = Dealer().deal(self.deck(rng, level), self.wanted(level), or_any=True)
        return self.printing(rng, [listed.item for listed in hand])

    def printing(self, rng: Random, items: Sequence[Item], as_proofs: bool = False) -> Drawn:
        """The items, with their options or lines in a random order."""
        drawn = []
        for item in items:
            ids = [id for id, option in item.choices.items() if not option.retired]
            ids += [line.id for line in item.lines if not line.retired and not as_proofs]
            drawn.append((item.id, *self._shuffled(rng, item, ids)))
        return Drawn(tuple(drawn))

    def draw_like(self, rng: Random, level: int, model: Given) -> Drawn:
        """A class answers the same items, each with the options in an order of their own."""
        return Drawn(
            tuple((item.id, *self._shuffled(rng, item, ids)) for item, ids in self.items_in(model))
        )

    def _shuffled(self, rng: Random, item: Item, ids: Sequence[str]) -> Sequence[str]:
        if item.type == "true-false":
            return ids
        order = rng.sample(ids, len(ids))  # even if unused, so that the other items keep theirs
        if item.id not in self._keeps_order:
            # The bank's items name no option, and searching them would slow every sheet.
            self._keeps_order[item.id] = not is_built_in(self.source) and names_options(item)
        if self._keeps_order[item.id]:
            return [id for id in item.choices if id in ids]
        last = {o.id for o in item.options if any(map(_ABOUT_THE_OTHERS.search, (o.en, o.zh)))}
        return sorted(order, key=last.__contains__)

    def items_in(self, given: Given) -> list[tuple[Item, Sequence[str]]]:
        assert isinstance(given, Drawn)
        for ids in given.items:
            if not ids or ids[0] not in self.items:
                raise self.lacking(ids)
        return [(self.items[id], printed) for id, *printed in given.items]

    def image(self, name: str) -> bytes:
        return image_file(name, [self.source.parent])

    def place(self, block: str) -> str:
        item = re.escape(block.partition("_")[2].partition(".")[0])
        source = source_text(self.source)
        found = re.search(rf"""id *= *["']{item}["']""", source)
        return f"{self.source}:{len(source[: found.end() if found else 1].splitlines())}"


def _read(source: Path) -> PoolFile:
    try:
        return msgspec.convert(parse_toml(source_text(source)), PoolFile)
    except (ValueError, msgspec.ValidationError) as error:
        why = str(error)
    found = re.search(r"unknown field `(\w+)`|\.(\w+)(?:\[\d+\])?`$", why)
    key = found[1] or found[2] if found else ""
    cure = next((cure for sign, cure in _CURES.items() if sign in why), Text()).format(key=key)
    if key in ("options", "lines", "rubric", "items") and why.startswith("Expected"):
        cure = _TABLES
    elif found and found[1]:
        kinds = (PoolFile, Item, Option, Line, Result)
        cure = suggestion(key, {name for kind in kinds for name in kind.__struct_fields__} - {key})
    raise AuthorError(
        "{place}: {why}.{cure}",
        "{place}：{why}。{cure}",
        cure=cure,
        place=f"{source}:{_line_of(source_text(source), why, key)}",
        why=why,
    )


def _line_of(text: str, error: str, key: str) -> int:
    """The line that a TOML error names; or else that of the key, or of the table that holds it."""
    if line := re.search(r"at line (\d+)", error):
        return int(line[1])
    lines, start, end = [line.replace(" ", "") for line in text.splitlines()], 0, None
    header = ""
    for name, index in re.findall(r"\.(\w+)\[(\d+)\]", error.rpartition("`$")[2]):
        header = f"{header}.{name}".lstrip(".")
        starts = [n for n in range(len(lines))[start:end] if lines[n].startswith(f"[[{header}]]")]
        if later := starts[int(index) :]:
            start, end = later[0], later[1] if later[1:] else end
    keys = (n for n in range(len(lines))[start:end] if lines[n].startswith(f"{key}="))
    return next(keys, start) + 1
