import base64
import html
import re
from pathlib import Path
from random import Random
from types import SimpleNamespace
from xml.etree import ElementTree
from xml.parsers import expat

import pytest

import examgen
from examgen.answers.entries import entries
from examgen.answers.kinds import Choice
from examgen.checking.students import to_digits
from examgen.export.elements import category_xml
from examgen.export.gaps import ChoiceGap, GroupGap, gaps_for, stages
from examgen.export.moodle import Variant, VariantWriter, parts_left_out
from examgen.language import Text
from examgen.questions.bank import open_bank
from examgen.questions.pools import Pool
from examgen.rendering.document import inlines_in, parse
from examgen.rendering.plain import plain_line
from tests.export.cloze_reader import read_gaps, read_quiz, seen
from tests.support import CORE, floats

BANK = open_bank()


def honest_answers(problem):
    """Each part's value for a student who works to 4 digits, in the forms that are asked for."""
    working, kinds, values = problem.key, {part.step: part.kind for part in problem.parts}, {}
    for name in problem.steps:
        if name in kinds or any(name in problem.steps[asked].ancestors for asked in kinds):
            value = kinds[name].gaps(working[name]).key if name in kinds else working[name]
            values[name] = to_digits(value, 4)
            working = working.with_values({name: values[name]})
    return values


def numbers_of(value):
    return {0: value} if isinstance(value, int) else entries(value)


def letters(text):
    return "".join(re.findall(r"[^\W\d_]", re.sub(r"\\[a-zA-Z]+|&\w+;|</?\w+>", "", seen(text))))


def popped_up(source):
    return letters(plain_line(list(inlines_in(parse(source)))).replace("<", " "))


def assert_fit_to_show(gaps, around, solution):
    options = [a for gap in gaps if gap.type == "MULTICHOICE_V" for a in gap.alternatives]
    for text in (around, solution, *(a.answer + a.feedback for a in options)):
        assert not re.search(r'(?<!<span class="nolink">)(?<!\\)\\[(\[]', text), "a bare formula"
    numeric = [gap for gap in gaps if gap.type == "NUMERICAL"]
    for gap in numeric:
        for a in gap.alternatives:
            assert not re.search(r"[\\{}_^\ue000-\uf8ff]", html.unescape(a.feedback))
        assert len(gap.key.partition("e")[0].replace(".", "").strip("-0")) <= 6
        assert gap.width == len(gap.alternatives[-1].answer) - len(":0")
    assert len({gap.width for gap in numeric}) <= 2
    for row in re.findall("<tr>.*?</tr>", around):
        assert row.count("[gap]") <= 3


@pytest.mark.parametrize("id", [id for id in BANK.ids if not isinstance(BANK[id], Pool)])
@pytest.mark.parametrize("lang", ["en", "zh"])
def test_the_key_earns_full_marks_and_each_mistake_its_feedback(id, lang):
    for level in BANK[id].levels:
        writer = VariantWriter(BANK, lang, level, lang, parts_left_out(BANK[id], level))
        problem, cloze = writer.problem_and_cloze(Variant(id, 1))
        read, around = read_gaps(cloze.text.html)
        assert "$" not in around + cloze.solution.html
        assert not re.search(r"\\\((?:(?!\\\)).)*\[gap\]", around), "a gap inside math"
        assert_fit_to_show(read, around, cloze.solution.html)
        gaps = (gap for gap in read if gap.weight)
        honest, staged, weights = honest_answers(problem), stages(problem), []
        for part in [
            p for p in problem.parts if p.step not in [out.step for out in writer.left_out]
        ]:
            stage, wording = staged[part.step], problem.wording(lang)
            advice = {name: wording.text(f"mistake_{name}") for name in stage.mistaken_values(part)}
            plan = gaps_for(stage, part, Random(0))
            if plan is None:
                continue
            if isinstance(plan, GroupGap):
                gap = next(gaps)
                assert gap.alternatives[gap.key].answer == plan.key
                weights.append(gap.weight / part.points)
                continue
            if isinstance(plan, ChoiceGap):
                gap = next(gaps)
                (right,) = [a.answer for a in gap.alternatives if a.percent]
                shown = (
                    f"{plan.key}. "
                    if isinstance(part.kind, Choice)
                    else part.kind.latex(honest[part.step])
                )
                assert letters(shown) in letters(right)
                assert re.findall(r"\d+", shown) == re.findall(r"\d+", seen(right)) or isinstance(
                    part.kind, Choice
                )
                feedbacks = [letters(a.feedback) for a in gap.alternatives if not a.percent]
                assert all(letters(advice[name]) in feedbacks for _, name in plan.options if name)
                weights.append(gap.weight / part.points)
                continue
            own = [next(gaps) for _ in plan.gaps]
            weights.append(sum(gap.weight for gap in own) / part.points)
            for (place, ranges), gap in zip(plan.gaps.items(), own, strict=True):
                exact, worked = (
                    float(numbers_of(v).get(place, 0)) for v in (plan.key, honest[part.step])
                )
                for typed in (repr(exact), str(worked) if part.kind.discrete else f"{worked:.3g}"):
                    assert gap.respond(typed).percent == 100, (level, part.step, typed)
                assert gap.respond(str(exact * 3 + 1234)).percent == 0
                for name in [r.mistake for r in ranges if r.mistake]:
                    value = part.kind.gaps(stage.mistaken_values(part)[name]).key
                    response = gap.respond(repr(float(numbers_of(value).get(place, 0))))
                    assert (response.percent, letters(response.feedback)) == (
                        0,
                        popped_up(advice[name]),
                    )
        assert next(gaps, None) is None
        assert len(set(weights)) == 1


