"""What a kind says of itself, as plain values for the writers to match on."""

from collections.abc import Hashable, Mapping
from typing import Any, Literal, NamedTuple, TypeAlias

from examgen.language import Text
from solvers.numbers import Num


class Line(NamedTuple):
    """One box to type in."""


class Grid(NamedTuple):
    rows: int
    columns: int
    growing: bool = False  # a student may need more rows than it has


class Options(NamedTuple):
    letters: str
    several: bool


Widget: TypeAlias = Line | Grid | Options


class Cells(NamedTuple):
    """Gaps of one number each. `key` has any free scale, sign or order fixed, as `instruction` asks."""

    key: Any
    numbers: Mapping[Hashable, Num]
    layout: Literal["single", "row", "grid", "polynomial", "equation"]
    instruction: Text = Text()
    fixed: Hashable | None = None  # the place whose number the instruction gives


class Pick(NamedTuple):
    """One gap that lists values. Without `letters`, its wrong values are made by slipping."""

    key: Any
    letters: str = ""


Gaps: TypeAlias = Cells | Pick


class Exactly(NamedTuple):
    note: Text = Text()


class Between(NamedTuple):
    """Few enough numbers to print the lowest and highest of each."""

    note: Text = Text()


class Within(NamedTuple):
    """Each number within a share of its own size."""

    note: Text = Text()


Acceptance: TypeAlias = Exactly | Between | Within


class Shortfall(NamedTuple):
    """Where a wrong answer differs from the right one. `places` are counted along the rows."""

    note: Text = Text()
    places: frozenset[int] = frozenset()
