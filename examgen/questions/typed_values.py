"""Reads one given, of any shape, from text or from JSON values as people type them."""

import re
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any, NamedTuple

from examgen.answers.scalars import read_number
from examgen.answers.spelling import normalise
from examgen.answers.unreadable import Unreadable
from examgen.language import ExamgenError, Text, listed, printable, speaking
from examgen.patterns import lazy_pattern
from examgen.questions import typed_lists, typed_records, typed_sizes
from examgen.questions.givens import (
    GROUP,
    Given,
    fields_of,
    given_matrix,
    given_number,
    require,
    require_few_numbers,
)
from examgen.questions.shapes import Shape, shape_of
from solvers.matrices import Mat, Vec

MOST_CHARACTERS = 30_000

_SWITCH = {
    **dict.fromkeys(("true", "yes", "on", "1", "是"), True),
    **dict.fromkeys(("false", "no", "off", "0", "否"), False),
}
_POINT = lazy_pattern(r"(?:[^=＝:：]*[=＝:：])?\s*[(（].*[)）]\W*[Ttᵀ]?\W*|.*[Tᵀ']\W*")
_VECTOR_SIGN = lazy_pattern(r"[][()=:^&]|^\{|^[^{]*\}|\\(?!omega)")
_ROW_IN_A_MATRIX = lazy_pattern(
    r"[\[{(【（｛]\s*[\[(（【].*[])）】]\W*[Ttᵀ]?\W*[]})】）｝]", re.DOTALL
)
_NOTHING = lazy_pattern(r"[\[({]\s*[])}]|∅")
_IDENTITY = lazy_pattern(r"(?:[^=＝]*[=＝] *)?([\d./]+|\([\d./]+\))? *[*×·]? *[IＩ]")
_NUMBER_THE_VALUES = Text(
    " Number each feature's values 1, 2, 3 and so on: for S, M, L type 1, 2, 3.",
    "请把各特征的取值依次编号为 1、2、3 等，如“青年、中年、老年”写成 1、2、3。",
)


class Identity(NamedTuple):
    """A matrix typed as I or 2I, whose size the other givens settle."""

    scale: Fraction


class Flat(NamedTuple):
    """One line of numbers where rows were wanted: a column of samples, or else a single row."""

    numbers: Vec
    as_point: bool  # in round brackets or transposed, as books print one sample


def read_value(shape: Shape, typed: Any) -> Any:
    """A matrix may come back as `Flat` or `Identity`, for the other givens to settle."""
    require_few_numbers(typed)
    require(
        len(str(typed)) <= MOST_CHARACTERS,
        f"this is longer than {MOST_CHARACTERS} characters.",
        f"超过了 {MOST_CHARACTERS} 个字符的上限。",
    )
    try:
        value = _read(shape, typed)
    except Unreadable as error:
        why = error.text
        # The grammar's advice to someone answering a question would puzzle someone setting one.
        if "answer" in why.en:
            why = _refusal(
                typed, "is unfinished, too long or unclear.", "不完整、过长或含义不明。"
            ).text
        if shape.meaning == "categories" and any(map(str.isalpha, str(typed))):
            why += _NUMBER_THE_VALUES
        if why is error.text:
            raise
        raise ExamgenError(why.en, why.zh) from None
    if shape.meaning == "categories":
        _require_discrete(value)
    for part in value if type(value) is tuple else [value]:
        require_few_numbers(part.numbers if isinstance(part, Flat) else part)
    require_few_numbers(value)
    return value


def _require_discrete(value: Vec | Mat | Flat | Identity) -> None:
    if isinstance(value, Identity):
        return
    numbers = value.numbers if isinstance(value, Flat) else value
    for number in numbers.flat() if isinstance(numbers, Mat) else numbers:
        require(
            number == int(number),
            f"{float(number):.12g} is not whole, and this question takes discrete features. "
            "Leave a continuous one out, or cut it into ranges numbered 1, 2, 3 and so on.",
            f"{float(number):.12g} 不是整数，而本题只处理离散特征。"
            "连续特征请去掉，或先划分区间并编号为 1、2、3 等。",
        )


