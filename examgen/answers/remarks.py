"""Tells a value from the words around it: a lead-in, a unit, a reason, or the value over again."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from examgen.answers.chains import CONNECTIVE, groups, masked
from examgen.answers.spelling import GREEK
from examgen.answers.unreadable import hedged
from examgen.patterns import lazy_pattern

_MOST_TRIED = 4
_CJK = "\u4e00-\u9fff"
_MATH_WORDS = "|".join(
    [*GREEK.values(), "sqrt|frac|exp|abs|(?:arc)?(?:sin|cos|tan)h?|log|l[ng]|diag|nan|inf"]
)
_SHORT_UNIT = "(?:[cm]m|px|st|nd|rd|th)"
_WORD = lazy_pattern(
    rf"[{_CJK}]|(?<![a-z])(?!(?:{_MATH_WORDS})(?![a-z]))[a-z]{{3}}|^{_SHORT_UNIT}$|\b(?:d\.? ?p|s\.? ?f)\b",
    re.IGNORECASE,
)
_DOUBT = lazy_pattern(
    r"\b(?:maybe|perhaps|possibly|probably|might|could|either|else|if|unless|otherwise|also|and"
    r"|alternative\w*|actually|rather|wait|instead|correction|no|wrong|too|as well|sorry)\b"
    r"|可能|也许|还是|要么|如果|否则|不然|也[可对是行]|又可|还有|以及|不对|错了|其实|改为|更正|应该?[是为]|若|\?",
    re.IGNORECASE,
)
NEGATION = lazy_pattern(
    r"\b(?:not?|never|except|all but|wrong|incorrect)\b|n't|[不非没未≠∉]|除了|以外", re.I
)
# Dropping any of these would change the value.
_ARITHMETIC = lazy_pattern(
    rf"(?<![a-z])(?:{_MATH_WORDS}|squared?|cubed?|root|half|halves|thirds?|quarters?|twice|double"
    r"|\w*(?:hundred|thousand|illion)\w*|tenths?|dozen|minus|negative|plus|over|inverse|reciprocal"
    r"|recurring|repeating|factorial|complement|transposed?|degrees?|less|more|least|most|above|below|under|exceeds?|between|max|min"
    r"|one|two|three|four|five|six|seven|eight|nine|ten)(?![a-z])"
    rf"|^[十百千万亿成半折]|[平立次开]方|根号|倒数|相反数|补集|的逆|转置|循环|分之|以[上下内]|[大小]于|至[多少]|[高低多少]于|超过|之间|最[多少]|[加减乘除负]",
    re.IGNORECASE,
)
_OPERATION = lazy_pattern(
    r"(?:its |the |的|取)?(?:transposed?|inver(?:se|ted)|complement|squared|negat\w+|转置|逆|补集|平方|倒数|相反数)",
    re.I,
)
_UNIT = lazy_pattern(
    rf"(?:(?<![{_CJK}])[ ,;]*(?=[{_CJK}])|[ ,;]+(?=[a-z]{{2}})|(?<=\d)(?=(?:{_SHORT_UNIT}|bits?|nats?)\b))"
    rf"(?=((?:[{_CJK}]|[a-z]{{2,}}+|\ba\b|[ ,.'!])+)$)",
    re.IGNORECASE,
)
_LEAD = lazy_pattern(
    r".*(?:\b(?:is|are|equals|gives?|get|to|decide|choose|select|pick|keep|take|predict|need)\b:?"
    r"|属于|等于|选择|保留|需要|[为是得取选共有∈]:?)",
    re.IGNORECASE,
)
_ANY_LEAD = lazy_pattern(
    rf"(?:[{_CJK}]+(?<!第) *|(?:[a-z]{{3,}}|\b(?:we|i|it|of|at|in|by)) +)+", re.IGNORECASE
)
_AGAIN = lazy_pattern(
    r"[ ,;]*(?:即|也就是|约?等于|约为?|\b(?:i\.?e\b\.?|that is|about|approx\w*\.?),?|→) *", re.I
)
_ABOUT = lazy_pattern(r"^(?:[=≈~ ,]|约|大约|等于|为|about|approx\w*\.?|roughly)+", re.IGNORECASE)
_OTHER_NAME = lazy_pattern(r"([^\W\d][^=≈<>≤≥]*|.*\d *(?=[<>≤≥]))[=≈<>≤≥]")


class Remarked(NamedTuple):
    value: str
    remark: str = ""

    @property
    def has_words(self) -> bool:
        return bool(_WORD.search(self.remark))

    @property
    def named_value(self) -> str:
        """The -3 of a remark such as `g = -3`, which speaks of something other than the answer."""
        named = _OTHER_NAME.match(self.remark)
        return (
            self.remark[named.end() :].strip()
            if named and not self.value.startswith(named[0])
            else ""
        )


def changes_meaning(words: str) -> bool:
    return bool(_ARITHMETIC.search(words) or NEGATION.search(words))


def refuse_doubt(remark: str) -> None:
    """`2 (maybe 3)` is two answers, though `2 (maybe)` is one."""
    if _DOUBT.search(re.sub(r"(?<=.) and ", " ", remark)) and re.search(
        rf"\d|(?<![A-Za-z])[A-H](?![A-Za-z])|[一二三四五六七八九]类|[对错]$|{_ARITHMETIC.pattern}|true|false",
        remark,
    ):
        raise hedged()


def separations(text: str) -> Iterator[Remarked]:
    """The ways to part a text that cannot be read whole, likeliest first."""
    before, *again = _AGAIN.split(text)
    # In `minus about 3`, what comes first is neither the value nor its name.
    if again and (re.search(r"\d", before) or not changes_meaning(before)):
        yield Remarked("=".join([before, *again]))
    for value, remark in _endings(text):
        refuse_doubt(remark)
        if _OPERATION.fullmatch(remark):
            continue
        remark = _ABOUT.sub("", CONNECTIVE.sub("", remark, count=1).strip())
        if value := value.rstrip(" ,;.\n"):
            unitless = [value[: unit.start()] for unit in _units(value)][:1]
            for text_before in (value, *unitless):
                yield from (Remarked(bare, remark) for bare in _beginnings(text_before))
    yield from (Remarked(bare) for bare in _beginnings(text) if bare != text)


def _units(text: str) -> list[re.Match[str]]:
    found = islice(_UNIT.finditer(masked(text)), _MOST_TRIED)
    return [unit for unit in found if not changes_meaning(unit[1])]


def _endings(text: str) -> Iterator[tuple[str, str]]:
    outside = masked(text)
    for start, end in groups(text)[-1:]:
        if end == len(text):
            yield text[:start], text[start + 1 : -1].strip()
    for joint in islice(CONNECTIVE.finditer(outside), _MOST_TRIED):
        yield text[: joint.start()], text[joint.start() :]
    for unit in _units(text):
        yield text[: unit.start()], unit[1]
    aside = re.search(r"[,;] *(?=[^\W\d][^,;]*[=≈<>])|, (?=[-\d./%]+$)", outside)
    if aside and "=" not in outside[: aside.start()]:
        yield text[: aside.start()], text[aside.end() :]


def _beginnings(text: str) -> Iterator[str]:
    """The text, and then the text without a reason or a lead-in before it."""
    yield text
    joints = list(CONNECTIVE.finditer(masked(text)))
    if joints and re.fullmatch("so|therefore|thus|hence|所以|因此|[故∴→]", joints[-1][0], re.I):
        refuse_doubt(text)
        yield (text := text[joints[-1].end() :].lstrip(" ,"))
    elif verdict := re.fullmatch(r"[^,;]*[<>≤≥][^,;]*[,;] *(?=[^\W\d]|[-+]1$)(.+)", text):
        yield (text := verdict[1])  # as in `g = 7 > 0, class 1`
    lead = _LEAD.match(masked(text))
    if lead and not any(
        pattern.search(lead[0])
        for pattern in (NEGATION, _DOUBT, re.compile(r"(?<![^\W\d])\d|[,;]"))
    ):
        yield _ABOUT.sub("", text[lead.end() :].strip())
    elif (words := _ANY_LEAD.match(text)) and not (
        changes_meaning(words[0]) or _DOUBT.search(words[0])
    ):
        yield text[words.end() :]
