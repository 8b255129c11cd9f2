"""A whole submission: what is shown, what is stored, and what keeps a total provisional."""

import pytest

import examgen.authoring as eg
from examgen.answers.kinds import Term, Written
from examgen.grading.marks import total_score
from examgen.grading.scripts import grade_submission
from examgen.grading.tally import tally
from examgen.language import Text
from examgen.ledger.facts import MarkFact
from examgen.questions.problem import labelled
from examgen.sheets.outline import Outline, Section
from examgen.sheets.sheet import Sheet
from tests.grading.test_adding_up import PARTS, TYPED, decided
from tests.grading.toys import in_short, toy


def sheet_of(sections=(), **options):
    """Parts 1a and 1b, a written 2a, and 3a and 3b, of 2 points each."""
    problems = [
        toy(a=lambda: 20, b=lambda a: a + 7),
        toy(a=(Written(), lambda: "")),
        toy(a=(eg.Vector(), lambda: [3, 5]), b=(Term(["bias"]), lambda: "bias")),
    ]
    for number, problem in enumerate(problems, 1):
        problem.parts = labelled([part._replace(points=2) for part in problem.parts], number)
    return Sheet(
        problems, "en", outline=Outline(sections=[Section("", n) for n in sections]), **options
    )


RIGHT = {"1a": "20", "1b": "27", "3a": "3, 5", "3b": "bias"}


@pytest.mark.parametrize(
    ("typed", "words", "in_practice", "where_it_counts"),
    [
        ({}, "", False, False),
        ({"1a": "2 or 3"}, "", False, True),
        ({"1a": "2 or 3"}, "1a score 1", False, False),
        ({"1a": "2 or 3"}, "1a reading 20", False, False),
        ({"1a": "2 or 3"}, "*1a void 0", False, False),
        ({"1a": "2 or 3"}, "total score 5", False, False),
        ({"2a": "Because."}, "", True, True),
        ({"2a": "Because."}, "hand:2a mark 1", False, False),
        ({"3b": "offset"}, "", False, True),
        ({}, "hand:1 mark 3", True, True),
        ({"1a": ""}, "hand:1 mark 3, 1a score 1", True, True),
    ],
)
def test_what_keeps_a_total_provisional(typed, words, in_practice, where_it_counts):
    scripts = [
        grade_submission(
            sheet_of(counts=counts), RIGHT | typed, decided=decided(words), is_all_typed=True
        )
        for counts in (False, True)
    ]
    assert [script.is_provisional for script in scripts] == [in_practice, where_it_counts]


def test_a_blank_written_part_waits_only_where_it_may_be_on_paper():
    for counts, is_all_typed, status in [
        (True, False, "pending"),
        (True, True, "blank"),
        (False, False, "blank"),
    ]:
        script = grade_submission(sheet_of(counts=counts), RIGHT, is_all_typed=is_all_typed)
        assert (script.marks[2].status, script.is_provisional) == (status, status == "pending")
        assert script.tally.scores == [2, 2, None if status == "pending" else 0, 2, 2]


def test_what_is_stored_of_each_mark():
    typed = {"1a": "31.4159", "1b": "2 or " + "3" * 300, "3a": "-3, -5"}
    facts = grade_submission(sheet_of(), typed, [Text("No 9z. "), Text("No 8y.")]).automatic
    assert facts[0] == MarkFact("1a", "wrong", 0, None, "31.4159", "31.4")
    assert (facts[1].typed, "more than one answer" in facts[1].review_en) == (
        typed["1b"][:200],
        True,
    )
    assert facts[2].review_en.endswith("stray label. No 9z. No 8y.")
    assert facts[3:] == [MarkFact("3a", "wrong", 0, "sign"), MarkFact("3b", "blank", 0)]
    assert grade_submission(sheet_of(), {"3a": "3, 9"}).automatic[3] == MarkFact("3a", "partial", 1)


def test_a_stored_mark_stands_and_keeps_its_feedback_only_if_todays_is_the_same():
    stored = [MarkFact("1b", "partial", 0.5), MarkFact("3a", "partial", 1.0004)]
    script = grade_submission(sheet_of(), RIGHT | {"3a": "3, 9"}, stored=stored)
    assert in_short(script.marks) == "correct | partial 0.25 | blank | partial 0.5 | correct"
    assert (script.marks[3].off, script.automatic[1], script.tally.total) == ({1}, stored[0], 5.5)
    assert [mark.read_as for mark in script.marks[1:3]] == ["27", None]


@pytest.mark.parametrize(
    ("now", "earlier", "marks", "is_told"),
    [
        ("20 31", ["24 31"], "correct | carried", True),
        ("20 31", ["22 31", "24 31", "23 31"], "correct | carried", True),
        ("20 32", ["24 31"], "correct | wrong", False),
        ("24 32", ["20 32"], "wrong | wrong", False),
        ("24 31", ["20 31"], "wrong | carried", False),
        ("24 31", ["24 31"], "wrong | carried", False),
    ],
)
def test_an_unchanged_answer_keeps_the_most_that_it_ever_earned(now, earlier, marks, is_told):
    answers, *before = (
        dict(zip(("1a", "1b"), typed.split(), strict=True)) for typed in (now, *earlier)
    )
    found = grade_submission(sheet_of(), answers, earlier=before).marks[:2]
    assert (in_short(found), "changed afterwards" in found[1].note.en) == (marks, is_told)


