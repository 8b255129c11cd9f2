import base64
import html
import json
import re
from io import BytesIO
from itertools import combinations, permutations
from pathlib import Path

import pytest
from PIL import Image

import examgen
from examgen.questions.bank import open_bank
from examgen.questions.pools import Pool
from tests.export.cloze_reader import read_gaps, read_quiz, score, seen

TOYS = Path(__file__).parents[1] / "cases/items"
BANK = open_bank()


def exported(name, folder=TOYS, **options):
    options = {"copies": 1, "seed": 1, "lang": "en"} | options
    made = examgen.export_moodle(name, out="bank.xml", question_dirs=folder, **options)
    assert made.left_out == []
    return [question for own in read_quiz("bank.xml").values() for question in own]


def toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {toml(inner)}" for key, inner in value.items()) + "}"
    return f"[{', '.join(map(toml, value))}]" if isinstance(value, list) else json.dumps(value)


def own_pool(*items, **options):
    Path("mine/quiz").mkdir(parents=True, exist_ok=True)
    listed = [{"id": f"i{n}", "en": "Say."} | item for n, item in enumerate(items)]
    Path("mine/quiz/items.toml").write_text(f"title = {{en = 'Quiz'}}\nitems = {toml(listed)}")
    return exported("quiz", "mine", **options)


def text_of(question):
    return question.findtext("questiontext/text")


def gaps_of(*questions):
    return [gap for question in questions for gap in read_gaps(text_of(question))[0]]


@pytest.mark.parametrize("id", [id for id in BANK.ids if isinstance(BANK[id], Pool)])
@pytest.mark.parametrize("lang", ["en", "zh"])
def test_the_banks_pools_are_read_back_with_their_keys(id, lang):
    questions = exported(id, (), lang=lang)
    gaps = gaps_of(*questions)
    assert all(gap.share(gap.key) == 1 for gap in gaps)
    assert not any("$" in text_of(question) for question in questions)
    terms = [gap for gap in gaps if gap.type == "SHORTANSWER"]
    keys = [a.answer for gap in gaps for a in gap.alternatives if a.percent == 100]
    for question in questions:
        own, around = read_gaps(text_of(question))
        for gap, before in zip(own, around.split("[gap]"), strict=False):
            if gap.type == "MULTICHOICE":
                listed = dict(re.findall(r"(?:<p>|<br>)([A-H])\. (.*?)(?=<br>|</p>)", before))
                keys += [listed.get(letter, "") for letter in gap.alternatives[gap.key].answer]
    for item in BANK[id].live:
        if item.accept:
            assert any(
                all(map(gap.share, item.accept)) and not any(map(gap.share, item.reject))
                for gap in terms
            )
        for right in [option.text[lang] for option in item.options if option.correct]:
            words = re.findall(r"[^\W_]+", re.sub(r"\$.*?\$", " ", right))
            assert any(all(word in key for word in words) for key in keys)


def test_a_multiple_item_is_all_or_nothing():
    (question,) = [q for q in exported("toy-concepts") if ":MULTICHOICE:" in text_of(q)][:1]
    gaps, around = read_gaps(text_of(question))
    gap = next(gap for gap in gaps if gap.type == "MULTICHOICE")
    listed = around.partition("All the right options")[0]
    option = dict(re.findall(r"([A-D])\. Option (\d)", listed))
    groups = ["".join(group) for size in (2, 3, 4) for group in combinations("ABCD", size)]
    assert [a.answer for a in gap.alternatives] == groups
    for at, group in enumerate(groups):
        chosen = [option[letter] for letter in group]
        assert gap.share(at) == (sorted(chosen) == ["1", "2"])
        if wrong := [number for number in chosen if number not in "12"]:
            assert gap.respond(at).feedback.endswith(f"is not right. Reason {wrong[0]}.")


def test_the_papers_rule_for_missed_options_is_stated():
    options = [{"id": id, "en": id, "correct": id != "c"} for id in "abc"]
    (question,) = own_pool({"type": "multiple", "options": options}, lang="zh")
    assert "少选或错选均不得分" in text_of(question)


@pytest.mark.parametrize("lang, words", [("en", ["True", "False"]), ("zh", ["正确", "错误"])])
def test_true_and_false_have_no_letters(lang, words):
    for answer in (True, False):
        (question,) = own_pool({"answer": answer}, lang=lang)
        (gap,) = gaps_of(question)
        assert [a.answer for a in gap.alternatives] == words
        assert [gap.share(0), gap.share(1)] == [answer, not answer]
        assert words[not answer] in question.findtext("generalfeedback/text")


