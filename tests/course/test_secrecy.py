"""Before the release, no response to a student holds a key, working, rubric or seed."""

import io
import json
import re

import pypdf
import pytest

from examgen.ledger.practice import PracticeLog
from examgen.practice.withheld import items_in
from examgen.rendering.html import HtmlWriter
from examgen.rendering.views import ProblemView
from examgen.sheets.sheet import store_problem
from tests.course.campus import DAY, HOUR, local, text_of


def readable(response):
    if response.mimetype == "application/pdf":
        return " ".join(
            page.extract_text() for page in pypdf.PdfReader(io.BytesIO(response.data)).pages
        )
    return (
        json.dumps(response.json, ensure_ascii=False).replace('\\"', '"')
        if response.is_json
        else response.text
    )


def secrets_of(campus, student):
    """What the feedback page will show, in both languages, and the seed."""
    with campus.site.reading() as desk:
        found = {"zebraterm", "okapimodel", "tapirline", desk.assignment(student.assignment).seed}
    for problem in student.sheet.problems:
        for lang in ("en", "zh"):
            for step in ProblemView(problem, lang).worked:
                working = str(HtmlWriter().document(step.work))
                # A formula with none of the problem's numbers is the method, which practice teaches.
                if (
                    not problem.question.has_numbers
                    or len(set(re.findall(r"<mn>([\d.]{3,})", working))) > 1
                ):
                    found |= {working} if working else set()
    return found


def practise(student, round):
    """Opens every help, ends it, and tries it again."""
    page = student.get(round).text
    for label in dict.fromkeys(re.findall(r'class="part" data-label="(\w+)"', page)):
        for stage in ("hint", "method", "example", "answer"):
            student.send(f"{round}/{label}/help", json={"stage": stage})
    student.send(f"{round}/finish")
    student.get(round)
    student.get(student.send(f"{round}/retry").location or round)


def leaks(campus, student, secrets, since=0):
    seen = [(path, readable(r)) for who, path, r in campus.seen[since:] if who == student.id]
    return [(path, secret[:80]) for path, text in seen for secret in secrets if secret in text]


@pytest.mark.parametrize("mode", ["homework", "quiz"])
def test_no_response_holds_the_key_until_it_is_released(campus, mode):
    ann, bank = campus.ann, campus.site.bank
    id = campus.assign(mode=mode, opens=local(campus.now + HOUR))
    ann.assignment = id
    ann.post("/course", lang="en")
    # By bad luck she has met these very items and numbers, and missed them.
    with campus.site.writing() as desk:
        log = PracticeLog(desk.connection, ann.id)
        own = [store_problem(p) for p in ann.sheet.problems if p.question.id in bank.entries]
        met = [f"/problem/{log.add_round(stored, campus.now)}" for stored in own]
    for round in met:
        ann.send(f"{round}/finish")
    secrets = secrets_of(campus, ann)
    assert leaks(campus, ann, secrets) == []
    for round in met:
        ann.get(round)
    assert leaks(campus, ann, secrets), "the search would find nothing"

    def look_everywhere():
        pages = ["/", "/assignments", f"/assignment/{id}", ann.sitting, "/progress", "/notebook"]
        pages += ["/history.json", "/notebook/answers.json", "/notebook/key.pdf", *met]
        for round in met:
            practise(ann, round)
        for question in ["bayes-concepts"] * 8 + ["bayes-posterior"]:
            if round := ann.send("/start", data={"question": question, "level": 3}).location:
                practise(ann, round)
        if exam := ann.send("/exams", data={"minutes": 120}).location:
            ann.send(f"{exam}/finish")
            pages.append(exam)
        ann.send("/notebook/key")
        for path in pages:
            ann.get(path)
            ann.get(f"{path}?lang=zh")
        given = {f"given.{name}": json.dumps(value) for name, value in own[0]["given"].items()}
        for path in ("/solve", "/solve/read"):
            query = {"question": "bayes-posterior", "show": "working", **given}
            assert ann.get(path, query_string=query).status_code in (302, 400)

    campus.wait(HOUR)
    since = len(campus.seen)
    ann.start(id)
    for label in ann.key:
        for wrong in ("A", "0.123", "2"):
            ann.keep({label: wrong}, f"{label}/check")
    look_everywhere()
    ann.hand_in()
    campus.wait(2 * DAY)
    look_everywhere()
    assert leaks(campus, ann, secrets, since) == []
    exported = ann.get("/history.json").json["problems"]
    barred = {item.name for item in items_in(own[1], bank)}
    assert barred.isdisjoint(i.name for row in exported for i in items_in(row["stored"], bank))
    assert own[0]["given"] not in [row["stored"]["given"] for row in exported]

    campus.act(id, "release")
    since = len(campus.seen)
    ann.get(f"{ann.sitting}?lang=en")
    ann.get(f"{ann.sitting}?lang=zh")
    with campus.site.reading() as desk:
        secrets.remove(desk.assignment(id).seed)
    assert {secret for _, secret in leaks(campus, ann, secrets, since)} == {s[:80] for s in secrets}
    assert (
        ann.get(met[0]).status_code == ann.get("/solve?question=bayes-posterior").status_code == 200
    )


