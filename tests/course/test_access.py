"""Walks every route as each sort of person."""

import re
import sqlite3
from contextlib import closing

import pytest

from examgen.course.pages.access import RULES
from examgen.ledger.practice import PracticeLog
from tests.course.campus import PASSWORD, Visitor, slips_in, text_of

OPEN_TO_ALL = ("/static/", "/assets/", "/course-static/", "/sign-in", "/set-up/")
OWNED = ("/problem/", "/exam/", "/sitting/")
INSTRUCTORS = ("/teach/settings", "/teach/staff", "/teach/backup")


def dump(campus):
    with closing(sqlite3.connect(campus.site.file)) as connection:
        return list(connection.iterdump())


@pytest.fixture
def requests(campus):
    """A method and a path for every route, each naming things of Ann's that exist."""
    ann, assignment = campus.ann, campus.assign()
    ann.start(assignment).hand_in({"3a": "Ann's own words"})
    campus.release(assignment)
    ann.post("/course", lang="en")
    problem = ann.post("/start", question="fisher-direction").location.split("/")[-1]
    exam = ann.post("/exams", minutes=15).location.split("/")[-1]
    ids = {"problem": problem, "exam": exam, "sitting": ann.sitting.split("/")[-1]}
    found = []
    for rule in campus.app.url_map.iter_rules():
        path = re.sub(r"<any\('?([\w.]+).*?>", r"\1", rule.rule)
        values = {
            "int:id": ids.get(path.split("/")[1], assignment),
            "int:number": ann.number,
            "label": "3a" if path.startswith("/teach") else "1a",
            "id": "knn-vote",
            "token": "x",
            "name": "course.css",
            "path:filename": "exam.js",
        }
        path = re.sub("<(.*?)>", lambda name, values=values: str(values[name[1]]), path)
        found += [(method, path) for method in sorted(rule.methods - {"HEAD", "OPTIONS"})]
    return sorted(found, key=lambda request: request[1] == "/sign-out")


def ask(visitor, method, path):
    return visitor.get(path) if method == "GET" else visitor.send(path)


def test_every_route_has_a_rule_and_every_rule_a_route(campus):
    assert {rule.endpoint for rule in campus.app.url_map.iter_rules()} == RULES.keys()


def test_a_route_with_no_rule_is_open_to_nobody(campus, monkeypatch):
    monkeypatch.delitem(RULES, "term.log")
    assert campus.teacher.get("/teach/log").status_code == 403


def test_a_stranger_is_sent_to_sign_in(campus, requests):
    stranger, before = Visitor(campus), dump(campus)
    for method, path in requests:
        response = ask(stranger, method, path)
        if not path.startswith(OPEN_TO_ALL):
            is_turned_away = (response.location or "").startswith("/sign-in")
            assert is_turned_away or response.status_code == 401, path
        assert b"Ann" not in response.data or "/assets/" in path
    assert dump(campus) == before


def test_a_student_reaches_their_own_work_and_nothing_of_the_staffs(campus, requests):
    for method, path in requests:
        status = ask(campus.ann, method, path).status_code
        if path.startswith("/teach"):
            assert status == 403, path
        elif path.startswith(OWNED) and method == "GET":
            assert status == 200, path
        assert status < 500


@pytest.mark.parametrize("who", ["another student", "an assistant"])
def test_nobody_else_sees_or_changes_it_by_those_routes(campus, requests, who):
    other = campus.bo if who == "another student" else campus.assistant()

    def anns():
        with campus.site.reading() as desk:
            fact = desk.sittings.find(int(campus.ann.sitting.split("/")[-1]))
            kept = desk.sittings.drafts(fact.id), desk.sittings.appeals(fact.id)
            return PracticeLog(desk.connection, "00123").tables(), fact, kept

    before = anns()
    for method, path in requests:
        if not path.startswith("/teach"):
            response = ask(other, method, path)
            assert response.status_code == 404 or not path.startswith(OWNED), path
            assert b"Ann" not in response.data or "/assets/" in path
    assert anns() == before


def test_an_assistant_does_all_but_keep_the_course(campus, requests):
    assistant = campus.assistant()
    for method, path in requests:
        if path.startswith("/teach"):
            status = ask(assistant, method, path).status_code
            assert (status == 403) == path.startswith(INSTRUCTORS), path
            assert status < 500
    chief = campus.teacher.number
    assistant = Visitor(campus, "helper")
    assistant.sign_in(campus.codes["helper"])
    assistant.post("/teach/people/slips", 403, **{"for": chief})
    assistant.post(f"/teach/people/{chief}/remove", 403)


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_reading_any_page_writes_nothing(campus, requests, lang):
    before = dump(campus)
    for method, path in requests:
        if method == "GET":
            visitor = campus.teacher if path.startswith("/teach") else campus.ann
            assert visitor.get(f"{path}?lang={lang}").status_code in (200, 302, 303, 404), path
    assert dump(campus) == before


def test_no_post_works_without_its_token_or_from_another_site(campus, requests):
    before, teacher = dump(campus), campus.teacher
    for method, path in requests:
        if method == "POST":
            assert teacher.client.post(path).status_code == 401, path
            headers = {"X-CSRFToken": teacher.token, "Origin": "http://other.example"}
            assert teacher.client.post(path, headers=headers).status_code == 403, path
    assert dump(campus) == before


