"""Names what went wrong in an answer: a declared mistake, a common slip, or coarse rounding."""

import math
import re
from collections.abc import Container, Iterator, Sequence
from typing import Any, NamedTuple

from examgen.answers.digits import Numeral
from examgen.answers.entries import entries
from examgen.answers.kinds import RIGHT, WRONG, Kind, Match
from examgen.answers.printing import decimal
from examgen.answers.slips import ADVICE
from examgen.answers.verdict import common_slips
from examgen.grading.routes import Route
from examgen.grading.sequences import first_slip_is
from examgen.language import Lang, Text, listed
from examgen.questions.cancellation import widest_band
from examgen.questions.evaluation import UNWORKABLE
from examgen.questions.printed import quantities
from examgen.questions.problem import Part, Problem
from examgen.questions.steps import Mistake

# Made twice, these are one misconception. Two wrong signs are just two slips.
_HABITS = frozenset({"factor_100", "log10", "squared", "square_root", "reciprocal"})
_HABITS_UNLESS_DECLARED = frozenset({"transposed", "reversed", "complement"})
# No logarithm can be taken to the wrong base, nor a root left out, in working that has none.
_NEEDED_IN_WORKING = {"log10": r"\\ln", "squared": r"\\sqrt|\^\{ *-?(1/\d|\\frac)|square root"}
_USUAL_FACTORS = (2, 10)
_ON_THE_WAY = Text("In the working that leads to this: ", "得出本问结果的中间步骤有误：")
_RIGHT_VALUE = Text("the right value", "正确值")
_OWN_VALUE = Text("the value that your {parts} leads to", "按你 {parts} 的结果应得之值")
_TIMES = Text("This is {k} times the right value. ", "所得结果是正确值的 {k} 倍。")
_OVER = Text("This is the right value divided by {k}. ", "所得结果只有正确值的 1/{k}。")
_NAMED = Text(
    "In the working, ${latex}$: check whether that factor is left out or misplaced.",
    "本题中 ${latex}$，请检查是否漏掉或用错了这个因子。",
)
_DIVISOR = Text(
    "The working divides by {latex}: check that step.", "解答中有除以 {latex} 的一步，请检查。"
)
_UNNAMED = Text(
    "Check for a factor left out or used twice.", "请检查是否漏乘、漏除或多乘了某个因子。"
)
_ANSWER_OF = Text(
    "This is the value that {label} asks for. Check what this part asks.",
    "这是 {label} 的结果，请看清本问要求的是什么。",
)


class Finding(NamedTuple):
    name: str
    route: Route
    match: Match = RIGHT  # of the answer with what the mistake gives
    misconceptions: frozenset[str] = frozenset()  # a second finding that shares one is a repeat
    telling: bool = True  # hardly to be hit by luck, or from another sheet's numbers
    step: str = ""  # for a declared mistake, the step that it is made in
    said: Text | None = None  # for a common slip, words that fit this answer

    def advice(self, problem: Problem, lang: Lang) -> str:
        if not self.step:
            said = (self.said or ADVICE[self.name])[lang]
            own = _OWN_VALUE.format(parts=listed(sorted(self.route.slips)))[lang]
            return said.replace(_RIGHT_VALUE[lang], own) if self.route.slips else said
        lead = _ON_THE_WAY[lang] * (self.step != self.route.step.name)
        return lead + problem.wording(lang).text(f"mistake_{self.name}")


def diagnose(
    part: Part, answer: Any, tried: Sequence[Route], rough: bool, answered: Container[str]
) -> Finding | None:
    """`rough` says that it is the key to 2 digits, which only an exact mistake explains better.

    `answered` are the earlier steps that the student has a value for.
    """
    declared = [f for f in _declared(part, answer, tried) if f.match == RIGHT or not rough]
    if not declared and not rough:
        if common := _common(part, answer, tried):
            return common
        declared = list(_on_the_way(part.kind, answer, tried, answered))
    if not declared:
        return None if rough else _by_chance(part, answer, tried)
    best = max(declared, key=lambda finding: finding.match)
    slips = {s for result in best.route.results for s in common_slips(part.kind, answer, result)}
    return best._replace(misconceptions=best.misconceptions | (slips & _HABITS))


def _found(mistake: Mistake, step: str, route: Route, match: Match) -> Finding:
    return Finding(mistake.name, route, match, frozenset([f"mistake {mistake.root}"]), step=step)


def _declared(part: Part, answer: Any, tried: Sequence[Route]) -> Iterator[Finding]:
    step = tried[0].step
    for route in tried:
        for mistake in step.mistakes:
            match = _mistake_match(part, answer, route, mistake)
            if match == RIGHT or match.rough:
                yield _found(mistake, step.name, route, match)
            elif step.cap and first_slip_is(mistake, route.evaluation, step, answer):
                yield _found(mistake, step.name, route, WRONG)


