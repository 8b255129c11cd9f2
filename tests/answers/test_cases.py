"""Both case files are model-labelled."""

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
    ],
)
def test_common_slips_are_named(kind, expected, typed, slip):
    assert examgen.mark(kind, expected, typed).mistake == slip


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


@pytest.mark.parametrize("typed", ["M4", "M_4", "model 4", "模型 M₄", "4"])
def test_a_label_is_read_by_its_own_symbol_and_noun(typed):
    assert examgen.mark(Label("M", Text("model", "模型")), "4", typed).status == "correct"
