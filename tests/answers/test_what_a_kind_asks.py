"""The blank, gaps, marking scheme and simulated slips that each kind gives for a key."""

from itertools import islice
from random import Random

import pytest

from examgen.answers.kinds import (
    Boundary,
    Choice,
    Direction,
    Expression,
    Integer,
    Label,
    Matrix,
    Number,
    Order,
    Partition,
    Rounds,
    Set,
    Table,
    Term,
    Vector,
    forms,
)
from examgen.answers.printing import as_text

X, PLANE = Expression("x"), Boundary("x", "x1", "x2")


@pytest.mark.parametrize(
    ("kind", "key", "widget", "asked", "scheme"),
    [
        (Number(), "1", forms.Line(False), "a number: exact or decimal", "Between"),
        (Integer(), "1", forms.Line(False), "an integer", "Exactly"),
        (Vector(), "1", forms.Line(False), "a number", "Between"),
        (Vector(), "1, 2", forms.Line(False), "2 numbers: (a, b)", "Between If half"),
        (Vector(), "1, 2, 3, 4", forms.Line(False), "4 numbers: (a, b, c, d)", "Between If half"),
        (Vector(), "1, 2, 3, 4, 5", forms.Line(True), "5 numbers: (a, b, …)", "Within If half"),
        (Vector(of=Label()), "1, 2", forms.Line(False), "2 numbers: (a, b)", "Exactly If half"),
        (Matrix(), "1 2", forms.Grid(1, 2, False), "a 1 × 2 table", "Within If half"),
        (Table(integer=True), "1; 2", forms.Grid(2, 1, False), "a 2 × 1 table", "Exactly Mark by"),
        (Rounds(2), "5 7", forms.Grid(6, 2, True), "2 numbers a row; use only the rows you need",
         "Within Mark each"),
        (Direction(), "1, 2", forms.Line(False), "2 numbers: (a, b), any non-zero multiple",
         "Within Its scale"),
        (Direction(signed=True), "1, 2", forms.Line(False),
         "2 numbers: (a, b), any positive multiple", "Within Its scale"),
        (Direction(unit=True), "1, 0", forms.Line(False), "2 numbers: (a, b), of unit length",
         "Within Its scale"),
        (Set(), "1", forms.Line(False), "a set: {a, b, …}, or {} if empty", "Exactly"),
        (Set(by_member=True), "1", forms.Line(False), "a set: {a, b, …}, or {} if empty",
         "Exactly Or give"),
        (Choice(), "A", forms.Options("ABCD", False), "one letter", "Exactly"),
        (Choice(8, several=True), "A", forms.Options("ABCDEFGH", True), "every letter that applies",
         "Exactly"),
        (Choice(2, truth=True), "A", forms.Truth(), "true or false", "Exactly"),
        (X, "x", forms.Line(True), "an expression in x", "Within"),
        (Expression("theta", up_to_constant=True), "1", forms.Line(True),
         "an expression in θ (theta), up to a constant", "Within"),
    ],
)  # fmt: skip
def test_the_blank_and_the_marking_scheme(kind, key, widget, asked, scheme):
    key = kind.read(key)
    accepted = kind.acceptance(key)
    assert (kind.widget(key), kind.expected_format(key).en) == (widget, asked)
    assert " ".join([type(accepted).__name__, *accepted.note.en.split()[:2]]) == scheme


@pytest.mark.parametrize("options", [1, 9, "AB"])
def test_a_choice_has_two_to_eight_options(options):
    with pytest.raises(TypeError, match="2 to 8"):
        Choice(options)


def test_the_example_of_an_accepted_form_suits_the_part():
    kinds = [Choice(), Choice(several=True), Rounds(3), PLANE, Expression(), Vector(of=Label())]
    examples = ["B", "AC", "[[1, 2, 3], [2, 3, 4]]", "2*x - 1 = 0", "2", "(1, 2, 2)"]
    assert [kind.example for kind in kinds] == examples


@pytest.mark.parametrize(
    ("kind", "key", "numbers", "fixed", "asked"),
    [
        (Number(), "3", {0: 3}, None, ""),
        (Direction(), "0, -2, 6", {0: 0, 1: 1, 2: -3}, 1, "Scale it so that entry 2 is 1."),
        (Direction(signed=True), "-2, 6", {0: -1, 1: 3}, 0, "Scale it so that entry 1 is -1."),
        (Direction(unit=True), "0, -1", {0: 0, 1: 1}, None,
         "Choose the sign so that entry 2 is positive."),
        (Direction(unit=True), "0.5, -0.75", {0: 0.5, 1: -0.75}, None,
         "Choose the sign so that entry 1 is positive."),
        (Direction(unit=True, signed=True), "0, -1", {0: 0, 1: -1}, None, ""),
        (Direction(), "0, 0", {0: 0, 1: 0}, None, ""),
        (X, "3x^2", {("x", "x"): 3, ("x",): 0, (): 0}, None, ""),
        (Expression("x", "y", up_to_constant=True), "3x+1", {("x",): 3}, None, ""),
        (PLANE, "2x2=6", {("x1",): 0, ("x2",): 1, (): -3}, ("x2",), ""),
        (PLANE, "2x^2=6x", {("x", "x"): 1, ("x",): -3, (): 0}, ("x", "x"), ""),
    ],
)  # fmt: skip
def test_gaps_fix_what_is_free_and_give_away_no_absent_term(kind, key, numbers, fixed, asked):
    gaps = kind.gaps(kind.read(key))
    assert (gaps.numbers, gaps.fixed, gaps.instruction.en) == (numbers, fixed, asked)