def test_every_form_carries_the_token(campus, requests):
    for path in [path for method, path in requests if method == "GET" and "." not in path]:
        page = (
            (campus.teacher if path.startswith("/teach") else campus.ann)
            .get(path)
            .data.decode("latin-1")
        )
        for form in re.findall(r'<form[^>]*method="post".*?</form>', page, re.DOTALL):
            assert 'name="csrf_token"' in form, path


def test_codes_and_passwords_are_stored_hashed(campus):
    stored = "".join(dump(campus))
    for secret in (PASSWORD, *campus.codes.values()):
        assert secret not in stored and secret.replace("-", "") not in stored


def test_a_code_is_read_as_people_type_it(campus):
    code = campus.codes["00123"]
    wide = "".join(chr(ord(sign) + 0xFEE0) for sign in code)
    for typed in (code.lower().replace("-", " "), code.replace("0", "O").replace("1", "l"), wide):
        assert Visitor(campus).sign_in(typed, " 123 ") == 303
    assert Visitor(campus).sign_in(code, "00124") == 401
    assert Visitor(campus).sign_in("", "00124") == 401


def test_a_reset_ends_old_sign_ins_and_the_old_code(campus):
    slips = campus.teacher.post("/teach/people/slips", **{"for": campus.ann.number}).location
    assert campus.ann.get("/assignments").status_code == 302
    assert campus.ann.sign_in(campus.codes["00123"]) == 401
    assert campus.ann.sign_in(slips_in(campus.teacher.get(slips).text)["00123"]) == 303
    assert campus.bo.get("/assignments").status_code == 200
    assert not slips_in(campus.assistant().get(slips, follow_redirects=True).text)


def test_a_new_password_ends_other_sign_ins(campus):
    other = Visitor(campus, "teacher")
    other.sign_in(PASSWORD)
    new = {"password": "other plain words", "again": "other plain words"}
    assert "present password" in campus.teacher.refusal("/teach/password", code="x", **new)
    campus.teacher.post("/teach/password", code=PASSWORD, **new)
    assert (other.get("/teach").status_code, campus.teacher.get("/teach").status_code) == (302, 200)


def test_someone_taken_off_the_course_is_signed_out(campus):
    campus.teacher.post(f"/teach/people/{campus.ann.number}/remove")
    assert campus.ann.get("/assignments").status_code == 302
    assert campus.ann.sign_in(campus.codes["00123"]) == 403


def test_the_set_up_link_works_once(campus):
    form = {"id": "thief", "zone": "UTC", "password": PASSWORD, "again": PASSWORD}
    for token in ("first", "%20"):
        assert Visitor(campus).post(f"/set-up/{token}", 302, **form).location == "/sign-in"
    assert Visitor(campus).sign_in(PASSWORD, "thief") == 401


def test_a_browser_that_guesses_must_wait_whatever_it_types(campus):
    guesser = Visitor(campus, "00123")
    assert [guesser.sign_in("WRONG") for _ in range(6)] == [401] * 5 + [429]
    assert guesser.sign_in(campus.codes["00123"]) == 429


def test_guessing_locks_out_neither_its_target_nor_a_class_at_that_address(campus):
    assert [Visitor(campus, "00123").sign_in("WRONG") for _ in range(11)] == [401] * 10 + [429]
    assert [Visitor(campus, f"x{n}").sign_in("WRONG") for n in range(52)][-2:] == [429, 429]
    for id, code in campus.codes.items():
        assert Visitor(campus, id).sign_in(code) == 303


def test_a_guessed_at_password_is_tried_only_from_elsewhere_or_a_known_browser(campus):
    for _ in range(10):
        Visitor(campus, "teacher").sign_in("wrong")
    assert Visitor(campus, "teacher").sign_in(PASSWORD) == 429
    elsewhere = {"environ_overrides": {"REMOTE_ADDR": "10.0.0.9"}}
    assert Visitor(campus, "teacher").sign_in(PASSWORD, **elsewhere) == 303
    campus.teacher.post("/sign-out")
    assert campus.teacher.sign_in(PASSWORD) == 303


@pytest.mark.parametrize("wanted", ["//other.example", "/\\other.example", "https://other.example"])
def test_signing_in_leads_to_no_other_site(campus, wanted):
    form = {"id": "00123", "code": campus.codes["00123"]}
    assert Visitor(campus).post(f"/sign-in?next={wanted}", **form).location == "/assignments"


def test_what_people_type_stays_text(campus):
    mischief = "<script>alert({x})</script>"
    eve, id = campus.enrol("eve", mischief), campus.assign(title=mischief)
    eve.start(id).hand_in({"1a": mischief, "2a": mischief, "3a": mischief})
    eve.keep({"1b": mischief})
    campus.release(id)
    eve.post(f"{eve.sitting}/1a/appeal", grounds=mischief)
    here = f"/teach/assignment/{id}"
    paths = ["/teach", "/teach/people", "/teach/log", "/teach/gradebook", here, eve.script]
    paths += [f"{here}/{name}" for name in ("reviews", "written/3a", "report.html")]
    for page in [*(campus.teacher.get(path).text for path in paths), eve.get(eve.sitting).text]:
        assert "<script>alert" not in page and mischief in text_of(page)
