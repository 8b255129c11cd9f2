"""Each sort of evidence in docs/marking.md, against classmates whose sheets are known."""

from itertools import count, cycle

import pytest

import examgen.authoring as eg
from tests.grading.toys import Numbers, assert_marks, marks_of, toy


def among(classmates, **rules):
    draws = cycle(classmates)
    return toy(draw=lambda *_: next(draws), **rules)


def shared_by(period):
    """One classmate in every so many has the same n, and each third draw fails."""
    draws = count()

    def draw(*_):
        sheet, turn = divmod(next(draws), 3)
        if turn == 0:
            return None if sheet % 2 else eg.ratio(1, 0)
        # Sheets of another size say nothing about this one, where there are any of its own.
        return Numbers(12, (1, 2)) if turn == 1 else Numbers(40 if sheet % period else 12)

    return toy(draw=draw, a=lambda: 20, b=lambda a, n: a + n)


@pytest.mark.parametrize(
    ("period", "status"), [(1, "pending"), (7, "pending"), (8, "carried"), (99, "carried")]
)
def test_following_is_evidence_if_it_would_hold_on_at_most_one_sheet_in_eight(period, status):
    assert marks_of(shared_by(period), "57|69", counts=True)[1].status == status


def test_only_sheets_on_which_the_students_values_can_be_tried_are_compared():
    for others, status in [
        ([Numbers(5)], "pending"),
        ([Numbers(5), Numbers(40)], "carried"),
        ([Numbers(5)] * 8 + [Numbers(12)], "pending"),
        ([Numbers(40, (1, 2))], "carried"),
    ]:
        problem = among(others, a=lambda: 20, b=lambda a, n: a + {12: 12, 40: 40}[n])
        assert marks_of(problem, "57|69", counts=True)[1].status == status


def test_what_is_evidence_of_work_on_this_sheet():
    problem = among(
        map(Numbers, range(30, 70)),
        a=lambda n: n + 8,
        b=lambda a: a + 12,
        c=lambda n: 9 * n,
        c_slip=lambda n: n + 9,
        d=(eg.Integer(), lambda n: n),
        d_lapse=lambda n: n + 5,
        e=lambda a: a + 100,
        e_error=lambda a: a + 200,
    )
    evidence = ["57|69|108", "57|69|21", "57|69|-108", "24|36", "57|69|||120", "57|69|||220"]
    none = [
        "57|69",
        "57|69|32",
        "57|69||12",
        "57|69||17",
        "57|69|||157",
        "57|69|||257",
        "57|69|100",
        "57|69|216",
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


@pytest.mark.parametrize(
    ("classmates", "status"),
    [
        ([12, 5, 5], "pending"),
        ([5, 5, 12], "carried"),
        ([12, 5, 5] + [0] * 40, "carried"),
        ([12, 0, 7], "pending"),
    ],
)
def test_a_right_part_is_evidence_if_it_is_the_key_of_at_most_one_sheet_in_three(
    classmates, status
):
    """Of 32 sheets, the first has 11 with this key and the second 10. On some it has no value."""
    problem = among(
        map(Numbers, classmates),
        a=lambda: 20,
        b=lambda a: a + 12,
        c=lambda n: None if n == 7 else 60 / n,
    )
    assert marks_of(problem, "57|69|5", counts=True)[1].status == status


RISING, TIED = (1, 2, 3, 4, 5), (2, 7, 2, 7, 4)


@pytest.mark.parametrize(
    ("key", "others", "typed", "status"),
    [
        (RISING, [(5, 3, 1, 2, 4)] * 4, "11, 13, 16, 17, 19", "carried"),
        (RISING, [(5, 3, 1, 2, 4)] * 3, "11, 13, 16, 17, 19", "pending"),
        (RISING, [(5, 3, 1, 2, 4)] * 4, "11, 13, 17, 16, 19", "pending"),
        (RISING, [(5, 3, 1, 2, 4)] * 4, "-11, 13, 16, 17, 19", "pending"),
        (RISING, [(5, 3, 1, 2, 4)] * 4, "11.0001, 11.0002, 16, 17, 19", "carried"),
        (RISING, [(5, 3, 1, 2, 4, 6)] * 4, "11, 13, 16, 17, 19", "pending"),
        (RISING, [(5, 3, 1, 2, 4)] * 199 + [RISING], "11, 13, 16, 17, 19", "carried"),
        (RISING, [(5, 3, 1, 2, 4)] * 198 + [RISING], "11, 13, 16, 17, 19", "pending"),
        (RISING[:4], [(4, 3, 1, 2)] * 4, "11, 13, 16, 17", "pending"),
        (TIED, [RISING] * 4, "19, 11, 19, 11, 13", "carried"),
        (TIED, [RISING] * 4, "19, 11, 19, 11, 11", "carried"),
        (TIED, [RISING] * 4, "19, 19, 19, 19, 13", "pending"),
        (TIED, [RISING] * 4, "19, 11, 19, 12, 13", "pending"),
        ((2, 7, 2, 9, 4), [RISING] * 4, "19, 11, 19, 12, 19", "pending"),
    ],
)
def test_a_list_of_five_with_its_keys_ties_or_order_is_evidence_if_hardly_any_other_has_them(
    key, others, typed, status
):
    draws = iter([Numbers(0, own) for own in others])
    problem = toy(
        draw=lambda *_: next(draws, None),
        a=(eg.Vector(), lambda samples: samples or key),
        b=lambda a: a[-1] + 100,
    )
    follows = 100 + int(typed.split()[-1])
    assert marks_of(problem, f"{typed}|{follows}", counts=True)[1].status == status


def test_an_iteration_too_wild_to_work_from_may_still_have_its_keys_pattern():
    def run(samples, rows):
        return None if len(rows) == 3 else (samples or range(1, 7))[2 * len(rows) :][:2]

    problem = among(
        [Numbers(0, (6, 5, 4, 3, 2, 1))], a=lambda: 20, b=lambda a: a + 12, c=(eg.Rounds(2), run)
    )
    runs = {"1e5 2e5; 4e5 7e5; 8e5 9e5": "carried", "2e5 1e5; 4e5 7e5; 8e5 9e5": "pending"}
    assert {r: marks_of(problem, f"57|69|{r}", counts=True)[1].status for r in runs} == runs


def test_a_right_answer_is_no_evidence_if_it_is_the_key_of_all_sheets_of_this_size():
    others = [Numbers(12), *(Numbers(n, (1, 2)) for n in range(30, 39))]
    problem = among(others, a=lambda: 20, b=lambda a: a + 12, c=lambda n: 9 * n)
    assert marks_of(problem, "57|69|108", counts=True)[1].status == "pending"