@pytest.mark.parametrize(
    ("kind", "key", "others"),
    [
        (
            Direction(signed=True),
            "0, 1.2, -1.6",
            "[0, 0.6, -0.8] [0, 1, -4/3] [0, 0.75, -1] [0, 3, -4]",
        ),
        (Direction(signed=True), "√2, √2", "[0.7071, 0.7071] [1, 1] [1, 1]"),
        (Direction(), "-4, 0", "[4, 0]" + " [-1, 0] [1, 0]" * 3),
        (Direction(unit=True), "0.6, 0.8", "[-0.6, -0.8]"),
        (Direction(unit=True, signed=True), "0.6, 0.8", ""),
        (Direction(signed=True), "0, 0", ""),
        (PLANE, "x", "-x x*2"),
        (Vector(), "1, 2", ""),
    ],
)
def test_the_usual_scales(kind, key, others):
    assert " ".join(map(as_text, kind.choices(kind.read(key)))) == others
    assert kind.is_free(kind.read(key)) == bool(others)


def chosen(test, kind, key, typed):
    return [text for text in typed if test(kind.read(text), kind.read(key))]


@pytest.mark.parametrize(
    ("test", "kind", "key", "passing", "failing"),
    [
        ("is_near", Label(), "8", [], ["7"]),
        ("is_near", Table(), "1 0; 0 2", ["1 0; 0 9"], ["1 0; 9 9", "9 0; 0 9"]),
        ("is_near", Direction(), "2, 3", ["-2, 7"], ["4, 7"]),
        ("is_near", Set(), "1, 2, 3", ["1, 2, 4"], ["1, 2, 4, 5"]),
        ("is_near", Partition(), "{1,2,3},{4,5,6}", ["{1,2},{3,4,5,6}"],
         ["{1,2,4},{3,5,6}", "{1,2},{3},{4,5,6}"]),
        ("is_near", X, "2x+3", ["2x+9", "3"], ["5x+9", "x^2+2x"]),
        ("is_near", X, "ln(x)+2/x", ["ln(x)", "3/x+ln(x)"], ["3/x+2ln(x)"]),
        ("is_near", X, "ln(x)+2/x+x", ["x+ln(x)"], ["ln(x)+1"]),
        ("is_near", X, "2ln(x)", ["2ln(x)+1"], ["ln(x)"]),
        ("is_near", PLANE, "2x1+3x2+5", ["4x1+6x2+1", "4x1+6x2"], ["2x1+7x2+1", "x"]),
        ("is_near", PLANE, "2x+3", ["-2x+7", "5x+3"], ["4x+7"]),
        ("fits", Set(), "1, 2", ["1, 999", "{}"], ["0", "-1", "1000", "1.5", "a"]),
        ("fits", Set(), "0, 2", ["-1"], []),
        ("fits", Set(), "0.5", ["a"], []),
        ("fits", Direction(), "1, 2", ["1e9, 0"], ["0, 0", "1", "1, 2, 3"]),
        ("fits", Rounds(2), "1 2", ["5 6; 7 8"], ["5 6 7", "5", "9999 1"]),
        ("fits", X, "x", ["2^x", "x^100", "+".join("x" * 99)],
         ["x^101", "x^(-101)", "+".join("x" * 100), "1001x"]),
        ("fits", PLANE, "x", ["1e9x"], ["x^101"]),
        ("is_possible", Vector(probability=True), "0.5, 0.5", ["0, 1"], ["-0.1, 1", "0, 1.1"]),
        ("is_possible", Integer(), "1", ["1", "-1"], ["0", "-2"]),
        ("is_possible", Integer(), "2", ["1"], ["-1"]),
        ("is_possible", Integer(), "0", ["-3"], []),
        ("is_possible", Integer(), "-1", ["0"], []),
        ("is_possible", Label(), "1", ["1"], ["0", "-1"]),
        ("is_possible", Label(), "0", ["-1"], []),
        ("is_possible", Label(), "-1", ["0"], []),
        ("is_trivial", Number(), "0.5", ["0"], ["1"]),
        ("is_trivial", Set(), "1, 2", ["{}"], ["1"]),
        ("is_trivial", Set(), "1", [], ["{}"]),
        ("is_trivial", Set(), "{}", [], ["{}"]),
        ("is_near", PLANE, "x1+x2+x+1", ["x1+x2+2x"], ["2x1+2x2", "x1+7"]),
        ("is_near", X, "x^2+x+1", ["x+1"], ["1", "1-x^3"]),
        ("is_near", X, "2x", [], ["x^2", "x^2+1"]),
        ("is_trivial", Partition(), "{1},{2,3}", ["{1,2,3}"], ["{1,2},{3}"]),
        ("is_trivial", Partition(), "{1,2}", [], ["{1,2}"]),
        ("is_trivial", Matrix(), "5", ["0"], ["1", "4"]),
        ("is_trivial", X, "2x", ["7"], ["x"]),
        ("is_trivial", X, "2", [], ["7"]),
    ],
)  # fmt: skip
def test_what_follow_through_asks_of_a_wrong_answer(test, kind, key, passing, failing):
    assert chosen(getattr(kind, test), kind, key, passing + failing) == passing


