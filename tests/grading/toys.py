"""Questions of a line a step, so that each rule of marking can be met alone."""

import examgen.authoring as eg
from examgen.grading.marker import mark_problem
from examgen.questions.problem import Problem
from tests.support import TESTS


class Numbers(eg.Given):
    n: int = 12
    samples: tuple[int, ...] = ()


class Blocks(dict):
    """A text in which a block that was not written is its own name."""

    def has(self, block):
        return block in self

    def text(self, block, steps=None):
        return self.get(block, block)


def toy(blocks=(), draw=lambda *_: Numbers(), **rules):
    """Each rule is a function, which gives a number; or a kind, or None for a helper,
    and a function.

    `a_slip` declares a mistake of step `a`, and `a_guard` its guard. Steps a, b, … are parts 1a,
    1b, ….
    """
    question = eg.Question("Toy", Numbers, minutes={1: 1})
    question.id, question.folders, question.drawer = "toy", [TESTS], draw
    question.wording = lambda *_: Blocks(blocks)
    for name, rule in rules.items():
        kind, function = rule if isinstance(rule, tuple) else (eg.Number(), rule)
        step, _, function.__name__ = name.rpartition("_")
        if step:
            own = question.steps[step]
            (own.guard if function.__name__ == "guard" else own.mistake)(function)
        elif kind is None:
            question.helper(function)
        else:
            (question.sequence if isinstance(kind, eg.Rounds) else question.step)(kind)(function)
    return Problem.asked(question, Numbers(), 1)


def marks_of(problem, typed, carry=1.0, counts=False):
    """`typed` has the answers in order, parted by `|`."""
    answers = {
        part.label: text for part, text in zip(problem.parts, typed.split("|"), strict=False)
    }
    return mark_problem(problem, answers, carry, counts)[: len(answers)]


def in_short(marks):
    """Each status, then any share but the usual one, then any mistake."""
    usual = {"correct": 1, "carried": 1}
    return " | ".join(
        " ".join(
            [mark.status]
            + [f"{mark.credit:.3g}"] * (mark.credit != usual.get(mark.status, 0))
            + [mark.mistake] * bool(mark.mistake)
        )
        for mark in marks
    )


def assert_marks(problem, expected, **options):
    found = {typed: in_short(marks_of(problem, typed, **options)) for typed in expected}
    assert found == expected, dict(found.items() - expected.items())
