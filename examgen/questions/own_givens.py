"""Reads a user's own givens, for the form, given.json and `examgen.solve` alike."""

import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import product
from typing import Any

from examgen.language import ExamgenError
from examgen.questions import class_labels
from examgen.questions.givens import MOST_COLUMNS, Given, by_field, fields_of, missing_givens
from examgen.questions.question import Question
from examgen.questions.shapes import shape_of
from examgen.questions.typed_values import Flat, Identity, read_value
from solvers.matrices import Mat
from solvers.numbers import breaking_ties


@dataclass
class Reading:
    """As much as could be read. `given` is set only if nothing is wrong."""

    values: dict[str, Any] = field(default_factory=dict)
    unreadable: dict[str, ExamgenError] = field(default_factory=dict)
    missing: list[str] = field(default_factory=list)
    refusal: ExamgenError | None = None  # of the givens taken together
    given: Given | None = None

    def checked(self) -> Given:
        for name, error in self.unreadable.items():
            raise error.within(f"`{name}`")
        if self.given is None:
            raise self.refusal or missing_givens(self.missing)
        return self.given


def read_givens(question: Question, typed: Mapping[str, Any]) -> Reading:
    fields, reading = fields_of(question.given), Reading()
    values, written = {}, by_field(question.given, typed)
    for name in fields:
        value = written.get(name)
        if value is None or (isinstance(value, str) and not value.strip()):
            continue
        try:
            values[name] = _without_images(read_value(shape_of(fields[name].type), value))
        except ExamgenError as error:
            reading.unreadable[name] = error
    _size_identities(values, reading)
    as_written = _convert_labels(question, values, reading)
    filled = values.keys() | reading.unreadable.keys()
    reading.missing = [name for name in fields if fields[name].required and name not in filled]
    layouts = list(_layouts(values))
    reading.values = _laid_out(values, layouts[0]) | as_written
    if not reading.unreadable and not reading.missing:
        try:
            reading.given = _settled(question, values, layouts)
            reading.values = {name: getattr(reading.given, name) for name in values} | as_written
        except ExamgenError as error:
            reading.refusal = error
    return reading


def _without_images(value: Any) -> Any:
    """A label is printed within Markdown, where it could otherwise name any file as an image."""
    if "![" in unicodedata.normalize("NFKC", repr(value)):
        raise ExamgenError("a name cannot hold “![”.", "名称中不能含有“![”。")
    return value


def _convert_labels(question: Question, values: dict[str, Any], reading: Reading) -> dict[str, Any]:
    """Puts numbers for class labels in `values`, and returns the single labels as written."""
    names = {shape_of(f.type).coding: name for name, f in fields_of(question.given).items()}
    written = {coding: values[name] for coding, name in names.items() if coding and name in values}
    labels = written.get("signs") or written.get("binary")
    for coding, value in sorted(written.items(), key=lambda item: type(item[1]) is not tuple):
        name = names[coding]
        try:
            if coding == "classes":
                values[name] = class_labels.as_classes(value)
            elif coding == "signs":
                values[name] = class_labels.as_signs(value)
            elif coding == "binary":
                values[name], positive = class_labels.as_binary(value, written.get("positive"))
                if "positive" in written:
                    values[names["positive"]] = positive
            elif labels and coding == "sign":
                values[name] = class_labels.sign_of(value, labels)
            elif labels and len(set(labels)) > 1:
                class_labels.require_among(value, labels)
        except ExamgenError as error:
            reading.unreadable[name], labels = error, None
            del values[name]
    return {
        names[coding]: value
        for coding, value in written.items()
        if coding in ("sign", "positive") and names[coding] in values
    }


def _parts(value: Any) -> tuple[Any, ...]:
    return value if type(value) is tuple else (value,)


def _flats(value: Any) -> list[Flat]:
    return [part for part in _parts(value) if isinstance(part, Flat)]


def _matrices(values: Mapping[str, Any]) -> list[Mat]:
    return [part for value in values.values() for part in _parts(value) if isinstance(part, Mat)]


