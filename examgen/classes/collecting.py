"""Gathers submissions from files, folders, zips and spreadsheets, whatever they are named."""

import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from examgen.classes.roster import id_in, names_students, person_column
from examgen.files.reading import MOST_BYTES, decode, read_bytes, too_large
from examgen.files.tables import ZIP_FAULTS, is_workbook, read_table, squeezed
from examgen.language import ExamgenError, Text
from examgen.sheets.answers_file import Submission, canonical_label, read_submission

MOST_FILES = 100_000
MOST_ZIP_BYTES = 1_000_000_000
MOST_ZIP_NESTING = 3

_CLUTTER = re.compile(r"(^|/)(\.[^/.][^/]*|__MACOSX|~\$[^/]*|thumbs\.db|desktop\.ini)(/|$)", re.I)
_INSTRUCTORS_OWN = re.compile(r"record\.json|overrides\.(csv|xlsx)|all-papers.*\.pdf")
_PAGE = re.compile(r"(sheet|key)(-.*)?\.(pdf|html)", re.IGNORECASE)
_SHEET_HEADINGS = {"sheet", "sheetid", "version", "试卷编号", "试卷", "卷别"}


class Found(NamedTuple):
    source: Text
    content: Submission | Text  # or why the file gave none


class Collector:
    def __init__(self, leaving_out: Sequence[Path]) -> None:
        self.leaving_out = [path.resolve() for path in leaving_out]
        self.files_left, self.bytes_left = MOST_FILES, MOST_ZIP_BYTES

    def collect(self, paths: Sequence[Path]) -> Iterator[Found]:
        for path in paths:
            if not path.exists():
                read_bytes(path)  # raises, with the usual message
            files = self._files(path) if path.is_dir() else [path]
            self._count(path, len(files), 0)
            for file in files:
                try:
                    zipped = zipfile.is_zipfile(file) and file.stat().st_size > MOST_BYTES
                    content = file if zipped else read_bytes(file)
                except ExamgenError as error:
                    yield Found(Text(str(file)), error.text)
                else:
                    yield from self._open(str(file), content, 0)

    def _count(self, place: object, files: int, size: int) -> None:
        """Before any of them is read, so that a refusal is quick."""
        self.files_left, self.bytes_left = self.files_left - files, self.bytes_left - size
        if self.bytes_left < 0:
            raise too_large(MOST_ZIP_BYTES).within(place)
        if self.files_left < 0:
            raise ExamgenError(
                "there are over {n} files, the limit.", "文件数超过了 {n} 的上限。", n=MOST_FILES
            ).within(place)

    def _files(self, folder: Path) -> list[Path]:
        """A folder that happens to hold the key must not have it marked as students' work."""
        root = folder.resolve()
        inside = [path for path in self.leaving_out if root in path.parents]
        found = (path.relative_to(folder) for path in sorted(folder.rglob("*")) if path.is_file())
        kept = [
            p.as_posix() for p in found if not any((root / p).is_relative_to(o) for o in inside)
        ]
        return [folder / path for path in _wanted(kept)]

    def _open(self, name: str, content: bytes | Path, depth: int) -> Iterator[Found]:
        if isinstance(content, Path) or (content.startswith(b"PK") and not is_workbook(content)):
            yield from self._unzip(name, content, depth)
            return
        try:
            if is_workbook(content) or name.lower().endswith((".csv", ".tsv")):
                yield from _from_spreadsheet(name, content)
            else:
                yield Found(Text(name), read_submission(content))
        except ExamgenError as error:
            yield Found(Text(name), error.text)

    def _unzip(self, name: str, content: bytes | Path, depth: int) -> Iterator[Found]:
        """Read in memory: nothing is unpacked, so no name in a zip is ever used as a path."""
        try:
            archive = zipfile.ZipFile(content if isinstance(content, Path) else io.BytesIO(content))
        except ZIP_FAULTS as error:
            yield Found(Text(name), _BAD_ZIP.format(why=error))
            return
        with archive:
            if depth == MOST_ZIP_NESTING or "[Content_Types].xml" in archive.NameToInfo:
                yield Found(Text(name), _NOT_OPENED)
                return
            sizes = [entry.file_size for entry in archive.infolist()]
            self._count(name, len(sizes), sum(size for size in sizes if size <= MOST_BYTES))
            named = [(_name_of(entry), entry) for entry in archive.infolist()]
            wanted = set(_wanted([inner for inner, _ in named]))
            for inner, entry in named:
                if inner in wanted:
                    yield from self._entry(f"{name}/{inner}", archive, entry, depth)

    def _entry(
        self, name: str, archive: zipfile.ZipFile, entry: zipfile.ZipInfo, depth: int
    ) -> Iterator[Found]:
        if entry.file_size > MOST_BYTES:
            yield Found(Text(name), too_large(MOST_BYTES).text)
            return
        try:
            with archive.open(entry) as file:
                data = file.read(MOST_BYTES)
        except ZIP_FAULTS as error:
            yield Found(Text(name), _BAD_ZIP.format(why=error))
        else:
            yield from self._open(name, data, depth + 1)


