import re
from random import Random

import pytest

from examgen.export.boxes import answers
from examgen.export.breaks import pieces, slices
from examgen.export.gaps import Range, gaps_for
from examgen.export.markup import field_of
from examgen.export.moodle import Variant, VariantWriter
from examgen.export.popovers import PopoverWriter
from examgen.questions.bank import open_bank
from examgen.rendering.document import Math, Run, Table, parse
from tests.export.cloze_reader import read_gaps, score, seen

BANK = open_bank()


def written(id, level, lang="en", number=1):
    writer = VariantWriter(BANK, lang, level, "1", [])
    problem, cloze = writer.problem_and_cloze(Variant(id, number))
    return problem, *read_gaps(cloze.text.html)


@pytest.mark.parametrize(
    "latex, shown",
    [
        (r"S_w^{-1}\mathbf{x}_i", "S<sub>w</sub><sup>−1</sup><b>x</b><sub>i</sub>"),
        (r"a<b", "a &lt; b"),
        (r"\frac{a+b}{\sigma_1^2}", "(a+b)/σ<sub>1</sub><sup>2</sup>"),
        (r"\frac12\mathbf{w}", "(1/2)<b>w</b>"),
        (r"e^{-x^2}", "e<sup>−x<sup>2</sup></sup>"),
        (r"\hat{\mathbf{w}}'", "<b>w\u0302</b>′"),
    ],
)
def test_a_popovers_formula_needs_no_typesetting(latex, shown):
    assert seen(PopoverWriter().math(Math(latex))) == shown


def test_short_keys_cover_just_the_band():
    rng = Random(1)
    for _ in range(500):
        key = rng.choice((-1, 1)) * 10 ** rng.uniform(-9, 5)
        width = abs(key) * rng.uniform(0.005, 0.04)
        printed = answers([Range(100, key, width)])
        assert all(len(a.value) <= 10 for a in printed)
        for step in (-1.001, -1, -0.5, 0, 0.5, 1, 1.001):
            typed = key + step * width
            holds = any(abs(typed - float(a.value)) <= float(a.tolerance) for a in printed)
            assert holds == (abs(step) <= 1)


def test_the_instructions_say_what_to_type():
    _, _, around = written("gaussian-quadratic", 3, "zh")
    assert all(said in around for said in ("半角", "须答完每一空", "系数填 0"))


def test_a_sequence_hides_its_length_in_rows_that_earn_nothing():
    counts, lengths = set(), set()
    for number in range(1, 7):
        problem, gaps, around = written("perceptron-steps", 1, number=number)
        counts.add(len(gaps))
        lengths.add(problem.key["updates"])
        assert "put 0 in every box of the others" in around
        assert score(gaps, [gap.key if gap.weight else "5" for gap in gaps]) == 1
        assert score(gaps, ["12345" if gap.weight else "0" for gap in gaps]) == 0
    assert len(counts) == 1 < len(lengths)


def test_a_wide_grid_keeps_each_box_under_its_labels():
    problem, gaps, around = written("hierarchical", 3)
    cells = re.findall(r"Row (\d): |<div>[^<\d]*(\d)[^<\d]*</div>\[gap", seen(around))
    row, boxes, distances = 0, iter(gaps), problem.key[problem.parts[0].step]
    for heading, column in cells[: len(distances) * (len(distances) + 1)]:
        if heading:
            row = int(heading) - 1
        else:
            assert next(boxes).share(str(float(distances[row][int(column) - 1]))) == 1
    assert row == int(column) - 1 == len(distances) - 1


@pytest.mark.parametrize(
    "latex, count",
    [
        (r"x = 1234567 + 1234567 - 1234567 + 1234567 \approx 2469134", 3),
        (r"a = (1234567, 1234567), \quad b = (1234567, -1234567)", 2),
        (r"P(1234567, 1234567)P(1234567, -1234567)", 2),
        (r"\Delta w_{ji} = \eta x_i = \eta x_i h_j (1 - h_j) \sum_k \delta_k v_{kj}", 2),
        (r"\left[1234567 + 1234567 - 1234567 + 1234567\right)", 1),
        (r"\begin{aligned} a &= 1234567 + 1234567 \\ b &= 1234567 + 1234567 \end{aligned}", 1),
        (r"1234567 + 1234567 + 1234567 \over 1234567 + 1234567", 1),
    ],
)
def test_a_long_formula_is_cut_only_outside_its_groups(latex, count):
    cut = pieces(latex)
    assert "".join(piece.removeprefix("{}") for piece in cut) == latex
    assert len(cut) == count


def test_a_wide_table_is_sliced_with_its_row_names():
    rows = [[[Run(name)], *([Run(f"{n}.25")] for n in range(12))] for name in "xy"]
    cut = slices(Table(rows))
    assert len(cut) > 1
    for at, row in enumerate(rows):
        assert all(table.rows[at][0] == row[0] for table in cut)
        assert [cell for table in cut for cell in table.rows[at][1:]] == row[1:]
    assert field_of(parse("| a | b | c |\n|-|-|-|\n| 1 | 2 | 3 |")).html.count("<table") == 1


ON_SHEETS_ONLY = re.compile(
    "smallest whole|may (leave (a|it)|be left)|need not expand|multiple will do|either sign"
    "|最简整数|保留(对数|根号)|不必展开|相差非零|正负号任取"
)


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize(
    "id, level",
    [
        ("fisher-direction", 2),
        ("adaboost", 2),
        ("gaussian-quadratic", 2),
        ("kl-transform", 2),
        ("pca-projection", 2),
        ("distribution-distance", 2),
        ("potential-function", 3),
    ],
)
def test_a_gap_offers_no_freedom_that_only_a_sheet_has(id, level, lang):
    problem, cloze = VariantWriter(BANK, lang, level, "1", []).problem_and_cloze(Variant(id, 1))
    blocks = ["statement", *(f"ask_{part.step}" for part in problem.parts)]
    assert ON_SHEETS_ONLY.search("".join(map(problem.wording(lang).text, blocks)))
    assert not ON_SHEETS_ONLY.search(cloze.text.html)


@pytest.mark.parametrize("number", range(1, 9))
def test_a_set_is_not_the_only_option_of_its_size(number):
    problem, *_ = written("sequential-search", 2, number=number)
    gaps = [gaps_for(problem, part, Random(number)) for part in problem.parts]
    sets = [gap for gap in gaps if isinstance(gap.key, frozenset)]
    assert sets
    for gap in sets:
        assert sum(len(option) == len(gap.key) for option, _ in gap.options) >= 3


def test_the_partition_most_like_the_others_is_seldom_the_key():
    def together(partition):
        return {(a, b) for block in partition for a in block for b in block}

    problem, *_ = written("hierarchical", 2)
    part = next(part for part in problem.parts if part.kind.name == "partition")
    guessed = 0
    for seed in range(200):
        gap = gaps_for(problem, part, Random(seed))
        pairs = [together(option) for option, _ in gap.options]
        guessed += min(pairs, key=lambda own: sum(len(own ^ p) for p in pairs)) == together(gap.key)
    assert guessed / 200 < 0.3


def test_a_boundary_says_how_it_is_scaled():
    _, cloze = VariantWriter(BANK, "en", 2, "1", []).problem_and_cloze(
        Variant("gaussian-quadratic", 1)
    )
    assert "the term with no box has coefficient 1" in cloze.text.html
