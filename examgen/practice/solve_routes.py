"""Solve my problem: the working for one's own numbers."""

from flask import Blueprint, current_app, request

from examgen.language import ExamgenError
from examgen.practice import own_numbers
from examgen.practice.web import language, show
from examgen.rendering.views import ProblemView

routes = Blueprint("solve", __name__)


@routes.route("/solve", methods=["GET", "POST"])
def solve() -> str:
    question = current_app.config["BANK"][request.args.get("question", "bayes-posterior")]
    level, view, error = request.args.get("level", 1, type=int), None, ""
    texts = request.form if request.method == "POST" else own_numbers.example_texts(question, level)
    if request.method == "POST":
        try:
            view = ProblemView(own_numbers.own_problem(question, texts), language())
        except ExamgenError as refusal:
            error = refusal.text[language()]
    fields = own_numbers.fields(question, texts)
    return show("solve.html", question=question, level=level, fields=fields, view=view, error=error)
