"""What each kind accepts, from just inside and just outside, and what it says of the rest."""

from fractions import Fraction as F

import pytest

import examgen
from examgen.answers.band import Band
from examgen.answers.entries import entries, moved
from examgen.answers.kinds import (
    RIGHT,
    Boundary,
    Choice,
    Direction,
    Expression,
    Matrix,
    Number,
    Order,
    Partition,
    Rounds,
    Set,
    Table,
    Term,
    Vector,
)
from solvers.formulas import Formula, as_formula, variable

X, CURVE = Expression("x"), Expression("x", domain=(1, 3))
TERM = Term(["nearest neighbour", "最近邻", "1000", "0.375"], ["mean"])


@pytest.mark.parametrize(
    ("kind", "key", "scores"),
    [
        (Number(), "-1.0099", {"-1.00": 1, "1.00": 0, "-1.02": 0, "-1.1": 0}),
        (Number(), "0.125", {"0.12": 0.5, "0.13": 0.5, "0.121": 0, "3/25": 0, "0.14": 0}),
        (Number(), "1.00494", {"1.015": 0, "1.00": 1}),
        (Number(), "1234", {"1200": 0.5, "1300": 0}),
        (Number(band=0.001), "1.0049", {"1.004": 1, "1.00": 0.5}),
        (Number(band=0.05), "100", {"105": 1, "105.1": 0}),
        (Vector(), "1/3, 0, 2/3, 5", {"0.33, 0, 0.67, 5": 5 / 6, "0.33, 0, 9, 9": 0,
         "1/3, 1, 2/3, 5": 0.75, "0.33, 1, 9, 5": 0.375}),
        (Vector(), "0, 1000", {"1e-10, 1000": 1, "1e-8, 1000": 0.5, "0, 1000, 0": 0}),
        (Vector(), "1e-20, 1, 0", {"1e-20, 1, 0": 1}),
        (Vector(integer=True), "1234, 5", {"1235, 5": 0.5, "1200, 5": 0.5}),
        (Table(), "1 2; 3 4", {"1 9; 9 9": 0.25, "1 2 3 4": 0}),
        (Rounds(2), "1/3 2; 3 4", {"0.33 2; 3 4": 0.5, "1/3 2; 3 9": 0}),
        (Direction(), "1, -2",
         {"-3, 6": 1, "1, -2.019": 1, "1, -2.021": 0.0, "1, 2": 0, "0, 0": 0, "1, -2, 0": 0}),
        (Direction(), "3, 7",
         {"0.39, 0.92": 0.5, "1.1, 2.5": 0.5, "1.1, 2.4": 0, "1.2, 2.5": 0, "0.4, 1": 0}),
        (Direction(), "0, 3", {"1e-17, 1": 1, "0.001, 1": 0, "0, 0": 0, "0, -1e-30": 1}),
        (Direction(), "0, 0", {"0, 0": 1, "1, 0": 0}),
        (Direction(signed=True), "1, -2", {"3, -6": 1, "-3, 6": 0}),
        (Direction(unit=True), "0.6, 0.8", {"-0.6, -0.8": 1, "3, 4": 0, "0.6, 0.9": 0}),
        (X, "x/3+1",
         {"0.333x+1": 1, "0.33x+1": 0.5, "0.34x+1": 0, "0.3x+1": 0, "x/3+1+x^2/1000": 0, "x/3": 0}),
        (X, "(x-1/3)^2+x/2", {"(x-0.333)^2+x/2": 1, "(x-0.33)^2+x/2": 0.5, "(x-0.336)^2+x/2": 0}),
        (CURVE, "2ln(x)/3",
         {"0.666ln(x)": 1, "0.67ln(x)": 1, "0.66ln(x)": 0, "0.662ln(x)": 0, "ln(x)*2/3+1/9999": 0}),
        (CURVE, "0.1099ln(x)", {"0.109ln(x)": 1, "0.108ln(x)": 0, "0.111ln(x)": 0}),
        (CURVE, "ln(x)/3", {"0.33ln(x)": 0.5, "0.34ln(x)": 0, "0.32ln(x)": 0}),
        (CURVE, "0.401ln(x)", {"0.4ln(x)": 1, "2ln(x)/5": 0}),
        (X, "ln(x)", {"ln|x|": 1, "ln(-x)": 0}),
        (X, "ln|x|", {"ln(x)": 0, "ln(-x)": 0}),
        (X, "|x+3|+|x-3|", {"6": 1}),
        (X, "x+1", {"x": 0, "x+1+x^2": 0, "0.999x": 0, "1.00x+1.00+x^2": 0}),
        (X, "√(x^4)", {"x^2": 1, "0.999x^2": 1, "999x^2/1000": 0}),
        (X, "x^2", {"√(x^4)": 1, "0.999√(x^4)": 1}),
        (Boundary("x", "y"), "x+y=1", {"x=1": 0, "x+y=0": 0}),
        (Boundary("x"), "0=0", {"0=0": 0}),
        (Boundary("x", "y"), "x=1", {"x+y=1": 0}),
        (Direction(signed=True), "1, 0", {"-1, 0": 0}),
        (Set(), "1, 2, 3", {"1, 2": 0}),
        ("choice", "AC", {"CA": 1}),
        ("sequence", "5 6", {"1 5 6": 1}),
        (X, "ln(x-9)", {"ln(x-9)": 0}),
        (Expression("x", "y"), "|x-y|", {"0": 0, "x-y": 0, "y-x": 0, "|y-x|": 1}),
        (Expression("x", up_to_constant=True), "2x+1", {"2x": 1, "2x+const": 1, "3x+1": 0}),
        (Boundary("x", "y"), "x/3+y=1",
         {"-x=3y-3": 1, "0.33x+y=1": 0.5, "x/3+y=-1": 0, "0=0": 0, "x+3y+x*y=3": 0}),
        (Set(), "{1000, 2}", {"2, 1001": 0, "2, 1000, 3": 0}),
        (Set(), "{1/3, a, 7}",
         {"0.333, A, 7.01": 1, "0.333, B, 7": 0, "0.333, 0.3333, A": 0, "0.333, 0.3333, A, 7": 0}),
        (Set(), "{0.333, 0.3333}", {"0.333, 7": 0}),
        (Set(by_member=True), "1, 2, 3", {"1, 2": 2 / 3, "1, 2, 4": 0.5, "1": 0}),
        (Partition(), "{1,2},{3}", {"{1,2}": 0, "{1,2},{3},{4}": 0, "{1,2},{4}": 0}),
        (Order.standalone(), "CAB",
         {"CA": 2 / 3, "CBA": 2 / 3, "CABD": 2 / 3, "C": 1 / 3, "CD": 0, "AD": 0}),
        (TERM, "最近邻", {"the Nearest-Neighbours": 1, "nearestneighbour": 1,
         "最近邻（nearest neighbour）": 1, "最近邻/mean": 0, "()": 0}),
        (TERM, "1000",
         {"1001": 0, "1000.0": 1, "3/8": 1, "0.376": 1, "0.38": 0.5, "1/0": 0, "x": 0}),
        (TERM, "mode", {"modes": 1, "最近邻": 0}),
    ],
)  # fmt: skip
def test_scores(kind, key, scores):
    found = {typed: examgen.mark(kind, key, typed).score for typed in scores}
    assert found == scores, dict(found.items() - scores.items())


