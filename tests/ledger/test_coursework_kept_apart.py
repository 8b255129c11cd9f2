"""What is stored for one student at one assessment is never read or changed as another's."""

import json

import pytest

from examgen.language import Text
from examgen.ledger.assignments import Assignment, Assignments, Extension, Terms
from examgen.ledger.coursework import Coursework, has_run
from examgen.ledger.facts import Decision, Handed, MarkFact, Marking, Person, Settings, Source
from examgen.ledger.sittings import Appeal, Check, Draft, Sittings

NAMES = ("ann", "bob", "cat")
SOURCE = Source("in", "in/a.json", "a.json", "a.json")
WORK, BOB, SITTING = 3, 2, 5  # the second assessment, after practice; and Bob's sitting of it


@pytest.fixture
def works(db):
    """Three assessments, each with a sheet and a sitting for each student."""
    works = [Coursework.begun(db, Settings(title, "en", True, []), 100) for title in "ABC"]
    for work in works:
        terms = Terms(work.settings.title, "quiz", 0, 1000 - work.id)
        Assignments(db).add(Assignment(work.id, terms, False, None, "seed"), f"record {work.id}")
        for person, name in enumerate(NAMES, 1):
            work.add_sheet(f"s-{name}", Person(name), "", f"{name} {work.id}")
            Sittings(db).begin(work.id, person, 10 * work.id + person)
    return works


def hand_in(work, name, answers):
    return work.add_submission(Handed(name, f"s-{name}", "digest", None, SOURCE), answers)


def test_sheets_and_settings(works):
    work = works[1]
    work.settings = Settings("renamed", "zh", False, [])
    work.keep_key_prints("s-bob", {"1a": "0.5"})
    work.add_sheet("spare", Person(""), "B", "[]")
    assert [w.settings.title for w in works] == ["A", "renamed", "C"]
    assert [sheet.owner for sheet in work.sheets()] == ["ann", "bob", "cat", ""]
    assert [w.key_prints() for w in works] == [{}, {"s-bob": {"1a": "0.5"}}, {}]
    assert work.problems_by_owner("BOB") == {"bob": ("s-bob", "bob 3")}
    assert work.problems_by_owner() == {name: (f"s-{name}", f"{name} 3") for name in NAMES}
    assert [work.enrol(Person(id)) for id in ("Bob", "bob", "ABE")] == ["Bob", "Bob", "ABE"]


def test_submissions_and_the_latest_marks(works):
    ids = {}
    for work in works:
        for name in NAMES:
            ids[work.id, name] = id = hand_in(work, name, {"1a": f"{name} {work.id}"})
            for score in (0, id):
                work.add_marking(name, Marking(id, f"s-{name}", [MarkFact("1a", "partial", score)]))
    work = works[1]
    assert list(ids.values()) == list(range(1, 10))
    assert work.answers(5) == ({"1a": "bob 3"}, [])
    assert work.markings("bob") == {"bob": Marking(5, "s-bob", [MarkFact("1a", "partial", 5)])}
    assert {who: m.marks[0].score for who, m in work.markings().items()} == dict(
        zip(NAMES, (4, 5, 6), strict=True)
    )
    work.withdraw(4)
    assert [(h.id, h.student, h.sheet) for h in work.submissions()] == [
        *((5, "bob", "s-bob"), (6, "cat", "s-cat"))
    ]


def test_a_decision_is_about_what_had_been_handed_in_by_then(works):
    def at(now, work=works[1]):
        work.now = now
        return work

    decision = Decision("bob", "1b", "score", "1")
    at(1).decide(decision)
    for work in works:
        for name in NAMES:
            hand_in(at(2, work), name, {"1b": f"{name} {work.id}"})
    hand_in(at(2), "bob", None)
    hand_in(at(3), "bob", {"1b": "just in time"})
    at(3).decide(decision)
    hand_in(at(4), "bob", {"1b": "later"})
    at(5).decide(decision._replace(target="1c"))
    at(5).decide(decision._replace(student="cat"))
    at(5, works[2]).decide(decision)
    assert works[1].answers_when(decision) == [{"1b": "bob 3"}, {"1b": "just in time"}]


def test_decisions_in_force_and_their_ticks(works, db):
    sittings = Sittings(db)
    for work in works:
        for person, name in enumerate(NAMES, 1):
            for value in (0, person):
                work.decide(Decision(name, "1a", "score", str(value), f"at {work.id}"))
                sittings.tick_latest_decision([work.id, value])
    work, void, seen = works[1], Decision("", "2", "void", ""), Decision("ann", "g", "seen", "")
    work.decide(void)
    work.decide(seen)
    work.decide(Decision("cat", "1a", "score", ""), retracting=True)
    assert work.decisions("bob") == [Decision("bob", "1a", "score", "2", "at 3"), void]
    assert [d.student for d in work.decisions()] == ["ann", "bob", ""]
    assert work.rows_seen() == [seen]
    assert sittings.ticks(WORK, "bob") == {"1a": [3, 2]}
    assert sittings.ticks(WORK, "cat") == {}


def test_refusals(works):
    for work in works:
        work.set_refusals([(SOURCE, Text(str(work.id)))])
    works[1].set_refusals([(SOURCE, Text("empty"))])
    assert [[why.en for _, why in w.refusals()] for w in works] == [["2"], ["empty"], ["4"]]


