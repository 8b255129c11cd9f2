"""Moodle XML: a category for each question, and in it a cloze question for each variant."""

import base64
from collections.abc import Iterable
from dataclasses import dataclass
from random import Random
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, tostring

from examgen.export.cloze import Cloze, write_cloze
from examgen.export.gaps import Inexpressible, gaps_for, stages
from examgen.language import Lang, Text
from examgen.questions.bank import Bank
from examgen.questions.problem import Part, Problem
from examgen.questions.question import Question
from examgen.questions.screening import draw_problem

_PROBES = 12
_DRAWS_A_VARIANT = 60
_GIVEN_AWAY = Text(
    "the rows of the table before it give its answer away", "前一问表格的行数已给出本问的答案"
)


class LeftOut(NamedTuple):
    question: str
    step: str  # empty for a whole variant
    why: Text


def parts_left_out(question: Question, level: int) -> list[LeftOut]:
    """The parts that fail on every variant tried. It stops as soon as each has worked once."""
    failing: dict[str, Text] | None = None
    for probe in range(_PROBES):
        problem = draw_problem(question, f"probe/{probe}", level)
        if question.steps_for(problem.given) is not question.steps:
            return []  # a pool's items are choices already
        found = {
            p.step: why
            for p in problem.parts
            if (failing is None or p.step in failing) and (why := _fault(problem, p))
        }
        if not (failing := found):
            break
    return [LeftOut(question.id, step, why) for step, why in (failing or {}).items()]


def _fault(problem: Problem, part: Part) -> Text | None:
    runs = [
        problem.key[name] for name in problem.steps[part.step].parents if problem.steps[name].cap
    ]
    if part.kind.is_count and problem.key[part.step] in map(len, runs):
        return _GIVEN_AWAY
    try:
        gaps_for(stages(problem)[part.step], part, Random(0))
    except Inexpressible as inexpressible:
        return inexpressible.why
    return None


@dataclass
class VariantWriter:
    bank: Bank
    lang: Lang
    level: int
    seed: str
    left_out: list[LeftOut]

    def problem_and_cloze(self, id: str, number: int) -> tuple[Problem, Cloze] | LeftOut:
        question, why = self.bank[id], Text()
        steps = {entry.step for entry in self.left_out if entry.question == id}
        for attempt in range(_DRAWS_A_VARIANT):
            seed = f"{self.seed}/{number}/{attempt}"
            problem = draw_problem(question, seed, question.nearest_level(self.level))
            if all(part.step in steps for part in problem.parts):
                return LeftOut(id, "", Text("none of its parts can be asked", "各问都无法导出"))
            try:
                return problem, write_cloze(problem, self.lang, steps, Random(seed))
            except Inexpressible as inexpressible:
                why = inexpressible.why
        return LeftOut(id, "", why)

    def __call__(self, job: tuple[str, int]) -> bytes | LeftOut:
        written = self.problem_and_cloze(*job)
        if isinstance(written, LeftOut):
            return written
        (id, number), (_, cloze) = job, written
        element = Element("question", type="cloze")
        SubElement(SubElement(element, "name"), "text").text = f"{id} {number:03}"
        _add_html(element, "questiontext", cloze.text, cloze.text_figures)
        _add_html(element, "generalfeedback", cloze.solution, cloze.solution_figures)
        return _bytes(element)


def _add_html(parent: Element, tag: str, html: str, figures: list[str]) -> None:
    element = SubElement(parent, tag, format="html")
    SubElement(element, "text").text = html
    for number, svg in enumerate(figures, 1):
        file = SubElement(element, "file", name=f"figure{number}.svg", path="/", encoding="base64")
        file.text = base64.b64encode(svg.encode()).decode()


def category(question: Question, lang: Lang) -> bytes:
    element = Element("question", type="category")
    # In a category's path, a slash of its own name is doubled.
    name = f"{question.title[lang]} ({question.id})".replace("/", "//")
    SubElement(SubElement(element, "category"), "text").text = f"$course$/top/examgen/{name}"
    return _bytes(element)


def _bytes(element: Element) -> bytes:
    return tostring(element, encoding="unicode").encode()


def quiz(questions: Iterable[bytes]) -> bytes:
    """Each question is serialised where it was made, so only the root is written here."""
    return b"\n".join(
        [b'<?xml version="1.0" encoding="UTF-8"?>', b"<quiz>", *questions, b"</quiz>\n"]
    )
