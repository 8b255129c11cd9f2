"""Givens to start from, for someone who is about to type their own."""

from typing import Any

from examgen.questions.givens import store_given
from examgen.questions.names import names_of
from examgen.questions.question import Question
from examgen.questions.screening import draw_problem


def example_givens(question: Question, level: int) -> dict[str, Any]:
    """Without the story, in which their own numbers would be retold."""
    given = draw_problem(question, "example", question.nearest_level(level)).given
    names = names_of(question)
    return {name: v for name, v in store_given(given).items() if not names.given(name).story}
