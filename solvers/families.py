"""One-parameter families of distributions. The parameter is theta, and m is a known constant."""

from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple, TypeAlias

from solvers.formulas import Formula, as_formula, variable
from solvers.numbers import Num

FamilyName: TypeAlias = Literal[
    "exponential",
    "poisson",
    "bernoulli",
    "geometric",
    "binomial",
    "erlang",
    "rayleigh",
    "laplace",
    "normal",
    "power",
    "uniform",
    "ramp",
    "pareto",
]

X, THETA, M, ONE = variable("x"), variable("theta"), variable("m"), as_formula(1)


class Family(NamedTuple):
    density: Formula
    admits: Callable[[Num, Num], bool]  # whether some theta can give the sample x, for this m
    summand: Formula = X  # the likelihood depends on the samples through the sum of this
    edge: Callable[[Iterable[Num]], Num] | None = None  # max or min, where theta ends the support
    discrete: bool = False
    is_chance: bool = False  # theta is at most 1


def _exp(power: Formula) -> Formula:
    return Formula("exp", (power,))


def _factorial(number: Formula) -> Formula:
    return Formula("factorial", (number,))


def is_count(number: Num, least: int = 0) -> bool:
    return number == int(number) and number >= least


_WAYS = _factorial(M) / (_factorial(X) * _factorial(M - X))
_ROOT_2_PI_THETA = Formula("sqrt", (2 * Formula("const", leaf="pi") * THETA,))

FAMILIES: dict[FamilyName, Family] = {
    "exponential": Family(THETA * _exp(-(THETA * X)), lambda x, m: x >= 0),
    "poisson": Family(
        THETA**X / _factorial(X) * _exp(-THETA), lambda x, m: is_count(x), discrete=True
    ),
    "bernoulli": Family(
        THETA**X * (ONE - THETA) ** (ONE - X),
        lambda x, m: x in (0, 1),
        discrete=True,
        is_chance=True,
    ),
    "geometric": Family(
        THETA * (ONE - THETA) ** (X - 1), lambda x, m: is_count(x, 1), discrete=True, is_chance=True
    ),
    "binomial": Family(
        _WAYS * THETA**X * (ONE - THETA) ** (M - X),
        lambda x, m: is_count(x) and x <= m,
        discrete=True,
        is_chance=True,
    ),
    "erlang": Family(
        THETA**M * X ** (M - 1) / _factorial(M - 1) * _exp(-(THETA * X)), lambda x, m: x > 0
    ),
    "rayleigh": Family(X / THETA**2 * _exp(-(X**2 / (2 * THETA**2))), lambda x, m: x > 0, X**2),
    "laplace": Family(
        ONE / (2 * THETA) * _exp(-(Formula("abs", (X,)) / THETA)),
        lambda x, m: True,
        Formula("abs", (X,)),
    ),
    "normal": Family(
        ONE / _ROOT_2_PI_THETA * _exp(-((X - M) ** 2 / (2 * THETA))),
        lambda x, m: True,
        (X - M) ** 2,
    ),
    "power": Family(THETA * X ** (THETA - 1), lambda x, m: 0 < x < 1, Formula("ln", (X,))),
    "uniform": Family(ONE / THETA, lambda x, m: x >= 0, edge=max),
    "ramp": Family(2 * X / THETA**2, lambda x, m: x > 0, edge=max),
    "pareto": Family(M * THETA**M / X ** (M + 1), lambda x, m: x > 0, edge=min),
}