def test_a_key_worked_in_floats_has_the_usual_band():
    key = 0.4 * Formula("ln", (variable("x"),)) + as_formula(0.1)
    assert [
        CURVE.compare(CURVE.read(f"ln(x)*{k}/1000+1/10"), key, CURVE.band).credit
        for k in (401, 405)
    ] == [1, 0]


@pytest.mark.parametrize(
    ("key", "allowance", "inside", "outside"),
    [
        ("1, 2", {0: 0.1}, ["1.1, 2", "0.9, 2"], ["1.12, 2", "0.88, 2"]),
        ("0, 2", {0: 0.1}, ["0.1, 2", "-0.2, 4"], ["0.11, 2", "-0.22, 4"]),
        ("0.05, 2", {0: 0.1}, ["0.15, 2", "0, 2"], ["0.16, 2"]),
    ],
)
def test_an_allowance_widens_its_own_entry_of_a_direction(key, allowance, inside, outside):
    kind, band = Direction(), Band(allowance=allowance)
    assert [
        t for t in inside + outside if kind.compare(kind.read(t), kind.read(key), band) == RIGHT
    ] == inside


NINE = "1 2 3; 4 5 6; 7 8 9"


@pytest.mark.parametrize(
    ("kind", "key", "typed", "said"),
    [
        (Number(), "1/3", "0.33", "This is rounded too far."),
        (Number(), "7", "12", "This is not the expected answer."),
        (Number(), "7", "1/", "The answer stops short. An accepted form: 3/5"),
        (Vector(), "7", "1, 2", "It should be one number."),
        (Vector(), "7", "12", "This is not the expected answer."),
        (Vector(), "7, 8", "1", "There should be 2 entries."),
        (Vector(), "1/3, 2, 5", "0.33, 2, 9", "Entries 1, 3 are off."),
        (Matrix(), "1 2 3; 4 5 6", "1 2", "There should be 2 rows of 3."),
        (Matrix(), "1 2 3; 4 5 6", "1 2 0; 0 5 6", "Off: row 1, column 3; row 2, column 1."),
        (Matrix(), NINE, "1 2 3; 0 0 0; 0 0 0", "Off: row 2, column 1; row 2, column 2;"),
        (Matrix(), NINE + "; 1 1 1", "1 2 0; 4 5 6; 0 0 0; 0 0 0",
         "7 entries are off, in rows 1, 3, 4."),
        (Rounds(2), "1 2; 3 4", "1 2; 3 9", "Off: row 2, column 2."),
        (Rounds(2), "1 2; 3 4", "1 2", "This is not the expected answer."),
        (Rounds(2), "1 2", "1 2; 3 4", "This is not the expected answer."),
        (Rounds(2), "1 2; 3 4", "7", "Each row should have 2 numbers."),
        (Direction(), "1, 2", "1, 2, 3", "There should be 2 entries."),
        (Direction(), "1, 2", "1", "There should be 2 entries."),
        (Direction(), "1, 2", "4, 2", "The entries are right, but in reverse"),
        (Direction(signed=True), "1, 2", "-2, -4", "The size is right but the sign"),
        (Set(), "1, 2", "1", "1 member is missing."),
        (Set(), "1, 2", "1, 2, 10, 9", "9, 10 should not be in it."),
        (Partition(), "{1},{2}", "{1},{3}", "3 should not be in any group."),
        (Choice(), "A", "AB", "Only one option is right."),
        (Choice(several=True), "AC", "ABD", "Not right: B, D."),
        (Choice(several=True), "AC", "A", "A right option is missing."),
        (Choice(2, truth=True), "T", "F", "This is not the expected answer."),
        (X, "x^2+2x+3", "5x^2+7x+3", "Check the coefficient of x^2, x."),
        (X, "x^2+x/3+3", "x^2+0.33x+4", "The constant term is off."),
        (X, "x^2+x+3", "x^2+3", "Check the coefficient of x."),
        (X, "x^2+3", "x^2+x+3", "Check the coefficient of x."),
        (X, "x^2+3", "0", "This is not the expected answer."),
        (Boundary("x", "y"), "x+2y+3", "5x+10y+7", "The constant term is off."),
        (X, "2x+3", "5x+4", "This is not the expected answer."),
        (X, "2x+3", "ln(x)", "This is not the expected answer."),
        (X, "2x+3", "-3-2x", "The size is right but the sign"),
        (Expression("x", up_to_constant=True), "x^2+2x+3", "x^2+5x", "Check the coefficient of x."),
        (Boundary("x", "y"), "x+2y+3", "-x-7y-5",
         "Check the coefficient of y. The constant term is off."),
        (Boundary("x", "y"), "x+2y+3", "5x+2y+7",
         "Check the coefficient of x. The constant term is off."),
        (Boundary("x", "y"), "x+2y+3", "5x-2y+7",
         "Check the coefficient of x. The constant term is off."),
        (Order.standalone(), "CAB", "DAC",
         "Not true: D. Used before what it rests on: A. The derivation is incomplete."),
        (Order.standalone(), "CAB", "CA", "The derivation is incomplete."),
        (TERM, "最近邻", "mean", "This is not the term asked for."),
        (TERM, "最近邻", "mode", "This is not among the names listed"),
    ],
)  # fmt: skip
def test_what_is_said(kind, key, typed, said):
    assert examgen.mark(kind, key, typed).feedback[: len(said)] == said


