"""Finds questions by looking in folders, and loads each only when it is used."""

import importlib.util
import sys
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from examgen.language import ExamgenError, Text, suggestion
from examgen.questions.question import Question
from examgen.questions.steps import AuthorError

BUILT_IN = Path(__file__).parents[2] / "question_templates"

# In the order the course teaches them.
TOPICS = {
    "basics": Text("Basics", "基本概念"),
    "bayes": Text("Bayesian decision", "贝叶斯决策"),
    "density": Text("Density estimation", "概率密度估计"),
    "linear": Text("Linear classifiers", "线性分类器"),
    "nonlinear": Text("Nonlinear classifiers", "非线性分类器"),
    "neighbours": Text("Nearest neighbours", "近邻法"),
    "features": Text("Feature selection and extraction", "特征选择与提取"),
    "clustering": Text("Clustering", "聚类"),
    "evaluation": Text("Evaluation", "性能评价"),
}


def topic_title(topic: str) -> Text:
    return TOPICS.get(topic) or Text(topic)


class _Entry(NamedTuple):
    topic: str
    source: Path


class Bank:
    def __init__(self) -> None:
        self._entries = {
            source.parent.name.replace("_", "-"): _Entry(topic, source)
            for topic in TOPICS
            for source in _sources(BUILT_IN / topic)
        }
        self._loaded: dict[str, Question] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return open_bank, ()  # a worker process finds the questions for itself

    @property
    def ids(self) -> list[str]:
        return list(self._entries)

    @property
    def topics(self) -> list[str]:
        return list(dict.fromkeys(entry.topic for entry in self._entries.values()))

    def ids_in(self, topic: str) -> list[str]:
        return [id for id, entry in self._entries.items() if entry.topic == topic]

    def is_pool(self, id: str) -> bool:
        return self._entries[id].source.suffix == ".toml"

    def select(self, names: Sequence[str]) -> list[str]:
        """The ids that these questions and topics stand for; with no names, all."""
        ids = [id for name in names for id in self.ids_in(canonical(name)) or [self[name].id]]
        return list(dict.fromkeys(ids)) or self.ids

    def __iter__(self) -> Iterator[Question]:
        return map(self.__getitem__, self._entries)

    def __getitem__(self, name: str) -> Question:
        id = canonical(name)
        if id not in self._loaded:
            if id not in self._entries:
                raise ExamgenError(
                    "There is no question “{name}”.{near} `examgen list` shows them all.",
                    "题库中没有“{name}”。{near}可用 `examgen list` 查看全部题目。",
                    name=name,
                    near=suggestion(id, [*self._entries, *self.topics]),
                )
            topic, source = self._entries[id]
            question = self._loaded[id] = _load(source)
            question.id, question.topic, question.folders = id, topic, [source.parent]
        return self._loaded[id]


def canonical(name: str) -> str:
    return name.strip().lower().replace("_", "-")


def _sources(folder: Path) -> list[Path]:
    return [*sorted(folder.glob("*/question.py")), *sorted(folder.glob("*/items.toml"))]


def _load(source: Path) -> Question:
    if source.suffix == ".toml":
        from examgen.questions.pools import Pool

        return Pool(source)
    # By path, so that no folder need be on sys.path. Type hints look the module up by name.
    spec = importlib.util.spec_from_file_location(f"examgen_question:{source}", source)
    assert spec is not None and spec.loader is not None
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    question = getattr(module, "question", None)
    if not isinstance(question, Question) or question.drawer is None:
        raise AuthorError(
            "{file}: must define `question = Question(...)` and a function under @question.draw.",
            "{file}：必须定义 `question = Question(...)`，并用 @question.draw 声明抽数函数。",
            file=source,
        )
    return question


@cache
def open_bank() -> Bank:
    return Bank()
