"""The worked solution of a problem, in the forms that its gaps ask for."""

from collections.abc import Collection
from functools import cached_property

from examgen.export.gaps import stages
from examgen.language import Lang
from examgen.questions.problem import Part, Problem
from examgen.questions.wording import Wording
from examgen.rendering.document import Document, Items, Math, Paragraph, Run
from examgen.rendering.paper import WORDS
from examgen.rendering.view_parts import WorkedStep, answer_latex, grouped_by_part, points_text
from examgen.rendering.views import ProblemView


def led_by(label: str, document: Document) -> Document:
    lead, first = Run(label, "strong"), document[0] if document else None
    if isinstance(first, Paragraph):
        return [Paragraph([lead, *first.inlines]), *document[1:]]
    return [Paragraph([lead]), *document]


def labelled(problem: Problem, part: Part, document: Document) -> Document:
    return led_by(f"({part.letters}) ", document) if len(problem.parts) > 1 else document


class _GapView(ProblemView):
    @cached_property
    def wording(self) -> Wording:
        return self.problem.wording_in_gaps(self.lang)


class Solution:
    def __init__(self, problem: Problem, lang: Lang) -> None:
        self.problem, self.lang, self.staged = problem, lang, stages(problem)
        self._views = {s: _GapView(s, lang) for s in dict.fromkeys(self.staged.values())}
        self.view = self._views[problem]

    def of(self, steps: Collection[str]) -> Document:
        """The working of these steps. A drawing's figure stands under that part alone."""
        parts = {part.step: part for part in self.problem.parts}
        worked = [
            self._views[self.staged[step.name]].worked_step(step, None)
            for step in self.view.worked_steps()
        ]
        drawn = [
            f for step in worked if self.problem.steps[step.name].by_hand for f in step.figures
        ]
        solution: Document = []
        for group in grouped_by_part(self.problem, worked):
            part, shown = parts[group[-1].name], [step for step in group if step.name in steps]
            if part.step not in steps:
                continue
            work = [block for step in shown for block in step.work]
            rubric = [
                led_by(f"{points_text(points, self.lang)} ", text) if part.kind.by_hand else text
                for points, text in group[-1].rubric
            ]
            solution += labelled(self.problem, part, work + self._answer(part, group[-1]))
            solution += [Items(rubric, False)] * bool(rubric)
            solution += [
                f for step in shown for f in step.figures if part.kind.by_hand or f not in drawn
            ]
        return solution

    def _answer(self, part: Part, worked: WorkedStep) -> Document:
        if part.kind.by_hand:
            return []
        value = self.staged[part.step].key[part.step]
        key = part.kind.gaps(value).key
        if (words := part.kind.key_in_words(key)) is not None:
            answer: Run | Math = Run(words[self.lang])
        else:
            answer = Math(worked.answer if key is value else answer_latex(part.kind, key))
        return [Paragraph([Run(WORDS["answer"][self.lang] + " ", "strong"), answer])]
