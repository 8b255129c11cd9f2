"""Times each question, in CPU time and on fresh seeds. Run it to see them all, or name some."""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from itertools import combinations
from random import Random

import examgen
from examgen.checking.students import rounding_student, slipping_student
from examgen.grading.marker import mark_problem
from examgen.language import ExamgenError
from examgen.questions.bank import open_bank
from examgen.questions.givens import MOST_NUMBERS, store_given
from examgen.questions.screening import draw_like
from examgen.rendering.pages import handouts, key
from examgen.rendering.paper import Paper
from examgen.sheets.papers import first_problem
from examgen.sheets.sheet import Sheet

_COLD = """
import sys, time, examgen
examgen.generate(sys.argv[1], out=sys.argv[2])
print(time.process_time() * 1000, *{"sympy", "numpy"} & sys.modules.keys())
"""


def _mean_ms(work, jobs):
    start = time.process_time()
    for job in jobs:
        work(job)
    return (time.process_time() - start) / len(jobs) * 1000


def _variant(question, level):
    problem = first_problem(question, os.urandom(8).hex(), level)
    paper = Paper(Sheet([problem], "en"))
    handouts(paper), key(paper)
    mark_problem(problem, rounding_student(problem))


def milliseconds(variants=20):
    """For each question, its slowest level's mean time to draw, write both pages, and mark."""
    return {question.id: _slowest_level(question, variants) for question in open_bank()}


def _slowest_level(question, variants):
    for level in question.levels:
        _variant(question, level)
    return max(
        _mean_ms(lambda at: _variant(question, at), [at] * variants) for at in question.levels
    )


def _cold(question):
    """The time of `generate` in a new process, and the slow libraries that it imports."""
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-P", "-c", _COLD, question.id, f"{folder}/sheet"]
        taken, *imported = subprocess.check_output(command, text=True).split()
    return float(taken), " ".join(imported)


def _grown(values, times):
    """The list over and over, with each copy of a row moved a little."""
    return [
        [x + copy * (axis + 1) / 1000 if type(x) is int else x for axis, x in enumerate(value)]
        if isinstance(value, list | tuple)
        else value
        for copy in range(times)
        for value in values
    ]


def _solving(question, given, times):
    """`solve` with as many of the lists grown as it accepts, or None if it accepts none."""
    lists = {name: own for name, own in given.items() if isinstance(own, list | tuple) and own}
    for count in range(len(lists), 0, -1):
        for names in combinations(lists, count):
            most = max(repr(lists[name]).count(",") + 1 for name in names)
            grown = {name: _grown(lists[name], min(times, MOST_NUMBERS // most)) for name in names}
            with suppress(ExamgenError):
                return _mean_ms(lambda own: examgen.solve(question.id, own), [given | grown])
    return None


def _solving_most(question, given):
    """At about the largest size that it accepts."""
    times = (_solving(question, given, n) for n in (MOST_NUMBERS, 50, 25, 12, 8, 6, 4, 3, 2))
    return next(filter(None, times), None)


def _row(question, count=6):
    levels, rng = question.levels * count, Random()
    problems = [first_problem(question, rng.random(), level) for level in levels]
    slips = [(own, slip.answers) for own in problems if (slip := slipping_student(own, rng))]
    given = store_given(problems[len(question.levels) // 2].given)
    cold, imported = _cold(question)
    times = [
        cold,
        _slowest_level(question, 2),
        _mean_ms(lambda model: draw_like(model, rng.random()), problems),
        _mean_ms(lambda slip: mark_problem(*slip), slips) if slips else None,
        _solving(question, given, 10),
        _solving_most(question, given),
    ]
    return [question.id, *("-" if ms is None else f"{ms:.1f}" for ms in times), imported]


if __name__ == "__main__":
    print("| ms | Cold | Variant | Like | Slip | Solve ×10 | Solve, limit | Imports |")
    print("|---" * 8 + "|")
    for found in open_bank():
        if found.has_numbers and found.id in (sys.argv[1:] or [found.id]):
            print("|", " | ".join(_row(found)), "|", flush=True)
