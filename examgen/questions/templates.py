"""A question's text: Jinja blocks of Markdown with LaTeX math, a file a language.

Only `work_` blocks see the steps. All others see the givens alone, so they cannot leak a key.
"""

import contextlib
import os
import re
import traceback
from collections.abc import Callable, Iterable, Mapping, MutableMapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import jinja2
from jinja2.bccache import Bucket
from jinja2.runtime import Context

from examgen.language import LANGUAGES, ExamgenError, Lang, Text, suggestion
from examgen.patterns import lazy_pattern
from examgen.questions import notation
from examgen.questions.class_labels import Relabelled
from examgen.questions.evaluation import given_values
from examgen.questions.givens import Given
from examgen.questions.images import image_file, with_images
from examgen.questions.steps import AuthorError
from examgen.questions.topics import built_in_folder, canonical, is_built_in, source_text
from examgen.release import __version__

# Extending an empty template runs a file's macros and imports without printing its blocks.
_PREAMBLE = "{% extends blank %}"
_UNCLOSED = lazy_pattern(
    r"\{%[-+ ]*block +(\w+)(?:(?!endblock).)*?(?:\{%[-+ ]*block |\Z)", re.DOTALL
)


class CompiledTemplates(jinja2.FileSystemBytecodeCache):
    """Compiling costs more than all the rest of a sheet, but a cache must never stop one."""

    def dump_bytecode(self, bucket: Bucket) -> None:
        with contextlib.suppress(OSError):
            super().dump_bytecode(bucket)


@cache
def compiled_templates() -> CompiledTemplates | None:
    with contextlib.suppress(OSError, RuntimeError):
        return CompiledTemplates(pattern=f"examgen-{__version__}-%s.cache")
    return None


