"""Reads a vector or matrix, as rows of numbers, from normalised text."""

import re

from examgen.answers.chains import groups, masked, most_exact, read_links, split, unwrapped
from examgen.answers.grammar import parse
from examgen.answers.labels import Rows, arranged, labelled_pieces
from examgen.answers.printed import UNPRINTED, Printed
from examgen.answers.remarks import changes_meaning
from examgen.answers.scalars import NAME_FIRST, evaluate, read_number, read_simple
from examgen.answers.unreadable import Unreadable, ambiguous, disagreeing, unexpected
from examgen.patterns import lazy_pattern
from solvers.formulas import as_formula
from solvers.numbers import Num

_FLAT = lazy_pattern(r"\[([^][()]*)\]|\(([^][()]*)\)")
_NESTED = lazy_pattern(r"\[\[([^()]*)\]\]")
_TRANSPOSE = lazy_pattern(r"(?<=[)\]}]) *(?:\^ *(?:[Tt]|[({]T[)}])|\.?T|')(?!\w)")
_WRAPPER = lazy_pattern(r"^(?:np\.|numpy\.)?(?:array|matrix|c)(?=\()", re.IGNORECASE)
_IDENTITY = lazy_pattern(r"(.*?)(?<![a-zA-Z])(?:[IE]\d?|e)((?:/.+)?)")
_UNIT = lazy_pattern(r"(?<=\d) ?([a-z]{2,}|[\u4e00-\u9fff]+)(?= *(?:[,;)\]]|$))")
_AND = lazy_pattern(r",? +and +|,? *[和与及] *", re.IGNORECASE)
_SPACED_ROWS = lazy_pattern(r"(?:-?[\d./]+(?: +-?[\d./]+)+(?:, *|$)){2,}")  # 1 2, 3 4
_WORKING = lazy_pattern(r"(\(#*\)) *[-+*] *(\(#*\))[^=≈]*[=≈] *")
_DIAGONAL = lazy_pattern(r"diag *$", re.IGNORECASE)
# Spaces separate entries, except beside an operator or after a function's name.
_GAP = r"(?<![-+*/^=≈√\s])(?<!ln)(?<!sqrt)\s+(?![\s*/^=≈%])"


def read_rows(text: str, printed: Printed = UNPRINTED) -> Rows:
    if rows := _read_plain(text):
        return rectangular(rows)
    text = _without_working(_with_commas(text))
    if pieces := labelled_pieces(text, _is_number):
        rows = [as_vector(read_rows(piece.text, printed.unsized())) for piece in pieces]
        return rectangular(arranged([piece.name for piece in pieces], rows, printed))
    first, *others = links = read_links(
        NAME_FIRST.sub("", text), lambda link: _read_link(link, printed)
    )
    if not others:
        return first
    flat = [[entry for row in link for entry in row] for link in links]
    if len({len(entries) for entries in flat}) > 1:
        raise disagreeing()
    best = iter([most_exact(list(entries)) for entries in zip(*flat, strict=True)])
    return [[next(best) for _ in row] for row in first]


def read_rounds(text: str, columns: int, printed: Printed) -> Rows:
    """The rows of an iteration, in the order written, with or without their round numbers."""
    text = _with_commas(text)
    lines = [line for line in split(unwrapped(text), "[;\n]") if line]
    if len(lines) > 1:
        named = [split(re.sub("^→|→$", "", line).replace("→", ","), ":") for line in lines]
    elif pieces := labelled_pieces(text, _is_number) * (":" in text or "→" in text):
        named = [[*piece] for piece in pieces]
    else:
        named = [[row] for row in split(unwrapped(text), "→")]
    if len(named) == 1:
        rows = read_rows(text, printed)
    else:
        rows = rectangular(
            [_round(*line[-2:][::-1], columns=columns, printed=printed) for line in named]
        )
    counted = [row[0] for row in rows] == list(range(1, len(rows) + 1))
    return [row[1:] for row in rows] if counted and len(rows[0]) == columns + 1 else rows


def _round(text: str, name: str = "", *, columns: int, printed: Printed) -> list[Num]:
    """In `y3: (1, 0, 2)` and `3, (1, 0, 2)`, the 3 is a cell of the row."""
    cells = split(unwrapped(text), ",")
    nested = len(cells) > 1 and any(len(split(unwrapped(cell), ",")) > 1 for cell in cells)
    row = [x for cell in (cells if nested else [text]) for x in as_vector(read_rows(cell, printed))]
    number = re.fullmatch(r"\D*(\d{1,9})\D*", name)
    return [int(number[1]), *row] if number and len(row) == columns - 1 else row


def _with_commas(text: str) -> str:
    """Entries joined by a word, each with its unit, or ranked with > or <, as an ordinary list."""
    text = _AND.sub(", ", text)
    if len(set(units := _UNIT.findall(text))) == 1 < len(units) and not changes_meaning(units[0]):
        text = _UNIT.sub("", text)
    for signs in (">=?|≥", "<=?|≤"):
        if len(ranked := split(text, signs)) > 1 and not re.search("[,;]", masked(text)):
            return ", ".join(ranked)
    return text


