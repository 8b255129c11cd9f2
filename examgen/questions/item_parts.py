"""Turns an item, with its options or lines in their printed order, into steps and their text."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from string import ascii_uppercase
from typing import Any, NamedTuple

from examgen.answers.kinds import Choice, Kind, Order, Term, Written
from examgen.answers.kinds.written import BY_HAND
from examgen.language import LANGUAGES, Lang, Text
from examgen.patterns import lazy_pattern
from examgen.questions.items import Criterion, Item, Line, Option, Words
from examgen.questions.steps import Mistake, Step

BLANK = lazy_pattern(r"_{3,}|＿{2,}")
_HINTS = {
    "options": Text(
        "Recall the definition of each term, then rule out what conflicts with it.",
        "先回想各术语的定义，再排除与定义不符的说法。",
    ),
    "blank": Text("Recall the name that the course gives this.", "回想课程中对应的术语。"),
    "written": Text("Start from the definitions.", "从定义出发。"),
}
_NOT_IT = Text("See the working.", "请参看解答。")
_ALSO = Text("Also accepted: {terms}.", "也可写作：{terms}。")
_FALSE_LINES = Text("False lines:", "不成立的行：")


class ItemPart(NamedTuple):
    name: str
    kind: Kind
    key: Any
    blocks: dict[str, Text]  # by the first word of the block's name: ask, hint, work and so on
    points: float = 1
    mistakes: Mapping[str, tuple[Any, Text]] = {}  # a wrong answer, and why it is wrong

    def step(self, levels: Sequence[int]) -> Step:
        step = Step(_giving(self.name, self.key), {}, (), self.kind, self.points, levels)
        step.mistakes = [Mistake(_giving(n, value), ()) for n, (value, _) in self.mistakes.items()]
        return step

    def texts(self) -> dict[str, Text]:
        advice = {f"mistake_{name}": why for name, (_, why) in self.mistakes.items()}
        return {f"{block}_{self.name}": text for block, text in self.blocks.items()} | advice


def _giving(name: str, value: Any) -> Callable[[], Any]:
    def give() -> Any:
        return value

    give.__name__ = name
    return give


def item_parts(item: Item, printed: Sequence[str]) -> list[ItemPart] | None:
    """`printed` has the ids of its options or lines. None if the item cannot be printed so."""
    known: Mapping[str, object] = item.choices or {line.id: line for line in item.lines}
    if not set(printed) <= known.keys() or len(set(printed)) < len(printed):
        return None
    if item.choices:
        options = dict(zip(ascii_uppercase, (item.choices[id] for id in printed), strict=False))
        is_whole = 2 <= len(options) <= 8 and any(option.correct for option in options.values())
        return [_choice(item, options)] if is_whole else None
    if item.accept:
        return [_blank(item)]
    if isinstance(item.answer, Words):
        return [_written(item, item.answer.text, item.rubric)]
    return list(_derivation(item, printed))


def _common(item: Item, sort: str) -> dict[str, Text]:
    return {"ask": item.text, "hint": item.hint.text if item.hint else _HINTS[sort]}


def _joined(texts: Sequence[Text], between: str = "\n") -> Text:
    return Text(between.join(t.en for t in texts), between.join(t.zh for t in texts))


def _a_line_each(texts: Sequence[Text]) -> Text:
    return _joined([Text(" ".join(t.en.split()), " ".join(t.zh.split())) for t in texts])


def _explained(letter: str, why: Text) -> Text:
    return Text(f"- **{letter}**: ", f"- **{letter}**：") + _a_line_each([why])


def _about(letter: str, option: Option) -> Text:
    said = (
        Text("A right option is missing. ", "有正确选项漏选。")
        if option.correct
        else Text("{x} is not right. ", "不应选 {x}。")
    )
    return said.format(x=letter)


def _choice(item: Item, options: dict[str, Option]) -> ItemPart:
    kind = Choice(len(options), several=item.type == "multiple", truth=item.type == "true-false")
    key = "".join(letter for letter, option in options.items() if option.correct)
    right_first = sorted(options.items(), key=lambda pair: not pair[1].correct)
    reasons = [_explained(letter, option.why.text) for letter, option in right_first if option.why]
    blocks = _common(item, "options") | {
        "options": _a_line_each([option.text for option in options.values()]),
        "work": item.why.text if item.why else _joined(reasons),
    }
    mistakes = {
        f"{item.id}.{option.id}": (
            kind.tidy(set(key) ^ {letter}) if kind.several else letter,
            (_about(letter, option) if kind.several else Text())
            + (option.why.text if option.why else _NOT_IT),
        )
        for letter, option in options.items()
        if kind.several or not option.correct
    }
    return ItemPart(item.id, kind, key, blocks, mistakes=mistakes)


def _blank(item: Item) -> ItemPart:
    blocks = _common(item, "blank")
    blocks["ask"] = Text(
        *(t if BLANK.search(t) else f"{t} ____" for t in (item.text.en, item.text.zh))
    )
    kind = Term(item.accept, item.reject)
    also = Text(*(_also_accepted(kind, lang) for lang in LANGUAGES))
    blocks["work"] = _joined([item.why.text, also] if item.why else [also], "\n\n")
    return ItemPart(item.id, kind, item.accept[0], blocks)


def _also_accepted(kind: Term, lang: Lang) -> str:
    terms = [re.sub(r"[\\`*_$!|]", r"\\\g<0>", term) for term in kind.synonyms(lang)]
    return (
        _ALSO[lang].format(terms=Text("; ", "；")[lang].join(terms)) if terms else " "
    )  # not the other language's


def _written(item: Item, answer: Text, rubric: Sequence[Criterion]) -> ItemPart:
    blocks = _common(item, "written") | {
        "work": answer,
        "rubric": _a_line_each([line.text for line in rubric]),
    }
    weights = [line.points for line in rubric]
    return ItemPart(item.id, Written(weights), BY_HAND, blocks, sum(weights) or 5)


def _derivation(item: Item, printed: Sequence[str]) -> Iterator[ItemPart]:
    """With no lines printed it is a proof to write out, and its result is the rubric's last line."""
    result, why = item.result, item.why.text if item.why else Text()
    key = result.kind.read(result.formula) if result else None
    equation = f"${result.symbol} = {result.kind.latex(key)}$" if result else ""
    if not printed:
        ending = [Criterion(en=equation, points=result.points)] if result else []
        yield _written(
            item, why, [*(line for line in item.true_lines() if not line.retired), *ending]
        )
        return
    letters, lines = (
        dict(zip(printed, ascii_uppercase, strict=False)),
        {n.id: n for n in item.lines},
    )
    true = [line for line in item.true_lines() if line.id in letters]
    needs = {letters[n.id]: [letters[id] for id in n.after if id in letters] for n in true}
    kind = Order("".join(letters.values()), needs, [line.points for line in true])
    blocks = _common(item, "written") | {
        "options": _a_line_each([lines[id].text for id in printed]),
        "rubric": _a_line_each([Text(f"**{letters[line.id]}** ") + line.text for line in true]),
        "work": _joined([why, _why_false({letters[id]: lines[id] for id in printed})], "\n\n"),
    }
    yield ItemPart(item.id, kind, tuple(needs), blocks, sum(kind.rubric))
    if result:
        ask = (
            result.text
            if result.text.en
            else Text("Give ${it}$.", "写出 ${it}$。").format(it=result.symbol)
        )
        hint = Text("Carry the last line through.", "把最后一步算到底。")
        blocks = {"ask": ask, "hint": hint, "work": Text(equation)}
        yield ItemPart(f"{item.id}.result", result.kind, key, blocks, result.points)


def _why_false(lines: Mapping[str, Line]) -> Text:
    reasons = [
        _explained(
            letter,
            line.text
            + (Text(" (", "（") + line.why.text + Text(")", "）") if line.why else Text()),
        )
        for letter, line in lines.items()
        if line.false
    ]
    return _joined([_FALSE_LINES, _joined(reasons)], "\n\n") if reasons else Text()
