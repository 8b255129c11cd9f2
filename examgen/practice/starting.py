"""Draws the next problem, keeping away from what the student has just seen."""

import os

from examgen.practice.history import History
from examgen.questions.pools import Pool
from examgen.questions.question import Question
from examgen.questions.screening import draw_problem
from examgen.sheets.sheet import store_problem

_REMEMBERED_SECONDS = 12 * 3600
_MOST_DRAWS = 200


def start_round(history: History, question: Question, level: int, finals_only: bool) -> int:
    """Concept items that must repeat ones just shown make a round that is no evidence."""
    seen = _items_seen(history, question) if isinstance(question, Pool) else {}
    fresh = {item for item, at in seen.items() if history.now - at < _REMEMBERED_SECONDS}
    drawn = []
    for _ in range(_MOST_DRAWS):
        problem = draw_problem(question, os.urandom(8).hex(), level)
        items = {part.step for part in problem.parts}
        drawn.append(((len(items & fresh), len(items & seen.keys())), problem))
        if items.isdisjoint(seen):
            break
    (repeats, _), problem = min(drawn, key=lambda pair: pair[0])
    id = history.log.add_round(store_problem(problem), history.now, finals_only=finals_only)
    if repeats:
        history.log.set_aside(id)
    return id


def _items_seen(history: History, pool: Pool) -> dict[str, float]:
    """When each was last answered or explained."""
    seen: dict[str, float] = {}
    for round in reversed(history.log.latest_of(pool.id)):
        if round.tried or round.misses != "{}":
            parts = history.log.stored(round.id)[0]["parts"].values()
            seen |= {part["step"]: round.worked_at for part in parts}
    return seen
