import re
from pathlib import Path

import pytest

from examgen.practice.app import create_app
from examgen.practice.history import history_file, open_history
from examgen.questions.bank import open_bank


class Student:
    """Uses the practice pages without a browser, on a clock that tests can move."""

    def __init__(self):
        self.now, self.file = 1_800_000_000.0, history_file(Path("data").resolve())
        app = create_app(self.file, open_bank(), "en")
        app.config.update(CLOCK=lambda: self.now, TESTING=True)
        self.client = app.test_client()

    def history(self):
        return open_history(self.file, open_bank(), self.now)

    def start(self, **form):
        return int(re.search(r"\d+$", self.client.post("/start", data=form).location)[0])

    def problem(self, id):
        with self.history() as history:
            return history.problem(id)

    def post(self, id, label, action, **answers):
        body = {"answers": {f"1{letter}": typed for letter, typed in answers.items()}}
        return self.client.post(f"/problem/{id}/{label}/{action}", json=body).json

    def answer(self, id, rightly=True):
        for label, text in self.problem(id).key_texts().items():
            if rightly:
                self.post(id, label, "check", **{label[-1]: text})
            else:
                self.post(id, label, "working")

    def known(self, id):
        with self.history() as history:
            return history.row("SELECT known FROM problems WHERE id = ?", id)["known"]


@pytest.fixture
def student():
    return Student()