def _read(shape: Shape, typed: Any) -> Any:
    if hasattr(typed, "tolist"):  # NumPy's arrays and numbers
        typed = typed.tolist()
    if shape.form == "either":
        for option in shape.parts[:-1]:
            with suppress(ExamgenError):
                return _read(option, typed)
        return _read(shape.parts[-1], typed)
    if shape.record:
        return _record(shape.record, typed)
    if shape.meaning in ("side", "count") and len(sides := typed_sizes.sides_in(str(typed))) > 1:
        if shape.meaning == "count":
            raise _refusal(
                typed, "is a size. Say only how many there are.", "是尺寸，此处只填个数。"
            )
        return typed_sizes.side_of([_whole(_number(side)) for side in sides])
    if shape.meaning == "image_size":
        sizes = typed_sizes.parted(typed) if isinstance(typed, str) else typed
        return typed_sizes.channels_first(_read(shape._replace(meaning=None), sizes))
    if typed is None or isinstance(typed, dict) or (_is_list(typed) and not shape.depth):
        if shape.depth:
            raise ExamgenError("this takes a list.", "此处应是一个列表。")
        raise ExamgenError("one value is needed in this place.", "此处应是单个值。")
    match shape.form:
        case "number":
            return _number(typed)
        case "whole":
            return _whole(_number(typed))
        case "word":
            return str(typed)
        case "label":
            return _label(typed)
        case "switch":
            word = typed_lists.narrowed(str(typed)).lower()
            require(word in _SWITCH, "must be true or false.", "应为 true 或 false。")
            return _SWITCH[word]
        case "choice":
            return _choice(shape.choices, typed)
        case "vector":
            return _vector(typed)
        case "matrix":
            return _matrix(typed)
        case _:
            return _class_labels(shape, typed) if shape.coding else _list(shape, typed)


def _is_list(typed: Any) -> bool:
    return isinstance(typed, Sequence) and not isinstance(typed, str)


def _refusal(typed: Any, en: str, zh: str) -> ExamgenError:
    shown = " ".join(printable(str(typed)).split())
    return ExamgenError("“{it}” " + en, "“{it}”" + zh, it=shown[:40] + "…" * (len(shown) > 40))


def _number(typed: Any) -> Fraction:
    if type(typed) is int or isinstance(typed, Fraction):
        return given_number(typed)
    text = normalise(str(typed))
    if re.search(r"[,;\n]|\d\s+[-+]?\.?\d", text):
        raise _refusal(
            typed, "is not one number. Use a point for decimals.", "不是一个数。小数点请用“.”。"
        )
    return given_number(read_number(text))


def _whole(number: Fraction) -> int:
    if number.denominator != 1:
        raise _refusal(f"{float(number):.12g}", "is not a whole number.", "不是整数。")
    return number.numerator


def _label(typed: Any) -> int | str:
    text = typed_lists.narrowed(str(typed))
    whole = re.fullmatch(r"([-+]?(?:0|[1-9][0-9]{0,14}))(?:\.0+)?", text)
    return int(whole[1]) if whole else text


def _choice(choices: Sequence[str | int], typed: Any) -> str | int:
    def key(word: Any) -> str:
        return re.sub(r"(?<=\w)[-_ ]+", "_", str(_label(word)).lower())

    for choice in choices:
        if key(choice) == key(typed):
            return choice
    raise ExamgenError("must be one of {words}.", "应为 {words} 之一。", words=listed(choices))


def _vector(typed: Any) -> Vec:
    if not _is_list(typed):
        numbers = [given_number(number) for number in typed_lists.numbers_in(str(typed))]
    elif len(typed) == 1 and _is_list(typed[0]):
        return _vector(typed[0])
    else:
        column = [cell[0] if _is_list(cell) and len(cell) == 1 else cell for cell in typed]
        numbers = [_read(Shape("number"), cell) for cell in column]
    require(numbers, "a list of numbers is empty.", "数据不能为空。")
    return Vec(numbers)


