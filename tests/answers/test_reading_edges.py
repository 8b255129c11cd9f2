"""Less usual ways to type an answer, and the edges of what is read and accepted."""

import pytest

import examgen
from examgen.answers.kinds import Boundary, Choice, Expression, Matrix, Rounds
from examgen.answers.printed import Printed
from examgen.answers.unreadable import Unreadable


def status(kind, expected, typed):
    return examgen.mark(kind, expected, typed).status


@pytest.mark.parametrize(
    ("typed", "rows"),
    [
        ("1 5 6; 2 7 8", [[5, 6], [7, 8]]),
        ("1 5; 2 7", [[1, 5], [2, 7]]),
        ("3 5 6; 2 7 8", [[3, 5, 6], [2, 7, 8]]),
        ("1 5 6 0; 2 7 8 0", [[1, 5, 6, 0], [2, 7, 8, 0]]),
        ("5→6\n7→8", [[5, 6], [7, 8]]),
        ("5→6\n7→8\n9→0", [[5, 6], [7, 8], [9, 0]]),
        ("y3: 5; y1: 7", [[3, 5], [1, 7]]),
    ],
)
def test_round_numbers_are_dropped_only_from_rows_that_are_one_too_long(typed, rows):
    assert [list(row) for row in Rounds(2).read(typed)] == rows


@pytest.mark.parametrize("typed", ["wy = 2, wx = 1", "y = 2, x = 1", "Pb = 2, Pa = 1"])
def test_entries_told_apart_by_one_letter_go_in_its_order(typed):
    assert status("vector", "[1, 2]", typed) == "correct"


@pytest.mark.parametrize("typed", ["x1 - 2 = g(x)", "x1 - 2 = 0 = g(x)", "g(x) = x1 - 2 = 0"])
def test_a_boundary_may_be_named_at_either_end(typed):
    assert status(Boundary("x1", "x2"), "x1 = 2", typed) == "correct"


@pytest.mark.parametrize(
    ("domain", "key", "typed"),
    [((0, 1), "x", "|x|"), ((0, 1), "1 - x", "|x - 1|"), ((2, 5), "(x-2)(5-x)", "|(x-2)(x-5)|")],
)
def test_formulas_need_agree_only_within_the_domain(domain, key, typed):
    assert status(Expression("x", domain=domain), key, typed) == "correct"
    assert status(Expression("x", domain=(-9, 9)), key, typed) == "wrong"


@pytest.mark.parametrize("typed", ["5~2", "1,3,...,6", "1~5000"])
def test_a_range_that_cannot_be_spelt_out_is_quoted(typed):
    verdict = examgen.mark("set", "{1, 2}", typed)
    assert verdict.status == "unreadable"
    assert typed in verdict.feedback


@pytest.mark.parametrize(
    ("typed", "is_read"),
    [("1e149", True), ("1e150", False), ("1e200", False), ("1e-151", True), ("1e-152", False)],
)
def test_the_largest_and_smallest_numbers(typed, is_read):
    assert status("number", "1", typed) == ("wrong" if is_read else "unreadable")


@pytest.mark.parametrize(
    ("key", "right", "not_right"),
    [
        ("200", ["199", "201"], ["198.99", "201.01"]),
        ("1.0099", ["1.00", "1.01"], ["1.001", "1.02"]),
        ("1.00496", ["1.01"], ["1.02"]),
        ("0", ["0.0"], ["0.0001"]),
    ],
)
def test_the_edges_of_the_band(key, right, not_right):
    assert [
        typed for typed in right + not_right if status("number", key, typed) == "correct"
    ] == right


@pytest.mark.parametrize(
    ("typed", "slip"),
    [("2 1; 5 3", "reversed"), ("3 5; 1 2", "reversed"), ("1 3; 2 5", "transposed")],
)
def test_rows_or_columns_in_reverse_are_named(typed, slip):
    assert examgen.mark(Matrix(), "1 2; 3 5", typed).mistake == slip


class Options(Printed):
    def __init__(self, *options):
        self.printed = options

    def options(self):
        return [self.printed]


def test_an_options_own_word_is_no_verdict_on_it():
    assert Choice(2).read("B. False", Options("True", "False")) == "B"
    assert Choice(2).read("B 假设不成立", Options("假设成立", "假设不成立")) == "B"


@pytest.mark.parametrize("stem", ["Which of these are false?", "下列说法不正确的是"])
def test_options_called_right_are_not_chosen_where_the_false_are_wanted(stem):
    printed = Options()
    printed.texts = lambda: [stem]
    for typed in ("B、C、D均正确", "A× B√"):
        with pytest.raises(Unreadable):
            Choice(several=True).read(typed, printed)
    assert Choice(several=True).read("The correct answers are C and D", printed) == "CD"


def test_two_options_called_right_may_mean_a_third():
    with pytest.raises(Unreadable):
        Choice(3).read("A和B都对", Options("mean", "mode", "both of these"))


def test_letters_are_letters_even_where_they_spell_part_of_an_option():
    printed = Options("mean", "mode", "bias", "bad")
    assert Choice(several=True).read("AD", printed) == "AD"
    assert Choice(several=True).read("bad", printed) == "D"
    assert Choice().read("bia", printed) == "C"
    with pytest.raises(Unreadable):
        Choice().read("median", printed)


@pytest.mark.parametrize(("key", "typed"), [("1, 2", "7, 9"), ("1 2; 3 4", "9 8; 5 7")])
def test_a_grid_with_nothing_right_says_so(key, typed):
    kind = "matrix" if ";" in key else "vector"
    assert examgen.mark(kind, key, typed).feedback == "Every entry is off."


def test_printed_brackets_grow_only_round_a_fraction():
    kind = Expression("x")
    assert [r"\left(" in kind.latex(kind.read(f)) for f in ("(1+1/x)^2", "(1+x)^2")] == [
        True,
        False,
    ]


def test_arrows_within_each_of_two_lines_join_the_cells_of_a_row():
    assert [list(row) for row in Rounds(3).read("5→6→1\n7→8→2")] == [[5, 6, 1], [7, 8, 2]]
