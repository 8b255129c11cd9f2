"""From a user's file to text."""

import zipfile
import zlib
from pathlib import Path

from examgen.language import ExamgenError

MOST_BYTES = 5_000_000
# zipfile has no one exception for a damaged archive.
ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError, ValueError)


def read_bytes(path: Path, most: int = MOST_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(most + 1)
    except FileNotFoundError:
        raise ExamgenError(
            "{path}: there is no such file. Check the name and the folder.",
            "{path}：找不到该文件，请检查文件名和所在目录。",
            path=path,
        ) from None
    except OSError as error:
        raise ExamgenError(
            "{path}: cannot be read ({why}).",
            "{path}：无法读取（{why}）。",
            path=path,
            why=error.strerror,
        ) from None
    if len(data) > most:
        raise too_large(most).within(path)
    return data


def too_large(most: int) -> ExamgenError:
    return ExamgenError(
        "the file is larger than {mb} MB, the limit for a file of this kind.",
        "文件超过了此类文件 {mb} MB 的大小上限。",
        mb=most // 1_000_000,
    )


def decode(data: bytes, western: bool = False) -> str:
    """Text that is valid UTF-8 is that, since the library ranks mathematics low as prose.

    Nothing tells a short GBK file from Windows-1252, so the caller says which is likelier.
    """
    from charset_normalizer import from_bytes

    order = ["utf_8", "utf_16", *(["cp1252", "gb18030"] if western else ["gb18030", "cp1252"])]
    matches = from_bytes(data, cp_isolation=order, threshold=1)
    if not matches:
        raise ExamgenError(
            "this is not text in UTF-8, UTF-16, GBK or Windows-1252. Save it as UTF-8 text.",
            "不是 UTF-8、UTF-16、GBK 或 Windows-1252 编码的文本，请另存为 UTF-8 文本。",
        )
    return str(
        min(
            matches,
            key=lambda m: (m.encoding != "utf_8", m.chaos * western, order.index(m.encoding)),
        )
    )
