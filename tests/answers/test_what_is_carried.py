"""Which wrong answers can be worked on from, look like an attempt, or could be a guess."""

from random import Random

import pytest

from examgen.answers.kinds import Integer, Matrix, Number, Partition, Vector


@pytest.mark.parametrize(
    ("kind", "key", "usable", "wild"),
    [
        (Number(), "0.2", ["1000", "-1000"], ["1001", "-1001"]),
        (Number(), "-5", ["5000"], ["5001"]),
        (Integer(), "3", ["130", "-130"], ["131", "9999", "2.5"]),
        (Vector(), "1, 2", ["2000, 0"], ["0, 2001", "1, 2, 3"]),
        (Matrix(), "1 2; 3 4", ["4000 0; 0 1"], ["4001 0; 0 1", "1 2"]),
        (Partition(), "{1,2},{3}", ["{1},{2,3}"], ["{1,2},{4}", "{1,2},{2,3}", "{1},{2}"]),
    ],
)
def test_later_steps_are_not_worked_from_a_wild_or_misshapen_answer(kind, key, usable, wild):
    assert [a for a in usable + wild if kind.fits(kind.read(a), kind.read(key))] == usable


@pytest.mark.parametrize(
    ("kind", "key", "near", "far"),
    [
        (Number(), "8", ["6", "10"], ["5.9", "10.1"]),
        (Integer(), "20", ["15", "25"], ["14", "26"]),
        (Vector(), "1, 2, 3, 4", ["1, 2, 9, 9"], ["1, 9, 9, 9"]),
    ],
)
def test_near_is_within_a_quarter_or_half_the_entries_right(kind, key, near, far):
    assert [a for a in near + far if kind.is_near(kind.read(a), kind.read(key))] == near


@pytest.mark.parametrize(
    ("kind", "key", "trivial", "ordinary"),
    [
        (Number(), "5", ["0"], ["1", "4"]),
        (Number(), "1", [], ["0"]),
        (Vector(), "3, 1", ["0, 0", "1, 1"], ["0, 1", "2, 2"]),
        (Vector(), "2, 1", [], ["1, 1"]),
        (Vector(), "0, 1", ["0, 0"], ["1, 1"]),
        (Matrix(), "2 1; 1 3", ["1 0; 0 1", "4 0; 0 4"], ["4 0; 0 3"]),
        (Matrix(), "2 0; 0 2", ["1 0; 0 1"], ["4 0; 0 4"]),
    ],
)
def test_slips_that_leave_nothing_to_work_out(kind, key, trivial, ordinary):
    typed = trivial + ordinary
    assert [a for a in typed if kind.is_trivial(kind.read(a), kind.read(key))] == trivial


def test_a_list_of_under_four_whole_numbers_could_be_guessed():
    kind = Vector(integer=True)
    assert [kind.is_guessable(kind.read(a)) for a in ("1, 2, 3", "1, 2, 3, 4")] == [True, False]
    assert not Vector().is_guessable(kind.read("1, 2"))


@pytest.mark.parametrize(("kind", "key"), [(Number(), "7.5"), (Number(probability=True), "0.96")])
def test_a_simulated_slip_is_small_and_a_garbled_answer_is_not(kind, key):
    key, rng = kind.read(key), Random(0)
    slips = [kind.slipped(key, rng) / key for _ in range(100)]
    garbled = [kind.garbled(key, rng) / key for _ in range(100)]
    assert all(0.045 < abs(ratio - 1) < 0.205 for ratio in slips)
    assert all(1.49 < max(ratio, 1 / ratio) < 3.01 for ratio in garbled)
    assert (max(slips) > 1) == (max(garbled) > 1) == (not kind.probability)
    assert min(slips) < 1 and min(garbled) < 1
