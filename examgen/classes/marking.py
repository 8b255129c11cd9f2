"""Marks one member of a class, and keeps only what the gradebook and reports need."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from examgen.answers.entries import entries
from examgen.answers.kinds import flattened, is_blank
from examgen.classes.matching import Candidate
from examgen.files.writing import file_name, write_files
from examgen.grading.marker import mark_sheet
from examgen.grading.marks import Mark, Override
from examgen.language import Lang, Text, speaking
from examgen.questions.bank import Bank
from examgen.rendering.pages import feedback_page
from examgen.rendering.results import feedback
from examgen.sheets.printed_key import KeyChange, reconcile
from examgen.sheets.record import Record

_MISPLACED = Text(
    "This part is blank, and the file has a stray label. ", "本问未作答，而文件中有多余的题号。"
)


class Doubt(NamedTuple):
    """An entry of the review list."""

    label: str
    typed: str
    why: Text


@dataclass
class Outcome:
    changes: list[KeyChange]
    # Answers to 3 digits, by label, to find those copied from another sheet.
    key_prints: dict[str, str]
    wrong_prints: dict[str, tuple[str, str]] = field(default_factory=dict)  # with what was typed
    scores: list[float] | None = None
    mistakes: list[tuple[str, str, str]] = field(default_factory=list)  # label, name, advice
    doubts: list[Doubt] = field(default_factory=list)


def _print(value: object) -> str:
    return " ".join([f"{float(entry):.3g}" for entry in entries(value).values()])


@dataclass
class ClassMarker:
    bank: Bank
    record: Record  # its settings only
    lang: Lang
    use_printed: bool
    stage: Path

    def __call__(
        self, job: tuple[Candidate, dict[str, Override]], in_doubt: bool = False
    ) -> Outcome:
        candidate, overrides = job
        with speaking(Text("sheet {id}", "试卷 {id}").format(id=candidate.sheet.sheet)):
            sheet = self.record.load(candidate.sheet, self.bank, self.lang)
        changes = reconcile(sheet, candidate.sheet.printed_key(), self.use_printed)
        outcome = Outcome(
            changes,
            {part.label: _print(p.key[part.step]) for p in sheet.problems for part in p.parts},
        )
        if candidate.conflicting or (candidate.answers is None and not overrides):
            return outcome
        sheet.student, sheet.name = candidate.id, candidate.name
        marks = mark_sheet(sheet, candidate.answers or {}, overrides)
        outcome.scores = [mark.score for mark in marks]
        for mark in marks:
            if mark.part.label not in overrides:
                self._note(mark, outcome)
        blank = next((mark.part.label for mark in marks if is_blank(mark.typed)), None)
        if blank and candidate.notices and not overrides:
            outcome.doubts.append(Doubt(blank, "", sum(candidate.notices, _MISPLACED)))
        page = feedback_page(sheet, marks, candidate.notices, in_doubt or bool(outcome.doubts))
        write_files(self.stage / "feedback", {f"{file_name(candidate.id)}.html": page})
        return outcome

    def _note(self, mark: Mark, outcome: Outcome) -> None:
        label = mark.part.label
        if mark.needs_review:
            why = mark.fault.text if mark.fault else mark.note
            outcome.doubts.append(Doubt(label, flattened(mark.typed)[:200], why))
        if mark.mistake:
            outcome.mistakes.append((label, mark.mistake, feedback(mark, self.lang, note=False)))
        elif mark.status in ("wrong", "pending", "carried") and (printed := _print(mark.answer)):
            outcome.wrong_prints[label] = printed, flattened(mark.typed)[:200]
