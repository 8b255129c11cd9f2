"""What the history says about the student: what they know, what is due, and what to do next."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import Literal, NamedTuple

from fsrs import Card, Rating, Scheduler

from examgen.practice.history import History

SUCCESS, FAILURE = 0.9, 0.6  # shares of a problem's points
_FADING = 0.75  # what an older result weighs beside the next newer one
_DOUBT = 0.25  # so that one problem done well is not yet full mastery
_RESTING = 2  # the last questions worked are not suggested again at once
_REVIEWS_REPLAYED = 50
_SOON = (timedelta(minutes=10),)
_SCHEDULER = Scheduler(learning_steps=_SOON, relearning_steps=_SOON, enable_fuzzing=False)

Why = Literal["due", "weak", "new", "review"]


class Result(NamedTuple):
    question: str
    level: int
    worked_at: float
    tried: float
    known: float


class Suggestion(NamedTuple):
    question: str
    level: int
    why: Why


def _average(results: Sequence[Result], doubt: float = 0) -> float:
    known = tried = 0.0
    for result in results:
        known, tried = known * _FADING + result.known, tried * _FADING + result.tried
    return known / (tried + doubt * _FADING ** len(results))


def _rating(result: Result) -> Rating:
    if result.known >= SUCCESS:
        return Rating.Good
    return Rating.Hard if result.known >= FAILURE * result.tried else Rating.Again


class Learner:
    def __init__(self, history: History) -> None:
        self.bank, self.now = history.bank, history.now
        # A retry has numbers whose answers were seen, so it is no evidence of what is known.
        query = (
            "SELECT question, level, worked_at, tried, known FROM problems"
            " WHERE tried > 0 AND retry_of IS NULL ORDER BY worked_at, id"
        )
        self.topic_of = {id: topic for topic in self.bank.topics for id in self.bank.ids_in(topic)}
        self.results = [
            Result(*row) for row in history.rows(query) if row["question"] in self.topic_of
        ]
        self.by_question: dict[str, list[Result]] = defaultdict(list)
        self.by_topic: dict[str, list[Result]] = defaultdict(list)
        self._last_seen: dict[str, int] = {}
        for number, result in enumerate(self.results, 1):
            self._last_seen[self.topic_of[result.question]] = number
            self.by_question[result.question].append(result)
            self.by_topic[self.topic_of[result.question]].append(result)
        self.due_at = {id: _due(results) for id, results in self.by_question.items()}

    def mastery(self, topic: str) -> float | None:
        results = self.by_topic.get(topic)
        return _average(results, _DOUBT) if results else None

    def due(self) -> list[str]:
        return sorted(
            (id for id, at in self.due_at.items() if at <= self.now), key=self.due_at.__getitem__
        )

    def level(self, id: str) -> int:
        """One up after a success, one down after a failure. A strong topic skips level 1."""
        if results := self.by_question.get(id):
            last = results[-1]
            level = last.level + (last.known >= SUCCESS) - (last.known < FAILURE * last.tried)
        else:
            level = 2 if (self.mastery(self.topic_of[id]) or 0) >= SUCCESS else 1
        return self.bank[id].nearest_level(level)

    def suggestions(self, count: int, topic: str | None = None) -> list[Suggestion]:
        """The most urgent first, and no two from one topic unless that topic is asked for."""
        resting = {result.question for result in self.results[-_RESTING:]}
        ids = [id for id, own in self.topic_of.items() if topic in (None, own)]
        urgency = {id: self._urgency(id) for id in ids}
        chosen: dict[str, Suggestion] = {}
        for id in sorted(ids, key=lambda id: (id in resting, -urgency[id][0])):
            if len(chosen) < count and (group := id if topic else self.topic_of[id]) not in chosen:
                chosen[group] = Suggestion(id, self.level(id), urgency[id][1])
        return list(chosen.values())

    def _urgency(self, id: str) -> tuple[float, Why]:
        topic, own = self.by_topic.get(self.topic_of[id]), self.by_question.get(id)
        topic_gap = 1 - _average(topic[-20:]) if topic else 0.55
        own_gap = 1 - _average(own[-20:]) if own else 0.5
        is_due = id in self.due_at and self.due_at[id] <= self.now
        # A topic grows urgent while it is left alone, so that a weak one cannot starve the rest.
        left_alone = len(self.results) - self._last_seen.get(self.topic_of[id], 0)
        urgency = 2 * topic_gap + own_gap + 1.2 * is_due + min(left_alone, 60) / 25
        if is_due:
            return urgency, "due"
        if topic and max(topic_gap, own_gap if own else 0) > 1 - FAILURE:
            return urgency, "weak"
        return urgency, "review" if own else "new"


def _due(results: Sequence[Result]) -> float:
    card = Card(card_id=1)
    for result in results[-_REVIEWS_REPLAYED:]:
        when = datetime.fromtimestamp(result.worked_at, UTC)
        card, _ = _SCHEDULER.review_card(card, _rating(result), when)
    return card.due.timestamp()
