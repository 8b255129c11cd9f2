"""Written answers, drawings, terms and derivations, through the routes."""

import re
from pathlib import Path

import pytest

import examgen
from examgen.api.grading import grade_file
from tests.practice.conftest import Student
from tests.support import ITEMS, TESTS, read_json, write_json

FOLDERS, DAY = [ITEMS, TESTS / "cases/drawn"], 86400
ESSAYS = "toy-short-answers"


@pytest.fixture
def student():
    student = Student(FOLDERS)
    student.client.post("/course", data={"topic": ["toy"]})
    return student


def tick(student, id, *places, label="1a"):
    return student.client.post(f"/problem/{id}/{label}/self-mark", data={"tick": [*places]})


def self_marks(student):
    return student.client.get("/history.json").json["self_marks"]


def in_notebook(student):
    return "/retry" in student.page("/notebook")


def retry(student, id):
    return int(student.client.post(f"/problem/{id}/retry").location.split("/")[-1])


def test_the_model_answer_comes_only_after_a_commit_which_is_final(student):
    id = student.start(question=ESSAYS, level=1)
    sent = [student.check(id, "1a", " \n"), student.help(id, "1a", "hint")]
    sent += [str(student.post(id, "1a", "check")), student.page(f"/problem/{id}")]
    assert not re.search("MODEL|RUBRIC|Part 1", "".join(sent))
    assert tick(student, id, 0).status_code == 404
    for text in ("<b>mine</b>\nand more", "copied"):
        assert student.post(id, "1a", "check", a=text) == {"reload": True}
    page = student.page(f"/problem/{id}")
    assert re.search("&lt;b&gt;mine.*MODEL.*RUBRIC", page, re.DOTALL)
    assert "<textarea" not in page
    tick(student, id)
    tick(student, id, 0, 1)
    assert [(m["answer"], m["ticks"]) for m in self_marks(student)] == [
        ("<b>mine</b>\nand more", [])
    ]


def test_self_marks_decide_reviews_and_the_notebook_but_not_mastery(student):
    id = student.start(question=ESSAYS, level=1)
    student.check(id, "1a", "mine")
    tick(student, id)
    assert in_notebook(student)
    again = retry(student, id)
    student.check(again, "1a", "better")
    assert in_notebook(student)
    tick(student, again, 0, 1)
    assert not in_notebook(student)
    assert student.learner().standings() == []
    assert all("Self-marked" in student.page(path) for path in ("/progress", f"/problem/{id}"))
    student.now += 2 * DAY
    assert student.learner().due() == [ESSAYS]


def test_an_answer_seen_first_is_not_known_whatever_is_ticked(student):
    id = student.start(question=ESSAYS, level=1)
    assert "MODEL" in student.help(id, "1a", "hint", "answer")
    student.check(id, "1a", "copied")
    tick(student, id, 0, 1)
    assert student.learner().self_marked()[0].share == 0


def test_suggestions_neither_begin_with_an_essay_nor_stick_on_one(student):
    given = []
    for _ in range(10):
        id = student.start()
        given.append(student.problem(id).question.id)
        student.answer(id, rightly=given[-1] == ESSAYS)  # committed, and never ticked
        student.now += 60
    assert set(given[:2]) == {"toy-concepts", "toy-terms"}
    assert given.count(ESSAYS) == 1
    assert "to self-mark" in student.page("/")


def test_a_drawing_is_asked_for_and_its_figure_waits_for_the_end(student):
    id = student.start(question="toy-drawing")
    assert "Also draw" in student.page(f"/problem/{id}")
    for _ in range(2):
        student.client.post(f"/problem/{id}/draw")
    assert [part.step for part in student.problem(id).parts] == ["area", "outline"]
    student.check(id, "1b", "✓")
    assert not re.search("<figure|WORKING", student.page(f"/problem/{id}"))
    student.check(id, "1a", student.problem(id).key_texts()["1a"])
    page = student.page(f"/problem/{id}")
    assert (page.count("<figure"), page.count('name="tick"')) == (1, 1)
    tick(student, id, label="1b")
    assert student.known(id) == 1
    student.answer(retry(student, id), leaving=["1b"])
    assert in_notebook(student)
    assert student.client.get("/notebook/sheet.pdf").status_code == 200
    assert "outline" not in student.page("/solve?question=toy-drawing&show=example")


@pytest.mark.parametrize(("pool", "size"), [("toy-concepts", 8), (ESSAYS, 2)])
def test_no_item_repeats_while_another_is_unseen(student, pool, size):
    met = []
    while len(met) < size:
        id = student.start(question=pool, level=1)
        met += [part.step for part in student.problem(id).parts]
        student.answer(id)
    assert len(set(met)) == len(met) == size
    assert student.problem(student.start(question=pool, level=1)).parts


