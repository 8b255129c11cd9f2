"""Grids that could pass for a final mark which nobody gave."""

from pathlib import Path

import pytest

from examgen.language import ExamgenError
from tests.classes.papers import MARKS, SECTIONS, graded, grid, make_final, row_of, standings
from tests.support import read_json

HEAD = ["id", *SECTIONS]
FULL = ("final", 35.5)
TITLES = "Multiple choice|判断题（2分）|多项选择题得分|FILL IN THE BLANKS|简答题|Derivations (10 pts)|计算题"


@pytest.fixture(scope="module")
def final(tmp_path_factory):
    return make_final(tmp_path_factory.mktemp("faults"), 8, versions="A,B")


def report():
    return Path("grades/report.html").read_text("utf-8")


def test_a_place_with_no_column_is_not_marked_yet(final):
    key = read_json(final / "key/001/answers.json")["answers"]
    head, row = ["id", "1a", "2a", "3a", *SECTIONS[1:]], [1, key["1a"], "", "", *MARKS[1:]]
    assert standings(final, grid(head, row)) == {"001": ("provisional", 31.5)}
    assert row_of("001")["note"] == "Not marked yet: 4a."
    assert standings(final, grid([*head, "4a"], row)) == {"001": ("final", 31.5)}


def test_a_plain_table_of_answers_may_lack_a_column(final):
    key = read_json(final / "key/001/answers.json")["answers"]
    answers = grid(["id", "1a", "2a", "9a"], [1, key["1a"], ""], stem="answers")
    marks = grid(["id", "9a", "10a", "12a"], [1, 1, 1, 1])
    assert standings(final, answers, marks) == {"001": ("final", 5)}


def test_titles_head_sections(final):
    head = ["id", *TITLES.split("|"), "总分"]
    with pytest.raises(ExamgenError, match=r"add up to 35\.5"):
        graded(final, grid(head, [1, *MARKS, 45.5]))
    assert standings(final, grid(head, [1, *MARKS, 35.5])) == {"001": FULL}


@pytest.mark.parametrize(
    "rows", [(["id", "sums", "total"], [1, 15, 40]), ([*HEAD[:-1], "sums"], [1, *MARKS])]
)
def test_other_numbers_are_refused_where_they_may_be_marks(final, rows):
    with pytest.raises(ExamgenError, match="“sums”"):
        graded(final, grid(*rows))


def test_other_numbers_are_named(final):
    result = graded(
        final, grid(["序号", *HEAD, "平时"], [1, 1, *MARKS, 9], [2, 2, "", 1, *[""] * 5, 9])
    )
    assert ["“平时” (J)" in notice.en for notice in result.notices] == [True]
    assert standings(final, grid(["id", "I", "平时"], [1, 7, 9], stem="b"))["001"] == (
        "final",
        36.5,
    )


def test_a_row_under_another_name_is_not_credited(final):
    names = ["Name 2", "Name 1", "3, NAME", "", "name5", "Somebody Else"]
    rows = [[n, name, *MARKS] for n, name in enumerate(names, 1)]
    answers = grid(["id", "name", "1a"], [7, "Name 8", "A"], stem="answers")
    marks = grid(["id", "name", *SECTIONS], *rows)
    assert standings(final, marks, answers) == dict.fromkeys(["003", "004", "005"], FULL)
    assert len(graded(final).gradebook.skipped) == 4


def test_an_unchanged_cell_does_not_undo_a_correction(final):
    rows = [[1, *MARKS], [2, *MARKS], [3, "缓考"]]
    graded(final, first := grid(HEAD, *rows))
    graded(final, second := grid(HEAD, [1, 8], [2, "absent"], [3, *MARKS], stem="later"))
    for files in ([first], [first, second], [first]):
        assert standings(final, *files) == {"001": ("final", 37.5), "003": FULL}
    rows[0][1] = 7
    for file in (grid(HEAD, *rows), second):
        assert standings(final, file)["001"] == ("final", 36.5)


def test_nor_does_it_after_its_file_is_renamed(final):
    graded(final, first := grid(HEAD, [1, *MARKS], [2, *MARKS]))
    graded(final, grid(HEAD, [1, 8], stem="later"))
    renamed = first.rename(first.with_stem("marks, old"))
    assert standings(final, renamed) == {"001": ("final", 37.5), "002": FULL}


def test_nor_does_a_copy_of_its_file_that_was_added_to(final):
    graded(final, grid(HEAD, [1, *MARKS], [2, *MARKS]))
    graded(final, grid(HEAD, [1, 8], stem="later"))
    copy = grid(HEAD, [1, *MARKS], [2, 7, *MARKS[1:]], [3, *MARKS], stem="marks (2)")
    assert standings(final, copy) == {"001": ("final", 37.5), "002": ("final", 36.5), "003": FULL}


def test_a_new_file_that_is_no_copy_can_put_an_old_mark_back(final):
    graded(final, grid(HEAD, [1, *MARKS], [2, *MARKS]))
    graded(final, grid(HEAD, [1, 8], stem="later"))
    assert standings(final, grid(HEAD, [1, *MARKS], stem="appeal"))["001"] == FULL


@pytest.mark.parametrize("is_renamed", [False, True])
def test_a_mark_can_be_taken_back_in_a_copy(final, is_renamed):
    graded(final, first := grid(HEAD, [1, *MARKS], [2, *MARKS]))
    if is_renamed:
        first.unlink()
    graded(final, grid(HEAD, [1, *MARKS], [2, *MARKS], stem="copy"))
    emptied = grid(HEAD, [1, "", *MARKS[1:]], [2, *MARKS], stem="copy")
    assert standings(final, emptied)["001"] == ("provisional", 35.5 - MARKS[0])


def test_who_did_not_sit_and_why(final):
    rows = [[1, *MARKS], [2, "缺考"], [3, "缓考"], [4, "违纪"], [5, "Excused"], [6]]
    graded(final, grid(HEAD, *rows))
    notes = [row_of(f"00{n}")["note"] for n in range(2, 7)]
    assert notes == ["Absent.", "缓考.", "违纪.", "Excused.", "No marks yet."]
    assert "".join(f"<td>{n}</td>" for n in (8, 1, 1, 3, 3)) in report()
    assert "incomplete" in report()
    graded(final, grid(HEAD, *([n, "absent"] for n in (6, 7, 8)), stem="rest"))
    assert "incomplete" not in report()


def test_the_report_rounds_half_up(final):
    graded(final, grid(["id", "total"], [1, 29.5], [2, 29.75]))
    assert ("29.63" in report(), "29.62" in report()) == (True, False)
