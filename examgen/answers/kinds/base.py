"""What every kind of answer can do. A new kind needs only `name`, `example`, `read_text`,
`compare` and `expected_format`; the rest has defaults that go by the numbers in its values."""

from collections.abc import Hashable, Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from random import Random
from typing import Any, ClassVar, NamedTuple, Self, TypeAlias

from examgen.answers.band import EXACT, RELATIVE, STANDARD, Band
from examgen.answers.digits import rounded
from examgen.answers.entries import changed, entries, floats, moved
from examgen.answers.kinds.forms import (
    Acceptance,
    Cells,
    Exactly,
    Gaps,
    Line,
    Pick,
    Shortfall,
    Widget,
    Within,
)
from examgen.answers.printed import UNPRINTED, Printed
from examgen.answers.printing import as_latex, as_text
from examgen.answers.remarks import Remarked, separations
from examgen.answers.slips import slips_of_numbers
from examgen.answers.spelling import normalise
from examgen.answers.unreadable import Unreadable, disagreeing
from examgen.language import Text
from solvers.matrices import Mat, Vec
from solvers.numbers import Num, inexact, magnitude

# What a student sent for one part: text, a JSON number, or the cells of a grid.
Typed: TypeAlias = "str | int | float | Decimal | Sequence[Typed] | None"

# A value this many times the size of its key is no slip, and could make later steps slow.
_WILDEST = 1000
_GIVING_UP = frozenset(
    {"", "不会", "不会做", "不知道", "idk", "don't know", "i don't know", "skip", "skipped"}
)
_UNGUESSABLE_ENTRIES = _ENTRIES_IN_A_BOX = 4
LOOKALIKE_TRIES = 40
_UNGUESSABLE_SIZE = 100


class Match(NamedTuple):
    credit: float
    rough: bool = False  # right, but to 2 digits only


RIGHT, ROUGH, WRONG = Match(1.0), Match(0.5, rough=True), Match(0.0)


