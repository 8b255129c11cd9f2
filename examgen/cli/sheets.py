"""generate, grade and key."""

from pathlib import Path
from typing import Any

import click

from examgen.cli.common import (
    PATH,
    format_option,
    json_option,
    lang_option,
    level_option,
    out_option,
    print_json,
    say,
    shell_path,
)
from examgen.language import Text

_MADE_PRACTICE_SHEET = Text(
    "Made a practice sheet (seed {seed}).\n"
    "  Sheet: {sheets}\n"
    "  Key:   {key}\n"
    "Answer in sheet.html and press Save, or fill in answers.json. Then run:\n"
    "  examgen grade {answers}\n"
    "A practice sheet's answers.json carries its problems: it grades anywhere, and whoever\n"
    "holds it can print the solutions.",
    "已生成练习卷（种子 {seed}）。\n"
    "  试卷：{sheets}\n"
    "  答案：{key}\n"
    "请在 sheet.html 中作答并点击“保存答案”，或直接填写 answers.json，然后运行：\n"
    "  examgen grade {answers}\n"
    "练习卷的 answers.json 自带题目数据，在任何电脑上都能评分，持有该文件即可打印解答。",
)


@click.command()
@click.argument("questions", nargs=-1, metavar="[QUESTION or TOPIC]...")
@click.option("-n", type=click.IntRange(min=1), help="Number of problems.")
@click.option("--minutes", type=click.IntRange(min=1), help="Fill this much time instead.")
@level_option
@click.option("--seed", help="The same seed gives the same problems, in either language.")
@lang_option
@format_option
@out_option
def generate(**options: Any) -> None:
    """Make a sheet and its key."""
    from examgen.api import generating

    folder, record = generating.generate(**options)
    say(
        _MADE_PRACTICE_SHEET,
        seed=record.seed,
        sheets="  ".join(str(folder / "handout" / f"sheet.{name}") for name in record.formats),
        key=folder / "key",
        answers=shell_path(folder / "handout" / "answers.json"),
    )


@click.command()
@click.argument("answers", type=PATH)
@json_option
@click.option(
    "--report", type=PATH, metavar="FILE.html", help="Also write the marks with the working."
)
@lang_option
def grade(answers: Path, as_json: bool, report: Path | None, lang: str | None) -> None:
    """Mark an answers file."""
    from examgen.api.grading import grade_file

    graded = grade_file(answers, lang)
    if report:
        graded.write_report(report)
    if as_json:
        print_json(graded.result())
    else:
        click.echo(graded.text())
    for notice in graded.notices:
        say(
            Text("{path}: {notice}", "{path}：{notice}"),
            graded.sheet.lang,
            err=True,
            path=answers,
            notice=notice,
        )


@click.command()
@click.argument("source", type=PATH, metavar="answers.json or DIR")
@lang_option
@format_option
@out_option
def key(**options: Any) -> None:
    """Print a sheet's key again, in any language or format."""
    from examgen.api import keys

    say(Text("The key is in {folder}", "参考答案已写入 {folder}"), folder=keys.key(**options))


COMMANDS = (generate, grade, key)
