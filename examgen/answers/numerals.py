"""Numbers that are not written in plain digits: Chinese words, repeating decimals, lost exponents."""

import re

from examgen.answers.unreadable import ambiguous
from examgen.patterns import lazy_pattern

_DIGITS = {digit: value for value, digit in enumerate("零一二三四五六七八九")} | {"两": 2, "〇": 0}
_TENS = {"十": 10, "百": 100, "千": 1000}
_ENGLISH = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_DIGIT = f"[{''.join(_DIGITS)}]"
# 一百二 is 120 in speech and 102 to the letter, so it is not read.
CHINESE_WHOLE = (
    f"(?:{_DIGIT}百(?:{_DIGIT}十{_DIGIT}?|零{_DIGIT})?|{_DIGIT}?十{_DIGIT}?|[百千]|{_DIGIT})"
)
_CHINESE = rf"{CHINESE_WHOLE}(?:点{_DIGIT}+)?|[0-9.]+"
_IN_WORDS = lazy_pattern(f"(负|-|minus |negative )?(?:({_CHINESE})分之)?({_CHINESE}|[a-z]+)", re.I)
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
_ORDINAL = lazy_pattern(rf"^(?:the )?({'|'.join(_ORDINALS)})\b|(?<=^第){CHINESE_WHOLE}", re.I)
_REPEATING = lazy_pattern(
    r"(\d+)\.(\d*?)(?:(?:overline|bar|dot) ?\{?(\d{1,20})\}?|((?:\d[\u0304\u0305\u0307]){1,20})(?!\d)"
    r"|(?<=\.)\((\d{1,20})\)|(?<=\.)(\d) ?循环)"
)
_SPACED_EXPONENT = lazy_pattern(r"(?<=\d)(?: +[eE]([-+]?\d{1,3})|[eE] +([-+]\d{1,3}))(?![\w.^(/*])")
_DOUBTFUL_EXPONENT = lazy_pattern(
    r"(?<![\w.])([\d.]+)(?= *[eE] *[-+] +\d| +[eE][-+]\d+ ?[*a-z(]) *[eE] *([-+]) *(\d{1,3})(?![\d.^/])"
)
_LOST_SUPERSCRIPT = lazy_pattern(
    r"(?<![\w.])(?:([\d.]+) *[*xX] *10 ?(-\d\d?)|([1-9]\.\d+) *[*xX] *10([1-9]))(?![\d.^/])"
)


def whole_number(word: str) -> int:
    """The value of 12 or 十二."""
    if word.isascii():
        return int(word)
    total = digit = 0
    for character in word:
        if character in _TENS:
            total, digit = total + (digit or 1) * _TENS[character], 0
        else:
            digit = _DIGITS[character]
    return total + digit


def _decimal(word: str) -> str:
    if word.isascii():
        return str(_ENGLISH.index(word.lower())) if word.lower() in _ENGLISH else word
    whole, point, places = word.partition("点")
    return str(whole_number(whole)) + "." * len(point) + "".join(str(_DIGITS[d]) for d in places)


def in_digits(text: str) -> str:
    """三分之一 as 1/3, 百分之六十 as 60% and "minus two" as -2. Any other text is left alone."""
    words = _IN_WORDS.fullmatch(text)
    if words is None:
        return text
    sign, bottom, top = words.groups()
    ending = "" if bottom is None else "%" if bottom == "百" else f"/{_decimal(bottom)}"
    return "-" * bool(sign) + _decimal(top) + ending


def with_ordinals_in_digits(text: str) -> str:
    """`the first class` as `1 class`, and 第二个特征 as 第2个特征."""
    return _ORDINAL.sub(
        lambda word: str(
            _ORDINALS.index(word[1].lower()) + 1 if word[1] else whole_number(word[0])
        ),
        text,
    )


def _as_fraction(match: re.Match[str]) -> str:
    whole, fixed, *forms = match.groups()
    period = re.sub(r"\D", "", next(filter(None, forms)))
    top = int(whole + fixed + period) - int(whole + fixed)
    return f"({top}/{'9' * len(period)}{'0' * len(fixed)})"


def with_plain_numerals(text: str) -> str:
    """Repeating decimals as fractions, and `2.5 e-3` closed up. Refuses what may be either."""
    if doubt := _DOUBTFUL_EXPONENT.search(text):
        raise ambiguous(
            doubt[0], "{}e{}{}".format(*doubt.groups()), "{}*e {} {}".format(*doubt.groups())
        )
    if lost := _LOST_SUPERSCRIPT.search(text):
        figures, power = filter(None, lost.groups())
        raise ambiguous(
            lost[0],
            f"{figures}*10^({power})",
            f"{figures}*(10{power})" if power.isdigit() else f"({figures}*10){power}",
        )
    return _SPACED_EXPONENT.sub(r"e\1\2", _REPEATING.sub(_as_fraction, text))
