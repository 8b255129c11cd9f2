"""More tables as in test_readings.py: judged options, and what one form must not be taken for."""

import pytest

from examgen.answers.kinds import (
    Boundary,
    Choice,
    Expression,
    Label,
    Matrix,
    Number,
    Rounds,
    Vector,
)
from examgen.language import Text
from tests.answers.test_readings import EVENTS, HEDGED, NO_OPTION, TWICE, Beside, case, misread

CASES = [
    case("judged options", Choice(several=True), {
        "A√ B× C√": "AC", "right: A, wrong: B": "A", "A对，B也对，其余错": "AB",
        "A and B, not C": "AB",
        "AB, but not C or D": "AB", "B is wrong so I choose A": "A", "I choose A": "A", "A选": "A",
        "A is right, I choose B": TWICE, "A is right, I choose A and B": "AB", "A√ A×": TWICE,
        "A√ E×": NO_OPTION, "E√": NO_OPTION, "A× B×": NO_OPTION,

        "A is right because B is": HEDGED, "A is right because A is, since it is": "A",
        "A is right (as it always is)": "A", "A is probably right": NO_OPTION,
    }),
    case("the false are wanted", Choice(several=True), {
        "A is right": "A", "A√ B×": NO_OPTION, "A√ B√": NO_OPTION, "B is wrong so I choose A": "A",
    }, Beside(statement="Which are false?")),
    case("one option", Choice(),
        {"A√ B×": "A", "A√ B√": HEDGED, "A√ B√ C√": HEDGED, "I choose A and B": "AB"}),
    case("short options", Choice(), {
        "no": "B", "A. no": TWICE, "a Bayes RULE": "C", "C. Bayes ru": "C", "A. Bayes ru": TWICE,
        "n": NO_OPTION,
        "D. rule of": "D",
    }, Beside(options=["yes", "no", "Bayes rule", "rule of thumb"])),
    case("an option within another", Choice(2), {"A. Bayes rule": "A", "B. Bayes rule": TWICE},
         Beside(options=["Bayes rule", "naive Bayes rule"])),
    case("dates", Number(), {"May": "!not a number", "2024-01-02 00:00:00.000000+08": "!a date"}),
    case("numbers", Number(), {
        "2 ½": "2.5", "2 ³": "8", "2.5 3⁄4": "!", "2pi^2": "19.74", "pi^-1/2": "!could mean",
        "x1": "1", "3 q1": "!“q1” is not",
        "1.5*103": "!“1.5*103” could", "3 (or so)": HEDGED, "a so b so 3": "3",
        "2/3=0.667e0": "2/3",
    }),
    case("variables", Expression("x", "e", "xy"),
        {"e^x": "e^x", "xy": "xy", "2x(3)": "2*x*3", "x_1": "!“x1”"}),
    case("chains", Boundary("x"), {"1=1=2": TWICE, "x=2x=3": TWICE}),
    case("lists", Vector(), {
        "[7]*2": "[14]", "(7)": "[7]", "2(1+2)": "[6]", "(1 + 2)": "!could mean",
        "(x1, 2) = (5, 7)": "!",
        "x1 = 7": "[7, 0]", "x2: 1, 2; x1: 3": "!different lengths", "ab=1, b=2": "[1, 2]",
        "1 2; 3 4; 5 6": "!3×2",
        "a=1, b=2": "[1, 2]", "b=1, a=2": "[2, 1]", "y=1, x=2, x=3, y=4": HEDGED,
    }, Beside(2)),
    case("letters that leave one out", Vector(), {"b=1, a=2": "[2, 1, 0]"}, Beside(3)),
    case("two biases", Vector(), {"b=1, w0=2, w1=3": "[1, 2, 3]"},
        Beside(3, names=["x1", "x2", "1"])),
    case("three events", Vector(), {"true: 1, false: 2": "[1, 2]"},
        Beside(2, ask=EVENTS + " P(e)")),
    case("rows with names", Matrix(), {
        "r2: 1, 2, 3; r1: 4, 5, 6": "[[4, 5, 6], [1, 2, 3]]", "x2=1, x1=2": "[[2], [1]]",
        "x1=1, x1=2": HEDGED,
        "tp=1, fn=2, fp=3, tn=4, n=5": "[[1], [2], [3], [4], [5]]",
    }, Beside(3, 3)),
    case("a wide matrix", Matrix(), {"2I": "!", "a12=2, a11=1": "[[1, 2]]"}, Beside(1, 2)),
    case("a tall matrix", Matrix(), {"2I": "!"}, Beside(3, 2)),
    case("several cells", Matrix(), {(("1, 2", "3"),): "!"}),
    case("rounds", Rounds(2), {
        "0 5 6; 1 7 8": "[[0, 5, 6], [1, 7, 8]]", "1 5 6; 2 7 8; 3 9 0": "[[5, 6], [7, 8], [9, 0]]",
        (("1", "2"), ("3", "4"), ("5", "")): "[[1, 2], [3, 4]]",
    }),
    case("classes in a list", Vector(of=Label()),
        {"w1 w2 类1": "[1, 2, 1]", "1 2": "[1, 2]", "12": "[12]"}),
    case("other nouns", Label("M", Text("model")), {"model 2 cubed": "!"}),
]  # fmt: skip


@pytest.mark.parametrize(("kind", "printed", "expected"), CASES)
def test_what_is_read(kind, printed, expected):
    assert misread(kind, printed, expected) == {}
