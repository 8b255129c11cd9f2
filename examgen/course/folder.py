"""Makes a course's folder, backs it up and restores it."""

import io
import secrets
import tempfile
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from examgen.files.writing import explaining_failure, staged, write_file
from examgen.language import ExamgenError
from examgen.ledger.database import LEDGER, copy_ledger, is_course, opened
from examgen.ledger.site import SiteLedger

_KEY = "sign-in.key"  # signs the cookies, so it stays out of backups


def holds_course(folder: Path) -> bool:
    if not (folder / LEDGER).is_file():
        return False
    with opened(folder / LEDGER, writing=False) as connection:
        return is_course(connection)


def make_course(folder: Path) -> None:
    with _new_folder(folder) as stage, opened(stage / LEDGER, writing=True) as connection:
        SiteLedger(connection).begin()
        connection.commit()


@contextmanager
def _new_folder(folder: Path) -> Iterator[Path]:
    """A roster may lie in it already, but no marks."""
    if folder.is_file() or (folder / LEDGER).exists():
        raise ExamgenError(
            "{folder}: already holds other work. Name a new folder for the course.",
            "{folder}：其中已有其他数据，请为课程另选一个新目录。",
            folder=folder,
        )
    with staged(folder, last=LEDGER) as stage:
        stage.chmod(0o700)
        yield stage
        (stage / LEDGER).chmod(0o600)


def signing_key(folder: Path) -> str:
    path = folder / _KEY
    with explaining_failure(path):
        if not path.exists():
            write_file(path, secrets.token_hex(32))
            path.chmod(0o600)
        return path.read_text(encoding="ascii")


@contextmanager
def served_once(folder: Path) -> Iterator[None]:
    try:
        with FileLock(folder / ".serving", timeout=2):
            yield
    except Timeout:
        raise ExamgenError(
            "{folder}: is being served already. Use that server, or stop it first.",
            "{folder}：该课程已在运行。请直接使用，或先停止原来的服务。",
            folder=folder,
        ) from None


def backup(folder: Path, question_dirs: Sequence[Path] = ()) -> bytes:
    """A zip of the ledger as at one moment, and of the instructor's own questions."""
    if not holds_course(folder):
        raise ExamgenError("{folder}: holds no course.", "{folder}：其中没有课程。", folder=folder)
    packed = io.BytesIO()
    with (
        tempfile.TemporaryDirectory() as scratch,
        zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive,
    ):
        copy_ledger(folder / LEDGER, Path(scratch, LEDGER))
        archive.write(Path(scratch, LEDGER), LEDGER)
        for questions in question_dirs:
            for path in sorted(questions.rglob("*")):
                inside = path.relative_to(questions.parent)
                is_hidden = any(name.startswith(".") for name in inside.parts[1:])
                if path.is_file() and not is_hidden and folder.resolve() != path.parent:
                    archive.write(path, Path("questions", inside))
    return packed.getvalue()


def restore(file: Path, folder: Path) -> None:
    damaged = ExamgenError(
        "{file}: is not a whole backup of a course.", "{file}：不是完整的课程备份。", file=file
    )
    if not zipfile.is_zipfile(file):
        raise damaged
    with _new_folder(folder) as stage, zipfile.ZipFile(file) as archive:
        if archive.testzip() or LEDGER not in archive.namelist():
            raise damaged
        archive.extractall(stage)
        if not holds_course(stage):
            raise damaged
