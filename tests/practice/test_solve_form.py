import html
import re
import sqlite3
from contextlib import closing

import pytest

from examgen.practice.own_numbers import PREFIX, Form, as_typed
from examgen.questions.bank import open_bank
from examgen.questions.examples import example_givens
from examgen.questions.givens import fields_of, load_given
from examgen.questions.names import names_of
from examgen.questions.shapes import shape_of

BANK = open_bank()
IDS = [id for id in BANK.ids if not BANK.is_pool(id)]


def typed_in(question, stored):
    sent = {}
    for name, value in stored.items():
        if shape_of(fields_of(question.given)[name].type).depth > 2:
            sent |= {f"{PREFIX}{name}.{n}": as_row(part) for n, part in enumerate(value, 1)}
        elif shape_of(fields_of(question.given)[name].type).form == "matrix":
            sent[PREFIX + name] = as_row(value)
        else:
            sent[PREFIX + name] = as_typed(value)
    return sent


def as_row(matrix):
    return f"({as_typed(matrix)})" if len(matrix) == 1 else as_typed(matrix)


def page_of(student, question, lang="en", show="working", **typed):
    query = {PREFIX + name: text for name, text in typed.items()}
    query |= {"question": question, "lang": lang, "show": show}
    return html.unescape(student.client.get("/solve", query_string=query).text)


def field_in(page, name):
    return re.split('class="field"|class="buttons"', page.split(f'data-given="{name}"')[1])[0]


@pytest.mark.parametrize("id", IDS)
def test_the_form_reads_back_every_example(id):
    question = BANK[id]
    for level in question.levels:
        stored = example_givens(question, level)
        form = Form(question, typed_in(question, stored), "en")
        assert form.reading.checked() == load_given(question.given, stored)


@pytest.mark.parametrize("id", IDS)
def test_the_chinese_page_has_no_code_names_and_an_example_fills_no_field(student, id):
    page = page_of(student, id, "zh", "example")
    assert 'class="answer"' in page
    assert not re.search(r'[^>]</textarea>|type="text"[^>]* value="[^"]', page)
    assert '"given.setting"' not in page
    assert ">清空<" in page
    shown = re.sub(r"<math.*?</math>|<[^>]*>", " ", page.split("<main")[1], flags=re.S)
    code = {*fields_of(BANK[id].given), *BANK[id].steps}
    assert not {word for word in re.findall(r"\w{4,}", shown, re.ASCII) if word in code}


def test_an_error_stands_beside_its_field_under_its_name(student):
    page = page_of(student, "bayes-posterior", "zh", priors="0.5 0.6", likelihoods="1，1")
    name = names_of(BANK["bayes-posterior"]).given("priors").name.zh
    assert f"“{name}”应为一组和为 1 的概率" in field_in(page, "priors")
    assert "0.5 0.6</textarea>" in page
    page = page_of(
        student, "fuzzy-c-means", "zh", samples="1 2", memberships="1 1\n1 0", fuzziness="2"
    )
    assert "”的第 1 列应为" in field_in(page, "memberships")


def test_every_unreadable_or_missing_field_is_told_at_once(student):
    page = page_of(student, "knn-vote", samples="1 2\n3", labels="1 2", k="two and a bit")
    assert "row 2 has 1" in field_in(page, "samples")
    assert "is needed" in field_in(page, "point")
    assert "aria-invalid" in field_in(page, "k")
    assert "aria-invalid" not in field_in(page, "labels")


def test_options_are_tucked_away_unless_they_are_the_problem(student):
    assert 'data-given="repeats"' in page_of(student, "bayes-posterior").split("<details>")[1]
    assert 'data-given="cov"' in page_of(student, "pca-threshold").split("<details")[0]
    assert 'data-given="truth"' in page_of(student, "confusion-matrix").split("<details")[0]


def kept_for(student):
    with student.history():
        pass  # which makes the file, if there is none yet
    with closing(sqlite3.connect(student.file)) as database:
        return list(database.iterdump())


def test_a_tie_is_stated_and_nothing_is_kept(student):
    before = kept_for(student)
    page = page_of(student, "bayes-posterior", priors="0.5 0.5", likelihoods="1 1")
    assert "lowest-numbered" in page.split('data-step="decision"')[1].split("data-step")[0]
    assert kept_for(student) == before


@pytest.mark.parametrize(
    ("lang", "told"),
    [("en", "A = class 1, B = class 2"), ("zh", "A 记为第 1 类，B 记为第 2 类")],
)
def test_the_page_shows_what_labels_became(student, lang, told):
    page = page_of(student, "knn-vote", lang, samples="0 2 7", labels="B A A", point="3", k="1")
    assert "<td>B = ω2</td><td>A = ω1</td>" in field_in(page, "labels")
    assert "<td>B = ω2</td>" in page.split('class="as-read"')[1]
    assert told in page


@pytest.mark.parametrize(
    ("family", "typed"), [("geometric", {}), ("geometric", {"m": "2"}), ("binomial", {})]
)
def test_a_refusal_names_the_family_in_chinese(student, family, typed):
    page = page_of(student, "mle-derive", "zh", family=family, samples="0 1", **typed)
    form = page.split('id="solve-givens"')[1].split("</form>")[0]
    [refusal] = re.findall(r'class="verdict wrong"[^>]*>([^<]*)', form)
    assert names_of(BANK["mle-derive"]).given("family").options[family].zh in refusal
    assert family not in refusal


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_a_distance_matrix_is_tabled_and_worked(student, lang):
    page = page_of(student, "hierarchical", lang, matrix="0 1 4\n1 0 2\n4 2 0", linkage="single")
    assert "<table" in page.split('class="statement"')[1].split("data-step")[0]
    assert 'data-step="clusters"' in page
