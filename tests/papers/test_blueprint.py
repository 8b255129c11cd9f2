"""What exam.toml asks for is what the paper has."""

import re
from pathlib import Path
from random import Random

import pytest

import examgen
from examgen.questions.bank import open_bank
from examgen.sheets.papers import draw_papers
from examgen.sheets.plan import plan_sheet
from examgen.sheets.points import apportion
from tests.support import ITEMS, SAVERS, read_json

BANK = open_bank(ITEMS)
CHOICES = '[[section]]\ntype = "choice"\ncount = 8\ntopics = ["bayes", "linear"]\n'
RISK = """
[[problem]]
question = "bayes-risk"
given = { priors = [0.9, 0.1], likelihoods = [0.2, 0.4], loss = [[0, 6], [1, 0]] }
"""


def problem(question, *settings):
    return "\n".join(["[[problem]]", f'question = "{question}"', *settings, ""])


def contents(made):
    return [(p["question"], p["given"]) for p in made.problems]


def test_own_givens_parts_and_marks_reach_every_student(make):
    made = make(RISK + "parts = { action = 3, posteriors = 6, risks = 6 }", copies=2)
    assert (made.steps(), made.points()) == ([["posteriors", "risks", "action"]], [[6, 6, 3]])
    assert [sheet["key"] for sheet in made.sheets] == [
        {"1a": "[9/11, 2/11]", "1b": "[12/11, 9/11]", "1c": "2"}
    ] * 2


@pytest.mark.parametrize("seed", range(6))
def test_redrawing_or_deleting_one_problem_leaves_the_others(make, seed):
    names = ["fisher-direction", "bayes-concepts", "bayes-posterior", "bayes-concepts"]
    entries = [problem(name) for name in names] + ['[[problem]]\ntopic = "clustering"\n']
    before = contents(make(CHOICES.replace("bayes", "density") + "".join(entries), seed=seed))
    for place in range(len(entries)):
        edited = [entry + "redraw = 1\n" * (at == place) for at, entry in enumerate(entries)]
        after = contents(make(CHOICES.replace("bayes", "density") + "".join(edited), seed=seed))
        assert [at - 8 for at in range(len(before)) if before[at] != after[at]] == [place]
    shorter = contents(make(CHOICES.replace("bayes", "density") + "".join(entries[1:]), seed=seed))
    assert shorter == before[:8] + before[9:]


def test_leaving_out_an_item_replaces_only_that_one(make):
    before = make(CHOICES).items()
    after = make(CHOICES + f'without = ["{before[2][1]}"]').items()
    assert [at for at in range(8) if before[at] != after[at]] == [2]


def test_another_user_cannot_make_the_numbers_from_the_seed(make, monkeypatch, tmp_path):
    text = problem("fisher-direction")
    own = contents(make(text))
    assert contents(make(text)) == own
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path / "student")
    assert contents(make(text)) != own


@pytest.mark.parametrize("seed", range(4))
def test_versions_differ_in_items_and_numbers_but_not_in_topics_points_or_time(make, seed):
    sections = "".join(
        f'[[section]]\ntype = "{type}"\ncount = {n}\n'
        for type, n in [
            ("choice", 9),
            ("multiple", 3),
            ("true-false", 4),
            ("blank", 3),
            ("short-answer", 2),
            ("derivation", 1),
            ("calculation", 2),
        ]
    )
    made = make("total = 100\n" + sections, versions="A,B", seed=seed)
    a, b = (sheet["problems"] for sheet in made.sheets)
    assert len({*made.items(0), *made.items(1)}) == 2 * 22
    assert [p["question"] for p in a] == [p["question"] for p in b]
    assert all(p["given"] != q["given"] for p, q in zip(a, b, strict=True))
    assert made.points(0) == made.points(1)
    assert sum(map(sum, made.points())) == 100
    assert all(2 * points % 1 == 0 for own in made.points() for points in own)
    assert len({own[0] for own in made.points()[:9]}) == 1
    pages = [
        (made.folder / f"handout/{v}/sheet-{v}.html").read_text(encoding="utf-8") for v in "AB"
    ]
    assert len({re.search(r"About \d+ minutes", page)[0] for page in pages}) == 1
    assert made.repeated == []


def test_what_the_instructor_fixed_is_named_as_shared_unless_a_version_has_its_own(make):
    own = '[[problem]]\ntext = "Why?"\nanswer = "So."\n'
    assert make(RISK + own, versions="A,B").repeated == [1, 2]
    made = make(
        RISK + "versions.B.given = {}\n" + own + 'versions.b = { text = "How?", answer = "Thus." }',
        versions="A,B",
    )
    assert made.repeated == []
    assert "How?" in (made.folder / "handout/B/sheet-B.html").read_text(encoding="utf-8")


def test_a_resit_made_alone_is_the_b_of_both(make):
    text = CHOICES + problem("fisher-direction")
    a, b = (sheet["problems"] for sheet in make(text, versions="A,B").sheets)
    assert (make(text, versions="A").problems, make(text, versions="B").problems) == (a, b)


