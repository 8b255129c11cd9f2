"""Who is on the course."""

from collections.abc import Sequence
from typing import NamedTuple

from examgen.classes.ids import IdIndex
from examgen.classes.roster import MOST_CHARACTERS, MOST_STUDENTS
from examgen.course.site import Desk
from examgen.language import ExamgenError, Text, printable
from examgen.ledger.facts import Person, canonical_id
from examgen.ledger.site import Account, Role

_ADDED = Text("Students added: {n}.", "新增学生 {n} 人。")
_RENAMED = Text("Name or section: {old} → {new}.", "姓名或班级：{old} → {new}。")
_LEFT, _BACK = Text("Taken off the course.", "已移出课程。"), Text("Put back.", "已恢复。")
_APPOINTED: dict[Role, Text] = {
    "student": Text("Added as a student.", "添加为学生。"),
    "assistant": Text("Added as an assistant.", "添加为助教。"),
    "instructor": Text("Added as an instructor.", "添加为教师。"),
}


class RosterChange(NamedTuple):
    added: list[Person]
    altered: list[tuple[Account, Person]]
    returning: list[Account]
    unlisted: list[Account]  # on the course, but not in the file


def compare_roster(desk: Desk, listed: Sequence[Person]) -> RosterChange:
    accounts = {account.id: account for account in desk.ledger.accounts()}
    known, in_file = IdIndex(accounts), IdIndex(person.id for person in listed)
    change, seen = RosterChange([], [], [], []), set[str]()
    for person in listed:
        id = known.find(person.id)
        # 0123 and 123 are one student only if the file does not have both.
        if id is None or in_file.find(id) != person.id:
            change.added.append(person)
            continue
        if (account := accounts[id]).is_staff:
            raise _taken(person.id)
        seen.add(id)
        old = account.person
        logins = {**old.accounts, **person.accounts}
        new = Person(id, person.name or old.name, person.section or old.section, logins)
        change.altered.extend([(account, new)] * (new != old))
        change.returning.extend([account] * (not account.is_active))
    change.unlisted.extend(a for a in desk.ledger.students() if a.id not in seen)
    if len(accounts) + len(change.added) > MOST_STUDENTS:
        raise ExamgenError(
            "A course has at most {n} people.", "一门课程最多 {n} 人。", n=MOST_STUDENTS
        )
    return change


def _taken(id: str) -> ExamgenError:
    return ExamgenError(
        "Someone on this course has the id {id} already.", "课程中已有人使用账号 {id}。", id=id
    )


def add_students(desk: Desk, people: Sequence[Person]) -> None:
    for person in people:
        desk.ledger.add_account(person, "student")
    if people:
        desk.log(_ADDED.format(n=len(people)))


def apply_roster(desk: Desk, change: RosterChange, drops_unlisted: bool) -> None:
    add_students(desk, change.added)
    for account, person in change.altered:
        desk.ledger.describe(account.number, person)
        old, new = (f"{p.name} {p.section}".strip() for p in (account.person, person))
        if old != new:
            desk.log(_RENAMED.format(old=old, new=new), student=account.id)
    for account in change.returning:
        set_active(desk, account, True)
    for account in change.unlisted if drops_unlisted else ():
        set_active(desk, account, False)


def set_active(desk: Desk, account: Account, is_active: bool) -> None:
    """Their work stays in the ledger."""
    if is_active != account.is_active:
        desk.ledger.set_active(account.number, is_active)
        desk.log(_BACK if is_active else _LEFT, student=account.id)


def add_person(desk: Desk, id: str, name: str, role: Role) -> Account:
    id, name = id.strip(), " ".join(printable(name).split())
    if not canonical_id(id) or not id.isprintable() or max(len(id), len(name)) > MOST_CHARACTERS:
        raise ExamgenError(
            "Give an id to sign in with. An id or name has at most {n} characters.",
            "请填写用于登录的账号。账号和姓名均不超过 {n} 个字符。",
            n=MOST_CHARACTERS,
        )
    if IdIndex(account.id for account in desk.ledger.accounts()).find(id):
        raise _taken(id)
    desk.log(_APPOINTED[role], student=id)
    return desk.account(desk.ledger.add_account(Person(id, name), role))


def find_account(desk: Desk, typed: str) -> Account | None:
    """Also by an id without its leading zeros."""
    if account := desk.ledger.account_named(typed):
        return account
    return desk.ledger.account_but_for_zeros(typed)
