"""Puts the images that a text names into the text itself, so that every writer has them."""

import base64
import io
import os
import re
import warnings
from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path
from urllib.parse import unquote

from examgen.files.reading import read_bytes, too_large
from examgen.language import ExamgenError, speaking
from examgen.patterns import lazy_pattern

IMAGE = lazy_pattern(
    r"(?<!\\)!\[([^\]\n]*)\]\(\s*+<?((?:[^()\s]|[^\S\n]++|\([^()\n]*\))+?)>?(?:\s++\"[^\"\n]*\")?\s*+\)"
    r"(?:\{\s*width\s*=\s*(\d{1,4}(?:\.\d+)?)\s*(mm|cm|pt|%)\s*\})?"
)
MOST_IMAGE_BYTES = 20_000_000
MOST_MEGAPIXELS = 64
MOST_JPEG_MEGAPIXELS = 178  # it is shrunk as it is read, unless it is progressive
_MOST_PIXELS = 1800  # along the longer side: 300 dpi across a page
_WIDEST, _TALLEST, _VECTOR_WIDTH = 420, 260, 260  # in points
_POINTS = {"mm": 72 / 25.4, "cm": 72 / 2.54, "pt": 1.0, "%": _WIDEST / 100}
_ORIENTATION = 0x0112


def image_file(name: str, folders: Sequence[Path]) -> bytes:
    """The image, from the first folder that has it."""
    names = dict.fromkeys([name, unquote(name), name.replace("\\", "/")])
    for path in (folder / written for folder in folders for written in names):
        # Path.is_file raises for a name that is too long.
        if os.path.isfile(path):  # noqa: PTH113
            data = read_bytes(path, MOST_IMAGE_BYTES)
            with speaking(path):
                return prepared_image(data)
    raise ExamgenError(
        "there is no image “{name}”. Put the file beside the text that names it.",
        "找不到图片“{name}”。请把图片文件放在引用它的文件旁边。",
        name=name[:200],
    )


def with_images(text: str, find: Callable[[str], bytes]) -> str:
    def embedded(image: re.Match[str]) -> str:
        uri, natural = _uri_and_width(find(image[2]))
        width = float(image[3]) * _POINTS[image[4]] if image[3] else natural
        return f"![{image[1]}]({uri}){{width={max(10, min(round(width), _WIDEST))}pt}}"

    return IMAGE.sub(embedded, text) if "![" in text else text


def _is_svg(data: bytes) -> bool:
    from xml.etree.ElementTree import ParseError, fromstring

    try:
        return b"<svg" in data[:2000] and fromstring(data).tag == "{http://www.w3.org/2000/svg}svg"
    except (ParseError, LookupError, ValueError):  # the last two, for its stated encoding
        return False


@lru_cache(maxsize=32)
def prepared_image(data: bytes) -> bytes:
    """Upright, and no larger than a page needs."""
    from PIL import Image

    if len(data) > MOST_IMAGE_BYTES:
        raise too_large(MOST_IMAGE_BYTES)
    if _is_svg(data):
        return data
    try:
        with warnings.catch_warnings(action="ignore"):  # of its size, and of odd metadata
            return _fitted(data)
    except ExamgenError:
        raise
    except Image.DecompressionBombError:
        raise _too_many_pixels() from None
    except Exception:  # Pillow raises all sorts on a damaged file
        raise ExamgenError(
            "this is not a PNG, JPEG or SVG image, or it is damaged.",
            "该文件不是 PNG、JPEG 或 SVG 图片，或已损坏。",
        ) from None


def _too_many_pixels() -> ExamgenError:
    return ExamgenError(
        "the image is over the limit of {n} million pixels, or {jpeg} million for a JPEG that is "
        "not progressive. Save it smaller.",
        "图片超过了 {n}00 万像素的上限（非渐进式 JPEG 为 {jpeg}00 万像素），请缩小后再用。",
        n=MOST_MEGAPIXELS,
        jpeg=MOST_JPEG_MEGAPIXELS,
    )


def _fitted(data: bytes) -> bytes:
    from PIL import Image, ImageOps

    image = Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF"))
    is_jpeg = image.format in ("JPEG", "MPO")
    shrinks = is_jpeg and not image.info.get("progressive")
    if image.width * image.height > (MOST_JPEG_MEGAPIXELS if shrinks else MOST_MEGAPIXELS) * 10**6:
        raise _too_many_pixels()
    # The short side of a panorama must not hold it at full size.
    width, height = (
        min(_MOST_PIXELS, 1 + 2 * _MOST_PIXELS * n // max(image.size)) for n in image.size
    )
    image.draft(None, (width, height))
    is_upright = image.getexif().get(_ORIENTATION, 1) == 1
    ImageOps.exif_transpose(image, in_place=True)
    if image.format == "PNG" and is_upright and max(image.size) <= _MOST_PIXELS:
        Image.open(io.BytesIO(data)).verify()  # Typst is stricter than Pillow's decoder
        return data
    image.thumbnail((_MOST_PIXELS, _MOST_PIXELS))
    saved = io.BytesIO()
    if is_jpeg:
        image.convert("RGB").save(saved, "JPEG", quality=90)
    else:
        image.convert("RGBA").save(saved, "PNG")
    return saved.getvalue()


@lru_cache(maxsize=32)
def _uri_and_width(data: bytes) -> tuple[str, float]:
    from PIL import Image

    subtype, width = "svg+xml", float(_VECTOR_WIDTH)
    if not _is_svg(data):
        image = Image.open(io.BytesIO(data))
        subtype = str(image.format).lower()
        width = min(image.width * 0.75, _TALLEST * image.width / image.height)
    return f"data:image/{subtype};base64,{base64.b64encode(data).decode()}", width
