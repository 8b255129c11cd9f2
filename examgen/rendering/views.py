"""What a page shows of a problem, in the document tree, ready for any writer."""

import contextlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, assert_never

from examgen.answers.kinds import Number
from examgen.answers.kinds.choices import TRUTH
from examgen.answers.kinds.forms import (
    Grid,
    Line,
    Options,
    Ordering,
    Prose,
    Sketch,
    TermLine,
    Truth,
)
from examgen.language import Lang, Text, listed
from examgen.questions.names import names_of
from examgen.questions.problem import Part, Problem
from examgen.questions.steps import UNDEFINED, AuthorError, Rule, Step
from examgen.questions.wording import Wording
from examgen.rendering.document import (
    Document,
    Figure,
    Inlines,
    Math,
    Paragraph,
    Run,
    Table,
    inlines_in,
    parse,
    parse_line,
)
from examgen.rendering.given_views import label_codes
from examgen.rendering.mathml import BadLatex, mathml
from examgen.rendering.scheme import marking_notes
from examgen.rendering.view_parts import (
    Ask,
    Blank,
    RubricLine,
    WorkedStep,
    answer_latex,
    grouped_by_part,
    points_text,
    problem_heading,
)
from examgen.sheets.outline import Section
from examgen.sheets.points import apportion
from examgen.sheets.sheet import rounded_points
from solvers.matrices import Mat
from solvers.numbers import Undefined

_FROM_OWN = Text("With your answer to {parts} as written:", "按你在 {parts} 写出的结果：")
_NUMBERS = {
    "samples": Text("sample numbers", "样本编号"),
    "features": Text("feature numbers", "特征编号"),
    "nodes": Text("node numbers", "节点编号"),
    "classes": Text("class numbers", "类别编号"),
}
_OWN_LABEL = Text("your label: {it}", "原标号：{it}")
_OWN_LABELS = Text("your labels: {it}", "原标号：{it}")


