"""Finds questions by looking in folders, and loads each only when it is used.

A folder of questions is code. It is opened only because a user named it, never for a file's sake.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from examgen.language import ExamgenError, Text, listed, suggestion
from examgen.questions.sources import Source
from examgen.questions.topics import (
    BUILT_IN,
    FURTHER_TOPICS,
    OWN_TOPIC,
    TOPICS,
    canonical,
    topic_title,
)

if TYPE_CHECKING:
    from examgen.questions.question import Question

Folders: TypeAlias = str | Path | Sequence[str | Path]

_SOURCES = ("question.py", "items.toml")
_OWN = Text(
    " For a question of your own, name its folder with --questions.",
    "若是自编题，请用 --questions 指定其所在目录。",
)


class Bank:
    def __init__(self, folders: Sequence[Path] = ()) -> None:
        self.folders = folders
        self.entries = {
            canonical(source.parent.name): Source(topic, source)
            for topic in TOPICS
            for name in _SOURCES
            for source in sorted((BUILT_IN / topic).glob(f"*/{name}"))
        }
        for folder in folders:
            self._add_collection(folder)
        self._loaded: dict[str, Question] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return open_bank, (self.folders,)  # a worker process finds the questions for itself

    def _add_collection(self, collection: Path) -> None:
        if not collection.is_dir():
            raise ExamgenError(
                "{folder}: there is no such folder of questions. Check the name after --questions.",
                "{folder}：找不到该题目目录，请检查 --questions 后的名称。",
                folder=collection,
            )
        places = [collection, *sorted(collection.glob("*/")), *sorted(collection.glob("*/*/"))]
        for place in places:
            path = place.relative_to(collection).parts
            if any(name.startswith(".") for name in path):
                continue
            if source := next(
                (place / name for name in _SOURCES if (place / name).is_file()), None
            ):
                topic = canonical(path[0]) if len(path) == 2 else OWN_TOPIC
                self._add_question(Source(topic, source, collection.name))
            elif any((place / f"{lang}.md.j2").is_file() for lang in ("en", "zh")):
                self._add_rewording(place)

    def _add_question(self, entry: Source) -> None:
        id = canonical(entry.source.parent.name)
        if id in self.entries or id in (*TOPICS, OWN_TOPIC, entry.topic):
            raise ExamgenError(
                "{file}:1: the id “{id}” clashes with {other}. Rename this folder; to reword a "
                "question, keep only the templates in it.",
                "{file}:1：id“{id}”与 {other} 重名。请给该目录改名；若只想修改措辞，目录中只保留模板即可。",
                file=entry.source,
                id=id,
                other=self.entries[id].source
                if id in self.entries
                else Text("a topic", "某个主题"),
            )
        self.entries[id] = entry

    def _add_rewording(self, place: Path) -> None:
        id = canonical(place.name)
        if id not in self.entries:
            raise ExamgenError(
                "{place}: has templates but no question.py, and there is no “{id}” to reword.{near}",
                "{place}：只有模板而没有 question.py，题库中也没有可供改写的“{id}”。{near}",
                place=place,
                id=id,
                near=suggestion(id, self.entries),
            )
        entry = self.entries[id]
        self.entries[id] = entry._replace(rewordings=(place, *entry.rewordings))

    @property
    def ids(self) -> list[str]:
        return [id for topic in self.topics for id in self.ids_in(topic)]

    @property
    def topics(self) -> list[str]:
        return list(dict.fromkeys(entry.topic for entry in self.entries.values()))

    @property
    def course_topics(self) -> list[str]:
        """Those that a paper draws on unless it names others."""
        return [topic for topic in self.topics if topic not in FURTHER_TOPICS]

    def is_beyond_notes(self, id: str) -> bool:
        return id in _beyond_notes() or self.entries[id].topic in FURTHER_TOPICS

    def topic(self, name: str) -> str:
        """By its id, or its title in either language."""
        for topic in self.topics:
            title = topic_title(topic)
            if canonical(name) in (topic, canonical(title.en), canonical(title.zh)):
                return topic
        raise ExamgenError(
            "there is no topic “{topic}”. The topics are {known}.",
            "没有“{topic}”这个主题，可选的主题有 {known}。",
            topic=name,
            known=listed(self.topics),
        )

    def ids_in(self, topic: str) -> list[str]:
        return [id for id, entry in self.entries.items() if entry.topic == topic]

    def is_pool(self, id: str) -> bool:
        return self.entries[id].source.suffix == ".toml"

    def is_automatic(self, id: str) -> bool:
        """Whether a sheet can ask it with no part for a person to mark."""
        return not (self.is_pool(id) and self[id].by_hand)

    def select(self, names: Sequence[str]) -> list[str]:
        """The ids that these questions and topics stand for; with no names, all."""
        ids = [id for name in names for id in self.ids_in(canonical(name)) or [self.find(name)]]
        return list(dict.fromkeys(ids)) or self.ids

    def find(self, name: str) -> str:
        if (id := canonical(name)) not in self.entries:
            raise ExamgenError(
                "There is no question “{name}”.{near} `examgen list` shows them all.{own}",
                "题库中没有“{name}”。{near}可用 `examgen list` 查看全部题目。{own}",
                name=name,
                near=suggestion(id, [*self.entries, *self.topics]),
                own=Text() if self.folders else _OWN,
            )
        return id

    def __iter__(self) -> Iterator["Question"]:
        return map(self.__getitem__, self.ids)

    def __getitem__(self, name: str) -> "Question":
        id = self.find(name)
        if id not in self._loaded:
            from examgen.questions.loading import load_question

            self._loaded[id] = load_question(id, self.entries[id])
        return self._loaded[id]


@cache
def _beyond_notes() -> frozenset[str]:
    """Listed apart, so that planning need not load every question to find out."""
    return frozenset((BUILT_IN / "beyond-notes.txt").read_text(encoding="utf-8").split())


_built_in_bank = cache(Bank)


def open_bank(folders: Folders = ()) -> Bank:
    """The built-in questions, and those in these folders as they are now."""
    named = [folders] if isinstance(folders, str | Path) else folders
    paths = list(dict.fromkeys(Path(folder).resolve() for folder in named))
    return Bank(paths) if paths else _built_in_bank()
