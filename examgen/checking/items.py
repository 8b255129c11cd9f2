"""Faults in a pool as a whole, which no one draw need show."""

import re
from collections.abc import Iterator
from random import Random

from examgen.checking.guessing import MOST_EDGE, edges
from examgen.checking.key_checks import marking_faults
from examgen.checking.text import text_faults
from examgen.files.quoting import is_mangled
from examgen.language import LANGUAGES, ExamgenError
from examgen.questions.bank import Bank
from examgen.questions.item_parts import BLANK
from examgen.questions.items import Item, Line, Option, Words
from examgen.questions.option_letters import labels, names_options
from examgen.questions.pools import Pool
from examgen.questions.problem import Problem
from examgen.questions.question import Question


def pool_faults(pool: Question, bank: Bank) -> Iterator[str]:
    if not isinstance(pool, Pool):
        return
    for trick, edge in edges(pool.live).items():
        if edge > MOST_EDGE:
            yield f"{pool.source}: answering {trick} beats chance by {100 * edge:.0f} points. Reword some items"
    for item in pool.live:
        for name in item.clashes:
            if not _exists(name, pool, bank):
                yield f"{pool.place('ask_' + item.id)}: `{name}` in `clashes` is no item or question"
        yield from (f"{pool.place('ask_' + item.id)}: {fault}" for fault in _writing_faults(item))
        for as_proof in (False, True) if item.lines else (False,):
            problem = Problem.asked(
                pool, pool.printing(Random(0), [item], as_proof), pool.levels[0]
            )
            try:
                yield from marking_faults(problem, with_wrong_answers=False)
                yield from (fault for lang in LANGUAGES for fault in text_faults(problem, lang))
            except ExamgenError as error:
                yield str(error)


def _writing_faults(item: Item) -> Iterator[str]:
    owned: list[Option | Line] = [*item.options, *item.lines]
    words = [
        item,
        item.why,
        item.hint,
        item.answer,
        item.result,
        *item.rubric,
        *owned,
        *(o.why for o in owned),
    ]
    if any(is_mangled(w.en) or is_mangled(w.zh) for w in words if isinstance(w, Words)):
        yield "it has LaTeX in double quotes, which TOML damages. Write it in 'single quotes'"
    for lang in LANGUAGES:
        options = [" ".join(o.text[lang].split()) for o in owned if not o.retired]
        if len(set(options)) < len(options):
            yield "two of its options or lines read the same"
        if "A" in (pasted := labels(options)) and sum(map(bool, pasted)) > 1:
            yield "its options or lines start with letters of their own. Delete the letters"
        if item.accept and len(BLANK.findall(item.text[lang])) > 1:
            yield "it has several blanks, but takes one answer"
    if joined := [
        term
        for term in item.accept
        if re.search(r"[,，、;；]\s*[^\W\d]", term) and "$" not in term and "(" not in term
    ]:
        yield f"“{joined[0]}” in `accept` looks like several terms. Give each its own quotes"
    retired = [option.retired for option in item.options]
    if retired != sorted(retired) and names_options(item):
        yield (
            "it names options by letter, but a retired option shifts the letters. "
            "Move that option to the end, and mend the letters"
        )
    if item.lines and not any(line.after for line in item.lines):
        yield "no line has `after`, so any order would be right"


def _exists(name: str, pool: Pool, bank: Bank) -> bool:
    id, _, item = name.rpartition("/")
    if not id:
        return name in pool.items or (name in bank.entries and not bank.is_pool(name))
    return id in bank.entries and isinstance(other := bank[id], Pool) and item in other.items
