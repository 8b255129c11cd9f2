"""Runs a question's oracle on givens that no sheet would draw."""

from examgen.questions.bank import open_bank
from examgen.questions.own_givens import read_givens
from tests.oracles.registry import assert_agrees, oracle_of
from tests.support import solved


def checked(question, besides=(), oracle=None, **typed):
    """The steps' values, once each that has one agrees with the oracle."""
    found, steps = open_bank()[question], solved(question, **typed)
    oracle = oracle or oracle_of(question).function
    expected = oracle(read_givens(found, typed).checked(), steps)
    for name, value in steps.items():
        if value is not None and name not in besides and not found.steps[name].by_hand:
            assert name in expected, f"`{name}` has no oracle"
            assert_agrees(value, expected[name])
    return steps