class ProblemView:
    def __init__(
        self,
        problem: Problem,
        lang: Lang,
        number: int = 0,
        scheme: bool = False,
        chosen: Mapping[str, Any] = {},
        section: Section | None = None,
        is_formal: bool = False,
    ) -> None:
        """With `scheme`, the working has notes for someone who marks by hand.

        It goes on from the student's own scale, sign or order for the steps in `chosen`.
        """
        self.scheme, self.chosen = scheme, chosen
        self.problem, self.lang, self.number = problem, lang, number
        self.title = problem.title[lang]
        self.section, self.is_formal = section, is_formal
        # In a section of its type, an item needs no title or instruction of its own.
        self.is_item = bool(
            section
            and not problem.question.has_numbers
            and len(problem.parts) == 1
            and (section.type == problem.type or not self.wording.text("statement"))
            and (is_formal or not getattr(problem.given, "title", ""))
        )
        self.points = points_text(problem.points, lang)

    @property
    def wording(self) -> Wording:
        return self.problem.wording(self.lang)

    def caption(self, part: Part) -> str:
        """A part's label as it is printed: 3b, or on a formal paper （2） or (b)."""
        if not self.is_formal:
            return part.label
        if len(self.problem.parts) == 1:
            return ""
        return (
            f"（{self.problem.parts.index(part) + 1}）"
            if self.lang == "zh"
            else f"({part.letters})"
        )

    @property
    def heading(self) -> str:
        number = problem_heading(self.number, self.lang, bool(self.section))
        return number + " " * number.endswith(".") + self.title

    @cached_property
    def statement(self) -> Document:
        if self.is_item:
            return []
        return self._document("statement") + self._figures(self.problem.question.figures)

    @cached_property
    def asks(self) -> list[Ask]:
        return [self._ask(part) for part in self.problem.parts]

    def _document(self, block: str, steps: dict[str, Any] | None = None) -> Document:
        return self._checked(block, parse(self.wording.text(block, steps)))

    def _checked(self, block: str, document: Document) -> Document:
        # The bank is swept before release, but an instructor's own text may never have been.
        if self.problem.question.is_own:
            for item in inlines_in(document):
                if isinstance(item, Math):
                    try:
                        mathml(item.latex, item.display)
                    except BadLatex as error:
                        raise error.within(self.wording.place(block, item.latex)) from None
        return document

    def hint(self, step: str) -> Document:
        return self._document(f"hint_{step}")

    def _ask(self, part: Part) -> Ask:
        ask = self._document(f"ask_{part.step}")
        return Ask(part.label, points_text(part.points, self.lang), ask, self.blank(part))

    def blank(self, part: Part) -> Blank:
        kind, key = part.kind, self.problem.key[part.step]
        blank = Blank(kind.expected_format(key)[self.lang])
        match widget := kind.widget(key):
            case Line(long):
                blank.is_long = long
            case TermLine():
                blank.form = "term"
            case Prose():
                blank.form = "prose"
            case Sketch():
                blank.form = "sketch"
            case Truth():
                blank.form = "truth"
                blank.options = [(letter, [Run(word[self.lang])]) for letter, word in TRUTH.items()]
            case Ordering(letters):
                blank.form, blank.options = "ordering", self._options(part.step, letters)
            case Grid(rows, columns, growing):
                blank.form = "grid"
                blank.shape, blank.growing = (rows, columns), growing
                blank.column_heads = self._listed(f"columns_{part.step}")
                blank.row_heads = self._listed(f"rows_{part.step}")
            case Options(letters, several):
                blank.form = "options"
                blank.options, blank.several = self._options(part.step, letters), several
            case _:
                assert_never(widget)
        return blank

    def _options(self, step: str, letters: str) -> list[tuple[str, Inlines]]:
        options = self._listed(f"options_{step}")
        if len(options) != len(letters):
            raise AuthorError(
                "{place}: `options_{step}` must list {n} options, one a line.",
                "{place}：`options_{step}` 应列出 {n} 个选项，每行一个。",
                place=self.wording.place(f"options_{step}"),
                step=step,
                n=len(letters),
            )
        return list(zip(letters, options, strict=True))

    def _listed(self, block: str) -> list[Inlines]:
        lines = [parse_line(line) for line in self.problem.lines(block, self.lang)]
        self._checked(block, [Paragraph(line) for line in lines])
        return lines

    def rubric(self, part: Part) -> list[RubricLine]:
        """Its lines share the part's points."""
        block, weights = f"rubric_{part.step}", part.kind.rubric
        texts = [self._checked(block, parse(line)) for line in self.problem.lines(block, self.lang)]
        if not texts or not part.points:
            return []
        weights = weights if len(weights) == len(texts) else (1,) * len(texts)
        is_as_written = abs(sum(weights) - part.points) < 1e-9
        shares = weights if is_as_written else apportion(weights, part.points)
        return [RubricLine(rounded_points(s), text) for s, text in zip(shares, texts, strict=True)]

    def _figures(self, rules: Sequence[Rule]) -> Document:
        figures: Document = []
        for rule in rules:
            # A user's own numbers may be too far apart, or too close, to draw.
            with (
                self.problem.question.blaming_author(),
                contextlib.suppress(Undefined if self.problem.parts else ArithmeticError),
            ):
                if plot := self.problem.key.call(rule):
                    figures.append(Figure.of(plot, self.lang))
        return figures

    def worked_steps(self) -> list[Step]:
        """The parts and the steps they rest on; for a problem with no parts, every step."""
        steps, asked = self.problem.steps, {part.step for part in self.problem.parts}
        needed = asked.union(*(steps[name].ancestors for name in asked)) or {
            name for name, step in steps.items() if not step.by_hand
        }
        return [
            step
            for name, step in steps.items()
            if name in needed
            and self.problem.values.get(name, "undefined") is not None
            and (step.kind or (name in self.problem.values and self.wording.has(f"work_{name}")))
        ]

    def is_defined(self, step: str) -> bool:
        return step in self.problem.values

    def work_text(self, step: str) -> str:
        return self.wording.text(f"work_{step}", self.problem.values)

    @cached_property
    def worked(self) -> list[WorkedStep]:
        asks = {part.step: ask for part, ask in zip(self.problem.parts, self.asks, strict=True)}
        worked = {
            step.name: self.worked_step(step, asks.get(step.name)) for step in self.worked_steps()
        }
        # A figure that the student is to draw stands under that part alone.
        drawn = [
            f
            for step in worked.values()
            if self.problem.steps[step.name].by_hand
            for f in step.figures
        ]
        for step in worked.values() if drawn else ():
            if not self.problem.steps[step.name].by_hand:
                step.figures = [figure for figure in step.figures if figure not in drawn]
        if self.scheme:
            for part in self.problem.parts:
                worked[part.step].notes = parse(
                    marking_notes(self.problem, part, self.lang, self.caption)
                )
        return list(worked.values())

    @cached_property
    def solved(self) -> list[WorkedStep]:
        """One step for each part, with all the working that belongs to it."""
        return [
            replace(
                group[-1],
                work=[block for step in group for block in step.work],
                figures=[figure for step in group for figure in step.figures],
            )
            for group in grouped_by_part(self.problem, self.worked)
        ]

    @cached_property
    def _as_chosen(self) -> "ProblemView":
        return ProblemView(self.problem.choosing(self.chosen), self.lang)

    def worked_step(self, step: Step, asked: Ask | None) -> WorkedStep:
        if sources := [
            p.label for p in self.problem.parts if p.step in self.chosen.keys() & step.ancestors
        ]:
            worked = self._as_chosen.worked_step(step, asked)
            if asked:
                worked.work[:0] = parse(_FROM_OWN.format(parts=listed(sources))[self.lang])
            return worked
        try:
            value = self.problem.key[step.name]
        except Undefined as undefined:
            return WorkedStep(step.name, asked, [], undefined=self.why_undefined(undefined.reason))
        words = step.kind.key_in_words(value) if step.kind else Text()
        part = next((part for part in self.problem.parts if part.step == step.name), None)
        return WorkedStep(
            step.name,
            asked,
            self._document(f"work_{step.name}", self.problem.values),
            answer_latex(step.kind, value) if step.kind and words is None else "",
            self._figures(step.figures),
            answer_words=words[self.lang] if words else "",
            rubric=self.rubric(part) if part else [],
        )

    def meaning(self, step: str) -> Inlines:
        """What a result stands for where no ask is shown: its option, or what it numbers."""
        kind, value = self.problem.steps[step].kind, self.problem.values.get(step)
        if kind is None or value is None:
            return []
        if isinstance(widget := kind.widget(value), Options):
            options = self._options(step, widget.letters)
            gap = Run(Text("; ", "；")[self.lang])
            return [i for letter, text in options if letter in value for i in (gap, *text)][1:]
        numbers = names_of(self.problem.question).step(step).numbers or kind.numbers
        is_list = isinstance(value, Iterable)
        if numbers == "classes" and (codes := label_codes(self.problem)):
            written = {number: label for label, number in codes.items()}
            own = [written.get(number, "?") for number in (value if is_list else [value])]
            return [Run((_OWN_LABELS if is_list else _OWN_LABEL).format(it=listed(own))[self.lang])]
        return [Run(_NUMBERS[numbers][self.lang])] if numbers and is_list and value else []

    def result_table(self, step: str) -> Document:
        """A matrix result under the headings of its blank, if it has one for each column."""
        value = self.problem.values.get(step)
        if not isinstance(value, Mat) or not value:
            return []
        columns, heads = self._listed(f"columns_{step}"), self._listed(f"rows_{step}")
        if len(columns) != value.width:
            return []
        rows: list[list[Inlines]] = [[[Math(answer_latex(Number(), x))] for x in r] for r in value]
        if len(heads) == len(rows):
            columns, rows = [[], *columns], [[h, *r] for h, r in zip(heads, rows, strict=True)]
        return [Table([columns, *rows])]

    def why_undefined(self, reason: str) -> str:
        own = f"undefined_{reason}"
        if self.wording.has(own):
            why = Text(self.wording.text(own))
        else:
            why = UNDEFINED.get(reason, Text(reason.replace("_", " ")))
        return Text("undefined: {why}", "无定义：{why}").format(why=why)[self.lang]
