"""Replaces several files of a folder together: all of them, or none."""

import hashlib
import json
import os
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from examgen.files.writing import explaining_failure, unfinished_in, write_file
from examgen.language import ExamgenError

_JOURNAL = "journal.json"


@contextmanager
def taking_turns(folder: Path) -> Iterator[None]:
    """A second run on the same folder waits for the first."""
    from filelock import FileLock

    name = hashlib.sha256(os.fsencode(folder.resolve())).hexdigest()[:16]
    with FileLock(Path(tempfile.gettempdir()) / f"examgen-{name}.lock", mode=0o666):
        yield


class Replacement:
    """Files are written under `new`, and then swapped in. The old ones stay until it is settled."""

    def __init__(self, folder: Path, stage: Path) -> None:
        self.folder, self.stage = folder, stage
        self.name, self.new, self.old = stage.name, stage / "new", stage / "old"

    def swap_in(self, stale: Iterable[str]) -> None:
        """`stale` names the files that go with no successor."""
        fresh = sorted(
            p.relative_to(self.new).as_posix() for p in self.new.rglob("*") if p.is_file()
        )
        for name in fresh:
            refuse_if_open(self.folder / name)
        write_file(self.stage / _JOURNAL, json.dumps([fresh, gone := sorted({*stale} - {*fresh})]))
        for name in [*gone, *fresh]:
            with explaining_failure(path := self.folder / name):
                if path.is_file():
                    _move(path, self.old / name)
                if name not in gone:
                    _move(self.new / name, path)

    def undo(self) -> None:
        journal = self.stage / _JOURNAL
        fresh, gone = json.loads(journal.read_bytes()) if journal.exists() else ([], [])
        for name in [*fresh, *gone]:
            # Putting the new file back first lets an undo that is itself killed be run again.
            if name not in gone and not (self.new / name).exists():
                _move(self.folder / name, self.new / name, missing_ok=True)
            _move(self.old / name, self.folder / name, missing_ok=True)
        journal.unlink(missing_ok=True)


def _move(source: Path, target: Path, missing_ok: bool = False) -> None:
    if not missing_ok or source.exists():
        target.parent.mkdir(parents=True, exist_ok=True)
        source.replace(target)


def refuse_if_open(path: Path) -> None:
    """Only Windows stops the move itself. Elsewhere the open copy would be saved over the new."""
    for sign in (f"~${path.name}", f".~lock.{path.name}#"):
        if path.suffix != ".html" and path.with_name(sign).exists():
            raise ExamgenError(
                "{path}: is open in another program, so nothing was changed. Close it and run "
                "this again. If it is not open, delete {sign} beside it.",
                "{path}：正在其他程序中打开，因此未作任何改动。请关闭后重试；若并未打开，请删除同一目录中的 {sign}。",
                path=path,
                sign=sign,
            )


@contextmanager
def replacing(folder: Path, is_kept: Callable[[str], bool]) -> Iterator[Replacement]:
    """Whatever `is_kept` does not vouch for by name is undone, as is what a killed run left."""

    def settle(replacement: Replacement) -> None:
        if not is_kept(replacement.name):
            replacement.undo()
        shutil.rmtree(replacement.stage, ignore_errors=True)

    with explaining_failure(folder):
        for stage in folder.glob(".examgen-*.part"):
            settle(Replacement(folder, stage))
        replacement = Replacement(folder, unfinished_in(folder))
        try:
            replacement.new.mkdir(parents=True)
            yield replacement
        finally:
            settle(replacement)
