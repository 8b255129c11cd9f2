"""The core questions' helpers, which appear in the working but are never asked."""

from itertools import cycle

import numpy as np

from examgen.questions.bank import open_bank
from examgen.questions.problem import Problem
from tests.oracles.by_topic.linear import labelled
from tests.support import assert_close, floats, variants


def helper_values(question, helper):
    for given, _ in variants(question, 12):
        yield given, Problem(open_bank()[question], given).key[helper]


def test_each_class_has_its_own_scatter():
    for given, scatters in helper_values("fisher-direction", "scatters"):
        classes = floats(given.class1), floats(given.class2)
        assert_close(floats(scatters), [np.cov(own.T) * (len(own) - 1) for own in classes])


def test_the_samples_passed_over_before_each_update():
    for given, passed in helper_values("perceptron-steps", "passed"):
        rows, a, expected = labelled(given)[2], floats(given.start), [[]]
        visits = cycle(enumerate(rows, 1))
        while (rows @ a <= 0).any():
            k, y = next(visits)
            if y @ a > 0:
                expected[-1].append(k)
            else:
                a, expected = a + float(given.rate) * y, [*expected, []]
        assert passed == expected[:-1]


def test_the_blocks_of_a_covariance_have_its_eigenvalues():
    cases = [case for case in helper_values("pca-threshold", "blocks") if case[0].cov]
    assert cases
    for given, blocks in cases:
        rebuilt = np.zeros(given.cov.shape)
        for group, block, values in blocks:
            rebuilt[np.ix_(group, group)] += floats(block)
            assert_close(np.sort(floats(values)), np.linalg.eigvalsh(floats(block)))
        assert_close(rebuilt, floats(given.cov))
