"""Rewrites the many spellings of an answer (full-width, Unicode, LaTeX) into one ASCII-like form."""

import re
import unicodedata

from examgen.answers.numerals import with_plain_numerals
from examgen.answers.unreadable import Unreadable, ambiguous, hedged
from examgen.patterns import lazy_pattern

MOST_CHARACTERS = 2000
MOST_NESTING = 50

GREEK = {
    "α": "alpha", "β": "beta", "γ": "gamma", "δ": "delta", "η": "eta", "θ": "theta",
    "λ": "lambda", "μ": "mu", "ρ": "rho", "σ": "sigma", "τ": "tau", "ω": "omega", "π": "pi",
}  # fmt: skip
_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿˣ˙⸍", "0123456789+-()nx./")
_SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
_SIGNS = str.maketrans(
    {
        **dict.fromkeys("‐‑‒–—―−﹘﹣⁃ー", "-"),
        **dict.fromkeys("×✕✖·⋅∙•∗・", "*"),
        **dict.fromkeys("÷∕", "/"),
        **dict.fromkeys("【〔〖⟦", "["),
        **dict.fromkeys("】〕〗⟧", "]"),
        **dict.fromkeys("⟨〈", "("),
        **dict.fromkeys("⟩〉", ")"),
        **dict.fromkeys("′’‘", "'"),
        **dict.fromkeys("≃≅≐≒", "≈"),
        **dict.fromkeys("∣丨", "|"),
        **dict.fromkeys("⟶⇒⟹➔➜↦", "→"),
        # Invisible, from pasting.
        **dict.fromkeys("\xad\u200b\u200c\u200d\u200e\u200f\u202a\u202c\u2060\u2061\u2062\ufeff"),
        "\u2063": ",",
        "\u2064": " ",
        "⋯": "...",
        "。": ".",
        "、": ", ",  # a list comma is never a decimal comma
        "⊤": "T",
        "∪": ",",
        **GREEK,
    }
)
_LATEX_WORDS = {
    "cdot": "*", "times": "*", "div": "/", "approx": "≈", "top": "T", "intercal": "T", "mid": "|",
    "lvert": "|", "rvert": "|", "vert": "|", "emptyset": "∅", "varnothing": "∅", "pm": "±",
    "dfrac": "frac", "tfrac": "frac", "quad": " ", "qquad": " ", "displaystyle": "", "left": "",
    "right": "", "big": "", "bigl": "", "bigr": "", "Big": "", "Bigl": "", "Bigr": "",
    "ldots": "...", "dots": "...", "cdots": "...", "boxed": "", "cup": ",",
    "to": "→", "rightarrow": "→", "Rightarrow": "→", "in": "∈", "ge": "≥", "geq": "≥", "le": "≤",
    "leq": "≤", "gt": ">", "lt": "<",
}  # fmt: skip

_PLAIN = lazy_pattern(r"[-+\d.,;/*^()\[\]{} x]*[\d)\]}]", re.ASCII)
_BRACKET = lazy_pattern(r"[(\[{]|([)\]}])")
_DATE = lazy_pattern(
    r"(19|20)\d\d([-/.])\d\d?\2\d\d?([ T]\d\d?:.*)?|\d\d?([-/.])\d\d?\4(19|20)\d\d( \d\d?:.*)?"
    r"|0\d([-/])\d\d\7\d\d|(\d+年)?\d+月(\d+[日号])?"
    r"|(\d+[- ])?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*([- ]\d+)?",
    re.IGNORECASE,
)
_HEDGE = lazy_pattern(r"\bor\b|或|±|\+/-", re.IGNORECASE)
_ENCLOSED = lazy_pattern(r"[\"“']([^\"“”']+)[\"”']|<([^<>]+)>")
_PREAMBLE = lazy_pattern(
    r"^(?:'|(?:答案?|解|answer|ans) *: *|(?:the )?(?:answer is|about|approx\w*\.?) +|答案[是为]?|等于"
    r"|大?约(?:为|等于)?|~)+",
    re.IGNORECASE,
)
# With a second colon, the first labels an entry and not the whole answer.
_HEADING = lazy_pattern(r"^[^\W\d][\w ]*: *(?=[^:]*$)")
_WORD_MATRIX = lazy_pattern(r"[■█]8?(?=\()")


