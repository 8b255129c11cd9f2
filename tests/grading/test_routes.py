"""Which of a student's own values a later answer may follow from."""

from fractions import Fraction as F
from itertools import count

import pytest

import examgen.authoring as eg
from examgen.grading.marks import free_choices
from examgen.rendering.results import feedback
from tests.grading.toys import Numbers, assert_marks, in_short, marks_of, toy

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


def shared_by(period, **others):
    """One classmate in every so many has the same n, and each third draw fails."""
    draws = count()

    def draw(*_):
        sheet, turn = divmod(next(draws), 3)
        if turn == 0:
            return None if sheet % 2 else eg.ratio(1, 0)
        # Sheets of another size say nothing about this one, where there are any of its own.
        return (
            Numbers(12, (1, 2), 7)
            if turn == 1
            else Numbers(40 if sheet % period else 12, m=7 + sheet)
        )

    return toy(draw=draw, a=lambda: 20, b=lambda a, n: a + n, **others)


@pytest.mark.parametrize(
    ("period", "status"), [(1, "pending"), (7, "pending"), (8, "carried"), (99, "carried")]
)
def test_following_is_evidence_if_it_would_hold_on_at_most_one_sheet_in_eight(period, status):
    assert marks_of(shared_by(period), "57|69", counts=True)[1].status == status


@pytest.mark.parametrize(("period", "status"), [(2, "pending"), (4, "carried")])
def test_a_right_answer_is_evidence_if_it_is_the_key_of_at_most_one_sheet_in_three(period, status):
    draws = count()
    draw = lambda *_: Numbers(40 if next(draws) % period else 12)  # noqa: E731
    problem = toy(draw=draw, a=lambda: 20, b=lambda a: a + 12, c=lambda n: 9 * n)
    assert marks_of(problem, "57|69|108", counts=True)[1].status == status


def test_only_sheets_on_which_the_students_values_can_be_tried_are_compared():
    def problem(*others):
        draws = count()
        draw = lambda *_: others[next(draws) % len(others)]  # noqa: E731
        return toy(draw=draw, a=lambda: 20, b=lambda a, n: a + {12: 12, 40: 40}[n])

    for others, status in [
        ([Numbers(5)], "pending"),
        ([Numbers(5), Numbers(40)], "carried"),
        ([Numbers(5)] * 8 + [Numbers(12)], "pending"),
        ([Numbers(40, (1, 2))], "carried"),
    ]:
        assert marks_of(problem(*others), "57|69", counts=True)[1].status == status


def test_what_is_evidence_of_work_on_this_sheet():
    problem = shared_by(
        1,
        c=lambda n, m: 9 * n + m,
        c_slip=lambda n: n + 9,
        d=(eg.Integer(), lambda n: n),
        d_lapse=lambda n: n + 5,
        e=lambda a: a + 100,
        e_error=lambda a: a + 200,
        f=lambda a, m: a + 100 + m,
    )
    evidence = ["57|69|108", "57|69|21", "57|69|-108", "24|36", "57|69||||120", "57|69|||220"]
    none = [
        "57|69",
        "57|69|32",
        "57|69||12",
        "57|69||17",
        "57|69|||120",  # right, but on every sheet
        "57|69|||157",
        "57|69|||257",
        "57|69|100",
    ]
    statuses = {typed: marks_of(problem, typed, counts=True)[1].status for typed in evidence + none}
    assert statuses == dict.fromkeys(evidence, "carried") | dict.fromkeys(none, "pending")


def test_without_evidence_a_part_keeps_the_share_that_is_right_regardless():
    problem = toy(
        a=lambda: 20,
        b=(eg.Vector(), lambda a: [a + 1, 5, 7, a + 9]),
        c=(eg.Integer(), lambda a: a + 1),
        d=lambda b: b[0] * 3,
    )
    assert_marks(
        problem,
        {
            "57|58,5,7,66": "wrong | pending 0.5",
            "57|58,5,7,99": "wrong | pending 0.5",
            "57|98,5,7,99": "wrong | partial 0.5",
            "57||58": "wrong | blank | pending",
            "57|58,90,91,66||174": "wrong | pending | blank | pending",
            "|58,5,7,66||174": "blank | partial 0.5 | blank | carried",
        },
        counts=True,
    )
    withheld = marks_of(problem, "57|58,5,7,99", counts=True)[1]
    assert (withheld.off, withheld.advice("en")) == (set(), "")
    assert "rest on your answer to 1a," in withheld.note.en
