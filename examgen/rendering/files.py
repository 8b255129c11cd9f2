"""The files that one sheet becomes: its handout and its key."""

from collections.abc import Collection

from examgen.rendering import pages
from examgen.rendering.paper import Paper
from examgen.sheets.answers_file import answers_document, dump

Files = dict[str, str | bytes]


def _suffix(paper: Paper) -> str:
    return f"-{paper.sheet.folder}" if paper.sheet.owner else ""


def handout_files(paper: Paper, formats: Collection[str]) -> Files:
    files: Files = {"answers.json": dump(answers_document(paper.sheet))}
    if "html" in formats:
        files[f"sheet{_suffix(paper)}.html"] = pages.sheet_page(paper)
    if "pdf" in formats:
        from examgen.rendering.pdf import compile_pdf, sheet_source

        files[f"sheet{_suffix(paper)}.pdf"] = compile_pdf(
            [sheet_source(paper)], paper.sheet.heading
        )
    return files


def key_files(paper: Paper, formats: Collection[str]) -> Files:
    files: Files = {"answers.json": dump(answers_document(paper.sheet, paper.sheet.key_texts()))}
    if "html" in formats:
        files[f"key{_suffix(paper)}.html"] = pages.key_page(paper)
    if "pdf" in formats:
        from examgen.rendering.pdf import compile_pdf, key_source

        files[f"key{_suffix(paper)}.pdf"] = compile_pdf([key_source(paper)], paper.sheet.heading)
    return files
