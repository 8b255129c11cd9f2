"""One run of `grade` on a class's ledger: it marks again only those whom something new concerns."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from functools import cache
from pathlib import Path

from examgen.classes.earlier_grades import another_record, has_earlier_grades, take_over
from examgen.classes.feedback import Grader, Job, page_of
from examgen.classes.gradebook import Gradebook, Register, gradebook_of
from examgen.classes.ids import IdIndex
from examgen.classes.overrides import OVERRIDES, Placed, read_overrides, refuse_unreadable
from examgen.classes.pending import effect_of_edits, pending_in
from examgen.grading.places import worths
from examgen.grading.tally import tally_of
from examgen.language import ExamgenError, Lang, Text, listed
from examgen.ledger.coursework import Coursework, class_assessments
from examgen.ledger.database import is_course
from examgen.ledger.facts import HAND, Marking, Settings, canonical_id
from examgen.parallel import Progress, each
from examgen.questions.bank import Bank
from examgen.sheets.printed_key import KeyChoice, insist_on_choice
from examgen.sheets.record import Record

_FEWEST_FOR_WORKERS = 20
_NO_ANSWERS = Text(
    "the marks of {who} came from the earlier gradebook, without their answers. Give their files "
    "again to apply a reading or to renew their feedback.",
    "{who} 的成绩沿用自原有的成绩册，没有保存作答内容。"
    "如需按改分表的“识别为”重新评分或更新反馈页，请重新提供其答案文件。",
)
_NOT_AGAIN = Text(
    "the pending answers of {who} are not marked again, since the edit also changes the key or a "
    "settled mark. To mark everyone again, add --use-key current.",
    "题目的修改还会改变参考答案或已评定的分数，故未重新评阅 {who} 的待复核作答。"
    "如需全部重新评分，请加上 --use-key current。",
)


class GradingRun:
    def __init__(
        self,
        ledger: sqlite3.Connection,
        folder: Path,
        record: Record,
        bank: Bank,
        lang: Lang | None,
        now: float,
    ) -> None:
        self.folder, self.record, self.bank = folder, record, bank
        self.recorded = {sheet.sheet: sheet for sheet in record.sheets}
        self.touched: set[str] = set()  # ids without case; the empty one stands for everyone
        self.notices: list[Text] = []
        self.updated = 0
        self.readings: Placed = {}
        if is_course(ledger):
            raise ExamgenError(
                "{folder}: is a served course. Choose another folder for --out.",
                "{folder}：是在线课程的目录，请为 --out 另选一个目录。",
                folder=folder,
            )
        known = [Coursework(ledger, id, now) for id in class_assessments(ledger)]
        entered = {sheet.code for work in known for sheet in work.sheets()}
        if not entered <= self.recorded.keys():
            raise another_record(folder)
        self.lang = lang or (known[0].settings.lang if known else record.lang)
        self.sheet = record.load(record.sheets[0], bank, self.lang)
        settings = Settings(record.title, self.lang, record.rostered, worths(self.sheet))
        self.work = known[0] if known else Coursework.begun(ledger, settings, now)
        if self.work.settings != settings:
            self.work.settings = settings
            self.touched.add("")
        for sheet in self.recorded.values():
            if sheet.sheet not in entered:
                problems = bytes(sheet.problems).decode()
                self.work.add_sheet(sheet.sheet, sheet.owner, sheet.version, problems)
        if not known and has_earlier_grades(folder):
            take_over(self.work, folder)

    def decide(self, table: Path, is_default: bool) -> None:
        """A row taken out of a table is retracted, but another table's decisions stay."""
        source = OVERRIDES if is_default else table.resolve().as_posix()
        students = cache(self._known_ids)  # the table is usually empty
        parts = self.work.settings.parts
        rows = read_overrides(table, lambda id: students().find(id), parts, self.lang)
        standing = {
            decision[:2]: decision
            for decision in self.work.decisions()
            if not decision.target.startswith(HAND)
        }
        for place, old in standing.items():
            # The table may have moved, with the folder that it is in.
            was = Path(old.source)
            has_moved = was.is_absolute() and was.name == table.name and not was.exists()
            if (old.source == source or has_moved) and place not in rows:
                self.work.decide(old, retracting=True)
                self.touched.add(canonical_id(old.student))
        for place, (decision, _) in rows.items():
            if standing.get(place) != (decision := decision._replace(source=source)):
                self.work.decide(decision)
                self.touched.add(canonical_id(decision.student))
        self.readings = rows

    def _known_ids(self) -> IdIndex:
        register = Register(self.work)
        return IdIndex(
            [*register.students(), *(h.student for h in register.removed), *register.set_aside]
        )

    def mark(
        self,
        use_key: KeyChoice | None,
        key_folder: Path,
        stage: Path,
        workers: int,
        progress: Progress,
    ) -> Gradebook:
        register, latest = Register(self.work), self.work.markings()
        self.touched |= {""} if use_key else set()
        jobs = dict(self._jobs(register, latest))
        unseen = register.sheet_by_code.keys() - self.work.key_prints().keys()
        unseen -= {job.sheet.sheet for job in jobs.values()}
        queue = [*jobs.values(), *(Job(self.recorded[code]) for code in sorted(unseen))]
        grader = Grader(
            self.bank, self.record.settings(), self.lang, use_key == "printed", stage, key_folder
        )
        workers, whose = workers if len(queue) >= _FEWEST_FOR_WORKERS else 1, iter(jobs)
        marked, changes = {}, []
        # Each is stored as it comes, while the workers go on. An error undoes them all.
        with closing(each(grader, queue, workers, progress)) as outcomes:
            for job, outcome in zip(queue, outcomes, strict=True):
                changes += outcome.changes
                self.work.keep_key_prints(job.sheet.sheet, outcome.key_prints)
                if job.person:
                    id, submission = next(whose)
                    marked[id, submission] = outcome
                    marking = Marking(submission, job.sheet.sheet, outcome.marks)
                    if marking != latest.get(id):
                        self.work.add_marking(id, marking)
                        latest[id] = marking
        insist_on_choice(list(dict.fromkeys(changes)), use_key)
        for (id, _), outcome in marked.items():
            refuse_unreadable(self.readings, id, outcome.marks)
        book = gradebook_of(register, latest)
        provisional = {entry.student for entry in book.having("provisional")}
        for (id, submission), outcome in marked.items():
            if id in provisional and not outcome.is_provisional:
                grader(jobs[id, submission]._replace(in_doubt=True))
        self.updated = len(marked)
        return book

    def _jobs(
        self, register: Register, before: dict[str, Marking]
    ) -> Iterator[tuple[tuple[str, int | None], Job]]:
        self.touched |= {
            canonical_id(full)
            for id, full in register.full_id.items()
            if canonical_id(id) in self.touched
        }
        # Two people on one copy are both in doubt, whichever of them this run is about.
        for sheet in register.sheets:
            sitters = {canonical_id(id) for id in register.sitters[sheet.code]}
            if sheet.owner and not sheet.version and sitters & self.touched:
                self.touched |= sitters
        without_answers, held_back = [], []
        for id in register.students():
            counted = register.counts[id].counted if id in register.counts else None
            is_touched = not self.touched.isdisjoint(("", canonical_id(id)))
            job = Job(self.record.sheets[0], register.people[id], decided=register.decided(id))
            if counted and not counted.digest:
                without_answers += [id] * is_touched
            elif counted:
                is_marked = id in before and before[id].submission == counted.id
                is_due = is_touched or not is_marked or not (self.folder / page_of(id)).exists()
                if is_due or self._is_pending(job, before[id]):
                    answers, notices = self.work.answers(counted.id)
                    sheet_sat = self.recorded[counted.sheet]
                    job = job._replace(sheet=sheet_sat, answers=answers, notices=tuple(notices))
                    if not is_due:
                        today = self.record.load(sheet_sat, self.bank, self.lang)
                        effect = effect_of_edits(today, job, before[id].marks)
                        is_due = effect == "settles"
                        held_back += [id] * (effect == "unsettles")
                    if is_due:
                        yield (id, counted.id), job
            elif id not in register.counts and register.has_own_marks(id):
                has_page = (self.folder / page_of(id)).exists()
                if is_touched or (id in register.on_paper and not has_page):
                    code = register.sheet_sat(id)
                    sheet_sat = self.recorded.get(code, job.sheet)
                    yield (id, None), job._replace(sheet=sheet_sat, is_sheet_known=bool(code))
        if without_answers:
            self.notices.append(_NO_ANSWERS.format(who=listed(without_answers[:10])))
        if held_back:
            self.notices.append(_NOT_AGAIN.format(who=listed(held_back[:10])))

    def _is_pending(self, job: Job, marking: Marking) -> bool:
        """Some answer waits for a person, who has not yet given a mark that covers it."""
        if not (pending := pending_in(marking.marks)):
            return False
        added = tally_of(self.work.settings.parts, marking.marks, job.decided, True)
        return not pending <= added.settled
