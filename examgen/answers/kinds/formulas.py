"""Answers that are expressions or equations in the part's variables."""

import math
import re
from collections.abc import Hashable, Iterator, Mapping
from itertools import combinations_with_replacement, pairwise
from random import Random
from typing import Any, Self, TypeAlias

from examgen.answers.band import RELATIVE, Band, rounding_doubt
from examgen.answers.chains import read_links, split
from examgen.answers.entries import entries
from examgen.answers.grammar import parse
from examgen.answers.kinds.base import RIGHT, ROUGH, WRONG, Kind, Match
from examgen.answers.kinds.forms import Acceptance, Cells, Gaps, Pick, Shortfall, Within
from examgen.answers.printed import Printed
from examgen.answers.printing import as_text
from examgen.answers.scalars import evaluate, with_decimal_points
from examgen.answers.spelling import GREEK
from examgen.answers.unreadable import Unreadable, disagreeing, unexpected, without_value
from examgen.language import Text, listed
from examgen.patterns import lazy_pattern
from solvers.formulas import Formula, as_formula
from solvers.numbers import Num, Undefined, magnitude
from solvers.polynomials import coefficients, polynomial

# A formula's coefficients, or its values at the sample points.
Profile: TypeAlias = Mapping[Any, Num]

# Shares of the domain: irregular, so that no tidy formula vanishes or repeats on them.
_SAMPLES = (0.031, 0.139, 0.273, 0.381, 0.467, 0.541, 0.619, 0.757, 0.853, 0.983)
_MOST_DECIMALS = 16
_MOST_SIDES = 6
_ANY_CONSTANT = lazy_pattern(r"\+ *(?:c|const(?:ant)?|常数)$", re.IGNORECASE)
_Y = lazy_pattern(r"(?<![a-wyz])y(?![a-z\d])")  # the plane's other usual names are x and y
_FUNCTION_LABEL = lazy_pattern(r"(?:[dfgh]\w{0,2}(?:\([\w, ]*\))?[- ]*)+", re.IGNORECASE)


