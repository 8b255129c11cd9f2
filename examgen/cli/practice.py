"""practice: serves the browser pages."""

import time
from pathlib import Path

import click

from examgen.cli.common import PATH, data_option, lang_option, language_of, questions_option, say
from examgen.language import Text

_BUSY = Text("Port {port} is busy, so another is used.", "端口 {port} 已被占用，改用其他端口。")
_EXPORTED = Text("Your history is copied to {file}", "练习记录已导出到 {file}")
_SERVING = Text(
    "Practise at {url}\nYour history is in {file}. Press Ctrl-C to stop.",
    "请在浏览器中打开 {url}\n练习记录保存在 {file}。按 Ctrl-C 退出。",
)


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), help="[default: 8765, or any free one]")
@click.option("--no-browser", is_flag=True, help="Do not open the browser.")
@data_option
@click.option(
    "--export", type=PATH, metavar="FILE.json", help="Write the history as JSON, and exit."
)
@questions_option
@lang_option
@click.pass_context
def practice(
    context: click.Context,
    port: int | None,
    no_browser: bool,
    data: Path | None,
    export: Path | None,
    question_dirs: tuple[Path, ...],
    lang: str | None,
) -> None:
    """Practise in the browser."""
    import threading
    import webbrowser

    from examgen.files.writing import require_suffix, write_file
    from examgen.practice.app import create_app
    from examgen.practice.history import history_file, open_history
    from examgen.practice.mock_exams import mark_expired
    from examgen.practice.server import listen, watch_exams
    from examgen.questions.bank import open_bank

    file, bank = history_file(data), open_bank(question_dirs)
    if export:
        with open_history(file, bank, time.time()) as history:
            mark_expired(history)
            exported = history.export()
        write_file(require_suffix(export, ".json"), exported)
        say(_EXPORTED, file=export)
        return
    app = create_app(file, bank, language_of(context) if lang else None)
    watch_exams(app)
    server, used = listen(app, port)
    if port and used != port:
        say(_BUSY, err=True, port=port)
    url = f"http://127.0.0.1:{used}/"
    say(_SERVING, url=url, file=file)
    if not no_browser:
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
    server.run()
