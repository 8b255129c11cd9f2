"""Makes a course's folder, backs it up and restores it."""

import errno
import io
import secrets
import shutil
import sqlite3
import tempfile
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from examgen.files.reading import ZIP_FAULTS
from examgen.files.writing import explaining_failure, staged, write_file
from examgen.language import ExamgenError
from examgen.ledger.database import LEDGER, copy_ledger, is_course, opened
from examgen.ledger.site import SiteLedger

MOST_BACKUP_FILES = 100_000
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
    with _new_folder(folder) as stage:
        try:
            with zipfile.ZipFile(file) as archive:
                _require_room(archive, stage, file)
                if LEDGER not in archive.namelist():
                    raise damaged
                archive.extractall(stage)
        except ZIP_FAULTS as error:
            if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EFBIG):
                raise  # no fault of the backup's
            raise damaged from None
        if not (_is_sound(stage / LEDGER) and holds_course(stage)):
            raise damaged


def _require_room(archive: zipfile.ZipFile, stage: Path, file: Path) -> None:
    size, free = sum(e.file_size for e in archive.infolist()), shutil.disk_usage(stage).free
    if size > free or len(archive.infolist()) > MOST_BACKUP_FILES:
        raise ExamgenError(
            "{file}: unpacks to {mb} MB in {n} files. The disk has {free} MB free, and the limit "
            "is {most} files.",
            "{file}：解压后有 {n} 个文件，共 {mb} MB；磁盘剩余 {free} MB，文件数上限为 {most}。",
            file=file,
            mb=size // 1_000_000,
            n=len(archive.infolist()),
            free=free // 1_000_000,
            most=MOST_BACKUP_FILES,
        )


def _is_sound(ledger: Path) -> bool:
    """A zip's checksums say nothing of a ledger that was damaged before it was packed."""
    try:
        with closing(sqlite3.connect(ledger)) as connection:
            return bool(connection.execute("PRAGMA integrity_check(1)").fetchone()[0] == "ok")
    except (sqlite3.Error, UnicodeError):
        return False
