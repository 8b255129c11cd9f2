"""Which of a student's own values a later answer may follow from."""

from fractions import Fraction as F

import pytest

import examgen.authoring as eg
from examgen.grading.marker import mark_problem
from examgen.grading.marks import free_choices
from examgen.rendering.results import feedback
from tests.grading.toys import assert_marks, in_short, marks_of, toy

SUM = toy(
    a=lambda: 110, b=lambda: 230, c=lambda: 470, d=lambda: 890, e=lambda a, b, c, d: a + b + c + d
)


@pytest.mark.parametrize(
    ("typed", "source"),
    [
        ("130|270|470|890|1760", "1a, 1b"),
        ("130|270|470|890|1720", "1a"),
        ("130|270|470|890|1740", "1b"),
        ("130|270|550|890|1820", "1b, 1c"),
        ("130|270|550|890|1780", None),
        ("130|270|550|1050|2000", "1a, 1b, 1c, 1d"),
        ("130|270|550|1050|1980", None),
    ],
)
def test_one_of_two_or_three_slips_may_have_been_mended(typed, source):
    last = marks_of(SUM, typed)[-1]
    assert last.status == ("carried" if source else "wrong")
    assert not source or f"your answer to {source}, so" in last.note.en


def test_a_blank_step_is_worked_from_the_slip_or_taken_as_true_but_an_unasked_one_is_not():
    last = {"c": lambda a, b: a + b}
    asked = toy(a=lambda: 100, b=lambda a: 3 * a + 7, **last)
    unasked = toy(a=lambda: 100, b=(None, lambda a: 3 * a + 7), **last)
    assert_marks(asked, dict.fromkeys(["110||447", "110||417"], "wrong | blank | carried"))
    assert_marks(unasked, {"110|447": "wrong | carried", "110|417": "wrong | wrong"})


@pytest.mark.parametrize(("decide", "other"), [(eg.argmax, "4.99"), (eg.argmin, "5.01")])
def test_a_tie_of_ones_own_may_go_to_any_that_tie_and_to_no_other(decide, other):
    problem = toy(a=(eg.Vector(), lambda: [1, 2, 9, 7]), b=(eg.Label(), lambda a: decide(a)))
    credits = [marks_of(problem, f"5, 5, 5, {other}|{k}")[1].credit for k in (1, 2, 3, 4)]
    assert credits == [1, 1, 1, 0]


def test_nothing_follows_from_dividing_by_ones_own_zero():
    for rule in (lambda a: eg.ratio(1, a - 5), lambda a: 1 / (a - 5)):
        problem = toy(a=lambda: 7, b=rule)
        assert_marks(problem, {"5|1e7": "wrong | wrong", "5|0.5": "wrong | correct"})


def along(direction):
    return toy(
        a=(direction, lambda: eg.Vec([3, 4]) / 5),
        b=(eg.Vector(), lambda a: [a[0] + a[1], a[0] * 5, 0]),
        c=(eg.Vector(), lambda a: [a @ a, a[0] * a[1]]),
        d=(eg.Vector(), lambda a: [1 / a[0], 1 / a[1]]),
        e=(eg.Vector(), lambda a: [a[0] / a[1], a[1] / a[0]]),
        f=lambda a: a[0] + a[1],
    )


@pytest.mark.parametrize(
    ("direction", "right", "wrong"),
    [
        (eg.Direction(), "|91,195,0; |-91,-195,0; ||4225,2028; |||1/39,1/52; |||||-7; |||||7/3",
         "|91,150,0; ||||1.5,8/3; |||||91; |91,0,0"),
        (eg.Direction(signed=True), "|91,195,0; |||||7/4; |||||1.4", "|-91,-195,0; |||||-7"),
        (eg.Direction(unit=True), "|-1.4,-3,0; |||||-1.4", "|91,195,0; |||||7"),
    ],
)  # fmt: skip
def test_a_blank_direction_may_have_had_any_scale_that_its_part_allows(direction, right, wrong):
    problem = along(direction)
    for typed in right.split("; "):
        assert marks_of(problem, typed)[-1].status == "correct", typed
    for typed in wrong.split("; "):
        assert marks_of(problem, typed)[-1].credit == 0, typed


