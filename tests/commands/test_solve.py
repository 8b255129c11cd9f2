import json
from pathlib import Path

import pytest

import examgen
from examgen.questions.bank import open_bank
from tests.support import solved, write_json


@pytest.mark.parametrize("question", open_bank().ids)
def test_the_example_solves(cli, question):
    Path("given.json").write_text(cli("solve", question, "--example").stdout, encoding="utf-8")
    steps = json.loads(cli("solve", question, "given.json", "--json").stdout)["steps"]
    worked = cli("solve", question, "given.json", "--lang", "zh").stdout
    assert steps
    assert all(f"{name}: " in worked for name in steps)


def test_givens_are_exact():
    steps = examgen.solve(
        "bayes-posterior", {"priors": ["1/3", "2/3"], "likelihoods": [0.1, 0.3]}
    ).steps
    assert steps["posteriors"].text == "[1/7, 6/7]"


def test_a_tie_is_said_and_the_other_steps_are_given(cli):
    write_json("given.json", {"priors": [0.5, 0.5], "likelihoods": [0.2, 0.2]})
    shown = cli("solve", "bayes-posterior", "given.json").stdout
    assert "posteriors: [0.5, 0.5]" in shown
    assert "decision: undefined: two candidates tie" in shown


def test_data_that_is_not_separable_is_said_to_be():
    given = {"class1": [[0, 0], [1, 1]], "class2": [[0, 1], [1, 0]], "start": [0, 0, 0], "rate": 1}
    assert (
        "not linearly separable" in examgen.solve("perceptron-steps", given).steps["weights"].text
    )
    assert solved("perceptron-steps", **given, max_updates=9)["updates"] == 9


@pytest.mark.parametrize(
    ("question", "given", "said"),
    [
        ("bayes-posterior", {"priors": [0.5, 0.6], "likelihoods": [1, 1]}, "sum to 1.1"),
        ("bayes-posterior", {"prior": [0.5, 0.5]}, "Did you mean priors?"),
        ("bayes-posterior", {"priors": [0.5, 0.5]}, "likelihoods must be given"),
        (
            "bayes-posterior",
            {"priors": ["a", 1], "likelihoods": [1, 1]},
            "`priors`: “a” is not a number",
        ),
        (
            "fisher-direction",
            {"class1": [[1, 2], [3]], "class2": [[1, 2]]},
            "`class1`: row 2 has 1",
        ),
        ("pca-threshold", {"cov": [[1, 2], [2, 1]], "threshold": 0.9}, "negative eigenvalue"),
        ("pca-threshold", {"eigenvalues": [1] * 1001, "threshold": 0.9}, "more than 1000"),
    ],
)
def test_senseless_givens_are_refused(cli, question, given, said):
    write_json("given.json", given)
    error = cli("solve", question, "given.json", status=1).stderr
    assert "given.json: " in error
    assert said in error
