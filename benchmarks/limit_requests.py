"""The inputs for limits.py that are requests to a course or to practice."""

import time
from functools import partial

from flask import request

from benchmarks.limit_inputs import OWN, filled, refuse_if
from examgen.course import enrolment
from examgen.course.pages.app import create_app
from examgen.course.pages.aside import STUDENTS_SLOW, Aside
from examgen.course.site import Site
from examgen.ledger.facts import Person
from examgen.practice.notebook import MOST_PRINTED
from examgen.questions.bank import open_bank
from tests.course.campus import Campus, slips_in, text_of, upload
from tests.practice.conftest import Student


def taken(response):
    assert response.status_code < 500
    refuse_if(response.status_code >= 400 and text_of(response.text)[-200:])


def posted(who, path, **options):
    def run():
        taken(who.send(path, **options))

    return run


def saved(body):
    campus = Campus()
    ann = campus.ann.start(campus.assign())
    return posted(ann, f"{ann.sitting}/keep", data=body, content_type="application/json")


def uploaded(size):
    campus = Campus()
    form = campus.terms(exam=[upload(OWN, "exam.toml"), upload(bytes(size), "unused.png")])
    return posted(campus.teacher, "/teach/new", data=form)


def totals(size):
    marks = upload(filled("id,total\n00123,5", size), "marks.csv")
    form = {"marks": marks, "title": "Final", "out_of": 10}
    return posted(Campus().teacher, "/teach/gradebook/paper", data=form)


def appeal(size):
    campus = Campus()
    campus.ann.start(id := campus.assign()).hand_in({"1a": "1"})
    campus.release(id)
    return posted(campus.ann, f"{campus.ann.sitting}/1a/appeal", data={"grounds": "x" * size})


def comment(size):
    campus = Campus()
    campus.ann.start(id := campus.assign()).hand_in({"3a": "So."})
    path = f"/teach/assignment/{id}/written/3a/{campus.ann.number}"
    return posted(campus.teacher, path, data={"score": 1, "comment": "x" * size})


def reason(size):
    campus = Campus()
    campus.ann.start(id := campus.assign()).hand_in({"1a": "1"})
    form = {"student": campus.ann.number, "part": "1a", "score": 1, "reason": "x" * size}
    return posted(campus.teacher, f"/teach/assignment/{id}/decide", data=form)


def reply(size):
    campus = Campus()
    campus.ann.start(id := campus.assign()).hand_in({"1a": "1"})
    campus.release(id)
    campus.ann.post(f"{campus.ann.sitting}/1a/appeal", grounds="Why?")
    return posted(campus.teacher, f"{campus.ann.script}/appeal/1a", data={"reply": "x" * size})


def course_title(size):
    return posted(Campus().teacher, "/teach/settings", data={"title": "题" * size, "zone": "UTC"})


def assignment_title(size):
    campus = Campus()
    form = campus.terms(title="题" * size, question="bayes-posterior")
    return posted(campus.teacher, "/teach/new", data=form)


def practice_save(size):
    student = Student()
    path = f"/problem/{student.start(question='bayes-posterior')}/keep"
    body = {"data": b"{}".ljust(size), "content_type": "application/json"}
    return lambda: taken(student.client.post(path, **body))


def slips(count):
    """Past the limit, the page must say that some students were left out."""
    campus = Campus()
    with campus.site.writing() as desk:
        enrolment.add_students(desk, [Person(f"s{k}", "Pat") for k in range(count)])

    def run():
        made = campus.teacher.post("/teach/people/slips", **{"for": "new"})
        page = campus.teacher.get(made.location).text
        assert len(slips_in(page)) == 1000
        refuse_if("at a time" in page and text_of(page)[:400])

    return run


def _delayed_app(folder, seconds):
    app = create_app(Site(folder, open_bank()), "en")
    app.before_request(lambda: time.sleep(seconds * ("slow" in request.args)))
    return app


def slow_page(path, seconds):
    """With a full notebook. The page is made `seconds` slower than it is, and asked for twice."""
    campus = Campus()
    bank, ann = campus.site.bank, campus.ann
    for id in [id for id in bank.ids if not bank.is_pool(id)][:MOST_PRINTED]:
        ann.send(
            ann.post("/start", question=id).location + "/finish", json={"answers": {"1a": "77"}}
        )
    aside = Aside(partial(_delayed_app, campus.folder, seconds), STUDENTS_SLOW)
    campus.app.config["ASIDE"] = {STUDENTS_SLOW: aside}

    def run():
        try:
            assert ann.get("/solve").status_code == 200  # which starts the worker
            start, response = time.monotonic(), ann.get(path + "slow")
            assert time.monotonic() - start < 21
            assert ann.get(path).status_code == 200, "it does not recover"
            taken(response)
        finally:
            aside.stop()

    return run
