"""Enters a run's files in the ledger: new submissions, corrected ones, and those that give none."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from examgen.answers.kinds import Typed, flattened, is_blank
from examgen.classes.collecting import Found
from examgen.classes.counting import clock_fault, count, versions_of
from examgen.classes.matching import Matcher
from examgen.language import ExamgenError, Text, listed
from examgen.ledger.coursework import Coursework
from examgen.ledger.facts import FILE, Decision, Handed, Person, Source, canonical_id
from examgen.sheets.answers_file import Submission

_BLANK = Text(
    "no answer is filled in, so this is not a submission.", "没有填写任何答案，不计为提交。"
)
_MOVED = Text(
    "the answers of {who} now stand under another id in the same file, so their marks went with them.",
    "{who} 的答案在同一文件中已改到另一学号名下，成绩已随之转移。",
)
_GONE = Text(
    "the file that held the answers of {who} no longer does. Their marks are kept. To take them "
    "out, add the override row: their id, student, void.",
    "原文件中已没有 {who} 的答案，其成绩仍予保留。如需删除，请在改分表中添加一行：学号、学生、作废。",
)


class _Read(NamedTuple):
    handed: Handed
    answers: dict[str, Typed]
    notices: list[Text]


def take_in(
    work: Coursework, matcher: Matcher, paths: Sequence[Path], found: Iterable[Found]
) -> tuple[set[str], list[Text]]:
    """Returns the students whom these files concern, by their ids without case, and any notices."""
    read: list[_Read] = []
    refused: list[tuple[Source, Text]] = []
    for source, content in found:
        try:
            if isinstance(content, Text):
                refused.append((source, content))
            elif isinstance(content, Submission):
                read.append(_read(matcher, source, content, work.now))
        except ExamgenError as error:
            refused.append((source, error.text))
    origins = {path.resolve().as_posix() for path in paths}
    files = {r.handed.source.file for r in read} | {source.file for source, _ in refused}
    kept = [r for r in work.refusals() if r[0].origin not in origins and r[0].file not in files]
    work.set_refusals(
        kept + list({(s.file, s.en, why.en): (s, why) for s, why in refused}.values())
    )

    before = work.submissions()
    given = [r.handed for r in read]
    replaced, moved, gone = _corrected(before, given)
    corrected = replaced + moved
    for handed in corrected:
        work.withdraw(handed.id)
    known = {_identity(handed) for handed in before}
    for handed, answers, notices in read:
        if _identity(handed) not in known:
            known.add(_identity(handed))
            if handed.student not in matcher.by_owner:
                work.enrol(Person(handed.student))
            work.add_submission(handed, answers, notices)
    _settle_conflicts(work, before, given, origins)
    told = [
        text.format(who=listed(sorted({handed.student for handed in group})[:10]))
        for text, group in ((_MOVED, moved), (_GONE, gone))
        if group
    ]
    return {canonical_id(handed.student) for handed in [*given, *corrected]}, told


def _read(matcher: Matcher, source: Source, submission: Submission, now: float) -> _Read:
    sheet, student = matcher.match(submission)
    answers, notices = submission.answers_for(sheet.printed_key())
    answers = {label: typed for label, typed in answers.items() if not is_blank(typed)}
    if not answers:
        why = sum(notices, _BLANK + Text(" ", ""))
        raise ExamgenError(why.en.strip(), why.zh.strip())
    if not student:
        raise ExamgenError(
            "it has no student id, and its sheet is shared. Find out whose it is.",
            "文件中没有学号，而该试卷是多人共用的，请核实是谁提交的。",
        )
    spelt = sorted((label, flattened(typed).strip()) for label, typed in answers.items())
    digest = (
        f"{hashlib.sha256(ascii(spelt).encode()).hexdigest()[:16]}/{sheet.version or sheet.sheet}"
    )
    handed = Handed(student, sheet.sheet, digest, submission.saved, source)
    fault = clock_fault(submission.saved, matcher.record.made, now)
    return _Read(handed._replace(device=submission.device, clock_fault=fault), answers, notices)


def _identity(handed: Handed) -> tuple[str, str, str, float | None]:
    return handed.source.file, canonical_id(handed.student), handed.digest, handed.saved


def _corrected(
    before: Sequence[Handed], given: Sequence[Handed]
) -> tuple[list[Handed], list[Handed], list[Handed]]:
    """Of the submissions that have left their file: the replaced, the moved and those just gone.

    A file that tells its time is a later submission, and the times decide. The same answers under
    a new id have moved only if the file is plainly the same, since two right papers are alike.
    """
    still = {_identity(handed) for handed in given}
    undated = {(h.source.file, canonical_id(h.student)) for h in given if h.saved is None}
    present = {(h.source.file, canonical_id(h.student)) for h in given}
    files = {file for file, _ in present}
    new = still - {_identity(handed) for handed in before}
    arrived = {(file, digest.partition("/")[0], saved) for file, _, digest, saved in new}
    same_files = {handed.source.file for handed in before if _identity(handed) in still}
    replaced, moved, gone = [], [], []
    for old in before:
        file, student, digest, saved = _identity(old)
        if file not in files or _identity(old) in still:
            continue
        if (file, student) in (present if saved is None else undated):
            replaced.append(old)
        elif (file, digest.partition("/")[0], saved) in arrived and (saved or file in same_files):
            moved.append(old)
        elif (file, student) not in present:
            gone.append(old)
    return replaced, moved, gone


def _by_student(submissions: Iterable[Handed]) -> dict[str, list[Handed]]:
    grouped = defaultdict(list)
    for handed in submissions:
        grouped[canonical_id(handed.student)].append(handed)
    return grouped


def _settle_conflicts(
    work: Coursework, before: Sequence[Handed], given: Sequence[Handed], origins: set[str]
) -> None:
    """Giving again just one of a student's conflicting files chooses it."""
    earlier, standing = _by_student(before), None
    for code, files in _by_student(given).items():
        old, digest = earlier.get(code, []), files[0].digest
        rivals = [handed for handed in old if handed.digest != digest]
        is_one_of_them = versions_of(files) == digest and len(rivals) < len(old)
        if not is_one_of_them or not count(old, None).is_undated:
            continue
        # The same folder read once more is no choice, unless the other files have left it.
        seen = {(handed.source.origin, handed.source.file) for handed in old}
        is_reread = all((handed.source.origin, handed.source.file) in seen for handed in files)
        have_left = all(handed.source.origin in origins for handed in rivals)
        if not is_reread or have_left or origins == {files[0].source.file}:
            standing = standing or _by_student(work.submissions())
            value = f"{digest} of {versions_of(standing[code])}"
            work.decide(
                Decision(files[0].student, FILE, "choose", value, source=files[0].source.file)
            )
