"""What the history says about the student: what they know, what is due, and what to do next."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import date, timedelta
from functools import cached_property
from itertools import product
from typing import Literal, NamedTuple

from examgen.ledger.practice import Course, RoundFact
from examgen.practice.history import History
from examgen.practice.schedule import FAILURE, SUCCESS, DayOf, due_day
from examgen.practice.starting import REMEMBERED_SECONDS

_OLDER = 0.75  # what a result weighs beside the next newer one
_DOUBT = 0.25  # so that one problem done well is not yet full mastery
_FADING_DAYS = 30  # after so long, a result is worth 71% of what it was
_RECENT = 20  # earlier results weigh next to nothing
_RESTING = 2  # the last questions worked are not suggested again at once
_ENOUGH_EVIDENCE = 3
_BEFORE_WRITING = 2  # marked results in a topic, before its essays and derivations are suggested
_STEADY = 0.03

Why = Literal["due", "weak", "new", "review"]


class Suggestion(NamedTuple):
    question: str
    level: int
    why: Why


class Standing(NamedTuple):
    """A topic that has been practised."""

    topic: str
    mastery: float
    problems: int
    latest: list[float]  # the last few results, oldest first
    trend: int  # its sign, against a week ago
    is_weak: bool

    @property
    def is_sure(self) -> bool:
        return self.problems >= _ENOUGH_EVIDENCE


class SelfMarked(NamedTuple):
    topic: str
    share: float
    problems: int


def _by_own_marks(result: RoundFact) -> RoundFact:
    return result._replace(tried=result.self_tried, known=result.self_known)


def _average(results: Sequence[RoundFact]) -> float:
    known = tried = 0.0
    for result in results[-_RECENT:]:
        known, tried = known * _OLDER + result.known, tried * _OLDER + result.tried
    return known / tried


def mastery(results: Sequence[RoundFact], today: date, day_of: DayOf) -> float:
    known, tried = 0.0, _DOUBT
    for result in results[-_RECENT:]:
        kept = (1 + max(0, (today - day_of(result.worked_at)).days) / _FADING_DAYS) ** -0.5
        known, tried = known * _OLDER + kept * result.known, tried * _OLDER + result.tried
    return known / tried


class Learner:
    def __init__(self, history: History) -> None:
        self.bank, self.day_of, self.today = history.bank, history.day, history.day(history.now)
        self.course = history.log.course() or Course()
        chosen = [topic for topic in self.bank.topics if topic in self.course.topics]
        usable = self.bank.course_topics if self.course.notes_only else self.bank.topics
        self.ticked = chosen or self.bank.topics
        self.topics = [topic for topic in chosen if topic in usable] or usable
        self.left_out = [topic for topic in self.ticked if topic not in usable]
        self.topic_of = {id: topic for topic in self.bank.topics for id in self.bank.ids_in(topic)}
        self.results = [r for r in history.log.results() if r.question in self.topic_of]
        # Self-marks time a question's reviews, but only marked answers are in `by_topic`.
        self.by_question: dict[str, list[RoundFact]] = defaultdict(list)
        self.by_topic: dict[str, list[RoundFact]] = defaultdict(list)
        self._last_seen: dict[str, int] = {}
        for number, result in enumerate(self.results, 1):
            self._last_seen[self.topic_of[result.question]] = number
            self.by_question[result.question].append(
                result if result.tried else _by_own_marks(result)
            )
            if result.tried:
                self.by_topic[self.topic_of[result.question]].append(result)
        # More of these today would change no mastery, and so would be suggested for ever.
        lately = history.log.unmarked_since(history.now - REMEMBERED_SECONDS)
        self._spent = {round.question for round in lately}

    @property
    def days_to_exam(self) -> int | None:
        return (self.course.exam_day - self.today).days if self.course.exam_day else None

    @cached_property
    def due_on(self) -> dict[str, date]:
        """Soonest first. Once the exam is past, nothing is due."""
        days = {
            id: due_day(results, self.course.exam_day, self.day_of)
            for id, results in self.by_question.items()
            if self.topic_of[id] in self.topics
            and not self._is_left_out(id)
            and (self.days_to_exam or 0) >= 0
        }
        return dict(sorted(((id, day) for id, day in days.items() if day), key=lambda p: p[1]))

    def _is_left_out(self, id: str) -> bool:
        return self.course.notes_only and self.bank.is_beyond_notes(id)

    def due(self) -> list[str]:
        return [id for id, day in self.due_on.items() if day <= self.today]

    def calendar(self) -> dict[date, list[str]]:
        days = defaultdict(list)
        for id, day in self.due_on.items():
            days[max(day, self.today)].append(id)
        return days

    def standing(self, topic: str) -> Standing | None:
        if not (results := self.by_topic.get(topic)):
            return None
        week_ago = self.today - timedelta(days=7)
        earlier = [r for r in results if self.day_of(r.worked_at) <= week_ago]
        now = mastery(results, self.today, self.day_of)
        # Within the first week, the later half of the results is set against the earlier.
        half = len(results) // 2
        change = _average(results[half:]) - _average(results[:half]) if half else 0
        change = now - mastery(earlier, week_ago, self.day_of) if earlier else change
        latest = [result.known / result.tried for result in results[-8:]]
        trend = (change > _STEADY) - (change < -_STEADY)
        is_weak = now < FAILURE and (_average(results) < FAILURE or bool(earlier))
        return Standing(topic, now, len(results), latest, trend, is_weak)

    def standings(self) -> list[Standing]:
        """The weakest first."""
        return sorted(filter(None, map(self.standing, self.topics)), key=lambda s: s.mastery)

    def self_marked(self) -> list[SelfMarked]:
        own = defaultdict(list)
        for result in self.results:
            if result.self_tried:
                own[self.topic_of[result.question]].append(_by_own_marks(result))
        return [SelfMarked(t, _average(own[t]), len(own[t])) for t in self.topics if t in own]

    def change_from(self, round: RoundFact) -> tuple[float | None, float] | None:
        """The topic's mastery just before and after a round, if that round counts."""
        results = self.by_topic.get(self.topic_of.get(round.question, ""), [])
        if round not in results:
            return None
        at, day = results.index(round), self.day_of(round.worked_at)
        before = mastery(results[:at], day, self.day_of) if at else None
        return before, mastery(results[: at + 1], day, self.day_of)

    def level(self, id: str) -> int:
        """One up after a success, one down after a failure. A strong topic skips level 1."""
        if results := self.by_question.get(id):
            last = results[-1]
            level = last.level + (last.known >= SUCCESS) - (last.known < FAILURE * last.tried)
        else:
            strength = mastery(self.by_topic.get(self.topic_of[id], []), self.today, self.day_of)
            level = 2 if strength >= SUCCESS else 1
        return self.bank[id].nearest_level(level)

    def suggestions(
        self, count: int, topic: str | None = None, besides: Collection[str] = ()
    ) -> list[Suggestion]:
        """The most urgent first, and no two from one topic unless that topic is asked for."""
        resting = {result.question for result in self.results[-_RESTING:]}
        ids = [
            id for id, own in self.topic_of.items() if own in ([topic] if topic else self.topics)
        ]
        ids = [id for id in ids if not self._is_left_out(id)] or ids
        ids, due = [id for id in ids if id not in besides], set(self.due())
        urgency = {id: self._urgency(id, id in due) for id in ids}
        chosen: dict[str, Suggestion] = {}
        ids.sort(
            key=lambda id: (
                id in self._spent,
                id in resting - due,
                -urgency[id][0],
                self.bank.is_beyond_notes(id),
            )
        )
        for must_be_timely, id in product((True, False), ids):
            group = id if topic else self.topic_of[id]
            has_room = len(chosen) < count and group not in chosen
            # Asked last, since a pool must be read to tell what it holds.
            if has_room and (not must_be_timely or self._is_timely(id)):
                chosen[group] = Suggestion(id, self.level(id), urgency[id][1])
        return list(chosen.values())

    def _is_timely(self, id: str) -> bool:
        is_begun = len(self.by_topic.get(self.topic_of[id], [])) >= _BEFORE_WRITING
        return is_begun or id in self.by_question or self.bank.is_automatic(id)

    def _urgency(self, id: str, is_due: bool) -> tuple[float, Why]:
        topic, own = self.by_topic.get(self.topic_of[id]), self.by_question.get(id)
        topic_gap = 1 - _average(topic) if topic else 0.55
        own_gap = 1 - _average(own) if own else 0.5
        # A topic grows urgent while it is left alone, so that a weak one cannot starve the rest.
        left_alone = len(self.results) - self._last_seen.get(self.topic_of[id], 0)
        urgency = 2 * topic_gap + own_gap + 1.2 * is_due + min(left_alone, 60) / 25
        if is_due:
            return urgency, "due"
        if topic and max(topic_gap, own_gap if own else 0) > 1 - FAILURE:
            return urgency, "weak"
        return urgency, "review" if own else "new"
