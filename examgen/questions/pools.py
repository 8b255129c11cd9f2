"""Concept questions, which are data: a pool of choice and true/false items in items.toml.

A sheet stores the ids of its items and of their options in printed order, so editing or
reordering the file never changes what a stored letter means.
"""

import re
import tomllib
from collections.abc import Callable, Mapping
from pathlib import Path
from random import Random
from typing import Annotated, Any

import msgspec

from examgen.answers.kinds import Choice
from examgen.files.reading import decode
from examgen.language import ExamgenError, Lang, Text
from examgen.questions.givens import Given
from examgen.questions.question import Question
from examgen.questions.steps import AuthorError, Mistake, Step

Id = Annotated[str, msgspec.Meta(pattern=r"^[a-z0-9][a-z0-9_-]*$")]

ITEMS_BY_LEVEL = {1: 3, 2: 4, 3: 6}
_TRUTH = {"true": Text("True", "正确"), "false": Text("False", "错误")}
_STATEMENT = Text("Choose one answer for each.", "下列各小题只有一个正确答案。")
_QUOTE_LATEX = Text(" Write LaTeX inside 'single quotes'.", "含 LaTeX 的文字请写在单引号内。")
_JUDGE = Text("True or false? ", "判断正误：")
_HINT = Text(
    "Recall the definition of each term, then rule out what conflicts with it.",
    "先回想各术语的定义，再排除与定义不符的说法。",
)


class Words(msgspec.Struct, forbid_unknown_fields=True, kw_only=True):
    en: str = ""
    zh: str = ""

    @property
    def text(self) -> Text:
        return Text(self.en, self.zh)


class Option(Words, kw_only=True):
    id: Id
    why: Words
    correct: bool = False
    retired: bool = False


class Item(Words, kw_only=True):
    """A choice item has options. A true/false item has `answer` and `why` instead."""

    id: Id
    options: list[Option] = []
    answer: bool | None = None
    why: Words | None = None
    hint: Words | None = None
    retired: bool = False

    def __post_init__(self) -> None:
        if self.answer is not None and self.why and not self.options:
            self.options = [
                Option(
                    id=id,
                    en=text.en,
                    zh=text.zh,
                    why=self.why,
                    correct=(id == "true") == self.answer,
                )
                for id, text in _TRUTH.items()
            ]
        live = [option for option in self.options if not option.retired]
        if not (self.en or self.zh):
            raise ValueError(f"item `{self.id}` has no text: give it `en` or `zh`")
        if not 2 <= len(live) <= 8:
            raise ValueError(f"item `{self.id}` needs 2 to 8 options, or else `answer` and `why`")
        if sum(option.correct for option in live) != 1:
            raise ValueError(f"item `{self.id}` needs `correct = true` on exactly one option")
        if len({option.id for option in self.options}) < len(self.options):
            raise ValueError(f"item `{self.id}` has two options with one id")


class PoolFile(msgspec.Struct, forbid_unknown_fields=True):
    title: Words
    items: Annotated[list[Item], msgspec.Meta(min_length=1)]
    revision: int = 1


class Drawn(Given):
    items: tuple[tuple[str, ...], ...]  # an item's id, then its options' ids as printed