class Expression(Kind):
    """A formula. Unless it is a polynomial, it is compared at fixed points across `domain`."""

    name = "expression"
    is_long = True

    def __init__(
        self,
        *variables: str,
        domain: tuple[float, float] = (-3.0, 3.0),
        up_to_constant: bool = False,
    ) -> None:
        self.variables, self.up_to_constant = variables, up_to_constant
        self.example = f"2*{variables[0]} - 1" if variables else "2"
        letters = {name: letter for letter, name in GREEK.items()}
        self._names = listed(f"{letters[v]} ({v})" if v in letters else v for v in variables)
        low, high = domain
        self.points = [
            {
                name: low + (high - low) * _SAMPLES[(i * (2 * v + 1) + 3 * v) % len(_SAMPLES)]
                for v, name in enumerate(variables)
            }
            for i in range(len(_SAMPLES))
        ]

    @classmethod
    def standalone(cls) -> Self:
        return cls("x", "x1", "x2")

    def _parse(self, text: str) -> Formula:
        formula = parse(with_decimal_points(text), self.variables)
        _check_constants(formula)
        return formula

    def read_text(self, text: str, printed: Printed) -> Formula:
        text = _ANY_CONSTANT.sub("", text) if self.up_to_constant else text
        first, *others = read_links(text, self._parse)
        if others and others[-1] == as_formula(0) and first.variables():
            others.pop()  # a derivative written already set to zero
        for other in others:
            if (
                WRONG
                == self.compare(other, first, self.band)
                == self.compare(first, other, self.band)
            ):
                raise disagreeing()
        return min([first, *others], key=lambda f: len(_decimals(f, 1))) if others else first

    def tidy(self, value: Formula | Num) -> Formula:
        return as_formula(value)

    def compare(self, answer: Formula, key: Formula, band: Band) -> Match:
        typed: Profile | None = coefficients(answer)
        true: Profile | None = coefficients(key) if typed is not None else None
        sampled = typed is None or true is None
        if typed is None or true is None:
            typed, true = self._sample(answer), self._sample(key)
            if not true or true.keys() - typed.keys():
                return WRONG
            typed = {place: typed[place] for place in true}
            # A lost term can hide in 0.5% of a value, so only typed decimals earn any width.
            key_is_inexact = any(isinstance(node.leaf, float) for node in key.walk())
            band = Band(band.relative if key_is_inexact else 1e-9)
        if self._agrees(typed, true, band, {}):
            return RIGHT
        for match, digits in ((RIGHT, 3), (ROUGH, 2)):
            doubt = self._doubt(answer, typed, sampled, digits)
            if doubt and self._agrees(typed, true, band, doubt):
                return match
        return WRONG

    def _sample(self, formula: Formula) -> Profile:
        values = {}
        for place, point in enumerate(self.points):
            try:
                values[place] = formula.at(point)
            except Undefined:
                continue
        if self.up_to_constant:
            # From neighbour to neighbour, so that one large value does not blur all the rest.
            return {(a, b): values[b] - values[a] for a, b in pairwise(values)}
        return values

    def _doubt(self, answer: Formula, typed: Profile, sampled: bool, digits: int) -> Profile:
        """How far the rounding of the typed decimals can move each coefficient or value."""
        doubt: dict[Hashable, Num] = {}
        for node in _decimals(answer, 1 if sampled else digits)[:_MOST_DECIMALS]:
            slack = rounding_doubt(node.leaf, digits)
            if sampled:  # 0.4 may stand for 0.400, and 0.666 for 2/3 cut off
                slack = max(
                    RELATIVE * magnitude(node.leaf), slack * (2 if node.leaf.digits > 2 else 1)
                )
            nudged = answer.replaced(node, as_formula(float(node.leaf) + slack * 1.001))
            for place, value in (self._sample(nudged) if sampled else entries(nudged)).items():
                doubt[place] = doubt.get(place, 0) + magnitude(value - typed.get(place, 0))
        return doubt

    def _agrees(self, typed: Profile, true: Profile, band: Band, doubt: Profile) -> bool:
        for place in (typed.keys() | true.keys()) - ({()} if self.up_to_constant else set()):
            answer, key = typed.get(place, 0), true.get(place, 0)
            if not band.holds(answer, key, place) and magnitude(answer - key) > doubt.get(place, 0):
                return False
        return True

    def is_near(self, answer: Formula, key: Formula) -> bool:
        if entries(key):
            return super().is_near(answer, key)
        terms = key.args if key.op == "add" else (key,)
        own = answer.args if answer.op == "add" else (answer,)
        right = sum(any(self.compare(a, t, self.band).credit for a in own[:20]) for t in terms)
        return 2 * right >= len(terms)

    def fits(self, answer: Formula, key: Formula) -> bool:
        nodes = list(answer.walk())
        exponents = [node.args[1] for node in nodes if node.op == "pow"]
        modest = all(e.variables() or magnitude(evaluate(e)) <= 100 for e in exponents)
        return len(nodes) <= 100 and modest and super().fits(answer, key)

    def shortfall(self, answer: Formula, key: Formula, band: Band) -> Shortfall:
        typed, true = entries(answer), entries(self._at_scale_of(answer, key))
        monomials = {*(coefficients(answer) or ()), *(coefficients(key) or ())}
        places = sorted(monomials, key=lambda m: (-len(m), m))
        off = [
            as_text(polynomial({m: 1})) if m else ""
            for m in places
            if not band.holds_roughly(typed.get(m, 0), true.get(m, 0), m)
            and (m or not self.up_to_constant)
        ]
        if not typed or not true or len(off) == len(places):
            return Shortfall()
        note = Text()
        if terms := [term for term in off if term]:
            note += Text("Check the coefficient of {terms}. ", "{terms} 的系数不对。")
        if "" in off:
            note += Text("The constant term is off.", "常数项不对。")
        return Shortfall(note.format(terms=listed(terms)))

    def _at_scale_of(self, answer: Formula, key: Formula) -> Formula:
        return key

    def is_trivial(self, answer: Formula, key: Formula) -> bool:
        return bool(key.variables()) and not answer.variables()

    def slipped(self, key: Formula, rng: Random) -> Any:
        if entries(key):
            return super().slipped(key, rng)
        if not (numbers := [node for node in key.walk() if node.op == "num"]):
            name = rng.choice([node for node in key.walk() if not node.args])
            upside_down = [Formula("div", key.args[::-1])] * (key.op == "div")
            return rng.choice([*upside_down, *(key.replaced(name, v) for v in (name - 1, name**2))])
        node = rng.choice(numbers)
        return key.replaced(node, as_formula(node.leaf + rng.choice([1, 2])))

    def gaps(self, key: Formula) -> Gaps:
        """Every term up to the key's degree gets a gap, so that none is given away as absent."""
        if not (terms := coefficients(key)):
            return Pick(key)
        used = key.variables()
        # A kind may allow both x and x1, x2: a variant uses one family or the other.
        names = [
            v for v in self.variables if v in used or any(v[:-1] == u[:-1] != "" for u in used)
        ]
        sizes = range(max(map(len, terms)), 0 if self.up_to_constant else -1, -1)
        places = [m for size in sizes for m in combinations_with_replacement(sorted(names), size)]
        return Cells(key, {m: terms.get(m, 0) for m in places}, "polynomial")

    def common_slips(self, key: Formula) -> Iterator[tuple[str, Any]]:
        yield "sign", -key

    def expected_format(self, key: Formula) -> Text:
        return Text("an expression in {names}", "关于 {names} 的表达式").format(
            names=self._names
        ) + (Text(", up to a constant", "，常数项可省略") if self.up_to_constant else Text())


