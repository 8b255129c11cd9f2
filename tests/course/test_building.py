"""Rosters, assignments, downloads and the term's gradebook, from the staff's pages."""

import csv
import html
import io
import re
import zipfile
from datetime import UTC, datetime
from pathlib import Path

import docx
import pypdf
import pytest

import examgen
from tests.course.campus import DAY, local, slips_in, text_of, upload
from tests.support import SAVERS, TESTS, read_csv

FIGURE = TESTS / "formats/3/exam/figure.png"


def load_roster(campus, file, **form):
    page = campus.teacher.post(
        "/teach/people/roster", 200, roster=upload(file.read_bytes(), file.name)
    )
    listed = html.unescape(re.search(r'name="listed" value="(.*?)"', page.text)[1])
    campus.teacher.post("/teach/people/roster/apply", listed=listed, **form)
    return text_of(page.text)


def students(campus):
    with campus.site.reading() as desk:
        return [student.full_name for student in desk.ledger.students()]


def term(campus):
    text = campus.teacher.get("/teach/gradebook/csv").data.decode("utf-8-sig")
    return {row["student"]: row for row in csv.DictReader(io.StringIO(text))}


@pytest.mark.parametrize("saver", SAVERS)
def test_a_roster_updates_the_class_and_keeps_codes(campus, saver):
    campus.teacher.get("/teach?lang=zh")
    rows = [["模式识别名单"], ["学号", "姓名"], ["123", "安娜"], ["00125", "李雷"], ["合计：2人"]]
    page = load_roster(campus, SAVERS[saver](rows))
    assert "合计" in page and "00124 张玥" in page
    assert students(campus) == ["00123 安娜", "00124 张玥", "00125 李雷"]
    assert campus.ann.get("/assignments").status_code == 200
    slips = campus.teacher.post("/teach/people/slips", **{"for": "new"}).location
    assert list(slips_in(campus.teacher.get(slips).text)) == ["00125"]


def test_someone_who_leaves_keeps_their_marks_and_can_come_back(campus):
    campus.bo.start(id := campus.assign("knn-vote")).hand_in(campus.bo.key)
    campus.release(id)
    load_roster(campus, SAVERS["csv"]([["id"], ["00125"]]), drop="on")
    assert (students(campus), list(term(campus))) == (["00125"], ["00125", "00124"])
    load_roster(campus, SAVERS["csv"]([["id"], ["00124"]]))
    assert campus.bo.sign_in(campus.codes["00124"]) == 303


def test_a_roster_cannot_take_over_a_staff_id(campus):
    roster = upload("id,name\nTeacher,Eve\n", "r.csv")
    assert "already" in campus.teacher.refusal("/teach/people/roster", roster=roster)
    assert "“Id column”" in campus.teacher.refusal(
        "/teach/people/roster", roster=upload("a,b", "r.csv")
    )


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"due": "2020-01-01T00:00"}, "open before"),
        ({"opens": "soon"}, "needs a date"),
        ({"attempts": "0"}, "from 1 to 20"),
        ({"late_percent": "nan"}, "from 0 to 100"),
        ({"late_percent": "10"}, "how many days"),
        ({"title": " "}, "title"),
        ({"question": "nonesuch"}, "no question"),
        ({"question": []}, "Tick at least"),
    ],
)
def test_a_faulty_form_says_why_and_keeps_what_was_typed(campus, change, said):
    form = campus.terms(late_days="00", question="knn-vote") | change
    page = campus.teacher.post("/teach/new", 400, **form).text
    assert said in text_of(page) and 'value="00"' in page


def test_times_are_in_the_courses_zone(campus):
    campus.teacher.post("/teach/settings", zone="America/New_York")
    id = campus.assign(opens="2027-03-13T09:00", due="2027-03-15T09:00")
    with campus.site.reading() as desk:
        terms = desk.assignment(id).terms
    assert [datetime.fromtimestamp(at, UTC).hour for at in (terms.opens, terms.due)] == [14, 13]
    assert "Mon 15 Mar, 09:00" in campus.ann.page("/assignments")
    skipped = campus.form | {"due": "2027-03-14T02:30"}
    assert "clocks skip" in campus.teacher.refusal(f"/teach/assignment/{id}/terms", **skipped)


def test_an_exams_images_come_only_from_the_upload(campus):
    def exam(image):
        return upload(f"[[problem]]\ntext = 'See ![]({image})'\nanswer = true", "exam.toml")

    assert "not uploaded" in campus.teacher.refusal(
        "/teach/new", **campus.terms(), exam=exam(FIGURE)
    )
    files = [exam("img/Figure.PNG"), upload(FIGURE.read_bytes(), "figure.png")]
    here = campus.teacher.post("/teach/new", **campus.terms(), exam=files).location
    assert "data:image/png" in campus.teacher.get(f"{here}/key").text


def test_a_label_cannot_name_a_file_as_an_image():
    given = {"truth": [f"![]({FIGURE})", "b", "b"], "predicted": ["b", "b", "b"]}
    with pytest.raises(examgen.ExamgenError, match="cannot hold"):
        examgen.solve("confusion-multiclass", given)


def test_questions_change_only_until_someone_begins(campus):
    id = campus.assign("knn-vote")
    here, other = f"/teach/assignment/{id}", campus.form | {"question": "fisher-direction"}
    assert "published" in campus.teacher.refusal(f"{here}/questions", **other)
    for action, form in [("withdraw", {}), ("questions", other), ("publish", {})]:
        campus.act(id, action, **form)
    assert campus.ann.start(id).sheet.problems[0].question.id == "fisher-direction"
    for action, form in [
        ("withdraw", {}),
        ("delete", {}),
        ("terms", other | {"mode": "quiz", "confirmed": 1}),
    ]:
        assert "have begun" in campus.teacher.refusal(f"{here}/{action}", **form)


