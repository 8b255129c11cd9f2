"""Every declared mistake is pinned, and those of some questions have an oracle as well."""

import pytest

from examgen.questions.givens import load_given
from examgen.questions.problem import Problem
from tests.oracles import pinning
from tests.oracles.mistakes import MISTAKES, core, features, learning, probability  # noqa: F401
from tests.oracles.pinning import BANK, CALCULATIONS
from tests.oracles.registry import assert_agrees
from tests.support import CORE, floats, solved, variants


def test_the_core_questions_have_oracles_for_their_mistakes():
    assert set(CORE) <= MISTAKES.keys()


@pytest.mark.parametrize("id", MISTAKES)
def test_a_mistake_gives_what_its_advice_says(id):
    question, seen = BANK[id], set()
    stored = [case["given"] for case in pinning.cases_of(id)]  # on which every mistake shows
    cases = [(load_given(question.given, given), solved(id, **given)) for given in stored]
    for given, steps in [*cases, *variants(id, 6)]:
        problem, expected = Problem(question, given), MISTAKES[id](given, steps)
        for name, value in pinning.mistaken(problem).items():
            kind = problem.steps[name.partition(".")[0]].kind
            is_text = kind.name in ("expression", "boundary", "choice")
            try:
                value = sorted(value) if isinstance(value, frozenset) else value
                assert_agrees(kind.text(value) if is_text else floats(value), expected[name])
            except AssertionError as error:
                raise AssertionError(f"`{name}` for {given}") from error
            seen.add(name)
    assert seen == pinning.mistake_names(question)


@pytest.mark.parametrize("id", CALCULATIONS)
def test_no_mistake_or_helper_changes_unseen(id):
    """If the change is meant, pinning.py says how to renew the table."""
    seen = set()
    for case in pinning.cases_of(id):
        values = pinning.values_of(pinning.problem_of(id, case["given"]))
        assert {name: values.get(name) for name in case["values"]} == case["values"], case["given"]
        seen.update(case["values"])
    assert seen == pinning.mistake_names(BANK[id]) | set(pinning.shown_helpers(BANK[id]))
