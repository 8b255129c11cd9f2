"""What several test files need."""

import json
from pathlib import Path

import numpy as np

import examgen
from examgen.answers.kinds import Matrix
from examgen.questions.bank import open_bank
from examgen.questions.givens import store_given
from examgen.sheets.plan import first_problem

TESTS = Path(__file__).parent
CORE = [
    "bayes-posterior",
    "fisher-direction",
    "perceptron-steps",
    "confusion-matrix",
    "pca-threshold",
]


def read_json(path):
    return json.loads(Path(path).read_text(encoding="utf-8"))


def write_json(path, value):
    Path(path).write_text(json.dumps(value, ensure_ascii=False), encoding="utf-8")


def solved(question, **given):
    """The value of each step, by way of `solve`."""
    return {name: step.value for name, step in examgen.solve(question, given).steps.items()}


def variants(question, count):
    """The givens (an object with attributes) and step values of variants at every level."""
    found = open_bank()[question]
    for seed in range(count):
        given = first_problem(found, f"oracle-{seed}", found.levels[seed % len(found.levels)]).given
        yield given, solved(question, **store_given(given))


def floats(value):
    """A Vec, Mat or tuple of them as a numpy array."""
    return np.array([floats(item) for item in value]) if hasattr(value, "__len__") else float(value)


def assert_close(actual, expected, tolerance=1e-9):
    assert np.shape(actual) == np.shape(expected)
    np.testing.assert_allclose(actual, expected, rtol=tolerance, atol=tolerance)


def assert_parallel(actual, expected, tolerance=1e-9):
    actual, expected = np.asarray(actual, float), np.asarray(expected, float)
    lead = np.argmax(abs(expected))
    assert_close(actual / actual[lead], expected / expected[lead], tolerance)


def fill_in(page, answers):
    """Types each answer into its widget, cell by cell where it is a grid."""
    for label, text in answers.items():
        widget = page.locator(f'.widget[data-label="{label}"]')
        if widget.locator(".option").count():
            for letter in text:
                widget.locator(f'input[value="{letter}"]').check()
        elif widget.locator("table").count():
            for r, row in enumerate(Matrix().read(text)):
                if r == widget.locator("tbody tr").count():
                    widget.locator("[data-add-row]").click()
                for c, entry in enumerate(row):
                    widget.locator("tbody tr").nth(r).locator("input").nth(c).fill(str(entry))
        else:
            widget.locator("input").fill(text)
