"""Faults in how one variant reads."""

import re
from collections.abc import Iterator
from functools import lru_cache

from examgen.language import Lang
from examgen.questions.problem import Problem
from examgen.rendering.document import Document, Math, inlines_in, parse
from examgen.rendering.mathml import BadLatex, mathml
from examgen.rendering.views import ProblemView

_UGLY_ENDING = r"(?:=|\\approx) *-?(?:\\frac\{\d{5,}\}\{\d{4,}\}|\\frac\{\\sqrt\{\d{4,}\}\}\{\d+\}) *(?:$|,|\\approx)"
_IN_MATH = {
    _UGLY_ENDING: "an ugly exact form: end the line with `equals`",
    r"[-+]\s*[-+]\s*(?:\d|\\frac)|\\(?:times|cdot)\s+-": "two signs in a row: use `plus`, `signed` or `paren`",
    r"(?:^|[-+=(]) ?1 ?x": "a coefficient of 1: print a Formula instead",
    r"\d\.\d{9}": "a long decimal: use `dec`",
}
_IN_TEXT = {
    r"\*\*": "a leftover `**`: keep punctuation outside the bold text",
    r"!\[.*\]\(": "an image that was not recognised: write ![](file.png)",
    r"\$": "a `$` with no partner: close the formula",
    r"\\[a-z]{2}": "LaTeX outside `$…$`",
    r"\d\.\d{9}": "a long decimal: use `dec`",
    r"\|\s*-{3}": "a table that was not recognised: leave a blank line around it",
}


def text_faults(problem: Problem, lang: Lang) -> Iterator[str]:
    """Renders every block that this variant can show."""
    view = ProblemView(problem, lang)
    blocks = ["statement"]
    for part in problem.parts:
        mistakes = [f"mistake_{mistake.name}" for mistake in problem.steps[part.step].mistakes]
        blocks += [f"ask_{part.step}", f"hint_{part.step}", *mistakes]
    texts = {block: view.wording.text(block) for block in blocks}
    for step in view.worked_steps():
        if view.is_defined(step.name):
            texts[f"work_{step.name}"] = view.work_text(step.name)
    if not problem.question.has_numbers:
        # An item need not explain itself, but its options and rubric are checked too.
        texts = {block: text for block, text in texts.items() if text.strip()}
        for block in (f"{sort}_{p.step}" for p in problem.parts for sort in ("options", "rubric")):
            texts |= {block: "\n\n".join(lines)} if (lines := problem.lines(block, lang)) else {}
    shown = list(texts.items())
    if problem.question.is_own and problem.question.has_numbers:
        exported = problem.wording_in_gaps(lang)
        for block, text in texts.items():
            steps = problem.values if block.startswith("work_") else {}
            if (other := exported.text(block, steps)) != text:
                shown.append((block, other))
    for block, text in shown:
        for fault, near in _markdown_faults(text):
            yield f"{view.wording.place(block, near)}: block `{block}` has {fault}"


@lru_cache(maxsize=1024)
def _markdown_faults(text: str) -> list[tuple[str, str]]:
    return list(_document_faults(parse(text)))


def _document_faults(document: Document) -> Iterator[tuple[str, str]]:
    """Each fault, with the text that it is in."""
    if not document:
        yield "no text", ""
    for item in inlines_in(document):
        text = item.latex if isinstance(item, Math) else item.text
        for pattern, fault in (_IN_MATH if isinstance(item, Math) else _IN_TEXT).items():
            if found := re.search(pattern, text):
                yield f"{fault} (…{text[max(0, found.start() - 15) : found.end() + 15]}…)", text
        if isinstance(item, Math):
            try:
                mathml(item.latex, item.display)
            except BadLatex as error:
                yield f"bad LaTeX: {error}", text
