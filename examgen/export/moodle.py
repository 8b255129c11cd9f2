"""Draws the variants of a question, and writes each as Moodle's cloze and essay questions."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from examgen.export.cloze import Cloze, write_cloze
from examgen.export.elements import cloze_xml, essay_xml
from examgen.export.essays import write_essay
from examgen.export.gaps import Inexpressible, gaps_for, stages
from examgen.export.hands import hands
from examgen.language import Lang, Text
from examgen.questions.bank import Bank
from examgen.questions.items import TYPES
from examgen.questions.pools import Drawn, Pool
from examgen.questions.problem import Part, Problem
from examgen.questions.question import Question
from examgen.questions.screening import draw_problem

_PROBES = 12
_DRAWS_A_VARIANT = 60
_NO_PARTS = Text("none of its parts can be asked", "各问都无法导出")
_DRAWINGS, _WRITTEN = Text("Drawings", "作图题"), TYPES["short-answer"].title


class Variant(NamedTuple):
    id: str
    number: int
    items: Drawn | None = None  # a pool's, which are dealt beforehand


class WrittenVariant(NamedTuple):
    """One Moodle question."""

    subcategory: str
    xml: bytes


class LeftOut(NamedTuple):
    question: str
    step: str  # empty for a whole variant
    why: Text


def parts_left_out(question: Question, level: int) -> list[LeftOut]:
    """The parts that fail on every variant tried. It stops as soon as each has worked once."""
    if isinstance(question, Pool):
        # Of all that items ask, only a derivation's formula can fail.
        printed = [question.printing(Random(0), [item]) for item in question.live if item.result]
        problems = [Problem.asked(question, given, level) for given in printed]
        faults = [(part, _fault(problem, part)) for problem in problems for part in problem.parts]
        return [LeftOut(question.id, part.step, why) for part, why in faults if why]
    failing: dict[str, Text] | None = None
    for probe in range(_PROBES):
        problem = draw_problem(question, f"probe/{probe}", level)
        found = {
            p.step: why
            for p in problem.parts
            if (failing is None or p.step in failing) and (why := _fault(problem, p))
        }
        if not (failing := found):
            break
    return [LeftOut(question.id, step, why) for step, why in (failing or {}).items()]


def _fault(problem: Problem, part: Part) -> Text | None:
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

    def variants(self, id: str, copies: int) -> list[Variant]:
        pool = self.bank[id]
        if not isinstance(pool, Pool):
            return [Variant(id, number) for number in range(1, copies + 1)]
        dealt = hands(pool, pool.nearest_level(self.level), copies, Random(f"{self.seed}/{id}"))
        return [Variant(id, number, items) for number, items in enumerate(dealt, 1)]

    def problem_and_cloze(self, variant: Variant) -> tuple[Problem, Cloze | None] | LeftOut:
        question, why = self.bank[variant.id], Text()
        steps = {entry.step for entry in self.left_out if entry.question == variant.id}
        level = question.nearest_level(self.level)
        for attempt in range(_DRAWS_A_VARIANT):
            seed = f"{self.seed}/{variant.number}/{attempt}"
            problem = (
                Problem.asked(question, variant.items, level)
                if variant.items
                else draw_problem(question, seed, level)
            )
            if all(part.step in steps for part in problem.parts):
                return LeftOut(variant.id, "", _NO_PARTS)
            try:
                return problem, write_cloze(problem, self.lang, steps, Random(seed))
            except Inexpressible as inexpressible:
                why = inexpressible.why
        return LeftOut(variant.id, "", why)

    def __call__(self, variant: Variant) -> list[WrittenVariant] | LeftOut:
        written = self.problem_and_cloze(variant)
        return written if isinstance(written, LeftOut) else list(self._entries(variant, *written))

    def _entries(
        self, variant: Variant, problem: Problem, cloze: Cloze | None
    ) -> Iterator[WrittenVariant]:
        """What is unlike the rest goes in a subcategory, so that a random draw stays fair."""
        question, name, apart = problem.question, f"{variant.id} {variant.number:03}", Text()
        if (
            isinstance(question, Pool)
            and (item := question.items_in(problem.given)[0][0]).facts.by_hand
        ):
            name = f"{variant.id} {item.id}"
            apart = item.facts.title if len(question.types) > 1 else apart
        if cloze:
            yield WrittenVariant(apart[self.lang], cloze_xml(name, cloze))
        for part in [part for part in problem.parts if part.kind.by_hand]:
            essay = write_essay(problem, part, self.lang)
            if len(problem.parts) > 1:
                sort = _DRAWINGS if essay.is_drawing else _WRITTEN
                yield WrittenVariant(
                    f"{sort[self.lang]} ({part.letters})",
                    essay_xml(f"{name} ({part.letters})", essay),
                )
            else:
                yield WrittenVariant(apart[self.lang], essay_xml(name, essay))
