"""What the pages of an exam show, in each format."""

import html
import re
import zipfile
from pathlib import Path

import pytest
from PIL import Image
from pypdf import PdfReader

import examgen
from tests.support import SAVERS, SECRET_SEED, TESTS

FORMATS = "pdf,html,docx"
WRITTEN = """
[[section]]
type = "short-answer"
items = ["toy-short-answers/overfitting"]
[[section]]
type = "derivation"
items = ["toy-derivations/exponential"]
[[section]]
type = "blank"
items = ["toy-terms/pca"]
[[section]]
type = "calculation"
[[section.problem]]
text = "Explain."
answer = "MODEL"
rubric = [{ text = "RUBRIC", points = 4 }]
[[section.problem]]
question = "fisher-direction"
"""
FORMAL = 'layout = "formal"\n'


def text_of(file):
    if file.suffix == ".pdf":
        return "\n".join(page.extract_text() for page in PdfReader(file).pages)
    if file.suffix != ".docx":
        return file.read_text(encoding="utf-8")
    with zipfile.ZipFile(file) as archive:
        xml = "".join(archive.read(n).decode() for n in archive.namelist() if n.endswith(".xml"))
    return html.unescape(re.sub("<[^>]*>", "", xml))


def texts(folder, pattern="*.*"):
    return {file.name: text_of(file) for file in Path(folder).rglob(pattern)}


def squeezed(text):
    return "".join(text.split())


@pytest.mark.parametrize("layout", ["", FORMAL, FORMAL + "booklet = true\n"])
def test_no_handout_has_a_model_answer_a_rubric_or_a_line_of_a_proof(make, layout):
    folder = make(layout + WRITTEN, FORMATS).folder
    secrets = ("MODEL", "RUBRIC", "LINE:", "principalcomponent")
    handouts = texts(folder / "handout")
    assert len(handouts) == 4 + 2 * ("booklet" in layout)
    assert [
        name for name, text in handouts.items() if any(s in squeezed(text) for s in secrets)
    ] == []
    keys = texts(folder / "key", "key.*")
    assert [all(s in squeezed(text) for s in secrets) for text in keys.values()] == [True] * 3


def test_the_file_to_print_has_each_paper_and_booklet_on_leaves_of_its_own(make):
    handout = (
        make(FORMAL + "booklet = true\n" + WRITTEN, "pdf", SECRET_SEED, versions="A,B").folder
        / "handout"
    )
    expected = []
    for name in ("A/sheet-A", "A/booklet-A", "B/sheet-B", "B/booklet-B"):
        pages = [page.extract_text() for page in PdfReader(handout / f"{name}.pdf").pages]
        expected += map(squeezed, pages + [""] * (len(pages) % 2))
    joined = PdfReader(handout / "all-papers.pdf").pages
    assert [squeezed(page.extract_text()) for page in joined] == expected
    assert "" in expected


def test_a_chinese_formal_paper_has_what_a_registrar_expects(make):
    header = '[header]\nschool = "某某大学"\nterm = "第一学期"\nconditions = "闭卷"\n'
    choice = '[[section]]\ntype = "choice"\ncount = 2\n'
    roster = SAVERS["csv"]([["学号", "姓名"], ["2023001", "张玥"]])
    folder = make(
        FORMAL + header + choice + WRITTEN, FORMATS, lang="zh", versions="A", roster=roster
    ).folder
    for name, text in texts(folder / "handout", "sheet*.[pd]*").items():
        said = squeezed(text)
        for words in (
            "某某大学第一学期",
            "A卷",
            "闭卷",
            "题号",
            "分值",
            "评卷人",
            "一、单项选择题",
            "五、计算题",
            "（1）",
            "（）",
            "张玥",
        ):
            assert words in said, (name, words)
        assert re.search(r"密\W*封\W*线", said), name
        assert not re.search("Fisher线性判别|概念题|加括号|选项字母", said)
        assert said.count("2023001") == said.count("张玥"), "the id must stand only under the seal"
    page = PdfReader(next(folder.glob("handout/*/*.pdf"))).pages[0]
    assert any(
        "NotoSerifSC" in font["/BaseFont"]
        for font in (f.get_object() for f in page["/Resources"]["/Font"].values())
    )


