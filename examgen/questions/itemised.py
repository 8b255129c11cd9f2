"""Questions whose parts are items: a pool's, or the one that an instructor wrote in exam.toml."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from examgen.language import ExamgenError, Lang, Text
from examgen.patterns import lazy_pattern
from examgen.questions.givens import Given
from examgen.questions.images import with_images
from examgen.questions.item_parts import ItemPart, item_parts
from examgen.questions.items import Item
from examgen.questions.printed import MATH
from examgen.questions.question import Question
from examgen.questions.steps import Step
from examgen.questions.topics import OWN_TOPIC

_BRACKETED_MATH = lazy_pattern(
    rf"{MATH.pattern}|(?<!\\)\\\((.+?)\\\)|(?<!\\)\\\[(.+?)\\\]", re.DOTALL
)
OWN_ITEM = "own-item"
_STATEMENTS = {
    "choice": Text("Choose one answer for each.", "下列各小题只有一个正确答案。"),
    "multiple": Text(
        "Each has two or more right options. Choose them all, and no other.",
        "下列各小题至少有两个正确选项，多选、少选或错选均不得分。",
    ),
    "true-false": Text("Say whether each is true or false.", "判断下列说法的正误。"),
    "blank": Text("Fill each blank with a term.", "在空白处填入恰当的术语。"),
    "short-answer": Text("Answer briefly.", "简要回答下列问题。"),
    "derivation": Text("Justify each step.", "写出必要的推导步骤。"),
}
_MIXED = Text("Answer each of these.", "完成下列各小题。")
# Among items of other types, these say what they are.
_LEADS = {
    "true-false": Text("True or false? ", "判断正误："),
    "multiple": Text("(Choose all that apply.) ", "（多选）"),
}


class Itemised(Question):
    has_numbers = False

    def items_in(self, given: Given) -> list[tuple[Item, Sequence[str]]]:
        """Each item, with the ids of its options or lines as printed."""
        raise NotImplementedError

    def image(self, name: str) -> bytes:
        raise NotImplementedError

    def place(self, block: str) -> str:
        raise NotImplementedError

    def statement(self, types: set[str]) -> Text:
        sorts = {"choice"} if types == {"choice", "true-false"} else types
        return _STATEMENTS[min(sorts)] if len(sorts) == 1 else _MIXED

    def _parts(self, given: Given) -> list[tuple[Item, ItemPart]]:
        found = []
        for item, printed in self.items_in(given):
            if (parts := item_parts(item, printed)) is None:
                raise self.lacking([item.id, *printed])
            found += [(item, part) for part in parts]
        return found

    def lacking(self, ids: Sequence[str]) -> ExamgenError:
        return ExamgenError(
            "{id} has no item with these ids: {ids}. Items and options must be retired, never deleted.",
            "{id} 中没有这样的小题：{ids}。小题和选项只能停用（retired），不能删除。",
            id=self.id,
            ids=" ".join(ids),
        )

    def type_of(self, given: Given) -> str:
        types = {str(item.type) for item, _ in self.items_in(given)}
        return types.pop() if len(types) == 1 else ""

    def minutes_for(self, given: Given, level: int) -> int:
        return sum(item.facts.minutes for item, _ in self.items_in(given))

    def steps_for(self, given: Given) -> Mapping[str, Step]:
        return {part.name: part.step(self.levels) for _, part in self._parts(given)}

    def wording(self, given: Given, lang: Lang) -> "ItemWording":
        parts = self._parts(given)
        types = {str(item.type) for item, _ in parts}
        blocks = {"statement": self.statement(types)}
        for item, part in parts:
            blocks |= part.texts()
            if len(types) > 1 and item.type in _LEADS:
                blocks[f"ask_{part.name}"] = _LEADS[item.type] + item.text
        return ItemWording(
            {name: text[lang] for name, text in blocks.items()}, self.image, self.place
        )


def in_dollars(text: str) -> str:
    r"""LaTeX's own \( \) and \[ \] as the $ signs that the rest of examgen reads."""
    return _BRACKETED_MATH.sub(
        lambda found: f"${found[3]}$" if found[3] else f"$${found[4]}$$" if found[4] else found[0],
        text,
    )


class ItemWording:
    def __init__(
        self, blocks: dict[str, str], image: Callable[[str], bytes], place: Callable[[str], str]
    ) -> None:
        self.blocks, self._image, self._place = blocks, image, place

    def has(self, block: str) -> bool:
        return block in self.blocks

    def text(self, block: str, steps: Mapping[str, Any] | None = None) -> str:
        try:
            return with_images(in_dollars(self.blocks[block]), self._image)
        except ExamgenError as error:
            raise error.within(self.place(block)) from None

    def place(self, block: str, near: str = "") -> str:
        return self._place(block)


class OwnGiven(Given):
    item: Item
    topic: str = OWN_TOPIC
    title: str = ""


class OwnItem(Itemised):
    """The record holds its whole text, and `images` by name, so nothing else need be kept."""

    id, topic = OWN_ITEM, OWN_TOPIC

    def __init__(self, images: Mapping[str, bytes]) -> None:
        super().__init__(Text(), OwnGiven, dict.fromkeys((1, 2, 3), 1))
        self.images, self.folders = images, []

    @property
    def is_own(self) -> bool:
        return True

    def items_in(self, given: Given) -> list[tuple[Item, Sequence[str]]]:
        assert isinstance(given, OwnGiven)
        return [(given.item, list(given.item.choices))]

    def title_for(self, given: Given) -> Text:
        assert isinstance(given, OwnGiven)
        is_written = given.item.facts.by_hand
        default = Text("Written answer", "解答题") if is_written else given.item.facts.title
        return Text(given.title) if given.title else default

    def topic_of(self, given: Given) -> str:
        assert isinstance(given, OwnGiven)
        return given.topic

    def minutes_for(self, given: Given, level: int) -> int:
        """About a minute a point, for want of anything better."""
        item = self.items_in(given)[0][0]
        return max(item.facts.minutes, round(sum(line.points for line in item.rubric)))

    def statement(self, types: set[str]) -> Text:
        return Text() if types == {"short-answer"} else super().statement(types)

    def image(self, name: str) -> bytes:
        if name not in self.images:
            raise ExamgenError("the record has no image “{n}”.", "记录中没有图片“{n}”。", n=name)
        return self.images[name]

    def place(self, block: str) -> str:
        return {"ask": "text", "work": "answer"}.get(word := block.partition("_")[0], word)
