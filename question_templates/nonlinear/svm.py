"""What the support vector questions share."""

from collections.abc import Sequence
from typing import Any

import examgen.authoring as eg
from solvers.polynomials import linear_form
from solvers.svm import predicted_label

Signs = eg.Annotated[eg.Vec, "signs", eg.OnePer("samples")]
NewSample = eg.Annotated[eg.Vec | None, eg.Dimension("samples")]
_SIGNS = {"+": 1, "positive": 1, "正": 1, "-": -1, "negative": -1, "负": -1}


def require_both_classes(labels: eg.Vec) -> None:
    eg.require(
        set(labels) == {1, -1},
        "`labels` must name two classes (+1 and -1), with at least one sample of each.",
        "`labels` 应分为两类（+1 与 -1），且两类都要有样本。",
    )


class Sign(eg.Integer):
    """The label +1 or -1, which may be given in words."""

    example = "+1"

    def read_text(self, text: str, printed: Any) -> eg.Num:
        word = text.lower().removesuffix("类").removesuffix(" class")
        return _SIGNS.get(word) or super().read_text(text, printed)

    def slipped(self, key: int, rng: eg.Random) -> int:
        return -key

    garbled = slipped

    def expected_format(self, key: eg.Num) -> eg.Text:
        return eg.Text("+1 or -1", "+1 或 -1")


def declare_decision(question: eg.Question, levels: Sequence[int]) -> eg.Step:
    @question.step(Sign(), levels=levels)
    def decision(score: eg.Num) -> int:
        return predicted_label(score)

    return decision


def labelled_plot(samples: eg.Mat, labels: eg.Vec) -> eg.Plot | None:
    if samples.width != 2:
        return None
    plot = eg.Plot(
        eg.Text("feature 1", "特征 1"), eg.Text("feature 2", "特征 2"), equal=True, size=(210, 175)
    )
    for sign in (1, -1):
        numbers = [i for i, label in enumerate(labels, 1) if label == sign]
        points, names = [samples[i - 1] for i in numbers], [f"x_{{{i}}}" for i in numbers]
        plot.points(points, "dot" if sign > 0 else "circle", names, f"y = {sign:+}")
    return plot


def band_plot(samples: eg.Mat, labels: eg.Vec, w: eg.Vec, b: eg.Num) -> eg.Plot | None:
    if plot := labelled_plot(samples, labels):
        plot.boundary(linear_form(w, b), legend="f = 0")
        plot.boundary(linear_form(w, b - 1), "dashed", "f = ±1")
        plot.boundary(linear_form(w, b + 1), "dashed")
    return plot
