"""Writes a term's gradebook from graded folders."""

import math
from collections.abc import Iterator, Sequence
from pathlib import Path

from examgen.api.options import chosen_language
from examgen.classes.course_sites import SITES, is_for_a_site
from examgen.classes.earlier_grades import has_earlier_grades, read_earlier_grades
from examgen.classes.gradebook import Gradebook, read_gradebook
from examgen.classes.gradebook_files import GRADE_HEADS
from examgen.classes.term import Assessment, Term, join
from examgen.files.reading import read_bytes
from examgen.files.replacing import refuse_if_open
from examgen.files.spreadsheets import csv_bytes, xlsx_bytes
from examgen.files.tables import read_tables
from examgen.files.writing import require_suffix, write_file
from examgen.language import LANGUAGES, ExamgenError, Text, listed
from examgen.ledger.coursework import Coursework, class_assessments
from examgen.ledger.database import LEDGER, opened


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
        out: The .xlsx or .csv file to write.
        site: "canvas" or "moodle", for the .csv file that it imports.
        weights: One for each folder, in any unit. By default a folder weighs its points.
        drop_lowest: How many of each student's lowest percentages to leave out.
        lang: The language of the headings; by default, that of the first folder.
    """
    paths = [Path(p) for p in ([folders] if isinstance(folders, str | Path) else folders)]
    file = Path(out)
    _check(paths, file, site, weights, drop_lowest)
    books = list(_books(paths))
    assessments = [
        Assessment(title, book, weight)
        for title, book, weight in zip(
            _titles(paths), books, weights or [book.out_of for book in books], strict=True
        )
    ]
    term = join(assessments, bool(weights or drop_lowest), drop_lowest)
    language = chosen_language(lang, books[0].lang)
    table = SITES[site](term, file.stem) if site else term.table(language)
    is_csv = file.suffix.lower() == ".csv"
    write_file(
        file,
        csv_bytes(table) if is_csv else xlsx_bytes({Text("term", "学期成绩")[language]: table}),
    )
    return term


def _check(
    paths: list[Path], file: Path, site: str | None, weights: Sequence[float], drop: int
) -> None:
    if site is not None and site not in SITES:
        raise ExamgenError("The sites are {all}.", "可选的平台为 {all}。", all=listed(SITES))
    require_suffix(file, *([".csv"] if site else [".xlsx", ".csv"]))
    if not paths or len({path.resolve() for path in paths}) < len(paths):
        raise ExamgenError("Name each graded folder once.", "每个成绩目录请写且只写一次。")
    are_usable = all(math.isfinite(weight) and weight >= 0 for weight in weights) and any(weights)
    if weights and (len(weights) != len(paths) or not are_usable):
        raise ExamgenError(
            "Give {n} weights, one for each folder in order, such as --weights 1,1,2. None may be negative.",
            "请按目录的顺序给出 {n} 个非负的权重，如 --weights 1,1,2。",
            n=len(paths),
        )
    if not 0 <= drop < (sum(map(bool, weights)) or len(paths)):
        raise ExamgenError(
            "--drop-lowest must leave at least one folder.",
            "--drop-lowest 去掉之后至少应剩一次成绩。",
        )
    refuse_if_open(file)
    if file.exists() and not _is_ours(file):
        raise ExamgenError(
            "{file}: already exists, and is not a term's gradebook. Choose another name for --out.",
            "{file}：已存在，且不是学期成绩表。请为 --out 另取一个文件名。",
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


def _books(paths: Sequence[Path]) -> Iterator[Gradebook]:
    for path in paths:
        books = []
        if (path / LEDGER).is_file():
            with opened(path / LEDGER, writing=False) as ledger:
                books = [read_gradebook(Coursework(ledger, id)) for id in class_assessments(ledger)]
        if not books and not has_earlier_grades(path):
            raise ExamgenError(
                "{path}: holds no grades. Name the folders that `examgen grade --out` wrote.",
                "{path}：其中没有成绩。请指定 `examgen grade --out` 生成的目录。",
                path=path,
            )
        yield books[0] if books else read_earlier_grades(path)


def _titles(paths: Sequence[Path]) -> list[str]:
    """As much of the end of each path as tells them apart, as in week1/grades and week2/grades."""
    pieces = [path.resolve().parts for path in paths]
    for length in range(1, max(map(len, pieces)) + 1):
        if len(set(titles := ["/".join(parts[-length:]) for parts in pieces])) == len(paths):
            break
    return titles
