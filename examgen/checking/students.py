"""Simulated students. Each is driven by a question's graph, so every question has them."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

from examgen.answers.digits import fits_in, rounded
from examgen.answers.entries import changed, entries
from examgen.answers.kinds import RIGHT
from examgen.grading.conditions import objection
from examgen.questions.cancellation import WORKING_DIGITS
from examgen.questions.evaluation import UNWORKABLE, Evaluation
from examgen.questions.problem import Part, Problem
from solvers.matrices import Mat
from solvers.numbers import Undefined

_TRIES = 10
_LONGEST_RUN = 30


def to_digits(value: Any, digits: int) -> Any:
    if all(fits_in(entry, digits) for entry in entries(value).values()):
        return value
    return changed(value, lambda _, x: x if fits_in(x, digits) else rounded(x, digits))


def written(
    parts: Sequence[Part], evaluation: Evaluation, digits: int | None = None
) -> dict[str, str]:
    """The answers of someone with this working, in full or to so many digits."""
    answers = {}
    for label, step, kind, _ in parts:
        if (value := evaluation[step]) is None:
            raise Undefined("domain")
        answers[label] = kind.text(
            to_digits(value, digits) if digits and not kind.discrete else value
        )
    return answers


def _worked_by_hand(problem: Problem) -> Evaluation:
    evaluation, asked = problem.key, {part.step for part in problem.parts}
    needed = asked.union(*(problem.steps[name].ancestors for name in asked))
    for name in [name for name in problem.steps if name in needed]:
        if (value := to_digits(evaluation[name], WORKING_DIGITS)) is not evaluation[name]:
            evaluation = evaluation.with_values({name: value})
    return evaluation


def rounding_student(problem: Problem) -> dict[str, str]:
    """Works every step to 4 digits, and writes 3."""
    return written(problem.parts, _worked_by_hand(problem), digits=3)


class Mistaken(NamedTuple):
    label: str
    mistake: str
    answers: dict[str, str]


def mistaken_students(problem: Problem, rng: Random) -> Iterator[Mistaken]:
    """One for each declared mistake that changes a part, even if another gives the same value.

    Each works to 4 digits and writes 3, so the marker must find the mistake from numbers that it
    did not compute. Half of them leave the earlier parts blank.
    """
    working = _worked_by_hand(problem)
    for place, part in enumerate(problem.parts):
        step, keys = problem.steps[part.step], problem.key.results(part.step)
        for mistake in step.mistakes:
            exact = problem.key.mistaken(step, mistake)
            if exact is None or any(part.kind.same(exact, key) for key in keys):
                continue
            if (value := working.mistaken(step, mistake)) is not None:
                earlier = problem.parts[: rng.choice([0, place])]
                answers = written(earlier, working, 3)
                answers |= written([part], working.with_values({part.step: value}), 3)
                yield Mistaken(part.label, mistake.name, answers)


def student_with(
    problem: Problem, values: Mapping[str, Any], last: Part | None = None
) -> dict[str, str]:
    """Has these values for these steps, and works on correctly as far as the part `last`."""
    parts = problem.parts[: problem.parts.index(last) + 1] if last else problem.parts
    return written(parts, problem.key.with_values(values))


class Slipped(NamedTuple):
    label: str
    answers: dict[str, str]


def slipping_student(
    problem: Problem, rng: Random, gross: bool = False, part: Part | None = None
) -> Slipped | None:
    """Gets one part, by default any, slightly or grossly wrong, and then works on correctly.

    A slip that leads to a dead end or an impossible value, such as a singular matrix or a
    probability over 1, is noticed and made differently.
    """
    wrong_part = part or rng.choice(problem.parts)
    tries = (_evaluation_after_slip(problem, wrong_part, rng, gross) for _ in range(_TRIES))
    evaluation = next(filter(None, tries), None)
    return Slipped(wrong_part.label, written(problem.parts, evaluation)) if evaluation else None


def _evaluation_after_slip(
    problem: Problem, part: Part, rng: Random, gross: bool
) -> Evaluation | None:
    kind, key, step = part.kind, problem.key[part.step], problem.steps[part.step]
    spoil = kind.garbled if gross else kind.slipped
    try:
        if step.cap:
            rows = list(key[: rng.randint(1, len(key))])
            value = Mat(_run_on(problem, part, [*rows[:-1], spoil(Mat(rows[-1:]), rng)[0]]))
        else:
            value = spoil(key, rng)
        declared = problem.mistaken_values(part).values() if gross and not kind.discrete else ()
        known = [*problem.key.results(part.step), *declared]
        if kind.is_trivial(value, key) or any(
            kind.compare(value, k, kind.band) == RIGHT for k in known
        ):
            return None
        evaluation, values = problem.key.with_values({part.step: value}), {}
        for later in problem.parts:
            if later is part or part.step in problem.steps[later.step].ancestors:
                values[later.step] = evaluation[later.step]
                if values[later.step] is None or objection(problem, later, values):
                    return None
    except UNWORKABLE:
        return None
    return evaluation


def _run_on(problem: Problem, part: Part, rows: list[Any]) -> list[Any]:
    while (row := problem.key.next_row(problem.steps[part.step].rule, rows)) is not None:
        rows.append(row)
        if len(rows) > _LONGEST_RUN:
            raise Undefined("no_convergence")
    return rows


def constant_student(problem: Problem, constant: str) -> dict[str, str]:
    """Writes one number in every blank and cell, and always picks the first option."""
    return {
        label: kind.filled_with(constant, problem.key[step])
        for label, step, kind, _ in problem.parts
    }
