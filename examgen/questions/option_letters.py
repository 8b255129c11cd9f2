"""Letters in options: labels that were pasted with them, and mentions of other options."""

import re
import unicodedata
from collections.abc import Sequence
from string import ascii_uppercase

from examgen.language import LANGUAGES
from examgen.patterns import lazy_pattern
from examgen.questions.items import Item
from examgen.questions.printed import MATH

_LABEL = lazy_pattern(r"\s*[(（]?([A-Ha-hＡ-Ｈ])\s*[.、．:：)）]\s*")
_JOINT = r"\s*(?:[、,，&/和与及或]|and|n?or)\s*"
_PAIR = lazy_pattern(
    rf"(?<!\w)[a-h](?: and | n?or |[、和与及或])[a-h](?![a-z])|[(（][a-h][)）]{_JOINT}[(（][a-h][)）]"
    rf"|([A-H]){_JOINT}(?!\1)[A-H](?![A-Za-z\d]| ?均值|-)",
    re.ASCII,
)
# A capital alone, but not an article, nor the C of C-means or C4.5; and "AB 都对", "the first two".
_MENTION = lazy_pattern(
    r"(?<![\w-])(?!^.\. |(?<![a-z,] )A (?!(?:is|and|n?or|only)\b)[\w$*\"“])([A-H])(?![\w*-]| ?均值)"
    r"|\b[A-H]{2,} ?[都均皆]|前[两二三]个?选?项[都均皆]|(?i:first (?:two|three) (?:options|answers))",
    re.ASCII,
)


def labels(texts: Sequence[str]) -> list[str]:
    """The letter that each starts with as a label does, or nothing."""
    found = (None if _PAIR.match(text) else _LABEL.match(text) for text in texts)
    return [unicodedata.normalize("NFKC", m[1]).upper() if m else "" for m in found]


def without_labels(texts: Sequence[str]) -> list[str]:
    """Only if they run A, B, … from the first, since “F. Rosenblatt” has none."""
    bare = list(texts)
    if len(texts) < 2 or not _LABEL.match(texts[0]) or not _LABEL.match(texts[1]):
        return bare
    for place, (text, label) in enumerate(zip(texts, labels(texts), strict=True)):
        own = ascii_uppercase[place]
        # "C、A和B" has a label, but "A、B" and "C、D" may not: the first two decide.
        if label == own or (place > 1 and text.startswith(f"{own}、")):
            bare[place] = _LABEL.sub("", text, count=1) or text
        elif label or place < 2:
            return list(texts)
    # In "(a) only" and "(b) only", the letters are all that differs.
    return bare if len(set(bare)) == len(set(texts)) else list(texts)


def drop_labels(item: Item) -> None:
    for lang in LANGUAGES:
        bare = without_labels([getattr(option, lang) for option in item.options])
        for option, text in zip(item.options, bare, strict=True):
            setattr(option, lang, text)


def names_options(item: Item) -> bool:
    """Whether its options or explanations hold only in the order written."""
    # A letter that the question itself uses is a class, a state or the like.
    letters = set(ascii_uppercase[: len(item.options)])
    letters -= {*_MENTION.findall(item.en), *_MENTION.findall(item.zh)}
    said = [*item.options, item.why, item.hint, *(option.why for option in item.options)]
    # An option that is just "A" is an answer, such as a class's name.
    texts = [MATH.sub("x", t) for w in said if w for t in (w.en, w.zh) if len(t) > 1]
    return any(
        _PAIR.search(text) or any(not m[1] or m[1] in letters for m in _MENTION.finditer(text))
        for text in texts
    )
