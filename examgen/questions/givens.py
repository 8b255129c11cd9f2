"""A question's givens: typed, validated, and stored as JSON without losing exactness."""

from collections.abc import Iterable, Mapping, Sequence, Sized
from contextlib import AbstractContextManager
from decimal import Decimal
from fractions import Fraction
from functools import cache, lru_cache
from types import UnionType
from typing import TYPE_CHECKING, Annotated, Any, TypeVar, Union, get_args, get_origin

import msgspec

from examgen.answers.digits import fits_in
from examgen.answers.kinds import Number
from examgen.language import ExamgenError, Text, listed, speaking, suggestion
from examgen.questions.class_labels import Relabelled
from examgen.questions.constraints import Constraint, Covariance, InsteadOf, Probabilities
from examgen.questions.steps import AuthorError
from solvers.matrices import Mat, Vec
from solvers.numbers import Num, fraction, magnitude

MOST_NUMBERS = 1000
MOST_COLUMNS = 20  # exact inverses grow slow beyond this
RECORD_TYPE = "type"  # the field of a record whose word may open its line, with no name
_LISTS = frozenset({list, tuple, Vec, Mat})


if TYPE_CHECKING:
    # Told that it is frozen, a type checker would have every question say so again.
    from msgspec import Struct as _Frozen
else:

    class _Frozen(msgspec.Struct, frozen=True, omit_defaults=True):
        pass


class Given(_Frozen):
    """The base of a question's givens.

    Fields are Fraction, Vec, Mat, int, bool, str, Literal, tuples of these, or optional ones.
    A field may also be a tuple of records, such as a network's layers: each is a small Given itself.
    Declare their constraints with `Annotated`; check anything else in `__post_init__`, with `require`.
    """

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        own = vars(cls).get("__post_init__")

        def check(given: "Given") -> None:
            for name, holder in _holders(type(given)):
                # A plain list would not keep fractions exact, nor equal the stored givens.
                if not isinstance(value := getattr(given, name), holder) and value is not None:
                    msgspec.structs.force_setattr(given, name, holder(value))
            _check_constraints(given)
            if own:
                own(given)

        # The constraints come first, whether or not a question's own check calls `super`.
        if own or not hasattr(cls, "__post_init__"):
            cls.__post_init__ = check  # type: ignore[attr-defined]


@cache
def _holders(kind: type[Given]) -> list[tuple[str, type]]:
    """The fields that are declared a Vec, a Mat or a tuple."""

    def bare(hint: Any) -> Any:
        origin = get_origin(hint)
        return (
            bare(get_args(hint)[0]) if origin in (Annotated, Union, UnionType) else origin or hint
        )

    declared = [(name, bare(field.type)) for name, field in fields_of(kind).items()]
    return [(name, holder) for name, holder in declared if holder in (Vec, Mat, tuple)]


@cache
def _constraints(kind: type[Given]) -> list[tuple[str, Constraint]]:
    def marks(annotation: Any) -> list[Any]:
        if isinstance(annotation, type) and issubclass(annotation, Constraint):
            raise AuthorError(
                "{kind}: the constraint `{name}` needs its brackets: {name}().",
                "{kind}：约束 `{name}` 缺少括号，应写成 {name}()。",
                kind=kind.__name__,
                name=annotation.__name__,
            )
        inner = [mark for argument in get_args(annotation) for mark in marks(argument)]
        return [*inner, annotation] if isinstance(annotation, Constraint) else inner

    fields = fields_of(kind)
    found = [(name, mark) for name, field in fields.items() for mark in marks(field.type)]
    for name, mark in found:
        if other := next((other for other in mark.named() if other not in fields), None):
            raise AuthorError(
                "{kind}: a constraint on `{name}` names `{other}`, which is not a given.{near}",
                "{kind}：`{name}` 的约束中的 `{other}` 不是已知量。{near}",
                kind=kind.__name__,
                name=name,
                other=other,
                near=suggestion(other, fields),
            )
    return found


