"""generate and key."""

import shlex
from functools import partial
from typing import TYPE_CHECKING, Any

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
from examgen.language import Text, listed
from examgen.parallel import cores

if TYPE_CHECKING:
    from examgen.classes.roster import Roster

_STUDENTS_SHOWN = 5
_STUDENTS = Text("  Students ({n}): {first}", "  共 {n} 名学生：{first}")
_SKIPPED = Text("  Skipped {place}, as no student: {cells}", "  {place}不是学生，已跳过：{cells}")
_MADE_PRACTICE_SHEET = Text(
    "Made a practice sheet (seed {seed}).\n"
    "  Sheet: {sheets}\n"
    "  Key:   {key}\n"
    "Answer in sheet.html and press Save answers. Then grade the file that your browser downloads:\n"
    "  examgen grade YOUR_DOWNLOADS/answers-{id}.json{own}\n"
    "Or type your answers into {answers}, and grade that.\n"
    "A practice sheet's answers.json carries its problems: it needs no key to be graded, and whoever\n"
    "holds it can print the solutions.",
    "已生成练习卷（种子 {seed}）。\n"
    "  试卷：{sheets}\n"
    "  答案：{key}\n"
    "请在 sheet.html 中作答并点击“保存答案”，然后对浏览器下载的文件评分：\n"
    "  examgen grade 下载目录/answers-{id}.json{own}\n"
    "也可以直接填写 {answers}，再对它评分。\n"
    "练习卷的 answers.json 自带题目数据，评分时不需要答案目录，持有该文件即可打印解答。",
)
_MADE_CLASS = Text(
    "Sheets made: {n}. They count, so no handout holds its problems' data or the seed.\n"
    "  Hand out:     {handout}\n"
    "  Keep private: {key}\n"
    "When the answers are in, run:\n"
    "  examgen grade FOLDER_OR_ZIP --key {key} --out {grades}{own}",
    "已生成 {n} 份计分试卷，下发的文件中不含题目数据和种子。\n"
    "  下发：{handout}\n"
    "  保密：{key}\n"
    "收齐答案后运行：\n"
    "  examgen grade 目录或压缩包 --key {key} --out {grades}{own}",
)
_ON_PAPER = Text(
    "Or mark the papers by hand, enter the marks in the grid, and run:\n"
    "  examgen grade {marks} --key {key} --out {grades}{own}",
    "若是人工阅卷，请把得分录入登分表后运行：\n  examgen grade {marks} --key {key} --out {grades}{own}",
)
_SAME_AGAIN = Text(
    "To edit the exam and keep its other problems, make it again with --seed {seed}",
    "修改试卷后如需保持其余题目不变，请在重新生成时加上 --seed {seed}",
)
_REPEATED = Text(
    "The versions share these problems, because you fixed them or their pools are too small: "
    "{numbers}. To set others, see `versions` in docs/exams.md.",
    "以下题目在各卷中重复（内容已被指定，或可选的小题不够）：第 {numbers} 题。"
    "如需区分，请参看 docs/exams.md 中的 versions。",
)


@click.command()
@click.argument("questions", nargs=-1, metavar="[QUESTION or TOPIC]...")
@click.option("-n", type=click.IntRange(min=1), help="Number of problems.")
@click.option("--minutes", type=click.IntRange(min=1), help="Fill this much time instead.")
@level_option
@click.option(
    "--seed", help="The same seed gives the same practice sheet, or a class the same questions."
)
@click.option("--title", help="The heading of the sheet.")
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
@click.option("--id-column", metavar="HEADING", help="The roster's column of student ids.")
@click.option("--name-column", metavar="HEADING", help="The roster's column of names.")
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

    folder, record, made, roster, repeated = generating.generate(
        workers=cores(), progress=progress(), **options
    )
    lang = record.lang if options["add"] else options["lang"]
    tell = partial(say, lang=lang)
    own = "".join(f" --questions {shell_path(dir)}" for dir in options["question_dirs"])
    if roster and options["roster"]:
        tell_what_was_read(roster, options["roster"], lang)
    if record.counts:
        key, grades = shell_path(folder / "key"), shell_path(folder / "grades")
        tell(_MADE_CLASS, n=made, own=own, handout=folder / "handout", key=key, grades=grades)
        if record.versions or record.outline.layout == "formal":
            tell(
                _ON_PAPER,
                marks=shell_path(folder / "key" / "marks.xlsx"),
                key=key,
                grades=grades,
                own=own,
            )
        if options["exam"]:
            tell(_SAME_AGAIN, seed=shlex.quote(options["seed"] or record.seed.partition("+")[0]))
        if repeated:
            tell(_REPEATED, numbers=listed(repeated))
        return
    tell(
        _MADE_PRACTICE_SHEET,
        own=own,
        seed=record.seed,
        id=record.sheets[0].sheet,
        sheets="  ".join(str(folder / "handout" / f"sheet.{name}") for name in record.formats),
        key=folder / "key",
        answers=shell_path(folder / "handout" / "answers.json"),
    )


def tell_what_was_read(roster: "Roster", path: object, lang: str | None) -> None:
    for columns in {text.en: text for text in roster.columns}.values():
        say(Text("{path}: {columns}.", "{path}：{columns}。"), lang, path=path, columns=columns)
    first = [
        f"{student.id} {student.name}".strip() for student in roster.students[:_STUDENTS_SHOWN]
    ]
    more = "; …" * (len(roster.students) > len(first))
    say(_STUDENTS, lang, n=len(roster.students), first="; ".join(first) + more)
    for place, cells in roster.skipped:
        say(_SKIPPED, lang, place=place, cells=", ".join(filter(None, cells))[:80])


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
