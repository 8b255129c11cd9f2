"""Reads TOML, with one exception for all that can be wrong with it."""

import re
import tomllib
from typing import Any

MOST_KEY_PARTS = 50  # tomllib's time and memory grow with the square of their number
_LONG_KEY = re.compile(
    rf"""(?:\.[ \t]*+(?:[A-Za-z0-9_-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){{{MOST_KEY_PARTS}}}"""
)


def parse_toml(text: str) -> dict[str, Any]:
    """Raises ValueError, as tomllib itself does for a number of thousands of digits."""
    if key := _LONG_KEY.search(text):
        line = text.count("\n", 0, key.start()) + 1
        raise ValueError(f"A key has over {MOST_KEY_PARTS} parts (at line {line})")
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise ValueError("Brackets are nested too deep") from None
