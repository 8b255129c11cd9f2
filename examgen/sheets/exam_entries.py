"""Turns one problem of exam.toml into slots: a calculation, a pool's items, or the instructor's text."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import replace

from examgen.language import ExamgenError, Text, listed, speaking, suggestion
from examgen.questions.bank import Bank
from examgen.questions.dealing import Listed
from examgen.questions.images import IMAGE
from examgen.questions.itemised import OwnGiven, OwnItem
from examgen.questions.own_givens import read_givens
from examgen.questions.pools import Pool
from examgen.questions.problem import PartChoice
from examgen.questions.question import CALCULATION, Question
from examgen.questions.topics import OWN_TOPIC, canonical
from examgen.sheets.exam_file import Content, ProblemEntry
from examgen.sheets.own_items import own_item, texts_of
from examgen.sheets.slots import DEFAULT_LEVEL, Fixed, Slot

_OWN = ("text", "options", "answer", "rubric")
_COMMON = ("level", "points", "versions")


def find_item(bank: Bank, name: str, pool: Pool | None = None) -> tuple[Pool, Listed]:
    """`name` is pool/id, or the id alone where that is enough."""
    pool_id, _, id = name.strip().lower().rpartition("/")
    ids = [pool_id] if pool_id else [pool.id] if pool else filter(bank.is_pool, bank.ids)
    pools = [found for id in ids if isinstance(found := bank[id], Pool)]
    holding = [pool for pool in pools if any(item.id == id for item in pool.live)]
    if len(holding) == 1 and pool in (None, holding[0]):
        return holding[0], Listed(holding[0].id, holding[0].items[id])
    known = [f"{pool.id}/{item.id}" for pool in holding or pools for item in pool.live]
    raise ExamgenError(
        "“{name}” does not name one item here.{near} `examgen list POOL` shows a pool's items.",
        "“{name}”不能唯一确定此处的一道小题。{near}可用 `examgen list 题组名` 查看其中的小题。",
        name=name,
        near=suggestion(id, known),
    )


def _refuse_others(content: Content, usable: Sequence[str], what: Text) -> None:
    blank = type(content)()
    for name in content.__struct_fields__:
        if name not in (*usable, "space") and getattr(content, name) != getattr(blank, name):
            raise ExamgenError(
                "`{name}` has no use in {what}.", "{what}不能使用 `{name}`。", name=name, what=what
            )


def _summed(points: float | None, marks: Sequence[float], what: str) -> float | None:
    if points and marks and abs(points - sum(marks)) > 1e-9:
        raise ExamgenError(
            "the points in `{what}` add up to {sum:g}, but `points` is {points:g}.",
            "`{what}` 中的分值合计 {sum:g} 分，与 points 的 {points:g} 分不符。",
            what=what,
            sum=sum(marks),
            points=points,
        )
    return points or sum(marks) or None


class EntryReader:
    def __init__(
        self, bank: Bank, find_image: Callable[[str], bytes], versions: Sequence[str]
    ) -> None:
        self.bank, self.find_image = bank, find_image
        self.versions = {name.casefold(): name for name in versions}
        self.images: dict[str, bytes] = {}
        self.own = OwnItem(self.images)

    def keep_images(self, text: str) -> None:
        for image in IMAGE.finditer(text):
            self.images[image[2]] = self.find_image(image[2])

    def slots(
        self,
        entry: ProblemEntry,
        section_type: str,
        level: int | None,
        stream: Callable[[str], str],
        drawn: Question | None = None,
    ) -> list[Slot]:
        """`drawn` is the question that was drawn for the entry's topic."""
        if entry.text and not entry.question:
            return [self._own(entry, section_type)]
        if entry.question and entry.topic:
            raise ExamgenError(
                "give either a question or a topic.", "question 与 topic 应给出且只给出一个。"
            )
        if drawn:
            usable = ("topic", "level", "points", "redraw", "drawing", "without")
            _refuse_others(entry, usable, Text("a problem drawn from a topic", "按主题抽取的题目"))
        question = drawn or self.bank[entry.question]
        if isinstance(question, Pool):
            return self._from_pool(entry, question, section_type, level or DEFAULT_LEVEL, stream)
        return [self._calculation(entry, question, level, is_drawn=bool(drawn))]

    def _by_version(self, entry: ProblemEntry) -> Mapping[str, Content]:
        """What is written for a version that is not being made is left for when it is."""
        unknown = [name for name in entry.versions if name.casefold() not in self.versions]
        if unknown and len(self.versions) > 1:
            raise ExamgenError(
                "`versions.{name}` is not among --versions {known}.",
                "`versions.{name}` 不在 --versions {known} 之中。",
                name=unknown[0],
                known=listed(self.versions.values()),
            )
        made = {self.versions.get(name.casefold()): own for name, own in entry.versions.items()}
        return {"": entry, **{name: own for name, own in made.items() if name}}

    def _own(self, entry: ProblemEntry, section_type: str) -> Slot:
        what = Text("a problem with its own text", "自编题")
        _refuse_others(entry, (*_OWN, "topic", "title", "points", "versions"), what)
        topic, fixed = self.bank.topic(entry.topic) if entry.topic else OWN_TOPIC, {}
        item = own_item(entry, section_type)
        for version, content in self._by_version(entry).items():
            if version:
                _refuse_others(content, _OWN, what)
            with speaking(f"versions.{version}") if version else nullcontext():
                own = own_item(content, section_type or str(item.type))
            for text in texts_of(own):
                self.keep_images(text)
            fixed[version] = Fixed(OwnGiven(own, topic, entry.title))
        points = _summed(entry.points, [line.points for line in entry.rubric], "rubric")
        return Slot(
            self.own,
            DEFAULT_LEVEL,
            str(item.type),
            fixed=fixed,
            points=points,
            marks={item.id: points} if points and entry.rubric else {},
        )

    def item_slot(self, pool: Pool, listed: Listed) -> Slot:
        fixed = {"": Fixed(items=(listed.item.id,))}
        return Slot(pool, DEFAULT_LEVEL, str(listed.item.type), stream=listed.item.id, fixed=fixed)

    def _from_pool(
        self, entry: ProblemEntry, pool: Pool, type: str, level: int, stream: Callable[[str], str]
    ) -> list[Slot]:
        """In a section of one type each item is a problem; elsewhere they are the parts of one."""
        what = Text("a problem from a pool of items", "取自题组的题目")
        _refuse_others(
            entry, (*_COMMON, "question", "topic", "items", "parts", "redraw", "without"), what
        )

        def ids(names: Sequence[str]) -> tuple[str, ...]:
            return tuple(find_item(self.bank, name, pool)[1].item.id for name in names)

        chosen = ids([*entry.items, *entry.parts])
        fixed = {"": Fixed(items=chosen)} if chosen else {}
        for version, content in list(self._by_version(entry).items())[1:]:
            _refuse_others(content, ("items",), what)
            fixed[version] = Fixed(items=ids(content.items))
            if [pool.items[id].type for id in fixed[version].items] != [
                pool.items[id].type for id in chosen
            ]:
                raise ExamgenError(
                    "`versions.{v}` needs as many items as `items` has, and of the same types.",
                    "`versions.{v}` 的小题数目和题型应与 items 一致。",
                    v=version,
                )
        marks = (
            dict(zip(chosen, entry.parts.values(), strict=False))
            if isinstance(entry.parts, dict)
            else {}
        )
        without = frozenset(f"{pool.id}/{id}" for id in ids(entry.without))
        slot = Slot(
            pool, level, redraw=entry.redraw, without=without, fixed=fixed, points=entry.points
        )
        if type in ("", CALCULATION):
            return [
                replace(
                    slot, points=_summed(entry.points, list(marks.values()), "parts"), marks=marks
                )
            ]
        if not chosen:
            return [replace(slot, type=type, stream=stream(f"{pool.id}/{type}"))]
        return [
            replace(
                self.item_slot(pool, Listed(pool.id, pool.items[id])),
                fixed={version: Fixed(items=(own.items[at],)) for version, own in fixed.items()},
                points=marks.get(id, entry.points),
            )
            for at, id in enumerate(chosen)
        ]

    def _calculation(
        self, entry: ProblemEntry, question: Question, level: int | None, is_drawn: bool
    ) -> Slot:
        what = Text("a calculation from the bank", "题库中的计算题")
        _refuse_others(
            entry, (*_COMMON, "question", "topic", "given", "parts", "drawing", "redraw"), what
        )
        steps = [_step_named(question, name) for name in entry.parts]
        if len(set(steps)) < len(steps):
            raise ExamgenError("`parts` names a step twice.", "parts 中有重复的步骤。")
        if entry.drawing and not any(step.by_hand for step in question.steps.values()):
            raise ExamgenError("{id} has no drawing.", "{id} 没有作图题。", id=question.id)
        if entry.given and entry.redraw:
            raise ExamgenError(
                "`redraw` has no use beside `given`.", "给出 given 时不能使用 redraw。"
            )
        fixed = {}
        for version, content in self._by_version(entry).items():
            if version:
                _refuse_others(content, ("given",), what)
            with speaking(f"versions.{version}.given" if version else "given"):
                given = read_givens(question, content.given).checked() if content.given else None
            fixed[version] = Fixed(given)
        marks = (
            dict(zip(steps, entry.parts.values(), strict=True))
            if isinstance(entry.parts, dict)
            else {}
        )
        return Slot(
            question,
            question.nearest_level(level) if level else _level_asking(question, steps),
            redraw=entry.redraw,
            fixed=fixed,
            parts=PartChoice(tuple(steps), bool(entry.drawing) if is_drawn else entry.drawing),
            points=_summed(entry.points, list(marks.values()), "parts"),
            marks=marks,
        )


def _step_named(question: Question, name: str) -> str:
    known = {canonical(step.name): step.name for step in question.steps.values() if step.kind}
    if canonical(name) not in known:
        raise ExamgenError(
            "{id} has no part “{name}”. Its parts are {known}.",
            "{id} 没有“{name}”这一问，可选的有 {known}。",
            id=question.id,
            name=name,
            known=listed(known.values()),
        )
    return known[canonical(name)]


def _level_asking(question: Question, steps: Sequence[str]) -> int:
    """The level that asks most of these steps, and is otherwise nearest the default."""
    return min(
        question.levels,
        key=lambda level: (
            sum(level not in question.steps[name].levels for name in steps),
            abs(level - DEFAULT_LEVEL),
        ),
    )
