"""Options that were pasted with their letters, or that name other options."""

import json
from pathlib import Path
from random import Random

import pytest

from examgen.checking.items import pool_faults
from examgen.questions.bank import open_bank
from examgen.questions.pools import Drawn
from examgen.questions.problem import Problem
from examgen.sheets.exam_file import Content
from examgen.sheets.own_items import own_item


def pool_of(*texts, more="", retired="", stem="Q"):
    options = ", ".join(
        f'{{ id = "{id}", zh = {json.dumps(text)}, correct = {json.dumps(id == "p")}, '
        f"retired = {json.dumps(id == retired)} }}"
        for id, text in zip("pqrs", texts, strict=False)
    )
    Path("mine/quiz").mkdir(parents=True)
    Path("mine/quiz/items.toml").write_text(
        f'title = {{ en = "T" }}\n[[items]]\nid = "i"\nen = "{stem}"\n{more}\noptions = [{options}]',
        encoding="utf-8",
    )
    return open_bank("mine")["quiz"]


def printings(pool):
    model = Drawn((("i", *reversed(pool.items["i"].choices)),))
    drawn = [pool.printing(Random(seed), pool.live) for seed in range(8)]
    drawn += [pool.draw_like(Random(seed), 1, model) for seed in range(8)]
    return {tuple(Problem(pool, given).lines("options_i", "zh")) for given in drawn}


@pytest.mark.parametrize("label", ["{}. ", "{}、", "（{}）", "({}) ", "{}："])
def test_pasted_letters_are_dropped(label):
    texts = [label.format(letter) + text for letter, text in zip("ABC", "甲乙丙", strict=True)]
    found = printings(pool_of(*texts))
    assert len(found) > 1
    assert {frozenset(options) for options in found} == {frozenset("甲乙丙")}
    own = own_item(Content(text="Q", options=texts, answer="A"), "choice")
    assert [option.en for option in own.options] == list("甲乙丙")


@pytest.mark.parametrize(
    "texts",
    [("A. Turing", "F. Rosenblatt"), ("A、B", "B、C", "C、D"), ("(a) only", "(b) only", "Both")],
)
def test_letters_that_are_no_labels_stay(texts):
    assert {frozenset(options) for options in printings(pool_of(*texts))} == {frozenset(texts)}


@pytest.mark.parametrize(
    "last",
    [
        "A 和 B 都对",
        "A、B均正确",
        "AB都对",
        "both A and B",
        "(a) or (b)",
        "Same as A",
        "前两项都对",
    ],
)
def test_an_item_that_names_its_options_keeps_their_order(last):
    assert printings(pool_of("A. 甲", "B. 乙", last)) == {("甲", "乙", last)}


@pytest.mark.parametrize("why", ["故选A。", "The answer is A. It is linear."])
def test_so_does_one_whose_explanation_names_them(why):
    assert len(printings(pool_of("甲", "乙", "丙", more=f'why = {{ zh = "{why}" }}'))) == 1


def test_the_questions_own_letters_name_no_option():
    assert len(printings(pool_of("A、A 类", "B、B 类", stem="判为 A 类还是 B 类？"))) == 2


def test_a_capital_need_not_name_an_option():
    assert len(printings(pool_of("A tree. A net", "C 均值或 C-means", "$A$ and $B$", "C4.5"))) > 1


def test_a_stored_sheet_keeps_its_order_and_key():
    problem = Problem(pool_of("A. 甲", "B. 乙", "A 和 B 都对"), Drawn((("i", "q", "r", "p"),)))
    assert problem.key["i"] == "C"
    assert problem.lines("options_i", "zh")[0].endswith("乙")


@pytest.mark.parametrize(
    ("texts", "retired", "said"),
    [
        (("A. 甲", "C. 乙", "D. 丙"), "", "Delete the letters"),
        (("甲", "乙", "丙", "A 和 C"), "q", "retired"),
    ],
)
def test_check_names_letters_that_cannot_be_put_right(texts, retired, said):
    assert said in "".join(pool_faults(pool_of(*texts, retired=retired), open_bank()))
