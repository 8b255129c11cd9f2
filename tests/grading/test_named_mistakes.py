"""What a wrong answer is told, and which mistakes are charged only once."""

import math
from fractions import Fraction as F

import pytest

import examgen.authoring as eg
from examgen.rendering.results import feedback
from tests.grading.toys import assert_marks, marks_of, toy

WORK = {"work_a": r"$\ln \sqrt{x}$", "work_b": r"$\ln x^{1/2}$"}


def test_a_habit_is_charged_once_and_two_wrong_signs_twice():
    problem = toy(WORK, a=lambda: F("0.37"), b=lambda: F("0.83"))
    habits = {
        "37|83": "factor_100",
        "1/0.37|1/0.83": "reciprocal",
        "0.37^2|0.83^2": "squared",
        "√0.37|√0.83": "square_root",
        "0.37/ln10|0.83/ln10": "log10",
        "0.63|0.17": "complement",
        "0.74|1.66": "factor",
        "0.037|0.083": "factor",
    }
    assert_marks(
        problem, {typed: f"wrong {name} | carried {name}" for typed, name in habits.items()}
    )
    assert_marks(
        problem,
        {
            "-0.37|-0.83": "wrong sign | wrong sign",
            "37|1/0.83": "wrong factor_100 | wrong reciprocal",
            "0.74|0.415": "wrong factor | wrong factor",
            "1.11|2.49": "wrong | wrong",
        },
    )
    assert_marks(problem, {"37|83": "wrong factor_100 | carried 0.4 factor_100"}, carry=0.4)
    assert_marks(problem, {"37|83": "wrong factor_100 | wrong factor_100"}, carry=0)
    assert "same mistake as in 1a, so nothing" in marks_of(problem, "37|83")[1].note.en


def test_a_logarithm_or_root_is_blamed_only_where_the_working_has_one():
    assert_marks(toy(a=lambda: 7), {"49": "wrong", "7/ln10": "wrong", "√7": "wrong square_root"})


def test_what_follows_from_a_repeat_is_traced_to_the_part_that_paid():
    problem = toy(a=lambda: 7, b=lambda: 13, c=lambda: 19, d=lambda c: c + 500)
    marks = marks_of(problem, "700|1300|1900|2400")
    assert [mark.status for mark in marks] == ["wrong", "carried", "carried", "carried"]
    assert all(" 1a, so" in mark.note.en for mark in marks[1:])


def test_rounding_too_far_is_charged_once_down_to_two_places():
    problem = toy(a=lambda: F("0.3749"), b=lambda: F("0.07442"), c=lambda: F("0.749"))
    assert_marks(
        problem,
        {
            "0.37|0.074": "partial 0.5 | carried",
            "0.37|0.07": "partial 0.5 | carried",
            "0.4|0.07": "wrong | carried",
            "0.37|0.08": "partial 0.5 | wrong",
            "0.37|0.1": "partial 0.5 | wrong",
            "0.37|0.00": "partial 0.5 | wrong",
            "0.37|7/100": "partial 0.5 | wrong",
            "0.37||0.7": "partial 0.5 | blank | wrong",
            "0.3|0.07": "wrong | wrong",
        },
    )
    first, second = marks_of(problem, "0.37|0.074", carry=0.75)
    assert (first.rough, second.rough, second.credit) == (True, False, 0.75)
    assert "too few digits, as in 1a, so it earns 75%" in second.note.en
    assert_marks(problem, {"0.37|0.074": "partial 0.5 | partial 0.5"}, carry=0.5)


