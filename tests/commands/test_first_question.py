"""The slips of a first question: each works, or is told once with its line and cure."""

from pathlib import Path

import pytest

import examgen
import examgen.authoring as eg

CODE, TEXT, ITEMS = "z/question.py", "z/en.md.j2", "quiz/items.toml"
FILES = {
    CODE: """import math, random
import examgen.authoring as eg
class Data(eg.Given):
    values: eg.Vec
question = eg.Question("Z", Data, minutes={1: 4})
@question.draw
def draw(rng, level):
    return Data(eg.Vec(rng.sample(range(99), 4)))
@question.step(eg.Number(), points=2)
def variance(values):
    return values @ values / 3
@variance.mistake
def by_n(values):
    return values @ values / 4
@question.step(eg.Number())
def z(values, variance):
    return values[0] / eg.sqrt(variance)
""",
    TEXT: """{% block statement %}Take ${{ commas(values) }}$.{% endblock %}
{% block ask_variance %}Find it.{% endblock %}
{% block hint_variance %}A.{% endblock %}{% block work_variance %}A.{% endblock %}
{% block mistake_by_n %}A.{% endblock %}{% block ask_z %}A.{% endblock %}
{% block hint_z %}A.{% endblock %}{% block work_z %}$z {{ equals(z) }}${% endblock %}
""",
    ITEMS: """title = { zh = "小测" }
[[items]]
id = "term"
zh = "Parzen 窗法是____方法。"
accept = ["非参数"]
[[items]]
id = "pick"
zh = "哪个是线性分类器？"
hint = { zh = "看分类面。" }
[[items.options]]
id = "a"
zh = "最近邻法"
correct = false
[[items.options]]
id = "b"
zh = "感知器"
correct = true
""",
}


def faults(file, old, new):
    for name, text in FILES.items():
        (path := Path("mine", name)).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text.replace(old, new, 1) if name == file else text, encoding="utf-8")
    return [f.what for f in examgen.check(Path(file).parent.name, seeds=2, question_dirs="mine")]


@pytest.mark.parametrize(
    ("file", "old", "new", "line", "cure"),
    [
        (CODE, "rng.sample", "random.sample", 6, "from `rng`"),
        (CODE, "values / 3", "values / 3 + random.random()", 9, "`variance` changes"),
        (CODE, "values: eg.Vec", "values: eg.Vec; more: list[int] = []", 6, "`more`"),
        (CODE, "Number(), points", "Number, points", 9, "step(eg.Number())"),
        (CODE, "step(eg.Number(), points=2)", "step", 9, "step(eg.Number())"),
        (CODE, "@variance.mistake", "@question.figure", 12, "@question.figure()"),
        (CODE, "z(values, variance)", "z(values)", 17, "Add `variance` to the parameters"),
        (CODE, "z(values, variance)", "z(variance)", 17, "add it to the function's parameters"),
        (CODE, "@variance.mistake", "@question.mistake", 12, "@variance.mistake"),
        (CODE, "@variance.mistake", "@variance.mistake()", 12, "no brackets"),
        (CODE, "{1: 4}", "4", 5, "minutes={1: 4}"),
        (CODE, "{1: 4}", "{}", 5, "minutes={1: 4}"),
        (CODE, "{1: 4}", "{1: 4}, variants='9'", 5, "`variants`"),
        (CODE, "points=2", "points='2'", 9, "`points`"),
        (CODE, "Data(eg.Given)", "Data", 5, "eg.Given"),
        (CODE, "return values @", "values @", 9, "`variance` has no `return`"),
        (CODE, "return Data", "Data", 6, "`draw` has no `return`"),
        (CODE, "return values @ values / 4", "values", 12, "`by_n` has no `return`"),
        (CODE, "return Data", "return ", 6, "Data(…)"),
        (CODE, "eg.sqrt(", "math.sqrt(-", 17, "eg.sqrt"),
        (TEXT, "it.{% endblock %}", "it.", 2, "`ask_variance` is never closed"),
        (TEXT, "Find it.", "{% if values %}", 2, "{% endif %}"),
        (TEXT, "equals(z)", "equal(z)", 5, "Did you mean equals?"),
        (TEXT, "commas(", "comma(", 1, "Did you mean commas?"),
        (TEXT, "equals(z)", "z|decc", 5, "Did you mean dec?"),
        (ITEMS, '["非参数"]', '"非参数"', 5, 'accept = ["…"]'),
        (ITEMS, '{ zh = "看分类面。" }', '"看分类面。"', 9, 'hint = { en = "…" }'),
        (ITEMS, "true", '"true"', 17, "no quotes"),
        (ITEMS, "accept", "acept", 5, "Did you mean accept?"),
    ],
)
def test_a_slip_is_told_once_with_its_line_and_cure(file, old, new, line, cure):
    (said,) = faults(file, old, new)
    assert f"{Path(file)}:{line}: " in said
    assert cure in said
    assert not any(aside in said for aside in ("`require`", "LaTeX braces", "reached from", ".."))


def test_generate_names_a_forgotten_return_too(cli):
    faults(CODE, "return values @", "values @")
    said = cli("generate", "z", "--questions", "mine", status=1).stderr
    assert "question.py:9: `variance` has no `return`" in said


def test_a_crash_is_told_once_however_it_is_reached():
    found = faults(CODE, "return values[0] / eg.sqrt(variance)", "return [variance]")
    assert sum("TypeError" in fault for fault in found) == 1


def test_a_list_becomes_what_its_field_declares():
    class Data(eg.Given):
        v: eg.Annotated[eg.Vec, eg.Positive()]
        m: eg.Mat | None
        t: tuple[int, ...]

    assert Data([1, 2], [[3]], [4]) == Data(eg.Vec([1, 2]), eg.Mat([[3]]), (4,))
    assert Data([1], None, ()).m is None


def test_an_unknown_question_may_be_ones_own(cli):
    assert "--questions" in cli("generate", "zscore", status=1).stderr
