"""Reads exam.toml. docs/exams.md describes it."""

import re
from datetime import date
from typing import Annotated, Any, TypeVar

import msgspec

from examgen.files.quoting import is_mangled
from examgen.files.reading import decode
from examgen.files.toml import parse_toml
from examgen.language import ExamgenError, Text, listed, speaking, suggestion
from examgen.questions.topics import canonical
from examgen.sheets.outline import Header, Layout, Line
from examgen.sheets.sheet import MOST_PROBLEMS

S = TypeVar("S", bound=msgspec.Struct)

Points = Annotated[float, msgspec.Meta(ge=0.1, le=100_000)]
Level = Annotated[int, msgspec.Meta(ge=1, le=3)]
Redraw = Annotated[int, msgspec.Meta(ge=0, le=100)]
Space = Annotated[float, msgspec.Meta(ge=0, le=1000)]  # in millimetres
Prose = Annotated[str, msgspec.Meta(max_length=20_000)]
Terms = Annotated[list[str | int | float], msgspec.Meta(max_length=200)]

MOST_SECTIONS = 30
_AT_THE_TOP = Text(
    " Move it to the top of the file, above the first [.", "请把它移到文件开头、第一个 [ 之前。"
)


class RubricEntry(msgspec.Struct):
    text: Prose
    points: Points


class Content(msgspec.Struct, kw_only=True):
    """What a problem holds, which one version may have otherwise."""

    given: dict[str, Any] | None = None
    items: list[str] = []
    text: Prose = ""
    options: list[Prose] = []
    answer: Prose | bool | int | float | Terms | None = None
    rubric: Annotated[list[RubricEntry], msgspec.Meta(max_length=100)] = []


class ProblemEntry(Content, kw_only=True):
    question: str = ""
    topic: str = ""
    title: Line = ""
    level: Level | None = None
    points: Points | None = None
    parts: list[str] | dict[str, Points] = []
    drawing: bool | None = None
    space: Space | None = None
    redraw: Redraw = 0
    without: list[str] = []
    versions: dict[str, Content] = {}


class SectionEntry(msgspec.Struct):
    type: str = ""
    title: Line = ""
    count: Annotated[int, msgspec.Meta(ge=1, le=MOST_PROBLEMS)] | None = None
    points: Points | None = None
    topics: list[str] | str = []
    level: Level | None = None
    space: Space | None = None
    items: list[str] = []
    without: list[str] = []
    redraw: Redraw = 0
    problem: list[ProblemEntry] = []


class Exam(msgspec.Struct):
    title: Line = ""
    minutes: Annotated[int, msgspec.Meta(gt=0, le=10_000)] | None = None
    total: Points | None = None
    carry: Annotated[float, msgspec.Meta(ge=0, le=1)] = 1.0
    layout: Layout = "worksheet"
    booklet: bool = False
    header: Header = msgspec.field(default_factory=Header)
    section: Annotated[list[SectionEntry], msgspec.Meta(max_length=MOST_SECTIONS)] = []
    problem: Annotated[list[ProblemEntry], msgspec.Meta(max_length=MOST_PROBLEMS)] = []

    @property
    def entries(self) -> list[ProblemEntry]:
        return [*self.problem, *(entry for section in self.section for entry in section.problem)]


def place_of(table: str, number: int) -> Text:
    names = {
        "section": Text("section {n}", "第 {n} 大题"),
        "problem": Text("problem {n}", "第 {n} 题"),
        "rubric": Text("rubric line {n}", "第 {n} 条评分标准"),
    }
    return names[table].format(n=number)


_TABLES: dict[str, type[msgspec.Struct]] = {
    "section": SectionEntry,
    "problem": ProblemEntry,
    "rubric": RubricEntry,
}


def _read_table(table: Any, shape: type[S]) -> S:
    """Nested tables are read first, so that an error names its place as a person counts."""
    settings = _by_name(table, shape) if isinstance(table, dict) else table
    for name, value in list(settings.items()) if isinstance(table, dict) else ():
        if name in _TABLES and isinstance(value, list):
            settings[name] = []
            for number, entry in enumerate(value, 1):
                with speaking(place_of(name, number)):
                    settings[name].append(_read_table(entry, _TABLES[name]))
        elif name == "header":
            with speaking("[header]"):
                settings[name] = _read_table(value, Header)
        elif name == "versions" and isinstance(value, dict):
            with speaking("versions"):
                settings[name] = {v: _read_table(own, Content) for v, own in value.items()}
        elif isinstance(value, date):
            settings[name] = str(value)
        elif name in ("layout", "type") and isinstance(value, str):
            settings[name] = re.sub("[ _/]", "-", canonical(value))
        else:
            _refuse_mangled(name, value)
    try:
        return msgspec.convert(settings, shape, strict=False)
    except msgspec.ValidationError as error:
        is_table = re.search(r"got .*\$\.(section|problem)`", str(error))
        cure = Text(" Start each with [[{it}]].", "每一项都应以 [[{it}]] 开头。")
        raise ExamgenError(
            "{why}.{cure}",
            "类型或取值不对（{why}）。{cure}",
            why=str(error).replace("$.", ""),
            cure=cure.format(it=is_table[1]) if is_table else "",
        ) from None


def _by_name(table: dict[str, Any], shape: type[msgspec.Struct]) -> dict[str, Any]:
    settings = {name.lower(): value for name, value in table.items()}
    for name in settings:
        if name not in shape.__struct_fields__ or len(settings) < len(table):
            raise ExamgenError(
                "“{name}” is repeated or is not a setting here, which takes {known}.{near}",
                "“{name}”重复出现或不能写在此处，此处可用的设置有 {known}。{near}",
                name=name,
                known=listed(shape.__struct_fields__),
                near=_AT_THE_TOP
                if name in Exam.__struct_fields__ and shape is not Exam
                else suggestion(name, shape.__struct_fields__),
            )
    return settings


def _refuse_mangled(name: str, value: Any) -> None:
    for text in value if isinstance(value, list) else [value]:
        if isinstance(text, str) and is_mangled(text):
            raise ExamgenError(
                "`{name}` has LaTeX in double quotes, where TOML takes \\t, \\f, \\b, \\r and \\n for "
                "something else. Write it inside 'single quotes'.",
                "`{name}` 中的 LaTeX 写在了双引号内，其中的 \\t、\\f、\\b、\\r、\\n 会被 TOML 转义。请改用单引号。",
                name=name,
            )


def read_exam(data: bytes) -> tuple[Exam, bool]:
    """The exam, and whether its problems without a section stand before its sections."""
    try:
        table = parse_toml("\n".join(decode(data).replace("\xa0", " ").splitlines()))
    except ValueError as error:
        raise ExamgenError(
            '{why}. Write name = "text" or name = 12, with plain quotes and signs, '
            "and text with LaTeX in 'single quotes'.",
            '{why}。请写成 name = "文字" 或 name = 12，引号和等号须用半角；含 LaTeX 的文字请写在单引号内。',
            why=error,
        ) from None
    exam = _read_table(table, Exam)
    if not exam.problem and not exam.section:
        raise ExamgenError(
            "it has no [[section]] or [[problem]].", "其中没有 [[section]] 或 [[problem]]。"
        )
    order = [name.lower() for name in table if name.lower() in ("section", "problem")]
    return exam, order[0] == "problem"
