"""The record is true: only an attempt changes it."""

import io
import sqlite3
from contextlib import closing
from random import Random

import pytest
from pypdf import PdfReader

import examgen
from examgen.practice import notebook
from tests.support import CORE, read_json, write_json

REMEMBER = ("grade", "answers.json", "--remember", "--data", "data")


def missed(student):
    with student.history() as history:
        return [entry.id for entry in notebook.missed(history)]


def sit_exam(student, minutes=15):
    student.client.post("/exams", data={"minutes": minutes})
    return student.problem(student.record()[1][0]["id"]).key_texts()


def send(student, action, answers, at=None):
    times = dict.fromkeys(answers, at) if at else {}
    return student.client.post(f"/exam/1/{action}", json={"answers": answers, "times": times}).json


def right_in_exam(student):
    return student.page("/exam/1").count('class="verdict correct"')


@pytest.mark.parametrize("seed", range(3))
def test_any_run_of_page_views_leaves_the_ledger_unchanged(student, seed):
    def dump():
        with closing(sqlite3.connect(student.file)) as connection:
            return list(connection.iterdump())

    rng = Random(seed)
    send(student, "keep", sit_exam(student))
    student.client.post("/course")
    for question in rng.sample(CORE, 3):
        id = student.start(question=question)
        student.check(id, "1a", rng.choice([student.problem(id).key_texts()["1a"], "7"]))
        student.help(id, "1b")
        student.answer(id, rng.random() < 0.5) if rng.random() < 0.5 else None
    app = student.client.application
    rules = [rule.rule for rule in app.url_map.iter_rules() if "GET" in rule.methods]
    paths = [rule for rule in rules if "<" not in rule]
    paths += ["/exam/1", "/notebook/answers.json", *(f"/problem/{n}" for n in range(1, id + 1))]
    before = dump()
    for path in rng.choices(paths, k=40):
        student.now += rng.choice([0, 600, 86400])
        response = student.client.get(path, query_string={"lang": rng.choice(["en", "zh"])})
        assert response.status_code in (200, 302, 404), path
    assert dump() == before


def test_opening_the_answer_to_an_old_miss_changes_nothing(student):
    id = student.start(question="bayes-posterior", level=1)
    student.check(id, "1b", "0.987")
    before = student.record()
    student.now += 5 * 86400
    student.help(id, "1e")
    assert student.record() == before


def test_an_answer_opened_and_left_is_in_the_notebook_but_is_no_result(student):
    id = student.start(question="bayes-posterior", level=1)
    student.help(id, "1e")
    assert (missed(student), student.learner().results) == ([id], [])


def test_the_notebooks_key_costs_an_unfinished_problem_its_answers(student):
    id = student.start(question="bayes-posterior", level=1)
    student.check(id, "1b", "0.987")
    assert student.client.get("/notebook/key.pdf").status_code == 302
    assert student.client.post("/notebook/key", follow_redirects=True).data.startswith(b"%PDF")
    student.answer(id)
    assert student.known(id) == 0


def test_concept_items_just_shown_are_no_evidence(student):
    for _ in range(12):
        student.answer(student.start(question="bayes-concepts", level=2))
    items = [p.step for r in student.learner().results for p in student.problem(r.id).parts]
    assert len(items) == len(set(items)) > 5


def test_the_ending_shows_the_attempt_that_counted(student):
    id = student.start(question="bayes-posterior", level=1)
    key = student.problem(id).key_texts()
    student.check(id, "1a", key["1a"])
    student.check(id, "1b", "0.987")
    student.client.post(f"/problem/{id}/finish", json={"answers": key | {"1a": "(5, 5)"}})
    page = student.page(f"/problem/{id}")
    assert 'verdict wrong">' not in page
    assert '<span class="score">0.5 / 1</span>' in page


def test_a_problem_left_blank_on_paper_is_neither_shown_nor_recorded(cli, student):
    document = read_json(examgen.generate(CORE[:2], formats="html").folder / "key/answers.json")
    write_json("answers.json", document | {"answers": {"1a": document["answers"]["1a"]}})
    assert "2a" not in cli(*REMEMBER).stdout
    first = student.known(1)
    write_json("answers.json", document)
    cli(*REMEMBER)
    assert [result.known for result in student.learner().results] == [first, 1]


