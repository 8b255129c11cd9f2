"""Packs an export into files that are each small enough to upload."""

import re
import zlib
from collections.abc import Iterable, Sequence
from pathlib import Path

from examgen.files.writing import explaining_failure, staged, write_file, write_files
from examgen.language import ExamgenError

_DECLARATION, _END = b'<?xml version="1.0" encoding="UTF-8"?>\n', b"</quiz>\n"
# How the exports of releases up to 0.3 begin.
_UNNUMBERED = _DECLARATION + (
    b'<quiz>\n<question type="category"><category><text>$course$/top/examgen/'
)


def _start(number: int) -> bytes:
    """The comment is how a later export knows which numbered files are its own to replace."""
    return _DECLARATION + b"<!-- examgen export, file %d -->\n<quiz>\n" % number


def _sealed(content: bytes) -> bytes:
    """The checksum is how a later export knows that nobody has edited the file."""
    return content + b"<!-- checksum %08x -->\n" % zlib.crc32(content)


_SEAL = len(_sealed(b""))


def packed(categories: Iterable[tuple[bytes, Sequence[bytes]]], most_bytes: float) -> list[bytes]:
    """Each file names the categories of its questions. One question too large gets a file alone."""
    most_bytes -= _SEAL
    files, size = [[_start(1)]], len(_start(1) + _END)
    for category, questions in categories:
        lead = category + b"\n"
        for question in questions:
            if size + len(lead) + len(question) + 1 > most_bytes and len(files[-1]) > 1:
                files.append([_start(len(files) + 1)])
                size, lead = len(files[-1][0] + _END), category + b"\n"
            files[-1].append(lead + question + b"\n")
            size, lead = size + len(files[-1][-1]), b""
    return [_sealed(b"".join([*entries, _END])) for entries in files]


def write_numbered(out: Path, contents: Sequence[bytes]) -> list[Path]:
    """To bank.xml, bank-2.xml and so on, in place of all the files of the last export there."""
    paths = [out, *(out.with_stem(f"{out.stem}-{n}") for n in range(2, len(contents) + 1))]
    with explaining_failure(out):
        earlier = _continuations(out)
        for path in paths[1:] if _may_replace(out) else paths:
            if path not in earlier and (path.exists() or path.is_symlink()):
                raise ExamgenError(
                    "{path}: is not part of an earlier export to {out}, or has been edited, and "
                    "this one needs its name. Nothing was written. "
                    "Move it, or choose another name for --out.",
                    "{path}：本次导出要用这个文件名，但该文件不是以前导出 {out} 时生成的，或已被改动，"
                    "因此未写入任何文件。请把它移走，或为 --out 另选文件名。",
                    path=path,
                    out=out.name,
                )
        if len(paths) == 1 or out.is_dir():  # a folder is refused here, before anything moves
            write_file(out, contents[0])
        else:
            with staged(out.parent) as stage:
                write_files(stage, {p.name: c for p, c in zip(paths, contents, strict=True)})
    for path in earlier - set(paths):
        with explaining_failure(path):
            path.unlink()
    return paths


def _may_replace(out: Path) -> bool:
    if not out.is_file() or not out.stat().st_size:
        return True
    return _is_as_exported(out, 1) or _starts_with(out, _UNNUMBERED)


def _continuations(out: Path) -> set[Path]:
    name = re.compile(rf"{re.escape(out.stem)}-([2-9]|[1-9][0-9]+){re.escape(out.suffix)}")
    return {
        path
        for path in out.parent.glob("*-*")
        if (found := name.fullmatch(path.name)) and _is_as_exported(path, int(found[1]))
    }


def _is_as_exported(path: Path, number: int) -> bool:
    if not _starts_with(path, _start(number)):
        return False
    content = path.read_bytes()
    return content == _sealed(content[:-_SEAL])


def _starts_with(path: Path, start: bytes) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(start)) == start