_BAD_ZIP = Text(
    "the zip is damaged or has a password ({why}).", "压缩包已损坏或设有密码（{why}）。"
)
_NOT_OPENED = Text(
    "this is an office document, or a zip inside too many others. Ask for the answers file.",
    "这是办公文档或嵌套过深的压缩包，请让学生提交答案文件。",
)


def _name_of(entry: zipfile.ZipInfo) -> str:
    """Without the UTF-8 flag, a name is in whatever encoding its maker's system used."""
    if entry.flag_bits & 0x800 or entry.filename.isascii():
        return entry.filename
    with suppress(ExamgenError):
        return decode(entry.filename.encode("cp437", "replace"))
    return entry.filename


def _wanted(paths: Sequence[str]) -> list[str]:
    """Without clutter. A sheet's page is clutter only beside an answers file: alone, it is a
    student's mistake that the instructor must hear of."""
    answered = {PurePosixPath(path).parent for path in paths if ".json" in path.lower()}

    def is_clutter(path: PurePosixPath) -> bool:
        beside_answers = _PAGE.fullmatch(path.name) and path.parent in answered
        return bool(
            beside_answers or _CLUTTER.search(str(path)) or _INSTRUCTORS_OWN.fullmatch(path.name)
        )

    return [
        path for path in paths if not path.endswith("/") and not is_clutter(PurePosixPath(path))
    ]


def _answer_column(heading: str) -> str | None:
    label = canonical_label(heading)
    if re.fullmatch(r"\d+[a-z]", label):
        return label
    if squeezed(heading) in ("outof", "满分"):
        return "gradebook"
    return "sheet" if squeezed(heading) in _SHEET_HEADINGS else person_column(heading)


def _from_spreadsheet(name: str, data: bytes) -> Iterator[Found]:
    def is_header(columns: set[str]) -> bool:
        # An earlier gradebook has the same labels, over scores and not answers.
        labelled = any(column[0].isdigit() for column in columns) and "gradebook" not in columns
        return labelled and names_students(columns)

    rows = read_table(data, _answer_column, is_header)
    if rows is None:
        raise ExamgenError(
            "this is not a table of answers, with a student id and labels such as 1a over it. "
            "Start from key/answers-form.xlsx.",
            "这不是答案表（表头应有学号和 1a 等题号），请使用 key/answers-form.xlsx 填写。",
        )
    for row in rows:
        source = Text(f"{name}, ", f"{name} ") + row.place
        written = [(label, text) for label, text in row.cells.items() if label[0].isdigit()]
        try:
            if any(text for _, text in written):
                yield Found(
                    source, Submission(row.cells.get("sheet", "").lower(), id_in(row), written)
                )
        except ExamgenError as error:
            yield Found(Text(name), error.text)
