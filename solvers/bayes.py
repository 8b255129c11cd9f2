"""Bayesian decisions."""

from solvers.matrices import Vec
from solvers.numbers import total


def repeated_likelihoods(likelihoods: Vec, repeats: int) -> Vec:
    """The likelihood of the same outcome in so many independent observations."""
    return Vec(likelihood**repeats for likelihood in likelihoods)


def posterior_probabilities(priors: Vec, likelihoods: Vec) -> Vec:
    joints = priors.times(likelihoods)
    return joints / total(joints)
