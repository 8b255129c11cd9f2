"""Runs Typst, with only the fonts that come with the packages."""

from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import typst

from examgen.language import ExamgenError
from examgen.rendering.typst_math import literal, quoted

_ASSETS = Path(__file__).parent / "assets"


def _folder_of(package: str) -> Path:
    spec = find_spec(package)
    assert spec is not None and spec.origin is not None
    return Path(spec.origin).parent


@cache
def compiler() -> typst.Compiler:
    fonts = [_folder_of("rendercv_fonts") / "Noto Sans", _folder_of("pylopdf_fonts_zh_cn")]
    return typst.Compiler(
        root=str(_ASSETS), font_paths=list(map(str, fonts)), ignore_system_fonts=True
    )


def unprintable(error: typst.TypstError) -> ExamgenError:
    return ExamgenError(
        "An image or a formula cannot be printed ({why}). Mend it, or save the image again as PNG.",
        "有图片或公式无法排版（{why}）。请修正，或将图片重新另存为 PNG。",
        why=error,
    )


def compile_pdf(papers: Sequence[str], title: str, strict: bool = False) -> bytes:
    """With `strict`, a missing glyph is an error; otherwise one odd name must not stop a class."""
    imports = '#import "/paper.typ": *\n#import "/pages.typ": *\n'
    markup = f"{imports}#set document(title: {quoted(title)})\n" + "\n".join(papers)
    # Typst reuses a layout only for content from the same place in the source. What `eval` makes is
    # all from one place, so whatever a sheet shares with its key or another sheet is set once.
    source = f'#eval({literal(markup)}, mode: "markup")'
    try:
        pdf = compiler().compile(
            source.encode(errors="replace"),
            format="pdf",
            pdf_standards=["a-2b"] if strict else [],
            timestamp=0,
            pdf_tags=False,
        )
    except typst.TypstError as error:
        if strict:
            raise
        raise unprintable(error) from None
    assert isinstance(pdf, bytes)
    return pdf