def test_nothing_is_said_of_a_right_or_a_blank_answer():
    for typed, status in {"2": "correct", " 不会。": "blank", "IDK": "blank"}.items():
        verdict = examgen.mark("number", "2", typed)
        assert (verdict.status, verdict.score, verdict.feedback, verdict.mistake) == (
            status,
            typed == "2",
            "",
            None,
        )
    assert examgen.mark("number", "2", "?").score == 0


@pytest.mark.parametrize(
    ("kind", "key", "typed", "said"),
    [
        (Direction(signed=True), "0.1, 0.2", "-0.1, -0.2", "the other way"),
        (Direction(signed=True, unit=True), "0.6, 0.8", "0.3, 0.4", "length is not 1"),
        (Direction(unit=True), "0.6, 0.8", "-3, -4", "length is not 1"),
    ],
)
def test_a_direction_on_the_right_line_is_told_what_else_is_wrong(kind, key, typed, said):
    assert said in kind.shortfall(kind.read(typed), kind.read(key), kind.band).note.en


@pytest.mark.parametrize(
    ("key", "slips"),
    [
        ("0, 0.3, 1",
         {"1, 0.7, 0": "complement", "0, 1/0.3, 1": "reciprocal", "0, √0.3, 1": "square_root"}),
        ("0.3, 1.5", {"0.7, -0.5": None, "0.003, 0.015": "factor_100", "0.09, 2.25": "squared"}),
        ("-0.3, 0.5", {"1.3, 0.5": None, "√0.3, √0.5": None}),
        ("100, 300", {"101.9, 305.7": None, "102.1, 306.3": "factor", "97, 291": "factor",
         "201.8, 600": "factor", "203, 600": None}),
        ("0, 3", {"0, 21": None}),
        ("0.495", {"0.505": "complement"}),
        ("0.496", {"0.504": None}),
        ("1e120, 1", {"1e-120, 1": None}),
    ],
)  # fmt: skip
def test_a_common_slip_is_named_only_where_it_can_be_made_and_told_from_the_key(key, slips):
    assert {typed: examgen.mark("vector", key, typed).mistake for typed in slips} == slips
    assert examgen.mark(Vector(integer=True), "1, 3", "2, 6").mistake is None


