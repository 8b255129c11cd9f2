"""Lists of numbered things, and values named by an event, as read beside a real question."""

import pytest

import examgen
from examgen.answers.kinds import Label, Table, Vector
from examgen.answers.unreadable import Unreadable
from examgen.questions.bank import open_bank
from examgen.questions.printed import read_part
from examgen.questions.screening import draw_problem
from solvers.matrices import Mat, Vec


def reader(question, step):
    problem = draw_problem(open_bank(())[question], "1", 2)
    part = next(part for part in problem.parts if part.step == step)
    return problem, lambda typed: read_part(problem, part, typed)


@pytest.mark.parametrize(
    "typed",
    [
        *["1-1-2-1", "1 — 1 — 2 — 1", "1121", "I*=1121", "q1→q1→q2→q1", "I*=(q1,q1,q2,q1)"],
        *["q1q1q2q1", "q₁-q₁-q₂-q₁", "状态1、状态1、状态2、状态1", "$q_1, q_1, q_2, q_1$"],
        *["i4=q1, i3=q2, i2=q1, i1=q1", "q1=1, q2=1, q3=2, q4=1", "(q1,q2,q3,q4)=(1,1,2,1)"],
        *["最优路径为 q1→q1→q2→q1", "The best path is q1-q1-q2-q1", "1->1->2->1", "(1, 1, 2, 1)"],
    ],
)
def test_a_path_is_read_however_its_states_are_joined(typed):
    assert reader("hmm-viterbi", "path")[1](typed) == Vec([1, 1, 2, 1])


@pytest.mark.parametrize(
    "typed", [[["q1", "2"], ["q_2", "状态1"], ["1", "Q1"]], "q1 q2; q2 q1; q1 q1", "12;21;11"]
)
def test_a_pointer_may_name_its_state(typed):
    assert reader("hmm-viterbi", "pointers")[1](typed) == Mat([[1, 2], [2, 1], [1, 1]])


def test_a_short_path_may_follow_words():
    for key, typed in [("1,2", "路径为 1→2"), ("1,2,2", "路径为1→2→2"), ("2,1", "x2→1, x1→2")]:
        assert examgen.mark(Vector(of=Label()), key, typed).status == "correct"


def test_numbered_things_have_their_own_example_and_may_pass_9():
    assert "-" not in examgen.mark(Vector(of=Label()), "1,2", "?").feedback
    assert examgen.mark(Vector(of=Label()), "12,3", "ω12-ω3").status == "correct"
    assert examgen.mark(Table(of=Label()), "12,13;14,15", "12,13;14,15").status == "correct"


@pytest.mark.parametrize("typed", ["1-1-2-1", "1121"])
def test_other_whole_numbers_run_together_are_never_marked_wrong(typed):
    assert examgen.mark(Vector(integer=True), "1,1,2,1", typed).status == "unreadable"


@pytest.mark.parametrize("step", ["joints", "posteriors"])
@pytest.mark.parametrize(
    ("holds", "fails", "joint"),
    [
        ("P(x#|¬x8,¬x9)=", "P(¬x#|¬x8,¬x9)=", "，"),
        ("P(x#,e)=", "P(¬x#,e)=", ", "),
        ("P(x#,e)=", "P(~x#,e)=", " "),
        ("P(x_#|e)=", r"P(\neg x_#|e)=", "; "),
        ("P(x_#|e)=", r"P(\bar{x}_#|e)=", "; "),
        ("P(X#=1|e)=", "P(X#=0|e)=", ", "),
        ("P(X#=T|e)=", "P(X#=F|e)=", ", "),
        ("x#=", "¬x#=", " "),
        ("x#为真：", "x#为假：", "，"),
        ("真", "假", " "),
        ("true ", "false ", ", "),
    ],
)
def test_an_event_and_its_negation_go_where_the_ask_has_them(step, holds, fails, joint):
    problem, read = reader("bayes-network", step)
    for pieces in ([holds + "3/4", fails + "1/4"], [fails + "1/4", holds + "3/4"]):
        assert read(joint.join(pieces).replace("#", str(problem.given.query))) == Vec([3, 1]) / 4


@pytest.mark.parametrize(
    "typed", ["P(x#|e)=0.2, P(x#|e)=0.8", "P(x̄#|e)=0.2, P(x#|e)=0.8", "P(x#^c)=0.2, P(x#)=0.8"]
)
def test_events_that_cannot_be_told_apart_are_refused(typed):
    problem, read = reader("bayes-network", "posteriors")
    with pytest.raises(Unreadable):
        read(typed.replace("#", str(problem.given.query)))


def test_a_named_entry_of_two_digits_is_not_taken_for_two_entries():
    assert examgen.mark(Vector(integer=True), "6,46", "FN=6, FP=46").status == "correct"


def test_the_same_text_is_read_afresh_beside_other_headings():
    readings = []
    for headings in (["height", "weight"], ["weight", "height"]):
        problem, read = reader("fisher-direction", "m1")
        problem.lines = lambda block, lang, own=headings: own * block.startswith("columns")
        readings.append(read("height=1, weight=2"))
    assert readings == [Vec([1, 2]), Vec([2, 1])]
