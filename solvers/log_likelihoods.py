"""Each family's log-likelihood and estimator, in the number of samples N and their statistic T."""

from fractions import Fraction
from typing import NamedTuple, TypeAlias

from solvers.calculus import summed
from solvers.families import ONE, THETA, FamilyName, M, X
from solvers.formulas import Formula, as_formula, variable

# A function of theta and its first two derivatives, each as a factor and a formula.
Shape: TypeAlias = tuple[tuple[int, Formula], ...]
# A sum of products: a weight in N, T and m, times a formula in theta.
Terms: TypeAlias = tuple[tuple[Formula, Formula], ...]


class Derivation(NamedTuple):
    log_density: Formula
    constant: Formula  # the terms of the log-density that are free of theta
    orders: tuple[Terms, ...]  # the rest of the log-likelihood, and its first two derivatives
    root: Formula | None  # of the first derivative

    def general(self, order: int) -> Formula:
        return summed([weighted(weight, shape) for weight, shape in self.orders[order]])


def weighted(weight: Formula, shape: Formula) -> Formula:
    """The product as one writes it: 5/θ, not 5 × 1/θ."""
    if weight.op == "neg":
        return -weighted(weight.args[0], shape)
    if shape.op == "div" and weight.op == "div":
        return weight.args[0] / (weight.args[1] * shape.args[1])
    if shape.op == "div":
        return weight / shape.args[1]
    return shape if weight == ONE else weight if shape == ONE else weight * shape


def _multiple(factor: int | Fraction, weight: Formula) -> Formula:
    top, bottom = abs(Fraction(factor)).as_integer_ratio()
    size = weight if top == 1 else top * weight
    size = size if bottom == 1 else size / bottom
    return -size if factor < 0 else size


def _orders(*terms: tuple[int | Fraction, Formula, Shape]) -> tuple[Terms, ...]:
    """From the log-likelihood's terms, each a number times a weight times a shape."""
    return tuple(
        tuple(
            (_multiple(number * shape[order][0], weight), shape[order][1])
            for number, weight, shape in terms
            if order < len(shape)
        )
        for order in range(3)
    )


def _ln(argument: Formula | int) -> Formula:
    return Formula("ln", (as_formula(argument),))


def _ln_factorial(argument: Formula) -> Formula:
    return _ln(Formula("factorial", (argument,)))


def _sum(*terms: Formula) -> Formula:
    return summed(terms)


N, T = variable("N"), variable("T")
_ZERO, _HALF, _REST = as_formula(0), Fraction(1, 2), ONE - THETA
_LN_THETA, _LN_X, _M_LESS_1 = _ln(THETA), _ln(X), M + -1

_LOG: Shape = (1, _LN_THETA), (1, ONE / THETA), (-1, ONE / THETA**2)
_LOG_REST: Shape = (1, _ln(_REST)), (-1, ONE / _REST), (-1, ONE / _REST**2)
_LINE: Shape = (1, THETA), (1, ONE)
_INVERSE: Shape = (1, ONE / THETA), (-1, ONE / THETA**2), (2, ONE / THETA**3)
_INVERSE_SQUARE: Shape = (1, ONE / THETA**2), (-2, ONE / THETA**3), (6, ONE / THETA**4)

_LN_WAYS = _ln_factorial(M), -_ln_factorial(X), -_ln_factorial(M - X)
_LN_NORMALISER = -(_ln(Formula("const", leaf="pi")) / 2), -(_ln(2) / 2)

DERIVATIONS: dict[FamilyName, Derivation] = {
    "exponential": Derivation(
        -(THETA * X) + _LN_THETA, _ZERO, _orders((1, N, _LOG), (-1, T, _LINE)), N / T
    ),
    "poisson": Derivation(
        _sum(-THETA, X * _LN_THETA, -_ln_factorial(X)),
        -_ln_factorial(X),
        _orders((1, T, _LOG), (-1, N, _LINE)),
        T / N,
    ),
    "bernoulli": Derivation(
        X * _LN_THETA + (ONE - X) * _ln(_REST),
        _ZERO,
        _orders((1, T, _LOG), (1, N - T, _LOG_REST)),
        T / N,
    ),
    "geometric": Derivation(
        (X + -1) * _ln(_REST) + _LN_THETA,
        _ZERO,
        _orders((1, N, _LOG), (1, -N + T, _LOG_REST)),
        N / T,
    ),
    "binomial": Derivation(
        _sum(X * _LN_THETA, (M - X) * _ln(_REST), *_LN_WAYS),
        _sum(*_LN_WAYS),
        _orders((1, T, _LOG), (1, N * M - T, _LOG_REST)),
        T / (N * M),
    ),
    "erlang": Derivation(
        _sum(M * _LN_THETA, -(THETA * X), _M_LESS_1 * _LN_X, -_ln_factorial(_M_LESS_1)),
        _sum(M * _LN_X, -_LN_X, -_ln_factorial(_M_LESS_1)),
        _orders((1, N * M, _LOG), (-1, T, _LINE)),
        N * M / T,
    ),
    "rayleigh": Derivation(
        _sum(-(2 * _LN_THETA), _LN_X, -(X**2 / (2 * THETA**2))),
        _LN_X,
        _orders((-2, N, _LOG), (-_HALF, T, _INVERSE_SQUARE)),
        Formula("sqrt", (T / (2 * N),)),
    ),
    "laplace": Derivation(
        _sum(-_LN_THETA, -_ln(2), -(Formula("abs", (X,)) / THETA)),
        -_ln(2),
        _orders((-1, N, _LOG), (-1, T, _INVERSE)),
        T / N,
    ),
    "normal": Derivation(
        _sum(-(_LN_THETA / 2), *_LN_NORMALISER, -((-M + X) ** 2 / (2 * THETA))),
        _sum(*_LN_NORMALISER),
        _orders((-_HALF, N, _LOG), (-_HALF, T, _INVERSE)),
        T / N,
    ),
    "power": Derivation(
        (THETA + -1) * _LN_X + _LN_THETA, -_LN_X, _orders((1, N, _LOG), (1, T, _LINE)), -(N / T)
    ),
    "uniform": Derivation(-_LN_THETA, _ZERO, _orders((-1, N, _LOG)), None),
    "ramp": Derivation(
        _sum(-(2 * _LN_THETA), _LN_X, _ln(2)), _LN_X + _ln(2), _orders((-2, N, _LOG)), None
    ),
    "pareto": Derivation(
        _sum(M * _LN_THETA, (-M + -1) * _LN_X, _ln(M)),
        _sum(-(M * _LN_X), _ln(M), -_LN_X),
        _orders((1, N * M, _LOG)),
        None,
    ),
}
