"""Enters a run's files in the ledger: new submissions, corrected ones, and those that give none."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from examgen.answers.kinds import Typed, flattened, is_blank
from examgen.classes.collecting import Found
from examgen.classes.counting import count, versions_of
from examgen.classes.matching import Matcher
from examgen.language import ExamgenError, Text
from examgen.ledger.coursework import Coursework
from examgen.ledger.facts import FILE, Decision, Handed, Person, Source, canonical_id
from examgen.sheets.answers_file import Submission

_BLANK = Text(
    "no answer is filled in, so this is not a submission.", "没有填写任何答案，不计为提交。"
)


class _Read(NamedTuple):
    handed: Handed
    answers: dict[str, Typed]
    notices: list[Text]


def take_in(
    work: Coursework, matcher: Matcher, paths: Sequence[Path], found: Iterable[Found]
) -> set[str]:
    """Returns the students whom these files concern, by their ids without case."""
    read: list[_Read] = []
    refused: list[tuple[Source, Text]] = []
    for source, content in found:
        try:
            if isinstance(content, Text):
                refused.append((source, content))
            else:
                read.append(_read(matcher, source, content))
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
    corrected = _corrected(before, given)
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
    return {canonical_id(handed.student) for handed in [*given, *corrected]}


def _read(matcher: Matcher, source: Source, submission: Submission) -> _Read:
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
    return _Read(Handed(student, sheet.sheet, digest, submission.saved, source), answers, notices)


def _identity(handed: Handed) -> tuple[str, str, str, float | None]:
    return handed.source.file, canonical_id(handed.student), handed.digest, handed.saved


def _corrected(before: Sequence[Handed], given: Sequence[Handed]) -> list[Handed]:
    """Submissions whose file now has other answers for that student, or those under another id.

    A file that tells its time is a later submission instead, and the times decide.
    """
    still = {_identity(handed) for handed in given}
    undated = {(h.source.file, canonical_id(h.student)) for h in given if h.saved is None}
    dated = {(h.source.file, canonical_id(h.student)) for h in given} - undated
    new = {_identity(handed) for handed in given} - {_identity(handed) for handed in before}
    moved = {(file, digest.partition("/")[0], saved) for file, _, digest, saved in new}
    return [
        old
        for old in before
        if _identity(old) not in still
        and (
            (old.source.file, canonical_id(old.student))
            in (undated | dated if old.saved is None else undated)
            or (old.source.file, old.digest.partition("/")[0], old.saved) in moved
        )
    ]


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