def test_assignments_and_extensions(works, db):
    store = Assignments(db)
    store.update(store.find(WORK)._replace(is_published=True, released=7))
    assert [(a.id, a.released) for a in store.all()] == [(4, None), (3, 7), (2, None)]
    assert [a.id for a in store.published()] == [WORK]
    store.add(store.find(WORK), "redrawn")
    assert [store.record(id) for id in (2, 3, 4)] == ["record 2", "redrawn", "record 4"]
    assert store.find(1) is None
    for id, person in ((2, 2), (3, 1), (3, 3), (4, 2)):
        store.extend(id, person, Extension(None, 5))
    assert store.extension(WORK, BOB) == (None, 0)
    store.extend(WORK, 3, Extension(99, 20))
    assert store.extensions(WORK) == {1: (None, 5), 3: (99, 20)}


def test_deleting_an_assignment_leaves_the_others_whole(works, db):
    store = Assignments(db)
    for work in works:
        store.extend(work.id, BOB, Extension(None, 5))
    store.delete(WORK)
    assert [a.id for a in store.all()] == [4, 2]
    assert [len(w.sheets()) for w in works] == [3, 0, 3]
    assert [len(store.extensions(w.id)) for w in works] == [1, 0, 1]
    kinds = [kind for (kind,) in db.execute("SELECT kind FROM assessments ORDER BY id")]
    assert kinds == ["practice", "class", "deleted", "class"]
    assert (store.lacking_sheets(WORK), store.lacking_sheets(WORK, 2)) == ([1, 2, 3], [1, 2])
    assert store.lacking_sheets(2) == []


def test_sittings(works, db):
    sittings = Sittings(db)
    sittings.begin(WORK, BOB, 999)
    sittings.begin(WORK, 4, 999)
    own = sittings.of(WORK, BOB)
    assert (own.id, own.started, sittings.find(SITTING)) == (SITTING, 32, own)
    assert [sittings.find(0), sittings.of(1, BOB), sittings.of(WORK, 0)] == [None] * 3
    sittings.update(own._replace(ended=50, submission=hand_in(works[1], "bob", {})))
    assert [id for id in range(1, 10) if sittings.find(id).ended] == [SITTING]
    assert sorted(s.id for s in sittings.of_students(WORK)) == [4, 5, 6]
    assert sorted(s.id for s in sittings.of_students(WORK, only_unmarked=True)) == [4, 6]
    sittings.discard_preview(WORK, BOB)
    assert [id for id in range(1, 10) if not sittings.find(id)] == [SITTING]


def test_drafts(works, db):
    sittings = Sittings(db)
    for id in range(1, 10):
        sittings.set_draft(id, "1a", Draft("first", 0, 0))
        sittings.set_draft(id, "1a", Draft(f"by {id}", 1, id))
        sittings.set_draft(id, "1b", Draft("", 1, 10 + id))
        sittings.set_draft(id, "1c", Draft("late", 1, 99), "overdue")
    assert sittings.drafts(SITTING) == {"1a": ("by 5", 1, 5), "1b": ("", 1, 15)}
    assert sittings.activity(WORK) == {4: (1, 14), 5: (1, 15), 6: (1, 16)}
    for id in (2, 5, 6, 8):
        sittings.update(sittings.find(id)._replace(submission=hand_in(works[0], "ann", {})))
    sittings.drop_overdue(SITTING)
    assert [s.id for s in sittings.with_overdue(WORK)] == [6]
    assert [id for id in range(1, 10) if not sittings.drafts(id, "overdue")] == [SITTING]
    assert len(sittings.drafts(SITTING)) == 2


def test_checks_and_appeals(works, db):
    sittings = Sittings(db)
    for id in range(1, 10):
        sittings.add_check(id, Check("1a", [id], 0.5, True, 7))
        sittings.set_appeal(Appeal(id, "1a", json.dumps(id), 100 - id, None))
    settled = Appeal(SITTING, "1a", "5", 95, "No.")
    sittings.set_appeal(settled)
    assert sittings.checks(SITTING) == [("1a", [5], 0.5, True, 7)]
    assert sittings.appeals(SITTING) == {"1a": settled}
    assert [appeal.sitting for appeal in sittings.open_appeals(WORK)] == [6, 4]


def test_terms_stored_without_a_grace_period_or_time_limit_have_none(works, db):
    stored = json.dumps({"title": "A", "mode": "homework", "opens": 0, "due": 9})
    db.execute("UPDATE assignments SET terms = ?", [stored])
    terms = Assignments(db).find(WORK).terms
    assert (terms.minutes, terms.late_days, terms.late_percent, terms.closed) == (0, 0, 0, None)


def test_a_run_is_known_by_its_own_name_and_a_decision_by_its_author(db, works):
    Coursework(db, WORK, 7, "tutor").decide(Decision("bob", "1a", "score", "1"))
    works[1].commit("run 2")
    assert db.execute("SELECT author, at FROM decisions").fetchall() == [("tutor", 7)]
    assert [has_run(db, f"run {n}") for n in (1, 2, 3)] == [False, True, False]
