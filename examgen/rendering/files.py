"""The files that one sheet becomes: its handout and its key."""

from collections.abc import Collection

from examgen.rendering import pages
from examgen.rendering.paper import Paper
from examgen.sheets.answers_file import answers_document, dump

Files = dict[str, str | bytes]


def handout_files(paper: Paper, formats: Collection[str], suffix: str = "") -> Files:
    files: Files = {"answers.json": dump(answers_document(paper.sheet))}
    if "html" in formats:
        files[f"sheet{suffix}.html"] = pages.sheet_page(paper)
    if "pdf" in formats:
        from examgen.rendering.pdf import compile_pdf, sheet_source

        files[f"sheet{suffix}.pdf"] = compile_pdf([sheet_source(paper)], paper.sheet.heading)
    return files


def key_files(paper: Paper, formats: Collection[str], suffix: str = "") -> Files:
    files: Files = {"answers.json": dump(answers_document(paper.sheet, paper.sheet.key_texts()))}
    if "html" in formats:
        files[f"key{suffix}.html"] = pages.key_page(paper)
    if "pdf" in formats:
        from examgen.rendering.pdf import compile_pdf, key_source

        files[f"key{suffix}.pdf"] = compile_pdf([key_source(paper)], paper.sheet.heading)
    return files
