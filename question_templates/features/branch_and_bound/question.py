from math import comb, perm
from statistics import fmean

import examgen.authoring as eg
from question_templates.features.criterion_table import CriterionTable, as_givens, monotone_values
from solvers.selection import (
    Node,
    Subset,
    Visit,
    cuts,
    depth_first,
    monotonicity_breach,
    next_better_leaf,
    nodes_below,
    search_tree,
    visits,
)

MOST_DRAWN_LEAVES = 15


class Search(CriterionTable):
    larger: tuple[int, int] | None = None  # another task's numbers of features: in all, and kept

    def __post_init__(self) -> None:
        super().__post_init__()
        leaves, criterion = comb(self.features, self.keep), self.criterion
        eg.require(
            leaves <= len(criterion),
            f"the tree has {leaves} leaves, and `subsets` must list every node below the root.",
            f"搜索树有 {leaves} 个叶节点，`subsets` 应列出根节点以外的全部节点。",
        )
        missing = next((sorted(node.kept) for node in self.tree if node.kept not in criterion), [])
        eg.require(
            not missing,
            f"`subsets` lacks {missing}, which is a node of the search tree.",
            f"`subsets` 中缺少搜索树的节点 {missing}。",
        )
        part, whole = map(sorted, monotonicity_breach(criterion) or (frozenset(), frozenset()))
        eg.require(
            not part,
            f"branch and bound needs a monotone criterion, but {part} scores more than {whole}.",
            f"分支定界法要求判据满足单调性，但 {part} 的判据值大于 {whole}。",
        )
        eg.require(
            not self.larger or 1 <= self.larger[1] < self.larger[0] <= 40,
            "`larger` is a number of features, at most 40, then a smaller number to keep.",
            "`larger` 应依次为特征总数（不超过 40）和比它小的选取个数。",
        )

    @property
    def tree(self) -> tuple[Node, ...]:
        return search_tree(self.features, self.keep)

    @property
    def layers(self) -> list[list[Node]]:
        depths = range(1, self.features - self.keep + 1)
        return [[node for node in self.tree if len(node.dropped) == depth] for depth in depths]

    def node(self, number: int) -> Node:
        return {node.number: node for node in self.tree}[number]


question = eg.Question(
    eg.Text("Feature selection by branch and bound", "特征选择的分支定界法"),
    Search,
    minutes={1: 6, 2: 10},
)


@question.draw
def draw(rng: eg.Random, level: int) -> Search:
    keep = 4 - level
    values = monotone_values(rng, 5, keep, gain=5)
    kept = [node.kept for node in search_tree(5, keep)]
    larger = rng.randint(8, 20), rng.randint(3, 5)
    return Search(as_givens(kept), eg.Vec(values[subset] for subset in kept), keep, larger)


@question.step(eg.Integer(), levels=[])
def exhaustive(given: Search) -> int:
    return comb(given.features, given.keep)


def improvement(rows: list[eg.Vec], given: Search, from_right: bool) -> eg.Vec | None:
    order, criterion = depth_first(given.tree, from_right), given.criterion
    if rows and rows[-1][0] not in {node.number for node in order}:
        raise eg.Undefined("domain")
    if rows:
        leaf = next_better_leaf(order, criterion, int(rows[-1][0]), rows[-1][1])
    else:
        leaf = next(node for node in order if node.is_leaf)
    return eg.Vec([leaf.number, criterion[leaf.kept]]) if leaf else None


@question.sequence(eg.Rounds(columns=2, lines=4), points=3, cap=1000)
def bounds(rows: list[eg.Vec], given: Search) -> eg.Vec | None:
    return improvement(rows, given, from_right=True)


@bounds.mistake
def searched_from_left(rows: list[eg.Vec], given: Search) -> eg.Vec | None:
    return improvement(rows, given, from_right=False)


@bounds.guard
def set_at_leaves(bounds: eg.Mat, given: Search) -> bool:
    return set(bounds.T[0]) <= {leaf.number for leaf in given.layers[-1]}