def _check_constraints(given: Given) -> None:
    for name, constraint in _constraints(type(given)):
        value = getattr(given, name)
        if value is not None or isinstance(constraint, InsteadOf):
            _refuse(name, constraint.fault(value, given))


def _refuse(name: str, fault: Text | None) -> None:
    if fault:
        raise ExamgenError("`{name}` {fault}.", "`{name}` {fault}。", name=name, fault=fault)


# One of several matrices, as its box on the form and a message about it both call it.
GROUP = Text("No. {n}", "第 {n} 组")
G = TypeVar("G", bound=Given)


def about_matrix(number: int) -> AbstractContextManager[None]:
    """A refusal inside it is about that one of a given's several matrices."""
    return speaking(GROUP.format(n=number))


def require(condition: object, en: str, zh: str = "") -> None:
    """Refuse givens that make no sense, saying what must hold."""
    if not condition:
        raise ExamgenError(en, zh)


def require_probabilities(name: str, values: Iterable[Num]) -> None:
    _refuse(name, Probabilities().fault(Vec(values), None))


def require_same_length(**named: Sized) -> None:
    """For lists that pair up. Pass a sample, such as `class1[0]`, to compare dimensions."""
    if len({len(value) for value in named.values()}) > 1:
        raise ExamgenError(
            "these must have the same number of entries: {sizes}.",
            "以下各项的元素个数必须相同：{sizes}。",
            sizes=listed(f"`{name}` {len(value)}" for name, value in named.items()),
        )


def require_covariance(name: str, matrix: Mat, invertible: bool = True) -> None:
    _refuse(name, Covariance(invertible).fault(matrix, None))


def given_number(number: Num) -> Fraction:
    require(
        not number or 1e-15 < magnitude(number) < 1e15,
        "numbers must be between 1e-15 and 1e15 in size.",
        "数的绝对值应在 1e-15 与 1e15 之间。",
    )
    return Fraction(f"{number:.15g}") if isinstance(number, float) else Fraction(number)


def given_matrix(rows: Sequence[Sequence[Num]]) -> Mat:
    require(rows, "a list of rows is empty.", "数据不能为空。")
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise ExamgenError(
                f"row {number} has {len(row)} numbers, but row 1 has {len(rows[0])}.",
                f"第 {number} 行有 {len(row)} 个数，而第 1 行有 {len(rows[0])} 个。",
            )
    require(
        len(rows[0]) <= MOST_COLUMNS,
        f"a row may hold at most {MOST_COLUMNS} numbers.",
        f"每行至多 {MOST_COLUMNS} 个数。",
    )
    return Mat(rows)


def _number(stored: Any) -> Fraction:
    if type(stored) is int and abs(stored) < 10**15:
        return fraction(stored)
    if isinstance(stored, bool | list | tuple | dict) or stored is None:
        raise ExamgenError("{it} is not a number.", "{it} 不是数。", it=str(stored)[:40])
    return _written_number(str(stored))


@lru_cache(maxsize=4096)
def _written_number(text: str) -> Fraction:
    return given_number(Number().read(text))


def _vector(stored: Any) -> Vec:
    entries = stored if isinstance(stored, (list, tuple, Vec)) else [stored]
    require(len(entries), "a list of numbers is empty.", "数据不能为空。")
    return Vec([_number(entry) for entry in entries])


def _decode(wanted: type, stored: Any) -> Any:
    if wanted is Fraction:
        return _number(stored)
    if wanted is Vec:
        return _vector(stored)
    if wanted is not Mat:
        raise NotImplementedError(wanted)
    rows = stored if isinstance(stored, list | tuple | Mat) else [stored]
    return given_matrix([_vector(row) for row in rows])  # a bare number is a sample of one feature


