"""When a question is next due."""

from collections.abc import Callable, Sequence
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache

from fsrs import Card, Rating, Scheduler

from examgen.ledger.practice import RoundFact

DayOf = Callable[[float], date]  # in the student's time zone

SUCCESS, FAILURE = 0.9, 0.6  # shares of a problem's points
_LONGEST_DAYS = 21
_REVIEWS_REPLAYED = 50
# Learning steps would hold a middling result at minutes for ever.
_SCHEDULER = Scheduler(
    learning_steps=(), relearning_steps=(), maximum_interval=_LONGEST_DAYS, enable_fuzzing=False
)


def due_day(results: Sequence[RoundFact], exam_day: date | None, day_of: DayOf) -> date | None:
    """A review that would fall on or after the exam comes on its eve, or not at all."""
    due = day_of(_due(tuple((r.worked_at, _rating(r)) for r in results[-_REVIEWS_REPLAYED:])))
    if exam_day is None or due < exam_day:
        return due
    eve = exam_day - timedelta(days=1)
    return eve if day_of(results[-1].worked_at) < eve else None


def _rating(result: RoundFact) -> Rating:
    if result.known >= SUCCESS:
        return Rating.Good
    return Rating.Hard if result.known >= FAILURE * result.tried else Rating.Again


@lru_cache(maxsize=1024)
def _due(reviews: tuple[tuple[float, Rating], ...]) -> float:
    card = Card(card_id=1)
    for at, rating in reviews:
        card, _ = _SCHEDULER.review_card(card, rating, datetime.fromtimestamp(at, UTC))
    return card.due.timestamp()
