"""Files and folders that appear whole or not at all."""

import hashlib
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from examgen.language import ExamgenError, Text


def unfinished_in(folder: Path) -> Path:
    return folder / f".examgen-{os.urandom(4).hex()}.part"


@contextmanager
def explaining_failure(path: Path) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise ExamgenError(
            "{path}: cannot be written ({why}). Free some space, close it, or choose another place.",
            "{path}：无法写入（{why}）。请腾出磁盘空间、关闭该文件，或换一个位置。",
            path=path,
            why=error.strerror,
        ) from None


def write_file(path: Path, content: str | bytes) -> None:
    unfinished = unfinished_in(path.parent)
    with explaining_failure(path):
        try:
            write_files(path.parent, {unfinished.name: content})
            unfinished.replace(path)
        finally:
            with suppress(OSError):
                unfinished.unlink()


def require_suffix(path: Path, *suffixes: str) -> Path:
    """So that a slip on the command line cannot overwrite a file of another sort."""
    if path.suffix.lower() not in suffixes:
        raise ExamgenError(
            "{path}: the file's name must end in {suffix}.",
            "{path}：文件名应以 {suffix} 结尾。",
            path=path,
            suffix=Text(" or ".join(suffixes), " 或 ".join(suffixes)),
        )
    return path


def write_files(folder: Path, files: dict[str, str | bytes]) -> None:
    """Plain writes, for use inside a staged folder."""
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode(errors="replace") if isinstance(content, str) else content)


@contextmanager
def staged(folder: Path, last: str = "") -> Iterator[Path]:
    """A scratch folder whose files move into `folder` only if the block succeeds.

    The file at the relative path `last` moves after all the others.
    """
    with explaining_failure(folder):
        stage = unfinished_in(folder if folder.is_dir() else folder.parent)
        try:
            stage.mkdir(parents=True)
            yield stage
            if not folder.exists():
                stage.rename(folder)
                return
            files = [path.relative_to(stage) for path in stage.rglob("*") if path.is_file()]
            for file in sorted(files, key=lambda file: file.as_posix() == last):
                (folder / file).parent.mkdir(parents=True, exist_ok=True)
                (stage / file).replace(folder / file)
        finally:
            shutil.rmtree(stage, ignore_errors=True)


def vacant_folder(out: str | Path | None, stem: str) -> Path:
    """`out` if it holds nothing, or with no `out` a fresh folder under output/."""
    if out is None:
        fresh = (Path("output") / f"{stem}-{number}" for number in count(1))
        return next(folder for folder in fresh if not folder.exists())
    folder = Path(out)
    if folder.exists() and (
        not folder.is_dir() or any(p.suffix != ".part" for p in folder.iterdir())
    ):
        raise ExamgenError(
            "{folder}: already exists and is not empty. Choose a new folder for --out.",
            "{folder}：已存在且不为空，请为 --out 另选一个新目录。",
            folder=folder,
        )
    return folder


def file_name(text: str) -> str:
    """A name that is safe on every system, and differs for texts that differ."""
    safe = re.sub(r"[^\w.-]|^[.-]|\.$", "_", text)[:40]
    # Windows reserves these whatever follows the dot.
    safe = re.sub(r"(?i)^(con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³])\.", r"\1_", safe)
    reserved = re.fullmatch(
        r"(con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³])|.*\.(json|pdf|csv|xlsx|html)", safe, re.I
    )
    if safe == text and not reserved:
        return safe
    return f"{safe}-{hashlib.sha256(text.encode(errors='replace')).hexdigest()[:6]}"
