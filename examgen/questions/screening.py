"""Draws variants until one is fair to set."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from random import Random

from examgen.answers.band import Band
from examgen.answers.entries import entries
from examgen.answers.kinds import RIGHT
from examgen.language import ExamgenError, Text
from examgen.questions.calculators import needs_calculator, unwieldy_values
from examgen.questions.evaluation import given_values
from examgen.questions.givens import Given
from examgen.questions.problem import USUAL_PARTS, Part, PartChoice, Problem
from examgen.questions.question import Question
from examgen.questions.steps import AuthorError, place_of
from solvers.matrices import Mat, Vec
from solvers.numbers import Undefined

MOST_DRAWS = 2000
# A class's model has had five likes in a tenth of this, so no sheet of its class goes without.
MOST_DRAWS_ALIKE = 50_000
_LIKES_OF_A_MODEL = 5


class NoneAlike(ExamgenError):
    """No other numbers were found that make as much work as a model's."""

    def __init__(self, model: Problem, cure: Text) -> None:
        super().__init__(
            "{id} at level {level} too seldom draws other numbers that make the same amount of work "
            "(as many samples, entries and rounds), so the sheets would be unequal. {cure}",
            "{id} 在难度 {level} 下很难抽到计算量相同（样本数、分量数、迭代次数都相同）的其他数据，"
            "无法保证各份试卷等量。{cure}",
            id=model.question.id,
            level=model.level,
            cure=cure,
        )


def draw_problem(
    question: Question, seed: object, level: int, number: int = 1, choice: PartChoice = USUAL_PARTS
) -> Problem:
    with question.blaming_author():
        return _draw_fair(question, seed, level, number, choice)


def _draw_fair(
    question: Question, seed: object, level: int, number: int, choice: PartChoice
) -> Problem:
    rng = Random(f"{seed}/{question.id}/{level}")
    assert question.drawer is not None  # the bank refuses a question without one
    refusals = Counter[str]()
    for _ in range(MOST_DRAWS):
        try:
            given = question.drawer(rng, level)
            if given is None:
                refusal = "draw returned None"
            elif not isinstance(given, question.given):
                raise AuthorError(
                    "{place}: the draw must return its numbers as {kind}(…).",
                    "{place}：抽数函数应返回 {kind}(…)。",
                    place=place_of(question.drawer),
                    kind=question.given.__name__,
                )
            elif not (
                refusal := _unfairness(
                    problem := Problem.asked(question, given, level, number, choice)
                )
            ):
                return problem
        except Undefined as undefined:
            refusal = f"a step is undefined: {undefined.reason}"
        refusals[refusal] += 1
    question.require_returns()
    if choice.steps or choice.drawings:
        raise ExamgenError(
            "{id} cannot ask these parts at level {level} ({why}). Choose another `level`, or other parts.",
            "{id} 在难度 {level} 下无法考查所选的小题（{why}）。请改用其他难度（level）或其他小题。",
            id=question.id,
            level=level,
            why=next((why for why in refusals if "no value" in why), refusals.most_common(1)[0][0]),
        )
    raise AuthorError(
        "{place}: none of {n} draws at level {level} passed screening ({why}). "
        "Draw numbers that avoid this, loosen the screen, or ask the step at other `levels`.",
        "{place}：难度 {level} 连续抽取 {n} 次都未通过筛选（{why}）。"
        "请调整抽数范围、放宽筛选条件，或修改该步骤的 `levels`。",
        place=place_of(question.drawer),
        n=MOST_DRAWS,
        level=level,
        why="; ".join(f"{count} × {why}" for why, count in refusals.most_common(3)),
    )


def draw_like(model: Problem, seed: object, most_draws: int = MOST_DRAWS_ALIKE) -> Problem:
    """Other numbers for the same parts and points, and the same amount of work."""
    with model.question.blaming_author():
        for problem in _likes(model, seed, most_draws):
            return problem
    raise NoneAlike(
        model,
        Text(
            "If the question has been edited since the paper was set, restore it. "
            "Otherwise set a new paper for those who have no sheet.",
            "若命题后修改过该题，请将其恢复；否则请为尚无试卷的学生另行命题。",
        ),
    )


def is_common(model: Problem, draws: int) -> bool:
    """Whether so many draws give several problems like this one."""
    with model.question.blaming_author():
        likes = islice(_likes(model, "common", draws), _LIKES_OF_A_MODEL)
        return len(list(likes)) == _LIKES_OF_A_MODEL


def _likes(model: Problem, seed: object, draws: int) -> Iterator[Problem]:
    question, rng = model.question, Random(f"{seed}/{model.question.id}")
    sizes, shapes = given_sizes(model.given), _shapes(model)
    for _ in range(draws):
        try:
            given = question.draw_like(rng, model.level, model.given)
            if given is not None and given_sizes(given) == sizes:
                problem = Problem(question, given, model.level, model.parts)
                if _shapes(problem) == shapes and not _unfairness(problem):
                    yield problem
        except Undefined:
            continue


def given_sizes(given: Given) -> list[int]:
    values = given_values(given).values()
    return sorted(len(value) for value in values if isinstance(value, Vec | Mat | tuple))


def _shapes(problem: Problem) -> list[tuple[int, ...]]:
    """How many entries or rounds each answer has."""
    keys = ((part.kind, problem.key[part.step]) for part in problem.parts)
    return [() if key is None else kind.size(key)[:1] for kind, key in keys]


def _unfairness(problem: Problem) -> str:
    """Why this variant should not be set, or nothing if it is fair."""
    for screen in problem.question.screens:
        verdict = problem.key.call(screen, level=problem.level)
        if verdict is not None and not verdict:
            return f"the screen `{screen.name}`"
    for part in problem.parts:
        if problem.key[part.step] is None:
            return f"`{part.step}` is asked but has no value"
    # An instructor's own question is only told of this, by `check`.
    if problem.level == 1 and not problem.question.collection and needs_calculator(problem):
        return f"`{next(unwieldy_values(problem))[0]}` needs a calculator, at level 1"
    for part in problem.parts:
        if why := _part_unfairness(problem, part):
            return f"`{part.step}`: {why}"
    return ""


def _part_unfairness(problem: Problem, part: Part) -> str:
    kind, key = part.kind, problem.key[part.step]
    if kind.by_hand or not problem.question.has_numbers:
        return ""
    if kind.probability and any(p != 1 and kind.band.holds(1, p) for p in entries(key).values()):
        return "a probability so near 1 that 1 passes"
    if not problem.cancellation.is_fair(part.step, kind):
        return "rounding the earlier values moves it too far"
    if kind.discrete and not problem.question.distinct_mistakes:
        return ""
    name = _confusable_mistake(problem, part)
    return name and f"the mistake `{name}` is too near the key or another mistake"


def _confusable_mistake(problem: Problem, part: Part) -> str:
    kind, step, keys = part.kind, problem.steps[part.step], problem.key.results(part.step)
    # Widened by what rounding can add, so that a mistake rounded to 3 digits is still told apart.
    band = problem.cancellation.band(part.step, kind)
    wide = Band(band.relative + 0.006, band.allowance)
    taken = keys[:1]
    for mistake in step.mistakes:
        value = problem.key.mistaken(step, mistake)
        if value is None or any(kind.same(value, other) for other in keys[1:]):
            continue
        harmless = keys if problem.question.distinct_mistakes else taken
        if all(kind.compare(value, other, wide) != RIGHT for other in taken):
            taken.append(value)
        elif not any(kind.same(value, other) for other in harmless):
            return mistake.name
    return ""