@pytest.mark.parametrize(("setting", "ratio"), [("", 1.8), ("space = 25\n", 1)])
def test_working_space_goes_with_the_points_unless_it_is_given(make, setting, ratio):
    entries = "".join(
        f'[[problem]]\ntext = "Task{n}"\nanswer = "."\npoints = {p}\n{setting}'
        for n, p in enumerate([6, 12, 82])
    )
    folder = make(FORMAL + "minutes = 100\n" + entries, "pdf").folder
    heights = []
    PdfReader(folder / "handout/sheet.pdf").pages[1].extract_text(
        visitor_text=lambda text, cm, tm, *_: "Task" in text and heights.append(cm[5] + tm[5])
    )
    small, large = abs(heights[0] - heights[1]), abs(heights[1] - heights[2])
    assert large / small == pytest.approx(ratio, rel=0.12)


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_the_example_finals_are_short_and_their_schemes_open_with_the_answers(lang):
    text = (TESTS.parent / f"examples/final-{lang}.toml").read_text(encoding="utf-8")
    Path("exam.toml").write_text(
        re.sub("(?m)^booklet.*", "", text).replace("[header]", "booklet = true\n[header]"),
        encoding="utf-8",
    )
    folder = examgen.generate(
        exam="exam.toml", lang=lang, formats="pdf", seed="0123456789abcdef" * 2
    ).folder
    paper, key = PdfReader(folder / "handout/sheet.pdf"), PdfReader(folder / "key/key.pdf")
    assert 2 <= len(paper.pages) <= 4
    assert len(key.pages) <= 7
    assert {"en": "Answers", "zh": "答案一览"}[lang] in key.pages[0].extract_text()[:200]


@pytest.mark.parametrize(
    ("lang", "label", "first_section"),
    [("en", "2b", "I.Multiplechoice"), ("zh", "2b（2）", "一、单项选择题")],
)
def test_a_scheme_has_every_section_and_the_labels_of_the_grid(make, lang, label, first_section):
    choice = '[[section]]\ntype = "choice"\ncount = 1\n'
    calculation = '[[section]]\n[[section.problem]]\nquestion = "fisher-direction"\n'
    folder = make(FORMAL + choice + calculation, "pdf,docx", SECRET_SEED, lang=lang).folder
    schemes = [squeezed(text) for text in texts(folder / "key", "key.*").values()]
    assert [said.count(label) for said in schemes] == [2, 2], "in the table, and at its working"
    assert [first_section in said for said in schemes] == [True, True]


def test_a_scheme_shows_a_vector_of_one_entry_as_a_number(make):
    exam = '[[problem]]\nquestion = "backprop"\nlevel = 1\nparts = ["hidden", "output"]'
    said = squeezed(text_of(make(exam, "pdf", SECRET_SEED).folder / "key/key.pdf"))
    assert re.match(r"[\d.]+Accept[\d.]+to[\d.]+Follows", said.rpartition("Answer")[2])
    assert "value(" not in said.rpartition("Answer")[2]


def test_a_scheme_gives_no_range_beside_a_whole_answer(make):
    given = "given = { class1 = [[1, 2], [3, 2], [2, 5]], class2 = [[5, 0], [7, 1], [6, 3]] }"
    folder = make(
        f'[[problem]]\nquestion = "fisher-direction"\n{given}\nparts = ["m1", "m2"]', "pdf"
    ).folder
    whole, fractional = text_of(folder / "key/key.pdf").split("Fisher")[1].split("1b")
    assert ("Accept" in whole, "Accept" in fractional) == (False, True)


