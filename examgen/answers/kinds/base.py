"""What every kind of answer can do."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any, ClassVar, NamedTuple, TypeAlias

from examgen.answers.band import EXACT, RELATIVE, STANDARD, Band
from examgen.answers.entries import changed, entries
from examgen.answers.printing import as_latex, as_text
from examgen.answers.spelling import normalise
from examgen.language import Text
from solvers.matrices import Mat, Vec
from solvers.numbers import magnitude

# What a student sent for one part: text, a JSON number, or the cells of a grid.
Typed: TypeAlias = "str | int | float | Decimal | Sequence[Typed] | None"

# A value this many times the size of its key is no slip, and could make later steps slow.
_WILDEST = 1000


class Match(NamedTuple):
    credit: float
    rough: bool = False  # right, but to 2 digits only


RIGHT, ROUGH, WRONG = Match(1.0), Match(0.5, rough=True), Match(0.0)


def is_blank(typed: Typed) -> bool:
    if isinstance(typed, str):
        return not typed.strip().strip("\u200b\ufeff")
    return typed is None or (isinstance(typed, Sequence) and all(map(is_blank, typed)))


def flattened(typed: Typed) -> str:
    """A JSON number or array as the text one would type for it."""
    if isinstance(typed, str):
        return typed
    if isinstance(typed, Sequence):
        return "[" + ", ".join(map(flattened, typed)) + "]"
    return "" if typed is None else str(typed)


class Kind:
    name: ClassVar[str]
    discrete = False  # has few enough values to be guessed
    probability = False
    band = STANDARD

    def _set_options(self, band: float = RELATIVE, probability: bool = False) -> None:
        self.band, self.probability = Band(band), probability

    def read(self, typed: Typed) -> Any:
        """The value typed, which never depends on the key. Raises Unreadable."""
        return self.read_text(normalise(flattened(typed)))

    def read_text(self, text: str) -> Any:
        raise NotImplementedError

    def tidy(self, value: Any) -> Any:
        """A step's result in the one type that `read` also gives."""
        return value

    def compare(self, answer: Any, key: Any, band: Band) -> Match:
        raise NotImplementedError

    def same(self, answer: Any, key: Any) -> bool:
        """Equal as answers, with no help from the band."""
        return self.compare(answer, key, EXACT) == RIGHT

    def is_near(self, answer: Any, key: Any) -> bool:
        """Whether a wrong answer looks like an attempt at this problem: half its entries right."""
        typed, true = entries(answer), entries(key)
        places = typed.keys() | true.keys()
        right = sum(self.band.holds_roughly(typed.get(p, 0), true.get(p, 0)) for p in places)
        return bool(places) and 2 * right >= len(places)

    def fits(self, answer: Any, key: Any) -> bool:
        """Whether later steps can be worked from this answer at all."""
        typed, true = entries(answer).values(), entries(key).values()
        limit = _WILDEST * max([1, *map(magnitude, true)])
        return all(magnitude(entry) <= limit for entry in typed)

    def is_plausible(self, answer: Any, key: Any) -> bool:
        """The guard that every step of this kind has against carrying a senseless value."""
        typed = entries(answer).values()
        if self.probability and not all(0 <= entry <= 1 for entry in typed):
            return False
        return any(typed) or not any(entries(key).values()) or not typed

    def choices(self, value: Any) -> list[Any]:
        """Other ways to give the same answer, where scale, sign or order is free."""
        return []

    def common_slips(self, key: Any) -> Iterator[tuple[str, Any]]:
        if not self.discrete and entries(key):
            yield "sign", changed(key, lambda _, x: -x)
            yield "factor_100", changed(key, lambda _, x: x * 100)
            yield "factor_100", changed(key, lambda _, x: x / 100)

    def text(self, value: Any) -> str:
        return as_text(value)

    def latex(self, value: Any) -> str:
        return as_latex(value)

    def json(self, value: Any) -> Any:
        """Numbers as JSON numbers, in nested lists; anything else as its text."""
        if isinstance(value, Vec | Mat):
            return [Kind.json(self, entry) for entry in value]
        if isinstance(value, str):
            return value
        return int(value) if value == int(value) else float(value)

    def expected_format(self, key: Any) -> Text:
        """What to type. It may tell the key's shape, and nothing else about it."""
        raise NotImplementedError