def test_the_scale_that_one_answer_shows_binds_the_next():
    problem = along(eg.Direction())
    assert_marks(problem, {"|91,195,0|4225,2028": "blank | correct | correct"})
    assert marks_of(problem, "|91,195,0|169,81.12")[-1].credit == 0
    # The scale is fitted to the largest entry, which rounding spoils least.
    uneven = toy(a=(eg.Direction(), lambda: [1, 9]), b=(eg.Vector(), lambda a: a * 2))
    assert_marks(uneven, {"|1.2,11.1": "blank | partial 0.75"})


def test_the_working_shown_takes_the_students_scale_only_where_that_changes_a_later_answer():
    problem = along(eg.Direction())
    scaled = {
        "6, 8": True,
        "-0.6, -0.8": True,
        "0.603, 0.804": False,
        "0.62, 0.8267": True,
        "1, 9": False,
    }
    for typed, is_chosen in scaled.items():
        marks = marks_of(problem, typed)
        assert free_choices(marks, problem) == ({"a": marks[0].answer} if is_chosen else {})
    assert free_choices(marks_of(along(eg.Direction()), "6, 8"), problem) == {}
    unused = toy(a=(eg.Direction(), lambda: [3, 4]), b=lambda: 2)
    assert free_choices(marks_of(unused, "6, 8|2"), unused) == {}


def test_an_accepted_rounding_may_be_worked_on_from_and_so_may_the_key():
    problem = toy(a=lambda: F(1, 3), b=lambda a: 100 * a - 33)
    right = dict.fromkeys(["0.333|0.3", "0.333|1/3", "0.3333|0.33"], "correct | correct")
    assert_marks(problem, right | {"0.333|0.31": "correct | wrong"})


def test_the_last_digit_of_a_slip_or_of_a_free_scale_is_in_doubt():
    slip = toy(a=lambda: 3, b=lambda a: a - 2)
    assert_marks(slip, {"2.15|0.154": "wrong | carried", "2.15|0.157": "wrong | wrong"})
    free = toy(a=(eg.Direction(), lambda: [F(43, 40), 1]), b=lambda a: a[0] - a[1])
    assert_marks(free, {"2.15,2|0.154": "correct | correct", "2.15,2|0.157": "correct | wrong"})
    fixed = toy(a=lambda: F(2149, 1000), b=lambda a: a - 2)
    assert_marks(fixed, {"2.15|0.15": "correct | correct", "2.15|0.154": "correct | wrong"})


def test_any_of_several_valid_results_is_right_and_the_nearest_is_the_measure():
    problem = toy(a=(eg.Vector(), lambda: eg.Either([1, 2, 3], [7, 8, 9])))
    assert_marks(problem, {"7, 8, 9": "correct", "7, 8, 5": "partial 0.667"})
    assert marks_of(problem, "7, 8, 5")[0].off == {2}


PAIR = toy(a=lambda: 20, b=(eg.Vector(), lambda a: [a + 1, a + 3, 7, a + 9]))


@pytest.mark.parametrize(
    ("typed", "carry", "credit", "said", "off"),
    [
        ("24|25,27,7,50", 1, 0.75, "Marked from your answer to 1a. Entry 4", {3}),
        ("24|25,27,7,50", 0.5, 0.375,
         "Marked from your answer to 1a, for 50% of the marks. Entry 4", {3}),
        ("24|21,23,7,33", 1, 0.75, "Entry 4", {3}),
        ("24|21,27,7,50", 1, 0.5, "Marked from your answer to 1a. Entries 1, 4", {0, 3}),
        ("24|21,27,7,33", 0.5, 0.5, "Entries 2, 4", {1, 3}),
        ("24|25,50,50,50", 0.5, 0, "Marked from your answer to 1a. Entries 2, 3, 4", {1, 2, 3}),
        ("24|25,27,7,33", 0, 0,
         "This follows correctly from your answer to 1a, but this paper gives no", set()),
        ("24|25,27,7,33", 1, 1,
         "This follows correctly from your answer to 1a, so nothing is taken", set()),
    ],
)  # fmt: skip
def test_a_share_is_from_the_values_that_earn_most_and_says_which(typed, carry, credit, said, off):
    mark = marks_of(PAIR, typed, carry)[1]
    assert (mark.credit, mark.note.en[: len(said)], mark.off) == (credit, said, off)
    assert (mark.own_key is not None) == said.startswith("Marked")


GUARDED = toy(
    {"guard_guard": "it must be under 50"},
    a=lambda: 20,
    a_guard=lambda a: eg.ratio(1, a - 33) and a < 50,
    b=(eg.Number(probability=True), lambda a: a / 40),
    c=lambda b: b + 3,
)


