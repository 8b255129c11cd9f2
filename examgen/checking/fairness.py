"""The figures that simulated students reach on a question. docs/marking.md gives the method."""

from collections import Counter
from dataclasses import dataclass, field
from random import Random

from examgen.checking import students
from examgen.grading.marker import mark_problem
from examgen.grading.marks import Answers, total_score
from examgen.questions.problem import Problem
from examgen.questions.question import Question
from examgen.sheets.plan import first_problem

CONSTANTS = ("0", "1", "2", "0.5")


@dataclass
class Rate:
    hits: float = 0
    tries: int = 0

    def add(self, hit: float) -> None:
        self.hits, self.tries = self.hits + hit, self.tries + 1

    @property
    def share(self) -> float:
        return self.hits / self.tries if self.tries else float("nan")


@dataclass
class Fairness:
    rounding_lost: Rate = field(default_factory=Rate)
    slip_contained: Rate = field(default_factory=Rate)
    mistake_named: Rate = field(default_factory=Rate)
    constants: dict[str, Rate] = field(default_factory=lambda: {c: Rate() for c in CONSTANTS})
    neighbour: Rate = field(default_factory=Rate)
    commonest: Rate = field(default_factory=Rate)

    def shares(self) -> dict[str, float]:
        return {
            "rounding": self.rounding_lost.share,
            "slip": self.slip_contained.share,
            "mistake": self.mistake_named.share,
            "constant": max(rate.share for rate in self.constants.values()),
            "neighbour": self.neighbour.share,
            "commonest": self.commonest.share,
        }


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
            _honest(fairness, problem, Random(i))
            for constant, rate in fairness.constants.items():
                rate.add(_share(problem, students.constant_student(problem, constant)))
            fairness.neighbour.add(_share(problem, keys[i - 1]))
            fairness.commonest.add(_share(problem, commonest))
    return fairness


def _share(problem: Problem, answers: Answers) -> float:
    return total_score(mark_problem(problem, answers)) / problem.points


def _honest(fairness: Fairness, problem: Problem, rng: Random) -> None:
    marks = mark_problem(problem, students.rounding_student(problem))
    fairness.rounding_lost.add(any(mark.credit < 1 for mark in marks))
    if slipped := students.slipping_student(problem, rng):
        label, answers = slipped
        others = [mark for mark in mark_problem(problem, answers) if mark.part.label != label]
        fairness.slip_contained.add(all(mark.credit == 1 for mark in others))
    for place, part in enumerate(problem.parts):
        for name, value in problem.mistaken_values(part).items():
            answers = students.student_with(problem, {part.step: value}, 3, last=part)
            fairness.mistake_named.add(mark_problem(problem, answers)[place].mistake == name)
