"""Whatever is typed for a question of the bank is marked and shown."""

from random import Random

import pytest

from examgen.answers.kinds import Matrix
from examgen.answers.kinds.forms import Grid
from examgen.grading.scripts import grade_submission
from examgen.practice.app import create_app
from examgen.practice.web import readings
from examgen.questions.bank import open_bank
from examgen.rendering.pages import feedback_page
from examgen.rendering.results import report_text, result_of
from examgen.sheets.papers import first_problem
from examgen.sheets.sheet import Sheet
from tests.fuzzing import NUMBERS, TEXTS, Faults, mistyped, rounds


def cells(key, widget, rng):
    try:
        rows = [[str(entry) for entry in row] for row in Matrix().read(key)]
    except Exception:
        rows = [["1"] * widget.columns for _ in range(widget.rows)]
    for _ in range(rng.randint(1, 3)):
        at, new = rng.randrange(len(rows)), rng.choice(["", "", "0", rng.choice(TEXTS)])
        column = rng.randrange(len(rows[at]) or 1)
        match rng.randrange(8):
            case 0:
                rows[at] = [new] * len(rows[at])
            case 1:
                rows = [[*row[:column], new, *row[column + 1 :]] for row in rows]
            case 2:
                rows.insert(at, list(rows[at]))
            case 3:
                rows = rows[: at + 1]
            case 4:
                rows[at] = rows[at][:column]
            case _:
                rows[at][column : column + 1] = [new]
    return rows


def typed_for(part, problem, keys, rng):
    key, chance = keys.get(part.label, ""), rng.random()
    widget = part.kind.widget(problem.key[part.step])
    if chance < 0.25:
        return key  # so that later parts follow from a mixture
    if chance < 0.35:
        return rng.choice([*keys.values(), ""])
    if chance < 0.45:
        return rng.choice([*TEXTS, [[rng.choice(NUMBERS), ""]], [[]], [], "\ud800"])
    return (
        cells(key, widget, rng)
        if isinstance(widget, Grid) and chance < 0.85
        else mistyped(key, rng)
    )


@pytest.mark.parametrize("topic", open_bank().topics)
def test_any_answers_are_marked_and_shown(topic, tmp_path):
    bank, rng = open_bank(), Random(topic)
    ids = list(bank.select([topic]))
    rng.shuffle(ids)
    app = create_app(tmp_path / "ledger.sqlite3", bank, None)
    with Faults() as faults, app.test_request_context():
        for count in rounds(cost=30):
            question = bank[ids[count % len(ids)]]
            level = rng.choice(question.levels)
            problem = first_problem(question, rng.random(), level)
            sheet = Sheet([problem], rng.choice(["en", "zh"]))
            for _ in range(4):
                keys = sheet.key_texts()
                answers = {p.label: typed_for(p, problem, keys, rng) for p in problem.parts}
                with faults.trying(question.id, problem.given, level, answers, may_refuse=False):
                    script = grade_submission(sheet, answers)
                    assert all(0 <= mark.credit <= 1 for mark in script.marks)
                    result_of(script)
                    report_text(script)
                    feedback_page(script)
                    readings([problem], answers)
