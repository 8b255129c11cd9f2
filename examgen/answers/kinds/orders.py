"""A derivation put together from printed lines, some of which are false."""

import re
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from random import Random
from typing import Self, TypeAlias

from examgen.answers.band import Band
from examgen.answers.kinds.base import RIGHT, WRONG, Kind, Match, Typed, flattened
from examgen.answers.kinds.forms import Arranged, ByRubric, Gaps, Ordering, Shortfall, Widget
from examgen.answers.kinds.written import FOR_A_PERSON
from examgen.answers.printed import UNPRINTED, Printed
from examgen.answers.printing import words_as_latex
from examgen.answers.unreadable import Unreadable
from examgen.language import Text, listed
from examgen.patterns import lazy_pattern

# The letters of the lines in order; or text, from someone who wrote the proof out.
Lines: TypeAlias = tuple[str, ...] | str

_BETWEEN = lazy_pattern(r"[\s,;.、。>→⇒=\-()\[\]]|\bthen\b")
_FALSE = Text("Not true: {lines}. ", "{lines} 不成立。")
_EARLY = Text("Used before what it rests on: {lines}. ", "{lines} 所依据的步骤不在它之前。")
_MISSING = Text("The derivation is incomplete.", "推导不完整。")


class Order(Kind):
    """`needs` maps the letter of each true line to those that must come before it."""

    name = "order"
    example = "C A B"
    discrete = True

    def __init__(
        self, letters: str, needs: Mapping[str, Collection[str]], rubric: Sequence[float] = ()
    ) -> None:
        self.letters, self.needs, self.rubric = letters, needs, tuple(rubric)

    @classmethod
    def standalone(cls) -> Self:
        return cls("ABCD", {"C": "", "A": "C", "B": "A"})

    def read(self, typed: Typed, printed: Printed = UNPRINTED) -> Lines:
        text = unicodedata.normalize("NFKC", flattened(typed)).strip()
        letters = _BETWEEN.sub("", text).upper()
        if not re.fullmatch("[A-Z]*", letters) or len(letters) > len(self.letters):
            return text
        if not letters or len(set(letters)) < len(letters) or not set(letters) <= set(self.letters):
            raise Unreadable(
                "Give the letters of the lines in order, each once, from A to {last}.",
                "请按顺序写出各行的字母（A 至 {last}），每个字母至多出现一次。",
                last=self.letters[-1],
            )
        return tuple(letters)

    def referral(self, answer: Lines, counts: bool) -> Text | None:
        return FOR_A_PERSON if isinstance(answer, str) else None

    def _supported(self, answer: Lines) -> list[str]:
        """The true lines that come after all they rest on."""
        return [
            letter
            for place, letter in enumerate(answer)
            if letter in self.needs and set(self.needs[letter]) <= set(answer[:place])
        ]

    def compare(self, answer: Lines, key: Lines, band: Band) -> Match:
        """A share for each supported line, less one for each false line."""
        earned = len(self._supported(answer)) - len(set(answer) - self.needs.keys())
        if earned == len(self.needs):
            return RIGHT
        return Match(earned / len(self.needs)) if earned > 0 else WRONG

    def shortfall(self, answer: Lines, key: Lines, band: Band) -> Shortfall:
        false = [letter for letter in answer if letter not in self.needs]
        early = [letter for letter in answer if letter not in (*false, *self._supported(answer))]
        faults = [
            t.format(lines=listed(lines))
            for t, lines in ((_FALSE, false), (_EARLY, early))
            if lines
        ]
        return Shortfall(sum(faults + [_MISSING] * bool(self.needs.keys() - set(answer)), Text()))

    def is_guessable(self, value: Lines) -> bool:
        return False

    def slipped(self, key: Lines, rng: Random) -> Lines:
        lines = list(key)
        lines.insert(rng.randrange(len(lines)), lines.pop())
        return tuple(lines[rng.randrange(2) :])

    def filled_with(self, constant: str, key: Lines) -> str:
        return " ".join(self.letters)

    def in_words(self, value: Lines) -> Text:
        return Text(self.text(value))

    def text(self, value: Lines) -> str:
        return value if isinstance(value, str) else " ".join(value)

    def latex(self, value: Lines) -> str:
        return words_as_latex(self.text(value))

    def widget(self, key: Lines) -> Widget:
        return Ordering(self.letters)

    def gaps(self, key: Lines) -> Gaps:
        return Arranged(key, self.letters, self.needs)

    def acceptance(self, key: Lines) -> ByRubric:
        return ByRubric()

    def expected_format(self, key: Lines) -> Text:
        return Text(
            "Pick the lines in order. Leave out any that are false.",
            "按推导顺序依次选出各行，不成立的行不要选。",
        )