def _encode(value: Any) -> Any:
    if isinstance(value, Vec | Mat):
        return [_encode(entry) for entry in value]
    if isinstance(value, float):
        return value
    if value.denominator == 1:
        return value.numerator
    short = 10**12 % value.denominator == 0 and fits_in(value, 6)
    return float(value) if short else str(Fraction(value))


def store_given(given: Given) -> dict[str, Any]:
    return msgspec.json.decode(msgspec.json.encode(given, enc_hook=_encode), type=dict[str, Any])


def record_line(stored: Mapping[str, Any]) -> str:
    """A stored record as it is typed: `conv filters=6 size=5`."""
    return " ".join(
        value if name == RECORD_TYPE else f"{name}={value}".replace("'", "")
        for name, value in stored.items()
    )


def store_value(value: Any) -> Any:
    """One given, to be shown. Labels that were converted say from what, as in "A = ω1"."""
    if isinstance(value, Relabelled):
        return value.relabelling.cells
    if type(value) is tuple and value and isinstance(value[0], Given):
        return [record_line(store_given(record)) for record in value]
    return msgspec.json.decode(msgspec.json.encode(value, enc_hook=_encode))


def _count(value: Any) -> int:
    if isinstance(value, Given):
        return _count(msgspec.structs.astuple(value))
    if isinstance(value, dict):
        return _count(list(value.values()))
    if type(value) not in _LISTS:
        return 1
    return sum([1 if type(item) is int else _count(item) for item in value])


def require_few_numbers(value: Any) -> None:
    require(
        _count(value) <= MOST_NUMBERS,
        f"there are more than {MOST_NUMBERS} numbers, the limit for one given.",
        f"超过了每个已知量 {MOST_NUMBERS} 个数的上限。",
    )


def _plain(stored: Any) -> Any:
    """JSON decimals as text, which every field type reads without passing through a float."""
    if isinstance(stored, (list, tuple)):
        return [item if type(item) is int else _plain(item) for item in stored]
    if isinstance(stored, dict):
        return {name: _plain(item) for name, item in stored.items()}
    return str(stored) if isinstance(stored, Decimal) else stored


@cache
def fields_of(kind: type[Given]) -> dict[str, msgspec.structs.FieldInfo]:
    return {field.name: field for field in msgspec.structs.fields(kind)}


def by_field(kind: type[Given], written: Mapping[str, Any]) -> dict[str, Any]:
    """The same values under their fields' own names, whatever the case they were written in."""
    fields, values = fields_of(kind), {}
    for key, value in written.items():
        name = (
            key
            if key in fields
            else next((n for n in fields if n.lower() == key.strip().lower()), None)
        )
        if name is None or name in values:
            raise ExamgenError(
                "`{name}` is repeated or is not a given of this question, which takes {known}.{near}",
                "`{name}` 重复出现或不是本题的已知量，本题的已知量为 {known}。{near}",
                name=key,
                known=listed(fields),
                near=suggestion(key, fields),
            )
        values[name] = value
    return values


def missing_givens(names: Iterable[str]) -> ExamgenError:
    return ExamgenError(
        "{names} must be given. `examgen solve --example` shows the form.",
        "缺少已知量 {names}。格式见 `examgen solve --example`。",
        names=listed(names),
    )


def load_given(kind: type[G], stored: dict[str, Any]) -> G:
    """Givens as `store_given` wrote them. What a person types goes to `own_givens`."""
    fields, values = fields_of(kind), {}
    for name, value in by_field(kind, stored).items():
        try:
            require_few_numbers(value)
            values[name] = msgspec.convert(
                _plain(value), fields[name].type, dec_hook=_decode, strict=False
            )
        except msgspec.ValidationError as error:
            raise ExamgenError(f"{error}.", f"类型或取值不对（{error}）。").within(
                f"`{name}`"
            ) from None
        except ExamgenError as error:
            raise error.within(f"`{name}`") from None
    if missing := [name for name, field in fields.items() if field.required and name not in values]:
        raise missing_givens(missing)
    return kind(**values)
