import sqlite3
from contextlib import closing

import pytest

from examgen.ledger.database import opened
from examgen.ledger.facts import Person
from examgen.ledger.site import SiteLedger


@pytest.fixture(scope="session")
def new_course(tmp_path_factory):
    path = tmp_path_factory.mktemp("ledger") / "ledger.sqlite3"
    with opened(path, writing=True) as connection:
        site = SiteLedger(connection)
        site.begin()
        for id in ("ann", "bob", "cat"):
            site.add_account(Person(id, id.title()), "student")
        site.add_account(Person("tutor"), "assistant")
        connection.commit()
    return path


@pytest.fixture
def db(new_course):
    """A course of Ann (1), Bob (2), Cat (3) and a tutor (4).

    Tests act on Bob and on the second of three of anything, so that a query which reaches too far
    either way meets somebody else's rows.
    """
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as connection:
        with closing(sqlite3.connect(new_course)) as source:
            source.backup(connection)
        connection.execute("PRAGMA foreign_keys = ON")
        yield connection
