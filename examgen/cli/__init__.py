"""The `examgen` command. Each subcommand imports its job only when it runs."""

import gc
import io
import signal
import sys
from typing import Any

import click

from examgen.cli import authoring, bank, gradebook, grading, practice, serving, sheets
from examgen.cli.common import language_of
from examgen.language import ExamgenError, Text, printable
from examgen.release import __version__

_SYSTEM_REFUSED = Text(
    "{why}. Check the free space, memory and permissions, and run the command again.",
    "{why}。请检查磁盘空间、内存和访问权限后重试。",
)


class _Commands(click.Group):
    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except ExamgenError as error:
            message, lang = error.text, error.lang
        except BrokenPipeError:
            raise  # click ends quietly
        except (OSError, MemoryError) as error:
            message, lang = _SYSTEM_REFUSED.format(why=str(error) or "out of memory"), None
        click.echo(
            printable((Text("Error: ", "错误：") + message)[language_of(context, lang)]), err=True
        )
        raise click.exceptions.Exit(1)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__)
def commands() -> None:
    """Randomized Pattern Recognition exam problems, in English and Chinese.

    Start with `examgen generate`, then `examgen grade answers.json`.
    """


for command in (
    *sheets.COMMANDS,
    grading.grade,
    gradebook.gradebook,
    practice.practice,
    serving.serve,
    serving.backup,
    *bank.COMMANDS,
    *authoring.COMMANDS,
):
    commands.add_command(command)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a GBK console has no ᵀ or ∅
    # Start-up makes many objects and no garbage; collecting it costs a tenth of a short run.
    gc.set_threshold(100_000)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # clean up as after Ctrl-C
    try:
        commands(prog_name="examgen")
    finally:
        gc.freeze()  # or all of it is searched once more on the way out
