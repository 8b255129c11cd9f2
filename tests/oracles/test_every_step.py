"""Runs the oracles of the by_topic/ modules, and fails on any asked step that has none."""

import pytest

from examgen.questions.bank import open_bank
from tests.oracles.registry import assert_agrees, oracle_of
from tests.support import variants

BANK = open_bank()


@pytest.mark.parametrize("id", [id for id in BANK.ids if not BANK.is_pool(id)])
def test_every_step_that_can_be_asked_agrees_with_its_oracle(id):
    """That is every step with a kind, since an exam's `parts` may name any."""
    function, count = oracle_of(id)
    askable = {name for name, step in BANK[id].steps.items() if step.kind and not step.by_hand}
    for given, steps in variants(id, count):
        expected = function(given, steps)
        for name in askable & {name for name, value in steps.items() if value is not None}:
            assert name in expected, f"`{name}` has no oracle"
            try:
                assert_agrees(steps[name], expected[name])
            except AssertionError as error:
                raise AssertionError(f"`{name}` for {given}") from error