@pytest.mark.parametrize(
    ("kind", "key", "rounded", "wrong"),
    [
        (eg.Number(), F("0.347"), ["0.3"], ["0.4", "0.0", "3/10", "0.30"]),
        (eg.Number(), F("0.351"), ["0.4", "0.3"], ["0.2"]),
        (eg.Number(), F("0.353"), ["0.4"], ["0.3"]),
        (eg.Number(), F("3.4"), [], ["3"]),
        (eg.Vector(integer=True), [1234, 5], [], ["1200, 5"]),
        (eg.Vector(), [F("0.26"), F(1, 3), 5], ["0.3, 1/3, 5"], ["0.3, 0.6, 9", "0.3, 0.3"]),
        (eg.Matrix(), [[F("0.26"), F("0.44")]] * 2, ["0.3 0.4; 0.3 0.4"], ["0.3 0.4 0.3 0.4"]),
    ],
)
def test_an_answer_right_to_the_places_written_is_called_rounding(kind, key, rounded, wrong):
    problem = toy(a=(kind, lambda: key))
    said = {typed: marks_of(problem, typed)[0].note.en for typed in rounded + wrong}
    assert [typed for typed in said if "rounded too far" in said[typed]] == rounded


def test_a_declared_mistake_is_known_to_two_digits_and_outranks_the_key_to_two_digits():
    problem = toy(a=lambda: F("0.374"), a_far=lambda: F("0.9148"), a_near=lambda: F("0.37"))
    assert_marks(
        problem, {"0.9148": "wrong far", "0.91": "wrong far", "0.9": "wrong", "0.37": "wrong near"}
    )
    close = toy(a=lambda: F("0.374"), a_near=lambda: F("0.367"), a_same=lambda: F("0.374"))
    assert_marks(close, {"0.37": "partial 0.5", "0.367": "wrong near"})
    both = toy(a=lambda: 5, a_rough=lambda: F("0.9148"), a_exact=lambda: F("0.91"))
    assert_marks(both, {"0.91": "wrong exact"})


def test_a_mistake_that_has_no_value_here_explains_nothing():
    problem = toy(
        a=lambda: 5,
        a_none=lambda: None,
        a_fails=lambda: 1 / 0,
        a_slip=lambda: 9,
        b=lambda a: 1 / (a - 9),
    )
    assert_marks(problem, {"9": "wrong slip", "|17": "blank | wrong"})


def test_a_mistake_has_the_same_allowance_for_cancellation_as_the_key():
    problem = toy(a=(None, lambda: F(1, 3)), b=lambda a: a + 5, b_slip=lambda a: a - F("0.33"))
    assert_marks(problem, {"0.00341": "wrong slip", "0.00348": "wrong"})


def test_a_mistake_repeated_and_rounded_too_far_earns_half():
    problem = toy(a=lambda: 5, a_slip=lambda: 8, b=lambda: 3, b_slip=lambda: F("0.9148"))
    assert_marks(
        problem,
        {"8|0.9148": "wrong slip | carried slip", "8|0.91": "wrong slip | carried 0.5 slip"},
    )
    assert_marks(problem, {"8|0.91": "wrong slip | carried 0.25 slip"}, carry=0.5)


def test_a_declared_mistake_that_is_a_common_habit_is_charged_once_with_it():
    problem = toy(a=lambda: 5, a_upturned=lambda: F(1, 5), b=lambda: 8)
    assert_marks(problem, {"0.2|0.125": "wrong upturned | carried reciprocal"})
    swapped = toy(
        a=(eg.Vector(), lambda: [1, 5]), a_swapped=lambda: [5, 1], b=(eg.Vector(), lambda: [2, 7])
    )
    assert_marks(swapped, {"5, 1|7, 2": "wrong swapped | wrong reversed"})


def test_a_mistake_on_the_way_is_named_as_such_unless_the_answer_could_be_a_guess():
    steps = {
        "a": lambda: 5,
        "a_slip": lambda: 8,
        "b": lambda a: a + 30,
        "c": (eg.Integer(), lambda a: a + 1),
    }
    problem = toy({"mistake_slip": "Mind the gap."}, **steps)
    assert_marks(problem, {"|38": "blank | wrong slip", "||9": "blank | blank | wrong"})
    assert feedback(marks_of(problem, "8")[0], "en") == "Mind the gap."
    assert (
        feedback(marks_of(problem, "|38")[1], "en")
        == "In the working that leads to this: Mind the gap."
    )


