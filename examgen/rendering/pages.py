"""Self-contained HTML pages: the sheet as a form, its key, and the feedback on it."""

import base64
import re
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Any, cast

import jinja2
from markupsafe import Markup

from examgen.answers.kinds import flattened
from examgen.grading.scripts import Script
from examgen.language import Lang
from examgen.questions.templates import compiled_templates
from examgen.release import __version__
from examgen.rendering.document import Math, parse
from examgen.rendering.html import HtmlWriter
from examgen.rendering.key_pages import short_answers
from examgen.rendering.paper import Paper, words
from examgen.rendering.verdicts import links_to, verdict_on
from examgen.rendering.view_parts import points_text, problem_heading
from examgen.rendering.views import ProblemView
from examgen.sheets.answers_file import answers_document
from examgen.sheets.sheet import Sheet, rounded_points

ASSETS = Path(__file__).parent / "assets"
Solutions = dict[int, str]  # HTML, by the problem's number

_VERDICT = re.compile(r"<!--verdict (\w+)-->")
_WRITER = HtmlWriter()


@cache
def asset(name: str) -> Markup:
    return Markup((ASSETS / name).read_text(encoding="utf-8"))


@cache
def _font_face() -> Markup:
    font = base64.b64encode((ASSETS / "math-font.woff2").read_bytes()).decode()
    return Markup(f"@font-face{{font-family:ExamMath;src:url(data:font/woff2;base64,{font})}}")


def prepare(environment: jinja2.Environment) -> jinja2.Environment:
    """Give an environment what the shared macros in assets/ need."""
    environment.filters.update(
        document=_WRITER.document,
        line=_WRITER.line,
        markdown=lambda source: _WRITER.document(parse(source)),
        math=lambda latex: _WRITER.line([Math(latex)]),
        number=rounded_points,
        typed=flattened,
        by_label=lambda marks: {mark.part.label: mark for mark in marks},
    )
    environment.globals.update(
        asset=asset,
        font_face=_font_face,
        points_text=points_text,
        problem_heading=problem_heading,
        links_to=links_to,
        verdict_on=verdict_on,
    )
    return environment


@cache
def _environment() -> jinja2.Environment:
    return prepare(
        jinja2.Environment(
            loader=jinja2.FileSystemLoader(ASSETS),
            bytecode_cache=compiled_templates(),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            auto_reload=False,
            trim_blocks=True,
            lstrip_blocks=True,
        )
    )


def page(template: str, lang: Lang, **values: Any) -> str:
    return "".join(_pieces(template, lang, **values))


def _pieces(template: str, lang: Lang, **values: Any) -> Iterator[str]:
    return _environment().get_template(template).generate(lang=lang, words=words(lang), **values)


def handouts(paper: Paper) -> dict[str, str]:
    return {
        "sheet": page(
            "sheet.html.j2", paper.lang, paper=paper, blank_file=answers_document(paper.sheet)
        )
    }


def key(paper: Paper) -> str:
    answers = list(short_answers(paper)) if paper.has_scheme else []
    stamp = Markup("" if paper.has_scheme else _stamp(paper.sheet))
    values = {"script": None, "answers": answers, "stamp": stamp, "solution": _solution}
    return page("worked.html.j2", paper.lang, paper=paper, **values)


def _stamp(sheet: Sheet) -> str:
    return Markup("<!--examgen {} {} {}-->").format(__version__, sheet.id, sheet.lang)


def _macro(name: str) -> Callable[..., Markup]:
    return cast(
        Callable[..., Markup], getattr(_environment().get_template("parts.html.j2").module, name)
    )


def _solution(view: ProblemView) -> Markup:
    """The problem and its working, with a place for each part's verdict."""
    return _macro("opening")(view) + _macro("solution")(view, words(view.lang), [])


def solutions_in(key_page: bytes, sheet: Sheet) -> Solutions:
    """None, unless this release wrote that page for this sheet in this language."""
    if _stamp(sheet).encode() not in key_page:
        return {}
    sections = (piece.partition(b"<!--end-->") for piece in key_page.split(b"<!--problem ")[1:])
    found = (section.partition(b"-->") for section, is_whole, _ in sections if is_whole)
    return {int(number): html.decode() for number, _, html in found if number.isdigit()}


def feedback_page(script: Script, solutions: Solutions | None = None) -> bytes:
    """The questions, the student's answers and the working.

    Args:
        solutions: Those that have been written for this sheet, to which any others are added.
    """
    paper, known = Paper(script.sheet, script.marks), {} if solutions is None else solutions
    marks = {mark.part.label: mark for mark in script.marks}

    def with_verdicts(view: ProblemView) -> Markup:
        if view.chosen:  # its working goes on from the student's own scale or order
            html: str = _solution(view)
        elif not (html := known.get(view.number, "")):
            html = known[view.number] = _solution(view)
        pieces = _VERDICT.split(html)
        for at in range(1, len(pieces), 2):
            mark = marks[pieces[at]]
            blank = view.blank(mark.part) if mark.off else None
            pieces[at] = verdict_on(mark, paper.lang, paper.words, blank, True)
        return Markup("".join(pieces))

    values = {"script": script, "answers": [], "stamp": "", "solution": with_verdicts}
    # Joined as text, the font too would be widened to four bytes a character, for the math's sake.
    pieces = _pieces("worked.html.j2", paper.lang, paper=paper, **values)
    return b"".join([piece.encode(errors="replace") for piece in pieces])
