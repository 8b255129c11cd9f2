from fractions import Fraction
from random import Random
from typing import Literal

from examgen.authoring import (
    Given,
    Label,
    Mat,
    Num,
    Number,
    Question,
    Text,
    Vec,
    Vector,
    probabilities,
    require,
    require_probabilities,
    require_same_length,
)
from solvers.bayes import conditional_risks, likelihood_ratio_threshold, regrets
from solvers.numbers import argmax, argmin, ratio, total

Setting = Literal["plain", "cells", "parts", "payments"]
SETTINGS: tuple[Setting, ...] = ("cells", "parts", "payments")


class Losses(Given):
    priors: Vec
    likelihoods: Vec
    loss: Mat
    reject: Fraction | None = None
    setting: Setting = "plain"

    def __post_init__(self) -> None:
        require_probabilities("priors", self.priors)
        require_same_length(priors=self.priors, likelihoods=self.likelihoods)
        require(
            min(self.likelihoods) >= 0 and self.priors @ self.likelihoods > 0,
            "`likelihoods` cannot be negative, and x must be possible in some class.",
            "`likelihoods` 不能为负，且 x 的全概率必须大于 0。",
        )
        require(
            self.loss.width == len(self.priors),
            f"`loss` needs a row for each action and {len(self.priors)} columns, one a class.",
            f"`loss` 的每行对应一个决策，每列对应一个类别，应有 {len(self.priors)} 列。",
        )
        require(
            self.setting == "plain" or self.loss.shape in ((2, 2), (3, 3)),
            "`setting` needs 2 or 3 classes with an action for each. Leave it out.",
            "`setting` 只适用于两类或三类、且每类对应一个决策的情形，请删去此项。",
        )


question = Question(
    Text("Minimum-risk decision", "最小风险贝叶斯决策"), Losses, minutes={1: 6, 2: 8, 3: 10}
)


@question.draw
def draw(rng: Random, level: int) -> Losses:
    classes = 3 if level == 3 else 2
    priors = probabilities(rng, classes, 10 if level == 3 else 20)
    parts = 20 if level == 1 else 10
    likelihoods = Vec(Fraction(k, parts) for k in rng.sample(range(1, parts), classes))
    wrong = iter(rng.sample(range(3, 13) if level == 2 else range(1, 11), classes * (classes - 1)))
    right = rng.sample(range(3), 2) if level == 2 else [0] * classes
    loss = Mat(
        [right[i] if i == j else next(wrong) for j in range(classes)] for i in range(classes)
    )
    reject = Fraction(rng.randint(3, 8), 2) if level == 3 else None
    return Losses(priors, likelihoods, loss, reject, rng.choice(SETTINGS))


@question.step(Vector(probability=True), points=2, levels=[1, 3])
def joints(priors: Vec, likelihoods: Vec) -> Vec:
    return priors.times(likelihoods)


@question.step(Vector(probability=True), points=2)
def posteriors(joints: Vec) -> Vec:
    return joints / total(joints)


@posteriors.mistake
def not_normalised(joints: Vec) -> Vec:
    return joints


@posteriors.mistake
def priors_ignored(likelihoods: Vec) -> Vec:
    return likelihoods / total(likelihoods)


@question.step(Label(), levels=[1])
def decision(posteriors: Vec) -> int:
    return argmax(posteriors)


@question.step(Vector(), points=3)
def risks(loss: Mat, posteriors: Vec, reject: Num | None = None) -> Vec:
    return conditional_risks(loss, posteriors, reject)


@risks.mistake
def loss_transposed(loss: Mat, posteriors: Vec, reject: Num | None = None) -> Vec:
    return conditional_risks(loss.T, posteriors, reject)


@risks.mistake
def posterior_of_the_action(loss: Mat, posteriors: Vec, reject: Num | None = None) -> Vec:
    own = Mat.diagonal_of([total(row) for row in loss])
    return conditional_risks(own, posteriors, reject)


@risks.mistake
def weighted_by_priors(loss: Mat, priors: Vec, reject: Num | None = None) -> Vec:
    return conditional_risks(loss, priors, reject)


@question.step(Label(r"\alpha", Text("action", "决策")))
def action(risks: Vec) -> int:
    return argmin(risks)


@action.mistake
def largest_risk(risks: Vec) -> int:
    return argmax(risks)


@question.helper
def extra_losses(loss: Mat) -> tuple[Num, Num] | None:
    """The ratio tests need two classes, each of which is cheaper to get right than wrong."""
    return regrets(loss) if loss.shape == (2, 2) and min(regrets(loss)) > 0 else None


@question.step(Number(), points=2, levels=[2])
def threshold(priors: Vec, loss: Mat, extra_losses: tuple[Num, Num]) -> Num:
    return likelihood_ratio_threshold(priors, loss)


@threshold.mistake
def priors_upside_down(priors: Vec, loss: Mat) -> Num:
    return likelihood_ratio_threshold(priors[::-1], loss)


@threshold.mistake
def right_decisions_free(priors: Vec, loss: Mat) -> Num:
    return likelihood_ratio_threshold(priors, loss - Mat.diagonal_of(loss.diagonal()))


@threshold.mistake_like(loss_transposed)
def threshold_loss_transposed(priors: Vec, loss: Mat) -> Num:
    return likelihood_ratio_threshold(priors, loss.T)


@threshold.mistake_like(priors_ignored)
def threshold_without_priors(extra_losses: tuple[Num, Num], loss: Mat) -> Num:
    return likelihood_ratio_threshold(Vec([1, 1]) / 2, loss)


@question.step(Number(), points=2, levels=[2])
def loss_ratio(posteriors: Vec, extra_losses: tuple[Num, Num]) -> Num:
    return ratio(posteriors[0], posteriors[1])


@loss_ratio.mistake
def ratio_upside_down(posteriors: Vec) -> Num:
    return ratio(posteriors[1], posteriors[0])


@loss_ratio.mistake_like(weighted_by_priors)
def ratio_of_priors(priors: Vec) -> Num:
    return ratio(priors[0], priors[1])


@question.step(Number(), levels=[3])
def reject_limit(risks: Vec, reject: Num) -> Num:
    return min(risks[:-1])


@reject_limit.mistake_like(largest_risk)
def beats_only_the_worst(risks: Vec) -> Num:
    return max(risks[:-1])


@question.screen
def clear_but_not_certain(posteriors: Vec, risks: Vec) -> bool:
    least, second = sorted(risks)[:2]
    first, runner_up = sorted(posteriors, reverse=True)[:2]
    return second > least * 1.05 and runner_up + 0.04 < first < 0.93