def test_a_blank_stands_in_its_sentence_and_takes_the_usual_spellings():
    (question,) = exported("toy-terms", lang="zh")
    gaps, around = read_gaps(text_of(question))
    assert "这种方法称为[gap]。" in seen(around)
    pca, support = sorted(gaps, key=lambda gap: gap.key)
    assert (pca.key, support.key) == ("主成分分析", "支持向量")
    right = "pca|ＰＣＡ|KL变换|k-l变换|Ｋ－Ｌ变换|kl Transform|Principal-Component Analysis|主成分分析（PCA）"
    assert all(map(pca.share, right.split("|")))
    assert all(map(support.share, ["Support Vector", "the support vectors", "support-vectors"]))
    assert not any(
        map(pca.share, ["LDA", "not PCA", "PCA or LDA", "k x l transform", "*", "?" * 34])
    )
    assert pca.width == support.width


@pytest.mark.parametrize(
    "term, typed",
    [
        ("decision boundary", "decision boundaries"),
        ("loss", "losses"),
        ("Bayes' rule", "Bayes rule"),
        ("Bayes' rule", "bayes’ rule"),
        ("Neyman–Pearson rule", "Neyman-Pearson rule"),
        ("k近邻", "K 近邻"),
        ("ＳＶＭ", "svm"),
    ],
)
def test_a_spelling(term, typed):
    (gap,) = gaps_of(*own_pool({"accept": [term]}))
    assert gap.share(typed) == 1


def test_many_synonyms_make_no_gap_too_long_to_import():
    terms = [f"k-nearest-neighbour-{letter}{letter} rule" for letter in "abcdefgh"]
    (gap,) = gaps_of(*own_pool({"accept": terms}))
    assert len(gap.alternatives) < 300
    assert gap.share("k nearest neighbour hh rule") == 1


def test_moodles_own_signs_in_a_term_are_literal():
    terms = ["A*", "a~b", "{x}", "C#", "R&", "a\\", "<b>", "&lt;", "%50%x", "=y", "a\\}"]
    (gap,) = gaps_of(*own_pool({"accept": terms, "hint": {"en": "Think of $x$."}}))
    assert all(map(gap.share, terms))
    assert not any(map(gap.share, ["A", "Anything", "a", "b", "C", "<", "x", "y"]))
    assert seen(gap.respond("no").feedback) == "Think of x."


def answers_from(order, gaps, around):
    """What a student with this order of lines in mind ticks and selects."""
    responses = [[at for at, a in enumerate(gaps[0].alternatives) if a.answer[-1] in order]]
    line = {a.answer[0]: a.answer[-1] for a in gaps[0].alternatives}
    for pair, gap in zip(re.findall(r"(\w) and (\w): \[gap", around), gaps[1:], strict=True):
        said = "not both"
        if all(line[letter] in order for letter in pair):
            said = min(pair, key=lambda letter: order.index(line[letter])) + " is earlier"
        responses.append(next(at for at, a in enumerate(gap.alternatives) if said in a.answer))
    return responses


@pytest.mark.parametrize(
    "needs",
    [
        {"p": "", "q": "p", "r": "", "s": "r"},
        {"p": "", "q": "p", "r": "p", "s": "pqr"},
        {"p": "", "q": "p", "r": "q", "s": "r"},
        {"p": "", "q": "", "r": "", "s": ""},
    ],
)
def test_just_the_valid_orders_of_a_derivation_earn_full_marks(needs):
    lines = [{"id": id, "en": id, "after": list(after)} for id, after in needs.items()]
    lines += [{"id": id, "en": id, "false": True} for id in "xy"]
    (question,) = own_pool({"lines": lines}, copies=10)
    gaps, around = read_gaps(text_of(question))
    for order in (order for size in range(7) for order in permutations("pqrsxy", size)):
        is_valid = set(order) == set(needs) and all(
            set(needs[line]) <= set(order[:at]) for at, line in enumerate(order)
        )
        assert (score(gaps, answers_from(order, gaps, around)) == 1) == is_valid, order
    assert score(gaps, answers_from((), gaps, around)) < 0.3
    assert gaps[0].share(range(6)) == 0, "every line ticked"


@pytest.mark.parametrize(
    "formula, type, count", [("n/s", "MULTICHOICE_V", 1), ("2n+s", "NUMERICAL", 3)]
)
def test_a_derivations_formula_has_its_share_of_the_points(formula, type, count):
    lines = [{"id": "p", "en": "p", "points": 1.5}, {"id": "q", "en": "q", "after": ["p"]}]
    result = {"symbol": "y", "formula": formula, "variables": ["n", "s"], "points": 2}
    gaps = gaps_of(*own_pool({"lines": lines, "result": result}))
    assert [gap.type for gap in gaps] == ["MULTIRESPONSE", "MULTICHOICE"] + [type] * count
    assert sum(gap.weight for gap in gaps[:2]) / sum(gap.weight for gap in gaps[2:]) == 2.5 / 2


def test_each_short_answer_is_one_essay_that_shows_no_answer():
    essays = exported("toy-short-answers", copies=10)
    assert [(e.get("type"), e.findtext("defaultgrade")) for e in essays] == [
        ("essay", "5"),
        ("essay", "4"),
    ]
    for essay in essays:
        assert essay.findtext("attachments") == "0"
        assert not re.search("MODEL|RUBRIC", text_of(essay))
        for tag in ("graderinfo", "generalfeedback"):
            assert re.search(r"MODEL.*\d points.*RUBRIC", essay.findtext(f"{tag}/text"))