def test_downloads_hold_the_numbers_that_students_see(campus):
    ann = campus.ann.start(id := campus.assign("bayes-posterior"))
    here = f"/teach/assignment/{id}"
    pages = pypdf.PdfReader(io.BytesIO(campus.teacher.get(f"{here}/papers.pdf").data)).pages
    assert ann.sheet.id in pages[0].extract_text() and "张玥" in pages[-2].extract_text()
    keys = zipfile.ZipFile(io.BytesIO(campus.teacher.get(f"{here}/keys.docx").data))
    assert keys.namelist() == ["key-00123.docx", "key-00124.docx"]
    sample = docx.Document(io.BytesIO(campus.teacher.get(f"{here}/paper.docx").data))
    assert any("Week 1" in paragraph.text for paragraph in sample.paragraphs)


@pytest.mark.parametrize("saver", SAVERS)
def test_the_terms_gradebook_has_paper_results_in_it(campus, saver):
    ann = campus.ann.start(id := campus.assign("knn-vote"))
    ann.hand_in(ann.key)
    campus.release(id)
    campus.assign("knn-vote", title="Still open")
    rows = [
        ["Midterm"],
        ["ID", "Name", "Q1", "Total"],
        ["123", "", "9", "40,5"],
        ["124", "", "", "absent"],
        ["9", "", "", "1"],
    ]
    file = SAVERS[saver](rows)
    campus.teacher.post(
        "/teach/gradebook/paper", marks=upload(file.read_bytes(), file.name), title="Mid", out_of=50
    )
    assert "left out (1): 9" in campus.teacher.page("/teach/gradebook")
    row = term(campus)["00123"]
    assert (row["Mid"], float(row["total"]), "Still open" in row) == (
        "40.5",
        40.5 + ann.row.total,
        False,
    )
    weights = {f"weight-{id}": 1, f"weight-{id + 2}": "3%"}
    campus.teacher.post("/teach/gradebook", column=[id, id + 2], **weights)
    assert [row["total"] for row in term(campus).values()] == ["85.75", ""]


def test_paper_results_are_corrected_under_their_title_and_logged(campus):
    def enter(text, status=303, **form):
        form = {"title": "Mid", "out_of": 50} | form
        return campus.teacher.post(
            "/teach/gradebook/paper", status, marks=upload(text, "m.csv"), **form
        ).text

    enter("id,score\n00123,30\n00124,缺考\n")
    assert term(campus)["00124"]["note"] == "Mid: Absent."
    enter("id,score\n00124,20\n")
    assert "from 0 to 50" in enter("id,score\n00123,31\n00124,51\n", 400)
    assert "00123 is Ann" in enter("id,name,score\n00123,张玥,3\n", 400)
    assert "which column" in enter("id,Q1,Q2\n00123,1,2\n", 400)
    assert "out of 50" in enter("id,score\n00124,20\n", 400, out_of=100)
    assert [row["Mid"] for row in term(campus).values()] == ["30", "20"]
    assert campus.log()[-1] == ("teacher", "00124", "Total on paper: 缺考 → 20.")


def test_a_graded_folder_joins_a_course_by_upload_or_by_the_command(campus, cli):
    ann = campus.ann.start(campus.assign("knn-vote", due=local(campus.now + 60)))
    ann.hand_in(ann.key)
    campus.release(ann.assignment)
    with campus.site.writing() as desk:  # the command goes by the real clock
        desk.connection.execute("UPDATE assignments SET terms = json_set(terms, '$.opens', 0)")
    cli(
        "generate",
        "knn-vote",
        "--roster",
        SAVERS["csv"]([["id"], ["00123"]]),
        "--format=html",
        "--out=w",
    )
    cli("grade", "w/key/00123/answers.json", "--key=w", "--out=paper")
    cli("gradebook", "course", "paper", "--out=term.csv", "--weights=1,3")
    row = read_csv("term.csv")[0]
    assert (float(row["Week 1"]), row["total"]) == (ann.row.total, "100")
    campus.wait(DAY)
    book = upload(Path("paper/gradebook.xlsx").read_bytes(), "gradebook.xlsx")
    campus.teacher.post("/teach/gradebook/paper", marks=book, title="paper")
    assert term(campus)["00123"]["paper"] == read_csv("term.csv")[0]["paper"]
    assert "served course" in cli("grade", "--key=w", "--out=course", status=1).stderr


def test_assignments_share_no_item_while_there_are_others(campus):
    def items(id):
        campus.teacher.assignment = id
        return {part.step for part in campus.teacher.sheet.parts}

    size, seen = len(campus.site.bank["bayes-short-answers"].live), set()
    for week in range(size + 1):
        id = campus.draft("bayes-short-answers", title=f"Week {week}", level=1, total=10)
        is_repeat = "also has the items" in campus.teacher.page(f"/teach/assignment/{id}")
        assert is_repeat == bool(items(id) & seen) == (week == size)
        assert campus.teacher.sheet.points == 10
        seen |= items(id)


def test_an_excused_student_is_marked_on_the_rest_and_a_deferred_one_waits(campus):
    campus.enrol("00125")
    for title, marks in [("A", (30, 30, 30)), ("B", ("excused", "缓考", "absent"))]:
        text = "id,score\n00123,{}\n00124,{}\n00125,{}\n".format(*marks)
        campus.teacher.post(
            "/teach/gradebook/paper", marks=upload(text, "m.csv"), title=title, out_of=50
        )
    totals = [(row["status"], row["total"]) for row in term(campus).values()]
    assert totals == [("final", "60"), ("provisional", "30"), ("final", "30")]
