"""Deals the items that the instructor left to chance, so that no version depends on a later one."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from examgen.language import ExamgenError
from examgen.questions.dealing import Dealer, Listed
from examgen.questions.items import TYPES
from examgen.questions.pools import Pool
from examgen.questions.question import Question
from examgen.sheets.slots import Slot
from examgen.sheets.versions import DEALT_TOGETHER

Hands = list[list[Listed]]  # the items of one slot, by version
Held = tuple[Pool, list[Listed]]  # those of one slot in one version


class RunOut(ExamgenError):
    def __init__(self, slot: Slot) -> None:
        super().__init__(
            "there are too few items in “{what}” for this paper, on which none may come twice or "
            "give another away. Ask for fewer, or add topics or items.",
            "“{what}”的小题不够用：同一份试卷中的小题不能重复，也不能互相泄露答案。请减少题数，或增加主题、补充小题。",
            what=TYPES[slot.type].title if slot.type else slot.question.id,
        )
        self.slot = slot


def deal_items(
    slots: Sequence[Slot], seed: str, papers: Hands, is_spelt_out: Callable[[Listed], bool]
) -> dict[int, list[Held]]:
    """By the slot's number, then by version. `papers` has what is fixed on each version.

    The first two versions are dealt together, and each later one from what those before it left.
    """
    free = [(n, s) for n, s in enumerate(slots, 1) if isinstance(s.question, Pool) and not s.fixed]
    # In an order that is not the paper's. Blanks come last, since they avoid all other text.
    free.sort(key=lambda p: (p[1].type == "blank", p[1].type, p[1].stream, p[1].question.id))
    groups = [papers[:DEALT_TOGETHER], *([paper] for paper in papers[DEALT_TOGETHER:])]
    fixed = [_names_in(group) for group in groups]
    first = _Deal(slots, seed, Dealer(groups[0]), is_spelt_out)
    deals = [first, *(_Deal(slots, seed, Dealer(g), is_spelt_out, first.dealt) for g in groups[1:])]
    # Only in the second pass is anything refused or redrawn, so other slots keep what they have.
    for fill in (_Deal.fill, _Deal.fill_again):
        for at, deal in enumerate(deals):
            others = [*map(_names_in, groups[:at]), *fixed[at + 1 :]]
            deal.dealer.elsewhere = sum(others, Counter[str]())
            for number, slot in free:
                with slot.naming():
                    fill(deal, slot, number)
    return {
        n: [(pool, hand) for deal in deals for pool, hands in [deal.dealt[n]] for hand in hands]
        for n, _ in free
    }


def _names_in(papers: Hands) -> Counter[str]:
    return Counter(listed.name for paper in papers for listed in paper)


@dataclass
class _Deal:
    slots: Sequence[Slot]
    seed: str
    dealer: Dealer
    is_spelt_out: Callable[[Listed], bool]
    # For a later version: the first ones' items, whose pools and types it keeps to.
    like: Mapping[int, tuple[Pool, Hands]] = field(default_factory=dict)
    dealt: dict[int, tuple[Pool, Hands]] = field(default_factory=dict)

    def fill(self, slot: Slot, number: int) -> None:
        self.dealt[number] = self._deal(slot, number, slot.stream)

    def fill_again(self, slot: Slot, number: int) -> None:
        pool, hands = self.dealt[number]
        held = [listed for hand in hands for listed in hand]
        is_refused = any(self._is_barred(slot, n) or self.is_spelt_out(n) for n in held)
        if self.like:  # the earlier versions may have changed since
            model_pool, (model, *_) = self.like[number]
            is_refused |= pool is not model_pool or _types_of(held) != _types_of(model)
            is_refused |= any(self.dealer.elsewhere[listed.name] for listed in held)
        stale: set[str] = set()
        for turn in range(not is_refused, slot.redraw + 1):
            _, hands = self.dealt[number]
            stale |= {listed.name for hand in hands for listed in hand if turn}
            self.dealer.take_back(hands)
            stream = slot.stream + f"+{turn}" * bool(turn)
            self.dealt[number] = self._deal(slot, number, stream, stale)

    def _is_barred(self, slot: Slot, listed: Listed) -> bool:
        on_paper = {other.question.id for other in self.slots if other.question.has_numbers}
        return listed.name in slot.without or not on_paper.isdisjoint(listed.item.clashes)

    def _uses(self, pool: Question, type: str) -> int:
        """How many items of this type it gives, or is still to give."""
        pools = (
            self.dealt[n][0] if n in self.dealt else s.question
            for n, s in enumerate(self.slots, 1)
            if s.type == type
        )
        return sum(own is pool for own in pools)

    def _deal(
        self, slot: Slot, number: int, stream: str, stale: set[str] | None = None
    ) -> tuple[Pool, Hands]:
        """From the first pool that serves every version well. `stale` marks a second deal."""

        def unwelcome(listed: Listed) -> bool:
            return stale is not None and (listed.name in stale or self.is_spelt_out(listed))

        tried = []
        first, _ = (self.like or self.dealt).get(number, (slot.question, []))
        model = _types_of(self.like[number][1][0]) if self.like else []
        others = sorted(slot.other_pools, key=lambda pool: self._uses(pool, slot.type))
        pools = [p for p in dict.fromkeys((first, slot.question, *others)) if isinstance(p, Pool)]
        for pool, wanted in ((p, types) for p in pools for types in _wanted(slot, p, model)):
            deck = pool.deck(slot.rng(self.seed, stream, pool), slot.level)
            deck = [n for n in deck if stale is None or not self._is_barred(slot, n)]
            if slot.place:
                # An exam's items then do not depend on which calculations it has at the moment.
                deck.sort(key=pool.is_given_away_somewhere)
            hands = self.dealer.deal(deck, wanted, not slot.type, unwelcome)
            shared, prompted = self.dealer.drawbacks(hands)
            self.dealer.take_back(hands)
            if len(hands[0]) >= max(1, len(model)):
                drawbacks = shared, prompted + sum(unwelcome(n) for hand in hands for n in hand)
                tried.append((drawbacks, pool, hands))
                if not any(drawbacks):
                    break
        if not tried:
            # The first versions must not lose a problem for the sake of a later one.
            raise RunOut(replace(slot, is_optional=False) if self.like else slot)
        _, pool, hands = min(tried, key=lambda attempt: attempt[0])
        self.dealer.place(hands)
        return pool, hands


def _types_of(hand: Sequence[Listed]) -> list[set[str]]:
    return [{str(listed.item.type)} for listed in hand]


def _wanted(slot: Slot, pool: Pool, model: list[set[str]]) -> list[list[set[str]]]:
    """The types of a hand, best first. A choice for a `multiple` is better than a shared item."""
    if slot.type:
        return [[{slot.type}]]
    return [model, pool.wanted(slot.level)[: len(model)]] if model else [pool.wanted(slot.level)]
