"""Which of a student's submissions counts. It depends on what was handed in, not on the order."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from examgen.language import Text
from examgen.ledger.facts import Decision, Handed

_LATEST = Text(
    "The latest of {n} files counts, saved {at}.", "共 {n} 份文件，以最后保存的为准（{at}）。"
)
_CHOSEN = Text(
    "Of {n} files, the one chosen by the instructor counts.", "共 {n} 份文件，以教师指定的为准。"
)
_CONFLICT = Text(
    "{n} different files, and no way to tell the latest.", "有 {n} 份不同的文件，无法判断先后。"
)
_CARRIED_OVER = Text("These marks are from the earlier gradebook.", "成绩沿用自原有的成绩册。")


class Count(NamedTuple):
    counted: Handed | None  # None in a conflict
    others: list[Handed]  # those with other answers
    note: Text
    is_undated: bool = False  # the files' times do not decide it


def versions_of(submissions: Sequence[Handed]) -> str:
    """Names a student's different answers, so that a choice lapses when more are handed in."""
    return " ".join(sorted({handed.digest for handed in submissions if handed.digest}))


def count(submissions: Sequence[Handed], choice: Decision | None) -> Count:
    # Marks that came with no answers yield to any file.
    files = [handed for handed in submissions if handed.digest]
    if not files:
        return Count(submissions[0], [], _CARRIED_OVER)
    by_time = sorted(files, key=lambda handed: handed.saved or 0)
    versions = {handed.digest: handed for handed in by_time}
    if len(versions) == 1:
        return Count(files[0], [], Text())
    *earlier, last = sorted(versions.values(), key=lambda handed: handed.saved or 0)
    chosen, _, among = choice.value.partition(" of ") if choice else ("", "", "")
    if is_dated := all(handed.saved and handed.saved != last.saved for handed in earlier):
        at = datetime.fromtimestamp(last.saved or 0).astimezone()
        chosen, note = last.digest, _LATEST.format(n=len(versions), at=f"{at:%Y-%m-%d %H:%M %z}")
    elif among == versions_of(files):
        note = _CHOSEN.format(n=len(versions))
    else:
        return Count(None, files, _CONFLICT.format(n=len(versions)), True)
    counted = next(handed for handed in files if handed.digest == chosen)
    return Count(
        counted, [handed for handed in files if handed.digest != chosen], note, not is_dated
    )
