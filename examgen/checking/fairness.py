"""The figures that simulated students reach on a question. docs/figures.md gives the method."""

from collections import Counter
from dataclasses import dataclass, field
from random import Random

from examgen.checking import students
from examgen.grading.marker import mark_problem
from examgen.grading.marks import Answers, Mark, total_score
from examgen.questions.problem import Part, Problem
from examgen.questions.question import Question
from examgen.questions.screening import draw_like
from examgen.sheets.papers import first_problem

CONSTANTS = ("0", "1", "2", "0.5")


@dataclass
class Rate:
    hits: float = 0
    tries: int = 0

    def add(self, hit: float) -> None:
        self.hits, self.tries = self.hits + hit, self.tries + 1

    @property
    def share(self) -> float | None:
        return self.hits / self.tries if self.tries else None


@dataclass
class Fairness:
    rounding_lost: Rate = field(default_factory=Rate)
    slip_contained: Rate = field(default_factory=Rate)
    gross_contained: Rate = field(default_factory=Rate)
    gross_in_practice: Rate = field(default_factory=Rate)
    mistake_named: Rate = field(default_factory=Rate)
    constants: dict[str, Rate] = field(default_factory=lambda: {c: Rate() for c in CONSTANTS})
    neighbour: Rate = field(default_factory=Rate)
    classmate: Rate = field(default_factory=Rate)
    commonest: Rate = field(default_factory=Rate)

    def shares(self) -> dict[str, float]:
        """Without any that nothing measured, such as `mistake` where none is declared."""
        shares = {
            "rounding": self.rounding_lost.share,
            "slip": self.slip_contained.share,
            "gross": self.gross_contained.share,
            "practice": self.gross_in_practice.share,
            "mistake": self.mistake_named.share,
            "constant": max(rate.share or 0 for rate in self.constants.values()),
            "neighbour": self.neighbour.share,
            "classmate": self.classmate.share,
            "commonest": self.commonest.share,
        }
        return {name: share for name, share in shares.items() if share is not None}


def measure(question: Question, variants: int) -> Fairness:
    """Over so many variants, shared equally among the levels."""
    fairness = Fairness()
    for level in question.levels:
        count = -(-variants // len(question.levels))
        problems = [first_problem(question, f"student-{i}", level) for i in range(count)]
        keys = [problem.key_texts() for problem in problems]
        commonest = {
            label: Counter(key.get(label) for key in keys).most_common(1)[0][0] for label in keys[0]
        }
        for i, problem in enumerate(problems):
            # Each part slips equally often: left to chance, that would move a figure by 5 points.
            _honest(
                fairness, problem, problem.parts[i % len(problem.parts)], Random(f"{level}/{i}")
            )
            for constant, rate in fairness.constants.items():
                rate.add(_share(problem, students.constant_student(problem, constant)))
            fairness.neighbour.add(_share(problem, keys[i - 1]))
            if question.has_numbers:
                fairness.classmate.add(_share(problem, draw_like(problem, i).key_texts()))
            fairness.commonest.add(_share(problem, commonest))
    return fairness


def _marked(problem: Problem, answers: Answers, counts: bool = True) -> list[Mark]:
    marks = mark_problem(problem, answers, counts=counts)
    for mark in marks:
        if mark.fault:
            raise mark.fault
    return marks


def _is_contained(problem: Problem, slipped: students.Slipped, counts: bool = True) -> bool:
    marks = _marked(problem, slipped.answers, counts)
    return all(mark.credit == 1 for mark in marks if mark.part.label != slipped.label)


def _share(problem: Problem, answers: Answers) -> float:
    return total_score(_marked(problem, answers)) / problem.points


def _honest(fairness: Fairness, problem: Problem, wrong: Part, rng: Random) -> None:
    marks = _marked(problem, students.rounding_student(problem))
    fairness.rounding_lost.add(any(mark.credit < 1 for mark in marks))
    if slipped := students.slipping_student(problem, rng, part=wrong):
        fairness.slip_contained.add(_is_contained(problem, slipped))
    if slipped := students.slipping_student(problem, rng, gross=True, part=wrong):
        fairness.gross_contained.add(_is_contained(problem, slipped))
        fairness.gross_in_practice.add(_is_contained(problem, slipped, counts=False))
    for label, mistake, answers in students.mistaken_students(problem, rng):
        named = {mark.part.label: mark.mistake for mark in _marked(problem, answers)}
        fairness.mistake_named.add(named[label] == mistake)
