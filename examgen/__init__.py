"""Randomized Pattern Recognition exam problems, marked as a teacher would mark them.

Each function is imported when first used, so that no command pays for another's libraries.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from examgen.answers.verdict import mark as mark
    from examgen.api.checking import check as check
    from examgen.api.class_grading import grade_class as grade_class
    from examgen.api.exporting import export_moodle as export_moodle
    from examgen.api.generating import generate as generate
    from examgen.api.grading import grade as grade
    from examgen.api.keys import key as key
    from examgen.api.listing import list_questions as list_questions
    from examgen.api.solving import example as example
    from examgen.api.solving import solve as solve
    from examgen.api.starting import new as new
    from examgen.api.term_gradebook import gradebook as gradebook
    from examgen.language import ExamgenError as ExamgenError

_HOMES = {
    "ExamgenError": "language",
    "check": "api.checking",
    "example": "api.solving",
    "export_moodle": "api.exporting",
    "generate": "api.generating",
    "grade": "api.grading",
    "grade_class": "api.class_grading",
    "gradebook": "api.term_gradebook",
    "key": "api.keys",
    "list_questions": "api.listing",
    "mark": "answers.verdict",
    "new": "api.starting",
    "solve": "api.solving",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'examgen' has no attribute {name!r}")
    globals()[name] = getattr(import_module(f"examgen.{_HOMES[name]}"), name)
    return globals()[name]


def __dir__() -> list[str]:
    return sorted(_HOMES)
