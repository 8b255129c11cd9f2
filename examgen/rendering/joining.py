"""Joins finished PDFs. Setting a class's papers again as one document takes gigabytes."""

import io
from collections.abc import Iterable

from pypdf import PdfWriter


def joined(pdfs: Iterable[bytes], title: str) -> bytes:
    """One file to print on both sides, in which each of these starts on the front of a leaf."""
    writer, file = PdfWriter(), io.BytesIO()
    for pdf in pdfs:
        writer.append(io.BytesIO(pdf))
        if len(writer.pages) % 2:
            writer.add_blank_page()
    writer.add_metadata({"/Title": title})
    writer.compress_identical_objects()  # papers share some of their fonts and pages
    writer.write(file)
    return file.getvalue()
