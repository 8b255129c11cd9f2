"""An assignment's paper, from the bank or an exam.toml, and each student's sheet of it."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import PurePosixPath
from urllib.parse import unquote

import msgspec

from examgen.classes.copying import key_prints
from examgen.classes.issuing import ROUNDS_TO_DIFFER, Drawer, Refused, Seat, fingerprints_of
from examgen.classes.models import exam_models, planned_models
from examgen.course.site import Desk, Site
from examgen.files.reading import MOST_BYTES, too_large
from examgen.language import ExamgenError, Lang, listed, speaking
from examgen.ledger.assignments import Assignment
from examgen.ledger.site import Account
from examgen.practice.withheld import items_in
from examgen.questions.bank import Bank
from examgen.questions.images import prepared_image
from examgen.sheets.plan import plan_sheet
from examgen.sheets.record import Record
from examgen.sheets.sheet import Sheet

Items = frozenset[str]  # as pool/id


def _blank_record(lang: Lang) -> Record:
    return Record(seed=secrets.token_hex(16), lang=lang, counts=True, rostered=True)


def _items_of(desk: Desk, assignment: Assignment) -> dict[str, str]:
    """The label of each item from a pool, by its name."""
    return {
        item.name: label
        for stored in desk.record(assignment).model
        for item in items_in(stored, desk.site.bank)
        for label, part in stored["parts"].items()
        if part["step"] == item.item.id
    }


def used_items(desk: Desk, besides: int | None) -> Items:
    return frozenset(
        name for a in desk.assignments.all() if a.id != besides for name in _items_of(desk, a)
    )


def repeated_items(desk: Desk, assignment: Assignment) -> dict[str, list[str]]:
    """The labels of those that other assignments have too, by their titles."""
    own, others = (
        _items_of(desk, assignment),
        [a for a in desk.assignments.all() if a != assignment],
    )
    shared = {
        a.terms.title: [own[name] for name in _items_of(desk, a) if name in own] for a in others
    }
    return {title: labels for title, labels in shared.items() if labels}


def _avoiding(used: Items, draw: Callable[[Items], object]) -> None:
    """One assignment's feedback would be another's key, so items repeat only when none are left."""
    try:
        draw(used)
    except ExamgenError:
        if not used:
            raise
        draw(frozenset())


def from_bank(
    bank: Bank,
    ids: Sequence[str],
    level: int,
    lang: Lang,
    used: Items = frozenset(),
    total: float = 0,
) -> Record:
    """Without drawings, which cannot be handed in on a page."""
    if not ids:
        raise ExamgenError(
            "Tick at least one question, or choose an exam.toml.",
            "请至少勾选一道题，或上传 exam.toml。",
        )
    record = _blank_record(lang)
    slots = plan_sheet(bank, [*map(bank.find, ids)], record.seed, level=level, drawings=False)
    _avoiding(
        used,
        lambda items: planned_models(
            record, [replace(s, without=items) for s in slots], record.seed, total
        ),
    )
    return record


def from_upload(bank: Bank, files: Mapping[str, bytes], lang: Lang, used: Items) -> Record:
    """Its images are among the files. Nothing is looked for on this machine."""
    exams = [name for name in files if name.lower().endswith((".toml", ".txt"))]
    if len(exams) != 1:
        raise ExamgenError(
            "Choose one .toml file, together with any images that it names. These came: {names}.",
            "请选择一个 .toml 文件，以及其中引用的图片。本次上传的是：{names}。",
            names=listed(files),
        )
    by_name = {name.casefold(): data for name, data in files.items()}

    def find_image(named: str) -> bytes:
        name = PurePosixPath(unquote(named).replace("\\", "/")).name
        if name.casefold() not in by_name:
            raise ExamgenError(
                "the image “{name}” was not uploaded. Choose it together with the .toml file.",
                "没有上传图片“{name}”，请把它与 .toml 文件一起选中。",
                name=name[:200],
            )
        with speaking(name):
            return prepared_image(by_name[name.casefold()])

    record = _blank_record(lang)
    with speaking(exams[0]):
        if len(files[exams[0]]) > MOST_BYTES:
            raise too_large(MOST_BYTES)
        _avoiding(
            used, partial(exam_models, bank, files[exams[0]], find_image, record, record.seed, None)
        )
    return record


def issue_missing(site: Site, id: int, most: int, only: Account | None = None) -> int:
    """Draws sheets for so many students who have none, holding up no save. Returns how many."""
    with site.one_issuer:
        with site.reading() as desk:
            assignment = desk.assignments.find(id)
            if assignment is None or not assignment.is_published:
                return 0
            lacking = desk.assignments.lacking_sheets(id)
            wanted = [number for number in lacking if only is None or number == only.number]
            if not (students := [desk.account(number) for number in wanted[:most]]):
                return 0
            drawer = Drawer(site.bank, desk.record(assignment))
            _recall_holders(desk, assignment)
        drawn = [(student, _unlike_others(site, drawer, student)) for student in students]
        with site.writing() as desk:
            now, work = desk.assignments.find(id), desk.work(id)
            if now is None or now.seed != assignment.seed or not now.is_published:
                return 0
            for student, sheet in drawn:
                stored = msgspec.json.encode(sheet.stored_problems).decode()
                work.add_sheet(sheet.id, student.person, "", stored)
                work.keep_key_prints(sheet.id, key_prints(sheet))
    return len(drawn)


def _recall_holders(desk: Desk, assignment: Assignment) -> None:
    if assignment.seed not in desk.site.holders:
        issued = desk.work(assignment.id).problems_by_owner()
        sheets = {owner: msgspec.json.decode(stored) for owner, (_, stored) in issued.items()}
        desk.site.holders[assignment.seed] = {
            held: owner
            for owner, problems in (sheets | {"": desk.record(assignment).model}).items()
            for held in enumerate(fingerprints_of(problems))
        }


def _unlike_others(site: Site, drawer: Drawer, student: Account) -> Sheet:
    seat, refused = Seat(student.id), Refused()
    for _ in range(ROUNDS_TO_DIFFER):
        sheet, before = drawer.sheet(seat, refused), refused
        fingerprints = fingerprints_of(sheet.stored_problems)
        refused = drawer.refusing(seat, refused, fingerprints, site.holders[drawer.record.seed])
        if refused == before:
            break
    return sheet


def require_questions(desk: Desk) -> None:
    """Better that a course does not start than that a student's page fails."""
    for assignment in desk.assignments.all():
        with speaking(assignment.terms.title):
            desk.sheet(assignment, "en")
            if assignment.is_published and desk.assignments.lacking_sheets(assignment.id):
                Drawer(desk.site.bank, desk.record(assignment)).sheet(Seat(), Refused())
