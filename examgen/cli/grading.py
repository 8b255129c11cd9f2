"""grade: one answers file, or a class."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from examgen.cli.common import (
    PATH,
    data_option,
    json_option,
    lang_option,
    print_json,
    progress,
    questions_option,
    say,
    use_key_option,
)
from examgen.language import Text

T = TypeVar("T")

_MOST_LISTED = 20
_TABULAR = (".zip", ".xlsx", ".xls", ".ods", ".csv", ".tsv")
_NOTICE = Text("{place}: {notice}", "{place}：{notice}")
_REMEMBERED = {
    "added": Text("Problems added to your practice history: {n}.", "已把 {n} 道题记入练习记录。"),
    "cleared": Text("Cleared from your notebook: {n}.", "已从错题本中移除 {n} 道题。"),
    "retried": Text(
        "Retries, which leave mastery and the notebook as they were: {n}.",
        "有 {n} 道题属于重做，掌握程度和错题本不变。",
    ),
    "corrected": Text(
        "Problems whose marks were updated, with each changed answer as a second attempt: {n}.",
        "已更新 {n} 道题的得分，改动过的答案按第二次作答计。",
    ),
    "unchanged": Text("Already in your history: {n}.", "有 {n} 道题此前已经记入。"),
}
_GRADED = Text(
    "Graded {graded} of {all} ({updated} in this run). Missing: {missing}. Conflicting: {conflict}. "
    "Files or rows not graded: {skipped}.\n"
    "  {folder}: gradebook.xlsx, gradebook.csv, report.html, report.docx, review.csv, not-graded.csv, feedback/",
    "共 {all} 人，已评分 {graded} 人（本次 {updated} 人），未提交 {missing} 人，"
    "提交冲突 {conflict} 人；未评分的文件或表格行 {skipped} 个。\n"
    "  {folder}：gradebook.xlsx、gradebook.csv、report.html、report.docx、review.csv、not-graded.csv、feedback/",
)
_PROVISIONAL = Text(
    "Provisional totals: {n}. Settle the entries of review.csv in {overrides}, and grade again.",
    "{n} 人的成绩待复核。请对照 review.csv 在 {overrides} 中填写处理结果，然后重新评分。",
)
_UNFINISHED = Text(
    "Provisional, since not fully marked: {n}. review.csv names the places. {how}",
    "{n} 人尚未评阅完毕，成绩为暂定，所缺题号见 review.csv。{how}",
)


@click.command()
@click.argument("paths", type=PATH, nargs=-1, metavar="answers.json | FILES, FOLDER or ZIP")
@json_option
@click.option(
    "--report", type=PATH, metavar="FILE.html", help="Also write one file's marks with the working."
)
@click.option(
    "--key", type=PATH, metavar="DIR/key", help="The record of a class, or of a sheet that counts."
)
@click.option(
    "--out", type=PATH, metavar="DIR", help="A class's grades: a new folder, or one to add to."
)
@click.option(
    "--overrides", type=PATH, metavar="FILE", help="[default: overrides.csv in the key folder]"
)
@click.option("--remember", is_flag=True, help="Add one sheet's results to your practice history.")
@data_option
@use_key_option
@questions_option
@lang_option
def grade(
    paths: tuple[Path, ...],
    as_json: bool,
    report: Path | None,
    out: Path | None,
    use_key: str | None,
    remember: bool,
    data: Path | None,
    **options: Any,
) -> None:
    """Mark an answers file, or with --key a whole class or a grid of hand marks."""
    if not paths and not (options["key"] and out):
        raise click.UsageError("Name the answers to grade.")
    if options["overrides"] and not options["key"]:
        raise click.UsageError("--overrides needs --key DIR/key: a practice sheet has none.")
    if data and not remember:
        raise click.UsageError("--data says where --remember keeps its history. Add --remember.")
    if not (out or len(paths) > 1 or paths[0].is_dir() or paths[0].suffix.lower() in _TABULAR):
        _asking_which_key(
            lambda use: _grade_one(
                paths[0], as_json, report, remember, data, use_key=use, **options
            ),
            use_key,
        )
    elif not options["key"] or report or remember:
        raise click.UsageError(
            "Grade a class with --key DIR/key, and without --report or --remember."
        )
    else:
        _asking_which_key(
            lambda use: _grade_class(paths, as_json, out=out, use_key=use, **options), use_key
        )


def _asking_which_key(job: Callable[[str | None], None], use_key: str | None) -> None:
    from examgen.sheets.printed_key import KeyChanged

    try:
        job(use_key)
    except KeyChanged as changed:
        if not sys.stdin.isatty():
            raise
        say(changed.text, changed.lang, err=True)
        job(click.prompt("--use-key", type=click.Choice(["printed", "current"]), err=True))


def _grade_one(
    path: Path,
    as_json: bool,
    report: Path | None,
    remember: bool,
    data: Path | None,
    **options: Any,
) -> None:
    from examgen.api.grading import grade_file

    graded = grade_file(path, **options)
    graded.script.keeps_blanks = remember
    if report:
        graded.write_report(report)
    if remember:
        for outcome, n in ({"added": 0} | graded.remember(data)).items():
            say(_REMEMBERED[outcome], graded.script.sheet.lang, err=True, n=n)
    if as_json:
        print_json(graded.result())
    else:
        click.echo(graded.text())
    for notice in graded.notices:
        say(_NOTICE, graded.script.sheet.lang, err=True, place=path, notice=notice)


def _grade_class(paths: tuple[Path, ...], as_json: bool, **options: Any) -> None:
    from examgen.api.class_grading import grade_class
    from examgen.classes.unmarked import where_to_enter
    from examgen.parallel import cores

    folder, book, overrides, notices, updated = grade_class(
        paths, workers=cores(), progress=progress(), **options
    )
    about_questions = [(Text(str(options["key"])), notice) for notice in notices]
    skipped = [(source, why) for source, why in book.skipped if source.en not in book.told]
    for source, why in about_questions + skipped[:_MOST_LISTED]:
        say(_NOTICE, book.lang, err=True, place=source, notice=why)
    if as_json:
        rows = [
            {"student": e.student, "name": e.name, "status": e.status, "score": e.total}
            for e in book.entries
        ]
        print_json({"out_of": book.out_of, "students": rows})
        return
    missing, conflict = len(book.having("missing")), len(book.having("conflict"))
    everyone = len(book.entries)
    counts = {
        "all": everyone,
        "graded": everyone - missing - conflict,
        "skipped": len(book.skipped),
        "updated": updated,
    }
    say(_GRADED, book.lang, missing=missing, conflict=conflict, folder=folder, err=False, **counts)
    if unfinished := [entry for entry in book.entries if entry.is_unfinished]:
        waiting = {label for entry in unfinished for label in entry.essays}
        how = where_to_enter([part.label for part in book.parts if part.label in waiting])
        say(_UNFINISHED, book.lang, n=len(unfinished), how=how)
    # Being unfinished is one entry of the review list.
    if provisional := [entry for entry in book.entries if len(entry.doubts) > entry.is_unfinished]:
        say(_PROVISIONAL, book.lang, n=len(provisional), overrides=overrides)
