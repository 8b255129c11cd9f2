"""Each rule of docs/marking.md, on numbers small enough to check by eye."""

import pytest

from examgen.grading.marker import mark_problem
from examgen.questions.bank import open_bank
from examgen.questions.givens import load_given
from examgen.questions.problem import Problem

BAYES = ("bayes-posterior", 1, {"priors": [0.9, 0.1], "likelihoods": [0.2, 0.4]})
# m1 = (1, 1), m2 = (5, 2), Sw = [[4, 2], [2, 4]], w = (-7/6, 1/3)
FISHER = (
    "fisher-direction",
    2,
    {"class1": [[0, 0], [2, 1], [1, 2]], "class2": [[4, 1], [6, 2], [5, 3]], "x": [2, 3]},
)
PERCEPTRON = (
    "perceptron-steps",
    1,
    {"class1": [[0, 0], [0, 1]], "class2": [[1, 0], [1, 1]], "start": [0, 0, 0], "rate": 1},
)
RUN = "[1 0 0 1; 3 -1 0 0; 1 -1 0 1; 3 -2 0 0; 1 -2 0 1]"


def marked(case, carry=1.0, **typed):
    id, level, given = case
    question = open_bank()[id]
    problem = Problem.asked(question, load_given(question.given, given), level)
    answers = {part.label: typed.get(part.step) for part in problem.parts}
    return {mark.part.step: mark for mark in mark_problem(problem, answers, carry)}


def statuses(case, **typed):
    marks = marked(case, **typed)
    return [marks[step].status for step in typed]


def test_one_slip_costs_marks_once_and_is_named_as_the_source():
    typed = {
        "joints": "0.18, 0.06",
        "evidence": "0.24",
        "posteriors": "0.75, 0.25",
        "error": "0.25",
    }
    assert statuses(BAYES, **typed) == ["wrong", "carried", "carried", "carried"]
    assert "1a" in marked(BAYES, **typed)["error"].note.en
    assert marked(BAYES, carry=0.5, **typed)["posteriors"].score == 1


def test_an_answer_that_matches_the_key_is_correct_after_any_slip():
    assert statuses(BAYES, joints="0.18, 0.06", evidence="0.22") == ["wrong", "correct"]


def test_a_skipped_step_is_recomputed_or_taken_as_true():
    assert (
        statuses(BAYES, joints="0.18, 0.06", evidence="?", posteriors="0.75, 0.25")[2] == "carried"
    )
    assert statuses(BAYES, joints="0.18, 0.06", posteriors="0.818, 0.273")[1] == "carried"


def test_another_variants_answers_are_gated_and_flagged():
    mark = marked(BAYES, joints="0.3, 0.2", evidence="0.5")["evidence"]
    assert (mark.status, mark.gated) == ("wrong", True)


def test_a_guard_stops_an_impossible_value():
    assert statuses(BAYES, joints="0.18, 4", evidence="4.18") == ["wrong", "wrong"]
    assert statuses(FISHER, m1="1, 1", sw="[0 0; 0 0]", w="0, 0")[2] == "wrong"


def test_a_declared_mistake_is_named_and_carried():
    marks = marked(BAYES, posteriors="1/3, 2/3", decision="2", error="1/3")
    assert marks["posteriors"].mistake == "priors_ignored"
    assert [marks[step].status for step in ("decision", "error")] == ["carried", "carried"]


def test_a_mistake_on_the_students_own_values_is_named():
    assert (
        marked(BAYES, joints="0.18, 0.06", posteriors="0.18, 0.06")["posteriors"].mistake
        == "not_normalised"
    )


def test_two_digits_earn_half():
    mark = marked(BAYES, error="0.18")["error"]
    assert (mark.status, mark.score, mark.rough) == ("partial", 0.5, True)


@pytest.mark.parametrize("decision", ["1", "2"])
def test_either_side_of_ones_own_tie_is_carried(decision):
    marks = marked(BAYES, evidence="0.22", posteriors="0.5, 0.5", decision=decision)
    assert marks["decision"].credit == 1


@pytest.mark.parametrize(
    ("w", "means", "threshold"), [("-7, 2", "-5, -31", "-18"), ("7, -2", "5, 31", "18")]
)
def test_own_scale_and_sign_govern_later_parts(w, means, threshold):
    assert (
        statuses(FISHER, w=w, projected_means=means, threshold=threshold, decision="1")
        == ["correct"] * 4
    )
    assert (
        statuses(FISHER, w=w, projected_means=means, threshold=threshold, decision="2")[3]
        == "wrong"
    )


def test_a_scale_other_than_ones_own_is_wrong():
    assert statuses(FISHER, w="7, -2", projected_means="10, 62") == ["correct", "wrong"]


def test_with_the_direction_blank_any_one_scale_passes():
    assert statuses(FISHER, projected_means="13.5, 83.7", threshold="48.6") == [
        "correct",
        "correct",
    ]
    assert statuses(FISHER, projected_means="13.5, 70") == ["wrong"]
    assert statuses(FISHER, threshold="18") == ["correct"]
    assert statuses(FISHER, threshold="12.34") == ["wrong"]


def test_rows_are_marked_from_the_previous_row():
    assert statuses(PERCEPTRON, trace=RUN, weights="-2, 0, 1", updates="5") == ["correct"] * 3
    slipped = "[1 0 0 1; 3 -2 0 0; 1 -2 0 1]"
    marks = marked(PERCEPTRON, trace=slipped, weights="-2, 0, 1", updates="3")
    assert marks["trace"].credit == pytest.approx(2 / 3)
    assert marks["updates"].status == "carried"


def test_stopping_early_loses_the_missing_rows():
    mark = marked(PERCEPTRON, trace="[1 0 0 1; 3 -1 0 0]")["trace"]
    assert (mark.credit, mark.mistake) == (pytest.approx(2 / 5), "one_pass_only")


def test_an_invented_row_buys_nothing():
    normalised = "[0 0 1; 0 1 1; -1 0 -1; -1 -1 -1]"
    typed = {"normalised": normalised, "trace": "2 -9 3 4", "weights": "-9, 3, 4", "updates": "1"}
    assert statuses(PERCEPTRON, **typed) == ["correct", "wrong", "wrong", "wrong"]


def test_cancellation_widens_the_band():
    # Four digits give 1 - 0.9934, which is 0.6% from the key, 0.006557.
    case = ("bayes-posterior", 1, {"priors": [0.5, 0.5], "likelihoods": [0.909, 0.006]})
    assert statuses(case, error="0.0066") == ["correct"]
    assert statuses(case, error="0.0068") == ["wrong"]


def test_a_zero_worked_from_an_unrounded_unit_direction_is_correct():
    class1, class2 = [[12, 10], [14, 11], [13, 12]], [[15, 5], [17, 6], [16, 7]]
    given = {"class1": class1, "class2": class2, "x": [2, 3]}
    # w is (-11, 13) up to scale, at right angles to m1 = (13, 11).
    typed = {"w": "-0.646, 0.763", "projected_means": "0, -5.755"}
    assert statuses(("fisher-direction", 2, given), **typed) == ["correct", "correct"]


def test_a_zero_that_is_right_counts_towards_a_real_attempt():
    given = {"class1": [[-1, 0], [1, 1], [0, 2]], "class2": [[4, 1], [6, 2], [5, 3]], "x": [2, 3]}
    typed = {"m1": "0, 2", "sw": "[4 2; 2 7]"}
    assert statuses(("fisher-direction", 2, given), **typed) == ["wrong", "carried"]
