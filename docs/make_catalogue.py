"""Writes docs/catalogue.md from the bank: python docs/make_catalogue.py"""

from collections import Counter
from pathlib import Path

import msgspec

from examgen.questions.bank import open_bank
from examgen.questions.items import TYPES
from examgen.questions.names import names_of
from examgen.questions.topics import TOPICS
from examgen.rendering.given_views import plain_words

PAGE = Path(__file__).with_name("catalogue.md")
INTRODUCTION = """\
# Catalogue

For anyone choosing questions. Generated from the bank by `python docs/make_catalogue.py`.
Minutes are for levels 1, 2 and 3 in
turn. Givens in brackets are optional, and those that only pick a story are left out.
`examgen solve ID --givens` describes each, and `--example` shows their form.

A pool lists its items by type. A step marked "drawing" is asked only where exam.toml sets
`drawing = true` or names it in `parts`, and at a level whose variants can be drawn on a plane.

A question marked † lies beyond the course notes, as do the topics `trees` and `sequences`. A bare
`generate` leaves those out, and so can a student in practice.

The questions and items are model-written. [Figures](figures.md#the-bank) says how they were checked;
read an item before you set it in an exam.
"""


def entry(code, named):
    return f"{code} {plain_words(named.name, 'en')}".replace("|", r"\|")


def row(question, is_pool, is_beyond):
    title = f"{question.title.en}{' †' * is_beyond}<br>{question.title.zh}"
    minutes = ", ".join(str(question.minutes.get(level, "–")) for level in (1, 2, 3))
    if is_pool:
        counts = Counter(item.type for item in question.live)
        items = "<br>".join(f"{counts[type]} `{type}`" for type in TYPES if counts[type])
        return f"| `{question.id}` | {title} | {minutes} | | {items} |"
    names = names_of(question)
    givens = "<br>".join(
        entry(f"`{f.name}`" if f.required else f"[`{f.name}`]", names.given(f.name))
        for f in msgspec.structs.fields(question.given)
        if not names.given(f.name).story
    )
    steps = "<br>".join(
        entry(f"`{name}`", names.step(name)) + " (drawing)" * step.by_hand
        for name, step in question.steps.items()
        if step.kind
    )
    return f"| `{question.id}` | {title} | {minutes} | {givens} | {steps} |"


def catalogue():
    bank, lines = open_bank(), [INTRODUCTION]
    for topic in bank.topics:
        lines += [
            f"## {TOPICS[topic].en} (`{topic}`)\n",
            "| Id | Title | Minutes | Givens | Steps or items |\n|---|---|---|---|---|",
            *(
                row(bank[id], bank.is_pool(id), bank.is_beyond_notes(id))
                for id in bank.ids_in(topic)
            ),
            "",
        ]
    return "\n".join(lines)


if __name__ == "__main__":
    PAGE.write_text(catalogue(), encoding="utf-8", newline="\n")
