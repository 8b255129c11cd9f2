"""What outranks what in docs/hand-marking.md, on a paper of two sections and ten points."""

import pytest

from examgen.grading.scripts import grade_submission
from examgen.grading.tally import decisions_for, tally
from examgen.ledger.facts import Decision, Worth
from examgen.sheets.sheet import Sheet
from tests.grading.test_follow_through import BAYES, marked

PARTS = [Worth("1a", 1, 2, 1), Worth("1b", 1, 3, 1), Worth("2a", 2, 1, 1), Worth("3a", 3, 4, 2)]
TYPED = {"1a": 2, "1b": 1, "2a": 0, "3a": 3}


def decided(words):
    """From `target action value` for Ann, or `*target …` for everyone, parted by commas."""
    decisions = []
    for said in filter(None, words.split(", ")):
        target, action, value = said.rsplit(" ", 2)
        decisions.append(Decision("" if "*" in target else "ann", target.strip("*"), action, value))
    return decisions_for("ann", decisions)


@pytest.mark.parametrize(
    ("words", "sections", "total", "out_of"),
    [
        ("", [3, 3], 6, 10),
        ("hand:1b mark 3", [5, 3], 8, 10),
        ("hand:1b mark 3, 1b reading 7", [3, 3], 6, 10),
        ("hand:1b mark 3, 1b score 2", [4, 3], 7, 10),
        ("1b score 2, *1b score 3", [4, 3], 7, 10),
        ("1b score 2, *1b void 0", [2, 3], 5, 7),
        ("*3 void 0", [3, None], 3, 6),
        ("1 score 9", [5, 3], 8, 10),
        ("*1 score 2.5, 1b score 3", [4, 3], 7, 10),
        ("1 score 2.5, 1b score 3", [2.5, 3], 5.5, 10),
        ("hand:section 1 mark 4, 1b score 2", [5, 3], 8, 10),
        ("hand:section 1 mark 5, 1b score 3", [6, 3], 9, 10),
        ("hand:section 1 mark 1, 1a score 0", [0, 3], 3, 10),
        ("hand:section 1 mark 4, *1a void 0", [2, 3], 5, 8),
        ("late deduct 1.5", [3, 3], 4.5, 10),
        ("late deduct 7", [3, 3], 0, 10),
        ("late deduct_percent 25", [3, 3], 4.5, 10),
        ("late deduct 1, total score 9", [3, 3], 9, 10),
        ("*3 void 0, total score 9", [3, None], 6, 6),
    ],
)
def test_totals(words, sections, total, out_of):
    added = tally(PARTS, TYPED, decided(words))
    assert (added.sections, added.total, added.out_of) == (sections, total, out_of)


@pytest.mark.parametrize(
    ("words", "too_low", "notes"),
    [
        ("hand:1 mark 3", {}, 0),
        ("hand:1 mark 3.5", {}, 1),
        ("hand:1 mark 2.5", {"1": (2.5, 3)}, 1),
        ("hand:1 mark 2.5, section 1 score 3", {}, 2),
        ("hand:1 mark 2.5, total score 3", {}, 2),
    ],
)
def test_a_hand_mark_below_the_typed_answers_waits_until_confirmed(words, too_low, notes):
    added = tally(PARTS, TYPED, decided(words))
    assert (added.too_low, len(added.adjustments)) == (too_low, notes)


def test_within_a_mark_for_the_whole_the_parts_are_unknown_and_not_zero():
    added = tally(PARTS, {}, decided("hand:section 1 mark 5, hand:section 2 mark 3, 1b score 1"))
    assert (added.scores, added.subtotals) == ([None, None, None, 3], [None, None, 3])
    assert (added.total, added.buried) == (8, ["1b"])
    assert added.adjustments == []
    assert tally(PARTS, {}, decided("hand:section 1 mark 5, *1a void 0")).sections[0] == 4


@pytest.mark.parametrize(
    ("waiting", "named"),
    [("1a", ["1a"]), ("1a 1b", ["1"]), ("1a 1b 2a", ["section 1"]), ("2a 3a", ["2a", "3a"])],
)
def test_what_is_unmarked_is_named_in_as_few_words_as_will_do(waiting, named):
    assert tally(PARTS, TYPED, {}, waiting.split()).unmarked == named


def test_the_student_is_shown_a_hand_mark_as_any_other_and_an_override_as_reviewed():
    sheet = Sheet([marked(BAYES)["joints"].problem], "en")
    words = "hand:1a mark 0.5, hand:1b mark 0.5, 1b score 0"
    first, second, third, *_ = grade_submission(sheet, {"1e": "7"}, decided=decided(words)).marks
    assert (first.status, first.score, first.note.en) == ("partial", 0.5, "")
    assert (second.status, second.score, "Reviewed" in second.note.en) == ("wrong", 0, True)
    assert third.status == "blank"


def test_a_hand_mark_that_is_just_the_sum_keeps_the_marks_of_its_parts():
    shares = tally(PARTS, TYPED, decided("hand:1 mark 3")).shares
    assert {share.place: share.score for share in shares} == TYPED


def test_a_reading_is_quoted_and_a_void_part_gets_no_hint():
    sheet = Sheet([marked(BAYES)["joints"].problem], "en")
    answers, words = {"1a": "0.7, 0.013", "1b": "smudge"}, "1b reading 0.22, *1a void 0"
    void, read, *_ = grade_submission(sheet, answers, decided=decided(words)).marks
    assert (void.status, void.advice("en")) == ("void", "")
    assert (read.status, read.typed) == ("correct", "smudge")
    read = grade_submission(sheet, {}, decided=decided(words)).marks[1]
    assert "Read as “0.22”" in read.note.en
