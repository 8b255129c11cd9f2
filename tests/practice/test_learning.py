import re
from collections import Counter
from datetime import date, timedelta
from random import Random

import pytest

from examgen.questions.bank import open_bank

BANK, DAY = open_bank(), 86400


def test_unreadable_input_and_too_few_digits_cost_no_attempt(student):
    while True:  # a variant whose key is not already right to 2 digits
        id = student.start(question="bayes-posterior", level=1)
        key = float(student.problem(id).key["error"])
        if abs(float(f"{key:.2g}") / key - 1) > 0.011:
            break
    for typed in ("3/", f"{key:.2g}", ""):
        assert "did not cost" in student.check(id, "1e", typed)
    assert "Attempt 1" in student.check(id, "1e", f"{key:.4g}")
    assert student.known(id) == pytest.approx(1 / 7, abs=1e-5)


def test_help_comes_in_steps_and_no_key_is_sent_before_the_last(student):
    id = student.start(question="fisher-direction", level=2)
    sent = [student.check(id, "1c", "[999 1; 1 999]"), student.help(id, "1c", "answer")]
    sent += [student.help(id, "1c", "hint", "hint", "method"), student.page(f"/problem/{id}")]
    assert not [text for text in sent if 'class="work"' in text]
    example = student.help(id, "1c", "example")
    # The direction counts as shown too, where a deviation from the mean happens to equal it.
    assert re.search(r"answer to 1a, 1b, 1c(, 1d)?\.", example)
    assert example == student.help(id, "1c", "example")
    own = re.findall('<p class="answer">.*', student.help(id, "1c", "answer"))[-1]
    assert own not in example


def test_free_help_costs_nothing_and_the_answer_costs_what_it_shows(student):
    for stages, known in ((("hint", "method", "example"), 1), ((), 4 / 7)):
        id = student.start(question="bayes-posterior", level=1)
        student.help(id, "1b", *stages)
        student.answer(id)
        assert student.known(id) == pytest.approx(known, abs=1e-5)


@pytest.mark.parametrize("topic", BANK.topics)
def test_every_part_has_its_help_and_its_working_shows_no_figure(student, topic):
    for question in BANK.ids_in(topic):
        id = student.start(question=question, level=3)
        label = student.problem(id).parts[0].label
        shown = student.help(id, label).rpartition("<h3>")[2]
        assert 'class="work"' in shown, question
        assert "<figure" not in shown


def test_as_in_the_exam_asks_the_results_and_opens_the_steps_on_a_miss(student):
    def asked(id):
        return re.findall(r'class="part" data-label="(\w+)', student.page(f"/problem/{id}"))

    first, second = (
        student.start(question="fisher-direction", level=2, finals_only="on") for _ in "12"
    )
    finals, key = asked(first), student.problem(first).key_texts()
    assert "1a" not in finals
    for label in finals:
        student.check(first, label, key[label])
    assert student.known(first) == 1
    student.check(second, finals[0], "(1234, 1)")
    assert asked(second) == list(key)


def test_the_level_rises_with_success_and_falls_with_failure(student):
    levels = []
    for rightly in (True, True, True, False, True):
        id = student.start(question="bayes-posterior")
        levels.append(student.problem(id).level)
        student.answer(id, rightly)
        student.now += 60
    assert levels == [1, 2, 3, 3, 2]


def test_a_miss_is_due_sooner_than_a_success(student):
    student.answer(student.start(question="bayes-posterior"), rightly=False)
    student.answer(student.start(question="confusion-matrix"))
    for days, due in (
        (0, []),
        (1, ["bayes-posterior"]),
        (30, ["bayes-posterior", "confusion-matrix"]),
    ):
        student.now += days * DAY
        assert student.learner().due() == due


def reviews(student, count, leaving=()):
    """The days between reviews, for a student who comes whenever one is due."""
    for _ in range(count):
        student.answer(student.start(question="bayes-posterior", level=1), leaving=leaving)
        learner = student.learner()
        if "bayes-posterior" not in learner.due_on:
            return
        yield (days := (learner.due_on["bayes-posterior"] - learner.today).days)
        student.now += days * DAY


