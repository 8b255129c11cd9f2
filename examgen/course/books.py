"""A course's gradebooks, and what they and its practice say about the class."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import msgspec

from examgen.classes.analysis import Rate, analyse
from examgen.classes.gradebook import Doubt, Gradebook, StudentRow, read_gradebook
from examgen.classes.report import report_files, topics_of
from examgen.classes.term import Assessment, Term, join
from examgen.course.site import Desk
from examgen.course.timetable import Timetable
from examgen.language import ExamgenError, Lang
from examgen.ledger.assignments import Assignment
from examgen.ledger.site import Weighting
from examgen.sheets.record import RecordedSheet

_SHEETS_COMPARED = 8


class Column(NamedTuple):
    """One assessment of the term."""

    id: int
    title: str
    book: Gradebook
    is_open: bool  # so a student with no mark may yet get one
    is_on_paper: bool


def book_of(desk: Desk, id: int, lang: Lang | None = None) -> Gradebook:
    """In the roster's order. Someone who has left the course stays only where they have marks."""
    book, students = read_gradebook(desk.work(id)), desk.ledger.students()
    rows = {entry.student: entry for entry in book.entries}
    book.entries = [rows.pop(s.id, StudentRow(s.person, "missing")) for s in students]
    book.entries += [entry for entry in rows.values() if entry.total is not None]
    book.lang = lang or book.lang
    return book


def columns(desk: Desk) -> list[Column]:
    """Whatever has opened, and the results from paper."""
    found = [
        Column(a.id, a.terms.title, book_of(desk, a.id), _is_open(desk, a), False)
        for a in desk.assignments.published()
        if desk.now >= a.terms.opens
    ]
    for id in desk.assignments.on_paper():
        found.append(Column(id, desk.work(id).settings.title, book_of(desk, id), False, True))
    return found


def _is_open(desk: Desk, assignment: Assignment) -> bool:
    return assignment.released is None and desk.now < Timetable(assignment.terms).closes


def counted(found: Sequence[Column], weighting: Weighting) -> list[Column]:
    return [column for column in found if weighting.counts.get(column.id, not column.is_open)]


def term_of(found: Sequence[Column], weighting: Weighting) -> Term:
    if not (chosen := counted(found, weighting)):
        raise ExamgenError("Tick what is to count.", "请勾选要计入的各项成绩。")
    weights, drop = [weighting.weights.get(column.id) for column in chosen], weighting.drop
    is_weighted = any(weight is not None for weight in weights)
    if is_weighted and (None in weights or not any(weights)):
        raise ExamgenError(
            "Give a weight for everything that is ticked, or for nothing.",
            "请为勾选的各项都填写权重，或都不填。",
        )
    if not 0 <= drop < (sum(map(bool, weights)) or len(chosen)):
        raise ExamgenError(
            "Dropping must leave at least one mark.", "去掉最低分之后至少应剩一次成绩。"
        )
    assessments = [
        Assessment(column.title, column.book, column.book.out_of if weight is None else weight)
        for column, weight in zip(chosen, weights, strict=True)
    ]
    return join(assessments, is_weighted, drop)


def reviews_in(book: Gradebook) -> list[tuple[StudentRow, Doubt]]:
    """Answers that the marker has left to a person, but for the written ones."""
    labels = {part.label for part in book.parts}
    return [
        (entry, doubt)
        for entry in book.entries
        for doubt in entry.doubts
        if doubt.label in labels and doubt.label not in entry.essays
    ]


def report_of(desk: Desk, assignment: Assignment, lang: Lang) -> dict[str, str | bytes]:
    issued = list(desk.work(assignment.id).problems_by_owner().values())[:_SHEETS_COMPARED]
    record = desk.record(assignment)
    record.sheets = [
        RecordedSheet(sheet=code, problems=msgspec.Raw(stored.encode()), key=msgspec.Raw(b"{}"))
        for code, stored in issued
    ]
    book = book_of(desk, assignment.id, lang)
    if not _is_open(desk, assignment):
        book.entries = [e._replace(reason="absent") if e.has_no_marks else e for e in book.entries]
    return report_files(book, record, desk.site.bank)


class TopicStanding(NamedTuple):
    topic: str
    assigned: float | None  # the share of the points that was earned
    practised: float | None
    problems: int  # practised

    @property
    def weakest(self) -> float:
        return min(share for share in (self.assigned, self.practised) if share is not None)


def topic_standings(desk: Desk) -> list[TopicStanding]:
    """The weakest first."""
    assigned, practised = defaultdict[str, list[Rate]](list), defaultdict(list)
    for assignment in desk.assignments.published():
        topics = {"": topics_of(desk.sheet(assignment, "en").problems)}
        for rate in analyse(book_of(desk, assignment.id), topics).topics:
            assigned[rate.name].append(rate)
    for question, students, problems, share in desk.ledger.practice_by_question():
        if source := desk.site.bank.entries.get(question):
            practised[source.topic].append((students, problems, share))
    standings = []
    for topic in assigned.keys() | practised.keys():
        earned = sum(rate.earned for rate in assigned[topic])
        available = sum(rate.available for rate in assigned[topic])
        weight = sum(students for students, _, _ in practised[topic])
        known = sum(students * share for students, _, share in practised[topic])
        standings.append(
            TopicStanding(
                topic,
                earned / available if available else None,
                known / weight if weight else None,
                sum(problems for _, problems, _ in practised[topic]),
            )
        )
    return sorted(standings, key=lambda standing: (standing.weakest, standing.topic))
