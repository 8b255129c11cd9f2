"""Student ids as people type them again."""

from collections.abc import Iterable

from examgen.ledger.facts import canonical_id


class IdIndex:
    """Finds a known id from one typed again: in another case, or without its leading zeros."""

    def __init__(self, ids: Iterable[str]) -> None:
        self._exact = {canonical_id(id): id for id in ids}
        self._loose: dict[str, str | None] = {}
        for key, id in self._exact.items():
            self._loose[key.lstrip("0")] = None if key.lstrip("0") in self._loose else id

    def find(self, typed: str) -> str | None:
        key = canonical_id(typed)
        return self._exact.get(key) or (self._loose.get(key.lstrip("0")) if key else None)
