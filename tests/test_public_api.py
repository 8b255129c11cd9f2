import inspect
import re

import pytest

import examgen
from examgen.authoring import Question

FUNCTIONS = [f for name in dir(examgen) if inspect.isfunction(f := getattr(examgen, name))]
FUNCTIONS += [Question.__init__, Question.step, Question.sequence, Question.drawing]


@pytest.mark.parametrize("function", FUNCTIONS, ids=lambda function: function.__qualname__)
def test_each_parameter_is_documented_and_no_other(function):
    documented = re.findall(r"^ {4}(\w+): ", inspect.getdoc(function) or "", re.MULTILINE)
    assert documented == [name for name in inspect.signature(function).parameters if name != "self"]
