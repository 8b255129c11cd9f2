"""Turns a question's folder into a Question."""

import hashlib
import importlib.util
import sys
from importlib.machinery import ModuleSpec
from pathlib import Path

from examgen.files.reading import decode
from examgen.questions.blame import BlamingAuthor
from examgen.questions.question import Question
from examgen.questions.sources import Source
from examgen.questions.steps import AuthorError


def load_question(id: str, entry: Source) -> Question:
    folder, shared = entry.source.parent, list[Path]()
    if entry.source.suffix == ".toml":
        from examgen.questions.pools import Pool

        question: Question = Pool(entry.source)
    else:
        with BlamingAuthor(folder):
            question, shared = _run(entry.source, cached=not entry.collection)
    question.id, question.topic, question.folders = id, entry.topic, [*entry.rewordings, folder]
    if entry.collection:
        question.collection, question.edition = entry.collection, _edition(folder, shared)
    return question


def _fresh_package(folder: Path) -> str:
    """The name of a package that stands for the folder above a question's, with nothing imported.

    So `from ..common import x` works with no folder on sys.path, and sees the latest edit.
    """
    name = f"examgen_{hashlib.sha256(bytes(folder)).hexdigest()[:12]}"
    for stale in (
        [module for module in sys.modules if module.startswith(name)] if name in sys.modules else ()
    ):
        del sys.modules[stale]
    spec = ModuleSpec(name, None, is_package=True)
    spec.submodule_search_locations = [str(folder.parent)]
    sys.modules[name] = importlib.util.module_from_spec(spec)
    return name


def _run(source: Path, cached: bool) -> tuple[Question, list[Path]]:
    """The question, and the modules beside its folder that it imported."""
    package = _fresh_package(source.parent)
    # Type hints look the module up by name.
    name = f"{package}.{source.parent.name.replace('.', '_')}.question"
    spec = importlib.util.spec_from_file_location(name, source)
    assert spec is not None and spec.loader is not None
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    if cached:
        spec.loader.exec_module(module)
    else:
        # Cached bytecode would litter an author's folder, and can miss a quick edit.
        before, sys.dont_write_bytecode = sys.dont_write_bytecode, True
        importlib.invalidate_caches()
        try:
            exec(compile(source.read_bytes(), source, "exec"), vars(module))
        finally:
            sys.dont_write_bytecode = before
    question = getattr(module, "question", None)
    if not isinstance(question, Question) or question.drawer is None:
        raise AuthorError(
            "{file}:1: must define `question = Question(...)` and a function under @question.draw.",
            "{file}:1：必须定义 `question = Question(...)`，并用 @question.draw 声明抽数函数。",
            file=source,
        )
    if cached:
        return question, []
    imported = [module for name, module in list(sys.modules.items()) if name.startswith(package)]
    files = [Path(file) for module in imported if (file := getattr(module, "__file__", None))]
    return question, [file for file in files if file.parent != source.parent]


def _edition(folder: Path, shared: list[Path]) -> str:
    """Changes with any edit to the question's files, but not with their line endings."""
    files = sorted(path for path in folder.iterdir() if path.suffix in (".py", ".j2", ".toml"))
    for module in sorted(shared):
        files += [module, *sorted(module.parent.glob(f"{module.stem}.*j2"))]
    lines = [line for file in files for line in decode(file.read_bytes()).splitlines()]
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()[:12]
