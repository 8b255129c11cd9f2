"""A class's models: for each version, the problems that all its sheets are made like."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from examgen.language import ExamgenError, Text
from examgen.questions.bank import Bank
from examgen.questions.problem import Problem
from examgen.questions.screening import MOST_DRAWS_ALIKE, NoneAlike, is_common
from examgen.rendering.proofreading import proofread
from examgen.sheets.blueprint import Planner
from examgen.sheets.exam_file import read_exam
from examgen.sheets.papers import draw_papers, draw_plan
from examgen.sheets.points import weigh
from examgen.sheets.record import Record
from examgen.sheets.sheet import digest, store_problem
from examgen.sheets.slots import Slot
from examgen.sheets.versions import planned_versions, seed_for

Model = list[dict[str, Any]]
Drawn = tuple[Sequence[Slot], list[list[Problem]]]  # the slots that were filled, and each version

# What a model's problem has beside a stored problem's own fields.
STREAM, FIXED = "stream", "fixed"
# The draws that each candidate for a model may take to show that it is common.
_PATIENCE = [MOST_DRAWS_ALIKE * turn // 100 for turn in range(1, 11)]


def exam_models(
    bank: Bank,
    exam_file: bytes,
    find_image: Callable[[str], bytes],
    record: Record,
    seed: str,
    level: int | None = None,
    without: frozenset[str] = frozenset(),
) -> list[int]:
    """Settles the record's title, outline and models. Returns the problems that versions share."""
    exam, problems_first = read_exam(exam_file)
    versions = planned_versions(record.versions, (v for e in exam.entries for v in e.versions))
    record.title, record.minutes = record.title or exam.title, exam.minutes
    record.carry = exam.carry
    planner = Planner(bank, find_image, seed, level, versions)
    planned, record.outline, images = planner.blueprint(exam, problems_first)
    record.images = dict(images)
    slots, papers = _with_common_sizes(
        [replace(s, without=s.without | without) for s in planned],
        versions,
        lambda own: (
            own,
            draw_papers(own, seed_for(record.versions, seed), versions, as_proofs=True),
        ),
    )
    weigh(slots, papers[0], exam.total)
    repeated = _keep(record, slots, papers, versions)
    for problems in papers:
        proofread(record.sheet(problems), [slot.place for slot in slots])
    return repeated


def planned_models(
    record: Record, slots: Sequence[Slot], seed: str, total: float | None = None
) -> list[int]:
    versions, seed = planned_versions(record.versions), seed_for(record.versions, seed)
    slots, papers = _with_common_sizes(slots, versions, lambda own: draw_plan(own, seed, versions))
    if total:
        weigh(slots, papers[0], total)
    return _keep(record, slots, papers, versions)


def _with_common_sizes(
    slots: Sequence[Slot], versions: Sequence[str], draw: Callable[[Sequence[Slot]], Drawn]
) -> Drawn:
    """Draws again any problem of a rare size, since every student needs another of that size."""
    common = set[tuple[str, str]]()

    def is_rare(problem: Problem, draws: int) -> bool:
        identity = problem.question.id, digest(store_problem(problem))
        if identity not in common and is_common(problem, draws):
            common.add(identity)
        return identity not in common

    for draws in _PATIENCE:
        slots, papers = draw(slots)
        drawn = {
            place: problem
            for version, problems in zip(versions or [""], papers, strict=True)
            for place, (slot, problem) in enumerate(zip(slots, problems, strict=True))
            if problem.question.has_numbers and not slot.fixed_for(version).given
        }
        if not (rare := {place: own for place, own in drawn.items() if is_rare(own, draws)}):
            return slots, papers
        slots = [replace(s, stream=s.stream + "'" * (at in rare)) for at, s in enumerate(slots)]
    place, problem = next(iter(rare.items()))
    error = NoneAlike(
        problem,
        Text(
            "Make its `draw` keep to a few sizes at each level, or fix its numbers with `given`.",
            "请让该题的 `draw` 在每个难度下只抽取少数几种规模，或用 `given` 指定数据。",
        ),
    )
    raise error.within(slots[place].place) if slots[place].place else error


def _keep(
    record: Record, slots: Sequence[Slot], papers: Sequence[list[Problem]], versions: Sequence[str]
) -> list[int]:
    models = {}
    for version, problems in zip(versions or [""], papers, strict=True):
        for slot, problem, like in zip(slots, problems, papers[0], strict=True):
            _give_same_points(problem, like, slot, version)
        models[version] = [
            store_problem(problem)
            | {
                STREAM: f"{slot.level}/{slot.own_stream}",
                FIXED: bool(slot.fixed_for(version).given),
            }
            for slot, problem in zip(slots, problems, strict=True)
        ]
    first, *others = record.versions or [""]
    record.model, record.other_models = models[first], {name: models[name] for name in others}
    return _repeated(models, record.versions)


def _give_same_points(problem: Problem, like: Problem, slot: Slot, version: str) -> None:
    """One gradebook holds all the versions."""
    steps = [[part.step for part in own.parts] for own in (problem, like)]
    if problem.question.has_numbers and steps[0] != steps[1]:
        raise ExamgenError(
            "the givens of version {v} lead to other parts. Name the `parts` that all share.",
            "{v} 卷的已知量对应的小题与其他卷不同，请用 parts 指定各卷共有的小题。",
            v=version,
        ).within(slot.place)
    pairs = zip(problem.parts, like.parts, strict=True)
    problem.parts = [part._replace(points=other.points) for part, other in pairs]


def _repeated(models: dict[str, Model], made: Sequence[str]) -> list[int]:
    """The problems of the versions being made that an earlier one has, in whole or in part."""
    earlier, repeated = set[tuple[str, str]](), set[int]()
    for version, model in models.items():
        contents = [_contents(stored) for stored in model]
        repeated |= {n for n, own in enumerate(contents, 1) if own & earlier and version in made}
        earlier = earlier.union(*contents)
    return sorted(repeated)


def _contents(stored: dict[str, Any]) -> set[tuple[str, str]]:
    if stored[FIXED]:
        return {(stored["question"], digest(stored["given"]))}
    items = stored["given"].get("items", ())
    return {(stored["question"], ids[0]) for ids in items if isinstance(ids, list)}
