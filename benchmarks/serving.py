"""A class on a served course, over loopback HTTP: python benchmarks/serving.py [STUDENTS] [SECONDS]

Each student holds one connection, saves every 5 s and checks every 20 s. In a quiz, which is marked
only at the end, the check is of the clock. A latency runs from when the request was due.
"""

import asyncio
import json
import re
import statistics
import subprocess
import sys
import tempfile
import time
from datetime import UTC, datetime
from pathlib import Path
from random import Random
from urllib.parse import urlencode

from timing import CORE, ENVIRONMENT, row, unit

from examgen.checking.students import rounding_student, slipping_student
from examgen.course.site import Site
from examgen.questions.bank import open_bank

PASSWORD = "words for a benchmark"


class Browser:
    def __init__(self, port):
        self.port, self.cookie, self.token, self.streams = port, "", "", None

    async def ask(self, path, body=None):
        self.streams = self.streams or await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self.streams
        head = [f"{'GET' if body is None else 'POST'} {path} HTTP/1.1", "Host: 127.0.0.1"]
        head += [f"Cookie: {self.cookie}", f"X-CSRFToken: {self.token}"]
        if isinstance(body, str):
            head.append("Content-Type: application/x-www-form-urlencoded")
        data = (json.dumps(body) if isinstance(body, dict) else body or "").encode()
        writer.write("\r\n".join([*head, f"Content-Length: {len(data)}", "", ""]).encode() + data)
        headers = (await reader.readuntil(b"\r\n\r\n")).decode()
        text = (await reader.readexactly(int(re.search(r"Length: (\d+)", headers)[1]))).decode(
            "latin-1"
        )
        self.status = int(headers.split()[1])
        self.cookie = next(iter(re.findall(r"Set-Cookie: (.*?);", headers)), self.cookie)
        self.token = next(iter(re.findall(r'data-token="(.*?)"', text)), self.token)
        return next(iter(re.findall(r"Location: (\S+)", headers)), text)

    async def post(self, path, **form):
        place = await self.ask(path, urlencode(form, doseq=True))
        assert self.status == 303, (path, self.status)
        return place

    async def reconnect(self):
        if self.streams:
            self.streams[1].close()
        self.streams = None


