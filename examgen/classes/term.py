"""Joins the gradebooks of a term's assessments."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from statistics import median_low
from typing import NamedTuple

from examgen.classes.gradebook import STANDINGS, Gradebook, Standing, StudentRow
from examgen.classes.gradebook_files import GRADE_HEADS, NOTE, SECTION, joined
from examgen.classes.ids import IdIndex
from examgen.files.spreadsheets import Cell, csv_bytes, xlsx_bytes
from examgen.language import Lang, Text, listed
from examgen.ledger.facts import Person
from examgen.sheets.sheet import rounded_points

_NOTES: dict[Standing, Text] = {
    "missing": Text("No marks, counted as 0: {titles}.", "没有成绩，按 0 分计：{titles}。"),
    "conflict": Text(
        "Conflicting files, counted as 0: {titles}.", "提交冲突，暂按 0 分计：{titles}。"
    ),
    "provisional": Text("Provisional: {titles}.", "待复核：{titles}。"),
}
_REASON = Text("{title}: {why}", "{title}：{why}")
_DROPPED = Text("Dropped: {titles}.", "不计入：{titles}。")
_MAJOR = 3 - 1e-9  # times the median weight


class Assessment(NamedTuple):
    title: str
    book: Gradebook
    weight: float


class TermRow(NamedTuple):
    person: Person
    status: Standing
    totals: list[float | None]  # by assessment
    total: float | None
    notes: tuple[Text, ...]
    reasons: Mapping[int, Text] = {}  # by assessment, why there is no total


@dataclass
class Term:
    assessments: list[Assessment]
    out_of: float
    is_weighted: bool  # the total is a percentage, and no longer the sum of the points
    rows: list[TermRow]

    def table(self, lang: Lang) -> list[list[Cell]]:
        has_sections = any(row.person.section for row in self.rows)
        titles = [assessment.title for assessment in self.assessments]
        table: list[list[Cell]] = [
            [*GRADE_HEADS[lang].split(), *titles, *[SECTION[lang]] * has_sections, NOTE[lang]]
        ]
        for person, status, totals, total, notes, _ in self.rows:
            opening = person.id, person.name, STANDINGS[status][lang], total, self.out_of
            table.append([*opening, *totals, *[person.section] * has_sections, joined(notes, lang)])
        return table


SiteTable = Callable[[Term, str], list[list[Cell]]]


def _exams(assessments: Sequence[Assessment], has_weights: bool) -> set[int]:
    """The places of those that failing must not drop. Points differ by chance, but weights do not."""
    weights = [own.weight for own in assessments if own.weight] or [1]
    usual, most = median_low(weights), max(weights)
    least = min(_MAJOR * usual, most if has_weights and most > usual else math.inf)
    return {at for at, own in enumerate(assessments) if own.weight >= least}


def join(assessments: Sequence[Assessment], has_weights: bool, drop: int) -> Term:
    is_weighted, exams = has_weights or bool(drop), _exams(assessments, has_weights)
    people: dict[str, Person] = {}
    columns: list[dict[str, StudentRow]] = []
    for _, book, _ in assessments:
        # Where students put their ids to numbered copies, the spare copies are nobody.
        has_ids = not all(entry.is_copy for entry in book.entries)
        entries = [e for e in book.entries if not (has_ids and e.is_copy and e.total is None)]
        known, own = IdIndex(people), IdIndex(entry.student for entry in entries)
        columns.append({})
        for entry in entries:
            id = known.find(entry.student)
            # 0123 and 123 are one student only if this assessment does not have both.
            id = id if id and own.find(id) == entry.student else entry.student
            old = people.get(id, entry.person)
            people[id] = Person(
                id,
                old.name or entry.name,
                entry.person.section or old.section,
                {**old.accounts, **entry.person.accounts},
            )
            columns[-1][id] = entry
    out_of = 100 if is_weighted else rounded_points(sum(book.out_of for _, book, _ in assessments))
    rows = [
        _row(person, assessments, [column.get(id) for column in columns], out_of, drop, exams)
        for id, person in people.items()
    ]
    return Term(list(assessments), out_of, is_weighted, rows)


def _row(
    person: Person,
    assessments: Sequence[Assessment],
    entries: Sequence[StudentRow | None],
    out_of: float,
    drop: int,
    exams: set[int],
) -> TermRow:
    totals = [entry.total if entry else None for entry in entries]
    statuses = [entry.status if entry else "missing" for entry in entries]
    shares = [
        (total or 0) / (a.book.out_of or 1) for total, a in zip(totals, assessments, strict=True)
    ]
    excused = [at for at, entry in enumerate(entries) if entry and entry.reason == "excused"]
    places = [at for at, own in enumerate(assessments) if own.weight and at not in excused]
    minor = [at for at in places if at not in exams]
    dropped = sorted(minor, key=lambda at: (shares[at], -assessments[at].weight))[:drop]
    dropped = dropped[: len(places) - 1]
    kept = [at for at in places if at not in dropped]
    weight = sum(assessments[at].weight for at in kept) or 1
    total = out_of * sum(shares[at] * assessments[at].weight for at in kept) / weight
    groups = [(text, [at for at in kept if statuses[at] == s]) for s, text in _NOTES.items()]
    notes = tuple(
        text.format(titles=listed(assessments[at].title for at in sorted(group)))
        for text, group in [*groups, (_DROPPED, dropped)]
        if group
    )
    reasons = {at: e.notes[0] for at, e in enumerate(entries) if e and e.reason and e.notes}
    told = tuple(
        _REASON.format(title=assessments[at].title, why=why) for at, why in reasons.items()
    )
    if set(statuses) == {"missing"}:
        return TermRow(person, "missing", totals, None, told, reasons)
    is_open = any(statuses[at] in ("provisional", "conflict") for at in places)
    is_open |= any(entry.reason == "deferred" for entry in entries if entry)
    status: Standing = "provisional" if is_open else "final"
    return TermRow(person, status, totals, rounded_points(total), notes + told, reasons)


def term_file(
    term: Term, title: str, is_csv: bool, for_site: SiteTable | None, lang: Lang
) -> bytes:
    table = for_site(term, title) if for_site else term.table(lang)
    return csv_bytes(table) if is_csv else xlsx_bytes({Text("term", "学期成绩")[lang]: table})
