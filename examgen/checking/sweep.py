"""`examgen check`: sweeps a question over seeds, levels and languages."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from examgen.checking.drawing import require_repeatable
from examgen.checking.key_checks import marking_faults
from examgen.checking.patience import Endless, time_limited
from examgen.checking.text import text_faults
from examgen.language import LANGUAGES, ExamgenError
from examgen.questions.problem import Problem
from examgen.questions.question import Question
from examgen.rendering import pages
from examgen.rendering.paper import Paper
from examgen.rendering.results import solution_text
from examgen.rendering.views import ProblemView
from examgen.sheets.papers import first_problem
from examgen.sheets.sheet import Sheet

MOST_FAULTS = 3
# Variety cannot be judged on a handful of draws, however few seeds were asked for.
FEWEST_DRAWS = 100
MOST_DRAWS_FOR_A_MISTAKE = 500
_SEEDS_A_PROBE = 10
SEEDS_A_PAGE = 50
SMALLEST_POOL = 4660  # gives 900 distinct variants in 1,000 draws
COMMONEST_SHARE = 0.7
ITEMS_TO_GUESS_FROM = 6


class Fault(NamedTuple):
    question: str
    level: int
    seed: int
    what: str
    folder: str = ""  # to be named after --questions

    def __str__(self) -> str:
        if not self.level:
            return self.what  # no one variant is to blame
        folder = f' --questions "{self.folder}"' if self.folder else ""
        return (
            f"{self.question}, level {self.level}, seed {self.seed}: {self.what}\n"
            f"  see it: examgen generate {self.question} --level {self.level} --seed {self.seed}{folder}"
        )


def sweep(question: Question, seeds: int, first_seed: int = 0) -> list[Fault]:
    try:
        if question.is_own:
            question.require_returns()
    except ExamgenError as error:
        return [Fault(question.id, 0, 0, str(error))]
    faults: list[Fault] = []
    unseen = {(step.name, m.name) for step in question.steps.values() for m in step.mistakes}
    folder = str(question.folders[0].parent) if question.is_own else ""
    for level in question.levels:
        found, variety = dict[str, Fault](), _Variety(question)
        for count in range(max(seeds, FEWEST_DRAWS)):
            seed = first_seed + count
            try:
                with time_limited(question.id, question.folders[-1]), question.blaming_author():
                    problem = first_problem(question, seed, level)
                    if question.is_own or not count:
                        require_repeatable(problem, first_problem(question, seed, level))
                    variety.add(problem)
                    unseen -= _shown(problem) if unseen else set()
                    for what in _variant_faults(problem, count) if count < seeds else ():
                        found.setdefault(_sort_of(what), Fault(question.id, level, seed, what))
            except Endless as error:  # it would be waited for again at each level
                return [Fault(question.id, level, seed, str(error), folder)]
            except ExamgenError as error:
                found[""] = Fault(question.id, level, seed, str(error))
            if "" in found or len(found) >= MOST_FAULTS:
                break
        else:
            faults += [Fault(question.id, level, first_seed, what) for what in variety.faults()]
        faults += found.values()
    # One fault shows at every level, and is told once.
    distinct = {
        _sort_of(fault.what): fault
        for fault in reversed(faults or list(_unseen_faults(question, unseen)))
    }
    return [fault._replace(folder=folder) for fault in reversed(distinct.values())]


def _sort_of(fault: str) -> str:
    """The same for one fault on any variant."""
    return re.sub(r"[-\d./]+|\(….*| It was reached from.*", "", fault)


def _shown(problem: Problem) -> set[tuple[str, str]]:
    return {(part.step, name) for part in problem.parts for name in problem.mistaken_values(part)}


def _unseen_faults(question: Question, unseen: set[tuple[str, str]]) -> Iterator[Fault]:
    for seed in range(MOST_DRAWS_FOR_A_MISTAKE):
        for level in question.levels if unseen else ():
            try:
                with time_limited(question.id, question.folders[-1]), question.blaming_author():
                    unseen -= _shown(first_problem(question, seed, level))
            except ExamgenError as error:
                yield Fault(question.id, level, seed, str(error))
                return
    for step, name in sorted(unseen):
        place = next(m.place for m in question.steps[step].mistakes if m.name == name)
        what = (
            f"{place}: the mistake `{name}` never shows: it always equals the key or another "
            "mistake, or its step is never asked"
        )
        yield Fault(question.id, question.levels[0], 0, what)


def _variant_faults(problem: Problem, count: int) -> Iterator[str]:
    if not problem.parts:
        yield "no step is asked at this level"
    # First, since marking renders text too, and would blame a broken block on each answer.
    text = [fault for lang in LANGUAGES for fault in text_faults(problem, lang)]
    # Wrong answers are slow to mark, and what they break hardly depends on the variant.
    yield from marking_faults(problem, count < _SEEDS_A_PROBE or count % _SEEDS_A_PROBE == 0)
    yield from text
    if not text and count % SEEDS_A_PAGE == 0:
        yield from _page_faults(problem)


def _page_faults(problem: Problem) -> Iterator[str]:
    """Sets the whole pages, which is slow, and the worked solution of every step."""
    from typst import TypstError

    from examgen.rendering.typst_compiler import compile_pdf
    from examgen.rendering.typst_worksheet import key_source, sheet_source

    sources = []
    for lang in LANGUAGES:
        paper = Paper(Sheet([problem], lang))
        pages.handouts(paper)
        pages.key(paper)
        sources += [sheet_source(paper), key_source(paper)]
        unasked = Problem(problem.question, problem.given)
        yield from text_faults(unasked, lang)
        solution_text(ProblemView(unasked, lang))
    try:
        compile_pdf(sources, problem.question.id, strict=True)
    except TypstError as error:
        yield f"{problem.question.folders[0]}: the PDF cannot be set: {error}"


class _Variety:
    """Whether a level's variants differ enough, and its discrete answers resist guessing."""

    def __init__(self, question: Question) -> None:
        self.pool = min(question.variants or SMALLEST_POOL, SMALLEST_POOL)
        # A term is the same whenever its item comes, and so is all of a one-item pool.
        self.is_varied = question.has_numbers or self.pool > ITEMS_TO_GUESS_FROM
        self.givens: list[object] = []
        self.answers: dict[str, Counter[str]] = {}

    def add(self, problem: Problem) -> None:
        self.givens.append(problem.given)
        for label, step, kind, _ in problem.parts:
            if kind.discrete and not kind.by_hand and self.is_varied:
                name = f"`{step}`" if step in problem.question.steps else f"part {label}"
                self.answers.setdefault(name, Counter())[kind.text(problem.key[step])] += 1

    def faults(self) -> Iterator[str]:
        draws = self.givens[:1000]
        repeats = len(draws) - self.pool * (1 - (1 - 1 / self.pool) ** len(draws))
        exact_rule = len(draws) == 1000 and self.pool == SMALLEST_POOL
        allowed = 100 if exact_rule else repeats + 3 * math.sqrt(repeats) + 1
        if len(draws) - len(set(draws)) > allowed:
            yield (
                f"too few distinct variants: {len(set(draws))} in {len(draws)} draws. "
                "Widen the draw, or declare the pool with Question(variants=…)"
            )
        # A small sample of a fair answer strays over the limit by chance.
        margin = 0 if len(self.givens) >= 1000 else 1 / math.sqrt(len(self.givens))
        for name, counts in self.answers.items():
            value, count = counts.most_common(1)[0]
            if count > (COMMONEST_SHARE + margin / 2) * len(self.givens):
                yield f"{name} can be guessed: it is {value} in {count / len(self.givens):.0%} of variants"
