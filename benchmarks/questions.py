"""Times each question, in CPU time and on fresh seeds. Run it to see them all, or name some."""

import os
import subprocess
import sys
import tempfile
import time
from bisect import bisect_left
from functools import partial
from random import Random

from large_givens import FIXED_SIZE, GROWING

import examgen
from examgen.checking.students import rounding_student, slipping_student
from examgen.grading.marker import mark_problem
from examgen.language import ExamgenError
from examgen.questions.bank import open_bank
from examgen.questions.own_givens import read_givens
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


def _is_accepted(question, given):
    try:
        read_givens(question, given).checked()
    except ExamgenError:
        return False
    return True


def _largest(question, usual, make):
    """The most that `solve` accepts, by doubling and then bisecting."""
    read_givens(question, make(usual)).checked()
    beyond = 2 * usual
    while _is_accepted(question, make(beyond)):
        beyond *= 2
    sizes = range(beyond // 2, beyond)
    return sizes[bisect_left(sizes, True, key=lambda n: not _is_accepted(question, make(n))) - 1]


def _solving(question):
    """What grows, and `solve` with ten times as many (or as it accepts) and with the most."""
    if question.id in FIXED_SIZE:
        return [f"nothing: {FIXED_SIZE[question.id]}", "-", "-"]
    what, usual, make = GROWING[question.id]
    most = _largest(question, usual, make)
    examgen.solve(question.id, make(usual))
    times = [
        f"{_mean_ms(partial(examgen.solve, question.id), [make(n) for _ in range(3)]):.1f} ({n})"
        for n in (min(10 * usual, most), most)
    ]
    return [what, *times]


def _row(question, count=6):
    levels, rng = question.levels * count, Random()
    problems = [first_problem(question, rng.random(), level) for level in levels]
    slips = [(own, slip.answers) for own in problems if (slip := slipping_student(own, rng))]
    cold, imported = _cold(question)
    times = [
        cold,
        _slowest_level(question, 2),
        _mean_ms(lambda model: draw_like(model, rng.random()), problems),
        _mean_ms(lambda slip: mark_problem(*slip), slips) if slips else None,
    ]
    cells = ["-" if ms is None else f"{ms:.1f}" for ms in times]
    return [question.id, *cells, *_solving(question), imported]


if __name__ == "__main__":
    print(
        "| ms | Cold | Variant | Like | Slip | Grows | Solve ×10 (size) | Solve, limit (size) | Imports |"
    )
    print("|---" * 9 + "|")
    for found in open_bank():
        if found.has_numbers and found.id in (sys.argv[1:] or [found.id]):
            print("|", " | ".join(_row(found)), "|", flush=True)
