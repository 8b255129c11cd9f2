"""The slips that any question invites, and what to tell a student who makes one."""

import math
from collections.abc import Iterator
from typing import Any

from examgen.answers.entries import changed, floats
from examgen.language import Text
from solvers.numbers import inexact

ADVICE = {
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
    "reversed": Text(
        "The entries are right, but in reverse order. Check which comes first.",
        "数值都对，但顺序颠倒了，请看清题目要求的次序。",
    ),
    "complement": Text(
        "This is 1 minus the right value. Check which event is asked for.",
        "所得结果等于 1 减去正确值，求成了对立事件。",
    ),
    "reciprocal": Text(
        "This is the reciprocal of the right value. Check what is divided by what.",
        "所得结果是正确值的倒数，请检查分子、分母是否写反。",
    ),
    "squared": Text(
        "This is the square of the right value. Check for a square root left out.",
        "所得结果是正确值的平方，请检查是否忘了开方。",
    ),
    "square_root": Text(
        "This is the square root of the right value. Check for a square left out, or a root too many.",
        "所得结果是正确值的平方根，请检查是否漏了平方或多开了一次方。",
    ),
    "log10": Text(
        "This is what logarithms to base 10 give. Use the natural logarithm, ln.",
        "这是按常用对数 lg 算出的结果，本题应取自然对数 ln。",
    ),
    "factor": Text(
        "This is off by a constant factor. Check for one left out or used twice.",
        "与正确值相差一个常数倍，请检查是否漏乘、漏除或多乘了某个因子。",
    ),
    "other_step": Text(
        "This is the value of another step. Check what this part asks for.",
        "这是另一步的结果，请看清本问要求的是什么。",
    ),
}


def slips_of_numbers(key: Any) -> Iterator[tuple[str, Any]]:
    if not any(numbers := floats(key)):
        return
    key = changed(key, lambda _, x: inexact(x))
    yield "sign", changed(key, lambda _, x: -x)
    yield "factor_100", changed(key, lambda _, x: x * 100)
    yield "factor_100", changed(key, lambda _, x: x / 100)
    if all(0 <= x <= 1 for x in numbers):
        yield "complement", changed(key, lambda _, x: 1 - x)
    if all(1e-100 < abs(x) < 1e100 for x in numbers if x):
        yield "reciprocal", changed(key, lambda _, x: x and 1 / x)
        yield "squared", changed(key, lambda _, x: x * x)
    if min(numbers) >= 0:
        yield "square_root", changed(key, lambda _, x: math.sqrt(x))
    yield "log10", changed(key, lambda _, x: x / math.log(10))