@pytest.mark.parametrize(
    ("first", "known"), [(["a synonym", "某某", "another"], 1), (["LDA"], 0), (list("wxyz"), 0)]
)
def test_trying_the_courses_name_after_an_unlisted_one_still_counts(student, first, known):
    id = student.start(question="toy-terms", level=3)
    steps = {part.step: part.label for part in student.problem(id).parts}
    for typed in [*first, "PCA"]:
        student.check(id, steps["pca"], typed)
    assert student.record()[2][-1]["known"] == known


def test_a_free_try_is_said_to_be_free(student):
    id = student.start(question="toy-terms", level=3)
    label = next(part.label for part in student.problem(id).parts if part.step == "pca")
    said = ["costs nothing" in student.check(id, label, typed) for typed in "wxyz"]
    assert said == [True, True, True, False]


def test_truth_is_told_in_words_and_an_unknown_term_kindly(student):
    id = student.start(question="toy-concepts", level=1)
    kept = student.client.post(f"/problem/{id}/keep?lang=zh", json={"answers": {"1c": "B"}})
    assert kept.json["readings"]["1c"].strip().endswith("错误")
    assert "<code>错误</code>" in student.post(id, "1c", "check")["parts"]["1c"]["status"]
    verdict = student.check(student.start(question="toy-terms"), "1a", "某某")
    assert "verdict wrong" in verdict
    assert "课程中的名称" in verdict


def test_a_mock_exam_has_nothing_to_mark_by_hand(student):
    student.client.post("/course", data={"topic": ["toy", "own"]})
    student.client.post("/exams", data={"minutes": 30})
    parts = [part for row in student.record()[1] for part in student.problem(row["id"]).parts]
    assert parts
    assert not any(part.kind.by_hand for part in parts)


def test_pending_parts_on_paper_are_not_missed_and_wait_for_a_self_mark(student):
    names = [ESSAYS, "toy-drawing", "toy-derivations"]
    made = examgen.generate(names, level=1, formats="html", question_dirs=FOLDERS)
    document = read_json(made.folder / "key/answers.json")
    document["answers"] |= {"1a": "mine", "2b": "", "3a": "Take logs, and set the slope to 0."}
    write_json("answers.json", document)

    graded = grade_file(Path("answers.json"), question_dirs=FOLDERS)
    assert [graded.remember("data") for _ in "12"] == [{"added": 3}, {"unchanged": 3}]
    assert not in_notebook(student)
    tick(student, 1)
    assert in_notebook(student)


def test_the_plan_reads_only_the_pools_that_it_suggests(student):
    assert "Toy: derivations" in student.page("/")
    assert "toy-derivations" not in student.bank._loaded


@pytest.mark.parametrize("has_ended", [False, True])
def test_text_that_comes_after_another_tabs_commit_stays_in_view(student, has_ended):
    id = student.start(question=ESSAYS, level=1)
    for _ in range(2):
        student.check(id, "1a", "first\n")
    if has_ended:
        tick(student, id, 0)
    assert "another tab" not in student.page(f"/problem/{id}")
    student.check(id, "1a", "my <second> text")
    assert re.search("(?s)another tab.*my &lt;second&gt; text", student.page(f"/problem/{id}"))
    assert [mark["answer"] for mark in self_marks(student)] == ["first"]


@pytest.mark.parametrize("question", ["toy-terms", "toy-concepts", "toy-derivations"])
def test_a_verdict_says_at_once_that_a_seen_answer_does_not_count(student, question):
    id = student.start(question=question, level=3)
    student.help(id, "1a", "hint", "answer")
    verdict = student.check(id, "1a", student.problem(id).key_texts()["1a"])
    assert '"score">0 / ' in verdict
    assert "does not count" in verdict


def test_an_answer_opened_after_it_was_right_still_counts(student):
    id = student.start(question="toy-concepts", level=1)
    student.check(id, "1a", student.problem(id).key_texts()["1a"])
    student.help(id, "1a", "hint", "answer")
    assert not re.search('"score">0 / |does not count', student.page(f"/problem/{id}"))


def test_the_notebook_shows_how_each_missed_item_starts(student):
    id = student.start(question="toy-terms", level=3)
    labels = {part.step: part.label for part in student.problem(id).parts}
    student.answer(id, leaving=[labels["pca"]])
    page = student.page("/notebook")
    assert "Projecting onto the directions" in page
    assert not re.search("of its parts|The samples with", page)
    assert "把样本投影到" in student.page("/notebook?lang=zh")


@pytest.mark.parametrize(("lang", "words"), [("en", "Choose all that apply"), ("zh", "多选")])
def test_a_multiple_item_among_others_says_so_once(lang, words):
    made = examgen.generate(
        ["toy-concepts"], level=3, seed=1, lang=lang, formats="html", question_dirs=FOLDERS
    )
    page = (made.folder / "handout/sheet.html").read_text("utf-8").partition("</form>")[0]
    several = set(re.findall(r'type="checkbox" name="(\w+)"', page))
    assert page.count(words) == len(several) > 0
