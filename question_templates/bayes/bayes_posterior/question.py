from fractions import Fraction
from random import Random
from typing import Literal

from examgen.authoring import (
    Given,
    Label,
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
from solvers.bayes import repeated_likelihoods
from solvers.numbers import argmax, argmin, total

Setting = Literal["plain", "screening", "mail", "factory"]
SETTINGS: tuple[Setting, ...] = ("screening", "mail", "factory")


class Observation(Given):
    priors: Vec
    likelihoods: Vec
    repeats: int = 1
    setting: Setting = "plain"

    def __post_init__(self) -> None:
        require_probabilities("priors", self.priors)
        require_same_length(priors=self.priors, likelihoods=self.likelihoods)
        require(
            min(self.likelihoods) >= 0,
            "`likelihoods` cannot be negative.",
            "`likelihoods` 不能为负。",
        )
        require(
            1 <= self.repeats <= 20,
            "`repeats` must be from 1 to 20.",
            "`repeats` 应在 1 到 20 之间。",
        )


question = Question(
    Text("Bayes posterior", "后验概率与最小错误率决策"), Observation, minutes={1: 4, 2: 6, 3: 8}
)


@question.draw
def draw(rng: Random, level: int) -> Observation:
    classes = 2 if level == 1 else 3
    parts = 10 if level == 3 else 20
    likelihoods = Vec(Fraction(k, parts) for k in rng.sample(range(1, parts), classes))
    priors = probabilities(rng, classes, rng.choice([20, 50]) if level == 1 else 20)
    return Observation(
        priors, likelihoods, rng.choice([2, 3]) if level == 3 else 1, rng.choice(SETTINGS)
    )


@question.step(Vector(probability=True), levels=[3])
def overall_likelihoods(likelihoods: Vec, repeats: int) -> Vec | None:
    return repeated_likelihoods(likelihoods, repeats) if repeats > 1 else None


@overall_likelihoods.mistake
def repeats_ignored(likelihoods: Vec) -> Vec:
    return likelihoods


@overall_likelihoods.mistake
def repeats_added(likelihoods: Vec, repeats: int) -> Vec:
    return likelihoods * repeats


@question.step(Vector(probability=True), points=2)
def joints(priors: Vec, likelihoods: Vec, overall_likelihoods: Vec | None = None) -> Vec:
    return priors.times(overall_likelihoods or likelihoods)


@joints.mistake
def likelihoods_for_joints(likelihoods: Vec, overall_likelihoods: Vec | None = None) -> Vec:
    return overall_likelihoods or likelihoods


@joints.mistake
def priors_repeated(priors: Vec, repeats: int, overall_likelihoods: Vec) -> Vec:
    return repeated_likelihoods(priors, repeats).times(overall_likelihoods)


@question.step(Number(probability=True))
def evidence(joints: Vec) -> Num:
    return total(joints)


@evidence.mistake_like(likelihoods_for_joints)
def likelihoods_summed(likelihoods: Vec, overall_likelihoods: Vec | None = None) -> Num:
    return total(overall_likelihoods or likelihoods)


@question.step(Vector(probability=True), points=2)
def posteriors(joints: Vec, evidence: Num) -> Vec:
    return joints / evidence


@posteriors.mistake
def not_normalised(joints: Vec) -> Vec:
    return joints


@posteriors.mistake_like(likelihoods_for_joints)
def priors_ignored(likelihoods: Vec, overall_likelihoods: Vec | None = None) -> Vec:
    overall = overall_likelihoods or likelihoods
    return overall / total(overall)


@question.step(Label())
def decision(posteriors: Vec) -> int:
    return argmax(posteriors)


@decision.mistake_like(likelihoods_for_joints)
def largest_likelihood(likelihoods: Vec) -> int:
    return argmax(likelihoods)


@decision.guard
def is_a_class(decision: int, priors: Vec) -> bool:
    return decision <= len(priors)


@question.step(Number(probability=True))
def error(posteriors: Vec, decision: int) -> Num:
    return 1 - posteriors[decision - 1]


@error.mistake
def chance_of_being_right(posteriors: Vec, decision: int) -> Num:
    return posteriors[decision - 1]


@error.mistake
def smallest_posterior_only(posteriors: Vec) -> Num:
    return posteriors[argmin(posteriors) - 1]


@question.screen
def clear_but_not_certain(priors: Vec, posteriors: Vec) -> bool:
    first, second = sorted(posteriors, reverse=True)[:2]
    return len(set(priors)) > 1 and second + 0.04 < first < 0.96
