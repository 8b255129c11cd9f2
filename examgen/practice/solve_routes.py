"""Solve my problem: the working for one's own numbers. Nothing here is kept."""

from flask import Blueprint, abort, get_template_attribute, request

from examgen.language import ExamgenError
from examgen.practice.own_numbers import PREFIX, Form
from examgen.practice.solve_words import WORDS
from examgen.practice.web import host, language, show
from examgen.questions.examples import example_givens
from examgen.questions.givens import Given
from examgen.questions.own_givens import read_givens
from examgen.questions.question import Question
from examgen.questions.ties import with_ties_broken
from examgen.rendering.document import parse_line
from examgen.rendering.given_views import givens_read
from examgen.rendering.views import ProblemView
from solvers.numbers import breaking_ties

routes = Blueprint("solve", __name__)


def _form() -> Form:
    bank, closed = host().bank, host().unsolvable()
    usable = (
        id for id in ("bayes-posterior", *bank.ids) if id not in closed and not bank.is_pool(id)
    )
    question = bank[request.args.get("question") or next(usable, "bayes-posterior")]
    if bank.is_pool(question.id):
        abort(404)
    if question.id in closed:
        raise ExamgenError(
            "This question is in an assignment, so Solve is off for it until you have its results.",
            "作业中有这道题，得到成绩之前不能用“解题”求解。",
        )
    return Form(question, request.args, language())


def _solution(question: Question, given: Given) -> dict[str, object]:
    problem = with_ties_broken(question, given)
    view = ProblemView(problem, language())
    with breaking_ties():  # a figure may run a solver again
        return {
            "read": givens_read(problem, view.lang),
            "statement": view.statement,
            "steps": view.worked,
            "meanings": {step.name: view.meaning(step.name) for step in view.worked},
            "tables": {step.name: view.result_table(step.name) for step in view.worked},
            "ties": problem.ties,
        }


@routes.get("/solve")
def solve() -> str:
    form, wanted = _form(), request.args.get("show")
    question, given, solution = form.question, None, None
    if wanted == "example":
        given = read_givens(question, example_givens(question, 2)).checked()
    elif wanted == "working":
        form.insist()
        given = form.reading.given
    try:
        solution = given and _solution(question, given)
    except ExamgenError as error:
        form.refuse(error)
    return show(
        "solve.html",
        say={name: text[form.lang] for name, text in WORDS.items()},
        form=form,
        prefix=PREFIX,
        closed=host().unsolvable(),
        title_of=lambda words: parse_line(words.text[form.lang]),
        solution=solution,
        is_example=wanted == "example",
    )


@routes.get("/solve/read")
def read() -> dict[str, str]:
    """How each field is read so far, for the page to show as the student types."""
    reading = get_template_attribute("solve_parts.html", "reading")
    return {field.name: reading(field) for field in _form().fields()}