@pytest.mark.parametrize("level", [1, 2, 3])
def test_every_live_item_is_exported_and_none_beside_its_clash(level):
    texts = list(map(text_of, exported("toy-concepts", level=level)))
    assert set(re.findall(r"(?:item|Claim) (\d)", "".join(texts))) == set("12345678")
    assert not any("item 1" in text and "item 2" in text for text in texts)


def test_a_mixed_pool_keeps_its_essays_apart_and_repeats_nothing():
    retired = {"accept": ["old"], "retired": True}
    own_pool({"answer": {"en": "So."}}, {"answer": True}, retired, copies=10)
    found = {path.split("/", 3)[3]: len(own) for path, own in read_quiz("bank.xml").items()}
    assert found == {"Quiz (quiz)": 1, "Quiz (quiz)/Short answers": 1}


def test_a_drawing_is_an_essay_beside_the_other_parts():
    folder = Path("mine/dot")
    folder.mkdir(parents=True)
    (folder / "question.py").write_text(
        "from examgen.authoring import Given, Integer, Plot, Question\n"
        "class Dot(Given):\n    n: int\n"
        "question = Question('Dot', Dot, minutes={1: 1})\n"
        "question.draw(lambda rng, level: Dot(rng.randrange(2, 99)))\n"
        "@question.step(Integer())\ndef twice(n):\n    return 2 * n\n"
        "@question.drawing(points=3, levels=[1])\ndef dot(twice):\n"
        "    plot = Plot()\n    plot.points([(0, 0), (twice, 1)])\n    return plot\n"
        "question.figure(after=twice)(dot.rule.function)\n"
    )
    blocks = [f"{b}_{step}" for b in ("ask", "hint", "work") for step in ("twice", "dot")]
    (folder / "en.md.j2").write_text(
        "".join(f"{{% block {b} %}}{b} {{{{ n }}}}{{% endblock %}}" for b in ["statement", *blocks])
    )
    cloze, essay = exported("dot", "mine")
    (gap,), around = read_gaps(text_of(cloze))
    n = int(re.search(r"statement \D*(\d+)", around)[1])
    assert gap.share(str(2 * n)) == 1
    assert "ask_dot" not in around
    assert re.search(rf"statement \D*{n}.*ask_twice.*ask_dot", text_of(essay))
    settings = [essay.findtext(tag) for tag in ("defaultgrade", "attachments", "responserequired")]
    assert settings == ["3", "3", "0"]
    assert cloze.findall("*/file") == []
    assert [f.tag for f in essay for _ in f.findall("file")] == ["generalfeedback", "graderinfo"]
    assert list(read_quiz("bank.xml"))[1].endswith("/Dot (dot)/Drawings (b)")


def test_images_arrive_as_files_of_their_own_format():
    folder = Path("mine/quiz")
    folder.mkdir(parents=True)
    for name in ("a.png", "b.jpeg"):
        Image.new("RGB", (8, 8)).save(folder / name)
    (folder / "c.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"/>')
    images = {"en": "See ![{1:SA:=x}](a.png) ![](b.jpeg) ![](c.svg)"}
    cloze, essay = own_pool(images | {"answer": True, "why": images}, images | {"answer": images})
    fields = [field for q in (cloze, essay) for field in q if field.get("format")]
    assert (len(fields), len(gaps_of(cloze))) == (5, 1)
    for field in fields:
        files = {f.get("name"): base64.b64decode(f.text) for f in field.findall("file")}
        assert re.findall(r'@@PLUGINFILE@@/(.*?)"', field.findtext("text")) == list(files)
        assert Image.open(BytesIO(files["figure1.png"])).format == "PNG"
        assert Image.open(BytesIO(files["figure2.jpg"])).format == "JPEG"
        assert files["figure3.svg"].startswith(b"<svg")


def test_text_like_a_gap_or_html_stays_text():
    tricky = "{1:SA:=x} {:MC:=a} {#1} <img src=x> &lt; R&"
    words = {"en": tricky}
    options = [words | {"id": "a", "correct": True}, words | {"id": "b", "why": words}]
    (question,) = own_pool({"en": f"{tricky} ${{2:NM:=1}}$", "options": options})
    (gap,), around = read_gaps(text_of(question))
    shown = [around, *(a.answer for a in gap.alternatives), gap.respond(1 - gap.key).feedback]
    for markup in shown:
        assert tricky in html.unescape(markup)
        assert "<img" not in markup
    assert "{#" not in around


def test_an_option_may_end_in_a_backslash():
    options = [{"id": "a", "en": "a\\", "correct": True}, {"id": "b", "en": "b\\"}]
    (gap,) = gaps_of(*own_pool({"options": options}))
    assert sorted(a.answer[3:].strip() for a in gap.alternatives) == ["a\\", "b\\"]
