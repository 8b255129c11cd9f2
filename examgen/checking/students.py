"""Simulated students. Each is driven by a question's graph, so every question has them."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from random import Random
from typing import Any

from examgen.answers.digits import fits_in, rounded
from examgen.answers.entries import changed, entries, moved
from examgen.answers.kinds import RIGHT, Choice, Kind, Label, Partition, Set
from examgen.questions.cancellation import WORKING_DIGITS
from examgen.questions.problem import Part, Problem
from examgen.questions.working import UNWORKABLE, Working
from solvers.formulas import as_formula
from solvers.matrices import Mat, Vec

_TRIES = 10
_LONGEST_RUN = 30


def to_digits(value: Any, digits: int) -> Any:
    if all(fits_in(entry, digits) for entry in entries(value).values()):
        return value
    return changed(value, lambda _, x: x if fits_in(x, digits) else rounded(x, digits))


def written(parts: Sequence[Part], working: Working, digits: int | None = None) -> dict[str, str]:
    """The answers of someone with this working, in full or to so many digits."""
    answers = {}
    for label, step, kind, _ in parts:
        if (value := working[step]) is None:
            raise ValueError(f"`{step}` cannot be worked from these values")
        answers[label] = kind.text(
            to_digits(value, digits) if digits and not kind.discrete else value
        )
    return answers


def rounding_student(problem: Problem) -> dict[str, str]:
    """Works every step to 4 digits, and writes 3."""
    working, asked = problem.key, {part.step for part in problem.parts}
    needed = asked.union(*(problem.steps[name].ancestors for name in asked))
    for name in [name for name in problem.steps if name in needed]:
        if (value := to_digits(working[name], WORKING_DIGITS)) is not working[name]:
            working = working.with_values({name: value})
    return written(problem.parts, working, digits=3)


def student_with(
    problem: Problem, values: Mapping[str, Any], digits: int | None = None, last: Part | None = None
) -> dict[str, str]:
    """Has these values for these steps, and works on correctly as far as the part `last`."""
    parts = problem.parts[: problem.parts.index(last) + 1] if last else problem.parts
    return written(parts, problem.key.with_values(values), digits)


def slipping_student(problem: Problem, rng: Random) -> tuple[str, dict[str, str]] | None:
    """Makes one slip in one part, then works on correctly. Returns that part and the answers.

    A slip that leads to a dead end, such as a singular matrix, is noticed and made differently.
    """
    for _ in range(_TRIES):
        part = rng.choice(problem.parts)
        key = problem.key[part.step]
        try:
            slipped = (
                _slipped_run(problem, part, rng)
                if problem.steps[part.step].cap
                else slip(part.kind, key, rng)
            )
            answers = written(problem.parts, problem.key.with_values({part.step: slipped}))
        except UNWORKABLE:
            continue
        if part.kind.compare(slipped, key, part.kind.band) != RIGHT:
            return part.label, answers
    return None


def slip(kind: Kind, key: Any, rng: Random) -> Any:
    """The key with one small thing changed, which now and then leaves it as it was."""
    if isinstance(kind, Choice):
        letter = rng.choice(kind.letters)
        return kind.tidy(set(key) ^ {letter} or key) if kind.several else letter
    if isinstance(kind, Label):
        return rng.randint(1, max(2, key))
    if isinstance(kind, Set):
        return key ^ {rng.randint(1, max([3, *(m for m in key if isinstance(m, int))]))}
    if isinstance(kind, Partition):
        sample, home = rng.choice(sorted(frozenset().union(*key))), rng.choice(key)
        return kind.tidy(block | {sample} if block == home else block - {sample} for block in key)
    if isinstance(key, int):
        return key + (rng.choice([1, -1]) if key > 1 else 1)
    if not entries(key):  # a formula that is no polynomial
        if not (numbers := [node for node in key.walk() if node.op == "num"]):
            return key * 2
        node = rng.choice(numbers)
        return key.replaced(node, as_formula(node.leaf + rng.choice([1, 2])))
    place, entry = rng.choice(list(entries(key).items()))
    if entry == int(entry) and not (kind.probability and entry):
        return moved(
            key, place, rng.choice([1, -1]) if entry else Fraction(1, 10 if kind.probability else 1)
        )
    share = Fraction(rng.randint(5, 20), 100) * rng.choice([1, -1])
    share = -share if kind.probability and entry * (1 + share) > 1 else share
    return moved(key, place, rounded(entry * (1 + share), 3) - entry)


def _slipped_run(problem: Problem, part: Part, rng: Random) -> Mat:
    step, key = problem.steps[part.step], problem.key[part.step]
    rows = list(key[: rng.randint(1, len(key))])
    rows[-1] = slip(part.kind, rows[-1], rng)
    while (row := problem.key.next_row(step.rule, rows)) is not None:
        rows.append(row)
        if len(rows) > _LONGEST_RUN:
            raise ValueError("the run does not end")
    return Mat(rows)


def constant_student(problem: Problem, constant: str) -> dict[str, str]:
    """Writes one number in every blank and cell, and always picks the first option."""
    answers = {}
    for label, step, kind, _ in problem.parts:
        key = problem.key[step]
        if isinstance(key, Vec | Mat):
            answers[label] = kind.text(changed(key, lambda _, __: Fraction(constant)))
        else:
            answers[label] = "A" if isinstance(kind, Choice) else constant
    return answers
