"""Small files that stand for huge or misleading ones. benchmarks/limits.py tries every limit."""

import io
import struct
from pathlib import Path

import pytest
from PIL import Image

import examgen
from examgen.files.tables import read_tables
from examgen.questions.images import prepared_image
from tests.files.test_fuzzed_papers import picture

SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="0" height="0"/>'


def rows_of(text):
    (table,) = read_tables(text.encode(), lambda cells: cells.count("id"), "en")
    return [row.cells for row in table.rows]


def test_merged_cells_shift_no_others():
    head = "<table><tr><td>class<td>id<td>1<td>2"
    body = "<tr><td rowspan=2>A<td>7<td>3<td>4<tr><td>8<td>5<td>6<tr><td>B<td>9<td>1<td>2"
    assert rows_of(head + body) == [["A", "7", "3", "4"], ["", "8", "5", "6"], ["B", "9", "1", "2"]]
    excel = '<Row><Cell>id<Cell>1<Cell>2<Cell>3<Row><Cell>7<Cell ss:MergeAcross="1">3<Cell>4'
    assert rows_of(f"<?xml?><Table>{excel}") == [["7", "3", "", "4"]]


def test_empty_cells_on_the_right_cost_nothing():
    row = '<tr><td>1<td table:number-columns-repeated="16000">'
    assert rows_of("<table><tr><td>id" + row * 1000) == [["1"]] * 1000


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("id" + ",a" * 4999 + "\n1" * 500, "2500000 cells"),
        ("<table>" + "<tr><td colspan=4999><td>1" * 501, "2500000 cells"),
        ("<table><tr><td colspan=4999><td>1" * 501, "2500000 cells"),
        ("<table><![x[", "damaged"),
    ],
    ids=["wide", "spanning", "over all tables", "markup"],
)
def test_tables_refused(text, said):
    with pytest.raises(examgen.ExamgenError, match=said):
        rows_of(text)


def own(text):
    return f"[[problem]]\ntext = '{text}'\nanswer = true"


EXAMS = {
    "over 50 parts": "a." * 60 + "a = 1",
    "4300 digits": "total = " + "9" * 5000,
    "<= 10000": "minutes = 10001",
    "`text` is empty": own(" "),
    "no image": own(f"![]({'a' * 300})"),
    "nested over": own("$" + "\\sqrt{" * 400 + "x" + "}" * 400 + "$"),
    "60 deep": own("$" + "{x" * 6000 + "}" * 6000 + "$"),
    "cannot be printed": own("![](empty.svg)"),
}


@pytest.mark.parametrize("said", EXAMS)
def test_exams_refused(said):
    Path("empty.svg").write_text(SVG)
    Path("exam.toml").write_text(EXAMS[said])
    with pytest.raises(examgen.ExamgenError, match=said):
        examgen.generate(exam="exam.toml", copies=1, formats="pdf", out="out")
    assert not Path("out").exists()


def test_more_calculations_than_the_topic_has():
    Path("exam.toml").write_text('[[section]]\ntype = "calculation"\ntopics = "trees"\ncount = 3')
    assert len(examgen.generate(exam="exam.toml", copies=1, formats="html").record.model) == 3


def test_a_png_without_its_end():
    with pytest.raises(examgen.ExamgenError, match="damaged"):
        prepared_image(picture("PNG")[:-10])


def jpeg_claiming(width, height, **options):
    Image.new("L", (24, 16)).save(saved := io.BytesIO(), "JPEG", **options)
    return saved.getvalue().replace(b"\x08\0\x10\0\x18", struct.pack(">BHH", 8, height, width), 1)


def test_a_long_jpeg_is_shrunk_as_it_is_read():
    assert Image.open(io.BytesIO(prepared_image(jpeg_claiming(36_000, 2000)))).size == (1800, 100)


@pytest.mark.parametrize(("side", "progressive"), [(13_342, False), (20_000, False), (8001, True)])
def test_a_jpeg_past_its_limit(side, progressive):
    with pytest.raises(examgen.ExamgenError, match=r"64 million .* 178 million"):
        prepared_image(jpeg_claiming(side, side, progressive=progressive))
