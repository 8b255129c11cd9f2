from pathlib import Path

import pytest
from pypdf import PdfReader

import examgen
from examgen.answers.kinds import Matrix
from examgen.sheets.points import apportion
from tests.support import CORE, SAVERS, SECRET_SEED, read_json

EXAM = """
title = "Final: #1 <b>$x$ \\"quoted\\" 🦩"
minutes = 120
total = 100
carry = 0.5

[[problem]]
question = "bayes-risk"
level = 2
points = 15

[[problem]]
Topic = "clustering"

[[problem]]
question = "linear-concepts"
points = 6
"""


def contents(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def test_everyone_gets_the_same_work_with_different_numbers(cli):
    cli(
        "generate",
        *CORE,
        "bayes-concepts",
        "--copies",
        25,
        "--seed",
        SECRET_SEED,
        "--format",
        "html",
        "--out",
        "out",
    )
    sheets = read_json("out/key/record.json")["sheets"]
    for place in range(6):
        problems = [sheet["problems"][place] for sheet in sheets]
        assert all(p["parts"] == problems[0]["parts"] for p in problems)
        assert len({str(p["given"]) for p in problems}) == 25 or place == 5
    assert len({len(Matrix().read(sheet["key"]["3c"])) for sheet in sheets}) == 1
    assert len({len(sheet["problems"][3]["given"]["truth"]) for sheet in sheets}) == 1


def test_a_handout_that_counts_holds_no_problems_and_no_seed(cli):
    shown = cli("generate", *CORE, "--copies", 2, "--out", "out").output
    seed = read_json("out/key/record.json")["seed"]
    assert len(seed) == 32
    assert seed not in shown
    assert sorted(p.name for p in Path("out/handout/001").iterdir()) == [
        "answers.json",
        "sheet-001.html",
        "sheet-001.pdf",
    ]
    assert not [
        path
        for path, data in contents("out/handout").items()
        if seed.encode() in data or b'"given"' in data
    ]
    assert "--key" in cli("grade", "out/key/001/answers.json", status=1).stderr
    assert "(100%)" in cli("grade", "out/key/001/answers.json", "--key", "out/key").stdout


def test_a_late_student_changes_no_existing_sheet(cli):
    students = [["id", "name"], ["1", "A"], ["2", "B"]]
    cli("generate", *CORE, "--roster", SAVERS["csv"](students), "--out", "out")
    before, record = contents("out"), read_json("out/key/record.json")
    cli("generate", "--add", "--roster", SAVERS["csv"]([*students, ["0", "C"]]), "--out", "out")
    after, grown = contents("out"), read_json("out/key/record.json")
    assert [path.name for path in before if after[path] != before[path]] == ["record.json"]
    assert grown["sheets"][:2] == record["sheets"]
    assert list(grown["sheets"][2]["key"]) == list(record["sheets"][0]["key"])
    assert Path("out/handout/0/sheet-0.pdf").exists()


def test_a_paper_final(cli):
    Path("exam.toml").write_text(EXAM, encoding="utf-8-sig")
    cli(
        "generate",
        "--exam",
        "exam.toml",
        "--versions",
        "A,B",
        "--copies",
        3,
        "--seed",
        SECRET_SEED,
        "--out",
        "out",
    )
    sheets = read_json("out/key/record.json")["sheets"]
    assert [sheet["version"] for sheet in sheets] == ["A", "B", "A"]
    assert sheets[0]["problems"] == sheets[2]["problems"] != sheets[1]["problems"]
    assert sum(
        part["points"] for p in sheets[0]["problems"] for part in p["parts"].values()
    ) == pytest.approx(100)
    pages = [page.extract_text() for page in PdfReader("out/handout/all-papers.pdf").pages]
    starts = [number for number, text in enumerate(pages) if "Page 1 of" in text]
    assert [start % 2 for start in starts] == [0, 0, 0]
    assert 'Final: #1 <b>$x$ "quoted"' in pages[0]
    assert all("Version B" in text for text in pages[starts[1] : starts[2]] if text.strip())
    scheme = " ".join(page.extract_text() for page in PdfReader("out/key/001/key-001.pdf").pages)
    assert all(
        words in scheme
        for words in ("Accept", "Common wrong value", "Follows from 1a", "earns 50%")
    )


def test_odd_names_stay_text_and_inside_the_folder(cli):
    students = [
        ["../../x", "#panic() $ *b* 🦩𠮷"],
        ["a/b", '=1+1 "q" <script>'],
        ["a_b", "\\"],
        ["CON", "@x"],
        ["..", "x"],
    ]
    cli(
        "generate",
        "bayes-posterior",
        "--roster",
        SAVERS["csv"]([["id", "name"], *students]),
        "--merge",
        "--out",
        "deep/out",
    )
    assert sorted(path.name for path in Path().iterdir()) == ["deep", "table.csv"]
    papers = list(Path("deep/out/handout").glob("*/*.pdf"))
    assert len(papers) == 5
    assert len(PdfReader("deep/out/handout/all-papers.pdf").pages) == 2 * 5
    assert any("#panic() $ *b*" in PdfReader(paper).pages[0].extract_text() for paper in papers)
    assert not any(b'"q" <script>' in page.read_bytes() for page in Path("deep").rglob("*.html"))


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (("level", "levle"), "problem 1: “levle” is repeated or is not a setting"),
        (
            ("bayes-risk", "bayes-rsk"),
            "problem 1: There is no question “bayes-rsk”. Did you mean bayes-risk?",
        ),
        (("clustering", "clusters"), "problem 2: there is no topic"),
        (('"bayes-risk"', "“bayes-risk”"), "line 8"),
        (("carry = 0.5", "carry = 5"), "carry"),
    ],
)
def test_a_faulty_exam_is_refused(cli, change, said):
    Path("exam.toml").write_text(EXAM.replace(*change), encoding="utf-8")
    assert said in cli("generate", "--exam", "exam.toml", status=1).stderr


@pytest.mark.parametrize("total", [1, 7.5, 15, 100])
def test_points_are_shared_out_in_full_and_in_proportion(total):
    weights = [2, 1, 2, 1, 1, 3]
    shares = apportion(weights, total)
    assert sum(shares) == pytest.approx(total)
    assert shares == pytest.approx(
        [weight * total / 10 for weight in weights], rel=0.2, abs=0.25 * (total > 3)
    )


def test_an_interrupted_run_leaves_nothing_and_harms_no_record():
    def interrupt(done, total):
        if done == 2:
            raise KeyboardInterrupt

    options = {"copies": 6, "formats": "html", "out": "out"}
    with pytest.raises(KeyboardInterrupt):
        examgen.generate(CORE, progress=interrupt, workers=2, **options)
    assert list(Path().iterdir()) == []
    examgen.generate(CORE, **options)
    before = contents("out")
    with pytest.raises(KeyboardInterrupt):
        examgen.generate(add=True, progress=interrupt, **options)
    assert contents("out") == before