class _Environment(jinja2.Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A plain dict, since Jinja's own ChainMap is walked on each import of a macro file."""
        return {**self.globals, **(d or {})}

    def join_path(self, template: str, parent: str) -> str:
        path, original = _places_of(template, parent)
        return original if original and not Path(path).is_file() else path


@cache
def _places_of(template: str, parent: str) -> tuple[str, str]:
    """Beside the file that imports it; and for a rewording, beside the question that it rewords."""
    folder = Path(parent).parent
    original = None if is_built_in(folder) else built_in_folder(canonical(folder.name))
    return os.path.normpath(folder / template), os.path.normpath(
        original / template
    ) if original else ""


def _load(path: str) -> tuple[str, str, Callable[[], bool]] | None:
    if not Path(path).is_file():
        return None
    source, edited = source_text(Path(path)), Path(path).stat().st_mtime_ns
    preamble = _PREAMBLE if Path(path).name.split(".")[-3:-2] in (["en"], ["zh"]) else ""
    is_fixed = is_built_in(Path(path))
    return preamble + source, path, lambda: is_fixed or Path(path).stat().st_mtime_ns == edited


@cache
def _environment() -> jinja2.Environment:
    environment = _Environment(
        loader=jinja2.FunctionLoader(_load),
        bytecode_cache=compiled_templates(),
        undefined=jinja2.StrictUndefined,
        finalize=lambda value: (
            value if isinstance(value, (str, jinja2.Undefined)) else notation.latex(value)
        ),
        cache_size=-1,
    )
    environment.filters.update(notation.FILTERS)
    environment.globals.update(notation.FUNCTIONS, blank=environment.from_string(""), in_gaps=False)
    return environment


def _files(folders: Sequence[Path], lang: Lang) -> list[Path]:
    """The templates in this language or, for a question written in one only, in the other."""
    for name in (lang, *LANGUAGES):
        if (folders[-1] / f"{name}.md.j2").is_file():
            return [file for folder in folders if (file := folder / f"{name}.md.j2").is_file()]
    raise AuthorError(
        "{folder}: has no en.md.j2 or zh.md.j2. Add one with the question's text.",
        "{folder}：缺少 en.md.j2 或 zh.md.j2，请添加题目文字。",
        folder=folders[-1],
    )


def _beside(module: Path, lang: Lang) -> Path | None:
    files = (module.with_suffix(f".{name}.md.j2") for name in (lang, *LANGUAGES))
    return next((file for file in files if file.is_file()), None)


def _find(folders: Sequence[Path], modules: Sequence[Path], lang: Lang) -> tuple[Path, list[Path]]:
    """The question's own file, and all that hold its blocks."""
    own = _files(folders, lang)
    return own[-1], [*own, *filter(None, (_beside(module, lang) for module in modules))]


_found_once = cache(_find)


class TemplateWording:
    """A block comes from the first file that has it: a rewording, the question, its shared steps."""

    def __init__(
        self, folders: Sequence[Path], modules: Iterable[Path], given: Given, lang: Lang
    ) -> None:
        find = _found_once if is_built_in(folders[0]) else _find
        self.folders, (self.own_file, self.files) = folders, find((*folders,), (*modules,), lang)
        self._contexts: list[Context] = []
        self._texts: dict[str, str] = {}
        values = given_values(given)
        # Only a user's own labels are ever converted. The statement opens by saying how.
        self._opening = "".join(
            notation.verbatim(value.relabelling.told[lang]) + "\n\n"
            for value in values.values()
            if isinstance(value, Relabelled)
        )
        for file in self.files:
            try:
                template = _environment().get_template(str(file))
                context = template.new_context(values)
                list(template.root_render_func(context))
            except Exception as error:
                raise _explained(error, file, "", values) from error
            self._contexts.append(context)

    def has(self, block: str) -> bool:
        return any(block in context.blocks for context in self._contexts)

    def text(self, block: str, steps: Mapping[str, Any] | None = None) -> str:
        if block not in self._texts:
            text = self._opening * (block == "statement") + self._render(block, steps)
            try:
                self._texts[block] = with_images(text, self._image)
            except ExamgenError as error:
                raise error.within(self.place(block, "![")) from None
        return self._texts[block]

    def _image(self, name: str) -> bytes:
        return image_file(name, self.folders)

    def place(self, block: str, near: str = "") -> str:
        """The file of a block, and its line that has most in common with the text `near`."""
        from difflib import SequenceMatcher

        for file in self.files:
            source = source_text(file)
            if found := re.search(rf"\{{%[-+ ]*block +{block}\b.*?endblock", source, re.DOTALL):
                lines = found[0].split("\n")
                shared = [
                    SequenceMatcher(None, line, near).find_longest_match().size for line in lines
                ]
                first = source.count("\n", 0, found.start()) + 1
                return f"{file}:{first + shared.index(max(shared))}"
        return str(self.own_file)

    def _render(self, block: str, steps: Mapping[str, Any] | None) -> str:
        for file, context in zip(self.files, self._contexts, strict=True):
            if block in context.blocks:
                try:
                    own = context.derived(dict(steps)) if steps else context
                    return "".join(context.blocks[block][0](own)).strip()
                except Exception as error:
                    raise _explained(
                        error, file, block, [*context.get_all(), *(steps or ())]
                    ) from error
        raise AuthorError(
            "{file}: has no block `{block}`. Add {{% block {block} %}} … {{% endblock %}}.",
            "{file}：缺少 `{block}` 块，请添加 {{% block {block} %}} … {{% endblock %}}。",
            file=self.own_file,
            block=block,
        )


def _explained(error: Exception, file: Path, block: str, known: Iterable[str]) -> AuthorError:
    place, why, cure = _place(error, file), str(error), Text()
    if isinstance(error, jinja2.TemplateSyntaxError):
        file = Path(error.filename or file)
        line, why, cure = error.lineno, error.message or "", _syntax_cure(error.message or "")
        # Jinja notices only at the end of the file.
        if "'endblock'" in why and (unclosed := _UNCLOSED.search(source := source_text(file))):
            return AuthorError(
                "{file}:{line}: the block `{name}` is never closed. End it with {{% endblock %}}.",
                "{file}:{line}：`{name}` 块没有结束，请在其末尾加上 {{% endblock %}}。",
                file=file,
                line=source.count("\n", 0, unclosed.start()) + 1,
                name=unclosed[1],
            )
        place = f"{file}:{line}"
    elif isinstance(error, jinja2.UndefinedError):
        cure = _name_cure(why, block, known)
    return AuthorError(
        "{place}: {why}.{cure}",
        "{place}：{why}。{cure}",
        place=place,
        why=why.rstrip("."),
        cure=cure,
    )


def _syntax_cure(why: str) -> Text:
    if tag := re.search(r"needs to be closed is '(\w+)'", why):
        return Text(
            " Close each {{% {tag} %}} with {{% end{tag} %}}.",
            "每个 {{% {tag} %}} 都要以 {{% end{tag} %}} 结束。",
        ).format(tag=tag[1])
    if name := re.match(r"No filter named '(\w+)'", why):
        return suggestion(name[1], _environment().filters)
    return Text(
        " Mend the Jinja there; write `{ {{ x }} }` with spaces inside LaTeX braces.",
        "请修正此处的 Jinja 语法；LaTeX 花括号内请写成 `{ {{ x }} }`。",
    )


def _name_cure(why: str, block: str, known: Iterable[str]) -> Text:
    from difflib import get_close_matches

    name = found[1] if (found := re.match(r"'(\w+)' is undefined", why)) else ""
    near = suggestion(name, get_close_matches(name, {*known, *notation.FUNCTIONS}, cutoff=0.75))
    if block.startswith("work_"):
        return near + Text(
            " Use a given, a step or a helper by its name.", "请使用已知量、步骤或模板函数的名称。"
        )
    return near + Text(
        " Only givens can be used here: steps are answers, and belong in work_ blocks.",
        "此处只能使用已知量；步骤的值属于答案，只能写在 work_ 块中。",
    )


def _place(error: Exception, file: Path) -> str:
    for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
        if template := frame.f_globals.get("__jinja_template__"):
            return f"{template.filename}:{template.get_corresponding_lineno(line)}"
    return str(file)
