"""The case files are model-labelled."""

import pytest

import examgen
from examgen.answers.kinds import Expression, Label
from examgen.language import Text
from tests.support import TESTS, read_json


def name(case):
    return f"{case['kind']}: {case['typed']}"


@pytest.mark.parametrize("case", read_json(TESTS / "cases/answers.json"), ids=name)
def test_course_case(case):
    status = examgen.mark(case["kind"], case["expected"], case["typed"]).status
    assert status == case["verdict"] or (status, case["verdict"]) == ("partial", "wrong")


@pytest.mark.parametrize("case", read_json(TESTS / "cases/own_answers.json"), ids=name)
def test_own_case(case):
    assert examgen.mark(case["kind"], case["expected"], case["typed"]).status == case["verdict"]


@pytest.mark.parametrize("case", read_json(TESTS / "cases/typed_answers.json"), ids=name)
def test_typed_case(case):
    assert examgen.mark(case["kind"], case["expected"], case["typed"]).status in case["accept"]


def test_an_ambiguity_shows_both_readings_in_either_language():
    assert "1234 or 1.234" in examgen.mark("number", "1", "1,234").feedback
    assert "1/(2*x)" in examgen.mark("expression", "x", "1/2x", "zh").feedback
    assert "请写明" in examgen.mark("expression", "x", "1/2x", "zh").feedback


def test_an_unknown_name_lists_the_variables():
    assert "x, x1, x2" in examgen.mark("expression", "x", "2y").feedback


@pytest.mark.parametrize(
    ("kind", "expected", "typed", "slip"),
    [
        ("number", "0.35", "35", "factor_100"),
        ("vector", "[1,-2]", "[-1,2]", "sign"),
        ("matrix", "[[1,2],[3,4]]", "[[1,3],[2,4]]", "transposed"),
        ("vector", "[1,2,5]", "[5,2,1]", "reversed"),
        ("number", "0.35", "0.65", "complement"),
        ("number", "4/7", "1.75", "reciprocal"),
        ("number", "sqrt(13)", "13", "squared"),
        ("number", "13", "3.61", "square_root"),
        ("number", "ln(3)", "0.477", "log10"),
        ("matrix", "[[1.25,0.25],[0.25,0.25]]", "[[5,1],[1,1]]", "factor"),
        ("number", "7", "21", None),
    ],
)
def test_common_slips_are_named(kind, expected, typed, slip):
    assert examgen.mark(kind, expected, typed).mistake == slip


@pytest.mark.parametrize(
    ("kind", "expected", "typed", "score", "said"),
    [
        ("vector", "[1,2,3,4]", "[1,2,9,4]", 0.75, "Entry 3 is off."),
        ("vector", "[1,2,3]", "[1,7,9]", 0, "Entries 2, 3 are off."),
        ("matrix", "[[1,2],[3,4]]", "[[1,2],[7,4]]", 0.75, "Off: row 2, column 1."),
        ("set", "{1,2,3}", "{1,5}", 0, "5 should not be in it. 2 members are missing."),
        ("expression", "2x1+3x2-1", "2x1+4x2-1", 0, "Check the coefficient of x2."),
        ("boundary", "2x1+3x2-1", "4x1+6x2=7", 0, "The constant term is off."),
        ("partition", "{1,2},{3},{4}", "{1},{2,3},{4}", 0, "Not grouped rightly: {1}, {2, 3}."),
        ("direction", "[1,2]", "[1,3]", 0, "Its entries are not in the right ratio."),
    ],
)
def test_feedback_says_what_is_off(kind, expected, typed, score, said):
    verdict = examgen.mark(kind, expected, typed)
    assert (verdict.score, verdict.feedback) == (score, said)


def test_a_table_counts_only_cells_that_are_not_zero_in_both():
    assert examgen.mark("table", "[[3,0],[1,2]]", "[[3,0],[1,9]]").score == pytest.approx(2 / 3)


@pytest.mark.parametrize(
    "typed", ["1" * 2001, "(" * 51 + "1" + ")" * 51, "2^" * 60 + "1", "√" * 99 + "2"]
)
def test_past_a_limit_is_unreadable(typed):
    assert examgen.mark("number", "1", typed).status == "unreadable"


@pytest.mark.parametrize(
    "typed", ["sqrt1e-99^π", "1e140(1e140(1e140(1,2)))", "1e-140(1e-140(1e-140(1,2)))"]
)
def test_extreme_sizes_can_be_shown_back(typed):
    verdict = examgen.mark("vector", "[1,2]", typed)
    assert verdict.read_as or verdict.status == "unreadable"


@pytest.mark.parametrize(
    ("typed", "status"),
    [
        ("-5lnθ-9/θ", "correct"),
        ("-5ln(2θ)-9/θ+C", "correct"),
        ("-5lnθ-9/θ-3.47", "correct"),
        ("-5lnθ-8/θ", "wrong"),
    ],
)
def test_an_expression_up_to_a_constant(typed, status):
    kind = Expression("theta", domain=(0.5, 4), up_to_constant=True)
    assert examgen.mark(kind, "-5*ln(2*theta)-9/theta", typed).status == status


@pytest.mark.parametrize("typed", ["M4", "M_4", "model 4", "模型 M₄", "4", "M4, so class 1"])
def test_a_label_is_read_by_its_own_symbol_and_noun(typed):
    assert examgen.mark(Label("M", Text("model", "模型")), "4", typed).status == "correct"
