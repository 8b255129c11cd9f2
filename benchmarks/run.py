"""Prints the speed table of docs/figures.md: python benchmarks/run.py"""

import os

import marking
from timing import CORE, command, row, unit


def one_sheet():
    for name, target in (("html", 0.9), ("pdf", 1.3)):
        units, _ = command("generate", *CORE, "--format", name, "--out", "{out}", repeats=9)
        row(f"1 sheet and its key, {name.upper()}", f"{units:.2f} units", target)


def marking_mix():
    ours, sympy = marking.rates(os.urandom(4))
    row("Marking a mix", f"{ours:,.0f} a second, {ours / sympy:.1f}× sympy's {sympy:,.0f}", "12×")


if __name__ == "__main__":
    print(f"1 unit = {unit():.3f} s\n\n| Work | Measured | Target |\n|---|---|---|")
    one_sheet()
    marking_mix()
