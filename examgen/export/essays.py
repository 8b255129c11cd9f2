"""Writes a part that a person marks as a Moodle essay, since a cloze question cannot hold one."""

from typing import NamedTuple

from examgen.export.markup import Field, field_of, note
from examgen.export.solutions import Solution, labelled
from examgen.language import Lang, Text
from examgen.questions.problem import Part, Problem

_EARLIER = Text(
    "Work these out first. They are not marked here.", "请先完成以下各问（本题中不计分）。"
)
_MARKED = Text("This part is marked:", "本题只评阅下面一问：")
_ATTACH = Text(
    "Attach a photograph or a file of your drawing.", "请把所作的图拍照或存为文件后上传。"
)


class EssayQuestion(NamedTuple):
    part: Part
    text: Field
    solution: Field  # the model answer, rubric and figure
    is_drawing: bool


def write_essay(problem: Problem, part: Part, lang: Lang) -> EssayQuestion:
    """It repeats the statement and the parts that it rests on, so that it can be set alone."""
    solution, ancestors = Solution(problem, lang), problem.steps[part.step].ancestors
    asks = dict(zip(problem.parts, solution.view.asks, strict=True))

    earlier = [b for p in asks if p.step in ancestors for b in labelled(problem, p, asks[p].ask)]
    is_drawing = asks[part].blank.form == "sketch"
    text = [
        *solution.view.statement,
        *([note(_EARLIER, lang), *earlier, note(_MARKED, lang)] if earlier else []),
        *labelled(problem, part, asks[part].ask),
        *[note(_ATTACH, lang)] * is_drawing,
    ]
    working = solution.of({part.step, *ancestors})
    return EssayQuestion(part, field_of(text), field_of(working), is_drawing)
