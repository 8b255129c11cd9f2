"""Reads the sizes of windows and images, where 5×5 is not 25."""

import re
from collections.abc import Sequence

from examgen.patterns import lazy_pattern
from examgen.questions.givens import require

_BY = lazy_pattern(r"(?<=\d)\s*(?:[×xX*·⋅∗✕✖＊ｘＸ@]|\\times|\\cdot)\s*(?=\d)")
_SQUARED = lazy_pattern(r"(\d+)\s*(?:²|(?:\^|\*\*)\s*2)")
_WRAPPING = lazy_pattern(r"[][(){}（）$]|[.。]\s*$")
_GAP = lazy_pattern(r"(?<=\d)[\s,，、]+(?=\d)")
_IMAGE_CHANNELS = (1, 3)


def parted(text: str) -> str:
    """`3×32×32` as a list."""
    return _BY.sub(", " if re.search("[,，、]", text) else " ", text.strip().strip("$"))


def sides_in(text: str) -> list[str]:
    """Those of `5×5`, `(5, 5)` or `5²`; any other text is one piece."""
    return _GAP.split(parted(_SQUARED.sub(r"\1×\1", _WRAPPING.sub(" ", text))))


def side_of(sides: Sequence[int]) -> int:
    require(
        len(sides) <= 2,
        "give the side alone, as in 5 or 5×5, without the channels.",
        "只需填写边长，如 5 或 5×5，不含通道数。",
    )
    require(
        sides[0] == sides[-1],
        f"{sides[0]}×{sides[-1]} is not square. Height and width must be the same, as in 5 or 5×5.",
        f"{sides[0]}×{sides[-1]} 不是正方形。高和宽必须相同，如 5 或 5×5。",
    )
    return sides[0]


def channels_first(sizes: tuple[int, ...]) -> tuple[int, ...]:
    """Books also print height × width × channels, as in 227×227×3."""
    if len(sizes) != 3:
        return sizes
    a, b, c = sizes
    if a == b > c:
        return c, a, b
    require(
        c not in _IMAGE_CHANNELS or b == c or min(a, b) <= max(_IMAGE_CHANNELS),
        f"the order is channels, height, width, so type {c} {a} {b} for an image of {a}×{b}. "
        f"If there really are {a} channels, swap the two sides: {a} {c} {b}.",
        f"顺序应为通道数、高、宽，{a}×{b} 的图像请写成 {c} {a} {b}。"
        f"若确有 {a} 个通道，请对调高和宽：{a} {c} {b}。",
    )
    return sizes
