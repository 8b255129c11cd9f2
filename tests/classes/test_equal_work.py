"""Every sheet of a class takes as much work as its model, or the instructor is told."""

from pathlib import Path
from types import SimpleNamespace

import pytest

import examgen
from examgen.course.papers import from_bank, require_questions
from examgen.practice.helps import Help
from examgen.questions.bank import open_bank
from examgen.questions.screening import MOST_DRAWS, NoneAlike, draw_like, draw_problem, given_sizes
from examgen.sheets.sheet import load_problems

QUESTION = """
import examgen.authoring as eg

class Numbers(eg.Given):
    numbers: eg.Vec

question = eg.Question("Sum", Numbers, minutes={2: 1})

@question.draw
def draw(rng, level):
    return Numbers(eg.Vec([rng.randint(1, 9) for _ in range(SIZE)]))

@question.step(eg.Number())
def added(numbers):
    return eg.total(numbers)
"""
TEXT = """
{% block statement %}Take ${{ numbers }}$.{% endblock %}
{% block ask_added %}Add them.{% endblock %}
{% block hint_added %}One by one.{% endblock %}
{% block work_added %}${{ added }}$.{% endblock %}
"""


def bank_with(size):
    folder = Path("own/sum")
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "question.py").write_text(QUESTION.replace("SIZE", size), encoding="utf-8")
    (folder / "en.md.j2").write_text(TEXT, encoding="utf-8")
    return open_bank("own")


@pytest.fixture
def impatient(monkeypatch):
    """Fewer draws, so that a size of one in two hundred counts as rare."""
    monkeypatch.setattr("examgen.classes.models._PATIENCE", [30] * 10)


def test_a_model_of_a_rare_size_is_drawn_again(impatient):
    bank = bank_with("rng.choice([2, 2, 2, rng.randint(3, 200)])")
    for _ in range(30):
        (model,) = load_problems(from_bank(bank, ["sum"], 2, "en").model, bank)
        assert given_sizes(model.given) == [2]


def test_a_question_with_no_common_size_is_refused_before_any_sheet(impatient):
    bank = bank_with("rng.randint(3, 200)")
    said = "sum at level 2 too seldom .* Make its `draw` keep to a few sizes"
    with pytest.raises(examgen.ExamgenError, match=said):
        from_bank(bank, ["sum"], 2, "en")
    Path("exam.toml").write_text('[[problem]]\nquestion = "sum"\n', encoding="utf-8")
    with pytest.raises(examgen.ExamgenError, match=f"exam.toml.*{said}"):
        examgen.generate(exam="exam.toml", copies=2, out="class", question_dirs="own")
    assert not Path("class").exists()


def test_a_late_student_gets_no_sheet_of_another_size():
    bank_with("2")
    examgen.generate("sum", copies=2, out="class", question_dirs="own")
    bank_with("1 + 2")
    with pytest.raises(examgen.ExamgenError, match=r"sum at level 2 .* restore it"):
        examgen.generate(copies=1, add=True, out="class", question_dirs="own")


def test_a_course_does_not_start_if_a_missing_sheet_cannot_be_drawn():
    record = from_bank(bank_with("2"), ["sum"], 2, "en")
    quiz = SimpleNamespace(id=1, is_published=True, terms=SimpleNamespace(title="Quiz"))
    desk = SimpleNamespace(
        assignments=SimpleNamespace(all=lambda: [quiz], lacking_sheets=lambda id: [1]),
        site=SimpleNamespace(bank=bank_with("1 + 2")),
        sheet=lambda *_: None,
        record=lambda _: record,
    )
    with pytest.raises(examgen.ExamgenError, match="Quiz: sum at level 2"):
        require_questions(desk)


def test_practice_shows_an_example_of_another_size_rather_than_none():
    problem = draw_problem(bank_with("2")["sum"], 1, 2)
    problem.question.drawer = lambda rng, level: type(problem.given)(
        type(problem.given.numbers)([1, 2, rng.randint(1, 99)])
    )
    with pytest.raises(NoneAlike):
        draw_like(problem, 1, MOST_DRAWS)
    history = SimpleNamespace(withheld=SimpleNamespace(bars=lambda *_: False), bank=None)
    round = SimpleNamespace(id=1, problem=problem, part=lambda _: problem.parts[0], history=history)
    assert [step.name for step in Help(round, "1a", "en").example.steps] == ["added"]
