"""Answers that are one or several of the printed options."""

import re
import unicodedata
from collections.abc import Iterable
from random import Random
from typing import Self

from examgen.answers.band import Band
from examgen.answers.chains import CONNECTIVE
from examgen.answers.judgements import Judgement, disowned_in, judgement_in, wants_the_false
from examgen.answers.kinds.base import RIGHT, WRONG, Kind, Match, Typed, flattened
from examgen.answers.kinds.forms import Gaps, Options, Pick, Shortfall, Truth, Widget
from examgen.answers.printed import UNPRINTED, Printed, gist
from examgen.answers.remarks import NEGATION, refuse_doubt
from examgen.answers.spelling import MOST_CHARACTERS
from examgen.answers.unreadable import Unreadable, disagreeing, hedged
from examgen.language import Text, listed
from examgen.patterns import lazy_pattern

TRUTH = {"A": Text("True", "正确"), "B": Text("False", "错误")}
_TRUTH = {
    **dict.fromkeys(("true", "t", "yes", "对", "对的", "正确", "是", "√", "✓", "✔"), "A"),
    **dict.fromkeys(
        ("false", "f", "no", "错", "错的", "错误", "不对", "否", "x", "*", "✗", "✘"), "B"
    ),
}
_FILLER = lazy_pattern(
    r"\b(?:options?|choices?|answers?|ans|and|as well as|both|is|i choose)\b"
    r"|答案|我|应该?|故|[两三四]项|选[择项]?|[是为项和与及跟]|[\s,、。·;.:=&+/()\[\]{}]",
    re.IGNORECASE,
)
_LETTER_FIRST = lazy_pattern(
    r"(?:选|答案?:?|(?i:option|answer:?) *)?\(?([A-Ha-h])((?:[).。、:,\-—–(]|\s)+|(?=[\u4e00-\u9fff]))(.+)",
    re.DOTALL,
)
_ONLY_LETTERS = lazy_pattern(r"\W*+(?:[A-Ha-h]\b\W*+)++")
_ANY_LETTER = lazy_pattern(r"(?<![A-Za-z])(?:[B-H]|A(?! [a-z]))(?![A-Za-z\d]| ?均值|-means)")
_RULED_OUT = lazy_pattern(r"(?:\bnot|不是|不选|而非) *[A-H]\b")
_RETRACTED = lazy_pattern(
    r"(?:is )?(?:wrong|incorrect|not? (?![A-H]\b))|no\b|不对|不正确|是?错|以外|除外"
)
_GOES_ON = lazy_pattern(rf"(?:is|it|and|or)\b|{CONNECTIVE.pattern}")
_ARTICLE = lazy_pattern(rf"(?<=[a-z] )a +(?!{_GOES_ON.pattern})(?=[a-z]{{2}})")
_LATER_LETTER = lazy_pattern(r"[ ,;。]([A-H])(?:[.、)] ?[^\W\d])")


