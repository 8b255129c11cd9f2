"""Draws and writes a sheet for each student or version, all alike but for their numbers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from examgen.classes.models import FIXED, STREAM
from examgen.files.writing import write_files
from examgen.parallel import Progress, each
from examgen.questions.bank import Bank
from examgen.questions.problem import Problem
from examgen.questions.screening import draw_like
from examgen.rendering.files import handout_files, key_files
from examgen.rendering.paper import Paper
from examgen.sheets.record import Record, RecordedSheet
from examgen.sheets.sheet import Sheet, digest, load_problems

ROUNDS_TO_DIFFER = 4

Refused = dict[int, int]  # by problem, how many draws were refused for being someone else's
Holders = dict[tuple[int, str], str]  # who has each problem's numbers


class Seat(NamedTuple):
    """Whom a sheet is for. Seats with the same version get the same numbers."""

    student: str = ""
    name: str = ""
    version: str = ""
    section: str = ""

    @property
    def numbers(self) -> str:
        return self.version or self.student


class Written(NamedTuple):
    recorded: RecordedSheet
    fingerprints: list[str]  # one for each problem's givens
    pdfs: list[Path]  # to hand out: the sheet, and any answer booklet


def fingerprints_of(stored_problems: Sequence[dict[str, Any]]) -> list[str]:
    return [digest(problem["given"]) for problem in stored_problems]


class Drawer:
    """Gives each seat numbers of its own, for the problems of a record's models."""

    def __init__(self, bank: Bank, record: Record) -> None:
        self.bank, self.record = bank, record
        self._models: dict[str, list[Problem]] = {}

    def model_of(self, version: str) -> list[dict[str, Any]]:
        return self.record.other_models.get(version, self.record.model)

    def sheet(self, seat: Seat, refused: Refused) -> Sheet:
        stored, problems = self.model_of(seat.version), []
        if seat.version not in self._models:
            self._models[seat.version] = load_problems(stored, self.bank, self.record.images)
        for place, model in enumerate(self._models[seat.version]):
            stream = f"{stored[place].get(STREAM, place)}/{refused.get(place, 0)}"
            is_fixed = stored[place].get(FIXED)
            problems.append(
                model
                if is_fixed
                else draw_like(model, f"{self.record.seed}/{seat.numbers}/{stream}")
            )
        return self.record.sheet(problems, *seat)

    def refusing(
        self, seat: Seat, refused: Refused, fingerprints: Sequence[str], holders: Holders
    ) -> Refused:
        """`refused`, with the problems added whose numbers someone else holds. Claims the rest."""
        shared = [
            place
            for place, fingerprint in enumerate(fingerprints)
            if holders.setdefault((place, fingerprint), seat.numbers) != seat.numbers
            and not (model := self.model_of(seat.version)[place]).get(FIXED)
            and not self.bank.is_pool(model["question"])
            # A version must come out the same for a student who is added later.
            and not seat.version
        ]
        return refused | {place: refused.get(place, 0) + 1 for place in shared}


@dataclass
class Issuer:
    bank: Bank
    record: Record  # its settings only
    stage: Path

    @cached_property
    def drawer(self) -> Drawer:
        return Drawer(self.bank, self.record)

    def __call__(self, job: tuple[Seat, Refused]) -> Written:
        sheet = self.drawer.sheet(*job)
        paper, formats = Paper(sheet), self.record.formats
        folder, handouts = self.stage / "handout" / sheet.folder, handout_files(paper, formats)
        write_files(folder, handouts)
        write_files(self.stage / "key" / sheet.folder, key_files(paper, formats))
        pdfs = [folder / name for name in handouts if name.endswith(".pdf")]
        return Written(RecordedSheet.of(sheet), fingerprints_of(sheet.stored_problems), pdfs)


def issue_sheets(
    issuer: Issuer,
    seats: Sequence[Seat],
    earlier: Sequence[RecordedSheet],
    workers: int,
    progress: Progress,
) -> list[Written]:
    """Sheets are drawn apart, so the few problems that two people share are then drawn again."""
    holders = {
        (place, fingerprint): Seat(sheet.student, sheet.name, sheet.version).numbers
        for sheet in earlier
        for place, fingerprint in enumerate(fingerprints_of(sheet.stored_problems()))
    }
    written: dict[Seat, Written] = {}
    jobs = [(seat, Refused()) for seat in seats]
    for _ in range(ROUNDS_TO_DIFFER):
        again = []
        results = each(replace(issuer), jobs, workers if len(jobs) > 3 else 1, progress)
        for (seat, refused), result in zip(jobs, list(results), strict=True):
            written[seat] = result
            more = issuer.drawer.refusing(seat, refused, result.fingerprints, holders)
            again += [(seat, more)] * (more != refused)
        jobs = again
    return list(written.values())
