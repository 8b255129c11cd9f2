"""A class's marks, as a query of its ledger."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from examgen.answers.kinds.written import FOR_A_PERSON
from examgen.classes.absences import Reason, note_for, reason_of
from examgen.classes.copying import OtherKeys
from examgen.classes.counting import Count, count
from examgen.classes.feedback import page_of
from examgen.classes.unmarked import essays_in, quoted, where_to_enter
from examgen.grading.places import full_name, names, places_of, short_name
from examgen.grading.tally import Share, decisions_for, tally, tally_of
from examgen.language import Lang, Text, listed
from examgen.ledger.coursework import Coursework
from examgen.ledger.facts import (
    ABSENT,
    FILE,
    HAND,
    NO_COLUMN,
    SAT,
    STUDENT,
    TOTAL,
    Decision,
    Handed,
    Marking,
    Person,
    Worth,
    canonical_id,
    storable,
)

Standing = Literal["final", "provisional", "missing", "conflict"]

STANDINGS: dict[Standing, Text] = {
    "final": Text("final", "已评定"),
    "provisional": Text("provisional", "待复核"),
    "missing": Text("missing", "未提交"),
    "conflict": Text("conflict", "提交冲突"),
}
_IN_CONFLICT = Text(
    "conflicts with another submission from {id}, so neither is graded. To choose one, grade that "
    "file alone into the same folder.",
    "与 {id} 的另一份提交内容不同，均未评分。以哪一份为准，就把该文件单独再评一次（--out 不变）。",
)
_PASSED_OVER = Text("another file from {id} counts instead.", "以 {id} 的另一份文件为准。")
_SHARED_COPY = Text(
    "Copy {copy} was also handed in by {others}. Set the total to settle this.",
    "{others} 也提交了第 {copy} 份试卷。核实后请在改分表中填写总分。",
)
_OTHER_VERSION = Text("Marked on version {v}, which they sat.", "按其实际所答的 {v} 卷评分。")
_VERSION = Text("Version {v}.", "{v} 卷。")
_COPY = Text("Copy {copy}.", "第 {copy} 份试卷。")
_REMOVED = Text("the work of {id} is void, by an override.", "{id} 的作答已在改分表中作废。")
_OUTDATED = Text(
    "This override was made for an earlier file. Delete its row, or change its reason to keep it.",
    "这条改分记录针对的是之前的文件。请删除该行；如需保留，请修改其理由。",
)
_OVERRIDDEN = Text("Overridden: {parts}.", "教师改分：{parts}。")
_NO_MARKS = Text("No marks yet.", "未登分。")
_UNMARKED = Text("Not marked yet. ", "尚未评阅。")
_IN_FULL = Text(" {page} has the whole answer and the rubric.", "完整作答和评分标准见 {page}。")
_TOO_LOW = Text(
    "The hand mark of {value} is for all of {place}, whose typed answers already earn {typed}. If it "
    "is for a written part, move it to that part's column. To confirm it, add the override {row}.",
    "人工评分 {value} 分是{place}的整体得分，而录入的答案已得 {typed} 分。若这只是主观题的得分，"
    "请移到该小题一列；若确认无误，请在改分表中添加一行：{row}。",
)
_WAITING = Text("Not marked yet: {places}.", "尚未评阅：{places}。")
_BURIED = Text(
    "This override is not applied: {place} lies within a hand mark that does not say what it "
    "earned. Override that whole mark, or correct the grid and delete the row.",
    "这条改分记录未生效：{place}包含在整体登记的分数中，原得分不详。请对该整体分数改分，或改正登分表并删除此记录。",
)


class Doubt(NamedTuple):
    """An entry of the review list."""

    label: str
    typed: str
    why: Text


class StudentRow(NamedTuple):
    person: Person
    status: Standing
    total: float | None = None  # None for someone who has no marks, which is not 0
    scores: list[float | None] | None = None  # by part; None for one with no mark of its own
    subtotals: list[float | None] | None = None
    doubts: tuple[Doubt, ...] = ()
    notes: tuple[Text, ...] = ()
    marking: Marking | None = None
    is_copy: bool = False  # a numbered copy that nobody has put an id to
    sections: list[float | None] | None = None
    shares: tuple[Share, ...] = ()
    is_unfinished: bool = False  # some of it is not marked yet, so the total says little
    version: str = ""  # the one that was sat, or else the one that was set
    # Why a student is missing, if anybody has said.
    reason: Reason = ""
    essays: tuple[str, ...] = ()  # the written parts of typed work that wait for a marker

    @property
    def has_no_marks(self) -> bool:
        return self.status == "missing" and not self.reason

    @property
    def student(self) -> str:
        return self.person.id

    @property
    def name(self) -> str:
        return self.person.name


@dataclass
class Gradebook:
    lang: Lang
    parts: list[Worth]
    out_of: float
    entries: list[StudentRow]
    skipped: list[tuple[Text, Text]]
    is_from_grid: bool = False
    told: Collection[str] = ()  # the skipped files that an earlier run passed over already

    def having(self, status: Standing) -> list[StudentRow]:
        return [entry for entry in self.entries if entry.status == status]


class Register:
    """Who is in a class, and for each which submission counts and what has been decided."""

    def __init__(self, work: Coursework) -> None:
        self.settings, self.people, self.sheets = work.settings, work.people(), work.sheets()
        self.sheet_by_code = {sheet.code: sheet for sheet in self.sheets}
        self.own_sheet = {sheet.owner: sheet for sheet in self.sheets if sheet.owner}
        self.work, submissions = work, work.submissions()
        # With no roster to say otherwise, 123 is 00123 without its zeros.
        typed = sorted(self.people.keys() - self.own_sheet.keys(), key=len)
        longest = {canonical_id(id).lstrip("0"): id for id in typed}
        self.full_id = {id: longest[canonical_id(id).lstrip("0")] for id in typed}
        self._decisions: dict[str, list[Decision]] = defaultdict(list)
        for decision in work.decisions():
            id = self.full_id.get(decision.student, decision.student)
            self._decisions[id].append(decision._replace(student=id))
        handed: dict[str, list[Handed]] = defaultdict(list)
        self.removed: list[Handed] = []
        for submission in submissions:
            id = self.full_id.get(submission.student, submission.student)
            (self.removed if STUDENT in self.decided(id) else handed[id]).append(submission)
        self.counts = {id: count(own, self.decided(id).get(FILE)) for id, own in handed.items()}
        self._forget_other_tables(handed)
        self._gather_papers()
        self.is_from_grid = bool(self.on_paper or self.absent)
        self.sitters: dict[str, list[str]] = defaultdict(list)
        for id, own in sorted(handed.items()):
            counted = self.counts[id].counted
            for code in {counted.sheet} if counted else {submission.sheet for submission in own}:
                self.sitters[code].append(id)
        for id in self.on_paper:
            if id not in handed:
                self.sitters[self.sheet_sat(id)].append(id)

    def _forget_other_tables(self, handed: dict[str, list[Handed]]) -> None:
        """A column that a table lacks holds back only the answers that came in that table."""
        for id, own in handed.items():
            if (counted := self.counts[id].counted) and id in self._decisions:
                files = {storable(h.source.file) for h in own if h.digest == counted.digest}
                self._decisions[id] = [
                    d
                    for d in self._decisions[id]
                    if (d.action, d.value) != ("await", NO_COLUMN) or d.source in files
                ]

    def _gather_papers(self) -> None:
        self.on_paper: dict[
            str, str
        ] = {}  # who has hand marks, and on which sheet if that is known
        self.absent: list[str] = []
        self.set_aside: list[str] = []
        for id, own in list(self._decisions.items()):
            decided = {decision.target: decision for decision in own}
            if STUDENT in decided:
                self.set_aside.append(id)
                self._decisions[id] = [d for d in own if not d.target.startswith(HAND)]
            elif SAT in decided:
                self.on_paper[id] = decided[SAT].value
            elif ABSENT in decided:
                self.absent.append(id)

    def sheet_sat(self, student: str) -> str:
        """The code of the sheet of a student who has no submission; empty if nobody has said."""
        own = self.own_sheet.get(student)
        return self.on_paper.get(student) or (own.code if own else "")

    def decided(self, student: str) -> dict[str, Decision]:
        return decisions_for(student, [*self._decisions[""], *self._decisions[student]])

    def has_own_marks(self, student: str) -> bool:
        return any(d.action in ("score", "reading", "mark") for d in self._decisions[student])

    def outdated(self, student: str) -> Iterator[str]:
        """The targets of overrides that were made for other answers than those that now count."""
        counted = self.counts[student].counted
        for decision in self._decisions[student]:
            if decision.action in ("score", "reading") and counted and counted.digest:
                now, _ = self.work.answers(counted.id)
                target, then = decision.target, self.work.answers_when(decision)
                labels = [p.label for p in self.settings.parts if target in places_of(p)]
                if then and all(any(old.get(at) != now.get(at) for at in labels) for old in then):
                    yield target

    def students(self) -> list[str]:
        """In the roster's order. Whoever put an id to a numbered copy takes its place."""
        ordered = []
        # Scripts that name no copy may be any of them, so none can be called missing.
        sheets = (
            self.sheet_by_code.get(c) for id, c in self.on_paper.items() if id not in self.own_sheet
        )
        are_loose = any(sheet is None or sheet.version for sheet in sheets)
        for sheet in self.sheets:
            sitters = [] if self.settings.rostered else self.sitters[sheet.code]
            stays = sheet.owner and (not (sitters or are_loose) or self.has_own_marks(sheet.owner))
            ordered += [sheet.owner] * bool(stays) + sitters
        return list(dict.fromkeys([*ordered, *self.sitters[""], *self.absent]))


