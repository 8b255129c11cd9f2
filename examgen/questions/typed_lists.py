"""Cuts typed text into labels, rows and matrices, and reads rows of numbers."""

import re
import unicodedata

from examgen.answers.arrays import as_vector, read_rows
from examgen.answers.chains import groups, masked, split, unwrapped
from examgen.answers.labels import Rows
from examgen.answers.spelling import normalise
from examgen.answers.unreadable import ambiguous
from examgen.patterns import lazy_pattern
from examgen.questions.givens import require
from solvers.numbers import Num

_PUNCTUATION = str.maketrans("、【】−“”‘’", ",[]-\"\"''")
_QUOTED = r"""(?<!\w)(?:"[^"]*"|'[^']*')(?!\w)"""
_BRACKET = lazy_pattern(r"[][(){}（）【】\\]")
_ONLY_GROUPS = lazy_pattern(r"(?:\(#*\)[\s,;]*)+")
_THOUSANDS = lazy_pattern(r"(?<![\d.])[1-9]\d{0,2},0\d\d(?!\d)")
_SPACED = lazy_pattern(r"[\d%] +[-+]?\.?\d")
_RUN = lazy_pattern(r"[^][(){};\n]+")
_POINT_NAME = lazy_pattern(r"(?<!\w)[A-Za-z]\d* ?(?=\([^()]*,)")  # the x1 of x1(0, 1)
# "(0 1)T", as a transpose comes out of a PDF, and "(0, 1)^T (1, 0)^T" with nothing between.
_TRANSPOSED_POINT = lazy_pattern(r"(?<=\)) ?(?:\^ ?(?:[Tt]|[({]T[)}])|[Tt']) *(?=[(,;}\]\n]|$)")
_PLAIN_DIGITS = str.maketrans(
    "₀₁₂₃₄₅₆₇₈₉０１２３４５６７８９（），＝｜", "0123456789" * 2 + "(),=|"
)
# The name of an entry and its sign: λ12 =, \lambda_{12} =, a(1, 2) = or λ(α1|ω2) =.
_INDEXED = lazy_pattern(
    r"(?<![^\W\d])(\\?[^\W\d_]+)[_{(\[]*(?:\\?[^\W\d_]+_?)??(\d)"
    r"(?: ?[,|] ?(?:\\?[^\W\d_]+_?)?)?(\d)[})\]]* *="
)


def narrowed(text: str) -> str:
    """With full-width characters as ASCII. Not for numbers, since it turns 10² into 102."""
    return unicodedata.normalize("NFKC", text).translate(_PUNCTUATION).strip()


def labels_in(text: str) -> list[str]:
    """Spaces part labels, unless commas do and the words make one name, as in "not spam"."""
    text = narrowed(text)
    text = text[1:-1] if re.fullmatch(r"[\[({][^][(){}]*[])}]", text) else text
    parting = r",;\t\n\r" if re.search(r"[,;\t]", text) else r"\s"
    labels: list[str] = []
    for piece in re.findall(rf" *{_QUOTED}|[^{parting}]+", text):
        words = piece.split()
        if re.fullmatch(_QUOTED, piece.strip()):
            labels.append(piece.strip()[1:-1])
        elif len(set(words)) < len(words) or all(len(word.lstrip("+-")) < 2 for word in words):
            labels += words
        else:
            labels.append(" ".join(words))
    require(
        len(labels) != 1 or len(labels[0]) == 1,
        "this reads as a single label. Put spaces or commas between the labels.",
        "只读到一个标号，请用空格或逗号把各个标号分开。",
    )
    return labels


def _lines(text: str) -> list[str]:
    """One by one, since a pasted table may be longer than the grammar lets an answer be."""
    require(
        not re.search(r"\.\.\.|[…⋯]", text),
        "write out every number in place of the dots.",
        "请写出全部数据，不要用省略号。",
    )
    lines = [line for line in text.splitlines() if line.strip()]
    return [normalise(text)] if _BRACKET.search(text) else [normalise(line) for line in lines]


