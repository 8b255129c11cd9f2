"""What shows work on a sheet's own numbers, where the first part is wholly wrong."""

import pytest

from examgen.checking.students import student_with
from examgen.grading.marker import mark_problem
from examgen.questions.bank import open_bank
from examgen.sheets.papers import first_problem
from solvers.matrices import Mat, Vec
from tests.grading.test_follow_through import marked


def statuses_after(problem, **values):
    marks = mark_problem(problem, student_with(problem, values), counts=True)
    return {mark.part.step: mark.status for mark in marks}


def test_a_table_with_its_keys_ties_is_an_attempt_and_one_with_other_ties_is_not():
    truth, predicted = "AAAAAAAABBBBBBBCCCCCC", "AAAAABBCBBBBBAACCCCCB"
    given = {"truth": list(truth), "predicted": list(predicted)}
    case = ("confusion-multiclass", 1, given)  # the key is [5 2 1; 2 5 0; 0 1 5]
    kept = marked(case, counts=True, matrix="9 3 4; 3 9 0; 0 4 9", recalls="9/16, 9/12, 9/13")
    other = marked(case, counts=True, matrix="9 4 3; 3 8 1; 1 4 8", recalls="9/16, 8/12, 8/13")
    assert (kept["recalls"].status, other["recalls"].status) == ("carried", "pending")


def test_distances_in_their_keys_order_are_an_attempt():
    given = {"samples": [[1], [2], [4], [7], [11], [16], [22]], "k": 2, "x": [13.2]}
    case, later = ("knn-density", 1, given), {"radius": "5", "volume": "10", "density": "1/35"}
    kept = marked(case, counts=True, distances="30, 25, 20, 9, 4, 5, 15", **later)
    other = marked(case, counts=True, distances="25, 30, 20, 9, 4, 5, 15", **later)
    assert (kept["density"].status, other["density"].status) == ("carried", "pending")


@pytest.mark.parametrize("sign", [1, -1])
def test_an_answer_that_half_the_class_has_is_no_evidence_whether_right_or_a_named_mistake(sign):
    """Standardised samples always have the axis (1, 1)/√2 or (1, -1)/√2."""
    problem, other = (first_problem(open_bank()["pca-projection"], seed, 3) for seed in (1, 2))
    copied = other.key_texts()
    copied[next(p.label for p in problem.parts if p.step == "axis")] = f"0.7071, {sign * 0.7071}"
    marks = mark_problem(problem, copied, counts=True)
    assert {mark.part.step: mark.status for mark in marks}["spectrum"] == "pending"


def test_a_probability_of_one_names_no_mistake():
    given = {"means": [24, 58], "variance": 400, "alpha": 0.1, "tabled": True}
    marks = marked(
        ("neyman-pearson", 1, given), counts=True, threshold="1", detection="1", miss="1"
    )
    assert (marks["miss"].mistake, marks["detection"].score) == (None, 0)


def test_three_large_counts_could_not_be_guessed():
    problem = first_problem(open_bank()["cnn-shapes"], 1, 1)
    shapes = Mat([[17, 40, 31], [19, 23, 37], [29, 3, 4]])
    assert statuses_after(problem, shapes=shapes)["parameters"] == "carried"


def test_the_squared_error_of_ones_own_clusters_makes_up_for_wrong_distances():
    problem = first_problem(open_bank()["hierarchical"], 1, 1)
    places = Vec([100, 131, 178, 290, 537])
    distances = Mat([abs(a - b) for b in places] for a in places)
    assert statuses_after(problem, distances=distances)["merges"] == "carried"


def test_another_sheets_bounds_are_not_carried_for_their_leaves_numbers():
    problem = first_problem(open_bank()["branch-and-bound"], 1, 1)
    (first, _), *_ = rows = problem.key["bounds"]
    other = 6 if rows[-1][0] != 6 else 7
    bounds = Mat([[first, 5], [other, 6]])
    assert statuses_after(problem, bounds=bounds)["best"] == "wrong"
