"""Prints the speed table of docs/figures.md, on fresh seeds: python benchmarks/run.py

It takes up to a quarter of an hour on two cores.
"""

import json
import os
import statistics
import tempfile
from pathlib import Path
from random import Random

import answer_rates
import practice
import questions
from classes import simulated_class
from serving import serving
from timing import CORE, command, row, unit

import examgen


def timed(work, *arguments, target="", repeats=5):
    units, mb = command(*arguments, repeats=repeats)
    row(work, f"{units:.2f}", f"{mb:.0f}", target)


def generating():
    def sheets(work, *options, **how):
        timed(work, "generate", *CORE, *options, "--out", "{out}", **how)

    for name, one, thirty in (("HTML", 0.6, 2.1), ("PDF", 0.9, 5.1), ("Word", 1.3, 5)):
        chosen = ("--format", "docx" if name == "Word" else name)
        sheets(f"1 sheet and key, {name}", *chosen, target=one, repeats=9)
        sheets(f"30 sheets and keys, {name}", *chosen, "--copies", 30, target=thirty)
        sheets(f"300 sheets and keys, {name}", *chosen, "--copies", 300, repeats=1)
    for count in (20, 200):
        sheets(f"A sheet of {count} problems, both formats", "-n", count, repeats=3)

    def final(work, *options):
        exam = Path(__file__).parents[1] / "examples/final-zh.toml"
        timed(work, "generate", "--exam", exam, *options, "--out", "{out}", repeats=3)

    final("A final, A and B, PDF and Word", "--versions", "A,B", "--format", "pdf,docx")
    with tempfile.TemporaryDirectory() as folder:
        roster = Path(folder) / "roster.csv"
        # Each name has a character of its own, so no two papers need the same glyphs.
        students = "".join(f"{2026000 + n},王{chr(0x4E50 + n)}\n" for n in range(120))
        roster.write_text("学号,姓名\n" + students, encoding="utf-8")
        for how, versions in (("own numbers", ()), ("A and B", ("--versions", "A,B"))):
            work = f"A final for 120 students, {how}, both formats"
            final(work, "--lang", "zh", "--roster", roster, *versions)
    timed("`generate`, bare", "generate", "--out", "{out}")
    for copies, target in ((30, 1.7), (300, "")):
        export = ("export", "moodle", *CORE, "--copies", copies, "--out", "{out}.xml")
        timed(
            f"Moodle, {copies} variants of each", *export, target=target, repeats=5 if target else 1
        )


def small_commands(folder):
    timed("`--help`", "--help")
    timed("`list`", "list")
    for count in (5, 200):
        sheet = examgen.generate(CORE, n=count, formats="html", out=folder / str(count)).folder
        timed(f"`grade`, {count} problems", "grade", sheet / "key/answers.json")
    timed("`key`, both formats", "key", folder / "5", "--out", "{out}")
    rng = Random()
    for count in (4, 400):
        given = {
            c: [[rng.randint(0, 99), rng.randint(0, 99)] for _ in range(count)]
            for c in ("class1", "class2")
        }
        (folder / "given.json").write_text(json.dumps(given))
        timed(
            f"`solve`, Fisher on 2 × {count} samples",
            "solve",
            "fisher-direction",
            folder / "given.json",
        )
    timed("`new`", "new", "trial", "--questions", "{out}")
    timed("`check`, one question, 100 seeds", "check", "fisher-direction", repeats=1)


def grading(students, target=""):
    with tempfile.TemporaryDirectory() as folder:
        key, submitted = simulated_class(Path(folder), students)
        work = f"Grading {students:,} students × 10 problems"
        timed(
            work,
            "grade",
            submitted,
            "--key",
            key,
            "--out",
            "{out}",
            target=target,
            repeats=3 if target else 1,
        )
        if target:
            late, *_ = submitted.iterdir()
            late, into = (
                late.rename(Path(folder) / "late.json"),
                ("--key", key, "--out", Path(folder) / "g"),
            )
            command("grade", submitted, *into, repeats=1)
            timed("Adding one late file to that class", "grade", late, *into, target=3)
            timed("`gradebook`, that class", "gradebook", into[-1], "--out", "{out}.xlsx")


def practising(folder):
    one_unit = unit()
    check, page = (f"{seconds / one_unit:.3f}" for seconds in practice.latencies(str(folder)))
    row("Practice: checking an answer, 95th percentile", check, "", 0.2)
    row("Practice: home, progress or notebook, 95th percentile", page, "", "")


def in_process():
    ours, sympy = answer_rates.rates(os.urandom(4))
    print(f"\nMarking a mix: {ours:,.0f} a second, {ours / sympy:.0f} times sympy's {sympy:,.0f}.")
    times = questions.milliseconds()
    slowest = max(times, key=times.get)
    median = statistics.median(times.values())
    print(
        f"One variant: {median:.0f} ms for the median question, {times[slowest]:.0f} ms for `{slowest}`."
    )


if __name__ == "__main__":
    print(f"1 unit = {unit():.3f} s\n\n| Work | Units | MB | Target |\n|---|---|---|---|")
    generating()
    with tempfile.TemporaryDirectory() as scratch:
        small_commands(Path(scratch))
        practising(Path(scratch) / "data")
    grading(1000, 15)
    grading(3000)
    serving()
    in_process()
