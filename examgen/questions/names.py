"""What a question's givens and steps are called, and what each is, from its names.toml."""

from functools import lru_cache
from pathlib import Path
from typing import Literal

import msgspec

from examgen.files.reading import decode
from examgen.files.toml import parse_toml
from examgen.questions.items import Words
from examgen.questions.question import Question
from examgen.questions.steps import AuthorError

NAMES = "names.toml"


class Named(msgspec.Struct, forbid_unknown_fields=True, kw_only=True):
    name: Words
    about: Words = msgspec.field(default_factory=Words)  # Markdown with math


class NamedGiven(Named, kw_only=True):
    options: dict[str, Words] = {}  # for each word of a Literal
    story: bool = False  # it only picks the tale that the numbers are told in
    unused_with: str = ""  # another given, which leaves this one nothing to do


class NamedStep(Named, kw_only=True):
    """`about` is the method, which holds no variant's numbers."""

    always_asked: bool = False  # even where only final results are, since a later ask leans on it
    # What the result holds the numbers of, where its kind does not say.
    numbers: Literal["", "samples", "features", "nodes", "classes"] = ""


class Names(msgspec.Struct, forbid_unknown_fields=True):
    givens: dict[str, NamedGiven] = {}
    steps: dict[str, NamedStep] = {}

    def given(self, name: str) -> NamedGiven:
        return self.givens.get(name) or NamedGiven(name=_spelt_out(name))

    def step(self, name: str) -> NamedStep:
        return self.steps.get(name) or NamedStep(name=_spelt_out(name))


def _spelt_out(name: str) -> Words:
    return Words(en=name.replace("_", " "))


@lru_cache(maxsize=256)
def names_of(question: Question) -> Names:
    """Names that a topic's questions share stand once, in the topic's folder."""
    folders = [question.folders[-1].parent, *reversed(question.folders)]
    names = Names()
    for file in (_read(path) for folder in folders if (path := folder / NAMES).is_file()):
        names.givens |= file.givens
        names.steps |= file.steps
    return names


def _read(path: Path) -> Names:
    try:
        return msgspec.convert(parse_toml(decode(path.read_bytes())), Names)
    except (ValueError, msgspec.ValidationError) as error:
        raise AuthorError("{path}: {why}.", "{path}：{why}。", path=path, why=error) from None