def test_answers_are_shown_only_for_what_was_attempted():
    def shown(answers, words="", **options):
        script = grade_submission(sheet_of(counts=True), answers, decided=decided(words))
        vars(script).update(options)
        return [script.shows(problem) for problem in script.sheet.problems]

    assert shown({}) == [False] * 3
    assert shown({"1b": "5"}) == shown({"2a": "So."}) == shown({}, "hand:2a mark 1") == [True] * 3
    assert shown({"1b": "5"}, keeps_blanks=True) == [True, False, False]
    assert shown({}, "hand:2a mark 1", is_sheet_known=False) == [False, True, False]


@pytest.mark.parametrize(
    ("words", "marks", "said"),
    [
        ("3a score 2", "correct", "Reviewed by the instructor."),
        ("3a score 0.5", "partial 0.25 sign", "Reviewed by the instructor."),
        ("3a score 0", "wrong sign", "Reviewed by the instructor."),
        ("hand:3a mark 2", "correct", ""),
        ("3a reading 3,9", "partial 0.5", "Entry 2 is off. Reviewed by the instructor."),
        ("*3a void 0", "void", ""),
    ],
)
def test_what_a_decision_leaves_of_the_feedback(words, marks, said):
    mark = grade_submission(sheet_of(), {"3a": "-3, -5"}, decided=decided(words)).marks[3]
    assert (in_short([mark]), mark.note.en.strip(), mark.typed) == (marks, said, "-3, -5")
    assert (bool(mark.off), mark.hinted) == (marks not in ("correct", "void"), "reading" in words)


def test_a_reading_is_carried_from_and_one_in_words_does_not_pass_for_the_students():
    words = "1a reading 24, 3b reading bias"
    marks = grade_submission(
        sheet_of(), {"1a": "2A", "1b": "31", "3b": "bais"}, decided=decided(words)
    ).marks
    assert in_short(marks) == "wrong | carried | blank | blank | correct"
    assert (marks[0].read_as, "Read as" in marks[0].note.en) == ("24", False)
    assert (marks[4].read_as, marks[4].typed, "Read as “bias”" in marks[4].note.en) == (
        None,
        "bais",
        True,
    )


def test_parts_within_a_mark_for_the_whole_are_covered_and_the_rest_are_not_yet_marked():
    script = grade_submission(sheet_of(), {}, decided=decided("hand:1 mark 2.5, hand:2 mark 1"))
    assert in_short(script.marks) == "covered | covered | partial 0.5 | pending | pending"
    notes = [mark.note.en for mark in script.marks[1:4]]
    assert notes == ["Counted in the mark for problem 1: 2.5 of 4.", "", "Not marked yet."]
    assert (script.tally.unmarked, script.tally.subtotals) == (["3"], [2.5, 1, None])
    covered = grade_submission(sheet_of(), {"1a": "20"}, decided=decided("hand:1 mark 3")).marks
    assert in_short(covered[:2]) == "correct | covered"


@pytest.mark.parametrize(
    ("typed", "words", "unmarked"),
    [
        ({"1a": "20"}, "hand:3 await 0", ["3"]),
        ({"3a": "1, 1"}, "hand:3 await 0", []),
        ({"1a": "20"}, "hand:1b await 0, hand:3b await 0", ["1b", "3b"]),
        ({"1a": "20"}, "hand:2 await 0", ["2"]),
        ({"1a": "20"}, "hand:2a mark 1", []),
        ({}, "1a score 1", []),
    ],
)
def test_an_empty_cell_waits_only_if_nothing_was_typed_there(typed, words, unmarked):
    assert grade_submission(sheet_of(), typed, decided=decided(words)).tally.unmarked == unmarked


@pytest.mark.parametrize(
    ("sections", "words", "front"),
    [
        ((), "1a score 1", []),
        ((), "hand:2a mark 1, *1 void 0", [("problem 2", 1, 2), ("problem 3", 4, 4)]),
        ((2, 1), "", [("section I", 4, 6), ("section II", 4, 4)]),
        ((2, 1), "*3a void 0", [("section I", 4, 6), ("section II", 2, 2)]),
    ],
)
def test_the_front_of_a_script_has_its_sections_or_its_problems_if_marked_by_hand(
    sections, words, front
):
    script = grade_submission(sheet_of(sections), RIGHT, decided=decided(words))
    assert [(name.en, score, most) for name, score, most in script.subtotals] == front


