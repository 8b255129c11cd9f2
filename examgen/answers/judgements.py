"""Reads what a student says of lettered options: `C、D均正确`, `A× B√`, `the right ones are C and D`."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from examgen.patterns import lazy_pattern

_FLAGS = re.IGNORECASE | re.DOTALL | re.ASCII  # so that a word ends where Chinese begins
# In small letters they must be in order, or `bad` would name three options.
_LETTERS = r"(?<![a-z'’])(?-i:[A-H]++|(?=[a-h])a?b?c?d?e?f?g?h?)(?![a-z\d])"
_YES = (
    r"\b(?:correct|right|true|valid|holds?|appl(?:y|ies)|ok)\b"
    r"|正确|无误|没错|对|成立|符合(?:题意)?|[可当入]选|[√✓✔☑✅]"
)
_NO = (
    rf"(?:\bnot|n['’]t) (?:{_YES}|it\b|the (?:answer|one)\b)|(?:\bnot|n['’]t)(?=\W*$)|不(?:{_YES})"
    r"|\b(?:false|wrong|incorrect|untrue|invalid|fails?|excluded|eliminated|(?:ruled )?out)\b"
    r"|有[误错]|错[误了]?|不[能可应该要]*选|不[是行]|否|排除|舍去|[×✗✘✕✖╳☒❌]"
)
_UNSURE = (
    r"\b(?:maybe|perhaps|possibly|probably|may|might|could|doubtful|unsure|not sure|uncertain)\b"
    r"|可能|也许|或许|大概|好像|似乎|未必|不一定|不确定|存疑|待定|吗|\?"
)
_CHOOSE = (
    r"\bi (?:choose|pick|select)\b|\b(?:correct|right) answers?\b|正确的?答案|我?要?选择?(?!项)"
)
_BECAUSE = r"\b(?:because|since)\b|因为|由于"
_FILLER = (
    r"\b(?:both|all|only|and|as well as|the|options?|choices?|answers?|statements?|ones?|i think)\b"
    r"|\b(?:is|are|do|does)(?:\b|(?=n['’]t))"
    r"|我?(?:认为|觉得)|答案?|选项|说法|[两二三四][个项者]|只有|以及|应该?"
    r"|[均都皆全仅是为的项和与及跟]|[\s,、。·;.:=&+/()\[\]{}【】!\ufe0f]"
)
_TOKEN = lazy_pattern(
    rf"(?P<n>{_NO}|\bx\b)|(?P<c>{_CHOOSE})|(?P<y>{_YES})"
    rf"|(?P<r>\b(?:others?|rest)\b|其[余他它])|{_FILLER}"
    r"|(?P<a>\b(?:also|too|as well)\b|也)|(?P<b>\b(?:but|while|so)\b|所以|因此|[而但故])"
    rf"|(?P<l>{_LETTERS})|(?P<u>.)",
    _FLAGS,
)
# Over the tokens' names: letters, yes, no, "I choose", the rest, also, but; u is anything unknown.
_VERDICT_LAST = lazy_pattern("l+c|l+[yn]+(?:b?l+a?[yn]+a?)*(?:b?rn)?(?:b?cl+)?")
_VERDICT_FIRST = lazy_pattern("(?:[ync]l+)+(?:b?rn)?")
_REASON = lazy_pattern(rf"{_BECAUSE}|\((?=[^()]{{4,}}\)\W*$)", _FLAGS)
_BUT_NOT = lazy_pattern(
    rf"[,;] *(?:but |and |但|而)?(?:not|不选|不是|非)((?:(?:\W|or|和)*+{_LETTERS})+)[.。]?$", _FLAGS
)
_NAMED = lazy_pattern(_LETTERS, _FLAGS)
_DISOWNED = lazy_pattern(
    rf"({_LETTERS}(?:(?:[ 、&/和与及]|and)++{_LETTERS}){{0,7}})"
    rf"(?:(?!{_LETTERS}|{_BECAUSE})[^,;.。]){{0,24}}?"
    rf"(?:{_NO}|{_UNSURE}|(?:{_UNSURE}|not |n't |never |[不非])[^,;.。(]{{0,12}}?(?:{_YES}))"
    rf"(?:[的了吧 ]|答案|选项|answer|option|choice)*(?:$|[,;.。()!]|as |{_BECAUSE})",
    _FLAGS,
)
_DOUBTED = lazy_pattern(_UNSURE, _FLAGS)
_WANTS_THE_FALSE = lazy_pattern(
    r"\b(?:false|incorrect|wrong|untrue|not|cannot|except)\b|错误(?!率)|错的|有误"
    r"|不(?:正确|对|是|能|属于|成立|包[括含]|符合|恰当|合理|可能)",
    _FLAGS,
)


class Judgement(NamedTuple):
    upheld: set[str]  # called right
    picked: set[str]  # chosen in so many words
    rejected: set[str]
    reason: str


def _letters_in(text: str) -> set[str]:
    return set("".join(_NAMED.findall(text)).upper())


def judgement_in(text: str) -> Judgement | None:
    """None unless every word before the reason is known, so that no doubt can pass unseen."""
    said, *rest = _REASON.split(text, maxsplit=1)
    reason = "".join(rest)
    if _DOUBTED.search(reason):
        return None
    letters = {verdict: set[str]() for verdict in "ycn"}
    if but_not := _BUT_NOT.search(said):
        said, letters["n"] = said[: but_not.start()], _letters_in(but_not[1])
    tokens = [token for token in _TOKEN.finditer(said) if token.lastgroup]
    shape = "".join(str(token.lastgroup) for token in tokens)
    if but_not and set(shape) == {"l"}:
        shape += "c"
    if _VERDICT_LAST.fullmatch(shape):
        clauses = re.finditer("cl+|l+a?[ync]+?(?![yn])", shape)
    elif _VERDICT_FIRST.fullmatch(shape):
        clauses = re.finditer("[ync]l+", shape)
    else:
        return None
    for clause in clauses:
        named = [t[0].upper() for t in tokens[slice(*clause.span())] if t.lastgroup == "l"]
        for verdict in letters.keys() & set(clause[0]):
            letters[verdict].update(*named)
    return Judgement(letters["y"], letters["c"], letters["n"], reason)


def disowned_in(text: str) -> set[str]:
    """The letters that any clause ends by rejecting or doubting, whatever else the text says."""
    return _letters_in(" ".join(_DISOWNED.findall(text)))


def wants_the_false(texts: Iterable[str]) -> bool:
    """Whether a question may ask which options are false, so that to uphold one is to pass it over."""
    return any(map(_WANTS_THE_FALSE.search, texts))
