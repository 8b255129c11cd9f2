"""Whatever is typed into the Solve form is worked, or refused beside its box."""

import html
import re
from random import Random

import pytest

from examgen.api.solving import own_problem
from examgen.practice.app import create_app
from examgen.practice.own_numbers import PREFIX
from examgen.questions.bank import open_bank
from examgen.questions.examples import example_givens
from examgen.rendering.results import solution_text
from tests.fuzzing import TEXTS, Faults, mistyped, rounds


def as_typed(value):
    if not isinstance(value, list):
        return str(value)
    if value and isinstance(value[0], dict):
        return "\n".join(" ".join(f"{k}={v}" for k, v in row.items()) for row in value)
    is_deep = bool(value) and isinstance(value[0], list)
    gap = "\n\n" if is_deep and value[0] and isinstance(value[0][0], list) else "\n"
    return (gap if is_deep else " ").join(map(as_typed, value))


@pytest.mark.parametrize("topic", open_bank().topics)
def test_any_givens_are_worked_or_refused(topic, tmp_path):
    bank, rng = open_bank(), Random(topic)
    ids = [id for id in bank.select([topic]) if not bank.is_pool(id)]
    rng.shuffle(ids)
    app = create_app(tmp_path / "ledger.sqlite3", bank, None)
    app.config["TESTING"] = True
    with Faults() as faults:
        for count in rounds(cost=60):
            id = ids[count % len(ids)]
            example = example_givens(bank[id], rng.randint(1, 3))
            for attempt in range(6):
                given = {name: as_typed(v) for name, v in example.items() if v is not None}
                name = rng.choice(list(given))
                given[name] = mistyped(given[name], rng) if attempt else rng.choice(TEXTS)
                with faults.trying(id, name, given):
                    if attempt % 2:
                        solution_text(own_problem(id, given, "zh"))
                        continue
                    query = {PREFIX + name: text for name, text in given.items()}
                    query |= {"question": id, "show": "working"}
                    page = app.test_client().get("/solve", query_string=query)
                    assert page.status_code < 500
                    assert not (crash := re.search(r"\S*\.py:\d.*", html.unescape(page.text))), (
                        crash[0]
                    )