def is_blank(typed: Typed) -> bool:
    if isinstance(typed, str):
        return typed.strip().strip("\u200b\ufeff.。").lower() in _GIVING_UP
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
    example: str  # an answer as one would type it
    discrete = False  # has few enough values to be guessed
    by_hand = False  # only a person can mark it
    rubric: tuple[float, ...] = ()  # the weight of each line that a person marks it by
    is_long = False  # when written out
    numbers = ""  # what its whole numbers are the numbers of: "samples" or "classes"
    probability = False
    band = STANDARD
    scale_signs: tuple[int, ...] = ()  # where later steps inherit a free scale: its allowed signs

    @classmethod
    def standalone(cls) -> Self:
        """The kind that `examgen.mark` uses for this name."""
        return cls()

    def _set_options(self, band: float, probability: bool) -> None:
        self.band, self.probability = Band(band), probability

    # Reading

    def read(self, typed: Typed, printed: Printed = UNPRINTED) -> Any:
        """The value typed, which never depends on the key. Raises Unreadable."""
        text = normalise(flattened(typed))
        try:
            return self.read_text(text, printed)
        except Unreadable:
            for said in separations(text):
                if (value := self._value_in(said, printed)) is not None:
                    return value
            raise

    def read_text(self, text: str, printed: Printed) -> Any:
        raise NotImplementedError

    def _read_if_possible(self, text: str, printed: Printed) -> Any:
        try:
            value = self.read_text(text, printed) if text else None
        except Unreadable:
            return None
        return value if value is None or not self.discrete or self.fits(value, value) else None

    def _value_in(self, said: Remarked, printed: Printed) -> Any:
        """The value beside a remark. A remark that is itself an answer must be the same one."""
        value = self._read_if_possible(said.value, printed)
        # Only a count or a choice can be given over again in words.
        if (
            value is None
            or not said.remark
            or (said.has_words and not isinstance(value, int | str))
        ):
            return value
        again = self._read_if_possible(said.remark, printed)
        if said.named_value and again in (None, self._read_if_possible(said.named_value, printed)):
            return value
        if again is None:
            return value if said.has_words or isinstance(value, int | str) else None
        matches = self.compare(again, value, self.band), self.compare(value, again, self.band)
        if not any(match == RIGHT or match.rough for match in matches):
            raise disagreeing()
        return value

    def tidy(self, value: Any) -> Any:
        """A step's result in the one type that `read` also gives."""
        return value

    # Comparing

    def compare(self, answer: Any, key: Any, band: Band) -> Match:
        raise NotImplementedError

    def same(self, answer: Any, key: Any) -> bool:
        """Equal as answers, with no help from the band."""
        return self.compare(answer, key, EXACT) == RIGHT

    def referral(self, answer: Any, counts: bool) -> Text | None:
        """Why a person must mark this answer, if one must."""
        return None

    def shortfall(self, answer: Any, key: Any, band: Band) -> Shortfall:
        """Where a wrong answer is off, without giving the right value."""
        return Shortfall()

    def common_slips(self, key: Any) -> Iterator[tuple[str, Any]]:
        """What each slip that any question invites would make of this key."""
        return iter(()) if self.discrete else slips_of_numbers(key)

    def multiple_of(self, answer: Any, key: Any) -> float | None:
        """The constant by which the whole answer is too large, if there is one."""
        typed, true = entries(answer), entries(key)
        place = max(true, key=lambda place: abs(inexact(true[place])), default=None)
        if self.discrete or not true.get(place) or not typed.get(place):
            return None
        factor = inexact(typed[place]) / inexact(true[place])
        scaled = changed(key, lambda _, x: inexact(x) * factor)
        return factor if self.compare(answer, scaled, Band(2 * RELATIVE)) == RIGHT else None

    # Following through

    def is_guessable(self, value: Any) -> bool:
        """Whether someone might well write this without working from the sheet's numbers."""
        if not self.discrete or len(numbers := entries(value).values()) >= _UNGUESSABLE_ENTRIES:
            return False
        return all(magnitude(number) < _UNGUESSABLE_SIZE for number in numbers)

    def is_near(self, answer: Any, key: Any) -> bool:
        """Whether a wrong answer looks like an attempt at this problem: half its entries right."""
        typed, true = entries(answer), entries(key)
        places = typed.keys() | true.keys()
        right = sum(self.band.holds_roughly(typed.get(p, 0), true.get(p, 0)) for p in places)
        return bool(places) and 2 * right >= len(places)

    def fits(self, answer: Any, key: Any) -> bool:
        """Whether later steps can be worked from this answer at all."""
        limit = _WILDEST * max([1, *map(abs, floats(key))])
        return all(abs(entry) <= limit for entry in floats(answer))

    def is_possible(self, answer: Any, key: Any) -> bool:
        """Whether any answer of this kind could have this value."""
        return not self.probability or all(0 <= p <= 1 for p in floats(answer))

    def is_trivial(self, answer: Any, key: Any) -> bool:
        """Whether it leaves the later steps nothing to do, as all zeros or all ones would."""
        typed, true = entries(answer), entries(key)
        if set(typed.values()) != {0} and (set(typed.values()) != {1} or len(typed) == 1):
            return False
        # One unit from the key, it is an ordinary slip.
        gaps = [typed.get(p, 0) - true.get(p, 0) for p in typed.keys() | true.keys()]
        return sum(map(magnitude, gaps)) != 1 or (len(typed) > 1 and not any(typed.values()))

    def choices(self, value: Any) -> list[Any]:
        """Other ways to give the same answer, where scale, sign or order is free."""
        return []

    def is_free(self, value: Any) -> bool:
        """Whether it has any `choices`."""
        return bool(self.choices(value))

    def unrounded(self, answer: Any, key: Any) -> Any:
        """A right answer at full precision, where the key cannot stand in for it."""
        return answer

    # Simulated students

    def slipped(self, key: Any, rng: Random) -> Any:
        """The key with one small thing changed, which now and then leaves it as it was."""
        if not entries(key):
            return self.read(self.example)
        place, entry = rng.choice(list(entries(key).items()))
        if entry == int(entry) and not (self.probability and entry):
            first_step = Fraction(1, 10 if self.probability else 1)
            return moved(key, place, rng.choice([1, -1]) if entry else first_step)
        share = Fraction(rng.randint(5, 20), 100) * rng.choice([1, -1])
        share = -share if self.probability and entry * (1 + share) > 1 else share
        return moved(key, place, rounded(entry * (1 + share), 3) - entry)

    def garbled(self, key: Any, rng: Random) -> Any:
        """The key wrong throughout: each number 1.5 to 3 times too large or too small."""
        if not any(entries(key).values()):
            return self.slipped(self.slipped(key, rng), rng)
        # Equal entries stay equal, as in a symmetric matrix worked by a wrong formula.
        wrong: dict[Num, Num] = {}

        def garble(_: Hashable, entry: Num) -> Num:
            factor = rng.uniform(1.5, 3)
            shrinks = rng.random() < 0.5 or (self.probability and entry * factor > 1)
            value = rounded(entry / factor if shrinks else entry * factor, 3)
            return wrong.setdefault(entry, Fraction(round(value)) if self.discrete else value)

        return changed(key, garble)

    def filled_with(self, constant: str, key: Any) -> str:
        """What someone types who puts one number in every blank."""
        return constant

    # Showing

    def text(self, value: Any) -> str:
        return as_text(value)

    def latex(self, value: Any) -> str:
        return as_latex(value)

    def in_words(self, value: Any) -> Text | None:
        """A value that is no mathematics, as plain text."""
        return None

    def key_in_words(self, key: Any) -> Text | None:
        return self.in_words(key)

    def json(self, value: Any) -> Any:
        """Numbers as JSON numbers, in nested lists; anything else as its text."""
        if isinstance(value, Vec | Mat):
            return [Kind.json(self, entry) for entry in value]
        if not isinstance(value, int | float | Fraction):
            return value if isinstance(value, str) else self.text(value)
        return int(value) if value == int(value) else float(value)

    def size(self, key: Any) -> tuple[int, ...]:
        """How many entries, or rows and columns, there are to work out."""
        return ()

    def widget(self, key: Any) -> Widget:
        return Line(long=self.is_long or sum(self.size(key)) > _ENTRIES_IN_A_BOX)

    def expected_format(self, key: Any) -> Text:
        """What to type. It may tell the key's shape, and nothing else about it."""
        raise NotImplementedError

    def gaps(self, key: Any) -> Gaps:
        """How to ask for it where each gap is marked alone against one value."""
        if isinstance(key, int | float | Fraction):
            return Cells(key, {0: key}, "single")
        return Pick(key)

    def lookalikes(
        self, key: Any, mistaken: Sequence[Any], elsewhere: Sequence[Any], rng: Random
    ) -> Iterator[Any]:
        """Values to list beside the key, the best first. Repeats and right ones may come.

        It begins with the `mistaken` values, but for any that would point to the key.
        `elsewhere` are the keys of other variants of its size.
        """
        yield from mistaken
        made = [key, *mistaken]
        for _ in range(LOOKALIKE_TRIES):
            made.append(self.slipped(rng.choice(made), rng))
            yield made[-1]

    def acceptance(self, key: Any) -> Acceptance:
        """What a marking scheme tells a person to accept."""
        return Exactly() if self.discrete else Within()
