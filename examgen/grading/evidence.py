"""Whether a script shows work on this sheet's numbers, judged against classmates' sheets."""

import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import islice, product
from random import Random
from typing import Any, TypeAlias

from examgen.answers.entries import entries
from examgen.answers.kinds import RIGHT
from examgen.grading.marks import Mark
from examgen.grading.routes import Route
from examgen.questions.cancellation import widest_band
from examgen.questions.evaluation import UNWORKABLE
from examgen.questions.givens import Given
from examgen.questions.problem import Problem
from examgen.questions.question import Question
from examgen.questions.screening import given_sizes

_DRAWN, _COMPARED = 200, 32
_OFTEN, _RARELY, _HARDLY_EVER = 1 / 3, 1 / 8, 1 / 200
_FEWEST_PATTERNS, _FEWEST_ENTRIES = 4, 5

Relation: TypeAlias = Callable[[float, float], bool]


def _drawn(question: Question, level: int) -> Iterator[Given]:
    rng = Random(level)
    assert question.drawer is not None
    for _ in range(_DRAWN):
        with suppress(*UNWORKABLE):
            if (given := question.drawer(rng, question.nearest_level(level))) is not None:
                yield given


@lru_cache(maxsize=256)
def _variants(question: Question, level: int) -> list[Given]:
    return list(_drawn(question, level))


def _classmates(problem: Problem) -> list[Problem]:
    """A class's sheets have lists of the same sizes, and so share answers more often than others."""
    return _of_sizes(problem.question, problem.level, tuple(given_sizes(problem.given)))


@lru_cache(maxsize=64)
def _of_sizes(question: Question, level: int, sizes: tuple[int, ...]) -> list[Problem]:
    """Kept whole, so that each step's key is worked out once."""
    others = _variants(question, level)
    alike = [given for given in others if tuple(given_sizes(given)) == sizes]
    return [Problem(question, given) for given in alike or others]


def _keys(problems: Iterable[Problem], step: str) -> Iterator[Any]:
    for problem in problems:
        # These are unscreened, so a step may fail on them in any way.
        with suppress(Exception):
            if (key := problem.key[step]) is not None:
                yield key


def is_rare(mark: Mark) -> bool:
    """False if the answer is the key of many sheets, as the axis (1, 1)/√2 may be."""
    problem, (_, step, kind, _) = mark.problem, mark.part
    keys = list(islice(_keys(_classmates(problem), step), _COMPARED))
    same = sum(kind.compare(mark.answer, key, kind.band) == RIGHT for key in keys)
    return same <= _OFTEN * len(keys)


def rests_on_givens(problem: Problem, followed: Sequence[tuple[Route, Any]]) -> bool:
    """True if these answers would rarely follow on a classmate's sheet too.

    Merely using a given is not enough: many, such as a sample size, hardly differ between sheets.
    """
    if not followed:
        return False
    verdicts = (_also_follow(other, followed) for other in _classmates(problem))
    compared: list[bool] = []
    for verdict in islice((verdict for verdict in verdicts if verdict is not None), _COMPARED):
        compared.append(verdict)
        if sum(compared) > _RARELY * _COMPARED:
            break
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


def keeps_pattern(slip: Mark) -> bool:
    """True if a wrong list or table has its key's pattern, as hardly any classmate's key has.

    One wrong formula, used throughout, leaves equal entries equal, and often keeps their order.
    """
    kind, key = slip.part.kind, slip.problem.key[slip.part.step]
    size = kind.size(key)
    if not size or len(entries(key)) < _FEWEST_ENTRIES or kind.size(slip.answer) != size:
        return False
    return _keeps(slip, key, operator.eq) or _keeps(slip, key, operator.lt)


def _keeps(slip: Mark, key: Any, relation: Relation) -> bool:
    problem, (_, step, kind, _) = slip.problem, slip.part
    own, typed = _pattern(key, relation), _pattern(slip.answer, relation)
    # One number in every cell would keep any ties.
    if not own or own & ~typed or typed.bit_count() > 2 * own.bit_count():
        return False
    others = _patterns(problem.question, problem.level, step, kind.size(key), relation)
    as_alike = sum((other & typed).bit_count() >= own.bit_count() for other in others)
    return len(others) >= _FEWEST_PATTERNS and as_alike <= _HARDLY_EVER * len(others)


def _pattern(value: Any, relation: Relation) -> int:
    """A bit for each two entries, or entry and 0, that are so related."""
    numbers = enumerate([0, *(round(float(entry), 9) for entry in entries(value).values())])
    bits = (i != j and relation(a, b) for (i, a), (j, b) in product(numbers, repeat=2))
    return int("".join("01"[bit] for bit in bits), 2)


@lru_cache(maxsize=256)
def _patterns(
    question: Question, level: int, step: str, size: tuple[int, ...], relation: Relation
) -> list[int]:
    kind = question.steps[step].kind
    assert kind is not None
    keys = _keys((Problem(question, given) for given in _variants(question, level)), step)
    return [_pattern(key, relation) for key in keys if kind.size(key) == size]
