"""serve and backup: a course on the web."""

from pathlib import Path

import click

from examgen.cli.common import PATH, lang_option, language_of, questions_option, say
from examgen.cli.sheets import tell_what_was_read
from examgen.language import Text

_SERVING = Text(
    "Serving {folder} at {url}\nStudents: {n}. Press Ctrl-C to stop; no work is lost by that.",
    "课程 {folder} 的网址：{url}\n共 {n} 名学生。按 Ctrl-C 停止，不会丢失任何作答。",
)
_PRIVATE = Text(
    "Only this computer can reach it. For phones on your network, add --host 0.0.0.0.",
    "目前只有本机能访问。如需让同一网络中的手机访问，请加上 --host 0.0.0.0。",
)
_SET_UP = Text(
    "Open this link to choose the instructor's password. It works once; show it to nobody.\n  {link}",
    "请打开以下链接设置教师密码。链接只能使用一次，请勿让他人看到。\n  {link}",
)
_ADDED = Text("  New on the course: {n}.", "  其中新增 {n} 人。")
_BACKED_UP = Text(
    "Wrote {file}. It holds keys and marks.", "已写入 {file}。其中含有答案和成绩，请妥善保管。"
)


@click.command()
@click.argument("folder", type=PATH, metavar="DIR")
@click.option(
    "--roster", type=PATH, metavar="FILE", help="Add the students who are not on the course yet."
)
@click.option("--id-column", metavar="C", help="The roster's column of ids, by heading or letter.")
@click.option("--name-column", metavar="C", help="The roster's column of names.")
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets the network in.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
@click.option("--url", help="The address that people use, where a proxy stands in front.")
@click.option("--restore", type=PATH, metavar="FILE.zip", help="Make DIR from this backup first.")
@click.option(
    "--reset-password", is_flag=True, help="Print a link that sets an instructor's password."
)
@questions_option
@lang_option
@click.pass_context
def serve(
    context: click.Context,
    folder: Path,
    roster: Path | None,
    id_column: str | None,
    name_column: str | None,
    host: str,
    port: int,
    url: str | None,
    restore: Path | None,
    reset_password: bool,
    question_dirs: tuple[Path, ...],
    lang: str | None,
) -> None:
    """Serve a course on the web. The first run makes DIR."""
    from examgen.classes.roster import read_roster
    from examgen.course import enrolment
    from examgen.course import folder as folders
    from examgen.course.pages.server import Server, checked_url, listening_on
    from examgen.course.papers import require_questions
    from examgen.course.site import Site
    from examgen.questions.bank import open_bank

    address, site = checked_url(url), Site(folder.resolve(), open_bank(question_dirs))
    listed = roster and read_roster(roster, language_of(context), id_column, name_column)
    with listening_on(host, port) as listener:
        if restore:
            folders.restore(restore, folder)
        elif not folders.holds_course(folder):
            folders.make_course(folder)
        with folders.served_once(folder):
            with site.writing() as desk:
                require_questions(desk)
                added = enrolment.compare_roster(desk, listed.students).added if listed else []
                enrolment.add_students(desk, added)
                accounts, students = desk.ledger.accounts(), desk.ledger.students()
            if listed:
                tell_what_was_read(listed, roster, lang)
                say(_ADDED, n=len(added))
            server = Server(site, listener, language_of(context) if lang else None, address)
            say(_SERVING, folder=folder, url=server.public_url, n=len(students))
            if server.is_private:
                say(_PRIVATE)
            if reset_password or not any(account.role == "instructor" for account in accounts):
                say(_SET_UP, link=server.set_up_link())
            server.run()


@click.command()
@click.argument("folder", type=PATH, metavar="DIR")
@click.option("--out", type=PATH, required=True, metavar="FILE.zip", help="A new file.")
@questions_option
@lang_option
def backup(folder: Path, out: Path, question_dirs: tuple[Path, ...], lang: str | None) -> None:
    """Copy a course into one file, even while it is served."""
    from examgen.course import folder as folders
    from examgen.files.writing import require_suffix, write_file
    from examgen.language import ExamgenError

    if require_suffix(out, ".zip").exists():
        raise ExamgenError(
            "{out}: already exists. Choose a new name.",
            "{out}：已存在，请另取一个文件名。",
            out=out,
        )
    write_file(out, folders.backup(folder, [path.resolve() for path in question_dirs]))
    say(_BACKED_UP, file=out)