def _size_identities(values: dict[str, Any], reading: Reading) -> None:
    """I is as wide as the first matrix that is written out, such as the means."""
    parts = [part for value in values.values() for part in _parts(value)]
    widths = [p.width if isinstance(p, Mat) else 1 for p in parts if isinstance(p, Mat | Flat)]
    for name, value in list(values.items()):
        if not any(isinstance(part, Identity) for part in _parts(value)):
            continue
        if not widths:
            del values[name]
            reading.unreadable[name] = ExamgenError(
                "the other givens do not tell the size of I. Write the matrix out.",
                "由其他已知量无法确定单位矩阵 I 的阶数，请写出完整的矩阵。",
            )
            continue
        sized = tuple(
            Mat.diagonal_of([part.scale] * widths[0]) if isinstance(part, Identity) else part
            for part in _parts(value)
        )
        values[name] = sized if type(value) is tuple else sized[0]


def _layouts(values: Mapping[str, Any]) -> Iterator[set[str]]:
    """Each choice of the flat givens to take as single rows, the likeliest first."""
    ways, widths = {}, set[int]()
    for name, value in values.items():
        widths |= {matrix.width for matrix in _matrices({name: value})}
        if flats := _flats(value):
            sizes = {len(flat.numbers) for flat in flats}
            # After rows of its own length, and no one-feature samples, a line is one more row.
            is_row = 1 not in widths and (sizes <= widths or flats[0].as_point)
            ways[name] = [False] if max(sizes) > MOST_COLUMNS else [is_row, not is_row]
    for chosen in product(*ways.values()):
        yield {name for name, is_row in zip(ways, chosen, strict=True) if is_row}


def _laid_out(values: Mapping[str, Any], as_rows: set[str]) -> dict[str, Any]:
    def laid(value: Any, is_row: bool) -> Any:
        if isinstance(value, Flat):
            return Mat([value.numbers] if is_row else [[number] for number in value.numbers])
        return tuple(laid(part, is_row) for part in value) if _flats(value) else value

    return {name: laid(value, name in as_rows) for name, value in values.items()}


def _settled(question: Question, values: Mapping[str, Any], layouts: list[set[str]]) -> Given:
    """The question's own checks say which layouts make sense."""
    sensible, refusals = [], []
    for as_rows in layouts:
        try:
            with question.blaming_author(), breaking_ties():
                sensible.append((as_rows, question.given(**_laid_out(values, as_rows))))
        except ExamgenError as error:
            refusals.append(error)
    if not sensible:
        raise refusals[0]
    as_rows, given = sensible[0]
    for name in (name for name in values if name in as_rows):
        flat = _flats(values[name])[0]
        if flat.as_point:
            if any(name not in other for other, _ in sensible):
                raise _two_readings(name, flat)
        # A point of the same length is too little to go on: it may be a list of points itself.
        elif not _matrices(values) and not any(
            f.as_point for n in as_rows for f in _flats(values[n])
        ):
            raise _misfit(name, flat, refusals[0])
    return given


def _two_readings(name: str, flat: Flat) -> ExamgenError:
    return ExamgenError(
        "`{name}` could be {n} samples of one feature, or one sample of {n}. "
        "Drop the brackets for the first, or double them, as in [[1, 2]], for the second.",
        "`{name}` 既可理解为 {n} 个一维样本，也可理解为一个 {n} 维样本。"
        "前者请去掉括号，后者请写两层括号，如 [[1, 2]]。",
        name=name,
        n=len(flat.numbers),
    )


def _misfit(name: str, flat: Flat, refusal: ExamgenError) -> ExamgenError:
    return ExamgenError(
        "`{name}` was read as {n} rows of one number, which does not fit: {why} "
        "If it is a single row, write it as in [[1, 2]].",
        "`{name}` 被读作 {n} 行、每行一个数，与其他已知量不符：{why}若只有一行，请写成 [[1, 2]] 的形式。",
        name=name,
        n=len(flat.numbers),
        why=refusal.text,
    )