def test_one_concept_items_explanation_costs_only_that_item(student):
    id = student.start(question="bayes-concepts", level=1)
    student.help(id, "1c")
    student.answer(id)
    assert student.known(id) == pytest.approx(2 / 3, abs=1e-5)


def test_a_slip_that_a_later_part_rests_on_is_checked_with_it(student):
    id = student.start(question="bayes-posterior", level=1)
    key = student.problem(id).key_texts()
    student.post(id, "1b", "check", a="(0.123, 0.234)", b="0.357")
    student.check(id, "1a", key["1a"])
    assert "Update it" in student.page(f"/problem/{id}")
    student.answer(id)
    assert student.known(id) == pytest.approx(6 / 7, abs=1e-5)  # half of 1a's two points


def test_a_missed_problem_is_cleared_by_a_retry_which_is_no_evidence(student):
    id = student.start(question="bayes-posterior", level=1)
    student.check(id, "1c", student.problem(id).key_texts()["1a"])
    assert "Missed: Posteriors" in student.page("/notebook")
    again = int(student.client.post(f"/problem/{id}/retry").location.split("/")[-1])
    assert student.problem(again).given == student.problem(id).given
    student.answer(again)
    student.answer(id)
    assert (missed(student), student.learner().standing("bayes").mastery) == ([], 0)


def test_the_printed_notebook_clears_what_it_gets_right_and_adds_nothing(cli, student):
    ids = [student.start(question=question, level=1) for question in CORE[:2]]
    for id in ids:
        student.answer(id, rightly=False)
    printed = PdfReader(io.BytesIO(student.client.get("/notebook/sheet.pdf").data))
    assert "Bayes posterior" in "".join(page.extract_text() for page in printed.pages)
    document = student.client.get("/notebook/answers.json").json
    document["answers"] |= student.problem(ids[0]).key_texts() | {"2a": "7"}
    write_json("answers.json", document)
    assert "Cleared from your notebook: 1." in cli(*REMEMBER).stderr
    assert missed(student) == ids[1:]
    assert [result.known for result in student.learner().results] == [0, 0]


def test_a_printed_problem_whose_answer_was_only_opened_is_a_retry_too(cli, student):
    id = student.start(question="bayes-posterior", level=1)
    student.help(id, "1e")
    document = student.client.get("/notebook/answers.json").json
    write_json("answers.json", document | {"answers": student.problem(id).key_texts()})
    cli(*REMEMBER)
    assert (missed(student), student.learner().results) == ([], [])


def test_a_paper_sheet_is_remembered_once_and_its_correction_is_a_second_attempt(cli, student):
    document = read_json(examgen.generate(CORE, formats="html").folder / "key/answers.json")
    write_json("answers.json", document | {"answers": document["answers"] | {"1b": 7}})
    for added in (5, 0):
        assert f"history: {added}." in cli(*REMEMBER).stderr
    first = student.known(1)
    write_json("answers.json", document)
    assert "updated" in cli(*REMEMBER).stderr
    assert student.known(1) == pytest.approx((1 + first) / 2, abs=1e-5)
    assert (missed(student), len(student.learner().results)) == ([1], 5)
    assert "history.json" in cli("practice", "--data", "data", "--export", "history.json").stdout
    assert read_json("history.json") == student.client.get("/history.json").json


def test_an_exam_gives_nothing_away_and_takes_nothing_after_it_is_handed_in(student):
    key = sit_exam(student)
    assert student.client.post("/problem/1/1a/help").status_code == 403
    send(student, "finish", {"1a": key["1a"]})
    before = student.record()
    send(student, "keep", key, at=student.now)
    student.post(1, "1b", "check", b=key["1b"])
    student.answer(1)
    assert (student.record(), right_in_exam(student)) == (before, 1)


def test_answers_typed_in_time_count_however_late_they_come(student):
    key, started = sit_exam(student), student.now
    student.now += 16 * 60
    assert send(student, "keep", key)["finished"]
    assert right_in_exam(student) == 0
    assert send(student, "keep", {"1a": key["1a"]}, at=started + 60)["changed"]
    send(student, "keep", {"1a": "7"}, at=started + 30)
    send(student, "keep", key, at=started + 15.5 * 60)
    assert right_in_exam(student) == 1
