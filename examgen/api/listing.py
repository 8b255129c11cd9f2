"""Lists the bank, without loading the questions that it has listed before."""

from collections.abc import Sequence
from contextlib import suppress

import msgspec
from platformdirs import user_cache_path

from examgen.api.options import chosen_language
from examgen.files.writing import write_file
from examgen.language import LANGUAGES, ExamgenError, Text
from examgen.questions.bank import Folders, open_bank


class Listing(msgspec.Struct):
    id: str
    topic: str
    title: str
    levels: list[int]
    minutes: list[int]  # for each level


class _Known(msgspec.Struct):
    stamp: tuple[int, int]  # when its source was last changed, and its size
    titles: dict[str, str]
    minutes: dict[int, int]


def list_questions(*, lang: str | None = None, question_dirs: Folders = ()) -> list[Listing]:
    """Every question, in the order of the course.

    Args:
        lang: The language of the titles; by default, the locale's.
        question_dirs: Folders of your own questions. They are run as code.
    """
    bank, language = open_bank(question_dirs), chosen_language(lang)
    cache = user_cache_path("examgen", appauthor=False) / "titles.json"
    try:
        known = msgspec.json.decode(cache.read_bytes(), type=dict[str, _Known])
    except (OSError, ValueError):
        known = {}
    listed, current = [], {}
    for id in bank.ids:
        topic, source, *_ = bank.entries[id]
        entry, stat = known.get(str(source)), source.stat()
        if entry is None or entry.stamp != (stat.st_mtime_ns, stat.st_size):
            titles = {str(name): bank[id].title[name] for name in LANGUAGES}
            entry = _Known((stat.st_mtime_ns, stat.st_size), titles, bank[id].minutes)
        current[str(source)], levels = entry, sorted(entry.minutes)
        listed.append(
            Listing(id, topic, entry.titles[language], levels, [entry.minutes[n] for n in levels])
        )
    if any(known.get(source) != entry for source, entry in current.items()):
        with suppress(ExamgenError, UnicodeError):  # a cache must never stop a command
            write_file(cache, msgspec.json.encode(current))
    return listed


class PartListing(msgspec.Struct):
    """A name that `parts` or `items` in exam.toml can take."""

    question: str
    name: str
    type: str  # an item's type, or a step's kind of answer
    levels: list[int]  # those that ask it
    text: str


def list_parts(
    names: Sequence[str], *, lang: str | None = None, question_dirs: Folders = ()
) -> list[PartListing]:
    """The steps of each calculation and the items of each pool, in these questions or topics."""
    from examgen.questions.names import names_of
    from examgen.questions.pools import Pool
    from examgen.rendering.document import parse
    from examgen.rendering.plain import plain

    def words(markdown: Text) -> str:
        return " ".join(plain(parse(markdown[language])).split())

    bank, language, listed = open_bank(question_dirs), chosen_language(lang), []
    for question in map(bank.__getitem__, bank.select(names)):
        for item in question.live if isinstance(question, Pool) else ():
            listed.append(
                PartListing(question.id, item.id, str(item.type), question.levels, words(item.text))
            )
        for name, step in question.steps.items():
            if step.kind:
                title = words(names_of(question).step(name).name.text)
                listed.append(
                    PartListing(question.id, name, step.kind.name, sorted(step.levels), title)
                )
    return listed
