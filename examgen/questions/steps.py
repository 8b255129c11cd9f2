"""The nodes of a question's graph: functions whose parameter names say what they need."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, TypeAlias, TypeVar

from examgen.answers.kinds import Kind
from examgen.language import ExamgenError, Text, suggestion

F = TypeVar("F", bound=Callable[..., Any])

When: TypeAlias = str | Sequence[str]

ROWS = "rows"  # the parameter through which a sequence step sees its earlier rows

# As a parameter's default: pass None when that step is undefined, instead of being undefined too.
IF_DEFINED: Any = object()


class AuthorError(ExamgenError):
    """A fault in a question's own files."""


def place_of(function: Callable[..., Any]) -> str:
    return f"{function.__code__.co_filename}:{function.__code__.co_firstlineno}"


class Either:
    """A step's result when several are valid. The first is the key."""

    def __init__(self, *results: Any) -> None:
        self.results = results


class Rule:
    """An author's function, with the givens and steps it names."""

    def __init__(
        self, function: Callable[..., Any], known: Collection[str], when: When = ()
    ) -> None:
        code = function.__code__
        self.function = function
        self.name = function.__name__
        self.place = place_of(function)
        self.needs = code.co_varnames[: code.co_argcount]
        # A parameter with a default may be absent; without one, its absence skips the rule.
        defaults = dict(zip(self.needs[::-1], (function.__defaults__ or ())[::-1], strict=False))
        self.required = frozenset(self.needs) - defaults.keys()
        self.forgiving = {need for need, default in defaults.items() if default is IF_DEFINED}
        if callable(when):
            raise AuthorError(
                '{place}: `when` takes the name of a given or a step, as in when="x". '
                "Put a condition in a @question.helper, and name that.",
                '{place}：`when` 应为已知量或步骤的名称，如 when="x"。'
                "请把条件写成 @question.helper，再填入其名称。",
                place=self.place,
            )
        self.when = (when,) if isinstance(when, str) else tuple(when)
        for need in (*self.needs, *self.when):
            if need not in known:
                raise AuthorError(
                    "{place}: `{name}` needs `{need}`, which is neither a given nor an earlier "
                    "step.{near}",
                    "{place}：`{name}` 用到的 `{need}` 既不是已知量，也不是前面的步骤。{near}",
                    place=self.place,
                    name=self.name,
                    need=need,
                    near=suggestion(need, known),
                )


class Mistake(Rule):
    """`root` names the misconception behind it, which mistakes in other steps may share."""

    def __init__(
        self, function: Callable[..., Any], known: Collection[str], root: str = ""
    ) -> None:
        super().__init__(function, known)
        self.root = root or self.name


class Step:
    """One step of the hand calculation. With no `kind` it is a helper, never asked or listed."""

    def __init__(
        self,
        function: Callable[..., Any],
        earlier: Mapping[str, Step],
        givens: Collection[str],
        kind: Kind | None = None,
        points: float = 0,
        levels: Collection[int] = (),
        cap: int = 0,
        when: When = (),
    ) -> None:
        self.known = frozenset([*givens, *earlier, *([ROWS] if cap else [])])
        self.rule = Rule(function, self.known, when)
        self.name = self.rule.name
        self.kind, self.points, self.levels = kind, points, levels
        self.cap = cap  # the most rows of a sequence step; 0 for any other step
        self.parents = [
            n for n in dict.fromkeys((*self.rule.needs, *self.rule.when)) if n in earlier
        ]
        self.ancestors: frozenset[str] = frozenset(self.parents).union(
            *(earlier[parent].ancestors for parent in self.parents)
        )
        self.mistakes: list[Mistake] = []
        self.guards: list[Rule] = []
        self.figures: list[Rule] = []

    @property
    def by_hand(self) -> bool:
        return self.kind is not None and self.kind.by_hand

    @property
    def is_drawing(self) -> bool:
        return self.by_hand and bool(self.figures)

    def mistake(self, function: F) -> F:
        """Declare a slip: the value a student gets by making it, or None where it cannot occur."""
        self.mistakes.append(Mistake(function, self.known))
        return function

    def mistake_like(self, first: Callable[..., Any]) -> Callable[[F], F]:
        """Declare this step's form of another step's mistake, so that the two are charged once."""

        def declare(function: F) -> F:
            self.mistakes.append(Mistake(function, self.known, first.__name__))
            return function

        return declare

    def guard(self, function: F) -> F:
        """Declare a condition that any answer but the key must meet to be carried or carried from."""
        self.guards.append(Rule(function, self.known | {self.name}))
        return function


UNDEFINED = {
    "tie": Text("two candidates tie", "出现并列，无法唯一确定"),
    "singular": Text("the matrix is singular and has no inverse", "矩阵奇异，不可逆"),
    "zero_division": Text("its denominator is zero", "分母为零"),
    "repeated_eigenvalue": Text(
        "the eigenvalue is repeated, so no one direction belongs to it", "本征值为重根，方向不唯一"
    ),
    "not_separable": Text("the classes are not linearly separable", "两类样本线性不可分"),
    "no_convergence": Text(
        "the iteration does not stop within the limit on rounds", "迭代在轮数上限内没有结束"
    ),
    "domain": Text("it has no real value for these numbers", "对这组数据没有实数值"),
    "too_large": Text("the numbers are too large or too small", "数值过大或过小"),
}