@pytest.mark.parametrize(
    ("typed", "words", "total", "buried", "said"),
    [
        (TYPED, "*1a void 0, *section 2 void 0", 1, [],
         "1a is void, and does not count. Section II is void, and does not count."),
        (TYPED, "total score 7", 7, [], "The total is set to 7."),
        (TYPED, "late deduct_percent 50", 3, [], "Late: 3 taken off."),
        (TYPED, "hand:1 mark 3.01", 6, [], ""),
        (TYPED, "hand:1 mark 3.02", 6.02, [],
         "Problem 1 is marked 3.02 by hand; its typed answers earn 3."),
        ({"1a": 2}, "hand:1 mark 2", 2, [], ""),
        ({"1a": 2}, "hand:1 mark 4", 4, [],
         "Problem 1 is marked 4 by hand; its typed answers earn 2."),
        ({}, "hand:1a mark 1, hand:1 mark 4", 4, [], ""),
        ({}, "hand:1 mark 4, *1a void 0", 3, [],
         "1a is void, and does not count. Problem 1 was marked as a whole, so its mark is kept, up to 3."),
        ({}, "hand:1 mark 4, 1a score 1, 1b score 1.5", 2.5, [], ""),
        ({}, "hand:1 mark 4, 1a score 1, 1 score 2", 2, [], "Problem 1 is set to 2."),
        ({}, "hand:1 mark 4, 1a score 1, section 1 score 2", 2, [], "Section I is set to 2."),
        ({}, "hand:1 mark 4, 1a score 1, section 2 score 2", 6, ["1a"], "Section II is set to 2."),
        ({}, "hand:1 mark 4, 1a score 1, total score 2", 2, [], "The total is set to 2."),
        ({}, "hand:section 1 mark 4, 1 score 2", 4, ["1"], ""),
        ({}, "hand:section 1 mark 4, hand:1 mark 3, 1 score 1", 2, [], "Problem 1 is set to 1."),
        ({}, "hand:section 1 mark 5, hand:1 mark 4.5, *1 void 0", 0.5, [],
         "1 is void, and does not count."),
        (TYPED, "hand:1 mark 4, 1b reading 7", 7, ["1b"],
         "Problem 1 is marked 4 by hand; its typed answers earn 3."),
        (TYPED, "hand:1 mark 3, 1b reading 7", 6, [], ""),
        (TYPED, "*1 score 2.5, *1b score 3", 5.5, [], "Problem 1 is set to 2.5."),
        (TYPED, "*1 score 0, 1a score 2, 1b score 0.5", 5.5, [], "Problem 1 is set to 2.5."),
    ],
)  # fmt: skip
def test_why_a_total_is_not_the_sum_of_its_parts(typed, words, total, buried, said):
    added = tally(PARTS, typed, decided(words))
    assert (added.total, added.buried) == (total, buried)
    assert " ".join(note.en for note in added.adjustments) == said


def test_the_reason_for_a_decision_is_quoted():
    late = {"late": decided("late deduct 1")["late"]._replace(reason="two days")}
    (note,) = tally(PARTS, TYPED, late).adjustments
    assert (note.en, note.zh) == ("Late: 1 taken off. (two days)", "迟交扣 1 分。（two days）")


def test_a_part_worth_nothing_can_be_given_a_mark_and_scores_keep_four_places():
    sheet = sheet_of()
    sheet.problems[1].parts[0] = sheet.problems[1].parts[0]._replace(points=0)
    sheet.problems[2].parts[0] = sheet.problems[2].parts[0]._replace(points=2 / 3)
    for options in (
        {"decided": decided("2a score 0, 2 score 0")},
        {"stored": [MarkFact("2a", "wrong", 0)]},
    ):
        marks = grade_submission(sheet, RIGHT | {"3a": "3, 9"}, **options).marks
        assert (marks[2].status, marks[3].score, total_score(marks)) == ("wrong", 0.3333, 6.3333)


def test_a_void_part_is_worth_nothing_and_a_covered_one_gets_no_hint():
    words = "*3a void 0, hand:1 mark 3"
    marks = grade_submission(sheet_of(), {"1a": "?", "3a": "3, 5"}, decided=decided(words)).marks
    assert (marks[3].part.points, marks[3].score) == (0, 0)
    assert [(mark.status, mark.advice("en")) for mark in marks[:2]] == [("covered", "")] * 2


def test_a_stored_status_stands_even_with_todays_score():
    script = grade_submission(
        sheet_of(), RIGHT, stored=[MarkFact("1a", "carried", 2), MarkFact("2a", "wrong", 0)]
    )
    assert in_short(script.marks[:3]) == "carried | correct | wrong"


def test_a_wrong_answer_within_a_mark_for_the_whole_keeps_its_own_mark():
    script = grade_submission(
        sheet_of(), {"1a": "7"}, decided=decided("hand:1 mark 1.5, 1a score 1")
    )
    assert (script.tally.scores[:2], script.tally.total) == ([1, None], 2.5)


def test_a_section_of_which_a_problem_has_no_mark_of_its_own_shows_none_for_it():
    added = tally(PARTS, {"1a": 2, "2a": 1}, decided("hand:section 1 mark 5"))
    assert (added.scores[:3], added.subtotals[:2], added.sections[0]) == (
        [2, None, 1],
        [None, 1],
        5,
    )
