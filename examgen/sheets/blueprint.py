"""Turns an exam's sections and problems into slots."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from random import Random
from typing import NamedTuple

from examgen.language import ExamgenError, Text, listed, speaking, suggestion
from examgen.questions.bank import Bank
from examgen.questions.items import TYPES
from examgen.questions.pools import Pool
from examgen.questions.problem import NO_DRAWINGS
from examgen.questions.question import CALCULATION, Question
from examgen.questions.topics import canonical
from examgen.sheets.exam_entries import EntryReader, find_item
from examgen.sheets.exam_file import Exam, ProblemEntry, SectionEntry, place_of
from examgen.sheets.outline import Outline, Section
from examgen.sheets.sheet import MOST_PROBLEMS, too_many_problems
from examgen.sheets.slots import DEFAULT_LEVEL, Slot, with_streams


class Blueprint(NamedTuple):
    slots: list[Slot]
    outline: Outline
    images: Mapping[str, bytes]


class Planner:
    def __init__(
        self,
        bank: Bank,
        find_image: Callable[[str], bytes],
        seed: str,
        level: int | None,
        versions: Sequence[str],
    ) -> None:
        self.bank, self.seed, self.level = bank, seed, level
        self.entries = EntryReader(bank, find_image, versions)
        self.used: set[str] = set()  # calculations
        self.drawn = Counter[str]()  # how many slots have been drawn for each type or topic

    def blueprint(self, exam: Exam, problems_first: bool) -> Blueprint:
        if sum(section.count or 0 for section in exam.section) > MOST_PROBLEMS:
            raise too_many_problems()  # before any is drawn
        self.used = {canonical(entry.question) for entry in exam.entries}
        groups: list[tuple[Section, list[Slot]]] = []
        for number, section in enumerate(exam.section, 1):
            with speaking(place := place_of("section", number)):
                slots = self._section(section, place)
            groups.append((Section(section.type, len(slots), section.title), slots))
        loose = self._problems(SectionEntry(problem=exam.problem), Text())
        runs = [(type, list(run)) for type, run in groupby(loose, key=_type_of)]
        sectioned = [(Section(type, len(run)), run) for type, run in runs]
        groups = sectioned + groups if problems_first else groups + sectioned
        slots = with_streams([slot for _, group in groups for slot in group])
        if len(slots) > MOST_PROBLEMS:
            raise too_many_problems()
        if exam.booklet and exam.layout != "formal":
            raise ExamgenError(
                '`booklet` needs layout = "formal".', '`booklet` 须与 layout = "formal" 一起使用。'
            )
        self.entries.keep_images(exam.header.instructions)
        spaces = {n: slot.space for n, slot in enumerate(slots, 1) if slot.space is not None}
        has_sections = exam.section or exam.layout == "formal"
        sections = [section for section, _ in groups if has_sections]
        return Blueprint(
            slots,
            Outline(exam.layout, exam.booklet, exam.header, sections, spaces),
            self.entries.images,
        )

    def _section(self, section: SectionEntry, place: Text) -> list[Slot]:
        if section.type not in TYPES and (section.type or section.count or section.items):
            raise ExamgenError(
                "its `type` must be one of {known}.{near}",
                "type 应为以下之一：{known}。{near}",
                known=listed(TYPES),
                near=suggestion(section.type, TYPES),
            )
        slots = [
            self._in_section(self.entries.item_slot(*find_item(self.bank, name)), section, place)
            for name in section.items
        ]
        slots += self._problems(section, place + Text(", ", ""))
        if not section.count and not slots:
            raise ExamgenError(
                "it is empty. Give a `count`, or write its problems under [[section.problem]].",
                "其中没有题目。请给出题数（count），或把题目写在 [[section.problem]] 之下。",
            )
        if (missing := (section.count or len(slots)) - len(slots)) < 0:
            raise ExamgenError(
                "it lists {n} problems, which is more than its `count`.",
                "其中列出了 {n} 道题，多于 count。",
                n=len(slots),
            )
        if missing:
            drawn = sorted(
                self._drawn(section, missing), key=lambda s: self.bank.ids.index(s.question.id)
            )
            slots += [self._in_section(slot, section, place) for slot in drawn]
        elif section.topics or section.without:
            raise ExamgenError(
                "`topics` and `without` are for problems that are drawn. Give a larger `count`.",
                "topics 和 without 只用于随机抽取的题目，请给出更大的 count。",
            )
        return slots

    def _in_section(self, slot: Slot, section: SectionEntry, place: Text) -> Slot:
        type = _type_of(slot)
        is_own_prose = slot.question.is_own and type == "short-answer"
        if section.type not in ("", type) and not is_own_prose:
            raise ExamgenError(
                "{id} is not of the type {type}. Put it in another section.",
                "{id} 不是 {type} 类型的题目，请放到其他大题中。",
                id=" ".join(slot.fixed_for("").items) or slot.question.id,
                type=section.type,
            )
        usual = TYPES[type].points if type and slot.type else 0
        return replace(
            slot,
            points=slot.points or section.points or usual or None,
            redraw=slot.redraw + section.redraw,
            space=section.space if slot.space is None else slot.space,
            place=place,
        )

    def _problems(self, section: SectionEntry, within: Text) -> list[Slot]:
        slots = []
        for number, entry in enumerate(section.problem, 1):
            with speaking(place := place_of("problem", number)):
                for slot in self._slots_of(entry, section):
                    slots.append(
                        self._in_section(replace(slot, space=entry.space), section, within + place)
                    )
        return slots

    def _slots_of(self, entry: ProblemEntry, section: SectionEntry) -> list[Slot]:
        level = entry.level or section.level or self.level
        if entry.text or entry.question:
            return self.entries.slots(entry, section.type, level, self._stream)
        if not entry.topic:
            raise ExamgenError(
                "give either a question or a topic, or else its own text.",
                "question、topic 与 text 应给出且只给出一个。",
            )
        if section.type in ("", CALCULATION):
            question = self._calculation(self.bank.topic(entry.topic), entry.level, section.type)
        else:
            question = self._pools(section.type, [self.bank.topic(entry.topic)])[0]
        return self.entries.slots(entry, section.type, level, self._stream, question)

    def _stream(self, name: str) -> str:
        self.drawn[name] += 1
        return f"{name}/{self.drawn[name]}"

    def _drawn(self, section: SectionEntry, count: int) -> Iterator[Slot]:
        """The topics take turns, in an order of the section's own."""
        named = [section.topics] if isinstance(section.topics, str) else section.topics
        topics = list(dict.fromkeys(map(self.bank.topic, named))) or self.bank.course_topics
        stream, level = self._stream(f"section/{section.type}"), section.level or self.level
        topics = sorted(topics, key=lambda topic: self._luck(stream, topic))
        if section.type == CALCULATION:
            self.used |= {self.bank.find(id) for id in section.without}
            for _ in range(count):
                yield self._another_calculation(topics, section.level, level)
            return
        pools = self._pools(section.type, topics)
        without = frozenset(
            n.name for name in section.without for n in [find_item(self.bank, name)[1]]
        )
        for turn in range(count):
            first, *others = pools[turn % len(pools) :] + pools[: turn % len(pools)]
            wanted = level or DEFAULT_LEVEL
            yield Slot(
                first, wanted, section.type, tuple(others), f"{stream}/{turn}", without=without
            )

    def _luck(self, *names: str) -> float:
        """A rank that does not depend on what else there is to rank."""
        return Random("/".join([self.seed, *names])).random()

    def _pools(self, type: str, topics: Sequence[str]) -> list[Question]:
        ids = [id for topic in topics for id in self.bank.ids_in(topic) if self.bank.is_pool(id)]
        pools = [
            pool for id in ids if isinstance(pool := self.bank[id], Pool) and type in pool.types
        ]
        if not pools:
            raise ExamgenError(
                "there is no {type} item on {topics}.",
                "{topics} 中没有 {type} 类型的小题。",
                type=type,
                topics=listed(topics),
            )
        return list(pools)

    def _another_calculation(
        self, topics: list[str], needed: int | None, level: int | None
    ) -> Slot:
        """From the topic that the paper has least of."""
        left = {
            topic: [id in self.used for id in self.bank.ids_in(topic) if not self.bank.is_pool(id)]
            for topic in topics
        }
        if not (usable := [topic for topic in topics if left[topic]]):
            raise ExamgenError(
                "there is no calculation on {t}.", "{t} 中没有计算题。", t=listed(topics)
            )
        topic = min(usable, key=lambda topic: (all(left[topic]), sum(left[topic])))
        question = self._calculation(topic, needed, CALCULATION)
        return Slot(question, question.nearest_level(level or DEFAULT_LEVEL), parts=NO_DRAWINGS)

    def _calculation(self, topic: str, level: int | None, type: str) -> Question:
        """One that the paper does not have already, if there is one."""
        ids = sorted(self.bank.ids_in(topic), key=lambda id: self._luck("calculation", id))
        id = min(
            ids,
            key=lambda id: (
                self.bank.is_pool(id) and (type == CALCULATION or not self.bank.is_automatic(id)),
                id in self.used,
                self.bank.is_pool(id),
                self.bank.is_beyond_notes(id),
                bool(level and level not in self.bank[id].levels),
            ),
        )
        self.used.add(id)
        return self.bank[id]


def _type_of(slot: Slot) -> str:
    if isinstance(slot.question, Pool) and not slot.type:
        return min(slot.question.types) if len(slot.question.types) == 1 else ""
    return slot.type or CALCULATION
