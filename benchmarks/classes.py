"""Makes a class's submissions: half the problems hold one slip, and the rest are rounded."""

import json
from functools import partial
from random import Random

from timing import CORE

import examgen
from examgen.checking.students import rounding_student, slipping_student
from examgen.parallel import cores, each
from examgen.questions.bank import open_bank


def _submit(settings, folder, recorded):
    rng, answers = Random(recorded.sheet), {}
    for problem in settings.load(recorded, open_bank(), "en").problems:
        slipped = rng.random() < 0.5 and slipping_student(problem, rng)
        answers |= slipped.answers if slipped else rounding_student(problem)
    document = {
        "format": 1,
        "sheet": recorded.sheet,
        "student": recorded.student,
        "answers": answers,
    }
    (folder / f"{recorded.student}.json").write_text(json.dumps(document), encoding="utf-8")


def simulated_class(folder, students):
    """The key's folder and the submissions' folder, for ten problems: the core five, twice."""
    made = examgen.generate(
        CORE, n=10, copies=students, formats="html", out=folder / "class", workers=cores()
    )
    (folder / "submitted").mkdir()
    list(
        each(
            partial(_submit, made.record.settings(), folder / "submitted"),
            made.record.sheets,
            cores(),
        )
    )
    return made.folder / "key", folder / "submitted"
