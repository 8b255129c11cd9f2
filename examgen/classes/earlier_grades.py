"""Migrates a folder that release 0.1 graded, which has a gradebook and no ledger."""

from collections import defaultdict
from pathlib import Path

from examgen.classes.gradebook import STANDINGS, Doubt, Gradebook, StudentRow
from examgen.classes.gradebook_files import GRADE_HEADS, GRADEBOOK, NOT_GRADED, REVIEW
from examgen.classes.ids import IdIndex
from examgen.files.reading import read_bytes
from examgen.files.tables import read_tables
from examgen.files.writing import file_name
from examgen.language import LANGUAGES, ExamgenError, Text, speaking
from examgen.ledger.coursework import Coursework
from examgen.ledger.facts import TOTAL, Decision, Handed, MarkFact, Marking, Person, Source, Worth
from examgen.sheets.sheet import plain_number

_STATUS_OF = {text[lang]: status for status, text in STANDINGS.items() for lang in LANGUAGES}
_EDITED = "as it stood in the earlier gradebook"


def has_earlier_grades(folder: Path) -> bool:
    return (folder / NOT_GRADED).exists()


def another_record(folder: Path) -> ExamgenError:
    return ExamgenError(
        "{folder}: holds the grades of another record, so nothing was changed. Choose a new folder "
        "for --out, or check --key.",
        "{folder}：其中是另一份记录的成绩，因此未作任何改动。请为 --out 另选一个新目录，或检查 --key。",
        folder=folder,
    )


def _rows(path: Path) -> list[list[str]]:
    """The header first."""
    data = read_bytes(path) if path.exists() else b""
    with speaking(path):
        tables = read_tables(data, lambda cells: int(len(cells) > 1), "zh") if data else []
    return [row.cells for table in tables[:1] for row in (table.header, *table.rows)]


def read_earlier_grades(folder: Path) -> Gradebook:
    """Its parts are known only by label."""
    try:
        header, *rows = _rows(folder / GRADEBOOK)
        (lang,) = [lang for lang in LANGUAGES if header[:5] == GRADE_HEADS[lang].split()]
        doubts = defaultdict(list)
        for id, _, label, typed, why in _rows(folder / REVIEW)[1:]:
            doubts[id].append(Doubt(label, typed, Text(why)))
        entries = []
        for id, name, status, total, _, *cells in rows:
            entry = StudentRow(Person(id, name), _STATUS_OF[status], doubts=tuple(doubts[id]))
            if total:
                entry = entry._replace(total=_number(total), scores=[*map(_number, cells)])
            entries.append(entry)
        skipped = [(Text(file), Text(why)) for file, why in _rows(folder / NOT_GRADED)[1:]]
        parts = [Worth(label, 0, 0) for label in header[5:]]
        return Gradebook(lang, parts, _number(rows[0][4]), entries, skipped)
    except (ValueError, LookupError, OverflowError):
        raise ExamgenError(
            "{path}: has no ledger.sqlite3 beside it, and is not as examgen 0.1 wrote it. Restore "
            "the ledger, or grade all the files again into a new folder.",
            "{path}：同一目录中没有 ledger.sqlite3，该表也不是 examgen 0.1 生成时的样子。"
            "请恢复该文件，或把全部答案重新评到一个新目录。",
            path=folder / GRADEBOOK,
        ) from None


def _number(cell: str) -> float:
    return plain_number(float(cell))


def take_over(work: Coursework, folder: Path) -> None:
    """Enters the marks as they stand. Each student's feedback page tells which sheet they are for."""
    book, sheets, labels = (
        read_earlier_grades(folder),
        work.sheets(),
        [p.label for p in work.settings.parts],
    )
    if [part.label for part in book.parts] != labels:
        raise another_record(folder)
    own_sheet = {sheet.owner: sheet for sheet in sheets if sheet.owner}
    owners, source = IdIndex(own_sheet), Source("", "", GRADEBOOK, GRADEBOOK)
    for entry in book.entries:
        id = owners.find(entry.student) or entry.student
        if own_sheet and id not in own_sheet:
            raise another_record(folder)
        if entry.status == "missing":
            continue
        possible = [own_sheet[id]] if own_sheet else sheets
        if entry.scores is not None:
            page = _page_of(folder, id)
            if not (possible := [sheet for sheet in possible if sheet.code in page]):
                raise another_record(folder)
        if not own_sheet:
            work.enrol(Person(id))
        handed = work.add_submission(Handed(id, possible[0].code, "", None, source), None)
        doubts = {doubt.label: doubt for doubt in entry.doubts}
        marks = [
            _mark(label, score or 0, doubts.get(label))
            for label, score in zip(labels, entry.scores or [], strict=False)
        ]
        work.add_marking(id, Marking(handed, possible[0].code, marks))
        if entry.total is not None and abs(entry.total - sum(mark.score for mark in marks)) > 0.011:
            work.decide(Decision(id, TOTAL, "score", str(entry.total), _EDITED, GRADEBOOK))
    listed = [
        (Source("", Path(at.en).resolve().as_posix(), at.en, at.zh), why)
        for at, why in book.skipped
    ]
    work.set_refusals(listed)


def _page_of(folder: Path, id: str) -> str:
    for name in (file_name(id), id):  # 0.1 took con.li for a safe name
        if (path := folder / "feedback" / f"{name}.html").is_file():
            return path.read_text("utf-8", errors="replace")
    raise ExamgenError(
        "{folder}: has no ledger, and no feedback page to show which sheet {id} was marked on. Grade "
        "all the files again into a new folder.",
        "{folder}：其中没有成绩库，也找不到 {id} 的反馈页，无法核对是哪份试卷。请把全部文件重新评到一个新目录。",
        folder=folder,
        id=id,
    )


def _mark(label: str, score: float, doubt: Doubt | None) -> MarkFact:
    if doubt is None:
        return MarkFact(label, "", score)
    return MarkFact(label, "", score, None, doubt.typed, "", doubt.why.en, doubt.why.zh)
