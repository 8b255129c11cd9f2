"""Searches for the best subset of features, which are numbered from 1."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple, TypeAlias

from solvers.numbers import Num, Undefined, argmax, meet_tie, tied

Subset: TypeAlias = frozenset[int]
Criterion: TypeAlias = Mapping[Subset, Num]


def all_features(count: int) -> Subset:
    return frozenset(range(1, count + 1))


def subsets_of_size(count: int, size: int) -> Iterator[Subset]:
    return map(frozenset, combinations(range(1, count + 1), size))


def value_of(criterion: Criterion, subset: Subset) -> Num:
    if subset not in criterion:
        raise Undefined("missing_subset")
    return criterion[subset]


def monotonicity_breach(criterion: Criterion) -> tuple[Subset, Subset] | None:
    """A subset that scores more than a set that contains it, and that set."""
    pairs = ((part, whole) for part in criterion for whole in criterion if part < whole)
    return next((pair for pair in pairs if criterion[pair[0]] > criterion[pair[1]]), None)


def exhaustive_search(criterion: Criterion, count: int, keep: int) -> dict[Subset, Num]:
    return {subset: value_of(criterion, subset) for subset in subsets_of_size(count, keep)}


def best_individually(criterion: Criterion, count: int, keep: int) -> Subset:
    singles = {i: value_of(criterion, frozenset([i])) for i in range(1, count + 1)}
    ranked = sorted(singles, key=singles.__getitem__, reverse=True)
    if keep < count and tied(singles[ranked[keep - 1]], singles[ranked[keep]]):
        meet_tie()
    return frozenset(ranked[:keep])


class Sequential(NamedTuple):
    """Plus-l minus-r selection. Forward selection is (1, 0), and backward selection (0, 1)."""

    features: int
    keep: int
    plus: int
    minus: int

    def additions(self) -> list[bool]:
        """Whether each move adds a feature. The last round is cut short to end on `keep`."""
        growing = self.plus > self.minus
        out, back = max(self.plus, self.minus), min(self.plus, self.minus)
        goal = self.keep if growing else self.features - self.keep
        limit = self.features if growing else self.features - 1
        moves, reached = [], 0
        while reached < goal:
            end = min(reached + out - back, goal)
            turn = min(end + back, limit)
            moves += [growing] * (turn - reached) + [not growing] * (turn - end)
            reached = end
        return moves

    def subset_after(self, moved: Sequence[int]) -> Subset:
        """The subset once these features have been added or removed in turn."""
        subset = frozenset() if self.plus > self.minus else all_features(self.features)
        for feature, adding in zip(moved, self.additions(), strict=False):
            subset = subset | {feature} if adding else subset - {feature}
        return subset

    def options(self, criterion: Criterion, moved: Sequence[int]) -> dict[int, Num]:
        """The criterion after each possible next move. Empty once the search has ended."""
        additions, subset = self.additions(), self.subset_after(moved)
        if len(moved) >= len(additions):
            return {}
        movable = all_features(self.features) - subset if additions[len(moved)] else subset
        return {feature: value_of(criterion, subset ^ {feature}) for feature in sorted(movable)}


def best_option(options: Mapping[int, Num]) -> int:
    return list(options)[argmax(list(options.values())) - 1]


class Node(NamedTuple):
    number: int
    dropped: tuple[int, ...]
    kept: Subset
    is_leaf: bool

    def is_below(self, other: "Node") -> bool:
        return other.dropped == self.dropped[: len(other.dropped)] and self != other


@cache
def search_tree(count: int, keep: int) -> tuple[Node, ...]:
    """The branch-and-bound tree below its root, numbered layer by layer from the left.

    Features are dropped in rising order, so each subset of `keep` features is just one leaf.
    """
    nodes: list[Node] = []
    for depth in range(1, count - keep + 1):
        for dropped in combinations(range(1, keep + depth + 1), depth):
            kept = all_features(count).difference(dropped)
            nodes.append(Node(len(nodes) + 1, dropped, kept, len(kept) == keep))
    return tuple(nodes)


def depth_first(tree: Sequence[Node], from_right: bool = True) -> list[Node]:
    return sorted(tree, key=lambda node: [-i if from_right else i for i in node.dropped])


def next_better_leaf(
    order: Sequence[Node], criterion: Criterion, last: int, bound: Num
) -> Node | None:
    """The first leaf after node `last` to beat the bound. No cut hides it, if J is monotone."""
    later = order[[node.number for node in order].index(last) + 1 :]
    return next((node for node in later if node.is_leaf and criterion[node.kept] > bound), None)


class Visit(NamedTuple):
    node: Node
    bound: Num | None  # on arrival
    is_cut: bool


def visits(
    tree: Sequence[Node], criterion: Criterion, bounds: Mapping[int, Num], from_right: bool = True
) -> list[Visit]:
    """The nodes that the search evaluates, given the bound that each improving leaf sets."""
    made: list[Visit] = []
    bound, cut = None, None
    for node in depth_first(tree, from_right):
        if cut is None or not node.is_below(cut):
            is_cut = not node.is_leaf and bound is not None and criterion[node.kept] <= bound
            made.append(Visit(node, bound, is_cut))
            cut = node if is_cut else None
        bound = bounds.get(node.number, bound)
    return made


def cuts(walk: Sequence[Visit]) -> frozenset[int]:
    return frozenset(visit.node.number for visit in walk if visit.is_cut)


def nodes_below(tree: Sequence[Node], numbers: Collection[int]) -> frozenset[int]:
    tops = [node for node in tree if node.number in numbers]
    return frozenset(node.number for node in tree if any(map(node.is_below, tops)))