class Pool(Question):
    def __init__(self, source: Path) -> None:
        try:
            file = msgspec.convert(tomllib.loads(decode(source.read_bytes())), PoolFile)
        except (tomllib.TOMLDecodeError, msgspec.ValidationError) as error:
            raise AuthorError(
                "{place}: {why}.{cure}",
                "{place}：{why}。{cure}",
                cure=_QUOTE_LATEX if "\\" in str(error) else Text(),
                place=_place_of(source, str(error)),
                why=error,
            ) from None
        self.source, self.items = source, {item.id: item for item in file.items}
        if len(self.items) < len(file.items):
            raise AuthorError(
                "{file}: two items share an id. Give each its own.",
                "{file}：小题的 id 重复，请改名。",
                file=source,
            )
        live = [item for item in file.items if not item.retired]
        self.live = [
            [i for i in live if (i.answer is None) == is_choice] for is_choice in (True, False)
        ]
        # A pool's variety is its items; shuffling them must not be mistaken for more.
        super().__init__(
            file.title.text, Drawn, ITEMS_BY_LEVEL, revision=file.revision, variants=len(live)
        )
        self.drawer = self._draw

    def _draw(self, rng: Random, level: int) -> Drawn:
        """The same number of each sort of item every time, so that all sheets are equally hard."""
        choices, judgements = self.live
        count = ITEMS_BY_LEVEL[level]
        judged = min(len(judgements), max(count // 3, count - len(choices)))
        chosen = rng.sample(choices, min(len(choices), count - judged))
        return _shuffled(rng, chosen + rng.sample(judgements, judged))

    def draw_like(self, rng: Random, level: int, model: Given) -> Drawn:
        """A class answers the same items, each with the options in an order of their own."""
        return _shuffled(rng, [self.items[id] for id in self.printed(model)])

    def printed(self, given: Given) -> dict[str, dict[str, Option]]:
        """Each item's options, by the letter they were printed with."""
        assert isinstance(given, Drawn)
        printed = {}
        for ids in given.items:
            known = (
                {o.id: o for o in self.items[ids[0]].options}
                if ids and ids[0] in self.items
                else {}
            )
            shown = [known[id] for id in ids[1:] if id in known]
            if (
                len(shown) != len(ids) - 1
                or len(shown) > 8
                or not any(option.correct for option in shown)
            ):
                raise ExamgenError(
                    "{id} has no item with these ids: {ids}. Items and options must be retired, never deleted.",
                    "{id} 中没有这样的小题：{ids}。小题和选项只能停用（retired），不能删除。",
                    id=self.id,
                    ids=" ".join(ids),
                )
            printed[ids[0]] = dict(zip("ABCDEFGH", shown, strict=False))
        return printed

    def steps_for(self, given: Given) -> Mapping[str, Step]:
        steps = {}
        for id, options in self.printed(given).items():
            kind = Choice(len(options), truth=self.items[id].answer is not None)
            key = next(letter for letter, option in options.items() if option.correct)
            steps[id] = Step(_giving(id, key), {}, (), kind, 1, self.levels)
            wrong = {letter: option for letter, option in options.items() if not option.correct}
            steps[id].mistakes = [
                Mistake(_giving(f"{id}.{o.id}", letter), ()) for letter, o in wrong.items()
            ]
        return steps

    def wording(self, given: Given, lang: Lang) -> "_PoolWording":
        blocks = {"statement": _STATEMENT[lang]}
        for id, options in self.printed(given).items():
            item = self.items[id]
            explained = {
                letter: f"- **{letter}**: {option.why.text[lang]}"
                for letter, option in sorted(options.items(), key=lambda pair: not pair[1].correct)
            }
            blocks |= {
                f"ask_{id}": (item.text if item.answer is None else _JUDGE + item.text)[lang],
                f"hint_{id}": (item.hint.text if item.hint else _HINT)[lang],
                f"options_{id}": "\n".join(
                    " ".join(o.text[lang].split()) for o in options.values()
                ),
                f"work_{id}": item.why.text[lang] if item.why else "\n".join(explained.values()),
                **{f"mistake_{id}.{o.id}": o.why.text[lang] for o in options.values()},
            }
        return _PoolWording(blocks, self.source)


def _place_of(source: Path, error: str) -> str:
    """The line that a TOML error names, or that of the item that a validation error names."""
    if line := re.search(r"at line (\d+)", error):
        return f"{source}:{line[1]}"
    lines = decode(source.read_bytes()).splitlines()
    starts = [n for n, text in enumerate(lines, 1) if text.replace(" ", "").startswith("[[items]]")]
    item = re.search(r"\$\.items\[(\d+)\]", error)
    return f"{source}:{starts[int(item[1])] if item and int(item[1]) < len(starts) else 1}"


def _shuffled(rng: Random, items: list[Item]) -> Drawn:
    drawn = []
    for item in items:
        options = [option.id for option in item.options if not option.retired]
        drawn.append(
            (item.id, *(rng.sample(options, len(options)) if item.answer is None else options))
        )
    return Drawn(tuple(drawn))


def _giving(name: str, letter: str) -> Callable[[], str]:
    def give() -> str:
        return letter

    give.__name__ = name
    return give


class _PoolWording:
    def __init__(self, blocks: dict[str, str], source: Path) -> None:
        self.blocks, self.source = blocks, source

    def has(self, block: str) -> bool:
        return block in self.blocks

    def text(self, block: str, steps: Mapping[str, Any] | None = None) -> str:
        return self.blocks[block]

    def place(self, block: str, near: str = "") -> str:
        item = re.escape(block.partition("_")[2].partition(".")[0])
        source = decode(self.source.read_bytes())
        found = re.search(rf"""id *= *["']{item}["']""", source)
        return f"{self.source}:{len(source[: found.end() if found else 1].splitlines())}"