@bounds.guard
def own_values(bounds: eg.Mat, given: Search) -> bool:
    """Every sheet has the same tree, so the leaves' numbers would flatter any answer."""
    criterion = given.criterion
    values = {leaf.number: criterion[leaf.kept] for leaf in given.layers[-1]}
    return 2 * sum(values.get(int(leaf)) == bound for leaf, bound in bounds) >= len(bounds)


@question.helper
def walk(bounds: eg.Mat, given: Search) -> list[Visit]:
    return visits(given.tree, given.criterion, {int(leaf): bound for leaf, bound in bounds})


@question.step(eg.Set(), points=2)
def pruned(walk: list[Visit]) -> Subset:
    return cuts(walk)


@pruned.mistake
def final_bound_throughout(bounds: eg.Mat, given: Search) -> Subset:
    return cuts(visits(given.tree, given.criterion, {int(bounds[0][0]): bounds[-1][1]}))


@pruned.mistake
def skipped_nodes_listed(walk: list[Visit], given: Search) -> Subset:
    return nodes_below(given.tree, cuts(walk))


@pruned.mistake_like(searched_from_left)
def cut_from_left(bounds: eg.Mat, given: Search) -> Subset:
    raised = {int(leaf): bound for leaf, bound in bounds}
    return cuts(visits(given.tree, given.criterion, raised, from_right=False))


@question.step(eg.Integer(), levels=[2])
def evaluated(pruned: Subset, given: Search) -> int:
    return len(given.tree) - len(nodes_below(given.tree, pruned))


@evaluated.mistake
def cut_nodes_not_counted(pruned: Subset, given: Search) -> int:
    return len(given.tree) - len(nodes_below(given.tree, pruned) | pruned)


@question.step(eg.Set())
def best(bounds: eg.Mat, given: Search) -> Subset:
    return given.node(int(bounds[-1][0])).kept


@best.mistake
def dropped_for_kept(bounds: eg.Mat, given: Search) -> Subset:
    return frozenset(given.node(int(bounds[-1][0])).dropped)


@question.step(eg.Integer())
def exhaustive_larger(larger: tuple[int, int]) -> int:
    return comb(*larger)


@exhaustive_larger.mistake
def order_counted(larger: tuple[int, int]) -> int:
    return perm(*larger)


@question.screen
def instructive(bounds: eg.Mat, pruned: Subset, walk: list[Visit], given: Search) -> bool:
    criterion = given.criterion
    clear = all(criterion[visit.node.kept] != visit.bound for visit in walk)
    return 2 <= len(bounds) <= 4 and bool(pruned) and clear


def diagram(given: Search, reached: set[int], shaded: set[int], cut: Subset) -> eg.Plot | None:
    leaves = given.layers[-1]
    if len(leaves) > MOST_DRAWN_LEAVES or len(given.layers) > 5:
        return None
    places: dict[tuple[int, ...], tuple[float, float]] = {(): ((len(leaves) - 1) / 2, 0)} | {
        node.dropped: (middle_of(node, leaves), -len(node.dropped)) for node in given.tree
    }
    plot = eg.Plot(axes=False, size=(330, 18 + 38 * len(given.layers)))
    plot.node(places[()], eg.Text("root", "根"))
    for node in given.tree:
        start, end = places[node.dropped[:-1]], places[node.dropped]
        style: eg.Literal["solid", "dotted"] = "solid" if node.number in reached else "dotted"
        plot.edge(start, end, f"x_{{{node.dropped[-1]}}}", style, along=0.55)
        caption = f"{node.number} ×" if node.number in cut else str(node.number)
        plot.node(end, caption, "light" if node.number in shaded else "white")
    return plot


def middle_of(node: Node, leaves: list[Node]) -> float:
    return fmean(i for i, leaf in enumerate(leaves) if leaf == node or leaf.is_below(node))


@question.figure()
def whole_tree(given: Search) -> eg.Plot | None:
    return diagram(given, {node.number for node in given.tree}, set(), frozenset())


@question.figure(after=pruned)
def searched_tree(
    given: Search, walk: list[Visit], bounds: eg.Mat, pruned: Subset
) -> eg.Plot | None:
    reached = {visit.node.number for visit in walk}
    return diagram(given, reached, {int(leaf) for leaf, _ in bounds}, pruned)