@pytest.mark.parametrize(("names", "seed"), [("V1,V2,V3,V4", 1), ("甲,乙,丙", 3)])
def test_a_version_made_alone_is_the_one_made_with_the_others(make, names, seed):
    # Some topics have only two derivations, and four items with several right options.
    text = "".join(
        f'[[section]]\ntype = "{type}"\ncount = {n}\n{more}\n'
        for type, n, more in [
            ("derivation", 4, ""),
            ("multiple", 5, "redraw = 1"),
            ("blank", 5, ""),
        ]
    )
    text += problem("bayes-concepts") + problem("bayes-posterior")
    together = make(text, versions=names, seed=seed)
    versions = range(len(together.sheets))
    items = [item for at in versions for item in together.items(at)]
    assert len(set(items)) == len(items) == 18 * len(versions)
    assert all(together.points(at) == together.points(0) for at in versions)
    for name, sheet in list(zip(names.split(","), together.sheets, strict=True))[::2]:
        assert make(text, versions=name, seed=seed).problems == sheet["problems"]


def test_what_the_file_fixes_for_a_later_version_is_kept_off_the_first(make):
    drawn = '[[section]]\ntype = "derivation"\ncount = 1\ntopics = ["bayes"]\n'
    spare, other = [i.id for i in BANK["bayes-derivations"].live][:2]
    for seed in range(2):
        ((_, usual),) = make(drawn, versions="A", seed=seed).items()
        own = spare if usual != spare else other
        text = drawn + problem(
            "bayes-derivations", f'items = ["{own}"]', f'versions.C.items = ["{usual}"]'
        )
        alone = make(text, versions="A", seed=seed)
        assert ("bayes-derivations", usual) not in alone.items()
    assert alone.problems == make(text, versions="A,B,C", seed=seed).problems


def test_a_name_that_tells_no_place_does_not_get_the_first_versions_items(make):
    a, resit = (set(make(CHOICES, versions=name).items()) for name in ("A", "resit"))
    assert len(a & resit) < 4
    both = make(CHOICES, versions="resit,A")
    assert (set(both.items(1)), a & set(both.items(0))) == (a, set())


def test_redrawing_one_problem_leaves_a_later_versions_others(make):
    entries = [problem("bayes-concepts"), problem("linear-terms"), problem("density-concepts")]
    before = contents(make("".join(entries), versions="C"))
    after = contents(make(entries[0] + "redraw = 1\n" + "".join(entries[1:]), versions="C"))
    assert [old != new for old, new in zip(before, after, strict=True)] == [True, False, False]


def test_reordering_sections_changes_no_item(make):
    types = ("choice", "multiple", "blank", "true-false", "short-answer")
    sections = [f'[[section]]\ntype = "{type}"\ncount = 4\n' for type in types]
    for seed in range(3):
        forth, back = (make("".join(order), seed=seed) for order in (sections, sections[::-1]))
        assert sorted(forth.items()) == sorted(back.items())


def test_a_total_leaves_written_marks_alone(make):
    own = '[[problem]]\ntext = "Why?"\nrubric = [{ text = "So", points = 5 }]\n'
    assert list(map(sum, make("total = 20\n" + own + problem("bayes-risk")).points())) == [5, 15]
    with pytest.raises(examgen.ExamgenError, match="add up to 5"):
        make("total = 20\n" + own)


def test_an_item_is_shared_even_if_it_has_another_number(make):
    section = '[[section]]\ntype = "short-answer"\ncount = 2\ntopics = ["toy"]'
    assert make(section, versions="A,B").repeated == [1, 2]


def test_a_late_student_gets_the_items_of_their_version(make):
    made = make(CHOICES, versions="A,B", roster=SAVERS["csv"]([["id"], ["1"], ["2"], ["3"]]))
    examgen.generate(
        add=True, roster=SAVERS["csv"]([["id"], ["4"]]), out=made.folder, question_dirs=ITEMS
    )
    sheets = read_json(made.folder / "key/record.json")["sheets"]
    assert sheets[3]["problems"] == sheets[1]["problems"] != sheets[0]["problems"]


def test_no_item_comes_twice_or_beside_one_that_gives_it_away():
    for seed in map(str, range(40)):
        plan = plan_sheet(BANK, ["toy-concepts", "toy-concepts"], seed, level=2)
        items = [part.step for problem in draw_papers(plan, seed)[0] for part in problem.parts]
        assert len(items) == len(set(items)) == 7
        assert not {"one-1", "one-2"} <= set(items)


def test_an_item_is_not_set_beside_a_calculation_or_text_that_gives_it_away(make):
    text = '[[problem]]\ntext = "Describe PCA."\nanswer = "."\n'
    text += '[[section]]\ntype = "blank"\ncount = 1\ntopics = ["toy"]\n'
    assert {make(text, seed=seed).items()[0][1] for seed in range(6)} == {"support"}
    pool, item, question = next(
        (pool.id, item.id, id)
        for pool in BANK
        if not pool.has_numbers
        for item in pool.live
        for id in item.clashes
        if id in BANK.ids
    )
    for seed in range(8):
        assert (pool, item) not in make(
            problem(pool, "level = 3") + problem(question), seed=seed
        ).items()


