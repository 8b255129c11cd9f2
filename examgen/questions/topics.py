"""The course's topics, and where the built-in questions are."""

import os
import unicodedata
from functools import cache
from pathlib import Path

from examgen.files.reading import decode, read_bytes
from examgen.language import Text

BUILT_IN = Path(__file__).parents[2] / "question_templates"
_BUILT_IN_PREFIX = f"{BUILT_IN}{os.sep}"
OWN_TOPIC = "own"  # of a question that is not in a topic's folder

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
    "trees": Text("Trees and ensembles", "决策树与集成学习"),
    "sequences": Text("Sequences", "序列模型"),
}
FURTHER_TOPICS = ("trees", "sequences")  # beyond the course's notes


def topic_title(topic: str) -> Text:
    return TOPICS.get(topic) or (
        Text("Own questions", "自编题") if topic == OWN_TOPIC else Text(topic)
    )


def canonical(name: str) -> str:
    return unicodedata.normalize("NFKC", name).strip().lower().replace("_", "-")


def source_text(path: Path) -> str:
    """Of a question's file. An author's may be in any usual encoding."""
    return path.read_text("utf-8") if is_built_in(path) else decode(read_bytes(path))


def is_built_in(path: Path) -> bool:
    return str(path).startswith(_BUILT_IN_PREFIX)


@cache
def built_in_folder(id: str) -> Path | None:
    return (
        next(BUILT_IN.glob(f"*/{id.replace('-', '_')}/"), None)
        if id.replace("-", "").isalnum()
        else None
    )
