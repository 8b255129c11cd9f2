"""Writes a term's gradebook from graded folders."""

import math
from collections.abc import Sequence
from pathlib import Path

from examgen.api.options import chosen_language
from examgen.classes.course_sites import SITES, is_for_a_site
from examgen.classes.earlier_grades import has_earlier_grades, read_earlier_grades
from examgen.classes.gradebook import Gradebook, read_gradebook
from examgen.classes.gradebook_files import GRADE_HEADS
from examgen.classes.term import Assessment, Term, join, term_file
from examgen.course.books import columns
from examgen.course.folder import holds_course
from examgen.course.site import Site
from examgen.files.reading import read_bytes
from examgen.files.replacing import refuse_if_open
from examgen.files.tables import read_tables
from examgen.files.writing import require_suffix, write_file
from examgen.language import LANGUAGES, ExamgenError, listed
from examgen.ledger.coursework import Coursework, class_assessments
from examgen.ledger.database import LEDGER, opened
from examgen.questions.bank import open_bank


def gradebook(
    folders: str | Path | Sequence[str | Path],
    *,
    out: str | Path,
    site: str | None = None,
    weights: Sequence[float] = (),
    drop_lowest: int = 0,
    lang: str | None = None,
) -> Term:
    """Write one row for each student, with their total in each folder and for the term.

    Args:
        folders: Those that `grade --out` wrote. Each one's name heads its column.
            A served course gives a column for each assignment that has closed, and each paper result.
        out: The .xlsx or .csv file to write.
        site: "canvas" or "moodle", for the .csv file that it imports.
        weights: One for each folder or for each column, in any unit. By default, their points.
        drop_lowest: How many of each student's lowest percentages to leave out. An exam is never
            left out: one with three times the median weight, or the heaviest of unequal `weights`.
        lang: The language of the headings; by default, that of the first folder.
    """
    paths = [Path(p) for p in ([folders] if isinstance(folders, str | Path) else folders)]
    file = Path(out)
    _check(paths, file, site)
    folded = [_books(path, title) for path, title in zip(paths, _titles(paths), strict=True)]
    assessments = _weighed(folded, weights, drop_lowest)
    term = join(assessments, bool(weights), drop_lowest)
    language, is_csv = (
        chosen_language(lang, assessments[0].book.lang),
        file.suffix.lower() == ".csv",
    )
    write_file(file, term_file(term, file.stem, is_csv, SITES.get(site or ""), language))
    return term


def _check(paths: list[Path], file: Path, site: str | None) -> None:
    if site is not None and site not in SITES:
        raise ExamgenError("The sites are {all}.", "可选的平台为 {all}。", all=listed(SITES))
    require_suffix(file, *([".csv"] if site else [".xlsx", ".csv"]))
    if not paths or len({path.resolve() for path in paths}) < len(paths):
        raise ExamgenError("Name each graded folder once.", "每个成绩目录请写且只写一次。")
    refuse_if_open(file)
    if file.exists() and not _is_ours(file):
        raise ExamgenError(
            "{file}: already exists, and is not a term's gradebook. Choose another name for --out.",
            "{file}：已存在，且不是学期成绩册。请为 --out 另取一个文件名。",
            file=file,
        )


def _is_ours(file: Path) -> bool:
    """So that a slip on the command line cannot replace a roster, or a week's own gradebook."""
    if file.stem == "gradebook" and has_earlier_grades(file.parent):
        return False
    data, openings = read_bytes(file), [GRADE_HEADS[lang].split() for lang in LANGUAGES]
    return (
        not data
        or is_for_a_site(data)
        or bool(read_tables(data, lambda row: row[:5] in openings, "zh"))
    )


def _weighed(
    folded: list[dict[str, Gradebook]], weights: Sequence[float], drop: int
) -> list[Assessment]:
    """A course's columns share its weight by their points."""
    books = [(title, book) for own in folded for title, book in own.items()]
    are_usable = all(math.isfinite(weight) and weight >= 0 for weight in weights) and any(weights)
    if weights and (len(weights) not in (len(folded), len(books)) or not are_usable):
        raise ExamgenError(
            "Give {n} weights, one for each folder in order, such as --weights 1,1,2. None may be negative.",
            "请按目录的顺序给出 {n} 个非负的权重，如 --weights 1,1,2。",
            n=len(folded),
        )
    if weights and len(weights) < len(books):
        weights = [
            weight * book.out_of / (sum(other.out_of for other in own.values()) or 1)
            for own, weight in zip(folded, weights, strict=True)
            for book in own.values()
        ]
    if not 0 <= drop < (sum(map(bool, weights)) or len(books)):
        raise ExamgenError(
            "--drop-lowest must leave at least one folder.",
            "--drop-lowest 去掉之后至少应剩一次成绩。",
        )
    weights = weights or [book.out_of for _, book in books]
    return [Assessment(*titled, weight) for titled, weight in zip(books, weights, strict=True)]


def _books(path: Path, title: str) -> dict[str, Gradebook]:
    """By title."""
    books = {}
    if holds_course(path):
        with Site(path, open_bank()).reading() as desk:
            books = {column.title: column.book for column in columns(desk) if not column.is_open}
    elif (path / LEDGER).is_file():
        with opened(path / LEDGER, writing=False) as ledger:
            for id in class_assessments(ledger):
                books[title] = read_gradebook(Coursework(ledger, id))
    if not books and not has_earlier_grades(path):
        raise ExamgenError(
            "{path}: holds no grades. Name the folders that `examgen grade --out` wrote, or a "
            "course with an assignment that has closed.",
            "{path}：其中没有成绩。请指定 `examgen grade --out` 生成的目录，或已有作业截止的在线课程。",
            path=path,
        )
    return books or {title: read_earlier_grades(path)}


def _titles(paths: Sequence[Path]) -> list[str]:
    """As much of the end of each path as tells them apart, as in week1/grades and week2/grades."""
    pieces = [path.resolve().parts for path in paths]
    for length in range(1, max(map(len, pieces)) + 1):
        if len(set(titles := ["/".join(parts[-length:]) for parts in pieces])) == len(paths):
            break
    return titles
