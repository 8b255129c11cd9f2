"""What practice keeps back from a student, because it would give an assignment's key away."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from examgen.language import ExamgenError
from examgen.questions.bank import Bank
from examgen.questions.dealing import Listed
from examgen.questions.pools import Pool


class HeldBack(ExamgenError):
    def __init__(self) -> None:
        super().__init__(
            "This overlaps with an assignment, so it is held back until those results are released. "
            "Nothing of yours is lost.",
            "此内容与一份作业有重合，待该作业公布成绩后恢复。你的记录不会丢失。",
        )


def items_in(stored: Mapping[str, Any], bank: Bank) -> list[Listed]:
    id = stored["question"]
    if id not in bank.entries or not bank.is_pool(id) or not isinstance(pool := bank[id], Pool):
        return []
    return [
        Listed(id, pool.items[item]) for item, *_ in stored["given"]["items"] if item in pool.items
    ]


@dataclass(frozen=True)
class Withheld:
    # Stored problems, with the student's own numbers.
    problems: Sequence[Mapping[str, Any]] = ()
    items: Sequence[Listed] = ()

    @classmethod
    def of(cls, problems: Sequence[Mapping[str, Any]], bank: Bank) -> "Withheld":
        return cls(problems, [item for stored in problems for item in items_in(stored, bank)])

    def bars_item(self, listed: Listed) -> bool:
        return any(map(listed.clashes_with, self.items))

    def bars(self, stored: Mapping[str, Any], bank: Bank) -> bool:
        if self.items and any(map(self.bars_item, items_in(stored, bank))):
            return True
        return any(
            (own["question"], own["given"]) == (stored["question"], stored["given"])
            for own in self.problems
        )
