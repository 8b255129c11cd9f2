"""Faults in how one variant is marked."""

from collections.abc import Iterator
from fractions import Fraction
from random import Random

from examgen.checking import students
from examgen.grading.marker import mark_problem
from examgen.grading.marks import Answers
from examgen.questions.givens import load_given, store_given
from examgen.questions.problem import Part, Problem

_MOST_CHOICES = 3
_ODD_NUMBERS = ("-2", "0.5", "2", "17")


def marking_faults(problem: Problem, with_wrong_answers: bool) -> Iterator[str]:
    if load_given(type(problem.given), store_given(problem.given)) != problem.given:
        yield "the givens change when stored: draw fractions or whole numbers, not floats"
    yield from _not_correct(problem, problem.key_texts(), "the key")
    rounded = students.written(problem.parts, problem.key, digits=3)
    yield from _not_correct(problem, rounded, "the key rounded to 3 digits")
    for place, part in enumerate(problem.parts):
        if part.kind.by_hand:
            continue
        yield from _free_choice_faults(problem, part)
        yield from _crashes(problem, part) if with_wrong_answers else ()
        for name, value in problem.mistaken_values(part).items():
            answers = students.student_with(problem, {part.step: value}, last=part)
            mark = mark_problem(problem, answers)[place]
            if mark.mistake != name:
                yield (
                    f"the mistake `{name}` is misnamed: {mark.typed} for `{part.step}` is marked "
                    f"{mark.status} ({mark.fault or mark.mistake})"
                )


def _crashes(problem: Problem, part: Part) -> Iterator[str]:
    """Later steps must bear whatever a student may write for this one."""
    rng, kind, keys = Random(str(problem.given)), part.kind, problem.key_texts()
    key = problem.key[part.step]
    wrong = [kind.text(spoil(key, rng)) for spoil in (kind.slipped, kind.garbled)]
    later = [other for other in problem.parts if part.step in problem.steps[other.step].ancestors]
    # Only an answer that is not the key makes the marker work from the student's values.
    answers = {p.label: p.kind.text(p.kind.garbled(problem.key[p.step], rng)) for p in later}
    for typed in [*wrong, kind.filled_with(rng.choice(_ODD_NUMBERS), key)]:
        for mark in mark_problem(problem, {**keys, **answers, part.label: typed}):
            if mark.fault:
                yield f"{mark.fault} It was reached from {typed} for `{part.step}`."


def _not_correct(problem: Problem, answers: Answers, whose: str) -> Iterator[str]:
    for mark in mark_problem(problem, answers):
        if mark.status != "correct" and not mark.part.kind.by_hand:
            yield f"{whose} does not score 100%: {mark.typed} for `{mark.part.step}` is {mark.status}"


def _free_choice_faults(problem: Problem, part: Part) -> Iterator[str]:
    kind, key = part.kind, problem.key[part.step]
    choices = kind.choices(key)[:_MOST_CHOICES]
    if kind.scale_signs:
        choices = [key * (Fraction(5, 2) * sign) for sign in kind.scale_signs] + choices[-1:]
    for choice in choices:
        answers = students.student_with(problem, {part.step: choice})
        whose = f"a student who gives `{part.step}` as {kind.text(choice)}"
        yield from _not_correct(problem, answers, whose)
        evaluation = problem.key.with_values({part.step: choice})
        for _, step, later, _ in problem.parts:
            if (
                later.discrete
                and step != part.step
                and not later.same(evaluation[step], problem.key[step])
            ):
                yield (
                    f"`{step}` changes for {whose}. Write it so that it does not depend on the "
                    "free scale, sign or order"
                )