def test_a_middling_result_comes_back_after_growing_gaps_up_to_three_weeks(student):
    gaps = list(reviews(student, 8, leaving=["1e"]))
    assert gaps == sorted(gaps)
    assert (gaps[0], gaps[-1]) == (1, 21)


def test_no_review_falls_after_the_eve_of_the_exam(student):
    exam = date.fromtimestamp(student.now) + timedelta(days=10)
    student.client.post("/course", data={"exam_day": exam.isoformat()})
    assert sum(reviews(student, 8)) == 9
    student.now += 5 * DAY
    assert student.learner().due_on == {}


def test_the_first_visit_asks_in_the_browsers_language_and_the_plan_keeps_to_the_course(student):
    student.client.application.config["LANG"] = None
    page = student.client.get("/", headers={"Accept-Language": "zh-CN,en;q=0.8"}).text
    assert "考试日期" in page
    student.client.post("/course", data={"lang": "zh", "topic": ["bayes", "linear"]})
    assert "今日计划" in student.page("/")
    student.client.post("/exams", data={"minutes": 30})
    offered = re.findall(r'name="question" value="([\w-]+)', student.page("/"))
    offered += [problem["question"] for problem in student.record()[1]]
    assert {BANK[id].topic for id in offered} == {"bayes", "linear"}


def test_mastery_fades_and_says_how_sure_it_is(student):
    for count in (1, 2, 3):
        student.answer(student.start(question="bayes-posterior"))
        assert ("too few to be sure" in student.page("/progress")) == (count < 3)
    fresh = student.learner().standing("bayes")
    student.now += 30 * DAY
    faded = student.learner().standing("bayes")
    assert (faded.mastery, faded.trend) == (pytest.approx(0.71 * fresh.mastery, abs=0.01), -1)


@pytest.mark.parametrize("weak", ["clustering", "bayes"])
def test_a_student_weak_in_one_topic_is_given_it_most(student, weak):
    rng, given = Random(0), Counter()
    for _ in range(60):
        id = student.start()
        topic = student.problem(id).question.topic
        student.answer(id, rng.random() < (0.3 if topic == weak else 0.9))
        given[topic] += 1
        student.now += 600
    assert given.most_common(1)[0][0] == weak
    assert len(given) == len(BANK.topics)


def test_a_mistake_recurs_only_on_other_numbers(student):
    def slip(id):
        student.check(id, "1c", student.problem(id).key_texts()["1a"])
        return "which do not sum to 1" in student.page("/progress")

    first = student.start(question="bayes-posterior", level=1)
    assert not slip(first)
    assert not slip(int(student.client.post(f"/problem/{first}/retry").location.split("/")[-1]))
    assert slip(student.start(question="bayes-posterior", level=2))


def test_a_student_can_leave_out_what_is_beyond_the_notes(student):
    def beyond():
        learner = student.learner()
        ids = [s.question for topic in learner.topics for s in learner.suggestions(99, topic)]
        return set(filter(student.bank.is_beyond_notes, ids))

    assert {"naive-bayes", "adaboost"} <= beyond()
    student.client.post("/course", data={"topic": student.bank.topics, "notes_only": "on"})
    assert beyond() == set()
    assert 'name="notes_only" checked' in student.page("/course")


def test_ticked_topics_that_are_left_out_are_named(student):
    student.client.post("/course", data={"topic": ["bayes", "trees"], "notes_only": "on"})
    assert student.learner().topics == ["bayes"]
    assert "Left out of your plan" in student.page("/")
    assert 'value="trees" checked' in student.page("/course")


def test_a_course_with_every_topic_left_out_is_refused(student):
    form = {"topic": ["trees", "sequences"], "notes_only": "on"}
    assert "nothing to practise" in student.client.post("/course", data=form).text
    assert not student.learner().course.notes_only


def test_the_working_goes_on_from_the_students_own_direction(student):
    id = student.start(question="fisher-direction", level=2)
    problem = student.problem(id)
    w = next(part for part in problem.parts if part.step == "w")
    student.check(id, w.label, w.kind.text(problem.key["w"] * 1000))
    own = f">{abs(problem.key['threshold'] * 1000)}<"
    threshold = next(part.label for part in problem.parts if part.step == "threshold")
    assert own in student.help(id, threshold)
    student.answer(id, rightly=False)
    assert own in student.page(f"/problem/{id}")