@pytest.mark.parametrize(
    ("typed", "marks", "said"),
    [
        ("24|0.6|3.6", "wrong | carried | carried", "follows correctly from your answer to 1a"),
        ("52|1.3", "wrong | wrong", "1a, but that cannot be carried forward: it must be under 50"),
        ("33|0.825", "wrong | wrong", "cannot be carried forward: it must be under 50"),
        ("33|0.825|3.825", "wrong | wrong | wrong", "1a, but that cannot be carried forward"),
        ("33|0.7|3.7", "wrong | wrong | carried", "follows correctly from your answer to 1b"),
        ("0|0", "wrong | wrong", "little or nothing to work out"),
        ("44|1.1", "wrong | wrong", "1a, but it cannot be right: a probability must lie"),
        ("44|1.1|4.1", "wrong | wrong | wrong",
         "1b, but that cannot be carried forward: a probability"),
        ("52|0.5|3.5", "wrong | correct | correct", ""),
    ],
)  # fmt: skip
def test_what_cannot_be_carried_says_where_it_began_and_why(typed, marks, said):
    found = marks_of(GUARDED, typed)
    assert (in_short(found), said in feedback(found[-1], "en"), found[-1].own_key) == (
        marks,
        True,
        None,
    )


def test_a_count_that_cannot_be_is_not_carried_from_nor_is_a_wild_value_arrived_at():
    counted = toy(a=(eg.Integer(), lambda: 4), b=lambda a: a + 20)
    assert "breaks a condition" in marks_of(counted, "-3|17")[1].note.en
    steep = toy(a=lambda: 2, b=lambda a: a**9, c=lambda b: b + 1)
    assert_marks(
        steep, {"7|7^9|7^9+1": "wrong | carried | carried", "3000|3000^9": "wrong | wrong"}
    )


def test_a_named_mistake_is_carried_from_even_if_it_leaves_little_to_do():
    problem = toy(a=lambda: 20, a_dropped=lambda: 0, b=lambda a: a + 7)
    assert_marks(problem, {"0|7": "wrong dropped | carried"})


def test_after_a_fault_in_the_question_later_parts_follow_from_what_was_typed():
    problem = toy(a=lambda: 20, b=lambda a: {20: 30}[a], c=lambda b: b + 7)
    assert_marks(
        problem,
        {"22|33|40": "wrong | pending | carried", "22|1e9|1e9+7": "wrong | pending | pending"},
    )


def test_a_skipped_step_may_be_taken_as_true_beside_a_slip_that_cannot_be_carried():
    problem = toy(a=lambda: 20, b=lambda: 30, c=lambda b: b + 7, d=lambda a, c: a + c)
    assert_marks(problem, {"24|0||61": "wrong | wrong | blank | carried"})


def test_a_guard_judges_by_the_students_earlier_values_and_every_guard_is_asked():
    problem = toy(a=lambda: 20, b=lambda: 10, b_guard=lambda a, b: b < a, c=lambda b: b + 50)
    problem.steps["b"].guard(lambda b: b != 13)
    statuses = {
        "24|22|72": "carried",
        "20|22|72": "wrong",
        "0|17|67": "carried",
        "20|13|63": "wrong",
    }
    assert {typed: marks_of(problem, typed)[2].status for typed in statuses} == statuses


def test_a_blank_direction_that_has_no_value_offers_no_scale():
    problem = toy(
        a=lambda: 2,
        b=(eg.Direction(), lambda a: [1, 1 / (a - 3)]),
        c=(eg.Vector(), lambda b: b * 2),
    )
    assert_marks(problem, {"3||7, 9": "wrong | blank | wrong"})


def test_an_entry_is_called_off_only_beyond_its_allowance():
    problem = toy(a=(None, lambda: F(1, 3)), b=(eg.Vector(), lambda a: [a - F("0.33"), 5, 7]))
    marks = [marks_of(problem, f"{first}, 5, 9")[0] for first in ("0.00341", "0.00348")]
    assert [(mark.credit, mark.off) for mark in marks] == [(2 / 3, {2}), (0, {0, 2})]


def test_by_default_a_slip_is_carried_in_full_as_in_practice():
    problem = toy(a=lambda: 20, b=lambda a: a + 7)
    assert in_short(mark_problem(problem, {"1a": "57", "1b": "64"})) == "wrong | carried"
