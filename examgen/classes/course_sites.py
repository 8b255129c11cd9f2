"""A term's marks as the tables that Canvas and Moodle import."""

import re
from typing import NamedTuple

from examgen.classes.term import SiteTable, Term
from examgen.files.spreadsheets import Cell
from examgen.ledger.facts import Person
from examgen.sheets.sheet import plain_number

_OUR_OPENING = re.compile(
    rb"\xef\xbb\xbf(Student,ID,.*\nPoints Possible,|((ID number|Email address|Username),)+Full name,)"
)
_MOODLES_MOST = 100  # it refuses the whole file for a higher grade


class _Column(NamedTuple):
    title: str
    out_of: float
    totals: list[float | None]


def _columns(term: Term, title: str) -> list[_Column]:
    """A site adds up its own columns, so it gets the assessments or their total, never both."""
    if term.is_weighted:
        return [_Column(title, term.out_of, [row.total for row in term.rows])]
    return [
        _Column(assessment.title, assessment.book.out_of, [row.totals[at] for row in term.rows])
        for at, assessment in enumerate(term.assessments)
    ]


def _registrars_id(person: Person) -> str:
    """Nothing, where the roster had no such id and another column stood in for it."""
    stand_ins = (person.accounts.get(role) for role in ("canvas_id", "email"))
    return "" if person.id in stand_ins else person.id


def canvas_table(term: Term, title: str) -> list[list[Cell]]:
    """Canvas needs these five columns in this order. It tries ID, its own number, before the rest."""
    columns = _columns(term, title)
    table: list[list[Cell]] = [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", *(c.title for c in columns)],
        ["Points Possible", "", "", "", "", *(column.out_of for column in columns)],
    ]
    for at, row in enumerate(term.rows):
        person, accounts = row.person, row.person.accounts
        login = accounts.get("login") or accounts.get("email", "")
        who = (
            person.name,
            accounts.get("canvas_id", ""),
            _registrars_id(person),
            login,
            person.section,
        )
        table.append([*who, *(column.totals[at] for column in columns)])
    return table


def moodle_table(term: Term, title: str) -> list[list[Cell]]:
    people = [row.person for row in term.rows]
    naming = {
        "ID number": [_registrars_id(person) for person in people],
        "Email address": [person.accounts.get("email", "") for person in people],
        "Username": [person.accounts.get("login", "") for person in people],
    }
    # Moodle gives a row with a blank id to the student of the row before.
    table: dict[str, list[Cell]] = {head: [*ids] for head, ids in naming.items() if all(ids)}
    table = table or {"ID number": [person.id for person in people]}
    table["Full name"] = [person.name for person in people]
    for heading, out_of, totals in _columns(term, title):
        scale = min(1, _MOODLES_MOST / (out_of or 1))
        # In a new grade item it takes an empty cell for a grade, and only a dash for none.
        cells: list[Cell] = [
            "-" if t is None else plain_number(round(t * scale, 2)) for t in totals
        ]
        table[heading + " (%)" * (scale < 1)] = cells
    return [[*table], *map(list, zip(*table.values(), strict=True))]


def is_for_a_site(data: bytes) -> bool:
    """Whether this is one of these tables, and not a site's own export with the same headings."""
    return bool(_OUR_OPENING.match(data))


SITES: dict[str, SiteTable] = {
    "canvas": canvas_table,
    "moodle": moodle_table,
}
