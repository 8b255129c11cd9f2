"""The bank's tests are the sweep that `examgen check` runs, and the simulated students."""

import os

import pytest

import examgen
from examgen.checking.fairness import measure
from examgen.questions.bank import open_bank
from tests.support import CORE

SEEDS = int(os.environ.get("EXAMGEN_SEEDS", "10"))


@pytest.mark.parametrize("question", open_bank().ids)
def test_sweep_finds_no_fault(question):
    assert [str(fault) for fault in examgen.check(question, seeds=SEEDS)] == []


@pytest.mark.parametrize("question", CORE)
def test_simulated_students_are_marked_fairly(question):
    shares = measure(open_bank()[question], 300).shares()
    assert shares["rounding"] <= 0.005
    assert shares["slip"] >= 0.95
    assert shares["mistake"] >= 0.99
    assert shares["constant"] <= 0.12
    assert max(shares["neighbour"], shares["commonest"]) <= 0.20
