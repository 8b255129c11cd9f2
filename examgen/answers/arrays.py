"""Reads a vector or matrix, as rows of numbers, from normalised text."""

import re
from typing import TypeAlias

from examgen.answers.chains import groups, masked, most_exact, read_links, split
from examgen.answers.scalars import evaluate, read_number, read_simple
from examgen.answers.unreadable import Unreadable, ambiguous, disagreeing, unexpected
from solvers.formulas import as_formula
from solvers.numbers import Num

Rows: TypeAlias = list[list[Num]]

_FLAT = re.compile(r"\[([^][()]*)\]|\(([^][()]*)\)")
_NESTED = re.compile(r"\[\[([^()]*)\]\]")
_TRANSPOSE = re.compile(r"(?<=[)\]}]) *(?:\^ *(?:[Tt]|[({]T[)}])|\.?T|')(?!\w)")
_WRAPPER = re.compile(r"^(?:np\.|numpy\.)?(?:array|matrix|c)(?=\()", re.IGNORECASE)
_DIAGONAL = re.compile(r"diag *$", re.IGNORECASE)
# Spaces separate entries, except beside an operator or after a function's name.
_GAP = r"(?<![-+*/^=≈√\s])(?<!ln)(?<!sqrt)\s+(?![\s*/^=≈%])"


def read_rows(text: str) -> Rows:
    if rows := _read_plain(text):
        return rectangular(rows)
    if _labels_each_entry(text):
        return _read_body(text)
    first, *others = links = read_links(text, _read_array)
    if not others:
        return first
    flat = [[entry for row in link for entry in row] for link in links]
    if len({len(entries) for entries in flat}) > 1:
        raise disagreeing()
    best = iter([most_exact(list(entries)) for entries in zip(*flat, strict=True)])
    return [[next(best) for _ in row] for row in first]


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


def _labels_each_entry(text: str) -> bool:
    """Whether this is `λ1 = 3, λ2 = 1` rather than one chain."""
    pieces = split(text, "[,;\n]") if "=" in text or "≈" in text else []
    if len(pieces) < 2 or not all(len(split(piece, "[=≈]")) > 1 for piece in pieces):
        return False
    labels = [re.match(r"[^\W\d][^=≈\d]*(\d+)", piece) for piece in pieces]
    numbers = [int(label[1]) for label in labels if label]
    if numbers != sorted(numbers):
        raise Unreadable("Give the entries in their numbered order.", "请按编号顺序书写各分量。")
    return True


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
    before = before.removesuffix("*")
    factor = read_number(f"({before + '1' if before in ('', '+', '-') else before}){after}")
    return [[evaluate(as_formula(entry) * factor) for entry in row] for row in rows]


def _is_array(group: str, alone: bool = False) -> bool:
    """Whether brackets hold a list, and not just part of one number as in `(1 + 2)/3`."""
    inside = group[1:-1].strip()
    if alone or group[0] == "[" or re.search(r"[,;\n\t\[]", inside):
        return True
    return not re.search(r" [-+] ", inside) and len(split(inside, _GAP)) > 1


def _read_body(text: str) -> Rows:
    lines = [line for line in split(text, "[;\n]") if line.strip(" ,")]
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
