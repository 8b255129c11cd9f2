"""Starts a question of one's own."""

import re
from pathlib import Path

from examgen.api.options import chosen_language
from examgen.files.writing import staged, write_files
from examgen.language import ExamgenError
from examgen.questions.bank import open_bank
from examgen.questions.topics import OWN_TOPIC, canonical

_STARTERS = Path(__file__).parents[1] / "questions" / "starters"


def new(
    id: str,
    question_dir: str | Path,
    *,
    lang: str | None = None,
    choice: bool = False,
    reword: bool = False,
) -> Path:
    """Write a small, complete question to edit, and return its folder.

    Args:
        id: Lower-case words joined by hyphens.
        question_dir: The folder of your own questions.
        lang: The language of its text; by default, the locale's.
        choice: Start a pool of choice items, in place of a calculation.
        reword: Copy the text of the built-in question `id`, to change its wording.
    """
    id, template = canonical(id), f"{chosen_language(lang)}.md.j2"
    bank = open_bank(question_dir if Path(question_dir).is_dir() else ())
    if not re.fullmatch(r"[a-z][a-z0-9]*(-[a-z0-9]+)*", id) or len(id) > 60:
        raise ExamgenError(
            "An id is lower-case words joined by hyphens, such as naive-bayes.",
            "id 应由小写字母、数字和连字符组成，如 naive-bayes。",
        )
    if reword:
        if bank.is_pool(bank.find(id)):
            raise ExamgenError(
                "{id} is a pool of items, with no template to reword. Start your own with --choice.",
                "{id} 是概念题，没有可改写的模板。请用 --choice 另建。",
                id=id,
            )
        sources = [bank.entries[id].source.with_name(template)]
    elif id in (*bank.entries, *bank.topics, OWN_TOPIC):
        raise ExamgenError(
            "The id “{id}” is taken. Choose another, or add --reword to change a question's text.",
            "id“{id}”已被占用。请换一个；若要修改该题的措辞，请加上 --reword。",
            id=id,
        )
    elif choice:
        sources = [_STARTERS / "choice" / "items.toml"]
    else:
        sources = [_STARTERS / "calculation" / name for name in ("question.py.txt", template)]
    folder = Path(question_dir) / id.replace("-", "_")
    files: dict[str, str | bytes] = {s.name.removesuffix(".txt"): s.read_bytes() for s in sources}
    if taken := [name for name in files if (folder / name).exists()]:
        raise ExamgenError(
            "{file}: already exists.", "{file}：该文件已存在。", file=folder / taken[0]
        )
    with staged(folder) as stage:
        write_files(stage, files)
    return folder
