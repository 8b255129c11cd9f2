"""The commands about questions themselves: list, solve and check."""

from pathlib import Path

import click

from examgen.cli.common import PATH, json_option, lang_option, language_of, level_option, print_json
from examgen.language import Text


@click.command("list")
@json_option
@lang_option
@click.pass_context
def list_bank(context: click.Context, as_json: bool, lang: str | None) -> None:
    """Show the question bank."""
    from examgen.api.listing import list_questions
    from examgen.language import aligned

    questions = list_questions(lang=lang)
    if as_json:
        print_json(questions)
        return
    heads = Text("Topic Id Levels Minutes Title", "主题 题目 难度 分钟 名称")[language_of(context)]
    rows = [
        [
            q.topic,
            q.id,
            *(",".join(map(str, numbers)) for numbers in (q.levels, q.minutes)),
            q.title,
        ]
        for q in questions
    ]
    click.echo("\n".join(aligned([heads.split(), *rows])))


@click.command()
@click.argument("question")
@click.argument("given", type=PATH, required=False, metavar="[given.json]")
@click.option("--example", is_flag=True, help="Print a given.json to start from.")
@level_option
@json_option
@lang_option
def solve(
    question: str,
    given: Path | None,
    example: bool,
    level: int | None,
    as_json: bool,
    lang: str | None,
) -> None:
    """Work a question on your own numbers."""
    import json

    from examgen.api import solving
    from examgen.rendering.results import solution_of, solution_text

    if example == bool(given):
        raise click.UsageError("Give either a given.json or --example.")
    if given is None:
        members = solving.example(question, level=level or 2).items()
        click.echo("{\n" + ",\n".join(f'  "{k}": {json.dumps(v)}' for k, v in members) + "\n}")
    elif as_json:
        print_json(solution_of(solving.own_problem(question, given, lang)))
    else:
        click.echo(solution_text(solving.own_problem(question, given, lang)))


@click.command()
@click.argument("names", nargs=-1, metavar="[QUESTION or TOPIC]...")
@click.option(
    "--seeds",
    type=click.IntRange(min=1),
    default=100,
    show_default=True,
    help="Variants of each level.",
)
@click.option("--seed", "first_seed", type=int, default=0, help="The first seed.")
@click.option("--students", is_flag=True, help="Also print what simulated students score.")
@click.pass_context
def check(
    context: click.Context, names: tuple[str, ...], seeds: int, first_seed: int, students: bool
) -> None:
    """Sweep questions for faults."""
    from examgen.api.checking import check_each
    from examgen.parallel import cores

    failed = False
    for checked in check_each(
        names, seeds=seeds, first_seed=first_seed, students=students, workers=cores()
    ):
        figures = "".join(f"  {name} {share:.1%}" for name, share in checked.shares.items())
        click.echo(f"{'FAIL' if checked.faults else 'ok  '} {checked.question}{figures}")
        for fault in checked.faults:
            click.echo(fault)
        failed |= bool(checked.faults)
    context.exit(int(failed))


COMMANDS = (list_bank, solve, check)
