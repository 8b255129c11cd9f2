import io
import json
from collections import Counter
from random import Random

import pytest
from pypdf import PdfReader

import examgen
from examgen.practice import notebook
from examgen.practice.learner import Learner
from examgen.questions.bank import open_bank
from tests.support import CORE, read_json, write_json

BANK = open_bank()


def test_unreadable_input_and_too_few_digits_cost_no_attempt(student):
    while True:  # a variant whose key is not already right to 2 digits
        id = student.start(question="bayes-posterior", level=1)
        key = float(student.problem(id).key["error"])
        if abs(float(f"{key:.2g}") / key - 1) > 0.011:
            break
    for typed in ("3/", f"{key:.2g}", ""):
        assert "did not cost" in student.post(id, "1e", "check", e=typed)["html"]
    assert "Attempt 1" in student.post(id, "1e", "check", e=f"{key:.4g}")["html"]
    assert student.known(id) == pytest.approx(1 / 7, abs=1e-5)


def test_no_key_is_sent_before_it_is_asked_for(student):
    id = student.start(question="fisher-direction", level=2)
    sent = [
        student.client.get(f"/problem/{id}").text,
        student.post(id, "1c", "check", c="[999 1; 1 999]")["html"],
        student.post(id, "1c", "hint")["html"],
        student.client.get(f"/problem/{id}").text,
    ]
    assert not [text for text in sent if 'class="answer"' in text or 'class="work"' in text]
    assert 'class="answer"' in student.post(id, "1c", "working")["html"]
    assert student.client.get(f"/problem/{id}").text.count('class="answer"') == 1


def test_the_working_comes_a_step_at_a_time(student):
    id = student.start(question="fisher-direction", level=3)  # m1 and m2 lead up to the first part
    replies = [student.post(id, "1a", "working") for _ in range(3)]
    assert [(r["html"].count('class="work"'), r["more"]) for r in replies] == [
        (1, True),
        (2, True),
        (3, False),
    ]


def test_an_answer_after_the_working_is_not_known(student):
    id = student.start(question="bayes-posterior", level=1)
    student.post(id, "1b", "working")
    student.answer(id)
    assert student.known(id) == pytest.approx(4 / 7, abs=1e-5)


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
    for wait, due in (
        (0, []),
        (3600, ["bayes-posterior"]),
        (30 * 86400, ["bayes-posterior", "confusion-matrix"]),
    ):
        student.now += wait
        with student.history() as history:
            assert Learner(history).due() == due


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


def test_a_missed_problem_is_kept_printed_and_cleared_by_a_retry(student):
    id = student.start(question="bayes-posterior", level=1)
    student.post(id, "1c", "check", c=student.problem(id).key_texts()["1a"])
    assert "which do not sum to 1" in student.client.get("/progress").text
    printed = PdfReader(io.BytesIO(student.client.get("/notebook/sheet.pdf").data))
    assert "Bayes posterior" in printed.pages[0].extract_text()
    again = int(student.client.post(f"/problem/{id}/retry").location.split("/")[-1])
    assert student.problem(again).given == student.problem(id).given
    student.answer(again)
    with student.history() as history:
        assert notebook.missed(history) == []
        assert Learner(history).mastery("bayes") == 0


def test_a_paper_sheet_is_remembered_once(cli, student):
    document = read_json(examgen.generate(CORE, formats="html").folder / "key/answers.json")
    document["answers"]["1b"] = 7
    write_json("answers.json", document)
    for added in (5, 0):
        assert f": {added}." in cli("grade", "answers.json", "--remember", "--data", "data").stderr
    assert student.client.get("/notebook").text.count("/retry") == 1
    cli("practice", "--data", "data", "--export", "history.json")
    assert read_json("history.json") == json.loads(student.client.get("/history.json").text)
    assert len(read_json("history.json")["attempts"]) == len(document["answers"])


def test_an_exam_gives_nothing_away_and_ends_on_time(student):
    student.client.post("/exams", data={"minutes": 15})
    key = student.problem(1).key_texts()
    assert student.client.post("/problem/1/1a/working").status_code == 403
    student.client.post("/exam/1/keep", json={"answers": {"1a": key["1a"]}})
    student.now += 16 * 60
    assert student.client.post("/exam/1/keep", json={"answers": key}).json["finished"]
    assert student.client.get("/exam/1").text.count('class="verdict correct"') == 1
