"""gradebook: a term's marks in one file."""

import re
from pathlib import Path
from typing import Any

import click

from examgen.cli.common import PATH, lang_option, say
from examgen.language import Text, listed

_WRITTEN = Text("Wrote {file}. Students: {n}.", "已写入 {file}，共 {n} 人。")
_WEIGHT = Text(
    "  {title}: out of {out_of}, {share} of the term", "  {title}：满分 {out_of}，占 {share}"
)
_OPEN = Text(
    "Provisional, with a review or conflict still open ({n}): {who}",
    "以下 {n} 人的成绩为暂定，还有待复核或提交冲突未处理：{who}",
)
_MOST_NAMED = 20


def _weights(_: click.Context, __: click.Parameter, typed: str) -> list[float]:
    try:
        return [float(weight.rstrip("%")) for weight in re.split(r"[,，、;\s]+", typed) if weight]
    except ValueError:
        raise click.BadParameter("write a number for each folder, such as 1,1,2") from None


@click.command()
@click.argument("folders", type=PATH, nargs=-1, required=True, metavar="DIR...")
@click.option("--out", type=PATH, required=True, metavar="FILE", help="An .xlsx or .csv file.")
@click.option(
    "--for",
    "site",
    type=click.Choice(["canvas", "moodle"], case_sensitive=False),
    help="Write the .csv that this site imports.",
)
@click.option(
    "--weights",
    default="",
    callback=_weights,
    metavar="1,1,2",
    help="One for each folder. [default: its points]",
)
@click.option(
    "--drop-lowest",
    type=click.IntRange(min=0),
    default=0,
    metavar="N",
    help="Leave out each student's N lowest percentages, but not a folder that weighs as an exam.",
)
@lang_option
def gradebook(out: Path, **options: Any) -> None:
    """Join graded folders and served courses into a term's gradebook."""
    from examgen.api import term_gradebook

    term = term_gradebook.gradebook(out=out, **options)
    lang, whole = term.assessments[0].book.lang, sum(a.weight for a in term.assessments) or 1
    say(_WRITTEN, lang, file=out, n=len(term.rows))
    for title, book, weight in term.assessments:
        say(_WEIGHT, lang, title=title, out_of=book.out_of, share=f"{weight / whole:.0%}")
    if open := [row.person.id for row in term.rows if row.status == "provisional"]:
        say(_OPEN, lang, err=True, n=len(open), who=listed(open[:_MOST_NAMED]))
