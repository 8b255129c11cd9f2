"""Every kind, a new one too, must do all that the writers, the marker and `check` ask of it."""

import re
from pathlib import Path
from random import Random
from typing import get_args

import pytest

import examgen
from examgen.answers.kinds import RIGHT, WRONG, Kind, forms
from examgen.answers.verdict import every_kind
from examgen.language import Text
from examgen.rendering.mathml import mathml

KINDS = [kind.standalone() for kind in every_kind() if kind.__module__.startswith("examgen.")]


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: type(kind).__name__)
def test_a_kind_describes_itself(kind):
    key, rng = kind.read(kind.example), Random(1)
    assert kind.compare(kind.read(kind.text(key)), key, kind.band) == RIGHT
    assert mathml(kind.latex(key)).startswith("<math")
    assert kind.expected_format(key).en != kind.expected_format(key).zh
    assert isinstance(kind.widget(key), get_args(forms.Widget))
    assert isinstance(kind.acceptance(key), get_args(forms.Acceptance))
    assert kind.same(kind.gaps(key).key, key)
    assert kind.read(kind.filled_with("1", key)) is not None
    assert (kind.fits(key, key), kind.is_possible(key, key)) == (True, True)
    for spoil in (kind.slipped, kind.garbled):
        spoilt = [kind.read(kind.text(spoil(key, rng))) for _ in range(20)]
        wrong = [value for value in spoilt if kind.compare(value, key, kind.band) != RIGHT]
        assert wrong
        assert all(isinstance(kind.shortfall(value, key, kind.band).note, Text) for value in wrong)


def test_no_code_outside_the_kinds_asks_which_kind_it_has():
    names = "|".join(type(kind).__name__ for kind in KINDS if type(kind).__name__ != "Table")
    asking = re.compile(rf"isinstance\([^()]*\b({names})\b|type\(\S*kind\)")
    files = [f for f in Path(examgen.__file__).parent.rglob("*.py") if f.parent.name != "kinds"]
    assert [file.name for file in files if asking.search(file.read_text(encoding="utf-8"))] == []


class Word(Kind):
    name, example, discrete = "word", "pear", True

    def read_text(self, text, printed):
        return text.lower()

    def compare(self, answer, key, band):
        return RIGHT if answer == key else WRONG

    def expected_format(self, key):
        return Text("a word", "一个词")


def test_a_five_line_kind_is_checked_printed_marked_and_exported():
    folder = Path("mine/fruit")
    folder.mkdir(parents=True)
    (folder / "question.py").write_text(
        "from examgen.authoring import Given, Question\n"
        "from examgen.answers.verdict import every_kind\n"
        "class Pick(Given):\n    n: int\n"
        "question = Question('Fruit', Pick, minutes={1: 1})\n"
        "question.draw(lambda rng, level: Pick(rng.randrange(10**6)))\n"
        "@question.step(next(k for k in every_kind() if k.name == 'word')())\n"
        "def fruit(n):\n    return ['fig', 'kiwi', 'plum'][n % 3]\n"
    )
    blocks = ("statement", "ask_fruit", "hint_fruit", "work_fruit")
    (folder / "en.md.j2").write_text(
        "".join(f"{{% block {b} %}}Text.{{% endblock %}}" for b in blocks)
    )
    own = {"question_dirs": ["mine"]}
    assert examgen.check("fruit", seeds=3, **own) == []
    made = examgen.generate("fruit", versions="A", **own).folder
    assert examgen.grade(made / "key/A/answers.json", key=made, **own).score == 1
    examgen.export_moodle(["fruit"], out="bank.xml", copies=2, **own)
    assert Path("bank.xml").read_text(encoding="utf-8").count("MULTICHOICE_V") == 2
