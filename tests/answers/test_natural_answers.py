"""Answers written as on paper, with more or less than the blank asks for."""

import pytest

from examgen.answers.kinds import Choice, Direction, Label, Matrix, Partition, Rounds, Table
from examgen.questions.bank import open_bank
from tests.answers.test_readings import TWICE, Beside, case, misread

TWO_CLUSTERS = "{{1, 2, 5}, {3, 4}}"
CASES = [
    case("noise", Partition(), dict.fromkeys([
        "{1,2,5},{3,4}，噪声：6、7", "{1,2,5}, {3,4}, noise: {6, 7}", "noise = 6; {1,2,5}, {3,4}",
        "C1={1,2,5}; C2={3,4}; outliers are x6 and x7", "{1,2,5},{3,4}，6、7为噪声点",
        "{1,2,5},{3,4}, noise: none", "{1,2,5},{3,4}, 噪声{6}", "noise: 6, 7; C1: 1,2,5; C2: 3,4",
    ], TWO_CLUSTERS)),
    case("groups", Partition(), {
        "C1={1,2,5}, C2: 3,4": TWO_CLUSTERS, "125|34": TWO_CLUSTERS,
        "{1,2},3,4": "{{1, 2}, {3}, {4}}", "1|2|10": "{{1}, {2}, {10}}",
        "1|2|12": "{{1}, {2}, {12}}", "{1,2},{13}": "{{1, 2}, {13}}",
    }),
    case("rescaled", Direction(), {
        "(-14,12)∝(-7,6)": "[-7, 6]", "w ∝ (14,-12) ∝ (-7,6)": "[-7, 6]", "(-14,12)∝(7,6)": TWICE,
    }),
    case("rescaled with its sign", Direction(signed=True), {
        "(-14,12)∝(-7,6)": "[-7, 6]", "(14,-12)∝(-7,6)": TWICE,
    }),
    case("working", Matrix(), {
        "[1 2;3 4]+[1 0;0 1]=[2 2;3 5]": "[[2, 2], [3, 5]]",
        "Sw = [1 2;3 4] - [1 0;0 1] = [0 2;3 3]": "[[0, 2], [3, 3]]",
        "[1 2;3 4]=[2 2;3 5]": TWICE, "[1 2;3 4]+[1 0;0 1]": "!",
    }),
    case("ordinals", Label(), {
        "first class": "1", "the second": "2", "第二个特征": "2", "class 2, by 2 votes to 1": "2",
        "not the first class": "!", "first or second": "!",
    }),
    case("methods", Choice(2), {"最近距离法": "A", "the farthest pair method": "B"},
         Beside(options=("最近距离", "farthest pair"))),
    case("merges", Rounds(3, pair=True, merging=True), {
        "1,4,1; 2,4,2; 3,4,3; 5,4,7": "[[1, 4, 1], [1, 2, 2], [1, 3, 3], [1, 5, 7]]",
        "3,4,1; 1,2,2; 4,2,3": "[[3, 4, 1], [1, 2, 2], [1, 3, 3]]",
    }),
]  # fmt: skip


@pytest.mark.parametrize(("kind", "printed", "expected"), CASES)
def test_what_is_read(kind, printed, expected):
    assert misread(kind, printed, expected) == {}


@pytest.mark.parametrize("diagonal", ["0", ""])
def test_one_triangle_of_a_symmetric_table_is_the_whole(diagonal):
    upper = [[diagonal, "1", "2"], ["", diagonal, "3"], ["", "", diagonal]]
    whole = Table().read("[0 1 2; 1 0 3; 2 3 0]")
    for cells in (upper, [list(column) for column in zip(*upper, strict=True)]):
        assert Table(symmetric=True).read(cells) == whole
        assert Table().read(cells) != whole


@pytest.mark.parametrize(
    ("typed", "label"),
    [("正类", 1), ("负", -1), ("Negative class", -1), ("f>0，+1", 1), ("-1类", -1), ("+", 1)],
)
def test_a_machines_label_may_be_given_in_words(typed, label):
    assert open_bank()["svm-kernel"].steps["decision"].kind.read(typed) == label


@pytest.mark.parametrize(
    ("typed", "said"),
    [("{1,2},{3},{6}", "6 should not"), ("{1},{3}", "left out"), ("{1,2},{2,3}", "more than one")],
)
def test_a_partition_of_the_wrong_samples_is_told_how(typed, said):
    kind = Partition()
    assert said in kind.shortfall(kind.read(typed), kind.read("{1,2},{3}"), kind.band).note.en
