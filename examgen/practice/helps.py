"""Help with one part, in steps: a hint, the method, other numbers, and only then the answer."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from examgen.grading.marks import free_choices
from examgen.language import ExamgenError, Lang
from examgen.practice.rounds import Round
from examgen.questions.names import names_of
from examgen.questions.problem import Part, PartChoice, Problem
from examgen.questions.screening import MOST_DRAWS, NoneAlike, draw_like, draw_problem
from examgen.questions.steps import AuthorError
from examgen.rendering.document import Document, parse
from examgen.rendering.view_parts import WorkedStep
from examgen.rendering.views import ProblemView
from examgen.sheets.sheet import store_problem

ANSWER = "answer"
_TRIES_FOR_OTHER_NUMBERS = 12
_TELLING_LENGTH = 5  # a shorter answer turns up in a working by chance


class Example(NamedTuple):
    statement: Document
    steps: list[WorkedStep]


class Help:
    def __init__(self, round: Round, label: str, lang: Lang) -> None:
        self.round, self.problem, self.part, self.lang = (
            round,
            round.problem,
            round.part(label),
            lang,
        )
        self.view = ProblemView(self.problem, lang)
        has_numbers = self.problem.question.has_numbers
        about = names_of(self.problem.question).step(self.part.step).about
        self.method = parse(about.text[lang]) if has_numbers else []
        self.free = ["hint", *["method"] * bool(self.method), *["example"] * has_numbers]

    @property
    def shown(self) -> list[str]:
        fact = self.round.parts[self.part.label]
        return self.free[: fact.helps] + [ANSWER] * bool(fact.steps_shown)

    @property
    def next(self) -> str | None:
        if ANSWER in self.shown or self.part.label in self.round.committed:
            return None
        return [*self.free, ANSWER][len(self.shown)]

    def open(self, stage: str) -> None:
        """Only the next step opens, so that a double click skips none."""
        if stage != self.next:
            return
        if stage == ANSWER:
            self.round.open_answer(self.part.label, self.exposed)
        else:
            self.round.change(self.part.label, helps=len(self.shown) + 1)

    @property
    def hint(self) -> Document:
        return self.view.hint(self.part.step)

    @cached_property
    def example(self) -> Example | None:
        """The same every time, and where it can be with none of this problem's answers."""
        best: tuple[int, Problem] | None = None
        history = self.round.history
        for other in self._others():
            if history.withheld.bars(store_problem(other), history.bank):
                continue
            shared = sum(self._gives_away(other, part) for part in self.problem.parts)
            if other.given != self.problem.given and (best is None or shared < best[0]):
                best = shared, other
            if best and not best[0]:
                break
        if best is None:
            return None
        view, needed = ProblemView(best[1], self.lang), self.problem.steps[self.part.step].ancestors
        steps = [step for step in view.worked if step.name in {*needed, self.part.step}]
        return Example(view.statement, steps)

    def _others(self) -> Iterator[Problem]:
        """Of this problem's size; but an example of another size is better than none."""
        problem, seeds = (
            self.problem,
            [f"example/{self.round.id}/{n}" for n in range(_TRIES_FOR_OTHER_NUMBERS)],
        )
        try:
            yield from (draw_like(problem, seed, MOST_DRAWS) for seed in seeds)
        except NoneAlike:
            choice = PartChoice(tuple(part.step for part in problem.parts))
            with suppress(ExamgenError):
                for seed in seeds:
                    yield draw_problem(problem.question, seed, problem.level, choice=choice)

    def _gives_away(self, other: Problem, part: Part) -> bool:
        # A class or choice that was sure to differ would be given away as well.
        key = self.problem.key[part.step]
        return not part.kind.is_guessable(key) and part.kind.same(other.key[part.step], key)

    @cached_property
    def working(self) -> list[WorkedStep]:
        """With the unasked steps that lead up to it. Figures wait, since they show later answers."""
        steps, asked = self.problem.steps, {part.step for part in self.problem.parts}
        ancestors = steps[self.part.step].ancestors
        earlier = set[str]().union(*(steps[name].ancestors for name in ancestors & asked))
        shown = (ancestors - asked - earlier) | {self.part.step}
        chosen = free_choices(self.round.marks(self.round.checked).values(), self.problem)
        return [
            step if steps[step.name].by_hand else replace(step, figures=[])
            for step in ProblemView(self.problem, self.lang, chosen=chosen).worked
            if step.name in shown
        ]

    @cached_property
    def exposed(self) -> list[str]:
        """The parts whose answers that working shows."""
        if not self.problem.question.has_numbers:
            # A derivation's working goes on to its result.
            return [
                part.label
                for part in self.problem.parts
                if self.part.step in (part.step, part.step.partition(".")[0])
            ]
        if self.part.kind.by_hand:  # there is no telling what can be read off a figure
            return [part.label for part in self.problem.parts]
        names, ancestors = (
            [s.name for s in self.working],
            self.problem.steps[self.part.step].ancestors,
        )
        text = " ".join(map(self.view.work_text, names))

        def is_shown(part: Part) -> bool:
            latex = part.kind.latex(self.problem.key[part.step])
            whole = re.search(rf"(?<![\d.]){re.escape(latex)}(?!\d)", text)
            is_quoted = len(latex) >= _TELLING_LENGTH and bool(whole)
            return is_quoted or any(self._refers(name, part.step) for name in names)

        return [
            part.label
            for part in self.problem.parts
            if part == self.part or part.step in ancestors or is_shown(part)
        ]

    def _refers(self, step: str, other: str) -> bool:
        """A working refers to a step if it cannot be written without it."""
        without = {name: value for name, value in self.problem.values.items() if name != other}
        try:
            self.problem.question.wording(self.problem.given, self.lang).text(
                f"work_{step}", without
            )
        except AuthorError:
            return True
        return False
