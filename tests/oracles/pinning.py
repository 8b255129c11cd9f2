"""The values that no oracle checks, pinned on fixed givens in pinned/<topic>.jsonl.

They are the declared mistakes, and the helpers that only the working shows. The table was written
from the questions' own code: it shows that a value has changed, not that it is right.
After a change that is meant, run `python -m tests.oracles.pinning` and read the diff.
"""

import json
from collections import Counter
from pathlib import Path

from examgen.questions.bank import open_bank
from examgen.questions.givens import load_given, store_given
from examgen.questions.problem import Problem
from examgen.sheets.papers import first_problem
from solvers.formulas import Formula

BANK, FOLDER = open_bank(), Path(__file__).with_name("pinned")
CALCULATIONS = [id for id in BANK.ids if not BANK.is_pool(id)]
_CASES_EACH, _MOST_DRAWS = 2, 150


def shown_helpers(question):
    """Any other helper leads to a step that can be asked, and so to that step's oracle."""
    askable = [step for step in question.steps.values() if step.kind and not step.by_hand]
    used = set().union(*(step.ancestors for step in askable))
    return [name for name, step in question.steps.items() if not step.kind and name not in used]


def mistake_names(question):
    return {f"{name}.{m.name}" for name, step in question.steps.items() for m in step.mistakes}


def mistaken(problem):
    """The value of each mistake that changes its step on these givens."""
    values = {}
    for name, key in problem.values.items():
        step = problem.steps[name]
        for mistake in step.mistakes if key is not None else ():
            value = problem.key.mistaken(step, mistake)
            if value is not None and not step.kind.same(value, key):
                values[f"{name}.{mistake.name}"] = value
    return values


def plain(value):
    """As JSON has it, with numbers to 7 digits and a formula as its value at one point."""
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, Formula):
        return plain(value.at(_Point()))
    if isinstance(value, dict):
        return plain(list(value.items()))
    if isinstance(value, set | frozenset):
        return sorted(map(plain, value))
    if hasattr(value, "__iter__"):
        return list(map(plain, value))
    number = float(f"{round(float(value), 13):.7g}")
    return int(number) if number.is_integer() else number


class _Point(dict):
    def __missing__(self, variable):
        return 0.11 + sum(map(ord, variable)) % 7 / 9


def values_of(problem):
    helpers = {name: problem.values.get(name) for name in shown_helpers(problem.question)}
    values = mistaken(problem) | helpers
    return {name: plain(value) for name, value in values.items() if value is not None}


def problem_of(id, given):
    return Problem(BANK[id], load_given(BANK[id].given, given))


def cases_of(id):
    file = FOLDER / f"{BANK[id].topic}.jsonl"
    lines = file.read_text(encoding="utf-8").splitlines() if file.exists() else []
    return [case for case in map(json.loads, lines) if case["question"] == id]


def _fresh_cases(id):
    """On the givens that the table has, and on new ones for whatever those do not show."""
    question, seen = BANK[id], Counter()
    wanted = mistake_names(question) | set(shown_helpers(question))
    stored = [case["given"] for case in cases_of(id)]
    for seed in range(-len(stored), _MOST_DRAWS):
        if all(seen[name] >= _CASES_EACH for name in wanted):
            break
        level = question.levels[seed % len(question.levels)]
        given = (
            stored[seed] if seed < 0 else store_given(first_problem(question, seed, level).given)
        )
        values = values_of(problem_of(id, given))
        if values := {name: v for name, v in values.items() if seen[name] < _CASES_EACH}:
            seen.update(list(values))
            yield {"question": id, "given": given, "values": values}


if __name__ == "__main__":
    for topic in BANK.topics:
        ids = [id for id in CALCULATIONS if BANK[id].topic == topic]
        lines = [json.dumps(case, ensure_ascii=False) for id in ids for case in _fresh_cases(id)]
        (FOLDER / f"{topic}.jsonl").write_text("\n".join(lines) + "\n", encoding="utf-8")
