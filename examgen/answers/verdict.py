"""Marks one answer against one key, with no question around them."""

from typing import Any, Literal, NamedTuple, TypeAlias

from examgen.answers import kinds
from examgen.answers.kinds import RIGHT, Kind, Match, Typed, is_blank
from examgen.answers.unreadable import Unreadable
from examgen.language import ExamgenError, Lang, Text, listed
from solvers.matrices import Mat, Vec

Status: TypeAlias = Literal["correct", "carried", "partial", "wrong", "blank", "unreadable"]

_VARIABLES = ("x", "x1", "x2")
_KINDS = {
    kind.name: kind
    for kind in (
        kinds.Number(),
        kinds.Integer(),
        kinds.Vector(),
        kinds.Matrix(),
        kinds.Table(),
        kinds.Direction(),
        kinds.Expression(*_VARIABLES),
        kinds.Boundary(*_VARIABLES),
        kinds.Set(),
        kinds.Partition(),
        kinds.Choice(several=True),
    )
}
_EXAMPLES = {
    "number": "3/5, 0.6, sqrt(2)/2",
    "integer": "3",
    "vector": "(1, -2)",
    "direction": "(1, -2)",
    "set": "{1, 3, 4}",
    "partition": "{1, 2}, {3, 4}",
    "choice": "B",
}
COMMON_SLIPS = {
    "sign": Text(
        "The size is right but the sign is not. Check the order of each subtraction.",
        "绝对值正确，符号反了。请检查相减的先后顺序。",
    ),
    "factor_100": Text(
        "This is off by a factor of 100. Write a percentage with its % sign, or as a decimal.",
        "与正确值相差 100 倍。百分数要带上 %，或者写成小数。",
    ),
    "transposed": Text(
        "Rows and columns are swapped. Check what each row stands for.",
        "行与列写反了，请看清每一行表示什么。",
    ),
}


def unreadable_feedback(kind: Kind, error: Unreadable) -> Text:
    if isinstance(kind, kinds.Expression):
        example = f"2*{kind.variables[0]} - 1" + " = 0" * isinstance(kind, kinds.Boundary)
    else:
        example = _EXAMPLES.get(kind.name, "[[1, 2], [3, 4]]")
    return error.text + Text(" Accepted forms look like: ", "可参考的写法：") + Text(example)


def shortfall_feedback(kind: Kind, answer: Any, key: Any, match: Match) -> Text:
    """What can be said of an answer that matches no mistake, without giving the key away."""
    if match.rough:
        return Text(
            "Right to 2 digits only. Give the exact value or at least 3 significant digits.",
            "只保留了 2 位有效数字。请写出精确值，或至少保留 3 位有效数字。",
        )
    if match.credit:
        return Text("Some cells are right, but not all.", "部分元素正确。")
    if isinstance(key, Vec) and len(answer) != len(key):
        return Text("There should be {n} entries.", "应有 {n} 个分量。").format(n=len(key))
    if isinstance(kind, kinds.Rounds):
        return Text("Each row should have {c} numbers.", "每行应有 {c} 个数。").format(
            c=kind.columns
        )
    if isinstance(key, Mat) and answer.shape != key.shape:
        return Text("There should be {r} rows of {c}.", "应为 {r} 行 {c} 列。").format(
            r=len(key), c=key.width
        )
    return Text()


def common_slip(kind: Kind, answer: Any, key: Any) -> str | None:
    slips = kind.common_slips(key)
    return next(
        (name for name, slip in slips if kind.compare(answer, slip, kind.band) == RIGHT), None
    )


class Verdict(NamedTuple):
    """`status` and `score` (0 to 1) are the mark. The rest is worked out when asked for."""

    status: Status
    score: float
    kind: Kind
    key: Any
    answer: Any = None
    match: Match = kinds.WRONG
    error: Unreadable | None = None
    lang: Lang = "en"

    def __repr__(self) -> str:
        return f"Verdict(status={self.status!r}, score={self.score}, read_as={self.read_as!r})"

    @property
    def read_as(self) -> str | None:
        return None if self.answer is None else self.kind.text(self.answer)

    @property
    def mistake(self) -> str | None:
        missed = self.status in ("wrong", "partial")
        return common_slip(self.kind, self.answer, self.key) if missed else None

    @property
    def feedback(self) -> str:
        if self.error:
            return unreadable_feedback(self.kind, self.error)[self.lang]
        if self.status in ("correct", "blank"):
            return ""
        if mistake := self.mistake:
            return COMMON_SLIPS[mistake][self.lang]
        return shortfall_feedback(self.kind, self.answer, self.key, self.match)[self.lang]


def mark(kind: str | Kind, expected: str, typed: Typed, lang: Lang = "en") -> Verdict:
    """Mark `typed` against `expected`. By name, a kind has variables x, x1, x2 and options A-D."""
    if isinstance(kind, str):
        if kind not in _KINDS:
            raise ExamgenError(
                "“{kind}” is not a kind of answer. The kinds are {kinds}.",
                "没有“{kind}”这种答案类型，可用的类型有 {kinds}。",
                kind=kind,
                kinds=listed(_KINDS),
            )
        kind = _KINDS[kind]
    try:
        key = kind.read(expected)
    except Unreadable as error:
        raise error.within(Text("the expected answer", "参考答案")) from None
    if is_blank(typed):
        return Verdict("blank", 0.0, kind, key)
    try:
        answer = kind.read(typed)
    except Unreadable as error:
        return Verdict("unreadable", 0.0, kind, key, error=error, lang=lang)
    match = kind.compare(answer, key, kind.band)
    status: Status = "correct" if match == RIGHT else "partial" if match.credit else "wrong"
    return Verdict(status, match.credit, kind, key, answer, match, None, lang)
