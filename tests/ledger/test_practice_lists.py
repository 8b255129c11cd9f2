"""Which problems a student's practice pages list, in what order, and that they are their own."""

import hashlib
from datetime import date

import pytest

from examgen.ledger.practice import Attempt, Course, PartFact, PracticeLog, SelfMark

MISS = '{"w": "sign"}'


@pytest.fixture
def logs(db):
    return [PracticeLog(db, id) for id in ("ann", "bob", "cat")]


@pytest.fixture
def log(logs):
    return logs[1]


def problem(question="q", **given):
    return {"question": question, "given": given, "parts": {"1a": {}, "1b": {}}}


def worked(log, at=0, stored=None, exam=None, retry_of=None, **summary):
    id = log.add_round(stored or problem(), at, exam=exam, retry_of=retry_of)
    log.sum_up(log.round(id)._replace(**summary))
    return id


def ids(rounds):
    return [round.id for round in rounds]


def test_a_student_reads_and_exports_only_their_own(db, logs, log):
    for n, each in enumerate(logs, 1):
        each.set_course(Course())
        each.set_course(Course([each.student], date(2030, 1, n), True))
        id = worked(each, stored=problem(n=n), exam=each.add_exam(n, 0), tried=1)
        each.add_attempt(id, Attempt("1a", {"1a": n}, "wrong", 0, "sign", 0, n))
        each.commit_answer(id, "1b", each.student, n, False)
    assert log.course() == (["bob"], date(2030, 1, 2), True)
    assert [ids(found) for found in (log.exams(), log.results(), log.missed())] == [[2]] * 3
    assert [log.round(id) for id in (1, 3, 2**63)] == [None] * 3
    assert log.stored(2) == [problem(n=2)]
    assert log.attempts(2) == [("1a", {"1a": 2}, "wrong", 0, "sign", 0, 2)]
    assert log.self_marks(2) == {"1b": SelfMark("bob", 2, False)}
    tables = log.tables()
    assert {name: len(rows) for name, rows in tables.items() if len(rows) != 1} == {"parts": 2}
    assert tables["problems"][0]["stored"] == problem(n=2)
    assert PracticeLog(db, "abe").person is None
    PracticeLog(db, "abe").begin()
    assert db.execute("SELECT count(*) FROM assessments").fetchone() == (1,)


def test_a_change_to_one_round_touches_no_other(log):
    rounds = [worked(log, stored=problem(n=n), exam=log.add_exam(5, 0)) for n in range(3)]
    for id in rounds:
        for label in ("1a", "1b"):
            log.commit_answer(id, label, "text", 1, False)
    log.finish_exam(2, handed_in=True)
    log.set_aside(2)
    log.sum_up(log.round(2)._replace(tried=1))
    log.add_part(2, "1c", problem(n=9), True)
    log.add_attempt(2, Attempt("1a", {}, "wrong", 0, None, 0, 1))
    log.self_mark(2, "1a", [0], 0.5, 2)
    log.self_mark(2, "1a", [0, 1], 1, 3)
    assert [(e.id, e.finished) for e in log.exams()] == [(3, False), (2, True), (1, False)]
    assert [(r.retry_of, r.tried) for r in map(log.round, rounds)] == [(None, 0), (2, 1), (None, 0)]
    assert [log.stored(id)[0]["given"]["n"] for id in rounds] == [0, 9, 2]
    assert [(len(log.parts(id)), len(log.attempts(id))) for id in rounds] == [
        (2, 0),
        (3, 1),
        (2, 0),
    ]
    shares = [mark.known for id in rounds for mark in log.self_marks(id).values()]
    assert shares == [0, 0, 0.5, 0, 0, 0]
    assert ids(log.rounds_of_exam(2)) == [2]


def test_the_same_numbers_are_known_in_any_order(log):
    rounds = [worked(log, stored=problem(a=a, b=0)) for a in range(3)]
    assert [ids(log.rounds_with_numbers(problem(b=0, a=a))) for a in range(3)] == [
        [id] for id in rounds
    ]


def test_results_are_first_tries_oldest_first(log):
    late, early = worked(log, 9, tried=1), worked(log, 1, self_tried=1)
    worked(log, 2)
    worked(log, 3, retry_of=late, tried=1)
    assert ids(log.results()) == [early, late]


def test_work_that_ended_without_a_marked_result(log):
    by_self, aside = worked(log, 6, ended=True), worked(log, 7, ended=True, tried=1)
    log.set_aside(aside)
    worked(log, 5, ended=True)
    worked(log, 8)
    worked(log, 8, ended=True, tried=1)
    assert sorted(ids(log.unmarked_since(5))) == [by_self, aside]


