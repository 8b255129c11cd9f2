"""Grades a class against its record."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from examgen.api.options import KeyChoice, chosen_language, insist_on_choice
from examgen.classes.collecting import Collector
from examgen.classes.copying import note_copying
from examgen.classes.gradebook import Entry, Gradebook, Standing
from examgen.classes.marking import ClassMarker, Outcome
from examgen.classes.matching import Candidate, Matcher
from examgen.classes.overrides import OVERRIDES, overrides_file, read_overrides
from examgen.classes.report import class_report
from examgen.classes.roster import IdIndex
from examgen.files.writing import file_name, staged, vacant_folder, write_files
from examgen.language import Text
from examgen.parallel import Progress, each, silent
from examgen.questions.bank import Folders, open_bank
from examgen.sheets.record import find_record, read_record

_MARK_OF_A_RUN = "not-graded.csv"
_FEWEST_FOR_WORKERS = 40


class GradedClass(NamedTuple):
    folder: Path
    gradebook: Gradebook
    overrides: Path
    notices: list[Text]


def grade_class(
    submissions: str | Path | Sequence[str | Path],
    key: str | Path,
    *,
    out: str | Path | None = None,
    overrides: str | Path | None = None,
    use_key: KeyChoice | None = None,
    lang: str | None = None,
    question_dirs: Folders = (),
    workers: int = 1,
    progress: Progress = silent,
) -> GradedClass:
    """Write the gradebook, feedback, review list and report. `out` may hold an earlier run."""
    paths = [
        Path(p) for p in ([submissions] if isinstance(submissions, str | Path) else submissions)
    ]
    key_folder, record, bank = (
        find_record(Path(key)).parent,
        read_record(Path(key)),
        open_bank(question_dirs),
    )
    language = chosen_language(lang, record.lang)
    folder = (
        Path(out) if out and (Path(out) / _MARK_OF_A_RUN).exists() else vacant_folder(out, "grades")
    )
    decisions = overrides_file(key_folder, folder, Path(overrides) if overrides else None)

    matcher = Matcher(record)
    matcher.match(Collector([key_folder, folder, *filter(None, [decisions])]).collect(paths))
    candidates = list(matcher.candidates.values())
    sheet = record.load(record.sheets[0], bank, language)
    labels = [part.label for part in sheet.parts]
    decided = read_overrides(decisions, IdIndex(c.id for c in candidates), labels)

    with staged(folder, last="gradebook.xlsx") as stage:
        marker = ClassMarker(bank, record.settings(), language, use_key == "printed", stage)
        jobs = [(candidate, decided.get(candidate.id, {})) for candidate in candidates]
        outcomes = list(
            each(marker, jobs, workers if len(jobs) >= _FEWEST_FOR_WORKERS else 1, progress)
        )
        insist_on_choice([change for outcome in outcomes for change in outcome.changes], use_key)
        settled = [not outcome.doubts for outcome in outcomes]
        note_copying(candidates, outcomes)
        for job, outcome, seemed_final in zip(jobs, outcomes, settled, strict=True):
            if seemed_final and outcome.doubts:
                marker(job, in_doubt=True)
        entries = [_entry(*pair, labels) for pair in zip(candidates, outcomes, strict=True)]
        book = Gradebook(language, sheet.parts, entries, matcher.skipped)
        write_files(stage, {**book.files(), "report.html": class_report(book, sheet, outcomes)})
    for entry in entries:
        if entry.scores is None:  # feedback from an earlier run no longer holds
            (folder / "feedback" / f"{file_name(entry.student)}.html").unlink(missing_ok=True)
    return GradedClass(folder, book, decisions or key_folder / OVERRIDES, sheet.edit_notices())


def _entry(candidate: Candidate, outcome: Outcome, labels: list[str]) -> Entry:
    status: Standing = "provisional" if outcome.doubts else "final"
    if outcome.scores is None:
        status = "conflict" if candidate.conflicting else "missing"
    doubts = sorted(outcome.doubts, key=lambda doubt: labels.index(doubt.label))
    return Entry(candidate.id, candidate.name, status, outcome.scores, doubts)
