"""General slips are offered only where the working makes them possible."""

from examgen.questions.bank import open_bank
from examgen.questions.examples import example_givens
from examgen.rendering.results import feedback
from tests.grading.test_follow_through import marked
from tests.grading.toys import assert_marks, toy


def test_a_root_left_out_is_not_offered_for_an_accuracy():
    given = {"truth": [1] * 12 + [0] * 12, "predicted": [1] * 9 + [0] * 11 + [1] * 4, "positive": 1}
    mark = marked(("confusion-matrix", 1, given), accuracy="0.5")["accuracy"]
    assert mark.problem.key["accuracy"] * 24 == 17
    assert (mark.status, mark.mistake) == ("wrong", None)


def test_a_root_left_out_is_offered_where_the_working_has_one():
    case = ("svm-margin", 2, example_givens(open_bank()["svm-margin"], 2))
    margin = marked(case)["margin"].problem.key["margin"]
    mark = marked(case, margin=f"{float(margin) ** 2:.5f}")["margin"]
    assert mark.mistake == "squared"


def test_a_mistake_is_not_laid_on_a_step_that_was_answered():
    problem = toy(a=lambda: 5, a_slip=lambda: 8, b=lambda a: a + 30)
    assert_marks(problem, {"5|38": "correct | wrong", "|38": "blank | wrong slip"})


def test_an_eigenvector_of_another_length_is_told_to_be_of_unit_length():
    case = ("pca-projection", 2, example_givens(open_bank()["pca-projection"], 2))
    part = next(m for m in marked(case).values() if m.part.kind.name == "direction")
    longer = part.part.kind.text(part.problem.key[part.part.step] * -7)
    mark = marked(case, **{part.part.step: longer})[part.part.step]
    assert feedback(mark, "en") == "It points the right way, but its length is not 1."
