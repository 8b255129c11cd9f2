"""A slot: one problem of a paper, before its numbers or items are drawn."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field, replace
from random import Random
from typing import NamedTuple

from examgen.language import Text, speaking
from examgen.questions.givens import Given
from examgen.questions.problem import USUAL_PARTS, PartChoice
from examgen.questions.question import Question

DEFAULT_LEVEL = 2


class Fixed(NamedTuple):
    """What the instructor has settled: a question's givens, or a pool's items."""

    given: Given | None = None
    items: tuple[str, ...] = ()


@dataclass(frozen=True)
class Slot:
    question: Question
    level: int
    # For one item: its type, and the pools to turn to when `question` has none left.
    type: str = ""
    other_pools: tuple[Question, ...] = ()
    # Its own random stream, so that changing one slot leaves the others alone.
    stream: str = "1"
    redraw: int = 0
    without: frozenset[str] = frozenset()  # items, as pool/id
    fixed: Mapping[str, Fixed] = field(default_factory=dict)  # by version; "" for any other
    parts: PartChoice = USUAL_PARTS
    points: float | None = None
    marks: Mapping[str, float] = field(default_factory=dict)  # by step
    space: float | None = None  # millimetres to write in
    is_optional: bool = False  # nobody asked for it by name, or counted on it
    place: Text | None = None  # in exam.toml

    @property
    def own_stream(self) -> str:
        return self.stream + f"+{self.redraw}" * bool(self.redraw)

    def rng(self, seed: str, stream: str, pool: Question) -> Random:
        return Random(f"{seed}/{stream}/{pool.id}/{self.level}")

    def naming(self) -> AbstractContextManager[None]:
        """Errors within it say where the slot is in exam.toml."""
        return speaking(self.place) if self.place else nullcontext()

    def fixed_for(self, version: str) -> Fixed:
        return self.fixed.get(version) or self.fixed.get("") or Fixed()


def with_streams(slots: Sequence[Slot]) -> list[Slot]:
    """A stream goes by the question, and not by the place. Only twins are told apart by order."""
    seen, named = Counter[tuple[str, int]](), []
    for slot in slots:
        if not slot.type:
            seen[slot.question.id, slot.level] += 1
            slot = replace(slot, stream=str(seen[slot.question.id, slot.level]))
        named.append(slot)
    return named
