"""The files that one sheet becomes: its handouts and its key, in each format."""

from collections.abc import Collection, Mapping
from importlib import import_module
from typing import Protocol, cast

from examgen.rendering.formats import WRITERS
from examgen.rendering.paper import Paper
from examgen.sheets.answers_file import answers_document, dump
from examgen.sheets.sheet import Sheet

Files = dict[str, str | bytes]


class Writer(Protocol):
    def handouts(self, paper: Paper) -> Mapping[str, str | bytes]:
        """By name: the sheet, and any answer booklet."""

    def key(self, paper: Paper) -> str | bytes: ...


def _writer(format: str) -> Writer:
    return cast(Writer, import_module(WRITERS[format]))


def file_of(name: str, sheet: Sheet, format: str) -> str:
    return f"{name}-{sheet.folder}.{format}" if sheet.owner else f"{name}.{format}"


def handout_files(paper: Paper, formats: Collection[str]) -> Files:
    files: Files = {"answers.json": dump(answers_document(paper.sheet))}
    for format in formats:
        for name, content in _writer(format).handouts(paper).items():
            files[file_of(name, paper.sheet, format)] = content
    return files


def key_files(paper: Paper, formats: Collection[str]) -> Files:
    files: Files = {"answers.json": dump(answers_document(paper.sheet, paper.sheet.key_texts()))}
    return files | {file_of("key", paper.sheet, f): _writer(f).key(paper) for f in formats}