def _parted(run: re.Match[str]) -> str:
    """In `1 2, 3 4` commas end rows. The grammar would work out the `2 -3` of `1, 2 -3`."""
    spaced = [bool(_SPACED.search(cell)) for cell in run[0].split(",") if cell.strip()]
    if len(spaced) < 2 or not any(spaced):
        return run[0]
    require(
        all(spaced),
        "spaces part some numbers and commas others. Use one or the other, and a line for each row.",
        "有的数用空格分隔，有的用逗号分隔。请只用一种，各行之间请换行。",
    )
    return run[0].replace(",", ";")


def _rows(text: str) -> Rows:
    if doubt := _THOUSANDS.search(text):
        raise ambiguous(doubt[0], doubt[0].replace(",", ""), doubt[0].replace(",", ", "))
    if len(_TRANSPOSED_POINT.findall(text)) > 1:
        text = _TRANSPOSED_POINT.sub("", text)
    return read_rows(_RUN.sub(_parted, _POINT_NAME.sub("", text)))


def rows_in(text: str) -> Rows:
    rows = [row for line in _lines(text) for row in _rows(line)]
    runs_on = re.search(r"[,，、]\s*\n\s*\S", text) and not _BRACKET.search(text)
    require(
        not runs_on or all(len(row) == 1 for row in rows),
        "a line ends in a comma. Put one list on one line, or drop the comma if the row ends there.",
        "有一行以逗号结尾。若是同一组数据，请写在一行；若该行到此为止，请去掉逗号。",
    )
    return rows


def indexed_rows_in(text: str) -> Rows:
    """The matrix whose entries are named as in `λ11 = 0, λ12 = 6`; no rows for any other text."""
    text = text.translate(_PLAIN_DIGITS).replace("$", "")
    names = list(_INDEXED.finditer(text))
    places = [(int(name[2]), int(name[3])) for name in names]
    if not names or text[: names[0].start()].strip() or len({name[1] for name in names}) > 1:
        return []
    height, width = map(max, zip(*places, strict=True))
    # x10, x11 and x12 are more likely the tenth to twelfth of a list.
    if height < 2 or min(map(min, places)) < 1:
        return []
    cells: dict[tuple[int, int], Num] = {}
    end, value = len(text), list[Num]()
    for name, place in reversed(list(zip(names, places, strict=True))):
        typed, end = text[name.end() : end], name.start()
        if typed.strip():  # or else it is the next one's, as in λ11 = λ22 = 0
            value = [x for row in rows_in(typed.strip().rstrip(",;；、。.")) for x in row]
        if len(value) != 1:
            return []
        _require_entry(place not in cells, place, "is given twice", "重复给出")
        cells[place] = value[0]
    grid = [[(i, j) for j in range(1, width + 1)] for i in range(1, height + 1)]
    for place in (place for row in grid for place in row):
        _require_entry(place in cells, place, "is missing", "没有给出")
    return [[cells[place] for place in row] for row in grid]


def _require_entry(holds: bool, place: tuple[int, int], en: str, zh: str) -> None:
    i, j = place
    require(holds, f"the entry in row {i}, column {j} {en}.", f"第 {i} 行第 {j} 列的元素{zh}。")


def numbers_in(text: str) -> list[Num]:
    """A row or a column. A long one may run over several lines."""
    if re.fullmatch(r"(?:[-+](?:[\s,]+|$))+", signs := narrowed(text)):
        text = re.sub("[-+]", r"\g<0>1", signs)  # two classes, as books label them
    return [number for line in _lines(text) for number in as_vector(_rows(line))]


def pieces_in(text: str) -> list[str]:
    """The rows of a list whose rows may differ in length: a line or a bracket each."""
    pieces = []
    for line in _lines(text):
        inside = unwrapped(line)
        for row in split(inside if groups(inside) or ";" in inside else line, "[;\n]"):
            in_brackets = _ONLY_GROUPS.fullmatch(masked(row))
            pieces += [row[a:b] for a, b in groups(row)] if in_brackets else [row]
    return [piece for piece in pieces if piece]


def matrices_in(text: str) -> list[str]:
    """Matrices have an empty line between them, or each has brackets of its own."""
    if len(blocks := re.split(r"\n\s*\n", text.strip())) > 1:
        return blocks
    pieces = pieces_in(text)
    return pieces if all(re.search(r".[(\[{;]", piece) for piece in pieces) else blocks
