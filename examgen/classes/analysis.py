"""The figures of an exam analysis form (试卷分析表), worked out once for every writer."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from statistics import fmean, median, pstdev
from typing import NamedTuple

from examgen.classes.gradebook import Gradebook, StudentRow
from examgen.grading.places import parts_by_place, places_of

BANDS = (90, 80, 70, 60, 0)  # the least percentage of each
PASS = 60

Topics = Mapping[str, Mapping[int, str]]  # by version, then by problem


class Spread(NamedTuple):
    highest: float
    lowest: float
    mean: float
    median: float
    deviation: float  # of the population, since everyone who sat is counted
    pass_rate: float


class Group(NamedTuple):
    name: str
    enrolled: int
    sat: int
    absent: int
    excused: int  # or deferred, or void
    bands: list[int]
    spread: Spread | None

    @property
    def without_marks(self) -> int:
        return self.enrolled - self.sat - self.absent - self.excused

    @property
    def counted(self) -> int:
        return sum(self.bands)


class Rate(NamedTuple):
    name: str  # a place or a topic
    students: int
    earned: float
    available: float

    @property
    def rate(self) -> float:
        return self.earned / self.available


class Analysis(NamedTuple):
    overall: Group
    classes: list[Group]
    versions: list[Group]
    sections: list[Rate]  # or problems, on a sheet that has no sections
    topics: list[Rate]
    mixed: list[str]  # the places whose one mark is for several topics
    unattributed: float  # the share of all available points that is in no topic's figure
    totals: list[float]


def is_counted(entry: StudentRow) -> bool:
    """A script that is half marked would pass for a weak one."""
    return entry.total is not None and not entry.is_unfinished


def analyse(book: Gradebook, topics: Topics) -> Analysis:
    # A spare copy is nobody.
    entries = [e for e in book.entries if not (e.is_copy and e.status == "missing")]
    counted = list(filter(is_counted, entries))

    def groups(name_of: Callable[[StudentRow], str]) -> list[Group]:
        names = sorted(set(map(name_of, entries)), key=lambda name: (not name, len(name), name))
        return [
            _group(name, [entry for entry in entries if name_of(entry) == name], book.out_of)
            for name in (names if any(names) else [])
        ]

    rates, mixed = _by_topic(counted, topics)
    attributed = sum(rate.available for rate in rates) / (book.out_of * len(counted) or 1)
    return Analysis(
        _group("", entries, book.out_of),
        groups(lambda entry: entry.person.section),
        groups(lambda entry: entry.version),
        _by_section(book, counted),
        rates,
        [place for place in parts_by_place(book.parts) if place in mixed],
        max(0, round(1 - attributed, 4)) if counted else 0,
        [entry.total or 0 for entry in counted],
    )


def _group(name: str, entries: Sequence[StudentRow], out_of: float) -> Group:
    totals = [entry.total or 0 for entry in entries if is_counted(entry)]
    percents = [round(100 * total / (out_of or 1), 6) for total in totals]
    bands = Counter(next(band for band in BANDS if percent >= band) for percent in percents)
    spread = None
    if totals:
        passed = fmean(percent >= PASS for percent in percents)
        spread = Spread(
            max(totals), min(totals), fmean(totals), median(totals), pstdev(totals), passed
        )
    sat = sum(entry.status != "missing" for entry in entries)
    reasons = Counter(entry.reason for entry in entries)
    return Group(
        name,
        len(entries),
        sat,
        reasons["absent"],
        reasons["other"] + reasons["deferred"] + reasons["excused"],
        [bands[band] for band in BANDS],
        spread,
    )


def _by_section(book: Gradebook, entries: Sequence[StudentRow]) -> list[Rate]:
    place_of = {part.label: places_of(part)[-2] for part in book.parts}
    points: dict[str, float] = defaultdict(float)  # without what is void
    for part in {part for entry in entries for share in entry.shares for part in share.parts}:
        points[place_of[part.label]] += part.points
    rows = [row for entry in entries if (row := entry.sections or entry.subtotals)]
    rates = []
    for at, place in enumerate(dict.fromkeys(place_of.values())):
        scores = [score for row in rows if (score := row[at]) is not None]
        if scores and points[place]:
            rates.append(Rate(place, len(scores), sum(scores), points[place] * len(scores)))
    return rates


def _by_topic(entries: Sequence[StudentRow], topics: Topics) -> tuple[list[Rate], set[str]]:
    """A mark counts for a topic only if all that it was given for is on that topic."""
    earned, available = defaultdict[str, float](float), defaultdict[str, float](float)
    students, mixed = defaultdict[str, set[str]](set), set[str]()
    for entry in entries:
        possible = [topics[entry.version]] if entry.version in topics else list(topics.values())
        for share in entry.shares:
            topic, *others = {of[part.problem] for of in possible for part in share.parts}
            if others:
                mixed.add(share.place)
            else:
                earned[topic] += share.score
                available[topic] += share.points
                students[topic].add(entry.student)
    rates = [Rate(t, len(students[t]), earned[t], most) for t, most in available.items() if most]
    return rates, mixed
