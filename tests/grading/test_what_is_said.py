"""The evidence, allowances and wording behind a mark, on numbers small enough to check by eye."""

import pytest

from examgen.grading.marks import as_given
from examgen.rendering.results import feedback
from tests.grading.test_follow_through import BAYES, FISHER, GAUSS, PERCEPTRON, RUN, marked

ROWS = RUN.strip("[]").split("; ")


@pytest.mark.parametrize(
    ("rows", "off", "has_ended"),
    [
        (ROWS[:2], set(), False),
        ([ROWS[0], *ROWS[3:]], {4, 5, 6, 7}, True),
        ([ROWS[-1], *ROWS[1:-1], ROWS[0]], {0, 1, 2, 3, 16, 17, 18, 19}, False),
    ],
)
def test_an_iteration_is_told_which_rows_are_off_and_whether_it_stops_early(rows, off, has_ended):
    mark = marked(PERCEPTRON, trace="; ".join(rows))["trace"]
    assert mark.off == off
    assert ("not follow" in mark.note.en) == bool(off)
    assert ("has not ended" not in mark.note.en) == has_ended


@pytest.mark.parametrize(
    ("inverse", "said"),
    [
        ("5/16 1/16; 1/16 1/16", "the right value divided by 4. In the working"),
        ("5/28 1/28; 1/28 1/28", "the right value divided by 7. Check for a factor"),
        ("15/8 3/8; 3/8 3/8", "1.5 times the right value. Check for a factor"),
        ("-5/8 -1/8; -1/8 -1/8", "0.5 times the right value"),
    ],
)
def test_a_multiple_of_the_key_is_told_its_factor(inverse, said):
    assert said in feedback(marked(GAUSS, inverse=inverse)["inverse"], "en")


def test_a_named_mistake_is_evidence_of_work_but_a_chance_likeness_is_not():
    typed = {"counts": True, "joints": "0.3, 0.2", "evidence": "0.5"}
    for more, mistake, status in [
        ({"posteriors": "1/3, 2/3"}, "priors_ignored", "carried"),
        ({"error": "0.22"}, "other_step", "pending"),
    ]:
        marks = marked(BAYES, **typed, **more)
        assert (marks[next(iter(more))].mistake, marks["evidence"].status) == (mistake, status)


def test_after_a_slip_a_blank_direction_may_still_have_any_scale():
    # With m1 = (1, 3), w is a multiple of (-3, 2), and the means fall at 3 and -11.
    marks = marked(FISHER, m1="1, 3", sw="4 2; 2 4", projected_means="21, -77")
    assert marks["projected_means"].status == "carried"


def test_ones_own_tie_excuses_either_side_and_nothing_else():
    for error, credit in {"0.5": 1, "0.5001": 1, "-0.5": 0, "1.5": 0, "0.3": 0}.items():
        assert marked(BAYES, posteriors="0.5, 0.5", error=error)["error"].credit == credit


@pytest.mark.parametrize(
    ("status", "share"), [("partial", 0.5), ("partial", 0.25), ("carried", 0.5), ("wrong", 0)]
)
def test_a_mark_once_given_stands_whatever_todays_would_be(status, share):
    today = marked(BAYES, joints="0.18, 0.06")["joints"]
    shown = as_given(today, status, share * today.part.points)
    assert (shown.status, shown.credit) == (status, share)
    assert bool(shown.note.en) == ((status, share) == ("partial", 0.5))


def test_one_decimal_place_earns_nothing_but_is_called_rounding():
    mark = marked(BAYES, error="0.2")["error"]
    assert (mark.score, "rounded too far" in mark.note.en) == (0, True)


def test_a_second_slip_is_shown_what_the_students_own_values_lead_to():
    marks = marked(BAYES, joints="0.18, 0.06", evidence="0.37")
    assert (marks["joints"].own_key, float(marks["evidence"].own_key)) == (None, 0.24)