def read_gradebook(work: Coursework) -> Gradebook:
    return gradebook_of(Register(work), work.markings())


def gradebook_of(register: Register, markings: Mapping[str, Marking]) -> Gradebook:
    """`markings` are the ledger's latest."""
    work, parts = register.work, register.settings.parts
    keys = OtherKeys(work, register.sheets, markings.values())
    entries = [_row(register, id, markings.get(id), keys) for id in register.students()]
    skipped = [(source.text, why) for source, why in work.refusals()]
    for id, counted in register.counts.items():
        why = (_PASSED_OVER if counted.counted else _IN_CONFLICT).format(id=id)
        skipped += [(handed.source.text, why) for handed in counted.others]
    skipped += [(h.source.text, _REMOVED.format(id=h.student)) for h in register.removed]
    out_of = tally(parts, {}, register.decided("")).out_of
    skipped.sort(key=lambda pair: (pair[0].en, pair[1].en))
    settled = (c for c in register.counts.values() if c.is_old_news(work.now))
    told = {handed.source.en for counted in settled for handed in counted.others}
    lang = register.settings.lang
    return Gradebook(lang, parts, out_of, entries, skipped, register.is_from_grid, told)


def _row(register: Register, id: str, marking: Marking | None, keys: OtherKeys) -> StudentRow:
    person, decided, parts = register.people[id], register.decided(id), register.settings.parts
    counted = register.counts.get(id, Count(None, [], Text()))
    submission = counted.counted.id if counted.counted else None
    marking = marking if marking and marking.submission == submission else None
    is_conflict = id in register.counts and not (submission and marking and marking.marks)
    is_copy = not register.settings.rostered and id in register.own_sheet
    has_total = TOTAL in decided and decided[TOTAL].student
    if (is_conflict and not has_total) or not (submission or register.has_own_marks(id)):
        status: Standing = "conflict" if is_conflict else "missing"
        version = register.own_sheet[id].version if id in register.own_sheet else ""
        row = StudentRow(person, status, notes=(counted.note,), is_copy=is_copy, version=version)
        return row if is_conflict else _with_reason(register, row, decided.get(ABSENT))
    marks = marking.marks if marking else []
    added = tally_of(parts, marks, decided, bool(submission))
    # A reading cannot apply to marks that came with no answers.
    applied = ("score",) if counted.counted and not counted.counted.digest else ("score", "reading")
    own = [p.label for p in parts if p.label in decided and decided[p.label].action in applied]
    own = [label for label in own if label not in added.buried]
    notes = [counted.note, *added.adjustments, *[_OVERRIDDEN.format(parts=listed(own))] * bool(own)]
    notes += [note_for(decided[ABSENT].value)] if ABSENT in decided else []
    doubts, lang, is_on_paper = [], register.settings.lang, id in register.on_paper
    sheet = register.sheet_by_code.get(
        marking.sheet if marking and submission else register.sheet_sat(id)
    )
    if marking and sheet and (submission or is_on_paper):
        if not register.settings.rostered and sheet.owner != id and (sheet.version or sheet.owner):
            notes.append(
                (_VERSION if sheet.version else _COPY).format(v=sheet.version, copy=sheet.owner)
            )
        elif sheet.owner and sheet.version != register.own_sheet[id].version:
            notes.append(_OTHER_VERSION.format(v=sheet.version))
        doubts = [d for d in _doubts(register, id, marking, keys) if d.label not in added.settled]
        doubts = [doubt for doubt in doubts if doubt.label != TOTAL or not has_total]
    if marking and submission:
        doubts += [Doubt(short_name(t)[lang], "", _OUTDATED) for t in register.outdated(id)]
    for target in added.buried:
        doubts.append(Doubt(short_name(target)[lang], "", _BURIED.format(place=full_name(target))))
    for place, (value, typed) in added.too_low.items():
        label = short_name(place)[lang]
        fields = {"value": value, "typed": typed, "row": f"{id},{label},{value}"}
        doubts.append(Doubt(label, "", _TOO_LOW.format(place=full_name(place), **fields)))
    essays = essays_in(added.unmarked, parts, marks) if submission else []
    if added.unmarked:
        why = _UNMARKED + where_to_enter([essay.label for essay in essays])
        why += _IN_FULL.format(page=page_of(id)) if essays else Text()
        doubts.append(Doubt(names(added.unmarked)[lang], quoted(essays)[lang], why))
        notes.append(_WAITING.format(places=names(added.unmarked)))
    is_itemised = submission or is_on_paper or not has_total
    return StudentRow(
        person,
        "provisional" if doubts else "final",
        added.total,
        added.scores if submission or own or is_on_paper else None,
        added.subtotals if is_itemised else None,
        tuple(doubts),
        tuple(notes),
        marking,
        is_copy,
        added.sections if is_itemised else None,
        tuple(added.shares) if is_itemised else (),
        bool(added.unmarked),
        sheet.version if sheet else "",
        essays=tuple(essay.label for essay in essays),
    )


