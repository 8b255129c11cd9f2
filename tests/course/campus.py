"""A course that is used without a browser, on a clock that tests can move."""

import html
import io
import re
from datetime import UTC, datetime
from pathlib import Path

from examgen.course.books import book_of
from examgen.course.folder import make_course
from examgen.course.pages.app import create_app
from examgen.course.site import Site
from examgen.course.upkeep import Upkeep
from examgen.questions.bank import open_bank

PASSWORD = "a few plain words"
HOUR, DAY = 3600, 86_400
# Its keys and working are easy to search for.
EXAM = """
title = "Week 1"

[[problem]]
question = "bayes-posterior"

[[problem]]
text = "Name the rule that picks the class of the closest sample: ______"
answer = ["zebraterm"]
points = 2

[[problem]]
text = "Why does a nearest-neighbour rule overfit?"
answer = "Because okapimodel follows the noise."
rubric = [{ text = "Mentions tapirline", points = 3 }, { text = "Mentions variance", points = 1 }]

[[problem]]
question = "bayes-concepts"
level = 1
"""


def text_of(page):
    return html.unescape(" ".join(re.sub("<[^>]*>", " ", page).split()))


def slips_in(page):
    return dict(re.findall(r'class="id">(.*?)</dd>.*?class="code">(.*?)</dd>', page))


def local(time):
    return f"{datetime.fromtimestamp(time, UTC):%Y-%m-%dT%H:%M}"


class Visitor:
    def __init__(self, campus, id=""):
        self.campus, self.id, self.client = campus, id, campus.app.test_client()
        self.token = re.search(r'data-token="(.*?)"', self.get("/sign-in").text)[1]

    def get(self, path, **options):
        response = self.client.get(path, buffered=True, **options)
        self.campus.seen.append((self.id, path, response))
        return response

    def send(self, path, **options):
        response = self.client.post(path, headers={"X-CSRFToken": self.token}, **options)
        self.campus.seen.append((self.id, path, response))
        return response

    def post(self, path, status=303, **form):
        response = self.send(path, data=form)
        assert response.status_code == status, text_of(response.text)
        return response

    def page(self, path):
        response = self.get(path, follow_redirects=True)
        assert response.status_code == 200, text_of(response.text)
        return text_of(response.text)

    def refusal(self, path, **form):
        return text_of(self.post(path, 400, **form).text)

    def sign_in(self, code, id=None, **options):
        return self.send(
            "/sign-in", data={"id": id or self.id, "code": code}, **options
        ).status_code

    @property
    def number(self):
        with self.campus.site.reading() as desk:
            return desk.ledger.account_named(self.id).number

    # A student's work

    def start(self, assignment):
        self.sitting = self.post(f"/assignment/{assignment}/start").location
        self.assignment = assignment
        return self

    @property
    def sheet(self):
        with self.campus.site.reading() as desk:
            return desk.sheet(desk.assignment(self.assignment), "en", desk.account(self.number))

    @property
    def key(self):
        """Without the written parts."""
        written = {part.label for part in self.sheet.parts if part.kind.by_hand}
        return {
            label: text for label, text in self.sheet.key_texts().items() if label not in written
        }

    def keep(self, answers, action="keep", **more):
        return self.send(f"{self.sitting}/{action}", json={"answers": answers, **more}).json

    def hand_in(self, answers=None):
        return self.keep(answers or {}, "finish")

    def check(self, label, typed, **others):
        verdicts = self.keep({label: typed, **others}, f"{label}/check")["verdicts"]
        return text_of(verdicts[label]["html"])

    @property
    def script(self):
        """Where the staff see this work."""
        return f"/teach/assignment/{self.assignment}/student/{self.number}"

    @property
    def row(self):
        with self.campus.site.reading() as desk:
            return next(e for e in book_of(desk, self.assignment).entries if e.student == self.id)


class Campus:
    def __init__(self, folders=()):
        self.now, self.folder, self.seen = 1_800_000_000.0, Path("course").resolve(), []
        make_course(self.folder)
        self.site = Site(self.folder, open_bank(folders), lambda: self.now)
        self.app = create_app(self.site, "en")
        self.app.config.update(TESTING=True, SET_UP_TOKEN="first")
        self.app.config["TURNS"].share = 1000
        self.teacher = Visitor(self, "teacher")
        self.teacher.post(
            "/set-up/first", id="teacher", zone="UTC", password=PASSWORD, again=PASSWORD
        )
        self.codes = {}
        self.ann, self.bo = self.enrol("00123", "Ann"), self.enrol("00124", "张玥")

    def enrol(self, id, name="", path="/teach/people"):
        slips = self.teacher.post(path, id=id, name=name).location
        self.codes |= slips_in(self.teacher.get(slips).text)
        visitor = Visitor(self, id)
        assert visitor.sign_in(self.codes[id]) == 303
        return visitor

    def assistant(self):
        return self.enrol("helper", path="/teach/staff")

    def terms(self, **changes):
        usual = {"title": "Week 1", "mode": "homework", "attempts": 3, "minutes": 30}
        return usual | {"opens": local(self.now), "due": local(self.now + DAY)} | changes

    def draft(self, *questions, exam=EXAM, **terms):
        paper = {"question": list(questions)} if questions else {"exam": upload(exam, "exam.toml")}
        self.form = self.terms(**terms)
        return int(self.teacher.post("/teach/new", **self.form, **paper).location.split("/")[-1])

    def assign(self, *questions, **terms):
        id = self.draft(*questions, **terms)
        self.act(id, "publish")
        return id

    def act(self, id, action, **form):
        return self.teacher.post(f"/teach/assignment/{id}/{action}", **form)

    def release(self, id):
        self.act(id, "close")
        self.wait(10)
        self.act(id, "release")

    def wait(self, seconds):
        self.now += seconds
        upkeep = Upkeep(self.site)
        upkeep.sweep()
        assert not upkeep.faults

    def log(self):
        with self.site.reading() as desk:
            return [(c.author, c.student, c.what.en) for c in reversed(desk.ledger.changes())]


def upload(content, name):
    return io.BytesIO(content.encode() if isinstance(content, str) else content), name
