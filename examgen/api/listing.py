"""Lists the bank."""

import msgspec

from examgen.api.options import chosen_language
from examgen.questions.bank import Folders, open_bank


class Listing(msgspec.Struct):
    id: str
    topic: str
    title: str
    levels: list[int]
    minutes: list[int]  # for each level


def list_questions(*, lang: str | None = None, question_dirs: Folders = ()) -> list[Listing]:
    language = chosen_language(lang)
    return [
        Listing(
            q.id, q.topic, q.title[language], q.levels, [q.minutes[level] for level in q.levels]
        )
        for q in open_bank(question_dirs)
    ]
