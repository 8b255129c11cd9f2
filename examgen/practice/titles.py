"""What the pages call a question and its parts."""

import re
from functools import lru_cache
from pathlib import Path

import msgspec

from examgen.files.reading import decode
from examgen.files.toml import parse_toml
from examgen.language import Lang, Text
from examgen.questions.bank import Bank
from examgen.questions.items import Words
from examgen.questions.names import names_of
from examgen.questions.problem import Part, Problem
from examgen.questions.question import Question
from examgen.rendering.view_parts import Blank

_FIRST_ITEM = re.compile(r"^\s*\[\[", re.MULTILINE)
_BY_FORM = {
    "options": Text("Choose one", "单项选择"),
    "truth": Text("True or false", "判断正误"),
    "term": Text("Fill in the blank", "填空"),
    "prose": Text("Short answer", "简答"),
    "sketch": Text("Drawing", "作图"),
    "ordering": Text("The derivation", "推导过程"),
}
_SEVERAL = Text("Choose several", "多项选择")
_RESULT = Text("The result", "推导结果")
_PART = Text("Part {n}", "第 {n} 小题")


def question_title(bank: Bank, id: str) -> Text:
    """A list of titles need not wait for every pool's items to be read."""
    return (bank.is_pool(id) and _title_above_items(bank.entries[id].source)) or bank[id].title


@lru_cache(maxsize=1024)
def _title_above_items(source: Path) -> Text | None:
    head = _FIRST_ITEM.split(decode(source.read_bytes()), maxsplit=1)[0]
    try:
        return msgspec.convert(parse_toml(head)["title"], Words).text
    except (ValueError, KeyError, msgspec.ValidationError):
        return None


def step_name(question: Question, step: str, lang: Lang) -> str:
    """Nothing for a step that has no name but the one in its code.

    Nor for an item, whose id may be its answer, and the name of a step in the same topic too.
    """
    named = names_of(question).steps.get(step) if question.has_numbers else None
    return named.name.text[lang] if named else ""


def part_name(problem: Problem, part: Part, blank: Blank, lang: Lang) -> str:
    if problem.question.has_numbers and not part.kind.by_hand:
        fallback = _PART.format(n=problem.parts.index(part) + 1)
    else:
        fallback = _SEVERAL if blank.several else _BY_FORM.get(blank.form, _RESULT)
    return step_name(problem.question, part.step, lang) or fallback[lang]