@pytest.mark.parametrize(
    ("kind", "guessable", "others"),
    [
        (Set(), ["1", "1, 2"], ["1, 2, 3", "1, 2, 3, 4"]),
        (Partition(), ["{1},{2}"], []),
        (Integer(), ["777"], []),
        (Number(), ["0", "1"], ["2", "-1", "0.5"]),
        (Vector(integer=True), ["99, -99"], ["1, 100", "-101, 1", "1, 2, 3, 4, 5"]),
        (Rounds(2), [], ["5 6"]),
        (Order.standalone(), [], ["C"]),
        (Term(), ["a"], []),
    ],
)
def test_what_could_be_guessed(kind, guessable, others):
    assert [
        typed for typed in guessable + others if kind.is_guessable(kind.read(typed))
    ] == guessable


@pytest.mark.parametrize(
    ("spoil", "kind", "key", "results"),
    [
        ("slipped", Number(), "5", "4|6"),
        ("slipped", Number(), "0", "1"),
        ("slipped", Number(probability=True), "0", "0.1"),
        ("slipped", Number(), "0.5",
         "|".join(f"{(100 + k) / 200:g}" for k in range(-20, 21) if abs(k) > 4)),
        ("slipped", Integer(), "1", "2"),
        ("slipped", Integer(), "2", "1|3"),
        ("garbled", Integer(), "7", "3|15"),
        ("garbled", Integer(), "1", "3"),
        ("garbled", Number(), "0", "0|2"),
        ("garbled", Vector(integer=True), "2, 2", "[1, 1]|[3, 3]|[4, 4]|[5, 5]|[6, 6]"),
        ("slipped", Label(), "1", "1|2"),
        ("garbled", Label(), "3", "1|2|3"),
        ("slipped", Set(), "1", "{}|{1, 2}|{1, 3}"),
        ("slipped", Set(), "4", "{}|{1, 4}|{2, 4}|{3, 4}"),
        ("slipped", Partition(), "{1,2},{3}",
         "{{1, 2}, {3}}|{{1, 2, 3}}|{{1}, {2, 3}}|{{1, 3}, {2}}"),
        ("slipped", Choice(3), "A", "A|B|C"),
        ("slipped", Choice(3, several=True), "AB", "A|B|ABC"),
        ("slipped", Choice(2, several=True), "A", "A|AB"),
        ("slipped", Order.standalone(), "CAB", "B C A|C A|C B A|B A|C A B|A B"),
        ("slipped", X, "3/x", "4/x|5/x"),
        ("slipped", X, "ln(x)", "ln(x - 1)|ln(x^2)"),
        ("slipped", X, "pi/x", "x/pi|(pi - 1)/x|pi^2/x|pi/(x - 1)|pi/x^2"),
        ("slipped", Term(["a"], ["b"]), "a", "b"),
    ],
)  # fmt: skip
def test_all_that_a_simulated_student_may_make_of_a_key(spoil, kind, key, results):
    key, rng = kind.read(key), Random(0)
    assert {kind.text(getattr(kind, spoil)(key, rng)) for _ in range(250)} == set(
        results.split("|")
    )


def test_only_a_class_is_renamed_as_the_students_classes_are():
    assert (Label().numbers, Label("M").numbers, Partition().numbers) == ("classes", "", "samples")


@pytest.mark.parametrize(("largest", "is_numbered"), [(100, True), (101, False)])
def test_only_small_members_are_taken_for_the_numbers_of_samples(largest, is_numbered):
    key = frozenset([1, largest])
    rivals = islice(Set().lookalikes(key, [], [], Random(0)), 20)
    assert any(rival != key for rival in rivals) == is_numbered