@pytest.mark.parametrize("layout", ["", FORMAL])
def test_an_instructors_text_stays_text(make, layout):
    odd = '#panic("x")<script>a</script>{{7*7}}]@ref&amp;</w:t>//c'
    text = f"title = '{odd}'\n{layout}[header]\nschool = '{odd}'\nfields = ['{odd}']\ninstructions = '{odd}'\n"
    text += f"[[section]]\ntitle = '{odd}'\n[[section.problem]]\n"
    text += f"text = '{odd}'\nanswer = '{odd}'\nrubric = [{{ text = '{odd}', points = 1 }}]\n"
    for name, said in texts(make(text, FORMATS).folder, "[sk][he]*.*").items():
        assert squeezed(html.unescape(said) if name.endswith("html") else said).count(odd) >= 4, (
            name
        )
        assert not name.endswith("html") or "<script>a" not in said


def test_images_reach_every_format_and_outlive_their_files(make):
    Path("figs").mkdir()
    Image.new("RGB", (60, 40), "red").save("figs/图 1.png")
    photo, exif = Image.new("RGB", (80, 20), "blue"), Image.Exif()
    exif[0x0112] = 6  # taken on its side
    photo.save("photo.jpg", exif=exif)
    folder = make(
        '[[problem]]\ntext = \'See ![a "plot"](figs/图 1.png){width=30mm} and say.\'\nanswer = "![](photo.jpg)"',
        FORMATS,
    ).folder
    Path("photo.jpg").unlink()
    again = examgen.key(folder, formats=FORMATS)
    for pdf, sizes in ((folder / "handout/sheet.pdf", [(60, 40)]), (again / "key.pdf", [(20, 80)])):
        assert [image.image.size for page in PdfReader(pdf).pages for image in page.images] == sizes
    page = text_of(folder / "handout/sheet.html")
    assert re.search(r'src="data:image/png[^"]*" width="128" alt="a &#34;plot&#34;"', page)
    assert "image/jpeg" not in page
    assert "word/media/image1.png" in zipfile.ZipFile(folder / "handout/sheet.docx").namelist()


def test_a_drawing_is_asked_on_request_and_its_figure_is_only_in_the_key(make):
    entry = '[[problem]]\nquestion = "hierarchical"\n'
    plain, drawn = make(entry), make(entry + "drawing = true")
    assert drawn.steps() == [[*plain.steps()[0], "dendrogram"]]
    assert "<img" not in text_of(drawn.folder / "handout/sheet.html")
    assert text_of(drawn.folder / "key/key.html").count("<img") == 1
    assert (
        examgen.grade(drawn.folder / "key/answers.json", key=drawn.folder).parts[-1].status
        == "pending"
    )


def test_text_as_lecturers_type_it(make):
    text = "求**查准率（P）**与 2*3*4，\\(x_1\\)\n（1）甲\n（2）乙"
    choice = '[[problem]]\ntext = "属于聚类的是（　）"\noptions = ["甲", "乙"]\nanswer = "A"\n'
    folder = make(
        f"{FORMAL}{choice}[[problem]]\ntext = '''{text}'''\nanswer = '.'", "html,pdf", lang="zh"
    ).folder
    page = text_of(folder / "handout/sheet.html")
    assert "<strong>查准率（P）</strong>与 2*3*4，<math" in page
    assert "<p>（1）甲</p><p>（2）乙</p>" in page
    assert squeezed(text_of(folder / "handout/sheet.pdf")).count("（）") == 1


def test_of_several_drawings_one_that_applies_is_asked(make):
    made = [
        make(f'[[problem]]\nquestion = "gaussian-linear"\nlevel = {n}\ndrawing = true')
        for n in (1, 2)
    ]
    assert [own.steps()[0].count("posterior_curves") for own in made] == [0, 0]
    assert [own.steps()[0][-1] for own in made] == ["regions", "regions"]