def test_a_term_waits_for_a_person_only_if_it_is_unlisted_on_a_sheet_that_counts():
    typed = ["最近邻", "mean", "7", "mode"]
    assert [word for word in typed if TERM.referral(word, True)] == ["mode"]
    assert (TERM.referral("mode", False), bool(Term(["mode"]).referral("7", True))) == (None, True)
    term = Term(["最近邻", "k-NN", "k-NN rule", "nearest neighbour", "最近邻法", "近邻"])
    shown = term.key_in_words("最近邻")
    assert (shown.en, shown.zh) == ("k-NN", "最近邻")
    assert (term.synonyms("en"), term.synonyms("zh")) == (["nearest neighbour"], ["近邻"])


def test_a_direction_at_full_precision_keeps_the_students_scale():
    kind = Direction()
    assert list(kind.unrounded(kind.read("-2.1, -3.95"), kind.read("1, 2"))) == [F(-2), F(-4)]


def test_a_key_that_cannot_be_read_is_named_as_the_fault():
    with pytest.raises(examgen.ExamgenError, match="the expected answer"):
        examgen.mark("number", "1/", "1")


def test_each_entry_has_one_place_by_which_it_can_be_moved():
    value = (Matrix().read("1 2 3; 4 5 6"), [F(7)], X.read("8x+9"))
    for place, entry in entries(value).items():
        assert entries(moved(value, place, 10)) == entries(value) | {place: entry + 10}
    assert sorted(entries(value).values()) == list(range(1, 10))