def _without_working(text: str) -> str:
    """Of `S = [1 2] + [3 4] = [4 6]`, the result."""
    if "=" not in text or re.search("[,;\n]", outside := masked(text)):
        return text
    for working in reversed(list(_WORKING.finditer(outside))):
        if all(_is_array(text[slice(*working.span(side))]) for side in (1, 2)):
            return text[working.end() :]
    return text


def _is_number(text: str) -> bool:
    """Whether a link is worked arithmetic, such as ln2, and not a name, such as x1."""
    try:
        evaluate(parse(text))
    except Unreadable:
        return False
    return text.lower() not in ("e", "pi")


def _read_link(text: str, printed: Printed) -> Rows:
    size = printed.size
    if len(size) == 2 and size[0] == size[1] > 1 and (scaled := _IDENTITY.fullmatch(text)):
        factor = _factor(scaled[1].strip(), scaled[2])
        return [[factor * (r == c) for c in range(size[0])] for r in range(size[0])]
    return _read_array(text)


def _read_plain(text: str) -> Rows | None:
    """The commonest forms, `[1, 2]` and `[[1, 2], [3, 4]]` of plain numbers, read directly."""
    if nested := _NESTED.fullmatch(text):
        lines = nested[1].replace("], [", "],[").split("],[")
    elif flat := _FLAT.fullmatch(text):
        lines = [flat[1] or flat[2] or ""]
    else:
        return None
    rows: Rows = []
    for line in lines:
        rows.append([])
        for cell in line.split(","):
            if (number := read_simple(cell.strip())) is None:
                return None
            rows[-1].append(number)
    return rows


def _read_array(text: str) -> Rows:
    """One bracketed array with an optional factor and transpose, or else a bare list."""
    text = _WRAPPER.sub("", text)
    arrays = [(a, b) for a, b in groups(text) if _is_array(text[a:b], alone=b - a == len(text))]
    if len(arrays) != 1 or re.search("[,;\n]", masked(text)):
        return _read_body(text)
    start, end = arrays[0]
    before, rows = text[:start].strip(), _read_array(text[start + 1 : end - 1].strip())
    if _DIAGONAL.search(before):
        before, diagonal = _DIAGONAL.sub("", before).strip(), as_vector(rows)
        size = range(len(diagonal))
        rows = [[diagonal[i] if i == j else 0 for j in size] for i in size]
    if transpose := _TRANSPOSE.match(text, end):
        rows, end = [list(column) for column in zip(*rows, strict=True)], transpose.end()
    after = text[end:].strip()
    if not before and not after:
        return rows
    if after and after[0] not in "*/":
        raise unexpected(after)
    factor = _factor(before, after)
    return [[evaluate(as_formula(entry) * factor) for entry in row] for row in rows]


def _factor(before: str, after: str) -> Num:
    before = before.removesuffix("*")
    return read_number(f"({before + '1' if before in ('', '+', '-') else before}){after}")


def _is_array(group: str, alone: bool = False) -> bool:
    """Whether brackets hold a list, and not just part of one number as in `(1 + 2)/3`."""
    inside = group[1:-1].strip()
    if alone or group[0] == "[" or re.search(r"[,;\n\t\[]", inside):
        return True
    return not re.search(r" [-+] ", inside) and len(split(inside, _GAP)) > 1


def _read_body(text: str) -> Rows:
    lines = [line for line in split(text, "[;\n→]") if line.strip(" ,")]
    if len(lines) == 1 and _SPACED_ROWS.fullmatch(text):
        lines = text.split(",")
    if not lines:
        raise unexpected("")
    rows: Rows = []
    for line in lines:
        cells = _cells(line.removesuffix(",").strip())
        if any(_is_array(cell[a:b]) for cell in cells for a, b in groups(cell)):
            if cells == [text]:
                raise unexpected(text)
            rows += [as_vector(read_rows(cell)) for cell in cells]
        else:
            rows.append([read_number(cell) for cell in cells])
    return rectangular(rows)


def _cells(line: str) -> list[str]:
    line = re.sub(r"(?<=[)\]])(?=\[)", " ", line)
    cells = split(line, r"\s*[,&]\s*|[ ]*\t\s*")
    if len(cells) > 1 or "=" in line:
        return cells
    top_level = masked(line)
    if sign := re.search(r" [-+] ", top_level):
        left, right = line[: sign.start()], line[sign.end() :]
        raise ambiguous(line, f"[{left}, {sign[0].strip()}{right}]", f"[({line})]")
    if re.fullmatch(r"(\(#*\)){2,}", top_level) and "," in line:
        return [line[a:b] for a, b in groups(line)]
    return split(line, _GAP)


def rectangular(rows: Rows) -> Rows:
    if len({len(row) for row in rows}) > 1:
        raise Unreadable("The rows have different lengths.", "各行的元素个数不一致。")
    return rows


def as_vector(rows: Rows) -> list[Num]:
    if len(rows) > 1 and len(rows[0]) > 1:
        raise Unreadable(
            "This reads as a {rows}×{columns} matrix, not a vector. Use a point for decimals.",
            "这是一个 {rows}×{columns} 矩阵，而不是向量。小数点请用“.”。",
            rows=len(rows),
            columns=len(rows[0]),
        )
    return [entry for row in rows for entry in row]
