"""A form or body that is wrong in any way gets a refusal, and the course still opens afterwards."""

import json
from pathlib import Path
from random import Random

import pytest

from examgen.course.folder import backup, restore
from examgen.course.site import Site
from examgen.ledger.facts import Person
from tests.course.campus import DAY, EXAM, local, text_of, upload
from tests.fuzzing import TEXTS, Faults, damaged, mistyped, repacked, rounds

VALUES = [
    *TEXTS,
    "0001-01-01T00:00",
    "9999-12-31T23:59",
    "2027-01-15T08:00+23:59",
    "../UTC",
    "Asia",
]
JSON = [
    None,
    True,
    0,
    -1,
    1e308,
    -1e308,
    10**30,
    "",
    "\ud800",
    [],
    [[]],
    [["", "1"]],
    {},
    {"1a": 1e308},
]
TOTALS = "id,name,total,out of\n00123,Ann,71.5,100\n00124,张玥,absent,100\n"


def forms(campus, done, live):
    """Who sends what where. Each is accepted as it stands."""
    ann, teacher, at = campus.ann, campus.teacher, f"/teach/assignment/{done}"
    seat, later = f"/student/{ann.number}", local(campus.now + 2 * DAY)
    people = json.dumps([Person("00123", "Ann"), Person("9", "Cy")])
    terms = campus.terms(title="Week 3", late_percent="10", late_days="2")
    return [
        (
            teacher,
            "/teach/new",
            terms | {"question": "bayes-posterior", "level": "2", "total": "10"},
        ),
        (teacher, "/teach/new", terms | {"title": "Week 4", "exam": (EXAM, "exam.toml")}),
        (teacher, f"/teach/assignment/{live}/terms", terms | {"title": "Week 2"}),
        (teacher, f"/teach/assignment/{live}{seat}/extend", {"due": later, "minutes": "10"}),
        (
            teacher,
            f"{at}/written/3a/{ann.number}",
            {"tick": "0", "score": "1", "comment": "Good", "seen": ""},
        ),
        (
            teacher,
            f"{at}/decide",
            {"student": ann.number, "part": "1a", "score": "1", "reason": "So"},
        ),
        (
            teacher,
            f"{at}/decide",
            {"student": ann.number, "part": "1a", "reading": "1", "reason": "So"},
        ),
        (teacher, f"{at}/undo", {"student": ann.number, "target": "1a"}),
        (ann, "/sitting/1/1a/appeal", {"grounds": "Look again", "back": "/"}),
        (teacher, f"{at}{seat}/appeal/1a", {"reply": "No", "score": "0"}),
        (teacher, "/teach/people", {"id": "00200", "name": "Cy", "section": "A"}),
        (teacher, "/teach/people/roster", {"roster": (TOTALS, "roster.csv"), "id_column": "A"}),
        (teacher, "/teach/people/roster/apply", {"listed": people}),
        (teacher, "/teach/people/slips", {"for": "new"}),
        (teacher, "/teach/settings", {"title": "PR", "zone": "Asia/Shanghai"}),
        (teacher, "/teach/gradebook", {"column": done, f"weight-{done}": "2", "drop": "0"}),
        (teacher, "/teach/gradebook/paper", {"marks": (TOTALS, "m.csv"), "title": "Final"}),
        (
            teacher,
            "/teach/gradebook/paper",
            {"marks": (TOTALS, "m.csv"), "title": "Mid", "out_of": "80", "column": "total"},
        ),
        (ann, "/start", {"question": "knn-vote", "level": "2"}),
        (ann, "/start", {"topic": "linear"}),
        (ann, "/course", {"exam_day": "2027-06-01", "topic": "bayes", "lang": "en"}),
    ]


def fields(form):
    return {k: upload(*v) if isinstance(v, tuple) else v for k, v in form.items()}


def spoilt(value, rng):
    if isinstance(value, tuple):
        return rng.choice([mistyped(value[0], rng), damaged(value[0].encode(), rng)]), value[1]
    return rng.choice([rng.choice(VALUES), mistyped(str(value), rng)])


