"""Deals items to the versions of a paper: none twice, and none that another gives away."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cached_property

from examgen.answers.kinds.terms import folded
from examgen.answers.printed import gist
from examgen.questions.items import Item


class Listed:
    """An item, and the pool that it is in."""

    def __init__(self, pool: str, item: Item) -> None:
        self.pool, self.item, self.name = pool, item, f"{pool}/{item.id}"

    @cached_property
    def _printed(self) -> str:
        texts = [self.item, *self.item.options]
        return " ".join(words.en + " " + words.zh for words in texts)

    @cached_property
    def _terms(self) -> set[str]:
        return set(map(folded, self.item.accept))

    def names(self, other: "Listed") -> bool:
        clashes = self.item.clashes
        return other.name in clashes or (other.pool == self.pool and other.item.id in clashes)

    def clashes_with(self, other: "Listed") -> bool:
        is_same = self.name == other.name or not self._terms.isdisjoint(other._terms)
        return is_same or self.names(other) or other.names(self)

    def is_spelt_in(self, text: str) -> bool:
        """Whether a blank's term can be copied from this text."""
        terms = [term for term in self.item.accept if len(gist(term)) > 1]
        return any(
            re.search(rf"(?<![a-z]){re.escape(term.lower())}s?(?![a-z])", text.lower())
            for term in terms
        )

    def prompts(self, other: "Listed") -> bool:
        return self.is_spelt_in(other._printed) or other.is_spelt_in(self._printed)


class Dealer:
    def __init__(self, papers: Sequence[list[Listed]] = ()) -> None:
        """It adds to `papers`, one for each version; by default, to one empty paper."""
        self.papers = papers or [[]]
        self.elsewhere = Counter[str]()  # the items of versions that it does not deal to

    def place(self, hands: Sequence[Sequence[Listed]]) -> None:
        for paper, hand in zip(self.papers, hands, strict=True):
            paper += hand

    def take_back(self, hands: Sequence[Sequence[Listed]]) -> None:
        for paper, hand in zip(self.papers, hands, strict=True):
            paper[:] = [listed for listed in paper if listed not in hand]

    def deal(
        self,
        deck: Sequence[Listed],
        wanted: Iterable[Collection[str]],
        or_any: bool = False,
        unwelcome: Callable[[Listed], bool] = lambda _: False,
    ) -> list[list[Listed]]:
        """A hand for each version, with items of the same types. Hands are short if the deck is.

        Each item has one of the types `wanted` at its place; with `or_any`, any type if it must.
        """
        hands: list[list[Listed]] = [[] for _ in self.papers]
        for types in wanted:
            suitable = [listed for listed in deck if listed.item.type in types]
            row = self._row(suitable, unwelcome) or (self._row(deck, unwelcome) if or_any else [])
            for hand, paper, listed in zip(hands, self.papers, row, strict=False):
                hand.append(listed)
                paper.append(listed)
        return hands

    def _row(self, deck: Sequence[Listed], unwelcome: Callable[[Listed], bool]) -> list[Listed]:
        row: list[Listed] = []
        for paper in self.papers:
            alike = [listed for listed in deck if not row or listed.item.type == row[0].item.type]
            best: tuple[tuple[int, bool], Listed] | None = None
            for listed in alike:
                if any(listed.clashes_with(other) for other in paper):
                    continue
                drawbacks = (
                    self._times_elsewhere(listed, row),
                    unwelcome(listed) or any(listed.prompts(other) for other in paper),
                )
                best = min(best or (drawbacks, listed), (drawbacks, listed), key=lambda b: b[0])
                if not any(drawbacks):
                    break
            if best is None:
                return []
            row.append(best[1])
        return row

    def _times_elsewhere(self, listed: Listed, row: Sequence[Listed]) -> int:
        here = sum(other.name == listed.name for paper in (*self.papers, row) for other in paper)
        return here + self.elsewhere[listed.name]

    def drawbacks(self, hands: Sequence[Sequence[Listed]]) -> tuple[int, int]:
        """Of hands just dealt: how many items another version has too, and how many are prompted."""
        placed = [(n, paper) for hand, paper in zip(hands, self.papers, strict=True) for n in hand]
        return (
            sum(self._times_elsewhere(listed, ()) > 1 for listed, _ in placed),
            sum(any(n.prompts(o) for o in paper if o.name != n.name) for n, paper in placed),
        )
