"""Wrong formulas among which the right one is not the shortest, plainest or most typical."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from random import Random
from typing import NamedTuple

from examgen.answers.kinds import WRONG, Kind
from examgen.answers.printing import as_text
from solvers.formulas import Formula, as_formula, variable

_CANDIDATES, _EDITS, _SWAPS, _DECOYS = 24, 150, 100, 2
_SIGN = re.compile(r"[\w.]+|\S")
_FEW_SIGNS = 3
_ONE = as_formula(1)


class _Look(NamedTuple):
    """What can be seen of a formula without working the problem."""

    formula: Formula
    signs: frozenset[object]  # each alone, and with the next
    length: int
    numbers: float  # their sum


def rival_formulas(
    kind: Kind, key: Formula, mistaken: Sequence[Formula], count: int, rng: Random
) -> Iterator[Formula]:
    """The mistaken ones, then the best `count`, and then spares.

    By each measure, the best leave the key as near as they can to a place drawn by lot.
    """
    given = [_look(kind, formula) for formula in (key, *mistaken)]
    candidates = _candidates(kind, given, rng)
    count = min(count, len(candidates))
    wanted = [rng.randrange(len(given) + count) for _ in range(3)]

    def miss(rivals: list[_Look]) -> float:
        looks = given + rivals
        measures: tuple[list[float], ...] = (
            [sum(len(own.signs ^ other.signs) for other in looks) for own in looks],
            [own.length for own in looks],
            [own.numbers for own in looks],
        )
        likeness, *others = map(_distance_from_place, measures, wanted)
        return 2 * likeness + sum(others)

    best = candidates[:count]
    least = miss(best)
    for _ in range(_SWAPS if len(candidates) > count else 0):
        if not least:
            break
        other = rng.choice([look for look in candidates if look not in best])
        tried = [*rng.sample(best, count - 1), other]
        if (own := miss(tried)) <= least:
            best, least = tried, own
    yield from mistaken
    yield from (look.formula for look in best + candidates)
    yield from kind.lookalikes(key, [], [], rng)  # for a formula with little to edit


def _distance_from_place(sizes: Sequence[float], place: int) -> float:
    """How far the first is from that place in their order. A tie holds all the places it spans."""
    lowest = sum(size < sizes[0] for size in sizes)
    return max(0, lowest - place, place - (lowest + sizes.count(sizes[0]) - 1))


def _look(kind: Kind, formula: Formula) -> _Look:
    signs = _SIGN.findall(kind.text(formula))
    numbers = sum(abs(float(node.leaf)) for node in formula.walk() if node.op == "num")
    return _Look(formula, frozenset([*signs, *pairwise(["", *signs, ""])]), len(signs), numbers)


def _candidates(kind: Kind, given: list[_Look], rng: Random) -> list[_Look]:
    """Edits of edits too, or the key would be the one formula that is a step from all the rest."""
    key = given[0].formula
    names = sorted(key.variables())
    made = {look.signs: look for look in given}
    # A square stands out where the key has none, unless it has too little else to change.
    may_square = any(node.op == "pow" for node in key.walk()) or given[0].length <= _FEW_SIGNS
    allowed = _clumsiness(key)
    near = [look.formula for look in given]
    for _ in range(_EDITS):
        source = rng.choice(near)
        node = rng.choice(list(source.walk()))
        edits = [*_edits(node, names), *[node**2] * (may_square and node.op == "var")]
        edited = source.replaced(node, rng.choice(edits or [node]))
        if edited.variables() != set(names) or _clumsiness(edited) > allowed:
            continue
        look = _look(kind, edited)
        if look.signs not in made and kind.compare(edited, key, kind.band) == WRONG:
            made[look.signs] = look
            near += [edited] * (len(near) < len(given) + _DECOYS)
            if len(made) == len(given) + _CANDIDATES:
                break
    return list(made.values())[len(given) :]


def _edits(node: Formula, names: list[str]) -> Iterator[Formula]:
    """Slips of the kinds that people make in algebra."""
    match node.op, node.args:
        case "num", _:
            if node == _ONE:
                yield from map(variable, names)
            else:
                steps = (node.leaf + step for step in (-2, -1, 1, 2))
                yield from (as_formula(n) for n in steps if n * node.leaf > 0 and abs(n) != 1)
                yield as_formula(-node.leaf)
        case "var", _:
            yield from (variable(name) for name in names if name != node.leaf)
        case "add", (*before, last):
            yield Formula("add", (*before, _negated(last)))
            if len(before) == 1:
                yield from (before[0], last.args[0] if last.op == "neg" else last)
                if last.op == "neg":
                    yield last.args[0] - before[0]
        case "mul", (*before, last):
            rest = before[0] if len(before) == 1 else Formula("mul", tuple(before))
            yield from (rest / last, last / rest, last)
        case "div", (top, bottom):
            yield bottom if top == _ONE else bottom / top
            yield bottom * top if bottom.op == "num" else top * bottom
            if top.op == bottom.op == "var":
                yield from (top / (bottom + top), top / (bottom - top))
        case "pow", (base, _):
            yield base
        case "exp", (power,):
            yield Formula("exp", (_negated(power),))


def _negated(term: Formula) -> Formula:
    if term.op == "num":
        return as_formula(-term.leaf)
    return term.args[0] if term.op == "neg" else -term


def _factors(node: Formula) -> list[Formula]:
    """Above or below the line, without their signs and powers."""
    if node.op in ("mul", "div", "neg"):
        return [factor for arg in node.args for factor in _factors(arg)]
    return _factors(node.args[0]) if node.op == "pow" else [node]


def _terms(node: Formula) -> list[Formula]:
    if node.op in ("add", "neg"):
        return [term for arg in node.args for term in _terms(arg)]
    return [node]


def _clumsiness(formula: Formula) -> int:
    return sum(map(_is_clumsy, formula.walk()))


def _is_clumsy(node: Formula) -> bool:
    """Whether nobody would leave it so, as with x - x, xy/y, 1x, --x or a fraction in a fraction."""
    pieces = _terms(node) if node.op == "add" else _factors(node)
    if len(set(pieces)) < len(pieces) or sum(piece.op == "num" for piece in pieces) > 1:
        return True
    args = [arg.args[0] if arg.op == "neg" else arg for arg in node.args]
    match node.op:
        case "neg":
            return as_text(node.args[0]).startswith("-")
        case "mul":
            return _ONE in args or any(arg.op in ("num", "div") for arg in args[1:])
        case "div":
            below = as_text(node.args[1])
            return below == "1" or below.startswith("-") or any(arg.op == "div" for arg in args)
        case "pow":
            return args[0].op == "pow" or (args[1].op == "num" and args[1].leaf not in (2, 3))
        case "ln":
            return args[0].op == "pow"
    return False
