"""A guard keeps a value that the problem rules out from earning marks further on."""

import pytest

from examgen.answers.entries import changed
from examgen.questions.bank import open_bank
from examgen.questions.evaluation import UNWORKABLE
from solvers.formulas import Formula
from solvers.matrices import Mat
from tests.grading.test_follow_through import FISHER, marked
from tests.oracles.pinning import CALCULATIONS, cases_of, problem_of

SPECTRUM = ("pca-threshold", 1, {"eigenvalues": [6, 3, 1], "threshold": 0.8})
COUNTS = (
    "confusion-matrix",
    1,
    {"truth": [1] * 5 + [0] * 5, "predicted": [1, 1, 1, 0, 0, 1, 0, 0, 0, 0], "positive": 1},
)
VECTORS = ("similarity", 1, {"x": [3, 4], "y": [12, 5]})
# A slip on either side of the guard's limit, each with the later answer that follows from it.
PAIRS = [
    (FISHER, "sw", "w", ("4 2; 2 7", "-13, 2"), ("4 2; 2 -7", "15, 2")),
    (COUNTS, "matrix", "recall", ("10 2; 1 4", "10/12"), ("11 2; 1 4", "11/13")),
    (VECTORS, "lengths", "cosine", ("5, 14", "56/70"), ("-5, 14", "-56/70")),
    (
        SPECTRUM,
        "spectrum",
        "ratios",
        ("6, 3, 2", "6/11, 3/11, 2/11"),
        ("-6, -3, -2", "6/11, 3/11, 2/11"),
    ),
]


@pytest.mark.parametrize(("case", "step", "later", "possible", "impossible"), PAIRS)
def test_only_the_guard_stops_an_impossible_value(
    case, step, later, possible, impossible, monkeypatch
):
    def mark(typed):
        return marked(case, **dict(zip((step, later), typed, strict=True)))[later]

    assert mark(possible).status == "carried"
    assert mark(impossible).score == 0
    assert "cannot be carried forward" in mark(impossible).note.en
    monkeypatch.setattr(open_bank()[case[0]].steps[step], "guards", [])
    assert mark(impossible).status == "carried"


def spoilings(kind, key):
    if isinstance(key, frozenset):
        return [key | {99}, *(key ^ {member} for member in range(1, 5))]
    if isinstance(key, int):
        return [99]
    if isinstance(key, Formula):
        return [kind.read("x1^2 + x2 = 1")]
    repeated = [Mat([key[0]] * len(key))] if isinstance(key, Mat) else []
    return [changed(key, lambda _, x: -x - 1), changed(key, lambda _, x: x + 99), *repeated]


def admits(evaluation, guard):
    try:
        return evaluation.call(guard) is not False
    except UNWORKABLE:
        return False


def refuses_something(problem, name, guard):
    # A guard may judge an earlier answer in place of its own step's.
    judged = name if name in guard.needs else next(n for n in guard.needs if n in problem.steps)
    step = problem.steps[judged]
    for value in spoilings(step.kind, problem.key[judged]):
        spoilt = problem.key.with_values({judged: value})
        is_reached = judged == name or all(admits(spoilt, earlier) for earlier in step.guards)
        if is_reached and not admits(spoilt, guard):
            return True
    return False


@pytest.mark.parametrize("id", CALCULATIONS)
def test_every_guard_admits_the_key_and_refuses_something(id):
    problems = [problem_of(id, case["given"]) for case in cases_of(id)]
    for name, step in open_bank()[id].steps.items():
        for guard in step.guards:
            own = [problem for problem in problems if problem.values.get(name) is not None]
            assert all(admits(problem.key, guard) for problem in own), guard.place
            assert any(refuses_something(problem, name, guard) for problem in own), guard.place
