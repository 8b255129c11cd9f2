"""Cuts formulas and tables that are too wide for a phone. Moodle breaks neither by itself."""

import re
from functools import lru_cache
from itertools import pairwise

from examgen.rendering.document import Inlines, Math, Table

_TOKEN = re.compile(
    r"\\(?:left|right|[bB]igg?[lr]?)\b\s*(?:\\[a-zA-Z]+|\\?.)|\\[a-zA-Z]+|\\?.", re.S
)
_OPENS = re.compile(r"[{(\[]|\\(?:\{|left\b|begin$|[bB]igg?l\b|l(?:angle|floor|ceil|[vV]ert)$)")
_CLOSES = re.compile(r"[})\]]|\\(?:\}|right\b|end$|[bB]igg?r\b|r(?:angle|floor|ceil|[vV]ert)$)")
_RELATIONS = {"=", "<", ">", r"\approx", r"\le", r"\ge", r"\Rightarrow", r"\to"}
_SPACES = {r"\quad", r"\qquad", r"\ ", r"\;"}
# These reach to the end of their group, or take the next sign as their argument.
_UNCUT = re.compile(
    r"\\(?:over|choose|atop|color|tag|not|bf|rm|it|cal|[a-z]+style|[bB]igg?)\b"
    r"|[_^]\s*[-+=<>]"
)
_UNSEEN = re.compile(r"\\(?:begin|end)\{\w+\}|\\(?:math|text|bold|left|right|d?frac)[a-z]*|[{}_^ ]")
_WORD = re.compile(r"[!-\u2e7f]+|[^!-\u2e7f\s]{1,3}")  # Chinese wraps anywhere, but not too thin
PHONE = 300  # pixels of room for a question's text
_SIGN, _ROUND_A_CELL = 9, 17  # pixels
_LINE = 22  # signs that surely fit across a phone


@lru_cache(maxsize=4096)
def length(latex: str) -> int:
    """Roughly how many signs it prints."""
    return len(re.sub(r"\\[a-zA-Z]+", "x", _UNSEEN.sub("", latex)))


def is_long(latex: str) -> bool:
    return len(latex) > _LINE and length(latex) > _LINE


@lru_cache(maxsize=4096)
def pieces(latex: str) -> tuple[str, ...]:
    """Set side by side, they look like the whole."""
    if not is_long(latex) or _UNCUT.search(latex):
        return (latex,)
    found, start, depth, last = [], 0, 0, ""
    for match in _TOKEN.finditer(latex):
        token = match[0]
        if token.isspace():
            continue
        if not depth and last and token not in _SPACES:
            is_sign = token in _RELATIONS or (token in "+-" and last not in _RELATIONS)
            if last in _SPACES or (is_sign and last not in ",;:+-"):
                found.append(latex[start : match.start()])
                start = match.start()
        depth += bool(_OPENS.match(token)) - bool(_CLOSES.match(token))
        if depth < 0:
            return (latex,)
        last = token
    return (latex,) if depth else _joined([*found, latex[start:]])


def _joined(cuts: list[str]) -> tuple[str, ...]:
    """As few as fit on a line each."""
    joined, size = [cuts[0]], length(cuts[0])
    for before, cut in pairwise(cuts):
        size += (own := length(cut))
        is_apart = before.rstrip().endswith("quad")
        if size > _LINE or is_apart:
            # An empty group keeps a leading sign spaced as it was between two terms.
            joined.append("{}" * (not is_apart and not before.endswith(tuple(_SPACES))))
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