def test_the_notebook_leaves_out_what_an_assignment_holds(campus):
    ann = campus.ann
    ann.assignment = campus.assign("bayes-posterior", opens=local(campus.now + HOUR))
    with campus.site.writing() as desk:
        round = PracticeLog(desk.connection, ann.id).add_round(
            ann.sheet.stored_problems[0], campus.now
        )
    ann.send(f"/problem/{round}/finish")
    assert ann.get("/notebook/key.pdf").mimetype == "application/pdf"
    campus.wait(HOUR)
    assert ann.get("/notebook/key.pdf").status_code == 404


def test_practice_deals_other_items_while_any_are_left(campus):
    ann, bank = campus.ann, campus.site.bank
    campus.assign("bayes-concepts", "bayes-terms", level=3)
    ann.post("/course", topic="bayes")
    for _ in range(8):
        assert (
            ann.get(ann.post("/start", question="bayes-concepts", level=3).location).status_code
            == 200
        )
    for _ in range(4):
        ann.send(f"{(exam := ann.post('/exams', minutes=120).location)}/finish")
        assert ann.get(exam).status_code == 200
    assert any(items_in(row["stored"], bank) for row in ann.get("/history.json").json["problems"])


def test_a_wrong_option_is_not_explained_while_the_class_has_the_item(campus):
    ann = campus.ann.start(campus.assign("bayes-concepts"))
    for label, key in ann.key.items():
        verdict = ann.check(label, "A" if key not in ("A", "true", "True", "T") else "B")
        assert re.fullmatch(
            r"(wrong|correct) [\d. /]+(You wrote|Read as) .{1,12}( No attempts are left\.)?",
            verdict,
        )


def test_a_draft_or_an_unopened_assignment_shows_no_question(campus):
    draft, later = campus.draft(), campus.assign(title="Later", opens=local(campus.now + HOUR))
    assert campus.ann.get(f"/assignment/{draft}").status_code == 404
    campus.ann.post(f"/assignment/{draft}/start", 404)
    assert campus.ann.post(f"/assignment/{later}/start").location == f"/assignment/{later}"
    assert "not opened" in campus.ann.page(f"/assignment/{later}")
    assert "off:" not in campus.ann.page("/solve")


def test_solve_is_off_only_for_the_assignments_questions(campus):
    campus.assign("bayes-posterior")
    assert "Solve is off" in text_of(campus.ann.get("/solve?question=Bayes_Posterior").text)
    assert "(off: in an assignment)" in campus.ann.page("/solve")
    assert "Result" in campus.ann.page("/solve?question=knn-vote&show=example")
    assert "Result" in campus.teacher.page("/solve?question=bayes-posterior&show=example")


def test_after_the_release_an_extension_still_has_no_key(campus):
    id = campus.assign("bayes-posterior")
    ann, bo = campus.ann.start(id), campus.bo.start(id)
    assert "can still work" in campus.teacher.refusal(f"/teach/assignment/{id}/release")
    campus.teacher.post(f"{bo.script}/extend", due=local(campus.now + 3 * DAY))
    campus.release(id)
    assert "Marks and feedback" in ann.page(ann.sitting)
    assert "Marks and feedback" not in bo.page(bo.sitting)
    assert [s.get("/solve?question=bayes-posterior").status_code for s in (ann, bo)] == [200, 400]
    assert "can see the key" in campus.teacher.refusal(f"{ann.script}/reopen", minutes=5)
    campus.teacher.post(f"{ann.script}/extend", due=local(campus.now + 3 * DAY))
    assert ann.keep(ann.key)["finished"] and ann.row.total == 0


def test_practice_is_closed_during_a_quiz(campus):
    ann = campus.ann.start(campus.assign("knn-vote", mode="quiz"))
    assert {ann.get(path).location for path in ("/", "/solve", "/notebook")} == {ann.sitting}
    ann.post("/start", 403, question="knn-vote")
    assert campus.bo.get("/").status_code == 200
    ann.hand_in()
    assert ann.get("/").status_code == 200
