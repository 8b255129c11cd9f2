"""A change to one account touches no other, and a look-up finds only what it names."""

import pytest

from examgen.language import Text
from examgen.ledger.facts import Person
from examgen.ledger.practice import PracticeLog
from examgen.ledger.site import Change, SiteLedger, Weighting


@pytest.mark.parametrize(
    "change",
    [
        lambda site: site.describe(2, Person("bob", "Robert", "B")),
        lambda site: site.set_secret(2, "hash", True),
        lambda site: site.set_active(2, False),
        lambda site: site.note_sign_in(2, 50),
    ],
)
def test_a_change_to_one_account(db, change):
    site = SiteLedger(db)
    before = site.accounts()
    change(site)
    assert [a.id for a in site.accounts() if a not in before] == ["bob"]


def test_looking_up_an_account(db):
    site = SiteLedger(db)
    for id in ("007", "012", "0012"):
        site.add_account(Person(id), "student")
    assert (site.account_named(" BOB").number, site.account(2).id) == (2, "bob")
    assert [site.account_named("b"), site.account(0), site.account_holding("")] == [None] * 3
    assert site.account_but_for_zeros("7").id == "007"
    assert site.account_but_for_zeros("12") is None
    site.set_active(2, False)
    assert site.account_holding(site.account(2).token) is None
    assert site.account_holding(site.account(3).token).id == "cat"
    assert [a.id for a in site.students()] == ["ann", "cat", "007", "012", "0012"]


def test_the_log_is_whole_and_newest_first_unless_searched(db):
    site = SiteLedger(db)
    for at, who in enumerate(("ann", "bob", "ann")):
        site.log(Change(at, "tutor", "Quiz", who, Text("extended", "延期")))
    assert [c.at for c in site.changes()] == [2, 1, 0]
    assert [c.at for c in site.changes("ANN")] == [2, 0]
    assert [c.at for c in site.changes("延期", 1)] == [2]


def test_a_mock_exam_expires_at_its_last_second(db):
    site, logs = SiteLedger(db), [PracticeLog(db, id) for id in ("ann", "bob", "cat")]
    exams = [log.add_exam(2, 1000 + n) for n, log in enumerate(logs)]
    logs[0].finish_exam(exams[0], handed_in=True)
    assert [a.id for a in site.with_expired_mock_exams(1121)] == ["bob"]
    assert logs[1].exams()[0].deadline == 1121


def test_class_practice_counts_first_tries_by_present_students(db):
    def work(who, question, tried, known, retry_of=None):
        log = PracticeLog(db, who)
        id = log.add_round({"question": question, "given": {}, "parts": {}}, 0, retry_of=retry_of)
        log.sum_up(log.round(id)._replace(tried=tried, known=known))
        return id

    work("ann", "p", 1, 1, retry_of=work("ann", "p", 1, 0.5))
    for row in [
        ("ann", "p", 1, 1),
        ("bob", "p", 0.5, 0.125),
        ("bob", "p", 0, 0),
        ("bob", "q", 1, 0),
    ]:
        work(*row)
    work("tutor", "p", 1, 1)
    work("cat", "p", 1, 1)
    SiteLedger(db).set_active(3, False)
    assert SiteLedger(db).practice_by_question() == [("q", 1, 1, 0), ("p", 2, 3, 0.5)]


def test_the_terms_weighting_is_kept(db):
    weighting = Weighting({2: False}, {3: 2.5}, drop=1)
    SiteLedger(db).weighting = weighting
    assert SiteLedger(db).weighting == weighting
