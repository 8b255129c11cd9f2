"""How one part of a round stands, and what the parts add up to."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from examgen.answers.kinds import Typed, is_blank
from examgen.grading.marks import Mark
from examgen.ledger.practice import SelfMark
from examgen.questions.problem import Part

RIGHT = ("correct", "carried")
FREE_UNLISTED = 3  # different terms in one blank that may be right; any more are guesses


class PartState(NamedTuple):
    mark: Mark | None  # of the answer in the widget, if that is the one last checked
    attempts: int
    is_outdated: bool  # it followed from an answer that has since been changed
    is_opened: bool
    is_exposed: bool
    committed: SelfMark | None
    awaits_ticks: bool

    @property
    def is_right(self) -> bool:
        return self.mark is not None and self.mark.status in RIGHT

    @property
    def is_done(self) -> bool:
        return not self.awaits_ticks and (self.is_right or self.is_opened or bool(self.committed))


def is_half_filled(typed: Typed) -> bool:
    rows = [row for row in typed if not is_blank(row)] if isinstance(typed, list) else []
    return any(isinstance(row, list) and any(map(is_blank, row)) for row in rows)


def is_free(mark: Mark) -> bool:
    """Whether checking it costs no attempt."""
    return mark.status == "blank" or mark.needs_review or mark.rough or is_half_filled(mark.typed)


def shares(parts: Sequence[Part], known: Mapping[Part, float]) -> tuple[float, float]:
    """Of these parts' points, the share that was tried and the share that is known."""
    points, tried = sum(part.points for part in parts) or 1, [p for p in parts if p in known]
    return (
        round(sum(part.points for part in tried) / points, 6),
        round(sum(part.points * known[part] for part in tried) / points, 6),
    )