def test_a_named_mistake_with_some_entries_right_is_told_both_and_no_hint():
    problem = toy(
        a=(eg.Vector(), lambda: [2, 3, 5]), a_slip=lambda: [2, 3, 9], a_lapse=lambda: [7, 8, 9]
    )
    said = {
        typed: feedback(marks_of(problem, typed)[0], "en") for typed in ("2,3,9", "7,8,9", "2,3,8")
    }
    assert list(said.values()) == [
        "mistake_slip Entry 3 is off.",
        "mistake_lapse",
        "Entry 3 is off. Hint: hint_a",
    ]


def test_another_steps_value_is_named_only_if_the_student_has_met_it_and_it_is_of_this_kind():
    problem = toy(
        a=lambda: 17,
        b=(eg.Integer(), lambda: 23),
        c=lambda a: a + 44,
        d=lambda: 89,
        e=(eg.Integer(), lambda: 4),
        f=(eg.Expression("x"), lambda: 7),
        g=(eg.Expression("y"), lambda: 31),
        h=(eg.Expression("x"), lambda: 47),
    )
    named = {
        "||17": "1a",
        "||89": "1d",
        "||23": None,
        "||||23": None,
        "|||||31": None,
        "|||||47": "1h",
        "|||||17": None,
    }
    for typed, label in named.items():
        mark = marks_of(problem, typed)[-1]
        assert mark.mistake == (label and "other_step"), typed
        assert not label or f"that {label} asks for" in mark.advice("en")
    problem.parts = problem.parts[2:3]
    assert_marks(problem, {"17": "wrong other_step", "89": "wrong"})
    assert "value of another step" in marks_of(problem, "17")[0].advice("en")


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("13*7", "7 times the right value. In the working, $d = 7$"),
        ("13/7", "divided by 7. In the working, $d = 7$"),
        ("13*7.03", "7.03 times the right value. In the working, $d = 7$"),
        ("13*7.05", "Hint"),
        ("13*4", "4 times the right value. In the working, $p = 0.25$"),
        ("13*9", "9 times the right value. The working divides by 9"),
        ("13*2", "2 times the right value. Check for a factor"),
        ("13/10", "divided by 10. Check for a factor"),
        ("13*3", "Hint"),
        ("13*11", "Hint"),
        ("13*13", "Hint"),
        ("13*1.015", "Hint"),
        ("13*1.03", "1.03 times the right value. In the working, $r = 1.03$"),
    ],
)
def test_a_lone_number_is_told_its_factor_only_if_that_is_in_the_working_or_is_2_or_10(typed, said):
    work = r"$z = 0$, $d = 7$, $p = 0.25$, $q = 1.015$, $r = 1.03$, $\frac{117}{9}$, $y = 13$"
    assert said in marks_of(toy({"work_a": work}, a=lambda: 13), typed)[0].advice("en")


def test_two_factors_with_one_name_left_out_are_one_misconception():
    problem = toy(
        {"work_a": "$d_1 = 7$", "work_b": "$d_2 = 3$, $k = 5$"}, a=lambda: 13, b=lambda: 17
    )
    once, twice = "wrong factor | carried factor", "wrong factor | wrong factor"
    assert_marks(problem, {"91|51": once, "13/7|17/3": once, "91|85": twice, "91|17/3": twice})


def doubling(rows):
    last = rows[-1][0] if rows else F("1.11")
    return None if last > 20 else [2 * last + 1, last]


RUN = toy(
    a=(eg.Rounds(2), doubling),
    a_hasty=lambda rows: None if len(rows) == 2 else doubling(rows),
    a_tripled=lambda rows: doubling(rows) and [3 * doubling(rows)[1], doubling(rows)[1]],
    b=lambda a: a[-1][0] + 100,
)
KEY = ["3.22 1.11", "7.44 3.22", "15.88 7.44", "32.76 15.88"]


