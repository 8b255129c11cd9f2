"""Maximum likelihood in one parameter."""

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from solvers.calculus import first_root, summed
from solvers.families import FAMILIES, ONE, THETA, Family, FamilyName
from solvers.formulas import Formula, apply, as_formula, sqrt
from solvers.log_likelihoods import DERIVATIONS, Derivation, weighted
from solvers.numbers import Num, Undefined, magnitude, total

_ODDS = [1.37 * 2.0**power for power in range(-14, 15)]


def _with_numbers(general: Formula, numbers: Mapping[str, Num]) -> Formula:
    if general.op == "var":
        return as_formula(numbers.get(general.leaf, general))
    args = tuple(_with_numbers(arg, numbers) for arg in general.args)
    return Formula(general.op, args, general.leaf)


def _without_ones(formula: Formula) -> Formula:
    """T, not T/1 or 1·T."""
    args = tuple(map(_without_ones, formula.args))
    if formula.op == "mul":
        args = tuple(arg for arg in args if arg != ONE) or (ONE,)
    if (formula.op == "mul" and len(args) == 1) or (formula.op == "div" and args[1] == ONE):
        return args[0]
    return Formula(formula.op, args, formula.leaf)


def estimator_of(name: FamilyName, m: Num, **others: Num) -> Formula | None:
    """The root of the likelihood equation in N and T, if it has one."""
    root = DERIVATIONS[name].root
    return None if root is None else _without_ones(_with_numbers(root, {"m": m, **others}))


class Likelihood(NamedTuple):
    """The log-likelihood of `size` samples of a family, less its terms that are free of theta."""

    name: FamilyName
    size: int
    statistic: Num
    m: Num

    @property
    def family(self) -> Family:
        return FAMILIES[self.name]

    @property
    def derivation(self) -> Derivation:
        return DERIVATIONS[self.name]

    @property
    def _numbers(self) -> Mapping[str, Num]:
        return {"N": self.size, "T": self.statistic, "m": self.m}

    def substituted(self, general: Formula, **others: Num) -> Formula:
        """A general formula with the numbers written in, and not yet worked out."""
        return _with_numbers(general, {**self._numbers, **others})

    def terms(self, order: int) -> list[Formula]:
        written = []
        for general, shape in self.derivation.orders[order]:
            if weight := general.at(self._numbers):
                term = weighted(as_formula(magnitude(weight)), shape)
                written.append(-term if weight < 0 else term)
        return written

    def formula(self, order: int = 0) -> Formula:
        """The log-likelihood, or its first or second derivative."""
        return summed(self.terms(order))

    def maximiser(self) -> Num:
        root = self.derivation.root
        # Only a count can have its parameter at 0: a density would collapse to a spike.
        if self.statistic == 0 and not self.family.discrete:
            raise Undefined("no_maximum")
        if root is None:
            return self.statistic
        if root.op == "sqrt":
            return sqrt(root.args[0].at(self._numbers))
        return root.at(self._numbers)

    def allows(self, theta: Num) -> bool:
        """Whether theta is inside its range, with every sample in the support."""
        if self.family.edge and self.family.edge([theta, self.statistic]) != theta:
            return False
        return theta > 0 and (theta < 1 or not self.family.is_chance)


def summands(family: Family, samples: Sequence[Num], m: Num) -> list[Num]:
    return [family.summand.at({"x": x, "m": m}) for x in samples]


def sufficient_statistic(family: Family, samples: Sequence[Num], m: Num) -> Num:
    return family.edge(samples) if family.edge else total(summands(family, samples, m))


def constant_terms(name: FamilyName, samples: Sequence[Num], m: Num) -> Num:
    """What the full log-likelihood has beyond `Likelihood.formula`."""
    return total(_evaluated(DERIVATIONS[name].constant, {"x": x, "m": m}) for x in samples)


def _evaluated(formula: Formula, point: Mapping[str, Num]) -> Num:
    """The value of a sum of logarithms, in which a factorial alone would overflow."""
    if formula.op == "add":
        return total(_evaluated(term, point) for term in formula.args)
    if formula.op == "neg":
        return -_evaluated(formula.args[0], point)
    if formula.op == "ln" and formula.args[0].op == "factorial":
        return math.lgamma(formula.args[0].args[0].at(point) + 1)
    return formula.at(point)


def stationary_point(family: Family, derivative: Formula) -> Num:
    """The zero of any formula in theta within the parameter's range, found numerically."""
    grid = [odds / (1 + odds) for odds in _ODDS] if family.is_chance else _ODDS
    return first_root(lambda theta: derivative.at({THETA.leaf: theta}), grid)


def density_at(name: FamilyName, x: Num, theta: Num, m: Num) -> Num:
    family, point = FAMILIES[name], {"x": x, "theta": theta, "m": m}
    if not family.admits(x, m) or (family.edge and family.edge([theta, x]) != theta):
        return Fraction(0)
    try:
        return family.density.at(point)
    except Undefined:  # a factor may overflow although the density does not
        return apply("exp", [_evaluated(DERIVATIONS[name].log_density, point)])
