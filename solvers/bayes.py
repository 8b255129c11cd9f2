"""Bayesian decisions."""

from solvers.matrices import Mat, Vec
from solvers.numbers import Num, ratio


def repeated_likelihoods(likelihoods: Vec, repeats: int) -> Vec:
    """The likelihood of the same outcome in so many independent observations."""
    return Vec(likelihood**repeats for likelihood in likelihoods)


def conditional_risks(loss: Mat, posteriors: Vec, reject: Num | None = None) -> Vec:
    """A risk for each row of `loss`, then that of rejecting, which costs the same in any class."""
    return Vec([*(loss @ posteriors), *([] if reject is None else [reject])])


def regrets(loss: Mat) -> tuple[Num, Num]:
    """What a wrong decision costs over the right one, when the truth is class 1 and class 2."""
    return loss[1][0] - loss[0][0], loss[0][1] - loss[1][1]


def likelihood_ratio_threshold(priors: Vec, loss: Mat) -> Num:
    """The value of p(x|ω1) / p(x|ω2) above which action 1 has the smaller risk."""
    first, second = regrets(loss)
    return ratio(second * priors[1], first * priors[0])
