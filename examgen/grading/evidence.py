"""Whether answers that follow from a student's own values show work on this sheet's numbers."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from random import Random
from typing import Any

from examgen.answers.kinds import RIGHT
from examgen.grading.routes import Route
from examgen.questions.cancellation import widest_band
from examgen.questions.evaluation import UNWORKABLE
from examgen.questions.givens import Given
from examgen.questions.problem import Problem
from examgen.questions.question import Question
from examgen.questions.screening import given_sizes

_DRAWN, _COMPARED = 200, 16
_RARELY = 1 / 8


@lru_cache(maxsize=256)
def _variants(question: Question, level: int) -> list[Given]:
    rng, drawn = Random(level), []
    assert question.drawer is not None
    for _ in range(_DRAWN):
        with suppress(*UNWORKABLE):
            drawn.append(question.drawer(rng, question.nearest_level(level)))
    return [given for given in drawn if given is not None]


def rests_on_givens(problem: Problem, followed: Sequence[tuple[Route, Any]]) -> bool:
    """True if these answers would rarely follow on a classmate's sheet too.

    Merely using a given is not enough: many, such as a sample size, hardly differ between sheets.
    """
    if not followed:
        return False
    others, sizes = _variants(problem.question, problem.level), given_sizes(problem.given)
    alike = [given for given in others if given_sizes(given) == sizes] or others
    verdicts = (_also_follow(Problem(problem.question, given), followed) for given in alike)
    compared = list(islice((verdict for verdict in verdicts if verdict is not None), _COMPARED))
    return bool(compared) and sum(compared) <= _RARELY * len(compared)


def _also_follow(other: Problem, followed: Sequence[tuple[Route, Any]]) -> bool | None:
    try:
        for route, answer in followed:
            kind = route.step.kind
            assert kind is not None
            results = Route(other, route.step, route.own).results
            if all(kind.compare(answer, r, widest_band(kind, r)) != RIGHT for r in results):
                return False
    except Exception:  # the student's values do not have that variant's shape
        return None
    return True
