"""Prints the speed table of docs/figures.md: python benchmarks/run.py"""

import os
import tempfile
from pathlib import Path

import marking
import practice
from classes import simulated_class
from timing import CORE, command, row, unit


def one_sheet():
    for name, target in (("html", 0.9), ("pdf", 1.3)):
        units, _ = command("generate", *CORE, "--format", name, "--out", "{out}", repeats=9)
        row(f"1 sheet and its key, {name.upper()}", f"{units:.2f} units", target)


def thirty_sheets():
    for name, target in (("html", 2.3), ("pdf", 4.7)):
        units, _ = command("generate", *CORE, "--copies", 30, "--format", name, "--out", "{out}")
        row(f"30 sheets and their keys, {name.upper()}", f"{units:.2f} units", target)
    units, _ = command("export", "moodle", *CORE, "--copies", 30, "--out", "{out}.xml")
    row("30 variants of each for Moodle", f"{units:.2f} units", 1.7)


def grading(students, target=""):
    with tempfile.TemporaryDirectory() as folder:
        key, submitted = simulated_class(Path(folder), students)
        units, mb = command(
            "grade", submitted, "--key", key, "--out", "{out}", repeats=3 if students < 2000 else 1
        )
    row(f"Grading {students:,} students × 10 problems", f"{units:.1f} units, {mb:.0f} MB", target)


def marking_mix():
    ours, sympy = marking.rates(os.urandom(4))
    row("Marking a mix", f"{ours:,.0f} a second, {ours / sympy:.1f}× sympy's {sympy:,.0f}", "12×")


def practising():
    with tempfile.TemporaryDirectory() as folder:
        check, page = practice.latencies(folder)
    row(
        "Checking an answer, 10,000 attempts stored, 95th percentile",
        f"{check / unit():.3f} units",
        0.2,
    )
    row("Home, progress and notebook pages, likewise", f"{page / unit():.2f} units")


if __name__ == "__main__":
    print(f"1 unit = {unit():.3f} s\n\n| Work | Measured | Target |\n|---|---|---|")
    one_sheet()
    thirty_sheets()
    marking_mix()
    grading(1000, "20 units, 300 MB")
    practising()
