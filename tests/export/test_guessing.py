"""Someone who works nothing out should earn about what chance gives."""

import re
from collections import Counter
from itertools import islice
from random import Random

import pytest

from examgen.answers.kinds import Expression, Partition, Set
from examgen.export.gaps import gaps_for, stages
from examgen.export.moodle import Variant, VariantWriter
from examgen.export.rival_formulas import rival_formulas
from examgen.questions.bank import open_bank
from examgen.questions.screening import draw_problem
from tests.export.cloze_reader import read_gaps, score

BANK = open_bank()


def traits(value, text):
    if isinstance(value, frozenset):
        return value
    if isinstance(value, tuple):
        return {(a, b) for block in value for a in block for b in block}
    return {text[at : at + 3] for at in range(len(text))}


def best_trick(kind, choices):
    """The share won by the best of: take the least or most typical, long or high-numbered option."""
    wins = Counter()
    for key, options in choices:
        texts = [kind.text(option) for option in options]
        own = [traits(option, text) for option, text in zip(options, texts, strict=True)]
        measures = {
            "likeness": [sum(len(one ^ other) for other in own) for one in own],
            "length": [len(one) for one in own],
            "numbers": [sum(map(int, re.findall(r"\d+", text))) for text in texts],
        }
        for name, sizes in measures.items():
            for end in (min, max):
                if sizes[options.index(key)] == end(sizes):
                    wins[name, end] += 1 / sizes.count(end(sizes))
    return max(wins.values()) / len(choices)


@pytest.mark.parametrize(
    "id, level, step",
    [
        ("dbscan", 2, "clusters"),
        ("unimodal-split", 2, "clusters"),
        ("branch-and-bound", 1, "best"),
        ("mle-derive", 1, "derivative"),
    ],
)
def test_no_look_at_the_options_finds_the_key(id, level, step):
    choices = []
    for seed in range(20):
        problem = draw_problem(BANK[id], str(seed), level)
        part = next(part for part in problem.parts if part.step == step)
        for again in range(3):
            gap = gaps_for(stages(problem)[step], part, Random(3 * seed + again))
            choices.append((gap.key, [option for option, _ in gap.options]))
    assert best_trick(part.kind, choices) < 0.34


def test_the_right_formula_is_not_the_one_with_the_plainest_numbers():
    kind = Expression("p", "N", domain=(0.1, 3))
    key = kind.read("p*(1 - p)/N")
    choices = [
        (key, [key, *islice(rival_formulas(kind, key, [], 4, Random(n)), 4)]) for n in range(60)
    ]
    assert best_trick(kind, choices) < 0.34


@pytest.mark.parametrize("formula", ["sin(x)", "sqrt(x)", "exp(-x)", "1/x", "2^x", "ln(x)/x"])
def test_a_formula_with_little_to_change_still_has_rivals(formula):
    kind = Expression("x", domain=(0.1, 3))
    key = kind.read(formula)
    rivals = rival_formulas(kind, key, [], 4, Random(0))
    assert len({kind.text(rival) for rival in rivals if not kind.same(rival, key)}) >= 4


@pytest.mark.parametrize("kind, key", [(Set(), "{}"), (Partition(), "{1, 2, 3, 4}, {5}")])
def test_a_key_with_few_of_its_own_shape_still_has_rivals(kind, key):
    assert len(set(kind.lookalikes(kind.read(key), [], [], Random(0)))) >= 5


def test_each_rival_is_as_near_to_a_mistake_as_the_key_is():
    problem = draw_problem(BANK["dbscan"], "s0", 3)
    part = next(part for part in problem.parts if part.step == "border")
    for seed in range(10):
        gap = gaps_for(problem, part, Random(seed))
        mistakes = [option for option, name in gap.options if name]
        rivals = [option for option, name in gap.options if not name]
        assert [len({len(rival ^ mistake) for rival in rivals}) for mistake in mistakes] == [1, 1]


def test_a_mistake_is_listed_unless_it_points_to_the_key():
    key, one_more, complement = map(Set().read, ("{1, 2}", "{1, 2, 6}", "{3, 4, 5, 6}"))
    assert next(Set().lookalikes(key, [complement, one_more], [], Random(0))) == one_more


def test_a_boundary_has_no_gap_before_its_fixed_term_and_zeros_earn_little():
    writer = VariantWriter(BANK, "en", 3, "1", [])
    problem, cloze = writer.problem_and_cloze(Variant("potential-function", 1))
    part = next(part for part in problem.parts if part.step == "boundary")
    ask = cloze.text.html.split(f"({part.letters}) ")[1].split("<strong>")[0]
    gaps, around = read_gaps(ask)
    assert re.search(r"x_\{1\}\^\{2\} x_\{2\}\^\{2\}", around.split("[gap]")[0])
    present = sum(float(gap.key) != 0 for gap in gaps)
    assert len(gaps) > present + 1
    assert score(gaps, ["0"] * len(gaps)) == pytest.approx(1 / (present + 1))
