"""The bank's tests are the sweep that `examgen check` runs, and the simulated students."""

import os
import re
from statistics import fmean

import pytest

import examgen
from examgen.checking.fairness import measure
from examgen.questions.bank import open_bank
from examgen.questions.topics import BUILT_IN
from examgen.sheets.papers import first_problem
from tests.support import CORE

BANK = open_bank()
SEEDS = int(os.environ.get("EXAMGEN_SEEDS", "4"))


@pytest.mark.parametrize("question", BANK.ids)
def test_sweep_finds_no_fault(question):
    assert [str(fault) for fault in examgen.check(question, seeds=SEEDS)] == []


@pytest.mark.parametrize("question", CORE)
def test_core_questions_mark_simulated_students_fairly(question):
    assert_fair(measure(BANK[question], 150).shares())


@pytest.mark.thorough
@pytest.mark.parametrize("topic", BANK.topics)
def test_topics_mark_simulated_students_fairly(topic):
    """Pooled, since a sample small enough for a test says little about one question."""
    each = [measure(BANK[id], 60).shares() for id in BANK.ids_in(topic) if not BANK.is_pool(id)]
    pooled = {name: fmean(s[name] for s in each if name in s) for name in each[0]}
    assert_fair(pooled)
    assert pooled["gross"] >= 0.90
    assert pooled["practice"] >= 0.99


@pytest.mark.parametrize("pool", [id for id in BANK.ids if id.endswith("-concepts")])
def test_guessing_a_pool_earns_what_chance_does(pool):
    shares = measure(BANK[pool], 300).shares()
    chance = 0.33  # a third of the items are true/false, and the rest have four options
    assert max(shares["constant"], shares["neighbour"]) <= chance + 0.05


def assert_fair(shares):
    assert shares["rounding"] <= 0.005
    assert shares["slip"] >= 0.95
    assert shares["mistake"] >= 0.99
    assert shares["constant"] <= 0.12
    assert max(shares["neighbour"], shares["commonest"]) <= 0.20


@pytest.mark.parametrize("id", [id for id in BANK.ids if not BANK.is_pool(id)])
def test_an_exam_can_ask_every_step_that_list_names(id):
    wordings = [
        first_problem(BANK[id], 1, 2 if 2 in BANK[id].levels else 3).wording(lang)
        for lang in ("en", "zh")
    ]
    blocks = [
        f"{sort}_{name}"
        for name, step in BANK[id].steps.items()
        if step.kind
        for sort in ("ask", "hint")
    ]
    assert [block for block in blocks if not all(w.has(block) for w in wordings)] == []


@pytest.mark.parametrize("topic", BANK.topics)
def test_a_topic_has_enough_items_for_an_exam(topic):
    sizes = [len(BANK[f"{topic}-{pool}"].live) for pool in ("concepts", "terms", "short-answers")]
    assert all(size >= least for size, least in zip(sizes, (30, 15, 8), strict=True))


def test_the_bank_has_25_derivations():
    assert sum(len(BANK[id].live) for id in BANK.ids if id.endswith("-derivations")) >= 25


def test_one_chinese_term_stands_for_one_thing():
    files = [file for pattern in ("*.j2", "*.toml", "*.py") for file in BUILT_IN.rglob(pattern)]
    accepted = re.compile(r"(?s)(accept|reject) *= *\[.*?\]\n")
    texts = {file: accepted.sub("", file.read_text(encoding="utf-8")) for file in files}
    assert [
        file
        for file, text in texts.items()
        if re.search("特征值|精度|查全率|精确率|逻辑斯谛|模型评价|奈曼", text)
    ] == []
