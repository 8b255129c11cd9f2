"""When one student may work on an assignment, and what lateness costs."""

import math
from datetime import datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from examgen.ledger.assignments import Extension, Terms

GRACE_SECONDS = 5  # for an answer that is on its way
DAY = 86_400


class Timetable(NamedTuple):
    terms: Terms
    extension: Extension = Extension()

    @property
    def due(self) -> float:
        """Extra time moves it too, or a quiz that the class sits together would cut that off."""
        return max(self.terms.due, self.extension.due or 0) + 60 * self.extension.minutes

    @property
    def closes(self) -> float:
        closes = self.due + self.terms.late_days * DAY
        return min(closes, max(self.due, self.terms.closed or closes))

    @property
    def minutes(self) -> int:
        return self.terms.minutes + self.extension.minutes

    def is_open(self, now: float) -> bool:
        return self.terms.opens <= now < self.closes

    def deadline(self, started: float) -> float:
        return min(self.closes, started + 60 * self.minutes if self.terms.is_quiz else math.inf)

    def is_late(self, at: float) -> bool:
        return bool(self.terms.late_days) and at > self.due + GRACE_SECONDS

    def penalty(self, at: float) -> float:
        """The share that is taken off what an answer saved at this time earns."""
        if not self.is_late(at):
            return 0
        days = (
            math.ceil((at - self.due - GRACE_SECONDS) / DAY) if self.terms.is_penalty_daily else 1
        )
        return min(1, days * self.terms.late_percent / 100)


def stamp(at: float, zone: ZoneInfo) -> str:
    return f"{datetime.fromtimestamp(at, zone):%Y-%m-%d %H:%M}"
