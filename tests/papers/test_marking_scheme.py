"""What a marking scheme tells a person to accept is what the marker accepts."""

import re
from fractions import Fraction

import pytest

from examgen.answers.entries import changed, entries
from examgen.answers.kinds import Matrix, Number, Vector
from examgen.grading.marker import mark_problem
from examgen.questions.bank import open_bank
from examgen.rendering.scheme import marking_notes
from examgen.sheets.papers import first_problem
from tests.grading.test_follow_through import BAYES, marked

BANK = open_bank()
PRINTED_NUMBER = re.compile(r"(-?[\d.]+)(?: *\\times *10\^\{(-?\d+)\})?")


def notes_on(problem, part, lang="en"):
    return marking_notes(problem, part, lang, lambda part: part.label)


def numbers_in(latex):
    return [float(f"{digits}e{power or 0}") for digits, power in PRINTED_NUMBER.findall(latex)]


def accepts(problem, part, place, number):
    """With the key in every other entry, and no other part answered."""
    value = changed(problem.key[part.step], lambda at, x: number if at == place else float(x))
    typed = str([list(map(float, row)) for row in value]) if hasattr(value, "width") else None
    typed = typed or ", ".join(repr(float(x)) for x in entries(value).values())
    return mark_problem(problem, {part.label: typed})[problem.parts.index(part)].status == "correct"


def numeric_parts(topic):
    for id in [id for id in BANK.ids_in(topic) if not BANK.is_pool(id)]:
        problem = first_problem(BANK[id], 1, BANK[id].nearest_level(2))
        for part in problem.parts:
            # Where an earlier part has a free scale, a blank one leaves this part's free too.
            earlier = [problem.steps[name].kind for name in problem.steps[part.step].ancestors]
            is_free = any(kind and kind.name == "direction" for kind in earlier)
            if type(part.kind) in (Number, Vector, Matrix) and not is_free:
                yield problem, part


@pytest.mark.parametrize("topic", BANK.topics)
def test_the_marker_turns_where_the_printed_range_ends(topic):
    tried = 0
    for problem, part in numeric_parts(topic):
        if found := re.match(r"Accept \$(.*?)\$ to \$(.*?)\$", notes_on(problem, part)):
            key = entries(problem.key[part.step])
            for ends in map(numbers_in, found.groups()):
                for (place, true), end in zip(key.items(), ends, strict=True):
                    # An end is printed to 4 digits, which moves it by up to a ninth of the way.
                    for share, is_right in ((0.88, True), (1.12, False)) if true else ():
                        number, tried = true + share * (end - true), tried + 1
                        verdict = accepts(problem, part, place, number)
                        assert verdict == is_right, (problem.question.id, part.step, number)
    assert tried


def test_the_marker_turns_at_the_printed_percentage():
    tried = 0
    for problem, part in [pair for topic in BANK.topics for pair in numeric_parts(topic)]:
        if found := re.match(r"Accept each entry within ([\d.]+)%", notes_on(problem, part)):
            key = {at: x for at, x in entries(problem.key[part.step]).items() if x}
            # The figure is that of the entry with the most room, to one decimal place.
            for off, is_right in ((-0.0513, True), (0.0513, False)):
                scale, tried = 1 + (float(found[1]) + off) / 100, tried + 1
                verdict = any(accepts(problem, part, at, x * scale) for at, x in key.items())
                assert verdict == is_right, (problem.question.id, part.step)
    assert tried


def test_a_note_worked_out_by_hand():
    problem = marked(BAYES)["evidence"].problem
    evidence = problem.parts[1]
    assert problem.key["evidence"] == Fraction(22, 100)
    assert notes_on(problem, evidence).startswith(
        "Accept $0.2189$ to $0.2211$. Follows from 1a. Common wrong value $0.6$: You added"
    )
    assert notes_on(problem, evidence, "zh").startswith(
        "可接受范围：$0.2189$ 至 $0.2211$。由 1a 推出。"
    )
