"""Writes a worksheet and its worked key as Typst markup, for the functions of assets/paper.typ."""

from collections.abc import Callable
from dataclasses import replace

from examgen.rendering.composing import squared_paper
from examgen.rendering.document import Document, Paragraph, Run
from examgen.rendering.paper import Paper
from examgen.rendering.typst_math import quoted, typst_math
from examgen.rendering.typst_text import array, content, flag, line
from examgen.rendering.view_parts import Ask, Blank, WorkedStep, points_text, problem_heading
from examgen.rendering.views import ProblemView


def sheet_source(paper: Paper) -> str:
    def problem(view: ProblemView) -> str:
        asks = [
            _ask(
                replace(ask, ask=[*ask.ask, *squared_paper(ask.blank)]),
                paper.room_for(part, ask.blank),
            )
            for ask, part in zip(view.asks, view.problem.parts, strict=True)
        ]
        working = (
            quoted(paper.words["working_space"]) if view.problem.question.has_numbers else "none"
        )
        return (
            f"#problem({_heading(view)}, {content(view.statement)}, {array(asks)}, "
            f"{view.problem.minutes}, {working}, {flag(view.number == 1)})"
        )

    return _paper(paper, True, problem)


def key_source(paper: Paper) -> str:
    def solution(view: ProblemView) -> str:
        steps = array(_step(step, paper) for step in view.solved)
        return f"#solution({_heading(view)}, {content(view.statement)}, {steps})"

    return _paper(paper, False, solution)


def _paper(paper: Paper, handout: bool, write: Callable[[ProblemView], str]) -> str:
    sheet, words = paper.sheet, paper.words
    lines = paper.owner_fields()
    lines.insert(2, (words["score"], ""))
    owner = " ".join(filter(None, [sheet.student, sheet.name]))
    rules: Document = paper.notices if handout else [Paragraph([Run(owner)])]
    fields = {
        "lang": quoted(paper.lang),
        "banner": quoted(paper.banner),
        "title": quoted(sheet.heading),
        "subtitle": quoted("" if handout else words["key"]),
        "facts": quoted(paper.facts),
        "lines": array(array(map(quoted, field)) for field in lines if handout),
        "rules": content(rules),
        "reference": quoted(paper.reference),
        "version": quoted(paper.version),
    }
    body = []
    for section in paper.sections:
        body += [f"#section({quoted(section.heading)}, {quoted(section.remark)})"] * bool(
            section.heading
        )
        body += map(write, section.problems)
    arguments = ", ".join(f"{name}: {value}" for name, value in fields.items())
    return f"#paper({arguments})[\n" + "\n".join(body) + "\n]"


def _heading(view: ProblemView) -> str:
    number = problem_heading(view.number, view.lang, bool(view.section))
    return "none" if view.is_item else array(map(quoted, [number, view.title, view.points]))


def _ask(ask: Ask, room: float = 0) -> str:
    return (
        f"(label: {quoted(ask.label)}, points: {quoted(ask.points)}, ask: {content(ask.ask)}, "
        f"room: {room:.0f}mm, {_blank(ask.blank)})"
    )


def _blank(blank: Blank) -> str:
    options = array(
        array([quoted(letter), f"[{line(text)}]"]) for letter, text in blank.printed_options
    )
    return (
        f"form: {quoted(blank.form)}, long: {flag(blank.is_long)}, expected: {quoted(blank.expected)}, "
        f"shape: {blank.shape or 'none'}, options: {options}, "
        f"column-heads: {array(f'[{line(head)}]' for head in blank.column_heads)}, "
        f"row-heads: {array(f'[{line(head)}]' for head in blank.row_heads)}"
    )


def _step(step: WorkedStep, paper: Paper) -> str:
    assert step.asked is not None
    answer = (
        f"$display({typst_math(step.answer)[0]})$"
        if step.answer
        else "#" + quoted(step.answer_words)
    )
    answer = f"[#strong({quoted(paper.words['answer'])})#h(0.7em){answer}]"
    rubric = array(
        array([content(n.text), quoted(points_text(n.points, paper.lang))]) for n in step.rubric
    )
    return (
        f"(asked: {_ask(step.asked)}, work: {content(step.work)}, rubric: {rubric}, "
        f"answer: {answer if step.answer or step.answer_words else 'none'}, "
        f"figures: {content(step.figures)})"
    )
