"""An exam's `carry`, from exam.toml to the marks of an answers file."""

import pytest

import examgen
from tests.support import read_json, write_json

EXAM = """
carry = {carry}

[[problem]]
question = "bayes-posterior"
level = 1
given = {{ priors = [0.9, 0.1], likelihoods = [0.2, 0.4] }}
"""
# Each script has the credit of its last part where `carry` is 1. The key of 1a is 0.18, 0.04.
SCRIPTS = {
    "whole": ({"1a": "0.18, 0.06", "1b": "0.24"}, 1),
    "half its entries": ({"1a": "0.18, 0.06", "1c": "0.75, 0.4"}, 0.5),
    "two digits": ({"1a": "0.18, 0.055", "1c": "0.766, 0.234", "1e": "0.23"}, 0.5),
    "a repeated mistake": ({"1b": "0.6", "1c": "1/3, 2/3"}, 1),
}


@pytest.mark.parametrize("carry", [0, 0.25, 1])
def test_what_follows_from_a_slip_earns_the_exams_share_and_the_key_earns_all(make, carry):
    folder = make(EXAM.format(carry=carry)).folder
    key = read_json(folder / "key/answers.json")

    def credits(answers):
        write_json("mine.json", key | {"answers": answers})
        result = examgen.grade("mine.json", key=folder / "key")
        return {part.label: part.score / part.out_of for part in result.parts}

    for name, (answers, credit) in SCRIPTS.items():
        assert credits(answers)[max(answers)] == pytest.approx(credit * carry, abs=0.006), name
    assert credits({"1a": "0.18, 0.06", "1b": "0.22"})["1b"] == 1
