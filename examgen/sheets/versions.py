"""Which versions are planned. A name tells its place, so a version is the same whenever it is made."""

import re
from collections.abc import Iterable, Sequence

# What may not stand just before the mark of a place, and the marks.
_SERIES = (
    ("A-Z", "ABCDEFGH"),
    ("0-9", "12345678"),
    ("0-9", "甲乙丙丁戊己庚辛"),
    ("十", "一二三四五六七八"),
)
DEALT_TOGETHER = 2  # A is always planned with B, so that its topics can serve a resit


def _series(names: Iterable[str]) -> list[str]:
    """That of the first name that has one: V2 gives V1, V2, …, and B卷 gives A卷, B卷, …"""
    for name in names:
        for barred, marks in _SERIES:
            if found := re.fullmatch(rf"(.*)(?<![{barred}])[{marks}](卷?)", name.upper()):
                return [found[1] + mark + found[2] for mark in marks]
    return []


def planned_versions(made: Sequence[str], in_file: Iterable[str] = ()) -> list[str]:
    """Their series, as far as any is made or is named in exam.toml, and then any other names."""
    series, named = _series(made), {name.upper(): name for name in made}
    wanted = named.keys() | map(str.upper, in_file)
    last = max([DEALT_TOGETHER, *(n for n, name in enumerate(series, 1) if name in wanted)])
    return [named.pop(name, name) for name in series[:last]] + list(named.values())


def seed_for(made: Sequence[str], seed: str) -> str:
    """Names that tell no place draw for themselves, or `resit` made alone would have A's items."""
    return seed if _series(made) else "/".join([seed, *made])
