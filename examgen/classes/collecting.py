"""Gathers submissions from files, folders, zips and spreadsheets, whatever they are named."""

import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from examgen.classes.answer_tables import MarkRow, PaperShape, rows_in
from examgen.classes.names import Roll
from examgen.files.reading import MOST_BYTES, ZIP_FAULTS, decode, read_bytes, too_large
from examgen.files.workbooks import is_workbook, worksheets
from examgen.language import ExamgenError, Lang, Text, printable
from examgen.ledger.database import LEDGER
from examgen.ledger.facts import Source
from examgen.sheets.answers_file import Submission, read_submissions
from examgen.sheets.record import RECORD

MOST_FILES = 100_000
MOST_ZIP_BYTES = 1_000_000_000
MOST_ZIP_NESTING = 3

_CLUTTER = re.compile(
    r"(^|/)(\.DS_Store|\._[^/]*|\.git|\.~lock[^/]*|\.examgen-[^/]*|__MACOSX|~\$[^/]*|thumbs\.db"
    r"|desktop\.ini)(/|$)",
    re.IGNORECASE,
)
_INSTRUCTORS_OWN = re.compile(r"record\.json|overrides\.(csv|xlsx)")
_TABLE_SUFFIXES = (".csv", ".tsv", ".xls")
_BAD_ZIP = Text(
    "the zip is damaged or has a password ({why}).", "压缩包已损坏或设有密码（{why}）。"
)
_NOT_OPENED = Text(
    "this is an office document, or a zip inside too many others. Ask for the answers file.",
    "这是办公文档或嵌套过深的压缩包，请让学生提交答案文件。",
)
_NOT_WORK = Text(
    "this folder holds a key or grades, not students' work, so it was left out.",
    "该目录中是参考答案或成绩，不是学生的作业，已略过。",
)
_NO_ROWS = Text(
    "no row of this table has an answer or a mark in it.", "表中没有填写任何答案或分数。"
)


class Found(NamedTuple):
    source: Source
    content: Submission | MarkRow | Text  # or why the file gave none