class Choice(Kind):
    """One option, or with `several` a group of them. Its value is the letters, such as "AC"."""

    name = "choice"
    example = "B"
    discrete = True

    def __init__(self, options: int = 4, *, several: bool = False, truth: bool = False) -> None:
        if not isinstance(options, int) or not 2 <= options <= 8:
            raise TypeError(
                "Choice takes the number of options, 2 to 8; their text goes in an options_ block"
            )
        self.letters = "ABCDEFGH"[:options]
        self.several = several
        self.example = "AC" if several else "B"
        self.truth = truth  # A is true and B is false, and the words are read too

    @classmethod
    def standalone(cls) -> Self:
        return cls(several=True)

    def read(self, typed: Typed, printed: Printed = UNPRINTED) -> str:
        text = unicodedata.normalize("NFKC", flattened(typed)[:MOST_CHARACTERS]).strip()
        if len(text) > 1 and (quoted := self._quoted(text, printed, whole=True)):
            return quoted
        lettered = _LETTER_FIRST.fullmatch(text)
        letter, gap, words = lettered.groups() if lettered else ("", "", "")
        has_words = letter.upper() in self.letters and len(gist(words)) > 1
        is_bare = not _FILLER.sub("", text).strip(self.letters)
        is_own = words and self._quoted(words, printed, whole=True) == letter.upper()  # `B. False`
        may_judge = not (self.truth or is_bare or is_own)
        if may_judge and (judgement := judgement_in(text)):
            return self._judged(judgement, printed)
        meant = self._with_text(letter, gap, words, printed) if has_words else ""
        article = None if meant else _ARTICLE.search(text)
        try:
            meant = meant or str(super().read(typed, printed))
        except Unreadable:
            if quoted := self._quoted(text, printed):
                return quoted
            raise
        if may_judge and disowned_in(text) & set(meant):
            raise self._no_option()
        if article and meant == "A" and not re.search(r"\b[Aa]\b", text[: article.start()]):
            return self._with_text("a", " ", text[article.end() :], printed)  # `it is a parabola`
        return meant

    def _judged(self, said: Judgement, printed: Printed) -> str:
        chosen = said.picked or said.upheld
        if not chosen or not chosen | said.rejected <= set(self.letters):
            raise self._no_option()
        is_plain = said.picked or len(chosen | said.rejected) == 1
        if not is_plain and wants_the_false(printed.texts()):
            raise self._no_option()
        if chosen & said.rejected or not said.upheld <= chosen:
            raise disagreeing()
        self._refuse_rivals(said.reason, chosen)
        if not self.several and len(chosen) > 1 and not said.picked:
            raise hedged()  # or it may mean the option that says "both A and B"
        return self.tidy(chosen)

    def _refuse_rivals(self, remark: str, chosen: Iterable[str]) -> None:
        refuse_doubt(remark)
        rivals = set(_ANY_LETTER.findall(_RULED_OUT.sub("", remark))) & set(self.letters)
        if rivals - set(chosen) or re.search(r"(?:\bor\b|或)\W*[a-h]\b", remark):
            raise hedged()

    def _quoted(self, text: str, printed: Printed, whole: bool = False) -> str:
        """The one option whose own words these are, or the greater part of them."""
        said, found = gist(text), set()
        for options in printed.options() if said else ():
            for letter, option in zip(self.letters, options, strict=False):
                words = gist(option)
                agrees = len(NEGATION.findall(option)) == len(NEGATION.findall(text))
                either = map(gist, re.split(r"\bor\b|或", option))  # "an ellipse or a circle"
                named = (words + ending for ending in ("", "法", "方法", "method"))
                if said in (*named, *either) or (
                    not whole and agrees and said in words and len(said) >= max(2, len(words) / 2)
                ):
                    found.add(letter)
        return found.pop() if len(found) == 1 else ""

    def _with_text(self, letter: str, gap: str, text: str, printed: Printed) -> str:
        """`C. A parabola`. The words may be the option's own or a remark, but no other option's."""
        quoted = self._quoted(text, printed, whole=True) or self._quoted(text, printed)
        if letter in "Aa" and gap.isspace() and text[0].islower() and not _GOES_ON.match(text):
            if quoted:
                return quoted
            raise self._no_option()  # "A circle" does not mean option A
        if not quoted and (others := _LATER_LETTER.findall(text)):
            return self.read_text(" ".join([letter, *others]), printed)
        if quoted and quoted != letter.upper():
            raise disagreeing()
        if not quoted:
            if self._read_if_possible(text, printed) or _ONLY_LETTERS.fullmatch(text):
                return ""
            self._refuse_rivals(text, letter.upper())
            if _RETRACTED.match(text):
                raise self._no_option()
        return letter.upper()

    def read_text(self, text: str, printed: Printed) -> str:
        if self.truth and text.lower() in _TRUTH:
            return _TRUTH[text.lower()]
        bare = _FILLER.sub("", text).upper()
        if not bare or len(set(bare)) < len(bare) or not set(bare) <= set(self.letters):
            raise self._no_option()
        return self.tidy(bare)

    def _no_option(self) -> Unreadable:
        return Unreadable(
            "This names none of the options {letters}.",
            "请从 {letters} 中选择。",
            letters=listed(self.letters),
        )

    def tidy(self, value: Iterable[str]) -> str:
        if not set(value) <= set(self.letters):
            raise ValueError(f"a Choice step must return a letter of {self.letters}, not {value!r}")
        return "".join(sorted(value))

    def compare(self, answer: str, key: str, band: Band) -> Match:
        return RIGHT if answer == key else WRONG

    def shortfall(self, answer: str, key: str, band: Band) -> Shortfall:
        if not self.fits(answer, key):
            return Shortfall(Text("Only one option is right.", "本题只有一个正确选项。"))
        if self.truth:
            return Shortfall()
        if extra := sorted(set(answer) - set(key)):
            note = Text("Not right: {letters}.", "不应选 {letters}。")
            return Shortfall(note.format(letters=listed(extra)))
        return Shortfall(Text("A right option is missing.", "有正确选项漏选。"))

    def fits(self, answer: str, key: str) -> bool:
        return self.several or len(answer) == 1

    def slipped(self, key: str, rng: Random) -> str:
        letter = rng.choice(self.letters)
        return self.tidy(set(key) ^ {letter} or key) if self.several else letter

    def filled_with(self, constant: str, key: str) -> str:
        return "A"

    def in_words(self, value: str) -> Text | None:
        return TRUTH.get(value) if self.truth else None

    def latex(self, value: str) -> str:
        return rf"\mathrm{{{value}}}"

    def widget(self, key: str) -> Widget:
        return Truth() if self.truth else Options(self.letters, self.several)

    def gaps(self, key: str) -> Gaps:
        return Pick(key, "" if self.several else self.letters)

    def expected_format(self, key: str) -> Text:
        if self.truth:
            return Text("true or false", "填“√”或“×”")
        if self.several:
            return Text("every letter that applies", "所有正确选项的字母")
        return Text("one letter", "一个选项字母")
