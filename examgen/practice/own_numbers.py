"""The form behind "Solve my problem": a field for each given."""

import json
from collections.abc import Mapping
from fractions import Fraction
from typing import Any, NamedTuple, get_args

import msgspec

from examgen.files.loose_json import parse_object
from examgen.language import speaking
from examgen.questions.givens import choices_of, load_given, store_given
from examgen.questions.problem import Problem
from examgen.questions.question import Question
from examgen.sheets.plan import first_problem
from solvers.matrices import Mat, Vec


class Field(NamedTuple):
    name: str
    text: str
    required: bool
    choices: list[str]


def example_texts(question: Question, level: int) -> dict[str, str]:
    given = store_given(first_problem(question, "example", question.nearest_level(level)).given)
    return {name: json.dumps(value).replace('"', "") for name, value in given.items()}


def fields(question: Question, texts: Mapping[str, str]) -> list[Field]:
    return [
        Field(field.name, texts.get(field.name, ""), field.required, choices_of(field.type))
        for field in msgspec.structs.fields(question.given)
    ]


def own_problem(question: Question, texts: Mapping[str, str]) -> Problem:
    stored = {}
    for field in msgspec.structs.fields(question.given):
        if text := texts.get(field.name, "").strip():
            with speaking(f"`{field.name}`"):
                stored[field.name] = _value(field.type, text)
    return Problem(question, load_given(question.given, stored))


def _value(field_type: Any, text: str) -> Any:
    """Numbers go to the answer grammar as typed; lists of anything else are loose JSON."""
    options = (
        [field_type]
        if str(field_type).startswith("tuple")
        else get_args(field_type) or [field_type]
    )
    if any(option in (Fraction, Vec, Mat) for option in options):
        return text
    if any(str(option).startswith("tuple") for option in options) and not text.startswith("["):
        text = f"[{text}]"
    return parse_object(f'{{"value": {text}\n}}')["value"]