def _matrix(typed: Any) -> Any:
    if _is_list(typed):
        rows = [_read(Shape("vector"), row) for row in typed]
        is_flat = not any(map(_is_list, typed)) and all(len(row) == 1 for row in rows)
        as_point = False
    else:
        text = str(typed).strip()
        if identity := _IDENTITY.fullmatch(text):
            return Identity(_number(identity[1] or 1))
        if placed := typed_lists.indexed_rows_in(text):
            return given_matrix([Vec(map(given_number, row)) for row in placed])
        rows = [Vec(map(given_number, row)) for row in typed_lists.rows_in(text)]
        is_single = len(rows) == 1 or (
            all(len(row) == 1 for row in rows) and not re.search(r"[;；\n]|[)）].*[(（]", text)
        )
        is_flat = is_single and not _ROW_IN_A_MATRIX.search(text)
        as_point = bool(_POINT.fullmatch(text))
    numbers = Vec(number for row in rows for number in row)
    return Flat(numbers, as_point) if is_flat and len(numbers) > 1 else given_matrix(rows)


def _list(shape: Shape, typed: Any) -> tuple[Any, ...]:
    entries = list(typed) if _is_list(typed) else _entries(shape.parts[0], str(typed))
    parts = shape.parts if shape.fixed else shape.parts * len(entries)
    require(
        len(entries) == len(parts),
        f"this takes {len(parts)} entries, not {len(entries)}.",
        f"应有 {len(parts)} 个元素，而现在有 {len(entries)} 个。",
    )
    values = []
    for number, (part, entry) in enumerate(zip(parts, entries, strict=True), 1):
        if part.form not in ("matrix", "record"):
            values.append(_read(part, entry))
            continue
        with speaking(GROUP.format(n=number)):
            values.append(_read(part, entry))
    return tuple(values)


def _record(kind: type[Given], typed: Any) -> Given:
    values = {}
    for name, written in typed_records.named_values(kind, typed).items():
        with speaking(Text(name)):
            value = _read(shape_of(fields_of(kind)[name].type), written)
            require(not isinstance(value, Identity), "write the matrix out.", "请写出完整的矩阵。")
        values[name] = Mat([value.numbers]) if isinstance(value, Flat) else value
    return kind(**values)


def _class_labels(shape: Shape, typed: Any) -> tuple[int | str, ...]:
    """Numbers may be set out as any vector is, as in y = (1, -1)^T."""
    entries = typed if _is_list(typed) else typed_lists.labels_in(str(typed))
    if any(_is_list(entry) or _VECTOR_SIGN.search(str(entry)) for entry in entries):
        return tuple(_whole(Fraction(number)) for number in _vector(typed))
    labels = _list(shape, entries)
    require(labels and "" not in labels, "a label is blank.", "标号不能为空。")
    for label in labels:
        if isinstance(label, str) and re.fullmatch(r"[-+]?\d*[./]\d+", label):
            raise _refusal(label, "is not a class label.", "不是类别标号。")
    return labels


def _entries(part: Shape, text: str) -> Sequence[Any]:
    if _NOTHING.fullmatch(text.strip()):
        return []
    if part.record:
        return typed_records.records_in(text)
    if part.depth:
        return (typed_lists.matrices_in if part.depth > 1 else typed_lists.pieces_in)(text)
    if part.form not in ("whole", "number"):
        return typed_lists.labels_in(text)
    try:
        return list(_vector(text))
    except Unreadable as error:
        if part.form == "number":
            raise
        cure = Text(" Write whole numbers, such as 1 2 2.", "请填写整数，如 1 2 2。")
        raise Unreadable((error.text + cure).en, (error.text + cure).zh) from None