def _with_reason(register: Register, row: StudentRow, absent: Decision | None) -> StudentRow:
    if absent:
        notes = (note_for(absent.value),)
        return row._replace(notes=notes, reason=reason_of(absent.value))
    if row.student in register.set_aside:
        return row._replace(reason="other")
    return row._replace(notes=(_NO_MARKS,)) if register.is_from_grid and not row.is_copy else row


def _doubts(register: Register, id: str, marking: Marking, keys: OtherKeys) -> Iterator[Doubt]:
    sheet = register.sheet_by_code[marking.sheet]
    found = [
        (m, Text(m.review_en, m.review_zh))
        for m in marking.marks
        if m.review_en not in ("", FOR_A_PERSON.en)
    ]
    decided = register.decided(id)
    copied = keys.copied(marking.marks, sheet.version or sheet.owner)
    found += [(mark, why) for mark, why in copied if mark.label not in decided]
    order = [part.label for part in register.settings.parts] if found else []
    for mark, why in sorted(found, key=lambda pair: order.index(pair[0].label)):
        yield Doubt(mark.label, mark.typed, why)
    is_own = sheet.owner and not sheet.version
    if others := [other for other in register.sitters[sheet.code] if other != id] if is_own else []:
        yield Doubt(TOTAL, "", _SHARED_COPY.format(copy=sheet.owner, others=listed(others[:5])))
