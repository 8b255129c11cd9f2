"""Chooses which questions a sheet asks."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import cycle, islice, product, zip_longest
from random import Random

from examgen.language import ExamgenError
from examgen.questions.bank import Bank
from examgen.questions.pools import Pool
from examgen.questions.problem import NO_DRAWINGS, USUAL_PARTS
from examgen.questions.topics import canonical
from examgen.sheets.sheet import MOST_PROBLEMS, too_many_problems
from examgen.sheets.slots import DEFAULT_LEVEL, Slot, with_streams

_PROBLEMS_A_POOL = 5


def plan_sheet(
    bank: Bank,
    names: Sequence[str],
    seed: str,
    n: int | None = None,
    level: int | None = None,
    minutes: int | None = None,
    notes_only: bool = False,
    drawings: bool = True,
) -> list[Slot]:
    """`n` problems, or as many as fill `minutes`, from these questions and topics or the course."""
    if n is not None and not 1 <= n <= MOST_PROBLEMS:
        raise too_many_problems()
    if n and minutes:
        raise ExamgenError(
            "Give either a number of problems or minutes.", "题数与时长只能指定一个。"
        )
    rng = Random(f"{seed}/plan")
    groups = [_stood_for(bank, name) for name in names]
    if notes_only:
        groups = [[id for id in group if not bank.is_beyond_notes(id)] for group in groups]
    if not any(groups):
        ids = _across_course(bank, rng)
    elif n or minutes:
        ids = _taking_turns(groups, rng)
    else:
        ids = (id for group in groups for id in group)
    # Only a question that is asked for by name may have parts for a person to mark.
    named = set(map(canonical, names))
    slots: Iterator[Slot] = (
        Slot(
            bank[id],
            bank[id].nearest_level(level or DEFAULT_LEVEL),
            parts=USUAL_PARTS if drawings and id in named else NO_DRAWINGS,
            is_optional=not n and id not in named,
        )
        for id in ids
    )
    if n or minutes or not names:
        slots = _while_items_last(slots, len(bank.ids) * _PROBLEMS_A_POOL)
    if minutes:
        plan = _filling(bank, slots, minutes)
    else:
        plan = list(islice(slots, n or (None if names else len(bank.course_topics))))
    if len(plan) > MOST_PROBLEMS:
        raise too_many_problems()
    if n and len(plan) < n:
        raise ExamgenError(
            "No item may come twice on a sheet, so the most problems that these can give is {n}.",
            "同一份试卷中的小题不能重复，现有的小题只够出 {n} 道题。",
            n=len(plan),
        )
    return with_streams(
        plan if names else sorted(plan, key=lambda s: bank.ids.index(s.question.id))
    )


def _stood_for(bank: Bank, name: str) -> list[str]:
    """A question; or those of a topic that are marked automatically, if it has any."""
    ids = bank.select([name])
    return [id for id in ids if bank.is_automatic(id)] or ids


def _taking_turns(groups: Sequence[list[str]], rng: Random) -> Iterator[str]:
    """The names take turns, and nothing comes twice before everything has come once."""
    decks = [rng.sample(ids, len(ids)) for ids in groups]
    return cycle([id for turn in zip_longest(*decks) for id in turn if id])


def _across_course(bank: Bank, rng: Random) -> Iterator[str]:
    """The topics take turns. Every fifth problem is on concepts, and the others are calculations."""
    decks, topics = {}, bank.course_topics
    for topic, is_pool in product(topics, (False, True)):
        core = [id for id in bank.ids_in(topic) if not bank.is_beyond_notes(id)]
        ids = [id for id in core if bank.is_pool(id) == is_pool] or core
        decks[topic, is_pool] = rng.sample(ids, len(ids))
    for number, topic in enumerate(cycle(rng.sample(topics, len(topics))), 1):
        deck = decks[topic, number % _PROBLEMS_A_POOL == 0]
        if id := next(filter(bank.is_automatic, deck), None):
            deck.append(deck.pop(deck.index(id)))
            yield id


def _while_items_last(slots: Iterator[Slot], patience: int) -> Iterator[Slot]:
    """Passes over a pool once the sheet has used it up."""
    used, passed_over = Counter[str](), 0
    while passed_over < patience:
        slot = next(slots)
        if isinstance(pool := slot.question, Pool):
            used[pool.id] += pool.sizes[slot.level]
            if used[pool.id] > max(pool.capacity, pool.sizes[slot.level]):
                passed_over += 1
                continue
        passed_over = 0
        yield slot


def _filling(bank: Bank, slots: Iterator[Slot], minutes: int) -> list[Slot]:
    plan: list[Slot] = []
    left, passed_over = minutes, 0
    for slot in slots:
        if passed_over >= len(bank.ids) or len(plan) > MOST_PROBLEMS:
            break
        takes = slot.question.minutes[slot.level]
        if takes <= left:
            plan.append(slot)
            left -= takes
        else:
            passed_over += 1
    if not plan:
        raise ExamgenError(
            "Every problem takes longer than {n} min. Allow more time, or choose a lower level.",
            "{n} 分钟不够做任何一道题，请延长时间或降低难度。",
            n=minutes,
        )
    return plan
