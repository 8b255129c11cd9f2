"""Opens a ledger, and brings it up to this release's schema."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from pathlib import Path

from examgen.language import ExamgenError

LEDGER = "ledger.sqlite3"
_MIGRATIONS = sorted(Path(__file__).with_name("migrations").glob("*.sql"))
_PATIENCE_SECONDS = 60


class DiskFull(ExamgenError):
    pass


class Store:
    """Some of a ledger's tables, within one transaction."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection

    def _run(self, query: str, *values: object) -> sqlite3.Cursor:
        return self.connection.execute(query, values)


@contextmanager
def opened(
    path: Path,
    writing: bool,
    served: bool = False,
    is_sole_writer: bool = False,
    turn: AbstractContextManager[object] | None = None,
) -> Iterator[sqlite3.Connection]:
    """One transaction, of which nothing is kept unless the caller commits.

    Args:
        served: Readers then wait for no writer. Other ledgers stay one file, safe to copy or sync.
        is_sole_writer: Nobody else writes the rows that it reads, so it holds up no other
            transaction until its first write.
        turn: Held for just as long as the transaction.
    """
    with (
        _explaining_failure(path),
        closing(sqlite3.connect(path, _PATIENCE_SECONDS, isolation_level=None)) as connection,
    ):
        connection.execute("PRAGMA foreign_keys = ON")
        if _version(connection, path) < len(_MIGRATIONS):
            _migrate(connection, path)
        if served and writing:
            connection.execute("PRAGMA journal_mode = WAL")
        connection.execute(f"PRAGMA query_only = {int(not writing)}")
        with turn or nullcontext():
            if writing and is_sole_writer:
                connection.isolation_level = "IMMEDIATE"
            else:
                connection.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            yield connection


@contextmanager
def _explaining_failure(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        # The second is the index of its log, for which even a reader needs room.
        if getattr(error, "sqlite_errorname", "") in ("SQLITE_FULL", "SQLITE_IOERR_SHMSIZE"):
            raise DiskFull(
                "{path}: cannot be written, since the disk is full. What was saved before is safe. "
                "Free some space, and try again.",
                "{path}：磁盘已满，无法写入。此前保存的内容不受影响，请腾出空间后重试。",
                path=path,
            ) from None
        raise ExamgenError(
            "{path}: cannot be written or read ({why}). Check the free space and permissions, or "
            "restore it from a backup.",
            "{path}：无法读写（{why}）。请检查磁盘空间和访问权限，或从备份中恢复。",
            path=path,
            why=error,
        ) from None


def _version(connection: sqlite3.Connection, path: Path) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > len(_MIGRATIONS):
        raise ExamgenError(
            "{path}: was written by a newer examgen. Upgrade examgen.",
            "{path}：由更新版本的 examgen 写入，请升级 examgen。",
            path=path,
        )
    return version


def _migrate(connection: sqlite3.Connection, path: Path) -> None:
    connection.execute("BEGIN IMMEDIATE")
    version = _version(connection, path)
    if version < len(_MIGRATIONS) and is_course(connection):
        copy_ledger(path, path.with_stem(f"{path.stem}-before-upgrade-{version}"))
    for migration in _MIGRATIONS[version:]:
        # Statement by statement, since executescript would commit on its own.
        for statement in re.sub("--.*", "", migration.read_text("utf-8")).split(";"):
            connection.execute(statement)
    connection.execute(f"PRAGMA user_version = {len(_MIGRATIONS)}")
    connection.commit()


def is_course(connection: sqlite3.Connection) -> bool:
    """Whether this is the ledger of a served course."""
    has_table = connection.execute("SELECT 1 FROM sqlite_schema WHERE name = 'site'").fetchone()
    return bool(has_table and connection.execute("SELECT 1 FROM site").fetchone())


def copy_ledger(path: Path, target: Path) -> None:
    """All of it as at one moment, while others go on writing."""
    with (
        _explaining_failure(target),
        closing(sqlite3.connect(path)) as source,
        closing(sqlite3.connect(target)) as copy,
    ):
        source.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")


def kept_open(path: Path) -> closing[sqlite3.Connection]:
    """SQLite folds its log into the file whenever the last connection closes, which is slow."""
    connection = sqlite3.connect(path)
    connection.execute("SELECT 1 FROM people").fetchall()
    return closing(connection)


def discard_if_unused(path: Path) -> None:
    """After a first run has failed, and while nothing else has the file open."""
    if not path.exists():
        return
    is_unused = not path.stat().st_size
    with suppress(sqlite3.Error), closing(sqlite3.connect(path)) as connection:
        is_unused = is_unused or not connection.execute("PRAGMA user_version").fetchone()[0]
        is_unused = is_unused or not connection.execute("SELECT 1 FROM assessments").fetchone()
    for suffix in ("", "-wal", "-shm", "-journal") if is_unused else ():
        Path(f"{path}{suffix}").unlink(missing_ok=True)
