"""What docs/student.md says that a second go is worth, with its figures."""

import pytest

DAY = 86400
# A part of bayes-posterior, a wrong answer to it, and what a right one then adds of 7 points.
SECOND_ATTEMPTS = [("1a", "0.0013, 0.0017", 1), ("1b", "0.0013", 0.5), ("1d", "other", 0)]


def started(student):
    return student.start(question="bayes-posterior", level=1)


def mastery(student):
    return student.learner().standing("bayes").mastery


@pytest.mark.parametrize(("label", "wrong", "points"), SECOND_ATTEMPTS)
def test_a_later_attempt_counts_half_and_nothing_for_a_class(student, label, wrong, points):
    id = started(student)
    key = student.problem(id).key_texts()[label]
    student.check(id, label, str(3 - int(key)) if wrong == "other" else wrong)
    student.check(id, label, key)
    student.answer(id, rightly=False)
    assert student.known(id) == pytest.approx(points / 7, abs=1e-5)
    assert mastery(student) == pytest.approx(0.842 * points / 7, abs=1e-3)


def test_no_number_of_retries_moves_mastery_the_level_or_the_review(student):
    def standing():
        learner = student.learner()
        return learner.standing("bayes"), learner.level("bayes-posterior"), learner.due_on

    id = started(student)
    student.answer(id, leaving=("1c", "1e"))
    before = standing()
    assert before[0].mastery == pytest.approx(0.842 * 4 / 7, abs=1e-3)
    for rightly in (False, True, True):
        id = int(student.client.post(f"/problem/{id}/retry").location.split("/")[-1])
        student.answer(id, rightly)
        assert (student.known(id), standing()) == (rightly, before)


def test_mastery_builds_over_problems_weighs_the_latest_most_and_fades(student):
    # Each result weighs 3/4 of the next, and a doubt of 1/4 stands before the first.
    for rightly, expected in ((True, 16 / 19), (True, 112 / 121), (False, 336 / 619)):
        student.now += 1
        student.answer(started(student), rightly)
        assert mastery(student) == pytest.approx(expected)
    student.now += 30 * DAY
    assert mastery(student) == pytest.approx(336 / 619 / 2**0.5)