def rows(*typed):
    """A number stands for that row of the key."""
    return "; ".join(KEY[row - 1] if isinstance(row, int) else row for row in typed)


def test_each_row_earns_its_share_from_the_row_before_or_from_the_key():
    assert_marks(
        RUN,
        {
            rows(1, 2, 3, 4): "correct",
            rows(1, 3, 4): "partial 0.667",
            rows(1, 2, 3, 3): "partial 0.6",
            rows(1, 4, 3, 2): "partial 0.333",
            rows(1, 2, 3): "partial 0.75",
            rows(1, 2): "partial 0.5 hasty",
            rows(1): "partial 0.25",
            rows(1, 2, 3, 4, "66.52 32.76"): "partial 0.8",
            rows(1, "8 3.22", "17 8", "35 17"): "partial 0.75",
            rows(1, "8 3.22", 3, 4): "partial 0.75",
            rows(1, "11 3.22", "23 11"): "partial 0.667",
            rows(1, "9.66 3.22", "20.32 9.66"): "partial 0.667 tripled",
            rows(1, "8 3.22", "24 8"): "partial 0.333",
            rows(1, 2, 3, "5 15.88"): "partial 0.5",
            rows(1, "-9 3.22"): "partial 0.167",
            rows(1, 2, 3, "33 16"): "partial 0.875",
            rows(1, 2, "16 7.4"): "partial 0.625",
            "3.22 1.11 0": "wrong",
        },
    )
    rough = [
        marks_of(RUN, rows(1, 2, *end))[0].rough for end in ([3, "33 16"], ["16 7.4"], [3, "39 16"])
    ]
    assert rough == [True, False, False]
    assert "should have 2 numbers" in marks_of(RUN, "3.22 1.11 0")[0].note.en


def test_a_run_cut_short_is_carried_from_only_if_half_its_rows_nearly_follow():
    for run, status in {
        rows(1, "25 9"): "carried",
        rows("25 1.11"): "carried",
        rows("9 9", "25 7"): "wrong",
        rows(1, "5 5", "25 7"): "wrong",
        rows(1, "5 5", "6 6", "25 7"): "carried",
    }.items():
        assert marks_of(RUN, f"{run}|125")[1].status == status, run


def test_a_row_from_which_nothing_follows_is_not_an_end():
    def rule(rows):
        return (
            [8, 1]
            if not rows
            else None
            if rows[-1][0] == 2
            else [eg.ratio(16, rows[-1][0]), math.pi]
        )

    problem = toy(a=(eg.Rounds(2), rule))
    assert_marks(problem, {"8 1; 2 pi": "correct", "8 1; 0 pi": "partial 0.333"})


def test_a_run_that_follows_from_a_slip_is_carried_even_if_it_would_never_end():
    def rule(a, rows):
        last = rows[-1][0] if rows else 10
        return None if last <= 0 else [last - a, last]

    problem = toy(a=lambda: 5, b=(eg.Rounds(2), rule))
    assert_marks(
        problem,
        {"4|6 10; 2 6; -2 2": "wrong | carried", "-3|13 10; 16 13": "wrong | partial 0.667"},
    )
    assert marks_of(problem, "4|6 10; 3 6; -1 3")[1].own_key is None


def test_every_mistake_on_the_way_is_tried_past_those_that_have_no_value():
    slips = {"a_none": lambda: None, "a_fails": lambda: 9, "a_slip": lambda: 13}
    problem = toy(a=lambda: 2, **slips, b=lambda a: 1 / F(a - 9))
    assert_marks(problem, {"|0.25": "blank | wrong slip"})


def test_a_repeat_on_ones_own_values_is_traced_to_both_slips():
    problem = toy(a=lambda: 20, b=lambda: F("0.3749"), c=lambda a: a / 700, d=lambda c: c * 7)
    assert "your answer to 1a, 1b, so" in marks_of(problem, "31|0.37|0.04|0.28")[3].note.en