def look_around(campus, faults, *input):
    """Whatever was accepted must not break a page later."""
    staff = ["", "/people", "/gradebook", "/gradebook/xlsx", "/log", "/weak-spots", "/settings"]
    staff += [f"/assignment/{id}{page}" for id in (1, 2) for page in ("", "/terms", "/reviews")]
    staff += [f"/assignment/{id}/student/{campus.ann.number}" for id in (1, 2)]
    own = ["/assignments", "/sitting/1", "/sitting/2", "/", "/progress", "/course"]
    for who, path in [
        *((campus.teacher, "/teach" + p) for p in staff),
        *((campus.ann, p) for p in own),
    ]:
        with faults.trying(path, *input):
            assert who.get(path).status_code < 500
    campus.seen.clear()


@pytest.fixture
def term(campus):
    """One assignment whose results are out, and one that Ann is at."""
    done = campus.assign()
    campus.ann.start(done).hand_in({"1a": "1", "3a": "It follows the noise."})
    campus.release(done)
    live = campus.assign("fisher-direction", "perceptron-steps", title="Week 2")
    campus.ann.start(live)
    return done, live


def test_forms(campus, term):
    rng, sent = Random("forms"), forms(campus, *term)
    with Faults() as faults:
        for who, path, form in sent:
            reply = who.send(path, data=fields(form))
            assert reply.status_code in (200, 303, 409), path + text_of(reply.text)[:500]
        for count in rounds():
            who, path, form = sent[count % len(sent)]
            name = rng.choice(list(form))
            form = form | {name: spoilt(form[name], rng)}
            with faults.trying(path, name, form[name]):
                reply = who.send(
                    path, data=fields(form) | {"confirmed": "1"}, follow_redirects=True
                )
                assert reply.status_code < 500
            if count % 60 == 59:
                look_around(campus, faults)


def test_bodies(campus, term):
    rng, ann = Random("bodies"), campus.ann
    problem = ann.post("/start", question="c-means").location
    paths = [f"{ann.sitting}/{action}" for action in ("keep", "keep", "1a/check", "2a/check")]
    paths += [f"{problem}/{action}" for action in ("keep", "1a/check", "1a/help")]
    paths.append(ann.post("/exams", minutes="10").location + "/keep")
    key = ann.key
    ann.keep({"1b": "kept"})
    with Faults() as faults:
        for _ in rounds():
            label = rng.choice(["1a", "2a", rng.choice(TEXTS)])
            typed = rng.choice(
                [mistyped(key["1a"], rng), [[rng.choice(TEXTS), ""]], rng.choice(JSON)]
            )
            body = {
                "answers": {label: typed},
                "times": {label: rng.choice([campus.now, *JSON[2:7]])},
            }
            if rng.random() < 0.3:
                body[rng.choice(["answers", "stage", "times", "handed_in", "started"])] = (
                    rng.choice(JSON)
                )
            data, path = json.dumps(body).encode(), rng.choice(paths)
            data = damaged(data, rng) if rng.random() < 0.2 else data
            with faults.trying(path, data):
                assert ann.send(path, data=data, content_type="application/json").status_code < 500
        assert ann.keep({})["drafts"]["1b"] == "kept"
        campus.release(term[1])
        look_around(campus, faults)


def test_backups(campus):
    rng, whole = Random("backups"), backup(campus.folder)

    def flipped(data, rng):
        at = rng.randrange(len(data))
        return rng.choice([data[:at], data[:at] + rng.randbytes(40) + data[at + 40 :]])

    def near_the_end(data, rng):
        at = len(data) - rng.randint(1, 90)
        return data[:at] + rng.randbytes(1) + data[at + 1 :]

    with Faults() as faults:
        for count in rounds(cost=2):
            damage = rng.choice([damaged, near_the_end, lambda d, r: repacked(d, r, flipped)])
            Path("backup.zip").write_bytes(damage(whole, rng))
            folder = Path(f"restored-{count}").resolve()
            with faults.trying(count):
                restore(Path("backup.zip"), folder)
            if folder.exists():
                with (
                    faults.trying(count, may_refuse=False),
                    Site(folder, campus.site.bank).reading() as desk,
                ):
                    assert len(desk.ledger.accounts()) == 3
                    assert desk.connection.execute("PRAGMA integrity_check").fetchone() == ("ok",)


def test_a_long_comment_is_not_cut(campus):
    campus.ann.start(id := campus.assign()).hand_in({"3a": "So."})
    path = f"/teach/assignment/{id}/written/3a/{campus.ann.number}"
    assert "2000 characters" in campus.teacher.refusal(path, score="1", comment="x" * 2001)
