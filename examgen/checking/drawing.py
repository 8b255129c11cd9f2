"""Faults in how a variant is drawn."""

from msgspec.structs import asdict

from examgen.questions.problem import Problem
from examgen.questions.steps import AuthorError, place_of


def require_repeatable(problem: Problem, again: Problem) -> None:
    """Two draws from one seed must have the same givens and key."""
    assert problem.question.drawer is not None
    place = place_of(problem.question.drawer)
    for name, value in asdict(problem.given).items():
        try:
            hash(value)
        except TypeError:
            raise AuthorError(
                "{place}: the given `{name}` holds a list, set or dict. Use eg.Vec, eg.Mat or a tuple.",
                "{place}：已知量 `{name}` 含有列表、集合或字典，请改用 eg.Vec、eg.Mat 或元组。",
                place=place,
                name=name,
            ) from None
    if problem.given != again.given:
        raise AuthorError(
            "{place}: one seed gives different numbers each time, so a sheet cannot be made again. "
            "Take every random choice from `rng`, as in rng.randint(1, 9), not from `random` or numpy.",
            "{place}：同一种子每次抽到的数据不同，试卷无法重现。"
            "随机数请一律取自 `rng`，如 rng.randint(1, 9)，不要用 `random` 或 numpy。",
            place=place,
        )
    for _, step, kind, _ in problem.parts:
        if not kind.by_hand and not kind.same(problem.key[step], again.key[step]):
            raise AuthorError(
                "{place}: `{name}` changes while the givens stay the same. Make random choices "
                "only in the draw, from `rng`, and keep them as givens.",
                "{place}：已知量相同时 `{name}` 的值却不同。随机数只能在抽数函数中取自 `rng`，并存为已知量。",
                place=problem.steps[step].rule.place,
                name=step,
            )
