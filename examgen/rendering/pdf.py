"""A sheet's handouts and key as PDF."""

from collections.abc import Sequence

from examgen.rendering import typst_worksheet
from examgen.rendering.formal_paper import formal_handouts
from examgen.rendering.key_pages import key_pages
from examgen.rendering.paper import Paper
from examgen.rendering.typst_compiler import compile_pdf
from examgen.rendering.typst_pages import pages_source


def handout_sources(paper: Paper) -> dict[str, str]:
    if not paper.is_formal:
        return {"sheet": typst_worksheet.sheet_source(paper)}
    return {name: pages_source(pages) for name, pages in formal_handouts(paper).items()}


def key_source(paper: Paper) -> str:
    return pages_source(key_pages(paper)) if paper.has_scheme else typst_worksheet.key_source(paper)


def handouts(paper: Paper) -> dict[str, bytes]:
    sources = handout_sources(paper)
    return {name: compile_pdf([source], paper.sheet.heading) for name, source in sources.items()}


def joined_handouts(papers: Sequence[Paper]) -> bytes:
    """One file to print on both sides."""
    from examgen.rendering.joining import joined  # pypdf is slow to import

    pdfs = [pdf for paper in papers for pdf in handouts(paper).values()]
    return pdfs[0] if len(pdfs) == 1 else joined(pdfs, papers[0].sheet.heading)


def key(paper: Paper) -> bytes:
    return compile_pdf([key_source(paper)], paper.sheet.heading)
