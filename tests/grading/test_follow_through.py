"""Each rule of docs/marking.md, on numbers small enough to check by eye."""

import pytest

import examgen
from examgen.grading.marker import mark_problem
from examgen.questions.bank import open_bank
from examgen.questions.givens import load_given
from examgen.questions.problem import Problem
from examgen.rendering.results import feedback
from tests.support import TESTS, read_json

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
GAUSS = (
    "gaussian-linear",
    2,
    {"means": [[1, 3], [0, -2]], "cov": [[1, -1], [-1, 5]], "priors": [0.5, 0.5], "x": [1, -1]},
)
SCRIPTS = TESTS / "cases/scripts"
RUN = "[1 0 0 1; 3 -1 0 0; 1 -1 0 1; 3 -2 0 0; 1 -2 0 1]"


def marked(case, carry=1.0, counts=False, **typed):
    id, level, given = case
    question = open_bank()[id]
    problem = Problem.asked(question, load_given(question.given, given), level)
    answers = {part.label: typed.get(part.step) for part in problem.parts}
    return {mark.part.step: mark for mark in mark_problem(problem, answers, carry, counts)}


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
    assert statuses(BAYES, **typed) == ["partial", "carried", "carried", "carried"]
    assert "1a" in marked(BAYES, **typed)["error"].note.en
    halved = marked(BAYES, carry=0.5, **typed)["posteriors"]
    assert (halved.score, halved.note.en[-29:]) == (1, "so it earns 50% of the marks.")
    assert (
        marked(BAYES, carry=0.5, joints="0.18, 0.06", posteriors="0.75, 0.4")["posteriors"].score
        == 0.5
    )


def test_an_answer_that_matches_the_key_is_correct_after_any_slip():
    assert statuses(BAYES, joints="0.18, 0.06", evidence="0.22") == ["partial", "correct"]


def test_a_skipped_step_is_recomputed_or_taken_as_true():
    assert (
        statuses(BAYES, joints="0.18, 0.06", evidence="?", posteriors="0.75, 0.25")[2] == "carried"
    )
    assert statuses(BAYES, joints="0.18, 0.06", posteriors="0.818, 0.273")[1] == "carried"


@pytest.mark.parametrize("case", read_json(SCRIPTS / "fair_marks.json"), ids=lambda c: c["file"])
def test_a_script_gets_the_mark_of_a_fair_teacher(case):
    """The fair marks are model-labelled."""
    result = examgen.grade(SCRIPTS / case["file"])
    assert case["least"] <= result.score <= case["most"]
    lost = [p for p in result.parts if p.score < p.out_of and p.status != "blank"]
    assert [part.label for part in lost if not part.feedback] == []


def test_without_evidence_practice_carries_and_a_sheet_that_counts_waits():
    typed = {"joints": "0.3, 0.2", "evidence": "0.5"}
    assert statuses(BAYES, **typed) == ["wrong", "carried"]
    mark = marked(BAYES, counts=True, **typed)["evidence"]
    assert (mark.status, mark.score, mark.needs_review) == ("pending", 0, True)


def test_a_right_part_is_evidence_even_when_it_comes_later_unless_it_could_be_guessed():
    typed = {"counts": True, "joints": "0.3, 0.2", "evidence": "0.5"}
    assert marked(BAYES, **typed, error="2/11")["evidence"].status == "carried"
    assert marked(BAYES, **typed, decision="1")["evidence"].status == "pending"


def test_following_from_ones_own_values_with_this_sheets_givens_is_evidence():
    assert marked(GAUSS, counts=True, inverse="3 2; 2 7", w="13, 37")["w"].status == "carried"


@pytest.mark.parametrize(("inverse", "w"), [("1 0; 0 1", "1, 5"), ("1 1; 1 1", "6, 6")])
def test_a_trivialising_slip_is_not_carried_nor_is_what_follows_from_it(inverse, w):
    w0 = {"1, 5": "-3", "6, 6": "-6"}[w]
    marks = marked(GAUSS, inverse=inverse, w=w, w0=w0)
    assert [marks[step].score for step in ("w", "w0")] == [0, 0]
    assert "1a, but that cannot be carried forward" in marks["w0"].note.en


def test_an_impossible_value_is_neither_carried_from_nor_carried():
    assert statuses(BAYES, joints="0.5, 4", evidence="4.5") == ["wrong", "wrong"]
    mark = marked(BAYES, joints="0.18, 0.04", evidence="0.1", posteriors="1.8, 0.4")["posteriors"]
    assert (mark.score, "between 0 and 1" in mark.note.en) == (0, True)


def test_a_guard_stops_a_value_that_breaks_its_condition(monkeypatch):
    case = ("mle-derive", 3, {"family": "ramp", "samples": [3, 4], "theta": 12, "x": 2})
    step = open_bank()["mle-derive"].steps["estimate"]
    typed = {"estimate": "8", "density": "1/16"}
    assert marked(case, **typed)["density"].status == "carried"
    monkeypatch.setattr(step.guards[0], "function", lambda *_: False)
    assert marked(case, **typed)["density"].status == "wrong"


