"""The density questions on givens that no sheet draws."""

import numpy as np
import pytest

import examgen
from examgen.answers.kinds import Expression
from examgen.grading.marker import mark_problem
from examgen.language import ExamgenError
from examgen.questions.bank import open_bank
from examgen.questions.givens import load_given
from examgen.questions.problem import PartChoice, Problem
from solvers.calculus import differentiated
from solvers.density import nearest
from solvers.matrices import Vec
from solvers.numbers import breaking_ties
from tests.oracles.own_givens import checked
from tests.support import assert_close, solved

IN_THETA = Expression("theta")
TRIALS = {"family": "bernoulli", "samples": [1, 0], "prior": [2, 3]}
READINGS = {"family": "gaussian", "samples": [1, 3], "prior": [0, 2], "variance": 3}
MIXTURE = {"samples": [1, 2], "weights": [0.5, 0.5], "means": [0, 3], "variances": [1, 2]}


def cloud(size, dimension):
    return np.random.default_rng(dimension).uniform(0, 9, (size, dimension)).round(2).tolist()


@pytest.mark.parametrize(
    ("question", "givens"),
    [
        ("mle-derive", {"family": "poisson", "samples": list(range(100, 160)), "x": 80}),
        *[
            ("mle-derive", {"family": family, "samples": [0.5, 0.7, 0.2]})
            for family in ("exponential", "rayleigh", "laplace", "power", "uniform", "ramp")
        ],
        *[
            ("mle-derive", {"family": family, "samples": [3, 1, 2], "m": 4})
            for family in ("binomial", "erlang", "normal", "pareto")
        ],
        ("mle-derive", {"family": "geometric", "samples": [3, 1, 4]}),
        ("mle-derive", {"family": "bernoulli", "samples": [1, 0, 1]}),
        ("mle-gaussian", {"samples": cloud(20, 4), "x": [4, 5, 3, 6]}),
        ("histogram", {"samples": [0, 1, 1, 2, 4, 4], "edges": [0, 1, 2, 4], "x": 4}),
        (
            "histogram",
            {"samples": cloud(60, 3), "edges": [0, 2, 5, 9], "x": [6, 3, 7]}
            | {"low": [1, 0, 4], "high": [6, 3, 8]},
        ),
        *[
            ("knn-density", {"samples": cloud(15, d), "k": 4, "x": [4] * d, "window": window})
            for d, window in [(3, "ball"), (3, "cube"), (4, "ball"), (5, "ball")]
        ],
        *[
            ("parzen", {"samples": cloud(30, 3), "h": 5, "x": [4, 5, 4], "kernel": kernel})
            for kernel in ("box", "gaussian")
        ],
        ("bayes-estimation", {**TRIALS, "samples": [1, 0, 0, 0], "x": 0}),
        ("bayes-estimation", {**READINGS, "x": -1, "target": 5}),
        ("gmm-em", {**MIXTURE, "samples": [-1, 0, 2, 3, 900]}),
    ],
)
def test_own_givens_agree_with_the_oracle(question, givens):
    checked(question, **givens)


@pytest.mark.parametrize("outcome", [0, 1])
def test_a_posterior_with_no_inner_peak_has_its_mode_at_an_end(outcome):
    steps = solved("bayes-estimation", family="bernoulli", samples=[outcome] * 3, prior=[0.5, 0.5])
    assert steps["map"] == outcome


@pytest.mark.parametrize(
    "text",
    [
        "3 ln(2theta) - theta^3/(1 + theta)",
        "theta^theta * exp(-theta^2) + sqrt(theta)",
        "sin(theta) * cos(2theta) + tanh(theta) + abs(theta - 1)",
    ],
)
def test_any_formula_is_differentiated(text):
    formula = IN_THETA.read(text)
    rise = formula.at({"theta": 0.6 + 1e-6}) - formula.at({"theta": 0.6 - 1e-6})
    assert_close(differentiated(formula).at({"theta": 0.6}), rise / 2e-6, 1e-6)


def statuses(**typed):
    question = open_bank()["mle-derive"]
    given = load_given(question.given, {"family": "laplace", "samples": [2, -3, 1, -4]})
    problem = Problem.asked(question, given, 2, 1, PartChoice(tuple(typed)))
    marks = mark_problem(problem, {part.label: typed[part.step] for part in problem.parts})
    return [mark.status for mark in marks]


