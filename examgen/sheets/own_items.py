"""Makes an item of a problem that the instructor wrote out in exam.toml."""

import unicodedata
from collections.abc import Iterator
from string import ascii_lowercase

from examgen.answers.kinds import Choice
from examgen.language import ExamgenError, speaking
from examgen.patterns import lazy_pattern
from examgen.questions.item_parts import BLANK
from examgen.questions.items import Criterion, Item, Option, Words
from examgen.questions.option_letters import without_labels
from examgen.sheets.exam_file import Content

_PART_LINE = lazy_pattern(r"\n[ \t\u3000]*(?=[(（](?:[a-z]|\d\d?|[ivx]+)[)）]|[①-⑩])")


def own_item(content: Content, section_type: str) -> Item:
    """Its section tells its type; failing that, its options and the form of its answer do."""
    text, answer = _in_paragraphs(content.text), content.answer
    if not text.strip():
        raise ExamgenError("its `text` is empty.", "题目文字（text）为空。")
    if answer in (None, "", []) and not content.rubric:
        raise ExamgenError(
            "give its `answer`, or a `rubric`, for the marking scheme.",
            "请给出参考答案（answer）或评分标准（rubric）。",
        )
    if content.options or section_type in ("choice", "multiple"):
        item = _with_options(content, section_type)
    elif isinstance(answer, bool) or section_type == "true-false":
        with speaking("`answer`"):
            item = Item(id="own", en=text, answer=Choice(2, truth=True).read(str(answer)) == "A")
    elif isinstance(answer, list) or (section_type == "blank" and not content.rubric):
        terms = [str(term) for term in (answer if isinstance(answer, list) else [answer])]
        if len(BLANK.findall(text)) > 1 or not all(term.strip() for term in terms):
            raise ExamgenError(
                "an item has one blank, and `answer` lists the terms that may fill it. For several "
                "blanks, write several items, or give a `rubric` and mark it by hand.",
                "每道填空题只有一个空，answer 列出该空的各种正确写法。"
                "若有多个空，请分成几道题，或给出 rubric 改由人工评阅。",
            )
        item = Item(id="own", en=text, accept=terms)
    else:
        rubric = [Criterion(en=line.text, points=line.points) for line in content.rubric]
        if not all(line.en.strip() for line in rubric):
            raise ExamgenError("a line of its `rubric` has no text.", "有一条评分标准没有文字。")
        return Item(
            id="own",
            en=text,
            answer=Words(en="" if answer is None else _in_paragraphs(str(answer))),
            rubric=rubric,
        )
    if content.rubric:
        raise ExamgenError(
            "it is marked automatically, so it takes no `rubric`.", "本题自动评分，不能带 rubric。"
        )
    return item


def _in_paragraphs(text: str) -> str:
    """A line that starts with (a) or （1） is a part, and would otherwise run on from the last."""
    return _PART_LINE.sub("\n\n", text)


def _with_options(content: Content, section_type: str) -> Item:
    options = [unicodedata.normalize("NFC", option).strip() for option in content.options]
    if not 2 <= len(options) <= 8 or not all(options):
        raise ExamgenError("it needs 2 to 8 `options`.", "options 应有 2 至 8 个选项。")
    options = without_labels(options)
    typed = content.answer
    with speaking("`answer`"):
        right = Choice(len(options), several=True).read(
            " ".join(map(str, typed)) if isinstance(typed, list) else str(typed)
        )
    if section_type in ("choice", "multiple") and (len(right) > 1) != (section_type == "multiple"):
        raise ExamgenError(
            "`answer` must name one option in a choice section, and two or more in a multiple one.",
            "单项选择题的 answer 只能有一个选项，多项选择题的至少应有两个。",
        )
    return Item(
        id="own",
        en=content.text,
        type="multiple" if len(right) > 1 else "choice",
        options=[
            Option(id=letter, en=option, correct=letter.upper() in right)
            for letter, option in zip(ascii_lowercase, options, strict=False)
        ],
    )


def texts_of(item: Item) -> Iterator[str]:
    answers = [item.answer] if isinstance(item.answer, Words) else []
    return (words.en for words in (item, *item.options, *item.rubric, *answers))