def test_a_constant_factor_is_named_when_the_working_has_it():
    said = feedback(marked(GAUSS, inverse="5 1; 1 1")["inverse"], "en")
    assert "4 times the right value" in said
    assert "|Σ| = 4" in said


def test_a_mistake_in_a_step_that_is_not_asked_is_named():
    case = (*GAUSS[:2], GAUSS[2] | {"priors": [0.8, 0.2]})
    assert marked(case, w0="-1.398")["w0"].mistake == "ratio_to_base_ten"


def test_another_steps_value_is_named_and_anything_else_gets_the_hint():
    assert "1b asks for" in feedback(marked(BAYES, error="0.22")["error"], "en")
    assert feedback(marked(BAYES, error="0.0713")["error"], "en").startswith("Hint: ")


def test_entries_and_options_are_read_by_what_the_sheet_prints():
    line = ("least-squares", 1, {"points": [[0, 1], [1, 3], [2, 5]]})
    assert statuses(line, w="w0 = 1, w1 = 2") == ["correct"]
    given = {"means": [[0, 0], [3, 3]], "covs": [[[1, 0], [0, 1]], [[2, 0], [0, 3]]]}
    conic = ("gaussian-quadratic", 2, given | {"priors": [0.5, 0.5], "x": [1, 1]})
    for typed, status in {
        "an ellipse": "correct",
        "椭圆": "correct",
        "a parabola": "wrong",
    }.items():
        assert statuses(conic, shape=typed) == [status]
    assert statuses(conic, shape="C. A hyperbola") == ["unreadable"]


def test_a_crash_on_the_students_values_goes_to_review(monkeypatch):
    rule = open_bank()["bayes-posterior"].steps["evidence"].rule
    monkeypatch.setattr(
        rule, "function", lambda joints: sum(joints) if joints[1] < 0.05 else joints + 1
    )
    marks = marked(BAYES, joints="0.18, 0.06", evidence="0.24", decision="1")
    assert [marks[step].status for step in ("evidence", "decision")] == ["pending", "correct"]
    assert "AttributeError" in str(marks["evidence"].fault)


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


@pytest.mark.parametrize(
    ("w", "means", "scatters"),
    [("0.7071, 0.7071", "7.071, 2.828", "1, 0"), ("1/3, 1/3", "3.33, 1.33", "0.222, 0")],
)
def test_a_zero_is_correct_though_a_part_between_it_and_the_direction_was_rounded(
    w, means, scatters
):
    # The second class lies at right angles to w, so it projects to one point.
    given = {
        "class1": [[4, 6], [6, 5], [8, 2], [6, 3], [6, 4]],
        "class2": [[8, -4], [6, -2], [4, 0]],
    }
    typed = {"w": w, "projected_means": means, "projected_scatters": scatters}
    assert statuses(("fisher-direction", 3, given), **typed) == ["correct"] * 3


def test_a_zero_that_is_right_counts_towards_a_real_attempt():
    given = {"class1": [[-1, 0], [1, 1], [0, 2]], "class2": [[4, 1], [6, 2], [5, 3]], "x": [2, 3]}
    typed = {"m1": "0, 2", "sw": "[4 2; 2 7]"}
    assert statuses(("fisher-direction", 2, given), **typed) == ["wrong", "carried"]


def test_words_a_bias_and_column_headings_are_placed_as_the_sheet_has_them():
    given = {"priors": [0.9, 0.1], "likelihoods": [0.2, 0.4], "loss": [[0, 6], [1, 0]]}
    cells = ("bayes-risk", 2, given | {"setting": "cells"})
    for typed in ("abnormal: 2/11, normal: 9/11", "异常 2/11，正常 9/11"):
        assert statuses(cells, posteriors=typed) == ["correct"]
    assert statuses(PERCEPTRON, weights="b=1, w1=-2, w2=0") == ["correct"]
    scored = {"scores": [0.9, 0.8, 0.3, 0.2], "labels": [1, 0, 1, 0], "thresholds": [0.85, 0.25]}
    assert statuses(("roc-auc", 2, scored), points="TPR: 0.5, 1; FPR: 0, 0.5") == ["correct"]


def test_a_repeated_mistake_that_gives_an_impossible_value_is_not_carried():
    marks = marked(BAYES, evidence="1/0.22", error="11/2")
    assert [marks[step].mistake for step in ("evidence", "error")] == ["reciprocal"] * 2
    assert marks["error"].score == 0


def test_a_wrong_direction_at_a_large_scale_is_carried():
    typed = {"w": "5000, 1000", "projected_means": "6000, 27000"}
    assert statuses(FISHER, **typed) == ["wrong", "carried"]


def test_the_right_value_is_never_one_that_comes_from_a_slip():
    mark = marked(BAYES, joints="0.18, 0.06", evidence="0.76")["evidence"]
    assert "1 minus the value that your 1a leads to" in feedback(mark, "en")
