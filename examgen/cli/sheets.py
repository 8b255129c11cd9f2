"""generate and key."""

from typing import Any

import click

from examgen.cli.common import (
    PATH,
    format_option,
    lang_option,
    level_option,
    out_option,
    progress,
    questions_option,
    say,
    shell_path,
    use_key_option,
)
from examgen.language import Text
from examgen.parallel import cores

_MADE_PRACTICE_SHEET = Text(
    "Made a practice sheet (seed {seed}).\n"
    "  Sheet: {sheets}\n"
    "  Key:   {key}\n"
    "Answer in sheet.html and press Save, or fill in answers.json. Then run:\n"
    "  examgen grade {answers}{own}\n"
    "A practice sheet's answers.json carries its problems: it needs no key to be graded, and whoever\n"
    "holds it can print the solutions.",
    "已生成练习卷（种子 {seed}）。\n"
    "  试卷：{sheets}\n"
    "  答案：{key}\n"
    "请在 sheet.html 中作答并点击“保存答案”，或直接填写 answers.json，然后运行：\n"
    "  examgen grade {answers}{own}\n"
    "练习卷的 answers.json 自带题目数据，评分时不需要答案目录，持有该文件即可打印解答。",
)
_MADE_CLASS = Text(
    "Sheets made: {n}. They count, so no handout holds its problems' data or the seed.\n"
    "  Hand out:     {handout}\n"
    "  Keep private: {key}\n"
    "When the answers are in, run:\n"
    "  examgen grade FOLDER_OR_ZIP --key {key}{own}",
    "已生成 {n} 份计分试卷，下发的文件中不含题目数据和种子。\n"
    "  下发：{handout}\n"
    "  保密：{key}\n"
    "收齐答案后运行：\n"
    "  examgen grade 目录或压缩包 --key {key}{own}",
)


@click.command()
@click.argument("questions", nargs=-1, metavar="[QUESTION or TOPIC]...")
@click.option("-n", type=click.IntRange(min=1), help="Number of problems.")
@click.option("--minutes", type=click.IntRange(min=1), help="Fill this much time instead.")
@level_option
@click.option("--seed", help="The same seed gives the same problems, in either language.")
@questions_option
@lang_option
@format_option
@out_option
@click.option(
    "--exam", type=PATH, metavar="exam.toml", help="Questions, points and time from a file."
)
@click.option(
    "--roster", type=PATH, metavar="FILE", help="A sheet for each student (csv, xls, xlsx)."
)
@click.option("--copies", type=click.IntRange(min=1), help="So many different sheets.")
@click.option(
    "--versions", default="", metavar="A,B", help="Versions of a paper exam, with a marking scheme."
)
@click.option(
    "--merge", is_flag=True, help="Also write a class's papers as one PDF, as --versions does."
)
@click.option("--add", is_flag=True, help="Add late students to the class in --out.")
def generate(**options: Any) -> None:
    """Make a sheet and its key, or a sheet for each student."""
    from examgen.api import generating

    folder, record, made = generating.generate(workers=cores(), progress=progress(), **options)
    own = "".join(f" --questions {shell_path(dir)}" for dir in options["question_dirs"])
    if record.counts:
        say(
            _MADE_CLASS, n=made, own=own, handout=folder / "handout", key=shell_path(folder / "key")
        )
        return
    say(
        _MADE_PRACTICE_SHEET,
        own=own,
        seed=record.seed,
        sheets="  ".join(str(folder / "handout" / f"sheet.{name}") for name in record.formats),
        key=folder / "key",
        answers=shell_path(folder / "handout" / "answers.json"),
    )


@click.command()
@click.argument("source", type=PATH, metavar="answers.json or DIR")
@questions_option
@lang_option
@format_option
@out_option
@use_key_option
def key(**options: Any) -> None:
    """Print a sheet's key again, in any language or format."""
    from examgen.api import keys

    say(
        Text("The key is in {folder}", "参考答案已写入 {folder}"),
        folder=keys.key(workers=cores(), progress=progress(), **options),
    )


COMMANDS = (generate, key)
