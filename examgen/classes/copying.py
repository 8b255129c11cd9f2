"""Finds wrong answers that are another sheet's key."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from examgen.grading.scripts import to_three_digits
from examgen.language import Text, listed
from examgen.ledger.coursework import Coursework
from examgen.ledger.facts import MarkFact, Marking, SheetFact
from examgen.sheets.sheet import Sheet

_MATCHES = Text("This matches the key of {who}.", "与 {who} 的参考答案相同。")
# Beyond what a class of this size would match by luck, about one time in a thousand.
_SPARE_DIGITS = 3


def key_prints(sheet: Sheet) -> dict[str, str]:
    keys = {part.label: p.key[part.step] for p in sheet.problems for part in p.parts}
    return {label: printed for label, key in keys.items() if (printed := to_three_digits(key))}


class OtherKeys:
    def __init__(
        self, work: Coursework, sheets: Sequence[SheetFact], markings: Iterable[Marking]
    ) -> None:
        wrong = {(m.label, m.wrong_print) for own in markings for m in own.marks if m.wrong_print}
        self.holders: dict[tuple[str, str], set[str]] = defaultdict(set)
        prints = work.key_prints()
        for sheet in sheets:
            for label_and_print in wrong.intersection(prints.get(sheet.code, {}).items()):
                self.holders[label_and_print].add(sheet.version or sheet.owner)
        self.enough = math.log10(max(1, len(sheets))) + _SPARE_DIGITS
        self.problem_of = {part.label: part.problem for part in work.settings.parts}

    def copied(self, marks: Sequence[MarkFact], own: str) -> Iterator[tuple[MarkFact, Text]]:
        """Those where one problem's matching answers hold too many digits to be chance."""
        shared: dict[tuple[int, str], list[MarkFact]] = defaultdict(list)
        for mark in [mark for mark in marks if mark.wrong_print]:
            for holder in self.holders.get((mark.label, mark.wrong_print), ()):
                if holder != own:
                    shared[self.problem_of[mark.label], holder].append(mark)
        suspects: dict[MarkFact, list[str]] = defaultdict(list)
        for (_, holder), matching in sorted(shared.items()):
            prints = " ".join(mark.wrong_print for mark in matching)
            if len("".join(re.findall(r"[1-9]\d*", prints))) >= self.enough:
                for mark in matching:
                    suspects[mark].append(holder)
        for mark, who in suspects.items():
            yield mark, _MATCHES.format(who=listed(who[:3]))
