"""The sweep must fail on each kind of fault it claims to find."""

from fractions import Fraction

import pytest

from examgen.authoring import Direction, Given, Label, Number, Question, Text, Vec, integer_vector
from examgen.checking.fairness import measure
from examgen.checking.sweep import sweep
from examgen.questions.steps import AuthorError

TEXT = {
    "statement": "Take ${{ v }}$.",
    **{f"{block}_{step}": "Text." for block in ("ask", "hint", "work") for step in "ab"},
    "mistake_slip": "Text.",
}


class Numbers(Given):
    v: Vec


@pytest.fixture
def question(tmp_path):
    made = Question(Text("Trial"), Numbers, minutes={1: 3})
    made.id, made.topic, made.folders = "trial", "basics", [tmp_path]
    made.draw(lambda rng, level: Numbers(integer_vector(rng, 1, 999)))

    @made.step(Direction())
    def a(v):
        return v

    return made


def faults(question, **blocks):
    source = "\n".join(
        f"{{% block {n} %}}{text}{{% endblock %}}" for n, text in (TEXT | blocks).items()
    )
    (question.folders[0] / "en.md.j2").write_text(source, encoding="utf-8")
    return "\n".join(map(str, sweep(question, 5)))


def test_a_sound_question_passes(question):
    assert faults(question) == ""


def test_a_key_that_fails_when_rounded(question):
    @question.step(Number(band=1e-6))
    def b(v):
        return v[0] / 7

    found = faults(question)
    assert "rounded to 3 digits does not score 100%" in found
    assert "examgen generate trial --level 1 --seed 0" in found


def test_a_verdict_that_depends_on_a_free_sign(question):
    @question.step(Label())
    def b(a):
        return 1 if a[0] > a[1] else 2

    assert "`b` changes for a student who gives `a`" in faults(question)


def test_a_step_that_crashes_on_a_students_value(question):
    @question.step(Number())
    def b(a, v):
        return a[0] / a[1] if a[0] * v[1] == a[1] * v[0] else None + 1

    assert "TypeError" in faults(question)


def test_a_mistake_that_never_shows(question):
    @question.steps["a"].mistake
    def slip(v):
        return v * 2

    assert "`slip` never shows" in faults(question)


def test_too_few_variants_unless_declared(question):
    question.draw(lambda rng, level: Numbers(integer_vector(rng, 1, 5)))
    assert "too few distinct variants" in faults(question)
    question.variants = 25
    assert faults(question) == ""


def test_a_guessable_answer(question):
    @question.step(Label())
    def b(v):
        return 1 if v[0] > 100 else 2

    assert "`b` can be guessed" in faults(question)


def test_a_draw_that_never_passes(question):
    question.screen(lambda v: v[0] < Fraction(0))
    assert "passed screening" in faults(question)


@pytest.mark.parametrize(
    ("block", "text", "said"),
    [
        ("statement", "It is ${{ a }}$.", "en.md.j2:1: 'a' is undefined. Only givens"),
        ("work_a", "${{ aa }}$", "en.md.j2:6: 'aa' is undefined"),
        ("work_a", r"$\frak{1$", "en.md.j2:6: block `work_a` has bad LaTeX"),
        ("work_a", "$1 + {{ -a[0] }}$", "two signs in a row"),
        ("hint_a", "**注意 **请", "leftover `**`"),
        ("statement", "\U0001f9a9", "could not be displayed"),
    ],
)
def test_text_that_does_not_render(question, block, text, said):
    assert said in faults(question, **{block: text})


def test_a_misspelt_dependency_is_refused_at_load(question):
    with pytest.raises(AuthorError, match=r"test_check.py:\d+: `b` needs `aa`.*Did you mean a\?"):

        @question.step(Number())
        def b(aa):
            return aa


def share_named(question, **blocks):
    faults(question, **blocks)  # writes the question's text
    return measure(question, 20).shares()["mistake"]


@pytest.fixture
def b(question):
    @question.step(Number())
    def b(v):
        return v[0] / 7

    @b.mistake
    def slip(v):
        return v[0] / 13

    return b


def test_a_mistake_is_named_from_rounded_working(question, b):
    assert share_named(question) == 1


def test_a_mistake_that_is_taken_for_another_is_not_named(question, b):
    @b.mistake
    def twin(v):
        return v[0] / 13

    assert share_named(question, mistake_twin="Text.") == 0.5


def test_a_mistake_that_rounded_working_hides_is_not_named(question):
    @question.helper
    def third(v):
        return Fraction(3 * v[0] + 1, 3)

    @question.step(Number())
    def b(third):
        return third

    @b.mistake
    def slip(third, v):
        return third - v[0] - Fraction(33, 100)  # cancels all but the digits that were rounded

    assert share_named(question) < 0.5


def test_a_marker_that_names_nothing_scores_nothing(question, monkeypatch):
    @question.steps["a"].mistake
    def slip(v):
        return Vec([v[0], -v[1]])

    assert share_named(question) == 1
    monkeypatch.setattr("examgen.grading.marker.diagnose", lambda *_: None)
    assert share_named(question) == 0


def test_a_draw_that_never_returns(question, monkeypatch):
    monkeypatch.setattr("examgen.checking.patience.MOST_SECONDS", 0.05)

    @question.draw
    def draw(rng, level):
        while True:
            rng.random()

    assert "trial was still running after" in faults(question)


def test_text_that_only_an_export_shows(question):
    question.collection = "mine"
    assert "'nosuch' is undefined" in faults(
        question, ask_a="Find it.{% if in_gaps %}{{ nosuch }}{% endif %}"
    )