class Course:
    def __init__(self, folder, size):
        self.folder, self.size, self.port = Path(folder), size, 0
        self.site = Site(self.folder / "course", open_bank())
        (self.folder / "roster.csv").write_text("id\n" + "\n".join(f"s{n}" for n in range(size)))

    def start(self, until="Ctrl-C"):
        command = f"-m examgen serve course --roster roster.csv --port {self.port}".split()
        self.server = subprocess.Popen(
            [sys.executable, *command],
            cwd=self.folder,
            stdout=subprocess.PIPE,
            text=True,
            env=ENVIRONMENT,
        )
        said = ""
        while until not in said:
            said += self.server.stdout.readline()
        self.port = int(re.search(r"1:(\d+)", said)[1])
        return said

    def megabytes(self):
        """The peaks of the server and of its workers, added up."""
        tasks = Path(f"/proc/{self.server.pid}/task").glob("*/children")
        pids = [self.server.pid, *(pid for task in tasks for pid in task.read_text().split())]
        peaks = (re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{p}/status").read_text()) for p in pids)
        return f"{sum(int(peak[1]) for peak in peaks if peak) / 1024:.0f}"

    async def sign_in(self):
        link = re.search(r"/set-up/\S+", self.start("/set-up/"))[0]
        self.teacher = Browser(self.port)
        await self.teacher.ask(link)
        await self.teacher.post(link, id="t", zone="UTC", password=PASSWORD, again=PASSWORD)
        slips = await self.teacher.ask(
            await self.teacher.post("/teach/people/slips", **{"for": "new"})
        )

        async def enter(id, code):
            student = Browser(self.port)
            await student.ask("/sign-in")
            await student.post("/sign-in", id=id, code=code)
            student.id = id
            return student

        codes = re.findall(r'class="id">(.*?)<.*?class="code">(.*?)<', slips)
        self.students = await asyncio.gather(*(enter(*slip) for slip in codes))

    async def assign(self, mode):
        """Returns the seconds until all, starting at once, have their page."""
        opens, due = (
            f"{datetime.fromtimestamp(time.time() + s, UTC):%Y-%m-%dT%H:%M}" for s in (0, 7200)
        )
        form = {
            "title": mode,
            "mode": mode,
            "minutes": 60,
            "attempts": 3,
            "opens": opens,
            "due": due,
        }
        await self.teacher.reconnect()
        here = await self.teacher.post("/teach/new", question=CORE, **form)
        await self.teacher.post(f"{here}/publish")
        self.id = int(here.split("/")[-1])

        async def begin(student):
            await student.reconnect()
            student.sitting = await student.post(f"/assignment/{self.id}/start")
            await student.ask(student.sitting)

        start = time.perf_counter()
        await asyncio.gather(*map(begin, self.students))
        seconds = time.perf_counter() - start
        with self.site.reading() as desk:
            for student in self.students:
                rng, student.answers, student.saved = Random(), {}, {}
                account = desk.ledger.account_named(student.id)
                for problem in desk.sheet(desk.assignment(self.id), "en", account).problems:
                    slipped = rng.random() < 0.5 and slipping_student(problem, rng)
                    student.answers |= slipped.answers if slipped else rounding_student(problem)
        return seconds

    async def work(self, seconds, is_quiz):
        """The 95th percentile of every request's latency."""
        latencies, start = [], time.perf_counter()

        async def timed(student, due, path, body):
            await asyncio.sleep(due - time.perf_counter())
            await student.ask(f"{student.sitting}/{path}", body)
            assert student.status == 200, student.status
            latencies.append(time.perf_counter() - due)

        async def go_on(student):
            await student.reconnect()
            rng, labels = Random(), list(student.answers)
            first, phase = start + 1 + 5 * rng.random(), rng.randrange(4)
            for turn in range(seconds // 5):
                label, due = labels[turn % len(labels)], first + 5 * turn
                typed = {label: student.answers[label] + " " * rng.randrange(99)}
                student.unsure = typed
                await timed(student, due, "keep", {"answers": typed})
                student.saved |= typed
                if turn % 4 == phase:
                    await timed(student, due + 2, "keep" if is_quiz else f"{label}/check", {})

        ended = await asyncio.gather(*map(go_on, self.students), return_exceptions=True)
        assert self.server.poll() or not any(ended), next(filter(None, ended))
        return statistics.quantiles(latencies, n=20)[-1]

    async def hand_in(self):
        """The longest that anyone waited for their marks to be stored, and their receipt."""
        waits = []

        async def finish(student):
            await asyncio.sleep(10 * Random().random())
            asked = time.perf_counter()
            await student.ask(f"{student.sitting}/finish", {"answers": student.answers})
            with self.site.reading() as desk:
                assert desk.sittings.find(int(student.sitting.split("/")[-1])).submission
            await student.ask(student.sitting)
            waits.append(time.perf_counter() - asked)

        await asyncio.gather(*map(finish, self.students))
        return max(waits)

    async def instructors_pages(self):
        """The seconds that each takes, the second time that it is asked for."""
        here = f"/assignment/{self.id}"
        paths = ["", "/people", "/gradebook", "/gradebook/xlsx", "/weak-spots", "/log", here]
        paths += [f"{here}/{name}" for name in ("student/2", "reviews", "report.html")]
        await self.teacher.reconnect()
        for action in ("close", "release"):
            await self.teacher.post(f"/teach{here}/{action}")
        seconds = {}
        for path in paths * 2:
            start = time.perf_counter()
            await self.teacher.ask(f"/teach{path}")
            assert self.teacher.status == 200, (path, self.teacher.status)
            seconds[f"/teach{path}"] = time.perf_counter() - start
        return seconds

    async def lost_to_a_kill(self):
        asyncio.get_running_loop().call_later(9, self.server.kill)
        await self.work(15, is_quiz=True)
        self.start()
        lost = 0
        for student in self.students:
            await student.reconnect()
            drafts = json.loads(await student.ask(f"{student.sitting}/keep", {}))["drafts"]
            lost += sum(
                drafts.get(label) not in (typed, student.unsure.get(label, typed))
                for label, typed in student.saved.items()
            )
        return lost, sum(len(student.saved) for student in self.students)

    async def be_greedy(self, student):
        """One who has handed in asks for the heaviest things that they can, without a pause."""
        samples = "\n".join(f"{n % 97} {n % 89}" for n in range(450))
        query = {"question": "kl-transform", "show": "working", "given.priors": "0.5 0.5"}
        query |= {"given.classes": f"{samples}\n\n1 2\n3 5\n8 1"}
        solver = Browser(self.port)
        solver.cookie = student.cookie

        async def solve():
            while True:
                await solver.ask(f"/solve?{urlencode(query)}")
                await solver.ask("/notebook/sheet.pdf")

        async def sit_mock_exams():
            while True:
                exam = await student.post("/exams", minutes=120, level=3)
                await student.ask(f"{exam}/finish", {})
                await student.ask(exam)

        await student.ask(f"{student.sitting}/finish", {})
        await asyncio.gather(solve(), sit_mock_exams())


async def measure(course, seconds):
    one_unit = unit()  # before the load, which would slow it

    def tell(work, seconds, target=""):
        row(work, f"{seconds / one_unit:.2f}", course.megabytes(), target)

    await course.sign_in()
    size = course.size
    tell(
        f"A served quiz: {size} start at once, until the last has their page",
        await course.assign("quiz"),
    )
    tell("They work, 95th percentile", await course.work(seconds, True), "0.5, 300 MB")
    greedy = asyncio.create_task(course.be_greedy(course.students.pop()))
    tell(
        "The same, while one student floods Solve and mock exams", await course.work(seconds, True)
    )
    assert not greedy.done(), greedy.exception()
    greedy.cancel()
    lost, saved = await course.lost_to_a_kill()
    row(f"Killed with -9 under that load: {lost} of {saved} acknowledged answers lost", "", "", 0)
    longest = await course.hand_in()
    tell("All hand in within 10 s: the longest wait to be marked", longest, 30)
    pages = await course.instructors_pages()
    tell("The instructor's pages for that quiz, median", statistics.median(pages.values()))
    tell(f"The slowest of them, `{max(pages, key=pages.get)}`", max(pages.values()))
    await course.assign("homework")
    tell(
        "Served homework, with Check, 95th percentile",
        await course.work(seconds, False),
        "0.5, 300 MB",
    )


def serving(students=300, seconds=40):
    with tempfile.TemporaryDirectory() as folder:
        course = Course(folder, students)
        try:
            asyncio.run(measure(course, seconds))
        finally:
            course.server.kill()


if __name__ == "__main__":
    serving(*map(int, sys.argv[1:]))
