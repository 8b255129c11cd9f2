"""Self-contained HTML pages: the sheet as a form, its key, and a marked report."""

import base64
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from examgen.answers.kinds import flattened
from examgen.grading.marks import Mark, total_score
from examgen.language import Lang, Text
from examgen.questions.templates import compiled_templates
from examgen.rendering.document import Math, parse
from examgen.rendering.html import HtmlWriter
from examgen.rendering.paper import WORDS, Paper, problem_heading, words
from examgen.rendering.results import feedback
from examgen.sheets.answers_file import answers_document
from examgen.sheets.sheet import Sheet, plain_number

ASSETS = Path(__file__).parent / "assets"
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
        number=lambda number: plain_number(round(number, 2)),
        typed=flattened,
    )
    environment.globals.update(asset=asset, font_face=_font_face, problem_heading=problem_heading)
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
    return _environment().get_template(template).render(lang=lang, words=words(lang), **values)


def sheet_page(paper: Paper) -> str:
    return page("sheet.html.j2", paper.lang, paper=paper, blank_file=answers_document(paper.sheet))


def key_page(paper: Paper) -> str:
    return page("worked.html.j2", paper.lang, paper=paper, marks={}, score=None, notices=[])


def report_page(paper: Paper, marks: list[Mark], notices: Sequence[Text] = ()) -> str:
    return page(
        "worked.html.j2",
        paper.lang,
        paper=paper,
        marks={mark.part.label: mark for mark in marks},
        score=total_score(marks),
        notices=[notice[paper.lang] for notice in notices],
    )


def feedback_page(sheet: Sheet, marks: list[Mark], notices: Sequence[Text]) -> str:
    """A student's marks without the working, which is in their key. A class has many of these."""
    lang, rows = sheet.lang, defaultdict(list)
    for mark in marks:
        label, step, kind, points = mark.part
        typed = mark.read_as or flattened(mark.typed)[:200]
        score, key = f"{round(mark.score, 2):g} / {points:g}", kind.text(mark.problem.key[step])
        status = WORDS[mark.status][lang]
        rows[mark.problem].append(
            (label, mark.status, status, score, typed, key, feedback(mark, lang))
        )
    values = {"sheet": sheet, "problems": rows.items(), "score": total_score(marks)}
    return page("feedback.html.j2", lang, notices=notices, **values)
