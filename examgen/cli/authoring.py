"""The commands of someone who writes questions: new, check and export."""

from pathlib import Path
from typing import Any

import click

from examgen.cli.common import (
    PATH,
    lang_option,
    language_of,
    level_option,
    progress,
    questions_option,
    say,
    shell_path,
)
from examgen.language import Text
from examgen.parallel import cores

_NAMES = click.argument("names", nargs=-1, metavar="[QUESTION or TOPIC]...")
_STARTED = Text(
    "Wrote {folder}. Edit it, and then run:\n  examgen check {id} --questions {dir} --preview",
    "已写入 {folder}。修改之后请运行：\n  examgen check {id} --questions {dir} --preview",
)
_EXPORTED = Text("Wrote {n} variants to {out}.", "已把 {n} 道题写入 {out}。")
_EXPORTED_ONE = Text("Wrote 1 variant to {out}.", _EXPORTED.zh)
_SPLIT = Text(
    "Wrote {n} variants to {count} files. Import each of them:\n  {files}",
    "已把 {n} 道题写入 {count} 个文件，请逐个导入：\n  {files}",
)
_TOO_LARGE = Text(
    "{file}: its one question, {name}, is over {mb} MB. "
    "Use smaller images, or raise the site's upload limit.",
    "{file}：仅 {name} 这一道题就超过了 {mb} MB。请缩小图片，或调高网站的上传限额。",
)
_PART_LEFT_OUT = Text(
    "Left out {question}, part `{step}`: {why}.", "未导出 {question} 的 `{step}` 一问：{why}。"
)
_VARIANTS_LEFT_OUT = Text(
    "Left out variants of {question}: {why}.", "{question} 有题目未能导出：{why}。"
)


@click.command()
@click.argument("id")
@click.option(
    "--questions",
    "question_dir",
    type=PATH,
    required=True,
    metavar="DIR",
    help="Your folder of questions.",
)
@click.option("--choice", is_flag=True, help="Start choice items, which need no Python.")
@click.option("--reword", is_flag=True, help="Copy a built-in question's text, to change it.")
@lang_option
def new(id: str, question_dir: Path, **options: Any) -> None:
    """Start a question of your own."""
    from examgen.api import starting

    say(
        _STARTED,
        folder=starting.new(id, question_dir, **options),
        id=id,
        dir=shell_path(question_dir),
    )


@click.command()
@_NAMES
@click.option(
    "--seeds",
    type=click.IntRange(min=1),
    default=100,
    show_default=True,
    help="Variants of each level.",
)
@click.option("--seed", "first_seed", type=int, default=0, help="The first seed.")
@click.option("--students", is_flag=True, help="Also print what simulated students score.")
@click.option("--preview", is_flag=True, help="Also print a few variants with their keys.")
@questions_option
@lang_option
@click.pass_context
def check(
    context: click.Context,
    /,
    names: tuple[str, ...],
    preview: bool,
    lang: str | None,
    **options: Any,
) -> None:
    """Sweep questions for faults. With --questions and no names, it sweeps your own."""
    from examgen.api.checking import check_each

    failed = False
    previewing = language_of(context) if preview else None
    for checked in check_each(names, preview=previewing, workers=cores(), **options):
        figures = "".join(f"  {name} {share:.1%}" for name, share in checked.shares.items())
        status = f"{'FAIL' if checked.faults else 'ok  '} {checked.question}{figures}"
        advice = [f"     {line}" for line in checked.advice]
        click.echo("\n".join([*checked.previews, status, *map(str, checked.faults), *advice]))
        failed |= bool(checked.faults)
    context.exit(int(failed))


@click.group()
def export() -> None:
    """Write a question bank for another system."""


@export.command()
@_NAMES
@click.option(
    "--copies",
    type=click.IntRange(min=1),
    default=10,
    show_default=True,
    help="Variants of each question.",
)
@click.option("--out", type=PATH, required=True, metavar="FILE.xml")
@click.option(
    "--max-mb",
    type=float,
    default=2,
    show_default=True,
    help="The site's upload limit. A larger bank goes on in FILE-2.xml and so on.",
)
@level_option
@click.option("--seed", help="The same seed gives the same variants.")
@questions_option
@lang_option
def moodle(names: tuple[str, ...], **options: Any) -> None:
    """Cloze and essay questions in Moodle XML, a category for each question."""
    from examgen.api.exporting import export_moodle

    variants, left_out, files, too_large = export_moodle(
        names, workers=cores(), progress=progress(), **options
    )
    for entry in left_out:
        say(_PART_LEFT_OUT if entry.step else _VARIANTS_LEFT_OUT, err=True, **entry._asdict())
    for file, name in too_large.items():
        say(_TOO_LARGE, err=True, file=file, name=name, mb=f"{options['max_mb']:g}")
    if len(files) == 1:
        say(_EXPORTED_ONE if variants == 1 else _EXPORTED, n=variants, out=options["out"])
    else:
        say(_SPLIT, n=variants, count=len(files), files="\n  ".join(map(str, files)))


COMMANDS = (new, check, export)
