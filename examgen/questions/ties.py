"""A user's own numbers may tie where a sheet's never do, and still get their working."""

from contextlib import suppress

from examgen.language import Text
from examgen.questions.givens import Given
from examgen.questions.problem import Problem
from examgen.questions.question import Question
from solvers.numbers import Undefined, breaking_ties

TIE_RULE = Text(
    "There is a tie here: the lowest-numbered candidate is taken.",
    "此处出现并列，约定取编号最小者。",
)


def with_ties_broken(question: Question, given: Given) -> Problem:
    """The steps are worked here, in order, so that each tie is put down to the step it is in."""
    problem, tied = Problem(question, given), set[str]()
    for name, step in problem.steps.items():
        if step.by_hand:  # a drawing is not part of the solution, and can be slow
            continue
        with question.blaming_author(), breaking_ties() as broken, suppress(Undefined):
            # A helper has no heading, so its tie is told at the steps that use it.
            inherited = any(p in tied and not problem.steps[p].kind for p in step.parents)
            if problem.key[name] is not None and (len(broken) or inherited):
                tied.add(name)
    problem.ties = frozenset(tied)
    return problem
