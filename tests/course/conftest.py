import pytest

from tests.course.campus import Campus
from tests.course.served import Served


@pytest.fixture
def campus():
    return Campus()


@pytest.fixture
def served():
    served = Served()
    yield served
    served.kill()