@pytest.mark.parametrize(
    ("first", "retry", "is_cleared"),
    [
        ({"tried": 1}, {"tried": 1, "known": 1}, True),
        ({"tried": 1}, {"tried": 1, "known": 0.5}, False),
        ({"tried": 1}, {"tried": 1, "known": 1, "misses": MISS}, False),
        ({"tried": 1}, {"ended": True}, False),
        ({"tried": 1}, {"tried": 1, "self_known": 1, "ended": True}, False),
        ({"misses": MISS, "self_tried": 1}, {"self_known": 1, "ended": True}, True),
        ({"misses": MISS, "self_tried": 1}, {"self_known": 1}, False),
        ({"misses": MISS, "self_tried": 1}, {"tried": 1, "known": 1}, False),
    ],
)
def test_only_a_wholly_right_retry_clears_a_miss(log, first, retry, is_cleared):
    other, missed = worked(log, 1, tried=1), worked(log, 2, **first)
    worked(log, 3, tried=1, known=1)
    worked(log, 4, retry_of=missed, **retry)
    assert ids(log.missed()) == ([other] if is_cleared else [missed, other])


def test_unfinished_work_is_begun_and_neither_ended_nor_retried(log):
    def begun(at, draft="1", helps=0, **more):
        id = worked(log, at, **more)
        log.set_part(id, "1a", PartFact(draft, 0, helps, 0, False))
        return id

    newest, typed, helped, aside = begun(9), begun(5), begun(5, "", 1), begun(1)
    log.set_aside(aside)
    begun(6, "")
    begun(6, ended=True)
    begun(6, exam=log.add_exam(5, 0))
    worked(log, 7, retry_of=begun(6))
    assert ids(log.unfinished()) == [newest, helped, typed, aside]


def test_answers_awaiting_the_students_own_mark(log):
    rounds = [worked(log, at, ended=at < 10) for at in (9, 5, 5, 6, 10)]
    for id in rounds:
        log.commit_answer(id, "1a", "text", 0, False)
    log.self_mark(4, "1a", [], 0, 0)
    worked(log, ended=True)
    assert ids(log.awaiting_self_marks()) == [1, 3, 2]


def test_when_each_item_was_last_shown_and_last_answered(logs, log):
    def met(item, at, who=log, pool="p", **summary):
        return worked(who, at, problem(pool, items=[[item]]), **summary)

    for at in (1, 2):
        met("a", at, tried=1)
    met("a", 3)
    met("b", 4, ended=True)
    met("c", 5, misses=MISS)
    log.commit_answer(met("d", 6), "1a", "text", 6, False)
    met("e", 7)
    met("f", 8, who=logs[2])
    met("g", 8, pool="q")
    expected = {"a": (3, 2), "b": (4, 4), "c": (5, 5), "d": (6, 6), "e": (7, None)}
    assert log.items_met("p") == expected


def test_a_mistake_recurs_on_other_numbers_and_the_commonest_then_latest_leads(logs, log):
    def slip(mistake, n, at, who=log):
        id = worked(who, stored=problem(n=n))
        who.add_attempt(id, Attempt("1a", {}, "wrong", 0, mistake, 0, at))

    times = {"often": (1, 2, 3), "earlier": (5, 6), "lately": (4, 7), "once": (8,), None: (8, 9)}
    for mistake, ats in times.items():
        for at in ats:
            slip(mistake, at, at)
    slip("once", 8, 9)
    slip("once", 1, 9, who=logs[2])
    assert log.recurring_mistakes() == [
        *(("q", "often", 3, 3), ("q", "lately", 2, 7), ("q", "earlier", 2, 5))
    ]


def test_a_student_who_chose_no_course_is_not_given_anothers(logs):
    logs[1].set_course(Course(["bayes"]))
    assert [log.course() is None for log in logs] == [True, False, True]


def test_a_part_added_to_one_round_changes_no_other(log):
    rounds = [worked(log, stored=problem(n=n)) for n in range(3)]
    log.add_part(rounds[1], "1c", problem(n=7), exposed=False)
    assert [log.stored(id)[0]["given"]["n"] for id in rounds] == [0, 7, 2]


def test_the_same_numbers_keep_the_digest_that_earlier_releases_stored(db, log):
    worked(log, stored=problem(n=1))
    digest = hashlib.sha256(b'["q", {"n": 1}]').hexdigest()[:16]
    assert db.execute("SELECT variant FROM rounds").fetchall() == [(digest,)]
