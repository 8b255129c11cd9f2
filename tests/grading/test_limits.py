"""Each number in docs/marking.md that decides a mark, from just inside it and just outside."""

from fractions import Fraction

import pytest

from examgen.questions.cancellation import Cancellation
from tests.grading.test_follow_through import BAYES, marked, statuses


@pytest.mark.parametrize(
    ("typed", "is_right"),
    [("0.21889", False), ("0.21891", True), ("0.22109", True), ("0.22111", False)],
)
def test_the_band_is_half_a_percent(typed, is_right):
    assert (statuses(BAYES, evidence=typed) == ["correct"]) == is_right  # the key is 0.22


def near_certain(likelihood):
    return "bayes-posterior", 1, {"priors": [0.5, 0.5], "likelihoods": [0.7, likelihood]}


@pytest.mark.parametrize("side", [1, -1])
@pytest.mark.parametrize(("off", "is_carried"), [(0.054, True), (0.056, False)])
def test_cancellation_adds_at_most_five_percent_on_ones_own_values(side, off, is_carried):
    # The last digit of 0.999 leaves 1 - 0.999 in doubt by half of itself.
    typed = {"posteriors": "0.999, 0.001", "error": f"{0.001 * (1 + side * off):.7f}"}
    assert (statuses(BAYES, **typed)[1] == "carried") == is_carried


@pytest.mark.parametrize(("off", "is_right"), [(0.0119, True), (0.0122, False)])
def test_cancellation_adds_one_unit_in_the_fourth_digit(off, is_right):
    # The error is 1 - 70/71. That unit is 0.0001, or 0.71% of it, on top of the band.
    assert (statuses(near_certain(0.01), error=f"{(1 + off) / 71:.8f}") == ["correct"]) == is_right


@pytest.mark.parametrize(("likelihood", "is_fair"), [(0.0048, True), (0.0046, False)])
def test_a_variant_is_unfair_once_cancellation_adds_one_and_a_half_percent(likelihood, is_fair):
    mark = marked(near_certain(likelihood))["error"]  # 0.0001 is 1.47% or 1.53% of its key
    assert Cancellation(mark.problem.key).is_fair("error", mark.part.kind) == is_fair


@pytest.mark.parametrize(("typed", "credit"), [("0.18", 0.5), ("0.19", 0), ("0.2", 0)])
def test_only_the_key_to_two_digits_earns_half(typed, credit):
    mark = marked(BAYES, error=typed)["error"]
    assert (mark.problem.key["error"], mark.credit) == (Fraction(2, 11), credit)


@pytest.mark.parametrize(("right", "credit"), [(1, 0), (2, 0.5), (3, 0.75)])
def test_a_vector_earns_its_share_from_half_its_entries(right, credit):
    given = {"priors": [0.1, 0.2, 0.3, 0.4], "likelihoods": [0.5] * 4}
    typed = ["0.05", "0.1", "0.15"][:right] + ["0.037"] * (4 - right)
    assert marked(("bayes-posterior", 2, given), joints=", ".join(typed))["joints"].credit == credit


@pytest.mark.parametrize(
    ("evidence", "status"),
    [(0.164, "pending"), (0.166, "carried"), (0.274, "carried"), (0.276, "pending")],
)
def test_a_slip_within_a_quarter_of_its_key_shows_an_attempt(evidence, status, monkeypatch):
    monkeypatch.setattr("examgen.grading.marker.rests_on_givens", lambda *_: False)
    case = ("bayes-posterior", 1, {"priors": [0.5, 0.5], "likelihoods": [0.28, 0.16]})
    typed = {"evidence": str(evidence), "posteriors": f"0.14/{evidence}, 0.08/{evidence}"}
    assert marked(case, counts=True, **typed)["posteriors"].status == status
