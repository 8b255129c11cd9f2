"""The wrong options of a choice whose answer is typed on a sheet. None may give the key away."""

from collections.abc import Mapping
from operator import itemgetter
from random import Random
from typing import Any, TypeAlias

from examgen.answers.kinds import WRONG, Kind

_OPTIONS = 5
_TRIES = 60
_ATTEMPTS = 12

Offered: TypeAlias = list[tuple[Any, str | None]]  # each value, with the mistake that gives it


def options_for(kind: Kind, key: Any, mistakes: Mapping[str, Any], rng: Random) -> Offered:
    """The key first. Ranked by likeness to the other options, it may come at any place."""
    wanted, tried = rng.random(), []
    for _ in range(_ATTEMPTS):
        options = _drawn(kind, key, mistakes, rng)
        traits = [_traits(value) for value, _ in options]
        miss = abs(_rank_of_first(traits, rng) - int(wanted * len(options)))
        if not miss or not any(traits):
            return options
        tried.append((miss, options))
    return min(tried, key=itemgetter(0))[1]


def _drawn(kind: Kind, key: Any, mistakes: Mapping[str, Any], rng: Random) -> Offered:
    options: Offered = [(key, None)]

    def offer(value: Any, mistake: str | None = None) -> None:
        if all(kind.compare(value, other, kind.band) == WRONG for other, _ in options):
            options.append((value, mistake))

    for name, value in mistakes.items():
        offer(value, name)
    # A question may state how many members a set has.
    for value in _sets_like(key, rng):
        if sum(len(other) == len(key) for other, _ in options) < _OPTIONS - 1:
            offer(value)
    for _ in range(_TRIES):
        if len(options) < _OPTIONS:
            offer(kind.slipped(rng.choice(options)[0], rng))
    return options


def _sets_like(key: Any, rng: Random) -> list[frozenset[int]]:
    """Of the same size, where the key is a set of sample or feature numbers."""
    if not isinstance(key, frozenset) or not all(isinstance(m, int) and m > 0 for m in key):
        return []
    numbers = range(1, max(3, len(key) + 1, *key) + 1)
    return [frozenset(rng.sample(numbers, len(key))) for _ in range(_TRIES)]


def _rank_of_first(traits: list[frozenset[object]], rng: Random) -> int:
    distances = [(sum(len(own ^ other) for other in traits), rng.random()) for own in traits]
    return sorted(distances).index(distances[0])


def _traits(value: Any) -> frozenset[object]:
    """A set's members, or the pairs that a partition keeps together."""
    if isinstance(value, frozenset):
        return value
    blocks = [b for b in value if isinstance(b, frozenset)] if isinstance(value, tuple) else []
    return frozenset((a, b) for block in blocks for a in block for b in block)
