"""Which of a student's submissions counts. It depends on what was handed in, not on the order."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from examgen.language import Text
from examgen.ledger.facts import ClockFault, Decision, Handed

_CLOCK_SLACK = 600  # seconds by which a sound clock may be out
_ONE_SPELL = 31 * 86_400  # wrong times that are this close may be those of one wrong clock
_LEFT_OUT = 0.25  # the share of a file's answers that a second try may well skip

_LATEST = Text(
    "The latest of {n} files counts, saved {at}.", "共 {n} 份文件，以最后保存的为准（{at}）。"
)
_CHOSEN = Text(
    "Of {n} files, the one chosen by the instructor counts.", "共 {n} 份文件，以教师指定的为准。"
)
_CONFLICT = Text(
    "{n} different files, and no way to tell the latest.", "有 {n} 份不同的文件，无法判断先后。"
)
_EMPTIER = Text(
    "{n} different files. The latest is from another browser, and leaves out earlier answers.",
    "有 {n} 份不同的文件。最后一份由另一浏览器保存，其中缺少先前已作答的内容。",
)
_WRONG_CLOCK = Text(" A device's clock was wrong.", "学生设备的时钟有误。")
_CARRIED_OVER = Text("These marks are from the earlier gradebook.", "成绩沿用自原有的成绩册。")


class Count(NamedTuple):
    counted: Handed | None  # None in a conflict
    others: list[Handed]  # those with other answers
    note: Text
    is_undated: bool = False  # the files' times do not decide it

    def is_old_news(self, now: float) -> bool:
        """It was settled before the run at this time."""
        return bool(self.counted and all(h.received < now for h in (self.counted, *self.others)))


def versions_of(submissions: Sequence[Handed]) -> str:
    """Names a student's different answers, so that a choice lapses when more are handed in."""
    return " ".join(sorted({handed.digest for handed in submissions if handed.digest}))


def clock_fault(saved: float | None, made: float | None, received: float) -> ClockFault:
    """No file is saved before its sheet was made, or after it came in."""
    if saved and saved > received + _CLOCK_SLACK:
        return "fast"
    return "slow" if saved and made and saved < made - _CLOCK_SLACK else ""


def _is_later(one: Handed, other: Handed) -> bool:
    """Times can be compared if nothing is against either, or if they are from one clock."""
    if not (one.saved and other.saved and one.saved > other.saved):
        return False
    if not (one.clock_fault or other.clock_fault):
        return True
    if one.device or other.device:
        return one.device == other.device
    return one.clock_fault == other.clock_fault and one.saved - other.saved < _ONE_SPELL


def _surely_latest(files: Sequence[Handed]) -> Handed | None:
    """One that is later than every file with other answers."""
    # A copy that came in after its time had passed is no truer than the first.
    faults = {(h.digest, h.saved): h.clock_fault for h in files if h.clock_fault}
    dated = {handed.digest for handed in files if handed.saved}
    files = [
        handed._replace(clock_fault=faults.get((handed.digest, handed.saved), ""))
        for handed in files
        if handed.saved or handed.digest not in dated
    ]
    last = max(files, key=lambda handed: handed.saved or 0)
    alike = [handed for handed in files if handed.digest == last.digest]
    others = (handed for handed in files if handed.digest != last.digest)
    return last if all(any(_is_later(own, other) for own in alike) for other in others) else None


def _lacks_work_of(last: Handed, other: Handed) -> bool:
    """Another browser opens the sheet empty, so what it leaves out was never taken back."""
    is_elsewhere = bool(last.device and other.device) and last.device != other.device
    return is_elsewhere and len(other.answered - last.answered) > _LEFT_OUT * len(other.answered)


def count(submissions: Sequence[Handed], choice: Decision | None) -> Count:
    # Marks that came with no answers yield to any file.
    files = [handed for handed in submissions if handed.digest]
    if not files:
        return Count(submissions[0], [], _CARRIED_OVER)
    if (n := len({handed.digest for handed in files})) == 1:
        return Count(files[0], [], Text())
    chosen, _, among = choice.value.partition(" of ") if choice else ("", "", "")
    latest = _surely_latest(files)
    loses_work = latest and any(_lacks_work_of(latest, handed) for handed in files)
    last = None if loses_work else latest
    if last:
        at = datetime.fromtimestamp(last.saved or 0).astimezone()
        chosen, note = last.digest, _LATEST.format(n=n, at=f"{at:%Y-%m-%d %H:%M %z}")
    elif among == versions_of(files):
        note = _CHOSEN.format(n=n)
    elif loses_work:
        return Count(None, files, _EMPTIER.format(n=n), True)
    else:
        why = _WRONG_CLOCK if any(handed.clock_fault for handed in files) else Text()
        return Count(None, files, _CONFLICT.format(n=n) + why, True)
    counted = next(handed for handed in files if handed.digest == chosen)
    return Count(counted, [handed for handed in files if handed.digest != chosen], note, not last)
