"""The real command, serving on loopback."""

import http.cookiejar
import json
import re
import subprocess
import sys
import urllib.error
import urllib.parse
import urllib.request
from pathlib import Path

from examgen.course.site import Site
from examgen.questions.bank import open_bank


class Served:
    def __init__(self, folder="course"):
        self.folder, self.port, self.process = folder, 0, None
        self.site = Site(Path(folder), open_bank())

    def start(self, *options, is_first=False):
        command = ["-m", "examgen", "serve", self.folder, f"--port={self.port}", *options]
        self.process = subprocess.Popen(
            [sys.executable, *command], stdout=subprocess.PIPE, text=True
        )
        self.said = ""
        while ("/set-up/" if is_first else "Ctrl-C") not in self.said:
            self.said += (line := self.process.stdout.readline())
            assert line, self.said
        self.url, self.port = re.search(r"(https?://[\w.]+:(\d+))", self.said).groups()
        self.set_up_link = is_first and self.said.split()[-1]

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.communicate()

    def key(self, assignment, student):
        with self.site.reading() as desk:
            account = desk.ledger.account_named(student)
            sheet = desk.sheet(desk.assignment(assignment), "en", account)
        return {p.label: sheet.key_texts()[p.label] for p in sheet.parts if not p.kind.by_hand}


class Caller:
    """Speaks HTTP, and keeps its cookies."""

    def __init__(self, url, *handlers):
        self.url, self.cookies = url, http.cookiejar.CookieJar()
        plain = [urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor(self.cookies)]
        self.opener, self.headers = urllib.request.build_opener(*plain, *handlers), {}
        self.headers["X-CSRFToken"] = re.search(r'data-token="(.*?)"', self.ask("/sign-in"))[1]
        self.headers["Origin"] = url

    def ask(self, path, body=None):
        request = urllib.request.Request(self.url + path, body, self.headers)
        try:
            response = self.opener.open(request, timeout=60)
        except urllib.error.HTTPError as refusal:
            response = refusal
        with response:
            self.status, self.path = response.status, urllib.parse.urlsplit(response.url).path
            self.data = response.read()
        return self.data.decode(errors="replace")

    def post(self, path, **form):
        return self.ask(path, urllib.parse.urlencode(form, doseq=True).encode())

    def send(self, path, **body):
        return json.loads(self.ask(path, json.dumps(body).encode()))
