import shutil
from pathlib import Path

import pytest

from tests.support import TESTS


@pytest.fixture
def case():
    """Copies one of the small classes in cases/classes here."""
    return lambda name: shutil.copytree(TESTS / "cases/classes" / name, Path(), dirs_exist_ok=True)