def test_a_topic_or_a_bare_sheet_has_no_part_for_a_person():
    for names in ([], ["toy"], ["bayes", "clustering"]):
        for seed in map(str, range(5)):
            (problems,) = draw_papers(plan_sheet(BANK, names, seed), seed)
            assert not any(
                part.kind.by_hand or part.kind.rubric for p in problems for part in p.parts
            )


def test_more_than_26_parts_are_all_printed_and_marked(make, cli):
    items = "".join(
        f'[[items]]\nid = "i{n}"\nen = "Claim {n}."\nanswer = true\n' for n in range(30)
    )
    Path("mine/long").mkdir(parents=True)
    Path("mine/long/items.toml").write_text('title = { en = "Long" }\n' + items)
    Path("exam.toml").write_text(problem("long", f"items = {[f'i{n}' for n in range(30)]}"))
    cli("generate", "--exam", "exam.toml", "--questions", "mine", "--out", "out")
    result = examgen.grade("out/key/answers.json", key="out", question_dirs="mine")
    assert [(p.label, p.step) for p in result.parts][25:] == [
        ("1z", "i25"),
        *((f"1a{c}", f"i{26 + n}") for n, c in enumerate("abcd")),
    ]
    assert (result.score, result.out_of) == (30, 30)


def test_marks_come_out_whole_or_half():
    rng = Random(0)
    for _ in range(300):
        weights = [rng.randint(1, 5) for _ in range(rng.randint(1, 9))]
        total = rng.randint(len(weights), 60) / 2
        shares = apportion(weights, total)
        assert sum(shares) == total
        assert all(share >= 0.5 and 2 * share % 1 == 0 for share in shares)
        assert all(
            s <= t + 1e-9
            for s, v in zip(shares, weights, strict=True)
            for t, w in zip(shares, weights, strict=True)
            if v < w
        )


def test_a_title_needs_no_exam_file(cli):
    cli("generate", "bayes-posterior", "--title", "Week <3>", "--format", "html", "--out", "out")
    assert "<h1>Week &lt;3&gt;</h1>" in Path("out/handout/sheet.html").read_text(encoding="utf-8")


def test_list_names_the_parts_and_items(cli):
    listed = cli("list", "bayes-risk", "toy-terms", "--questions", ITEMS).stdout
    assert re.search(r"bayes-risk +risks +vector +1,2,3", listed)
    assert re.search(r"toy-terms +pca +blank .* greatest variance", listed)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (
            RISK + 'parts = ["risk"]',
            "problem 1: bayes-risk has no part “risk”. Its parts are joints",
        ),
        (RISK + "parts = { risks = 6 }\npoints = 5", "add up to 6, but `points` is 5"),
        (RISK.replace("0.9, 0.1", "0.9, 0.3"), "problem 1: given: `priors` must be probabilities"),
        (RISK + "redraw = 1", "`redraw` has no use beside `given`"),
        (
            problem("bayes-posterior", "given = { priors = [0.5, 0.5], likelihoods = [0.2, 0.2] }"),
            "`decision` has no answer: two candidates tie",
        ),
        (
            problem("fisher-direction", 'parts = ["threshold"]'),
            "in terms of the student's own `w`",
        ),
        (problem("bayes-risk", "drawing = true"), "bayes-risk has no drawing"),
        (problem("bayes-risk", 'answer = "2"'), "`answer` has no use in a calculation"),
        (problem("toy-concepts", 'items = ["one-1", "one-2"]'), "one gives the other away"),
        (CHOICES.replace("8", "80"), "section 1: there are too few items"),
        (CHOICES.replace("choice", "choise"), "Did you mean choice?"),
        (
            '[[section]]\ntype = "calculation"\n' + RISK,
            "write its problems under [[section.problem]]",
        ),
        (
            CHOICES + RISK.replace("problem", "section.problem"),
            "section 1: problem 1: bayes-risk is not of the type choice",
        ),
        ('[[problem]]\ntext = "Why?"', "give its `answer`, or a `rubric`"),
        ('[[problem]]\ntext = "Find $\\theta$."\nanswer = "0"', "Write it inside 'single quotes'"),
        ("[[problem]]\ntext = 'Find $\\frak{$.'\nanswer = '0'", "problem 1: text: the formula"),
        (
            '[[problem]]\ntext = "![](none.png)"\nanswer = "0"',
            "problem 1: there is no image “none.png”",
        ),
        ('[[problem]]\ntext = "![](exam.toml)"\nanswer = "0"', "not a PNG, JPEG or SVG"),
        (
            '[[problem]]\ntext = "Pick"\noptions = ["a", "b"]\nanswer = "C"',
            "`answer`: This names none",
        ),
    ],
)
def test_a_faulty_exam_is_refused_with_its_place(make, text, said):
    with pytest.raises(examgen.ExamgenError, match=re.escape(said)):
        make(text)
    assert not Path("out0").exists()