class Boundary(Expression):
    """An equation, in any arrangement and at any scale. Its value is the side that equals 0."""

    name = "boundary"

    def __init__(self, *variables: str, **options: Any) -> None:
        super().__init__(*variables, **options)
        self.example += " = 0"

    def read_text(self, text: str, printed: Printed) -> Formula:
        if self.variables == ("x1", "x2") and _Y.search(text) and not re.search(r"[xX]\d", text):
            text = _Y.sub("x2", re.sub(r"(?<![a-z])x(?![a-xz])", "x1", text))
        if re.search("[<>≤≥]", text):
            raise Unreadable(
                "Write the boundary as an equation, with =.", "决策面请写成等式，不要写成不等式。"
            )
        sides = split(text, "[=≈]+")
        if len(sides) > 1 and _FUNCTION_LABEL.fullmatch(sides[0]):
            del sides[0]
        elif len(sides) > 1 and _FUNCTION_LABEL.fullmatch(sides[-1]):
            del sides[-1]
        if len(sides) > _MOST_SIDES:
            raise unexpected("=")
        if len(sides) < 3:
            *left, right = map(self._parse, sides)
            return _zero_form(left[0], right) if left else right
        return self._read_chain(read_links("=".join(sides), self._parse))

    def _read_chain(self, links: list[Formula]) -> Formula:
        """`x = 7/3 ≈ 2.33`, or `2(x - 1) = 2x - 2 = 0`: one equation, written more than once."""
        formulas = [link for link in links if link.variables()]
        constants = [link for link in links if not link.variables()]
        if not formulas or not constants:
            formulas, constants = links[:1], links[1:] or [as_formula(0)]
        first, *others = (_zero_form(left, right) for left in formulas for right in constants)
        if any(self.compare(other, first, self.band) == WRONG for other in others):
            raise disagreeing()
        return first

    def _agrees(self, typed: Profile, true: Profile, band: Band, doubt: Profile) -> bool:
        pairs = [
            (place, typed.get(place, 0), true.get(place, 0), float(doubt.get(place, 0)))
            for place in typed.keys() | true.keys()
        ]
        return band.holds_scaled(pairs, 1) or band.holds_scaled(pairs, -1)

    def is_near(self, answer: Formula, key: Formula) -> bool:
        """More than half the coefficients right at one scale, which always makes one right."""
        typed, true = entries(answer), entries(key)
        for place in typed.keys() & true.keys():
            scale = typed[place] / true[place]
            right = sum(self.band.holds(typed.get(p, 0), c * scale) for p, c in true.items())
            if 2 * right > len(true) or (
                2 * right == len(true) and math.isclose(magnitude(scale), 1)
            ):
                return True
        return False

    def _at_scale_of(self, answer: Formula, key: Formula) -> Formula:
        """The multiple of the key that has most coefficients in common with the answer."""
        typed, true = entries(answer), entries(key)
        scales = [1, -1, *(typed[place] / true[place] for place in true if place in typed)]
        return key * max(
            scales,
            key=lambda s: sum(self.band.holds(typed.get(p, 0), c * s) for p, c in true.items()),
        )

    def gaps(self, key: Formula) -> Gaps:
        if not (terms := coefficients(key)):
            return Pick(key)
        lead = min(terms, key=lambda monomial: (-len(monomial), monomial))
        cells = super().gaps(polynomial({m: c / terms[lead] for m, c in terms.items()}))
        assert isinstance(cells, Cells)
        return cells._replace(layout="equation", fixed=lead)

    def acceptance(self, key: Formula) -> Acceptance:
        return Within(
            Text(" Accept any rearrangement or non-zero multiple.", "移项或同乘非零常数均可。")
        )

    def fits(self, answer: Formula, key: Formula) -> bool:
        return super().fits(answer, answer)  # its scale is free, so no size is wild

    def choices(self, value: Formula) -> list[Formula]:
        return [-value, value * 2]

    def common_slips(self, key: Formula) -> Iterator[tuple[str, Any]]:
        return iter(())

    def text(self, value: Formula) -> str:
        return super().text(value) + " = 0"

    def latex(self, value: Formula) -> str:
        return super().latex(value) + " = 0"

    def expected_format(self, key: Formula) -> Text:
        return Text("an equation in {names}", "关于 {names} 的方程").format(names=self._names)


def _decimals(formula: Formula, digits: int) -> list[Formula]:
    return [n for n in formula.walk() if n.op == "num" and rounding_doubt(n.leaf, digits)]


def _check_constants(formula: Formula) -> bool:
    """Refuses `x + 9^9^9` and `x/0`. Returns whether the formula is itself constant."""
    if not formula.args:
        return formula.op != "var"
    constant = [_check_constants(arg) for arg in formula.args]
    if all(constant):
        evaluate(formula)
    elif formula.op == "div" and coefficients(formula.args[1]) == {}:
        raise without_value("zero_division")
    return all(constant)


def _zero_form(left: Formula, right: Formula) -> Formula:
    """`left = right` as one side that equals 0, freed of a root or denominator around a side."""
    sides = (left, right)
    if any(side.op == "sqrt" and side.variables() for side in sides) and all(
        side.op == "sqrt" or (not side.variables() and evaluate(side) >= 0) for side in sides
    ):
        left, right = (side.args[0] if side.op == "sqrt" else side**2 for side in sides)
    if left.op == "div" and left.args[1].variables():
        left, right = left.args[0], right * left.args[1]
    elif right.op == "div" and right.args[1].variables():
        left, right = left * right.args[1], right.args[0]
    return left if right == as_formula(0) else left - right
