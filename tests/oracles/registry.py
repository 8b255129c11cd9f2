"""Every question has one oracle, which gives each asked step's value by other means."""

from collections.abc import Callable
from importlib import import_module
from typing import Any, NamedTuple

import numpy as np

from examgen.answers.kinds import Expression
from examgen.questions.bank import open_bank
from tests.support import assert_close, assert_parallel

ORACLES = {}


class Oracle(NamedTuple):
    function: Callable
    count: int  # of the variants to try it on


def oracle_of(question):
    import_module(f"tests.oracles.by_topic.{open_bank()[question].topic}")
    return ORACLES[question]


def oracle(question, count=60):
    """Registers `(given, steps) -> {step: expected}`.

    `steps` has the solver's values. Read from it only a free scale, sign or order.
    """

    def register(function):
        ORACLES[question] = Oracle(function, count)
        return function

    return register


class Parallel(NamedTuple):
    """Right at any scale."""

    vector: Any


class Near(NamedTuple):
    """For an oracle that is itself approximate, such as a quadrature or an optimiser."""

    value: Any
    tolerance: float


class Function(NamedTuple):
    """For a formula: a Python function of these variables. A boundary is `up_to_scale`."""

    variables: tuple
    function: Any
    up_to_scale: bool = False
    up_to_constant: bool = False
    domain: tuple = (0.1, 0.9)


class Groups(NamedTuple):
    """For a set, or with `nested` a partition, in any order."""

    members: Any
    nested: bool = False


def assert_agrees(actual, expected):
    match expected:
        case Parallel(vector):
            assert_parallel(actual, vector, 1e-6)
        case Near(value, tolerance):
            assert_close(actual, value, tolerance)
        case Function():
            _assert_same_function(actual, expected)
        case Groups(members, nested):
            assert _as_sets(actual, nested) == _as_sets(members, nested)
        case str():
            assert actual == expected
        case _:
            assert_close(actual, expected, 1e-8)


def _as_sets(value, nested):
    return {frozenset(map(int, group)) for group in value} if nested else set(map(int, value))


def _assert_same_function(text, expected):
    """The text has 4 digits where the formula is inexact."""
    left, _, right = text.partition("=")
    formula = Expression(*expected.variables).read(f"({left}) - ({right or 0})")
    points = np.random.default_rng(0).uniform(*expected.domain, (8, len(expected.variables)))
    actual = np.array(
        [
            float(formula.at(dict(zip(expected.variables, map(float, p), strict=True))))
            for p in points
        ]
    )
    wanted = np.array([float(expected.function(*point)) for point in points])
    if expected.up_to_constant:
        actual, wanted = actual - actual.mean(), wanted - wanted.mean()
    if expected.up_to_scale:
        actual = actual * (actual @ wanted) / (actual @ actual)
    np.testing.assert_allclose(actual, wanted, rtol=0, atol=2e-3 * max(abs(wanted).max(), 1e-9))
