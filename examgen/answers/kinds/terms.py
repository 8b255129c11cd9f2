"""An answer that is a technical term, with its synonyms in both languages."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from random import Random
from typing import Any, Self

from examgen.answers.band import EXACT, Band
from examgen.answers.kinds.base import RIGHT, WRONG, Kind, Match, Typed, flattened
from examgen.answers.kinds.forms import Gaps, Shortfall, Spelt, TermLine, Widget
from examgen.answers.kinds.numbers import Number
from examgen.answers.printed import UNPRINTED, Printed, gist
from examgen.answers.printing import words_as_latex
from examgen.answers.spelling import MOST_CHARACTERS
from examgen.answers.unreadable import Unreadable
from examgen.language import LANGUAGES, Lang, Text
from examgen.patterns import CHINESE, lazy_pattern

_JOINING_HYPHEN = lazy_pattern(r"(?<=[^\W\d])\s*[-‐‑–—]\s*(?=[^\W\d])")
_PLURAL = lazy_pattern(r"(?<=[a-z]{2}[a-rt-z])s\b|['’]s\b")
_NUMBER, _NUMERAL = Number(), re.compile(r"[-−+]?\.?\d[\d./ ]*%?")
_VARIANTS = str.maketrans("份叠", "分迭")  # 主成份 and 叠代 are common spellings
_BESIDE = lazy_pattern(
    r"[()/,;、]|\bor\b|或者?|即|(?<=[a-zA-Z]) *(?=[\u4e00-\u9fff])|(?<=[\u4e00-\u9fff]) *(?=[a-zA-Z])"
)
_UNKNOWN = Text(
    "This term is not among those listed as right or wrong, so the instructor will decide.",
    "该术语不在已列出的正确或错误答案之中，需由教师评阅。",
)
_UNLISTED = Text(
    "This is not among the names listed for it. If yours means the same, try the course's name.",
    "参考答案中没有这个说法。如果你想到的是同一个概念，请改用课程中的名称。",
)


def folded(term: str) -> str:
    """The same for any case, width, spacing, hyphen, article or plural."""
    text = unicodedata.normalize("NFKC", term).casefold().translate(_VARIANTS)
    return gist(_PLURAL.sub("", _JOINING_HYPHEN.sub(" ", text))) or text.strip()


def _unspaced(term: str) -> str:
    return folded("".join(term.split()))


def _as_numbers(answer: str, terms: Sequence[str]) -> list[Any]:
    """The answer and then the terms, if it and any of them are plain numbers."""
    texts = [answer, *terms]
    numbers = [text for text in texts if _NUMERAL.fullmatch(unicodedata.normalize("NFKC", text))]
    with suppress(Unreadable):
        if len(numbers) > 1 and numbers[0] is answer:
            return [_NUMBER.read(text) for text in numbers]
    return []


class Term(Kind):
    """Its value is the words as typed. The first of `accepted` in each language is the one shown."""

    name = "term"
    discrete = True

    def __init__(self, accepted: Sequence[str] = (), rejected: Sequence[str] = ()) -> None:
        self.accepted, self.rejected = tuple(accepted), tuple(rejected)
        self.example = "decision boundary"

    @classmethod
    def standalone(cls) -> Self:
        return cls((), ["loss"])

    def read(self, typed: Typed, printed: Printed = UNPRINTED) -> str:
        return " ".join(flattened(typed)[:MOST_CHARACTERS].split())

    def _is_among(self, answer: str, terms: Sequence[str]) -> bool:
        """Two names side by side, as in 主成分分析（PCA）, must both be among them."""
        known = {fold(term) for term in terms for fold in (folded, _unspaced)}
        names = [n for n in _BESIDE.split(unicodedata.normalize("NFKC", answer)) if gist(n)]
        return any(
            group and all({folded(name), _unspaced(name)} & known for name in group)
            for group in ([answer], names)
        )

    def compare(self, answer: str, key: str, band: Band) -> Match:
        terms = self.accepted if key in self.accepted else [key]
        if numbers := _as_numbers(answer, terms):
            typed, *keys = numbers
            # A whole number is a count, which 1,001 for 1,000 does not come near.
            return max(
                _NUMBER.compare(typed, n, EXACT if n == int(n) else _NUMBER.band) for n in keys
            )
        return RIGHT if self._is_among(answer, terms) else WRONG

    def referral(self, answer: str, counts: bool) -> Text | None:
        is_known = self._is_among(answer, [*self.accepted, *self.rejected])
        is_known = is_known or bool(_as_numbers(answer, self.accepted))
        return _UNKNOWN if counts and not is_known else None

    def shortfall(self, answer: str, key: str, band: Band) -> Shortfall:
        if not self._is_among(answer, self.rejected):
            return Shortfall(_UNLISTED)
        return Shortfall(Text("This is not the term asked for.", "与参考答案不符。"))

    def slipped(self, key: str, rng: Random) -> str:
        return rng.choice(self.rejected or ["something else"])

    def in_words(self, value: str) -> Text:
        return Text(value)

    def _terms_in(self, lang: Lang) -> list[str]:
        own = [term for term in self.accepted if bool(CHINESE.search(term)) == (lang == "zh")]
        return own or list(self.accepted)

    def key_in_words(self, key: str) -> Text:
        return Text(*(next(iter(self._terms_in(lang)), key) for lang in LANGUAGES))

    def synonyms(self, lang: Lang) -> list[str]:
        """Those worth printing: not the main term, nor any that only adds a word to another."""
        terms = self._terms_in(lang)
        return [t for at, t in enumerate(terms) if at and not any(o in t for o in terms[:at])]

    def text(self, value: str) -> str:
        return value

    def latex(self, value: str) -> str:
        return words_as_latex(value)

    def widget(self, key: str) -> Widget:
        return TermLine()

    def gaps(self, key: str) -> Gaps:
        return Spelt(key, self.accepted or (key,), self.rejected)

    def expected_format(self, key: str) -> Text:
        return Text("a term", "一个术语")