class Collector:
    def __init__(
        self, leaving_out: Sequence[Path], lang: Lang, shape: PaperShape, roll: Roll
    ) -> None:
        self.shape, self.roll = shape, roll
        self.leaving_out, self.lang = {path.resolve() for path in leaving_out}, lang
        self.files_left, self.bytes_left = MOST_FILES, MOST_ZIP_BYTES

    def collect(self, paths: Sequence[Path]) -> Iterator[Found]:
        for path in paths:
            if not path.exists():
                read_bytes(path)  # raises, with the usual message
            full = path.resolve()
            origin = Source(full.as_posix(), full.as_posix(), str(path), str(path))
            if not path.is_dir():
                self._count(path, 1, 0)
                yield from self._file(origin, path)
                continue
            names = [p.relative_to(path).as_posix() for p in sorted(path.rglob("*")) if p.is_file()]
            names = [
                name
                for name in names
                if self.leaving_out.isdisjoint(
                    [full / name, *(full / name).parents[: name.count("/")]]
                )
            ]
            self._count(path, len(names), 0)
            wanted, left_out = _wanted(names)
            yield from (Found(_inside(origin, folder), _NOT_WORK) for folder in left_out)
            for name in wanted:
                yield from self._file(_inside(origin, name), path / name)

    def _count(self, place: object, files: int, size: int) -> None:
        """Before any of them is read, so that a refusal is quick."""
        self.files_left, self.bytes_left = self.files_left - files, self.bytes_left - size
        if self.bytes_left < 0:
            raise too_large(MOST_ZIP_BYTES).within(place)
        if self.files_left < 0:
            raise ExamgenError(
                "there are over {n} files, the limit.", "文件数超过了 {n} 的上限。", n=MOST_FILES
            ).within(place)

    def _file(self, source: Source, path: Path) -> Iterator[Found]:
        if path.stat().st_size > MOST_BYTES and zipfile.is_zipfile(path):
            yield from self._unzip(source, path, 0)
            return
        try:
            data = read_bytes(path)
        except ExamgenError as error:
            # The source names the file already.
            en, zh = error.text.en, error.text.zh
            yield Found(source, Text(en.removeprefix(f"{path}: "), zh.removeprefix(f"{path}：")))
        else:
            yield from self._open(source, data, 0)

    def _open(self, source: Source, data: bytes, depth: int) -> Iterator[Found]:
        is_book = is_workbook(data)
        if data.startswith(b"PK") and not is_book:
            yield from self._unzip(source, io.BytesIO(data), depth)
            return
        is_table = is_book or (
            source.file.lower().endswith(_TABLE_SUFFIXES) and b"EXAMGEN" not in data
        )
        try:
            cells = (
                [c for g in worksheets(data) for _, row in g.rows for c in row] if is_book else []
            )
            if any("EXAMGEN" in cell for cell in cells):
                data, is_table = "\n".join(cells).encode(), False
            found = list(
                rows_in(data, self.lang, self.shape, self.roll)
                if is_table
                else read_submissions(data)
            )
        except ExamgenError as error:
            found = [(Text(), error.text)]
        if all(isinstance(content, MarkRow) and content.is_empty for _, content in found):
            found.append((Text(), _NO_ROWS))
        for place, content in found:
            shown = source.text + Text(", ", " ") + place if place.en else source.text
            yield Found(source._replace(en=shown.en, zh=shown.zh), content)

    def _unzip(self, source: Source, zipped: io.BytesIO | Path, depth: int) -> Iterator[Found]:
        """Read in memory: nothing is unpacked, so no name in a zip is ever used as a path."""
        try:
            archive = zipfile.ZipFile(zipped)
        except ZIP_FAULTS as error:
            yield Found(source, _BAD_ZIP.format(why=error))
            return
        with archive:
            if depth == MOST_ZIP_NESTING or "[Content_Types].xml" in archive.NameToInfo:
                yield Found(source, _NOT_OPENED)
                return
            sizes = [entry.file_size for entry in archive.infolist()]
            self._count(source.en, len(sizes), sum(size for size in sizes if size <= MOST_BYTES))
            named = [(_name_of(entry), entry) for entry in archive.infolist()]
            names, left_out = _wanted([name for name, _ in named])
            yield from (Found(_inside(source, folder), _NOT_WORK) for folder in left_out)
            wanted = set(names)
            for name, entry in named:
                if name in wanted:
                    yield from self._entry(_inside(source, name), archive, entry, depth)

    def _entry(
        self, source: Source, archive: zipfile.ZipFile, entry: zipfile.ZipInfo, depth: int
    ) -> Iterator[Found]:
        if entry.file_size > MOST_BYTES:
            yield Found(source, too_large(MOST_BYTES).text)
            return
        try:
            with archive.open(entry) as file:
                data = file.read(MOST_BYTES)
        except ZIP_FAULTS as error:
            yield Found(source, _BAD_ZIP.format(why=error))
        else:
            yield from self._open(source, data, depth + 1)


def _inside(source: Source, name: str) -> Source:
    shown = printable(f"{source.en}/{name}")
    return Source(source.origin, f"{source.file}/{name}", shown, shown)


def _name_of(entry: zipfile.ZipInfo) -> str:
    """Without the UTF-8 flag, a name is in whatever encoding its maker's system used."""
    name, raw = entry.filename.replace("\\", "/"), entry.orig_filename
    # Newer Pythons have already taken the name from a Unicode Path field, if there is one.
    if entry.flag_bits & 0x800 or name.isascii() or name != raw.replace("\\", "/"):
        return name
    with suppress(ExamgenError):
        return decode(raw.encode("cp437")).replace("\\", "/")
    return name


def _wanted(paths: Sequence[str]) -> tuple[list[str], list[str]]:
    """The files to open, and the folders within that are the instructor's own."""
    files = [PurePosixPath(p) for p in paths if not p.endswith("/") and not _CLUTTER.search(p)]
    own = {file.parent for file in files if file.name in (RECORD, LEDGER) and file.parent.name}
    kept = {
        file
        for file in files
        if not _INSTRUCTORS_OWN.fullmatch(str(file)) and (not own or own.isdisjoint(file.parents))
    }
    return [path for path in paths if PurePosixPath(path) in kept], sorted(map(str, own))
