import numpy as np
import pytest

import examgen
from tests.support import TESTS, assert_parallel, read_json, solved

EXAMPLES = read_json(TESTS / "cases/worked_examples.json")


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example["question"])
def test_published_example(example):
    steps = solved(example["question"], **example["given"])
    for name, expected in example["expect"].items():
        if isinstance(expected, str):
            assert examgen.mark("boundary", expected, steps[name]).status == "correct"
        elif name in example.get("up_to_scale", []):
            assert_parallel(steps[name], expected, example["tolerance"])
        else:
            np.testing.assert_allclose(steps[name], expected, rtol=0, atol=example["tolerance"])
