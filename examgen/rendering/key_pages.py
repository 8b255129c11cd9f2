"""Composes a key. As a marking scheme it opens with the answers, and leaves out what the paper has."""

from collections.abc import Iterator

from examgen.language import Lang, Text
from examgen.questions.problem import Part
from examgen.rendering.composing import choices, in_brackets, in_rows, led_by, text, with_points
from examgen.rendering.document import Figure, Inlines, Math, Paragraph, Run
from examgen.rendering.formal_paper import titles
from examgen.rendering.layout import Boxes, Heading, Numbered, Pages, Piece, SmallPrint, Title
from examgen.rendering.paper import Paper
from examgen.rendering.view_parts import WorkedStep, points_text
from examgen.rendering.views import ProblemView

_SCHEME = Text("Marking scheme", "参考答案与评分标准")
_ANSWERS = Text("Answers", "答案一览")
_IN_TABLE = Text("See the table of answers above.", "答案见卷首的“答案一览”。")
_ROWS = Text("No.,Answer", "题号,答案")
_SOURCES = Text("Items: {names}.", "小题来源：{names}。")
_TICKS = {"正确": "√", "错误": "×"}  # as a Chinese paper asks for them
_MODEL = Text("Model answer\u2002", "参考答案\u2002")
_MARKS = Text("Marks", "评分要点")
_FIGURE_SCALE = 0.75


def key_pages(paper: Paper) -> Pages:
    sheet, lang, is_scheme = paper.sheet, paper.lang, paper.has_scheme
    owner = " ".join(filter(None, [sheet.student, sheet.name]))
    pieces = titles(paper, _SCHEME[lang] if is_scheme else paper.words["key"])
    pieces += [Title(owner, "plain")] * bool(owner)
    if is_scheme:
        pieces += [Heading(_ANSWERS[lang]), *_answers(paper)]
        pieces += [SmallPrint([Paragraph(text(paper.marking_rules))])] * bool(paper.marking_rules)
    for section in paper.sections:
        solutions = [piece for view in section.problems for piece in _solution(view, paper)]
        pieces += [Heading(section.heading, section.remark)] * bool(section.heading)
        pieces += solutions or [Paragraph(text(_IN_TABLE[lang]))] * bool(section.heading)
    if is_scheme and (sources := paper.item_sources()):
        pieces.append(SmallPrint([Paragraph(text(_SOURCES[lang].format(names=sources)))]))
    return Pages(lang, sheet.heading, pieces, paper.reference, paper.version, compact=is_scheme)


def _answer_of(step: WorkedStep) -> Inlines:
    if step.asked and step.asked.blank.form == "truth" and step.answer_words in _TICKS:
        return text(_TICKS[step.answer_words])
    return [Math(step.answer)] if step.answer else text(step.answer_words)


def _on_paper(view: ProblemView, part: Part) -> str:
    """The grid of marks says 19a, so a scheme does too. This is what the paper says, if it differs."""
    caption = view.caption(part)
    return "" if part.letters in caption else caption


def short_answers(paper: Paper) -> Iterator[tuple[ProblemView, Inlines]]:
    """Each problem's answers in one line, but for those that a person marks."""
    for view in paper.problems:
        steps, line = {step.name: step for step in view.solved}, Inlines()
        for part in view.problem.parts:
            if not part.kind.by_hand and not part.kind.rubric:
                # With no plain space to break at, LibreOffice splits a label.
                line += text("\u2003 " * bool(line))
                if not view.is_item:
                    also = _on_paper(view, part)
                    line += [Run(part.label, "strong"), Run(f"\xa0{also}\xa0" if also else "\xa0")]
                line += _answer_of(steps[part.step])
        if line:
            yield view, line


def _answers(paper: Paper) -> Iterator[Piece]:
    lines, names = dict(short_answers(paper)), _ROWS[paper.lang].split(",")
    for section in paper.sections:
        if items := [view for view in section.problems if view.is_item and view in lines]:
            columns = [[text(view.number), lines[view]] for view in items]
            is_wordy = any(view.asks[0].blank.form == "term" for view in items)
            yield from in_rows(names, columns, 5 if is_wordy else 15, height=5)
    if rows := [[text(view.number), line] for view, line in lines.items() if not view.is_item]:
        yield Boxes([list(map(text, names)), *rows], [20, 140], 5)


def _solution(view: ProblemView, paper: Paper) -> Iterator[Piece]:
    is_scheme, lang = paper.has_scheme, paper.lang
    parts = {part.step: part for part in view.problem.parts}
    # The table of answers says all there is to say of a choice.
    steps = [s for s in view.solved if not (is_scheme and _is_in_table(s, view))]
    if not steps:
        return
    if view.is_item:
        yield Numbered(f"{view.number}.", _worked(steps[0], view, paper))
        return
    yield Heading(view.heading, in_brackets(view.points, lang))
    yield from [] if is_scheme else view.statement
    for step in steps:
        part = parts[step.name]
        yield Numbered(part.label, led_by(text(_on_paper(view, part)), _worked(step, view, paper)))


def _is_in_table(step: WorkedStep, view: ProblemView) -> bool:
    assert step.asked is not None
    form = step.asked.blank.form
    return not view.problem.question.has_numbers and (
        form in ("options", "truth") or (form == "term" and not step.work)
    )


def _worked(step: WorkedStep, view: ProblemView, paper: Paper) -> list[Piece]:
    assert step.asked is not None
    is_scheme, lang = paper.has_scheme, paper.lang
    asking: list[Piece] = [b for b in step.asked.ask if not (is_scheme and isinstance(b, Figure))]
    body = [
        *with_points(step.asked.points, lang, asking),
        *choices(step.asked.blank, lang),
        *_working(step, lang),
    ]
    if table := view.result_table(step.name):
        body += [Paragraph(text(paper.words["answer"], "strong")), *table]
    elif answer := _answer_of(step):
        answer = [Math(r"\displaystyle " + step.answer)] if r"\begin" in step.answer else answer
        body.append(Paragraph([Run(paper.words["answer"] + "\u2002", "strong"), *answer]))
    body += [Paragraph(text(_MARKS[lang], "strong"))] * bool(step.rubric)
    body += [Numbered("•", [*line.text], points_text(line.points, lang)) for line in step.rubric]
    if not is_scheme:
        body += step.figures
    elif step.asked.blank.form == "sketch":
        body += [
            f._replace(width=round(f.width * _FIGURE_SCALE))
            for f in step.figures
            if isinstance(f, Figure)
        ]
    return [*body, *[SmallPrint([*step.notes])] * bool(step.notes)]


def _working(step: WorkedStep, lang: Lang) -> list[Piece]:
    is_model = step.work and step.asked and step.asked.blank.form == "prose"
    return led_by(text(_MODEL[lang], "strong") if is_model else [], step.work)