def normalise(typed: str) -> str:
    if len(typed) > MOST_CHARACTERS:
        raise Unreadable(
            "The answer is longer than {most} characters.",
            "答案超过了 {most} 个字符。",
            most=MOST_CHARACTERS,
        )
    text = typed.strip()
    if "**" in text or not _PLAIN.fullmatch(text):
        text = with_plain_numerals(_respelt(text))
    elif ".(" in text or ("10" in text and ("*" in text or "x" in text)):
        text = with_plain_numerals(text)
    if len(text) > MOST_NESTING:
        _limit_nesting(text)
    if 3 < len(text) < 30 and _DATE.fullmatch(text):
        raise Unreadable(
            "“{text}” is a date: a spreadsheet may have changed a fraction such as 1/2. "
            "Type it again in a text cell.",
            "“{text}”是日期，可能是表格软件把 1/2 这样的分数改掉了。请把单元格设为文本后重新输入。",
            text=text,
        )
    return text


def _respelt(text: str) -> str:
    if not text.isascii():
        text = _from_unicode(text)
    if "\\" in text or "$" in text:
        text = _from_latex(text)
    if _HEDGE.search(text):
        raise hedged()
    text = re.sub(r" ?per ?cent\b", "%", re.sub("-{1,2}>|=>", "→", text))
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("**", "^")
    if enclosed := _ENCLOSED.fullmatch(text.strip()):
        text = enclosed[1] or f"({enclosed[2]})"
    text = _PREAMBLE.sub("", _HEADING.sub("", _PREAMBLE.sub("", text.strip()))).rstrip(" \n\t,;.")
    if "_" in text:
        text = re.sub(r"(?<!log)_(?:\{(\d+)\}|(\d+))", r"\1\2", text)
    return text


def _from_unicode(text: str) -> str:
    if dot := re.search(r"(?<![\d.])0·(\d+)", text):
        raise ambiguous(dot[0], f"0.{dot[1]}", f"0*{dot[1]}")
    if _WORD_MATRIX.search(text):
        text = _WORD_MATRIX.sub("", text).replace("&", ",").replace("@", ";")
    # A Chinese keyboard types its dash double.
    text = re.sub(r"(?<=\d)\u2062(?=\d)", "*", text.replace("——", "-"))
    # These go before NFKC, which would turn 10² into 102 and 1½ into 11/2.
    text = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿˣ˙⸍]+", lambda m: f"^({m[0].translate(_SUPERSCRIPTS)})", text)
    text = re.sub("[₀-₉]+", lambda m: f"_{{{m[0].translate(_SUBSCRIPTS)}}}", text)
    text = re.sub(r"(\d*)([¼-¾⅐-⅞])", lambda m: f"({m[1]}+{m[2]})" if m[1] else m[2], text)
    text = re.sub("[①-⑳]", r" \g<0> ", text.replace("ᵀ", "^T"))
    for character in text:
        if unicodedata.decomposition(character).startswith(("<super>", "<sub>")):
            raise Unreadable(
                "Write “{character}” with ^ or _.", "请用 ^ 或 _ 书写“{character}”。",
                character=character,
            )  # fmt: skip
    return unicodedata.normalize("NFKC", text).translate(_SIGNS)


def _from_latex(text: str) -> str:
    def matrix(match: re.Match[str]) -> str:
        rows = [row for row in match[2].split("\\\\") if row.strip()]
        return "[" + "; ".join(" ".join(row.split()).replace("&", ",") for row in rows) + "]"

    text = re.sub(
        r"\\begin\{([bpB]?matrix|array)\}(?:\{[lcr]+\})?(.*?)\\end\{\1\}", matrix, text, flags=re.S
    )
    text = re.sub(r"\\(?:text|math[a-z]+|boldsymbol|operatorname|vec|hat)\{([^{}]*)\}", r"\1", text)
    text = re.sub(r"\\(?:hat|tilde|vec)(?![a-z]) *", "", text)
    text = re.sub(r"\\[dt]?frac *(\d) *(\d)", r"\\frac{\1}{\2}", text)
    text = re.sub(r"\\[,;:! ]", " ", re.sub(r"\$|\\[()\[\]]", "", text))
    text = re.sub(r"\\([A-Za-z]+)", lambda m: _LATEX_WORDS.get(m[1], m[1]), text)
    return re.sub(r"\\([{}%])", r"\1", text).replace("{,}", ",")


def _limit_nesting(text: str) -> None:
    depth = 0
    for bracket in _BRACKET.finditer(text):
        depth += -1 if bracket[1] else 1
        if depth > MOST_NESTING:
            raise too_deep()


def too_deep() -> Unreadable:
    return Unreadable(
        "The answer is nested more than {most} deep.",
        "答案嵌套超过了 {most} 层。",
        most=MOST_NESTING,
    )