def _mistake_match(part: Part, answer: Any, route: Route, mistake: Mistake) -> Match:
    kind = part.kind
    try:
        values = [v for v in route.evaluation.run(route.step, mistake) if v is not None]
        if not values:
            return WRONG
        value = max(values, key=lambda value: kind.compare(answer, value, kind.band))
        match = kind.compare(answer, value, kind.band)
        near = match != RIGHT and kind.compare(answer, value, widest_band(kind, value)) == RIGHT
        if near and not route.step.cap:
            match = kind.compare(answer, value, route.cancellation.band(part.step, kind, mistake))
    except UNWORKABLE:
        return WRONG
    # A mistake that makes no difference on this variant explains nothing.
    harmless = match.credit and any(kind.same(value, result) for result in route.results)
    return WRONG if harmless else match


def _on_the_way(
    kind: Kind, answer: Any, tried: Sequence[Route], answered: Container[str]
) -> Iterator[Finding]:
    """Mistakes in the steps that were not asked, or were left blank."""
    for route in () if kind.is_guessable(answer) else tried:
        for step in route.unwritten:
            for mistake in () if step.name in answered else step.mistakes:
                try:
                    if (value := route.evaluation.mistaken(step, mistake)) is None:
                        continue
                    result = route.evaluation.with_values({step.name: value})[route.step.name]
                except UNWORKABLE:
                    continue
                if result is not None and kind.compare(answer, result, kind.band) == RIGHT:
                    yield _found(mistake, step.name, route, RIGHT)


def _common(part: Part, answer: Any, tried: Sequence[Route]) -> Finding | None:
    for route in tried:
        for result in route.results:
            for name in common_slips(part.kind, answer, result):
                if name == "factor":
                    return _factor(part, answer, route, result)
                if _is_possible(name, route):
                    habit = {name} & (_HABITS | _HABITS_UNLESS_DECLARED)
                    return Finding(name, route, misconceptions=frozenset(habit))
    return None


def _is_possible(slip: str, route: Route) -> bool:
    if slip not in _NEEDED_IN_WORKING:
        return True
    problem, step = route.problem, route.step.name
    work = problem.wording("en").text(f"work_{step}", problem.values)
    return bool(re.search(_NEEDED_IN_WORKING[slip], work))


def _by_chance(part: Part, answer: Any, tried: Sequence[Route]) -> Finding | None:
    """Likenesses worth a word, though a number picked at random now and then has them too."""
    problem, kind = tried[0].problem, part.kind
    if kind.discrete:
        return None
    labels = {other.step: other.label for other in problem.parts}
    for name, value in problem.values.items():
        other = problem.steps[name].kind
        alike = other and other.name == kind.name and not other.discrete and value is not None
        alike = alike and getattr(other, "variables", ()) == getattr(kind, "variables", ())
        is_met = name != part.step and (name in labels or name in tried[0].step.ancestors)
        if alike and is_met and kind.compare(answer, value, kind.band) == RIGHT:
            said = _ANSWER_OF.format(label=labels[name]) if name in labels else None
            return Finding("other_step", tried[0], telling=False, said=said)
    found = (_factor(part, answer, route, result) for route in tried for result in route.results)
    return next((f._replace(telling=False) for f in found if f and f.misconceptions), None)


def _factor(part: Part, answer: Any, route: Route, result: Any) -> Finding | None:
    factor = part.kind.multiple_of(answer, result)
    if not factor or math.isclose(abs(factor), 1, rel_tol=0.02):
        return None
    if part.kind.is_free(result):  # what is wrong is then its length or sign, not a factor
        said = part.kind.shortfall(answer, result, part.kind.band).note
        return Finding("factor", route, misconceptions=frozenset(["scale"]), said=said)
    size, times = (factor, _TIMES) if abs(factor) > 1 or factor < 0 else (1 / factor, _OVER)

    def is_it(value: float) -> bool:
        return any(math.isclose(value**power, size, rel_tol=0.005) for power in (1, -1) if value)

    advice, cause = _UNNAMED, next((str(k) for k in _USUAL_FACTORS if is_it(k)), "")
    for latex, value, named in quantities(route.problem, part.step):
        is_result = any(math.isclose(value, x, rel_tol=0.001) for x in entries(result).values())
        if is_it(value) and not (named and is_result):
            advice = (_NAMED if named else _DIVISOR).format(latex=latex)
            # |Σ1| and |Σ2| left out are one misconception.
            cause = re.sub(r"[\d_{}]|(=|\\approx).*", "", latex) if named else latex
            break
    said = times.format(k=decimal(float(f"{size:.3g}"))) + advice
    habit = frozenset(
        [f"factor {factor:.2g}", f"factor {cause} {abs(factor) > 1}"] if cause else []
    )
    return Finding("factor", route, misconceptions=habit, said=said)


def is_rounding_of(answer: Any, key: Any, kind: Kind, fewest_places: int = 1) -> bool:
    """Whether each number is right to as many decimal places as were written."""
    typed, true = entries(answer), entries(key)
    if kind.discrete or typed.keys() != true.keys() or not any(typed.values()):
        return False
    return kind.size(answer) == kind.size(key) and all(
        kind.band.holds_roughly(x, true[place])
        or (
            isinstance(x, Numeral)
            and x.places >= fewest_places
            and math.fabs(x - true[place]) <= x.unit / 2 + kind.band.width(true[place])
        )
        for place, x in typed.items()
    )
