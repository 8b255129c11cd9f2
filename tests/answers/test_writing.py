"""How values are written back, as text and as LaTeX."""

import math
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction as F
from random import Random

import pytest

from examgen.answers.digits import rounded
from examgen.answers.kinds import (
    Boundary,
    Choice,
    Expression,
    Integer,
    Label,
    Matrix,
    Number,
    Order,
    Partition,
    Set,
    Term,
    Vector,
)
from examgen.answers.printing import as_latex, as_text, decimal
from solvers.formulas import ln, sqrt


def test_rounding_is_half_up_as_by_hand():
    rng = Random(0)
    for _ in range(200):
        number = Decimal(rng.randint(-999, 999) * 10 + rng.choice([0, 4, 5])).scaleb(
            rng.randint(-9, 3)
        )
        expected = Context(3, ROUND_HALF_UP).create_decimal(number)
        assert rounded(F(number), 3) == rounded(float(number), 3) == F(expected)


def test_decimals_use_an_exponent_only_when_very_large_or_small():
    written = {
        0: "0", 2.5: "2.5", 2.50004: "2.500", -1234.56: "-1235", 9999.4: "9999", 12345.6: "12346",
        999_999_999: "999999999", 1e9: "1e9", 1.23456e9: "1.235e9", 1e-5: "0.00001", 9e-6: "9e-6",
        2e99: "2e99", 1e100: "1.000e100", 2e-100: "2e-100", -1e-100: "-1.000e-100",
    }  # fmt: skip
    assert {number: decimal(number) for number in written} == written


@pytest.mark.parametrize(
    ("value", "text", "latex"),
    [
        (F(-84, 115), "-84/115", r"-\frac{84}{115}"),
        (F(661, 953), "661/953", "0.6936"),
        (F(199, 999), "199/999", r"\frac{199}{999}"),
        (F(200, 999), "200/999", "0.2002"),
        (F(1, 1001), "1/1001", "0.0009990"),
        (F(9990, 7), "9990/7", r"\frac{9990}{7}"),
        (F(9991, 7), "9991/7", "1427"),
        (F(1, 9999), "1/9999", "0.0001000"),
        (F(1, 10001), "0.00009999", "0.00009999"),
        (F(10**9 - 2, 3), "999999998/3", "333333333"),
        (F(10**9, 3), "333333333", "333333333"),
        (F("0.123456"), "0.123456", "0.123456"),
        (F("0.1234567"), "0.1235", "0.1235"),
        (F(1, 256), "0.00390625", "0.00390625"),
        (F(1, 512), "1/512", r"\frac{1}{512}"),
        (F(10**15 - 1), "999999999999999", "999999999999999"),
        (F(10**15), "1e15", r"1\times 10^{15}"),
        (-2.5e-9, "-2.5e-9", r"-2.5\times 10^{-9}"),
        (math.nan, "?", r"\square"),
        (sqrt(530), "sqrt(530)", r"\sqrt{530}"),
        (sqrt(1001), "sqrt(1001)", "31.64"),
        (ln(999), "ln(999)", r"\ln 999"),
        (ln(F(661, 953)), "ln(661/953)", "-0.3659"),
        ((1, F(1, 3)), "[1, 1/3]", r"\left(1, \frac{1}{3}\right)"),
        (frozenset(["A", 10, 2]), "{2, 10, A}", r"\{2, 10, A\}"),
        (
            frozenset(map(frozenset, [{2, 3}, {1, 4}])),
            "{{1, 4}, {2, 3}}",
            r"\{\{1, 4\}, \{2, 3\}\}",
        ),
    ],
)
def test_a_number_is_printed_exactly_only_where_a_person_would(value, text, latex):
    assert (as_text(value), as_latex(value)) == (text, latex)


@pytest.mark.parametrize(
    ("typed", "text", "latex"),
    [
        ("x1+-2*theta", "x1 - 2*theta", r"x_{1} - 2 \theta"),
        ("x-(x+1)", "x - (x + 1)", "x - (x + 1)"),
        ("x*-2*3*(1/2)", "x*(-2)*3*1/2", r"x (-2) \cdot 3 \cdot \frac{1}{2}"),
        ("(x+1)/(2x)", "(x + 1)/(2*x)", r"\frac{x + 1}{2 x}"),
        ("-x/x^2", "-x/x^2", r"\frac{-x}{x^{2}}"),
        ("(x^2)^(x+1)", "(x^2)^(x + 1)", "(x^{2})^{x + 1}"),
        ("(1e-9)^x", "(1e-9)^x", r"(1\times 10^{-9})^{x}"),
        ("(1 1/3)^x", "(4/3)^x", r"\left(\frac{4}{3}\right)^{x}"),
        ("|x|^2*√x^2", "abs(x)^2*sqrt(x^2)", r"\left|x\right|^{2} \sqrt{x^{2}}"),
        ("(e^x)^2", "exp(x)^2", "(e^{x})^{2}"),
        ("(x+1)!*x!", "factorial(x + 1)*factorial(x)", "(x + 1)! x!"),
        ("ln(x)^2+sin(2x)", "ln(x)^2 + sin(2*x)", r"(\ln x)^{2} + \sin (2 x)"),
    ],
)
def test_a_formula_has_only_the_brackets_that_it_needs(typed, text, latex):
    kind = Expression("x", "x1", "theta")
    assert (kind.text(kind.read(typed)), kind.latex(kind.read(typed))) == (text, latex)


@pytest.mark.parametrize(
    ("kind", "typed", "latex", "json"),
    [
        (Number(), "-4/2", "-2", -2),
        (Number(), "-1/2", "-0.5", -0.5),
        (Integer(), "3", "3", 3),
        (Label(), "2", r"\omega_{2}", 2),
        (Vector(), "1, 0.5", "(1, 0.5)", [1, 0.5]),
        (Matrix(), "1 2; 3 4", r"\begin{bmatrix}1 & 2 \\ 3 & 4\end{bmatrix}", [[1, 2], [3, 4]]),
        (Set(), "{}", r"\varnothing", []),
        (Set(), "9, 2", r"\{2, 9\}", [2, 9]),
        (Partition(), "{3},{1,2}", r"\{1, 2\},\ \{3\}", [[1, 2], [3]]),
        (Boundary("x"), "x=2", "x - 2 = 0", "x - 2 = 0"),
        (Choice(), "b", r"\mathrm{B}", "B"),
        (Order.standalone(), "ca", r"\text{C A}", "C A"),
        (Term(), "a$b" + "c" * 300, r"\text{a b" + "c" * 197 + "}", "a$b" + "c" * 300),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_each_kind_as_latex_and_as_json(kind, typed, latex, json):
    assert (kind.latex(kind.read(typed)), repr(kind.json(kind.read(typed)))) == (latex, repr(json))