def test_the_file_has_a_category_for_each_question_with_its_figures(cli):
    run = cli("export", "moodle", *CORE, "--copies", 3, "--level", 1, "--out", "bank.xml")
    assert run.stdout == "Wrote 15 variants to bank.xml.\n"
    categories = read_quiz("bank.xml")
    assert [len(questions) for questions in categories.values()] == [3] * 5
    solution = list(categories.values())[1][0].find("generalfeedback")
    (file,) = solution.findall("file")
    assert f"@@PLUGINFILE@@/{file.get('name')}" in solution.findtext("text")
    assert ElementTree.fromstring(base64.b64decode(file.text)).tag.endswith("svg")


def test_moodle_keeps_the_space_after_a_formula():
    """Its importer drops a piece of text that is only a space, and each entity begins a new piece."""
    examgen.export_moodle("bayes-short-answers", lang="zh", out="bank.xml")
    pieces, parser = [], expat.ParserCreate()
    parser.CharacterDataHandler = pieces.append
    parser.Parse(Path("bank.xml").read_bytes(), True)
    assert any("</span> 类问题" in piece for piece in pieces)


def test_a_title_may_hold_the_end_of_cdata():
    question = SimpleNamespace(id="q", title=Text("a[b[1]]>0 & <c>"))
    element = ElementTree.fromstring(category_xml(question, "", "en"))
    assert element.findtext("category/text").endswith("/a[b[1]]>0 & <c> (q)")


def test_the_command_names_a_part_that_it_leaves_out(cli, monkeypatch):
    monkeypatch.setattr("examgen.answers.kinds.Set.lookalikes", lambda *_: [])
    run = cli("export", "moodle", "cross-validation", "--copies", 1, "--level", 1, "--out", "b.xml")
    assert "Left out cross-validation, part `misclassified`" in run.stderr


def test_later_parts_use_the_direction_as_it_is_asked_for():
    problem, cloze = VariantWriter(BANK, "en", 2, "1", []).problem_and_cloze(
        Variant("fisher-direction", 1)
    )
    gaps, around = read_gaps(cloze.text.html)
    w = floats(problem.key["w"]) / float(problem.key["w"][0])
    typed = [w[1], *(w @ floats(problem.key[mean]) for mean in ("m1", "m2"))]
    assert "Scale it so that entry 1 is 1." in around
    assert [
        gap.respond(f"{number:.3g}").percent for gap, number in zip(gaps[8:11], typed, strict=True)
    ] == [100] * 3


def test_moodles_own_signs_survive_in_options_and_feedback(tmp_path):
    tricky = r"a~b #1 {x} it's 50% $\{a < b\}$"
    (tmp_path / "mine/quiz").mkdir(parents=True)
    options = [
        f"{{ id = '{id}', en = '''{tricky} ''', correct = {correct}, why = {{ en = '''{tricky} ''' }} }}"
        for id, correct in (("a", "true"), ("b", "false"))
    ]
    items = f"title = {{ en = 'A/B' }}\n[[items]]\nid = 'i'\nen = 'Pick.'\noptions = [{', '.join(options)}]"
    (tmp_path / "mine/quiz/items.toml").write_text(items)
    examgen.export_moodle("quiz", copies=1, out="bank.xml", question_dirs="mine")
    ((name, (question,)),) = read_quiz("bank.xml").items()
    (gap,), _ = read_gaps(question.findtext("questiontext/text"))
    assert name.endswith("/A//B (quiz)")
    assert [seen(a.answer)[3:] for a in gap.alternatives] == [
        r"a∼b #1 {x} it's 50% \(\{a \lt  b\}\)"
    ] * 2
    assert (
        max(seen(a.feedback) for a in gap.alternatives) == r"a~b #1 {x} it's 50% \(\{a \lt  b\}\)"
    )
