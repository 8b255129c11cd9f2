"""Cuts formulas and tables that are too wide for a phone. Moodle breaks neither by itself."""

import re
from functools import lru_cache
from itertools import pairwise

from examgen.rendering.document import Inlines, Math, Table

_TOKEN = re.compile(
    r"\\(?:left|right|[bB]igg?[lr]?)\b\s*(?:\\[a-zA-Z]+|\\?.)|\\[a-zA-Z]+|\\.|[\w.]+|\S", re.S
)
_OPENS = re.compile(r"[{(\[]|\\(?:\{|left\b|begin$|[bB]igg?l\b|l(?:angle|floor|ceil|[vV]ert)$)")
_CLOSES = re.compile(r"[})\]]|\\(?:\}|right\b|end$|[bB]igg?r\b|r(?:angle|floor|ceil|[vV]ert)$)")
_RELATIONS = {"=", "<", ">", r"\approx", r"\le", r"\ge", r"\Rightarrow", r"\to"}
_SPACES = {r"\quad", r"\qquad", r"\ ", r"\;"}
# These reach to the end of their group, or take the next sign as their argument.
_UNCUT = re.compile(
    r"\\(?:over|choose|atop|color|tag|not|bf|rm|it|cal|[a-z]+style|[bB]igg?)\b"
    r"|[_^]\s*[-+=<>]|\\sqrt\s*\[|\\\\\["
)
_FORM = r"begin|end|math|text|bold|left|right|d?frac"  # commands that print nothing themselves
_NAMED = re.compile(rf"\\(?!{_FORM})[a-zA-Z]+")
_UNSEEN = re.compile(r"\\(?:begin|end)\{\w+\}|\\[a-zA-Z]+|[{}_^ ]")
_LARGE = re.compile(r"\\(?:sum|prod|int|exp|log|max|min)(?![a-zA-Z])")
_WORD = re.compile(r"[!-\u2e7f]+|[^!-\u2e7f\s]{1,3}")  # Chinese wraps anywhere, but not too thin
PHONE = 300  # pixels of room for a question's text
_SIGN, _ROUND_A_CELL = 9, 17  # pixels
_LINE = 22  # signs that surely fit across a phone


@lru_cache(maxsize=4096)
def length(latex: str) -> int:
    """Roughly how many signs it prints."""
    return len(_UNSEEN.sub("", _NAMED.sub("#", _LARGE.sub("###", latex))))


def is_long(latex: str) -> bool:
    return len(latex) > _LINE and length(latex) > _LINE


@lru_cache(maxsize=4096)
def pieces(latex: str) -> tuple[str, ...]:
    """Set side by side, they look like the whole."""
    if not is_long(latex) or _UNCUT.search(latex):
        return (latex,)
    cuts = _cuts(latex, False)
    return _joined([own for cut in cuts for own in (_cuts(cut, True) if is_long(cut) else [cut])])


def _cuts(latex: str, finely: bool) -> list[str]:
    """Before signs and after spaces. Finely, also within plain brackets and between factors."""
    found, start, depth, last = [], 0, 0, ""
    for match in _TOKEN.finditer(latex):
        token = match[0]
        if not depth and last and token not in _SPACES:
            is_sign = (
                last not in _RELATIONS if token in "+-" else token in _RELATIONS and not finely
            )
            if (
                last in _SPACES
                or (is_sign and last not in ",;:+-([")
                or (finely and (last == "," or (last == ")" and token[0].isalpha())))
            ):
                found.append(latex[start : match.start()])
                start = match.start()
        if not (finely and token in "()[]") and (depth := depth + _nesting(token)) < 0:
            return [latex]
        last = token
    return [latex] if depth else [*found, latex[start:]]


@lru_cache(maxsize=4096)
def _nesting(token: str) -> int:
    return bool(_OPENS.match(token)) - bool(_CLOSES.match(token))


def _joined(cuts: list[str]) -> tuple[str, ...]:
    """As few as fit on a line each."""
    joined, size = [cuts[0]], length(cuts[0])
    for before, cut in pairwise(cuts):
        size += (own := length(cut))
        is_apart = before.rstrip().endswith("quad")
        if size > _LINE or is_apart:
            # An empty group keeps a leading sign spaced as it was between two terms.
            joined.append("{}" * (not before.rstrip(" ").endswith((",", "\\", *_SPACES))))
            size = own
        joined[-1] += cut
    return tuple(joined)


def slices(table: Table) -> list[Table]:
    """Runs of its columns that each fit, with the first column repeated to name the rows."""
    widths = [
        max(map(_least_width, column)) * _SIGN + _ROUND_A_CELL
        for column in zip(*table.rows, strict=False)
    ]
    if sum(widths) <= PHONE or len(widths) < 3:
        return [table]
    starts, used = [1], widths[0] + widths[1]
    for at, width in enumerate(widths[2:], 2):
        used += width
        if used > PHONE:
            starts.append(at)
            used = widths[0] + width
    return [
        Table([[row[0], *row[start:end]] for row in table.rows])
        for start, end in pairwise([*starts, len(widths)])
    ]


def _least_width(cell: Inlines) -> int:
    """In signs, when it is wrapped wherever it can be."""
    widths = [0]
    for item in cell:
        if isinstance(item, Math):
            widths += map(length, pieces(item.latex))
        else:
            widths += [len(w) * (1 + (w[0] > "\u2e7f")) for w in _WORD.findall(item.text)]
    return max(widths)