def test_a_wrong_log_likelihood_is_followed_through():
    assert statuses(
        statistic="10",
        log_likelihood="-3 ln(2θ) - 10/θ",
        derivative="10/θ^2 - 3/θ",
        estimate="10/3",
        curvature="-0.27",
    ) == ["correct", "wrong", *["carried"] * 3]


def test_the_estimator_is_marked_as_a_formula_and_followed_through():
    assert statuses(estimator="(1/N) T", estimate="2.5") == ["correct", "correct"]
    assert statuses(estimator="T/(N + 3)", estimate="10/7") == ["wrong", "carried"]


@pytest.mark.parametrize(
    ("question", "given", "step", "said"),
    [
        ("mle-derive", {"family": "laplace", "samples": [0, 0]}, "estimate", "no maximum"),
        ("mle-gaussian", {"samples": [[1, 2]], "x": [1, 2]}, "density", "singular"),
        ("knn-density", {"samples": [1, 3], "k": 1, "x": 3}, "density", "zero"),
    ],
)
def test_an_undefined_step_says_why(question, given, step, said):
    assert said in examgen.solve(question, given, lang="en").steps[step].text


@pytest.mark.parametrize(
    ("question", "given", "said"),
    [
        ("mle-derive", {"family": "poisson", "samples": [1, 2.5]}, "sample 2 is 2.5"),
        ("mle-derive", {"family": "binomial", "samples": [1]}, "needs its known constant"),
        ("mle-derive", {"family": "erlang", "samples": [1], "m": 1.5}, "whole number"),
        ("mle-derive", {"family": "pareto", "samples": [1], "m": 0}, "must be positive"),
        ("mle-derive", {"family": "uniform", "samples": [1], "m": 2}, "takes no"),
        ("mle-derive", {"family": "bernoulli", "samples": [1], "theta": 2}, "below 1"),
        ("mle-gaussian", {"samples": [[1, 2]], "x": [1]}, "needs 2 numbers"),
        ("histogram", {"samples": [1], "edges": [2, 0]}, "increasing order"),
        ("histogram", {"samples": [5], "edges": [0, 2]}, "between the first and last"),
        ("histogram", {"samples": [[1] * 10], "edges": [0, 2, 4]}, "more than 1000 cells"),
        ("histogram", {"samples": [1], "edges": [0, 2], "low": 1}, "must come together"),
        ("knn-density", {"samples": [1, 2], "k": 3, "x": 0}, "from 1 to 2"),
        ("knn-density", {"samples": [1, 2], "k": 1, "x": 0, "labels": [21, 1]}, "from 1 to 20"),
        ("parzen", {"samples": [1], "kernel": "box", "h": 0, "x": 0}, "must be positive"),
        ("bayes-estimation", {**TRIALS, "samples": [2]}, "0 or 1"),
        ("bayes-estimation", {**TRIALS, "prior": [0, 1]}, "must be positive"),
        ("bayes-estimation", {**TRIALS, "variance": 1}, "takes no"),
        ("bayes-estimation", {**TRIALS, "family": "gaussian"}, "needs"),
        ("bayes-estimation", {**READINGS, "prior": [1, 0]}, "positive variance"),
        ("gmm-em", {**MIXTURE, "means": [1]}, "one entry for each"),
        ("gmm-em", {**MIXTURE, "supplied": [[1, 1], [1, 0]]}, "sum to 1"),
    ],
)
def test_senseless_givens_are_refused(question, given, said):
    with pytest.raises(ExamgenError, match=said):
        examgen.solve(question, given, lang="en")


def test_the_estimate_may_count_one_neighbour_less():
    samples = np.array([[0, 1], [2, 2], [3, 1], [5, 5], [1, 4]])
    radius = np.sort(np.linalg.norm(samples - [2, 1], axis=1))[2]
    steps = solved("knn-density", samples=samples.tolist(), k=3, x=[2, 1], less_one=True)
    assert_close(steps["density"], 2 / (5 * np.pi * radius**2))


def test_a_tie_for_the_last_neighbour_goes_to_the_lowest_number():
    with breaking_ties() as ties:
        assert nearest(Vec([2, 3, 2, 1, 2]), 3) == {1, 3, 4}
    assert len(ties) == 1


def test_of_two_equally_near_samples_the_first_is_the_neighbour():
    step = examgen.solve("knn-density", {"samples": [1, 3], "k": 1, "x": 2}).steps["neighbours"]
    assert step.tie
    assert step.value == [1]
