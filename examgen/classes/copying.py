"""Finds wrong answers that are another sheet's key."""

import math
import re
from collections import defaultdict
from collections.abc import Sequence

from examgen.classes.marking import Doubt, Outcome
from examgen.classes.matching import Candidate
from examgen.language import Text, listed

_MATCHES = Text("This matches the key of {who}.", "与 {who} 的参考答案相同。")
# Beyond what a class of this size would match by luck, about one time in a thousand.
_SPARE_DIGITS = 3


def note_copying(candidates: Sequence[Candidate], outcomes: Sequence[Outcome]) -> None:
    """Adds a doubt where one problem's matching answers hold too many digits to be chance."""
    holders: dict[tuple[str, str], set[str]] = defaultdict(set)
    for candidate, outcome in zip(candidates, outcomes, strict=True):
        version = candidate.sheet.version
        for label, printed in outcome.key_prints.items():
            holders[label, printed].add(version or candidate.id)
    enough = math.log10(max(1, len(candidates))) + _SPARE_DIGITS
    for outcome in outcomes:
        shared: dict[tuple[str, str], list[str]] = defaultdict(list)
        for label, (printed, _) in outcome.wrong_prints.items():
            for holder in holders.get((label, printed), ()):
                shared[label[:-1], holder].append(label)
        suspects: dict[str, list[str]] = defaultdict(list)
        for (_, holder), labels in sorted(shared.items()):
            prints = " ".join(outcome.wrong_prints[label][0] for label in labels)
            if len("".join(re.findall(r"[1-9]\d*", prints))) >= enough:
                for label in labels:
                    suspects[label].append(holder)
        for label, who in suspects.items():
            why = _MATCHES.format(who=listed(who[:3]))
            outcome.doubts.append(Doubt(label, outcome.wrong_prints[label][1], why))
