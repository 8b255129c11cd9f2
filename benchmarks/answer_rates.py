"""Marks a mix of answers beside sympy's parse_expr and simplify on the same pairs."""

import time
from fractions import Fraction
from random import Random

import examgen


def _number(rng, wrong):
    key = Fraction(rng.randint(1, 999), rng.randint(2, 999))
    answer = key * (Fraction(rng.randint(11, 19), 10) if wrong else 1)
    typed = rng.choice(
        [f"{float(answer):.4g}", str(answer), f"{2 * answer.numerator}/{2 * answer.denominator}"]
    )
    return "number", str(key), typed


def _array(rng, wrong):
    key = [Fraction(rng.randint(-99, 99), rng.randint(1, 9)) for _ in range(4)]
    answer = [*key[:-1], key[-1] + 7 * wrong]
    kind, form = rng.choice([("vector", "[{}, {}, {}, {}]"), ("matrix", "[[{}, {}], [{}, {}]]")])
    return kind, form.format(*key), form.format(*(f"{float(x):.4g}" for x in answer))


def _expression(rng, wrong):
    a, b, c = (rng.randint(2, 99) for _ in range(3))
    key, typed = rng.choice(
        [
            (f"{a}*x1+{b}*x2-{c}", f"{b}*x2-{c + wrong}+{a}*x1"),
            (f"{a}*x**2+{a * b}*x+{c}", f"{a}*x*(x+{b + wrong})+{c}"),
            (f"{a}*exp(-{b}*x/{c + 99})", f"{a + wrong}/exp({b}*x/{c + 99})"),
        ]
    )
    return "expression", key, typed


def cases(count, seed):
    """60% numbers, 25% vectors and matrices, 15% expressions; half wrong; all distinct."""
    rng, found = Random(seed), {}
    while len(found) < count:
        wrong = len(found) % 2
        found[rng.choices([_number, _array, _expression], [60, 25, 15])[0](rng, wrong)] = wrong
    return found


def _with_sympy(kind, key, typed):
    from sympy import flatten, parse_expr, simplify

    pairs = zip(flatten([parse_expr(key)]), flatten([parse_expr(typed)]), strict=True)
    if kind == "expression":
        return all(simplify(a - b) == 0 for a, b in pairs)
    return all(abs(simplify(a - b)) <= abs(a) / 200 for a, b in pairs)


def _with_examgen(kind, key, typed):
    return examgen.mark(kind, key, typed).status == "correct"


def rates(seed, count=3000):
    """Answers a second for examgen and for sympy, each after a warm-up on other answers."""
    measured, found = [], cases(count, seed)
    for is_right in (_with_examgen, _with_sympy):
        for case in cases(100, "warm-up"):
            is_right(*case)
        start = time.perf_counter()
        verdicts = [is_right(*case) for case in found]
        measured.append(count / (time.perf_counter() - start))
        assert verdicts == [not wrong for wrong in found.values()]
    return measured
