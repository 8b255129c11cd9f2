"""What each declared mistake should give, worked in numpy from its advice to the student.

An oracle takes the givens and the true steps, which test_every_step.py vouches for, and returns
`{"step.mistake": value}`. It may leave out a mistake that cannot be made on these givens.
"""

from collections import defaultdict

import numpy as np

MISTAKES = {}


def mistakes_of(question):
    return lambda function: MISTAKES.setdefault(question, function)


def arrays(steps):
    """A step that does not apply is NaN, and so is whatever is worked from it."""
    found = {name: np.array(value) for name, value in steps.items() if value is not None}
    return defaultdict(lambda: np.array(np.nan), found)
