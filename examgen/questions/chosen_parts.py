"""Checks an instructor's own choice of givens and parts, which no screening has passed."""

from contextlib import suppress

from examgen.answers.kinds import RIGHT
from examgen.language import ExamgenError, Text
from examgen.questions.evaluation import UNWORKABLE
from examgen.questions.names import names_of
from examgen.questions.problem import Part, Problem, labelled
from examgen.questions.steps import UNDEFINED
from solvers.numbers import Undefined

_NEEDS_MORE = Text(
    "it needs a given that is left out, or other ones", "缺少它所需的已知量，或已知量不适用"
)


def with_own_givens(problem: Problem, is_chosen: bool) -> None:
    """Drops the parts that these givens do not lead to, unless the instructor chose them."""
    kept = []
    for part in problem.parts:
        with problem.question.blaming_author():
            try:
                has_value = problem.key[part.step] is not None
            except Undefined as undefined:
                raise _no_answer(part, UNDEFINED.get(undefined.reason, _NEEDS_MORE)) from None
        if has_value:
            kept.append(part)
        elif is_chosen:
            raise _no_answer(part, _NEEDS_MORE)
    if not kept:
        raise _no_answer(problem.parts[0], _NEEDS_MORE)
    problem.parts = labelled(kept, problem.parts[0].number)


def _no_answer(part: Part, why: Text) -> ExamgenError:
    return ExamgenError(
        "with these givens `{step}` has no answer: {why}. Change them, or leave it out of `parts`.",
        "按这组已知量，`{step}` 没有答案：{why}。请修改已知量，或在 `parts` 中去掉这一问。",
        step=part.step,
        why=why,
    )


def check_chosen(problem: Problem) -> None:
    """A part that is left out must not be one that a chosen part is asked in terms of."""
    asked, names = {part.step for part in problem.parts}, names_of(problem.question)
    for part in problem.parts:
        if not problem.wording("en").has(f"ask_{part.step}"):
            raise ExamgenError(
                "`{step}` is only shown in the working: its question has no words to ask for it.",
                "`{step}` 只出现在解答过程中，该题没有为它编写设问。",
                step=part.step,
            )
        for name in sorted(problem.steps[part.step].ancestors - asked):
            is_usual = problem.level in problem.steps[name].levels
            if is_usual and (names.step(name).always_asked or _hangs_on(problem, part, name)):
                raise ExamgenError(
                    "`{step}` is asked in terms of the student's own `{name}`. Add that to `parts`.",
                    "`{step}` 要用到学生自己求出的 `{name}`，请把它也加入 `parts`。",
                    step=part.step,
                    name=name,
                )


def _hangs_on(problem: Problem, part: Part, name: str) -> bool:
    """Whether the part changes with the free scale, sign or order of that step."""
    kind, key = problem.steps[name].kind, problem.values.get(name)
    if kind is None or key is None:
        return False
    for choice in [*kind.choices(key)[:3], *([key * 2] if kind.scale_signs else [])]:
        with suppress(*UNWORKABLE):
            other = problem.key.with_values({name: choice})[part.step]
            if part.kind.compare(other, problem.key[part.step], part.kind.band) != RIGHT:
                return True
    return False
